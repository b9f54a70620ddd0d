//! The dynamic AABB tree: a BVH of fat boxes, whose ids are slots that hold payloads.
//!
//! The fat boxes and proxies are those of Box2D's `b2DynamicTree`. Ours differs in two ways. The tree under them is the
//! eight-wide [`Bvh`], and a proxy is a generational index into a slot map, not a node's index, so a stale one is caught.

mod memory;
mod proxy;
mod slots;

use boxwood_geom::Aabb;
use boxwood_geom::internal::{SimdAabb, max, min, per_axis};

pub use proxy::Proxy;
pub(crate) use slots::{Slot, is_live};

use crate::keyed::collection_traits;
use crate::memory::{Column, Inline, OwnedStorage};
use crate::tree::{Pool, storable};
use crate::{Bvh, Error, Iter, Layers, Queries, Refused, View};

/// A tree in the style of Box2D's: each item has a payload, a [`Proxy`] for a handle, and a *fat box* that is a margin
/// wider than its own. Queries see the fat boxes, and an item that moves within its own costs next to nothing.
///
/// Use it through its aliases, [`DynamicAabbTree2`] and [`DynamicAabbTree3`]. Its queries are those of [`Queries`].
///
/// ```
/// use boxwood_core::{Aabb2, DynamicAabbTree2, prelude::*};
///
/// let mut tree = DynamicAabbTree2::<&str, 16>::new(0.5)?;
/// let ball = tree.insert(Aabb2::new([0.0; 2], [1.0; 2]), "ball")?;
/// assert!(!tree.update(ball, Aabb2::new([0.25; 2], [1.25; 2]))?); // still in its fat box
///
/// let found = tree.query_point([1.4, 1.4]).next();
/// assert_eq!(found.and_then(|proxy| tree.payload(proxy)), Some(&"ball"));
/// # Ok::<(), boxwood_core::Error>(())
/// ```
pub struct DynamicAabbTree<const D: usize, T, S: OwnedStorage> {
    pub(crate) pool: Pool,
    /// The generation of a slot that was never used: that of the most used slot ever dropped.
    pub(crate) new_generation: u32,
    /// How far the pool had reached before a `clear`: see [`Self::high_water_mark`].
    cleared_end: u32,
    /// Its margin is ours: a fat box jumps by that much, so that much more slack suits it.
    pub(crate) tree: Bvh<D, S>,
    pub(crate) generations: Column<S, u32>,
    pub(crate) slots: S::Values<Slot<T>>,
}

/// A 2D [`DynamicAabbTree`] with room for `N` items inside itself.
pub type DynamicAabbTree2<T, const N: usize> = DynamicAabbTree<2, T, Inline<N>>;
/// A 3D [`DynamicAabbTree`] with room for `N` items inside itself.
pub type DynamicAabbTree3<T, const N: usize> = DynamicAabbTree<3, T, Inline<N>>;

impl<const D: usize, T, S: OwnedStorage> DynamicAabbTree<D, T, S> {
    /// Empties the tree and gives it a new margin.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidConfig`] unless it is finite and at least 0.
    pub fn reset(&mut self, margin: f32) -> Result<(), Error> {
        self.tree.set_margin(margin)?;
        self.clear();
        Ok(())
    }

    /// Adds an item in [`Layers::DEFAULT`].
    ///
    /// ```
    /// use boxwood_core::{Aabb2, DynamicAabbTree2, Error};
    ///
    /// let mut tree = DynamicAabbTree2::<char, 1>::new(0.1)?;
    /// tree.insert(Aabb2::new([0.0; 2], [1.0; 2]), 'a')?;
    /// let refused = tree.insert(Aabb2::new([0.0; 2], [1.0; 2]), 'b').unwrap_err();
    /// assert_eq!((refused.error, refused.payload), (Error::Full, 'b'));
    /// # Ok::<(), boxwood_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`insert_in`](Self::insert_in).
    #[inline]
    pub fn insert(&mut self, aabb: Aabb<D>, payload: T) -> Result<Proxy, Refused<T>> {
        self.insert_in(aabb, payload, Layers::DEFAULT)
    }

