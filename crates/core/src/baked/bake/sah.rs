//! A binary tree by the surface area heuristic (SAH), with a full sweep of every split on every axis.
//!
//! The boxes are sorted once along each axis, and each split keeps the three orders by a stable partition, as in Wald's
//! O(N log N) build. Ours counts a side's cost in packets, so that leaves come out full, and bounds the depth, so that no
//! input takes more than [`MAX_DEPTH`] passes.

use alloc::vec;
use alloc::vec::Vec;

use boxwood_geom::Aabb;
use boxwood_geom::internal::{Pick, SimdAabb, f32x4, i32x4, inverse_power_of_two, max};

use crate::baked::node::MAX_HEIGHT;

/// A wide node spans three levels of a binary tree.
const MAX_DEPTH: u32 = 3 * MAX_HEIGHT as u32;

/// Sides count as longer by this share of the box being split, so that boxes along a line have an area too.
const THICKNESS: f32 = 1.0 / 1024.0;

/// A node of the binary tree. Its first child follows it, and its second follows all that is under the first.
#[derive(Clone, Copy)]
pub(super) struct Cluster<const D: usize> {
    pub aabb: Aabb<D>,
    /// Its boxes, as a range of [`BinaryTree::order`].
    pub start: u32,
    pub len: u32,
    /// The levels below it.
    pub height: u8,
}

/// A tree with one box in each leaf, in pre-order.
pub(super) struct BinaryTree<const D: usize> {
    pub clusters: Vec<Cluster<D>>,
    /// The index of each leaf's box, from left to right.
    pub order: Vec<u32>,
}

impl<const D: usize> BinaryTree<D> {
    /// The tree of at least one box. `packet` is a power of two: so many boxes cost a query no more than one does.
    /// Where `whole_packets`, no split cuts a packet.
    pub fn new(boxes: &[SimdAabb], packet: usize, whole_packets: bool) -> Self {
        let mut builder = Builder::<D> {
            boxes,
            packet,
            whole_packets,
            sorted: core::array::from_fn(|axis| sorted_along(boxes, axis)),
            clusters: Vec::with_capacity(2 * boxes.len() - 1),
            costs: [(); 2].map(|()| vec![f32x4::ZERO; boxes.len() / 4 + 1]),
            goes_right: vec![false; boxes.len()],
            spill: vec![0; boxes.len()],
        };
        builder.build(0, boxes.len(), 0);
        Self { order: core::mem::take(&mut builder.sorted[0]), clusters: builder.clusters }
    }

    /// The children of a cluster of several boxes.
    #[inline]
    pub fn children(&self, index: usize) -> [usize; 2] {
        [index + 1, index + 2 * self.clusters[index + 1].len as usize]
    }
}

/// Half the surface area of a box with these sides, or in the plane half the perimeter.
#[inline(always)]
pub(crate) fn half_area<const D: usize, T>([x, y, z, _]: [T; 4]) -> T
where
    T: Copy + core::ops::Add<Output = T> + core::ops::Mul<Output = T>,
{
    if D == 2 { x + y } else { x * y + (x + y) * z }
}

/// The indices of the boxes by their centres, and among equals by index.
fn sorted_along(boxes: &[SimdAabb], axis: usize) -> Vec<u32> {
    let key = |(bounds, index): (&SimdAabb, u64)| {
        let bits = (bounds.half_center().to_array()[axis] + 0.0).to_bits();
        let ordered = if bits >> 31 == 0 { bits | 1 << 31 } else { !bits };
        u64::from(ordered) << 32 | index
    };
    let mut keys: Vec<u64> = boxes.iter().zip(0..).map(key).collect();
    keys.sort_unstable();
    keys.iter().map(|&key| key as u32).collect()
}

/// What a side of one cluster's split costs: its area times its packets.
struct Price {
    /// Brings the cluster to about unit size, where areas neither overflow nor vanish.
    scale: f32,
    packet_shift: u32,
}

impl Price {
    /// Writes the cost of the first box that `member` names, of the first two, and so on, four at a time.
    #[inline(always)]
    fn sweep<const D: usize>(&self, boxes: &[SimdAabb], member: impl Fn(usize) -> u32, costs: &mut [f32x4]) {
        let (mut side, mut counts) = (SimdAabb::EMPTY, i32x4::from_array([0, 1, 2, 3]));
        for (four, costs) in costs.iter_mut().enumerate() {
            let mut grow = |by: usize| {
                side = side.union(boxes[member(4 * four + by) as usize]);
                side.max - side.min
            };
            let [x, y, z, _] = f32x4::transpose([grow(0), grow(1), grow(2), grow(3)]);
            let scaled = |sides: f32x4| sides.pick_min(f32x4::splat(f32::MAX)) * self.scale + THICKNESS;
            let packets = f32x4::from_i32x4(counts >> self.packet_shift) + 1.0;
            *costs = half_area::<D, _>([scaled(x), scaled(y), scaled(z), z]) * packets;
            counts += i32x4::splat(4);
        }
    }
}

