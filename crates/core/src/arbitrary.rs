//! Settings for fuzz targets, with the `arbitrary` feature.

use arbitrary::{Arbitrary, Result, Unstructured};

use crate::{Body, CharacterMover, Layers, LooseConfig};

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

impl<'a, const D: usize> Arbitrary<'a> for CharacterMover<D> {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        let up: [f32; D] =
            if u.ratio(3u8, 4)? { core::array::from_fn(|axis| f32::from(axis == 1)) } else { u.arbitrary()? };
        let mut setting = |most: f32| {
            if u.ratio(7u8, 8)? { Ok(most * f32::from(u.arbitrary::<u8>()?) / 255.0) } else { u.arbitrary() }
        };
        let mover = Self::new(up).max_slope(setting(1.6)?).skin(setting(0.1)?);
        Ok(mover.step_height(setting(1.0)?).snap_distance(setting(1.0)?).one_way(u.arbitrary()?))
    }
}
