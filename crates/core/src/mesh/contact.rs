//! Manifolds between a convex shape and a mesh, without ghosts.
//!
//! The first pass reports the real contacts. Most ghosts are then dropped, since the push out of a real contact clears
//! them too. But a corner that has sunk in at a seam has only ghosts, so a second pass gives those that are left their
//! face's normal, if it has one.

use boxwood_geom::Aabb;
use boxwood_geom::internal::max;

use super::BakedMesh;
use super::ghost::{Suspect, is_behind};
use super::search::{Part, search_box};
use crate::space::vector::{dot, negated, sub, times, toward};
use crate::space::{AnyManifold, Dim, ManifoldOf, ShapeProxy, Space};

/// The planes of the last few real contacts: a point, a unit normal and a tolerance each.
struct Planes<const D: usize>(heapless::HistoryBuf<([f32; D], [f32; D], f32), 6>);

impl<const D: usize> Planes<D> {
    fn add(&mut self, point: [f32; D], normal: [f32; D], tolerance: f32) {
        if !self.0.iter().any(|&(known, same, _)| same == normal && dot(sub(point, known), normal) <= tolerance) {
            self.0.write((point, normal, tolerance));
        }
    }

    fn cover_part(&self, part: &Part<D>) -> bool {
        self.0.iter().any(|&(point, normal, tolerance)| is_behind(&part.corners, point, normal, tolerance))
    }

    fn cover(&self, ghost: &impl AnyManifold<D>) -> bool {
        self.0.iter().any(|&(point, normal, tolerance)| {
            ghost.points().all(|(position, ..)| dot(sub(position, point), normal) <= tolerance)
        })
    }
}

impl<const D: usize> BakedMesh<'_, D>
where
    Dim<D>: Space<D>,
{
    #[doc(hidden)]
    pub fn manifolds(
        &self,
        shape: &impl ShapeProxy<D, Manifold = ManifoldOf<D>>,
        visit: &mut dyn FnMut(u32, ManifoldOf<D>),
    ) {
        let Some(aabb) = search_box(shape) else { return };
        let mut planes = Planes(heapless::HistoryBuf::new());
        let (mut has_deep_ghosts, mut real_depth, mut nearest) = (false, 0.0, (0.0, 0));
        for part in self.search(aabb) {
            let Some(manifold) = shape.manifold(&part.corners) else { continue };
            let point = manifold.deepest_point();
            let suspect = self.suspect(&part, point, manifold.normal(), &aabb);
            if let Some(real) = self.if_real(&suspect, &manifold) {
                planes.add(point, real.normal(), suspect.tolerance);
                real_depth = max(real.depth() + suspect.tolerance, real_depth);
                visit(part.index, real);
            } else if manifold.depth() >= shape.radius() {
                has_deep_ghosts |= !planes.cover(&manifold);
            } else if manifold.depth() > nearest.0 {
                nearest = (manifold.depth(), part.index);
            }
        }
        if !has_deep_ghosts {
            // Parts that all but coincide can make ghosts of each other, but the nearest contact of all is real.
            let (depth, index) = nearest;
            if depth > real_depth
                && let Some(manifold) = self.placed_part(index).and_then(|corners| shape.manifold(&corners))
            {
                visit(index, manifold);
            }
            return;
        }
        // While only its rounding overlaps, a shape has a real contact wherever it is nearest, so ghosts add nothing.
        let is_needless =
            |ghost: &ManifoldOf<D>| (ghost.depth() < shape.radius() && !planes.0.is_empty()) || planes.cover(ghost);
        for part in self.search(aabb).filter(|part| !planes.cover_part(part)) {
            let Some(ghost) = shape.manifold(&part.corners).filter(|it| !is_needless(it)) else { continue };
            let suspect = self.suspect(&part, ghost.deepest_point(), ghost.normal(), &aabb);
            if self.if_real(&suspect, &ghost).is_none()
                && let Some(manifold) =
                    suspect.face.map_or(Some(ghost), |face| along_face(shape, &aabb, &part, face, &ghost))
            {
                visit(part.index, manifold);
            }
        }
    }

    fn if_real(&self, suspect: &Suspect<'_, D>, manifold: &ManifoldOf<D>) -> Option<ManifoldOf<D>> {
        match suspect.face_contact() {
            Some(normal) => Some(AnyManifold::new(normal, manifold.depth(), manifold.points())),
            None => (!self.find_blockers(suspect, &mut |_| true)).then_some(*manifold),
        }
    }

    /// The deepest manifold, and of equals the lowest part's.
    #[doc(hidden)]
    pub fn deepest(&self, shape: &impl ShapeProxy<D, Manifold = ManifoldOf<D>>) -> Option<ManifoldOf<D>> {
        let mut best: Option<(u32, ManifoldOf<D>)> = None;
        self.manifolds(shape, &mut |part, manifold| {
            if best.is_none_or(|(lowest, deepest)| (manifold.depth(), lowest) > (deepest.depth(), part)) {
                best = Some((part, manifold));
            }
        });
        best.map(|(_, manifold)| manifold)
    }
}

/// The push along a face's normal that parts a shape from it. The shape is lifted clear, on the side that its middle is
/// on, and swept back.
#[cold]
fn along_face<const D: usize, M: AnyManifold<D>>(
    shape: &impl ShapeProxy<D>,
    aabb: &Aabb<D>,
    part: &Part<D>,
    face: [f32; D],
    ghost: &M,
) -> Option<M> {
    let height = sub(aabb.center(), ghost.deepest_point());
    let normal = toward(face, height);
    let lift = 2.0 * max(dot(aabb.half_size(), normal.map(f32::abs)) - dot(height, normal), ghost.depth());
    let landing = shape.translated(times(normal, lift)).caster(times(negated(normal), lift))?(&part.corners, 1.0);
    // No way out is shorter than the ghost's.
    let (point, depth) = landing.map_or((ghost.deepest_point(), 0.0), |hit| (hit.point, lift * (1.0 - hit.t)));
    let (depth, feature) = (max(depth, ghost.depth()), ghost.points().next()?.2);
    Some(M::new(normal, depth, [(point, depth, feature)].into_iter()))
}
