//! The query behind overlaps, manifolds and distances.

use super::concave::ConcavePair;
use super::contact::{Contact, ManifoldPoint, Need};
use super::dispatch::Query;
use super::frame::{Unscale, origin};
use super::sat::{collide, contact};
use crate::dim2::proxy::{ConvexShape, tolerance};
use crate::dim2::results::{Contact2, Manifold2, Separation2};
use crate::math::Vec2;

/// Asks how two shapes lie. The answer is in world coordinates.
impl Query for Need {
    type Answer = Contact;

    #[inline(never)]
    fn convex<A: ConvexShape, B: ConvexShape>(self, a: &A, b: &B, _: f32) -> Option<Contact> {
        // Corners that are stored as they are lose nothing, as the queries only take differences of them.
        let origin = if A::CENTERED || B::CENTERED { origin(a, b) } else { Vec2::ZERO };
        let (a, b) = (a.proxy(origin), b.proxy(origin));
        let found = collide(&a, &b, self)?;
        Some(finish(found, origin, tolerance(&a, &b), || contact(&b, &a).separation))
    }

    fn concave(self, pair: &ConcavePair<'_>, origin: Vec2, _: f32) -> Option<Contact> {
        let within = if self == Self::Distance { f32::INFINITY } else { 0.0 };
        let swapped = || ConcavePair { chain_first: !pair.chain_first, ..*pair }.contact(within);
        let swapped = || swapped().map_or(f32::INFINITY, |contact| contact.separation);
        Some(finish(pair.contact(within)?, origin, tolerance(&pair.capsule, &pair.chain), swapped))
    }
}

/// Takes a contact to world coordinates. Rounding can give a separation near zero one sign in one order of the shapes,
/// and another when they are `swapped`. Then they touch.
#[inline(always)]
fn finish(mut contact: Contact, origin: Vec2, tolerance: f32, swapped: impl FnOnce() -> f32) -> Contact {
    if contact.separation.abs() <= tolerance {
        core::hint::cold_path();
        if contact.separation.partial_cmp(&0.0) != swapped().partial_cmp(&0.0) {
            contact.separation = 0.0;
        }
    }
    contact.points.iter_mut().for_each(|point| point.position = point.position + origin);
    contact
}

impl Unscale for Contact {
    fn unscale(&mut self, scale: f32) {
        self.separation.unscale(scale);
        for point in &mut self.points {
            for length in [&mut point.position.x, &mut point.position.y, &mut point.separation] {
                length.unscale(scale);
            }
        }
    }
}

impl Contact {
    /// The manifold, if the shapes overlap.
    #[inline(always)]
    pub fn manifold(self) -> Option<Manifold2> {
        let public = |point: ManifoldPoint| Contact2 {
            position: point.position.into(),
            depth: -point.separation,
            feature: point.features.0,
        };
        let points = [public(self.points[0]), public(self.points[1])];
        // An order by place, not by depth, holds still while two edges rock.
        let range = [u8::from(points[0].depth <= 0.0), 1 + u8::from(points[1].depth > 0.0)];
        (self.separation < 0.0).then_some(Manifold2 {
            normal: self.normal.into(),
            depth: -self.separation,
            points,
            range,
        })
    }

    /// The space between the shapes, if there is any.
    #[inline]
    pub fn gap(self) -> Option<Separation2> {
        let (normal, point) = (self.normal.into(), self.position().into());
        (self.separation > 0.0).then_some(Separation2 { distance: self.separation, normal, point })
    }
}
