//! A capsule walks, climbs, jumps, slides and dashes through a level with a `Mover2`, and its path is drawn to a picture.
//!
//! ```text
//! cargo run --example platformer [PICTURE.png]
//! ```
//!
//! The run fails if it ever passes through a solid or sinks into one, or if a part of its route takes too long.

mod support;

use std::error::Error;
use std::process::ExitCode;

use boxwood::{
    Aabb2, Body, Capsule2, Collider2, ConvexPolygon2, Layers, Mesh2, Motion2, Mover2, Pose2, Ray2, Segment2, ShapeHit2,
    Triangle2, World2,
};

use crate::support::picture::{Color, Picture};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The time of a frame, in seconds. Lengths are metres.
const TICK: f32 = 1.0 / 60.0;
const GRAVITY: f32 = 24.0;
const JUMP_SPEED: f32 = 11.0;
const WALK: f32 = 4.0;
/// Five metres a frame, toward a wall of no thickness.
const DASH: f32 = 300.0;

const SOLID: Layers = Layers::DEFAULT;
const PLATFORMS: Layers = Layers::bit(1);

#[derive(Clone, Copy, PartialEq)]
enum Button {
    None,
    Jump,
    /// Drops through the platform that it stands on.
    Down,
}

/// A button to press, and a speed to hold until it stands at or beyond an x, with its feet at a y.
const ROUTE: [(Button, f32, [f32; 2]); 10] = [
    (Button::None, WALK, [4.0, 0.0]),   // drop onto the tiles, and cross them
    (Button::Jump, 0.0, [4.0, 2.0]),    // jump through a platform, and land on it
    (Button::Jump, WALK, [6.0, 3.6]),   // and on the next
    (Button::Down, 0.0, [6.0, 0.0]),    // drop through that
    (Button::None, WALK, [13.0, 1.2]),  // climb the stairs
    (Button::None, WALK, [23.5, 3.0]),  // cross the rubble, and walk up the ramp
    (Button::None, WALK, [29.5, -2.5]), // slide down into the cave
    (Button::Jump, WALK, [30.0, -2.5]), // bump into its roof
    (Button::None, WALK, [38.0, 0.0]),  // climb out
    (Button::None, DASH, [42.6, 0.0]),
];

fn level() -> Result<World2> {
    let mut world = World2::new();
    let mut add = |shape: Collider2, layers| {
        world.insert(world.len() as u64, shape, Pose2::IDENTITY, Body::fixed().layers(layers))
    };
    let block = |min, max| ConvexPolygon2::try_from(Aabb2::new(min, max));
    for left in (0..20u8).map(|tile| 0.5 * f32::from(tile)) {
        add(block([left, -0.5], [left + 0.5, 0.0])?.into(), SOLID)?;
    }
    for stair in (0..4u8).map(f32::from) {
        add(block([10.0 + 0.6 * stair, 0.3 * stair], [14.0, 0.3 * (stair + 1.0)])?.into(), SOLID)?;
    }
    add(block([10.0, -0.5], [24.0, 0.0])?.into(), SOLID)?;
    add(ConvexPolygon2::rectangle([0.0; 2], [0.8, 0.3])?.transformed(Pose2::new([14.8, 0.6], -0.45)).into(), SOLID)?;
    add(ConvexPolygon2::regular([16.8, -0.1], 0.25, 6)?.rounded(0.14)?.into(), SOLID)?;
    add(Triangle2::new([18.0, 0.0], [23.0, 0.0], [23.0, 3.0])?.into(), SOLID)?;
    add(block([23.0, 0.0], [24.0, 3.0])?.into(), SOLID)?;
    add(block([37.0, -0.5], [45.0, 0.0])?.into(), SOLID)?;
    add(Segment2::new([43.0, 0.0], [43.0, 4.0])?.into(), SOLID)?;

    #[rustfmt::skip]
    let cave = [
        [24.0, -4.0], [37.0, -4.0], [37.0, 0.0], [36.5, 0.0], [34.0, -2.0], [32.5, -2.5], [28.5, -2.5], [27.5, -2.0],
        [24.6, 3.0], [24.0, 3.0],
    ];
    let roof = [[29.5, 2.0], [30.0, 0.2], [31.5, 0.8], [33.0, 0.6], [34.0, 2.5], [31.5, 1.7]];
    for outline in [&cave[..], &roof] {
        let count = outline.len() as u32;
        add(Mesh2::new(outline, &Vec::from_iter((0..count).map(|i| [i, (i + 1) % count])))?.into(), SOLID)?;
    }
    add(Segment2::new([3.0, 2.0], [5.0, 2.0])?.into(), PLATFORMS)?;
    add(Segment2::new([5.8, 3.6], [8.2, 3.6])?.into(), PLATFORMS)?;
    Ok(world)
}

