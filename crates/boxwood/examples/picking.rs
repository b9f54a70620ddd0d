//! Picks the triangle under each pixel with a `Mesh3`, and draws it by its distance and its slant.
//!
//! `cargo run --release --example picking [FILE]` writes `depth.png`, or FILE.

use std::f32::consts::TAU;

use boxwood::{Mesh3, Ray3, RayHit3};
use glam::{Quat, Vec3, vec3};

const WIDTH: u32 = 640;
const HEIGHT: u32 = 400;
const EYE: Vec3 = vec3(0.0, 0.0, 9.0);

/// A ring of triangles.
fn torus(center: Vec3, turn: Quat) -> impl Iterator<Item = [Vec3; 3]> {
    const STEPS: u32 = 64;
    let corner = move |i: u32, j: u32| {
        let [around, across] = [i, j].map(|step| (step % STEPS) as f32 * TAU / STEPS as f32);
        center + turn * Quat::from_rotation_z(around) * vec3(1.6 + 0.5 * across.cos(), 0.0, 0.5 * across.sin())
    };
    (0..STEPS * STEPS).map(|quad| (quad / STEPS, quad % STEPS)).flat_map(move |(i, j)| {
        let [a, b, c, d] = [corner(i, j), corner(i + 1, j), corner(i + 1, j + 1), corner(i, j + 1)];
        [[a, b, c], [a, c, d]]
    })
}

fn main() -> anyhow::Result<()> {
    let rings = [(-1.6, -0.7), (0.0, 0.9), (1.6, -0.7)];
    let rings = rings.iter().flat_map(|&(x, tilt)| torus(1.3 * x * Vec3::X, Quat::from_rotation_x(tilt)));
    // Triangles need not share indices: a mesh finds its neighbours by position.
    let corners = Vec::from_iter(rings.flatten());
    let triangles = Vec::from_iter((0..corners.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]));
    let mesh = Mesh3::new(&corners, &triangles)?;

    let mut pixels = Vec::new();
    for pixel in 0..WIDTH * HEIGHT {
        let (x, y) = ((pixel % WIDTH) as f32 - WIDTH as f32 / 2.0, HEIGHT as f32 / 2.0 - (pixel / WIDTH) as f32);
        let ray = Ray3::new(EYE, vec3(x + 0.5, y + 0.5, -(WIDTH as f32)).normalize());
        // The hit also has the triangle's index, as `part`, and the point.
        let shade = |hit: RayHit3| (255.0 - 30.0 * (hit.t - 7.0)) * (0.4 + 0.6 * hit.normal[2].abs());
        pixels.push(mesh.cast_ray(&ray).map_or(0, |hit| shade(hit) as u8));
    }

    let path = std::env::args().nth(1).unwrap_or("depth.png".into());
    let mut image = png::Encoder::new(std::fs::File::create(&path)?, WIDTH, HEIGHT).write_header()?;
    image.write_image_data(&pixels)?;
    image.finish()?;
    println!("{path}: {} pixels show one of {} triangles", pixels.iter().filter(|&&grey| grey > 0).count(), mesh.len());
    Ok(())
}
