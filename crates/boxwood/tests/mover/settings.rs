//! Settings, views, other shapes, and input that is not finite.

use boxwood::{
    Ball3, Body, Capsule3, Circle2, Cuboid3, Hull3, Layers, Mover2, Mover3, Pose2, Pose3, Segment2, Shape2, World3,
    fixed,
};

const UP: [f32; 3] = [0.0, 1.0, 0.0];
const SOLID: Layers = Layers::bit(1);

/// A floor, which is body 1, and a step of 0.3 from x = 2 on, which is body 2.
fn yard() -> World3 {
    let mut world = World3::new();
    for (id, center, half_size) in [(1, [0.0, -1.0, 0.0], [20.0, 1.0, 20.0]), (2, [6.0, 0.0, 0.0], [4.0, 0.3, 4.0])] {
        world
            .insert(id, Cuboid3::new(center, half_size).unwrap(), Pose3::IDENTITY, Body::fixed().layers(SOLID))
            .unwrap();
    }
    world
}

#[test]
fn a_setting_that_is_negative_or_not_finite_is_ignored() {
    let mover = Mover3::new([0.0, 7.0, 0.0]).step_height(0.2).snap_distance(0.1);
    assert_eq!(mover, Mover3::new(UP).max_slope(50f32.to_radians()).skin(0.01).step_height(0.2).snap_distance(0.1));
    for bad in [-1.0, f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        assert_eq!(mover.max_slope(bad).step_height(bad).snap_distance(bad).skin(bad), mover);
    }
    assert_eq!(Mover2::new([f32::NAN, 1.0]).up(), [0.0; 2]);
}

#[test]
fn the_steepest_slope_is_itself_walkable_and_a_wall_never_is() {
    let diagonal = [std::f32::consts::FRAC_1_SQRT_2; 2];
    let mover = |degrees: f32| Mover2::new([0.0, 1.0]).max_slope(degrees.to_radians());
    assert!(mover(45.0).is_walkable(diagonal) && !mover(44.9).is_walkable(diagonal));
    assert!(mover(0.0).is_walkable([0.0, 1.0]) && !mover(180.0).is_walkable([1.0, 0.0]));
}

#[test]
fn with_a_max_slope_of_zero_the_slightest_slope_is_no_ground() {
    let mut world = fixed::World2::<Shape2, 4, 4>::new();
    world.insert(1, Segment2::new([-5.0, -0.02], [5.0, 0.02]).unwrap(), Pose2::IDENTITY, Body::fixed()).unwrap();
    let (mover, circle) = (Mover2::new([0.0, 1.0]), Circle2::new([0.0, 0.505], 0.5).unwrap());
    assert!(mover.slide(&world, &circle, [0.0; 2]).ground().is_some());
    assert!(mover.max_slope(0.0).slide(&world, &circle, [0.0; 2]).ground().is_none());
}

#[test]
fn input_that_is_not_finite_moves_nothing() {
    let (world, sunk) = (yard(), Ball3::new([0.0, 0.3, 0.0], 0.5).unwrap());
    for bad in [f32::NAN, f32::INFINITY] {
        for (ball, displacement) in [(sunk, [0.1, bad, 0.0]), (sunk.translated([bad, 0.0, 0.0]), [0.1, 0.0, 0.0])] {
            let motion = Mover3::new(UP).slide(&world, &ball, displacement);
            assert!(motion.translation() == [0.0; 3] && motion.hits().is_empty() && motion.ground().is_none());
        }
    }
}

#[test]
fn a_free_move_is_made_exactly() {
    let (world, ball, displacement) = (yard(), Ball3::new([0.1, 7.3, 0.0], 0.5).unwrap(), [0.3, -0.7, 1e-3]);
    assert_eq!(Mover3::new([1.0, 2.0, 0.5]).slide(&world, &ball, displacement).translation(), displacement);
}

