//! Checks of the queries on convex shapes.

use boxwood::{Manifold3, Ray3, RayHit3};

use super::vector::{Point, along, dot, length, sub, wide};
use super::{Answers, AnyConvex, Judge, Solid};
use crate::with_convex;

/// Checks `overlaps`, `manifold`, `distance` and `separation`, in both orders.
pub fn check_pair(a: &AnyConvex, b: &AnyConvex) {
    let (ours, theirs) = (a.solid(), b.solid());
    let gap = ours.gap(&theirs);
    let [forward, backward] = [((a, b), &ours, &theirs), ((b, a), &theirs, &ours)].map(|(pair, ours, theirs)| {
        let (judge, answers) = (Judge::new(ours, theirs, 0.0, &pair), pair.0.answers(pair.1));
        if let (AnyConvex::Shape(a), AnyConvex::Shape(b)) = pair {
            judge.holds("a `Shape3` answers as what it holds", Answers::of(a, b) == answers, answers);
        }
        check_answers(&judge, ours, theirs, gap, &answers);
        (answers.overlaps, answers.manifold.is_some())
    });
    Judge::new(&ours, &theirs, 0.0, &(a, b)).holds(
        "the order does not matter",
        forward == backward,
        (forward, backward),
    );
}

/// Checks the answers about two solids whose signed distance is `gap`.
pub fn check_answers(judge: &Judge<'_>, ours: &Solid, theirs: &Solid, gap: f64, answers: &Answers) {
    let &Answers { overlaps, manifold, distance, separation } = answers;
    judge.holds("overlap is distance zero", overlaps == (distance == 0.0), answers);
    judge.holds("a manifold is an overlap", overlaps || manifold.is_none(), answers);
    judge.holds("a clear overlap has a manifold", gap >= -judge.tolerance || manifold.is_some(), (gap, answers));
    judge.near("the distance", distance.into(), gap.max(0.0));
    let apart = separation.map_or(0.0, |apart| apart.distance());
    judge.holds("a separation has the distance", apart == distance || distance == f32::INFINITY, answers);

    if let Some(manifold) = manifold {
        check_manifold(judge, ours, theirs, gap, &manifold);
    }
    if let Some(apart) = separation {
        judge.near("the gap along the normal", ours.gap_along(theirs, judge.unit(apart.normal())), gap);
        judge.on_surface("the nearest point", apart.point(), theirs);
        if judge.is_promised() {
            judge.near("the distance of the nearest point", ours.gap_to(apart.point()), gap);
        }
    }
}

fn check_manifold(judge: &Judge<'_>, ours: &Solid, theirs: &Solid, gap: f64, manifold: &Manifold3) {
    let (normal, depth, points) = (judge.unit(manifold.normal()), manifold.depth(), manifold.points());
    judge.near("the depth", depth.into(), -gap);
    judge.near("the overlap along the normal", -ours.gap_along(theirs, normal), -gap);
    judge.holds("the push is no NaN", !manifold.push_out().iter().any(|x| x.is_nan()), manifold);
    judge.holds("there are one to four points", (1..=4).contains(&points.len()), manifold);
    judge.holds("a point has the depth", points.iter().any(|point| point.depth() == depth), manifold);
    for (index, point) in points.iter().enumerate() {
        judge.holds(
            "depths are positive and at most the whole",
            point.depth() > 0.0 && point.depth() <= depth,
            manifold,
        );
        judge.holds(
            "features differ",
            points[..index].iter().all(|other| other.feature() != point.feature()),
            manifold,
        );
        judge.on_surface("the contact", point.position(), theirs);
        if judge.is_promised() {
            let twin = Solid::point(along(wide(point.position()), normal, -f64::from(point.depth()))).gap(ours);
            let is_on_ours = twin.abs() <= 2.0 * judge.tolerance;
            judge.holds("a contact's depth leads to the other surface", is_on_ours, (index, twin, manifold));
        }
    }
}

/// Checks `aabb`, and that `volume` and `centroid` are possible.
pub fn check_measures(shape: &AnyConvex) {
    let solid = shape.solid();
    let judge = Judge::new(&solid, &solid, 0.0, shape);
    let (aabb, volume, centroid) = with_convex!(shape, shape => (shape.aabb(), shape.volume(), shape.centroid()));
    judge.holds("the measures are no NaN", volume >= 0.0 && !centroid.iter().any(|x| x.is_nan()), (volume, centroid));
    if judge.is_promised() {
        for (got, want) in [aabb.min, aabb.max].as_flattened().iter().zip(solid.bounds().as_flattened()) {
            judge.near("the box", f64::from(*got), *want);
        }
        judge.holds("the centroid is inside", solid.gap_to(centroid) <= judge.tolerance, centroid);
    }
}

