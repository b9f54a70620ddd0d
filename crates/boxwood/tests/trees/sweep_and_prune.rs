//! The sweep and prune, in the scenes that are worst for it. `sequences` runs it against the broad phase's model.

use boxwood::fixed::{Error, SweepAndPrune2, SweepAndPrune3};
use boxwood::{Aabb2, Body};
use boxwood_testkit::model::sorted;

use crate::support::scattered;

const BODIES: u32 = 120;
const ALL_PAIRS: usize = (BODIES * (BODIES - 1) / 2) as usize;

fn square(x: f32, y: f32) -> Aabb2 {
    Aabb2::new([x, y], [x + 1.0, y + 1.0])
}

#[test]
fn sorted_identical_and_teleporting_bodies_give_the_events_of_a_double_loop() {
    let strewn = |seed| Vec::from_iter(scattered::<2>(BODIES, seed).into_iter().map(|(_, aabb)| aabb));
    let line = |dx: f32, dy: f32| Vec::from_iter((0..BODIES).map(|i| square(i as f32 * dx, i as f32 * dy)));
    // The second of each column is swept along the other axis.
    let frames = [line(1.0, 0.0), line(-0.5, 0.0), line(0.0, 0.0), line(0.0, 1.0), line(0.0, -0.5), line(0.5, 0.0)];
    let id = |index: usize| (index as u32).wrapping_mul(0x9E37_79B9);
    let (mut phase, mut last) = (Box::new(SweepAndPrune2::<{ BODIES as usize }, ALL_PAIRS>::new()), Vec::new());
    phase.insert_many((0..BODIES as usize).map(|index| (id(index), square(0.0, 0.0), Body::moving()))).unwrap();
    for boxes in frames.into_iter().chain((1..4).map(strewn)) {
        phase.update_many(boxes.iter().enumerate().map(|(index, aabb)| (id(index), aabb))).unwrap();
        phase.step().unwrap();
        phase.validate().unwrap();

        let all = (0..boxes.len()).flat_map(|a| (0..boxes.len()).map(move |b| (a, b)));
        let now =
            sorted(all.filter(|&(a, b)| id(a) < id(b) && boxes[a].overlaps(boxes[b])).map(|(a, b)| (id(a), id(b))));
        assert_eq!(sorted(phase.pairs()), now);
        assert!(phase.began().eq(now.iter().copied().filter(|pair| last.binary_search(pair).is_err())));
        assert!(phase.ended().eq(last.iter().copied().filter(|pair| now.binary_search(pair).is_err())));
        last = now;
    }
}

#[test]
fn boxes_that_meet_at_zeros_of_either_sign_pair() {
    for (end, start, axis) in [(-0.0, 0.0, 0), (0.0, -0.0, 0), (-0.0, 0.0, 1), (0.0, -0.0, 1)] {
        for shift in [-0.5, 0.5] {
            let [mut low, mut high] = [Aabb2::new([-1.0; 2], [1.0; 2]), Aabb2::new([-1.0 + shift; 2], [1.0; 2])];
            (low.max[axis], high.min[axis]) = (end, start);
            let mut phase = SweepAndPrune2::<2, 1>::new();
            phase.insert_many([(1, low, Body::moving()), (2, high, Body::fixed())]).unwrap();
            assert_eq!((phase.step(), phase.began().next()), (Ok(()), Some((1, 2))), "{low:?} and {high:?}");
        }
    }
    let mut phase = SweepAndPrune2::<2, 1>::default();
    assert_eq!(phase.insert(1, Aabb2::new([0.0; 2], [-0.0; 2]), Body::moving()), Ok(()));
    assert_eq!(phase.update(1, Aabb2::new([f32::from_bits(1); 2], [-0.0; 2])), Err(Error::InvalidBounds));
    assert_eq!(format!("{phase:?}"), format!("{{1: {:?}}}", Aabb2::new([0.0; 2], [-0.0; 2])));
}

#[test]
fn it_stays_within_its_bytes_for_each_body_and_pair() {
    assert!(size_of::<SweepAndPrune2<16, 16>>() <= 16 * (40 + 24));
    assert!(size_of::<SweepAndPrune2<100, 200>>() <= 100 * 40 + 200 * 24);
    assert!(size_of::<SweepAndPrune3<100, 200>>() <= 100 * 48 + 200 * 24);
}
