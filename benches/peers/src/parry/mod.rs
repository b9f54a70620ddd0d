//! parry2d and parry3d have one API in two crates, so `tree.rs` is compiled against each.
#![allow(clippy::duplicate_mod)]

#[path = "."]
pub mod flat {
    use parry2d as parry;
    const D: usize = 2;
    pub mod tree;
}

#[path = "."]
pub mod solid {
    use parry3d as parry;
    const D: usize = 3;
    pub mod tree;
}
