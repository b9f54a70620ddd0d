//! A history for each structure, with every query asked along the way.
//!
//! The histories are macros because the fixed and the growing types share their methods' names, but no trait.

use core::array::from_fn;
use core::fmt;

use boxwood_core::prelude::*;
use boxwood_core::{
    Aabb, Body, BorrowedBroadPhase, BorrowedBvh, BorrowedLooseTree, BroadPhase, Bvh, DynamicAabbTree, Inline,
    LooseConfig, LooseTree, Proxy, SweepAndPrune,
};

use crate::queries::ask;
use crate::{Draw, Log};

/// More ids than this are in use, so fixed trees fill up.
pub const CAPACITY: usize = 400;
pub const PAIRS: usize = 1000;
/// Over twice the 1,024 items above which a build samples, and sorts by radix.
pub const LARGE_CAPACITY: usize = 2400;
pub const LARGE_PAIRS: usize = 6000;
/// The single calls between two rounds of queries.
const EDITS: usize = 150;

/// The ids in use for a capacity.
const fn ids_for(capacity: usize) -> u32 {
    (capacity + capacity / 8) as u32
}

/// Ids are in turn small, scattered and as high as can be.
fn id(index: u32) -> u32 {
    [index, index << 20, !index][index as usize % 3]
}

/// Mostly small, as in a level.
fn item<const D: usize>(draw: &mut Draw) -> Aabb<D> {
    let part = if draw.one_in(32) { 1.0 } else { 0.1 };
    draw.aabb(part)
}

/// A little way from `now`, or anywhere.
fn moved<const D: usize>(draw: &mut Draw, now: Option<Aabb<D>>) -> Aabb<D> {
    now.filter(|_| !draw.one_in(4)).map_or(item(draw), |aabb| aabb.translated(draw.point(0.07)))
}

fn config<const D: usize>(draw: &mut Draw) -> LooseConfig<D> {
    LooseConfig::new(Aabb::new([-draw.reach(); D], [draw.reach(); D]))
        .max_depth(draw.pick(&[3, 8, 24]))
        .max_items_per_node(draw.pick(&[1, 8, 20]))
        .looseness(draw.pick(&[1.0, 1.5, 2.0]))
}

pub fn body(draw: &mut Draw) -> Body {
    draw.pick(&[Body::moving(), Body::moving(), Body::fixed()]).layers(draw.layers()).meets(draw.layers())
}

/// What the BVH and the loose trees have in common.
macro_rules! keyed_history {
    ($log:ident, $draw:ident, $tree:ident, $n:ident) => {
        for index in 0..ids_for($n) {
            $log.value("insert_in", $tree.insert_in(id(index), item($draw), $draw.layers()))?;
        }
        ask($log, $draw, $tree.view())?;
        for _ in 0..3 * EDITS {
            let id = id($draw.below(ids_for($n)));
            match $draw.below(6) {
                0 | 1 => $log.value("remove", $tree.remove(id))?,
                2 => $log.value("insert", $tree.insert(id, item($draw)))?,
                3 => $log.value("set_layers", $tree.set_layers(id, $draw.layers()))?,
                _ => $log.value("update", $tree.update(id, moved($draw, $tree.get(id))))?,
            }
        }
        ask($log, $draw, $tree.view())?;
        for count in [20, $n, $n] {
            let moves: [_; $n] = from_fn(|i| (id(i as u32), moved($draw, $tree.get(id(i as u32)))));
            $log.value("update_many", $tree.update_many(&moves[..count]))?;
        }
        ask($log, $draw, $tree.view())?;
        $log.value("rebuild", $tree.rebuild((0..ids_for($n)).map(|index| (id(index), item($draw), $draw.layers()))))?;
        ask($log, $draw, $tree.view())?;
        $log.list("iter", $tree.iter().map(|(id, _)| id))?;
        $log.value("validate", ($tree.validate(), $tree.len(), $tree.height()))?;
    };
}

macro_rules! bvh_history {
    ($log:ident, $draw:ident, $tree:ident, $n:ident) => {
        $log.value("set_margin", $tree.set_margin($draw.length(0.02)))?;
        keyed_history!($log, $draw, $tree, $n);
        $tree.optimize();
        $log.value("shift_origin", $tree.shift_origin($draw.point(0.1)))?;
        ask($log, $draw, $tree.view())?;
    };
}

macro_rules! dynamic_history {
    ($log:ident, $draw:ident, $tree:ident, $n:ident) => {
        $log.value("reset", $tree.reset($draw.length(0.02)))?;
        let mut proxies = [Proxy::default(); $n];
        for round in 0..2 {
            for payload in 0..3 * EDITS {
                let proxy = &mut proxies[$draw.below($n as u32) as usize];
                match if round == 0 { 0 } else { $draw.below(5) } {
                    0 => {
                        let inserted = $tree.insert_in(item($draw), payload, $draw.layers());
                        $log.value("insert_in", &inserted)?;
                        *proxy = inserted.unwrap_or(*proxy);
                    }
                    1 => $log.value("remove", $tree.remove(*proxy))?,
                    2 => $log.value("refatten", $tree.refatten(*proxy, item($draw)))?,
                    _ => $log.value("update", $tree.update(*proxy, moved($draw, $tree.fat_aabb(*proxy))))?,
                }
            }
            ask($log, $draw, $tree.view())?;
            $log.value("shift_origin", $tree.shift_origin($draw.point(0.1)))?;
        }
        $log.list("iter", $tree.iter())?;
        $log.value("validate", ($tree.validate(), $tree.len(), $tree.height()))?;
    };
}

