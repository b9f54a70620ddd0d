//! Fixed trees never allocate, and growing ones only to grow.

use std::hint::black_box;

use boxwood::fixed::{self, Inline};
use boxwood::{Aabb3, ItemId};
use boxwood::{
    Body, BorrowedBroadPhase, BorrowedBvh, BorrowedLooseTree, Layers, LooseConfig, Neighbor, Ray, Sphere, Sweep, View,
};
use boxwood_testkit::model::{Broad, Keyed};

use crate::allocator::allocations_in;
use crate::support::{scattered, world};

const ITEMS: usize = 100;
const PAIRS: usize = 1_000;

type Items = [(u32, Aabb3)];

fn ask_everything<Id: ItemId>(view: View<3, Id>) {
    let ray = Ray::between([-50.0; 3], [50.0; 3]);
    assert_eq!(view.query(world()).count(), ITEMS);
    black_box(view.only(Layers::DEFAULT).query(Sphere::new([0.0; 3], 30.0)).fill(&mut [Id::default(); 8]));
    black_box((view.cast(ray), view.cast(Sweep::new(world(), [1.0; 3])), view.cast_with(ray, |_, t| Some(t))));
    black_box((view.nearest([0.0; 3]), view.k_nearest([0.0; 3], f32::INFINITY, &mut [Neighbor::default(); 40])));
    black_box((view.bounds(), view.nodes().count(), view.query_by(|_| true).count()));
    view.for_each_pair(|a, b| _ = black_box((a, b)));
    view.for_each_pair_with(view, |a, b| _ = black_box((a, b)));
}

fn use_keyed(tree: &mut dyn Keyed<3>, [here, there]: [&Items; 2]) {
    here.iter().for_each(|&(id, aabb)| tree.insert(id, aabb).unwrap());
    there.iter().for_each(|&(id, aabb)| tree.update(id, aabb).unwrap());
    for frame in 0..20 {
        tree.update_many(&mut [here, there][frame % 2].iter().copied()).unwrap();
    }
    tree.optimize();
    tree.shift_origin([1.0; 3]);
    tree.rebuild(&mut here.iter().map(|&(id, aabb)| (id, aabb, Layers::ALL))).unwrap();
    tree.set_layers(0, Layers::DEFAULT).unwrap();
    ask_everything(tree.view());
    tree.validate();
    assert!(here.iter().all(|&(id, _)| tree.remove(id).is_some()));
    tree.clear();
}

fn use_broad(phase: &mut dyn Broad<3>, [here, there]: [&Items; 2]) {
    here.iter().for_each(|&(id, aabb)| phase.insert(id, aabb, Body::moving()).unwrap());
    for frame in 0..20 {
        phase.update_many(&mut [here, there][frame % 2].iter().copied()).unwrap();
        phase.set_body(frame as u32, Body::fixed()).unwrap();
        phase.step().unwrap();
    }
    ask_everything(phase.step_work().expect("it has trees").1);
    phase.validate();
    assert!(here.iter().all(|&(id, _)| phase.remove(id).is_some()));
    phase.step().unwrap();
}

/// Both kinds of dynamic tree have these methods, and no trait for them.
macro_rules! use_dynamic {
    ($tree:expr, $scenes:expr) => {{
        let [here, there] = $scenes;
        let proxies: [_; ITEMS] = std::array::from_fn(|i| $tree.insert(here[i].1, i).unwrap());
        proxies.iter().zip(there).for_each(|(&proxy, item)| _ = $tree.update(proxy, item.1).unwrap());
        ask_everything(boxwood::Queries::view(&$tree));
        assert!(proxies.iter().all(|&proxy| $tree.remove(proxy).is_some()));
    }};
}

#[test]
fn the_counter_sees_a_tree_grow() {
    assert!(allocations_in(|| boxwood::Bvh3::new().insert(0, world()).unwrap()) > 0);
}

