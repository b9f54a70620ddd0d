//! The vector layer: the only code that knows what `wide` does differently on each back end.

mod distances;
mod mask;
mod quad;
mod ray_slabs;
mod rough_distances;
mod scalar;
mod simd_aabb;
mod slots;
mod sort;
mod triple;
mod wide_aabb;

pub use distances::Distances;
pub use mask::Mask;
pub use quad::{greatest_lane, least_lane, set_bits, sqrt, sqrt_lanes, true_lanes, worth_copying};
pub use ray_slabs::RaySlabs;
pub use rough_distances::RoughDistances;
pub use simd_aabb::SimdAabb;
pub use slots::{SLOTS, Slots, permute, swap};
pub use sort::{order_of, sort_keys};
pub(crate) use triple::Triple;
pub use wide::{f32x4, f32x8, i32x4, i32x8, u32x4, u32x8};
pub use wide_aabb::WideAabb;

use crate::float::{max, min};

/// The boxes in a node.
pub const LANES: usize = 8;

/// The vector instructions that this build uses: `"AVX2"`, `"AVX"`, `"SSE2"`, `"NEON"`, `"simd128"` or `"scalar"`.
///
/// They are chosen at compile time, and never change a result.
pub const SIMD_BACKEND: &str = cfg_select! {
    // Lets the tests and the fuzzers run a microcontroller's code on the host.
    boxwood_scalar => "scalar",
    target_feature = "avx2" => "AVX2",
    target_feature = "avx" => "AVX",
    target_feature = "sse2" => "SSE2",
    all(target_arch = "aarch64", target_feature = "neon") => "NEON",
    target_feature = "simd128" => "simd128",
    _ => "scalar",
};

/// Whether eight lanes cost much less than eight scalars. If not, tests visit lanes one by one and leave early.
const HAS_SIMD: bool = !matches!(SIMD_BACKEND.as_bytes(), b"scalar");

/// Whether to branch around work that would change nothing. A processor with SIMD has a long pipeline, and loses more
/// by a wrong guess than the work costs.
#[inline(always)]
pub const fn worth_skipping(is_idle: bool) -> bool {
    !HAS_SIMD && is_idle
}

/// Runs `work` in line where there is SIMD. Elsewhere flash is dear, so all who call it from one place share one copy,
/// and its stack is given back when it returns.
#[inline(always)]
pub fn once_in_flash<R>(work: impl FnOnce() -> R) -> R {
    #[inline(never)]
    fn call<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
    if HAS_SIMD { work() } else { call(work) }
}

/// [`min`] and [`max`] in every lane, with the same bits on every back end.
pub trait Pick: Copy {
    /// `self` where it is less than `other`, otherwise `other`.
    fn pick_min(self, other: Self) -> Self;
    /// `self` where it is greater than `other`, otherwise `other`.
    fn pick_max(self, other: Self) -> Self;
}

const IS_X86: bool = HAS_SIMD && cfg!(target_feature = "sse2");

// The x86 instructions have just this meaning. The others' differ for NaN and for the sign of zero.
macro_rules! impl_pick {
    ($($vector:ty: $($lane:literal)*;)*) => {$(
        impl Pick for $vector {
            #[inline(always)]
            fn pick_min(self, other: Self) -> Self {
                if !HAS_SIMD {
                    return Self::from_array([$(min(self.as_array()[$lane], other.as_array()[$lane])),*]);
                }
                if IS_X86 { self.fast_min(other) } else { self.simd_lt(other).select(self, other) }
            }

            #[inline(always)]
            fn pick_max(self, other: Self) -> Self {
                if !HAS_SIMD {
                    return Self::from_array([$(max(self.as_array()[$lane], other.as_array()[$lane])),*]);
                }
                if IS_X86 { self.fast_max(other) } else { self.simd_gt(other).select(self, other) }
            }
        }
    )*};
}
impl_pick!(f32x4: 0 1 2 3; f32x8: 0 1 2 3 4 5 6 7;);

/// Folds the eight lanes with `pick`, in one fixed order. `wide`'s own reductions are slow under AVX.
#[inline(always)]
pub fn reduce(lanes: f32x8, pick: impl Fn(f32x4, f32x4) -> f32x4) -> f32 {
    let [low, high]: [f32x4; 2] = bytemuck::cast(lanes);
    let four = pick(low, high);
    let [a, b, c, d] = four.to_array();
    let two = pick(four, f32x4::from_array([c, d, a, b]));
    let [a, b, c, d] = two.to_array();
    pick(two, f32x4::from_array([b, a, d, c])).to_array()[0]
}

/// The result of a comparison that is true in one lane.
#[inline(always)]
fn only_lane(lane: usize) -> f32x8 {
    static TABLE: [u32x8; LANES] = {
        let (mut table, mut lane) = ([u32x8::ZERO; LANES], 0);
        while lane < LANES {
            let mut lanes = [0; LANES];
            lanes[lane] = u32::MAX;
            table[lane] = u32x8::from_array(lanes);
            lane += 1;
        }
        table
    };
    bytemuck::cast(TABLE[lane % LANES])
}
