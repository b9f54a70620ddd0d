//! Finding the parts near a box, a point or a shape.

use boxwood_geom::Aabb;
use boxwood_geom::internal::{Mask, Metric, Pick, Probe, WideAabb, f32x8, max, per_axis};

use super::BakedMesh;
use super::leaf::{Leaf, LeafLink};
use crate::baked::StoredTree;
use crate::query::{Links, Ranking, Selector};
use crate::space::vector::{largest, negated};
use crate::space::{AnyPose, Corners, Dim, Gap, ShapeProxy, Space};

/// A part in the world.
#[derive(Clone, Copy)]
pub(crate) struct Part<const D: usize> {
    pub index: u32,
    pub corners: Corners<D>,
}

/// How far a shape's box grows to hold all that the shape may touch, as a share of its largest coordinate.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// A limit that no lane is within, and so ends a search.
const STOP: f32 = f32::NAN;

/// The box to search for a shape, unless the shape is not finite.
#[inline]
pub(super) fn search_box<const D: usize>(shape: &impl ShapeProxy<D>) -> Option<Aabb<D>> {
    let aabb = Some(shape.aabb()).filter(|aabb| aabb.is_finite())?;
    Some(aabb.expanded(ROUNDING * max(largest(aabb.min), largest(aabb.max))))
}

/// Tests boxes in a mesh's own space against a box in the world.
#[derive(Clone, Copy)]
enum BoxTest<const D: usize> {
    /// The box, taken into the mesh's space.
    Local(Aabb<D>),
    /// A turned part's box in the world may touch a box that the part's own box does not, so boxes are turned to be tested.
    /// The box here is measured from the pose's translation.
    Turned { aabb: Aabb<D>, axes: [[f32; D]; D] },
}

impl<const D: usize> Selector<D> for BoxTest<D> {
    type Test = Self;

    #[inline(always)]
    fn select(test: &mut Self, boxes: &WideAabb<D>, lanes: Mask) -> Mask {
        match test {
            Self::Local(aabb) => aabb.select(boxes, lanes),
            Self::Turned { aabb, axes } => lanes - turned_away(boxes, axes, aabb),
        }
    }
}

/// The lanes whose boxes, once turned, are apart from `aabb`. One that overflows to NaN is not.
fn turned_away<const D: usize>(boxes: &WideAabb<D>, axes: &[[f32; D]; D], aabb: &Aabb<D>) -> Mask {
    let beside = |i: usize| {
        let along = |upper: bool, axis: usize| boxes.faces(upper != (axes[axis][i] < 0.0), axis) * axes[axis][i];
        let end = |upper: bool| (1..D).fold(along(upper, 0), |sum, axis| sum + along(upper, axis));
        end(false).simd_gt(f32x8::splat(aabb.max[i])) | end(true).simd_lt(f32x8::splat(aabb.min[i]))
    };
    Mask::of((1..D).fold(beside(0), |any, i| any | beside(i)))
}

/// Enters the lanes that touch a box, as they are stored.
#[derive(Clone, Copy)]
struct Overlapping<const D: usize>(Aabb<D>);

impl<const D: usize> Ranking<D> for Overlapping<D> {
    type Queue = Mask;

    #[inline(always)]
    fn rank(&self, boxes: &WideAabb<D>, lanes: Mask, _: f32) -> Mask {
        self.0.select(boxes, lanes)
    }
}

/// The parts whose placed boxes touch a box.
pub(crate) struct PartsIn<'a, const D: usize>
where
    Dim<D>: Space<D>,
{
    mesh: BakedMesh<'a, D>,
    aabb: Aabb<D>,
    /// `None` if it can touch nothing.
    test: Option<BoxTest<D>>,
    leaves: Links<D, StoredTree<'a, D>>,
    link: LeafLink,
    slots: Mask,
}

impl<const D: usize> Iterator for PartsIn<'_, D>
where
    Dim<D>: Space<D>,
{
    type Item = Part<D>;

    #[inline]
    fn next(&mut self) -> Option<Part<D>> {
        let test = self.test.as_mut()?;
        loop {
            while self.slots.is_empty() {
                self.link = LeafLink(self.leaves.peek::<BoxTest<D>>(test)?);
                self.leaves.advance();
                let leaf = self.mesh.stored.leaf(self.link);
                self.slots = BoxTest::select(test, &leaf.boxes(), leaf.parts());
            }
            if let part @ Some(_) = self.mesh.placed_in(self.mesh.stored.leaf(self.link), self.slots.next()?, self.aabb)
            {
                return part;
            }
        }
    }
}

