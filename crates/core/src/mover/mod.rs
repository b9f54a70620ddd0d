//! A kinematic character controller: collide and slide, with slopes, steps and snapping.
//!
//! It asks shapes one thing, their signed distance. Each file knows only those before it:
//!
//! - `planes` turns a move by the surfaces that it has met.
//! - `nearby` gathers the convex shapes and mesh parts around the move, and `scene` puts the shape among them.
//! - `cast` moves it straight, `ground` finds what it stands on, and `depenetrate` frees it.
//! - `slide` cuts the move into flights and strides, and `stride` walks one.

mod cast;
mod depenetrate;
mod ground;
mod motion;
mod nearby;
mod planes;
mod scene;
mod slide;
mod stride;

use core::f32::consts::FRAC_PI_2;
use core::fmt;

use boxwood_geom::Aabb;
use boxwood_geom::internal::{clamp, max, min, sin_cos};
use heapless::VecView;

pub use motion::{CharacterMotion, Motion2, Motion3};
use nearby::{Nearby, Piece, Source, list_pieces};
use planes::Upright;
use scene::{Character, Contact, Gaps, Scene};
use slide::Slide;

use crate::Layers;
use crate::space::vector::{add, dot, is_finite, largest, length, negated, normalized, times};
use crate::space::{ConvexOf, ConvexShape, Dim, SignedDistance, Space};
use crate::world::{AsWorldView, ShapeHit};

/// A longer displacement is cut to this, so that no sum of lengths overflows.
const LONGEST: f32 = 1e30;

/// How many pieces a move keeps on its stack: enough for nearly every place in the real levels. With more it is slower.
const PIECES_IN_PLANE: usize = 16;
const PIECES_IN_SPACE: usize = 64;

/// Moves a convex shape through a world as a character moves: along walls, up slopes and steps, and never through.
///
/// It is only settings. [`slide`](Self::slide) keeps no state, allocates nothing and changes nothing, so one mover serves
/// any number of characters, on any number of threads.
///
/// ```
/// use boxwood::{Body, Capsule3, Cuboid3, Mover3, Pose3, World3};
///
/// let mut world = World3::new();
/// world.insert(1, Cuboid3::new([0.0, -1.0, 0.0], [20.0, 1.0, 20.0])?, Pose3::IDENTITY, Body::fixed())?;
/// world.insert(2, Cuboid3::new([4.0, 0.0, 0.0], [2.0, 0.3, 2.0])?, Pose3::IDENTITY, Body::fixed())?;
///
/// let mover = Mover3::new([0.0, 1.0, 0.0]).step_height(0.35).snap_distance(0.35);
/// let mut player = Capsule3::from_spine([0.0, 0.5, 0.0], [0.0, 1.5, 0.0], 0.5)?;
/// for _ in 0..30 {
///     let motion = mover.slide(&world, &player, [0.1, -0.05, 0.0]);
///     player = player.translated(motion.translation());
///     assert!(motion.ground().is_some());
/// }
/// assert!((player.aabb().min[1] - 0.3).abs() <= 0.01); // on the step
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
#[must_use]
pub struct CharacterMover<const D: usize> {
    upright: Upright<D>,
    max_slope: f32,
    step_height: f32,
    snap_distance: f32,
    skin: f32,
    one_way: Layers,
}

/// A [`CharacterMover`] in the plane.
pub type Mover2 = CharacterMover<2>;
/// A [`CharacterMover`] in space.
pub type Mover3 = CharacterMover<3>;

/// A setting, unless it is negative or not finite.
fn or_else(setting: f32, old: f32) -> f32 {
    if setting >= 0.0 && setting.is_finite() { setting } else { old }
}

impl<const D: usize> CharacterMover<D> {
    /// A mover that walks up 50°, takes no steps, does not snap, and has a skin of 0.01.
    ///
    /// `up` is normalised. If it is zero or not finite every surface is a wall, which suits top-down and flying games.
    /// Each setting ignores a value that is negative or not finite.
    pub fn new(up: impl Into<[f32; D]>) -> Self {
        // A unit vector is kept as it is, so that `new(mover.up())` has the same bits.
        let up = up.into();
        let up = if (dot(up, up) - 1.0).abs() <= 4.0 * f32::EPSILON { Some(add(up, [0.0; D])) } else { normalized(up) };
        let upright = Upright { up: up.unwrap_or([0.0; D]), least_rise: 1.0 };
        Self { upright, max_slope: 0.0, step_height: 0.0, snap_distance: 0.0, skin: 0.01, one_way: Layers::NONE }
            .max_slope(50f32.to_radians())
    }

