//! The queries that serve a convex shape and a mesh alike.

use boxwood_geom::{Aabb, Ray};

use super::shape::{AnyMesh, Placed};
use crate::space::{AnyManifold, ConvexShape, Dim, Impact, ManifoldOf, Space};

/// What a world asks of a [`Placed`] shape. A query with a `max_t` or a `within` may give `None` beyond it.
pub(crate) trait Queried<const D: usize>
where
    Dim<D>: Space<D>,
{
    fn aabb(&self) -> Aabb<D>;
    fn cast_ray(&self, ray: &Ray<D>, max_t: f32) -> Option<Impact<D>>;
    fn blocks(&self, ray: &Ray<D>) -> bool;
    fn closest_to(&self, point: [f32; D], within: f32) -> Option<(f32, [f32; D])>;
    /// `shape.sweep(displacement, self)`.
    fn stops(&self, shape: &impl ConvexShape<D>, displacement: [f32; D], max_t: f32) -> Option<Impact<D>>;
    /// `shape.overlaps(self)`.
    fn is_touched_by(&self, shape: &impl ConvexShape<D>) -> bool;
    /// `shape.manifold(self)`, part by part.
    fn manifolds_toward(&self, shape: &impl ConvexShape<D>, visit: impl FnMut(ManifoldOf<D>));
    fn overlaps(&self, other: &Self) -> bool;
    fn manifold(&self, other: &Self) -> Option<ManifoldOf<D>>;
    /// [`manifold`](Self::manifold), part by part.
    fn for_each_manifold(&self, other: &Self, visit: impl FnMut(ManifoldOf<D>));
}

impl<const D: usize, C: ConvexShape<D>, M: AnyMesh<D>> Queried<D> for Placed<C, M>
where
    Dim<D>: Space<D>,
{
    #[inline(always)]
    fn aabb(&self) -> Aabb<D> {
        match self {
            Self::Convex(convex) => convex.bounding_box(),
            Self::Mesh(mesh) => mesh.get().aabb(),
        }
    }

    #[inline(always)]
    fn cast_ray(&self, ray: &Ray<D>, max_t: f32) -> Option<Impact<D>> {
        match self {
            Self::Convex(convex) => convex.ray_impact(ray),
            Self::Mesh(mesh) => mesh.get().cast_ray(&ray.with_max(max_t)).map(Into::into),
        }
    }

    #[inline(always)]
    fn blocks(&self, ray: &Ray<D>) -> bool {
        match self {
            Self::Convex(convex) => convex.ray_impact(ray).is_some(),
            Self::Mesh(mesh) => mesh.get().blocks(ray),
        }
    }

    #[inline(always)]
    fn closest_to(&self, point: [f32; D], within: f32) -> Option<(f32, [f32; D])> {
        match self {
            Self::Convex(convex) => convex.closest_to(point, within),
            Self::Mesh(mesh) => {
                let gap = mesh.get().least_gap(&Dim::point(point))?;
                Some((gap.distance, if gap.distance > 0.0 { gap.point } else { point }))
            }
        }
    }

    #[inline(always)]
    fn stops(&self, shape: &impl ConvexShape<D>, displacement: [f32; D], max_t: f32) -> Option<Impact<D>> {
        match self {
            Self::Convex(convex) => shape.swept_into(displacement, convex, max_t),
            Self::Mesh(mesh) => mesh.get().first_impact(&shape.to_proxy(), displacement),
        }
    }

    #[inline(always)]
    fn is_touched_by(&self, shape: &impl ConvexShape<D>) -> bool {
        match self {
            Self::Convex(convex) => shape.overlaps_with(convex),
            Self::Mesh(mesh) => mesh.get().touches(&shape.to_proxy()),
        }
    }

    #[inline(always)]
    fn manifolds_toward(&self, shape: &impl ConvexShape<D>, mut visit: impl FnMut(ManifoldOf<D>)) {
        match self {
            Self::Convex(convex) => shape.manifold_with(convex).into_iter().for_each(visit),
            Self::Mesh(mesh) => mesh.get().for_each_manifold(shape, |_, manifold| visit(manifold)),
        }
    }

    #[inline(always)]
    fn overlaps(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Convex(ours), Self::Convex(theirs)) => ours.overlaps_with(theirs),
            (Self::Convex(convex), Self::Mesh(mesh)) | (Self::Mesh(mesh), Self::Convex(convex)) => {
                mesh.get().touches(&convex.to_proxy())
            }
            (Self::Mesh(_), Self::Mesh(_)) => false,
        }
    }

    fn manifold(&self, other: &Self) -> Option<ManifoldOf<D>> {
        match (self, other) {
            (Self::Convex(ours), Self::Convex(theirs)) => ours.manifold_with(theirs),
            (Self::Convex(convex), Self::Mesh(mesh)) => mesh.get().deepest(&convex.to_proxy()),
            (Self::Mesh(mesh), Self::Convex(convex)) => Some(mesh.get().deepest(&convex.to_proxy())?.flipped()),
            (Self::Mesh(_), Self::Mesh(_)) => None,
        }
    }

    #[inline(always)]
    fn for_each_manifold(&self, other: &Self, mut visit: impl FnMut(ManifoldOf<D>)) {
        match (self, other) {
            (Self::Convex(convex), _) => other.manifolds_toward(convex, visit),
            (Self::Mesh(mesh), Self::Convex(convex)) => {
                mesh.get().for_each_manifold(convex, |_, manifold| visit(manifold.flipped()));
            }
            (Self::Mesh(_), Self::Mesh(_)) => {}
        }
    }
}
