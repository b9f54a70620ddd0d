//! The `serde` feature.

mod bad_files;
mod baked;
mod formats;
mod memory;
mod round_trips;
mod shapes;
mod shapes3;
mod values;
mod version_1;
mod worlds;

/// Calls a generic function with the growing and the fixed type of each structure.
macro_rules! for_each_structure {
    ($check:ident) => {{
        use boxwood::fixed;
        use boxwood_interop::{CAPACITY, PAIRS, WORLD_PAIRS};
        $check::<boxwood::Bvh3, fixed::Bvh3<CAPACITY>>();
        $check::<boxwood::LooseQuadtree, fixed::LooseQuadtree<CAPACITY>>();
        $check::<boxwood::DynamicAabbTree2<String>, fixed::DynamicAabbTree2<String, CAPACITY>>();
        $check::<boxwood::BroadPhase2, fixed::BroadPhase2<CAPACITY, PAIRS>>();
        $check::<boxwood::CollisionWorld<2, boxwood::Shape2>, fixed::World2<boxwood::Shape2, CAPACITY, WORLD_PAIRS>>();
    }};
}
use for_each_structure;
