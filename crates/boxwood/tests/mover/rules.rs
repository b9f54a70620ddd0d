//! Overlaps, walls, slopes, creases, one-way platforms, and what a motion reports.

use glam::DVec3;

use crate::cases::{NIMBLE, PLAIN};
use crate::level::Level;
use crate::rig::{Figure, SKIN, Settings, each_rig, each_rig_in};

#[test]
fn a_wall_of_no_thickness_stops_any_speed() {
    let level = Level::floor(-2, 8).block(&[[5.0, 0.0], [5.0, 4.0]]);
    each_rig(&level, NIMBLE, |rig| {
        for (height, speed) in [0.0, 1.0].into_iter().flat_map(|y| [6.0, 1e3, 1e7].map(|speed| (y, speed))) {
            rig.put([0.0, height]);
            rig.slide([speed, 0.0]);
            rig.expect_resting(4.5 - rig.feet().x);
        }
    });
}

#[test]
fn an_overlap_of_less_than_half_its_width_is_undone_at_once() {
    each_rig(&Level::floor(-3, 3).slab([2.0, 0.0], [3.0, 1.0]).slab([2.0, 1.0], [3.0, 3.0]), PLAIN, |rig| {
        for [x, y] in [[0.0, -0.45], [0.4, -0.45], [-0.45, -0.2], [1.95, 0.3], [1.9, -0.4]] {
            rig.put([x, y]);
            assert!(!rig.slide([0.0, 0.0]).is_stuck, "{rig:?}");
            rig.expect(rig.feet().distance(DVec3::new(x.min(1.5), y.max(0.0), 0.0)), 0.0, 1.5 * SKIN);
            assert!(rig.feet().x < 1.5 && rig.feet().y > 0.0, "{rig:?}");
        }
    });
}

#[test]
fn it_is_stuck_between_walls_that_leave_no_room_and_passes_through_neither() {
    let level = Level::default().slab([-1.4, -9.0], [-0.4, 9.0]).slab([0.4, -9.0], [1.4, 9.0]);
    each_rig(&level, PLAIN, |rig| {
        rig.put([0.0, 0.0]);
        for speed in [0.0, 3.0, -3.0] {
            assert!(rig.slide([speed, 0.0]).is_stuck, "{rig:?}");
            rig.expect(rig.feet().x, 0.0, 0.1);
        }
    });
}

#[test]
fn it_moves_through_a_tunnel_and_a_shaft_that_it_fits_exactly() {
    each_rig(&Level::floor(-1, 8).tiles(-1, 8, 3.0), NIMBLE, |rig| {
        if rig.is_upright() {
            rig.put([0.5, 0.0]);
            rig.walk(40, [0.125, -0.05]);
        }
    });
    let shaft =
        (0..6).fold(Level::floor(-1, 2), |it, y| it.tiles(-1, 0, f64::from(y + 1)).tiles(1, 2, f64::from(y + 1)));
    each_rig(&shaft, PLAIN, |rig| {
        if rig.is_upright() {
            rig.put([0.5, 3.0]);
            for _ in 0..23 {
                let fall = rig.slide([0.05, -0.125]);
                rig.expect(fall.gain.y, -0.125, 1e-3);
            }
            assert!(rig.slide([0.0, -1.0]).ground.is_some(), "{rig:?}");
        }
    });
}

#[test]
fn it_keeps_its_speed_along_a_wall_of_tiles() {
    let wall = (0..9).fold(Level::floor(-1, 1), |level, y| level.tiles(1, 2, f64::from(y + 1)));
    for settings in [NIMBLE, Settings { is_weightless: true, ..PLAIN }] {
        each_rig(&wall, settings, |rig| {
            for (start, along, push) in [(6.0, -0.125, 0.05), (0.5, 0.125, 0.3), (6.0, -0.113, 0.0007)] {
                rig.put([0.5, start]);
                for _ in 0..44 {
                    let outcome = rig.slide([push, along]);
                    rig.expect(outcome.gain.y, along, 1e-3);
                    assert!(outcome.ground.is_none(), "{rig:?}");
                }
            }
            rig.put([0.5, 0.0]);
            for _ in 0..if rig.is_3d() { 16 } else { 0 } {
                let outcome = rig.slide([0.05, -0.05, if rig.feet().z == 0.0 { -1.0 } else { 0.125 }]);
                assert!((outcome.gain.z - 0.125).abs() < 1e-3 || (outcome.gain.z + 1.0).abs() < 1e-3, "{rig:?}");
            }
        });
    }
}

