//! The signed distance between two convex shapes, which the mover goes by.

use super::collide::Pair;
use super::query::Need;

/// The signed distance, the normal toward `a`, and the point of `b`. `None` if a shape is not finite.
#[inline]
pub fn nearness2<A: Pair<B>, B>(a: &A, b: &B) -> Option<(f32, [f32; 2], [f32; 2])> {
    a.ask(b, Need::Distance).map(|contact| (contact.separation, contact.normal.into(), contact.position().into()))
}
