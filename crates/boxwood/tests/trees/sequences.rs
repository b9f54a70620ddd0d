//! Random runs of calls against the oracle, for each structure, storage and dimension.
//!
//! `PROPTEST_CASES` asks for more runs, and `PROPTEST_RNG_SEED` for other ones.

use boxwood_testkit::model::{
    Home, Runner, Tape, run_broad_phase, run_bvh, run_dynamic, run_loose, run_sweep_and_prune,
};
use proptest::collection::vec;
use proptest::prelude::any;
use proptest::test_runner::{Config, RngSeed, TestRunner};

const RUNS: u32 = 48;
const MOST_STEPS: usize = 80;

/// A step is drawn from a seed of its own, so a failing run shrinks by losing the steps that do not matter.
fn check(run: Runner, home: Home, seed: u64) {
    let mut config = Config { failure_persistence: None, max_shrink_iters: 200, ..Config::default() };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = boxwood_testkit::cases(RUNS);
    }
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(seed);
    }
    let seeds = (any::<u64>(), vec(any::<u64>(), 0..MOST_STEPS));
    let outcome = TestRunner::new(config).run(&seeds, |(setup, steps)| {
        run(home, &Vec::from_iter([setup].into_iter().chain(steps).map(Tape::seeded)));
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

macro_rules! agrees_with_the_oracle {
    ($($name:ident: $run:ident $home:ident $seed:literal,)*) => {$(
        mod $name {
            use super::*;

            #[test]
            fn agrees_with_the_oracle_in_2d() {
                check($run::<2>, Home::$home, 2 * $seed);
            }

            #[test]
            fn agrees_with_the_oracle_in_3d() {
                check($run::<3>, Home::$home, 2 * $seed + 1);
            }
        }
    )*};
}

agrees_with_the_oracle! {
    inline_bvh: run_bvh Inline 1,
    borrowed_bvh: run_bvh Borrowed 2,
    growing_bvh: run_bvh Growing 3,
    inline_loose_tree: run_loose Inline 4,
    borrowed_loose_tree: run_loose Borrowed 5,
    growing_loose_tree: run_loose Growing 6,
    inline_dynamic_tree: run_dynamic Inline 7,
    growing_dynamic_tree: run_dynamic Growing 8,
    inline_broad_phase: run_broad_phase Inline 9,
    borrowed_broad_phase: run_broad_phase Borrowed 10,
    growing_broad_phase: run_broad_phase Growing 11,
    sweep_and_prune: run_sweep_and_prune Inline 12,
}
