//! Any convex shape in space, so that one test can ask every pair of types.

use boxwood::{Collide3, Hull3, Manifold3, Pose3, RayHit3, Separation3, Shape3};

use super::Solid;

/// One of the five small shapes, or a hull.
#[derive(Clone, Debug, PartialEq)]
pub enum AnyConvex {
    /// A small shape.
    Shape(Shape3),
    /// A hull.
    Hull(Hull3),
}

/// Evaluates an expression with a name bound to a reference to what an [`AnyConvex`] holds, as its own type.
#[macro_export]
macro_rules! with_convex {
    ($any:expr, $shape:ident => $body:expr) => {{
        use $crate::shape_oracle3::AnyConvex;
        match $any {
            AnyConvex::Shape(::boxwood::Shape3::Ball($shape)) => $body,
            AnyConvex::Shape(::boxwood::Shape3::Capsule($shape)) => $body,
            AnyConvex::Shape(::boxwood::Shape3::Segment($shape)) => $body,
            AnyConvex::Shape(::boxwood::Shape3::Triangle($shape)) => $body,
            AnyConvex::Shape(::boxwood::Shape3::Cuboid($shape)) => $body,
            AnyConvex::Shape($shape) => $body,
            AnyConvex::Hull($shape) => $body,
        }
    }};
}

/// What the four queries on a pair at rest return.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "each is named for its query")]
pub struct Answers {
    pub overlaps: bool,
    pub manifold: Option<Manifold3>,
    pub distance: f32,
    pub separation: Option<Separation3>,
}

impl Answers {
    /// Asks all four.
    pub fn of<A: Collide3<B>, B>(a: &A, b: &B) -> Self {
        Self { overlaps: a.overlaps(b), manifold: a.manifold(b), distance: a.distance(b), separation: a.separation(b) }
    }
}

impl AnyConvex {
    /// The oracle's form of it.
    pub fn solid(&self) -> Solid {
        match self {
            Self::Shape(shape) => Solid::from(*shape),
            Self::Hull(hull) => Solid::from(hull),
        }
    }

    /// The shape, turned and then translated.
    pub fn transformed(&self, pose: Pose3) -> Self {
        match self {
            Self::Shape(shape) => Self::Shape(shape.transformed(pose)),
            Self::Hull(hull) => Self::Hull(hull.transformed(pose)),
        }
    }

    /// The shape, moved.
    pub fn translated(&self, offset: [f32; 3]) -> Self {
        match self {
            Self::Shape(shape) => Self::Shape(shape.translated(offset)),
            Self::Hull(hull) => Self::Hull(hull.translated(offset)),
        }
    }

    /// The library's answers, for the two shapes as their own types.
    pub fn answers(&self, other: &Self) -> Answers {
        with_convex!(self, a => with_convex!(other, b => Answers::of(a, b)))
    }

    /// The library's sweep, for the two shapes as their own types.
    pub fn sweep(&self, displacement: [f32; 3], other: &Self) -> Option<RayHit3> {
        with_convex!(self, a => with_convex!(other, b => a.sweep(displacement, b)))
    }
}
