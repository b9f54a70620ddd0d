//! Asking for memory before it is needed. No result depends on it.

/// Whether the target can be asked. Elsewhere, stable Rust has no way to.
pub(crate) const CAN_PREFETCH: bool = cfg!(all(target_arch = "x86_64", target_feature = "sse"));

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
