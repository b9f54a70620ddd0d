//! Cutting work into jobs for rayon.

use alloc::vec::Vec;

use crate::JobShare;

/// The items that are worth a job of their own, which then takes some tens of microseconds.
pub(crate) const JOB_ITEMS: usize = 512;

/// The jobs to make of some items: two for each thread, so that one that is held up leaves work to steal.
pub(crate) fn job_count(items: usize) -> usize {
    match rayon::current_num_threads() {
        1 => 1,
        threads => (2 * threads).min(items / JOB_ITEMS + 1),
    }
}

/// A job's part of a list.
pub(crate) fn portion<T>(all: &[T], share: JobShare) -> &[T] {
    all.chunks(all.len().div_ceil(share.count()).max(1)).nth(share.index()).unwrap_or(&[])
}

/// Cuts a slice into consecutive parts of these lengths.
pub(crate) fn parts<T>(mut all: &mut [T], lens: impl IntoIterator<Item = usize>) -> Vec<&mut [T]> {
    lens.into_iter().filter_map(|len| all.split_off_mut(..len)).collect()
}