#[test]
fn it_keeps_its_speed_across_up_a_walkable_slope() {
    for (degrees, tiles) in [(0.5, 4), (10.0, 4), (49.0, 4), (40.0, 40)] {
        each_rig(&Level::floor(-2, 0).slope([0.0, 0.0], 4.0, degrees, tiles), PLAIN, |rig| {
            for (speed, frames) in [(0.002, 40), (0.11, 30), (1.7, 2)] {
                rig.put([if speed < 0.1 { -0.53 } else { -0.7 }, 0.0]);
                rig.walk(frames, [speed, -0.05]);
            }
        });
    }
}

#[test]
fn it_slides_down_a_steep_slope_even_if_it_pushes_into_it() {
    for degrees in [51.0, 75.0] {
        each_rig(&Level::floor(-3, 0).slope([0.0, 0.0], 3.0, degrees, 12), NIMBLE, |rig| {
            for push in [0.0, 0.3] {
                rig.put([1.5, 9.0]);
                while rig.feet().y > SKIN {
                    let outcome = rig.slide([if rig.feet().y < 2.0 { push } else { 0.0 }, -0.2]);
                    assert!(rig.feet().y <= SKIN || (outcome.gain.y < -0.1 && outcome.ground.is_none()), "{rig:?}");
                    assert!(outcome.clip([5.0, 0.0]).y < 1e-3, "{rig:?}");
                }
            }
        });
    }
}

#[test]
fn it_rests_in_a_crease_and_under_a_sloping_roof() {
    let crease = Level::default().slope([-2.0, 2.0 * 3f64.sqrt()], 2.0, -60.0, 2).slope([0.0, 0.0], 2.0, 60.0, 2);
    let roof = Level::floor(-2, 6).block(&[[0.0, 3.0], [6.0, 1.0], [6.0, 4.0], [0.0, 4.0]]);
    let ramp = Level::floor(-2, 1).slope([1.0, 0.0], 4.0, 20.0, 2).tiles(-2, 5, 3.5);
    for (level, start, wish) in [(crease, 3.0, [0.01, -0.2]), (roof, 0.0, [0.2, -0.05]), (ramp, 0.0, [0.2, -0.05])] {
        each_rig(&level, NIMBLE, |rig| {
            rig.put([0.3, start]);
            rig.repeat(40, wish);
            let path = rig.repeat(40, wish).1;
            rig.expect(path, 0.0, 1e-3);
            let (back, axis) = (wish.map(|x| -x), usize::from(start > 0.0));
            let outcome = rig.slide(if axis == 0 { [back[0], wish[1]] } else { back });
            rig.expect(outcome.gain[axis], back[axis], 1e-3);
        });
    }
}

#[test]
fn a_slow_push_into_a_wall_does_not_shake_it() {
    each_rig(&Level::floor(-1, 2).slab([1.0, 0.0], [2.0, 3.0]), NIMBLE, |rig| {
        rig.put([0.48, 0.0]);
        rig.repeat(30, [0.001, -0.003]);
        let path = rig.repeat(30, [0.001, -0.003]).1;
        rig.expect(path, 0.0, 1e-4);
    });
}

#[test]
fn a_one_way_platform_holds_only_what_comes_from_above() {
    let level = Level::floor(-5, 5).slab([-1.0, 1.4], [1.0, 1.5]).one_way();
    each_rig(&level, NIMBLE, |rig| {
        rig.put([-2.0, 0.0]);
        rig.walk(20, [0.2, -0.05]);
        // A jump that falls short goes back down, and is not pushed on top.
        for (jump, landing) in [(1.3, 0.0), (1.45, 0.0), (1.6, 1.5)] {
            rig.put([0.0, 0.0]);
            let rise = rig.slide([0.0, jump]);
            assert!(rise.hits.is_empty() && rise.ground.is_none() && !rise.is_stuck, "{rig:?}");
            rig.repeat(20, [0.0, -0.1]);
            rig.expect_resting(rig.feet().y - landing);
        }
        rig.put([-0.5, 1.5]);
        rig.walk(10, [0.1, -0.05]);
        rig.expect_resting(rig.feet().y - 1.5);
    });
}

#[test]
fn a_one_way_ramp_is_walked_up_from_its_foot_and_passed_from_behind() {
    let level = Level::floor(-3, 8).block(&[[0.0, 0.0], [4.0, 2.0], [3.9, 1.96]]).one_way();
    each_rig(&level, PLAIN, |rig| {
        rig.put([-1.0, 0.0]);
        rig.walk(40, [0.1, -0.05]);
        assert!(rig.feet().y > 1.4, "{rig:?}");
        rig.put([6.0, 0.0]);
        rig.walk(40, [-0.1, -0.05]);
        rig.expect_resting(rig.feet().y);
    });
}

