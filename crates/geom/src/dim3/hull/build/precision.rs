//! How finely a cloud is resolved: exactly for the hull's topology, and to the rounding of `f32` for what counts.

use super::DVec3;
use crate::Aabb3;
use crate::math::max;

/// A point this many `f32::EPSILON`s of the largest coordinate outside the rest is not a corner. Turning a flat face in
/// `f32` roughens it by up to three.
const NOISE: f64 = 4.0 * f32::EPSILON as f64;
/// A cloud so far from zero that few `f32`s span it keeps whatever stands out by this share of its extent.
const COARSEST: f64 = 1.0 / 64.0;
/// The bits of a coordinate on the grid. With a sign, a difference has two more, and a determinant fits an `i128`.
const GRID_BITS: u64 = 39;

/// The scales of one cloud.
#[derive(Clone, Copy, Debug)]
pub struct Precision {
    /// The distance below which rounding may be all that there is to see.
    pub tolerance: f64,
    /// The spacing of the grid on which predicates are exact: a power of two, some 2^16 times finer than an `f32`.
    step: f64,
}

/// The plane through three points.
#[derive(Clone, Copy, Debug)]
pub struct Plane {
    /// A unit vector, from which the points are seen counter-clockwise.
    pub normal: DVec3,
    /// Twice the area between the points, in no particular unit.
    pub area: f64,
    origin: [f32; 3],
    exact_normal: [i128; 3],
}

impl Plane {
    /// How far a point is above it, to a few steps of the grid.
    #[inline]
    pub fn height(&self, point: [f32; 3]) -> f64 {
        self.normal.dot(DVec3::of(point) - DVec3::of(self.origin))
    }
}

impl Precision {
    /// For a cloud of finite points, which must not be empty.
    pub fn of(points: &[[f32; 3]]) -> Self {
        let bounds = Aabb3::from_points(points.iter().copied());
        let reach = f64::from(bounds.min.into_iter().chain(bounds.max).fold(0.0, |most, x| max(x.abs(), most)));
        let extent = (DVec3::of(bounds.max) - DVec3::of(bounds.min)).0.into_iter().fold(0.0, f64::max);
        // The exponent of the next power of two above the reach, less the grid's bits.
        let fraction_bits = f64::MANTISSA_DIGITS - 1;
        let exponent = (reach.max(f32::from_bits(1).into()).to_bits() >> fraction_bits) + 1 - GRID_BITS;
        let step = f64::from_bits(exponent << fraction_bits);
        // The grid must see a volume wherever the tolerance does.
        Self { tolerance: (NOISE * reach).min(COARSEST * extent).max(64.0 * step), step }
    }

    /// The plane through three points that are not on one line.
    pub fn plane(&self, [a, b, c]: [[f32; 3]; 3]) -> Plane {
        let ([ux, uy, uz], [vx, vy, vz]) = (self.difference(b, a), self.difference(c, a));
        let exact_normal = [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
        let normal = DVec3(exact_normal.map(|x| x as f64));
        Plane { normal: normal.unit(), area: normal.length(), origin: a, exact_normal }
    }

    /// Whether a point of some [height](Plane::height) is above its plane on the grid, if the height can tell.
    #[inline]
    pub fn is_plainly_above(&self, height: f64) -> Option<bool> {
        // Snapping moves each of two points by less than a step on each axis.
        (height.abs() > 4.0 * self.step).then_some(height > 0.0)
    }

    /// Whether a point is strictly above a plane on the grid: an exact `orient3d` behind a filter.
    #[inline]
    pub fn is_above(&self, plane: &Plane, point: [f32; 3]) -> bool {
        self.is_plainly_above(plane.height(point)).unwrap_or_else(|| {
            let offset = self.difference(point, plane.origin);
            (0..3).map(|axis| plane.exact_normal[axis] * offset[axis]).sum::<i128>() > 0
        })
    }

    fn difference(&self, to: [f32; 3], from: [f32; 3]) -> [i128; 3] {
        let snap = |x: f32| (f64::from(x) / self.step) as i64;
        [0, 1, 2].map(|axis| (snap(to[axis]) - snap(from[axis])).into())
    }
}
