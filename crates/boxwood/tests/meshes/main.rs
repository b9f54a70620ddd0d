//! Meshes and baked trees.

mod baking;
mod bytes;
mod ghosts;
mod grazes;
mod instances;
mod rays;
mod real_levels;
mod scans;

use boxwood::Mesh3;

/// The unit square on y = 0, as two triangles.
const SQUARE: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 0.0, 1.0], [0.0, 0.0, 1.0]];

fn square() -> Mesh3 {
    Mesh3::new(&SQUARE, &[[0, 1, 2], [0, 2, 3]]).unwrap()
}

const UP: [f32; 3] = [0.0, 1.0, 0.0];
const DOWN: [f32; 3] = [0.0, -1.0, 0.0];

fn is_near<const D: usize>(a: [f32; D], b: [f32; D], tolerance: f32) -> bool {
    (0..D).all(|i| (a[i] - b[i]).abs() <= tolerance)
}
