//! What games do to a tree, with a count of the work that its queries do afterwards.
//!
//! The other models check answers. This one checks that a tree with a past looks at no more than [`MAX_RATIO`] times
//! the boxes that a new one of the same items does.

use std::array::from_fn;

use boxwood::{Aabb, Bvh, ItemId, Layers, LooseConfig, LooseTree, View};

use super::{Entry, Home, Keyed, Tape};
use crate::Rng;

/// The promise is about three, and a mean over a few queries is noisy.
pub const MAX_RATIO: f64 = 4.0;
/// The boxes of two nodes, which are nothing to any query.
const ALLOWANCE: f64 = 16.0;
/// The layer that few items are in at a time.
const RARE: Layers = Layers::from_bits(2);

/// The mean number of boxes that queries for these regions look at.
pub fn boxes_looked_at<const D: usize, Id: ItemId>(view: View<D, Id>, regions: &[Aabb<D>]) -> f64 {
    let mut looks = 0u32;
    for region in regions {
        let test = |aabb| {
            looks += 1;
            region.overlaps(aabb)
        };
        view.query_by(test).count();
    }
    f64::from(looks) / regions.len().max(1) as f64
}

/// Something that happens to many items. A `share` is one item in so many.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the variants describe their fields")]
pub enum Episode {
    /// The absent items arrive at random places.
    Spawn,
    /// The absent items arrive on a grid, row by row.
    SpawnInRows,
    /// The absent items leave one point, a few in each round, and fly outward.
    Emit { rounds: usize },
    /// In each round all items shake, and another share jumps to random places.
    Teleport { share: usize, rounds: usize },
    /// A share closes in on random goals in a cube whose side is the world's over `scale`.
    Gather { share: usize, rounds: usize, scale: f32 },
    /// A share swells at once by up to the world's side over `scale`, and shrinks in steps to somewhere in that box.
    Swell { share: usize, rounds: usize, scale: f32 },
    /// Each item keeps a speed of up to `speed` on top of a common `wind`, and wraps round at the walls.
    Drift { rounds: usize, speed: f32, wind: f32 },
    /// Each item is in a rare layer for a few turns.
    VisitRareLayer,
    /// All but a share go.
    Cull { share: usize },
}

impl Episode {
    /// Any episode.
    pub fn draw(tape: &mut Tape) -> Self {
        let (share, rounds) = (tape.pick(&[1, 1, 2, 5, 20, 200]), tape.pick(&[1, 2, 3, 6, 12, 40]));
        let scale = tape.pick(&[1.0, 3.0, 10.0, 300.0]);
        match tape.below(12) {
            0 => Self::Spawn,
            1 => Self::SpawnInRows,
            2 => Self::Emit { rounds },
            3 | 4 => Self::Teleport { share, rounds },
            5 | 6 => Self::Gather { share, rounds, scale },
            7 => Self::Swell { share, rounds, scale },
            8 | 9 => {
                Self::Drift { rounds, speed: tape.pick(&[0.02, 0.3, 2.0]), wind: tape.pick(&[0.0, 0.0, 0.5, 5.0]) }
            }
            10 => Self::VisitRareLayer,
            _ => Self::Cull { share },
        }
    }
}

/// A world of unit boxes, and the calls that tell a tree about it.
#[derive(Clone, Debug)]
pub struct History<const D: usize> {
    /// Whether moves go through `update_many`.
    pub in_batches: bool,
    /// How many items are removed and inserted again between two rounds of moves.
    pub respawns: usize,
    world: Aabb<D>,
    items: Vec<Option<(Aabb<D>, Layers)>>,
    rng: Rng,
}

impl<const D: usize> History<D> {
    /// An empty cube for up to `len` items.
    pub fn new(len: usize, world: Aabb<D>, seed: u64) -> Self {
        Self { in_batches: true, respawns: 0, world, items: vec![None; len], rng: Rng::new(seed) }
    }