    /// Sets the steepest walkable slope. It slides down a steeper one. An upright wall is never walkable.
    pub fn max_slope(self, radians: f32) -> Self {
        /// What rounding may do to a slope's angle, and the cosine of the steepest that is not a wall.
        const BLUR: f32 = 1.0 / 2048.0;
        const UPRIGHT: f32 = 1.0 / 128.0;
        let max_slope = or_else(radians, self.max_slope);
        let cosine = sin_cos(min(max_slope + BLUR, FRAC_PI_2)).1;
        let least_rise = clamp(cosine, UPRIGHT, 1.0 - 8.0 * f32::EPSILON);
        Self { upright: Upright { least_rise, ..self.upright }, max_slope, ..self }
    }

    /// Sets how far above its ground the top of a step may be, whatever the shape that climbs it.
    pub fn step_height(self, height: f32) -> Self {
        Self { step_height: or_else(height, self.step_height), ..self }
    }

    /// Sets how far the ground may fall away in one move and still be followed, if the move began on it and has no upward
    /// part.
    pub fn snap_distance(self, distance: f32) -> Self {
        Self { snap_distance: or_else(distance, self.snap_distance), ..self }
    }

    /// Sets the most that it stops short of a surface, and how near the ground must be. About a hundredth of the shape's
    /// width is good. It should stay above 16 ulps of the coordinates; a move uses 8 at least.
    pub fn skin(self, skin: f32) -> Self {
        Self { skin: or_else(skin, self.skin), ..self }
    }

    /// Sets the layers of one-way platforms. Such a body counts only where the shape begins clear of it and meets a
    /// walkable side, and it never pushes the shape out.
    ///
    /// ```
    /// # use boxwood::{Body, Circle2, Layers, Mover2, Pose2, Segment2, World2};
    /// const PLATFORM: Layers = Layers::bit(1);
    /// let mut world = World2::new();
    /// world.insert(7, Segment2::new([-2.0, 2.0], [2.0, 2.0])?, Pose2::IDENTITY, Body::fixed().layers(PLATFORM))?;
    /// let (mover, ball) = (Mover2::new([0.0, 1.0]).one_way(PLATFORM), Circle2::new([0.0, 0.0], 0.5)?);
    ///
    /// assert_eq!(mover.slide(&world, &ball, [0.0, 4.0]).translation(), [0.0, 4.0]);
    /// let above = ball + [0.0, 4.0];
    /// assert_eq!(mover.slide(&world, &above, [0.0, -4.0]).ground().unwrap().id, 7);
    /// assert_eq!(mover.slide(world.filter(|id| id != 7), &above, [0.0, -4.0]).translation(), [0.0, -4.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn one_way(self, layers: Layers) -> Self {
        Self { one_way: layers, ..self }
    }

    /// Which way is up: a unit vector, or zero.
    pub fn up(&self) -> [f32; D] {
        self.upright.up
    }

    /// The steepest walkable slope, in radians.
    pub fn get_max_slope(&self) -> f32 {
        self.max_slope
    }

    /// The highest step.
    pub fn get_step_height(&self) -> f32 {
        self.step_height
    }

    /// The farthest snap.
    pub fn get_snap_distance(&self) -> f32 {
        self.snap_distance
    }

    /// The skin.
    pub fn get_skin(&self) -> f32 {
        self.skin
    }

    /// The layers of one-way platforms.
    pub fn get_one_way(&self) -> Layers {
        self.one_way
    }

    /// Whether a surface with this unit normal can be walked on.
    pub fn is_walkable(&self, normal: impl Into<[f32; D]>) -> bool {
        self.upright.is_walkable(normal.into())
    }
}