/// Checks `contains_point`, `distance_to_point` and `closest_boundary_point`.
pub fn check_point(shape: &AnyConvex, point: [f32; 3]) {
    let (solid, question) = (shape.solid(), (shape, point));
    let (judge, gap) = (Judge::new(&solid, &Solid::point(wide(point)), 0.0, &question), solid.gap_to(point));
    let (is_inside, distance, closest) = with_convex!(shape, shape => {
        (shape.contains_point(point), shape.distance_to_point(point), shape.closest_boundary_point(point))
    });
    judge.near("the distance to a point", distance.into(), gap.max(0.0));
    judge.holds("inside is distance zero", is_inside == (distance == 0.0), distance);
    judge.on_surface("the closest point", closest, &solid);
    judge.near("the way to the closest point", length(sub(wide(closest), wide(point))), gap.abs());
}

/// Checks `sweep`.
pub fn check_sweep(a: &AnyConvex, displacement: [f32; 3], b: &AnyConvex) {
    let (question, hit, velocity) = ((a, displacement, b), a.sweep(displacement, b), wide(displacement));
    let (ours, theirs) = (a.solid(), b.solid());
    let judge = Judge::new(&ours, &theirs, 0.0, &question);
    check_hit(&judge, &ours, &theirs, velocity, 1.0, hit);
    if let Some(hit) = hit {
        let closing = -dot(wide(hit.normal), velocity);
        judge.holds("it does not hit what it is leaving", closing >= -1e-5 * length(velocity), hit);
    }
}

/// Checks `cast_ray`, for a finite ray whose range starts at zero.
pub fn check_ray(shape: &AnyConvex, ray: &Ray3) {
    let (solid, origin, question) = (shape.solid(), Solid::point(wide(ray.origin())), (shape, ray));
    let (judge, hit) = (Judge::new(&solid, &origin, 0.0, &question), with_convex!(shape, shape => shape.cast_ray(ray)));
    let is_inside = origin.gap(&solid) < -judge.tolerance;
    judge.holds("a ray from inside hits at once", !is_inside || hit.is_some_and(|hit| hit.t == 0.0), hit);
    // A ray's point is where it starts, even deep inside.
    let on_surface = |hit: RayHit3| !(hit.t == 0.0 && hit.point == ray.origin());
    if hit.is_none_or(on_surface) {
        check_hit(&judge, &origin, &solid, wide(ray.direction()), ray.t_max().min(f32::MAX).into(), hit);
    } else if let Some(hit) = hit {
        judge.holds("a ray that hits at once starts inside", origin.gap(&solid) <= judge.tolerance, hit);
        judge.near("the way out", origin.gap_along(&solid, judge.unit(hit.normal)), origin.gap(&solid));
    }
}

/// Checks what `ours` meets of `theirs` as it moves by up to `most` times `velocity`.
pub fn check_hit(judge: &Judge<'_>, ours: &Solid, theirs: &Solid, velocity: Point, most: f64, hit: Option<RayHit3>) {
    if let Some(hit) = hit {
        judge.unit(hit.normal);
        judge.holds("the time is in range", (0.0..=most).contains(&hit.t.into()), hit);
        judge.on_surface("the hit", hit.point, theirs);
    }
    if !judge.is_promised() {
        return;
    }
    // By this time they have passed each other.
    let past = 4.0 * (ours.reach() + theirs.reach()) / length(velocity);
    let (start, end) = (ours.gap(theirs), hit.map_or(most.min(past), |hit| hit.t.into()));
    // A time too small for an `f32` still moves something fast enough.
    let tolerance = judge.tolerance + length(velocity) * f64::from(f32::from_bits(1));
    let least = ours.least_gap(theirs, velocity, end, 0.01 * tolerance);
    judge.holds("it goes no deeper before it hits", least >= start.min(0.0) - tolerance, (hit, start, least));
    if start > tolerance && least <= tolerance {
        let depth = ours.swept_depth(theirs, along([0.0; 3], velocity, end));
        judge.holds("it does not pass through", depth <= tolerance, (hit, depth));
    }

    let Some(hit) = hit else { return };
    let moved = ours.moved(velocity, end);
    let (gap, along_normal) = (moved.gap(theirs), moved.gap_along(theirs, wide(hit.normal)));
    judge.holds("they touch at that time", gap <= tolerance, (hit, gap));
    judge.holds("the normal parts them", gap - along_normal <= 2.0 * tolerance, (hit, gap, along_normal));
    if hit.t > 0.0 {
        let off = moved.gap_to(hit.point);
        judge.holds("the hit is on both", off.abs() <= 2.0 * tolerance + (-start).max(0.0), (hit, off));
    }
}
