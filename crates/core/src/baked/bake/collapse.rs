//! The cheapest eight-wide tree that a binary tree collapses to, by the dynamic programme of Ylitie, Karras and Laine.
//!
//! Ours can also charge each node for its bytes, which trades speed for size.

use alloc::vec;
use alloc::vec::Vec;

use boxwood_geom::Aabb;
use boxwood_geom::internal::LANES;

use super::sah::{BinaryTree, half_area};
use crate::baked::node::MAX_HEIGHT;

/// What a query pays to test a leaf of several boxes, where a node costs 1.
const LEAF_COST: f64 = 1.0;

/// The best way to lay out one cluster.
#[derive(Clone, Copy, Default)]
struct Choice {
    /// If it has one lane, whether that is a leaf and not a child.
    is_leaf: bool,
    /// Given `n + 1` lanes, how many of them its first half gets, or 0 if the cluster keeps to one.
    first_half: [u8; LANES],
    /// The same for the lanes of its own node, of which each half gets some.
    own_first_half: u8,
}

/// What a lane of a wide node holds.
#[derive(Clone, Copy)]
pub(super) struct Lane {
    pub cluster: usize,
    pub is_leaf: bool,
}

/// How to lay out every cluster of a binary tree.
pub(super) struct Collapse<'a, const D: usize> {
    tree: &'a BinaryTree<D>,
    max_leaf: usize,
    node_charge: f64,
    choices: Vec<Choice>,
}

/// What a box costs the queries that may enter it. In `f64` that neither overflows nor vanishes.
pub(crate) fn area<const D: usize>(aabb: Aabb<D>) -> f64 {
    let side = |axis: usize| if axis < D { f64::from(aabb.max[axis]) - f64::from(aabb.min[axis]) } else { 0.0 };
    half_area::<D, f64>(core::array::from_fn(side))
}

impl<'a, const D: usize> Collapse<'a, D> {
    /// Plans leaves of up to `max_leaf` boxes. A node costs its area and `node_charge`.
    pub fn new(tree: &'a BinaryTree<D>, max_leaf: usize, node_charge: f64) -> Self {
        let mut collapse = Self { tree, max_leaf, node_charge, choices: vec![Choice::default(); tree.clusters.len()] };
        collapse.plan(0);
        collapse
    }

    /// Chooses for a cluster and all under it. Returns its least cost in up to `n + 1` lanes.
    fn plan(&mut self, index: usize) -> [f64; LANES] {
        let cluster = &self.tree.clusters[index];
        let area = area(cluster.aabb);
        let as_leaf = if cluster.len as usize <= self.max_leaf { area * LEAF_COST } else { f64::INFINITY };
        if cluster.len == 1 {
            self.choices[index].is_leaf = true;
            return [as_leaf; LANES];
        }
        let [first, second] = self.tree.children(index).map(|child| self.plan(child));

        let (mut costs, mut first_half) = ([f64::INFINITY; LANES], [0; LANES]);
        for lanes in 2..=LANES {
            for given in 1..lanes {
                let cost = first[given - 1] + second[lanes - given - 1];
                if cost < costs[lanes - 1] {
                    (costs[lanes - 1], first_half[lanes - 1]) = (cost, given as u8);
                }
            }
        }
        // The least positive charge makes fewer nodes win where there is no area.
        let as_node = area + self.node_charge + f64::MIN_POSITIVE + costs[LANES - 1];
        let (own_first_half, is_leaf) = (first_half[LANES - 1], as_leaf <= as_node);
        let alone = if is_leaf { as_leaf } else { as_node };
        for (cost, first_half) in costs.iter_mut().zip(&mut first_half) {
            if alone <= *cost {
                (*cost, *first_half) = (alone, 0);
            }
        }
        self.choices[index] = Choice { is_leaf, first_half, own_first_half };
        costs
    }

    /// Calls `visit` with the lanes of each wide node, in breadth-first order.
    pub fn for_each_node(&self, mut visit: impl FnMut(&[Lane])) {
        let (mut level, mut lanes) = (vec![0], Vec::new());
        for depth in 0..MAX_HEIGHT {
            for index in core::mem::take(&mut level) {
                // Even shares take three binary levels at a time, which keeps any tree within the height.
                let evenly = depth + usize::from(self.tree.clusters[index].height).div_ceil(3) >= MAX_HEIGHT;
                lanes.clear();
                self.share(index, LANES, self.choices[index].own_first_half, evenly, &mut lanes);
                // A search for any hit takes lanes in order, and a large box is the likeliest to stop a ray.
                let size = |lane: &Lane| area(self.tree.clusters[lane.cluster].aabb);
                lanes.sort_by(|a, b| size(b).total_cmp(&size(a)));
                level.extend(lanes.iter().filter(|lane| !lane.is_leaf).map(|lane| lane.cluster));
                visit(&lanes);
            }
        }
        debug_assert!(level.is_empty());
    }

    /// Lays a cluster out in up to `count` lanes, of which its first half gets `first_half`.
    fn share(&self, index: usize, count: usize, first_half: u8, evenly: bool, lanes: &mut Vec<Lane>) {
        let given = if evenly { count / 2 } else { first_half.into() };
        if given == 0 || self.tree.clusters[index].len == 1 {
            return lanes.push(Lane { cluster: index, is_leaf: self.choices[index].is_leaf });
        }
        for (child, count) in self.tree.children(index).into_iter().zip([given, count - given]) {
            self.share(child, count, self.choices[child].first_half[count - 1], evenly, lanes);
        }
    }
}
