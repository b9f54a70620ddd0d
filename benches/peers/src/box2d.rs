//! Box2D's `b2DynamicTree`.
#![allow(unsafe_code, reason = "Box2D is a C library")]

use std::ffi::{c_int, c_void};

use boxdd_sys::ffi::*;
use boxwood_geom::Aabb2;

use crate::slab::{Slab, distance_sq};
use crate::{Job, Move, RAY_REACH, Round, Shot, Task, each, mark, or_miss, pair_mark};

/// Moves items as a Box2D world does: by `EnlargeProxy`, and then a partial `Rebuild`.
pub fn enter<'a>(job: &'a Job<2>) -> Option<Round<'a>> {
    let overlaps = |tree: Tree, queries| each(queries, move |aabb| tree.overlap(aabb) as f64);
    Some(match &job.task {
        Task::Insert => job.builds(|_| Tree::inserted(job, 0.0), |tree, aabb| tree.overlap(aabb)),
        Task::Overlap(queries) => overlaps(Tree::optimized(job), queries),
        Task::OverlapInserted(queries) => overlaps(Tree::inserted(job, 0.0), queries),
        Task::Within(spheres) => {
            let tree = Tree::optimized(job);
            each(spheres, move |sphere| {
                let touches = |id| distance_sq(job.boxes[id as usize], sphere.center()) <= sphere.radius().powi(2);
                tree.sum(sphere.aabb(), |id| if touches(id) { mark(id) } else { 0 }) as f64
            })
        }
        Task::Cast(shots) => {
            let tree = Tree::optimized(job);
            each(shots, move |shot| tree.first_hit(shot, None))
        }
        Task::Sweep { shots, half_size } => {
            let tree = Tree::optimized(job);
            each(shots, move |shot| tree.first_hit(shot, Some(*half_size)))
        }
        Task::Pierce(shots) => {
            let tree = Tree::optimized(job);
            each(shots, move |shot| {
                let (slab, mut sum) = (Slab::ray(shot), 0);
                tree.cast(shot, None, |id| {
                    sum += slab.entry(job.boxes[id as usize]).map_or(0, |_| mark(id));
                    None
                });
                sum as f64
            })
        }
        Task::FrameAll(motion) => job.frames(
            motion,
            || Tree::optimized(job),
            |tree, moves| {
                tree.update::<false>(moves);
                moves.iter().map(|&(a, aabb)| tree.sum(aabb, |b| if a < b { pair_mark(a, b) } else { 0 })).sum()
            },
        ),
        _ => return moving::<false>(job),
    })
}

/// Moves items by `MoveProxy`, which removes and inserts them.
pub fn enter_reinserting<'a>(job: &'a Job<2>) -> Option<Round<'a>> {
    moving::<true>(job)
}

fn moving<'a, const REINSERT: bool>(job: &'a Job<2>) -> Option<Round<'a>> {
    Some(match &job.task {
        Task::FrameFew(motion) => job.frames(
            motion,
            || Tree::optimized(job),
            |tree, moves| {
                tree.update::<REINSERT>(moves);
                moves.iter().map(|&(_, aabb)| tree.overlap(aabb)).sum()
            },
        ),
        Task::FatMove(motion, margin) => job.moves(
            motion,
            || Tree::inserted(job, *margin),
            Tree::update::<REINSERT>,
            |tree, aabb| tree.overlap(aabb),
        ),
        Task::FatOverlap(motion, margin, queries) => {
            let tree = job.after(motion, Tree::inserted(job, *margin), Tree::update::<REINSERT>);
            each(queries, move |aabb| tree.overlap(aabb) as f64)
        }
        _ => return None,
    })
}

/// `raw` is a live tree, and `proxies` are its leaves, by id.
struct Tree {
    raw: b2DynamicTree,
    proxies: Vec<c_int>,
    fat_boxes: Vec<Aabb2>,
    margin: f32,
}

impl Tree {
    fn inserted(job: &Job<2>, margin: f32) -> Self {
        let fat_boxes: Vec<_> = job.boxes.iter().map(|aabb| aabb.expanded(margin)).collect();
        // SAFETY: any capacity is valid.
        let mut raw = unsafe { b2DynamicTree_Create(fat_boxes.len() as c_int) };
        // SAFETY: the tree is live.
        let create = |(&aabb, id)| unsafe { b2DynamicTree_CreateProxy(&mut raw, native(aabb), 1, id) };
        let proxies = fat_boxes.iter().zip(0..).map(create).collect();
        Self { raw, proxies, fat_boxes, margin }
    }

