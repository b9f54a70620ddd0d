//! Any convex shape, in the one form that the kernel knows.

use core::cmp::Ordering;

use super::Polyhedron;
use super::closest::TrianglePlane;
use crate::math::{Axes, Vec3, max, min};
use crate::{Aabb3, Pose3};

/// What is left of a shape without its radius. A routine takes the simpler core first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CoreKind {
    /// A ball's.
    Point,
    /// A capsule's or a segment's. It may have no length.
    Segment,
    /// It may have no area.
    Triangle,
    /// It may have no volume.
    Cuboid,
    /// A convex hull.
    Hull,
}

/// A convex shape.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a convex 3D shape")]
pub trait Convex3 {
    /// Its kind of core, if the type tells. Then only the code for that kind is linked.
    const KIND: Option<CoreKind>;

    /// Whether the code for hulls must be linked.
    const MAY_BE_HULL: bool = matches!(Self::KIND, None | Some(CoreKind::Hull));

    /// The shape, prepared for queries.
    fn proxy(&self) -> ShapeProxy<'_>;
}

/// A convex shape, prepared for queries: a core about a position, grown by a radius.
#[derive(Clone, Copy, Debug)]
pub struct ShapeProxy<'a> {
    pub(crate) kind: CoreKind,
    pub(crate) position: Vec3,
    /// The corners of a point, a segment or a triangle, from `position` and with the last repeated. A triangle's first
    /// is zero. For a cuboid or a hull, its axes.
    pub(crate) vectors: [Vec3; 3],
    /// A cuboid's half size. For a hull, the factor by which its corners are scaled, on each axis alike.
    pub(crate) half_size: Vec3,
    pub(crate) radius: f32,
    /// About the distance from `position` to the farthest point of the shape, and not finite if the core is not.
    pub(crate) size: f32,
    /// For a hull, about how wide it is, or its `size` if that is less. It may lie far from its own origin.
    hull_width: f32,
    /// The exact box of a point, a segment or a triangle, with its radius.
    bounds: [Vec3; 2],
    pub(crate) hull: Option<Polyhedron<'a>>,
}

#[inline(always)]
fn around(center: Vec3, half_size: Vec3) -> [Vec3; 2] {
    [center - half_size, center + half_size]
}

impl<'a> ShapeProxy<'a> {
    /// A ball, or a point if the radius is zero.
    #[inline(always)]
    pub(crate) fn ball(position: Vec3, radius: f32) -> Self {
        Self {
            kind: CoreKind::Point,
            position,
            vectors: [Vec3::ZERO; 3],
            half_size: Vec3::ZERO,
            radius,
            size: radius,
            hull_width: 0.0,
            bounds: around(position, Vec3::splat(radius)),
            hull: None,
        }
    }

    /// A point.
    #[inline(always)]
    pub fn point(position: [f32; 3]) -> Self {
        Self::ball(Vec3::of(position), 0.0)
    }

    /// A capsule whose spine reaches `half` to either side.
    #[inline(always)]
    pub(crate) fn capsule(center: Vec3, half: Vec3, radius: f32) -> Self {
        Self {
            kind: CoreKind::Segment,
            vectors: [-half, half, half],
            size: half.taxicab() + radius,
            bounds: around(center, half.abs() + Vec3::splat(radius)),
            ..Self::ball(center, radius)
        }
    }

    #[inline(always)]
    pub(crate) fn segment(start: Vec3, end: Vec3) -> Self {
        Self { kind: CoreKind::Segment, ..Self::triangle(&[start.into(), end.into(), end.into()]) }
    }

    /// A triangle, which may have no area.
    #[inline(always)]
    pub fn triangle(&[a, b, c]: &[[f32; 3]; 3]) -> Self {
        let [a, b, c] = [Vec3::of(a), Vec3::of(b), Vec3::of(c)];
        Self {
            kind: CoreKind::Triangle,
            vectors: [Vec3::ZERO, b - a, c - a],
            size: 0.5 * ((b - a).abs() + (c - a).abs()).taxicab(),
            bounds: [a.min(b).min(c), a.max(b).max(c)],
            ..Self::ball(a, 0.0)
        }
    }

    #[inline(always)]
    pub(crate) fn cuboid(pose: Pose3, half_size: Vec3, radius: f32) -> Self {
        Self {
            kind: CoreKind::Cuboid,
            vectors: pose.axes().0,
            half_size,
            size: half_size.sum() + radius,
            bounds: [Vec3::ZERO; 2],
            ..Self::ball(Vec3::of(pose.translation()), radius)
        }
    }

    /// A hull at a pose, grown by a radius.
    #[inline]
    pub fn hull(hull: Polyhedron<'a>, pose: Pose3, radius: f32) -> Self {
        let placed = Self::cuboid(pose, Vec3::splat(1.0), radius);
        let (size, hull_width) = (hull.size + radius, hull.width() + radius);
        Self { kind: CoreKind::Hull, size, hull_width, hull: Some(hull), ..placed }
    }

    /// The length of which an error may be a share.
    #[inline(always)]
    pub(super) fn width(&self) -> f32 {
        if self.kind == CoreKind::Hull { self.hull_width } else { self.size }
    }

    /// The radius by which the core is grown.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// The middle of its box.
    #[inline]
    pub fn center(&self) -> [f32; 3] {
        self.aabb().center()
    }

