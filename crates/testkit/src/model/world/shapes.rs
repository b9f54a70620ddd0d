//! The shapes of a world's model. They are placed and tested through the shapes' public methods, and no world's.

use std::array::from_fn;
use std::fmt::Debug;
use std::sync::LazyLock;

use boxwood::fixed::{Collider2, Collider3};
use boxwood::internal::space::{AnyManifold, ContactPoint, Dim, Impact, PoseOf, Space};
use boxwood::prelude::*;
use boxwood::{
    Aabb, BakedMesh, Ball3, Capsule2, Capsule3, Circle2, ConvexPolygon2, ConvexShape, Cuboid3, Hull3, Mesh2, Mesh3,
    Pose2, Pose3, Ray, Segment2, Segment3, Shape2, Shape3, Triangle2, Triangle3, WorldShape,
};

use crate::Rng;
use crate::mesh_oracle::Level;
use crate::model::Tape;

/// A manifold's normal, depth and points.
pub type Contact<const D: usize> = ([f32; D], f32, Vec<ContactPoint<D>>);

pub fn contact<const D: usize>(manifold: impl AnyManifold<D>) -> Contact<D> {
    (manifold.normal(), manifold.depth(), manifold.points().collect())
}

/// Any shape, as the oracle holds it. The methods are those of the shape inside.
pub trait AnyShape<const D: usize>: Copy + Debug + From<Self::Probe>
where
    Dim<D>: Space<D>,
{
    /// What queries are made with.
    type Probe: ConvexShape<D> + Copy + Debug;

    fn draw_pose(tape: &mut Tape, translation: [f32; D]) -> PoseOf<D>;
    fn draw_convex(tape: &mut Tape, pose: PoseOf<D>) -> Self::Probe;
    fn draw(tape: &mut Tape) -> Self;

    fn transformed(&self, pose: PoseOf<D>) -> Self;
    fn is_empty_mesh(&self) -> bool;
    fn aabb(&self) -> Aabb<D>;
    fn cast_ray(&self, ray: &Ray<D>) -> Option<Impact<D>>;
    /// The distance, and the closest point of the solid.
    fn closest(&self, point: [f32; D]) -> (f32, [f32; D]);
    fn overlaps(&self, other: &Self) -> bool;
    fn manifold(&self, other: &Self) -> Option<Contact<D>>;
    /// The manifold, part by part.
    fn manifolds(&self, other: &Self) -> Vec<Contact<D>>;
    fn swept_by(&self, shape: &Self::Probe, displacement: [f32; D]) -> Option<Impact<D>>;
}

/// A type of shape that a world under test holds.
pub trait Held<const D: usize>: WorldShape<D> + PartialEq + Debug
where
    Dim<D>: Space<D>,
{
    type Any: AnyShape<D>;

    /// One shape, for the world and for the oracle.
    fn draw(tape: &mut Tape) -> (Self, Self::Any);
}

fn meshes<const D: usize>() -> [BakedMesh<D>; 4]
where
    Dim<D>: Space<D>,
{
    let levels = [Level::floor(3), Level::terrain(&mut Rng::new(1), 3), Level::cube(1), Level::default()];
    levels.map(|level| level.bake())
}

static MESHES2: LazyLock<[Mesh2; 4]> = LazyLock::new(meshes);
static MESHES3: LazyLock<[Mesh3; 4]> = LazyLock::new(meshes);
static HULL: LazyLock<Hull3> = LazyLock::new(|| Hull3::cylinder(2.0, 1.0, 5).unwrap());

/// A size that lets the bodies of a level meet.
fn size(tape: &mut Tape) -> f32 {
    tape.step().abs() * tape.pick(&[1.0, 2.0, 4.0]) + tape.pick(&[0.0, 0.5, 1.0])
}

fn offset<const D: usize>(tape: &mut Tape) -> [f32; D] {
    from_fn(|_| tape.step() * tape.pick(&[0.0, 1.0, 4.0]))
}

fn angle(tape: &mut Tape) -> f32 {
    let angles = [0.0, 0.0, std::f32::consts::FRAC_PI_2, 7.0 * tape.fraction()];
    tape.pick(&angles)
}

