//! The corners of a small convex polygon, found from its outline.

use super::hull::{Corners, MAX_CONVEX_CORNERS, OFF_EDGE};
use super::path::Path;
use crate::convex::ShapeError;
use crate::math::{Vec2, min};

/// The corners of a convex outline, starting from its first.
pub fn convex_corners(points: &[[f32; 2]]) -> Result<Corners, ShapeError> {
    let survey = Path::survey(points, usize::MAX).map_err(|error| match error {
        ShapeError::SelfIntersecting => ShapeError::NotConvex,
        other => other,
    })?;
    let path = Path::new(points, survey);
    let refusal = if survey.convex { ShapeError::TooManyCorners } else { ShapeError::NotConvex };
    if survey.convex && survey.count <= MAX_CONVEX_CORNERS {
        Ok(path.corners().collect())
    } else {
        straightened(path).ok_or(refusal)
    }
}

/// Points worked out along a slanted edge are rounded to either side of it. This finds the convex polygon, if there is
/// one, that an outline follows to within such rounding.
#[cold]
fn straightened(path: Path<'_>) -> Option<Corners> {
    /// In units of the outline's size: a dent that shows is meant, however far from the origin it is.
    const VISIBLE: f32 = 1.0 / 1024.0;
    let low = path.corners().reduce(Vec2::min)?;
    let high = path.corners().reduce(Vec2::max)?;
    let slack = f64::from(min(OFF_EDGE * low.abs().max(high.abs()).largest(), VISIBLE * (high - low).largest()));

    let mut kept = Corners::new();
    for corner in path.indices() {
        let [before, point, after] = [path.previous(corner), corner, path.next(corner)].map(|i| path.point(i));
        if distance_to_edge(point, before, after) > slack {
            kept.push(point).ok()?;
        }
    }
    let flat: heapless::Vec<[f32; 2], MAX_CONVEX_CORNERS> = kept.iter().map(|&corner| corner.into()).collect();
    let survey = Path::survey(&flat, MAX_CONVEX_CORNERS).ok()?;
    let straight = Path::new(&flat, survey);
    // Many slight bends can add up to a curve.
    let is_near = |point| straight.edges().any(|[start, end]| distance_to_edge(point, start, end) <= slack);
    (survey.convex && path.corners().all(is_near)).then(|| straight.corners().collect())
}

fn distance_to_edge(point: Vec2, start: Vec2, end: Vec2) -> f64 {
    let ([x, y], [dx, dy]) = (start.wide_offset_to(point), start.wide_offset_to(end));
    let fraction = ((x * dx + y * dy) / (dx * dx + dy * dy).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    let (x, y) = (x - dx * fraction, y - dy * fraction);
    libm::sqrt(x * x + y * y)
}
