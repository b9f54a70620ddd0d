//! The signed distance between two convex shapes, and where they come closest.
//!
//! Along any unit vector, the gap between two cores is at most their signed distance, and along the best it is equal.
//! The best is the normal of a face if the cores overlap, or if a corner of one stands over a face of the other.
//! Otherwise it joins two corners: an end of the best face, and an end of the edge that faces it.

use super::{Core, Face, NEGLIGIBLE, ROUNDING, gap_along, tolerance};
use crate::float::{max, min};
use crate::shapes::plane::{Vec2, clamp, sqrt};

/// How two shapes `a` and `b` lie to each other.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    /// The unit vector from `b` toward `a`.
    pub normal: Vec2,
    /// The place where they are closest, or deepest in each other. Its gap is their signed distance.
    pub nearest: Spot,
    /// The other end of the span over which two edges face each other. It is no contact unless its gap is negative.
    pub second: Spot,
    /// Whether `second` is on the left, looking along the normal.
    pub second_is_left: bool,
}

/// A point on the surface of `b`.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub position: Vec2,
    pub gap: f32,
    /// The parts of `a` and of `b` that meet here.
    pub parts: [Part; 2],
}

/// A corner or a face of a core: twice its index, plus one for a face.
pub type Part = u32;

/// The number of a corner. All the parts of a point are one.
#[inline(always)]
pub fn corner_part(core: &impl Core, index: usize) -> Part {
    (index as Part) << 1 & Part::from(core.size() == 0.0).wrapping_sub(1)
}

/// The number of a face.
#[inline(always)]
pub fn face_part(core: &impl Core, index: usize) -> Part {
    corner_part(core, index) | Part::from(core.size() != 0.0)
}

impl Touch {
    #[inline(always)]
    pub fn single(normal: Vec2, nearest: Spot) -> Self {
        Self { normal, nearest, second: Spot { gap: f32::INFINITY, ..nearest }, second_is_left: true }
    }

    #[inline(always)]
    pub fn gap(&self) -> f32 {
        self.nearest.gap
    }
}

/// How `a` and `b` lie. It may give up, with `None`, once it knows that they are more than `within` apart.
#[inline(always)]
pub fn touch(a: &impl Core, b: &impl Core, within: f32) -> Option<Touch> {
    let (of_a, of_b) = (a.best_face(b), b.best_face(a));
    if max(of_a.gap, of_b.gap) - (a.radius() + b.radius()) > within {
        return None;
    }
    let on_a = if of_a.gap == of_b.gap { breaks_tie(a, of_a, b, of_b) } else { of_a.gap > of_b.gap };
    let facing = if on_a { Facing::new(a, of_a, b, true) } else { Facing::new(b, of_b, a, false) };
    Some(facing.over_face(a, b).or_else(|| facing.past_corner(a, b)).unwrap_or_else(|| search(a, b, &facing)))
}

/// [`touch`] at any distance, in one copy for the callers that loop over it.
#[inline(never)]
pub fn measure(a: &impl Core, b: &impl Core) -> Touch {
    let nowhere = Spot { position: Vec2::ZERO, gap: f32::INFINITY, parts: [0; 2] };
    touch(a, b, f32::INFINITY).unwrap_or(Touch::single(Vec2::X, nowhere))
}

/// Whether to take the face of `a`, of two equally good. Swapping the shapes picks the same face, so it negates the normal.
#[inline(always)]
fn breaks_tie(a: &impl Core, of_a: Face, b: &impl Core, of_b: Face) -> bool {
    (a.size(), a.radius(), a.normal(of_a.index)) > (b.size(), b.radius(), b.normal(of_b.index))
}

/// Part of a core's outline.
#[derive(Clone, Copy)]
struct Edge {
    ends: [Vec2; 2],
    normal: Vec2,
    end_parts: [Part; 2],
    part: Part,
}

impl Edge {
    #[inline(always)]
    fn new(core: &impl Core, face: usize, normal: Vec2, [start, end]: [usize; 2]) -> Self {
        Self {
            ends: [core.corner(start), core.corner(end)],
            normal,
            end_parts: [corner_part(core, start), corner_part(core, end)],
            part: face_part(core, face),
        }
    }
}

