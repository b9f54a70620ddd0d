//! Which slots of a slice are in use.

/// Hands out indices: freed ones first, then new ones in order. The free list runs through the slots themselves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pool {
    /// Slots from here on have never been handed out.
    end: u32,
    /// The last slot freed, plus one; 0 for none.
    free: u32,
    len: u32,
}

impl Pool {
    pub const EMPTY: Self = Self { end: 0, free: 0, len: 0 };

    /// A pool whose first `len` slots are in use.
    pub const fn full(len: usize) -> Self {
        Self { end: len as u32, free: 0, len: len as u32 }
    }

    /// A pool with `len` of its first `end` slots in use, whose free list starts with `link`.
    #[cfg(feature = "serde")]
    pub const fn linked(end: usize, len: usize, link: u32) -> Self {
        Self { end: end as u32, free: link, len: len as u32 }
    }

    /// The link that the free list starts with.
    #[cfg(feature = "serde")]
    pub fn first_link(&self) -> u32 {
        self.free
    }

    /// One past the highest index ever handed out.
    #[inline(always)]
    pub fn end(&self) -> usize {
        self.end as usize
    }

    /// How many are in use.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len as usize
    }

    /// Takes a slot. `link_in` reads from a free slot what [`release`](Self::release) returned for it.
    #[inline(always)]
    pub fn acquire(&mut self, link_in: impl FnOnce(usize) -> u32) -> usize {
        self.len += 1;
        if let Some(index) = self.free.checked_sub(1) {
            self.free = link_in(index as usize);
            return index as usize;
        }
        self.end += 1;
        self.end() - 1
    }

    /// Gives a slot back, and returns the link to keep in it.
    #[inline(always)]
    #[must_use]
    pub fn release(&mut self, index: usize) -> u32 {
        self.len -= 1;
        core::mem::replace(&mut self.free, index as u32 + 1)
    }

    /// Whether the free list has just the slots that are not in use. `link_in` gives `None` for a slot in use.
    pub fn is_consistent(&self, link_in: impl Fn(usize) -> Option<u32>) -> bool {
        let mut link = Some(self.free);
        for _ in self.len..self.end {
            link = link.filter(|link| (1..=self.end).contains(link)).and_then(|link| link_in(link as usize - 1));
        }
        self.len <= self.end && link == Some(0)
    }
}
