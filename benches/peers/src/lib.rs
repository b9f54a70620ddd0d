//! The jobs of the comparison, the clock that times them, and each peer's fastest way to do them.

mod box2d;
mod broccoli;
mod clock;
mod flatbush;
mod grid;
mod job;
mod motion;
mod obvhs;
mod oktree;
mod parry;
mod rapier;
mod rstar;
mod slab;

pub use clock::{Clock, Round};
pub use job::{Contender, Job, NEIGHBORS, RAY_REACH, Shot, Task, each, event_mark, mark, or_miss, pair_mark};
pub use motion::{Motion, Move};

/// The peers of a 2D tree. The likeliest winners come first, so that the rest can retire early.
pub static FLAT: &[Contender<2>] = &[
    Contender { name: "grid", enter: grid::enter },
    Contender { name: "parry", enter: parry::flat::tree::enter },
    Contender { name: "parry (PLOC)", enter: parry::flat::tree::enter_ploc },
    Contender { name: "static_aabb2d_index", enter: flatbush::enter },
    Contender { name: "broccoli", enter: broccoli::enter },
    Contender { name: "Box2D", enter: box2d::enter },
    Contender { name: "Box2D (MoveProxy)", enter: box2d::enter_reinserting },
    Contender { name: "rstar", enter: rstar::enter },
];

/// The peers of a 3D tree, in the same order.
pub static SOLID: &[Contender<3>] = &[
    Contender { name: "grid", enter: grid::enter },
    Contender { name: "parry", enter: parry::solid::tree::enter },
    Contender { name: "parry (PLOC)", enter: parry::solid::tree::enter_ploc },
    Contender { name: "obvhs", enter: obvhs::enter },
    Contender { name: "obvhs (CWBVH)", enter: obvhs::enter_wide },
    Contender { name: "rstar", enter: rstar::enter },
];

/// Uniform grids, for box queries.
pub const fn grids<const D: usize>() -> [Contender<D>; 2] {
    [
        Contender { name: "grid (1 a cell)", enter: grid::enter_still::<D, 1> },
        Contender { name: "grid (3 a cell)", enter: grid::enter_still::<D, 3> },
    ]
}

/// The peer of a loose octree. It holds only disjoint unit cubes at whole coordinates.
pub static OCTREES: &[Contender<3>] = &[Contender { name: "oktree", enter: oktree::enter }];

/// The peers of a broad phase. A skin is a share of a mover's size.
pub static BROAD_PHASES: &[Contender<3>] = &[
    Contender { name: "rapier (60% skin)", enter: rapier::enter::<15> },
    Contender { name: "rapier (120% skin)", enter: rapier::enter::<30> },
    Contender { name: "rapier (4% skin)", enter: rapier::enter::<1> },
];