/// A face of one core, and the edge of the other that faces it most squarely.
pub struct Facing {
    /// In counter-clockwise order.
    face: Edge,
    /// With the end that is nearer to the face first.
    edge: Edge,
    /// Between the face's line and that end.
    gap: f32,
    /// Whether the face belongs to `a`.
    on_a: bool,
}

impl Facing {
    #[inline(always)]
    pub fn new(owner: &impl Core, Face { index, gap }: Face, other: &impl Core, on_a: bool) -> Self {
        let face = Edge::new(owner, index, owner.normal(index), [index, owner.next(index)]);
        let (nearest, _) = other.lowest(face.ends[0], face.normal);
        let (before, after) = (other.previous(nearest), other.next(nearest));
        let (normal_before, normal_after) = (other.normal(before), other.normal(nearest));
        let edge = if normal_before.dot(face.normal) < normal_after.dot(face.normal) {
            Edge::new(other, before, normal_before, [nearest, before])
        } else {
            Edge::new(other, nearest, normal_after, [nearest, after])
        };
        Self { face, edge, gap, on_a }
    }

    /// From `b` toward `a`.
    #[inline(always)]
    fn normal(&self) -> Vec2 {
        if self.on_a { -self.face.normal } else { self.face.normal }
    }

    /// Puts something of the face's and something of the edge's in the order `a`, `b`.
    #[inline(always)]
    fn ordered<T>(&self, of_face: T, of_edge: T) -> [T; 2] {
        if self.on_a { [of_face, of_edge] } else { [of_edge, of_face] }
    }

    /// Cuts the edge down to the part that stands over the face. `None` if that loses its nearest point.
    #[inline(always)]
    pub fn over_face(&self, a: &impl Core, b: &impl Core) -> Option<Touch> {
        let (Self { face, edge, gap, on_a }, normal) = (self, self.normal());
        let (tangent, tolerance) = (face.normal.left(), tolerance(a, b));
        let length = max(tangent.dot(face.ends[1] - face.ends[0]), 0.0);
        let along = edge.ends.map(|end| tangent.dot(end - face.ends[0]));
        let cut = along.map(|along| clamp(along, 0.0, length));
        let fraction = |end: usize| {
            if cut[end] == along[end] { end as f32 } else { (cut[end] - along[0]) / (along[1] - along[0]) }
        };
        let fraction = [fraction(0), fraction(1)];
        let run = edge.ends[1] - edge.ends[0];
        let rise = max(face.normal.dot(run), 0.0);
        if !((0.0..=1.0).contains(&fraction[0]) && fraction[0] * rise <= tolerance) {
            return None;
        }

        // Where corners of both line up, call it the corner of `a`, so that rounding does not flip the name.
        let leeway = if *on_a { -tolerance } else { tolerance };
        let spot = |end: usize, outward: Vec2, gap: f32| {
            let on_core = if *on_a { edge.ends[0] + run * fraction[end] } else { face.ends[0] + tangent * cut[end] };
            let parts = if along[end] >= -leeway && along[end] <= length + leeway {
                self.ordered(face.part, edge.end_parts[end])
            } else {
                self.ordered(face.end_parts[usize::from(2.0 * along[end] > length)], edge.part)
            };
            Spot { position: on_core + outward * b.radius(), gap: gap - (a.radius() + b.radius()), parts }
        };
        // Away from its nearest point, the surface of `b` lies along that edge's own normal.
        let outward = if *on_a { edge.normal } else { normal };
        let lean = if *on_a { b.radius() * max(1.0 - outward.dot(normal), 0.0) } else { 0.0 };
        let is_wide = (cut[1] - cut[0]).abs() > ROUNDING * min(a.size(), b.size());
        let second_gap = if is_wide { gap + fraction[1] * rise + lean } else { f32::INFINITY };
        Some(Touch {
            normal,
            nearest: spot(0, normal, *gap),
            second: spot(1, outward, second_gap),
            second_is_left: (cut[1] > cut[0]) != *on_a,
        })
    }

