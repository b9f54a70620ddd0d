//! Two shapes, measured from one of them and in a unit that suits `f32`.

use super::ShapeProxy;
use crate::math::{Vec3, clamp, inverse_power_of_two, max, min};

/// The sizes of pair for which a product of four lengths is far from overflow and underflow: 2^-14 to 2^27.
const ORDINARY: core::ops::Range<f32> = 1.0 / (1u32 << 14) as f32..(1u32 << 27) as f32;

/// Two shapes. Points are measured from `b`'s position, so a pair far from the origin is as precise as one near it.
#[derive(Clone, Copy, Debug)]
pub struct Pair<'a> {
    pub a: &'a ShapeProxy<'a>,
    pub b: &'a ShapeProxy<'a>,
    /// Where `a`'s position is.
    pub offset: Vec3,
    /// What rounding can do to a distance between them.
    pub tolerance: f32,
}

/// How two cores lie.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    /// Their signed distance, or, if that is more than a routine was asked about, a lower bound that is too.
    pub gap: f32,
    /// The unit vector from `b` toward `a` along which they are `gap` apart.
    pub normal: Vec3,
    /// The point of `b`'s core where they are, if it came to light on the way.
    pub point: Option<Vec3>,
    /// From that to the point of `a`'s. It may stray from the normal, if that was proven apart from the points.
    pub across: Vec3,
}

/// Finds how two cores lie, exactly if they are within the given distance. `a`'s is the simpler.
pub type Routine = fn(&Pair<'_>, f32) -> Touch;

impl Touch {
    #[inline(always)]
    pub fn along(normal: Vec3, gap: f32) -> Self {
        Self { gap, normal, point: None, across: Vec3::ZERO }
    }

    #[inline(always)]
    pub fn at(point: Vec3, normal: Vec3, gap: f32) -> Self {
        Self { gap, normal, point: Some(point), across: normal * gap }
    }
}

impl<'a> Pair<'a> {
    #[inline(always)]
    fn new(a: &'a ShapeProxy<'a>, b: &'a ShapeProxy<'a>, offset: Vec3) -> Self {
        // The smaller shape allows a generous share. The larger one may be thousands of times its size.
        let tolerance = f32::EPSILON * (max(a.size + b.size, offset.taxicab()) + 8.0 * min(a.width(), b.width()));
        Self { a, b, offset, tolerance }
    }

    #[inline(always)]
    fn of(a: &'a ShapeProxy<'a>, b: &'a ShapeProxy<'a>) -> Self {
        // A zero must have the same sign in both orders, since it chooses among corners that tie.
        Self::new(a, b, a.position - b.position + Vec3::ZERO)
    }

    /// The pair with `a` moved.
    #[inline(always)]
    pub fn moved(&self, by: Vec3) -> Self {
        Self::new(self.a, self.b, self.offset + by)
    }

    #[inline(always)]
    pub fn swapped(&self) -> Self {
        Self { a: self.b, b: self.a, offset: Vec3::ZERO - self.offset, ..*self }
    }

    /// Both radii.
    #[inline(always)]
    pub fn radius(&self) -> f32 {
        self.a.radius + self.b.radius
    }

    #[inline(always)]
    pub fn smaller_size(&self) -> f32 {
        min(self.a.width(), self.b.width())
    }

    /// The error that is far within the promise, and not worth more work.
    #[inline(always)]
    pub fn allowance(&self) -> f32 {
        self.tolerance + self.smaller_size() * (1.0 / 65536.0)
    }

    /// The distance between cores below which the difference of their closest points is too blurred to give a normal.
    #[inline(always)]
    pub fn too_close(&self) -> f32 {
        (self.a.size + self.b.size) * (1.0 / 1024.0)
    }

    /// The signed distance between the shapes whose cores are `core_gap` apart.
    #[inline(always)]
    pub fn gap(&self, core_gap: f32) -> f32 {
        let gap = core_gap - self.radius();
        if gap.abs() <= self.tolerance { self.settled(gap) } else { gap }
    }

    /// Decides a gap whose sign is lost in rounding. If the shapes meet across an axis their boxes tell exactly.
    /// Otherwise sharp shapes touch, as those that share a corner or lie in one plane should.
    #[cold]
    fn settled(&self, gap: f32) -> f32 {
        let (a, b) = (self.a.aabb(), self.b.aabb());
        let between_boxes = (Vec3::of(a.min) - Vec3::of(b.max)).max(Vec3::of(b.min) - Vec3::of(a.max)).greatest();
        if between_boxes >= gap - self.tolerance {
            between_boxes
        } else if self.radius() == 0.0 {
            0.0
        } else {
            gap
        }
    }
}

/// The way from a pair's coordinates back to the caller's.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    origin: Vec3,
    /// A power of two.
    pub unit: f32,
}

impl Frame {
    /// A point, which stays finite.
    #[inline(always)]
    pub fn point(&self, point: Vec3) -> [f32; 3] {
        (point * self.unit + self.origin).max(Vec3::splat(f32::MIN)).min(Vec3::splat(f32::MAX)).into()
    }

    /// A length above zero, which stays so, and finite.
    #[inline(always)]
    pub fn length(&self, length: f32) -> f32 {
        clamp(length * self.unit, f32::from_bits(1), f32::MAX)
    }
}

/// Makes a pair of two shapes, which are scaled in place if they are huge or tiny. `None` if one is not finite.
#[inline(always)]
pub fn pair_up<'a>(a: &'a mut ShapeProxy<'_>, b: &'a mut ShapeProxy<'_>) -> Option<(Pair<'a>, Frame)> {
    let origin = b.position;
    let unit = if is_ordinary(a, b) { 1.0 } else { rescale(a, b)? };
    Some((Pair::of(a, b), Frame { origin, unit }))
}

/// Makes a pair of two shapes, if they need no scaling.
#[inline(always)]
pub fn ordinary_pair<'a>(a: &'a ShapeProxy<'a>, b: &'a ShapeProxy<'a>) -> Option<(Pair<'a>, Frame)> {
    is_ordinary(a, b).then(|| (Pair::of(a, b), Frame { origin: b.position, unit: 1.0 }))
}

#[inline(always)]
fn is_ordinary(a: &ShapeProxy<'_>, b: &ShapeProxy<'_>) -> bool {
    ORDINARY.contains(&(a.size + b.size + (a.position - b.position).taxicab()))
}

/// Scales both shapes, if they are finite, and returns the unit.
#[cold]
#[inline(never)]
fn rescale(a: &mut ShapeProxy<'_>, b: &mut ShapeProxy<'_>) -> Option<f32> {
    /// The size that they are brought to. It is large, so that the smaller shape has the most room below it.
    const RESCALED: f32 = (1 << 20) as f32;
    let (origin, apart) = (a.position.min(b.position), min((a.position - b.position).largest(), f32::MAX));
    let scale = inverse_power_of_two(max(max(a.largest(), b.largest()), apart) / RESCALED);
    (a.is_finite() && b.is_finite()).then(|| {
        *a = a.rescaled(origin, scale, 16.0 * RESCALED);
        *b = b.rescaled(origin, scale, 16.0 * RESCALED);
        1.0 / scale
    })
}