    /// The shape, moved by `offset`.
    #[inline]
    #[must_use]
    pub fn translated(&self, offset: [f32; 3]) -> Self {
        Self {
            position: self.position + Vec3::of(offset),
            bounds: self.bounds.map(|corner| corner + Vec3::of(offset)),
            ..*self
        }
    }

    /// The smallest box around it.
    #[inline]
    pub fn aabb(&self) -> Aabb3 {
        match self.kind {
            CoreKind::Cuboid => {
                let extent = self.axes().extent(self.half_size) + Vec3::splat(self.radius);
                Aabb3::from_center_half_size(self.position, extent)
            }
            CoreKind::Hull => self.hull_aabb(),
            _ => Aabb3::new(self.bounds[0], self.bounds[1]),
        }
    }

    fn hull_aabb(&self) -> Aabb3 {
        let [low, high] = self.polyhedron().extents(self.axes().inverse()).map(|end| end * self.hull_scale());
        let radius = Vec3::splat(self.radius);
        Aabb3::new(self.position + (low - radius), self.position + (high + radius))
    }

    /// The axes of a cuboid or a hull.
    #[inline(always)]
    pub(crate) fn axes(&self) -> Axes {
        Axes(self.vectors)
    }

    /// The arrays of a hull, or empty ones.
    #[inline(always)]
    pub(crate) fn polyhedron(&self) -> Polyhedron<'a> {
        self.hull.unwrap_or_default()
    }

    /// The factor by which a hull's corners are scaled.
    #[inline(always)]
    pub(crate) fn hull_scale(&self) -> f32 {
        self.half_size.x()
    }

    /// A corner of the core that is farthest along `direction`, measured from `position`, and its index.
    pub(crate) fn support(&self, direction: Vec3) -> (Vec3, u8) {
        if let Some(hull) = &self.hull {
            let index = hull.support(self.axes().to_local(direction));
            (self.axes().to_world(hull.corner(index) * self.hull_scale()), index as u8)
        } else if self.kind == CoreKind::Cuboid {
            let corner = self.half_size.flipped(self.axes().to_local(direction));
            (self.axes().to_world(corner), corner.exceeds(Vec3::ZERO) as u8)
        } else {
            let index = Axes(self.vectors).to_local(direction).greatest_axis();
            (self.vectors[index], index as u8)
        }
    }

    /// The unit normal of each face of the core. One serves for two opposite faces.
    pub(super) fn face_normals(&self) -> impl Iterator<Item = Vec3> {
        let count = match self.kind {
            CoreKind::Triangle => 1,
            CoreKind::Cuboid => 3,
            _ => self.polyhedron().face_count(),
        };
        (0..count).map(|face| match self.kind {
            CoreKind::Triangle => TrianglePlane::new(self.vectors[1], self.vectors[2]).normal,
            CoreKind::Cuboid => self.vectors[face % 3],
            _ => self.axes().to_world(self.polyhedron().normal(face)),
        })
    }

    /// Whether it and all its lengths are finite.
    pub(crate) fn is_finite(&self) -> bool {
        self.position.is_finite() && self.vectors.iter().all(|vector| vector.is_finite())
    }

    /// Its longest length along an axis of its own. Unlike `size` it cannot overflow.
    pub(super) fn largest(&self) -> f32 {
        let core = match self.kind {
            CoreKind::Hull => min(self.polyhedron().size, f32::MAX),
            CoreKind::Cuboid => self.half_size.greatest(),
            _ => max(self.vectors[1].largest(), self.vectors[2].largest()),
        };
        max(core, self.radius)
    }

    /// The shape measured from `origin`, with every length multiplied by a power of two. If its `size` had overflowed,
    /// that becomes `most`.
    pub(super) fn rescaled(&self, origin: Vec3, scale: f32, most: f32) -> Self {
        // Of two ways to subtract and scale, this takes the one that cannot overflow.
        let place = |point: Vec3| if scale < 1.0 { point * scale - origin * scale } else { (point - origin) * scale };
        let has_axes = self.kind >= CoreKind::Cuboid;
        Self {
            position: place(self.position),
            vectors: if has_axes { self.vectors } else { self.vectors.map(|corner| corner * scale) },
            half_size: self.half_size * scale,
            radius: self.radius * scale,
            size: min(self.size * scale, most),
            hull_width: min(self.hull_width * scale, most),
            bounds: self.bounds.map(place),
            ..*self
        }
    }

    /// Whether it comes after `other`, in an order in which only shapes with the same core are equal.
    #[inline(always)]
    pub(super) fn follows(&self, other: &ShapeProxy<'_>) -> bool {
        // Two points give opposite answers in either order as it is.
        if self.kind != other.kind || self.kind == CoreKind::Point {
            self.kind > other.kind
        } else if self.position.x() != other.position.x() {
            self.position.x() > other.position.x()
        } else {
            self.break_tie(other) == Some(Ordering::Greater)
        }
    }

    fn break_tie(&self, other: &ShapeProxy<'_>) -> Option<Ordering> {
        let key = |shape: &ShapeProxy<'_>| {
            let [first, second, third] = shape.vectors;
            [shape.position, first, second, third, shape.half_size].map(Vec3::to_array)
        };
        let (ours, theirs): (&[u8], &[u8]) =
            (bytemuck::cast_slice(self.polyhedron().corners), bytemuck::cast_slice(other.polyhedron().corners));
        Some(key(self).partial_cmp(&key(other))?.then_with(|| ours.cmp(theirs)))
    }
}
