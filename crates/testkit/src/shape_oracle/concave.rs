//! Checks of the queries on outlines that may be concave.

use std::fmt::Debug;

use boxwood::{Capsule2, Collide2, Polygon2, Ray2, RayHit2, Shape2};

use super::checks::{Judge, check_pair, check_sweep};
use super::deep::check_deep_contact;
use super::figure::{Figure, Point, along, length, wide};

fn side(a: [i32; 2], b: [i32; 2], c: [i32; 2]) -> i32 {
    ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).signum()
}

fn on(a: [i32; 2], b: [i32; 2], c: [i32; 2]) -> bool {
    side(a, b, c) == 0 && a.min(b) <= c && c <= a.max(b)
}

/// Whether the edges from points `i` and `j`, with `i < j`, share more than the corner between two neighbours.
pub fn edges_clash(points: &[[i32; 2]], i: usize, j: usize) -> bool {
    let [a, b, c, d] = [i, i + 1, j, j + 1].map(|k| points[k % points.len()]);
    let is_one_point =
        |from: usize, to: usize| (from..=to).all(|k| points[k % points.len()] == points[to % points.len()]);
    let joint = [(b, is_one_point(i + 1, j)), (a, is_one_point(j + 1, i + points.len()))];
    let touches = [(a, b, c), (a, b, d), (c, d, a), (c, d, b)]
        .map(|(from, to, end)| on(from, to, end) && !joint.contains(&(end, true)));
    (side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0) || touches.contains(&true)
}

/// Whether distinct corners with small whole coordinates form an outline that never crosses or touches itself.
pub fn is_simple(corners: &[[i32; 2]]) -> bool {
    let n = corners.len();
    (0..n).all(|i| {
        (0..n).filter(|&j| j != i).all(|j| {
            let [a, b, c, d] = [i, i + 1, j, j + 1].map(|k| corners[k % n]);
            let crosses = side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
            !crosses && ((i + 1) % n == j || !on(a, b, c))
        })
    })
}

/// An outline as its separate edges.
struct Edges(Vec<Figure>);

impl Edges {
    fn least(&self, measure: impl Fn(&Figure) -> f64) -> f64 {
        self.0.iter().map(measure).fold(f64::INFINITY, f64::min)
    }

    fn contains(&self, [x, y]: Point) -> bool {
        let crossed = self.0.iter().filter(|edge| {
            let ([ax, ay], [bx, by]) = (edge.corners[0], edge.corners[1]);
            (ay > y) != (by > y) && x < ax + (bx - ax) * (y - ay) / (by - ay)
        });
        crossed.count() % 2 == 1
    }

    /// The distance from the outline to a figure's core, or zero if that is across or inside it.
    fn distance_to_core(&self, figure: &Figure) -> f64 {
        if self.contains(figure.corners[0]) {
            0.0
        } else {
            (self.least(|edge| figure.gap(edge)) + figure.radius).max(0.0)
        }
    }

    /// For a figure that starts with its core outside.
    fn check_travel(&self, judge: &Judge<'_>, figure: &Figure, velocity: Point, hit: Option<RayHit2>) {
        let tolerance = judge.tolerance + length(velocity) * f64::from(f32::from_bits(1));
        let (start, t) = (self.least(|edge| figure.gap(edge)), hit.map_or(1.0, |hit| hit.t.into()));
        let least = self.least(|edge| figure.least_gap(edge, velocity, t));
        judge.holds("it goes no deeper before it hits", least >= start.min(0.0) - tolerance, (hit, least));
        let moved = figure.moved(velocity, t);
        let gap = self.least(|edge| moved.gap(edge));
        judge.holds("it does not end up inside", gap <= tolerance || !self.contains(moved.corners[0]), hit);
        if let Some(hit) = hit {
            judge.unit(hit.normal);
            judge.holds("they touch at that time", gap <= tolerance && (0.0..=1.0).contains(&t), (hit, gap));
        }
    }
}

/// Checks every query between a capsule and an outline in both orders, and those from the capsule's centre.
pub fn check_outline<V: AsRef<[[f32; 2]]>>(capsule: Capsule2, polygon: &Polygon2<V>, displacement: [f32; 2]) {
    let (ours, whole) = (Figure::from(Shape2::from(capsule)), Figure::new(polygon.points().iter().copied(), 0.0));
    let edges = Edges(whole.edges().map(|ends| Figure { corners: ends.to_vec(), radius: 0.0 }).collect());
    let question = (capsule, polygon, displacement);
    let judge = Judge::new(&ours, &whole, &question as &dyn Debug);
    let to_outline = |point| edges.least(|edge| edge.gap_to(point));

    let (center, spot) = (capsule.center(), Figure::point(wide(capsule.center())));
    let is_clear = to_outline(center) > judge.tolerance;
    judge.near("distance to the centre", polygon.distance_to_point(center).into(), edges.distance_to_core(&spot));
    judge.holds("inside is inside", !is_clear || polygon.contains_point(center) == edges.contains(wide(center)), ());
    let closest = polygon.closest_boundary_point(center);
    judge.on_surface(closest, to_outline);
    judge.on_surface(closest, |closest| length(along(wide(closest), wide(center), -1.0)) - to_outline(center));
    let hit = polygon.cast_ray(&Ray2::new(center, displacement).with_max(1.0));
    if is_clear && edges.contains(wide(center)) {
        judge.holds("a ray from inside hits at once", hit.is_some_and(|hit| hit.t == 0.0), hit);
    } else if is_clear {
        edges.check_travel(&judge, &spot, wide(displacement), hit);
    }

    if polygon.is_convex() {
        check_pair(&capsule, polygon, &ours, &whole);
        check_pair(polygon, &capsule, &whole, &ours);
        check_sweep(&capsule, polygon, &ours, &whole, displacement);
        return check_sweep(polygon, &capsule, &whole, &ours, displacement);
    }

    let distance = edges.distance_to_core(&ours);
    judge.agreement(&capsule, polygon, distance - ours.radius);
    judge.agreement(polygon, &capsule, distance - ours.radius);
    judge.holds("the order does not matter to overlap", capsule.overlaps(polygon) == polygon.overlaps(&capsule), ());
    let manifolds = [capsule.manifold(polygon), polygon.manifold(&capsule)];
    manifolds[0].inspect(|manifold| judge.manifold(manifold, to_outline));
    manifolds[1].inspect(|manifold| judge.manifold(manifold, |point| ours.gap_to(point)));
    if distance == 0.0 {
        let corners = Figure::new(polygon.corners(), 0.0);
        for (manifold, sign) in manifolds.into_iter().zip([1.0, -1.0]) {
            manifold.inspect(|m| {
                check_deep_contact(&judge, &ours, &corners, wide(m.normal()).map(|x| x * sign), m.depth())
            });
        }
    }
    let hits = [capsule.sweep(displacement, polygon), polygon.sweep(displacement.map(|x| -x), &capsule)];
    for (hit, manifold) in hits.into_iter().zip(manifolds) {
        hit.inspect(|hit| _ = judge.unit(hit.normal));
        if distance > judge.tolerance {
            judge.near(
                "depth",
                manifold.map_or(0.0, |manifold| manifold.depth().into()),
                (ours.radius - distance).max(0.0),
            );
            edges.check_travel(&judge, &ours, wide(displacement), hit);
        }
    }
    hits[0].inspect(|hit| judge.on_surface(hit.point, to_outline));
    hits[1].inspect(|hit| judge.on_surface(hit.point, |point| ours.gap_to(point)));
}
