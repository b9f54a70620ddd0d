//! What a contender is asked to do, and the loops that time it.

use boxwood_geom::{Aabb, Frustum, Sphere};

use crate::{Motion, Move, Round};

/// Rays and sweeps run from t = 0 to here, and meet what they aim at by t = 1.
pub const RAY_REACH: f32 = 1.5;

/// How many items [`Task::Neighbors`] asks for.
pub const NEIGHBORS: usize = 8;

/// Queries in a lap: enough to dwarf the clock, few enough that some round runs them undisturbed.
const LAP: usize = 500;

/// A library, used in one way.
#[derive(Clone, Copy, Debug)]
pub struct Contender<const D: usize> {
    /// Its name in the tables.
    pub name: &'static str,
    /// Prepares for a job, off the clock, or declines one that the library has no means to do.
    pub enter: for<'a> fn(&'a Job<'a, D>) -> Option<Round<'a>>,
}

/// A task on a set of items, whose ids are their indices.
#[derive(Debug)]
pub struct Job<'a, const D: usize> {
    /// The items, before any move.
    pub boxes: &'a [Aabb<D>],
    /// What to do with them.
    pub task: Task<D>,
    /// Box queries, off the clock, that check a tree after a task with no answers of its own.
    pub probes: Vec<Aabb<D>>,
}

/// An origin and a direction. Making a ray of them, reciprocal and all, is on the clock.
pub type Shot<const D: usize> = ([f32; D], [f32; D]);

/// The work, and its answers. A set of items is the sum of their [`mark`]s, and a miss is infinity.
/// Queries run on the best tree that the contender can build, unless the task says otherwise.
#[derive(Debug)]
pub enum Task<const D: usize> {
    /// Build a tree, as fast as possible.
    Build,
    /// Build a tree by the surface area heuristic.
    BuildBest,
    /// Insert the items one by one into a new tree.
    Insert,
    /// The items that overlap each box.
    Overlap(Vec<Aabb<D>>),
    /// The same, on the tree that insertion left.
    OverlapInserted(Vec<Aabb<D>>),
    /// The items that touch each sphere.
    Within(Vec<Sphere<D>>),
    /// The items that no plane of each frustum excludes.
    Cull(Vec<Frustum>),
    /// The t of each ray's first hit.
    Cast(Vec<Shot<D>>),
    /// The items that each ray hits.
    Pierce(Vec<Shot<D>>),
    /// The t of the first hit of a cube that is centred on each ray.
    Sweep {
        /// The paths of the centre.
        shots: Vec<Shot<D>>,
        /// Half of the cube's side.
        half_size: f32,
    },
    /// The squared distance from each point to its nearest item.
    Nearest(Vec<[f32; D]>),
    /// The same, to the last of its [`NEIGHBORS`] nearest.
    Neighbors(Vec<[f32; D]>),
    /// Move items, one call each.
    Move(Motion<D>),
    /// Move every item, then sum the [`pair_mark`]s of those that overlap.
    FrameAll(Motion<D>),
    /// Move some items, then query with each one's box.
    FrameFew(Motion<D>),
    /// Insert boxes that are fat by a margin, and then fatten anew each that its item leaves.
    FatMove(Motion<D>, f32),
    /// The fat boxes that overlap each box, on the tree that [`Task::FatMove`] left.
    FatOverlap(Motion<D>, f32, Vec<Aabb<D>>),
    /// Move some bodies, then sum the [`event_mark`]s of the pairs that began and ended. Bodies
    /// from the given id on are fixed.
    Step(Motion<D>, u32),
}

/// What an item adds to the checksum of a set.
#[inline]
pub fn mark(id: u32) -> u64 {
    u64::from(id) + 1
}

/// What a pair adds to a checksum, in either order.
#[inline]
pub fn pair_mark(a: u32, b: u32) -> u64 {
    mark(a) * mark(b)
}

/// What a pair that began or ended adds to a checksum.
#[inline]
pub fn event_mark(a: u32, b: u32, began: bool) -> u64 {
    pair_mark(a, b) << u32::from(began)
}

/// The answer for a distance or a t that may be missing.
#[inline]
pub fn or_miss(value: Option<f32>) -> f64 {
    value.map_or(f64::INFINITY, f64::from)
}

/// A round that answers each of `queries`.
pub fn each<'a, Q: Copy>(queries: &'a [Q], mut answer: impl FnMut(Q) -> f64 + 'a) -> Round<'a> {
    Box::new(move |clock| {
        clock.answers.reserve(queries.len());
        for batch in queries.chunks(LAP) {
            clock.lap(|answers| answers.extend(batch.iter().map(|&query| answer(query))));
            if clock.is_lost() {
                return;
            }
        }
    })
}

impl<'a, const D: usize> Job<'a, D> {
    /// The items with their ids.
    pub fn items(&self) -> impl ExactSizeIterator<Item = Move<D>> + use<'a, D> {
        self.boxes.iter().enumerate().map(|(id, &aabb)| (id as u32, aabb))
    }

    /// A round that makes a tree, and may take the last round's to reuse its memory.
    pub fn builds<T: 'a>(
        &'a self,
        mut build: impl FnMut(&mut Option<T>) -> T + 'a,
        overlap: impl Fn(&mut T, Aabb<D>) -> u64 + 'a,
    ) -> Round<'a> {
        let mut last = None;
        Box::new(move |clock| {
            let mut tree = clock.lap(|_| build(&mut last));
            clock.answers.extend(self.probes.iter().map(|&probe| overlap(&mut tree, probe) as f64));
            last = Some(tree);
        })
    }

    /// A round that starts afresh, off the clock, and takes a checksum from each frame.
    pub fn frames<T>(
        &'a self,
        motion: &'a Motion<D>,
        start: impl Fn() -> T + 'a,
        frame: impl Fn(&mut T, &[Move<D>]) -> u64 + 'a,
    ) -> Round<'a> {
        Box::new(move |clock| {
            let mut state = start();
            motion.play(self.boxes, |moves| {
                // The low bits, which an f64 holds exactly.
                clock.lap(|answers| answers.push(f64::from(frame(&mut state, moves) as u32)));
                !clock.is_lost()
            });
        })
    }

    /// As [`Self::frames`], for frames that only move items.
    pub fn moves<T>(
        &'a self,
        motion: &'a Motion<D>,
        start: impl Fn() -> T + 'a,
        frame: impl Fn(&mut T, &[Move<D>]) + 'a,
        overlap: impl Fn(&mut T, Aabb<D>) -> u64 + 'a,
    ) -> Round<'a> {
        Box::new(move |clock| {
            let mut tree = start();
            motion.play(self.boxes, |moves| {
                clock.lap(|_| frame(&mut tree, moves));
                true
            });
            clock.answers.extend(self.probes.iter().map(|&probe| overlap(&mut tree, probe) as f64));
        })
    }

    /// `tree` after all of `motion`.
    pub fn after<T>(&self, motion: &Motion<D>, mut tree: T, frame: impl Fn(&mut T, &[Move<D>])) -> T {
        motion.play(self.boxes, |moves| {
            frame(&mut tree, moves);
            true
        });
        tree
    }
}
