//! Meshes of triangles or edges, queried where their bytes lie.
//!
//! `leaf` and `stored` are the format, and `bake` and `pairing` make it. `ray` and `search` go through the tree, in the
//! space that `placement` leads to. `contact` and `sweep` test a shape against the parts found, and ask `ghost` about each
//! contact.

#[cfg(feature = "alloc")]
mod bake;
mod collide;
mod contact;
mod course;
mod ghost;
mod leaf;
#[cfg(feature = "alloc")]
mod pairing;
mod placement;
mod ray;
mod search;
mod sheared;
mod stored;
mod sweep;
mod watertight;

use core::fmt;
use core::hash::{Hash, Hasher};

use boxwood_geom::{Aabb, BakedError, Ray};

#[cfg(feature = "alloc")]
pub use bake::{MeshFault, bake_mesh};
pub use placement::Placement;
pub use stored::StoredMesh;

use crate::space::{AnyPose, ConvexShape, Corners, Dim, ManifoldOf, PartOf, PoseOf, RayHitOf, Space};

/// A hollow surface with two sides, borrowed from bytes in flash or in a mapped file. It takes no RAM.
///
/// Its *parts* are triangles in a [`Mesh3`] and edges in a [`Mesh2`], numbered as in the input. `boxwood::Mesh3::new`
/// and `Mesh2::new` make the bytes. [`Collide3`](crate::Collide3) and [`Collide2`](crate::Collide2) test it against every
/// convex shape, in either order.
///
/// ```
/// use boxwood_core::{Ball3, Collide3, Mesh3, Ray3};
///
/// # let corners = [[0.0, 0.0, 0.0], [8.0, 0.0, 0.0], [8.0, 0.0, 8.0], [0.0, 0.0, 8.0]];
/// # let baked = boxwood::Mesh3::new(&corners, &[[0, 1, 2], [0, 2, 3]])?;
/// # let bytes = baked.as_bytes();
/// // let bytes = boxwood_core::include_baked!("floor.bin");
/// let floor = Mesh3::from_bytes(bytes)?;
///
/// let hit = floor.cast_ray(&Ray3::new([1.0, 2.0, 5.0], [0.0, -1.0, 0.0])).unwrap();
/// assert_eq!((hit.t, hit.normal, hit.part), (2.0, [0.0, 1.0, 0.0], 1));
///
/// let ball = Ball3::new([4.0, 0.25, 4.1], 0.5)?;
/// assert_eq!(ball.manifold(&floor).unwrap().push_out(), [0.0, 0.25, 0.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct BakedMesh<'a, const D: usize>
where
    Dim<D>: Space<D>,
{
    stored: StoredMesh<'a, D>,
    placement: Placement<D>,
}

/// A borrowed [`BakedMesh`] of edges, whose types are [`Segment2`](crate::Segment2), [`Pose2`](crate::Pose2),
/// [`RayHit2`](crate::RayHit2) and [`Manifold2`](crate::Manifold2).
pub type Mesh2<'a> = BakedMesh<'a, 2>;
/// A borrowed [`BakedMesh`] of triangles, whose types are [`Triangle3`](crate::Triangle3), [`Pose3`](crate::Pose3),
/// [`RayHit3`](crate::RayHit3) and [`Manifold3`](crate::Manifold3).
pub type Mesh3<'a> = BakedMesh<'a, 3>;

impl<'a, const D: usize> StoredMesh<'a, D>
where
    Dim<D>: Space<D>,
{
    /// An instance of these parts.
    #[inline(always)]
    pub fn placed(self, placement: Placement<D>) -> BakedMesh<'a, D> {
        BakedMesh { stored: self, placement }
    }
}

