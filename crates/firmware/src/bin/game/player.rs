//! The player, who is seen from above and slides along the level's walls.

use boxwood_core::{Body, Capsule2, Error, Mesh2, Mover2, Pose2, World2};

/// The most that it moves in a frame along each axis.
const SPEED: f32 = 0.3;
/// The frames that it gives one goal.
const PATIENCE: u32 = 30;

pub struct Player {
    /// All that stops it: one mesh, whose bytes stay in flash.
    scenery: World2<Mesh2<'static>, 1, 1>,
    pub position: [f32; 2],
    /// Which coin it runs for.
    pub goal: u32,
    frames: u32,
    /// The frames in which a wall turned it.
    pub slides: u32,
}

impl Player {
    pub const fn new() -> Self {
        Self { scenery: World2::new(), position: [0.0; 2], goal: 0, frames: 0, slides: 0 }
    }

    pub fn start(&mut self, level: &Mesh2<'static>) -> Result<(), Error> {
        self.position = [0.0; 2];
        self.scenery.clear();
        self.scenery.insert(0, *level, Pose2::IDENTITY, Body::fixed())
    }

    pub fn shape(&self) -> Capsule2 {
        Capsule2::new(self.position, 0.6, 0.5, [0.0, 1.0]).expect("its position is finite")
    }

    #[inline(never)]
    pub fn run_toward(&mut self, goal: [f32; 2]) {
        let wish = [0, 1].map(|axis| (goal[axis] - self.position[axis]).clamp(-SPEED, SPEED));
        // With no up, every surface is a wall.
        let motion = Mover2::new([0.0; 2]).slide(&self.scenery, &self.shape(), wish);
        self.position = [0, 1].map(|axis| self.position[axis] + motion.translation()[axis]);
        self.slides += u32::from(!motion.hits().is_empty());
        self.frames += 1;
        self.goal = self.frames / PATIENCE;
    }
}
