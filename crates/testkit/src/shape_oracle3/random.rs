//! Seeded shapes, and pairs of them that are hard in different ways.

use std::f32::consts::FRAC_PI_4;

use boxwood::{Ball3, Capsule3, Cuboid3, Hull3, Pose3, Segment3, ShapeError, Triangle3};

use super::AnyConvex;
use super::vector::{narrow, scale, unit, wide};
use crate::Rng;

/// How many kinds [`random_shape`] makes: ball, capsule, segment, triangle, cuboid and hull.
pub const KINDS: usize = 6;

/// A way to draw a pair of shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Of like size, from 0.001 to 100,000, turned at random, and at any depth or distance.
    Random,
    /// With small whole and half coordinates, and some turned by eighths of a turn, so that much ties exactly.
    Lattice,
    /// Lattice shapes that are turned together, and one of them by a hair more, and are near contact.
    NearlyParallel,
    /// Random shapes, between an ulp and a hundredth of their size from touching.
    BarelyTouching,
    /// Near contact, and up to 100,000 times their size from the origin.
    Far,
    /// Near contact, and one up to 10,000 times the other.
    Unequal,
}

impl Family {
    /// Every family.
    pub const ALL: [Self; 6] =
        [Self::Random, Self::Lattice, Self::NearlyParallel, Self::BarelyTouching, Self::Far, Self::Unequal];

    /// Two shapes of the given kinds, and the size of the smaller.
    pub fn pair(self, rng: &mut Rng, [first, second]: [usize; 2]) -> (AnyConvex, AnyConvex, f32) {
        let placed = |rng: &mut Rng, kind, size: f32| {
            random_shape(rng, kind, size).transformed(Pose3::new(rng.point(-size, size), random_rotation(rng)))
        };
        let size = if rng.chance(0.5) { 1.0 } else { power_of_ten(rng, -3.0, 5.0) };
        match self {
            Self::Random => (placed(rng, first, size), placed(rng, second, size), size),
            Self::Lattice => {
                let [a, b] = [first, second].map(|kind| {
                    let (axis, eighths) = (rng.pick(&AXES), if rng.chance(0.3) { rng.below(8) } else { 0 });
                    let pose = Pose3::from_axis_angle(lattice_point(rng), axis, FRAC_PI_4 * eighths as f32);
                    lattice_shape(rng, kind).transformed(pose)
                });
                (a, b, 1.0)
            }
            Self::NearlyParallel => {
                let (axis, angle) = (random_direction(rng), power_of_ten(rng, -8.0, -2.0));
                let both = if rng.chance(0.3) { Pose3::IDENTITY } else { Pose3::new([0.0; 3], random_rotation(rng)) };
                let a = lattice_shape(rng, first)
                    .transformed(both * Pose3::from_axis_angle(lattice_point(rng), axis, angle));
                let b = lattice_shape(rng, second).transformed(both);
                (near_contact(rng, &a, &b, 1.0), b, 1.0)
            }
            Self::BarelyTouching => {
                let (a, b) = (placed(rng, first, size), placed(rng, second, size));
                (near_contact(rng, &a, &b, 0.01 * size), b, size)
            }
            Self::Far => {
                let near = rng.pick(&[Self::Random, Self::Lattice, Self::NearlyParallel]);
                let (a, b, size) = near.pair(rng, [first, second]);
                let offset = random_direction(rng).map(|x| x * size * power_of_ten(rng, 1.0, 5.0));
                (a.translated(offset), b.translated(offset), size)
            }
            Self::Unequal => {
                let size = power_of_ten(rng, -3.5, 1.5);
                let large = size * power_of_ten(rng, 1.0, 3.9);
                let b = placed(rng, second, large);
                let a = placed(rng, first, size).translated(rng.point(-large, large));
                let a = near_contact(rng, &a, &b, size);
                // The largest coordinate hides least when the small one is near the origin.
                let back = if rng.chance(0.5) { narrow(scale(a.solid().corners[0], -1.0)) } else { [0.0; 3] };
                (a.translated(back), b.translated(back), size)
            }
        }
    }
}

