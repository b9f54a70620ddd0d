//! A convex shape as corners and a radius, and the signed distance between two by trying every pair of features.

use std::collections::BTreeSet;
use std::rc::Rc;

use boxwood::{Hull3, Pose3, Shape3, fixed};

use super::vector::*;

const AXES: [Point; 3] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];

/// The convex hull of some corners, grown by a radius.
#[derive(Clone, Debug)]
pub struct Solid {
    /// Where they are now.
    pub corners: Vec<Point>,
    /// How far it is grown.
    pub radius: f64,
    features: Rc<Features>,
}

/// Triangles that cover the surface, and their edges. They overlap where more than three corners share a plane.
#[derive(Debug)]
struct Features {
    triangles: Vec<[usize; 3]>,
    edges: BTreeSet<[usize; 2]>,
}

/// How two solids stand to each other.
#[derive(Clone, Copy, Debug)]
pub struct Gap {
    /// Their distance, or minus the shortest move that parts them.
    pub size: f64,
    /// The direction from the second toward the first in which the gap has that size.
    pub normal: Point,
}

impl Features {
    /// Tries every three corners, and keeps those that have all the rest on one side.
    fn of(corners: &[Point]) -> Self {
        let count = corners.len();
        let slack = 1e-12 * corners.iter().map(|&corner| length(sub(corner, corners[0]))).fold(0.0, f64::max);
        let supports = |&[a, b, c]: &[usize; 3]| {
            unit(cross(sub(corners[b], corners[a]), sub(corners[c], corners[a]))).is_some_and(|normal| {
                let heights = corners.iter().map(|&corner| dot(sub(corner, corners[a]), normal));
                heights.clone().all(|height| height <= slack) || heights.clone().all(|height| height >= -slack)
            })
        };
        let pairs = (0..count).flat_map(|b| (0..b).map(move |a| [a, b]));
        let triples = pairs.clone().flat_map(|[a, b]| (b + 1..count).map(move |c| [a, b, c]));
        let triangles: Vec<_> = triples.filter(supports).collect();
        let sides = triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [a, c]]);
        Self { edges: if triangles.is_empty() { pairs.chain([[0, 0]]).collect() } else { sides.collect() }, triangles }
    }
}

impl Solid {
    /// Takes time in the cube of the corners, or more.
    pub fn new(corners: Vec<Point>, radius: f64) -> Self {
        Self { features: Rc::new(Features::of(&corners)), corners, radius }
    }

    /// A single point.
    pub fn point(point: Point) -> Self {
        Self::new(vec![point], 0.0)
    }

    /// The solid, moved by `t` times a vector.
    pub fn moved(&self, direction: Point, t: f64) -> Self {
        Self { corners: self.corners.iter().map(|&corner| along(corner, direction, t)).collect(), ..self.clone() }
    }

    /// The solid, turned and then translated.
    pub fn transformed(&self, pose: Pose3) -> Self {
        self.placed(pose.translation(), pose.rotation())
    }

    fn placed(&self, translation: [f32; 3], rotation: [f32; 4]) -> Self {
        let place = |&corner: &Point| along(wide(translation), rotate(rotation, corner), 1.0);
        Self { corners: self.corners.iter().map(place).collect(), ..self.clone() }
    }

    /// How far it reaches along a unit vector.
    pub fn support(&self, direction: Point) -> f64 {
        let mut most = f64::NEG_INFINITY;
        for &corner in &self.corners {
            most = most.max(dot(corner, direction));
        }
        most + self.radius
    }

    /// The corners of its box.
    pub fn bounds(&self) -> [Point; 2] {
        [AXES.map(|axis| -self.support(scale(axis, -1.0))), AXES.map(|axis| self.support(axis))]
    }

    /// The longest side of its box.
    pub fn extent(&self) -> f64 {
        let [low, high] = self.bounds();
        sub(high, low).into_iter().fold(0.0, f64::max)
    }

    /// Its largest coordinate.
    pub fn reach(&self) -> f64 {
        self.bounds().as_flattened().iter().fold(0.0, |most, x| x.abs().max(most))
    }

    /// The gap between their shadows on a unit vector that points from `other` toward `self`. None exceeds [`Self::gap`].
    pub fn gap_along(&self, other: &Self, normal: Point) -> f64 {
        -self.support(scale(normal, -1.0)) - other.support(normal)
    }

    /// The signed distance between them.
    pub fn gap(&self, other: &Self) -> f64 {
        self.nearness(other).size
    }

    /// The signed distance to a point.
    pub fn gap_to(&self, point: [f32; 3]) -> f64 {
        Self::point(wide(point)).gap(self)
    }

    /// The signed distance, and its direction. That joins the nearest features if the corners' hulls are apart, and is
    /// otherwise one of the axes of the separating axis test.
    pub fn nearness(&self, other: &Self) -> Gap {
        let gap_along = |normal| Gap { size: self.gap_along(other, normal), normal };
        let shortest = self.shortest_link(other);
        let direct = unit(shortest).map(gap_along);
        let is_tight = |gap: &Gap| gap.size + self.radius + other.radius >= (1.0 - 1e-9) * length(shortest);
        direct.filter(is_tight).unwrap_or_else(|| {
            let gaps = self.axes(other, None).into_iter().map(gap_along).chain(direct);
            gaps.max_by(|a, b| a.size.total_cmp(&b.size)).expect("there are axes")
        })
    }

