//! What equal bits on every target need of our dependencies, beyond what their documentation promises.

use boxwood_geom::internal::{Pick, f32x4, f32x8, max, min};
use boxwood_geom::{ConvexPolygon2, Pose2};

#[test]
fn wide_fast_min_and_fast_max_return_their_second_operand_for_nan_and_for_equal_zeros() {
    let values = [f32::NAN, 0.0, -0.0, 1.0, f32::NEG_INFINITY];
    for (a, b) in values.into_iter().flat_map(|a| values.map(|b| (a, b))).map(std::hint::black_box) {
        let (narrow, wide) = ([a, b].map(f32x4::splat), [a, b].map(f32x8::splat));
        let least = [&narrow[0].pick_min(narrow[1]).to_array()[..], &wide[0].pick_min(wide[1]).to_array()].concat();
        let greatest = [&narrow[0].pick_max(narrow[1]).to_array()[..], &wide[0].pick_max(wide[1]).to_array()].concat();
        for (lanes, want) in [(least, min(a, b)), (greatest, max(a, b))] {
            assert!(
                lanes.iter().all(|lane| lane.to_bits() == want.to_bits()),
                "{a:?} and {b:?} give {lanes:?}: `wide`'s `fast_min` or `fast_max` is no longer the bare x86 \
                 instruction, so `Pick` must compare and select there too"
            );
        }
    }
}

#[test]
fn sines_cosines_and_angles_keep_their_bits() {
    let poses =
        (-2000..2000).flat_map(|step| [0.00537, 1.37, 1e9].map(|unit| Pose2::new([0.0; 2], step as f32 * unit)));
    let corners = (3..=8).flat_map(|count| ConvexPolygon2::regular([0.0; 2], 1.0, count).unwrap().corners());
    let numbers = poses.flat_map(|pose| [pose.direction(), [pose.angle(); 2]]).chain(corners).flatten();
    let digest = numbers.fold(0u64, |sum, x| (sum ^ u64::from(x.to_bits())).wrapping_mul(0x100_0000_01b3));
    assert_eq!(
        digest, 9_286_287_605_638_360_324,
        "`sin_cos` has changed, or this version of `libm` rounds `sincos` or `atan2f` otherwise than 0.2.16"
    );
}
