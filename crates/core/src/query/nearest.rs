//! The items nearest to a point.

use boxwood_geom::internal::{all_axes, max};

use super::ItemId;
use super::source::{Forest, NodeSource};

/// An item near a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Neighbor<Id = u32> {
    /// The item.
    pub id: Id,
    /// The square of its distance: 0 if the point is in it.
    pub distance_sq: f32,
}

impl<Id: ItemId> Neighbor<Id> {
    #[inline(always)]
    fn precedes(&self, other: &Self) -> bool {
        (self.distance_sq < other.distance_sq) | ((self.distance_sq == other.distance_sq) & (self.id < other.id))
    }
}

/// The squared limit of a valid search.
#[inline(always)]
fn limit<const D: usize>(point: [f32; D], max_distance: f32) -> Option<f32> {
    (all_axes::<D>(|i| !point[i].is_nan()) & (max_distance >= 0.0)).then_some(max_distance * max_distance)
}

/// Up to this many neighbours are kept in order, which beats a heap while the shifts are short.
const MOST_SORTED: usize = 32;

impl<const D: usize, S: NodeSource<D>> Forest<D, S> {
    /// See [`Queries::nearest`](crate::Queries::nearest).
    #[inline(always)]
    pub fn nearest(self, point: [f32; D]) -> Option<Neighbor> {
        let (id, distance_sq, ()) =
            self.least(point, limit(point, f32::INFINITY)?, |_, to_box, _| Some((to_box, ())))?;
        Some(Neighbor { id, distance_sq })
    }

    /// See [`Queries::nearest_with`](crate::Queries::nearest_with).
    #[inline(always)]
    pub fn nearest_with(
        self,
        point: [f32; D],
        max_distance: f32,
        mut distance_sq: impl FnMut(u32) -> Option<f32>,
    ) -> Option<Neighbor> {
        Some(self.nearest_map(point, max_distance, |id| Some((distance_sq(id)?, ())))?.0)
    }

    /// See [`Queries::nearest_map`](crate::Queries::nearest_map).
    #[inline(always)]
    pub fn nearest_map<T>(
        self,
        point: [f32; D],
        max_distance: f32,
        mut exact: impl FnMut(u32) -> Option<(f32, T)>,
    ) -> Option<(Neighbor, T)> {
        let (id, distance_sq, result) = self.least(point, limit(point, max_distance)?, |id, to_box, _| {
            exact(id).filter(|near| near.0 >= 0.0).map(|(distance_sq, result)| (max(distance_sq, to_box), result))
        })?;
        Some((Neighbor { id, distance_sq }, result))
    }

    /// See [`Queries::k_nearest`](crate::Queries::k_nearest). `id` names a link, and keeps their order.
    #[inline(always)]
    pub fn k_nearest<Id: ItemId>(
        self,
        point: [f32; D],
        max_distance: f32,
        buffer: &mut [Neighbor<Id>],
        id: impl Fn(u32) -> Id,
    ) -> &[Neighbor<Id>] {
        let Some(limit) = limit(point, max_distance).filter(|_| !buffer.is_empty()) else { return &[] };
        let mut best = Shortlist { buffer, len: 0 };
        self.closest(point, limit, |link, distance_sq| {
            best.offer(Neighbor { id: id(link), distance_sq });
            best.cutoff().map_or(limit, |last| last.distance_sq)
        });
        best.finish()
    }
}

/// The best neighbours so far: in order if the buffer is short, and otherwise, once it is full, a heap with the worst
/// on top.
struct Shortlist<'a, Id> {
    buffer: &'a mut [Neighbor<Id>],
    len: usize,
}

impl<'a, Id: ItemId> Shortlist<'a, Id> {
    fn is_sorted(&self) -> bool {
        self.buffer.len() <= MOST_SORTED
    }

    /// The neighbour that a new one has to beat.
    #[inline(always)]
    fn cutoff(&self) -> Option<&Neighbor<Id>> {
        (self.len == self.buffer.len()).then(|| &self.buffer[if self.is_sorted() { self.len - 1 } else { 0 }])
    }

    #[inline(always)]
    fn offer(&mut self, new: Neighbor<Id>) {
        let was_full = match self.cutoff() {
            Some(last) if !new.precedes(last) => return,
            cutoff => cutoff.is_some(),
        };
        self.len += usize::from(!was_full);
        if self.is_sorted() {
            let mut at = self.len - 1;
            while at > 0 && new.precedes(&self.buffer[at - 1]) {
                self.buffer[at] = self.buffer[at - 1];
                at -= 1;
            }
            self.buffer[at] = new;
        } else if was_full {
            self.buffer[0] = new;
            sift_down(self.buffer, 0);
        } else {
            self.buffer[self.len - 1] = new;
            if self.len == self.buffer.len() {
                heapify(self.buffer);
            }
        }
    }

    fn finish(self) -> &'a [Neighbor<Id>] {
        let is_sorted = self.is_sorted();
        let kept = &mut self.buffer[..self.len];
        if !is_sorted {
            heapify(kept);
            for end in (1..kept.len()).rev() {
                kept.swap(0, end);
                sift_down(&mut kept[..end], 0);
            }
        }
        kept
    }
}

fn heapify<Id: ItemId>(heap: &mut [Neighbor<Id>]) {
    (0..heap.len() / 2).rev().for_each(|at| sift_down(heap, at));
}

fn sift_down<Id: ItemId>(heap: &mut [Neighbor<Id>], mut at: usize) {
    while let Some(left) = heap.get(2 * at + 1) {
        let worse = 2 * at + 1 + usize::from(heap.get(2 * at + 2).is_some_and(|right| left.precedes(right)));
        if !heap[at].precedes(&heap[worse]) {
            break;
        }
        heap.swap(at, worse);
        at = worse;
    }
}
