//! A mesh that owns its bytes.

use std::hash::{Hash, Hasher};
use std::{fmt, ops::Add};

use boxwood_core::internal::baked::SharedBytes;
use boxwood_core::internal::space::{AnyPose, Dim, ManifoldOf, PartOf, PoseOf, RayHitOf, Space};
use boxwood_core::internal::{Placement, StoredMesh, bake_mesh};

use crate::{Aabb, BakedError, ConvexShape, Error, Ray, fixed};

/// A hollow surface with two sides: a level, or a prop that is not convex.
///
/// Its *parts* are triangles in a [`Mesh3`] and edges in a [`Mesh2`], numbered as in the input.
/// [`Collide3`](crate::Collide3) and [`Collide2`](crate::Collide2) test it against every convex shape, in either order.
/// Clones and instances share its bytes, and [`fixed::BakedMesh`] is the same over borrowed bytes.
///
/// ```
/// use boxwood::{Capsule3, Collide3, Mesh3};
///
/// let corners = [[-9.0, 0.0, -9.0], [9.0, 0.0, -9.0], [9.0, 0.0, 9.0], [-9.0, 0.0, 9.0]];
/// let floor = Mesh3::new(&corners, &[[0, 1, 2], [0, 2, 3]])?;
///
/// let player = Capsule3::new([0.0, 3.0, 0.0], 1.0, 0.5, [0.0, 1.0, 0.0])?;
/// let landing = player.sweep([0.0, -4.0, 0.0], &floor).unwrap();
/// assert_eq!((landing.t, landing.normal), (0.5, [0.0, 1.0, 0.0]));
/// # Ok::<(), boxwood::Error>(())
/// ```
#[derive(Clone)]
pub struct BakedMesh<const D: usize>
where
    Dim<D>: Space<D>,
{
    block: SharedBytes,
    placement: Placement<D>,
}

/// A [`BakedMesh`] of edges, whose types are [`Segment2`](crate::Segment2), [`Pose2`](crate::Pose2),
/// [`RayHit2`](crate::RayHit2) and [`Manifold2`](crate::Manifold2).
pub type Mesh2 = BakedMesh<2>;
/// A [`BakedMesh`] of triangles, whose types are [`Triangle3`](crate::Triangle3), [`Pose3`](crate::Pose3),
/// [`RayHit3`](crate::RayHit3) and [`Manifold3`](crate::Manifold3).
pub type Mesh3 = BakedMesh<3>;

