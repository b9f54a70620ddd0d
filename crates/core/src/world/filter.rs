//! Which bodies a view of a world keeps.

use crate::Layers;

/// The tests that `only`, `except` and `filter` have added to a [`WorldView`](crate::WorldView): `()` for none, and
/// `(earlier, test)` for one more. The trait is sealed.
pub trait BodyFilter: Keep {}

impl<F: Keep> BodyFilter for F {}

/// The hidden half of [`BodyFilter`].
pub trait Keep {
    /// Whether a body passes every test. Its layers are looked up only if one needs them.
    #[doc(hidden)]
    fn keeps(&self, id: u64, layers: &impl Fn() -> Layers) -> bool;
}

impl Keep for () {
    #[inline(always)]
    fn keeps(&self, _: u64, _: &impl Fn() -> Layers) -> bool {
        true
    }
}

impl<F: Keep> Keep for (F, u64) {
    #[inline(always)]
    fn keeps(&self, id: u64, layers: &impl Fn() -> Layers) -> bool {
        self.0.keeps(id, layers) && id != self.1
    }
}

/// It is `None` if the search of the trees makes the test.
impl<F: Keep> Keep for (F, Option<Layers>) {
    #[inline(always)]
    fn keeps(&self, id: u64, layers: &impl Fn() -> Layers) -> bool {
        self.0.keeps(id, layers) && self.1.is_none_or(|wanted| wanted.intersects(layers()))
    }
}

impl<F: Keep, G: Fn(u64) -> bool> Keep for (F, G) {
    #[inline(always)]
    fn keeps(&self, id: u64, layers: &impl Fn() -> Layers) -> bool {
        self.0.keeps(id, layers) && (self.1)(id)
    }
}

impl<F: Keep> Keep for &F {
    #[inline(always)]
    fn keeps(&self, id: u64, layers: &impl Fn() -> Layers) -> bool {
        F::keeps(self, id, layers)
    }
}
