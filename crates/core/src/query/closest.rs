//! The traversal behind casts and nearest queries: nearest child first, under a limit that shrinks.

use core::borrow::Borrow;

use boxwood_geom::internal::{Boxes, Distances, Mask, Metric};

use super::overlap::Walk;
use super::source::{Forest, NodeSource, WideNode};
use crate::tree::{LaneId, NodeId};

/// This search waits for each node in turn, so prefetching pays as soon as a tree is too large for the near caches.
const CACHED_MIB: usize = 4;

/// The levels whose remaining lanes can wait their turn: all of a BVH's. What lies deeper is searched without order.
const LEVELS: usize = 16;

impl<const D: usize, S: NodeSource<D>> Forest<D, S> {
    /// Offers `visit` the link and distance of every item within the limit, which is whatever `visit` last returned.
    ///
    /// Only what is strictly farther is pruned, so `visit` sees every tie.
    #[inline(always)]
    pub fn closest(self, metric: impl Metric<D>, mut limit: f32, mut visit: impl FnMut(u32, f32) -> f32) {
        let mut waiting = [Distances::NONE; LEVELS];
        let mut parents = [NodeId::ROOT; LEVELS];
        let [mut nodes, mut second_tree] = self.trees;
        let measure = |node: S::Node, limit| metric.distances(node.boxes().borrow(), node.visible(self.filter), limit);
        loop {
            if !nodes.is_empty() {
                let mut node = nodes.node(NodeId::ROOT);
                let (mut id, mut lanes, mut len) = (NodeId::ROOT, measure(node, limit), 0);
                loop {
                    let Some((lane, distance)) = lanes.take_nearest(limit) else {
                        if len == 0 {
                            break;
                        }
                        len -= 1;
                        (id, lanes) = (parents[len % LEVELS], waiting[len % LEVELS]);
                        node = nodes.node(id);
                        continue;
                    };
                    if node.items().has(lane) {
                        limit = visit(node.link(lane), distance);
                    } else if len < LEVELS {
                        (parents[len], waiting[len]) = (id, lanes);
                        len += usize::from(lanes.any_within(limit));
                        id = node.child(lane);
                        node = nodes.node(id);
                        lanes = measure(node, limit);
                        nodes.prefetch_beyond(CACHED_MIB, node, || lanes.within(limit));
                    } else {
                        limit = self.closest_unordered(nodes, node.child(lane), metric, limit, &mut visit);
                    }
                }
            }
            if second_tree.is_empty() {
                return;
            }
            nodes = core::mem::take(&mut second_tree);
        }
    }

    /// Searches a subtree as a region, which needs no more room however deep it goes.
    #[cold]
    #[inline(never)]
    fn closest_unordered(
        self,
        nodes: S,
        top: NodeId,
        metric: impl Metric<D>,
        mut limit: f32,
        visit: &mut impl FnMut(u32, f32) -> f32,
    ) -> f32 {
        let mut walk = Walk::new(self.filter, self.max_height());
        walk.begin(nodes, top);
        while !walk.is_finished() {
            let select =
                |boxes: &Boxes<D>, lanes: Mask| lanes.retain(|lane| metric.measure(&boxes.get(lane), limit).is_some());
            for index in 0..walk.search(select, |_, place| place.0) {
                let place = LaneId(walk.found(index));
                let (node, lane) = (nodes.node(place.node()), place.lane());
                if let Some(distance) = metric.measure(&node.boxes().borrow().get(lane), limit) {
                    limit = visit(node.link(lane), distance + 0.0);
                }
            }
        }
        limit
    }
}
