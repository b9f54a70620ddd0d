//! Gives the linker each program's memory map.

use std::env;

fn main() {
    let boards = env::var("CARGO_MANIFEST_DIR").unwrap() + "/boards";
    // Only the game fits a micro:bit. The other programs run their Cortex-M0 code on the larger board.
    if env::var("TARGET").unwrap().starts_with("thumbv6m") {
        println!("cargo::rustc-link-arg-bin=game=-L{boards}/microbit");
    }
    println!("cargo::rustc-link-arg=-L{boards}/mps2");
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rerun-if-changed=boards");
}
