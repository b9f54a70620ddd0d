//! A figure 1 wide and 2 tall in a level. Tests give and get the level's own coordinates, with y up and the feet's place.

use std::fmt;

use boxwood::{
    Capsule2, Capsule3, CharacterMotion, CharacterMover, ConvexPolygon2, Cuboid3, Pose2, Shape2, Shape3, ShapeHit,
    World2, World3,
};
use glam::{DQuat, DVec3, Vec3};

use crate::level::{Form, Frame, Level, ONE_WAY, flat, frames};

pub const SKIN: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    Capsule,
    Box,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub step_height: f32,
    pub snap_distance: f32,
    pub is_weightless: bool,
}

enum AnyWorld {
    Flat(World2),
    Solid(World3),
}

pub struct Rig {
    world: AnyWorld,
    form: Form,
    frame: Frame,
    pub figure: Figure,
    pub settings: Settings,
    /// Where the middle of the figure is in the world, rounded as a game would have it.
    center: Vec3,
}

/// A motion, in the level's coordinates.
pub struct Outcome {
    pub gain: DVec3,
    /// The ground's normal.
    pub ground: Option<DVec3>,
    /// The hits' normals.
    pub hits: Vec<DVec3>,
    pub is_stuck: bool,
    clip: Box<dyn Fn(DVec3) -> DVec3>,
}

impl Outcome {
    fn new<const D: usize>(motion: CharacterMotion<D>, rotation: DQuat) -> Self {
        let local = move |vector: [f32; D]| rotation.inverse() * widened(vector).as_dvec3();
        let normal = |hit: &ShapeHit<D>| local(hit.normal);
        assert!(motion.hits().is_sorted_by_key(|hit| hit.t), "{motion:?}");
        Self {
            gain: local(motion.translation()),
            ground: motion.ground().as_ref().map(normal),
            hits: motion.hits().iter().map(normal).collect(),
            is_stuck: motion.is_stuck(),
            clip: Box::new(move |velocity| local(motion.clip(narrowed::<D>(rotation * velocity)))),
        }
    }

    pub fn clip(&self, velocity: [f64; 2]) -> DVec3 {
        (self.clip)(widened(velocity.map(|x| x as f32)).as_dvec3())
    }
}

fn widened<const D: usize>(vector: [f32; D]) -> Vec3 {
    Vec3::from_array(std::array::from_fn(|axis| if axis < D { vector[axis] } else { 0.0 }))
}

fn narrowed<const D: usize>(vector: DVec3) -> [f32; D] {
    std::array::from_fn(|axis| vector[axis] as f32)
}

/// Runs a test in each dimension, form, frame and figure. An unoptimised build takes about one in each dimension, from
/// a start that depends on the caller.
#[track_caller]
pub fn each_rig(level: &Level, settings: Settings, test: impl Fn(&mut Rig)) {
    each_rig_in(&[2, 3], level, settings, test);
}

#[track_caller]
pub fn each_rig_in(dimensions: &[usize], level: &Level, settings: Settings, test: impl Fn(&mut Rig)) {
    let stride = if boxwood_testkit::cases(12) == 12 { 1 } else { 23 };
    some_rigs(dimensions, (std::panic::Location::caller().line(), stride), level, settings, test);
}

/// Runs a test in one of every `stride` of the 24 rigs that a dimension has. `count` decides which.
pub fn some_rigs(
    dimensions: &[usize],
    (mut count, stride): (u32, u32),
    level: &Level,
    settings: Settings,
    test: impl Fn(&mut Rig),
) {
    for &dimension in dimensions {
        for form in [Form::Tiles, Form::Mesh, Form::TJunctions] {
            for (frame, figure) in
                frames(dimension).into_iter().flat_map(|it| [(it, Figure::Capsule), (it, Figure::Box)])
            {
                count += 1;
                if count.is_multiple_of(stride) {
                    let world = match dimension {
                        2 => AnyWorld::Flat(level.world2(form, &frame)),
                        _ => AnyWorld::Solid(level.world3(form, &frame)),
                    };
                    test(&mut Rig { world, form, frame, figure, settings, center: Vec3::ZERO });
                }
            }
        }
    }
}

impl Rig {
    pub fn is_3d(&self) -> bool {
        matches!(self.world, AnyWorld::Solid(_))
    }

    pub fn is_upright(&self) -> bool {
        self.frame.rotation == DQuat::IDENTITY
    }

