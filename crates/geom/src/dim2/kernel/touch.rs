//! The signed distance between two convex shapes, and where they come closest.
//!
//! Along any unit vector, the gap between two cores is at most their signed distance, and along the best it is equal.
//! The best is the normal of a face if the cores overlap, or if a corner of one stands over a face of the other.
//! Otherwise it joins two corners: one end of each of the edges that face each other along the best of those normals.

use super::facing::{Axis, Facing};
use super::{Core, Face, gap_along, tolerance};
use crate::dim2::plane::Vec2;
use crate::math::max;

/// How two shapes `a` and `b` lie to each other.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    /// The unit vector from `b` toward `a`.
    pub normal: Vec2,
    /// Their signed distance.
    pub gap: f32,
    /// The right and the left end of the span over which they face each other, looking along the normal.
    pub spots: [Spot; 2],
    /// The spot where they are closest, or deepest in each other. The other is no contact unless its gap is negative.
    pub nearest: usize,
}

/// A point on the surface of `b`.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub position: Vec2,
    pub gap: f32,
    pub parts: Parts,
}

/// A corner or a face of a core: twice its index, plus one for a face.
pub type Part = u16;

/// The parts of `a` and of `b` that meet at a spot.
#[derive(Clone, Copy, Debug)]
pub struct Parts(pub u32);

impl Parts {
    #[inline(always)]
    pub fn new(of_a: Part, of_b: Part) -> Self {
        Self(u32::from(of_a) << Part::BITS | u32::from(of_b))
    }

    /// The same, given that all the parts of a point are one.
    #[inline(always)]
    pub fn of(self, a: &impl Core, b: &impl Core) -> Self {
        let mask = |size: f32| Part::from(size > 0.0).wrapping_neg();
        Self(self.0 & Self::new(mask(a.size()), mask(b.size())).0)
    }

    pub fn split(self) -> [Part; 2] {
        [(self.0 >> Part::BITS) as Part, self.0 as Part]
    }
}

/// The number of a corner.
#[inline(always)]
pub fn corner_part(index: usize) -> Part {
    (index as Part) << 1
}

/// The number of a face.
#[inline(always)]
pub fn face_part(index: usize) -> Part {
    corner_part(index) | 1
}

impl Touch {
    #[inline(always)]
    pub fn single(normal: Vec2, spot: Spot) -> Self {
        Self { normal, gap: spot.gap, spots: [spot, Spot { gap: f32::INFINITY, ..spot }], nearest: 0 }
    }

    #[inline(always)]
    pub fn position(&self) -> Vec2 {
        self.spots[self.nearest % 2].position
    }
}

/// How `a` and `b` lie. It may give up, with `None`, once it knows that they are more than `within` apart.
#[inline(always)]
pub fn touch(a: &impl Core, b: &impl Core, within: f32) -> Option<Touch> {
    if within == 0.0 && a.as_spine().zip(b.as_spine()).is_some_and(|(a, b)| a.is_clear_of(b)) {
        return None;
    }
    let is_beyond = |face: Face| face.gap - (a.radius() + b.radius()) > within;
    let of_b = Some(b.best_face(a)).filter(|&face| !is_beyond(face))?;
    let of_a = Some(a.best_face(b)).filter(|&face| !is_beyond(face))?;
    // Adding zero makes the sign of a zero independent of the order.
    let gap = max(of_a.gap, of_b.gap) + 0.0;
    let on_a = if of_a.gap == of_b.gap { breaks_tie(a, of_a, b, of_b) } else { of_a.gap > of_b.gap };
    let axis = Axis::either(
        on_a,
        [-a.normal(of_a.index), a.corner(of_a.index)],
        [b.normal(of_b.index), b.corner(of_b.index)],
        gap,
    );
    let facing = Facing::new(a, b, axis);
    if let Some(touch) = facing.over_span(a, b) {
        return Some(touch);
    }
    if let Some(touch) = facing.between_corners(a, b) {
        return Some(touch);
    }
    Some(search(*a, *b, axis, on_a))
}

/// [`touch`] at any distance, in one copy for the callers that loop over it.
#[inline(never)]
pub fn measure(a: &impl Core, b: &impl Core) -> Touch {
    let nowhere = Spot { position: Vec2::ZERO, gap: f32::INFINITY, parts: Parts(0) };
    touch(a, b, f32::INFINITY).unwrap_or(Touch::single(Vec2::X, nowhere))
}

/// Whether to take the face of `a`, of two equally good. Swapping the shapes picks the same face, so it negates the normal.
#[inline(always)]
fn breaks_tie(a: &impl Core, of_a: Face, b: &impl Core, of_b: Face) -> bool {
    (a.size(), a.radius(), a.normal(of_a.index)) > (b.size(), b.radius(), b.normal(of_b.index))
}

/// The slow, sure way, for when rounding has picked the wrong one of two faces that are nearly as good.
#[cold]
#[inline(never)]
fn search(a: impl Core, b: impl Core, axis: Axis, ties_to_a: bool) -> Touch {
    let (a, b, Axis { mut normal, mut gap, from }) = (&a, &b, axis);
    let ([on_a, on_b], _) = nearest_points(a, b, ties_to_a);
    if let Some(direction) = (on_a - on_b).normalized() {
        let along = gap_along(a, b, from, direction);
        // Just round a corner, a face's normal gives the same gap, but would carry the point aside.
        if along > gap || (gap > tolerance(a, b) && along >= gap - tolerance(a, b)) {
            (normal, gap) = (direction, max(along, gap));
        }
    }
    // Brought just into touch, the cores are nearest where they meet.
    let ([_, on_b], parts) = nearest_points(&a.shifted(normal * -gap), b, ties_to_a);
    Touch::single(
        normal,
        Spot { position: on_b + normal * b.radius(), gap: gap - (a.radius() + b.radius()), parts: parts.of(a, b) },
    )
}

/// The nearest points of two outlines that do not cross, and the parts that they are on.
fn nearest_points(a: &impl Core, b: &impl Core, ties_to_a: bool) -> ([Vec2; 2], Parts) {
    let (square, points, [first, second]) = nearest_corner(a, b);
    let (other_square, [on_b, on_a], [of_b, of_a]) = nearest_corner(b, a);
    if square < other_square || (square == other_square && ties_to_a) {
        (points, Parts::new(first, second))
    } else {
        ([on_a, on_b], Parts::new(of_a, of_b))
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
                let part = end.map_or(face_part(face), corner_part);
                best = (square, [corner, point], [corner_part(index), part]);
            }
        }
    }
    best
}
