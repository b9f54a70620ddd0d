//! From the user's ids to where their items are.
//!
//! An id below the capacity indexes an array. Any other goes to a hash table with linear probing, which is never more
//! than two thirds full. Both keep the value plus one, so that zero means absent.

use boxwood_geom::internal::once_in_flash;

use crate::Error;
use crate::memory::{Column, Inline, OwnedStorage, Source, Storage, total_bytes};

/// A slot and a half for each item, and a spare, so that a probe always ends.
type Slots<S> = Column<S, u64, [u32; 3], u64>;

/// A map from `u32` to `u32` that holds as many entries as its capacity.
pub(crate) struct IdTable<S: Storage> {
    usage: Usage,
    direct: Column<S, u32>,
    slots: Slots<S>,
}

/// What makes clearing cost no more than filling did.
#[derive(Clone, Copy, Debug)]
struct Usage {
    direct_end: u32,
    hashed: u32,
}

impl Usage {
    const EMPTY: Self = Self { direct_end: 0, hashed: 0 };

    /// Whether `len` entries are so few for the memory that they are spread over that it pays to take them one by one.
    fn is_sparse(self, len: usize, slots: usize) -> bool {
        /// The words that are cleared or copied in the time of one entry.
        const WORDS_PER_ENTRY: usize = 32;
        (self.direct_end as usize + if self.hashed > 0 { 2 * slots } else { 0 }) / WORDS_PER_ENTRY > len
    }
}

impl<const N: usize> IdTable<Inline<N>> {
    pub const ZEROED: Self = Self { usage: Usage::EMPTY, direct: Column::ZEROED, slots: Column::ZEROED };
}

#[cfg(feature = "alloc")]
impl IdTable<crate::Heap> {
    pub const UNALLOCATED: Self = Self { usage: Usage::EMPTY, direct: Column::UNALLOCATED, slots: Column::UNALLOCATED };
}

impl<S: OwnedStorage> Clone for IdTable<S> {
    fn clone(&self) -> Self {
        Self { usage: self.usage, direct: self.direct.clone(), slots: self.slots.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.edit().clear();
        self.direct.copy_prefix_from(&source.direct, source.usage.direct_end as usize);
        self.slots.copy_prefix_from(&source.slots, if source.usage.hashed > 0 { source.slots.len() } else { 0 });
        self.usage = source.usage;
    }
}

impl<S: OwnedStorage> IdTable<S> {
    /// Gives an empty table the capacity of another.
    pub fn resize_like(&mut self, other: &Self) {
        self.direct.copy_prefix_from(&other.direct, 0);
        self.slots.copy_prefix_from(&other.slots, 0);
    }
}

impl<S: Storage> IdTable<S> {
    pub fn new(source: &mut impl Source<S>, capacity: usize) -> Result<Self, Error> {
        Ok(Self { usage: Usage::EMPTY, direct: source.column(capacity)?, slots: source.column(capacity)? })
    }

    pub const fn bytes_for(capacity: usize) -> u64 {
        total_bytes(&[Column::<S, u32>::bytes_for(capacity), Slots::<S>::bytes_for(capacity)]) as u64
    }

    pub fn outside_bytes(&self) -> usize {
        self.direct.outside_bytes() + self.slots.outside_bytes()
    }

    #[inline(always)]
    pub fn capacity(&self) -> usize {
        self.direct.len()
    }

    #[inline(always)]
    pub fn get(&self, id: u32) -> Option<u32> {
        self.read().get(id)
    }

    #[inline(always)]
    pub fn read(&self) -> IdReader<'_> {
        IdReader { direct: &self.direct, slots: &self.slots }
    }

    #[inline(always)]
    pub fn edit(&mut self) -> Ids<'_> {
        Ids { usage: &mut self.usage, direct: &mut self.direct, slots: &mut self.slots }
    }

    /// Whether its `len` entries are better copied one by one than with `clone_from`.
    pub fn is_sparse(&self, len: usize) -> bool {
        self.usage.is_sparse(len, self.slots.len())
    }

    /// The capacity that it has heap memory for, which is more than its own after `clone_from` a smaller table.
    pub fn reserved(&self) -> usize {
        self.direct.outside_bytes() / size_of::<u32>()
    }

    /// Counts the entries, for `validate`.
    pub fn count(&self) -> usize {
        self.read().count()
    }
}

/// An [`IdTable`] of any storage, open for changes.
pub(crate) struct Ids<'a> {
    usage: &'a mut Usage,
    direct: &'a mut [u32],
    slots: &'a mut [u64],
}