    fn optimized(job: &Job<2>) -> Self {
        let mut tree = Self::inserted(job, 0.0);
        // SAFETY: the tree is live.
        unsafe { b2DynamicTree_Rebuild(&mut tree.raw, true) };
        tree
    }

    fn update<const REINSERT: bool>(&mut self, moves: &[Move<2>]) {
        for &(id, aabb) in moves {
            let fat = &mut self.fat_boxes[id as usize];
            if !fat.contains(aabb) {
                *fat = aabb.expanded(self.margin);
                let set_box = if REINSERT { b2DynamicTree_MoveProxy } else { b2DynamicTree_EnlargeProxy };
                // SAFETY: the tree is live, and the proxy is one of its leaves.
                unsafe { set_box(&mut self.raw, self.proxies[id as usize], native(*fat)) };
            }
        }
        if !REINSERT {
            // SAFETY: the tree is live.
            unsafe { b2DynamicTree_Rebuild(&mut self.raw, false) };
        }
    }

    fn overlap(&self, aabb: Aabb2) -> u64 {
        self.sum(aabb, mark)
    }

    /// The sum of `value` over the items that overlap `aabb`.
    fn sum<F: Fn(u32) -> u64>(&self, aabb: Aabb2, value: F) -> u64 {
        unsafe extern "C" fn found<F: Fn(u32) -> u64>(_: c_int, id: u64, context: *mut c_void) -> bool {
            // SAFETY: `context` is the tuple below, which nothing else uses during the query.
            let (sum, value) = unsafe { &mut *context.cast::<(u64, F)>() };
            *sum += value(id as u32);
            true
        }
        let mut context = (0_u64, value);
        // SAFETY: the tree is live, and the context has the type that the callback expects.
        unsafe { b2DynamicTree_QueryAll(&self.raw, native(aabb), Some(found::<F>), (&raw mut context).cast()) };
        context.0
    }

    fn first_hit(&self, shot: Shot<2>, half_size: Option<f32>) -> f64 {
        let (slab, mut first) = (Slab::sweep(shot, half_size.unwrap_or(0.0)), None);
        self.cast(shot, half_size, |id| {
            let t = slab.entry(self.fat_boxes[id as usize]).filter(|&t| first.is_none_or(|first| t < first))?;
            first = Some(t);
            first
        });
        or_miss(first)
    }

    /// Casts a ray, or a square of `half_size`. A t from `hit` shortens the cast.
    fn cast<F: FnMut(u32) -> Option<f32>>(&self, (origin, direction): Shot<2>, half_size: Option<f32>, mut hit: F) {
        unsafe extern "C" fn found<I, F: FnMut(u32) -> Option<f32>>(
            _: *const I,
            _: c_int,
            id: u64,
            hit: *mut c_void,
        ) -> f32 {
            // SAFETY: `hit` is the closure below, which nothing else uses during the cast.
            let hit = unsafe { &mut *hit.cast::<F>() };
            hit(id as u32).unwrap_or(-1.0)
        }
        let (translation, context) = (vector(direction), (&raw mut hit).cast());
        if let Some(half_size) = half_size {
            let box_ = native(Aabb2::from_point(origin).expanded(half_size));
            let input = b2BoxCastInput { box_, translation, maxFraction: RAY_REACH };
            // SAFETY: the tree is live, and the context has the type that the callback expects.
            unsafe { b2DynamicTree_BoxCast(&self.raw, &input, u64::MAX, Some(found::<_, F>), context) };
        } else {
            let input = b2RayCastInput { origin: vector(origin), translation, maxFraction: RAY_REACH };
            // SAFETY: as above.
            unsafe { b2DynamicTree_RayCast(&self.raw, &input, u64::MAX, Some(found::<_, F>), context) };
        }
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        // SAFETY: the tree is live, and is not used again.
        unsafe { b2DynamicTree_Destroy(&mut self.raw) };
    }
}

fn vector([x, y]: [f32; 2]) -> b2Vec2 {
    b2Vec2 { x, y }
}

fn native(aabb: Aabb2) -> b2AABB {
    b2AABB { lowerBound: vector(aabb.min), upperBound: vector(aabb.max) }
}
