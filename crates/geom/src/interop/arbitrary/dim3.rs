//! 3D shapes. Every one is valid, and its numbers take any finite bit pattern. Bytes that describe no shape give a plain
//! one.

use arbitrary::{Arbitrary, Result, Unstructured};

use super::numbers::{direction, finite, point, points, radius, rounding, valid};
use crate::{Ball3, Capsule3, Cuboid3, Pose3, Segment3, Shape3, Triangle3};

const PLAIN: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];

impl<'a> Arbitrary<'a> for Ball3 {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        valid(Self::new(point::<3>(u)?, radius(u)?))
    }
}

impl<'a> Arbitrary<'a> for Capsule3 {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        valid(Self::new(point::<3>(u)?, finite(u)?.abs(), radius(u)?, direction::<3>(u)?))
    }
}

impl<'a> Arbitrary<'a> for Segment3 {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        valid(Self::new(point::<3>(u)?, point::<3>(u)?).or_else(|_| Self::new(PLAIN[0], PLAIN[1])))
    }
}

impl<'a> Arbitrary<'a> for Triangle3 {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        let [a, b, c] = points::<3, 3>(u)?;
        valid(Self::new(a, b, c).or_else(|_| Self::new(PLAIN[0], PLAIN[1], PLAIN[2])))
    }
}

impl<'a> Arbitrary<'a> for Cuboid3 {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        let upright = valid(Self::new(point::<3>(u)?, point::<3>(u)?.map(f32::abs)))?;
        let cuboid = if u.arbitrary()? { valid(upright.with_rotation(direction::<4>(u)?))? } else { upright };
        valid(cuboid.rounded(rounding(u)?))
    }
}

impl<'a> Arbitrary<'a> for Shape3 {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        match u.int_in_range(0u8..=4)? {
            0 => u.arbitrary().map(Self::Ball),
            1 => u.arbitrary().map(Self::Capsule),
            2 => u.arbitrary().map(Self::Segment),
            3 => u.arbitrary().map(Self::Triangle),
            _ => u.arbitrary().map(Self::Cuboid),
        }
    }
}

/// A finite pose. A shape that it moves may still overflow.
impl<'a> Arbitrary<'a> for Pose3 {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        Ok(Self::new(point::<3>(u)?, point::<4>(u)?))
    }
}

/// A hull of up to 32 corners, in a form that owns its bytes.
#[cfg(feature = "alloc")]
pub fn arbitrary_hull<T: for<'a> From<crate::Hull3<'a>>>(u: &mut Unstructured<'_>) -> Result<T> {
    use crate::dim3::internal::{bake_hull, hull_over};

    // Numbers of any bits differ so much in size that their cloud is flat to rounding, so these share one scale.
    let (step, count) = (radius(u)? / f32::from(i16::MAX), u.int_in_range(4..=32)?);
    let cloud = (0..count).map(|_| Ok(u.arbitrary::<[i16; 3]>()?.map(|x| f32::from(x) * step)));
    let block = valid(bake_hull(&cloud.collect::<Result<alloc::vec::Vec<_>>>()?).or_else(|_| bake_hull(&PLAIN)))?;
    let pose = if u.arbitrary()? { u.arbitrary()? } else { Pose3::IDENTITY };
    Ok(hull_over(&block, pose, rounding(u)?).into())
}