#[test]
fn ground_is_what_is_walkable_within_the_skin() {
    each_rig(&Level::floor(-2, 0), PLAIN, |rig| {
        for (height, is_ground) in [(0.0, true), (0.009, true), (0.012, false)] {
            rig.put([-1.0, height]);
            let idle = rig.slide([0.0, 0.0]);
            assert!(idle.ground.is_some() == is_ground && idle.hits.is_empty(), "{rig:?}");
        }
        rig.put([0.45, 1.0]);
        let landing = rig.slide([0.0, -3.0]);
        rig.expect(landing.ground.unwrap_or_default().distance(DVec3::Y), 0.0, 0.02);
        rig.expect(rig.feet().y, if rig.figure == Figure::Box { 0.0 } else { -0.282 }, 2.0 * SKIN);
        let path = rig.repeat(5, [0.0, -0.1]).1;
        rig.expect(path, 0.0, 1e-3);
    });
}

#[test]
fn a_ball_slides_off_a_ridge_with_no_walkable_face() {
    let level = Level::default().block(&[[-1.0, -3.0], [1.0, -3.0], [0.0, 0.0]]);
    each_rig(&level, NIMBLE, |rig| {
        rig.put([0.45, 1.0]);
        rig.repeat(20, [0.0, -0.2]);
        assert_eq!(rig.feet().y < -1.0, rig.figure == Figure::Capsule, "{rig:?}");
    });
}

#[test]
fn hits_come_in_order_and_clip_takes_what_points_into_them() {
    each_rig(&Level::floor(-2, 3).slab([2.0, 0.0], [3.0, 3.0]), PLAIN, |rig| {
        rig.put([0.0, 0.5]);
        let outcome = rig.slide([3.0, -3.0]);
        let (first, last) = (outcome.hits[0], outcome.hits[outcome.hits.len() - 1]);
        rig.expect(first.distance(DVec3::Y) + last.distance(DVec3::NEG_X), 0.0, 2e-3);
        rig.expect(outcome.clip([3.0, -3.0]).length(), 0.0, 3e-3);
        rig.expect(outcome.clip([-3.0, 2.0]).distance(DVec3::new(-3.0, 2.0, 0.0)), 0.0, 3e-3);
    });
    each_rig(&Level::default().slope([-3.0, 0.0], 6.0, 30.0, 3), PLAIN, |rig| {
        rig.put([0.0, 3.0]);
        let outcome = rig.slide([0.1, -3.0]);
        rig.expect(outcome.clip([4.0, -9.0]).distance(DVec3::X * 4.0), 0.0, 1e-4);
    });
}

#[test]
fn clip_ends_a_fall_that_only_just_lands_and_one_onto_a_rising_floor() {
    each_rig(&Level::floor(-2, 2), PLAIN, |rig| {
        for (height, rise) in [(0.507, -0.5), (-0.045, 0.04)] {
            rig.put([0.0, height]);
            let outcome = rig.slide([0.1, rise]);
            assert!(outcome.ground.is_some() && outcome.clip([0.0, -7.0]).length() < 1e-3, "{rig:?}");
        }
    });
}

#[test]
fn with_no_up_every_surface_is_a_wall() {
    let level = Level::default().slope([-3.0, -3.0], 6.0, 45.0, 3);
    each_rig(&level, Settings { is_weightless: true, ..NIMBLE }, |rig| {
        rig.put([1.0, 2.0]);
        rig.slide([0.0, -1.0]);
        let outcome = rig.slide([0.0, -1.0]);
        rig.expect(outcome.gain.distance(DVec3::new(-0.5, -0.5, 0.0)), 0.0, 1e-3);
        assert!(outcome.ground.is_none(), "{rig:?}");
    });
}

#[test]
fn more_parts_than_are_gathered_at_once_change_nothing() {
    let fine = (-60..100).map(|tile| f64::from(tile) / 50.0);
    let level = fine.fold(Level::default(), |level, x| level.slab([x, -0.05], [x + 0.02, 0.0]).deep(1.0));
    each_rig_in(&[2, 3], &level.slab([1.5, 0.0], [4.0, 0.3]), NIMBLE, |rig| {
        rig.put([0.0, 0.0]);
        rig.walk(9, [0.23, -0.05]);
        rig.expect_resting(rig.feet().y - 0.3);
    });
}
