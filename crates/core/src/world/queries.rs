//! The scene queries: search the boxes, and ask the shapes in those that are found.

use boxwood_geom::internal::{Metric, ToProbe, max, min};
use boxwood_geom::{Aabb, Ray, Region, Sweep};

use super::bodies::Posed;
use super::filter::BodyFilter;
use super::placed::Queried;
use super::shape::WorldShape;
use super::view::{ClosestPoint, ShapeHit, WorldView};
use crate::Layers;
use crate::space::vector::{is_finite, largest};
use crate::space::{ConvexShape, Dim, Impact, ManifoldOf, PoseOf, Space};

/// The share of a coordinate by which a shape's own answer may lie outside its box. Searches reach that much further, so
/// that they find what a scan finds, and every tie.
const ROUNDING: f32 = 16.0 * f32::EPSILON;

impl<'a, const D: usize, S: WorldShape<D>, F: BodyFilter> WorldView<'a, D, S, F>
where
    Dim<D>: Space<D>,
{
    /// The first body along a ray, and of equals the one with the lowest id. Each is hit as by its shape's `cast_ray`.
    pub fn cast_ray(&self, ray: &Ray<D>) -> Option<ShapeHit<D>> {
        let slack = ROUNDING * largest(ray.origin()) / max(largest(ray.direction()), f32::MIN_POSITIVE);
        let reach = |t: f32| min(t + (t.abs() * ROUNDING + slack), ray.t_max());
        // A mesh rounds a hit just beyond its limit down to that, which must not make a tie.
        let hit = |posed: &Posed<D, S>, max_t| posed.placed().cast_ray(ray, reach(max_t)).map(|hit| (hit.t, hit));
        self.least(ray.to_probe()?, ray.t_max(), reach, hit).map(shape_hit)
    }

    /// Whether a ray hits any body: the test for a line of sight, which is cheaper than finding the first.
    pub fn blocks(&self, ray: &Ray<D>) -> bool {
        self.boxes.query(*ray).filter_map(|slot| self.body(slot)).any(|(_, posed)| posed.placed().blocks(ray))
    }

    /// The first body that a placed shape runs into as it moves by `displacement`, and of equals the one with the lowest
    /// id. Each is hit as by the shape's own `sweep`: one that it touches at the start, only if the move goes deeper.
    pub fn sweep(&self, shape: &impl ConvexShape<D>, displacement: impl Into<[f32; D]>) -> Option<ShapeHit<D>> {
        let displacement = displacement.into();
        let course = Sweep::new(padded(shape.bounding_box(), largest(displacement)), displacement);
        let hit = |posed: &Posed<D, S>, max_t| posed.placed().stops(shape, displacement, max_t).map(|hit| (hit.t, hit));
        self.least(course.to_probe()?, 1.0, |t| t, hit).map(shape_hit)
    }

    /// The bodies that a placed shape overlaps or touches, in no useful order.
    pub fn overlapping<C: ConvexShape<D>>(self, shape: &C) -> impl Iterator<Item = u64> + use<'a, D, S, F, C> {
        let shape = shape.clone();
        self.boxes.query(padded(shape.bounding_box(), 0.0)).filter_map(move |slot| {
            self.body(slot).filter(|(_, posed)| posed.placed().is_touched_by(&shape)).map(|(id, _)| id)
        })
    }

    /// The bodies whose *boxes* a region touches, in no useful order: what a frustum may see.
    pub fn in_region<R: Region<D>>(self, region: R) -> impl Iterator<Item = u64> + use<'a, D, S, F, R> {
        self.boxes.query(region).filter_map(move |slot| {
            let has_box = !self.table.has_void || self.table.at(slot)?.has_box();
            self.id(slot).filter(|_| has_box)
        })
    }

    /// Gives `visit` the id and the manifold of each body that a placed shape overlaps, with the normal toward that
    /// shape. A mesh gives one for each part that is in contact.
    pub fn for_each_manifold(&self, shape: &impl ConvexShape<D>, mut visit: impl FnMut(u64, ManifoldOf<D>)) {
        let near = self.boxes.query(padded(shape.bounding_box(), 0.0)).filter_map(|slot| self.body(slot));
        near.for_each(|(id, posed)| posed.placed().manifolds_toward(shape, |manifold| visit(id, manifold)));
    }

    /// The body closest to a point, no farther than `max_distance`, and of equals the one with the lowest id.
    pub fn closest(&self, point: impl Into<[f32; D]>, max_distance: f32) -> Option<ClosestPoint<D>> {
        let point = Some(point.into()).filter(|&point| is_finite(point) && max_distance >= 0.0)?;
        let reach = |distance: f32| {
            let padded = distance + ROUNDING * (distance + largest(point));
            padded * padded + f32::MIN_POSITIVE
        };
        let near = |posed: &Posed<D, S>, within| posed.placed().closest_to(point, within);
        self.least(point, max_distance, reach, near).map(|(id, distance, point)| ClosestPoint { id, distance, point })
    }

    /// Gives `visit` the id, layers, shape and pose of each body whose box touches `aabb`.
    #[doc(hidden)]
    #[inline]
    pub fn for_each_near(&self, aabb: Aabb<D>, mut visit: impl FnMut(u64, Layers, &'a S, PoseOf<D>)) {
        self.boxes.query(aabb).for_each(|slot| {
            if let Some((id, posed)) = self.body(slot) {
                visit(id, self.table.layers(slot), &posed.shape, posed.pose);
            }
        });
    }

    /// The id in a slot, if the filter keeps its body.
    #[inline(always)]
    fn id(&self, slot: u32) -> Option<u64> {
        Some(self.table.ids[slot as usize]).filter(|&id| self.filter.keeps(id, &|| self.table.layers(slot)))
    }

    /// The body in a slot, if the filter keeps it.
    #[inline(always)]
    fn body(&self, slot: u32) -> Option<(u64, &'a Posed<D, S>)> {
        Some((self.id(slot)?, self.table.at(slot)?))
    }

    /// The body of least value up to `limit`, and among equals of lowest id, with what came with its value.
    ///
    /// `value_of` gets a body and the best value so far. `reach` turns a value into the most that `metric` can give for the
    /// box of a body that has it.
    #[inline(always)]
    fn least<T>(
        &self,
        metric: impl Metric<D>,
        limit: f32,
        reach: impl Fn(f32) -> f32,
        value_of: impl Fn(&Posed<D, S>, f32) -> Option<(f32, T)>,
    ) -> Option<(u64, f32, T)> {
        let (mut best, mut box_limit) = (None::<(u64, f32, T)>, reach(limit));
        self.boxes.forest.closest(metric, box_limit, |slot, to_box| {
            let (lowest, least) = best.as_ref().map_or((u64::MAX, limit), |best| (best.0, best.1));
            if let Some((id, posed)) = self.body(slot)
                && let Some((value, result)) = value_of(posed, least)
                && (value, id) <= (least, lowest)
            {
                // However a grazing ray rounds, a body that ties with this one from the same box is still found.
                (best, box_limit) = (Some((id, value, result)), max(reach(value), to_box));
            }
            box_limit
        });
        best
    }
}

