//! Every query on every pair of kinds against the oracle, for each family of pairs.

use boxwood_testkit::shape_oracle3::{Family, KINDS, check_case};
use boxwood_testkit::{Rng, cases};

fn check(family: Family) {
    let more = std::env::var("BOXWOOD_SHAPE_ROUNDS").map_or(1, |rounds| rounds.parse().expect("a number of rounds"));
    let mut rng = Rng::new(family as u64);
    for _ in 0..cases(48) * more {
        for kinds in 0..KINDS * KINDS {
            let (a, b, size) = family.pair(&mut rng, [kinds / KINDS, kinds % KINDS]);
            check_case(&mut rng, &a, &b, size);
        }
    }
}

#[test]
fn random_pairs_agree_with_the_oracle() {
    check(Family::Random);
}

#[test]
fn lattice_pairs_agree_with_the_oracle() {
    check(Family::Lattice);
}

#[test]
fn nearly_parallel_pairs_agree_with_the_oracle() {
    check(Family::NearlyParallel);
}

#[test]
fn barely_touching_pairs_agree_with_the_oracle() {
    check(Family::BarelyTouching);
}

#[test]
fn far_pairs_agree_with_the_oracle() {
    check(Family::Far);
}

#[test]
fn very_unequal_pairs_agree_with_the_oracle() {
    check(Family::Unequal);
}
