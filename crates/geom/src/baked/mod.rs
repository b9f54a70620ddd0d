//! What all baked data shares: one block of little-endian bytes that is queried where it lies.
//!
//! A block is a [header](header) and then arrays of [words](word). A [`Reader`] lends those arrays in place. With an
//! allocator, a `Writer` makes a block, and `SharedBytes` owns one. `docs/baked-format.md` gives the format.

mod error;
mod header;
mod reader;
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
mod shared;
mod word;
#[cfg(feature = "alloc")]
mod writer;

pub use error::{BakedError, intact};
pub use header::{BakedKind, HEADER_LEN};
pub use reader::Reader;
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
pub use shared::SharedBytes;
pub use word::{LeF32, LeU16, LeU32};
#[cfg(feature = "alloc")]
pub use writer::Writer;

/// A borrowed block must start at a multiple of this, which vector loads can then rely on. Allocators give as much.
pub const ALIGNMENT: usize = 16;

/// Bytes that start on a cache line, which is more than [`ALIGNMENT`] asks and keeps a node on the fewest lines.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct CacheAligned<Bytes: ?Sized>(pub Bytes);

/// Includes a file of baked data as a `&'static [u8]`, aligned as the borrowed forms' `from_bytes` needs.
///
/// The path is found as by [`include_bytes!`]. The bytes stay in flash, and take no RAM. Each use of the macro may
/// include them anew, so put them in a `static` if several places need them.
///
/// ```
/// use boxwood_geom::{Hull3, include_baked};
///
/// static PYRAMID: &[u8] = include_baked!(concat!(env!("CARGO_MANIFEST_DIR"), "/../interop/saved/hull3.v1.bin"));
///
/// assert_eq!(Hull3::from_bytes(PYRAMID)?.corners().len(), 5);
/// # Ok::<(), boxwood_geom::BakedError>(())
/// ```
#[macro_export]
macro_rules! include_baked {
    ($path:expr $(,)?) => {{
        const ALIGNED: &$crate::internal::baked::CacheAligned<[u8]> =
            &$crate::internal::baked::CacheAligned(*::core::include_bytes!($path));
        &ALIGNED.0
    }};
}
