//! Bakes the level, once, on the machine that builds the game.

use std::{env, error::Error, f32::consts::TAU, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    // A round arena. A real script reads the level editor's file here, and names it in `rerun-if-changed`.
    let corners = Vec::from_iter((0..360).map(|step| step as f32 * TAU / 360.0).map(|a| [20.0 * a.cos(), 20.0 * a.sin()]));
    let walls = Vec::from_iter((0..360).map(|corner| [corner, (corner + 1) % 360]));

    let level = boxwood::Mesh2::new(&corners, &walls)?;
    fs::write(Path::new(&env::var("OUT_DIR")?).join("level.bin"), level.as_bytes())?;
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
