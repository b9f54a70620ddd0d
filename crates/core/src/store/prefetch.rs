//! Asking for memory before it is needed. No result depends on it.

use super::{Node, NodeId};

/// Whether the target can be asked. Elsewhere, stable Rust has no way to.
const CAN_PREFETCH: bool = cfg!(all(target_arch = "x86_64", target_feature = "sse"));

const CACHE_LINE: usize = 64;

/// Starts to load the cache line at `address`, which need not be valid.
///
/// This is the library's one unsafe call. In the `scale` benchmark it makes queries and builds a tenth to a third
/// faster.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: the target has SSE, and a prefetch neither accesses memory nor faults.
    unsafe {
        core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    let _ = address;
}

/// Whether a tree's nodes take more than so many MiB, and can be asked for ahead. Where they mostly stay in the caches,
/// that costs more than it saves.
#[inline(always)]
pub(crate) fn outgrows<const D: usize>(nodes: &[Node<D>], mebibytes: usize) -> bool {
    CAN_PREFETCH && size_of_val(nodes) > mebibytes << 20
}

/// Starts to load what a query reads of a node: the boxes and the links.
#[inline(always)]
pub(crate) fn prefetch_node<const D: usize>(nodes: &[Node<D>], id: NodeId) {
    let start = nodes.as_ptr().wrapping_add(id.index()).cast::<[u8; CACHE_LINE]>();
    (0..=D).for_each(|line| prefetch(start.wrapping_add(line)));
}
