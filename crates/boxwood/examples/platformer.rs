//! A capsule walks, jumps, slides and dashes through a level, and its path is drawn to a picture.
//!
//! ```text
//! cargo run --example platformer [PICTURE.png]
//! ```
//!
//! A tree finds the candidates, `sweep` moves the character, and manifolds take out what rounding leaves. It keeps no
//! skin around itself. The run fails if it ever passes through a solid, sinks into one, or is slowed by a seam.

mod support;

use std::error::Error;
use std::ops::Range;
use std::process::ExitCode;

use boxwood::prelude::*;
use boxwood::{
    Aabb2, Bvh2, Capsule2, ConvexPolygon2, Manifold2, Polygon2, Pose2, Ray2, RayHit2, Segment2, Shape2, Sweep2,
    Triangle2,
};

use crate::support::picture::{Color, Picture};

type Point = [f32; 2];
type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The time of a frame, in seconds. Lengths are metres.
const TICK: f32 = 1.0 / 60.0;
const GRAVITY: f32 = 24.0;
const JUMP_SPEED: f32 = 10.0;
const WALK: f32 = 4.0;
/// Five metres a frame, toward a wall of no thickness.
const DASH: f32 = 300.0;
/// The least `normal.y` of ground that can be stood on: about 45 degrees.
const STANDABLE: f32 = 0.7;
/// Enough to slide along a floor, over a seam and into a corner within a frame.
const SLIDES: usize = 5;
/// What rounding may cost at the size of this level.
const SLACK: f32 = 1e-4;

/// The stretch of floor that is made of tiles.
const TILES: Range<f32> = 0.0..10.0;
const THIN_WALL: f32 = 43.0;

/// Frames to hold a sideways speed for, and whether to jump on the first.
const SCRIPT: [(usize, f32, bool); 8] = [
    (40, 0.0, false),   // drop onto the tiles
    (190, WALK, false), // cross them, and push against the crates
    (52, WALK, true),   // jump onto those
    (183, WALK, true),  // jump off, walk up the ramp and over the edge
    (50, 0.0, false),   // slide down into the cave
    (30, WALK, false),  // walk under its roof
    (170, WALK, true),  // bump into that, and climb out
    (20, DASH, false),
];

enum Solid {
    Convex(Box<Shape2>),
    Concave(Polygon2<Vec<Point>>),
}

/// Evaluates an expression for either kind of solid: they have the same methods.
macro_rules! with_shape {
    ($solid:expr, $shape:ident => $body:expr) => {
        match $solid {
            Solid::Convex(boxed) => {
                let $shape = &**boxed;
                $body
            }
            Solid::Concave($shape) => $body,
        }
    };
}

struct Level {
    solids: Vec<Solid>,
    tree: Bvh2,
}

impl Level {
    fn new() -> Result<Self> {
        let mut shapes: Vec<Shape2> = Vec::new();
        for tile in 0..20 {
            shapes.push(ConvexPolygon2::rectangle([0.25 + 0.5 * tile as f32, -0.25], [0.25, 0.25])?.into());
        }
        let crate_ = ConvexPolygon2::rectangle([0.0; 2], [0.6, 0.6])?;
        shapes.extend::<[Shape2; 8]>([
            ConvexPolygon2::rectangle([17.0, -0.25], [7.0, 0.25])?.into(),
            (crate_ + [12.6, 0.6]).into(),
            (crate_ + [13.8, 0.6]).into(),
            crate_.transformed(Pose2::new([15.19, 0.79], 0.4)).into(),
            ConvexPolygon2::regular([16.4, 0.4], 0.3, 6)?.rounded(0.14)?.into(),
            Triangle2::new([18.5, 0.0], [24.0, 0.0], [24.0, 3.0])?.into(),
            ConvexPolygon2::rectangle([41.0, -0.25], [4.0, 0.25])?.into(),
            Segment2::new([THIN_WALL, 0.0], [THIN_WALL, 4.0])?.into(),
        ]);
        #[rustfmt::skip]
        let cave = Polygon2::new(vec![
            [24.0, -4.0], [37.0, -4.0], [37.0, 0.0], [36.0, 0.0], [33.0, -2.0], [31.0, -2.5], [28.5, -2.5], [27.5, -2.0],
            [24.6, 3.0], [24.0, 3.0],
        ])?;
        let roof = Polygon2::new(vec![[29.5, 2.0], [30.0, 0.2], [31.5, 0.8], [33.0, 0.6], [34.0, 2.5], [31.5, 1.7]])?;

        let convex = shapes.into_iter().map(|shape| Solid::Convex(Box::new(shape)));
        let solids: Vec<_> = convex.chain([cave, roof].map(Solid::Concave)).collect();
        let mut tree = Bvh2::new();
        tree.rebuild((0..).zip(solids.iter().map(|solid| with_shape!(solid, shape => shape.aabb()))))?;
        Ok(Self { solids, tree })
    }