    /// The least signed distance while `self` moves by up to `most` times `velocity`, to within `precision`. The distance
    /// is convex in time, so its tangents close in on the least.
    pub fn least_gap(&self, other: &Self, velocity: Point, most: f64, precision: f64) -> f64 {
        let tangent = |t| {
            let gap = self.moved(velocity, t).nearness(other);
            (t, gap.size, dot(gap.normal, velocity))
        };
        let (mut early, mut late) = (tangent(0.0), tangent(most));
        for _ in 0..64 {
            if early.2 >= 0.0 || late.2 <= 0.0 {
                break;
            }
            let step = (late.1 - early.1 - late.2 * (late.0 - early.0)) / (early.2 - late.2);
            if early.1.min(late.1) - (early.1 + step * early.2) <= precision {
                break;
            }
            let middle = tangent((early.0 + step).clamp(early.0, late.0));
            *(if middle.2 < 0.0 { &mut early } else { &mut late }) = middle;
        }
        early.1.min(late.1)
    }

    /// How deep the hull of all that the corners pass through is in the hull of the other's, or 0 or less if it is not.
    /// This shows a passage through a shape of no thickness, which is at no moment deep.
    pub fn swept_depth(&self, other: &Self, displacement: Point) -> f64 {
        let gap_along = |normal| self.gap_along(other, normal) + dot(normal, displacement).min(0.0);
        let gap = self.axes(other, Some(displacement)).into_iter().map(gap_along).fold(f64::MIN, f64::max);
        -(gap + self.radius + other.radius)
    }

    fn triangles(&self) -> impl Iterator<Item = [Point; 3]> {
        self.features.triangles.iter().map(|&[a, b, c]| [self.corners[a], self.corners[b], self.corners[c]])
    }

    fn edges(&self) -> Vec<[Point; 2]> {
        self.features.edges.iter().map(|&[a, b]| [self.corners[a], self.corners[b]]).collect()
    }

    /// The shortest vector to a feature of `self` from one of `other`, among those that can be nearest when apart.
    fn shortest_link(&self, other: &Self) -> Point {
        let (mut shortest, mut least) = ([0.0; 3], f64::INFINITY);
        let mut consider = |link: Point, sign: f64| {
            if dot(link, link) < least {
                (shortest, least) = (scale(link, sign), dot(link, link));
            }
        };
        let (ours, theirs) = (self.edges(), other.edges());
        for (from, to, edges, sign) in [(self, other, &theirs, 1.0), (other, self, &ours, -1.0)] {
            for &corner in &from.corners {
                edges.iter().for_each(|&edge| consider(from_segment(corner, edge), sign));
                to.triangles().filter_map(|face| from_face(corner, face)).for_each(|link| consider(link, sign));
            }
        }
        for &edge in &ours {
            theirs.iter().filter_map(|&other| between_edges(edge, other)).for_each(|link| consider(link, 1.0));
        }
        shortest
    }

    /// Both directions of every face's normal and of every cross product of two edges, with `sweep` as an edge of both.
    /// A few more serve where all the corners are on one line.
    fn axes(&self, other: &Self, sweep: Option<Point>) -> Vec<Point> {
        let directions = |solid: &Self| solid.edges().into_iter().map(|[a, b]| sub(b, a)).chain(sweep).collect();
        let (ours, theirs): (Vec<_>, Vec<_>) = (directions(self), directions(other));
        let mut axes = Vec::from(AXES);
        axes.extend(self.triangles().chain(other.triangles()).map(|[a, b, c]| cross(sub(b, a), sub(c, a))));
        // Placing a needle can merge the corners of its faces.
        let has_faces = axes[AXES.len()..].iter().any(|&normal| unit(normal).is_some());
        axes.extend(ours.iter().flat_map(|&a| theirs.iter().map(move |&b| cross(a, b))));
        if !has_faces {
            axes.extend(ours.iter().chain(&theirs).flat_map(|&edge| AXES.map(|axis| cross(edge, axis))));
        }
        axes.into_iter().filter_map(unit).flat_map(|axis| [axis, scale(axis, -1.0)]).collect()
    }
}

impl From<Shape3> for Solid {
    fn from(shape: Shape3) -> Self {
        match shape {
            Shape3::Ball(ball) => Self::new(vec![wide(ball.center())], ball.radius().into()),
            Shape3::Capsule(capsule) => {
                let (center, half) = (wide(capsule.center()), f64::from(capsule.length()) / 2.0);
                let ends = [-half, half].map(|t| along(center, wide(capsule.orientation()), t));
                Self::new(ends.into(), capsule.radius().into())
            }
            Shape3::Segment(segment) => Self::new(vec![wide(segment.start()), wide(segment.end())], 0.0),
            Shape3::Triangle(triangle) => Self::new(triangle.corners().map(wide).into(), 0.0),
            Shape3::Cuboid(cuboid) => {
                let half = wide(cuboid.half_size());
                let corner = |bits: usize| [0, 1, 2].map(|axis| half[axis] * [-1.0, 1.0][bits >> axis & 1]);
                Self::new((0..8).map(corner).collect(), cuboid.radius().into())
                    .placed(cuboid.center(), cuboid.rotation())
            }
            _ => unimplemented!("the oracle does not know {shape:?}"),
        }
    }
}

/// From its corners alone, and not its faces.
impl From<fixed::Hull3<'_>> for Solid {
    fn from(hull: fixed::Hull3<'_>) -> Self {
        let corners = boxwood::internal::unplaced_corners(&hull).map(wide).collect();
        Self::new(corners, hull.radius().into()).transformed(hull.pose())
    }
}

impl From<&Hull3> for Solid {
    fn from(hull: &Hull3) -> Self {
        hull.as_fixed().into()
    }
}
