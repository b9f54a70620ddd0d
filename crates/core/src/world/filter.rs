//! Which ids a view of a world keeps.

/// The tests that `except` and `filter` have added to a [`WorldView`](crate::WorldView): `()` for none, and
/// `(earlier, id)` or `(earlier, closure)` for one more. The trait is sealed.
pub trait BodyFilter: Keep {}

impl<F: Keep> BodyFilter for F {}

/// The hidden half of [`BodyFilter`].
pub trait Keep {
    /// Whether an id passes every test.
    #[doc(hidden)]
    fn keeps(&self, id: u64) -> bool;
}

impl Keep for () {
    #[inline(always)]
    fn keeps(&self, _: u64) -> bool {
        true
    }
}

impl<F: Keep> Keep for (F, u64) {
    #[inline(always)]
    fn keeps(&self, id: u64) -> bool {
        self.0.keeps(id) && id != self.1
    }
}

impl<F: Keep, G: Fn(u64) -> bool> Keep for (F, G) {
    #[inline(always)]
    fn keeps(&self, id: u64) -> bool {
        self.0.keeps(id) && (self.1)(id)
    }
}

impl<F: Keep> Keep for &F {
    #[inline(always)]
    fn keeps(&self, id: u64) -> bool {
        F::keeps(self, id)
    }
}
