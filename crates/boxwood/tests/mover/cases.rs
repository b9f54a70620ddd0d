//! Inputs that have broken other character controllers.

use glam::DVec3;

use crate::level::Level;
use crate::rig::{Figure, SKIN, Settings, each_rig, each_rig_in};

pub const PLAIN: Settings = Settings { step_height: 0.0, snap_distance: 0.0, is_weightless: false };
pub const NIMBLE: Settings = Settings { step_height: 0.4, snap_distance: 0.4, ..PLAIN };

#[test]
fn seams_take_no_speed() {
    for settings in [PLAIN, NIMBLE] {
        each_rig(&Level::floor(-1, 11), settings, |rig| {
            for down in [-0.05, 0.0] {
                rig.put([0.5, 0.0]);
                for _ in 0..64 {
                    rig.walk(1, [0.125, down]);
                    rig.expect_resting(rig.feet().y);
                }
            }
        });
    }
}

#[test]
fn it_lands_straight_below_and_never_creeps() {
    for (degrees, settings) in [2.0, 30.0, 49.0].into_iter().flat_map(|it| [(it, PLAIN), (it, NIMBLE)]) {
        each_rig(&Level::default().slope([-3.0, 0.0], 6.0, degrees, 6), settings, |rig| {
            for x in [0.0, 0.37, -0.5] {
                rig.put([x, 7.0]);
                assert!(rig.slide([0.0, -20.0]).ground.is_some(), "{rig:?}");
                rig.expect(rig.feet().with_y(0.0).distance(DVec3::X * x), 0.0, 5e-4);
                let frames = if x == 0.0 { 100 } else { 2 };
                let path: f64 = [-0.003, -0.05, -5.0].iter().map(|&down| rig.repeat(frames, [0.0, down]).1).sum();
                rig.expect(path, 0.0, 1e-3);
            }
        });
    }
}

#[test]
fn a_steep_slope_is_no_flight_of_steps() {
    for tiles in [1, 7] {
        each_rig(&Level::floor(-2, 1).slope([1.0, 0.0], 1.0, 55.0, tiles), NIMBLE, |rig| {
            for displacement in [[0.02, -0.05, 0.0], [0.3, -0.05, 0.0], [0.3, -0.05, 0.04]] {
                rig.put([0.0, 0.0]);
                assert!(rig.repeat(150, displacement).0 <= SKIN && rig.feet().x > 0.48, "{rig:?}");
            }
        });
    }
}

#[test]
fn it_rests_in_a_corner_and_leaves_at_full_speed() {
    for (degrees, settings) in [30.0, 90.0, 150.0].into_iter().flat_map(|it| [(it, PLAIN), (it, NIMBLE)]) {
        let wall = |level: Level, side: f64| level.slab([0.0, 0.0], [1.0, 3.0]).turned(side * (90.0 - degrees / 2.0));
        let level = wall(wall(Level::default().slab([-9.0, -1.0], [2.0, 0.0]), 1.0), -1.0);
        each_rig_in(&[3], &level, settings, |rig| {
            rig.put([-6.0, 0.0]);
            rig.repeat(100, [0.2, -0.05, 0.02]);
            let (sine, cosine) = (degrees / 2.0f64).to_radians().sin_cos();
            let reach = if rig.figure == Figure::Box { 0.5 * (sine + cosine) } else { 0.5 };
            rig.expect_resting(-rig.feet().x * sine - reach);
            let path = rig.repeat(100, [0.2, -0.05, 0.02]).1;
            rig.expect(path, 0.0, 1e-3);
            rig.walk(1, [-0.2, -0.05]);
        });
    }
}

#[test]
fn it_climbs_a_step_at_a_crawl() {
    each_rig(&Level::floor(-2, 1).tiles(1, 4, 0.3), Settings { step_height: 0.35, ..PLAIN }, |rig| {
        for speed in [0.004, 0.03] {
            rig.put([0.45, 0.0]);
            rig.repeat((0.7 / speed) as usize, [speed, -0.05]);
            rig.expect_resting(rig.feet().y - 0.3);
            rig.expect(rig.feet().x, 1.15, 0.03);
        }
    });
}

#[test]
fn a_snap_needs_no_downward_part_and_spares_a_jump() {
    let level = Level::floor(-2, 2).slope([2.0, 0.0], 8.0, -30.0, 8);
    each_rig(&level, Settings { snap_distance: 0.3, ..PLAIN }, |rig| {
        rig.put([0.0, 0.0]);
        rig.walk(40, [0.2, 0.0]);
        rig.put([0.0, 0.0]);
        let jump = rig.slide([0.2, 0.06]);
        rig.expect(jump.gain.y, 0.06, 1e-4);
        assert!(jump.ground.is_none() && jump.hits.is_empty(), "{rig:?}");
    });
}

#[test]
fn a_ramp_does_not_launch_it() {
    let run = 2.0 / 30f64.to_radians().tan();
    let level = Level::floor(-3, 0).slope([0.0, 0.0], run, 30.0, 3).slope([run, 2.0], run, -30.0, 3).tiles(6, 11, 0.0);
    each_rig(&level, Settings { snap_distance: 0.5, ..PLAIN }, |rig| {
        for speed in [0.13, 0.4, 0.8] {
            rig.put([-1.5, 0.0]);
            while rig.feet().x < 7.5 {
                rig.walk(1, [speed, -0.003]);
                assert!(rig.feet().y <= 2.0 + SKIN, "{rig:?}");
            }
        }
    });
}

#[test]
fn a_ceiling_stops_a_jump_and_does_not_hold_it() {
    for settings in [PLAIN, NIMBLE] {
        each_rig(&Level::floor(-2, 3).tiles(-2, 3, 4.0), settings, |rig| {
            rig.put([0.0, 0.0]);
            let jump = rig.slide([0.5, 1.5]);
            rig.expect(rig.feet().x, 0.5, 1e-3);
            rig.expect_resting(1.0 - rig.feet().y);
            assert!(jump.ground.is_none(), "{rig:?}");
            rig.expect(jump.clip([2.0, 6.0]).distance(DVec3::X * 2.0), 0.0, 3e-3);
            let fall = rig.slide([0.5, -0.5]);
            rig.expect(fall.gain.y, -0.5, 1e-4);
        });
    }
}

#[test]
fn it_never_falls_through_the_corner_of_thin_tiles() {
    let level = Level::default().block(&[[-1.0, 0.0], [0.0, 0.0]]).deep(1.0).block(&[[0.0, 0.0], [1.0, 0.0]]).deep(1.0);
    each_rig(&level, PLAIN, |rig| {
        for down in [-6.0, -1000.0, -1e6, -1e30] {
            rig.put([0.0, 5.0]);
            assert!(rig.slide([0.0, down]).ground.is_some(), "{rig:?}");
            rig.expect(rig.feet().with_y(0.0).length(), 0.0, 1e-3);
            rig.expect_resting(rig.feet().y);
        }
    });
}

#[test]
fn it_crosses_a_huge_floor_and_rests_at_a_wall() {
    for floor in [Level::floor(-1, 10), Level::default().slab([-2000.0, -1.0], [2000.0, 0.0]).deep(2000.0)] {
        each_rig(&floor.slab([9.0, 0.0], [10.0, 3.0]), NIMBLE, |rig| {
            rig.put([0.5, 0.0]);
            rig.walk(63, [0.125, -0.05]);
            rig.repeat(3, [0.125, -0.05]);
            rig.expect_resting(8.5 - rig.feet().x);
            let path = rig.repeat(30, [0.125, -0.05]).1;
            rig.expect(path, 0.0, 1e-3);
        });
    }
}
