//! The convex shapes and mesh parts near a move, gathered once.
//!
//! Everything is measured from where the moving shape began, so a move far from the origin is as precise as one near it.

use boxwood_geom::Aabb;
use heapless::VecView;

use super::planes::Plane;
use crate::Layers;
use crate::space::vector::{add, dot, negated, sub};
use crate::space::{AnyPose, Convex, ConvexOf, Corners, Dim, Gap, PoseOf, SignedDistance, Space};
use crate::world::internal::{AnyMesh, Place, Placed};
use crate::world::{AsWorldView, WorldShape};

/// A convex shape of a world, of any type.
pub trait Obstacle<const D: usize>
where
    Dim<D>: Space<D>,
{
    fn lend(&self, pose: PoseOf<D>, borrower: &mut dyn FnMut(&ConvexOf<'_, D>));
}

impl<const D: usize, S: WorldShape<D>> Obstacle<D> for S
where
    Dim<D>: Space<D>,
{
    fn lend(&self, pose: PoseOf<D>, borrower: &mut dyn FnMut(&ConvexOf<'_, D>)) {
        if let Placed::Convex(convex) = self.placed(pose) {
            borrower(&convex.erased());
        }
    }
}

#[derive(Clone, Copy)]
pub enum Solid<'w, const D: usize>
where
    Dim<D>: Space<D>,
{
    Part(Corners<D>),
    Convex(&'w dyn Obstacle<D>, PoseOf<D>),
}

impl<const D: usize> Solid<'_, D>
where
    Dim<D>: Space<D>,
{
    #[inline]
    fn translated(&self, offset: [f32; D]) -> Self {
        match *self {
            Self::Part(corners) => Self::Part(core::array::from_fn(|i| add(corners[i], offset))),
            Self::Convex(obstacle, pose) => Self::Convex(obstacle, pose.translated(offset)),
        }
    }

    #[inline]
    fn gap(&self, shape: &ConvexOf<'_, D>) -> Option<Gap<D>> {
        match self {
            Self::Part(corners) => Dim::signed_gap_to_part(shape, corners),
            Self::Convex(obstacle, pose) => {
                let mut gap = None;
                obstacle.lend(*pose, &mut |other| gap = Dim::signed_gap(shape, other));
                gap
            }
        }
    }
}

/// A convex body, or one part of a mesh.
#[derive(Clone, Copy)]
pub struct Piece<'w, const D: usize>
where
    Dim<D>: Space<D>,
{
    /// The body's id and the part's index. Of equal contacts, that with the lowest wins.
    pub key: (u64, u32),
    pub is_one_way: bool,
    solid: Solid<'w, D>,
    aabb: Aabb<D>,
    /// Wherever the shape is moved to, its gap to the piece is at least the height of that move above this plane. It is
    /// the last separating plane that was found, and answers most questions without a new distance.
    pub bound: Plane<D>,
}

impl<const D: usize> Piece<'_, D>
where
    Dim<D>: Space<D>,
{
    /// The signed distance from the piece to a shape.
    pub fn gap(&self, shape: &ConvexOf<'_, D>) -> Option<Gap<D>> {
        self.solid.gap(shape)
    }

    /// The same for the moving shape, which is `at` an offset. It tightens the bound.
    pub fn measure(&mut self, shape: &ConvexOf<'_, D>, at: [f32; D]) -> Option<Gap<D>> {
        // It is the piece that moves, since a polygon is slow to.
        let gap = self.solid.translated(negated(at)).gap(shape)?;
        self.bound = Plane::below(at, gap.normal, gap.distance);
        Some(Gap { point: add(gap.point, at), ..gap })
    }

    /// How far it reaches in a unit direction.
    pub fn support(&self, direction: [f32; D]) -> f32 {
        let mut most = f32::NEG_INFINITY;
        let mut reach = |far: f32| most = if far > most { far } else { most };
        match &self.solid {
            Solid::Part(corners) => corners.iter().for_each(|&corner| reach(dot(corner, direction))),
            Solid::Convex(obstacle, pose) => obstacle.lend(*pose, &mut |it| reach(Dim::support(it, direction))),
        }
        most
    }
}

/// Lists the pieces whose boxes touch a box.
pub type Source<'s, 'w, const D: usize> = &'s dyn Fn(Aabb<D>, &mut dyn FnMut(Piece<'w, D>));

/// Offers `visit` the pieces of a world that are near `aabb`. Both are measured from `origin`.
pub fn list_pieces<'w, const D: usize>(
    world: &'w impl AsWorldView<D>,
    (origin, one_way): ([f32; D], Layers),
    aabb: Aabb<D>,
    visit: &mut dyn FnMut(Piece<'w, D>),
) where
    Dim<D>: Space<D>,
{
    let aabb = Aabb { min: add(aabb.min, origin), max: add(aabb.max, origin) };
    world.world_view().for_each_near(aabb, |id, layers, shape, pose| {
        let (is_one_way, bound) = (layers.intersects(one_way), Plane { normal: [0.0; D], offset: f32::MAX });
        let mut visit = |part, solid, aabb| visit(Piece { key: (id, part), is_one_way, solid, aabb, bound });
        match shape.placed(pose) {
            Placed::Convex(convex) => {
                let aabb = convex.bounding_box().translated(negated(origin));
                visit(0, Solid::Convex(shape, pose.translated(negated(origin))), aabb);
            }
            Placed::Mesh(mesh) => {
                for part in mesh.get().search(aabb) {
                    let corners = core::array::from_fn(|i| sub(part.corners[i], origin));
                    visit(part.index, Solid::Part(corners), Aabb::from_points(corners));
                }
            }
        }
    });
}

/// A cache of the pieces in one box.
pub struct Nearby<'s, 'w, const D: usize>
where
    Dim<D>: Space<D>,
{
    source: Source<'s, 'w, D>,
    /// What the next gathering adds to the box that it is asked about, so that it serves the questions that follow.
    margins: Aabb<D>,
    /// All that touches this box is in `pieces`.
    covered: Aabb<D>,
    /// If they do not fit, each question goes to the world again.
    pieces: &'s mut VecView<Piece<'w, D>>,
}

impl<'s, 'w, const D: usize> Nearby<'s, 'w, D>
where
    Dim<D>: Space<D>,
{
    #[inline(always)]
    pub fn new(source: Source<'s, 'w, D>, margins: Aabb<D>, pieces: &'s mut VecView<Piece<'w, D>>) -> Self {
        Self { source, margins, covered: Aabb::EMPTY, pieces }
    }

    /// Offers `visit` each piece that touches `aabb`.
    #[inline]
    pub fn visit(&mut self, aabb: Aabb<D>, mut visit: impl FnMut(&mut Piece<'w, D>)) {
        if self.covered.contains(aabb) {
            self.pieces.iter_mut().filter(|piece| piece.aabb.overlaps(aabb)).for_each(visit);
        } else {
            self.gather(aabb, &mut visit);
        }
    }

    #[inline(never)]
    fn gather(&mut self, aabb: Aabb<D>, visit: &mut dyn FnMut(&mut Piece<'w, D>)) {
        let wider = Aabb { min: add(aabb.min, self.margins.min), max: add(aabb.max, self.margins.max) };
        let (pieces, mut fits) = (&mut *self.pieces, true);
        pieces.clear();
        (self.source)(wider, &mut |mut piece| {
            if piece.aabb.overlaps(aabb) {
                visit(&mut piece);
            }
            fits &= pieces.push(piece).is_ok();
        });
        if fits {
            self.covered = wider;
        } else {
            (self.covered, self.margins) = (Aabb::EMPTY, Aabb::from_point([0.0; D]));
        }
    }
}