    /// Adds an item in the given layers.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidBounds`] or [`Error::Full`], in that order, with the payload.
    pub fn insert_in(&mut self, aabb: Aabb<D>, payload: T, layers: Layers) -> Result<Proxy, Refused<T>> {
        let mut pool = self.pool;
        let slot = pool.acquire(|slot| self.slots.as_ref()[slot].link().unwrap_or(0));
        if let Err(error) = storable(aabb).and_then(|_| self.tree.insert_in(slot as u32, self.fatten(aabb), layers)) {
            return Err(Refused { error, payload });
        }
        self.pool = pool;
        self.generations[slot] += 1;
        self.slots.as_mut()[slot] = Slot::Occupied(payload);
        Ok(Proxy { slot: slot as u32, generation: self.generations[slot] })
    }

    /// Tells the tree an item's new box. Returns `false`, and does nothing, while that is inside the fat box;
    /// otherwise it makes a new fat box and returns `true`.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidBounds`] or [`Error::UnknownId`], in that order.
    #[inline]
    pub fn update(&mut self, proxy: Proxy, aabb: Aabb<D>) -> Result<bool, Error> {
        let bounds = storable(aabb)?;
        if SimdAabb::from(self.fat_aabb(proxy).ok_or(Error::UnknownId)?).contains(bounds) {
            return Ok(false);
        }
        self.tree.update(proxy.slot, self.fatten(aabb))?;
        Ok(true)
    }

    /// Makes a new fat box around `aabb` even if it is inside the old one, as for an item that shrank.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidBounds`] or [`Error::UnknownId`], in that order.
    pub fn refatten(&mut self, proxy: Proxy, aabb: Aabb<D>) -> Result<(), Error> {
        storable(aabb)?;
        self.tree.update(self.slot(proxy).ok_or(Error::UnknownId)?, self.fatten(aabb))
    }

    /// Puts an item in other layers.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownId`].
    pub fn set_layers(&mut self, proxy: Proxy, layers: Layers) -> Result<(), Error> {
        self.tree.set_layers(self.slot(proxy).ok_or(Error::UnknownId)?, layers)
    }

    /// Removes an item, and returns its payload.
    pub fn remove(&mut self, proxy: Proxy) -> Option<T> {
        self.tree.remove(self.slot(proxy)?);
        let slot = proxy.slot as usize;
        self.generations[slot] = proxy.generation.wrapping_add(1);
        match core::mem::replace(&mut self.slots.as_mut()[slot], Slot::Vacant { link: self.pool.release(slot) }) {
            Slot::Occupied(payload) => Some(payload),
            Slot::Vacant { .. } => None,
        }
    }

    /// Removes every item and drops the payloads. Their proxies name nothing from then on.
    ///
    /// ```
    /// use boxwood_core::{Aabb2, DynamicAabbTree2};
    ///
    /// let mut tree = DynamicAabbTree2::<char, 8>::new(0.1)?;
    /// let old = tree.insert(Aabb2::new([0.0; 2], [1.0; 2]), 'a')?;
    /// tree.clear();
    /// tree.insert(Aabb2::new([0.0; 2], [1.0; 2]), 'b')?; // in the same slot
    /// assert_eq!(tree.payload(old), None);
    /// # Ok::<(), boxwood_core::Error>(())
    /// ```
    pub fn clear(&mut self) {
        self.cleared_end = self.high_water_mark() as u32;
        let used = core::mem::replace(&mut self.pool, Pool::EMPTY).end();
        self.tree.clear();
        for generation in &mut self.generations[..used] {
            *generation = generation.wrapping_add(is_live(*generation).into());
        }
        // Last, so that a payload that panics when dropped leaves an empty tree.
        self.slots.as_mut()[..used].fill_with(|| Slot::NEW);
    }

    /// Builds the best tree that it can for the present items: see [`Bvh::optimize`].
    pub fn optimize(&mut self) {
        self.tree.optimize();
    }

