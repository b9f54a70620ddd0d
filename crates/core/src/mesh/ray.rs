//! Rays against a mesh.

use boxwood_geom::Ray;
use boxwood_geom::internal::{Mask, RaySlabs, RoughDistances, WideAabb, clamp, max, min, per_axis};

use super::BakedMesh;
use super::leaf::{LeafLink, Place};
use super::stored::StoredMesh;
use super::watertight::ShearedRay;
use crate::query::{Queue, Ranking};
use crate::space::vector::{add, dot, face_normal, largest, negated, normalized, times};
use crate::space::{Dim, Impact, Space};

/// A hit that only so much rounding puts past the end of the range is at its end.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

impl<const D: usize> BakedMesh<'_, D>
where
    Dim<D>: Space<D>,
{
    #[inline(always)]
    pub(super) fn first_hit(&self, ray: &Ray<D>) -> Option<Impact<D>> {
        let mut spare = None;
        let (t, part, place) = self.stored.first_hit(self.placement.local_ray(ray, &mut spare)?)?;
        let normal = face_normal(&self.stored.leaf(place.link()).vertices(place.slot()));
        // A part too thin to have a normal in `f32` faces the ray squarely.
        let normal = normal.and_then(|normal| self.placement.place_normal(normal)).unwrap_or_else(|| against(ray));
        let side = 1f32.copysign(0.0 - dot(normal, ray.direction()));
        let point = per_axis(|i| clamp(ray.at(t)[i], f32::MIN, f32::MAX));
        Some(Impact { t, point, normal: add(times(normal, side), [0.0; D]), part })
    }

    #[inline(always)]
    pub(super) fn any_hit(&self, ray: &Ray<D>) -> bool {
        self.placement.local_ray(ray, &mut None).is_some_and(|ray| self.stored.any_hit(ray))
    }
}

fn first_axis<const D: usize>() -> [f32; D] {
    per_axis(|i| if i == 0 { 1.0 } else { 0.0 })
}

#[cold]
fn against<const D: usize>(ray: &Ray<D>) -> [f32; D] {
    normalized(negated(ray.direction())).unwrap_or(first_axis())
}

/// Whether a ray is valid, finite and moves.
#[inline(always)]
fn is_ordinary<const D: usize>(ray: &Ray<D>) -> bool {
    // Zero times anything finite is zero, and times anything else NaN.
    let is_finite = dot(ray.origin(), [0.0; D]) + dot(ray.direction(), [0.0; D]) == 0.0;
    is_finite & (largest(ray.direction()) >= f32::MIN_POSITIVE) & (ray.t_min() <= ray.t_max())
}

/// The greatest `t` that counts as in a ray's range.
#[inline(always)]
fn deadline<const D: usize>(ray: &Ray<D>) -> f32 {
    min(max(ray.t_max() * (1.0 + ROUNDING), ray.t_max() * (1.0 - ROUNDING)), f32::MAX)
}

impl Queue for RoughDistances {
    const NONE: Self = Self::NONE;

    #[inline(always)]
    fn pop(&mut self, limit: f32) -> Option<(usize, f32)> {
        Some((self.take_nearest(limit)?, 0.0))
    }

    #[inline(always)]
    fn within(&self, limit: f32) -> Mask {
        self.within(limit)
    }

    #[inline(always)]
    fn any_within(&self, _: f32) -> bool {
        self.any()
    }
}

/// The lowest goes first, for a search that any item ends. Lanes have no distance.
impl Queue for Mask {
    const NONE: Self = Self::NONE;

    #[inline(always)]
    fn pop(&mut self, _: f32) -> Option<(usize, f32)> {
        Some((self.next()?, 0.0))
    }

    #[inline(always)]
    fn within(&self, _: f32) -> Mask {
        *self
    }

    #[inline(always)]
    fn any_within(&self, _: f32) -> bool {
        !self.is_empty()
    }
}

#[derive(Clone, Copy)]
struct NearestFirst<'a, const D: usize>(RaySlabs<'a, D>);

impl<const D: usize> Ranking<D> for NearestFirst<'_, D> {
    type Queue = RoughDistances;

    #[inline(always)]
    fn rank(&self, boxes: &WideAabb<D>, lanes: Mask, limit: f32) -> RoughDistances {
        self.0.entries(boxes, lanes, limit)
    }
}

/// The order in which the bake stored the lanes: the likeliest to stop a ray first.
#[derive(Clone, Copy)]
struct StoredOrder<'a, const D: usize>(RaySlabs<'a, D>);

impl<const D: usize> Ranking<D> for StoredOrder<'_, D> {
    type Queue = Mask;

    #[inline(always)]
    fn rank(&self, boxes: &WideAabb<D>, lanes: Mask, limit: f32) -> Mask {
        self.0.entered(boxes, lanes, limit)
    }
}

impl<const D: usize> StoredMesh<'_, D> {
    /// The `t`, the index and the place of the first part that a ray meets.
    #[inline(never)]
    fn first_hit(&self, ray: &Ray<D>) -> Option<(f32, u32, Place)> {
        if !is_ordinary(ray) {
            return self.hit_at_rest(ray);
        }
        let sheared = ShearedRay::new(ray);
        let (mut limit, mut lowest, mut place) = (deadline(ray), u32::MAX, Place::NOWHERE);
        self.tree.forest(None).descend(NearestFirst(RaySlabs::new(ray)), limit, |link, _| {
            let leaf = self.leaf(LeafLink(link));
            sheared.cast(leaf, |slot, t| {
                let part = leaf.tag(slot).part();
                if (t < limit) | ((t == limit) & (part < lowest)) {
                    (limit, lowest, place) = (t, part, LeafLink(link).place(slot));
                }
            });
            Some(limit)
        });
        (place != Place::NOWHERE).then_some((min(limit, ray.t_max()), lowest, place))
    }

    #[inline(never)]
    fn any_hit(&self, ray: &Ray<D>) -> bool {
        if !is_ordinary(ray) {
            return self.hit_at_rest(ray).is_some();
        }
        let (sheared, limit, mut is_hit) = (ShearedRay::new(ray), deadline(ray), false);
        self.tree.forest(None).descend(StoredOrder(RaySlabs::new(ray)), limit, |link, _| {
            sheared.cast(self.leaf(LeafLink(link)), |_, t| is_hit |= t <= limit);
            (!is_hit).then_some(limit)
        });
        is_hit
    }

    /// A ray that does not move asks about one point, as does any ray from there with a range of no length.
    #[cold]
    fn hit_at_rest(&self, ray: &Ray<D>) -> Option<(f32, u32, Place)> {
        let probe = Ray::new(ray.origin(), first_axis::<D>()).with_max(0.0);
        let is_at_rest = ray.is_valid() && largest(ray.direction()) < f32::MIN_POSITIVE && is_ordinary(&probe);
        let (_, part, place) = is_at_rest.then(|| self.first_hit(&probe))??;
        Some((max(ray.t_min(), f32::MIN), part, place)).filter(|&(t, ..)| t.is_finite() && t <= ray.t_max())
    }
}
