//! The events of the broad phase, case by case.

use boxwood::fixed::{BroadPhase2, Error};
use boxwood::{Body, Layers};
use boxwood_testkit::Rng;
use boxwood_testkit::model::{Broad, sorted};
use boxwood_testkit::oracle::Oracle;

use crate::support::{scattered, strip};

type Pairs<'a> = &'a [(u32, u32)];

#[track_caller]
fn assert_step(phase: &mut dyn Broad<2>, outcome: Result<(), Error>, [began, ended, pairs]: [Pairs; 3]) {
    assert_eq!(phase.step(), outcome);
    let [found_began, found_ended, found_pairs] = phase.events();
    assert_eq!([&found_began, &found_ended, &sorted(found_pairs)], [began, ended, pairs]);
    phase.validate();
}

/// Bodies 1 and 2 touch, and 3 is far away. There is room for two pairs.
fn stepped_once() -> BroadPhase2<3, 2> {
    let mut phase = BroadPhase2::new();
    for (id, x) in [(2, 0.0), (1, 1.0), (3, 9.0)] {
        phase.insert(id, strip(x, x + 1.0), Body::moving()).unwrap();
    }
    assert_step(&mut phase, Ok(()), [&[(1, 2)], &[], &[(1, 2)]]);
    phase
}

#[test]
fn a_step_in_which_nothing_moved_has_no_events() {
    assert_step(&mut stepped_once(), Ok(()), [&[], &[], &[(1, 2)]]);
}

#[test]
fn removing_or_clearing_ends_pairs_at_the_next_step() {
    let (mut removed, mut cleared) = (stepped_once(), stepped_once());
    assert_eq!(removed.remove(2), Some(strip(0.0, 1.0)));
    cleared.clear();
    assert_step(&mut removed, Ok(()), [&[], &[(1, 2)], &[]]);
    assert_step(&mut cleared, Ok(()), [&[], &[(1, 2)], &[]]);
}

#[test]
fn removing_and_reinserting_between_steps_is_a_move() {
    let mut phase = stepped_once();
    phase.remove(2).unwrap();
    phase.insert(2, strip(2.0, 9.0), Body::moving()).unwrap();
    assert_step(&mut phase, Ok(()), [&[(2, 3)], &[], &[(1, 2), (2, 3)]]);
}

#[test]
fn a_pair_needs_one_moving_body_and_both_to_meet_the_other() {
    let mut phase = stepped_once();
    let pair = &[(1, 2)];
    let ghost = Body::moving().layers(Layers::bit(1));
    for (id, body, events) in [
        (1, Body::fixed(), [&[][..], &[], pair]),
        (2, Body::fixed(), [&[], pair, &[]]),
        (2, ghost, [pair, &[], pair]),
        (1, Body::fixed().meets(Layers::DEFAULT), [&[], pair, &[]]),
    ] {
        phase.set_body(id, body).unwrap();
        assert_step(&mut phase, Ok(()), events);
    }
}

#[test]
fn after_too_many_pairs_the_next_step_that_fits_reports_every_change() {
    let mut phase = stepped_once();
    phase.update(3, strip(0.0, 2.0)).unwrap();
    for _ in 0..2 {
        assert_step(&mut phase, Err(Error::PairsFull), [&[], &[], &[(1, 2)]]);
    }
    phase.update(1, strip(2.0, 3.0)).unwrap();
    assert_step(&mut phase, Ok(()), [&[(1, 3), (2, 3)], &[(1, 2)], &[(1, 3), (2, 3)]]);
}

#[test]
fn a_step_fits_when_it_replaces_as_many_pairs_as_there_is_room_for() {
    let mut phase = stepped_once();
    phase.update(3, strip(2.0, 3.0)).unwrap();
    assert_step(&mut phase, Ok(()), [&[(1, 3)], &[], &[(1, 2), (1, 3)]]);
    phase.remove(1).unwrap();
    phase.insert(4, strip(1.0, 2.0), Body::fixed()).unwrap();
    assert_step(&mut phase, Ok(()), [&[(2, 4), (3, 4)], &[(1, 2), (1, 3)], &[(2, 4), (3, 4)]]);
}

#[test]
fn events_are_right_whatever_share_of_a_crowd_moves() {
    let (mut phase, mut rng) = (boxwood::BroadPhase2::new(), Rng::new(1));
    let mut bodies = scattered::<2>(1_000, 2);
    let is_fixed = |id: u32| id.is_multiple_of(4);
    for &(id, aabb) in &bodies {
        phase.insert(id, aabb, if is_fixed(id) { Body::fixed() } else { Body::moving() }).unwrap();
    }
    let mut last = Vec::new();
    for share in [0.0, 0.01, 0.1, 0.5, 1.0, 1.0].repeat(4) {
        let mut moves = Vec::new();
        for (id, aabb) in &mut bodies {
            if rng.chance(share) {
                *aabb = aabb.translated(rng.point(-1.0, 1.0));
                moves.push((*id, *aabb));
            }
        }
        phase.update_many(moves).unwrap();
        let mut pairs = Oracle::from_iter(bodies.iter().copied()).pairs();
        pairs.retain(|&(a, b)| !(is_fixed(a) && is_fixed(b)));
        let without =
            |a: Pairs, b: Pairs| Vec::from_iter(a.iter().copied().filter(|pair| b.binary_search(pair).is_err()));
        assert_step(&mut phase, Ok(()), [&without(&pairs, &last), &without(&last, &pairs), &pairs]);
        last = pairs;
    }
    assert!(last.len() > 300);
}