#[test]
fn fixed_structures_never_allocate() {
    let (here, there) = (scattered(ITEMS as u32, 1), scattered(ITEMS as u32, 2));
    let scenes = [&here[..], &there[..]];
    let (config, mut memory) = (LooseConfig::new(world()), vec![0; BorrowedBroadPhase::<3>::bytes_for(ITEMS, PAIRS)]);
    let count = allocations_in(|| {
        use_keyed(&mut fixed::Bvh3::<ITEMS>::new(), scenes);
        use_keyed(&mut BorrowedBvh::new_in(&mut memory, ITEMS).unwrap(), scenes);
        use_keyed(&mut fixed::LooseOctree::<ITEMS>::new(config).unwrap(), scenes);
        use_keyed(&mut BorrowedLooseTree::new_in(&mut memory, ITEMS, config).unwrap(), scenes);
        use_broad(&mut BorrowedBroadPhase::new_in(&mut memory, ITEMS, PAIRS).unwrap(), scenes);
        let mut dynamic = fixed::DynamicAabbTree::<3, _, Inline<ITEMS>>::new(0.5).unwrap();
        use_dynamic!(dynamic, scenes);
    });
    assert_eq!(count, 0);
}

#[test]
fn growing_structures_with_room_never_allocate() {
    let (here, there) = (scattered(ITEMS as u32, 1), scattered(ITEMS as u32, 2));
    let scenes = [&here[..], &there[..]];
    let mut bvh = boxwood::Bvh::with_capacity(ITEMS).unwrap();
    let mut loose = boxwood::LooseTree::with_capacity(LooseConfig::new(world()), ITEMS).unwrap();
    let mut dynamic = boxwood::DynamicAabbTree::with_capacity(0.5, ITEMS).unwrap();
    let mut phase = boxwood::BroadPhase::with_capacity(ITEMS).unwrap();
    phase.reserve_pairs(PAIRS).unwrap();
    let count = allocations_in(|| {
        for _ in 0..2 {
            use_keyed(&mut bvh, scenes);
            use_keyed(&mut loose, scenes);
            use_broad(&mut phase, scenes);
            use_dynamic!(dynamic, scenes);
        }
    });
    assert_eq!(count, 0);
}

#[test]
fn a_rollback_allocates_nothing() {
    fn rollback<T: Clone>(mut tree: T, fill: impl Fn(&mut T, u32, Aabb3)) -> usize {
        let items = scattered(ITEMS as u32, 1);
        let mut snapshot = tree.clone();
        allocations_in(|| {
            items.iter().for_each(|&(id, aabb)| fill(&mut tree, id, aabb));
            snapshot.clone_from(&tree);
            tree.clone_from(&snapshot);
        })
    }
    let loose = boxwood::LooseTree::with_capacity(LooseConfig::new(world()), ITEMS).unwrap();
    let counts = [
        rollback(boxwood::Bvh::with_capacity(ITEMS).unwrap(), |tree, id, aabb| tree.insert(id, aabb).unwrap()),
        rollback(loose, |tree, id, aabb| tree.insert(id, aabb).unwrap()),
        rollback(boxwood::DynamicAabbTree::with_capacity(0.5, ITEMS).unwrap(), |tree, id, aabb| {
            tree.insert(aabb, id as usize).unwrap();
        }),
        rollback(boxwood::BroadPhase::with_capacity(ITEMS).unwrap(), |phase, id, aabb| {
            phase.insert(id, aabb, Body::moving()).unwrap();
        }),
    ];
    assert_eq!(counts, [0; 4]);
}

#[test]
fn growth_is_geometric() {
    let (mut tree, items) = (boxwood::Bvh3::new(), scattered(10_000, 1));
    let mut growths = 0;
    for &(id, aabb) in &items {
        growths += usize::from(allocations_in(|| tree.insert(id, aabb).unwrap()) > 0);
    }
    assert!(growths <= 14, "{growths}");
}