    /// Subtracts `origin` from every fat box, for worlds that keep their origin near the player. Proxies stay valid, and
    /// a box that you shift alike stays inside its fat box.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidBounds`] if `origin` is not finite or a fat box would overflow. No box moves then.
    pub fn shift_origin(&mut self, origin: impl Into<[f32; D]>) -> Result<(), Error> {
        self.tree.shift_origin(origin)
    }

    /// An item's payload.
    #[inline]
    pub fn payload(&self, proxy: Proxy) -> Option<&T> {
        let Slot::Occupied(payload) = &self.slots.as_ref()[self.slot(proxy)? as usize] else { return None };
        Some(payload)
    }

    /// An item's payload, to change.
    #[inline]
    pub fn payload_mut(&mut self, proxy: Proxy) -> Option<&mut T> {
        let slot = self.slot(proxy)? as usize;
        let Slot::Occupied(payload) = &mut self.slots.as_mut()[slot] else { return None };
        Some(payload)
    }

    /// An item's fat box.
    #[inline]
    pub fn fat_aabb(&self, proxy: Proxy) -> Option<Aabb<D>> {
        self.tree.get(self.slot(proxy)?)
    }

    /// Whether both proxies name items, and their fat boxes overlap.
    ///
    /// ```
    /// use boxwood_core::{Aabb2, DynamicAabbTree2};
    ///
    /// let mut tree = DynamicAabbTree2::<(), 8>::new(0.5)?;
    /// let a = tree.insert(Aabb2::new([0.0; 2], [1.0; 2]), ())?;
    /// let b = tree.insert(Aabb2::new([2.0, 0.0], [3.0, 1.0]), ())?;
    /// assert!(tree.fat_overlaps(a, b)); // their margins touch, so keep their contact
    /// # Ok::<(), boxwood_core::Error>(())
    /// ```
    #[inline]
    pub fn fat_overlaps(&self, a: Proxy, b: Proxy) -> bool {
        self.fat_aabb(a).zip(self.fat_aabb(b)).is_some_and(|(a, b)| a.overlaps(b))
    }

    /// An item's layers.
    pub fn layers(&self, proxy: Proxy) -> Option<Layers> {
        self.tree.layers(self.slot(proxy)?)
    }

    /// Whether the proxy names an item.
    #[inline]
    pub fn contains(&self, proxy: Proxy) -> bool {
        self.slot(proxy).is_some()
    }

    /// The proxy and fat box of each item, in no useful order.
    pub fn iter(&self) -> Iter<'_, D, Proxy> {
        Iter::new(self.view(), self.len())
    }

    /// The number of items.
    #[inline]
    pub fn len(&self) -> usize {
        self.tree.len()
    }

    /// Whether there is no item.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.tree.is_empty()
    }

    /// The number of items that fit, whatever their boxes.
    #[inline]
    pub fn capacity(&self) -> usize {
        self.tree.capacity()
    }

    /// The levels of nodes: 0 when empty, and never more than 64.
    pub fn height(&self) -> usize {
        self.tree.height()
    }

    /// How much wider a fat box is made on each side.
    pub fn margin(&self) -> f32 {
        self.tree.margin()
    }

    #[inline(always)]
    fn slot(&self, proxy: Proxy) -> Option<u32> {
        let is_current = self.generations.get(proxy.slot as usize) == Some(&proxy.generation);
        (is_current && is_live(proxy.generation)).then_some(proxy.slot)
    }

    #[inline(always)]
    fn fatten(&self, aabb: Aabb<D>) -> Aabb<D> {
        let fat = aabb.expanded(self.margin());
        Aabb { min: per_axis(|i| max(fat.min[i], f32::MIN)), max: per_axis(|i| min(fat.max[i], f32::MAX)) }
    }
}

impl<const D: usize, T, S: OwnedStorage> Queries<D> for DynamicAabbTree<D, T, S> {
    type Id = Proxy;

    #[inline(always)]
    fn view(&self) -> View<'_, D, Proxy> {
        View::new(self.tree.forest(), &self.generations)
    }
}

collection_traits!([const D: usize, T, S: OwnedStorage] DynamicAabbTree<D, T, S>);
