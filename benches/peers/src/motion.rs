//! How items move from frame to frame.

use boxwood_geom::Aabb;

/// An item and its new box.
pub type Move<const D: usize> = (u32, Aabb<D>);

/// Some items, each at a velocity of its own.
#[derive(Clone, Debug)]
pub struct Motion<const D: usize> {
    /// The items that move, in order of id, and how far each goes in a frame.
    pub velocities: Vec<(u32, [f32; D])>,
    /// The number of frames.
    pub frames: usize,
    /// The number of frames after which every item turns back.
    pub swing: usize,
}

impl<const D: usize> Motion<D> {
    /// Calls `frame` with each frame's moves, until it returns false.
    pub fn play(&self, start: &[Aabb<D>], mut frame: impl FnMut(&[Move<D>]) -> bool) {
        let mut moves = Vec::with_capacity(self.velocities.len());
        for number in 1..=self.frames {
            let phase = number % (2 * self.swing);
            let steps = phase.min(2 * self.swing - phase) as f32;
            let moved =
                |&(id, velocity): &(u32, [f32; D])| (id, start[id as usize].translated(velocity.map(|v| v * steps)));
            moves.clear();
            moves.extend(self.velocities.iter().map(moved));
            if !frame(&moves) {
                return;
            }
        }
    }
}