#[test]
fn a_view_leaves_out_triggers_and_the_shape_itself() {
    let (mut world, ball) = (yard(), Ball3::new([-3.0, 0.5, 0.0], 0.5).unwrap());
    world.insert(3, ball, Pose3::IDENTITY, Body::moving().layers(SOLID)).unwrap();
    world.insert(4, ball, Pose3::from_translation([2.0, 0.0, 0.0]), Body::fixed()).unwrap();
    let motion = Mover3::new(UP).slide(world.only(SOLID).except(3), &ball, [9.0, -0.1, 0.0]);
    assert_eq!(motion.hits().iter().map(|hit| hit.id).collect::<Vec<_>>(), [1, 2]);
    let [x, y, _] = motion.hits()[1].point;
    assert!((x - 2.0).abs() < 1e-4 && (y - 0.3).abs() < 1e-4 && motion.ground().unwrap().id == 1, "{motion:?}");
}

#[test]
fn any_convex_shape_climbs_a_step_at_a_crawl() {
    let (world, mover) = (yard(), Mover3::new(UP).step_height(0.35));
    let cone = [[0.0, 0.0, 0.0], [0.5, 1.0, 0.5], [0.5, 1.0, -0.5], [-0.5, 1.0, 0.5], [-0.5, 1.0, -0.5]];
    let cylinder = Hull3::cylinder(2.0, 0.5, 12).unwrap().translated(UP);
    for hull in [Hull3::new(&cone).unwrap(), cylinder.rounded(0.0).unwrap(), cylinder.rounded(0.1).unwrap()] {
        let mut hull = hull.translated([1.2, 0.2, 0.0]);
        for _ in 0..150 {
            hull = hull.translated(mover.slide(&world, &hull, [0.01, -0.05, 0.0]).translation());
        }
        assert!((0.3..=0.31).contains(&hull.aabb().min[1]), "{:?}", hull.aabb());
    }
}

#[test]
fn a_skin_of_zero_and_a_wide_one_both_hold() {
    let world = yard();
    for skin in [0.0, 1e-4, 0.2] {
        let mut capsule = Capsule3::from_spine([-3.0, 1.0, 0.0], [-3.0, 2.0, 0.0], 0.5).unwrap();
        for _ in 0..20 {
            let motion = Mover3::new(UP).skin(skin).slide(&world, &capsule, [0.1, -0.2, 0.0]);
            assert!((motion.translation()[0] - 0.1).abs() < 1e-5, "{motion:?}");
            capsule = capsule.translated(motion.translation());
        }
        assert!((0.0..=skin.max(1e-4)).contains(&capsule.aabb().min[1]), "{skin}: {capsule:?}");
    }
}

#[test]
fn a_fixed_world_serves_too() {
    let mut world = fixed::World2::<Shape2, 4, 4>::new();
    world.insert(u64::MAX, Segment2::new([-5.0, 0.0], [5.0, 0.0]).unwrap(), Pose2::IDENTITY, Body::fixed()).unwrap();
    let motion = Mover2::new([0.0, 1.0]).slide(&world, &Circle2::new([0.0, 3.0], 0.5).unwrap(), [1.0, -9.0]);
    assert_eq!(motion.ground().map(|ground| (ground.id, ground.normal)), Some((u64::MAX, [0.0, 1.0])));
}

#[test]
fn clipping_the_greatest_velocity_gives_no_nan() {
    let mut world = boxwood::World2::new();
    for (id, end) in [(1, [-1.0, 9.0]), (2, [2.0, 9.0])] {
        world.insert(id, Segment2::new([0.0; 2], end).unwrap(), Pose2::IDENTITY, Body::fixed()).unwrap();
    }
    let motion = Mover2::new([0.0; 2]).slide(&world, &Circle2::new([0.4, 8.0], 0.5).unwrap(), [0.0, -9.0]);
    assert_eq!(motion.hits().len(), 2);
    for velocity in [[f32::MAX, f32::MIN], [f32::MIN, f32::MIN], [0.0, f32::MIN]] {
        assert!(!motion.clip(velocity).iter().any(|x| x.is_nan()), "{velocity:?}");
    }
}

#[test]
fn a_shape_that_is_barely_in_a_one_way_platform_is_not_stuck() {
    let mut world = yard();
    world.set_body(2, Body::fixed()).unwrap();
    let ball = Ball3::new([6.0, 0.799, 0.0], 0.5).unwrap();
    assert!(!Mover3::new(UP).one_way(Layers::DEFAULT).slide(&world, &ball, [0.0; 3]).is_stuck());
}
