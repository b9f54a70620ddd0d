//! Checks of the queries on convex shapes.

use std::fmt::Debug;

use boxwood::{Collide2, Contact2, Manifold2, Ray2, RayHit2, Shape2};

use super::figure::{Figure, Point, along, dot, length, wide};

/// The promised error, as a share of the largest coordinate.
const ERROR: f64 = 1e-5;
/// The spacing of the smallest `f32`s, which no answer can beat.
const GRAIN: f64 = f32::from_bits(1) as f64;

/// Holds answers against the truth, and on a mismatch says what was asked.
pub(super) struct Judge<'a> {
    pub tolerance: f64,
    /// Whether the shapes are so large that lengths and points can pass `f32::MAX`, where they stop.
    pub saturates: bool,
    question: &'a dyn Debug,
}

impl<'a> Judge<'a> {
    pub fn new(a: &Figure, b: &Figure, question: &'a dyn Debug) -> Self {
        let reach = a.reach().max(b.reach());
        Self { tolerance: ERROR * reach + 4.0 * GRAIN, saturates: reach > f64::from(f32::MAX), question }
    }

    #[track_caller]
    pub fn holds(&self, claim: &str, holds: bool, answer: impl Debug) {
        assert!(holds, "not so that {claim}: {answer:?}\nfor {:?}\nwithin {}", self.question, self.tolerance);
    }

    #[track_caller]
    pub fn near(&self, what: &str, got: f64, want: f64) {
        let most = f64::from(f32::MAX);
        let error = got.clamp(-most, most) - want.clamp(-most, most);
        self.holds("the answer is the oracle's", error.abs() <= self.tolerance, (what, got, want));
    }

    #[track_caller]
    pub fn unit(&self, normal: [f32; 2]) -> Point {
        self.holds("the normal is of unit length", (length(wide(normal)) - 1.0).abs() < 1e-6, normal);
        wide(normal)
    }

    #[track_caller]
    pub fn on_surface(&self, point: [f32; 2], gap_to: impl Fn([f32; 2]) -> f64) {
        self.holds("the point is finite", point.iter().all(|x| x.is_finite()), point);
        self.holds("the point is on the surface", self.saturates || gap_to(point).abs() <= self.tolerance, point);
    }

    /// What every manifold must be, with `gap_to` the distance to the surface of `other`.
    pub fn manifold(&self, manifold: &Manifold2, gap_to: impl Fn([f32; 2]) -> f64) {
        self.unit(manifold.normal());
        let (depth, points) = (manifold.depth(), manifold.points());
        self.holds(
            "the push is finite",
            manifold.push_out().iter().all(|x| !x.is_nan()) && depth.is_finite(),
            manifold,
        );
        self.holds("there are one or two points", (1..=2).contains(&points.len()), manifold);
        self.holds("a point has the depth", points.iter().any(|point| point.depth() == depth), manifold);
        for point in points {
            self.holds(
                "depths are positive and at most the whole",
                point.depth() > 0.0 && point.depth() <= depth,
                manifold,
            );
            self.on_surface(point.position(), &gap_to);
        }
    }

    /// That the four queries on a pair at rest agree with each other, and with `gap` as far as its sign and, when it is
    /// positive, its size.
    pub fn agreement<A: Collide2<B>, B>(&self, a: &A, b: &B, gap: f64) {
        let (overlaps, manifold, distance, separation) = (a.overlaps(b), a.manifold(b), a.distance(b), a.separation(b));
        let answers = (overlaps, manifold, distance, separation);
        self.holds("overlap is distance zero", overlaps == (distance == 0.0), answers);
        self.holds(
            "a separation has the distance",
            separation.map_or(0.0, |apart| apart.distance()) == distance,
            answers,
        );
        self.holds("a manifold is an overlap", overlaps || manifold.is_none(), answers);
        self.holds("a clear overlap has a manifold", gap >= -self.tolerance || manifold.is_some(), answers);
        self.near("distance", distance.into(), gap.max(0.0));
    }
}

/// Checks `overlaps`, `manifold`, `distance` and `separation` of shapes that are the convex figures `ours` and `theirs`.
pub fn check_pair<A, B>(a: &A, b: &B, ours: &Figure, theirs: &Figure)
where
    A: Collide2<B> + Debug,
    B: Collide2<A> + Debug,
{
    let question = (a, b);
    let (judge, gap) = (Judge::new(ours, theirs, &question), ours.gap(theirs));
    judge.agreement(a, b, gap);
    judge.holds("the order does not matter to overlap", a.overlaps(b) == b.overlaps(a), ());

    if let Some(manifold) = a.manifold(b) {
        judge.manifold(&manifold, |point| theirs.gap_to(point));
        let normal = wide(manifold.normal());
        judge.near("depth", manifold.depth().into(), -gap);
        judge.near("overlap along the normal", ours.gap_along(theirs, normal), gap);
        if !judge.saturates && manifold.depth() < f32::MAX {
            let has_twin = |point: &Contact2| {
                let inside = Figure::point(along(wide(point.position()), normal, -f64::from(point.depth()))).gap(ours);
                inside.abs() <= 2.0 * judge.tolerance
            };
            // A second point on a rounded edge is shifted along that edge, so only the deepest has a twin on `a`. The
            // second one's depth may round to the same.
            let mut deepest = manifold.points().iter().filter(|point| point.depth() == manifold.depth());
            let holds = if theirs.radius > 0.0 { deepest.any(has_twin) } else { deepest.all(has_twin) };
            judge.holds("the depth leads to the other surface", holds, manifold);
        }
    }
    if let Some(apart) = a.separation(b) {
        let normal = judge.unit(apart.normal());
        judge.near("gap along the normal", ours.gap_along(theirs, normal), gap);
        judge.on_surface(apart.point(), |point| theirs.gap_to(point));
        judge.on_surface(apart.point(), |point| ours.gap_to(point) - gap);
    }
}

