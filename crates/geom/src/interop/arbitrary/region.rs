//! Boxes and regions for fuzz targets, with the `arbitrary` feature.
//!
//! Numbers take any bit pattern, and every constructor is reached, so invalid values come up too.

use arbitrary::{Arbitrary, Result, Unstructured};

use crate::{Aabb, ClipDepth, Frustum, HalfSpace, Projection, Ray, Sphere, Sweep};

/// Any box. Most have their corners in order, which few would by chance.
impl<'a, const D: usize> Arbitrary<'a> for Aabb<D> {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        let [a, b]: [[f32; D]; 2] = u.arbitrary()?;
        Ok(if u.ratio(7u8, 8)? { Self::from_points([a, b]) } else { Self::new(a, b) })
    }
}

impl<'a, const D: usize> Arbitrary<'a> for Sphere<D> {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        let (center, radius): ([f32; D], f32) = u.arbitrary()?;
        Ok(Self::new(center, radius))
    }
}

impl<'a, const D: usize> Arbitrary<'a> for Ray<D> {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        let [origin, other]: [[f32; D]; 2] = u.arbitrary()?;
        Ok(match u.int_in_range(0u8..=4)? {
            0 => Self::new(origin, other),
            1 => Self::between(origin, other),
            2 => Self::from_inverse(origin, other),
            3 => Self::new(origin, other).with_max(u.arbitrary()?),
            _ => Self::new(origin, other).with_range(u.arbitrary()?, u.arbitrary()?),
        })
    }
}

impl<'a, const D: usize> Arbitrary<'a> for Sweep<D> {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        let (aabb, displacement): (_, [f32; D]) = u.arbitrary()?;
        Ok(Self::new(aabb, displacement))
    }
}

impl<'a, const D: usize> Arbitrary<'a> for HalfSpace<D> {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        let (normal, offset): ([f32; D], f32) = u.arbitrary()?;
        Ok(Self::new(normal, offset))
    }
}

impl<'a> Arbitrary<'a> for Frustum {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        Ok(match u.arbitrary()? {
            Some(depth) => Self::from_view_projection(u.arbitrary()?, depth),
            None => Self::from_planes(u.arbitrary()?),
        })
    }
}

impl<'a> Arbitrary<'a> for ClipDepth {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        u.choose(&[Self::ZeroToOne, Self::NegOneToOne]).copied()
    }
}

impl<'a> Arbitrary<'a> for Projection {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        u.choose(&[Self::Xy, Self::Xz, Self::Yz]).copied()
    }
}
