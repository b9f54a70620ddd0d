//! Shape casts against a mesh, without ghosts.

use boxwood_geom::Sweep;
use boxwood_geom::internal::{ToProbe, clamp, min};

use super::BakedMesh;
use super::course::Course;
use super::ghost::is_behind;
use super::search::Part;
use crate::space::vector::{dot, face_normal, largest, negated, step, sub, toward};
use crate::space::{AnyManifold, Corners, Dim, Impact, ManifoldOf, ShapeProxy, Space};

/// A part stands up from its neighbour, as a fin does, if the cosine between their normals is below this.
const UPRIGHT: f32 = 0.5;

/// A shape slides if it still touches the mesh so many tolerances before a hit. One that has clipped a corner does not.
const RUN_UP: f32 = 32.0;

/// The normal that a hit should have, and a delay by which a ghost loses to a real hit that only rounding puts after it.
type Verdict<const D: usize> = ([f32; D], f32);

type Judge<'a, const D: usize> = &'a dyn Fn(&Part<D>, &Impact<D>) -> Option<Verdict<D>>;

impl<const D: usize> BakedMesh<'_, D>
where
    Dim<D>: Space<D>,
{
    /// The first part that stops a shape, and of equals the lowest.
    #[doc(hidden)]
    pub fn first_impact(&self, shape: &impl ShapeProxy<D>, displacement: [f32; D]) -> Option<Impact<D>> {
        let course = Course::new(shape, displacement)?;
        let cast = shape.caster(displacement)?;
        let gap_at = |offset| self.least_gap(&shape.translated(offset)).map_or(f32::INFINITY, |gap| gap.distance);
        let judge = |part: &Part<D>, hit: &Impact<D>| self.judge(part, hit, &course, &gap_at);
        // Most first hits are real, so only the first is judged. If it is a ghost, a second search judges them all.
        let (part, hit) = self.least_impact(&course, &cast, None)?;
        match judge(&part, &hit) {
            Some((normal, 0.0)) => Some(Impact { normal, ..hit }),
            _ => self.least_impact(&course, &cast, Some(&judge)).map(|(_, hit)| hit),
        }
    }

    #[inline(never)]
    fn least_impact(
        &self,
        course: &Course<D>,
        cast: &impl Fn(&Corners<D>, f32) -> Option<Impact<D>>,
        judge: Option<Judge<'_, D>>,
    ) -> Option<(Part<D>, Impact<D>)> {
        let local =
            Sweep::new(self.placement.local_box(course.aabb)?, self.placement.local_vector(course.displacement));
        let (mut least, mut best) = ((f32::INFINITY, u32::MAX), None);
        self.closest(local.to_probe()?, 1.0, |part| {
            let max_t = min(least.0, 1.0);
            if course.may_meet(&part.corners, max_t)
                && let Some(hit) = cast(&part.corners, max_t).filter(|hit| (hit.t, part.index) < least)
                && let Some((normal, delay)) = judge.map_or(Some((hit.normal, 0.0)), |judge| judge(part, &hit))
                && (hit.t + delay, part.index) < least
            {
                (least, best) =
                    ((hit.t + delay, part.index), Some((*part, Impact { normal, part: part.index, ..hit })));
            }
            min(least.0, 1.0)
        });
        best
    }

    /// `None` if a hit is dropped. `gap_at` gives the shape's distance from the mesh after any move.
    fn judge(
        &self,
        part: &Part<D>,
        hit: &Impact<D>,
        course: &Course<D>,
        gap_at: &dyn Fn([f32; D]) -> f32,
    ) -> Option<Verdict<D>> {
        let real = |normal| course.closes_on(normal).then_some((normal, 0.0));
        real(hit.normal)?;
        let suspect = self.suspect(part, hit.point, hit.normal, &course.aabb);
        if let Some(normal) = suspect.face_contact() {
            return real(normal);
        }
        let side = sub(step(course.aabb.center(), course.displacement, hit.t), hit.point);
        let face = suspect.face.map(|face| toward(face, side));
        let (mut is_shielded, mut is_fin) = (false, true);
        let is_ghost = self.find_blockers(&suspect, &mut |blocker| {
            let Some(normal) = face_normal(blocker).map(|normal| toward(normal, side)) else { return false };
            let hides = is_behind(&part.corners, hit.point, normal, suspect.tolerance);
            is_fin &= !hides && face.is_some_and(|face| dot(face, normal).abs() < UPRIGHT);
            // The shape slides along a plane that the whole part is behind.
            is_shielded = hides && !course.closes_on(normal);
            is_shielded
        });
        if !is_ghost {
            return real(hit.normal);
        }
        // A fin is met edge on, at its foot, and dropping that would let the shape through it.
        let normal = face.filter(|&face| course.closes_on(face)).or(is_fin.then_some(hit.normal));
        // Only a shape that slides on the surface may drop a hit. One that was clear of it just before is stopped by
        // nothing else.
        let arrives = || gap_at(course.shortly_before(hit, RUN_UP * suspect.tolerance)) > suspect.tolerance;
        let normal = normal.filter(|_| !is_shielded).or_else(|| arrives().then_some(hit.normal))?;
        Some((normal, clamp(suspect.tolerance / largest(course.displacement), f32::MIN_POSITIVE, 1.0)))
    }

    /// [`first_impact`](Self::first_impact) for a mesh that moves, and a shape at rest.
    #[doc(hidden)]
    pub fn first_impact_on(
        &self,
        shape: &impl ShapeProxy<D, Manifold = ManifoldOf<D>>,
        displacement: [f32; D],
    ) -> Option<Impact<D>> {
        let hit = self.first_impact(shape, negated(displacement))?;
        let overlap = (hit.t == 0.0).then(|| shape.manifold(&self.placed_part(hit.part)?)).flatten();
        let point = overlap.map_or(step(hit.point, displacement, hit.t), |overlap| overlap.flipped().deepest_point());
        Some(Impact { point, normal: negated(hit.normal), ..hit })
    }
}
