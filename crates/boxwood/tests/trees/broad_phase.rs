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
