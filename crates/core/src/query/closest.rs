//! The traversal behind casts and nearest queries: nearest child first, under a limit that shrinks.

use boxwood_geom::internal::{LANES, Mask, Metric};

use super::forest::Forest;
use super::walk::Walk;
use crate::store::{Node, NodeId};

/// Children that wait their turn. Eight full levels fit; what does not is searched at once, without ordering.
const WAITING: usize = 64;

#[derive(Clone, Copy, Default)]
struct Waiting {
    distance: f32,
    node: NodeId,
}

impl<const D: usize> Forest<'_, D> {
    /// Offers `visit` the link and distance of every item within the limit, which is whatever `visit` last returned.
    ///
    /// Only what is strictly farther is pruned, so `visit` sees every tie.
    #[inline(always)]
    pub fn closest(&self, metric: &impl Metric<D>, mut limit: f32, mut visit: impl FnMut(u32, f32) -> f32) {
        for nodes in self.trees {
            if !nodes.is_empty() {
                limit = self.closest_in(nodes, metric, limit, &mut visit);
            }
        }
    }

    #[inline(always)]
    fn closest_in(
        &self,
        nodes: &[Node<D>],
        metric: &impl Metric<D>,
        mut limit: f32,
        visit: &mut impl FnMut(u32, f32) -> f32,
    ) -> f32 {
        let mut stack = [Waiting::default(); WAITING];
        let mut len = 0;
        let mut id = NodeId::ROOT;
        loop {
            let node = &nodes[id];
            let (hits, distances) = metric.select_within(&node.boxes, node.visible(self.filter), limit);
            // Items come first, since each may lower the limit.
            for lane in hits & node.items {
                if distances[lane] <= limit {
                    limit = visit(node.links[lane], distances[lane]);
                }
            }

            let children = hits & node.children;
            if !children.is_empty() {
                if children.rest().is_empty() {
                    id = node.child(children.first());
                    continue;
                }
                if len + LANES > WAITING {
                    limit = self.closest_unordered(nodes, node, children, metric, limit, visit);
                } else {
                    let base = len;
                    for lane in children {
                        let child = Waiting { distance: distances[lane], node: node.child(lane) };
                        let mut at = len;
                        while at > base && stack[(at - 1) % WAITING].distance < child.distance {
                            stack[at % WAITING] = stack[(at - 1) % WAITING];
                            at -= 1;
                        }
                        stack[at % WAITING] = child;
                        len += 1;
                    }
                }
            }

            id = loop {
                let Some(top) = len.checked_sub(1) else { return limit };
                len = top;
                if stack[top % WAITING].distance <= limit {
                    break stack[top % WAITING].node;
                }
            };
        }
    }

    /// Searches `children` as a region, which needs no more room however deep they go.
    #[cold]
    #[inline(never)]
    fn closest_unordered(
        &self,
        nodes: &[Node<D>],
        parent: &Node<D>,
        children: Mask,
        metric: &impl Metric<D>,
        mut limit: f32,
        visit: &mut dyn FnMut(u32, f32) -> f32,
    ) -> f32 {
        let mut walk = Walk::new(self.filter, self.max_height());
        for child in children {
            walk.begin(nodes, parent.child(child));
            while let Some((node, lane)) = walk.peek(|boxes, lanes| metric.select_within(boxes, lanes, limit).0) {
                walk.advance();
                if let Some(distance) = metric.measure(&node.boxes.get(lane), limit) {
                    limit = visit(node.links[lane], distance);
                }
            }
        }
        limit
    }
}
