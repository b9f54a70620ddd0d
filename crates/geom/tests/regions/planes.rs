//! Half-spaces and frustums.

use std::array::from_fn;

use boxwood_geom::{Aabb2, Aabb3, ClipDepth, Frustum, HalfSpace2, HalfSpace3, Region};
use boxwood_testkit::model::{Numbers, Style, Tape};

/// A camera at the origin that looks along +z through 90 degrees, with a clip depth of `scale * z + offset`.
fn camera(scale: f32, offset: f32, depth: ClipDepth) -> Frustum {
    Frustum::from_view_projection([1., 0., 0., 0., 0., 1., 0., 0., 0., 0., scale, 1., 0., 0., offset, 0.], depth)
}

fn whole_numbers(seed: u64) -> Tape<'static> {
    Tape::seeded(seed).in_style(Style { numbers: Numbers::Grid, ..Style::default() })
}

#[test]
fn a_frustum_keeps_a_box_unless_one_plane_excludes_all_of_it() {
    let sides = [[1.0, 0.0, 1.0], [-1.0, 0.0, 1.0], [0.0, 1.0, 1.0], [0.0, -1.0, 1.0]].map(|n| HalfSpace3::new(n, 0.0));
    let [near, far] = [HalfSpace3::new([0.0, 0.0, 1.0], -1.0), HalfSpace3::new([0.0, 0.0, -1.0], 10.0)];
    let view = Frustum::from_planes([sides[0], sides[1], sides[2], sides[3], near, far]);
    assert!(view.touches(Aabb3::new([-500.0, -2.0, -500.0], [500.0, -2.0, 500.0])), "no corner is inside");
    assert!(view.touches(Aabb3::new([10.0, 0.0, 10.0], [12.0, 1.0, 12.0])), "it touches at an edge");
    assert!(view.touches(Aabb3::new([11.0, -1.0, 5.0], [30.0, 1.0, 20.0])), "outside, but of no single plane");
    assert!(!view.touches(Aabb3::new([0.0, 0.0, 11.0], [1.0, 1.0, 12.0])));
    assert_eq!(view.planes()[4..], [near, far]);
}

#[test]
fn every_depth_convention_gives_the_same_near_and_far_planes() {
    use ClipDepth::{NegOneToOne, ZeroToOne};
    let seen =
        |view: Frustum| [-2.0, 0.99, 1.0, 5.0, 5.01, 1e6].map(|z| view.touches(Aabb3::from_point([0.0, 0.0, z])));
    for view in [camera(1.25, -1.25, ZeroToOne), camera(-0.25, 1.25, ZeroToOne), camera(1.5, -2.5, NegOneToOne)] {
        assert_eq!(seen(view), [false, false, true, true, false, false]);
    }
    for endless in [camera(1.0, -1.0, ZeroToOne), camera(0.0, 1.0, ZeroToOne), camera(1.0, -2.0, NegOneToOne)] {
        assert_eq!(seen(endless), [false, false, true, true, true, true]);
    }
}

#[test]
fn a_frustum_holds_the_points_that_its_matrix_does_not_clip() {
    let mut inside = 0;
    for mut tape in (0..5_000).map(whole_numbers) {
        let (columns, point): ([f32; 16], [f32; 3]) = (from_fn(|_| tape.finite()), from_fn(|_| tape.finite()));
        let [x, y, z, w] =
            from_fn(|row| (0..3).map(|i| columns[4 * i + row] * point[i]).sum::<f32>() + columns[12 + row]);
        for (depth, least) in [(ClipDepth::ZeroToOne, 0.0), (ClipDepth::NegOneToOne, -w)] {
            let is_kept = x.abs() <= w && y.abs() <= w && (least..=w).contains(&z);
            assert_eq!(Frustum::from_view_projection(columns, depth).touches(Aabb3::from_point(point)), is_kept);
            inside += usize::from(is_kept);
        }
    }
    assert!(inside > 500);
}

#[test]
fn a_half_space_touches_a_box_if_it_holds_any_corner() {
    for mut tape in (0..5_000).map(whole_numbers) {
        let aabb = tape.item_box::<3>();
        let plane = HalfSpace3::new(from_fn(|_| tape.finite()), tape.finite());
        let holds = |corner: usize| {
            let terms = (0..3).map(|i| plane.normal()[i] * [aabb.min, aabb.max][corner >> i & 1][i]);
            terms.sum::<f32>() + plane.offset() >= 0.0
        };
        assert_eq!((&[plane]).touches(aabb), (0..8).any(holds), "{plane:?} on {aabb:?}");
    }
}

#[test]
fn a_plane_excludes_an_endless_strip_that_runs_beside_it() {
    let strip = Aabb2::new([f32::NEG_INFINITY, 0.0], [f32::INFINITY, 1.0]);
    assert!(!(&[HalfSpace2::new([0.0, 1.0], -2.0)]).touches(strip));
    assert!((&[HalfSpace2::new([0.0, 1.0], -1.0)]).touches(strip));
}

#[test]
fn no_half_spaces_exclude_nothing() {
    assert!((&[] as &[HalfSpace2]).touches(Aabb2::from_point([1.0, 2.0])));
}
