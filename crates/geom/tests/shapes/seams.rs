//! A shape that sweeps and slides along separate tiles goes where it would along one long surface.

use boxwood_geom::{Collide2, ConvexPolygon2, Segment2, Shape2, Triangle2};
use boxwood_testkit::{Rng, cases};

use crate::helpers::*;

/// The most sweeps in a frame: one each for the floor, the seam and the rest of the move, and one to spare.
const SLIDES: usize = 4;

fn along(from: Point, way: Point, factor: f32) -> Point {
    [from[0] + way[0] * factor, from[1] + way[1] * factor]
}

fn dot(a: Point, b: Point) -> f32 {
    a[0] * b[0] + a[1] * b[1]
}

/// Where a shape that is kept about the origin ends. Of equal hits, the first counts.
fn walk(shape: Shape2, mut at: Point, step: Point, frames: usize, tiles: &[Shape2]) -> Point {
    for _ in 0..frames {
        let mut rest = step;
        for _ in 0..SLIDES {
            let placed = shape + at;
            let near = tiles.iter().filter(|tile| tile.aabb().overlaps(placed.aabb().expanded(1.0)));
            let Some(hit) = near.filter_map(|tile| placed.sweep(rest, tile)).min_by(|a, b| a.t.total_cmp(&b.t)) else {
                at = along(at, rest, 1.0);
                break;
            };
            at = along(at, rest, hit.t);
            rest = rest.map(|x| x * (1.0 - hit.t));
            rest = along(rest, hit.normal, -dot(rest, hit.normal));
        }
    }
    at
}

fn rectangle(half_size: Point) -> Shape2 {
    ConvexPolygon2::rectangle([0.0; 2], half_size).unwrap().into()
}

fn floor(columns: std::ops::Range<i32>, top: f32) -> Vec<Shape2> {
    columns.map(|x| block([x as f32, top - 1.0], [x as f32 + 1.0, top]).into()).collect()
}

fn movers() -> [Shape2; 9] {
    let diamond = ConvexPolygon2::regular([0.0; 2], 0.5, 4).unwrap();
    [
        rectangle([0.3, 0.45]),
        rectangle([0.25, 0.5]),
        diamond.into(),
        ConvexPolygon2::regular([0.0; 2], 0.4, 7).unwrap().into(),
        ConvexPolygon2::rectangle([0.0; 2], [0.25, 0.375]).unwrap().rounded(0.01).unwrap().into(),
        Triangle2::new([-0.5, -0.25], [0.25, -0.25], [0.0, 0.5]).unwrap().into(),
        circle([0.0; 2], 0.5).into(),
        capsule([0.0, -0.25], [0.0, 0.25], 0.25).into(),
        Segment2::new([-0.25, -0.25], [0.25, 0.5]).unwrap().into(),
    ]
}

/// The tiles of one of five kinds under the edge from `a` to `b`.
fn tiles(kind: usize, [a, b]: [Point; 2], down: Point) -> Vec<Shape2> {
    let (c, d) = (along(b, down, 1.0), along(a, down, 1.0));
    let triangle = |a, b, c| Triangle2::new(a, b, c).unwrap().into();
    match kind {
        0 => vec![ConvexPolygon2::new(&[a, b, c, d]).unwrap().into()],
        1 => vec![triangle(a, c, d), triangle(a, b, c)],
        2 => vec![Segment2::new(a, b).unwrap().into()],
        3 => vec![capsule(a, b, 0.125).into()],
        _ => vec![ConvexPolygon2::new(&[a, b, c, d]).unwrap().rounded(0.125).unwrap().into()],
    }
}

#[test]
fn a_box_walks_over_a_floor_at_any_height() {
    for top in [0.0, 63.5, 64.0, 128.0, 511.0, -4096.0] {
        for hundredths in (20..120).step_by((100 / cases(100) as usize).max(1)) {
            let half = hundredths as f32 / 100.0;
            let [x, _] = walk(rectangle([0.3, half]), [0.5, top + half + 0.1], [0.1, -0.03], 40, &floor(0..6, top));
            assert!((x - 4.5).abs() < 1e-4, "{x} at {top} with {half}");
        }
    }
}

#[test]
fn a_real_step_stops_a_box_at_any_height() {
    for top in [0.0, 64.0, 511.0, -4096.0, 65_536.0] {
        let level = [floor(0..3, top), floor(3..6, top + 1.0 / 32.0)].concat();
        let [x, _] = walk(rectangle([0.3, 0.45]), [0.5, top + 0.55], [0.1, -0.03], 40, &level);
        assert!((x - 2.7).abs() < 1e-4, "{x} at {top}");
    }
}

#[test]
fn a_box_walks_up_a_slope_of_tiles_at_any_speed_and_for_any_time() {
    let top = |i: usize| [i as f32 - 36.0, 96.0 + 0.25 * i as f32];
    let slope: Vec<_> = (0..70).flat_map(|i| tiles(0, [top(i), top(i + 1)], [0.0, -1.0])).collect();
    let whole = tiles(0, [top(0), top(70)], [0.0, -1.0]);
    let mover = rectangle([0.3, 0.45]);
    let end = walk(mover, [-35.5, 97.0], [0.123, -0.03], 40, &slope[..8]);
    assert!((end[0] + 31.07).abs() < 0.02 && (end[1] - 97.76).abs() < 0.02, "{end:?}");
    for speed in (0..33).step_by((33 / cases(33) as usize).max(1)).map(|i| 0.08 + 0.06 * i as f32 / 32.0) {
        let [got, want] = [&slope, &whole].map(|level| walk(mover, [-35.5, 97.0], [speed, -0.03], 400, level));
        assert!((got[0] - want[0]).abs() < 0.02, "{got:?} is not {want:?} at {speed}");
    }
}