impl<'a, const D: usize> BakedMesh<'a, D>
where
    Dim<D>: Space<D>,
{
    #[inline(always)]
    fn placed(&self, leaf: Leaf<'_, D>, slot: usize) -> Option<Part<D>> {
        Some(Part { index: leaf.tag(slot).part(), corners: self.placement.place_part(leaf.corners(slot))? })
    }

    /// A part that a search for `aabb` has found, unless its box in the world is apart from that.
    #[inline(always)]
    fn placed_in(&self, leaf: Leaf<'_, D>, slot: usize, aabb: Aabb<D>) -> Option<Part<D>> {
        let is_exact = self.placement.is_identity();
        self.placed(leaf, slot).filter(|part| is_exact || Aabb::from_points(part.corners).overlaps(aabb))
    }

    #[inline]
    pub(crate) fn search(&self, aabb: Aabb<D>) -> PartsIn<'a, D> {
        let is_turned = self.placement.is_turned() && aabb.is_valid();
        let test =
            if is_turned { Some(self.turned_test(aabb)) } else { self.placement.local_box(aabb).map(BoxTest::Local) };
        let leaves = Links::new(self.stored.tree.forest(None));
        PartsIn { mesh: *self, aabb, test, leaves, link: LeafLink(0), slots: Mask::NONE }
    }

    fn turned_test(&self, aabb: Aabb<D>) -> BoxTest<D> {
        let (bounds, scale) = (self.stored.tree.bounds(), self.placement.scale());
        let scaled = |corner: [f32; D]| per_axis(|i| 2.0 * corner[i] * scale[i]);
        let rounding = self.placement.rounding(Aabb { min: scaled(bounds.min), max: scaled(bounds.max) });
        let aabb = aabb.translated(negated(self.pose().translation())).expanded(2.0 * rounding);
        BoxTest::Turned { aabb, axes: self.placement.axes() }
    }

    /// Offers `visit` every part whose box is within the limit, which is whatever `visit` last returned: the nearest
    /// leaves first, and in each the nearest parts. The metric is in the mesh's own space.
    #[inline(always)]
    pub(super) fn closest(&self, metric: impl Metric<D>, mut limit: f32, mut visit: impl FnMut(&Part<D>) -> f32) {
        self.stored.tree.forest(None).closest(metric, limit, |link, _| {
            let leaf = self.stored.leaf(LeafLink(link));
            let mut slots = metric.distances(&leaf.boxes(), leaf.parts(), limit);
            while let Some((slot, _)) = slots.take_nearest(limit) {
                limit = self.placed(leaf, slot).map_or(limit, |part| visit(&part));
            }
            limit
        });
    }

    #[doc(hidden)]
    pub fn touches(&self, shape: &impl ShapeProxy<D>) -> bool {
        search_box(shape).is_some_and(|aabb| self.any_part_in(aabb, |corners| shape.overlaps(corners)))
    }

    /// Whether a part of those that [`search`](Self::search) finds passes a test. This goes depth first, which is
    /// quicker to start and to stop.
    #[inline(always)]
    fn any_part_in(&self, aabb: Aabb<D>, mut passes: impl FnMut(&Corners<D>) -> bool) -> bool {
        if self.placement.is_turned() {
            return self.search(aabb).any(|part| passes(&part.corners));
        }
        let Some(local) = self.placement.local_box(aabb) else { return false };
        let search = self.stored.tree.forest(None).descend(Overlapping(local), 0.0, |link, _| {
            let leaf = self.stored.leaf(LeafLink(link));
            let mut parts =
                local.select(&leaf.boxes(), leaf.parts()).filter_map(|slot| self.placed_in(leaf, slot, aabb));
            (!parts.any(|part| passes(&part.corners))).then_some(0.0)
        });
        search.is_none()
    }

    /// The least gap between a shape and a part, and of equals the lowest part's. `None` if it is infinite.
    #[doc(hidden)]
    pub fn least_gap(&self, shape: &impl ShapeProxy<D>) -> Option<Gap<D>> {
        let metric = BoxDistance { aabb: self.placement.local_box(search_box(shape)?)?, scale: self.placement.scale() };
        let (mut least, mut best) = ((f32::INFINITY, u32::MAX), None);
        self.closest(metric, f32::INFINITY, |part| {
            if let Some(gap) = shape.gap(&part.corners, least.0).filter(|gap| (gap.distance, part.index) < least) {
                (least, best) = ((gap.distance, part.index), Some(gap));
            }
            if least.0 > 0.0 { least.0 * least.0 * (1.0 + ROUNDING) + f32::MIN_POSITIVE } else { STOP }
        });
        best
    }
}

/// Measures the squared distance from a box, once the axes are scaled.
#[derive(Clone, Copy)]
struct BoxDistance<const D: usize> {
    aabb: Aabb<D>,
    scale: [f32; D],
}

impl<const D: usize> Metric<D> for BoxDistance<D> {
    #[inline(always)]
    fn measure(&self, aabb: &Aabb<D>, limit: f32) -> Option<f32> {
        let on = |i: usize| {
            let gap = max(aabb.min[i] - self.aabb.max[i], max(self.aabb.min[i] - aabb.max[i], 0.0)) * self.scale[i];
            gap * gap
        };
        Some((1..D).fold(on(0), |sum, i| sum + on(i))).filter(|&distance_sq| distance_sq <= limit)
    }

    #[inline(always)]
    fn measure_wide(&self, boxes: &WideAabb<D>, limit: f32) -> (f32x8, f32x8) {
        let on = |i: usize| {
            let below = (f32x8::splat(self.aabb.min[i]) - boxes.max(i)).pick_max(f32x8::ZERO);
            let gap = (boxes.min(i) - self.aabb.max[i]).pick_max(below) * self.scale[i];
            gap * gap
        };
        let distance_sq = (1..D).fold(on(0), |sum, i| sum + on(i));
        (distance_sq.simd_le(f32x8::splat(limit)), distance_sq)
    }
}
