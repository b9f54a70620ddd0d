//! The corners of a small convex polygon, found from a list of points.

use super::{Path, Turn, Vec2, orient2d};
use crate::convex::{ShapeError, require};
use crate::math::min;

/// Two vectors of four lanes: enough for an octagon, and few enough to test all at once.
pub const MAX_CONVEX_CORNERS: usize = 8;

/// Corners in counter-clockwise order.
pub type Corners = heapless::Vec<Vec2, MAX_CONVEX_CORNERS>;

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

/// The corners of the convex hull of finite points, starting from the least: one or two if the hull has no area.
pub fn hull_corners(points: impl Iterator<Item = Vec2> + Clone) -> Result<Corners, ShapeError> {
    let least = points.clone().reduce(|least, point| if point < least { point } else { least });
    let first = least.ok_or(ShapeError::TooFewCorners)?;
    let (mut corners, mut corner) = (Corners::new(), first);
    loop {
        require(corners.push(corner).is_ok(), ShapeError::TooManyCorners)?;
        // Wrap: the next corner has no point to its right, and none beyond it.
        corner = points.clone().fold(corner, |best, point| match orient2d(corner, best, point) {
            Turn::Right => point,
            Turn::Straight if best == corner || (corner < best) == (best < point) => point,
            _ => best,
        });
        if corner == first {
            return Ok(corners);
        }
    }
}

/// Points worked out along a slanted edge are rounded to either side of it. This finds the convex polygon, if there is
/// one, that an outline follows to within such rounding.
#[cold]
fn straightened(path: Path<'_>) -> Option<Corners> {
    /// In units of the largest coordinate: a point and the ends of its edge may each be rounded a few times.
    const ROUNDING: f32 = 4.0 * f32::EPSILON;
    /// In units of the outline's size: a dent that shows is meant, however far from the origin it is.
    const VISIBLE: f32 = 1.0 / 1024.0;
    let low = path.corners().reduce(Vec2::min)?;
    let high = path.corners().reduce(Vec2::max)?;
    let slack = f64::from(min(ROUNDING * low.abs().max(high.abs()).largest(), VISIBLE * (high - low).largest()));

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
    let from_start = |p: Vec2| (f64::from(p.x) - f64::from(start.x), f64::from(p.y) - f64::from(start.y));
    let ((x, y), (dx, dy)) = (from_start(point), from_start(end));
    let fraction = ((x * dx + y * dy) / (dx * dx + dy * dy).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    libm::hypot(x - dx * fraction, y - dy * fraction)
}
