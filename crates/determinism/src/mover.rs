//! The mover, in fixed worlds of a saved level and some loose shapes.

use core::fmt;

use boxwood_core::{Body, CharacterMover, Collider2, Collider3, Mesh2, Mesh3, Pose2, Pose3, World2, World3};

use crate::baked::{MESH2, MESH3, PART};
use crate::{Draw, Log, shapes, shapes3};

const MOVES: usize = 5;

fn mover<const D: usize>(draw: &mut Draw) -> CharacterMover<D> {
    let up = if draw.one_in(3) { draw.direction() } else { core::array::from_fn(|axis| f32::from(axis == 1)) };
    let mover = CharacterMover::new(up).max_slope(0.5 + draw.share()).skin(draw.reach() / 1024.0);
    mover
        .step_height(draw.length(0.1))
        .snap_distance(draw.length(0.1))
        .one_way(draw.layers() & !boxwood_core::Layers::DEFAULT)
}

/// Both types of world have the same methods, but their shapes' differ.
macro_rules! walk {
    ($name:ident, $world:ty, $shapes:ident, $pose:ident, $level:expr) => {
        pub fn $name(log: &mut Log<'_>, draw: &mut Draw) -> fmt::Result {
            let mut world = <$world>::new();
            log.value("level", world.insert(0, $level(draw.reach() / 16.0), $pose::IDENTITY, Body::fixed()))?;
            for (id, shape) in (1..).zip($shapes::convex(draw).into_iter().flatten().step_by(2)) {
                log.value("insert", world.insert(id, shape, $pose::IDENTITY, Body::fixed().layers(draw.layers())))?;
            }
            for mut shape in $shapes::convex(draw).into_iter().flatten() {
                let (mover, walk) = (mover(draw), draw.point(PART / 4.0));
                for _ in 0..MOVES {
                    // Toward the level's middle, and down.
                    let (center, fall) = (shape.aabb().center(), draw.length(PART));
                    let wish = core::array::from_fn(|i| walk[i] - center[i] / 2.0 - fall * mover.up()[i]);
                    let motion = mover.slide(&world, &shape, wish);
                    log.value("slide", (motion, motion.clip(walk)))?;
                    shape = shape + motion.translation();
                }
            }
            Ok(())
        }
    };
}
walk!(flat, World2<Collider2<'_>, 8, 8>, shapes, Pose2, |scale| {
    Mesh2::from_bytes(MESH2).expect("version 1 opens").scaled([scale; 2]) + [-4.0 * scale, 0.0]
});
walk!(solid, World3<Collider3<'_>, 8, 8>, shapes3, Pose3, |scale| {
    Mesh3::from_bytes(MESH3).expect("version 1 opens").scaled([scale; 3])
});
