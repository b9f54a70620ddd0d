//! The cost of changing each structure.

use core::array;

use boxwood_core::prelude::*;
use boxwood_core::{Aabb, Body, BroadPhase, Bvh, DynamicAabbTree, Error, Inline, LooseConfig, LooseTree, Proxy};
use fastrand::Rng;

use crate::ledger::Ledger;
use crate::queries::{self, Tally};
use crate::scene::{Scene, nudged};

/// The most queries of each kind in a scene that is there only for its depth.
const AWKWARD_QUERIES: usize = 32;
/// Enough for a level. The other scenes overflow it, which is measured too.
const PAIRS: usize = 1024;

/// One of each structure. They are all zeros, which shows in the program's empty `.data`.
pub struct Trees<const D: usize, const N: usize> {
    bvh: Bvh<D, Inline<N>>,
    snapshot: Bvh<D, Inline<N>>,
    loose: LooseTree<D, Inline<N>>,
    dynamic: DynamicAabbTree<D, u32, Inline<N>>,
    broad: BroadPhase<D, Inline<N>, Inline<PAIRS>>,
}

/// Where each item starts, where it is a frame later, and a place far from there.
struct Places<const D: usize, const N: usize> {
    start: [Aabb<D>; N],
    near: [Aabb<D>; N],
    far: [Aabb<D>; N],
}

fn items<const D: usize>(boxes: &[Aabb<D>]) -> impl Iterator<Item = (u32, Aabb<D>)> {
    (0..boxes.len() as u32).zip(boxes.iter().copied())
}

impl<const D: usize, const N: usize> Trees<D, N> {
    pub const fn new() -> Self {
        Self {
            bvh: Bvh::<D, Inline<N>>::new(),
            snapshot: Bvh::<D, Inline<N>>::new(),
            loose: LooseTree::empty(),
            dynamic: DynamicAabbTree::empty(),
            broad: BroadPhase::<D, Inline<N>, Inline<PAIRS>>::new(),
        }
    }

    #[inline(never)]
    pub fn measure(&mut self, ledger: &mut Ledger, scene: Scene) {
        ledger.dimension = (scene == Scene::Level).then_some(D);
        let rng = &mut Rng::with_seed(1);
        let start = array::from_fn(|index| scene.item(index, rng));
        let near = start.map(|aabb| nudged(aabb, rng));
        let mut far = array::from_fn(|index| scene.item(index, rng));
        (1..N).for_each(|last| far.swap(last, rng.u32(..=last as u32) as usize));
        let places = Places { start, near, far };
        let regions = &places.far[..if scene == Scene::Level { N } else { AWKWARD_QUERIES }];

        self.measure_bvh(ledger, &places, regions);
        self.measure_loose(ledger, &places, regions, scene);
        self.measure_dynamic(ledger, &places);
        self.measure_broad(ledger, &places, scene);
    }

    fn measure_bvh(&mut self, ledger: &mut Ledger, Places { start, near, far }: &Places<D, N>, regions: &[Aabb<D>]) {
        let Self { bvh, snapshot, .. } = self;
        bvh.clear();
        ledger.call("`Bvh::insert`", N, |i| bvh.insert(i as u32, start[i]).unwrap());
        queries::race(ledger, bvh.view(), start, regions);
        queries::measure(ledger, bvh.view(), regions);

        ledger.call("`Bvh::clone_from`", 1, |_| snapshot.clone_from(bvh));
        ledger.call("`Bvh::update`, near", N, |i| bvh.update(i as u32, near[i]).unwrap());
        ledger.call("`Bvh::update`, far", N, |i| bvh.update(i as u32, far[i]).unwrap());
        ledger.call("`Bvh::remove`", N, |i| bvh.remove(i as u32).unwrap());
        ledger.call("`Bvh::copy_from`", 1, |_| bvh.copy_from(snapshot).unwrap());
        ledger.call("`Bvh::validate`", 1, |_| bvh.validate().unwrap());
        ledger.call("`Bvh::update_many`, all near", 1, |_| bvh.update_many(items(near)).unwrap());
        ledger.call("`Bvh::update_many`, all far", 1, |_| bvh.update_many(items(far)).unwrap());
        ledger.call("`Bvh::rebuild`", 1, |_| bvh.rebuild(items(start)).unwrap());
        ledger.call("`Bvh::optimize`", 1, |_| bvh.optimize());
        ledger.call("`Bvh::shift_origin`", 1, |_| bvh.shift_origin([1.0; D]).unwrap());
    }

    fn measure_loose(&mut self, ledger: &mut Ledger, places: &Places<D, N>, regions: &[Aabb<D>], scene: Scene) {
        let (loose, Places { start, near, far }) = (&mut self.loose, places);
        let config = LooseConfig::new(scene.bounds());
        loose.reset(if scene == Scene::Level { config } else { config.max_depth(24).max_items_per_node(1) }).unwrap();
        ledger.call("`LooseTree::insert`", N, |i| loose.insert(i as u32, start[i]).unwrap());
        ledger.query("`LooseTree::query`, a box", regions.len(), |i| Tally::of(loose.query(regions[i])));
        ledger.call("`LooseTree::update`, near", N, |i| loose.update(i as u32, near[i]).unwrap());
        ledger.call("`LooseTree::update`, far", N, |i| loose.update(i as u32, far[i]).unwrap());
        ledger.call("`LooseTree::validate`", 1, |_| loose.validate().unwrap());
        ledger.call("`LooseTree::rebuild`", 1, |_| loose.rebuild(items(start)).unwrap());
        ledger.call("`LooseTree::remove`", N, |i| loose.remove(i as u32).unwrap());
    }

    fn measure_dynamic(&mut self, ledger: &mut Ledger, Places { start, near, far }: &Places<D, N>) {
        let (dynamic, mut proxies) = (&mut self.dynamic, [Proxy::default(); N]);
        dynamic.reset(0.2).unwrap();
        ledger.call("`DynamicAabbTree::insert`", N, |i| proxies[i] = dynamic.insert(start[i], i as u32).unwrap());
        ledger.call("`DynamicAabbTree::update`, near", N, |i| dynamic.update(proxies[i], near[i]).unwrap());
        ledger.call("`DynamicAabbTree::update`, far", N, |i| dynamic.update(proxies[i], far[i]).unwrap());
        ledger.call("`DynamicAabbTree::remove`", N, |i| dynamic.remove(proxies[i]).unwrap());
    }

    fn measure_broad(&mut self, ledger: &mut Ledger, Places { start, near, far }: &Places<D, N>, scene: Scene) {
        let broad = &mut self.broad;
        let step = |broad: &mut BroadPhase<D, Inline<N>, Inline<PAIRS>>| {
            let outcome = broad.step();
            assert!(outcome.is_ok() || (outcome == Err(Error::PairsFull) && scene != Scene::Level));
        };
        broad.clear();
        ledger.call("`BroadPhase::insert`", N, |i| broad.insert(i as u32, start[i], Body::moving()).unwrap());
        ledger.call("`BroadPhase::step`, all new", 1, |_| step(broad));
        ledger.call("`BroadPhase::update_many`, all near", 1, |_| broad.update_many(items(near)).unwrap());
        ledger.call("`BroadPhase::step`, all moved", 1, |_| step(broad));
        broad.update_many(items(&far[..8])).unwrap();
        ledger.call("`BroadPhase::step`, 8 moved", 1, |_| step(broad));
        ledger.call("`BroadPhase::validate`", 1, |_| broad.validate().unwrap());
        ledger.call("`BroadPhase::remove`", N, |i| broad.remove(i as u32).unwrap());
    }
}
