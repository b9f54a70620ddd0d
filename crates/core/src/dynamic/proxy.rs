//! The handles of a dynamic tree.

use crate::ItemId;
use crate::query::FromLink;

/// Names an item of a [`DynamicAabbTree`](crate::DynamicAabbTree) until it is removed or the tree is cleared.
///
/// After that it names nothing, even when its slot is used again, until that has happened 2^31 times. The default
/// proxy never names anything. A proxy from another tree, or one issued after a snapshot that was then restored, may
/// name any item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Proxy {
    pub(crate) slot: u32,
    /// Counts the slot's insertions and removals, so it is odd while the slot is in use.
    pub(crate) generation: u32,
}

impl Proxy {
    /// The proxy as a number, to store or to pass through other code. The numbers are in the proxies' order.
    ///
    /// ```
    /// use boxwood_core::{Aabb2, DynamicAabbTree2, Proxy};
    ///
    /// let mut tree = DynamicAabbTree2::<char, 8>::new(0.1)?;
    /// let user_data: u64 = tree.insert(Aabb2::new([0.0; 2], [1.0; 2]), 'a')?.to_bits();
    /// assert_eq!(tree.payload(Proxy::from_bits(user_data)), Some(&'a'));
    /// # Ok::<(), boxwood_core::Error>(())
    /// ```
    #[inline]
    pub const fn to_bits(self) -> u64 {
        (self.slot as u64) << 32 | self.generation as u64
    }

    /// The reverse of [`to_bits`](Self::to_bits). Any number is safe to use.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self { slot: (bits >> 32) as u32, generation: bits as u32 }
    }
}

impl ItemId for Proxy {}

impl FromLink for Proxy {
    #[inline(always)]
    fn from_link(slot: u32, generations: &[u32]) -> Self {
        Self { slot, generation: generations.get(slot as usize).copied().unwrap_or(0) }
    }
}