/// Checks `contains_point`, `distance_to_point` and `closest_boundary_point`.
pub fn check_point(shape: Shape2, point: [f32; 2]) {
    let (figure, question) = (Figure::from(shape), (shape, point));
    let (judge, gap) = (Judge::new(&figure, &Figure::point(wide(point)), &question), figure.gap_to(point));
    let (distance, closest) = (shape.distance_to_point(point), shape.closest_boundary_point(point));
    judge.near("distance", distance.into(), gap.max(0.0));
    judge.holds("inside is distance zero", shape.contains_point(point) == (distance == 0.0), distance);
    judge.on_surface(closest, |closest| figure.gap_to(closest));
    judge.on_surface(closest, |closest| length(along(wide(closest), wide(point), -1.0)) - gap.abs());
}

/// Checks `sweep` of shapes that are the convex figures `ours` and `theirs`.
pub fn check_sweep<A: Collide2<B> + Debug, B: Debug>(
    a: &A,
    b: &B,
    ours: &Figure,
    theirs: &Figure,
    displacement: [f32; 2],
) {
    let (question, hit) = ((a, b, displacement), a.sweep(displacement, b));
    let judge = Judge::new(ours, theirs, &question);
    check_travel(&judge, ours, theirs, wide(displacement), 1.0, hit);
    if let Some(hit) = hit {
        judge.on_surface(hit.point, |point| theirs.gap_to(point));
        let closing = -dot(wide(hit.normal), wide(displacement));
        judge.holds("it does not hit what it is leaving", closing >= -1e-6 * length(wide(displacement)), hit);
    }
}

/// Checks `cast_ray`, for a finite ray whose range starts at zero.
pub fn check_ray(shape: Shape2, ray: &Ray2) {
    let (figure, origin, question) = (Figure::from(shape), Figure::point(wide(ray.origin())), (shape, ray));
    let (judge, hit) = (Judge::new(&figure, &origin, &question), shape.cast_ray(ray));
    let starts_inside = shape.contains_point(ray.origin());
    let is_clear = figure.gap(&origin).abs() > judge.tolerance;
    judge.holds(
        "a ray from inside hits at once",
        !(starts_inside && is_clear) || hit.is_some_and(|hit| hit.t == 0.0),
        hit,
    );
    check_travel(&judge, &origin, &figure, wide(ray.direction()), ray.t_max().min(f32::MAX).into(), hit);
}

fn check_travel(judge: &Judge<'_>, ours: &Figure, theirs: &Figure, velocity: Point, most: f64, hit: Option<RayHit2>) {
    let (start, speed) = (ours.gap(theirs), length(velocity));
    // A time too small for an `f32` still moves something fast enough.
    let tolerance = judge.tolerance + speed * GRAIN;
    let least = ours.least_gap(theirs, velocity, hit.map_or(most, |hit| hit.t.into()));
    judge.holds("it goes no deeper before it hits", least >= start.min(0.0) - tolerance, (hit, least));

    let Some(hit) = hit else {
        // Through a segment there is no depth to show a miss, so ask for a clear crossing instead.
        let across = [-velocity[1] / speed, velocity[0] / speed];
        let clearance = ours.gap_along(theirs, across).max(ours.gap_along(theirs, across.map(|x| -x)));
        let is_through = start > tolerance && ours.moved(velocity, most).gap(theirs) > tolerance;
        let crosses = is_through && clearance < -tolerance && least < 1e-3 * tolerance;
        return judge.holds("it does not pass through", !crosses, (least, clearance));
    };
    let (normal, moved) = (judge.unit(hit.normal), ours.moved(velocity, hit.t.into()));
    judge.holds("the time is in range", (0.0..=most).contains(&hit.t.into()), hit);
    let gap = moved.gap(theirs);
    judge.holds("they touch at that time", gap <= tolerance, (hit, gap));
    judge.holds("the normal parts them", (moved.gap_along(theirs, normal) - gap).abs() <= 2.0 * tolerance, (hit, gap));
    if hit.t > 0.0 && !judge.saturates {
        let gaps = [theirs.gap_to(hit.point), moved.gap_to(hit.point)];
        judge.holds("the point is on both", gaps.iter().all(|gap| gap.abs() <= tolerance), (hit, gaps));
    }
}
