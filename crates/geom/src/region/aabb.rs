//! Axis-aligned boxes.

use core::hash::{Hash, Hasher};

use crate::math::{all_axes, assert_dimension, canonical_bits, max, min, per_axis};
use crate::{Ray, Region};

/// An axis-aligned box. It is closed: its faces belong to it, and it may be flat or a point.
///
/// Constructors check nothing. A box that is not [valid](Self::is_valid) overlaps nothing and contains nothing.
/// In comparisons and hashes `0.0` equals `-0.0`, and NaN equals NaN.
///
/// ```
/// use boxwood_geom::Aabb2;
///
/// let room = Aabb2::new([0.0, 0.0], [4.0, 3.0]);
/// let door = Aabb2::new([4.0, 1.0], [4.2, 2.0]);
/// assert!(room.overlaps(door)); // touching counts
/// assert_eq!(room.union(door).size(), [4.2, 3.0]);
/// ```
///
/// Only two and three dimensions compile:
///
/// ```compile_fail
/// boxwood_geom::Aabb::<4>::from_point([0.0; 4]);
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Aabb<const D: usize> {
    /// The corner with the least coordinates.
    pub min: [f32; D],
    /// The corner with the greatest coordinates.
    pub max: [f32; D],
}

/// A rectangle.
pub type Aabb2 = Aabb<2>;
/// A box in space.
pub type Aabb3 = Aabb<3>;

// SAFETY: `repr(C)` and all `f32`, so there is no padding and every bit pattern is a value.
#[allow(unsafe_code)]
unsafe impl<const D: usize> bytemuck::Zeroable for Aabb<D> {}
// SAFETY: as above.
#[allow(unsafe_code)]
unsafe impl<const D: usize> bytemuck::Pod for Aabb<D> {}

impl<const D: usize> Aabb<D> {
    /// The box that holds nothing. Its union with any box is that box.
    ///
    /// ```
    /// # use boxwood_geom::Aabb2;
    /// let boxes = [Aabb2::new([0.0, 0.0], [1.0, 1.0]), Aabb2::new([3.0, -1.0], [4.0, 0.0])];
    /// assert_eq!(boxes.into_iter().fold(Aabb2::EMPTY, Aabb2::union), Aabb2::new([0.0, -1.0], [4.0, 1.0]));
    /// ```
    pub const EMPTY: Self = Self::cube(f32::INFINITY, f32::NEG_INFINITY);
    /// All of space: valid as a query, but too large to store in a tree.
    pub const EVERYTHING: Self = Self::cube(f32::NEG_INFINITY, f32::INFINITY);

    const fn cube(min: f32, max: f32) -> Self {
        assert_dimension::<D>();
        Self { min: [min; D], max: [max; D] }
    }

    /// The box between two corners, which are not reordered.
    #[inline]
    pub fn new(min: impl Into<[f32; D]>, max: impl Into<[f32; D]>) -> Self {
        assert_dimension::<D>();
        Self { min: min.into(), max: max.into() }
    }

    /// The box that reaches `half_size` to each side of `center`.
    ///
    /// ```
    /// # use boxwood_geom::Aabb2;
    /// assert_eq!(Aabb2::from_center_half_size([5.0, 0.0], [1.0, 2.0]), Aabb2::new([4.0, -2.0], [6.0, 2.0]));
    /// ```
    #[inline]
    pub fn from_center_half_size(center: impl Into<[f32; D]>, half_size: impl Into<[f32; D]>) -> Self {
        let (center, half) = (center.into(), half_size.into());
        Self { min: per_axis(|i| center[i] - half[i]), max: per_axis(|i| center[i] + half[i]) }
    }

    /// The box that holds one point.
    #[inline]
    pub fn from_point(point: impl Into<[f32; D]>) -> Self {
        let point = point.into();
        Self::new(point, point)
    }

    /// The smallest box around the points: [`EMPTY`](Self::EMPTY) for none, and invalid if one has a NaN.
    ///
    /// ```
    /// # use boxwood_geom::Aabb2;
    /// let (drag_start, drag_end) = ([4.0, 1.0], [2.0, 3.0]);
    /// assert_eq!(Aabb2::from_points([drag_start, drag_end]), Aabb2::new([2.0, 1.0], [4.0, 3.0]));
    /// ```
    pub fn from_points(points: impl IntoIterator<Item = impl Into<[f32; D]>>) -> Self {
        let mut bounds = Self::EMPTY;
        for point in points {
            let point = Self::from_point(point);
            if !point.is_valid() {
                return point;
            }
            bounds = bounds.union(point);
        }
        bounds
    }

