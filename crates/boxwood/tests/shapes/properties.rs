//! Every query on every pair of kinds against the oracle, for each family of pairs.

use boxwood::{Capsule3, Hull3};
use boxwood_testkit::shape_oracle3::{AnyConvex, Family, KINDS, check_case, check_pair};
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

/// As the brushes of a level are, whose corners are given where they lie.
#[test]
fn hulls_far_from_their_own_origins_agree_with_the_oracle() {
    let mut rng = Rng::new(9);
    for _ in 0..cases(1200) {
        let reach = rng.pick(&[4.0, 100.0, 1000.0]);
        let (place, mut hull) = (rng.point::<3>(-reach, reach), |place: [f32; 3]| {
            let cloud = [(); 7].map(|()| rng.point::<3>(-1.0, 1.0)).map(|at| [0, 1, 2].map(|i| at[i] + place[i]));
            AnyConvex::Hull(Hull3::new(&cloud).unwrap())
        });
        let (a, b) = (hull(place), hull(place.map(|x| x + 0.5)));
        check_case(&mut rng, &a, &b, 1.0);
    }
}

#[test]
fn capsules_whose_spines_touch_have_their_contacts_on_the_surface() {
    let one_ends_on_the_other =
        [Capsule3::new([5.0; 3], 6.0, 3.0, [5.0, 6.0, 0.0]), Capsule3::from_spine([5.0; 3], [-3.0, -3.0, 5.0], 5.0)];
    let all_but_in_line = [
        Capsule3::new([-27.137253; 3], 10.039215, 10.039215, [-1.0; 3]),
        Capsule3::new([-8.548889, -8.549019, -8.549019], 64.39138, 27.137253, [-0.5773476, -0.5773516, -0.5773516]),
    ];
    for pair in [one_ends_on_the_other, all_but_in_line] {
        let [a, b] = pair.map(|capsule| AnyConvex::Shape(capsule.unwrap().into()));
        check_pair(&a, &b);
    }
}

#[test]
fn very_unequal_pairs_agree_with_the_oracle() {
    check(Family::Unequal);
}
