//! The growing dynamic AABB tree.

use boxwood_core::internal::{Resize, refused};

use crate::error::Subject;
use crate::fixed::{self, Heap, OwnedStorage};
use crate::forward::{common_methods, common_traits};
use crate::{Aabb, Error, Layers, Proxy, Queries, Refused, growth};

/// A tree in the style of Box2D's: each item has a payload, a [`Proxy`] for a handle, and a *fat box* that is a margin
/// wider than its own. Queries see the fat boxes, and an item that moves within its own costs next to nothing.
///
/// Its queries are those of [`Queries`]. It is a [`fixed::DynamicAabbTree`] that grows.
///
/// ```
/// use boxwood::{Aabb2, DynamicAabbTree2, prelude::*};
///
/// let mut tree = DynamicAabbTree2::new(0.5)?;
/// let ball = tree.insert(Aabb2::new([0.0; 2], [1.0; 2]), String::from("ball"))?;
/// assert!(tree.update(ball, Aabb2::new([5.0; 2], [6.0; 2]))?); // it left its fat box
/// assert!(tree.query_point([6.4, 6.4]).eq([ball]));
/// assert_eq!(tree.remove(ball).as_deref(), Some("ball"));
/// # Ok::<(), boxwood::Error>(())
/// ```
#[derive(PartialEq, Eq)]
pub struct DynamicAabbTree<const D: usize, T> {
    pub(crate) inner: fixed::DynamicAabbTree<D, T, Heap>,
}

/// A 2D [`DynamicAabbTree`].
pub type DynamicAabbTree2<T> = DynamicAabbTree<2, T>;
/// A 3D [`DynamicAabbTree`].
pub type DynamicAabbTree3<T> = DynamicAabbTree<3, T>;

fn explain<const D: usize>(subject: Subject, aabb: Aabb<D>) -> impl FnOnce(fixed::Error) -> Error {
    move |kind| Error::for_box(kind, subject, aabb, Aabb::EVERYTHING)
}

impl<const D: usize, T> DynamicAabbTree<D, T> {
    /// An empty tree, which has not allocated, whose fat boxes are `margin` wider on each side.
    ///
    /// # Errors
    ///
    /// [`InvalidConfig`](fixed::Error::InvalidConfig) unless it is finite and at least 0.
    pub fn new(margin: f32) -> Result<Self, Error> {
        let mut tree = Self::empty();
        tree.reset(margin)?;
        Ok(tree)
    }

    /// An empty tree with room for `capacity` items.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new) and [`reserve`](Self::reserve).
    pub fn with_capacity(margin: f32, capacity: usize) -> Result<Self, Error> {
        let mut tree = Self::new(margin)?;
        growth::allocate(&mut tree.inner, capacity)?;
        Ok(tree)
    }

    /// A tree for a static. Its margin is 0 until [`reset`](Self::reset).
    pub const fn empty() -> Self {
        Self { inner: Resize::UNALLOCATED }
    }

