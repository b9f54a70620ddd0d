//! Saving and loading, with the `serde` feature. The files are those of the fixed structures, which also read them.

use boxwood_core::internal::{Problem, Resize, ResizePairs, restore};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::{Detail, Subject};
use crate::fixed::{self, Heap};
use crate::{BroadPhase, Bvh, DynamicAabbTree, Error, LoadError, LooseTree, growth};

/// `$grow` adds to a full structure's capacity, so memory follows what has been read and not what a file claims.
macro_rules! saving {
    ($(#[$example:meta])* $name:ident<D $(, $payload:ident)?>, $grow:expr) => {
        impl<const D: usize $(, $payload: Serialize)?> Serialize for $name<D $(, $payload)?> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.inner.serialize(serializer)
            }
        }

        impl<'de, const D: usize $(, $payload: Deserialize<'de>)?> Deserialize<'de> for $name<D $(, $payload)?> {
            fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
                let mut loaded = Self { inner: Resize::UNALLOCATED };
                loaded.load_from(deserializer).map_err(LoadError::into_inner)?;
                Ok(loaded)
            }
        }

        impl<const D: usize $(, $payload)?> $name<D $(, $payload)?> {
            /// Becomes the structure that a growing or a fixed one saved. Unlike `Deserialize`, it gives an error that
            /// can be matched on, and that keeps its message in any format: see [`LoadError`].
            ///
            $(#[$example])*
            ///
            /// # Errors
            ///
            /// The file is damaged, newer or of another structure, its contents are invalid, or memory cannot be had.
            /// Nothing changes then, since it loads into new memory.
            pub fn load_from<'de, De: Deserializer<'de>>(&mut self, deserializer: De) -> Result<(), LoadError<De::Error>>
            $(where $payload: Deserialize<'de>)?
            {
                let mut loaded = Self { inner: Resize::UNALLOCATED };
                restore(&mut loaded.inner, deserializer, $grow)?;
                *self = loaded;
                Ok(())
            }
        }
    };
}

saving!(
    /// ```
    /// use boxwood::{Bvh2, Bvh3};
    ///
    /// let mut tree = Bvh2::new();
    /// let file = serde_json::to_string(&Bvh3::new())?;
    /// let error = tree.load_from(&mut serde_json::Deserializer::from_str(&file)).unwrap_err();
    /// assert_eq!(error.to_string(), "the file holds a Bvh3, not a Bvh2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    Bvh<D>,
    |tree, _| grow_items(tree.capacity(), tree)
);
saving!(
    /// ```
    /// use boxwood::{Aabb2, LooseConfig, LooseQuadtree, fixed};
    ///
    /// let config = LooseConfig::new(Aabb2::new([0.0; 2], [64.0; 2]));
    /// let file = serde_json::to_string(&fixed::LooseQuadtree::<8>::new(config)?)?;
    /// let mut tree = LooseQuadtree::empty();
    /// tree.load_from(&mut serde_json::Deserializer::from_str(&file))?;
    /// assert_eq!(tree.config(), config);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    LooseTree<D>,
    |tree, _| grow_items(tree.capacity(), tree)
);
saving!(
    /// ```
    /// use boxwood::{Aabb2, DynamicAabbTree2};
    ///
    /// let mut tree = DynamicAabbTree2::new(0.1)?;
    /// let proxy = tree.insert(Aabb2::new([0.0; 2], [1.0; 2]), 'a')?;
    /// let file = serde_json::to_string(&tree)?;
    /// tree.clear();
    /// tree.load_from(&mut serde_json::Deserializer::from_str(&file))?;
    /// assert_eq!(tree.payload(proxy), Some(&'a')); // the file's proxies are live
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    DynamicAabbTree<D, T>,
    |tree, _| grow_items(tree.capacity(), tree)
);
saving!(
    /// ```
    /// use boxwood::{Aabb2, Body, BroadPhase2};
    ///
    /// let mut world = BroadPhase2::new();
    /// (0..2).try_for_each(|id| world.insert(id, Aabb2::new([0.0; 2], [1.0; 2]), Body::moving()))?;
    /// world.step()?;
    /// let mut loaded = BroadPhase2::new();
    /// loaded.load_from(serde_json::to_value(&world)?)?;
    /// loaded.step()?;
    /// assert_eq!((loaded.pairs().len(), loaded.began().len()), (1, 0)); // it does not begin again
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    BroadPhase<D>,
    grow_broad_phase
);

fn grow_items(capacity: usize, structure: &mut impl Resize) -> bool {
    growth::reserve(structure, capacity, capacity + 1).is_ok()
}

fn grow_broad_phase<const D: usize>(world: &mut fixed::BroadPhase<D, Heap, Heap>, lack: fixed::Error) -> bool {
    if lack == fixed::Error::Full {
        return grow_items(world.capacity(), world);
    }
    let pairs = world.pair_capacity();
    growth::grow(pairs, pairs + 1, "pairs", |pairs| world.grow_pairs(pairs)).is_ok()
}

/// What [`Bytes`](boxwood_core::internal::Bytes) wrote.
#[derive(Debug)]
pub struct ByteBuf(pub Vec<u8>);

impl<'de> Deserialize<'de> for ByteBuf {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        if deserializer.is_human_readable() {
            Vec::deserialize(deserializer)
        } else {
            serde_bytes::deserialize(deserializer)
        }
        .map(Self)
    }
}

/// Keeps the kind and Boxwood's own message, but not the format's error.
impl<E> From<LoadError<E>> for Error {
    fn from(error: LoadError<E>) -> Self {
        Self::new(error.kind(), Subject::Call, Problem::of(&error).map_or(Detail::None, Detail::File))
    }
}
