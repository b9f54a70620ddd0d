//! Pairs of shapes, of which half overlap, and Boxwood's way through them.

use std::f32::consts::TAU;
use std::hint::black_box;

use boxwood::{Capsule2, Collide2, ConvexPolygon2, Manifold2, Pose2, Shape2, Triangle2};
use boxwood_testkit::Rng;

/// Too many for a branch predictor to learn.
pub const PAIRS: usize = 10_000;

/// Each kind of pair at two kinds of pose. `resting` ones are within a tenth of a unit of touching, as a broad phase
/// and a solver leave them. `scattered` ones are at any depth, or up to two units apart.
pub const SCENES: &[&str] = &[
    "capsule-capsule resting",
    "capsule-capsule scattered",
    "capsule-triangle resting",
    "capsule-triangle scattered",
    "capsule-octagon resting",
    "capsule-octagon scattered",
    "box-box resting",
    "box-box scattered",
    "octagon-octagon resting",
    "octagon-octagon scattered",
    "polygon-polygon resting",
    "polygon-polygon scattered",
];

/// Finds the manifold of every pair, and lists each one's [`answer`].
pub type Pass<'a> = Box<dyn FnMut(&mut Vec<f64>) + 'a>;

/// What contenders must agree on: the depth, up to where spines can cross, as the peers' depths are then not the least.
pub fn answer(depth: f32) -> f64 {
    depth.clamp(0.0, 0.1).into()
}

/// Two shapes about the origin, and where the first is put. The second stays, so no contender has to combine poses.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub moving: Shape2,
    pub pose: Pose2,
    pub fixed: Shape2,
}

/// The pairs of one of the [`SCENES`].
pub fn pairs(scene: &str) -> Vec<Pair> {
    let (kinds, poses) = scene.split_once(' ').expect("a scene names its poses");
    let (first, second) = kinds.split_once('-').expect("a scene names two kinds");
    let mut rng = Rng::new(2);
    let mut pairs: Vec<_> = (0..PAIRS)
        .map(|index| {
            let (moving, fixed) = (shape(&mut rng, first), shape(&mut rng, second));
            let reach = if poses == "resting" { 0.1 } else { 2.0 };
            loop {
                let pose = Pose2::new(rng.point(-4.0, 4.0), rng.range(0.0, TAU));
                let placed = moving.transformed(pose);
                let gap = placed.manifold(&fixed).map_or(placed.distance(&fixed), |manifold| -manifold.depth());
                if gap.abs() < reach && (gap < 0.0) == (index % 2 == 0) {
                    break Pair { moving, pose, fixed };
                }
            }
        })
        .collect();
    rng.shuffle(&mut pairs);
    pairs
}

fn shape(rng: &mut Rng, kind: &str) -> Shape2 {
    let size = rng.range(0.6, 1.2);
    // Uneven, but never so thin that a peer would weld two corners.
    let mut around = |count: usize| -> Vec<_> {
        let angles = (0..count).map(|i| TAU * (i as f32 + rng.range(0.0, 0.5)) / count as f32);
        angles.map(|angle| [size * angle.cos(), size * angle.sin()]).collect()
    };
    let shape = match kind {
        "capsule" => Capsule2::new([0.0; 2], 2.0 * size, rng.range(0.2, 0.5), [1.0, 0.0]).map(Shape2::from),
        "box" => ConvexPolygon2::rectangle([0.0; 2], [size, rng.range(0.3, 1.0)]).map(Shape2::from),
        "octagon" => ConvexPolygon2::new(&around(8)).map(Shape2::from),
        "triangle" => {
            let corners = around(3);
            Triangle2::new(corners[0], corners[1], corners[2]).map(Shape2::from)
        }
        _ => ConvexPolygon2::new(&around(3 + (size * 1e3) as usize % 6)).map(Shape2::from),
    };
    shape.expect("the shapes are valid")
}

/// Boxwood's pass. Its shapes are kept in world space, so they are posed beforehand, as for their boxes in a tree,
/// unless `poses_each_time` makes it pay for that at each pair.
pub fn ours(pairs: &[Pair], poses_each_time: bool) -> Pass<'static> {
    macro_rules! pass {
        ($($first:ident $second:ident),*) => {
            match (pairs[0].moving, pairs[0].fixed) {
                $((Shape2::$first(_), Shape2::$second(_)) => {
                    let typed = pairs.iter().map(|pair| match (pair.moving, pair.fixed) {
                        (Shape2::$first(moving), Shape2::$second(fixed)) => (moving, pair.pose, fixed),
                        _ => unreachable!("a scene has one kind of pair"),
                    });
                    if poses_each_time {
                        pass(typed.collect(), |(moving, pose, fixed)| moving.transformed(*pose).manifold(fixed))
                    } else {
                        let posed = typed.map(|(moving, pose, fixed)| (moving.transformed(pose), fixed));
                        pass(posed.collect(), |(moving, fixed)| moving.manifold(fixed))
                    }
                })*
                _ => unreachable!("no scene has this kind of pair"),
            }
        };
    }
    pass!(Capsule Capsule, Capsule Triangle, Capsule ConvexPolygon, ConvexPolygon ConvexPolygon)
}

fn pass<T: 'static>(pairs: Vec<T>, manifold: impl Fn(&T) -> Option<Manifold2> + 'static) -> Pass<'static> {
    let depth = move |pair: &T| black_box(&manifold(pair)).as_ref().map_or(0.0, Manifold2::depth);
    Box::new(move |answers| answers.extend(pairs.iter().map(|pair| answer(depth(pair)))))
}
