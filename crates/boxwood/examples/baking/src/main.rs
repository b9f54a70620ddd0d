//! Queries a level that `build.rs` baked, where it lies in the program: nothing is parsed, built or allocated.

use boxwood_core::{Circle2, Collide2, Mesh2, include_baked};

static LEVEL: &[u8] = include_baked!(concat!(env!("OUT_DIR"), "/level.bin"));

fn main() -> Result<(), Box<dyn core::error::Error>> {
    let level = Mesh2::from_bytes(LEVEL)?;
    let ball = Circle2::new([0.0, 0.0], 1.0)?;
    let hit = ball.sweep([30.0, 40.0], &level).ok_or("the arena has a hole")?;
    println!("{} walls in {} bytes; the ball meets wall {} at {:?}", level.len(), LEVEL.len(), hit.part, hit.point);
    Ok(())
}