const AXES: [[f32; 3]; 3] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];

fn power_of_ten(rng: &mut Rng, low: f32, high: f32) -> f32 {
    10_f32.powf(rng.range(low, high))
}

/// `a`, moved to touch `b` and then in or out by up to `most`, or by a millionth of that.
fn near_contact(rng: &mut Rng, a: &AnyConvex, b: &AnyConvex, most: f32) -> AnyConvex {
    let gap = a.solid().nearness(&b.solid());
    let wanted = most * rng.pick(&[-1.0, -1.0, 0.0, 1.0]) * power_of_ten(rng, -2.5, 0.0).powf(rng.pick(&[1.0, 2.4]));
    a.translated(narrow(scale(gap.normal, f64::from(wanted) - gap.size)))
}

/// A unit vector.
pub fn random_direction(rng: &mut Rng) -> [f32; 3] {
    narrow(unit(wide(rng.point(-1.0, 1.0))).unwrap_or([1.0, 0.0, 0.0]))
}

/// A quaternion, not of unit length.
pub fn random_rotation(rng: &mut Rng) -> [f32; 4] {
    rng.point(-1.0, 1.0)
}

/// A shape about the origin, that reaches about `size` from it. One in four is thin, down to a thousandth.
pub fn random_shape(rng: &mut Rng, kind: usize, size: f32) -> AnyConvex {
    let mut sides = [size; 3];
    if rng.chance(0.25) {
        sides[1] *= power_of_ten(rng, -3.0, 0.0);
        sides[2] *= power_of_ten(rng, -3.0, 0.0).powf(rng.pick(&[0.0, 1.0]));
    }
    let point = |rng: &mut Rng| {
        let direction = random_direction(rng);
        [0, 1, 2].map(|axis| direction[axis] * sides[axis])
    };
    shape_of(rng, kind, point, |rng| sides[1] * rng.range(0.1, 1.0))
}

fn lattice_point(rng: &mut Rng) -> [f32; 3] {
    let step = rng.pick(&[0.5, 1.0]);
    [(); 3].map(|()| step * (rng.below(5) as f32 - 2.0))
}

fn lattice_shape(rng: &mut Rng, kind: usize) -> AnyConvex {
    // Mostly along the axes, which is where faces and edges are parallel.
    let point = |rng: &mut Rng| lattice_point(rng).map(|x| if rng.chance(0.6) { x.clamp(-0.5, 0.5) * 2.0 } else { x });
    shape_of(rng, kind, point, |rng| rng.pick(&[0.25, 0.5, 1.0]))
}

/// Draws until the numbers make a shape.
fn shape_of(
    rng: &mut Rng,
    kind: usize,
    point: impl Fn(&mut Rng) -> [f32; 3],
    radius: impl Fn(&mut Rng) -> f32,
) -> AnyConvex {
    let draw = |rng: &mut Rng| -> Result<_, ShapeError> {
        let rounding = if rng.chance(0.25) { 0.5 * radius(rng) } else { 0.0 };
        Ok(AnyConvex::Shape(match kind {
            0 => Ball3::new([0.0; 3], point(rng)[0].abs().max(radius(rng)))?.into(),
            1 => Capsule3::from_spine(point(rng), point(rng), radius(rng))?.into(),
            2 => Segment3::new(point(rng), point(rng))?.into(),
            3 => Triangle3::new(point(rng), point(rng), point(rng))?.into(),
            4 => Cuboid3::new([0.0; 3], point(rng).map(f32::abs))?.rounded(rounding)?.into(),
            _ => {
                let hull = if rng.chance(0.25) {
                    Hull3::cylinder(2.0 * radius(rng), point(rng)[0].abs(), 3 + rng.below(6))
                } else {
                    Hull3::new(&(0..4 + rng.below(13)).map(|_| point(rng)).collect::<Vec<_>>())
                };
                return hull?.rounded(rounding).map(AnyConvex::Hull);
            }
        }))
    };
    std::iter::repeat_with(|| draw(rng)).take(1000).flatten().next().expect("most draws are valid")
}