impl Ids<'_> {
    #[inline(always)]
    pub fn capacity(&self) -> usize {
        self.direct.len()
    }

    #[inline(always)]
    pub fn get(&self, id: u32) -> Option<u32> {
        IdReader { direct: self.direct, slots: self.slots }.get(id)
    }

    /// Adds or changes an entry.
    #[inline(always)]
    pub fn set(&mut self, id: u32, value: u32) {
        match self.direct.get_mut(id as usize) {
            Some(stored) => {
                *stored = value + 1;
                self.usage.direct_end = self.usage.direct_end.max(id + 1);
            }
            None => self.set_hashed(id, value),
        }
    }

    fn set_hashed(&mut self, id: u32, value: u32) {
        let slot = &mut self.slots[probe(self.slots, id)];
        self.usage.hashed += u32::from(*slot == 0);
        *slot = u64::from(id) << 32 | u64::from(value + 1);
    }

    /// Removes an entry that is there.
    #[inline(always)]
    pub fn remove(&mut self, id: u32) {
        match self.direct.get_mut(id as usize) {
            Some(stored) => *stored = 0,
            None => self.remove_hashed(id),
        }
    }

    /// Closes the hole with later entries of its run, so that no tombstone slows the table down.
    fn remove_hashed(&mut self, id: u32) {
        let len = self.slots.len();
        let steps = |from: usize, to: usize| if from <= to { to - from } else { to + len - from };
        let mut hole = probe(self.slots, id);
        let mut at = after(hole, len);
        while self.slots[at] != 0 {
            if steps(start(id_in(self.slots[at]), len), at) >= steps(hole, at) {
                self.slots[hole] = self.slots[at];
                hole = at;
            }
            at = after(at, len);
        }
        self.slots[hole] = 0;
        self.usage.hashed -= 1;
    }

    pub fn clear(&mut self) {
        self.direct[..self.usage.direct_end as usize].fill(0);
        if self.usage.hashed > 0 {
            self.slots.fill(0);
        }
        *self.usage = Usage::EMPTY;
    }

    /// [`clear`](Self::clear), at a cost that follows the number of entries. `ids` must yield all `len` of them.
    #[inline(always)]
    pub fn clear_listed(&mut self, len: usize, ids: impl Iterator<Item = u32>) {
        if self.usage.is_sparse(len, self.slots.len()) {
            ids.for_each(|id| self.remove(id));
            *self.usage = Usage::EMPTY;
        }
        self.clear();
    }

    /// Lends `len` words of an empty table's memory, at most the capacity.
    pub fn lend(&mut self, len: usize, borrower: impl FnOnce(&mut [u64])) {
        borrower(&mut self.slots[..len]);
        self.slots[..len].fill(0);
    }
}

/// An [`IdTable`] of any storage, to read.
#[derive(Clone, Copy)]
pub(crate) struct IdReader<'a> {
    direct: &'a [u32],
    slots: &'a [u64],
}

impl IdReader<'_> {
    #[inline(always)]
    pub fn get(self, id: u32) -> Option<u32> {
        let stored = match self.direct.get(id as usize) {
            Some(&stored) => stored,
            None if self.slots.is_empty() => 0,
            None => self.slots[probe(self.slots, id)] as u32,
        };
        stored.checked_sub(1)
    }

    /// Counts the entries, for `validate`.
    pub fn count(self) -> usize {
        self.direct.iter().filter(|&&value| value != 0).count() + self.slots.iter().filter(|&&slot| slot != 0).count()
    }
}

fn id_in(slot: u64) -> u32 {
    (slot >> 32) as u32
}

fn after(at: usize, len: usize) -> usize {
    if at + 1 == len { 0 } else { at + 1 }
}

/// Where an id's probe starts. One multiplication would bunch up ids of some strides; two with a fold between do not.
#[inline(always)]
fn start(id: u32, len: usize) -> usize {
    /// 2^32 over the golden ratio.
    const SPREAD: u32 = 0x9E37_79B9;
    let once = id.wrapping_mul(SPREAD);
    let twice = (once ^ (once >> 15)).wrapping_mul(SPREAD);
    ((u64::from(twice) * len as u64) >> 32) as usize
}

/// The slot that has `id`, or the empty one where it would go.
#[inline]
fn probe(slots: &[u64], id: u32) -> usize {
    once_in_flash(
        #[inline(always)]
        move || {
            let mut at = start(id, slots.len());
            while slots[at] != 0 && id_in(slots[at]) != id {
                at = after(at, slots.len());
            }
            at
        },
    )
}