    /// The first solid in the way of a move.
    fn sweep(&self, body: Capsule2, displacement: Point) -> Option<RayHit2> {
        let hit = |id: u32| with_shape!(&self.solids[id as usize], shape => body.sweep(displacement, shape));
        let path = Sweep2::new(body.aabb().expanded(SLACK), displacement);
        hit(self.tree.cast_with(path, |id, _| Some(hit(id)?.t))?.id)
    }

    /// The deepest overlap with a solid.
    fn overlap(&self, body: Capsule2) -> Option<Manifold2> {
        let near = self.tree.query(body.aabb()).map(|id| &self.solids[id as usize]);
        let manifolds = near.filter_map(|solid| with_shape!(solid, shape => body.manifold(shape)));
        manifolds.max_by(|a, b| a.depth().total_cmp(&b.depth()))
    }
}

struct Character {
    body: Capsule2,
    fall_speed: f32,
    is_standing: bool,
}

impl Character {
    /// Moves for one frame, and returns what it ran into.
    fn step(&mut self, level: &Level, speed: f32, jumps: bool) -> Vec<RayHit2> {
        self.fall_speed = if jumps && self.is_standing { -JUMP_SPEED } else { self.fall_speed + GRAVITY * TICK };
        self.is_standing = false;
        let (mut rest, mut hits) = ([speed * TICK, -self.fall_speed * TICK], Vec::new());
        for _ in 0..SLIDES {
            let Some(hit @ RayHit2 { t, normal, .. }) = level.sweep(self.body, rest) else {
                self.body = self.body + rest;
                break;
            };
            // Go as far as the touch, and keep the part of the rest that runs along the surface.
            self.body = self.body + rest.map(|x| x * t);
            let into = rest[0] * normal[0] + rest[1] * normal[1];
            rest = [0, 1].map(|axis| (rest[axis] - normal[axis] * into) * (1.0 - t));
            self.is_standing |= normal[1] > STANDABLE;
            if normal[1].abs() > STANDABLE && normal[1] * self.fall_speed > 0.0 {
                self.fall_speed = 0.0;
            }
            hits.push(hit);
        }
        if let Some(manifold) = level.overlap(self.body) {
            self.body = self.body + manifold.push_out();
        }
        hits
    }
}

/// Checks a frame against every solid, without the tree.
fn check(level: &Level, before: Capsule2, after: Capsule2, speed: f32) -> Result<()> {
    let (from, to) = (before.center(), after.center());
    for solid in &level.solids {
        if with_shape!(solid, shape => shape.cast_ray(&Ray2::between(from, to))).is_some() {
            return Err(format!("it tunnelled from {from:?} to {to:?}").into());
        }
        if with_shape!(solid, shape => after.manifold(shape)).is_some_and(|manifold| manifold.depth() > SLACK) {
            return Err(format!("it sank into a solid at {to:?}").into());
        }
    }
    if TILES.contains(&from[0]) && (to[0] - from[0] - speed * TICK).abs() > SLACK {
        return Err(format!("it caught on a seam at {from:?}").into());
    }
    Ok(())
}

fn run() -> Result<()> {
    const SOLID: Color = [40, 40, 40];
    const BODY: Color = [150, 190, 235];
    const PATH: Color = [20, 80, 200];
    const NORMAL: Color = [220, 50, 40];
    let file = std::env::args().nth(1).unwrap_or("platformer.png".into());
    let mut picture = Picture::new(Aabb2::new([-1.0, -5.0], [46.0, 7.0]), 1880, [255; 3]);

    let level = Level::new()?;
    let body = Capsule2::new([0.6, 2.5], 0.8, 0.35, [0.0, 1.0])?;
    let mut character = Character { body, fall_speed: 0.0, is_standing: false };
    let inputs = SCRIPT.iter().flat_map(|&(frames, speed, jumps)| (0..frames).map(move |i| (speed, jumps && i == 0)));
    let mut outcome = Ok(());
    for (frame, (speed, jumps)) in inputs.enumerate() {
        let before = character.body;
        let hits = character.step(&level, speed, jumps);
        outcome = outcome.and(check(&level, before, character.body, speed));
        picture.line(before.center(), character.body.center(), PATH);
        if frame % 16 == 0 {
            picture.polygon(&character.body.outline(32).collect::<Vec<_>>(), BODY);
        }
        for RayHit2 { point, normal, .. } in hits.into_iter().filter(|_| frame % 4 == 0 || !character.is_standing) {
            picture.line(point, [point[0] + 0.4 * normal[0], point[1] + 0.4 * normal[1]], NORMAL);
        }
    }
    for solid in &level.solids {
        picture.polygon(&with_shape!(solid, shape => shape.outline(32).collect::<Vec<_>>()), SOLID);
    }
    picture.save(&file).map_err(|error| format!("{file}: {error}"))?;
    outcome?;

    let front = character.body.aabb().max[0];
    if (front - THIN_WALL).abs() > SLACK {
        return Err(format!("it ended at x = {front}, not against the thin wall").into());
    }
    println!("It reached the far wall with no tunnelling, sinking or catching on a seam. Its path is in {file}.");
    Ok(())
}

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
