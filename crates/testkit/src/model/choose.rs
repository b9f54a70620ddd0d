//! Choices that depend on what a tree holds.

use boxwood::{Aabb, Layers, LooseConfig};

use super::Tape;
use crate::oracle::Oracle;

impl Tape<'_> {
    /// A set of layers. Few are in use, so that sets meet about as often as not.
    pub fn layers(&mut self) -> Layers {
        Layers::from_bits(self.pick(&[1, 1, 2, 3, 4, 6, 1 << 31, u32::MAX, 0]))
    }

    /// How often to repeat a call: mostly once, but at times enough to fill or to empty a tree of `size` items.
    pub(super) fn repeats(&mut self, size: usize) -> usize {
        match self.below(16) {
            0..10 => 1,
            10..15 => 1 + self.below(size / 2 + 1),
            _ => 2 * size + 2,
        }
    }

    /// One of the items, if there is any.
    pub fn item_of<const D: usize, Id: Copy + Ord>(&mut self, oracle: &Oracle<D, Id>) -> Option<(Id, Aabb<D>)> {
        oracle.boxes().nth(self.below(oracle.items.len()))
    }

    /// One of the items, or now and then an id that may be unknown.
    pub(super) fn mostly_an_item_of<const D: usize>(&mut self, oracle: &Oracle<D>, spread: usize) -> (u32, Aabb<D>) {
        self.item_of(oracle).filter(|_| !self.one_in(16)).unwrap_or_else(|| (self.id(spread), self.item_box()))
    }

    /// New boxes for all, most or a few of the items. Some ids may come twice, or be unknown.
    pub(super) fn moves_of<const D: usize>(&mut self, oracle: &Oracle<D>, spread: usize) -> Vec<(u32, Aabb<D>)> {
        let rarity = self.pick(&[1, 1, 1, 2, 4, 32]);
        let mut moves = Vec::from_iter(oracle.boxes().filter(|_| self.one_in(rarity)));
        for _ in 0..self.pick(&[0, 0, 1, 5]) {
            let extra = self.mostly_an_item_of(oracle, spread);
            moves.insert(self.below(moves.len() + 1), extra);
        }
        let is_gentle = self.one_in(2);
        for (_, aabb) in &mut moves {
            *aabb = if is_gentle { aabb.translated([(); D].map(|()| self.step())) } else { self.moved(*aabb) };
        }
        moves
    }

    /// Valid settings for a loose tree, whose root holds most of the boxes of this style.
    pub fn loose_config<const D: usize>(&mut self) -> LooseConfig<D> {
        let mut root = Aabb::from_points((0..12).map(|_| [(); D].map(|()| self.finite())));
        if self.one_in(8) || (0..D).any(|i| root.min[i] == root.max[i]) {
            root = Aabb::from_point([0.0; D]).expanded(self.pick(&[1e-45, 4.0, 64.0, f32::MAX]));
        }
        LooseConfig::new(root)
            .max_depth(self.pick(&[0, 1, 3, 8, 8, 24, 99]))
            .max_items_per_node(self.pick(&[1, 1, 2, 7, 8, 8, 9, 30]))
            .looseness(self.pick(&[1.0, 1.0, 1.25, 1.5, 2.0, 2.0, 9.0, f32::MAX]))
    }
}
