//! Simple polygons, concave ones too, over points that the caller stores.

use core::borrow::Borrow;
use core::fmt;

use super::measure::{Mass, Measure, perimeter};
use super::methods::shape_methods;
use super::segment::Segment2;
use crate::Aabb2;
use crate::convex::{ShapeError, require};
use crate::dim2::collide::{AsConvex, Pair};
use crate::dim2::polyline::{Path, Survey, is_simple, self_intersection};
use crate::dim2::proxy::{Capsule, Chain};
use crate::dim2::query::Query;
use crate::math::Vec2;

/// A solid polygon of up to 4,096 corners, convex or not, whose points stay in an array, a slice or a `Vec`.
///
/// It collides with capsules and circles, at a cost in proportion to its points. Against a concave outline:
///
/// - A spine outside it is as deep as its radius less its distance.
/// - A spine across it gets the shortest move that clears the edge that it is deepest behind, and one wholly inside
///   is moved past the point of the outline nearest its middle. So a push out may need repeating.
/// - Contacts are with the outline only: it is never cut into convex pieces, so it has no seams to catch on.
///
/// ```
/// use boxwood_geom::{Circle2, Collide2, Polygon2};
///
/// let corner = Polygon2::new([[0.0, 0.0], [8.0, 0.0], [8.0, 2.0], [2.0, 2.0], [2.0, 8.0], [0.0, 8.0]])?;
/// assert!(!corner.is_convex());
/// assert_eq!(Circle2::new([4.0, 4.0], 1.0)?.distance(&corner), 1.0);
/// # Ok::<(), boxwood_geom::ShapeError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Polygon2<V> {
    points: V,
    survey: Survey,
    bounds: [Vec2; 2],
}

/// Checking an outline takes time in the square of its corners. This many take some milliseconds.
const MAX_CORNERS: usize = 4096;

impl<V: AsRef<[[f32; 2]]>> Polygon2<V> {
    /// The most corners that it holds.
    pub const MAX_CORNERS: usize = MAX_CORNERS;

    /// The polygon with this outline, in either winding. Repeated and collinear points are skipped, and do not count.
    ///
    /// # Errors
    ///
    /// If a coordinate is not finite, or the outline crosses or touches itself, has no area or has too many corners.
    ///
    /// ```
    /// # use boxwood_geom::Polygon2;
    /// static ISLAND: [[f32; 2]; 4] = [[0.0, 0.0], [4.0, 2.0], [0.0, 4.0], [1.0, 2.0]];
    /// assert_eq!(Polygon2::new(&ISLAND)?, Polygon2::new(ISLAND.to_vec())?); // borrowed or owned
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    pub fn new(points: V) -> Result<Self, ShapeError> {
        let survey = Path::survey(points.as_ref(), MAX_CORNERS)?;
        let path = Path::new(points.as_ref(), survey);
        require(survey.convex || is_simple(path), ShapeError::SelfIntersecting)?;
        let Aabb2 { min, max } = Aabb2::from_points(path.corners());
        Ok(Self { points, survey, bounds: [min, max].map(Vec2::of) })
    }

    /// Where an outline that [`new`](Self::new) refuses as [`SelfIntersecting`](ShapeError::SelfIntersecting) is so:
    /// two edges that cross, touch or run back over each other, the lower first. Edge `i` runs from `points[i]` to the
    /// next point. `None` for any other outline.
    ///
    /// ```
    /// # use boxwood_geom::{Polygon2, ShapeError};
    /// let bow_tie = [[0.0, 0.0], [4.0, 4.0], [4.0, 0.0], [0.0, 4.0]];
    /// assert_eq!(Polygon2::new(bow_tie).err(), Some(ShapeError::SelfIntersecting));
    /// assert_eq!(Polygon2::self_intersection(&bow_tie), Some([0, 2]));
    /// ```
    pub fn self_intersection(points: V) -> Option<[usize; 2]> {
        self_intersection(points.as_ref(), MAX_CORNERS)
    }

    /// The points, as they were given.
    pub fn points(&self) -> &[[f32; 2]] {
        self.points.as_ref()
    }

    /// Gives the points back.
    ///
    /// ```
    /// # use boxwood_geom::Polygon2;
    /// let dart = Polygon2::new([[0.0, 0.0], [4.0, 2.0], [0.0, 4.0], [1.0, 2.0]])?;
    /// let moved = Polygon2::new(dart.into_points().map(|[x, y]| [x + 10.0, y]))?;
    /// assert_eq!(moved.aabb().min, [10.0, 0.0]);
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    pub fn into_points(self) -> V {
        self.points
    }