impl<const D: usize> BakedMesh<D>
where
    Dim<D>: Space<D>,
{
    /// Bakes parts, each given by the indices of its vertices. Coordinates are kept exactly.
    ///
    /// Repeated vertices and parts, either winding, and open or non-manifold surfaces are all fine. A part of no size is
    /// left out, but keeps its number.
    ///
    /// # Errors
    ///
    /// If a part has an index that is out of range or a vertex that is not finite, or there are more than
    /// [`MAX_CAPACITY`](crate::MAX_CAPACITY) parts.
    ///
    /// ```
    /// let error = boxwood::Mesh2::new(&[[0.0, 0.0], [1.0, 0.0]], &[[0, 1], [1, 2]]).unwrap_err();
    /// assert_eq!(error.to_string(), "edge 1: index 2 is out of range, as there are 2 vertices");
    /// ```
    pub fn new<V: Copy + Into<[f32; D]>>(vertices: &[V], parts: &[[u32; D]]) -> Result<Self, Error> {
        let vertices: Vec<[f32; D]> = vertices.iter().map(|&vertex| vertex.into()).collect();
        let block = bake_mesh(&vertices, parts).map_err(Error::for_mesh)?;
        Ok(Self { block: SharedBytes::new(&block), placement: Placement::IDENTITY })
    }

    /// Checks and copies the bytes that [`as_bytes`](Self::as_bytes) gave, at any alignment.
    ///
    /// # Errors
    ///
    /// If they are truncated, newer, of another kind or damaged.
    ///
    /// ```
    /// use boxwood::{BakedError, Mesh2, Mesh3};
    ///
    /// let wall = Mesh2::new(&[[0.0, 0.0], [1.0, 0.0]], &[[0, 1]])?;
    /// let file = wall.as_bytes().to_vec();
    /// assert_eq!(Mesh2::from_bytes(&file)?, wall);
    /// assert!(matches!(Mesh3::from_bytes(&file), Err(BakedError::WrongKind { .. })));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BakedError> {
        let block = SharedBytes::copy_block(bytes, StoredMesh::<D>::KIND)?;
        fixed::BakedMesh::<D>::from_bytes(&block)?;
        Ok(Self { block, placement: Placement::IDENTITY })
    }

    /// Its baked form, which is the same on every target and leaves out the pose and the scale.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.block
    }

    /// The same instance, over a borrow of its bytes. Placing that touches no reference count.
    #[inline(always)]
    pub fn as_fixed(&self) -> fixed::BakedMesh<'_, D> {
        StoredMesh::reopen(&self.block).placed(self.placement)
    }

    pub(crate) fn placed(&self, placement: Placement<D>) -> Self {
        Self { block: self.block.clone(), placement }
    }

    /// The number of parts that it was given, those of no size included.
    pub fn len(&self) -> usize {
        self.as_fixed().len()
    }

    /// Whether it was given no part.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A box around it, which is the smallest unless the mesh is turned. [`Aabb::EMPTY`] if it holds nothing.
    pub fn aabb(&self) -> Aabb<D> {
        self.as_fixed().aabb()
    }

    /// A part as it is placed, with its corners in the order given. `None` if there is no such part, or it has no size.
    ///
    /// ```
    /// use boxwood::{Mesh2, Segment2};
    ///
    /// let walls = Mesh2::new(&[[0.0, 0.0], [1.0, 0.0]], &[[0, 0], [1, 0]])?.translated([0.0, 5.0]);
    /// assert_eq!((walls.len(), walls.part(0)), (2, None));
    /// assert_eq!(walls.part(1), Some(Segment2::new([1.0, 5.0], [0.0, 5.0])?));
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    pub fn part(&self, index: u32) -> Option<PartOf<D>> {
        self.as_fixed().part(index)
    }

    /// The move that acts on the baked parts after the [scale](Self::scale).
    pub fn pose(&self) -> PoseOf<D> {
        self.placement.pose()
    }

    /// The product of all that it has been [scaled](Self::scaled) by.
    pub fn scale(&self) -> [f32; D] {
        self.placement.scale()
    }

    /// An instance, moved by `offset`. `mesh + offset` does the same.
    #[must_use]
    pub fn translated(&self, offset: impl Into<[f32; D]>) -> Self {
        self.transformed(AnyPose::from_translation(offset.into()))
    }

    /// An instance, turned about the origin and then translated. If the pose is not finite, it touches nothing.
    #[must_use]
    pub fn transformed(&self, pose: PoseOf<D>) -> Self {
        self.placed(self.as_fixed().transformed(pose).placement())
    }

    /// An instance, scaled along its own axes: scales multiply, and act before the pose. A negative one mirrors. With one
    /// that is zero or not finite, it touches nothing.
    ///
    /// ```
    /// use boxwood::{Aabb2, Mesh2};
    ///
    /// let ramp = Mesh2::new(&[[0.0, 0.0], [2.0, 1.0]], &[[0, 1]])?;
    /// let mirrored = ramp.translated([10.0, 0.0]).scaled([-2.0, 1.0]);
    /// assert_eq!(mirrored.aabb(), Aabb2::new([6.0, 0.0], [10.0, 1.0]));
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    #[must_use]
    pub fn scaled(&self, scale: impl Into<[f32; D]>) -> Self {
        self.placed(self.as_fixed().scaled(scale).placement())
    }

    /// Where a ray first meets it, from either side. The normal faces the ray, and ties go to the lowest part.
    ///
    /// It is watertight: a ray that crosses the surface hits it, also through an edge, a corner or a T-junction. A ray that
    /// is invalid or not finite misses.
    ///
    /// ```
    /// use boxwood::{Mesh2, Ray2};
    ///
    /// let wall = Mesh2::new(&[[4.0, -1.0], [4.0, 0.0], [4.0, 1.0]], &[[0, 1], [1, 2]])?;
    /// let hit = wall.cast_ray(&Ray2::new([0.0, 0.0], [2.0, 0.0])).unwrap();
    /// assert_eq!((hit.t, hit.point, hit.normal, hit.part), (2.0, [4.0, 0.0], [-1.0, 0.0], 0));
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    #[inline]
    pub fn cast_ray(&self, ray: &Ray<D>) -> Option<RayHitOf<D>> {
        self.as_fixed().cast_ray(ray)
    }

    /// Whether a ray meets it at all, which is quicker to find than where: a line of sight.
    ///
    /// ```
    /// use boxwood::{Mesh2, Ray2};
    ///
    /// let wall = Mesh2::new(&[[4.0, -1.0], [4.0, 1.0]], &[[0, 1]])?;
    /// assert!(wall.blocks(&Ray2::between([0.0, 0.0], [9.0, 0.0])));
    /// assert!(!wall.blocks(&Ray2::between([0.0, 0.0], [9.0, 5.0])));
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    #[inline]
    pub fn blocks(&self, ray: &Ray<D>) -> bool {
        self.as_fixed().blocks(ray)
    }

    /// The distance from the surface to a point. Infinity if it holds nothing, or the point is not finite.
    pub fn distance_to_point(&self, point: impl Into<[f32; D]>) -> f32 {
        self.as_fixed().distance_to_point(point)
    }

    /// The point of the surface nearest to `point`. If it holds nothing, or the point is not finite, `point` itself.
    pub fn closest_boundary_point(&self, point: impl Into<[f32; D]>) -> [f32; D] {
        self.as_fixed().closest_boundary_point(point)
    }

    /// The parts whose boxes, as they are placed, touch `aabb`: each once, in no useful order.
    #[inline]
    pub fn parts_in(&self, aabb: Aabb<D>) -> impl Iterator<Item = u32> + use<'_, D> {
        self.as_fixed().parts_in(aabb)
    }

    /// Calls `visit` with each part that a convex shape overlaps, and their manifold. Normals point toward the shape.
    ///
    /// An edge or a corner that concave or flat neighbours share gives no normal of its own: its contact is left out, or
    /// takes its face's normal. So a shape on a flat floor meets only the floor's normal.
    ///
    /// ```
    /// use boxwood::{Circle2, Mesh2};
    ///
    /// let floor = Mesh2::new(&[[-4.0, 0.0], [0.0, 0.0], [4.0, 0.0]], &[[0, 1], [1, 2]])?;
    /// let mut pushes = Vec::new();
    /// floor.for_each_manifold(&Circle2::new([0.25, 0.75], 1.0)?, |part, manifold| pushes.push((part, manifold.push_out())));
    /// assert_eq!(pushes, [(1, [0.0, 0.25])]); // nothing from the end of part 0
    /// # Ok::<(), boxwood::Error>(())
    /// ```
    #[inline]
    pub fn for_each_manifold(&self, shape: &impl ConvexShape<D>, visit: impl FnMut(u32, ManifoldOf<D>)) {
        self.as_fixed().for_each_manifold(shape, visit);
    }
}

