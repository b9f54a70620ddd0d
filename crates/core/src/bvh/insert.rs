//! Insertion: choose a node, grow the boxes above it, and make room in it.
//!
//! A new item descends greedily by least growth in [size](crate::build::cost), as in an R-tree, but stops as soon as
//! going down no longer pays, so big items stay high. A moved item gets a branch-and-bound search, like Box2D's for the
//! best sibling. A full node splits, or pushes four lanes down into a new child; unlike in an R-tree, nothing cascades.

use boxwood_geom::internal::{LANES, Mask, SimdAabb, once_in_flash};

use super::engine::Engine;
use super::state::Rebuild;
use crate::Error;
use crate::build::cost::{grown_sizes, size, sizes};
use crate::build::split::{center_bounds, sort_key, widest_axis};
use crate::build::{MAX_HEIGHT, MIN_LANES};
use crate::tree::{Entry, Lane, Node, NodeId, bounds_of, depth_of, parent_of, storable};

/// Just under 1, so that of the children that need not grow, the smallest wins.
const GROWTH_ONLY: f32 = 0.997;
/// An item above this share of its node's size stays in that node, and smaller lanes move down for it.
const BIG_SHARE: f32 = 0.2;

/// In a search, what a node's own size counts beside the growth on the way to it.
const SEARCH_SIZE_WEIGHT: f32 = 0.1;
/// The nodes that a search may open.
const SEARCH_BUDGET: usize = 64;

/// A full node that has fewer than three items has at least this many children.
const CROWDED_CHILDREN: u32 = 6;