struct Player {
    mover: Mover2,
    body: Capsule2,
    rise: f32,
    ground: Option<ShapeHit2>,
}

impl Player {
    /// Moves for one frame.
    fn step(&mut self, world: &World2, speed: f32, button: Button) -> Motion2 {
        let jumps = button == Button::Jump && self.ground.is_some();
        let velocity = [speed, if jumps { JUMP_SPEED } else { self.rise - GRAVITY * TICK }];
        let is_platform = |id: &u64| world.body(*id).is_some_and(|body| body.in_layers() == PLATFORMS);
        let dropped = self.ground.map(|ground| ground.id).filter(|id| button == Button::Down && is_platform(id));
        // To stay clear of it in the frames that follow, it must sink by more than the skin.
        let displacement = [speed * TICK, if dropped.is_some() { -0.05 } else { velocity[1] * TICK }];

        let motion = self.mover.slide(world.filter(|id| Some(id) != dropped), &self.body, displacement);
        self.body = self.body + motion.translation();
        self.rise = motion.clip(velocity)[1];
        self.ground = motion.ground();
        motion
    }

    fn has_reached(&self, [x, y]: [f32; 2]) -> bool {
        self.ground.is_some() && self.body.center()[0] >= x && (self.body.aabb().min[1] - y).abs() < 0.02
    }
}

fn check(world: &World2, before: Capsule2, after: Capsule2) -> Result<()> {
    let (from, to) = (before.center(), after.center());
    if world.only(SOLID).blocks(&Ray2::between(from, to)) {
        return Err(format!("it passed through a solid from {from:?} to {to:?}").into());
    }
    if world.only(SOLID).overlapping(&after).next().is_some() {
        return Err(format!("it sank into a solid at {to:?}").into());
    }
    Ok(())
}

/// Follows the route, and draws it.
fn play(world: &World2, picture: &mut Picture) -> Result<()> {
    const BODY: Color = [150, 190, 235];
    const PATH: Color = [20, 80, 200];
    const NORMAL: Color = [220, 50, 40];
    let mover = Mover2::new([0.0, 1.0]).step_height(0.35).snap_distance(0.35).one_way(PLATFORMS);
    let mut player = Player { mover, body: Capsule2::new([0.6, 2.5], 0.8, 0.35, [0.0, 1.0])?, rise: 0.0, ground: None };
    for (button, speed, goal) in ROUTE {
        for frame in 0.. {
            let before = player.body;
            let motion = player.step(world, speed, if frame == 0 { button } else { Button::None });
            picture.line(before.center(), player.body.center(), PATH);
            if frame % 16 == 0 {
                picture.polygon(&player.body.outline(32).collect::<Vec<_>>(), BODY);
            }
            for &ShapeHit2 { point, normal, .. } in motion.hits().iter().filter(|_| frame % 4 == 0) {
                picture.line(point, [point[0] + 0.4 * normal[0], point[1] + 0.4 * normal[1]], NORMAL);
            }
            check(world, before, player.body)?;
            if player.has_reached(goal) {
                break;
            } else if frame == 300 {
                return Err(format!("it is at {:?}, and never stood at {goal:?}", player.body.center()).into());
            }
        }
    }
    Ok(())
}

fn run() -> Result<()> {
    let file = std::env::args().nth(1).unwrap_or("platformer.png".into());
    let (world, mut picture) = (level()?, Picture::new(Aabb2::new([-1.0, -5.0], [46.0, 7.0]), 1880, [255; 3]));
    let outcome = play(&world, &mut picture);
    for (_, collider, _, body) in world.iter() {
        let color = if body.in_layers() == PLATFORMS { [20, 160, 70] } else { [40, 40, 40] };
        match collider {
            Collider2::Convex(shape) => picture.polygon(&shape.outline(32).collect::<Vec<_>>(), color),
            Collider2::Mesh(mesh) => {
                let edges = (0..mesh.len() as u32).filter_map(|index| mesh.part(index));
                edges.for_each(|edge| picture.line(edge.start(), edge.end(), color));
            }
            _ => {}
        }
    }
    picture.save(&file).map_err(|error| format!("{file}: {error}"))?;
    outcome?;
    println!("It reached the far wall, and never passed through a solid or sank into one. Its path is in {file}.");
    Ok(())
}

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