boxwood_core::impl_collide_for_meshes!(Mesh2, Mesh3, |mesh| mesh.as_fixed());

/// Copies the bytes, and keeps the pose and the scale.
impl<const D: usize> From<fixed::BakedMesh<'_, D>> for BakedMesh<D>
where
    Dim<D>: Space<D>,
{
    fn from(mesh: fixed::BakedMesh<'_, D>) -> Self {
        Self { block: SharedBytes::new(mesh.as_bytes()), placement: mesh.placement() }
    }
}

/// The mesh of no parts.
impl<const D: usize> Default for BakedMesh<D>
where
    Dim<D>: Space<D>,
{
    fn default() -> Self {
        Self { block: SharedBytes::new(&bake_mesh::<D>(&[], &[]).unwrap_or_default()), placement: Placement::IDENTITY }
    }
}

impl<const D: usize, P: Into<[f32; D]>> Add<P> for BakedMesh<D>
where
    Dim<D>: Space<D>,
{
    type Output = Self;

    fn add(self, offset: P) -> Self {
        self.translated(offset)
    }
}

/// Meshes are equal if their bytes, poses and scales are.
impl<const D: usize> PartialEq for BakedMesh<D>
where
    Dim<D>: Space<D>,
{
    fn eq(&self, other: &Self) -> bool {
        self.as_fixed() == other.as_fixed()
    }
}