struct Builder<'a, const D: usize> {
    boxes: &'a [SimdAabb],
    packet: usize,
    whole_packets: bool,
    /// Each cluster's range holds its boxes in each of these, in the order of that axis.
    sorted: [Vec<u32>; D],
    clusters: Vec<Cluster<D>>,
    /// Room for the costs of the left and of the right sides of a range's splits.
    costs: [Vec<f32x4>; 2],
    goes_right: Vec<bool>,
    spill: Vec<u32>,
}

impl<const D: usize> Builder<'_, D> {
    /// Adds the cluster of a range and all under it, and returns its height.
    fn build(&mut self, start: usize, len: usize, depth: u32) -> u8 {
        let members = &self.sorted[0][start..start + len];
        let bounds = members.iter().fold(SimdAabb::EMPTY, |all, &index| all.union(self.boxes[index as usize]));
        let index = self.clusters.len();
        self.clusters.push(Cluster { aabb: bounds.unpack(), start: start as u32, len: len as u32, height: 0 });
        if len > 1 {
            let left = if len == 2 { 1 } else { self.split(start, len, bounds, depth) };
            let below = self.build(start, left, depth + 1).max(self.build(start + left, len - left, depth + 1));
            self.clusters[index].height = below + 1;
        }
        self.clusters[index].height
    }

    /// Splits a range where that costs least, and returns the length of the left side.
    fn split(&mut self, start: usize, len: usize, bounds: SimdAabb, depth: u32) -> usize {
        let longest = bounds.sides().into_iter().fold(0.0, max);
        // Within a packet each box counts, since a wide node may have lanes to spare for the halves.
        let packet = if len > self.packet { self.packet } else { 1 };
        let price = Price { scale: inverse_power_of_two(longest), packet_shift: packet.trailing_zeros() };
        let cut_mask = if self.whole_packets { packet - 1 } else { 0 };
        // No side may have more boxes than halving can part in the levels that are left.
        let most = 1usize << (MAX_DEPTH - depth - 1).min(30);
        let lefts = len.saturating_sub(most).max(1)..=most.min(len - 1);

        // Of equal costs the most even split wins, which halves a pile of equal boxes.
        let mut best = (f32::INFINITY, usize::MAX, 0, len / 2);
        for axis in 0..D {
            let members = &self.sorted[axis][start..start + len];
            let [from_left, from_right] = self.costs.each_mut().map(|costs| &mut costs[..len.div_ceil(4)]);
            price.sweep::<D>(self.boxes, |at| members[at.min(len - 1)], from_left);
            price.sweep::<D>(self.boxes, |at| members[(len - 1).saturating_sub(at)], from_right);
            let [from_left, from_right] =
                [from_left, from_right].map(|costs| &bytemuck::cast_slice::<_, f32>(costs)[..len - 1]);
            for (at, (on_left, on_right)) in from_left.iter().zip(from_right.iter().rev()).enumerate() {
                let (left, cost) = (at + 1, on_left + on_right);
                if cost <= best.0 && left & cut_mask == 0 && lefts.contains(&left) {
                    let unevenness = len.abs_diff(2 * left);
                    if cost < best.0 || unevenness < best.1 {
                        best = (cost, unevenness, axis, left);
                    }
                }
            }
        }
        let (.., axis, left) = best;
        self.partition(start, len, axis, left);
        left
    }

    /// Brings the boxes that are the first `left` along `axis` to the front along the other axes too.
    fn partition(&mut self, start: usize, len: usize, axis: usize, left: usize) {
        for (place, &index) in self.sorted[axis][start..start + len].iter().enumerate() {
            self.goes_right[index as usize] = place >= left;
        }
        for other in (0..D).filter(|&other| other != axis) {
            let members = &mut self.sorted[other][start..start + len];
            let mut spilled = 0;
            for place in 0..len {
                // Writing to both sides saves a branch that cannot be predicted.
                let index = members[place];
                (members[place - spilled], self.spill[spilled]) = (index, index);
                spilled += usize::from(self.goes_right[index as usize]);
            }
            members[left..].copy_from_slice(&self.spill[..spilled]);
        }
    }
}