fn circle(tape: &mut Tape) -> Circle2 {
    Circle2::new(offset::<2>(tape), size(tape)).or(Circle2::new([0.0; 2], 1.0)).unwrap()
}

fn ball(tape: &mut Tape) -> Ball3 {
    Ball3::new(offset::<3>(tape), size(tape)).or(Ball3::new([0.0; 3], 1.0)).unwrap()
}

fn convex2(tape: &mut Tape) -> Shape2 {
    let ([a, b, c], [r, s]) = (from_fn(|_| offset::<2>(tape)), from_fn(|_| size(tape)));
    let shape = match tape.below(6) {
        0 => Capsule2::from_spine(a, b, r).map(Shape2::from).ok(),
        1 => Segment2::new(a, b).map(Shape2::from).ok(),
        2 => Triangle2::new(a, b, c).map(Shape2::from).ok(),
        3 => ConvexPolygon2::rectangle([0.0; 2], [r, s]).map(Shape2::from).ok(),
        4 => ConvexPolygon2::regular(a, r, 7).and_then(|it| it.rounded(0.25 * s)).map(Shape2::from).ok(),
        _ => None,
    };
    shape.unwrap_or_else(|| circle(tape).into())
}

fn convex3(tape: &mut Tape) -> Shape3 {
    let ([a, b, c], [r, s, t]) = (from_fn(|_| offset::<3>(tape)), from_fn(|_| size(tape)));
    let shape = match tape.below(6) {
        0 => Capsule3::from_spine(a, b, r).map(Shape3::from).ok(),
        1 => Segment3::new(a, b).map(Shape3::from).ok(),
        2 => Triangle3::new(a, b, c).map(Shape3::from).ok(),
        3 => Cuboid3::new([0.0; 3], [r, s, t]).map(Shape3::from).ok(),
        4 => Cuboid3::new(a, [r, s, 0.0]).and_then(|it| it.rounded(0.25 * t)).map(Shape3::from).ok(),
        _ => None,
    };
    shape.unwrap_or_else(|| ball(tape).into())
}

/// Evaluates an expression for the shape in one of these variants.
macro_rules! each {
    ($any:expr, [$($variant:ident)*], $shape:ident => $body:expr) => {
        match $any {
            $(Self::$variant($shape) => $body,)*
            _ => unreachable!("a collider of another kind"),
        }
    };
}

/// The same for two shapes. Two meshes give the default.
macro_rules! each_pair {
    ($ours:expr, $theirs:expr, $convex:tt, $all:tt, $a:ident, $b:ident => $body:expr) => {
        match ($ours, $theirs) {
            (Self::Mesh(_), Self::Mesh(_)) => Default::default(),
            (Self::Mesh($a), theirs) => each!(theirs, $convex, $b => $body),
            (ours, theirs) => each!(ours, $convex, $a => each!(theirs, $all, $b => $body)),
        }
    };
}

/// The methods that the two dimensions' shapes have under the same names.
macro_rules! shared_methods {
    ($d:literal, $convex:tt, $all:tt) => {
        fn transformed(&self, pose: PoseOf<$d>) -> Self {
            each!(self, $all, shape => shape.transformed(pose).into())
        }

        fn is_empty_mesh(&self) -> bool {
            matches!(self, Self::Mesh(mesh) if !mesh.aabb().is_valid())
        }

        fn aabb(&self) -> Aabb<$d> {
            each!(self, $all, shape => shape.aabb())
        }

        fn cast_ray(&self, ray: &Ray<$d>) -> Option<Impact<$d>> {
            each!(self, $all, shape => shape.cast_ray(ray).map(Into::into))
        }

        fn closest(&self, point: [f32; $d]) -> (f32, [f32; $d]) {
            let distance = each!(self, $all, shape => shape.distance_to_point(point));
            (distance, if distance > 0.0 { each!(self, $all, shape => shape.closest_boundary_point(point)) } else { point })
        }

        fn overlaps(&self, other: &Self) -> bool {
            each_pair!(self, other, $convex, $all, a, b => a.overlaps(b))
        }

        fn manifold(&self, other: &Self) -> Option<Contact<$d>> {
            each_pair!(self, other, $convex, $all, a, b => a.manifold(b).map(contact))
        }

        fn manifolds(&self, other: &Self) -> Vec<Contact<$d>> {
            let mut all = Vec::new();
            match (self, other) {
                (Self::Mesh(_), Self::Mesh(_)) => {}
                (Self::Mesh(mesh), _) => {
                    each!(other, $convex, shape => mesh.for_each_manifold(shape, |_, it| all.push(contact(it.flipped()))))
                }
                (_, Self::Mesh(mesh)) => {
                    each!(self, $convex, shape => mesh.for_each_manifold(shape, |_, it| all.push(contact(it))))
                }
                _ => all.extend(self.manifold(other)),
            }
            all
        }

        fn swept_by(&self, shape: &Self::Probe, displacement: [f32; $d]) -> Option<Impact<$d>> {
            each!(self, $all, obstacle => shape.sweep(displacement, obstacle).map(Into::into))
        }
    };
}