#[test]
fn a_box_whose_corner_meets_a_tiles_walks_on_however_slowly() {
    for (speed, frames) in [(0.125, 32), (1.0 / 64.0, 256)] {
        for way in [-1.0, 1.0] {
            let [x, y] = walk(rectangle([0.25, 0.5]), [0.5, 0.5], [way * speed, -0.03125], frames, &floor(-5..6, 0.0));
            assert_eq!([x, y], [0.5 + way * 4.0, 0.5]);
        }
    }
}

#[test]
fn a_lone_corner_still_stops_a_corner() {
    let (mover, tile) = (block([0.0; 2], [1.0; 2]), block([-1.0; 2], [0.0; 2]));
    for (step, normal) in [([-1.0, -0.25], [0.0, 1.0]), ([-0.25, -1.0], [1.0, 0.0])] {
        let hit = mover.sweep(step, &tile).unwrap();
        assert!(hit.t < 1e-5 && hit.normal == normal, "{hit:?}");
    }
}

#[test]
fn a_box_that_lands_from_far_above_walks_on() {
    for height in (1..40).map(|i| 7.3 * i as f32 * i as f32) {
        let (mover, level) = (rectangle([0.3, 0.45]), floor(0..4, 0.0));
        let fall = (mover + [0.5, height]).sweep([0.0, -1.1 * height], &level[0]).unwrap();
        let [x, _] = walk(mover, [0.5, height - 1.1 * height * fall.t], [0.1, -0.03], 20, &level);
        assert!((x - 2.5).abs() < 1e-4, "{x} from {height}");
    }
}

#[test]
fn a_slight_descent_does_not_add_up_to_a_ledge() {
    for descent in [1e-6, 1e-5, 3e-5, 1e-4] {
        let [x, _] = walk(rectangle([0.3, 0.45]), [0.5, 64.45], [0.125, -descent], 160, &floor(0..22, 64.0));
        assert!((x - 20.5).abs() < 1e-3, "{x} with {descent}");
    }
}

#[test]
fn every_shape_slides_along_every_kind_of_tile_in_any_direction_order_and_place() {
    let mut rng = Rng::new(1);
    for round in 0..cases(540) as usize {
        let (mover, kind) = (movers()[round % 9], round / 9 % 5);
        // A point that lands where triangles meet under the floor cannot tell their edges from the floor's.
        if kind == 1 && matches!(mover, Shape2::Triangle(_) | Shape2::Segment(_)) {
            continue;
        }
        // Whole numbers make corners meet exactly; other numbers make rounding.
        let is_even = rng.chance(0.5);
        let slopes = [[1.0, 0.0], [1.0, 0.0], [1.0, 0.25], [1.0, -0.5], [1.0, 1.0], [1.0, rng.range(-1.0, 1.0)]];
        let turn = |[x, y]: Point, quarters: usize| [[x, y], [-y, x], [-x, -y], [y, -x]][quarters];
        let quarters = rng.below(4);
        let (edge, down) = (turn(rng.pick(&slopes), quarters), turn([0.0, -1.0], quarters));
        let reach = rng.pick(&[1.0, 64.0, 512.0, 2048.0]);
        let origin = rng.point(-reach, reach).map(|x: f32| if is_even { x.round() } else { x });
        let corner = |i: i32| along(origin, edge, i as f32);
        let mut level: Vec<_> = (-8..8).flat_map(|i| tiles(kind, [corner(i), corner(i + 1)], down)).collect();
        rng.shuffle(&mut level);

        let tangent = edge.map(|x| x / dot(edge, edge).sqrt());
        let normal = [tangent[1], -tangent[0]];
        let [speed, gravity] = match is_even {
            true => [rng.pick(&[0.125, 0.0625, 0.03125]), rng.pick(&[0.03125, 0.125, 0.25])],
            false => [rng.range(0.02, 0.12), rng.range(0.01, 0.25)],
        };
        let step = along(tangent.map(|x| x * speed * if round % 2 == 0 { 1.0 } else { -1.0 }), normal, gravity);
        // With no gravity, a move along an axis into a slope runs along the mover's own edges.
        let level_step = turn([0.125 * dot(normal, turn([1.0, 0.0], quarters)).signum(), 0.0], quarters);
        let step = if dot(level_step, normal) > 0.02 && rng.chance(0.3) { level_step } else { step };
        let start = along(origin, normal, -0.75);
        let end = walk(mover, start, step, 48, &level);

        // Nothing opposes the move along the surface, and the shape ends on it.
        let error = dot(along(end, start, -1.0), tangent) - 48.0 * dot(step, tangent);
        let placed = mover + end;
        let gaps = level.iter().map(|tile| placed.manifold(tile).map_or(placed.distance(tile), |m| -m.depth()));
        let (gap, rounding) = (gaps.fold(f32::INFINITY, f32::min), 1e-5 * (reach + 8.0));
        assert!(
            error.abs() < 2e-3 + rounding && (gap.abs() < rounding || 48.0 * dot(step, normal) < 0.75),
            "{error} along and {gap} off in round {round}: {mover:?} on kind {kind} from {start:?} by {step:?} along {edge:?}"
        );
    }
}