/// A query's box, grown by the rounding of its coordinates and of a move of this length.
#[inline(always)]
fn padded<const D: usize>(aabb: Aabb<D>, length: f32) -> Aabb<D> {
    aabb.expanded(ROUNDING * max(max(largest(aabb.min), largest(aabb.max)), length))
}

#[inline(always)]
fn shape_hit<const D: usize>((id, t, Impact { point, normal, part, .. }): (u64, f32, Impact<D>)) -> ShapeHit<D> {
    ShapeHit { id, t, point, normal, part }
}

/// The methods of [`WorldView`] on a world of `S` in `D` dimensions that has `view`, given its other type parameters. They
/// are inherent, so that using them needs no import.
#[doc(hidden)]
#[macro_export]
macro_rules! world_queries {
    ($($storage:ident),*) => {
        /// A view of all bodies but one. It has the same queries.
        #[inline]
        pub fn except(&self, id: u64) -> $crate::WorldView<'_, D, S, ((), u64)> {
            self.view().except(id)
        }

        /// A view of the bodies whose ids pass a test. It has the same queries.
        #[inline]
        pub fn filter<G: Fn(u64) -> bool>(&self, keep: G) -> $crate::WorldView<'_, D, S, ((), G)> {
            self.view().filter(keep)
        }

        /// The first body along a ray: see [`WorldView::cast_ray`](crate::WorldView::cast_ray).
        #[inline]
        pub fn cast_ray(&self, ray: &$crate::Ray<D>) -> Option<$crate::ShapeHit<D>> {
            self.view().cast_ray(ray)
        }

        /// Whether a ray hits any body: see [`WorldView::blocks`](crate::WorldView::blocks).
        #[inline]
        pub fn blocks(&self, ray: &$crate::Ray<D>) -> bool {
            self.view().blocks(ray)
        }

        /// The first body that a moving shape runs into: see [`WorldView::sweep`](crate::WorldView::sweep).
        #[inline]
        pub fn sweep(
            &self,
            shape: &impl $crate::ConvexShape<D>,
            displacement: impl Into<[f32; D]>,
        ) -> Option<$crate::ShapeHit<D>> {
            self.view().sweep(shape, displacement)
        }

        /// The bodies that a shape overlaps: see [`WorldView::overlapping`](crate::WorldView::overlapping).
        #[inline]
        pub fn overlapping<'a, C: $crate::ConvexShape<D>>(
            &'a self,
            shape: &C,
        ) -> impl Iterator<Item = u64> + use<'a, D, S, C $(, $storage)*> {
            self.view().overlapping(shape)
        }

        /// The bodies whose boxes a region touches: see [`WorldView::in_region`](crate::WorldView::in_region).
        #[inline]
        pub fn in_region<R: $crate::Region<D>>(&self, region: R) -> impl Iterator<Item = u64> {
            self.view().in_region(region)
        }

        /// How a shape overlaps each body: see [`WorldView::for_each_manifold`](crate::WorldView::for_each_manifold).
        #[inline]
        pub fn for_each_manifold(
            &self,
            shape: &impl $crate::ConvexShape<D>,
            visit: impl FnMut(u64, $crate::internal::space::ManifoldOf<D>),
        ) {
            self.view().for_each_manifold(shape, visit);
        }

        /// The body closest to a point: see [`WorldView::closest`](crate::WorldView::closest).
        #[inline]
        pub fn closest(&self, point: impl Into<[f32; D]>, max_distance: f32) -> Option<$crate::ClosestPoint<D>> {
            self.view().closest(point, max_distance)
        }
    };
}