impl AnyShape<2> for Collider2<'static> {
    type Probe = Shape2;

    fn draw_pose(tape: &mut Tape, translation: [f32; 2]) -> Pose2 {
        Pose2::new(translation, if tape.one_in(64) { f32::NAN } else { angle(tape) })
    }

    fn draw_convex(tape: &mut Tape, pose: Pose2) -> Shape2 {
        convex2(tape).transformed(pose)
    }

    fn draw(tape: &mut Tape) -> Self {
        match MESHES2.get(tape.below(24)) {
            Some(mesh) => mesh.as_fixed().scaled([size(tape), tape.signed(1.0)]).into(),
            None => convex2(tape).into(),
        }
    }

    shared_methods!(2, [Convex], [Convex Mesh]);
}

impl AnyShape<3> for Collider3<'static> {
    type Probe = Shape3;

    fn draw_pose(tape: &mut Tape, translation: [f32; 3]) -> Pose3 {
        let axis = tape.pick(&[[0.0, 1.0, 0.0], [1.0, 0.0, 0.0], [1.0, 2.0, -3.0]]);
        Pose3::from_axis_angle(translation, axis, if tape.one_in(64) { f32::NAN } else { angle(tape) })
    }

    fn draw_convex(tape: &mut Tape, pose: Pose3) -> Shape3 {
        convex3(tape).transformed(pose)
    }

    fn draw(tape: &mut Tape) -> Self {
        match MESHES3.get(tape.below(24)) {
            Some(mesh) => mesh.as_fixed().scaled([size(tape), tape.signed(1.0), 2.0]).into(),
            None if tape.one_in(6) => HULL.as_fixed().rounded(tape.pick(&[0.0, 0.25])).unwrap().into(),
            None => convex3(tape).into(),
        }
    }

    shared_methods!(3, [Convex Hull], [Convex Hull Mesh]);
}

fn owned2(collider: Collider2) -> boxwood::Collider2 {
    match collider {
        Collider2::Convex(shape) => shape.into(),
        Collider2::Mesh(mesh) => Mesh2::from(mesh).into(),
        _ => unreachable!("a collider of another kind"),
    }
}

fn owned3(collider: Collider3) -> boxwood::Collider3 {
    match collider {
        Collider3::Convex(shape) => shape.into(),
        Collider3::Hull(hull) => Hull3::from(hull).into(),
        Collider3::Mesh(mesh) => Mesh3::from(mesh).into(),
        _ => unreachable!("a collider of another kind"),
    }
}

macro_rules! impl_held {
    ($($d:literal $held:ty as $any:ty = $draw:expr, $convert:expr;)*) => {$(
        impl Held<$d> for $held {
            type Any = $any;

            fn draw(tape: &mut Tape) -> (Self, $any) {
                let shape = $draw(tape);
                ($convert(shape), shape.into())
            }
        }
    )*};
}
impl_held! {
    2 Circle2 as Collider2<'static> = circle, Self::from;
    3 Ball3 as Collider3<'static> = ball, Self::from;
    2 Collider2<'static> as Self = <Self as AnyShape<2>>::draw, Self::from;
    3 Collider3<'static> as Self = <Self as AnyShape<3>>::draw, Self::from;
    2 boxwood::Collider2 as Collider2<'static> = <Collider2 as AnyShape<2>>::draw, owned2;
    3 boxwood::Collider3 as Collider3<'static> = <Collider3 as AnyShape<3>>::draw, owned3;
}