    /// The midpoint, which is finite for every finite box.
    #[inline]
    pub fn center(self) -> [f32; D] {
        per_axis(|i| self.min[i] * 0.5 + self.max[i] * 0.5)
    }

    /// The length of the sides.
    #[inline]
    pub fn size(self) -> [f32; D] {
        per_axis(|i| self.max[i] - self.min[i])
    }

    /// Half the length of the sides, which is finite for every finite box.
    #[inline]
    pub fn half_size(self) -> [f32; D] {
        per_axis(|i| self.max[i] * 0.5 - self.min[i] * 0.5)
    }

    /// Whether `min <= max` on every axis, which rules out NaN. An infinite box can be valid.
    ///
    /// ```
    /// # use boxwood_geom::Aabb2;
    /// assert!(Aabb2::from_point([1.0, 1.0]).is_valid());
    /// assert!(!Aabb2::new([1.0, 0.0], [0.0, 1.0]).is_valid());
    /// ```
    #[inline]
    pub fn is_valid(self) -> bool {
        all_axes::<D>(|i| self.min[i] <= self.max[i])
    }

    /// Whether no coordinate is infinite or NaN. Trees store boxes that are valid and finite.
    ///
    /// ```
    /// # use boxwood_geom::Aabb2;
    /// let below_the_sea = Aabb2::new([f32::NEG_INFINITY; 2], [f32::INFINITY, 0.0]);
    /// assert!(below_the_sea.is_valid() && !below_the_sea.is_finite());
    /// ```
    #[inline]
    pub fn is_finite(self) -> bool {
        all_axes::<D>(|i| self.min[i].is_finite() & self.max[i].is_finite())
    }

