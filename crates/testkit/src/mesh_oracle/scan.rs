//! A mesh beside a plain list of its parts, and the checks of its boxes, rays and points.

use std::array;

use boxwood::internal::space::{AnyPose, Corners, Dim, Impact, Space};
use boxwood::{Aabb, BakedMesh, Ray};

use super::Subject;
use super::exact::{Facet, Point, along, dot, length, sub, wide};
use crate::Rng;

/// The error that is allowed in a position, as a share of the largest coordinate: 32 ulps, as a pose rounds too.
const ROUNDING: f64 = 32.0 * f32::EPSILON as f64;

/// One placed part.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placed<const D: usize> {
    pub index: u32,
    pub corners: Corners<D>,
    pub aabb: Aabb<D>,
    pub facet: Facet,
}

/// A mesh, and what it should hold.
#[derive(Debug)]
pub struct Scan<const D: usize>
where
    Dim<D>: Space<D>,
{
    /// What is checked.
    pub mesh: BakedMesh<D>,
    pub(super) parts: Vec<Placed<D>>,
    /// The largest coordinate.
    reach: f64,
    /// How far the scale is from uniform, which multiplies the rounding of a ray.
    stretch: f64,
    is_instance: bool,
}

pub(super) fn largest(point: Point) -> f64 {
    point.iter().fold(0.0, |most, x| if x.is_nan() { f64::INFINITY } else { x.abs().max(most) })
}