    /// Makes an episode happen.
    pub fn play(&mut self, episode: Episode, tree: &mut dyn Keyed<D>) {
        let (side, len, world) = (self.side(), self.items.len(), self.world);
        let absent = Vec::from_iter((0..len).filter(|&id| self.items[id].is_none()));
        let mut rng = Rng::new(self.rng.u64());
        let units: Vec<[f32; D]> = (0..len).map(|_| rng.point(0.0, 1.0)).collect();
        let within = |aabb: Aabb<D>, id: usize| from_fn(|i| aabb.min[i] + (aabb.max[i] - aabb.min[i]) * units[id][i]);
        let velocity = |id: usize, speed: f32| units[id].map(|x| (2.0 * x - 1.0) * speed);
        match episode {
            Episode::Spawn => absent.iter().for_each(|&id| self.spawn(id, within(world, id), tree)),
            Episode::SpawnInRows => {
                let row = (len as f32).powf(1.0 / D as f32).ceil() as usize;
                for id in absent {
                    self.spawn(id, from_fn(|i| world.min[i] + (id / row.pow(i as u32) % row) as f32), tree);
                }
            }
            Episode::Emit { rounds } => {
                for batch in absent.chunks(absent.len().div_ceil(rounds).max(1)) {
                    batch.iter().for_each(|&id| self.spawn(id, world.center(), tree));
                    self.round(tree, |id, aabb| Some(aabb.translated(velocity(id, side / 2.0 / rounds as f32))));
                }
            }
            Episode::Teleport { share, rounds } => (0..rounds).for_each(|round| {
                self.round(tree, |id, aabb| {
                    let jumps = id % share == round % share;
                    Some(if jumps { unit_box(rng.point_in(world)) } else { aabb.translated(velocity(id, 0.01)) })
                });
            }),
            Episode::Gather { share, rounds, scale } => {
                let goal = Aabb::from_point(rng.point_in(world)).expanded(side / scale / 2.0);
                let step = 1.0 - (0.1 / scale).powf(1.0 / rounds as f32);
                let closer = |id, aabb| between(aabb, unit_box(within(goal, id)), step);
                (0..rounds).for_each(|_| self.round(tree, |id, aabb| (id % share == 0).then(|| closer(id, aabb))));
            }
            Episode::Swell { share, rounds, scale } => {
                self.round(tree, |id, aabb| (id % share == 0).then(|| aabb.expanded(side / scale)));
                let goals = Vec::from_iter((0..len).map(|id| self.items[id].map(|item| unit_box(within(item.0, id)))));
                for left in (1..=rounds).rev() {
                    let step = if left == 1 { 1.0 } else { 1.0 - (side / scale + 1.0).powf(-1.0 / rounds as f32) };
                    self.round(tree, |id, aabb| {
                        goals[id].filter(|_| id % share == 0).map(|to| between(aabb, to, step))
                    });
                }
            }
            Episode::Drift { rounds, speed, wind } => (0..rounds).for_each(|_| {
                self.round(tree, |id, aabb| {
                    let moved = aabb.translated(velocity(id, speed).map(|v| v + wind));
                    Some(unit_box(from_fn(|i| world.min[i] + (moved.min[i] - world.min[i]).rem_euclid(side - 1.0))))
                });
            }),
            Episode::VisitRareLayer => (0..len).for_each(|id| {
                self.set_layers(id, RARE, tree);
                id.checked_sub(10).into_iter().for_each(|id| self.set_layers(id, Layers::DEFAULT, tree));
            }),
            Episode::Cull { share } => (0..len).filter(|id| id % share != 0).for_each(|id| self.remove(id, tree)),
        }
    }

    /// The boxes that queries look at in `tree`, and in `fresh` once that is rebuilt from the items in a random order:
    /// first for items' own boxes, and then for all of the rare layer.
    pub fn work(&mut self, tree: &dyn Keyed<D>, fresh: &mut dyn Keyed<D>) -> [[f64; 2]; 2] {
        let entry = |(id, item): (u32, &Option<_>)| item.map(|(aabb, layers)| (id, aabb, layers));
        let mut entries: Vec<Entry<D>> = (0..).zip(&self.items).filter_map(entry).collect();
        self.rng.shuffle(&mut entries);
        fresh.rebuild(&mut entries.iter().copied()).expect(VALID);
        let regions = Vec::from_iter(entries.iter().take(100).map(|entry| entry.1));
        let views = [tree.view(), fresh.view()];
        [
            views.map(|view| boxes_looked_at(view, &regions)),
            views.map(|view| boxes_looked_at(view.only(RARE), &[self.world])),
        ]
    }

    /// Panics unless `tree` is valid, and its [`work`](Self::work) within the promise.
    #[track_caller]
    pub fn check(&mut self, tree: &dyn Keyed<D>, fresh: &mut dyn Keyed<D>, past: &dyn std::fmt::Debug) {
        tree.validate();
        for [old, new] in self.work(tree, fresh) {
            assert!(old <= MAX_RATIO * new + ALLOWANCE, "{old} boxes, and {new} in a new tree, after {past:?}");
        }
    }

    fn side(&self) -> f32 {
        self.world.max[0] - self.world.min[0]
    }

