//! The stored form of boxes and regions, which can never change. `docs/saving.md` describes it.
//!
//! Their constructors check nothing, and neither does loading: an invalid region comes back as it was.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::number::{Number, Point};
use crate::math::canonical_bits;
use crate::{Aabb, Frustum, HalfSpace, Ray, Sphere, Sweep};

/// Stores a type as a record, given how to make each from the other. The second way may fail with a message.
macro_rules! stored_as {
    ($name:ident $(<$d:ident>)?, $record:ty, $save:expr, $load:expr) => {
        impl$(<const $d: usize>)? Serialize for $name$(<$d>)? {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let save: fn(&Self) -> $record = $save;
                save(self).serialize(serializer)
            }
        }

        impl<'de $(, const $d: usize)?> Deserialize<'de> for $name$(<$d>)? {
            fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
                let load: fn($record) -> Result<Self, &'static str> = $load;
                load(<$record>::deserialize(deserializer)?).map_err(De::Error::custom)
            }
        }
    };
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Aabb")]
struct AabbRecord<const D: usize> {
    min: Point<D>,
    max: Point<D>,
}

stored_as!(Aabb<D>, AabbRecord<D>, |aabb| AabbRecord { min: Point(aabb.min), max: Point(aabb.max) }, |record| Ok(
    Aabb::new(record.min.0, record.max.0)
));

#[derive(Serialize, Deserialize)]
#[serde(rename = "Ray")]
struct RayRecord<const D: usize> {
    origin: Point<D>,
    direction: Point<D>,
    /// Only for a ray from [`Ray::from_inverse`] whose direction does not give the same reciprocal back.
    inv_direction: Option<Point<D>>,
    t_min: Number,
    t_max: Number,
}

impl<const D: usize> RayRecord<D> {
    fn of(ray: &Ray<D>) -> Self {
        let is_implied = same(Ray::new(ray.origin(), ray.direction()).inv_direction(), ray.inv_direction());
        Self {
            origin: Point(ray.origin()),
            direction: Point(ray.direction()),
            inv_direction: (!is_implied).then_some(Point(ray.inv_direction())),
            t_min: Number(ray.t_min()),
            t_max: Number(ray.t_max()),
        }
    }

    fn ray(self) -> Result<Ray<D>, &'static str> {
        let ray = match self.inv_direction {
            None => Ray::new(self.origin.0, self.direction.0),
            Some(inverse) => Ray::from_inverse(self.origin.0, inverse.0),
        };
        if !same(ray.direction(), self.direction.0) {
            return Err("the ray's direction is not the reciprocal of its inv_direction");
        }
        Ok(ray.with_range(self.t_min.0, self.t_max.0))
    }
}

fn same<const D: usize>(a: [f32; D], b: [f32; D]) -> bool {
    a.map(canonical_bits) == b.map(canonical_bits)
}

stored_as!(Ray<D>, RayRecord<D>, RayRecord::of, RayRecord::ray);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Sweep")]
struct SweepRecord<const D: usize> {
    aabb: Aabb<D>,
    displacement: Point<D>,
}

stored_as!(
    Sweep<D>,
    SweepRecord<D>,
    |sweep| SweepRecord { aabb: sweep.aabb(), displacement: Point(sweep.displacement()) },
    |record| Ok(Sweep::new(record.aabb, record.displacement.0))
);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Sphere")]
struct SphereRecord<const D: usize> {
    center: Point<D>,
    radius: Number,
}

stored_as!(
    Sphere<D>,
    SphereRecord<D>,
    |sphere| SphereRecord { center: Point(sphere.center()), radius: Number(sphere.radius()) },
    |record| Ok(Sphere::new(record.center.0, record.radius.0))
);

#[derive(Serialize, Deserialize)]
#[serde(rename = "HalfSpace")]
struct HalfSpaceRecord<const D: usize> {
    normal: Point<D>,
    offset: Number,
}

stored_as!(
    HalfSpace<D>,
    HalfSpaceRecord<D>,
    |plane| HalfSpaceRecord { normal: Point(plane.normal()), offset: Number(plane.offset()) },
    |record| Ok(HalfSpace::new(record.normal.0, record.offset.0))
);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Frustum")]
struct FrustumRecord {
    planes: [HalfSpace<3>; 6],
}

stored_as!(Frustum, FrustumRecord, |frustum| FrustumRecord { planes: frustum.planes() }, |record| Ok(
    Frustum::from_planes(record.planes)
));
