//! Bakes the levels, and gives the linker each program's memory map.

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

/// Gentle hills over 16 by 16 squares, each two units wide, about the origin.
fn hills() -> boxwood::Mesh3 {
    let corner = |at: u32| [2.0 * (at % 17) as f32 - 16.0, (at * at % 7) as f32 / 10.0, 2.0 * (at / 17) as f32 - 16.0];
    let squares = (0..16 * 17).filter(|at| at % 17 < 16);
    let triangles = Vec::from_iter(squares.flat_map(|at| [[at, at + 17, at + 1], [at + 1, at + 17, at + 18]]));
    boxwood::Mesh3::new(&Vec::from_iter((0..17 * 17).map(corner)), &triangles).expect("the hills are valid")
}

fn main() {
    let save = |name: &str, bytes: &[u8]| fs::write(env::var("OUT_DIR").unwrap() + "/" + name, bytes).unwrap();
    let level = level();
    let wall_boxes = (0..level.len() as u32).filter_map(|wall| Some((wall, level.part(wall)?.aabb())));
    save("level.bin", level.as_bytes());
    save("wall_boxes.bin", boxwood::BakedBvh2::new(wall_boxes).expect("the boxes are valid").as_bytes());
    save("hills.bin", hills().as_bytes());

    let boards = env::var("CARGO_MANIFEST_DIR").unwrap() + "/boards";
    // Only the game fits a micro:bit. The other programs run their Cortex-M0 code on the larger board.
    if env::var("TARGET").unwrap().starts_with("thumbv6m") {
        println!("cargo::rustc-link-arg-bin=game=-L{boards}/microbit");
    }
    println!("cargo::rustc-link-arg=-L{boards}/mps2");
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rerun-if-changed=boards");
}
