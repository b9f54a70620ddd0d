//! Pairs of posed shapes that overlap as a solver leaves them.

use std::f32::consts::TAU;
use std::ops::Range;

use boxwood::{Ball3, Capsule3, Cuboid3, Hull3, Pose3, ShapeError, Triangle3};
use boxwood_peers::Round;
use boxwood_testkit::Rng;
use boxwood_testkit::shape_oracle3::{AnyConvex, check_pair, random_direction, random_rotation};

/// Too many for a branch predictor to learn.
pub const PAIRS: usize = 10_000;
/// The pairs in one lap.
const LAP: usize = 1000;
/// How many different shapes there are on each side. As in a game, many bodies share one.
const SHAPES: usize = 64;
const DEPTHS: Range<f32> = 0.005..0.05;

pub const SCENES: &[&str] = &[
    "ball-ball",
    "capsule-capsule",
    "box-ball",
    "box-capsule",
    "box-box",
    "hull16-hull16",
    "triangle-ball",
    "triangle-capsule",
    "triangle-box",
];

/// Shapes about the origin, and pairs of them.
#[derive(Debug)]
pub struct Scene<'a> {
    /// The two halves of its name.
    pub kinds: (&'a str, &'a str),
    shapes: [Vec<AnyConvex>; 2],
    /// For each side of a pair, which shape and where.
    pairs: Vec<[(usize, Pose3); 2]>,
}

impl<'a> Scene<'a> {
    /// One of the [`SCENES`].
    pub fn new(name: &'a str) -> Self {
        let kinds = name.split_once('-').expect("a scene names two kinds");
        let mut rng = Rng::new(3);
        let shapes = [kinds.0, kinds.1]
            .map(|kind| (0..SHAPES).map(|_| shape(&mut rng, kind).expect("the shapes are valid")).collect());
        let mut scene = Self { kinds, shapes, pairs: Vec::new() };
        while scene.pairs.len() < PAIRS {
            let place: [f32; 3] = rng.point(-10.0, 10.0);
            let pair = [place, place.map(|x| x + rng.range(-1.5, 1.5))]
                .map(|place| (rng.below(SHAPES), Pose3::new(place, random_rotation(&mut rng))));
            let [a, b] = scene.placed(&pair);
            let Some(manifold) = b.answers(&a).manifold else { continue };
            // Box3D sees only the front of a triangle.
            let back = pair[0].1.inverse();
            let is_in_front = back.apply(pair[1].1.translation())[2] > 0.0 && back.rotate(manifold.normal())[2] > 0.0;
            if DEPTHS.contains(&manifold.depth()) && (is_in_front || kinds.0 != "triangle") {
                scene.pairs.push(pair);
            }
        }
        scene
    }

    fn placed(&self, pair: &[(usize, Pose3); 2]) -> [AnyConvex; 2] {
        [0, 1].map(|side| self.shapes[side][pair[side].0].transformed(pair[side].1))
    }

    /// Panics if Boxwood is wrong about any of the first pairs.
    pub fn check_against_oracle(&self) {
        for pair in &self.pairs[..200] {
            let [a, b] = self.placed(pair);
            check_pair(&a, &b);
        }
    }

    /// A pass of a contender, given how it makes the two shapes and a pose off the clock, and finds a depth on it.
    pub fn pass<A: 'a, B: 'a, P: 'a>(
        &'a self,
        first: impl Fn(&'a AnyConvex) -> A,
        second: impl Fn(&'a AnyConvex) -> B,
        pose: impl Fn(Pose3) -> P,
        mut depth: impl FnMut(&A, &P, &B, &P) -> f32 + 'a,
    ) -> Round<'a> {
        let firsts: Vec<_> = self.shapes[0].iter().map(first).collect();
        let seconds: Vec<_> = self.shapes[1].iter().map(second).collect();
        let pairs: Vec<_> = self.pairs.iter().map(|pair| pair.map(|(shape, at)| (shape, pose(at)))).collect();
        Box::new(move |clock| {
            clock.answers.reserve(PAIRS);
            for lap in pairs.chunks(LAP) {
                let depths = lap.iter().map(|[(a, at_a), (b, at_b)]| depth(&firsts[*a], at_a, &seconds[*b], at_b));
                clock.lap(|answers| answers.extend(depths.map(f64::from)));
            }
        })
    }
}

/// A shape about a unit across. A capsule lies along y, and a triangle faces +z.
fn shape(rng: &mut Rng, kind: &str) -> Result<AnyConvex, ShapeError> {
    let size = rng.range(0.4, 0.6);
    Ok(AnyConvex::Shape(match kind {
        "ball" => Ball3::new([0.0; 3], size)?.into(),
        "capsule" => Capsule3::new([0.0; 3], 2.0 * size, rng.range(0.2, 0.3), [0.0, 1.0, 0.0])?.into(),
        "box" => Cuboid3::new([0.0; 3], rng.point(0.3, 0.6))?.into(),
        "triangle" => {
            let angles = [0.0, 1.0, 2.0].map(|third| TAU * (third + rng.range(0.0, 0.4)) / 3.0);
            let [a, b, c] = angles.map(|angle| [1.5 * size * angle.cos(), 1.5 * size * angle.sin(), 0.0]);
            Triangle3::new(a, b, c)?.into()
        }
        _ => {
            // Spread out, so that no peer welds two corners.
            let cloud: Vec<_> = (0..48).map(|_| random_direction(rng).map(|x| x * size)).collect();
            return Hull3::with_max_corners(&cloud, 16).map(AnyConvex::Hull);
        }
    }))
}

/// Takes one kind of shape out of an [`AnyConvex`].
macro_rules! kind {
    ($($name:ident: $kind:ident $shape:ident),*) => {$(
        pub fn $name(shape: &AnyConvex) -> $shape {
            let AnyConvex::Shape(boxwood::Shape3::$kind(shape)) = shape else { unreachable!("a side has one kind") };
            *shape
        }
    )*};
}
kind!(ball: Ball Ball3, capsule: Capsule Capsule3, cuboid: Cuboid Cuboid3, triangle: Triangle Triangle3);

pub fn hull(shape: &AnyConvex) -> boxwood::fixed::Hull3<'_> {
    let AnyConvex::Hull(hull) = shape else { unreachable!("a side has one kind") };
    hull.as_fixed()
}