macro_rules! broad_history {
    ($log:ident, $draw:ident, $world:ident, $n:ident) => {
        pair_history!($log, $draw, $world, $n);
        ask($log, $draw, $world.view())?;
        $log.value("height", $world.height())?;
    };
}

macro_rules! pair_history {
    ($log:ident, $draw:ident, $world:ident, $n:ident) => {
        // It starts with few bodies, so that some steps fit even where nearly all boxes overlap.
        let all = ids_for($n);
        for (ids, edits) in [(40, EDITS), (40, 10), (all, 5 * $n / 2), (all, 10), (all, EDITS), (all, 0)] {
            for _ in 0..edits {
                let id = id($draw.below(ids));
                match $draw.below(8) {
                    0 => $log.value("remove", $world.remove(id))?,
                    1 => $log.value("set_body", $world.set_body(id, body($draw)))?,
                    2 | 3 => $log.value("update", $world.update(id, moved($draw, $world.get(id))))?,
                    _ => $log.value("insert", $world.insert(id, item($draw), body($draw)))?,
                }
            }
            if edits == 0 {
                let moves: [_; $n] = from_fn(|i| (id(i as u32), moved($draw, $world.get(id(i as u32)))));
                $log.value("update_many", $world.update_many(moves))?;
            }
            $log.value("step", $world.step())?;
            $log.list("began", $world.began())?;
            $log.list("ended", $world.ended())?;
            $log.list("pairs", $world.pairs())?;
        }
        $log.value("validate", ($world.validate(), $world.len()))?;
    };
}

pub fn bvh<const D: usize, const N: usize>(log: &mut Log<'_>, draw: &mut Draw) -> fmt::Result {
    let mut tree = Bvh::<D, Inline<N>>::new();
    bvh_history!(log, draw, tree, N);
    Ok(())
}

pub fn loose<const D: usize, const N: usize>(log: &mut Log<'_>, draw: &mut Draw) -> fmt::Result {
    let mut tree = LooseTree::<D, Inline<N>>::empty();
    log.value("reset", tree.reset(config(draw)))?;
    keyed_history!(log, draw, tree, N);
    Ok(())
}

pub fn dynamic<const D: usize>(log: &mut Log<'_>, draw: &mut Draw) -> fmt::Result {
    let mut tree = DynamicAabbTree::<D, _, Inline<CAPACITY>>::empty();
    dynamic_history!(log, draw, tree, CAPACITY);
    Ok(())
}

pub fn broad<const D: usize, const N: usize, const P: usize>(log: &mut Log<'_>, draw: &mut Draw) -> fmt::Result {
    let mut world = BroadPhase::<D, Inline<N>, Inline<P>>::new();
    broad_history!(log, draw, world, N);
    Ok(())
}

pub fn sweep_and_prune<const D: usize>(log: &mut Log<'_>, draw: &mut Draw) -> fmt::Result {
    const BODIES: usize = CAPACITY / 4;
    let mut world = SweepAndPrune::<D, BODIES, PAIRS>::new();
    pair_history!(log, draw, world, BODIES);
    for _ in 0..10 {
        log.list("query", world.query(item::<D>(draw)))?;
        log.value("cast", world.cast(draw.ray::<D>()))?;
    }
    log.list("iter", world.iter())
}

/// The memory starts at another offset each time, and holds the last structure's remains.
pub fn borrowed(log: &mut Log<'_>, draw: &mut Draw) -> fmt::Result {
    let mut memory = [0xA5; 512 * CAPACITY];
    let memory = &mut memory[draw.below(64) as usize..];
    let mut tree = BorrowedBvh::<3>::new_in(memory, CAPACITY).expect("the BVH fits");
    bvh_history!(log, draw, tree, CAPACITY);
    let mut tree = BorrowedLooseTree::<2>::new_in(memory, CAPACITY, config(draw)).expect("the loose tree fits");
    keyed_history!(log, draw, tree, CAPACITY);
    let mut world = BorrowedBroadPhase::<2>::new_in(memory, CAPACITY, PAIRS).expect("the broad phase fits");
    broad_history!(log, draw, world, CAPACITY);
    Ok(())
}

/// Order may depend on capacity, so this also shows that they grow alike where pointers differ in size.
#[cfg(feature = "std")]
pub fn growing(log: &mut Log<'_>, draw: &mut Draw) -> fmt::Result {
    let (mut bvh, mut loose) = (boxwood::Bvh2::new(), boxwood::LooseOctree::empty());
    let (mut dynamic, mut world) = (boxwood::DynamicAabbTree2::empty(), boxwood::BroadPhase3::new());
    bvh_history!(log, draw, bvh, CAPACITY);
    log.value("reset", loose.reset(config(draw)))?;
    keyed_history!(log, draw, loose, CAPACITY);
    dynamic_history!(log, draw, dynamic, CAPACITY);
    broad_history!(log, draw, world, CAPACITY);
    Ok(())
}