impl<const D: usize> Eq for BakedMesh<D> where Dim<D>: Space<D> {}

impl<const D: usize> Hash for BakedMesh<D>
where
    Dim<D>: Space<D>,
{
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_fixed().hash(state);
    }
}

impl<const D: usize> fmt::Debug for BakedMesh<D>
where
    Dim<D>: Space<D>,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_fixed().fmt(f)
    }
}

#[cfg(feature = "defmt")]
impl<const D: usize> defmt::Format for BakedMesh<D>
where
    Dim<D>: Space<D, Pose: defmt::Format>,
{
    fn format(&self, f: defmt::Formatter<'_>) {
        self.as_fixed().format(f);
    }
}

#[cfg(feature = "serde")]
impl<const D: usize> serde::Serialize for BakedMesh<D>
where
    Dim<D>: Space<D, Pose: serde::Serialize>,
{
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_fixed().serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de, const D: usize> serde::Deserialize<'de> for BakedMesh<D>
where
    Dim<D>: Space<D, Pose: serde::Deserialize<'de>>,
{
    fn deserialize<De: serde::Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        use boxwood_core::internal::{MeshRecord, Number};
        use serde::de::Error;

        let record = MeshRecord::<crate::saving::ByteBuf, PoseOf<D>, Vec<Number>>::deserialize(deserializer)?;
        let mesh = Self::from_bytes(&record.bytes.0).map_err(Error::custom)?;
        let scale = <[Number; D]>::try_from(record.scale);
        let scale = scale.map_err(|list| Error::invalid_length(list.len(), &"a scale for each axis"))?;
        Ok(mesh.scaled(scale.map(|number| number.0)).transformed(record.pose))
    }
}

/// A valid mesh of any finite vertices, perhaps placed.
#[cfg(feature = "arbitrary")]
impl<'a, const D: usize> arbitrary::Arbitrary<'a> for BakedMesh<D>
where
    Dim<D>: Space<D, Pose: arbitrary::Arbitrary<'a>>,
{
    fn arbitrary(u: &mut arbitrary::Unstructured<'a>) -> arbitrary::Result<Self> {
        let (pose, vertices, parts): (Option<PoseOf<D>>, Vec<[f32; D]>, Vec<[u8; D]>) = u.arbitrary()?;
        let finite = |vertex: [f32; D]| vertex.map(|x| if x.is_finite() { x } else { 0.0 });
        let vertices = Vec::from_iter(vertices.into_iter().map(finite).chain([[0.0; D]]));
        let parts = Vec::from_iter(parts.iter().map(|part| part.map(|index| u32::from(index) % vertices.len() as u32)));
        let mesh = Self::new(&vertices, &parts).map_err(|_| arbitrary::Error::IncorrectFormat)?;
        Ok(mesh.transformed(pose.unwrap_or(AnyPose::IDENTITY)))
    }
}
