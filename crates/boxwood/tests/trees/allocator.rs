//! An allocator that counts and can refuse, for each thread on its own, so that tests run side by side.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static REQUESTS: Cell<usize> = const { Cell::new(0) };
    static GRANTS_LEFT: Cell<usize> = const { Cell::new(usize::MAX) };
    static LARGEST_GRANT: Cell<usize> = const { Cell::new(usize::MAX) };
}

struct Watched;

#[global_allocator]
static ALLOCATOR: Watched = Watched;

// SAFETY: every call goes to the system's allocator unchanged, or fails with null, as any allocation may.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Watched {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        REQUESTS.set(REQUESTS.get() + 1);
        // A failed assertion needs memory for its message.
        if (GRANTS_LEFT.get() == 0 || layout.size() > LARGEST_GRANT.get()) && !std::thread::panicking() {
            return std::ptr::null_mut();
        }
        GRANTS_LEFT.set(GRANTS_LEFT.get().saturating_sub(1));
        // SAFETY: the caller's own guarantees.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `System.alloc`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// How many times `work` asks for memory.
pub fn allocations_in(work: impl FnOnce()) -> usize {
    let before = REQUESTS.get();
    work();
    REQUESTS.get() - before
}

/// Runs `work` with no block larger than `bytes` to be had.
pub fn with_blocks_up_to<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    LARGEST_GRANT.set(bytes);
    let result = work();
    LARGEST_GRANT.set(usize::MAX);
    result
}

/// Runs `work` with memory that runs out after `grants` allocations.
pub fn with_grants<T>(grants: usize, work: impl FnOnce() -> T) -> T {
    GRANTS_LEFT.set(grants);
    let result = work();
    GRANTS_LEFT.set(usize::MAX);
    result
}
