//! Numbers that are stored little-endian. On a little-endian target, reading one is a plain load.

use core::fmt;

use bytemuck::{Pod, Zeroable};

macro_rules! little_endian {
    ($name:ident, $number:ty, $bits:ty) => {
        #[doc = concat!("A little-endian `", stringify!($number), "`. Two are equal if their bits are.")]
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $name($bits);

        impl $name {
            /// Stores a number.
            #[inline(always)]
            pub const fn new(number: $number) -> Self {
                Self(<$bits>::from_ne_bytes(number.to_le_bytes()))
            }

            /// The number.
            #[inline(always)]
            pub const fn get(self) -> $number {
                <$number>::from_le_bytes(self.0.to_ne_bytes())
            }

            /// The numbers of an array: a point, or the lanes of a vector.
            #[inline(always)]
            pub fn get_all<const N: usize>(words: &[Self; N]) -> [$number; N] {
                if cfg!(target_endian = "little") { bytemuck::cast(*words) } else { words.map(Self::get) }
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.get().fmt(f)
            }
        }

        // SAFETY: it is a transparent wrapper of an integer.
        #[allow(unsafe_code)]
        unsafe impl Zeroable for $name {}
        // SAFETY: as above.
        #[allow(unsafe_code)]
        unsafe impl Pod for $name {}
    };
}

little_endian!(LeU16, u16, u16);
little_endian!(LeU32, u32, u32);
little_endian!(LeF32, f32, u32);
