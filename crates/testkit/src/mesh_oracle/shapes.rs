//! The checks of a convex shape against a mesh, through the public traits.

use std::array;
use std::fmt::Debug;

use boxwood::internal::space::{AnyManifold, Corners, Dim, Gap, Impact, ManifoldOf, Space};
use boxwood::{Aabb, BakedMesh, Collide2, Collide3, Mesh2, Mesh3, Shape2, Shape3};

use super::Scan;
use super::exact::{along, cross, dot, length, sub, wide};
use super::scan::{Placed, largest};
use crate::shape_oracle::{self, Placing};
use crate::shape_oracle3::{self, AnyConvex};
use crate::{Rng, with_convex};

/// What the five queries about two shapes return.
#[derive(Debug)]
#[allow(missing_docs, reason = "each is named for its query")]
pub struct Answers<const D: usize>
where
    Dim<D>: Space<D>,
{
    pub overlaps: bool,
    pub manifold: Option<ManifoldOf<D>>,
    pub distance: f32,
    pub separation: Option<Gap<D>>,
    pub sweep: Option<Impact<D>>,
}

/// What the checks need of [`Mesh2`] and [`Mesh3`] that has no generic name.
pub trait Subject<const D: usize>
where
    Dim<D>: Space<D>,
{
    /// Any convex shape.
    type Shape: Debug;

    /// A shape of any kind, about `size` across.
    fn random_shape(rng: &mut Rng, center: [f32; D], size: f32) -> Self::Shape;
    /// Its box, and its radius if it is a ball or a circle.
    fn measure(shape: &Self::Shape) -> (Aabb<D>, Option<f32>);
    /// The queries of a shape about one part.
    fn ask_part(shape: &Self::Shape, displacement: [f32; D], part: Corners<D>) -> Answers<D>;
    /// The queries of a shape about the mesh, and those of the mesh, moving the opposite way, about the shape.
    fn ask(&self, shape: &Self::Shape, displacement: [f32; D]) -> [Answers<D>; 2];
    /// What `for_each_manifold` gives.
    fn manifolds(&self, shape: &Self::Shape) -> Vec<(u32, ManifoldOf<D>)>;
    /// The corners of what `part` gives.
    fn corners(&self, index: u32) -> Option<Corners<D>>;
}

macro_rules! answers {
    ($a:expr, $displacement:expr, $b:expr) => {
        Answers {
            overlaps: $a.overlaps($b),
            manifold: $a.manifold($b),
            distance: $a.distance($b),
            separation: $a.separation($b).map(Gap::from),
            sweep: $a.sweep($displacement, $b).map(Impact::from),
        }
    };
}

impl Subject<2> for Mesh2 {
    type Shape = Shape2;

    fn random_shape(rng: &mut Rng, offset: [f32; 2], size: f32) -> Shape2 {
        let kind = rng.below(shape_oracle::KINDS);
        shape_oracle::random_shape(rng, kind, Placing { scale: size / 3.0, ..Placing::PLAIN }) + offset
    }

    fn measure(shape: &Shape2) -> (Aabb<2>, Option<f32>) {
        (shape.aabb(), if let Shape2::Circle(circle) = shape { Some(circle.radius()) } else { None })
    }

    fn ask_part(shape: &Shape2, displacement: [f32; 2], part: Corners<2>) -> Answers<2> {
        answers!(shape, displacement, &Dim::part(part))
    }

    fn ask(&self, shape: &Shape2, displacement: [f32; 2]) -> [Answers<2>; 2] {
        [answers!(shape, displacement, self), answers!(self.as_fixed(), displacement.map(|x| -x), shape)]
    }

    fn manifolds(&self, shape: &Shape2) -> Vec<(u32, ManifoldOf<2>)> {
        let mut all = Vec::new();
        self.for_each_manifold(shape, |part, manifold| all.push((part, manifold)));
        all
    }

    fn corners(&self, index: u32) -> Option<Corners<2>> {
        self.part(index).map(|part| [part.start(), part.end()])
    }
}

impl Subject<3> for Mesh3 {
    type Shape = AnyConvex;

    fn random_shape(rng: &mut Rng, center: [f32; 3], size: f32) -> AnyConvex {
        let kind = rng.below(shape_oracle3::KINDS);
        shape_oracle3::random_shape(rng, kind, size).translated(center)
    }

    fn measure(shape: &AnyConvex) -> (Aabb<3>, Option<f32>) {
        let radius = if let AnyConvex::Shape(Shape3::Ball(ball)) = shape { Some(ball.radius()) } else { None };
        (with_convex!(shape, shape => shape.aabb()), radius)
    }

    fn ask_part(shape: &AnyConvex, displacement: [f32; 3], part: Corners<3>) -> Answers<3> {
        with_convex!(shape, shape => answers!(shape, displacement, &Dim::part(part)))
    }

    fn ask(&self, shape: &AnyConvex, displacement: [f32; 3]) -> [Answers<3>; 2] {
        let back = displacement.map(|x| -x);
        with_convex!(shape, shape => [answers!(shape, displacement, self), answers!(self.as_fixed(), back, shape)])
    }

