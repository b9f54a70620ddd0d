//! Moving one item, by a refit of the path above it or by reinsertion; and moving all by one offset.

use boxwood_geom::Aabb;
use boxwood_geom::internal::{SimdAabb, max, min};

use super::engine::Engine;
use crate::Error;
use crate::build::cost::span;
use crate::tree::{Entry, LaneId, NodeId, storable};

/// How far an item may leave its node's loose bounds, as a share of its longest side.
const SLACK: f32 = 0.15;
/// The room that loose bounds gain around an item that found no better node, as a share of their span. An item on its
/// way into empty space would otherwise search in vain every few moves.
const LEEWAY: f32 = 0.2;
/// Within the leeway, an item that drifted gets room for this many more moves of the same kind. In a crowd it
/// heads into its new node, whose loose bounds then stay as they are.
const MOVES_AHEAD: f32 = 16.0;

/// A number that drops by one each time that a box's span halves. Its steps avoid round sizes, whose rounding
/// would cross them back and forth.
#[inline(always)]
fn span_class<const D: usize>(sides: impl Fn(usize) -> f32) -> u32 {
    const OFF_ROUND: u32 = 0x0029_5A3B;
    (1..D).fold(sides(0), |sum, axis| sum + sides(axis)).to_bits().wrapping_add(OFF_ROUND) >> (f32::MANTISSA_DIGITS - 1)
}

impl<const D: usize> Engine<'_, D> {
    pub fn update(&mut self, id: u32, aabb: &Aabb<D>) -> Result<(), Error> {
        let bounds = storable(*aabb)?;
        let place = self.tree.find(id)?;
        let (node, sides) = (self.node(place.node()), bounds.sides());
        let old = node.boxes.get(place.lane());
        let slack = SLACK * max(sides[0], max(sides[1], sides[2])) + self.state.margin;
        let (class, old_class) = (span_class::<D>(|i| sides[i]), span_class::<D>(|i| old.max[i] - old.min[i]));
        if !node.loose_bounds.expanded(slack).contains(bounds)
            || (class < old_class && self.is_misplaced(place, old_class - class))
        {
            self.relocate(place, aabb);
        } else {
            let around = self.tree.nodes[place.node()].boxes.set_and_unite(place.lane(), bounds);
            self.refit_above(place.node(), around);
        }
        self.count_change();
        Ok(())
    }

    /// Whether an item whose span has halved so many times needs a new place: if it filled much of its node, or is far
    /// smaller now, it could be anywhere in it. Far larger items also misguide the insertion of others, and hide that from
    /// audits until the last few have shrunk, so each hastens the next audit.
    #[cold]
    fn is_misplaced(&mut self, place: LaneId, halvings: u32) -> bool {
        let eighths = halvings / 3;
        self.state.audit.countdown = self.state.audit.countdown.unbounded_shr(eighths);
        let node = self.node(place.node());
        eighths > 0 || 2.0 * span(node.bounds_of(place.lane())) > span(node.loose_bounds)
    }

    #[inline(never)]
    fn relocate(&mut self, place: LaneId, aabb: &Aabb<D>) {
        let old = self.detach(place);
        let id = self.reinsert(&Entry { aabb: *aabb, ..old });
        let node = &mut self.tree.nodes[id];
        let leeway = LEEWAY * span(node.loose_bounds);
        let around = aabb.expanded(leeway);
        if id == place.node() {
            node.loosen(&around);
        } else if SimdAabb::from(around).overlaps(old.bounds()) {
            let ahead = |axis: usize| max(min((aabb.min[axis] - old.aabb.min[axis]) * MOVES_AHEAD, leeway), -leeway);
            node.loosen(&aabb.translated(core::array::from_fn::<_, D, _>(ahead)));
        }
    }

    /// Rounding is monotone, so shifted unions are still the exact unions of the shifted boxes.
    pub fn shift_origin(&mut self, origin: [f32; D]) -> Result<(), Error> {
        let offset = storable(Aabb::from_point(origin))?.min;
        let shifted = |bounds: SimdAabb| SimdAabb { min: bounds.min - offset, max: bounds.max - offset };
        if self.tree.len() > 0 && !shifted(self.node(NodeId::ROOT).boxes.union()).is_storable() {
            return Err(Error::InvalidBounds);
        }
        for node in &mut self.tree.nodes[..self.tree.counts.nodes.end()] {
            for lane in node.used() {
                node.boxes.set(lane, shifted(node.bounds_of(lane)).unpack());
            }
            node.loose_bounds = shifted(node.loose_bounds);
        }
        Ok(())
    }
}
