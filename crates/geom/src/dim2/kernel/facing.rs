//! The edges that two cores turn to each other, and the contact between those.

use super::lanes::{Vec2x4, choose, shuffle, swap_halves, swap_pairs};
use super::touch::{Parts, Spot, Touch, corner_part, face_part};
use super::{Core, NEGLIGIBLE, ROUNDING, tolerance};
use crate::dim2::plane::{Vec2, sqrt};
use crate::math::{max, min};
use crate::simd::{Pick, f32x4};

/// A line that is square to the normal of a face of `a` or of `b`, and the gap between the cores across it.
#[derive(Clone, Copy)]
pub struct Axis {
    /// From `b` toward `a`.
    pub normal: Vec2,
    pub gap: f32,
    /// A corner of that face, to measure from.
    pub from: Vec2,
}

impl Axis {
    /// The first normal and corner or the second, chosen without a branch.
    #[inline(always)]
    pub fn either(takes_first: bool, first: [Vec2; 2], second: [Vec2; 2], gap: f32) -> Self {
        let pack = |[normal, from]: [Vec2; 2]| f32x4::from_array([normal.x, normal.y, from.x, from.y]);
        let mask = f32x4::splat(f32::from_bits(u32::from(takes_first).wrapping_neg()));
        let [x, y, from_x, from_y] = mask.select(pack(first), pack(second)).to_array();
        Self { normal: Vec2::new(x, y), gap, from: Vec2::new(from_x, from_y) }
    }
}

/// The edge of each core that faces the other most squarely along an [`Axis`].
///
/// Their four ends take a lane each: the right and the left end of `a`'s edge, then those of `b`'s, looking along the
/// normal. So there is no need to know which of them owns the face, which a branch predictor could not guess.
pub struct Facing {
    axis: Axis,
    /// The faces of `a` and of `b`.
    faces: [usize; 2],
    /// The corner in each lane.
    corners: [usize; 4],
    ends: Vec2x4,
    /// How far each end is to the left of the axis, and along it.
    left: f32x4,
    height: f32x4,
}

impl Facing {
    #[inline(always)]
    pub fn new(a: &impl Core, b: &impl Core, axis: Axis) -> Self {
        let faces = [a.face_toward(-axis.normal), b.face_toward(axis.normal)];
        let corners = [a.next(faces[0]), faces[0], faces[1], b.next(faces[1])];
        let ends =
            Vec2x4::new([a.corner(corners[0]), a.corner(corners[1]), b.corner(corners[2]), b.corner(corners[3])]);
        let (offsets, normal) = (ends - Vec2x4::splat(axis.from), Vec2x4::splat(axis.normal));
        Self {
            axis,
            faces,
            corners,
            ends,
            left: normal.x * offsets.y - normal.y * offsets.x,
            height: normal.dot(offsets),
        }
    }