    fn manifolds(&self, shape: &AnyConvex) -> Vec<(u32, ManifoldOf<3>)> {
        let mut all = Vec::new();
        with_convex!(shape, shape => self.for_each_manifold(shape, |part, manifold| all.push((part, manifold))));
        all
    }

    fn corners(&self, index: u32) -> Option<Corners<3>> {
        self.part(index).map(|part| part.corners())
    }
}

type ShapeOf<const D: usize> = <BakedMesh<D> as Subject<D>>::Shape;

fn is_unit<const D: usize>(normal: [f32; D]) -> bool {
    (length(wide(normal)) - 1.0).abs() < 1e-4
}

impl<const D: usize> Scan<D>
where
    Dim<D>: Space<D>,
    BakedMesh<D>: Subject<D>,
{
    /// The error that is allowed for a shape with this box, and the box's longest side.
    fn tolerance_for(&self, aabb: Aabb<D>, way: f64) -> Option<(f64, f64)> {
        let (size, reach) = (largest(wide(aabb.size())), largest(wide(aabb.min)).max(largest(wide(aabb.max))));
        let tolerance = self.tolerance(reach + way).filter(|tolerance| size > 100.0 * tolerance && aabb.is_valid())?;
        Some((tolerance + 2e-4 * size, size))
    }

    /// What each part says alone, of those whose boxes touch `within`.
    fn ask_parts(&self, shape: &ShapeOf<D>, way: [f32; D], within: Aabb<D>) -> Vec<(&Placed<D>, Answers<D>)> {
        let near = self.parts.iter().filter(|part| part.aabb.overlaps(within));
        near.map(|part| (part, BakedMesh::ask_part(shape, way, part.corners))).collect()
    }

    /// The four queries at rest, in both orders, and each part's manifold.
    pub fn check_shape(&self, shape: &ShapeOf<D>) {
        let [ours, flipped] = self.mesh.ask(shape, [0.0; D]);
        let (manifolds, (aabb, radius)) = (self.mesh.manifolds(shape), BakedMesh::measure(shape));
        let deepest = manifolds.iter().map(|(_, manifold)| manifold.depth()).reduce(f32::max);
        for answers in [&ours, &flipped] {
            let is_apart = answers.distance > 0.0 && answers.distance.is_finite();
            let agrees = answers.distance == ours.distance && answers.separation.is_some() == is_apart;
            assert!(agrees && answers.overlaps == ours.overlaps && answers.sweep.is_none(), "{shape:?}: {answers:?}");
            assert_eq!(answers.manifold.map(|manifold| manifold.depth()), deepest, "{shape:?}");
        }
        for (_, manifold) in &manifolds {
            let has_no_nan = manifold.points().all(|(position, ..)| position.iter().all(|x| !x.is_nan()));
            assert!(manifold.depth() > 0.0 && is_unit(manifold.normal()) && has_no_nan, "{shape:?}: {manifold:?}");
        }
        let Some((tolerance, size)) = self.tolerance_for(aabb, 0.0) else { return };

        let parts = self.ask_parts(shape, [0.0; D], aabb.expanded(ours.distance + tolerance as f32));
        let distance = parts.iter().map(|(_, answers)| answers.distance).fold(f32::INFINITY, f32::min);
        assert_eq!(ours.overlaps, parts.iter().any(|(_, answers)| answers.overlaps), "{shape:?}");
        assert_eq!(ours.overlaps, ours.distance == 0.0, "{shape:?}");
        let error = f64::from(ours.distance - distance).abs();
        assert!(ours.distance == distance || error <= tolerance, "{shape:?} is {distance} away: {ours:?}");
        if let Some((gap, back)) = ours.separation.zip(flipped.separation) {
            let across = along(wide(gap.point), wide(gap.normal), gap.distance.into());
            assert!(length(sub(across, wide(back.point))) <= tolerance && gap.normal == back.normal.map(|x| -x));
        }

        let depth = parts.iter().filter_map(|(_, answers)| Some(answers.manifold?.depth())).fold(0.0, f32::max);
        assert!(f64::from(depth) <= tolerance || deepest.is_some(), "{shape:?} is {depth} deep, with no manifold");
        if radius.is_some_and(|radius| depth < 0.9 * radius) {
            let error = f64::from(deepest.unwrap_or(0.0) - depth).abs();
            assert!(error <= tolerance, "{shape:?} is {depth} deep: {manifolds:?}");
        }
        for (at, (index, manifold)) in manifolds.iter().enumerate() {
            assert!(manifolds[..at].iter().all(|(other, _)| other != index), "{shape:?}: part {index} comes twice");
            let (part, alone) = parts.iter().find(|(part, _)| part.index == *index).expect("a part that is too far");
            let alone = alone.manifold.expect("a part that the shape does not overlap");
            let is_own = manifold.normal() == alone.normal() && manifold.depth() == alone.depth();
            let is_square = is_square_to(part, manifold.normal(), tolerance) && manifold.depth() >= alone.depth();
            assert!(is_own || is_square, "{shape:?}: {manifold:?} of {part:?}, which alone gives {alone:?}");
            let off = manifold.points().map(|point| part.facet.distance(wide(point.0))).fold(0.0, f64::max);
            assert!(off <= tolerance && manifold.points().count() > 0, "{shape:?}: {manifold:?} is {off} off {part:?}");
            if radius.is_some() && !is_square {
                let (point, normal) = (wide(manifold.deepest_point()), wide(manifold.normal()));
                // At the very end of an edge, its normal is real if it is a little way along.
                let ways = part.corners.map(|corner| sub(wide(corner), point));
                let along_edges =
                    ways.into_iter().filter(|&way| dot(way, normal).abs() <= length(way) * 2.0 * tolerance / size);
                let mut nearby = along_edges.map(|way| along(point, way, (4.0 * tolerance / length(way)).min(0.5)));
                let riser = self.riser(point, normal, size, tolerance);
                let is_real = riser.is_none() || nearby.any(|near| self.riser(near, normal, size, tolerance).is_none());
                assert!(is_real, "{shape:?}: {manifold:?} of {part:?} is a ghost of {riser:?}");
            }
        }
    }

    /// A part that rises along `normal` from `point`, as one does from a ghost's.
    fn riser(&self, point: [f64; 3], normal: [f64; 3], size: f64, tolerance: f64) -> Option<&Placed<D>> {
        // A neighbour that rises by a tenth of a radian is nearer by half a percent, and by less at a corner.
        let lifted = along(point, normal, size);
        let mut through_point = self.parts.iter().filter(|part| part.facet.distance(point) <= tolerance / 100.0);
        through_point.find(|part| part.facet.distance(lifted) < 0.995 * size - 20.0 * tolerance)
    }

    /// A sweep, in both orders. From a clear start it stops where the first part stops it alone.
    pub fn check_sweep(&self, shape: &ShapeOf<D>, displacement: [f32; D]) {
        let ([ours, flipped], (aabb, _)) = (self.mesh.ask(shape, displacement), BakedMesh::measure(shape));
        let (hit, way) = (ours.sweep, wide(displacement));
        let negated = |hit: Impact<D>| (hit.t, hit.part, hit.normal.map(|x| -x));
        assert_eq!(hit.map(|hit| (hit.t, hit.part, hit.normal)), flipped.sweep.map(negated), "{shape:?} by {way:?}");
        if let Some(hit) = hit {
            let is_sound = (0.0..=1.0).contains(&hit.t) && is_unit(hit.normal) && hit.point.iter().all(|x| !x.is_nan());
            assert!(is_sound && dot(wide(hit.normal), way) < 0.0, "{shape:?} by {way:?}: {hit:?}");
        }
        let Some((tolerance, _)) = self.tolerance_for(aabb, largest(way)) else { return };

        let path = aabb.union(aabb.translated(displacement)).expanded(tolerance as f32);
        let parts = self.ask_parts(shape, displacement, path);
        if let Some(hit) = hit {
            let (part, alone) = parts.iter().find(|(part, _)| part.index == hit.part).expect("a part that is too far");
            let alone = alone.sweep.expect("a part that the shape does not hit");
            let has_normal = hit.normal == alone.normal || is_square_to(part, hit.normal, tolerance);
            assert!(hit.t == alone.t && has_normal, "{shape:?} by {way:?}: {hit:?} of {part:?}, alone {alone:?}");
        }
        if f64::from(ours.distance) > tolerance {
            let end = f64::from(hit.map_or(1.0, |hit| hit.t));
            for (part, first) in parts.iter().filter_map(|(part, answers)| Some((part, answers.sweep?))) {
                let sunk = (f64::from(first.t) - end) * dot(way, wide(first.normal));
                // That is the depth behind a plane, which a shape that grazes a corner never reaches. The true depth is
                // concave in time, so halved steps find at least half of its peak.
                let depth_after = |halvings: i32| {
                    let t = first.t + (end as f32 - first.t) * 0.5f32.powi(halvings);
                    let met = part.corners.map(|corner| array::from_fn(|i| corner[i] - displacement[i] * t));
                    let Answers { manifold, separation, .. } = BakedMesh::ask_part(shape, [0.0; D], met);
                    // A flat shape has no depth, but comes out behind.
                    let behind = separation.filter(|gap| dot(wide(gap.normal), wide(first.normal)) < -0.9);
                    f64::from(manifold.map(|it| it.depth()).or(behind.map(|gap| gap.distance)).unwrap_or(0.0))
                };
                let is_graze = sunk <= 2.0 * tolerance || (0..24).map(depth_after).all(|depth| depth <= tolerance);
                assert!(is_graze, "{shape:?} by {way:?} gives {hit:?}, after {first:?} of {part:?}");
            }
        }
    }
}

fn is_square_to<const D: usize>(part: &Placed<D>, normal: [f32; D], tolerance: f64) -> bool {
    let tilt = part.facet.normal.map_or(0.0, |face| length(cross(face, wide(normal))));
    tilt <= 1e-5 + tolerance / part.facet.width()
}
