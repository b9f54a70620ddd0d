//! The rules again, with seeded slopes, heights, speeds and headings.

use boxwood::{Body, Capsule3, Cuboid3, Mesh3, Mover3, Pose3, Shape3, World3};
use boxwood_testkit::{Rng, cases};
use glam::{DVec3, Vec3, vec3};

use crate::cases::PLAIN;
use crate::level::Level;
use crate::rig::{Rig, SKIN, Settings, some_rigs};

struct Draw(Rng);

impl Draw {
    fn between(&mut self, low: f32, high: f32) -> f64 {
        self.0.range(low, high).into()
    }

    /// From a crawl to a dash.
    fn speed(&mut self) -> f64 {
        self.between(-4.5, 0.3).exp()
    }

    fn gravity(&mut self) -> f64 {
        self.0.pick(&[-0.003, -0.05, -0.05, -1.0])
    }

    fn settings(&mut self) -> Settings {
        Settings { step_height: self.0.pick(&[0.0, 0.2, 0.4]), snap_distance: self.0.pick(&[0.0, 0.3]), ..PLAIN }
    }

    fn tiles(&mut self) -> u32 {
        self.0.pick(&[1, 3, 10])
    }

    /// Runs a test in one rig.
    fn rig(&mut self, dimensions: &[usize], level: &Level, settings: Settings, test: impl Fn(&mut Rig)) {
        let rigs = 24 * dimensions.len();
        some_rigs(dimensions, (self.0.below(rigs) as u32, rigs as u32), level, settings, test);
    }
}

fn each_draw(test: impl Fn(&mut Draw)) {
    (0..cases(48)).for_each(|seed| test(&mut Draw(Rng::new(seed.into()))));
}

fn frames(distance: f64, speed: f64) -> usize {
    (distance / speed).ceil() as usize
}

#[test]
fn any_walkable_hill_is_crossed_at_full_speed() {
    each_draw(|draw| {
        let (up, down, speed) = (draw.between(0.0, 49.0), draw.between(0.0, 49.0), draw.speed().min(0.4));
        let wish = [speed, draw.gravity(), speed * draw.between(-0.7, 0.7)];
        let crest = 1.5 * up.to_radians().tan();
        let level = Level::floor(-2, 0).slope([0.0, 0.0], 1.5, up, draw.tiles());
        let level = level.slope([1.5, crest], 3.0, -down, draw.tiles());
        let settings = Settings { snap_distance: 0.5, ..draw.settings() };
        draw.rig(&[2, 3], &level, settings, |rig| {
            rig.put([-0.6, 0.0]);
            for _ in 0..frames(3.0, speed) {
                rig.walk(1, wish);
                assert!(rig.feet().y <= crest + SKIN, "{rig:?}");
            }
            let path = rig.repeat(5, [0.0, wish[1]]).1;
            rig.expect(path, 0.0, 1e-3);
        });
    });
}

#[test]
fn no_steep_slope_is_climbed_and_it_keeps_its_speed_along_one() {
    each_draw(|draw| {
        let (degrees, wish) = (draw.between(51.0, 89.0), [draw.speed(), draw.gravity(), draw.between(-0.1, 0.1)]);
        let level = Level::floor(-2, 1).slope([1.0, 0.0], 3.0 / degrees.to_radians().tan(), degrees, draw.tiles());
        let settings = draw.settings();
        draw.rig(&[2, 3], &level, settings, |rig| {
            rig.put([0.4, 0.0]);
            for _ in 0..60 {
                let outcome = rig.slide(wish);
                rig.expect(outcome.gain.z, if rig.is_3d() { wish[2] } else { 0.0 }, 2e-3);
                assert!(outcome.ground.is_some() && rig.feet().y <= SKIN, "{degrees} {wish:?}: {rig:?}");
            }
        });
    });
}

