//! A step's work follows what moved and the pairs that it can report, whatever came before. Work is counted, not timed.

use boxwood::fixed::Error;
use boxwood::{Aabb, Body, BorrowedBroadPhase, BroadPhase, Layers, Queries};
use boxwood_testkit::model::{Tape, boxes_looked_at, play_broad_history};
use boxwood_testkit::{Rng, cases};

use crate::support::cube;

type Bodies<const D: usize> = Vec<(u32, Aabb<D>, Body)>;

/// Unit boxes with their low corners at random places between `low` and `high`.
fn crowd<const D: usize>(ids: std::ops::Range<u32>, [low, high]: [f32; 2], body: Body) -> Bodies<D> {
    let mut rng = Rng::new(u64::from(ids.start) + u64::from(high.to_bits()));
    ids.map(|id| (id, cube(0.0, 1.0).translated(rng.point(low, high)), body)).collect()
}

fn stepped<const D: usize>(groups: &[&Bodies<D>]) -> BroadPhase<D> {
    let mut phase = BroadPhase::new();
    groups.iter().copied().flatten().for_each(|&(id, aabb, body)| phase.insert(id, aabb, body).unwrap());
    phase.step().unwrap();
    phase
}

/// The work of a frame in which some bodies move a little.
fn frame<const D: usize>(phase: &mut BroadPhase<D>, movers: &[(u32, Aabb<D>, Body)]) -> usize {
    for offset in [1.0 / 16.0, 0.0] {
        phase.update_many(movers.iter().map(|&(id, aabb, _)| (id, aabb.translated([offset; D])))).unwrap();
        phase.step().unwrap();
    }
    phase.validate().unwrap();
    phase.as_fixed().step_work()
}

/// A frame may take so many `looks` for each mover, and a few for each of their pairs.
fn assert_follows_movers<const D: usize>(phase: &mut BroadPhase<D>, movers: &[(u32, Aabb<D>, Body)], looks: usize) {
    let work = frame(phase, movers);
    let pairs: usize = movers.iter().map(|body| phase.pairs_of(body.0).count()).sum();
    assert!(work <= looks * movers.len() + 8 * pairs, "{work} for {} movers with {pairs} pairs", movers.len());
}

macro_rules! in_2d_and_3d {
    ($($test:ident),+ $(,)?) => {$(
        mod $test {
            #[test]
            fn in_2d() {
                super::$test::<2>();
            }

            #[test]
            fn in_3d() {
                super::$test::<3>();
            }
        }
    )+};
}
pub(crate) use in_2d_and_3d;

in_2d_and_3d!(
    bullets_that_overlap_cost_nothing,
    bodies_that_do_not_meet_the_movers_are_mostly_passed_over,
    pairs_at_rest_cost_nothing,
    a_past_peak_of_bodies_costs_nothing,
    teleports_leave_a_good_tree,
    a_step_with_too_many_pairs_stops_early,
    any_history_keeps_the_promise,
);

fn bullets_that_overlap_cost_nothing<const D: usize>() {
    let bullets = crowd::<D>(0..600, [0.0, 0.5], Body::moving().layers(Layers::bit(1)).meets(Layers::DEFAULT));
    let bystanders = crowd(600..700, [50.0, 100.0], Body::moving());
    // In turn with bodies that meet everything, so that no packet of queries is of bullets alone.
    let mixed = Vec::from_iter(bullets.iter().zip(&bystanders).flat_map(|(a, b)| [*a, *b]));
    for target in [Body::moving(), Body::fixed()] {
        let mut phase = stepped(&[&bullets, &bystanders, &vec![(999, cube(-3.0, 0.25), target)]]);
        assert!(phase.pairs().len() > 50 && phase.pairs().all(|pair| pair.1 == 999 || pair.0 >= 600));
        for movers in [&bullets[..], &bullets[..20], &mixed[..60]] {
            assert_follows_movers(&mut phase, movers, 24);
        }
    }
}

