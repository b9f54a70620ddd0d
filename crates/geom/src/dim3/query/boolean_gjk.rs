//! Whether two shapes clearly overlap or are clearly apart, by the boolean form of GJK.
//!
//! It looks for a tetrahedron of the Minkowski difference around the origin, and measures no distance. An answer comes
//! with a proof that holds by a wide margin, so it is the signed distance's too. Shapes that graze are left to that.

use super::pair::Pair;
use super::{CoreKind, ShapeProxy};
use crate::math::{Vec3, Vec3x4, Vector, max};
use crate::simd::{f32x4, sqrt_lanes};

/// Most pairs take three to five. Those that need more than this graze, or go round among points that tie.
const MOST_STEPS: usize = 12;

/// The margin of a proof, in multiples of what the signed distance may be out by.
const MARGIN: f32 = 32.0;

/// More than rounding adds to the volume of a parallelepiped, as a share of the cube of its longest side.
const VOLUME_ROUNDING: f32 = 64.0 * f32::EPSILON;

/// `None` if the shapes are too near to touching to tell.
#[inline(never)]
pub fn overlaps(pair: &Pair<'_>) -> Option<bool> {
    let margin = MARGIN * pair.allowance();
    // The newest point is first. A triangle's winding is such that the origin is in front of it.
    let (mut simplex, mut len, mut toward) = ([Vec3::ZERO; 3], 0, first_direction(pair));
    for _ in 0..MOST_STEPS {
        let unit = toward.direction()?;
        let new = (pair.offset - pair.b.support(-unit).0) + pair.a.support(unit).0 + unit * pair.radius();
        let beyond = new.dot(unit);
        if beyond < margin {
            return (beyond < -margin).then_some(false);
        }
        let [b, c, d] = simplex;
        (simplex, len, toward) = match len {
            0 => ([new; 3], 1, -new),
            1 => from_edge(new, b),
            2 => from_triangle(new, b, c),
            _ => {
                let outward = |p: Vec3, q: Vec3| (p - new).cross(q - new).dot(new) < 0.0;
                match [(b, c), (c, d), (d, b)].into_iter().find(|&(p, q)| outward(p, q)) {
                    Some((p, q)) => from_triangle(new, p, q),
                    None => return holds_origin([new, b, c, d], margin).then_some(true),
                }
            }
        };
    }
    None
}

/// A triangle is most often apart along its normal, and any other core along the line between the two.
#[inline(always)]
fn first_direction(pair: &Pair<'_>) -> Vec3 {
    let triangle = [pair.a, pair.b].into_iter().find(|shape| shape.kind == CoreKind::Triangle);
    let normal = |ShapeProxy { vectors: [_, first, second], .. }: &ShapeProxy<'_>| first.cross(*second);
    -triangle.map(normal).map_or(pair.offset, |normal| normal.signed(normal.dot(pair.offset)))
}

/// Some points, their number, and the way from them to the origin.
type Simplex = ([Vec3; 3], usize, Vec3);

#[inline(always)]
fn from_edge(new: Vec3, old: Vec3) -> Simplex {
    ([new, old, old], 2, new.cross(old - new).cross(old - new))
}

#[inline(always)]
fn from_triangle(new: Vec3, b: Vec3, c: Vec3) -> Simplex {
    let (to_b, to_c) = (b - new, c - new);
    let normal = to_b.cross(to_c);
    if normal.cross(to_c).dot(new) < 0.0 {
        from_edge(new, c)
    } else if to_b.cross(normal).dot(new) < 0.0 {
        from_edge(new, b)
    } else if normal.dot(new) < 0.0 {
        ([new, b, c], 3, normal)
    } else {
        ([new, c, b], 3, -normal)
    }
}

/// Whether the origin is behind each face of a tetrahedron by more than `margin`.
#[inline(always)]
fn holds_origin([a, b, c, d]: [Vec3; 4], margin: f32) -> bool {
    let corners = Vec3x4::from_lanes([a, a, a, b]);
    let normals = (Vec3x4::from_lanes([b, c, d, d]) - corners).cross(Vec3x4::from_lanes([c, d, b, c]) - corners);
    let size = max(a.abs().max(b.abs()).greatest(), c.abs().max(d.abs()).greatest());
    let least = sqrt_lanes(normals.length_squared()) * margin + f32x4::splat(VOLUME_ROUNDING * size * size * size);
    normals.dot(corners).simd_gt(least).all()
}