impl<'a, const D: usize> BakedMesh<'a, D>
where
    Dim<D>: Space<D>,
{
    /// Checks baked bytes in one pass, without allocating. Whatever it accepts is safe to query.
    ///
    /// # Errors
    ///
    /// If the bytes are truncated, misaligned, newer, of another kind or damaged.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, BakedError> {
        Ok(StoredMesh::open(bytes)?.placed(Placement::IDENTITY))
    }

    /// The bytes, which leave out the pose and the scale.
    #[inline]
    pub fn as_bytes(&self) -> &'a [u8] {
        self.stored.block
    }

    /// The number of parts that it was given, those of no size included.
    #[inline]
    pub fn len(&self) -> usize {
        self.stored.len()
    }

    /// Whether it was given no part.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A box around it, which is the smallest unless the mesh is turned. [`Aabb::EMPTY`] if it holds nothing.
    #[inline]
    pub fn aabb(&self) -> Aabb<D> {
        self.placement.place_box(self.stored.tree.bounds())
    }

    /// A part as it is placed, with its corners in the order given. `None` if there is no such part, or it has no size.
    #[inline]
    pub fn part(&self, index: u32) -> Option<PartOf<D>> {
        self.placed_part(index).map(Dim::part)
    }

    fn placed_part(&self, index: u32) -> Option<Corners<D>> {
        self.placement.place_part(self.stored.corners(self.stored.place(index)?))
    }

    /// The move that acts on the baked parts after the [scale](Self::scale).
    #[inline]
    pub fn pose(&self) -> PoseOf<D> {
        self.placement.pose()
    }

    /// The product of all that it has been [scaled](Self::scaled) by.
    #[inline]
    pub fn scale(&self) -> [f32; D] {
        self.placement.scale()
    }

    #[doc(hidden)]
    #[inline]
    pub fn placement(&self) -> Placement<D> {
        self.placement
    }

    /// An instance, moved by `offset`.
    #[inline]
    #[must_use]
    pub fn translated(&self, offset: impl Into<[f32; D]>) -> Self {
        self.transformed(AnyPose::from_translation(offset.into()))
    }

    /// An instance, turned about the origin and then translated. If the pose is not finite, it touches nothing.
    #[inline]
    #[must_use]
    pub fn transformed(&self, pose: PoseOf<D>) -> Self {
        self.stored.placed(self.placement.transformed(pose, self.stored.tree.bounds()))
    }

    /// An instance, scaled along its own axes: scales multiply, and act before the pose. A negative one mirrors. With one
    /// that is zero or not finite, it touches nothing.
    #[inline]
    #[must_use]
    pub fn scaled(&self, scale: impl Into<[f32; D]>) -> Self {
        self.stored.placed(self.placement.scaled(scale.into(), self.stored.tree.bounds()))
    }

    /// Where a ray first meets it, from either side. The normal faces the ray, and ties go to the lowest part.
    ///
    /// It is watertight: a ray that crosses the surface hits it, also through an edge, a corner or a T-junction. A ray that
    /// is invalid or not finite misses.
    #[inline]
    pub fn cast_ray(&self, ray: &Ray<D>) -> Option<RayHitOf<D>> {
        self.first_hit(ray).map(Into::into)
    }

    /// Whether a ray meets it at all, which is quicker to find than where: a line of sight.
    #[inline]
    pub fn blocks(&self, ray: &Ray<D>) -> bool {
        self.any_hit(ray)
    }

    /// The distance from the surface to a point. Infinity if it holds nothing, or the point is not finite.
    pub fn distance_to_point(&self, point: impl Into<[f32; D]>) -> f32 {
        self.least_gap(&Dim::point(point.into())).map_or(f32::INFINITY, |gap| gap.distance)
    }

    /// The point of the surface nearest to `point`. If it holds nothing, or the point is not finite, `point` itself.
    pub fn closest_boundary_point(&self, point: impl Into<[f32; D]>) -> [f32; D] {
        let point = point.into();
        self.least_gap(&Dim::point(point)).filter(|gap| gap.distance > 0.0).map_or(point, |gap| gap.point)
    }

    /// The parts whose boxes, as they are placed, touch `aabb`: each once, in no useful order.
    #[inline]
    pub fn parts_in(&self, aabb: Aabb<D>) -> impl Iterator<Item = u32> + use<'a, D> {
        self.search(aabb).map(|part| part.index)
    }

    /// Calls `visit` with each part that a convex shape overlaps, and their manifold. Normals point toward the shape.
    ///
    /// An edge or a corner that concave or flat neighbours share gives no normal of its own: its contact is left out, or
    /// takes its face's normal. So a shape on a flat floor meets only the floor's normal.
    #[inline]
    pub fn for_each_manifold(&self, shape: &impl ConvexShape<D>, mut visit: impl FnMut(u32, ManifoldOf<D>)) {
        self.manifolds(&shape.to_proxy(), &mut visit);
    }
}

impl<const D: usize, P: Into<[f32; D]>> core::ops::Add<P> for BakedMesh<'_, D>
where
    Dim<D>: Space<D>,
{
    type Output = Self;

    #[inline]
    fn add(self, offset: P) -> Self {
        self.translated(offset)
    }
}

/// Meshes are equal if their bytes, poses and scales are.
impl<const D: usize> PartialEq for BakedMesh<'_, D>
where
    Dim<D>: Space<D>,
{
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.as_bytes(), other.as_bytes());
        self.placement == other.placement && (core::ptr::eq(ours, theirs) || ours == theirs)
    }
}

impl<const D: usize> Eq for BakedMesh<'_, D> where Dim<D>: Space<D> {}

impl<const D: usize> Hash for BakedMesh<'_, D>
where
    Dim<D>: Space<D>,
{
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_bytes().hash(state);
    }
}

impl<const D: usize> fmt::Debug for BakedMesh<'_, D>
where
    Dim<D>: Space<D>,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct(if D == 2 { "Mesh2" } else { "Mesh3" });
        fields
            .field("len", &self.len())
            .field("pose", &self.pose())
            .field("scale", &self.scale())
            .finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl<const D: usize> defmt::Format for BakedMesh<'_, D>
where
    Dim<D>: Space<D, Pose: defmt::Format>,
{
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Mesh{} {{ len: {}, pose: {}, scale: {}, .. }}", D, self.len(), self.pose(), self.scale());
    }
}