    /// Empties the tree and gives it a new margin. The capacity stays.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn reset(&mut self, margin: f32) -> Result<(), Error> {
        self.inner.reset(margin).map_err(|_| Error::for_margin(margin))
    }

    /// Adds an item in [`Layers::DEFAULT`].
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
    /// ```
    /// use boxwood::{Aabb2, DynamicAabbTree2, Layers, prelude::*};
    ///
    /// let mut tree = DynamicAabbTree2::new(0.1)?;
    /// tree.insert(Aabb2::new([0.0; 2], [1.0; 2]), "wall")?;
    /// let coin = tree.insert_in(Aabb2::new([0.0; 2], [1.0; 2]), "coin", Layers::bit(3))?;
    /// assert!(tree.only(Layers::bit(3)).query_point([0.5; 2]).eq([coin]));
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`InvalidBounds`](fixed::Error::InvalidBounds), or [`Full`](fixed::Error::Full) if it cannot grow; with the
    /// payload.
    pub fn insert_in(&mut self, aabb: Aabb<D>, mut payload: T, layers: Layers) -> Result<Proxy, Refused<T>> {
        loop {
            let refusal = match self.inner.insert_in(aabb, payload, layers) {
                Ok(proxy) => return Ok(proxy),
                Err(refusal) => refusal,
            };
            payload = refusal.payload;
            let grown = match refusal.error {
                fixed::Error::Full => self.reserve(1),
                kind => Err(explain(Subject::Call, aabb)(kind)),
            };
            if let Err(error) = grown {
                return Err(refused(error, payload));
            }
        }
    }

    /// Tells the tree an item's new box. Returns `false`, and does nothing, while that is inside the fat box;
    /// otherwise it makes a new fat box and returns `true`.
    ///
    /// ```
    /// use boxwood::{Aabb2, DynamicAabbTree2};
    ///
    /// let (mut tree, aabb) = (DynamicAabbTree2::new(0.5)?, Aabb2::new([0.0; 2], [1.0; 2]));
    /// let proxy = tree.insert(aabb, ())?;
    /// assert!(!tree.update(proxy, aabb.translated([0.5, 0.0]))?);
    /// assert!(tree.update(proxy, aabb.translated([0.75, 0.0]))?); // time to look for new pairs
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`InvalidBounds`](fixed::Error::InvalidBounds) or [`UnknownId`](fixed::Error::UnknownId).
    #[inline]
    pub fn update(&mut self, proxy: Proxy, aabb: Aabb<D>) -> Result<bool, Error> {
        self.inner.update(proxy, aabb).map_err(explain(Subject::Proxy(proxy), aabb))
    }

    /// Makes a new fat box around `aabb` even if it is inside the old one, as for an item that shrank.
    ///
    /// ```
    /// use boxwood::{Aabb2, DynamicAabbTree2};
    ///
    /// let mut tree = DynamicAabbTree2::new(0.5)?;
    /// let blast = tree.insert(Aabb2::new([0.0; 2], [90.0; 2]), ())?;
    /// tree.refatten(blast, Aabb2::new([0.0; 2], [1.0; 2]))?; // `update` would keep the large box
    /// assert_eq!(tree.fat_aabb(blast), Some(Aabb2::new([-0.5; 2], [1.5; 2])));
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`update`](Self::update).
    pub fn refatten(&mut self, proxy: Proxy, aabb: Aabb<D>) -> Result<(), Error> {
        self.inner.refatten(proxy, aabb).map_err(explain(Subject::Proxy(proxy), aabb))
    }

    /// Puts an item in other layers.
    ///
    /// # Errors
    ///
    /// [`UnknownId`](fixed::Error::UnknownId).
    pub fn set_layers(&mut self, proxy: Proxy, layers: Layers) -> Result<(), Error> {
        self.inner.set_layers(proxy, layers).map_err(|kind| Error::from(kind).about(Subject::Proxy(proxy)))
    }

    /// Removes an item, and returns its payload.
    pub fn remove(&mut self, proxy: Proxy) -> Option<T> {
        self.inner.remove(proxy)
    }

    /// Removes every item and drops the payloads. Their proxies name nothing from then on, and the capacity stays.
    pub fn clear(&mut self) {
        self.inner.clear();
    }

    /// Builds the best tree that it can for the present items: see [`Bvh::optimize`](crate::Bvh::optimize).
    pub fn optimize(&mut self) {
        self.inner.optimize();
    }

    /// Subtracts `origin` from every fat box, for worlds that keep their origin near the player. Proxies stay valid, and
    /// a box that you shift alike stays inside its fat box.
    ///
    /// ```
    /// use boxwood::{Aabb2, DynamicAabbTree2};
    ///
    /// let mut tree = DynamicAabbTree2::new(0.5)?;
    /// let ship = tree.insert(Aabb2::new([9000.0; 2], [9001.0; 2]), ())?;
    /// tree.shift_origin([9000.0; 2])?;
    /// assert_eq!(tree.fat_aabb(ship), Some(Aabb2::new([-0.5; 2], [1.5; 2])));
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`InvalidBounds`](fixed::Error::InvalidBounds) if `origin` is not finite or a fat box would overflow. No box
    /// moves then.
    pub fn shift_origin(&mut self, origin: impl Into<[f32; D]>) -> Result<(), Error> {
        let origin = origin.into();
        let outcome = self.inner.shift_origin(origin);
        outcome.map_err(|kind| Error::for_shift(kind, origin, self.iter().map(|(id, aabb)| (Subject::Proxy(id), aabb))))
    }

    /// An item's payload.
    #[inline]
    pub fn payload(&self, proxy: Proxy) -> Option<&T> {
        self.inner.payload(proxy)
    }

    /// An item's payload, to change.
    #[inline]
    pub fn payload_mut(&mut self, proxy: Proxy) -> Option<&mut T> {
        self.inner.payload_mut(proxy)
    }

    /// An item's fat box.
    #[inline]
    pub fn fat_aabb(&self, proxy: Proxy) -> Option<Aabb<D>> {
        self.inner.fat_aabb(proxy)
    }

    /// Whether both proxies name items, and their fat boxes overlap.
    #[inline]
    pub fn fat_overlaps(&self, a: Proxy, b: Proxy) -> bool {
        self.inner.fat_overlaps(a, b)
    }

    /// An item's layers.
    pub fn layers(&self, proxy: Proxy) -> Option<Layers> {
        self.inner.layers(proxy)
    }

    /// How much wider a fat box is made on each side.
    pub fn margin(&self) -> f32 {
        self.inner.margin()
    }

    common_methods!(Proxy, fixed::DynamicAabbTree<D, T, Heap>);

    /// Gives back the memory beyond the last slot in use, since proxies stay valid. If the smaller memory cannot be
    /// had, it keeps what it has.
    ///
    /// ```
    /// use boxwood::{Aabb2, DynamicAabbTree2};
    ///
    /// let mut tree = DynamicAabbTree2::with_capacity(0.1, 1000)?;
    /// let [a, b] = [tree.insert(Aabb2::from_point([0.0; 2]), 'a')?, tree.insert(Aabb2::from_point([0.0; 2]), 'b')?];
    /// tree.remove(a);
    /// tree.shrink_to_fit();
    /// assert_eq!((tree.capacity(), tree.payload(b)), (2, Some(&'b')));
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    pub fn shrink_to_fit(&mut self) {
        if self.len() < self.inner.reserved() {
            let _ = self.inner.resize(0);
        }
    }

    /// Becomes a copy of a growing or a fixed tree, with its margin, payloads and proxies.
    ///
    /// ```
    /// use boxwood::{Aabb2, DynamicAabbTree2, fixed};
    ///
    /// let mut full = fixed::DynamicAabbTree2::<char, 1>::new(0.1)?;
    /// let proxy = full.insert(Aabb2::new([0.0; 2], [1.0; 2]), 'a').map_err(|refused| refused.error)?;
    /// let mut growing = DynamicAabbTree2::empty();
    /// growing.copy_from(&full)?;
    /// assert_eq!(growing.payload(proxy), Some(&'a'));
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`reserve`](Self::reserve).
    pub fn copy_from<S: OwnedStorage>(
        &mut self,
        other: &impl AsRef<fixed::DynamicAabbTree<D, T, S>>,
    ) -> Result<(), Error>
    where
        T: Clone,
    {
        let other = other.as_ref();
        self.inner.copy_from(other).or_else(|_| {
            self.reserve(other.capacity().saturating_sub(self.len()))?;
            Ok(self.inner.copy_from(other)?)
        })
    }
}

/// An empty tree with a margin of 0.
impl<const D: usize, T> Default for DynamicAabbTree<D, T> {
    fn default() -> Self {
        Self::empty()
    }
}

common_traits!([const D: usize, T] DynamicAabbTree<D, T>, Proxy, fixed::DynamicAabbTree<D, T, Heap>, Clone where T: Clone);