    pub fn put(&mut self, [x, y]: [f64; 2]) {
        self.center = self.frame.place(DVec3::new(x, y + 1.0, 0.0)).into();
    }

    pub fn feet(&self) -> DVec3 {
        self.frame.rotation.inverse() * (self.center.as_dvec3() - self.frame.origin) - DVec3::Y
    }

    fn mover<const D: usize>(&self) -> CharacterMover<D> {
        let up = if self.settings.is_weightless { DVec3::ZERO } else { self.frame.rotation * DVec3::Y * 3.0 };
        let Settings { step_height, snap_distance, .. } = self.settings;
        CharacterMover::new(narrowed::<D>(up)).step_height(step_height).snap_distance(snap_distance).one_way(ONE_WAY)
    }

    /// Makes one move. In the plane its z is left out.
    pub fn slide<const N: usize>(&mut self, displacement: [f64; N]) -> Outcome {
        let (rotation, center) = (self.frame.rotation, self.center.to_array());
        let local = DVec3::from_array(std::array::from_fn(|axis| if axis < N { displacement[axis] } else { 0.0 }));
        let (outcome, translation) = match &self.world {
            AnyWorld::Flat(world) => {
                let shape: Shape2 = match self.figure {
                    Figure::Capsule => Capsule2::from_spine([0.0, -0.5], [0.0, 0.5], 0.5).unwrap().into(),
                    Figure::Box => ConvexPolygon2::rectangle([0.0; 2], [0.5, 1.0]).unwrap().into(),
                };
                let shape =
                    shape.transformed(Pose2::new(flat(center), (rotation * DVec3::X).truncate().to_angle() as f32));
                let motion = self.mover::<2>().slide(world, &shape, narrowed::<2>(rotation * local));
                (Outcome::new(motion, rotation), widened(motion.translation()))
            }
            AnyWorld::Solid(world) => {
                let shape: Shape3 = match self.figure {
                    Figure::Capsule => Capsule3::from_spine([0.0, -0.5, 0.0], [0.0, 0.5, 0.0], 0.5).unwrap().into(),
                    Figure::Box => Cuboid3::new([0.0; 3], [0.5, 1.0, 0.5]).unwrap().into(),
                };
                let shape = shape.transformed(boxwood::Pose3::new(center, rotation.as_quat().to_array()));
                let motion = self.mover::<3>().slide(world, &shape, narrowed::<3>(rotation * local));
                (Outcome::new(motion, rotation), widened(motion.translation()))
            }
        };
        self.center += translation;
        outcome
    }

    /// Repeats a move, which must never leave it stuck, and returns the greatest height and the length of its path.
    #[track_caller]
    pub fn repeat<const N: usize>(&mut self, frames: usize, displacement: [f64; N]) -> (f64, f64) {
        let (mut highest, mut path) = (self.feet().y, 0.0);
        for _ in 0..frames {
            let before = self.feet();
            assert!(!self.slide(displacement).is_stuck, "{self:?}");
            (highest, path) = (highest.max(self.feet().y), path + before.distance(self.feet()));
        }
        (highest, path)
    }

    /// Repeats a move, each of which must keep its speed across and end on the ground.
    #[track_caller]
    pub fn walk<const N: usize>(&mut self, frames: usize, displacement: [f64; N]) {
        for _ in 0..frames {
            let outcome = self.slide(displacement);
            self.expect(outcome.gain.x, displacement[0], 1e-3);
            assert!(outcome.ground.is_some() && !outcome.is_stuck, "no ground: {self:?}");
        }
    }

    #[track_caller]
    pub fn expect(&self, found: f64, expected: f64, tolerance: f64) {
        assert!((found - expected).abs() <= tolerance, "{found} for {expected}: {self:?}");
    }

    /// Checks that a gap is within the skin, but for the rounding of the level.
    #[track_caller]
    pub fn expect_resting(&self, gap: f64) {
        self.expect(gap, SKIN / 2.0, SKIN / 2.0 + 3e-4);
    }
}

impl fmt::Debug for Rig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { form, figure, settings, .. } = self;
        let (dimensions, is_upright, is_far) =
            (2 + u8::from(self.is_3d()), self.is_upright(), self.frame.origin.x > 0.0);
        write!(
            f,
            "{figure:?} at {:.5} in {dimensions}D {form:?}, upright {is_upright}, far {is_far}, {settings:?}",
            self.feet()
        )
    }
}
