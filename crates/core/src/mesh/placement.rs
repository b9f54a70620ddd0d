//! Where an instance of a mesh stands.
//!
//! Rays and boxes are taken into the mesh's own space to search its tree. Shapes are not: the parts that the search finds
//! are placed, and tested in the world. So a scale distorts no shape, and each answer is that of the placed part.

use boxwood_geom::internal::{all_axes, max, min, per_axis};
use boxwood_geom::{Aabb, Ray};

use crate::space::vector::{add, is_finite, largest, normalized, rescaled, sub};
use crate::space::{AnyPose, Corners, Dim, PoseOf, Space};

/// More than a turn and its inverse can round, as a share of the largest coordinate.
const ROUNDING: f32 = 16.0 * f32::EPSILON;

/// How far from the origin an instance may reach: 2^124, so that no step of a turn overflows.
const FARTHEST: f32 = (1u128 << 124) as f32;

/// A scale on each axis, and then a pose.
#[derive(Clone, Copy, Debug)]
pub struct Placement<const D: usize>
where
    Dim<D>: Space<D>,
{
    pose: PoseOf<D>,
    scale: [f32; D],
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Identity,
    Moved,
    /// It cannot be undone, or may overflow, so the mesh touches nothing.
    Void,
}

impl<const D: usize> Placement<D>
where
    Dim<D>: Space<D>,
{
    /// That of a mesh as it was baked.
    pub const IDENTITY: Self = Self { pose: PoseOf::<D>::IDENTITY, scale: [1.0; D], kind: Kind::Identity };

    /// Scales, and then poses, a mesh with these bounds.
    #[inline]
    fn new(pose: PoseOf<D>, scale: [f32; D], bounds: Aabb<D>) -> Self {
        let reach = max(largest(bounds.min), largest(bounds.max)) * largest(scale) + largest(pose.translation());
        let fits = reach <= FARTHEST || !bounds.is_valid();
        let kind = if pose == PoseOf::<D>::IDENTITY && scale == [1.0; D] {
            Kind::Identity
        } else if fits && pose.is_finite() && all_axes::<D>(|i| scale[i].is_normal()) {
            Kind::Moved
        } else {
            Kind::Void
        };
        Self { pose, scale, kind }
    }

    /// What acts after the scale.
    #[inline]
    pub fn pose(&self) -> PoseOf<D> {
        self.pose
    }

    /// What acts before the pose.
    #[inline]
    pub fn scale(&self) -> [f32; D] {
        self.scale
    }

    /// With `pose` after all else.
    #[inline]
    pub(super) fn transformed(&self, pose: PoseOf<D>, bounds: Aabb<D>) -> Self {
        Self::new(if self.pose == PoseOf::<D>::IDENTITY { pose } else { pose * self.pose }, self.scale, bounds)
    }

    /// With `scale` before all else.
    #[inline]
    pub(super) fn scaled(&self, scale: [f32; D], bounds: Aabb<D>) -> Self {
        Self::new(self.pose, per_axis(|i| self.scale[i] * scale[i]), bounds)
    }

    #[inline(always)]
    pub(super) fn is_identity(&self) -> bool {
        self.kind == Kind::Identity
    }

    #[inline(always)]
    pub(super) fn is_turned(&self) -> bool {
        self.kind == Kind::Moved && self.pose != PoseOf::<D>::from_translation(self.pose.translation())
    }

    /// Where the scale and the turn take the unit vector of each axis.
    pub(super) fn axes(&self) -> [[f32; D]; D] {
        core::array::from_fn(|axis| self.pose.rotate(per_axis(|i| if i == axis { self.scale[i] } else { 0.0 })))
    }

    #[inline(always)]
    fn place(&self, point: [f32; D]) -> [f32; D] {
        self.pose.apply(per_axis(|i| point[i] * self.scale[i]))
    }

    /// A part in the world, unless the mesh touches nothing.
    #[inline(always)]
    pub(super) fn place_part(&self, corners: Corners<D>) -> Option<Corners<D>> {
        if self.is_identity() { Some(corners) } else { self.move_part(corners) }
    }

    fn move_part(&self, corners: Corners<D>) -> Option<Corners<D>> {
        (self.kind == Kind::Moved).then(|| corners.map(|corner| self.place(corner)))
    }

    /// A unit normal in the world, unless the scale leaves too little of it.
    #[inline(always)]
    pub(super) fn place_normal(&self, normal: [f32; D]) -> Option<[f32; D]> {
        if self.is_identity() { Some(normal) } else { self.move_normal(normal) }
    }

    fn move_normal(&self, normal: [f32; D]) -> Option<[f32; D]> {
        normalized(self.pose.rotate(rescaled(per_axis(|i| normal[i] / self.scale[i]))))
    }

    /// A box in the world that holds every placed point of `aabb`. Without a turn it is the smallest.
    pub(super) fn place_box(&self, aabb: Aabb<D>) -> Aabb<D> {
        if self.is_identity() {
            return aabb;
        }
        let mut placed = Aabb::from_points(corners_of(aabb).map(|corner| self.place(corner)));
        if self.is_turned() {
            placed = placed.expanded(self.rounding(placed));
        }
        if self.kind == Kind::Moved && aabb.is_valid() { placed } else { Aabb::EMPTY }
    }

    /// A box in the mesh's own space that holds every point that is placed in `aabb`, unless there can be none.
    #[inline(always)]
    pub(super) fn local_box(&self, aabb: Aabb<D>) -> Option<Aabb<D>> {
        match self.kind {
            _ if !aabb.is_valid() => None,
            Kind::Identity => Some(aabb),
            Kind::Moved => Some(self.unplace_box(aabb)),
            Kind::Void => None,
        }
    }

    fn unplace_box(&self, aabb: Aabb<D>) -> Aabb<D> {
        let (back, translation) = (self.pose.inverse(), self.pose.translation());
        let center = back.rotate(sub(aabb.center(), translation));
        let mut half_size = [self.rounding(aabb); D];
        for (axis, half) in aabb.half_size().into_iter().enumerate() {
            half_size = add(half_size, back.rotate(per_axis(|i| if i == axis { half } else { 0.0 })).map(f32::abs));
        }
        let ends = |i: usize| [(center[i] - half_size[i]) / self.scale[i], (center[i] + half_size[i]) / self.scale[i]];
        let local =
            Aabb { min: per_axis(|i| min(ends(i)[0], ends(i)[1])), max: per_axis(|i| max(ends(i)[0], ends(i)[1])) };
        if is_finite(center) && is_finite(half_size) { local } else { Aabb::EVERYTHING }
    }

    /// More than placing rounds a point of `aabb`, which is in the world, even a subnormal one.
    pub(super) fn rounding(&self, aabb: Aabb<D>) -> f32 {
        ROUNDING * max(max(largest(aabb.min), largest(aabb.max)), largest(self.pose.translation())) + f32::MIN_POSITIVE
    }

    /// A displacement in the mesh's own space.
    #[inline(always)]
    pub(super) fn local_vector(&self, vector: [f32; D]) -> [f32; D] {
        if self.is_identity() {
            return vector;
        }
        let turned = self.pose.inverse().rotate(vector);
        per_axis(|i| turned[i] / self.scale[i])
    }

    /// A ray in the mesh's own space, with the same meaning of `t`. `spare` holds it if it is not `ray` itself.
    #[inline(always)]
    pub(super) fn local_ray<'r>(&self, ray: &'r Ray<D>, spare: &'r mut Option<Ray<D>>) -> Option<&'r Ray<D>> {
        match self.kind {
            Kind::Identity => Some(ray),
            Kind::Moved => Some(spare.insert(self.unplace_ray(ray))),
            Kind::Void => None,
        }
    }

    fn unplace_ray(&self, ray: &Ray<D>) -> Ray<D> {
        let origin = self.local_vector(sub(ray.origin(), self.pose.translation()));
        Ray::new(origin, self.local_vector(ray.direction())).with_range(ray.t_min(), ray.t_max())
    }
}

/// All that touch nothing are equal, so one with a NaN equals itself.
impl<const D: usize> PartialEq for Placement<D>
where
    Dim<D>: Space<D>,
{
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && (self.kind == Kind::Void || (self.pose, self.scale) == (other.pose, other.scale))
    }
}

fn corners_of<const D: usize>(aabb: Aabb<D>) -> impl Iterator<Item = [f32; D]> {
    (0..1 << D).map(move |corner| per_axis(|i| if corner >> i & 1 == 0 { aabb.min[i] } else { aabb.max[i] }))
}
