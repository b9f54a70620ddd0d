//! The geometric means as a bar chart.

use crate::report::Summary;

const WIDTH: f64 = 720.0;
const LABELS: f64 = 130.0;
const FIGURES: f64 = 70.0;
const TOP: f64 = 70.0;
const PITCH: f64 = 28.0;

/// Bars stop at this ratio, so that one long bar cannot flatten the rest.
const LONGEST: f64 = 6.0;

/// An SVG with a bar for each row's mean, and a whisker from its worst scene to its best.
pub fn draw(summaries: &[Summary]) -> String {
    let reach = summaries.iter().map(|summary| summary.highest).fold(2.0, f64::max).min(LONGEST);
    let x = |ratio: f64| (LABELS + ratio.min(reach) / reach * (WIDTH - LABELS - FIGURES)).round();
    let bottom = TOP + PITCH * summaries.len() as f64;
    let (height, right) = (bottom + 30.0, WIDTH - 16.0);

    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" font-family="sans-serif" font-size="14" fill="#24292f">
<rect width="{WIDTH}" height="{height}" rx="6" fill="#fff"/>
<text x="16" y="28" font-size="17" font-weight="bold">Boxwood's speed, as a multiple of the fastest peer's</text>
<text x="16" y="49" font-size="13" fill="#57606a">Bars: geometric mean over the scenes. Lines: worst scene to best. The peer is chosen for each scene.</text>
"##
    );
    for (index, Summary { heading, mean, lowest, highest }) in summaries.iter().enumerate() {
        let y = TOP + PITCH * (index as f64 + 0.5);
        let color = if *mean < 1.0 { "#d9825b" } else { "#6aa56e" };
        svg += &format!(
            r##"<g transform="translate(0 {y})"><text x="{}" y="5" text-anchor="end" font-size="12">{}</text><rect x="{LABELS}" y="-10" width="{}" height="20" fill="{color}"/><path d="M{} -4v8v-4H{}v-4v8" fill="none" stroke="#24292f"/><text x="{right}" y="5" text-anchor="end" font-weight="bold">{mean:.1}×</text></g>
"##,
            LABELS - 10.0,
            heading.name,
            x(*mean) - LABELS,
            x(*lowest),
            x(*highest),
        );
    }
    let (even, caption) = (x(1.0), bottom + 18.0);
    svg + &format!(
        r##"<path d="M{even} {TOP}V{bottom}" stroke="#24292f" stroke-dasharray="3"/>
<text x="{even}" y="{caption}" font-size="13" text-anchor="middle" fill="#57606a">fastest peer</text>
</svg>
"##
    )
}