impl<const D: usize> CharacterMover<D>
where
    Dim<D>: Space<D>,
{
    /// Finds where `shape`, which is placed in the world, gets to when it tries to move by `displacement`.
    ///
    /// `world` is `&world`, or what `only`, `except` and `filter` return: leave out triggers, and the shape's own body.
    /// A shape or a displacement that is not finite moves nothing.
    pub fn slide(
        &self,
        world: impl AsWorldView<D>,
        shape: &impl ConvexShape<D>,
        displacement: impl Into<[f32; D]>,
    ) -> CharacterMotion<D> {
        let origin = shape.bounding_box().center();
        let source = |aabb, visit: &mut dyn FnMut(_)| list_pieces(&world, (origin, self.one_way), aabb, visit);
        let mut in_plane = heapless::Vec::<_, PIECES_IN_PLANE>::new();
        let mut in_space = heapless::Vec::<_, PIECES_IN_SPACE>::new();
        let pieces = if D == 2 { in_plane.as_mut_view() } else { in_space.as_mut_view() };
        self.slide_among(&source, pieces, shape.erased_at(negated(origin)), origin, displacement.into())
    }

    /// The move of a shape that is measured from `origin`. One compiled copy serves every type of world and shape.
    #[inline(never)]
    fn slide_among<'a, 'w>(
        &self,
        source: Source<'a, 'w, D>,
        pieces: &'a mut VecView<Piece<'w, D>>,
        shape: ConvexOf<'a, D>,
        origin: [f32; D],
        displacement: [f32; D],
    ) -> CharacterMotion<D> {
        let (upright, aabb) = (self.upright, Dim::bounds(&shape));
        let size = largest(aabb.half_size());
        if !(is_finite(origin) && is_finite(displacement) && aabb.is_finite() && size < LONGEST) {
            return CharacterMotion::new(upright, [0.0; D], None, core::iter::empty(), false);
        }
        let displacement = times(displacement, LONGEST / max(largest(displacement), LONGEST));
        let least_skin = max(8.0 * f32::EPSILON * largest(origin), size / 16384.0) + 1.0 / LONGEST;
        let gaps = Gaps::new(clamp(self.skin, least_skin, max(least_skin, LONGEST)));
        let (step_height, snap_distance) = (min(self.step_height, LONGEST), min(self.snap_distance, LONGEST));

        // The first gathering takes in all that an ordinary move can come to. A slide ends in the ball whose diameter is
        // the displacement.
        let half = times(displacement, 0.5 * size / max(length(displacement), max(size, f32::MIN_POSITIVE)));
        let margins =
            Aabb::from_points([step_height, -snap_distance].map(|it| times(upright.up, clamp(it, -size, size))))
                .translated(half)
                .expanded(length(half) + 2.0 * gaps.skin);
        let character = Character::new(shape, aabb, upright, gaps, step_height);
        let scene = Scene { character, at: [0.0; D], nearby: Nearby::new(source, margins, pieces), sweeps: 0 };
        let mut slide = Slide { scene, snap_distance, hits: heapless::Vec::new(), shares: (1.0, 0.0) };
        if self.one_way != Layers::NONE {
            slide.scene.note_entered();
        }
        let end = slide.run(displacement);

        let hit =
            |Contact { key: (id, part), normal, point }, t| ShapeHit { id, t, point: add(point, origin), normal, part };
        let ground = end.ground.map(|ground| hit(ground.contact, 1.0));
        let hits = slide.hits.iter().map(|&(contact, t)| hit(contact, t));
        CharacterMotion::new(upright, slide.scene.at, ground, hits, end.is_stuck)
    }
}

impl<const D: usize> fmt::Debug for CharacterMover<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(if D == 2 { "Mover2" } else { "Mover3" })
            .field("up", &self.upright.up)
            .field("max_slope", &self.max_slope)
            .field("step_height", &self.step_height)
            .field("snap_distance", &self.snap_distance)
            .field("skin", &self.skin)
            .field("one_way", &self.one_way)
            .finish()
    }
}

#[cfg(feature = "defmt")]
impl<const D: usize> defmt::Format for CharacterMover<D> {
    fn format(&self, f: defmt::Formatter<'_>) {
        let Self { upright, max_slope, step_height, snap_distance, skin, one_way } = self;
        defmt::write!(f, "Mover{} {{ up: {}, max_slope: {}, step_height: {}, ", D, upright.up, max_slope, step_height);
        defmt::write!(f, "snap_distance: {}, skin: {}, one_way: {} }}", snap_distance, skin, one_way);
    }
}
