//! Whole runs of calls on a world, with rollbacks.

use boxwood::internal::space::{Dim, Space};
use boxwood::{Ball3, Circle2, fixed};

use super::WorldModel;
use super::shapes::Held;
use super::subject::World;
use crate::model::{Home, Tape};

/// The capacities of the fixed worlds, which runs often exceed.
const BODIES: usize = 40;
const PAIRS: usize = 60;

/// Runs a 2D world against the oracle. An inline one holds one type of shape, and a borrowing one any collider.
#[inline] // So that only its callers compile the worlds.
pub fn run_world2(home: Home, tapes: &[Tape]) {
    match home {
        Home::Inline => drive(fixed::World2::<Circle2, BODIES, PAIRS>::new(), tapes),
        Home::Borrowed => drive(fixed::World2::<fixed::Collider2, BODIES, PAIRS>::new(), tapes),
        Home::Growing => drive(boxwood::World2::new(), tapes),
    }
}

/// [`run_world2`] in space.
#[inline]
pub fn run_world3(home: Home, tapes: &[Tape]) {
    match home {
        Home::Inline => drive(fixed::World3::<Ball3, BODIES, PAIRS>::new(), tapes),
        Home::Borrowed => drive(fixed::World3::<fixed::Collider3, BODIES, PAIRS>::new(), tapes),
        Home::Growing => drive(boxwood::World3::new(), tapes),
    }
}

/// Takes the steps. Now and then it saves the world and the model, or rolls both back. After a rollback it may replay
/// the steps since, and everything must then come in the same order.
fn drive<const D: usize, S: Held<D>>(mut world: impl World<D, S>, tapes: &[Tape])
where
    Dim<D>: Space<D>,
{
    let Some((setup, steps)) = tapes.split_first() else { return };
    let mut setup = setup.clone().in_any_style();
    let mut model = WorldModel::new(setup.pick(&[1, 3, 9, 20, BODIES, BODIES]));
    let (mut saved, mut saved_model, mut since) = (world.clone(), model.clone(), Vec::new());
    for tape in steps {
        let mut tape = tape.clone().in_style(setup.style);
        let choice = tape.below(16);
        if choice >= 14 {
            world.clone_from(&saved);
            world.validate();
            model = saved_model.clone();
        }
        if choice == 15 {
            since.iter().cloned().for_each(|(mut tape, order)| assert_eq!(model.step(&mut world, &mut tape), order));
        }
        if choice >= 12 {
            saved.clone_from(&world);
            saved_model = model.clone();
            since.clear();
        }
        since.push((tape.clone(), model.step(&mut world, &mut tape)));
    }
}
