//! Settings from a fuzzer's bytes.

use arbitrary::Unstructured;
use boxwood::{Body, Layers, LooseConfig3, LooseOctree};
use boxwood_testkit::Rng;

#[test]
fn arbitrary_settings_reach_every_outcome_often() {
    let (mut rng, mut counts) = (Rng::new(1), [0; 4]);
    for _ in 0..400 {
        let bytes: [u8; 80] = std::array::from_fn(|_| rng.below(256) as u8);
        let (config, [a, b], [ours, theirs]): (LooseConfig3, [Body; 2], [Layers; 2]) =
            Unstructured::new(&bytes).arbitrary().unwrap();
        let outcomes = [LooseOctree::new(config).is_ok(), a.is_moving(), a.pairs_with(b), ours.intersects(theirs)];
        counts.iter_mut().zip(outcomes).for_each(|(count, outcome)| *count += usize::from(outcome));
    }
    assert!(counts.iter().all(|count| (40..360).contains(count)), "{counts:?}");
}
