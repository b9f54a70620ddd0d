//! Steps and snapping.

use crate::cases::{NIMBLE, PLAIN};
use crate::level::Level;
use crate::rig::{Settings, each_rig, each_rig_in};

fn step_of(height: f64) -> Level {
    Level::floor(-2, 1).slab([1.0, -1.0], [6.0, height])
}

#[test]
fn it_climbs_up_to_the_step_height_and_no_higher() {
    for limit in [0.0, 0.1, 0.35, 0.8] {
        for (height, climbs) in [(limit, true), (limit + 0.015, false), (limit + 0.1, false)] {
            each_rig(&step_of(height), Settings { step_height: limit as f32, ..PLAIN }, |rig| {
                for speed in [0.02, 0.27, 1.5] {
                    rig.put([0.4, 0.0]);
                    rig.repeat((0.8f64 / speed).ceil() as usize + 1, [speed, -0.05]);
                    rig.expect_resting(rig.feet().y - if climbs { height } else { 0.0 });
                    assert_eq!(rig.feet().x > 1.0, climbs, "{height} at {speed}: {rig:?}");
                }
            });
        }
    }
}

#[test]
fn the_slowest_crawl_and_a_glancing_approach_climb_too() {
    for height in [0.3, 0.7] {
        each_rig(&step_of(height), Settings { step_height: 0.75, ..PLAIN }, |rig| {
            rig.put([0.49, 0.0]);
            rig.repeat(90, [0.001, -0.05, 0.05]);
            assert!(rig.feet().y > 0.05 && rig.feet().x > 0.55, "{rig:?}");
        });
    }
}

#[test]
fn a_step_needs_only_its_own_head_room() {
    for (room, climbs) in [(0.02, true), (-0.02, false)] {
        for start in [-2.0, 1.0] {
            let level = step_of(0.2).slab([start, 2.2 + room], [6.0, 4.0]);
            each_rig(&level, NIMBLE, |rig| {
                for speed in [0.02, 0.3] {
                    rig.put([0.3, 0.0]);
                    rig.repeat((1.0 / speed) as usize + 2, [speed, -0.05]);
                    assert_eq!(rig.feet().x > 1.1, climbs, "{rig:?}");
                }
            });
        }
    }
}

#[test]
fn stairs_are_taken_at_full_speed_up_and_down() {
    for (rise, run) in [(0.18, 0.28), (0.3, 0.3), (0.35, 0.8)] {
        let stair = |level: Level, n: f64| level.slab([n * run, -1.0], [(n + 1.0) * run, (n + 1.0) * rise]);
        let level = (0..6).map(f64::from).fold(Level::floor(-4, 0), stair).slab([6.0 * run, -1.0], [12.0, 6.0 * rise]);
        each_rig(&level, NIMBLE, |rig| {
            for speed in [0.07, 0.25, 0.6] {
                let frames = ((6.0 * run + 1.5) / speed) as usize;
                rig.put([-0.8, 0.0]);
                for _ in 0..frames {
                    let outcome = rig.slide([speed, -0.05]);
                    rig.expect(outcome.gain.x, speed, 0.011);
                    assert!(outcome.ground.is_some() && outcome.clip([1.0, -1.0]).x > 0.99, "{rig:?}");
                }
                rig.expect_resting(rig.feet().y - 6.0 * rise);
                if speed < run {
                    rig.walk(frames, [-speed, 0.0]);
                    rig.expect_resting(rig.feet().y);
                }
            }
        });
    }
}

#[test]
fn it_climbs_a_step_while_it_slides_along_a_wall() {
    let level = step_of(0.3).slab([0.5, 0.0], [1.5, 4.0]).turned(90.0);
    each_rig_in(&[3], &level, NIMBLE, |rig| {
        rig.put([0.0, 0.0]);
        rig.repeat(30, [0.05, -0.05, -0.05]);
        rig.expect_resting(rig.feet().y - 0.3);
        rig.expect(rig.feet().x, 1.5, 0.03);
    });
}

#[test]
fn a_step_may_lean_slope_or_stand_at_the_top_of_a_ramp() {
    let leaning = Level::floor(-2, 6).block(&[[1.0, 0.0], [6.0, 0.0], [6.0, 0.3], [1.08, 0.3]]);
    let sloping = Level::floor(-2, 6).block(&[[1.0, 0.0], [6.0, 0.0], [6.0, 2.0], [1.0, 0.33]]);
    let on_ramp = Level::floor(-2, 0).slope([0.0, 0.0], 1.0, 30.0, 1).slab([1.0, 0.0], [6.0, 0.9]);
    for level in [leaning, sloping, on_ramp] {
        each_rig(&level, Settings { step_height: 0.35, ..PLAIN }, |rig| {
            for speed in [0.02, 0.45] {
                rig.put([-0.6, 0.0]);
                rig.repeat((2.5 / speed) as usize, [speed, -0.05]);
                assert!(rig.feet().x > 1.5, "{rig:?}");
            }
        });
    }
}

#[test]
fn a_slight_jump_still_takes_a_step_and_a_high_one_runs_up_a_steep_slope() {
    each_rig(&step_of(0.3), NIMBLE, |rig| {
        rig.put([0.4, 0.0]);
        let hop = rig.slide([0.7, 0.01]);
        rig.expect(hop.gain.x, 0.7, 1e-3);
    });
    each_rig(&Level::floor(-2, 1).slope([1.0, 0.0], 2.0, 60.0, 2), NIMBLE, |rig| {
        rig.put([0.4, 0.0]);
        rig.slide([0.5, -0.05]);
        let jump = rig.slide([0.3, 0.5]);
        rig.expect(jump.gain.x, 0.5 / 3f64.sqrt(), 0.01);
    });
}

#[test]
fn a_kerb_of_no_thickness_is_a_step_too() {
    for (height, crosses) in [(0.1, true), (0.4, true), (0.42, false)] {
        each_rig(&Level::floor(-2, 4).block(&[[1.0, 0.0], [1.0, height]]), NIMBLE, |rig| {
            for speed in [0.02, 0.3] {
                rig.put([0.4, 0.0]);
                rig.repeat((1.5 / speed) as usize, [speed, -0.05]);
                assert_eq!(rig.feet().x > 1.8, crosses, "{rig:?}");
            }
        });
    }
}

#[test]
fn no_step_is_taken_from_the_air() {
    each_rig(&step_of(1.5), NIMBLE, |rig| {
        rig.put([0.0, 0.9]);
        rig.slide([1.0, -0.01]);
        rig.expect(rig.feet().y, 0.89, 1e-3);
    });
}

#[test]
fn it_snaps_down_by_the_snap_distance_and_no_farther() {
    for (drop, follows) in [(0.3, true), (0.7, false)] {
        each_rig(&Level::floor(-2, 0).tiles(0, 4, -drop), Settings { snap_distance: 0.3, ..PLAIN }, |rig| {
            rig.put([-0.52, 0.0]);
            let grounded = (0..20).filter(|_| rig.slide([0.1, 0.0]).ground.is_some()).count();
            assert_eq!(grounded == 20, follows, "{rig:?}");
            assert_eq!(rig.feet().y < 0.02 - drop, follows, "{rig:?}");
            // From the air it does not.
            rig.put([2.0, 0.1 - drop]);
            assert!(rig.slide([0.1, -0.01]).ground.is_none(), "{rig:?}");
        });
    }
}