    fn inside(&self, aabb: Aabb<D>) -> Aabb<D> {
        let Aabb { min, max } = self.world;
        Aabb::new(
            from_fn(|i| aabb.min[i].clamp(min[i], max[i] - 1.0)),
            from_fn(|i| aabb.max[i].clamp(min[i] + 1.0, max[i])),
        )
    }

    fn spawn(&mut self, id: usize, corner: [f32; D], tree: &mut dyn Keyed<D>) {
        let aabb = self.inside(unit_box(corner));
        tree.insert(id as u32, aabb).expect(VALID);
        self.items[id] = Some((aabb, Layers::DEFAULT));
    }

    fn remove(&mut self, id: usize, tree: &mut dyn Keyed<D>) {
        assert_eq!(tree.remove(id as u32), self.items[id].take().map(|item| item.0));
    }

    fn set_layers(&mut self, id: usize, layers: Layers, tree: &mut dyn Keyed<D>) {
        if let Some(item) = &mut self.items[id] {
            item.1 = layers;
            tree.set_layers(id as u32, layers).expect(VALID);
        }
    }

    /// Respawns a few items where they are, and then moves those that `moved` has a new box for.
    fn round(&mut self, tree: &mut dyn Keyed<D>, mut moved: impl FnMut(usize, Aabb<D>) -> Option<Aabb<D>>) {
        for _ in 0..self.respawns {
            let id = self.rng.below(self.items.len());
            if let Some((aabb, _)) = self.items[id] {
                self.remove(id, tree);
                self.spawn(id, aabb.min, tree);
            }
        }
        let mut moves = Vec::new();
        for id in 0..self.items.len() {
            if let Some((aabb, layers)) = self.items[id]
                && let Some(aabb) = moved(id, aabb).map(|aabb| self.inside(aabb))
            {
                self.items[id] = Some((aabb, layers));
                moves.push((id as u32, aabb));
            }
        }
        if self.in_batches {
            tree.update_many(&mut moves.into_iter()).expect(VALID);
        } else {
            moves.into_iter().for_each(|(id, aabb)| tree.update(id, aabb).expect(VALID));
        }
    }
}

const VALID: &str = "the items are valid";

fn unit_box<const D: usize>(corner: [f32; D]) -> Aabb<D> {
    Aabb::new(corner, corner.map(|x| x + 1.0))
}

fn between<const D: usize>(from: Aabb<D>, to: Aabb<D>, step: f32) -> Aabb<D> {
    let mix = |a: [f32; D], b: [f32; D]| from_fn(|i| a[i] + (b[i] - a[i]) * step);
    Aabb::from_points([mix(from.min, to.min), mix(from.max, to.max)])
}

/// Plays an episode for each tape but the first, which chooses the world, on a tree of `len` items at most.
pub fn play_history<const D: usize>(is_loose: bool, len: usize, tapes: &[Tape]) {
    let mut setup = tapes.first().cloned().unwrap_or(Tape::seeded(0));
    let side = setup.pick(&[2.0, 4.0, 10.0, 300.0]) * (len as f32).powf(1.0 / D as f32).ceil();
    let origin = setup.pick(&[0.0, 0.0, -side / 2.0, 1e5]);
    let world = Aabb::new([origin; D], [origin + side; D]);
    let config = LooseConfig::new(world).looseness(setup.pick(&[1.0, 1.5, 2.0, 2.0]));
    let new = || -> Box<dyn Keyed<D>> {
        if is_loose { Box::new(LooseTree::new(config).expect(VALID)) } else { Box::new(Bvh::new()) }
    };
    let (mut tree, mut fresh, mut past) = (new(), new(), Vec::new());
    let mut history = History::new(len, world, setup.byte().into());
    history.play(setup.pick(&[Episode::Spawn, Episode::SpawnInRows]), &mut *tree);
    for mut tape in tapes.iter().skip(1).cloned() {
        let episode = Episode::draw(&mut tape);
        (history.in_batches, history.respawns) = (tape.one_in(2), tape.pick(&[0, 0, 1, len / 20]));
        past.push((episode, history.in_batches, history.respawns));
        history.play(episode, &mut *tree);
        history.check(&*tree, &mut *fresh, &(config, &past));
    }
}

/// [`play_history`] as a [`Runner`](super::Runner), small and short enough for a fuzzer. The storages share their
/// algorithms, so the home chooses the size.
pub fn run_history<const D: usize, const IS_LOOSE: bool>(home: Home, tapes: &[Tape]) {
    play_history::<D>(IS_LOOSE, [60, 300, 1000][home as usize], &tapes[..tapes.len().min(6)]);
}
