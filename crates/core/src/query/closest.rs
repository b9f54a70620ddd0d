//! The traversal behind casts and nearest queries: nearest child first, under a limit that shrinks.

use core::borrow::Borrow;

use boxwood_geom::internal::{Distances, Mask, Metric, WideAabb};

use super::overlap::Walk;
use super::source::{Forest, NodeSource, WideNode};
use crate::tree::{LaneId, NodeId};

/// This search waits for each node in turn, so prefetching pays as soon as a tree is too large for the near caches.
const CACHED_MIB: usize = 4;

/// The levels whose remaining lanes can wait their turn: all of a `Bvh`'s or a baked tree's. What lies deeper, in a
/// loose tree, is searched without order.
const LEVELS: usize = 16;

/// The lanes of a node that wait their turn.
pub(crate) trait Queue: Copy {
    const NONE: Self;

    /// Removes the next lane that is within `limit`, and returns it with its distance, or 0 if it keeps none.
    fn pop(&mut self, limit: f32) -> Option<(usize, f32)>;

    fn within(&self, limit: f32) -> Mask;

    /// Whether it is worth coming back to. It may be so without a lane within `limit`.
    fn any_within(&self, limit: f32) -> bool;
}

/// The nearest goes first.
impl Queue for Distances {
    const NONE: Self = Self::NONE;

    #[inline(always)]
    fn pop(&mut self, limit: f32) -> Option<(usize, f32)> {
        self.take_nearest(limit)
    }

    #[inline(always)]
    fn within(&self, limit: f32) -> Mask {
        self.within(limit)
    }

    #[inline(always)]
    fn any_within(&self, limit: f32) -> bool {
        self.any_within(limit)
    }
}

/// What chooses and orders the lanes that a search enters: any [`Metric`], or a mesh's own test.
pub(crate) trait Ranking<const D: usize>: Copy {
    type Queue: Queue;

    /// Those of `lanes` that are within `limit`.
    fn rank(&self, boxes: &WideAabb<D>, lanes: Mask, limit: f32) -> Self::Queue;
}

#[derive(Clone, Copy)]
struct Nearest<M>(M);

impl<const D: usize, M: Metric<D>> Ranking<D> for Nearest<M> {
    type Queue = Distances;

    #[inline(always)]
    fn rank(&self, boxes: &WideAabb<D>, lanes: Mask, limit: f32) -> Distances {
        self.0.distances(boxes, lanes, limit)
    }
}

impl<const D: usize, S: NodeSource<D>> Forest<D, S> {
    /// Offers `visit` the link and distance of every item within the limit, which is whatever `visit` last returned.
    ///
    /// Only what is strictly farther is pruned, so `visit` sees every tie.
    #[inline(always)]
    pub fn closest(self, metric: impl Metric<D>, limit: f32, mut visit: impl FnMut(u32, f32) -> f32) {
        self.descend(
            Nearest(metric),
            limit,
            #[inline(always)]
            |link, distance| Some(visit(link, distance)),
        );
    }

    /// [`closest`](Self::closest) in the order of any ranking, until `visit` returns no limit.
    #[inline(always)]
    pub fn descend<R: Ranking<D>>(
        self,
        ranking: R,
        mut limit: f32,
        mut visit: impl FnMut(u32, f32) -> Option<f32>,
    ) -> Option<()> {
        let mut waiting = [R::Queue::NONE; LEVELS];
        let mut parents = [NodeId::ROOT; LEVELS];
        let [mut nodes, mut second_tree] = self.trees;
        loop {
            if !nodes.is_empty() {
                let mut node = nodes.node(NodeId::ROOT);
                let (mut id, mut lanes, mut len) = (NodeId::ROOT, self.rank(&ranking, node, limit), 0);
                loop {
                    let Some((lane, distance)) = lanes.pop(limit) else {
                        if len == 0 {
                            break;
                        }
                        len -= 1;
                        (id, lanes) = (parents[len % LEVELS], waiting[len % LEVELS]);
                        node = nodes.node(id);
                        continue;
                    };
                    if node.items().has(lane) {
                        limit = visit(node.link(lane), distance)?;
                    } else if S::MAX_HEIGHT <= LEVELS || len < LEVELS {
                        (parents[len % LEVELS], waiting[len % LEVELS]) = (id, lanes);
                        len += usize::from(lanes.any_within(limit));
                        id = node.child(lane);
                        node = nodes.node(id);
                        lanes = self.rank(&ranking, node, limit);
                        nodes.prefetch_beyond(CACHED_MIB, node, || lanes.within(limit));
                    } else {
                        limit = self.descend_unordered(nodes, node.child(lane), ranking, limit, &mut visit)?;
                    }
                }
            }
            if second_tree.is_empty() {
                return Some(());
            }
            nodes = core::mem::take(&mut second_tree);
        }
    }

    #[inline(always)]
    fn rank<R: Ranking<D>>(self, ranking: &R, node: S::Node, limit: f32) -> R::Queue {
        ranking.rank(node.boxes().borrow(), node.visible(self.filter), limit)
    }

    /// Searches a subtree as a region, which needs no more room however deep it goes.
    #[cold]
    #[inline(never)]
    fn descend_unordered(
        self,
        nodes: S,
        top: NodeId,
        ranking: impl Ranking<D>,
        mut limit: f32,
        visit: &mut impl FnMut(u32, f32) -> Option<f32>,
    ) -> Option<f32> {
        let mut walk = Walk::new(self.filter, self.max_height());
        walk.begin(nodes, top);
        while !walk.is_finished() {
            let select = |boxes: &WideAabb<D>, lanes: Mask| ranking.rank(boxes, lanes, limit).within(limit);
            for index in 0..walk.search(select, |_, place| place.0) {
                let place = LaneId(walk.found(index));
                let (node, lane) = (nodes.node(place.node()), place.lane());
                if let Some((_, distance)) = ranking.rank(node.boxes().borrow(), Mask::lane(lane), limit).pop(limit) {
                    limit = visit(node.link(lane), distance)?;
                }
            }
        }
        Some(limit)
    }
}