impl<const D: usize> Engine<'_, D> {
    pub fn insert(&mut self, item: &Entry<D>) -> Result<(), Error> {
        let bounds = storable(item.aabb)?;
        self.tree.register(item.link)?;
        self.state.places_change();
        if self.tree.len() == 1 {
            self.plant(item);
        } else {
            self.state.last_stop = self.insert_below(self.near_last_stop(bounds), item);
        }
        Ok(())
    }

    /// Inserts an item that has moved. Each move would wear the tree a little if this were as greedy as a first
    /// insertion, so it searches. Returns where it went.
    pub fn reinsert(&mut self, item: &Entry<D>) -> NodeId {
        if self.tree.len() == 1 {
            self.plant(item);
            NodeId::ROOT
        } else {
            self.insert_below(self.search(item.bounds()), item)
        }
    }

    /// Inserts every item anew, in a tree that has some. A treelet's scratch is the part of the staging area that has
    /// been read by then.
    pub fn reinsert_all(&mut self) {
        self.stage();
        self.plant(&{ self.staged[0] });
        (1..self.tree.len()).for_each(|index| _ = self.insert_below(NodeId::ROOT, &{ self.staged[index] }));
        self.state.rebuild = Rebuild::NotDue;
    }

    /// Makes the tree one root with one item.
    fn plant(&mut self, item: &Entry<D>) {
        self.tree.counts.nodes = crate::tree::Pool::EMPTY;
        let root = self.tree.allocate();
        self.add_lane(root.lane(0), &Lane::item(*item));
        self.tree.nodes[root].loose_bounds = item.bounds();
    }

    /// Meshes and tile maps arrive in order, so the way down often starts near the last stop.
    #[inline(always)]
    fn near_last_stop(&self, bounds: SimdAabb) -> NodeId {
        let mut id = self.state.last_stop;
        let is_live = id.index() < self.tree.counts.nodes.end() && !self.node(id).used().is_empty();
        if !is_live || !self.node(id).loose_bounds.overlaps(bounds) {
            return NodeId::ROOT;
        }
        while let Some(place) = parent_of(self.tree.nodes, id)
            && !self.node(place.node()).bounds_of(place.lane()).contains(bounds)
        {
            id = place.node();
        }
        id
    }

    /// A branch-and-bound search for the node that is cheapest to put `bounds` in.
    fn search(&self, bounds: SimdAabb) -> NodeId {
        let least_own_cost = SEARCH_SIZE_WEIGHT * size(bounds);
        let mut best = (NodeId::ROOT, SEARCH_SIZE_WEIGHT * size(self.node(NodeId::ROOT).loose_bounds.union(bounds)));
        let mut open = heapless::Vec::<(NodeId, f32), SEARCH_BUDGET>::new();
        let mut next = Some((NodeId::ROOT, 0.0));
        for _ in 0..SEARCH_BUDGET {
            let mut waiting = core::iter::from_fn(|| next.take().or_else(|| open.pop()));
            let Some((id, growth)) = waiting.find(|&(_, growth)| growth + least_own_cost < best.1) else { break };
            let node = self.node(id);
            if node.children.is_empty() {
                continue;
            }
            let grown = grown_sizes(&node.boxes, bounds);
            let growths = grown - sizes(&node.boxes) + growth;
            let costs = growths + grown * SEARCH_SIZE_WEIGHT;
            let first = node.children.cheapest(costs);
            if costs.as_array()[first] < best.1 {
                best = (node.child(first), costs.as_array()[first]);
            }
            let promising = node.children.below_limit(growths, best.1 - least_own_cost);
            for lane in promising.filter(|&lane| node.heights[lane] > 1) {
                let child = (node.child(lane), growths.as_array()[lane]);
                if lane == first {
                    next = Some(child);
                } else if open.push(child).is_err() {
                    break;
                }
            }
        }
        best.0
    }

    /// Goes down from `start` while that pays, and puts the item there. Returns where it went.
    fn insert_below(&mut self, start: NodeId, item: &Entry<D>) -> NodeId {
        let bounds = item.bounds();
        let (mut id, grown_size) = self.descend(start, bounds);
        if self.node(id).free().is_empty() && self.movable(id).len() < MIN_LANES - 1 {
            id = self.nearest_room(id);
        }
        let due = self.grow_path(id, item);
        self.tree.spread_layers(id, item.layers);

        let node = self.node(id);
        let is_big = !node.children.is_empty() && size(bounds) > BIG_SHARE * grown_size;
        if !node.free().is_empty() {
            self.tree.put(id, &Lane::item(*item));
        } else if !is_big && self.make_room_beside(id) {
            self.split(id, item);
        } else {
            let movable = self.movable(id);
            if is_big && movable.len() >= MIN_LANES {
                self.push_down(id, None, movable);
                self.tree.put(id, &Lane::item(*item));
            } else {
                self.push_down(id, Some(item), movable);
            }
            self.refresh_above(id);
        }
        if let Some(due) = due {
            (self.on_treelet_due)(self, due);
        }
        id
    }

    /// Follows the children that grow least. Returns the last node, and its size with `bounds` in it.
    #[inline(always)]
    fn descend(&self, mut id: NodeId, bounds: SimdAabb) -> (NodeId, f32) {
        let nodes = &*self.tree.nodes;
        let mut own_size = size(bounds_of(nodes, id).union(bounds));
        let mut is_leaf = nodes[id].children.is_empty();
        while !is_leaf {
            let node = &nodes[id];
            let (before, after) = (sizes(&node.boxes), grown_sizes(&node.boxes, bounds));
            let lane = node.children.cheapest(after - before * GROWTH_ONLY);
            // Going down makes more queries enter the child, and spares the item those that miss it.
            let stops = Mask::lane(lane).select(
                || Mask::of((after - before).simd_gt((own_size - after) * 0.5)),
                |lane| after.as_array()[lane] - before.as_array()[lane] > (own_size - after.as_array()[lane]) * 0.5,
            );
            if !stops.is_empty() {
                break;
            }
            (id, own_size, is_leaf) = (node.child(lane), after.as_array()[lane], node.heights[lane] == 1);
        }
        (id, own_size)
    }

    /// The lanes of a node that can go one level down within the height limit.
    #[inline(always)]
    fn movable(&self, id: NodeId) -> Mask {
        let node = self.node(id);
        if self.node(NodeId::ROOT).height() < MAX_HEIGHT {
            return node.used();
        }
        let depth = depth_of(self.tree.nodes, id) as u8;
        node.used().retain(|lane| depth + 2 + node.heights[lane] <= MAX_HEIGHT)
    }

    /// A node near `id` that can take an item without passing the height limit: one with a free lane, or with three
    /// items and a level to spare.
    ///
    /// Any other node has six children or more, so the lightest holds at most a sixth of its items, and it has at
    /// least 24. Following lightest children from a node with fewer than 24 · 6^k items thus stops within k steps.
    #[cold]
    fn nearest_room(&self, mut id: NodeId) -> NodeId {
        let mut depth = depth_of(self.tree.nodes, id) as u32;
        while let Some(parent) = self.parent(id) {
            let steps = (u32::from(MAX_HEIGHT) - 2).checked_sub(depth);
            let room = steps.map_or(0, |k| CROWDED_CHILDREN.saturating_pow(k + 1).saturating_mul(MIN_LANES as u32));
            if self.node(id).population < room {
                break;
            }
            (id, depth) = (parent, depth - 1);
        }
        loop {
            let node = self.node(id);
            let lightest = node.children.map(|lane| node.child(lane)).min_by_key(|&child| self.node(child).population);
            match lightest {
                Some(child) if node.free().is_empty() && node.items.len() < MIN_LANES - 1 => id = child,
                _ => return id,
            }
        }
    }

    /// Accounts for the item in a node and all above it. Returns the highest that is due for a treelet rebuild.
    #[inline(always)]
    fn grow_path(&mut self, mut id: NodeId, item: &Entry<D>) -> Option<NodeId> {
        let bounds = item.bounds();
        let (nodes, mut due, mut is_growing) = (&mut *self.tree.nodes, None, true);
        loop {
            let node = &mut nodes[id];
            if is_growing {
                node.loosen(&item.aabb);
            }
            node.population += 1;
            node.wear_mut().arrivals = node.wear().arrivals.wrapping_add(1);
            node.wear_mut().memo = 0;
            if node.is_treelet_due() {
                core::hint::cold_path();
                due = Some(id);
            }
            let Some(place) = parent_of(nodes, id) else { return due };
            id = place.node();
            if is_growing {
                let parent = &mut nodes[id];
                let before = parent.bounds_of(place.lane());
                is_growing = !before.contains(bounds);
                parent.boxes.set(place.lane(), before.union(bounds).unpack());
            }
        }
    }

    /// Whether the node's parent has a free lane. If it has four small items, they make one by moving into a leaf, which
    /// does not deepen the tree.
    fn make_room_beside(&mut self, id: NodeId) -> bool {
        let Some(parent) = self.parent(id) else { return false };
        let node = self.node(parent);
        if node.free().is_empty() {
            let small_items = node.items.within_limit(sizes(&node.boxes), BIG_SHARE * size(node.loose_bounds));
            if small_items.len() < MIN_LANES {
                return false;
            }
            self.push_down(parent, None, small_items);
        }
        true
    }

    /// Makes two of a full node, whose parent has a lane for the second. The half that gets the item stays.
    #[inline(never)]
    fn split(&mut self, id: NodeId, item: &Entry<D>) {
        let (place, leaving) = (self.node(id).parent, far_half(self.node(id), item.bounds()));
        let sibling = self.tree.allocate();
        self.tree.nodes[id].population -= self.hand_over(id, leaving, sibling);
        self.tree.put(id, &Lane::item(*item));
        self.renew(sibling, place.node().lane(self.node(place.node()).free().first()));
        self.renew(id, place);
    }

    /// Moves four entries that lie close together into a new child: the item or else the smallest of the `movable`
    /// lanes, and the three of them that grow the group least.
    fn push_down(&mut self, id: NodeId, item: Option<&Entry<D>>, movable: Mask) {
        let bounds = item.map_or(SimdAabb::EMPTY, Entry::bounds);
        let group = self.nearest_lanes(id, movable, bounds, MIN_LANES - usize::from(item.is_some()));
        let child = self.tree.allocate();
        self.hand_over(id, group, child);
        if let Some(item) = item {
            self.add_lane(child.lane(MIN_LANES - 1), &Lane::item(*item));
        }
        self.renew(child, id.lane(group.first()));
    }
}

