//! Markdown tables, printed line by line as the figures come in.

use std::fmt;

use crate::race::Heat;

/// What names and describes a row.
#[derive(Clone, Copy, Debug)]
pub struct Heading {
    pub name: &'static str,
    pub group: &'static str,
    /// The work and its unit.
    pub about: &'static str,
    /// The geometric mean to reach, of the best peer's time over ours.
    pub target: f64,
    /// A slow row runs only when it is named, or with `--all`.
    pub slow: bool,
}

impl Heading {
    /// The least ratio that one scene should have. A grid may win where a query finds one or two items.
    fn floor(&self) -> f64 {
        if self.name == "box-grid" { 0.85 } else { 1.0 }
    }
}

/// A table that prints nothing until it has a line.
#[derive(Debug)]
pub struct Table {
    title: Option<String>,
    columns: Vec<&'static str>,
}

impl Table {
    /// The first column is for names, and the rest for figures.
    pub fn new(name: &str, about: &str, columns: &[&'static str]) -> Self {
        Self { title: Some(format!("\n### {name}\n\n{about}.\n")), columns: columns.to_vec() }
    }

    pub fn comparison(heading: &Heading, every_peer: bool) -> Self {
        let columns = ["Scene", "Boxwood, ns", "Best peer", "Its ns", "Ratio", "Every peer"];
        Self::new(heading.name, heading.about, &columns[..columns.len() - usize::from(!every_peer)])
    }

    pub fn is_empty(&self) -> bool {
        self.title.is_some()
    }

    pub fn line(&mut self, name: &str, figures: &[String]) {
        if let Some(title) = self.title.take() {
            println!("{title}");
            self.print(self.columns[0], &self.columns[1..]);
            self.print("---", &vec!["--:"; self.columns.len()]);
        }
        self.print(name, figures);
    }

    /// Prints a line of a comparison, and returns its ratio.
    pub fn heat(&mut self, heading: &Heading, scene: &str, heat: &Heat) -> Option<f64> {
        let (ours, peer) = (heat.ours(), heat.best_peer());
        let ratio = ours.zip(peer).map(|(ours, (_, theirs))| theirs / ours);
        let every_peer = heat.standings.iter().filter(|standing| !standing.is_ours).map(|standing| {
            let time = if standing.finished { figure(heat.nanoseconds(standing)) } else { "retired".into() };
            format!("{} {time}", standing.name)
        });
        let figures = [
            ours.map(figure),
            peer.map(|(name, _)| name.into()),
            peer.map(|(_, time)| figure(time)),
            ratio.map(|ratio| marked(ratio, ratio < heading.floor())),
            Some(every_peer.collect::<Vec<_>>().join(", ")),
        ];
        self.line(scene, &figures.map(Option::unwrap_or_default));
        ratio
    }

    fn print(&self, name: &str, cells: &[impl fmt::Display]) {
        let cell = |(cell, column): (_, &&str)| format!(" {cell:>0$} |", column.len().max(8));
        println!("| {name:16} |{}", cells.iter().zip(&self.columns[1..]).map(cell).collect::<String>());
    }
}

/// A time or a size, to three figures or more.
pub fn figure(value: f64) -> String {
    if value < 100.0 { format!("{value:.1}") } else { format!("{value:.0}") }
}

/// A ratio, in bold if it misses its target.
pub fn marked(ratio: f64, misses: bool) -> String {
    if misses { format!("**{ratio:.2}**") } else { format!("{ratio:.2}") }
}

/// A row's ratios over all its scenes.
#[derive(Debug)]
pub struct Summary {
    pub heading: Heading,
    pub mean: f64,
    pub lowest: f64,
    pub highest: f64,
}

impl Summary {
    pub fn new(heading: &Heading, ratios: &[f64]) -> Option<Self> {
        Some(Self {
            heading: *heading,
            lowest: ratios.iter().copied().reduce(f64::min)?,
            highest: ratios.iter().copied().reduce(f64::max)?,
            mean: (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp(),
        })
    }

    fn marked_mean(&self) -> String {
        marked(self.mean, self.mean < self.heading.target)
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Geometric mean {}; target {:.1}.", self.marked_mean(), self.heading.target)
    }
}

pub fn print_summaries(summaries: &[Summary]) {
    let about = "The best peer's time over Boxwood's. Bold misses its target";
    let mut table = Table::new("Summary", about, &["Row", "Geometric mean", "Target", "Lowest", "Highest"]);
    for summary in summaries {
        let Summary { heading, lowest, highest, .. } = *summary;
        let figures = [
            summary.marked_mean(),
            format!("{:.1}", heading.target),
            marked(lowest, lowest < heading.floor()),
            marked(highest, false),
        ];
        table.line(heading.name, &figures);
    }
}
