//! Bakes the game's level, and gives the linker each program's memory map.

use std::{env, fs};

/// 750 pillars of four walls each, eight units apart, with the origin between four of them.
fn level() -> boxwood::Mesh2 {
    let (mut corners, mut walls) = (Vec::new(), Vec::new());
    for pillar in 0..750 {
        let [x, y] = [pillar % 30, pillar / 30].map(|at| 8.0 * at as f32 - 100.0);
        let lean = (pillar % 7) as f32 / 10.0;
        corners.extend([[0.8, lean], [-lean, 0.8], [-0.8, -lean], [lean, -0.8]].map(|[dx, dy]| [x + dx, y + dy]));
        walls.extend((0..4).map(|side| [4 * pillar + side, 4 * pillar + (side + 1) % 4]));
    }
    boxwood::Mesh2::new(&corners, &walls).expect("the level is valid")
}

fn main() {
    fs::write(env::var("OUT_DIR").unwrap() + "/level.bin", level().as_bytes()).unwrap();

    let boards = env::var("CARGO_MANIFEST_DIR").unwrap() + "/boards";
    // Only the game fits a micro:bit. The other programs run their Cortex-M0 code on the larger board.
    if env::var("TARGET").unwrap().starts_with("thumbv6m") {
        println!("cargo::rustc-link-arg-bin=game=-L{boards}/microbit");
    }
    println!("cargo::rustc-link-arg=-L{boards}/mps2");
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rerun-if-changed=boards");
}
