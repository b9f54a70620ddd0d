//! The narrow phase in space, compiled once for all types of shape.
//!
//! A convex shape is a [`ShapeProxy`]: a core (a point, a segment, a triangle, a cuboid or a hull) grown by a radius.
//! The signed distance between two shapes is that between their cores, less both radii.
//!
//! | Cores | Their signed distance | In |
//! |---|---|---|
//! | a point or a segment, and anything but a hull | closed forms | `ball`, `capsule`, over `closest` |
//! | others that overlap | the separating axis test | `sat`, `hull_sat` |
//! | others that are apart | GJK | `gjk` |
//!
//! `routines` chooses among those. On top of the signed distance, `manifold` finds the points of contact and
//! `shape_cast` advances a moving shape, and `seam` says which of its touches are hits. `entry` has the entry points.
//! Whether a hull overlaps is mostly told by `boolean_gjk`, with no distance.

mod ball;
mod boolean_gjk;
mod capsule;
mod clip;
mod closest;
mod entry;
mod face;
mod gjk;
mod hull_sat;
mod manifold;
mod pair;
mod polyhedron;
mod proxy;
mod ray_cast;
mod routines;
mod sat;
mod seam;
mod shape_cast;
mod small_polyhedron;

pub use entry::{
    Nearness3, ShapeCast3, Toward, brief_manifold, manifold, nearness, overlaps, overlaps_maybe_hull, sweep,
};
pub use polyhedron::{Polyhedron, Quad};
pub use proxy::{Convex3, CoreKind, ShapeProxy};
pub use ray_cast::cast_ray;
pub use routines::Routines;
