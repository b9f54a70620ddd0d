//! The work that a traversal has still to do, in a fixed ring.
//!
//! A frame is a node, or two, with the set of lanes that wait to be opened. Opening one adds at most one frame, a level
//! further down.
//!
//! While there is room, the oldest frame goes first. The next node is then known long before the last one's test is
//! done, so the processor overlaps their cache misses, and no branch depends on a test. When the ring fills up, the
//! newest goes first: that is a depth-first search, which needs one more frame a level, and the ring has those left.

use boxwood_geom::internal::{SLOTS, Slots, worth_skipping};

/// The frames in the ring, and so one more than the greatest height of any tree.
pub(crate) const FRAMES: usize = SLOTS;

/// A set of pieces of work.
pub(super) trait Frame: Copy + Default {
    fn is_empty(&self) -> bool;
    /// The frame without its first piece.
    fn rest(self) -> Self;
}

#[derive(Clone)]
pub(super) struct Frontier<F> {
    ring: Slots<F>,
    cursor: Cursor,
}

#[derive(Clone, Copy)]
struct Cursor {
    head: usize,
    tail: usize,
    /// The length from which the newest frame goes first.
    breadth: usize,
}

impl<F: Frame> Frontier<F> {
    #[inline(always)]
    pub fn new(max_height: usize) -> Self {
        Self { ring: Slots::default(), cursor: Cursor { head: 0, tail: 0, breadth: FRAMES - max_height } }
    }

    /// Runs `traversal` with the cursor in registers.
    #[inline(always)]
    pub fn open<R>(&mut self, traversal: impl FnOnce(&mut Open<'_, F>) -> R) -> R {
        let mut open = Open { ring: &mut self.ring, cursor: self.cursor };
        let result = traversal(&mut open);
        self.cursor = open.cursor;
        result
    }
}

pub(super) struct Open<'a, F> {
    ring: &'a mut Slots<F>,
    cursor: Cursor,
}

impl<F: Frame> Open<'_, F> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.cursor.tail.wrapping_sub(self.cursor.head)
    }

    /// Whether a frame that comes from no other may be added.
    #[inline(always)]
    pub fn has_room(&self) -> bool {
        self.len() < self.cursor.breadth
    }

    /// Adds a frame unless it is empty.
    #[inline(always)]
    pub fn push(&mut self, frame: F) {
        debug_assert!(self.len() < FRAMES);
        if !worth_skipping(frame.is_empty()) {
            self.ring.set(self.cursor.tail, frame);
            self.cursor.tail = self.cursor.tail.wrapping_add(usize::from(!frame.is_empty()));
        }
    }

    /// [`push`](Self::push) and then [`pop`](Self::pop).
    ///
    /// With nothing else to do, the next node waits for this frame, so it bypasses the ring. That branch is known
    /// before the test that makes the frame is done, and a wrong guess at it costs little.
    #[inline(always)]
    pub fn push_and_pop(&mut self, frame: F) -> Option<F> {
        if self.len() == 0 {
            self.push(frame.rest());
            (!frame.is_empty()).then_some(frame)
        } else {
            self.push(frame);
            self.pop()
        }
    }

    /// Removes one piece of work, and returns a frame whose first piece it is.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<F> {
        let spend = |slot: &mut F| {
            let frame = core::mem::replace(slot, slot.rest());
            (frame, usize::from(slot.is_empty()))
        };
        if self.len() == 0 {
            None
        } else if self.has_room() {
            let (frame, spent) = spend(&mut self.ring[self.cursor.head]);
            self.cursor.head = self.cursor.head.wrapping_add(spent);
            Some(frame)
        } else {
            core::hint::cold_path();
            let (frame, spent) = spend(&mut self.ring[self.cursor.tail.wrapping_sub(1)]);
            self.cursor.tail = self.cursor.tail.wrapping_sub(spent);
            Some(frame)
        }
    }
}

/// Frames of results, found in a batch so that handing them out costs the traversal no branch.
#[derive(Clone)]
pub(super) struct Found<F> {
    frames: [F; BATCH],
    next: usize,
    len: usize,
}

/// Enough for most queries to finish in one batch, and few enough that one that stops early wastes little.
const BATCH: usize = 16;

impl<F: Frame> Found<F> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { frames: [F::default(); BATCH], next: 0, len: 0 }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.next == self.len
    }

    /// Replaces the spent batch with the frames that `step` gives, until it is full or `step` is done.
    #[inline(always)]
    pub fn refill(&mut self, mut step: impl FnMut() -> Option<F>) {
        let mut len = 0;
        while len < BATCH {
            let Some(frame) = step() else { break };
            if !worth_skipping(frame.is_empty()) {
                self.frames[len] = frame;
                len += usize::from(!frame.is_empty());
            }
        }
        (self.next, self.len) = (0, len);
    }

    /// Whether the last batch was cut short for lack of room, so that there may be more.
    #[inline(always)]
    pub fn was_full(&self) -> bool {
        self.len == BATCH
    }

    /// A frame whose first piece is the next result. The batch must not be empty.
    #[inline(always)]
    pub fn peek(&self) -> F {
        self.frames[self.next % BATCH]
    }

    /// Passes over the next result.
    #[inline(always)]
    pub fn advance(&mut self) {
        let slot = &mut self.frames[self.next % BATCH];
        *slot = slot.rest();
        self.next += usize::from(slot.is_empty());
    }
}