#[test]
fn a_body_lists_the_last_steps_pairs_whatever_has_changed_since() {
    let changes: [fn(&mut BroadPhase2<3, 2>); 6] = [
        |_| {},
        |phase| phase.update(1, strip(5.0, 6.0)).unwrap(),
        |phase| phase.set_body(1, Body::fixed().meets(Layers::NONE)).unwrap(),
        |phase| _ = phase.remove(2),
        |phase| phase.clear(),
        |phase| {
            phase.clear();
            phase.insert_many([3, 2, 1].map(|id| (id, strip(0.0, 1.0), Body::fixed()))).unwrap();
        },
    ];
    for change in changes {
        let mut phase = stepped_once();
        change(&mut phase);
        assert_eq!([1, 2, 3, 4].map(|id| Vec::from_iter(phase.pairs_of(id))), [&[2][..], &[1], &[], &[]]);
    }
}

#[test]
fn inserting_many_acts_as_single_calls_in_order() {
    let (mut phase, body) = (BroadPhase2::<3, 3>::new(), Body::moving());
    let (good, bad) = (strip(0.0, 1.0), strip(1.0, 0.0));
    let bodies = [(1, good), (2, bad), (1, good), (2, good), (3, good), (4, good)].map(|(id, aabb)| (id, aabb, body));
    let skipped = phase.insert_many(bodies).unwrap_err();
    assert_eq!((skipped.count(), skipped.first()), (3, (2, Error::InvalidBounds)));
    let all = &[(1, 2), (1, 3), (2, 3)];
    assert_step(&mut phase, Ok(()), [all, &[], all]);

    let error = boxwood::BroadPhase2::new().insert_many(bodies.iter()).unwrap_err();
    assert_eq!(error.skipped(), [(2, Error::InvalidBounds), (1, Error::DuplicateId)]);
    assert_eq!(error.to_string(), "item 2: max.x (0) is below min.x (1) (and 1 more skipped)");
}

#[test]
#[cfg(panic = "unwind")]
fn inserting_many_keeps_the_bodies_before_a_panic() {
    let mut phase = stepped_once();
    phase.remove(3).unwrap();
    let panic = std::iter::from_fn(|| std::panic::resume_unwind(Box::new(())));
    let bodies = [(4, strip(2.0, 3.0), Body::fixed())].into_iter().chain(panic);
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| phase.insert_many(bodies))).is_err());
    assert_step(&mut phase, Ok(()), [&[(1, 4)], &[], &[(1, 2), (1, 4)]]);
}

#[test]
fn a_shift_keeps_the_pairs_and_finds_the_gaps_that_rounding_closes() {
    let mut phase = stepped_once();
    phase.update(3, strip(2.001, 3.0)).unwrap();
    phase.shift_origin([8.0, 0.0]).unwrap();
    assert_step(&mut phase, Ok(()), [&[], &[], &[(1, 2)]]);
    phase.shift_origin([1e6, 0.0]).unwrap();
    assert_step(&mut phase, Ok(()), [&[(1, 3)], &[], &[(1, 2), (1, 3)]]);
}

#[test]
fn a_shift_that_would_overflow_one_kind_of_body_moves_neither() {
    let mut phase = boxwood::BroadPhase2::new();
    phase.insert_many([(1, strip(0.0, 1.0), Body::moving()), (2, strip(0.0, 3e38), Body::fixed())]).unwrap();
    assert!(phase.shift_origin([-3e38, 0.0]).unwrap_err().to_string().starts_with("item 2: max.x"));
    assert!(phase.shift_origin([0.0, f32::NAN]).unwrap_err().to_string().starts_with("origin.y"));
    assert_eq!((phase.get(1), phase.validate()), (Some(strip(0.0, 1.0)), Ok(())));
}

#[test]
fn the_memory_that_a_small_copy_leaves_over_is_counted_and_can_be_given_back() {
    let (mut small, mut large) = (boxwood::BroadPhase2::new(), boxwood::BroadPhase2::with_capacity(10_000).unwrap());
    small.copy_from(&stepped_once()).unwrap();
    small.shrink_to_fit();
    let held = large.memory_bytes();
    large.clone_from(&small);
    assert_eq!(large.memory_bytes(), held);
    large.shrink_to_fit();
    assert_eq!(large.memory_bytes(), small.memory_bytes());
    assert_step(&mut large, Ok(()), [&[], &[], &[(1, 2)]]);
}
