//! The records of the 2D shapes. Their names, fields and order can never change.

use core::fmt;
use core::marker::PhantomData;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{DeserializeSeed, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::record::{Corner, Corners, Invalid, Numbers, stored_as, stored_by_kind};
use crate::convex::require_finite;
use crate::{Capsule2, Circle2, ConvexPolygon2, Polygon2, Pose2, Segment2, Shape2, ShapeError, Triangle2};

type Point = [f32; 2];

stored_as!(Circle2 "Circle2", CircleRecord {
    center: Point = Circle2::center,
    radius: f32 = Circle2::radius
} => Circle2::new(*center, *radius));

stored_as!(Capsule2 "Capsule2", CapsuleRecord {
    center: Point = Capsule2::center,
    length: f32 = Capsule2::length,
    radius: f32 = Capsule2::radius,
    orientation: Point = Capsule2::orientation
} => Capsule2::new(*center, *length, *radius, *orientation));

stored_as!(Segment2 "Segment2", SegmentRecord {
    start: Point = Segment2::start,
    end: Point = Segment2::end
} => Segment2::new(*start, *end));

stored_as!(Triangle2 "Triangle2", TriangleRecord {
    corners: [Point; 3] = Triangle2::corners
} => Triangle2::new(corners[0], corners[1], corners[2]));

stored_as!(ConvexPolygon2 "ConvexPolygon2", ConvexPolygonRecord {
    corners: Corners<Point, { ConvexPolygon2::MAX_CORNERS }> =
        |polygon: &ConvexPolygon2| Corners(polygon.corners().collect()),
    radius: f32 = ConvexPolygon2::radius
} => ConvexPolygon2::new(&corners.0).and_then(|polygon| polygon.rounded(*radius)));

stored_as!(Pose2 "Pose2", PoseRecord {
    translation: Point = Pose2::translation,
    direction: Point = Pose2::direction
} => require_finite([*translation, *direction].as_flattened())
    .and(Pose2::from_direction(*translation, *direction).ok_or(ShapeError::ZeroOrientation)));

stored_by_kind!(Shape2 "Shape2" {
    Circle(Circle2), Capsule(Capsule2), Segment(Segment2), Triangle(Triangle2), ConvexPolygon(ConvexPolygon2)
});

#[derive(Serialize, Deserialize)]
#[serde(rename = "Polygon2")]
struct PolygonRecord<P> {
    #[serde(serialize_with = "Numbers::save", bound(serialize = "P: Numbers"))]
    points: P,
}

/// The same, whatever holds the points.
impl<V: AsRef<[Point]>> Serialize for Polygon2<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        PolygonRecord { points: self.points() }.serialize(serializer)
    }
}

impl<'de, V: AsRef<[Point]> + Deserialize<'de>> Deserialize<'de> for Polygon2<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let PolygonRecord { points: Points(points) } = PolygonRecord::deserialize(deserializer)?;
        Self::new(points).map_err(|error| de::Error::custom(Invalid("Polygon2", error)))
    }
}

impl Corner for Point {
    const CORNER_OF: &str = "ConvexPolygon2";
}

/// A list of points, loaded into any container, be it an array or a `Vec`.
struct Points<V>(V);

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Points<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(PointsVisitor(PhantomData))
    }
}

struct PointsVisitor<V>(PhantomData<V>);

impl<'de, V: Deserialize<'de>> Visitor<'de> for PointsVisitor<V> {
    type Value = Points<V>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of points")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Points<V>, A::Error> {
        let mut list = Uncounted { list, has_ended: false };
        let points = V::deserialize(SeqAccessDeserializer::new(&mut list))?;
        match list.next_element::<Point>()? {
            None => Ok(Points(points)),
            Some(_) => Err(de::Error::custom("invalid Polygon2: there are more points than its storage holds")),
        }
    }
}

/// Hides the length that a list claims to have, so that a container grows only as points really arrive.
struct Uncounted<A> {
    list: A,
    has_ended: bool,
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Uncounted<A> {
    type Error = A::Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, A::Error> {
        let element = if self.has_ended { None } else { self.list.next_element_seed(seed)? };
        self.has_ended = element.is_none();
        Ok(element)
    }
}
