//! The convex hull of a cloud of points, if it has few corners.
//!
//! Gift wrapping finds the exact hull. Points worked out along a slanted edge are rounded to either side of it, and
//! give that hull corners that nobody meant; those are pruned. If they are too many to list, Quickhull, which stops
//! once every point is within rounding of the hull, picks the candidates instead.

use crate::convex::{ShapeError, require};
use crate::math::{Turn, Vec2, orient2d};

/// Two vectors of four lanes: enough for an octagon, and few enough to test all at once.
pub const MAX_CONVEX_CORNERS: usize = 8;

/// How far rounding can put a point from its edge, in units of the largest coordinate: the point and the ends of the
/// edge may each be rounded a few times.
pub const OFF_EDGE: f32 = 4.0 * f32::EPSILON;

/// Corners in counter-clockwise order.
pub type Corners = heapless::Vec<Vec2, MAX_CONVEX_CORNERS>;

/// Room for each true corner, and for two points that Quickhull picks from the middle of each edge.
type Candidates = heapless::Vec<Vec2, { 3 * MAX_CONVEX_CORNERS }>;

/// The corners of the hull of finite points, starting from the least: one or two if the hull has no area.
pub fn exact_hull(points: impl Iterator<Item = Vec2> + Clone) -> Result<Corners, ShapeError> {
    let least = points.clone().reduce(|least, point| if point < least { point } else { least });
    let first = least.ok_or(ShapeError::TooFewCorners)?;
    let (mut corners, mut corner) = (Corners::new(), first);
    loop {
        require(corners.push(corner).is_ok(), ShapeError::TooManyCorners)?;
        // The next corner has no point to its right, and none beyond it.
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

/// As [`exact_hull`], without the corners that only rounding keeps off an edge.
pub fn hull(points: &[[f32; 2]]) -> Result<Corners, ShapeError> {
    let points = points.iter().copied().map(Vec2::of);
    let mut corners = match exact_hull(points.clone()) {
        Ok(corners) if corners.len() <= 3 => return Ok(corners),
        Ok(corners) => corners.into_iter().collect(),
        Err(error) => quickhull(points).ok_or(error)?,
    };
    let (_, slack) = diameter_and_slack(corners.iter().copied());
    while corners.len() > 3 {
        let corner = |index: usize| corners[index % corners.len()];
        let bends = (1..=corners.len()).map(|i| (i % corners.len(), height(corner(i), corner(i - 1), corner(i + 1))));
        match bends.min_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((flattest, bend)) if bend <= slack => corners.remove(flattest),
            _ => break,
        };
    }
    exact_hull(corners.iter().copied())
}

#[cold]
fn quickhull(points: impl Iterator<Item = Vec2> + Clone) -> Option<Candidates> {
    let (ends, slack) = diameter_and_slack(points.clone());
    let (mut corners, mut edge) = (Candidates::from_array(ends), 0);
    while edge < corners.len() {
        let (start, end) = (corners[edge], corners[(edge + 1) % corners.len()]);
        match greatest(points.clone(), |point| height(point, start, end)) {
            (point, outside) if outside > slack => corners.insert(edge + 1, point).ok()?,
            _ => edge += 1,
        }
    }
    Some(corners)
}

/// Two points that are far apart, and how far from an edge a point may be by rounding alone.
fn diameter_and_slack(points: impl Iterator<Item = Vec2> + Clone) -> ([Vec2; 2], f64) {
    /// In units of the cloud's width: a corner that shows is meant, however thin the cloud or far from the origin.
    const VISIBLE: f64 = 1.0 / 64.0;
    let farthest_from = |from: Vec2| greatest(points.clone(), |point| square(from.wide_offset_to(point))).0;
    let (outermost, reach) = greatest(points.clone(), |point| point.largest().into());
    let start = farthest_from(outermost);
    let end = farthest_from(start);
    let side = |start, end| greatest(points.clone(), |point| height(point, start, end)).1;
    ([start, end], (f64::from(OFF_EDGE) * reach).min(VISIBLE * (side(start, end) + side(end, start))))
}

fn greatest(points: impl Iterator<Item = Vec2>, measure: impl Fn(Vec2) -> f64) -> (Vec2, f64) {
    let measured = points.map(|point| (point, measure(point)));
    measured.fold((Vec2::ZERO, f64::NEG_INFINITY), |best, next| if next.1 > best.1 { next } else { best })
}

fn square([x, y]: [f64; 2]) -> f64 {
    x * x + y * y
}

/// How far a point is to the right of the line through two distinct ones.
fn height(point: Vec2, start: Vec2, end: Vec2) -> f64 {
    let ([x, y], edge) = (start.wide_offset_to(point), start.wide_offset_to(end));
    (x * edge[1] - y * edge[0]) / libm::sqrt(square(edge))
}