impl<const D: usize> Scan<D>
where
    Dim<D>: Space<D>,
    BakedMesh<D>: Subject<D>,
{
    /// Checks that a mesh holds just these parts, under its own scale and pose.
    pub fn new(mesh: BakedMesh<D>, given: impl IntoIterator<Item = Corners<D>>) -> Self {
        let (pose, scale) = (mesh.pose(), mesh.scale());
        let is_instance = pose != AnyPose::IDENTITY || scale != [1.0; D];
        let place =
            |point: [f32; D]| if is_instance { pose.apply(array::from_fn(|i| point[i] * scale[i])) } else { point };
        let given = Vec::from_iter(given);
        let farthest = given.as_flattened().iter().map(|&corner| largest(wide(corner))).fold(0.0, f64::max);
        let fits = !is_instance || farthest * largest(wide(scale)) + largest(wide(pose.translation())) < 2e37;
        let (mut parts, mut len) = (Vec::new(), 0);
        for (index, given) in (0..).zip(given) {
            let corners = given.map(place);
            let (aabb, held) = (Aabb::from_points(corners), mesh.corners(index));
            // Which of the thinnest triangles have no area is beyond `f64`.
            let (facet, size) = (Facet::new(given), length(wide(Aabb::from_points(given).half_size())));
            if facet.width() > 1e-12 * size && fits && scale.iter().all(|x| x.is_normal()) && pose.is_finite() {
                assert!(held.is_some(), "part {index} is missing: {given:?}");
            }
            if let Some(held) = held {
                assert_eq!(held.map(|x| x.map(f32::to_bits)), corners.map(|x| x.map(f32::to_bits)), "part {index}");
                assert!(mesh.aabb().contains(aabb), "part {index} is outside {:?}", mesh.aabb());
                parts.push(Placed { index, corners, aabb, facet: Facet::new(corners) });
            }
            len += 1;
        }
        assert_eq!((mesh.len(), mesh.corners(len).is_none()), (len as usize, true));
        let bounds = parts.iter().fold(Aabb::EMPTY, |all, part| all.union(part.aabb));
        assert!(is_instance || mesh.aabb() == bounds, "{:?} is not {bounds:?}", mesh.aabb());
        let ends = parts.iter().flat_map(|part| [part.aabb.min, part.aabb.max]).chain([pose.translation()]);
        let least_scale = scale.iter().fold(f64::INFINITY, |least, x| least.min(x.abs().into()));
        let (reach, stretch) =
            (ends.map(|end| largest(wide(end))).fold(0.0, f64::max), largest(wide(scale)) / least_scale);
        let is_tame = (1e-6..1e6).contains(&least_scale) && stretch < 100.0;
        Self { mesh, parts, reach, stretch: if is_tame { stretch } else { f64::INFINITY }, is_instance }
    }

    /// The error that is allowed in a query that reaches so far, unless no bound is promised there.
    pub(super) fn tolerance(&self, reach: f64) -> Option<f64> {
        let reach = self.reach.max(reach);
        ((1e-4..1e7).contains(&reach) && self.stretch.is_finite()).then_some(ROUNDING * reach)
    }

    pub(super) fn part(&self, index: u32) -> &Placed<D> {
        &self.parts[self.parts.binary_search_by_key(&index, |part| part.index).expect("no such part")]
    }

    /// The box of a random part.
    pub fn any_box(&self, choose: impl FnOnce(usize) -> usize) -> Aabb<D> {
        self.parts.get(choose(self.parts.len())).map_or(Aabb::from_point([0.0; D]), |part| part.aabb)
    }

    /// A point of a random part: often a corner, or on an edge.
    pub fn point_on(&self, rng: &mut Rng) -> [f32; D] {
        let Some(part) = self.parts.get(rng.below(self.parts.len())) else { return [0.0; D] };
        let mut corners = part.corners;
        rng.shuffle(&mut corners);
        let between = |a: [f32; D], b: [f32; D]| {
            let any = rng.unit();
            let share = rng.pick(&[0.0, 0.5, any, any]);
            array::from_fn(|i| a[i] + (b[i] - a[i]) * share)
        };
        corners.into_iter().reduce(between).unwrap()
    }

    /// Puts one query of each kind to the mesh, at about `size` from its surface and with a shape of that size.
    pub fn check_near(&self, rng: &mut Rng, size: f32) {
        let near = |rng: &mut Rng, most: f32| self.point_on(rng).map(|x| x + rng.range(-most, most) * size);
        self.check_parts_in(Aabb::from_center_half_size(near(rng, 1.0), rng.point::<D>(0.0, size)));
        self.check_parts_in(Aabb::from_point(self.point_on(rng)));
        self.check_point(near(rng, 3.0));

        let (from, target, axis) = (near(rng, 2.0), self.point_on(rng), rng.below(D));
        let ray = Ray::between(from, target);
        self.check_ray(&rng.pick(&[ray.with_max(f32::INFINITY), ray.with_max(0.9), ray.with_range(-2.0, 2.0)]));
        self.check_ray(&Ray::new(from, rng.point::<D>(-1.0, 1.0)));
        let beside: [f32; D] = array::from_fn(|i| target[i] + if i == axis { 2.0 * size } else { 0.0 });
        self.check_ray(&Ray::between(beside, target).with_max(3.0));

        let (center, way) = (near(rng, 1.0), size * rng.pick(&[0.2, 2.0, 8.0]));
        let shape = BakedMesh::random_shape(rng, center, size);
        self.check_shape(&shape);
        self.check_sweep(&shape, rng.point(-way, way));
    }

    /// The very parts whose boxes touch it.
    pub fn check_parts_in(&self, aabb: Aabb<D>) {
        let mut found = Vec::from_iter(self.mesh.parts_in(aabb));
        found.sort_unstable();
        let expected = Vec::from_iter(self.parts.iter().filter(|part| part.aabb.overlaps(aabb)).map(|part| part.index));
        if !self.is_instance || self.tolerance(0.0).is_some() {
            assert_eq!(found, expected, "in {aabb:?}");
        }
        assert!(found.iter().all(|part| expected.binary_search(part).is_ok()), "in {aabb:?}");
    }

    /// The distance and the nearest point.
    pub fn check_point(&self, point: [f32; D]) {
        let (distance, nearest) = (self.mesh.distance_to_point(point), self.mesh.closest_boundary_point(point));
        let is_finite = largest(wide(point)).is_finite();
        assert!(distance >= 0.0 && (!is_finite || largest(wide(nearest)).is_finite()), "{distance}, {nearest:?}");
        if self.parts.is_empty() || !is_finite {
            return assert_eq!(distance, f32::INFINITY);
        }
        let Some(tolerance) = self.tolerance(largest(wide(point))) else { return };
        let to_surface = |point: [f32; D], within: f64| {
            let near = self
                .parts
                .iter()
                .filter(|part| f64::from(part.aabb.distance_sq_to_point(point)) <= 2.0 * within * within);
            near.map(|part| part.facet.distance(wide(point))).fold(f64::INFINITY, f64::min)
        };
        let expected = to_surface(point, f64::from(distance) + tolerance);
        for found in [distance.into(), length(sub(wide(nearest), wide(point)))] {
            assert!((found - expected).abs() <= tolerance, "{point:?} is {expected} away, not {found}");
        }
        assert!(to_surface(nearest, tolerance) <= tolerance, "{nearest:?}, for {point:?}, is off the surface");
    }

    /// A hit is on its part, and no part is crossed before it. Unless the mesh is an instance, rims count as crossed.
    pub fn check_ray(&self, ray: &Ray<D>) {
        let hit: Option<Impact<D>> = self.mesh.cast_ray(ray).map(Into::into);
        let (origin, direction) = (wide(ray.origin()), wide(ray.direction()));
        if let Some(hit) = hit {
            let is_sound = (ray.t_min()..=ray.t_max()).contains(&hit.t) && largest(wide(hit.point)).is_finite();
            assert!(is_sound && (length(wide(hit.normal)) - 1.0).abs() < 1e-5, "{hit:?} of {ray:?}");
        }
        let is_ordinary = |x: &f64| *x == 0.0 || (1e-20..1e20).contains(&x.abs());
        let tolerance = self.tolerance(largest(origin)).filter(|_| ray.is_valid() && direction.iter().all(is_ordinary));
        let Some(tolerance) = tolerance.map(|tolerance| tolerance * self.stretch) else {
            self.mesh.blocks(ray);
            return;
        };
        assert_eq!(self.mesh.blocks(ray), hit.is_some(), "{ray:?} gives {hit:?}");
        let at = |t: f64| along(origin, direction, t);
        if let Some(hit) = hit {
            let (facet, normal) = (self.part(hit.part).facet, wide(hit.normal));
            let off = facet.distance(wide(hit.point)).max(length(sub(at(hit.t.into()), wide(hit.point))));
            assert!(off <= tolerance, "{hit:?} of {ray:?} is {off} off {facet:?}");
            assert!(dot(normal, direction) <= 1e-6 * length(direction), "{hit:?} faces away from {ray:?}");
            let tilt = facet.normal.map_or(0.0, |exact| length(super::exact::cross(exact, normal)));
            assert!(
                tilt <= 1e-5 || tilt <= 1e-5 + tolerance / facet.width(),
                "{hit:?} of {ray:?} is not square to {facet:?}"
            );
        }
        let range = [ray.t_min(), hit.map_or(ray.t_max(), |hit| hit.t)].map(|t| f64::from(t).clamp(-1e30, 1e30));
        for Placed { index, facet, .. } in &self.parts {
            let Some(t) = facet.crossing(origin, direction).filter(|t| (range[0]..=range[1]).contains(t)) else {
                continue;
            };
            let is_clear = range.iter().all(|&end| facet.height(at(end)).abs() > tolerance);
            let sine = facet.normal.map_or(0.0, |normal| dot(normal, direction).abs() / length(direction));
            // Whether a ray crosses the narrowest parts is beyond `f64`.
            let is_certain = sine > 1e-9
                && facet.width() > 1e-6 * tolerance
                && (!self.is_instance || facet.distance_to_rim(at(t)) * sine > tolerance);
            assert!(!(is_clear && is_certain), "{ray:?} gives {hit:?}, but crosses part {index} at {t}: {facet:?}");
        }
    }
}
