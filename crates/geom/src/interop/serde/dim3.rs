//! The records of the 3D shapes. Their names, fields and order can never change.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::record::{Corner, Corners, Invalid, Numbers, stored_as, stored_by_kind};
use crate::convex::{require, require_finite};
use crate::dim3::internal::unplaced_corners;
use crate::{Ball3, Capsule3, Cuboid3, Hull3, Pose3, Segment3, Shape3, ShapeError, Triangle3};

type Point = [f32; 3];
type Quaternion = [f32; 4];

stored_as!(Ball3 "Ball3", BallRecord {
    center: Point = Ball3::center,
    radius: f32 = Ball3::radius
} => Ball3::new(*center, *radius));

stored_as!(Capsule3 "Capsule3", CapsuleRecord {
    center: Point = Capsule3::center,
    length: f32 = Capsule3::length,
    radius: f32 = Capsule3::radius,
    orientation: Point = Capsule3::orientation
} => Capsule3::new(*center, *length, *radius, *orientation));

stored_as!(Segment3 "Segment3", SegmentRecord {
    start: Point = Segment3::start,
    end: Point = Segment3::end
} => Segment3::new(*start, *end));

stored_as!(Triangle3 "Triangle3", TriangleRecord {
    corners: [Point; 3] = Triangle3::corners
} => Triangle3::new(corners[0], corners[1], corners[2]));

stored_as!(Cuboid3 "Cuboid3", CuboidRecord {
    center: Point = Cuboid3::center,
    half_size: Point = Cuboid3::half_size,
    rotation: Quaternion = Cuboid3::rotation,
    radius: f32 = Cuboid3::radius
} => Cuboid3::new(*center, *half_size).and_then(|cuboid| cuboid.with_rotation(*rotation)?.rounded(*radius)));

stored_as!(Pose3 "Pose3", PoseRecord {
    translation: Point = Pose3::translation,
    rotation: Quaternion = Pose3::rotation
} => require_finite(translation)
    .and(require_finite(rotation))
    .and(require(*rotation != [0.0; 4], ShapeError::ZeroOrientation))
    .map(|()| Pose3::new(*translation, *rotation)));

stored_by_kind!(Shape3 "Shape3" {
    Ball(Ball3), Capsule(Capsule3), Segment(Segment3), Triangle(Triangle3), Cuboid(Cuboid3)
});

impl Corner for Point {
    const CORNER_OF: &str = "Hull3";
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Hull3")]
struct HullRecord {
    #[serde(serialize_with = "Numbers::save")]
    corners: Corners<Point, { Hull3::MAX_CORNERS }>,
    pose: Pose3,
    #[serde(serialize_with = "Numbers::save")]
    radius: f32,
}

/// As its corners, its pose and its radius. Loading those bakes them, so only `boxwood::Hull3` can.
impl Serialize for Hull3<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let corners = Corners(unplaced_corners(self).collect());
        HullRecord { corners, pose: self.pose(), radius: self.radius() }.serialize(serializer)
    }
}

/// Loads and bakes a hull, and converts it to a form that owns its bytes.
#[cfg(feature = "alloc")]
pub fn load_hull<'de, D: Deserializer<'de>, T: for<'a> From<Hull3<'a>>>(deserializer: D) -> Result<T, D::Error> {
    use crate::dim3::internal::{bake_hull, hull_over};

    let HullRecord { corners, pose, radius } = HullRecord::deserialize(deserializer)?;
    let hull = bake_hull(&corners.0).and_then(|block| hull_over(&block, pose, 0.0).rounded(radius).map(T::from));
    hull.map_err(|error| serde::de::Error::custom(Invalid("Hull3", error)))
}
