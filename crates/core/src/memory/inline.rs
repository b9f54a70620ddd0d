//! Memory inside the structure itself.

use bytemuck::{Pod, Zeroable};

use super::{Column, MAX_CAPACITY, Memory, OwnedMemory, OwnedStorage, Storage};

/// Storage for `N` items inside the structure itself: in a static, in a field or on the stack.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Inline<const N: usize>;

#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Bytes<Each, Extra, const N: usize>([Each; N], Extra);

// SAFETY: both fields are `Pod`, and `packed` leaves no padding.
#[allow(unsafe_code)]
unsafe impl<Each: Pod, Extra: Pod, const N: usize> Zeroable for Bytes<Each, Extra, N> {}
// SAFETY: as above.
#[allow(unsafe_code)]
unsafe impl<Each: Pod, Extra: Pod, const N: usize> Pod for Bytes<Each, Extra, N> {}

/// Bytes that are aligned for `T`, and read as a slice of it.
#[derive(Clone, Copy)]
#[repr(C)]
#[allow(missing_debug_implementations, reason = "no user can name it")]
pub struct InlineArray<T, Each: Pod, Extra: Pod, const N: usize> {
    alignment: [T; 0],
    bytes: Bytes<Each, Extra, N>,
}

impl<T: Pod, Each: Pod, Extra: Pod, const N: usize> InlineArray<T, Each, Extra, N> {
    const USED_BYTES: usize = Column::<Inline<N>, T, Each, Extra>::len_for(N) * size_of::<T>();
}

impl<T: Pod, Each: Pod, Extra: Pod, const N: usize> AsRef<[T]> for InlineArray<T, Each, Extra, N> {
    #[inline(always)]
    fn as_ref(&self) -> &[T] {
        bytemuck::cast_slice(&bytemuck::bytes_of(&self.bytes)[..Self::USED_BYTES])
    }
}

impl<T: Pod, Each: Pod, Extra: Pod, const N: usize> AsMut<[T]> for InlineArray<T, Each, Extra, N> {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut bytemuck::bytes_of_mut(&mut self.bytes)[..Self::USED_BYTES])
    }
}

impl<T: Pod, Each: Pod, Extra: Pod, const N: usize> Column<Inline<N>, T, Each, Extra> {
    pub const ZEROED: Self = {
        assert!(N <= MAX_CAPACITY, "the capacity is at most 2^26");
        Self(InlineArray { alignment: [], bytes: bytemuck::zeroed() })
    };
}

impl<const N: usize> Storage for Inline<N> {}

impl<const N: usize> OwnedStorage for Inline<N> {}

impl<const N: usize> Memory for Inline<N> {
    type Array<T: Pod, Each: Pod, Extra: Pod> = InlineArray<T, Each, Extra, N>;
    const IS_INLINE: bool = true;
    const MOST_ITEMS: usize = N;
}

impl<const N: usize> OwnedMemory for Inline<N> {
    type Values<T> = [T; N];

    fn clone_array<T: Pod, A: Pod, B: Pod>(array: &Self::Array<T, A, B>) -> Self::Array<T, A, B> {
        *array
    }

    fn clone_values<T: Clone>(values: &[T; N]) -> [T; N] {
        values.clone()
    }

    fn copy_values<T: Clone>(to: &mut [T; N], from: &[T; N]) {
        to.clone_from_slice(from);
    }
}