#[test]
fn any_step_is_climbed_if_it_is_low_enough() {
    each_draw(|draw| {
        let (limit, speed, climbs) = (draw.between(0.05, 0.9), draw.speed(), draw.0.chance(0.6));
        let height = if climbs { limit * draw.between(0.1, 1.3).min(1.0) } else { limit + draw.between(0.012, 0.2) };
        let wish = [speed, if draw.0.chance(0.2) { 0.0 } else { draw.gravity() }, speed * draw.between(-2.0, 2.0)];
        // It is a block, a thin plate with nothing under it, or two courses of a wall.
        let level = match draw.0.below(3) {
            0 => Level::floor(-2, 1).slab([1.0, -1.0], [6.0, height]),
            1 => Level::floor(-2, 6).slab([1.0, height - 0.004], [6.0, height]),
            _ => Level::floor(-2, 6).slab([1.0, 0.0], [6.0, height / 2.0]).slab([1.0, height / 2.0], [6.0, height]),
        };
        let settings = Settings { step_height: limit as f32, ..draw.settings() };
        draw.rig(&[2, 3], &level, settings, |rig| {
            rig.put([0.45, 0.0]);
            for _ in 0..frames(0.6, speed) {
                let outcome = rig.slide(wish);
                assert!(outcome.ground.is_some(), "{height} {wish:?}: {rig:?}");
                assert!(!climbs || (outcome.gain.x - speed).abs() < 1.1 * SKIN, "{height} {wish:?}: {rig:?}");
            }
            rig.expect_resting(rig.feet().y - if climbs { height } else { 0.0 });
        });
    });
}

#[test]
fn it_rests_in_any_corner_on_any_ground() {
    each_draw(|draw| {
        let (half, lean, speed) = (draw.between(8.0, 80.0), draw.between(-0.5, 0.5), draw.speed().max(0.1));
        let (slope, lean) = if draw.0.chance(0.5) { (draw.between(-30.0, 30.0), 0.0) } else { (0.0, lean) };
        let wall = |level: Level, side: f64| {
            level.block(&[[-lean, -5.0], [2.0, -5.0], [2.0, 7.0], [lean, 7.0]]).turned(side * (90.0 - half))
        };
        let rise = slope.to_radians().tan();
        let level = wall(wall(Level::default().slope([-8.0, -8.0 * rise], 10.0, slope, draw.tiles()), 1.0), -1.0);
        let aside = (90.0 - half).to_radians().tan().min(1.0) * draw.between(-0.5, 0.5);
        let (wish, settings) = ([speed, draw.gravity().min(-speed), speed * aside], draw.settings());
        draw.rig(&[3], &level, settings, |rig| {
            rig.put([-6.0, 1.0 - 6.0 * rise]);
            rig.slide([0.0, -3.0]);
            rig.repeat(frames(15.0, speed), wish);
            let path = rig.repeat(20, wish).1;
            rig.expect(path, 0.0, 1e-3);
            let back = rig.slide([-speed, wish[1]]);
            rig.expect(back.gain.x, -speed, 1e-3);
        });
    });
}

#[test]
fn it_rests_in_any_crease_and_jumps_out() {
    each_draw(|draw| {
        let [left, right] = [(); 2].map(|()| draw.between(20.0, 82.0));
        let level = Level::default().slope([-2.0, 2.0 * left.to_radians().tan()], 2.0, -left, draw.tiles());
        let level = level.slope([0.0, 0.0], 2.0, right, draw.tiles());
        let (start, fall, settings) = (draw.between(-1.0, 1.0), draw.between(-0.9, -0.4), draw.settings());
        draw.rig(&[2, 3], &level, settings, |rig| {
            rig.put([start, 12.0]);
            rig.repeat(60, [0.0, fall]);
            let path = rig.repeat(20, [0.0, fall]).1;
            rig.expect(path, 0.0, 1e-3);
            let jump = rig.slide([0.0, 0.3]);
            rig.expect(jump.gain.distance(DVec3::Y * 0.3), 0.0, 3e-3);
        });
    });
}

