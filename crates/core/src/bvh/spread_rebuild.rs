//! The fast build in three stages of about equal cost, with the tree in use between them.
//!
//! The stages hand on a word for each item, at the start of the staging area. The low halves are the items' places, in
//! their new order. The high halves are first their codes, and then the lengths of each branch's groups, in the order
//! of building: a leaf has at least four items, so branches have fewer lanes than there are items.

use boxwood_geom::internal::SimdAabb;

use super::engine::Engine;
use super::state::Rebuild;
use crate::build::MAX_HEIGHT;
use crate::build::builder::Builder;
use crate::build::morton::{self, Morton};
use crate::build::plan::{Planned, record};
use crate::tree::{LaneId, NodeId};

impl<const D: usize> Engine<'_, D> {
    /// Puts the items in order, and leaves the tree as it is.
    pub fn sort_for_build(&mut self) {
        let (nodes, len) = (&self.tree.nodes[..self.tree.counts.nodes.end()], self.tree.len());
        let root = nodes[NodeId::ROOT].boxes.union();
        let places = (0..).map(NodeId).zip(nodes);
        let boxes = places.flat_map(|(id, node)| node.items.map(move |lane| (id.lane(lane).0, node.bounds_of(lane))));
        let (keys, scratch) = bytemuck::cast_slice_mut(&mut self.staged[..len]).split_at_mut(len);
        let centers =
            SimdAabb { min: SimdAabb::point(root.min).half_center(), max: SimdAabb::point(root.max).half_center() };
        morton::sort::<D>(boxes, centers, keys, scratch);
        self.state.rebuild = Rebuild::Sorted;
    }

    /// Groups the sorted items, and leaves the tree as it is.
    pub fn plan_build(&mut self) {
        let (nodes, len) = (&*self.tree.nodes, self.tree.len());
        let (keys, scratch) = bytemuck::cast_slice_mut(&mut self.staged[..len]).split_at_mut(len);
        record(&mut Morton { items: nodes, keys }, 0..len, MAX_HEIGHT, &mut scratch.iter_mut());
        for (key, &group) in keys.iter_mut().zip(&*scratch) {
            *key = morton::key((group >> 32) as u32, *key as u32);
        }
        self.state.rebuild = Rebuild::Planned;
    }

    /// Follows the plan, with the boxes as they are now.
    pub fn build_as_planned(&mut self) {
        let len = self.tree.len();
        self.tree.clear_ids();
        let (nodes, pool) = (&mut *self.tree.nodes, &mut self.tree.counts.nodes);
        self.tree.ids.lend(len, |plan| {
            let items = &mut self.staged[..len];
            plan.copy_from_slice(&bytemuck::cast_slice(items)[..len]);
            for (item, place) in items.iter_mut().zip(plan.iter().map(|&word| LaneId(word as u32))) {
                *item = nodes[place.node()].entry(place.lane());
            }
            Builder { nodes, pool, items: Planned { items, plan: plan.iter() } }.build(len);
        });
        self.finish_build();
    }
}

#[cfg(all(test, panic = "unwind"))]
mod tests {
    extern crate std;

    use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

    use super::*;
    use crate::{Aabb2, Bvh2, Queries};

    const ITEMS: u32 = 200;

    /// An item of a crowd that drifts apart, slowly enough for a spread rebuild.
    fn place(id: u32, frame: u32) -> Aabb2 {
        let [x, y, u, v] = [0.754_877_7, 0.569_840_3, 0.414_213_6, 0.732_050_8].map(|step| id as f32 * step % 1.0);
        Aabb2::from_center_half_size([40.0 * x + 0.4 * u * frame as f32, 40.0 * y + 0.4 * v * frame as f32], [0.5; 2])
    }

    /// The stages cannot be seen from outside, so only here can a test be sure to reach each.
    #[test]
    fn a_panic_at_any_stage_keeps_the_moves_before_it() {
        let mut tree = Bvh2::<{ ITEMS as usize }>::new();
        tree.rebuild((0..ITEMS).map(|id| (id, place(id, 0)))).unwrap();
        let mut reached = std::vec::Vec::new();
        for frame in 1..40 {
            for (is_spoiled, stop) in [(false, 1), (false, 150), (true, 150)] {
                let mut copy = tree.clone();
                if is_spoiled {
                    let aabb = copy.remove(9).unwrap();
                    copy.insert(9, aabb).unwrap();
                }
                reached.push(copy.state.rebuild);
                let fail = || resume_unwind(std::boxed::Box::new(()));
                let moves = (0..ITEMS).map(|id| if id == stop { fail() } else { (id, place(id, frame)) });
                assert!(catch_unwind(AssertUnwindSafe(|| copy.update_many(moves))).is_err());
                copy.validate().unwrap();
                for (id, aabb) in (0..ITEMS).map(|id| (id, place(id, frame - u32::from(id >= stop)))) {
                    assert!(copy.get(id) == Some(aabb) && copy.query(aabb).any(|found| found == id));
                }
            }
            tree.update_many((0..ITEMS).map(|id| (id, place(id, frame)))).unwrap();
        }
        let stages = [Rebuild::NotDue, Rebuild::Sorted, Rebuild::Planned, Rebuild::Spoiled];
        assert!(stages.iter().all(|stage| reached.contains(stage)), "{reached:?}");
    }
}