    /// The same polygon over a borrow of its points, without checking them again.
    ///
    /// ```
    /// # use boxwood_geom::Polygon2;
    /// let dart = Polygon2::new([[0.0, 0.0], [4.0, 2.0], [0.0, 4.0], [1.0, 2.0]])?;
    /// let wedge = Polygon2::new(vec![[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]])?;
    /// let level = [dart.borrowed(), wedge.borrowed()]; // now of one type
    /// assert_eq!(level.map(|polygon| polygon.area()), [6.0, 0.5]);
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    pub fn borrowed(&self) -> Polygon2<&[[f32; 2]]> {
        Polygon2 { points: self.points(), survey: self.survey, bounds: self.bounds }
    }

    /// The corners, counter-clockwise, without repeated or collinear points.
    ///
    /// ```
    /// # use boxwood_geom::Polygon2;
    /// let wedge = Polygon2::new([[0.0, 0.0], [0.0, 2.0], [2.0, 0.0], [1.0, 0.0]])?;
    /// assert!(wedge.corners().eq([[0.0, 0.0], [2.0, 0.0], [0.0, 2.0]]));
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    pub fn corners(&self) -> impl Iterator<Item = [f32; 2]> + Clone {
        self.path().corners().map(Into::into)
    }

    /// The edges between those corners.
    ///
    /// ```
    /// # use boxwood_geom::{Collide2, ConvexPolygon2, Polygon2};
    /// let dart = Polygon2::new([[0.0, 0.0], [4.0, 2.0], [0.0, 4.0], [1.0, 2.0]])?;
    /// let tile = ConvexPolygon2::rectangle([5.0, 2.0], [1.0, 1.0])?;
    /// assert!(dart.edges().any(|edge| edge.overlaps(&tile)));
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    pub fn edges(&self) -> impl Iterator<Item = Segment2> + Clone {
        self.path().edges().map(Segment2::between)
    }

    /// Whether it has no dent. If so, it behaves as any convex shape does.
    pub fn is_convex(&self) -> bool {
        self.survey.convex
    }

    shape_methods!("Polygon2::new([[-1.0, -2.0], [3.0, -2.0], [1.0, 0.0], [3.0, 2.0], [-1.0, 2.0]])?");

    /// Whether a point is inside it or on its boundary, exactly.
    ///
    /// ```
    /// # use boxwood_geom::Polygon2;
    /// let dart = Polygon2::new([[0.0, 0.0], [4.0, 2.0], [0.0, 4.0], [1.0, 2.0]])?;
    /// assert!(dart.contains_point([1.0, 2.0]) && !dart.contains_point([0.5, 2.0]));
    /// # Ok::<(), boxwood_geom::ShapeError>(())
    /// ```
    pub fn contains_point(&self, point: impl Into<[f32; 2]>) -> bool {
        let point = Vec2::of(point);
        self.aabb().contains_point(point) && self.path().contains(point)
    }

    /// The [corners](Self::corners). It has no arcs, so it takes `segments` only to match the other shapes.
    pub fn outline(&self, _segments: usize) -> impl Iterator<Item = [f32; 2]> + Clone {
        self.corners()
    }

    fn path(&self) -> Path<'_> {
        Path::new(self.points(), self.survey)
    }

    fn chain(&self) -> Chain<'_> {
        Chain::new(self.path(), self.bounds)
    }
}

impl<A: AsConvex<Kind = Capsule>, V: AsRef<[[f32; 2]]>> Pair<Polygon2<V>> for A {
    #[inline]
    fn ask<Q: Query>(&self, other: &Polygon2<V>, query: Q) -> Option<Q::Answer> {
        query.ask_chain(self.as_convex().borrow(), &other.chain(), false)
    }
}

impl<B: AsConvex<Kind = Capsule>, V: AsRef<[[f32; 2]]>> Pair<B> for Polygon2<V> {
    #[inline]
    fn ask<Q: Query>(&self, other: &B, query: Q) -> Option<Q::Answer> {
        query.ask_chain(other.as_convex().borrow(), &self.chain(), true)
    }
}

impl<V: AsRef<[[f32; 2]]>> Measure for Polygon2<V> {
    fn area(&self) -> f32 {
        Mass::of_edges(self.path().edges()).area()
    }

    fn perimeter(&self) -> f32 {
        perimeter(self.path().edges(), 0.0) as f32
    }

    fn centroid(&self) -> [f32; 2] {
        Mass::of_edges(self.path().edges()).centroid(self.bounds)
    }

    fn aabb(&self) -> Aabb2 {
        Aabb2::new(self.bounds[0], self.bounds[1])
    }
}

/// By their corners, whatever holds them.
impl<V: AsRef<[[f32; 2]]>, W: AsRef<[[f32; 2]]>> PartialEq<Polygon2<W>> for Polygon2<V> {
    fn eq(&self, other: &Polygon2<W>) -> bool {
        self.corners().eq(other.corners())
    }
}

impl<V: AsRef<[[f32; 2]]>> Eq for Polygon2<V> {}

impl<V: AsRef<[[f32; 2]]>> fmt::Debug for Polygon2<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Polygon2").field("points", &self.points()).finish()
    }
}
