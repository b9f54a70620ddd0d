//! Making a hull's block from a cloud of points.
//!
//! Quickhull finds candidates, those that only rounding makes corners are dropped, and the rest are sorted, wrapped
//! again and merged into faces. So the block depends only on the corners, and baking those gives the same block.

mod merge;
mod nearest;
mod precision;
mod quickhull;
mod write;

use alloc::vec::Vec;
use core::f32::consts::FRAC_PI_2;

use super::stored::{MAX_CORNERS, MIN_CORNERS};
use super::vector::DVec3;
use crate::ShapeError;
use crate::convex::{require, require_finite};
use crate::math::sin_cos;
use nearest::is_near_hull;
use precision::Precision;
use quickhull::Quickhull;

/// Where Quickhull gives up. On its way it takes points of edges and faces that prove to be no corners, and this
/// leaves room for three of them to each true one.
const MAX_CANDIDATES: usize = 4 * MAX_CORNERS;

/// The block of the convex hull of a cloud.
pub fn bake_hull(cloud: &[[f32; 3]]) -> Result<Vec<u8>, ShapeError> {
    let (candidates, precision) = candidates(cloud)?;
    require(candidates.len() < MAX_CANDIDATES, ShapeError::TooManyCorners)?;
    let corners = true_corners(candidates, precision);
    require(corners.len() <= MAX_CORNERS, ShapeError::TooManyCorners)?;
    bake_corners(corners)
}

/// The block of the hull of at most `most` points of a cloud, each the farthest from the hull of those before it.
pub fn bake_coarse_hull(cloud: &[[f32; 3]], most: usize) -> Result<Vec<u8>, ShapeError> {
    require(most >= MIN_CORNERS, ShapeError::TooFewCorners)?;
    let (candidates, precision) = candidates(cloud)?;
    // Choosing among true corners wastes none on a point that ties with them.
    let (mut corners, most) = (true_corners(candidates, precision), most.min(MAX_CORNERS));
    if corners.len() > most {
        corners = Quickhull::new(&corners, precision, most)?.corners();
    }
    bake_corners(corners)
}

/// The block of a regular prism about the y axis.
pub fn bake_cylinder(height: f32, radius: f32, sides: usize) -> Result<Vec<u8>, ShapeError> {
    require_finite(&[height, radius])?;
    require(height >= 0.0, ShapeError::NegativeSize)?;
    require(radius > 0.0, ShapeError::NonPositiveRadius)?;
    require(sides >= 3, ShapeError::TooFewCorners)?;
    require(sides <= MAX_CORNERS / 2, ShapeError::TooManyCorners)?;
    let ends = |side: usize| {
        // Each angle is taken from the nearest x axis and the nearest axis, so that mirror images are exact.
        let quarters = 4 * side.min(sides - side);
        let from_x = quarters.min(2 * sides - quarters);
        let (sin, cos) = sin_cos(FRAC_PI_2 * from_x.min(sides - from_x) as f32 / sides as f32);
        let (x, z) = if 2 * from_x <= sides { (cos, sin) } else { (sin, cos) };
        let (x, z) = (if quarters > sides { -x } else { x }, if 2 * side > sides { -z } else { z });
        [-0.5, 0.5].map(|y| [x * radius, y * height, z * radius])
    };
    bake_hull(&(0..sides).flat_map(ends).collect::<Vec<_>>())
}

fn candidates(cloud: &[[f32; 3]]) -> Result<(Vec<[f32; 3]>, Precision), ShapeError> {
    require_finite(cloud.as_flattened())?;
    require(cloud.len() >= MIN_CORNERS, ShapeError::TooFewCorners)?;
    let precision = Precision::of(cloud);
    Ok((Quickhull::new(cloud, precision, MAX_CANDIDATES)?.corners(), precision))
}

/// Drops each corner that is within the tolerance of the hull of the rest. The last found are the least telling, and go
/// first.
fn true_corners(mut corners: Vec<[f32; 3]>, precision: Precision) -> Vec<[f32; 3]> {
    for index in (0..corners.len()).rev() {
        let others = corners[..index].iter().chain(&corners[index + 1..]).copied();
        let start = corners[usize::from(index == 0)];
        if corners.len() > MIN_CORNERS && is_near_hull(corners[index], others, [start; 3], precision.tolerance) {
            corners.remove(index);
        }
    }
    corners
}

fn bake_corners(mut corners: Vec<[f32; 3]>) -> Result<Vec<u8>, ShapeError> {
    corners.as_flattened_mut().iter_mut().for_each(|x| *x += 0.0);
    corners.sort_unstable_by(|a, b| a.partial_cmp(b).unwrap_or(core::cmp::Ordering::Equal));
    let precision = Precision::of(&corners);
    let hull = Quickhull::new(&corners, precision, usize::MAX)?;
    write::write(&hull.points, merge::merge_coplanar(&hull, precision.tolerance))
}