    /// Cuts both edges down to the span that they share. `None` if the cores do not come closest within it.
    #[inline(always)]
    pub fn over_span(&self, a: &impl Core, b: &impl Core) -> Option<Touch> {
        let (Axis { normal, gap, .. }, tolerance) = (self.axis, tolerance(a, b));
        // Measure each end toward the middle of its edge, so that one maximum finds both limits of the span.
        let inward = self.left * f32x4::from_array([1.0, -1.0, 1.0, -1.0]);
        let inward = inward.lesser(-swap_pairs(inward));
        let limit = inward.greater(swap_halves(inward));
        let width = -(limit + swap_pairs(limit)).to_array()[0];
        let cut = limit - inward;
        // An edge that lies along the normal gives 0 / 0, and keeps both its ends.
        let fraction = (cut / -(inward + swap_pairs(inward))).greater(f32x4::ZERO).lesser(f32x4::ONE);
        let cut_back = |lanes: f32x4| lanes + (swap_pairs(lanes) - lanes) * fraction;

        let height = cut_back(self.height);
        // From here on, the last two lanes are the right spot and the left.
        let gaps = swap_halves(height) - height;
        let least = gaps.lesser(swap_pairs(gaps));
        if !((width >= 0.0) & (least.to_array()[2] <= gap + tolerance)) {
            return None;
        }

        let right_is_nearest = shuffle(gaps.simd_le(least), [2; 4]);
        let is_nearest = right_is_nearest ^ f32x4::from_array([0, u32::MAX, 0, u32::MAX].map(f32::from_bits));
        let nearest = is_nearest.to_bitmask() as usize >> 3;
        let (mut positions, mut rise) = (self.ends.map(cut_back), gaps - least);
        if b.radius() > 0.0 {
            // Away from its nearest point, the surface of `b` lies out along its edge's own normal.
            let of_edge = b.normal(self.faces[1]);
            let outward = Vec2x4::splat(normal).zip(Vec2x4::splat(of_edge), |near, far| is_nearest.select(near, far));
            positions = positions + outward * f32x4::splat(b.radius());
            rise += f32x4::splat(b.radius() * max(1.0 - of_edge.dot(normal), 0.0));
        }
        let is_wide = f32x4::splat(width).simd_gt(f32x4::splat(ROUNDING * min(a.size(), b.size())));
        let rises = is_nearest.select(f32x4::ZERO, is_wide.select(rise, f32x4::splat(f32::INFINITY)));
        let gap = gap - (a.radius() + b.radius());
        let gaps = (rises + gap).to_array();

        // Where corners of both line up, call it the corner of `a`, so that rounding does not flip the name.
        let a_is_whole = cut.simd_le(f32x4::splat(tolerance)).to_bitmask();
        let spot = |side: usize| Spot {
            position: positions.lane(2 + side),
            gap: gaps[2 + side],
            parts: core::hint::select_unpredictable(
                a_is_whole >> side & 1 != 0,
                Parts::new(corner_part(self.corners[side]), face_part(self.faces[1])),
                Parts::new(face_part(self.faces[0]), corner_part(self.corners[2 + side])),
            )
            .of(a, b),
        };
        Some(Touch { normal, gap, spots: [spot(0), spot(1)], nearest })
    }

    /// Joins the nearest ends of the two edges. `None` if those turn out not to be the nearest points of the cores.
    #[inline(always)]
    pub fn between_corners(&self, a: &impl Core, b: &impl Core) -> Option<Touch> {
        let (axis, tolerance) = (self.axis, tolerance(a, b));
        // Square distances, less the gap's square: from far away, that would drown the differences between them.
        let (of_a, of_b) = (|lanes| shuffle(lanes, [0, 1, 0, 1]), |lanes| shuffle(lanes, [2, 2, 3, 3]));
        let retreat = (self.height - swap_pairs(self.height)) * f32x4::from_array([1.0, 1.0, -1.0, -1.0]);
        let retreat = retreat.greater(f32x4::ZERO);
        let (across, back) = (of_a(self.left) - of_b(self.left), of_a(retreat) + of_b(retreat));
        let squares = across * across + back * (back + 2.0 * axis.gap);
        let (pair, _) = choose([squares; 2], f32x4::lesser);
        let [end_a, end_b] = [self.corners[pair % 2], self.corners[2 + pair / 2 % 2]];

        let (on_a, on_b) = (a.corner(end_a), b.corner(end_b));
        let between = on_a - on_b;
        let distance = sqrt(between.dot(between));
        // How much other corners narrow the gap along this line: nothing, if these are the nearest.
        let shortfall = -(a.span(on_a, between)[0] - b.span(on_b, between)[1]) / distance;
        if axis.gap < -tolerance || (distance > NEGLIGIBLE && shortfall > tolerance + ROUNDING * distance) {
            return None;
        }
        let (normal, gap) = if distance > NEGLIGIBLE {
            (between / distance, max(distance - shortfall, axis.gap))
        } else {
            (axis.normal, axis.gap)
        };
        let parts = Parts::new(corner_part(end_a), corner_part(end_b)).of(a, b);
        Some(Touch::single(
            normal,
            Spot { position: on_b + normal * b.radius(), gap: gap - (a.radius() + b.radius()), parts },
        ))
    }
}