/// Splits a full node's lanes and one more box at the median of their widest axis, which joins the half that it suits.
/// Returns the lanes of the half that does not have that box.
#[inline(always)]
fn far_half<const D: usize>(node: &Node<D>, newcomer: SimdAabb) -> Mask {
    let bounds_at = |index: usize| if index < LANES { node.bounds_of(index) } else { newcomer };
    let centers = center_bounds((0..LANES + 1).map(bounds_at));
    let axis = widest_axis::<D>(centers);
    let keys: [_; LANES + 1] = core::array::from_fn(
        #[inline(always)]
        |index| sort_key((bounds_at(index).half_center() - centers.min).as_array()[axis], index),
    );
    // Those below the median, the median, and those above it.
    let (mut members, mut bounds) = ([0_u32; 3], [SimdAabb::EMPTY; 3]);
    for (index, key) in keys.iter().enumerate() {
        let rank = keys.iter().map(|other| u32::from(other < key)).sum::<u32>() as usize;
        let part = usize::from(rank >= MIN_LANES) + usize::from(rank > MIN_LANES);
        members[part] |= 1 << index;
        bounds[part] = bounds[part].union(bounds_at(index));
    }
    // A tie leaves the fuller half behind, since sorted input will not come back to it.
    let (near, far) = if members[0] >> LANES == 0 { (2, 0) } else { (0, 2) };
    let cost = |joined: usize, other: usize| {
        once_in_flash(
            #[inline(always)]
            || size(bounds[joined].union(bounds[1])) + size(bounds[other]),
        )
    };
    let leaving = members[far] | if cost(far, near) <= cost(near, far) { members[1] } else { 0 };
    Mask(if leaving >> LANES == 0 { leaving } else { !leaving } as u8)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Aabb2, Bvh2};

    /// Boxes of several sizes, spread by irrational steps.
    fn spread(index: u32) -> Aabb2 {
        let [x, y, side] = [0.754_877_7, 0.569_840_3, 0.414_213_6].map(|step| index as f32 * step % 1.0);
        Aabb2::from_center_half_size([100.0 * x, 100.0 * y], [9.0 * side * side; 2])
    }

    /// What the search minimises, from its definition.
    fn cost(nodes: &[Node<2>], id: NodeId, bounds: SimdAabb) -> f32 {
        let path = core::iter::successors(parent_of(nodes, id), |place| parent_of(nodes, place.node()));
        let boxes = path.map(|place| nodes[place.node()].bounds_of(place.lane()));
        let growth: f32 = boxes.map(|before| size(before.union(bounds)) - size(before)).sum();
        growth + SEARCH_SIZE_WEIGHT * size(bounds_of(nodes, id).union(bounds))
    }

    /// A worse node would still give right answers, so no query can show this.
    #[test]
    fn a_search_within_its_budget_finds_the_cheapest_node() {
        let mut tree = Bvh2::<700>::new();
        tree.rebuild((0..700).map(|id| (id, spread(id)))).unwrap();
        let engine = tree.engine();
        let nodes = &engine.tree.nodes[..engine.tree.counts.nodes.end()];
        for bounds in (1000..1200).map(|index| SimdAabb::from(spread(index).translated([20.0, 0.0]))) {
            let costs = (0..nodes.len() as u32).map(|id| cost(nodes, NodeId(id), bounds));
            let (least, found) = (costs.fold(f32::INFINITY, f32::min), cost(nodes, engine.search(bounds), bounds));
            assert!(found <= 1.001 * least, "{bounds:?} costs {found}, and could cost {least}");
        }
    }
}
