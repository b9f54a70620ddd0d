//! Whole runs of calls. The first tape chooses the settings and the style, and each later one a step.

use boxwood::fixed::{self, BorrowedBroadPhase, BorrowedBvh, BorrowedLooseTree, Inline};

use super::{Broad, BroadModel, Dynamic, DynamicModel, Keyed, KeyedModel, Tape};

/// Where a tree keeps its items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    /// In itself.
    Inline,
    /// In dirty bytes at any alignment. A dynamic tree cannot borrow, and is inline instead.
    Borrowed,
    /// On the heap.
    Growing,
}

/// A run of one structure in one dimension, such as [`run_bvh::<2>`](run_bvh).
pub type Runner = fn(Home, &[Tape]);

/// Keeps a fuzzer's runs to a fraction of a second.
const MOST_FUZZED_STEPS: usize = 64;

/// Makes one run of a fuzzer's input. Its first byte chooses the runner and the home, and the rest is cut into tapes.
/// Each starts with its length, so a change to one leaves the others as they were.
pub fn run_fuzzed(runners: &[Runner], input: &[u8]) {
    let Some((&choice, mut input)) = input.split_first() else { return };
    let tapes = std::iter::from_fn(|| {
        let length = usize::from(*input.split_off_first()?);
        input.split_off(..length.min(input.len())).map(Tape::new)
    });
    let home = [Home::Inline, Home::Borrowed, Home::Growing][usize::from(choice) / runners.len() % 3];
    runners[usize::from(choice) % runners.len()](home, &Vec::from_iter(tapes.take(MOST_FUZZED_STEPS)));
}

/// None, the edges of one and two levels of nodes, and enough for four levels and for repairs.
const CAPACITIES: [usize; 12] = [0, 1, 2, 8, 9, 13, 33, 65, 100, 150, 150, 400];

/// The inline capacity that stands for all above one.
const ROOMY: usize = 100;

/// Lends `work` exactly `bytes` of memory that holds rubbish and starts at any address.
pub fn with_dirty_memory<T>(bytes: usize, tape: &mut Tape, work: impl FnOnce(&mut [u8]) -> T) -> T {
    let offset = tape.below(64);
    let rubbish = [0xff, 1, tape.byte(), tape.byte(), tape.byte()];
    let mut memory = Vec::from_iter(rubbish.into_iter().cycle().take(offset + bytes));
    work(&mut memory[offset..])
}

trait Model<Tree>: Clone {
    fn take_step(&mut self, tree: &mut Tree, tape: &mut Tape);
}

impl<const D: usize, Tree: Keyed<D>> Model<Tree> for KeyedModel<D> {
    fn take_step(&mut self, tree: &mut Tree, tape: &mut Tape) {
        self.step(tree, tape);
    }
}

impl<const D: usize, Tree: Dynamic<D>> Model<Tree> for DynamicModel<D> {
    fn take_step(&mut self, tree: &mut Tree, tape: &mut Tape) {
        self.step(tree, tape);
    }
}

impl<const D: usize, Tree: Broad<D>> Model<Tree> for BroadModel<D> {
    fn take_step(&mut self, tree: &mut Tree, tape: &mut Tape) {
        self.step(tree, tape);
    }
}

struct Run<'a, 't> {
    setup: Tape<'t>,
    steps: &'a [Tape<'t>],
    capacity: usize,
}

impl<'a, 't> Run<'a, 't> {
    fn new(tapes: &'a [Tape<'t>]) -> Self {
        let mut setup = tapes.first().cloned().unwrap_or(Tape::seeded(0)).in_any_style();
        Self { capacity: setup.pick(&CAPACITIES), setup, steps: tapes.get(1..).unwrap_or_default() }
    }

    /// Takes the steps. Now and then it saves the tree and the model, or rolls both back.
    fn drive<Tree, Saved>(
        &self,
        tree: &mut Tree,
        mut model: impl Model<Tree>,
        mut saved: Saved,
        save: impl Fn(&mut Saved, &Tree),
        restore: impl Fn(&mut Tree, &Saved),
    ) {
        let mut saved_model = model.clone();
        for tape in self.steps {
            let mut tape = tape.clone().in_style(self.setup.style);
            let choice = tape.below(32);
            if choice == 29 || choice == 30 {
                save(&mut saved, tree);
                saved_model = model.clone();
            }
            if choice == 30 || choice == 31 {
                restore(tree, &saved);
                model = saved_model.clone();
            }
            model.take_step(tree, &mut tape);
        }
    }

    fn drive_owned<Tree: Clone>(&self, mut tree: Tree, model: impl Model<Tree>) {
        let saved = tree.clone();
        self.drive(&mut tree, model, saved, Tree::clone_from, Tree::clone_from);
    }
}

/// Drives a borrowed tree. It is saved in a growing one, which shrinks to fit, so that each copy changes capacity.
macro_rules! drive_borrowed {
    ($run:expr, $tree:expr, $model:expr, $growing:expr) => {
        $run.drive(
            &mut $tree.expect("the memory is enough"),
            $model,
            $growing,
            |saved, tree| {
                saved.copy_from(tree).expect("there is memory");
                saved.shrink_to_fit();
                saved.validate().expect("the copy is valid");
            },
            |tree, saved| tree.copy_from(saved.as_fixed()).expect("the items fitted before"),
        )
    };
}