fn bodies_that_do_not_meet_the_movers_are_mostly_passed_over<const D: usize>() {
    let movers = crowd::<D>(0..100, [0.0, 60.0], Body::moving());
    let far = [crowd(100..600, [500.0, 800.0], Body::moving()), crowd(600..700, [0.0, 800.0], Body::fixed())].concat();
    // Each mover overlaps all 300. Those that share a leaf with a body that does meet it are looked at, and among the
    // movers themselves many do.
    for (trigger, looks) in [
        (Body::fixed().layers(Layers::bit(2)).meets(Layers::bit(3)), 48),
        (Body::fixed().meets(Layers::bit(3)), 48),
        (Body::moving().meets(Layers::NONE), 120),
    ] {
        let mut triggers = crowd(1_000..1_300, [-4.0, 0.0], trigger);
        triggers.iter_mut().for_each(|body| body.1.max = body.1.min.map(|x| x + 70.0));
        let mut phase = stepped(&[&triggers, &movers, &far]);
        assert_follows_movers(&mut phase, &movers, looks);

        // What a trigger once met is forgotten, and what it meets now is not overlooked.
        for (body, pairs) in [(Body::fixed(), movers.len()), (trigger, 0)] {
            phase.set_body(1_000, body).unwrap();
            assert_follows_movers(&mut phase, &movers, looks);
            assert_eq!(phase.pairs_of(1_000).filter(|&id| id < 100).count(), pairs);
        }
    }
}

fn pairs_at_rest_cost_nothing<const D: usize>() {
    let movers = crowd::<D>(0..200, [300.0, 500.0], Body::moving());
    for body in [Body::moving(), Body::moving().meets(Layers::NONE)] {
        let mut phase = stepped(&[&movers, &crowd(200..400, [0.0, 0.5], body)]);
        assert_follows_movers(&mut phase, &movers, 24);
        assert_eq!(frame(&mut phase, &[]), 0);
    }
}

fn a_past_peak_of_bodies_costs_nothing<const D: usize>() {
    let mut bodies = crowd::<D>(0..4_000, [0.0, 200.0], Body::moving());
    let mut phase = stepped(&[&bodies]);
    bodies.retain(|body| body.0 % 100 == 99 || phase.remove(body.0).is_none());
    phase.step().unwrap();
    let [old, new] = [frame(&mut phase, &bodies), frame(&mut stepped(&[&bodies]), &bodies)];
    assert!(old <= 3 * new, "{old} {new}");
}

/// `validate` checks that at most half of the slots that `pairs` passes are free.
#[test]
fn a_past_peak_of_pairs_leaves_no_free_slots_to_pass() {
    let mut phase = stepped(&[&Vec::from_iter((0..200).map(|id| (id, cube::<2>(0.0, 1.0), Body::moving())))]);
    phase.update_many((0..200).map(|id| (id, cube(0.0, 1.0).translated([(id / 2 * 3) as f32, 0.0])))).unwrap();
    phase.step().unwrap();
    phase.validate().unwrap();
    assert!((0..200).all(|id| phase.pairs_of(id).eq([id ^ 1])) && phase.pairs().len() == 100);
}

fn teleports_leave_a_good_tree<const D: usize>() {
    let [here, there] = [60.0, 61.0].map(|side| crowd::<D>(0..2_000, [0.0, side], Body::moving()));
    let mut phase = stepped(&[&here]);
    phase.update_many(there.iter().map(|body| (body.0, body.1))).unwrap();
    let regions = Vec::from_iter(there[..50].iter().map(|body| body.1));
    let [old, new] = [phase, stepped(&[&there])].map(|phase| boxes_looked_at(phase.view(), &regions));
    assert!(old <= 3.0 * new, "{old} {new}");
}

fn a_step_with_too_many_pairs_stops_early<const D: usize>() {
    const ROOM: usize = 2_000;
    let mut memory = vec![0; BorrowedBroadPhase::<D>::bytes_for(ROOM, ROOM)];
    for (resting, is_descending) in [(0, false), (1_600, false), (1_600, true)] {
        let mut phase = BorrowedBroadPhase::<D>::new_in(&mut memory, ROOM, ROOM).unwrap();
        phase.insert_many(crowd(400..400 + resting, [10.0, 1e4], Body::moving())).unwrap();
        phase.step().unwrap();
        let ids = (0..400).map(|id| if is_descending { 399 - id } else { id });
        phase.insert_many(ids.map(|id| (id, cube(0.0, 1.0), Body::moving()))).unwrap();
        assert_eq!(phase.step(), Err(Error::PairsFull));
        assert!(phase.step_work() <= 3 * ROOM, "{}", phase.step_work());
    }
}

fn any_history_keeps_the_promise<const D: usize>() {
    for seed in 0..u64::from(cases(24)) {
        play_broad_history::<D>(300, &Vec::from_iter((0..5).map(|step| Tape::seeded(100 * seed + step + D as u64))));
    }
}
