//! The structures that hold boxes, each with a crowd that moves.

use core::hint::black_box;

use boxwood_core::prelude::*;
use boxwood_core::{
    Aabb2, BroadPhase2, BroadPhase3, Bvh2, Bvh3, DynamicAabbTree2, DynamicAabbTree3, LooseConfig, LooseOctree,
    LooseQuadtree, SweepAndPrune2, SweepAndPrune3,
};
use boxwood_firmware::{Cost, Crowd, Meter, play_frames};

use crate::{Part, ram_per_item};

pub const FRAME: &str = "a frame";
const MOVE_AND_QUERY: &str = "each item moves, and makes a box query";
/// The most instructions for a frame of the sweep and prune on the Cortex-M4F, in a square level or a tall one.
const MOST_FOR_SWEEP_AND_PRUNE: u32 = 30_000;

#[inline(never)]
pub fn measure(meter: Meter) {
    let sweeps = [(1.0, 1), (1.0, 1000), (8.0, 1)].map(|(stretch, id_step)| {
        play_frames!(meter, SweepAndPrune2::<100, 200>::new(), Crowd::<100>::new(100, stretch), 100, id_step)
    });
    let (with_trees, events) = play_frames!(meter, BroadPhase2::<100, 200>::new(), Crowd::<100>::new(100, 1.0), 100, 1);
    assert!(events != 0 && events == sweeps[0].1, "the two broad phases disagree");
    let worst = sweeps[0].0.instructions.max(sweeps[2].0.instructions);
    assert!(!cfg!(target_abi = "eabihf") || worst <= MOST_FOR_SWEEP_AND_PRUNE, "too slow: {sweeps:?}");
    for ((cost, _), work) in sweeps.into_iter().zip([FRAME, "a frame, with gaps between the ids"]) {
        let (name, ram) = ("`SweepAndPrune2<100, 200>`", size_of::<SweepAndPrune2<100, 200>>());
        let ram_per_item = ram_per_item!(SweepAndPrune2<N, 0>, SweepAndPrune3<N, 0>);
        Part { program: "sweep_and_prune2", name, work, ram, ram_per_item }.print(cost);
    }
    let (name, ram) = ("`BroadPhase2<100, 200>`", size_of::<BroadPhase2<100, 200>>());
    let ram_per_item = ram_per_item!(BroadPhase2<N, 0>, BroadPhase3<N, 0>);
    Part { program: "broad_phase2", name, work: FRAME, ram, ram_per_item }.print(with_trees);

    bvh::<256>(meter, "bvh2", "`Bvh2<256>`");
    bvh::<512>(meter, "large_bvh2", "`Bvh2<512>`");
    loose(meter);
    dynamic(meter);
}

/// The mean cost of a frame in which each item moves, and then makes a query.
fn move_and_query<const N: usize, T: Queries<2>>(
    meter: Meter,
    tree: &mut T,
    mut insert: impl FnMut(&mut T, usize, Aabb2),
    mut update: impl FnMut(&mut T, usize, Aabb2),
) -> Cost {
    let mut crowd = Crowd::<N>::new(N, 1.0);
    crowd.boxes.iter().enumerate().for_each(|(index, &aabb)| insert(tree, index, aabb));
    crowd.play(meter, &mut |boxes| {
        boxes.iter().enumerate().for_each(|(index, &aabb)| update(tree, index, aabb));
        boxes.iter().flat_map(|&aabb| tree.query(aabb).last()).for_each(|id| _ = black_box(id));
    })
}

#[inline(never)]
fn bvh<const N: usize>(meter: Meter, program: &'static str, name: &'static str) {
    let cost = move_and_query::<N, _>(
        meter,
        &mut Bvh2::<N>::new(),
        |tree, index, aabb| tree.insert(index as u32, aabb).unwrap(),
        |tree, index, aabb| tree.update(index as u32, aabb).unwrap(),
    );
    let ram_per_item = ram_per_item!(Bvh2<N>, Bvh3<N>);
    Part { program, name, work: MOVE_AND_QUERY, ram: size_of::<Bvh2<N>>(), ram_per_item }.print(cost);
}

#[inline(never)]
fn loose(meter: Meter) {
    let mut tree = LooseQuadtree::<100>::empty();
    tree.reset(LooseConfig::new(Aabb2::new([0.0; 2], [40.0; 2]))).unwrap();
    let cost = move_and_query::<100, _>(
        meter,
        &mut tree,
        |tree, index, aabb| tree.insert(index as u32, aabb).unwrap(),
        |tree, index, aabb| tree.update(index as u32, aabb).unwrap(),
    );
    let (name, ram_per_item) = ("`LooseQuadtree<100>`", ram_per_item!(LooseQuadtree<N>, LooseOctree<N>));
    Part { program: "loose_quadtree", name, work: MOVE_AND_QUERY, ram: size_of_val(&tree), ram_per_item }.print(cost);
}

#[inline(never)]
fn dynamic(meter: Meter) {
    let (mut tree, proxies) = (DynamicAabbTree2::<u32, 100>::empty(), [const { core::cell::OnceCell::new() }; 100]);
    tree.reset(0.2).unwrap();
    let cost = move_and_query::<100, _>(
        meter,
        &mut tree,
        |tree, index, aabb| proxies[index].set(tree.insert(aabb, 0).unwrap()).unwrap(),
        |tree, index, aabb| _ = tree.update(*proxies[index].get().unwrap(), aabb).unwrap(),
    );
    let ram_per_item = ram_per_item!(DynamicAabbTree2<u32, N>, DynamicAabbTree3<u32, N>);
    let (name, ram) = ("`DynamicAabbTree2<u32, 100>`", size_of_val(&tree));
    Part { program: "dynamic_tree2", name, work: MOVE_AND_QUERY, ram, ram_per_item }.print(cost);
}
