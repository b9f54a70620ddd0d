//! A history for each world, with its events and every scene query along the way.

use core::array::from_fn;
use core::fmt;

use boxwood_core::internal::space::{Dim, PoseOf, Space};
use boxwood_core::{Collider2, Collider3, CollisionWorld, ConvexShape, Inline, Mesh2, Mesh3, Ray, WorldShape};

use crate::baked::{MESH2, MESH3};
use crate::structures::body;
use crate::{Draw, Log, shapes, shapes3};

/// More ids than this are in use, so the worlds fill up.
const CAPACITY: usize = 24;
const IDS: u32 = 28;
const PAIRS: usize = 200;
const ROUNDS: usize = 5;
const EDITS: usize = 24;
/// Bodies lie in this part of the range, so that many meet.
const PART: f32 = 0.25;

pub fn flat(log: &mut Log<'_>, draw: &mut Draw) -> fmt::Result {
    let mesh = Mesh2::from_bytes(MESH2).expect("version 1 opens").scaled([draw.reach() / 16.0; 2]);
    let convex = |draw: &mut Draw| shapes::convex(draw)[draw.below(9) as usize].ok();
    history::<2, Collider2<'_>, _>(log, draw, &[mesh.into()], convex, shapes::pose)
}

pub fn solid(log: &mut Log<'_>, draw: &mut Draw) -> fmt::Result {
    let mesh = Mesh3::from_bytes(MESH3).expect("version 1 opens").scaled([draw.reach() / 16.0; 3]);
    let baked: [Collider3<'_>; 2] = [mesh.into(), shapes3::pyramid(draw).into()];
    let convex = |draw: &mut Draw| shapes3::convex(draw)[draw.below(7) as usize].ok();
    history(log, draw, &baked, convex, |draw| shapes3::pose(draw, PART))
}

/// Ids are in turn small, told apart by their high half alone, and as high as can be.
fn id(draw: &mut Draw) -> u64 {
    let index = u64::from(draw.below(IDS));
    [index, index << 32, !index][index as usize % 3]
}

fn history<const D: usize, S: WorldShape<D> + Copy + From<C>, C: ConvexShape<D>>(
    log: &mut Log<'_>,
    draw: &mut Draw,
    baked: &[S],
    convex: fn(&mut Draw) -> Option<C>,
    pose: fn(&mut Draw) -> PoseOf<D>,
) -> fmt::Result
where
    Dim<D>: Space<D>,
{
    let shape = |draw: &mut Draw| convex(draw).filter(|_| !draw.one_in(6)).map_or(draw.pick(baked), S::from);
    let mut world = CollisionWorld::<D, S, Inline<CAPACITY>, Inline<PAIRS>>::new();
    let first = (0..IDS).map(|_| (id(draw), shape(draw), pose(draw), body(draw)));
    log.value("insert_many", world.insert_many(first))?;
    for round in 0..ROUNDS {
        for _ in 0..EDITS {
            let id = id(draw);
            match draw.below(8) {
                0 => log.value("remove", world.remove(id).is_some())?,
                1 => log.value("set_body", world.set_body(id, body(draw)))?,
                2 => log.value("set_shape", world.set_shape(id, shape(draw)))?,
                3 | 4 => log.value("set_pose", world.set_pose(id, pose(draw)))?,
                _ => log.value("insert", world.insert(id, shape(draw), pose(draw), body(draw)))?,
            }
        }
        match round {
            2 => log.value("set_poses", world.set_poses(from_fn::<_, CAPACITY, _>(|_| (id(draw), pose(draw)))))?,
            3 => log.value("shift_origin", world.shift_origin(draw.point::<D>(0.1)))?,
            _ => {}
        }
        log.value("step", (world.step(), world.began(), world.ended(), world.pairs()))?;
        log.list("pairs_of", world.pairs_of(id(draw)))?;
        log.value("manifold", world.pairs().next().map(|(low, high)| world.manifold(high, low)))?;
        let mut written = Ok(());
        world.for_each_contact(|low, high, it| written = written.and(log.value("contact", (low, high, it))));

        let view = world.only(draw.layers()).except(id(draw));
        for ray in [draw.ray(), Ray::between(draw.point::<D>(1.0), draw.point::<D>(PART))] {
            log.value("ray", (view.cast_ray(&ray), view.blocks(&ray)))?;
        }
        log.value("closest", view.closest(draw.point::<D>(1.0), f32::INFINITY))?;
        log.list("in_region", view.in_region(draw.aabb::<D>(1.0)))?;
        if let Some(probe) = convex(draw) {
            log.value("sweep", view.sweep(&probe, draw.direction::<D>()))?;
            log.list("overlapping", view.overlapping(&probe))?;
            view.for_each_manifold(&probe, |id, it| written = written.and(log.value("manifold", (id, it))));
        }
        written?;
    }
    log.list("iter", world.iter().map(|(id, _, pose, _)| (id, pose)))?;
    log.value("validate", world.validate())
}
