//! Shapes for fuzz targets, with the `arbitrary` feature.
//!
//! Every shape is valid, and its numbers take any finite bit pattern. Bytes that describe no shape give a plain one.

use arbitrary::{Arbitrary, Error, Result, Unstructured};

use super::numbers::{direction, finite, point, points, radius, rounding, valid};
use crate::math::{Turn, Vec2, orient2d};
use crate::{Capsule2, Circle2, ConvexPolygon2, Polygon2, Pose2, Segment2, Shape2, Triangle2};

const PLAIN: [[f32; 2]; 3] = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]];

impl<'a> Arbitrary<'a> for Circle2 {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        valid(Self::new(point::<2>(u)?, radius(u)?))
    }
}

impl<'a> Arbitrary<'a> for Capsule2 {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        valid(Self::new(point::<2>(u)?, finite(u)?.abs(), radius(u)?, direction::<2>(u)?))
    }
}

impl<'a> Arbitrary<'a> for Segment2 {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        valid(Self::new(point::<2>(u)?, point::<2>(u)?))
    }
}

impl<'a> Arbitrary<'a> for Triangle2 {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        let make = |[a, b, c]: [[f32; 2]; 3]| Self::new(a, b, c);
        valid(make(points(u)?).or_else(|_| make(PLAIN)))
    }
}

impl<'a> Arbitrary<'a> for ConvexPolygon2 {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        let points = points::<2, { Self::MAX_CORNERS }>(u)?;
        let polygon = Self::hull(&points[..u.int_in_range(3..=Self::MAX_CORNERS)?]).or_else(|_| Self::new(&PLAIN));
        valid(valid(polygon)?.rounded(rounding(u)?))
    }
}

impl<'a> Arbitrary<'a> for Shape2 {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        match u.int_in_range(0u8..=4)? {
            0 => u.arbitrary().map(Self::Circle),
            1 => u.arbitrary().map(Self::Capsule),
            2 => u.arbitrary().map(Self::Segment),
            3 => u.arbitrary().map(Self::Triangle),
            _ => u.arbitrary().map(Self::ConvexPolygon),
        }
    }
}

/// An outline of 3 to 4,096 points, most often concave.
impl<'a, const N: usize> Arbitrary<'a> for Polygon2<[[f32; 2]; N]> {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        const { assert!(3 <= N && N <= Self::MAX_CORNERS, "a Polygon2 has 3 to 4096 corners") };
        // Go from the least point to the greatest by those on one side of the line between them, and back by the rest.
        let mut points = points::<2, N>(u)?.map(|point| point.map(|x| x + 0.0));
        let by_place = |a: &[f32; 2], b: &[f32; 2]| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1]));
        points.sort_unstable_by(by_place);
        let [least, greatest] = [points[0], points[N - 1]].map(Vec2::of);
        let is_back = |&point: &[f32; 2]| orient2d(least, greatest, Vec2::of(point)) == Turn::Left;
        points.sort_unstable_by(|a, b| match (is_back(a), is_back(b)) {
            (false, false) => by_place(a, b),
            (true, true) => by_place(b, a),
            (a, b) => a.cmp(&b),
        });
        valid(Self::new(points).or_else(|_| Self::new(core::array::from_fn(|index| PLAIN[index.min(2)]))))
    }
}

/// A finite pose. A shape that it moves may still overflow.
impl<'a> Arbitrary<'a> for Pose2 {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        Self::from_direction(point::<2>(u)?, direction::<2>(u)?).ok_or(Error::IncorrectFormat)
    }
}