    /// The smallest box around both.
    ///
    /// ```
    /// # use boxwood_geom::Aabb2;
    /// let bullet = Aabb2::new([0.0, 0.0], [1.0, 1.0]);
    /// let path = bullet.union(bullet.translated([9.0, 0.0]));
    /// assert_eq!(path.size(), [10.0, 1.0]);
    /// ```
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: per_axis(|i| min(self.min[i], other.min[i])), max: per_axis(|i| max(self.max[i], other.max[i])) }
    }

    /// What both boxes share, if they [overlap](Self::overlaps).
    ///
    /// ```
    /// # use boxwood_geom::Aabb2;
    /// let room = Aabb2::new([0.0, 0.0], [4.0, 3.0]);
    /// assert_eq!(room.intersection(room.translated([4.0, 1.0])), Some(Aabb2::new([4.0, 1.0], [4.0, 3.0])));
    /// assert_eq!(room.intersection(room.translated([5.0, 0.0])), None);
    /// ```
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        self.overlaps(other).then(|| Self {
            min: per_axis(|i| max(self.min[i], other.min[i])),
            max: per_axis(|i| min(self.max[i], other.max[i])),
        })
    }

    /// The box with each face moved outward by `margin`, or inward if that is negative.
    ///
    /// ```
    /// # use boxwood_geom::Aabb2;
    /// let tile = Aabb2::new([0.0, 0.0], [1.0, 1.0]);
    /// assert_eq!(tile.expanded(0.5).size(), [2.0, 2.0]);
    /// assert!(!tile.expanded(-0.75).is_valid());
    /// ```
    #[inline]
    #[must_use]
    pub fn expanded(self, margin: f32) -> Self {
        Self { min: per_axis(|i| self.min[i] - margin), max: per_axis(|i| self.max[i] + margin) }
    }

    /// The box moved by `offset`.
    #[inline]
    #[must_use]
    pub fn translated(self, offset: impl Into<[f32; D]>) -> Self {
        let offset = offset.into();
        Self { min: per_axis(|i| self.min[i] + offset[i]), max: per_axis(|i| self.max[i] + offset[i]) }
    }

    /// Whether the boxes share a point. Touching counts.
    ///
    /// ```
    /// # use boxwood_geom::Aabb2;
    /// let tile = Aabb2::new([0.0, 0.0], [1.0, 1.0]);
    /// assert!(tile.overlaps(tile.translated([1.0, 1.0]))); // at one corner
    /// ```
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.meets(&other) && self.is_valid() && other.is_valid()
    }

    /// [`overlaps`](Self::overlaps) for boxes that are known to be valid.
    #[inline(always)]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        (0..D).all(|i| self.min[i] <= other.max[i] && other.min[i] <= self.max[i])
    }

    /// Whether all of `other` is in this box. A valid box contains itself.
    ///
    /// ```
    /// # use boxwood_geom::Aabb2;
    /// let screen = Aabb2::new([0.0, 0.0], [16.0, 9.0]);
    /// assert!(screen.contains(Aabb2::new([15.0, 8.0], [16.0, 9.0])));
    /// assert!(!screen.contains(Aabb2::EMPTY));
    /// ```
    #[inline]
    pub fn contains(self, other: Self) -> bool {
        all_axes::<D>(|i| (self.min[i] <= other.min[i]) & (other.max[i] <= self.max[i])) & other.is_valid()
    }

    /// Whether the point is inside or on a face.
    #[inline]
    pub fn contains_point(self, point: impl Into<[f32; D]>) -> bool {
        self.contains(Self::from_point(point))
    }

    /// The point of the box that is nearest to `point`: that point itself if it is inside.
    ///
    /// ```
    /// # use boxwood_geom::Aabb2;
    /// let arena = Aabb2::new([0.0, 0.0], [8.0, 8.0]);
    /// assert_eq!(arena.closest_point([9.5, 3.0]), [8.0, 3.0]);
    /// ```
    #[inline]
    pub fn closest_point(self, point: impl Into<[f32; D]>) -> [f32; D] {
        let point = point.into();
        per_axis(|i| min(self.max[i], max(self.min[i], point[i])))
    }

    /// The squared distance to `point`: 0 inside, and NaN if the point has one.
    ///
    /// ```
    /// # use boxwood_geom::Aabb2;
    /// assert_eq!(Aabb2::new([0.0, 0.0], [1.0, 1.0]).distance_sq_to_point([4.0, 5.0]), 25.0);
    /// ```
    #[inline]
    pub fn distance_sq_to_point(self, point: impl Into<[f32; D]>) -> f32 {
        let point = point.into();
        let closest = self.closest_point(point);
        let gap: [f32; D] = per_axis(|i| closest[i] - point[i]);
        (1..D).fold(gap[0] * gap[0], |sum, i| sum + gap[i] * gap[i])
    }

    /// Whether the ray touches the box within its range.
    ///
    /// ```
    /// # use boxwood_geom::{Aabb2, Ray2};
    /// let wall = Aabb2::new([2.0, -1.0], [3.0, 1.0]);
    /// assert!(wall.intersects_ray(&Ray2::between([0.0, 0.0], [2.0, 0.0])));
    /// assert!(!wall.intersects_ray(&Ray2::between([0.0, 0.0], [1.5, 0.0])));
    /// ```
    #[inline]
    pub fn intersects_ray(self, ray: &Ray<D>) -> bool {
        ray.touches(self)
    }

    /// The values of `t` at which the ray enters and leaves the box, within the ray's range.
    ///
    /// ```
    /// use boxwood_geom::{Aabb2, Ray2};
    ///
    /// let wall = Aabb2::new([2.0, 1.0], [4.0, 3.0]);
    /// let along_its_face = Ray2::new([0.0, 1.0], [1.0, 0.0]);
    /// assert_eq!(wall.ray_interval(&along_its_face), Some((2.0, 4.0)));
    /// ```
    #[inline]
    pub fn ray_interval(self, ray: &Ray<D>) -> Option<(f32, f32)> {
        ray.interval(self)
    }

    fn canonical(&self) -> [[u32; D]; 2] {
        [self.min.map(canonical_bits), self.max.map(canonical_bits)]
    }
}

/// The default box is [`EMPTY`](Aabb::EMPTY).
impl<const D: usize> Default for Aabb<D> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const D: usize> PartialEq for Aabb<D> {
    fn eq(&self, other: &Self) -> bool {
        self.canonical() == other.canonical()
    }
}

impl<const D: usize> Eq for Aabb<D> {}

impl<const D: usize> Hash for Aabb<D> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.canonical().as_flattened().iter().for_each(|&bits| state.write_u32(bits));
    }
}
