//! What holds for every region and every box.

use boxwood_testkit::cases;
use boxwood_testkit::model::{Tape, check_casts_are_exact, check_lanes_agree, check_monotone};

const CASES: u32 = 30_000;

fn tapes() -> impl Iterator<Item = Tape<'static>> {
    (0..cases(CASES)).map(|seed| Tape::seeded(seed.into()).in_any_style())
}

#[test]
fn scalar_and_eight_lane_tests_agree_bit_for_bit() {
    for mut tape in tapes() {
        check_lanes_agree::<2>(&mut tape);
        check_lanes_agree::<3>(&mut tape);
    }
}

#[test]
fn a_larger_box_never_loses_a_match_or_gains_distance() {
    for mut tape in tapes() {
        check_monotone::<2>(&mut tape);
        check_monotone::<3>(&mut tape);
    }
}

#[test]
fn casts_hit_what_they_touch_in_exact_arithmetic_and_little_else() {
    let touches: usize =
        tapes().map(|mut tape| check_casts_are_exact::<2>(&mut tape) + check_casts_are_exact::<3>(&mut tape)).sum();
    let share = touches as f64 / f64::from(6 * cases(CASES));
    assert!((0.25..0.75).contains(&share), "the casts should graze, but {share} of them touch");
}
