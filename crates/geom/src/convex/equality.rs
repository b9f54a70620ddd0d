//! When two shapes are the same.

/// `Eq` and `Hash` for a shape that has `numbers()`: all that tells it from another.
macro_rules! eq_by_value {
    ($shape:ident) => {
        /// By value, with `0.0 == -0.0` and `NaN == NaN`.
        impl PartialEq for $shape {
            fn eq(&self, other: &Self) -> bool {
                use $crate::math::canonical_bits;
                self.numbers().into_iter().map(canonical_bits).eq(other.numbers().into_iter().map(canonical_bits))
            }
        }

        impl Eq for $shape {}

        impl core::hash::Hash for $shape {
            fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
                self.numbers().into_iter().for_each(|number| state.write_u32($crate::math::canonical_bits(number)));
            }
        }
    };
}

pub(crate) use eq_by_value;
