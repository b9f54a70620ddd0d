//! From a question about two stored shapes to the routine for their kinds.

use super::concave::ConcavePair;
use super::frame::{Unscale, at_ordinary_scale, origin};
use crate::dim2::proxy::{Capsule, CapsuleProxy, Chain, ConvexShape};
use crate::math::Vec2;

/// A question about two shapes.
pub trait Query: Copy {
    type Answer: Unscale;

    /// For convex shapes that have been multiplied by `scale`.
    fn convex<A: ConvexShape, B: ConvexShape>(self, a: &A, b: &B, scale: f32) -> Option<Self::Answer>;

    /// For a capsule and a concave outline that have been multiplied by `scale`, and are measured from `origin`.
    fn concave(self, pair: &ConcavePair<'_>, origin: Vec2, scale: f32) -> Option<Self::Answer>;

    /// Asks about two convex shapes.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn ask<A: ConvexShape, B: ConvexShape>(self, a: &A, b: &B) -> Option<Self::Answer> {
        at_ordinary_scale(a, b, |a, b, scale| self.convex(a, b, scale))
    }

    /// Asks about a capsule and an outline, in either order.
    fn ask_chain(self, capsule: &Capsule, chain: &Chain<'_>, chain_first: bool) -> Option<Self::Answer> {
        if chain.path.is_convex() {
            return if chain_first { self.ask(chain, capsule) } else { self.ask(capsule, chain) };
        }
        let starts_inside = capsule.is_finite() && chain.path.contains(capsule.center);
        at_ordinary_scale(capsule, chain, |capsule, chain, scale| {
            let origin = origin(capsule, chain);
            let (capsule, chain) = (CapsuleProxy::new(capsule, origin), chain.measured_from(origin));
            self.concave(&ConcavePair { capsule, chain, starts_inside, chain_first }, origin, scale)
        })
    }
}