#[test]
fn any_shallow_overlap_is_undone_toward_the_room() {
    each_draw(|draw| {
        let [x, y] = [1.5 + draw.between(-0.6, 0.48), draw.between(-0.48, 0.3)];
        let (width, wish) = (draw.0.pick(&[0.25, 1.0]), [draw.0.pick(&[0.0, 0.1]), draw.0.pick(&[0.0, -0.05])]);
        let tiles = (0..(4.0 / width) as u32).map(|tile| f64::from(tile) * width);
        let level = tiles.fold(Level::default(), |level, at| {
            level.slab([2.0 - at - width, -1.0], [2.0 - at, 0.0]).slab([2.0, at], [3.0, at + width])
        });
        let settings = draw.settings();
        draw.rig(&[2, 3], &level, settings, |rig| {
            rig.put([x, y]);
            let outcome = rig.slide(wish);
            let expected = DVec3::new((x + wish[0]).min(1.5), (y + wish[1]).max(0.0), 0.0);
            assert!(!outcome.is_stuck && rig.feet().distance(expected) < 2.0 * SKIN, "{x}, {y}: {rig:?}");
        });
    });
}

#[test]
fn any_flight_is_the_same_along_a_tiled_wall_or_ceiling() {
    each_draw(|draw| {
        let (along, push, gap) = (draw.speed().min(0.3), draw.speed(), draw.0.pick(&[0.0, 0.002, 0.02]));
        let level = (0..8).fold(Level::default().tiles(-9, 1, 9.0), |level, y| level.tiles(1, 2, f64::from(y + 1)));
        let settings = Settings { is_weightless: draw.0.chance(0.3), ..draw.settings() };
        draw.rig(&[2, 3], &level, settings, |rig| {
            for (start, wish, axis) in [
                ([0.5 - gap, 5.0], [push, -along], 1),
                ([0.5 - gap, 1.0], [push, along], 1),
                ([-0.5, 6.0 - gap], [-along, push], 0),
            ] {
                rig.put(start);
                for _ in 0..15 {
                    let outcome = rig.slide(wish);
                    rig.expect(outcome.gain[axis], wish[axis], 1e-3);
                    assert!(outcome.ground.is_none(), "{rig:?}");
                }
            }
        });
    });
}

#[test]
fn any_rough_walkable_terrain_is_crossed_at_full_speed() {
    each_draw(|draw| {
        // No face is steeper than 46°.
        let (cell, far) = (draw.0.pick(&[0.3, 1.0, 3.0]), draw.0.pick(&[Vec3::ZERO, vec3(3000.0, 1000.0, -2000.0)]));
        let corner =
            |i: u16| vec3(f32::from(i % 21) - 10.0, draw.0.range(-0.36, 0.36), f32::from(i / 21) - 10.0) * cell + far;
        let corners: Vec<_> = (0..21 * 21).map(corner).collect();
        let halves = |i: u32| [[i, i + 1, i + 21], [i + 1, i + 22, i + 21]];
        let triangles: Vec<_> = (0..400).flat_map(|cell| halves(cell + cell / 20)).collect();
        let mut world = World3::new();
        world.insert(0, Mesh3::new(&corners, &triangles).unwrap(), Pose3::IDENTITY, Body::fixed()).unwrap();

        let (capsule, cuboid) = (Capsule3::new([0.0; 3], 1.0, 0.5, Vec3::Y), Cuboid3::new([0.0; 3], [0.5, 1.0, 0.5]));
        let figure = draw.0.pick(&[Shape3::from(capsule.unwrap()), cuboid.unwrap().into()]);
        let mover = Mover3::new(Vec3::Y).step_height(draw.settings().step_height).snap_distance(0.5);
        let slide = |at: Vec3, wish: Vec3| mover.slide(&world, &figure.translated(at), wish);
        let (speed, (sine, cosine)) = (draw.speed().clamp(0.03, 0.3) as f32, draw.0.range(0.0, 6.3).sin_cos());
        let (wish, mut at) = (vec3(speed * cosine, draw.gravity() as f32, speed * sine), far + Vec3::Y * 3.0);
        at += Vec3::from(slide(at, Vec3::Y * -9.0).translation());
        for _ in 0..frames(2.0, speed.into()) {
            let motion = slide(at, wish);
            let lost = (wish - Vec3::from(motion.translation())).with_y(0.0).length();
            assert!(
                lost < 0.1 * speed && motion.ground().is_some(),
                "{figure:.1?} {cell} at {at} by {wish}: {motion:?}"
            );
            at += Vec3::from(motion.translation());
        }
    });
}
