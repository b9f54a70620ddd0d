//! Settings for fuzz targets, with the `arbitrary` feature.

use arbitrary::{Arbitrary, Result, Unstructured};

use crate::{Body, Layers, LooseConfig};

/// Any set. Half are one of the first four layers, since sets of random bits nearly always meet.
impl<'a> Arbitrary<'a> for Layers {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        Ok(match u.int_in_range(0..=7)? {
            layer @ 0..4 => Self::bit(layer),
            4 => Self::ALL,
            5 => Self::NONE,
            _ => Self::from_bits(u.arbitrary()?),
        })
    }
}

/// Any body. Half have the default layers, so that pairs are common.
impl<'a> Arbitrary<'a> for Body {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        let kind = if u.arbitrary()? { Self::fixed() } else { Self::moving() };
        Ok(if u.arbitrary()? { kind.layers(u.arbitrary()?).meets(u.arbitrary()?) } else { kind })
    }
}

/// Any settings. Most are ones that a tree accepts, which few would be by chance.
impl<'a, const D: usize> Arbitrary<'a> for LooseConfig<D> {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        let config = Self::new(u.arbitrary()?).max_depth(u.int_in_range(0..=32)?);
        Ok(if u.ratio(7u8, 8)? {
            config.max_items_per_node(u.int_in_range(1..=64)?).looseness(1.0 + f32::from(u.arbitrary::<u8>()?) / 64.0)
        } else {
            config.max_items_per_node(u.arbitrary()?).looseness(u.arbitrary()?)
        })
    }
}
