//! Boxes that move, and what a frame of them costs.

use boxwood_core::Aabb2;
use fastrand::Rng;
use heapless::Vec;

use crate::{Cost, Meter};

const FRAMES: u32 = 32;

/// Up to `N` boxes with sides from 1 to 3, of which each overlaps about one other, and moves by up to 0.1 on each axis.
#[derive(Debug)]
pub struct Crowd<const N: usize> {
    /// Where they are now.
    pub boxes: Vec<Aabb2, N>,
    velocities: Vec<[f32; 2], N>,
}

impl<const N: usize> Crowd<N> {
    /// Scattered over a level that is `stretch` times as tall, and as narrow, as a square one.
    pub fn new(len: usize, stretch: f32) -> Self {
        let (rng, side) = (&mut Rng::with_seed(1), (16 * len).isqrt() as f32);
        let mut pair = || [rng.f32(), rng.f32()];
        let scattered = (0..len).map(|_| {
            let [x, y] = pair();
            Aabb2::from_center_half_size([x * side / stretch, y * side * stretch], pair().map(|share| 0.5 + share))
        });
        let boxes = scattered.collect();
        Self { boxes, velocities: (0..len).map(|_| pair().map(|share| 0.2 * share - 0.1)).collect() }
    }

    /// The mean cost of a frame, after two in which all is new.
    pub fn play(&mut self, meter: Meter, frame: &mut dyn FnMut(&[Aabb2])) -> Cost {
        let mut all = Cost::default();
        for number in 0..FRAMES + 2 {
            self.boxes.iter_mut().zip(&self.velocities).for_each(|(aabb, &velocity)| *aabb = aabb.translated(velocity));
            let cost = meter.run(1, &mut |_| frame(&self.boxes));
            all.instructions += if number < 2 { 0 } else { cost.instructions };
            all.stack = all.stack.max(cost.stack);
        }
        Cost { instructions: all.instructions / FRAMES, ..all }
    }
}

/// Plays a [`Crowd`] in either broad phase, which share their methods' names but no trait. The first `$moving` bodies
/// move, and the rest are fixed. Gives the cost, and a digest of all the events.
#[macro_export]
macro_rules! play_frames {
    ($meter:ident, $phase:expr, $crowd:expr, $moving:expr, $id_step:expr) => {{
        let (phase, crowd, moving, id_step, mut events) = (&mut $phase, &mut $crowd, $moving, $id_step, 0_u32);
        for (index, &aabb) in crowd.boxes.iter().enumerate() {
            let body = if index < moving { boxwood_core::Body::moving() } else { boxwood_core::Body::fixed() };
            phase.insert(index as u32 * id_step, aabb, body).unwrap();
        }
        let cost = crowd.play($meter, &mut |boxes| {
            for (index, &aabb) in boxes[..moving].iter().enumerate() {
                phase.update(index as u32 * id_step, aabb).unwrap();
            }
            phase.step().unwrap();
            phase
                .began()
                .chain(phase.ended())
                .for_each(|(low, high)| events = events.wrapping_mul(31) ^ low ^ high << 8);
        });
        (cost, events)
    }};
}
