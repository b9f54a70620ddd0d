//! Whether a moving point or box touches a box, with no rounding at all.

use boxwood::{Aabb, Ray, Sweep};

/// The difference of two numbers, not yet rounded.
type Difference = [f32; 2];

/// A moment, as a distance over a positive speed.
#[derive(Clone, Copy, Debug)]
struct Time {
    distance: Difference,
    speed: Difference,
}

impl Time {
    fn at(t: f32) -> Self {
        Self { distance: [t, 0.0], speed: [1.0, 0.0] }
    }

    fn is_after(self, other: Self) -> bool {
        // A product of two `f32` is exact in `f64`.
        let product = |[a, b]: Difference, [c, d]: Difference| {
            let [a, b, c, d] = [a, b, c, d].map(f64::from);
            [a * c, -a * d, -b * c, b * d]
        };
        let (ours, theirs) = (product(self.distance, other.speed), product(other.distance, self.speed));
        sum_is_positive(ours.into_iter().chain(theirs.map(|term| -term)))
    }
}

/// Keeps the sum as parts whose bits do not overlap, smallest first, so that the last one has the sign of the whole.
fn sum_is_positive(terms: impl Iterator<Item = f64>) -> bool {
    let mut parts = Vec::new();
    for mut carry in terms {
        for part in &mut parts {
            let sum: f64 = carry + *part;
            let from_part = sum - carry;
            (*part, carry) = ((carry - (sum - from_part)) + (*part - from_part), sum);
        }
        parts.push(carry);
    }
    parts.into_iter().rfind(|&part| part != 0.0).is_some_and(|part| part > 0.0)
}

/// A finite box that moves by `velocity` for each unit of `t`.
#[derive(Clone, Copy, Debug)]
pub struct Motion<const D: usize> {
    start: Aabb<D>,
    velocity: [Difference; D],
    range: [f32; 2],
}

impl<const D: usize> Motion<D> {
    /// The motion of a ray.
    pub fn of_ray(ray: Ray<D>) -> Self {
        let velocity = ray.direction().map(|d| [d, 0.0]);
        Self { start: Aabb::from_point(ray.origin()), velocity, range: [ray.t_min(), ray.t_max()] }
    }

    /// The motion of a sweep.
    pub fn of_sweep(sweep: Sweep<D>) -> Self {
        Self { start: sweep.aabb(), velocity: sweep.displacement().map(|d| [d, 0.0]), range: [0.0, 1.0] }
    }

    /// The true segment between two points, whose direction `f32` may not hold.
    pub fn between(from: [f32; D], to: [f32; D]) -> Self {
        Self { start: Aabb::from_point(from), velocity: std::array::from_fn(|i| [to[i], from[i]]), range: [0.0, 1.0] }
    }

    /// The end of the range.
    pub fn t_max(&self) -> f32 {
        self.range[1]
    }

    /// When it enters and leaves the range and each slab, or `None` if it stays beside one.
    fn crossings(&self, aabb: Aabb<D>) -> Option<[Vec<Time>; 2]> {
        let [mut entries, mut exits] = self.range.map(|t| Vec::from_iter(t.is_finite().then(|| Time::at(t))));
        for i in 0..D {
            let ([to, from], low, high) = (self.velocity[i], self.start.min[i], self.start.max[i]);
            if to > from {
                entries.push(Time { distance: [aabb.min[i], high], speed: [to, from] });
                exits.push(Time { distance: [aabb.max[i], low], speed: [to, from] });
            } else if to < from {
                entries.push(Time { distance: [low, aabb.max[i]], speed: [from, to] });
                exits.push(Time { distance: [high, aabb.min[i]], speed: [from, to] });
            } else if high < aabb.min[i] || aabb.max[i] < low {
                return None;
            }
        }
        Some([entries, exits])
    }

    /// Whether it touches the finite box.
    pub fn touches(&self, aabb: Aabb<D>) -> bool {
        self.crossings(aabb)
            .is_some_and(|[entries, exits]| !entries.iter().any(|entry| exits.iter().any(|&exit| entry.is_after(exit))))
    }

    /// The last entry and the first exit, to the precision of `f64`, or `None` if it stays beside the box.
    pub fn interval(&self, aabb: Aabb<D>) -> Option<(f64, f64)> {
        let value = |[a, b]: Difference| f64::from(a) - f64::from(b);
        let [entries, exits] =
            self.crossings(aabb)?.map(|all| all.into_iter().map(|t| value(t.distance) / value(t.speed)));
        Some((entries.fold(f64::NEG_INFINITY, f64::max), exits.fold(f64::INFINITY, f64::min)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_a_graze_from_a_miss_that_f64_cannot_see() {
        let ray = |y| Motion::of_ray(Ray::new([0.0, y], [1.0, 1.0]));
        let corner = Aabb::new([1e30, 0.0], [2e30, 1e30]);
        assert!(ray(0.0).touches(corner));
        assert!(ray(-1e-30).touches(corner));
        assert!(!ray(1e-30).touches(corner));
    }
}
