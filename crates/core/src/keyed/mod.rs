//! What the structures that are keyed by `u32` ids have in common.

mod bulk;
mod item;
mod methods;

pub use bulk::{Load, OnSkip, UpdateEach, load_all, try_with_box};
pub(crate) use bulk::{add_until_full, update_many};
pub use item::{Item, ItemMove};
pub(crate) use methods::{collection_traits, keyed_methods};