/// Runs a BVH against the oracle.
pub fn run_bvh<const D: usize>(home: Home, tapes: &[Tape]) {
    let run = Run::new(tapes);
    let (capacity, model) = (run.capacity, KeyedModel::<D>::new(run.capacity));
    match (home, capacity) {
        (Home::Inline, 0) => run.drive_owned(fixed::Bvh::<D, Inline<0>>::new(), model),
        (Home::Inline, 1) => run.drive_owned(fixed::Bvh::<D, Inline<1>>::new(), model),
        (Home::Inline, _) => run.drive_owned(fixed::Bvh::<D, Inline<ROOMY>>::new(), model),
        (Home::Growing, _) => run.drive_owned(boxwood::Bvh::new(), model),
        (Home::Borrowed, _) => {
            with_dirty_memory(BorrowedBvh::<D>::bytes_for(capacity), &mut run.setup.clone(), |memory| {
                drive_borrowed!(run, BorrowedBvh::new_in(memory, capacity), model, boxwood::Bvh::<D>::new());
            })
        }
    }
}

/// Runs a loose tree against the oracle.
pub fn run_loose<const D: usize>(home: Home, tapes: &[Tape]) {
    const VALID: &str = "the settings are valid";
    let mut run = Run::new(tapes);
    let (capacity, config, model) = (run.capacity, run.setup.loose_config(), KeyedModel::<D>::new(run.capacity));
    let growing = boxwood::LooseTree::new(config).expect(VALID);
    match (home, capacity) {
        (Home::Inline, 0) => run.drive_owned(fixed::LooseTree::<D, Inline<0>>::new(config).expect(VALID), model),
        (Home::Inline, 1) => run.drive_owned(fixed::LooseTree::<D, Inline<1>>::new(config).expect(VALID), model),
        (Home::Inline, _) => run.drive_owned(fixed::LooseTree::<D, Inline<ROOMY>>::new(config).expect(VALID), model),
        (Home::Growing, _) => run.drive_owned(growing, model),
        (Home::Borrowed, _) => {
            with_dirty_memory(BorrowedLooseTree::<D>::bytes_for(capacity), &mut run.setup.clone(), |memory| {
                drive_borrowed!(run, BorrowedLooseTree::new_in(memory, capacity, config), model, growing);
            });
        }
    }
}

/// Runs a dynamic tree against the oracle, and checks that no payload outlives it.
pub fn run_dynamic<const D: usize>(home: Home, tapes: &[Tape]) {
    const VALID: &str = "the margin is valid";
    type Fixed<const D: usize, const N: usize> = fixed::DynamicAabbTree<D, super::Payload, Inline<N>>;
    let mut run = Run::new(tapes);
    let margins = [0.0, 0.25, 1.0, run.setup.finite().abs()];
    let margin = run.setup.pick(&margins);
    let model = DynamicModel::<D>::new(margin, run.capacity);
    match (home, run.capacity) {
        (Home::Growing, _) => run.drive_owned(boxwood::DynamicAabbTree::new(margin).expect(VALID), model.clone()),
        (_, 0) => run.drive_owned(Fixed::<D, 0>::new(margin).expect(VALID), model.clone()),
        (_, 1) => run.drive_owned(Fixed::<D, 1>::new(margin).expect(VALID), model.clone()),
        _ => run.drive_owned(Fixed::<D, ROOMY>::new(margin).expect(VALID), model.clone()),
    }
    assert_eq!(model.payloads_alive(), 0);
}

/// Runs a broad phase against the oracle. A fixed one has so little room for pairs that steps often overflow.
pub fn run_broad_phase<const D: usize>(home: Home, tapes: &[Tape]) {
    type Fixed<const D: usize, const N: usize, const PAIRS: usize> = fixed::BroadPhase<D, Inline<N>, Inline<PAIRS>>;
    let mut run = Run::new(tapes);
    // The oracle's steps take quadratic time.
    let capacity = run.capacity.min(150);
    let pairs = run.setup.pick(&[0, 1, 3, capacity / 2, capacity, 4 * capacity, capacity * capacity / 8]);
    let model = BroadModel::<D>::new(capacity);
    match (home, capacity) {
        (Home::Inline, 0) => run.drive_owned(Fixed::<D, 0, 0>::new(), model),
        (Home::Inline, 1) => run.drive_owned(Fixed::<D, 1, 1>::new(), model),
        (Home::Inline, _) => run.drive_owned(Fixed::<D, ROOMY, ROOMY>::new(), model),
        (Home::Growing, _) => run.drive_owned(boxwood::BroadPhase::new(), model),
        (Home::Borrowed, _) => {
            with_dirty_memory(BorrowedBroadPhase::<D>::bytes_for(capacity, pairs), &mut run.setup.clone(), |memory| {
                drive_borrowed!(
                    run,
                    BorrowedBroadPhase::new_in(memory, capacity, pairs),
                    model,
                    boxwood::BroadPhase::<D>::new()
                );
            });
        }
    }
}

/// Runs a sweep and prune against the broad phase's model. Its only home is inline.
pub fn run_sweep_and_prune<const D: usize>(_: Home, tapes: &[Tape]) {
    let mut run = Run::new(tapes);
    let model = BroadModel::<D>::new(run.capacity.min(150));
    match (run.capacity, run.setup.one_in(2)) {
        (0, _) => run.drive_owned(fixed::SweepAndPrune::<D, 0, 0>::new(), model),
        (_, true) => run.drive_owned(fixed::SweepAndPrune::<D, 8, 3>::new(), model),
        (_, false) => run.drive_owned(fixed::SweepAndPrune::<D, ROOMY, { 10 * ROOMY }>::new(), model),
    }
}