    /// Joins the end of the face that the edge lies beyond to the nearer end of the edge. `None` if those two corners
    /// turn out not to be the nearest points.
    #[inline(always)]
    fn past_corner(&self, a: &impl Core, b: &impl Core) -> Option<Touch> {
        let Self { face, edge, .. } = self;
        let face_end = usize::from(face.normal.left().dot(edge.ends[0] - face.ends[0]) > 0.0);
        let to_ends = edge.ends.map(|end| end - face.ends[face_end]);
        let edge_end = usize::from((to_ends[0] + to_ends[1]).dot(edge.ends[1] - edge.ends[0]) < 0.0);
        let [on_a, on_b] = self.ordered(face.ends[face_end], edge.ends[edge_end]);

        let between = on_a - on_b;
        let square = between.dot(between);
        let distance = sqrt(square);
        // How much other corners narrow the gap along this line: nothing, if these are the nearest.
        let shortfall = (square - gap_along(a, b, face.ends[face_end], between)) / distance;
        let (normal, gap) = if distance <= NEGLIGIBLE {
            (self.gap >= -tolerance(a, b)).then(|| (self.normal(), self.gap))?
        } else {
            let holds = shortfall <= tolerance(a, b) + ROUNDING * distance && self.gap >= -tolerance(a, b);
            holds.then(|| (between / distance, max(distance - shortfall, self.gap)))?
        };
        let parts = self.ordered(face.end_parts[face_end], edge.end_parts[edge_end]);
        let nearest = Spot { position: on_b + normal * b.radius(), gap: gap - (a.radius() + b.radius()), parts };
        Some(Touch::single(normal, nearest))
    }
}

/// The slow, sure way, for when rounding has picked the wrong one of two faces that are nearly as good.
#[cold]
#[inline(never)]
fn search(a: &impl Core, b: &impl Core, facing: &Facing) -> Touch {
    let (mut normal, mut gap) = (facing.normal(), facing.gap);
    let ([on_a, on_b], _) = nearest_points(a, b, facing.on_a);
    if let Some(direction) = (on_a - on_b).normalized() {
        let along = gap_along(a, b, facing.face.ends[0], direction);
        if along > gap {
            (normal, gap) = (direction, along);
        }
    }
    // Brought just into touch, the cores are nearest where they meet.
    let ([_, on_b], parts) = nearest_points(&a.shifted(normal * -gap), b, facing.on_a);
    Touch::single(normal, Spot { position: on_b + normal * b.radius(), gap: gap - (a.radius() + b.radius()), parts })
}

/// The nearest points of two outlines that do not cross, and the parts that they are on.
fn nearest_points(a: &impl Core, b: &impl Core, ties_to_a: bool) -> ([Vec2; 2], [Part; 2]) {
    let (square, points, parts) = nearest_corner(a, b);
    let (other_square, [on_b, on_a], [of_b, of_a]) = nearest_corner(b, a);
    if square < other_square || (square == other_square && ties_to_a) {
        (points, parts)
    } else {
        ([on_a, on_b], [of_a, of_b])
    }
}

/// The corner of `a` nearest to the outline of `b`: the square of its distance, both points and their parts.
fn nearest_corner(a: &impl Core, b: &impl Core) -> (f32, [Vec2; 2], [Part; 2]) {
    let mut best = (f32::INFINITY, [Vec2::ZERO; 2], [0; 2]);
    for face in b.indices() {
        let ends = [face, b.next(face)];
        for index in a.indices() {
            let corner = a.corner(index);
            let point = corner.nearest_on(b.corner(ends[0]), b.corner(ends[1]));
            let square = (corner - point).dot(corner - point);
            if square < best.0 {
                let end = ends.into_iter().find(|&end| b.corner(end) == point);
                let part = end.map_or(face_part(b, face), |end| corner_part(b, end));
                best = (square, [corner, point], [corner_part(a, index), part]);
            }
        }
    }
    best
}
