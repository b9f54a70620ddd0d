//! Structs that can be read as bytes. `bytemuck`'s derive does not take a generic one.

use boxwood_geom::Aabb;
use boxwood_geom::internal::{Mask, SimdAabb, WideAabb};

use crate::Layers;

/// A type with no padding, of which every bit pattern is a value. It stands in for `Pod`, which would make the bytes
/// of [`Layers`] public.
pub(crate) trait Plain {}

impl Plain for u8 {}
impl Plain for u32 {}
impl Plain for u64 {}
impl Plain for f32 {}
impl Plain for Layers {}
impl Plain for Mask {}
impl Plain for SimdAabb {}
impl<const D: usize> Plain for Aabb<D> {}
impl<const D: usize> Plain for WideAabb<D> {}
impl<T: Plain, const N: usize> Plain for [T; N] {}

pub(crate) const fn size_of_plain<T: Plain>(_: &T) -> usize {
    size_of::<T>()
}

/// Declares `Pod` for a `repr(C)` struct. It does not compile unless the list has every field, each is [`Plain`], and
/// their sizes add up to the struct's, in 2D and in 3D.
macro_rules! plain_data {
    ($name:ident $(<$d:ident>)? { $($field:ident),+ }) => {
        const _: () = {
            const fn has_no_padding$(<const $d: usize>)?() -> bool {
                let $name { $($field),+ } = &bytemuck::zeroed::<$name$(<$d>)?>();
                size_of::<$name$(<$d>)?>() == 0 $(+ $crate::memory::size_of_plain($field))+
            }
            assert!({ $(const $d: usize = 2;)? has_no_padding$(::<$d>)?() });
            assert!({ $(const $d: usize = 3;)? has_no_padding$(::<$d>)?() });
        };
        impl$(<const $d: usize>)? $crate::memory::Plain for $name$(<$d>)? {}
        // SAFETY: the assertions above show it for the two dimensions in which a structure can be made.
        #[allow(unsafe_code)]
        unsafe impl$(<const $d: usize>)? bytemuck::Zeroable for $name$(<$d>)? {}
        // SAFETY: as above.
        #[allow(unsafe_code)]
        unsafe impl$(<const $d: usize>)? bytemuck::Pod for $name$(<$d>)? {}
    };
}
pub(crate) use plain_data;
