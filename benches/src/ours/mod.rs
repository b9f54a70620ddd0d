//! Boxwood's side of each job, through the public API of the growing trees.

use boxwood_peers::Contender;

#[derive(Clone, Copy, Debug)]
pub enum Structure {
    Bvh,
    Loose,
    Dynamic,
    BroadPhase,
}

impl Structure {
    /// A structure declines every job until the library has it.
    pub const fn named<const D: usize>(self, name: &'static str) -> Contender<D> {
        Contender { name, enter: |_| None }
    }
}
