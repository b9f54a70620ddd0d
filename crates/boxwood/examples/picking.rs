//! Picks the triangle under each pixel with `cast_with`, and draws the distances as a depth image.
//!
//! `cargo run --release --example picking [FILE]` writes `depth.png`, or FILE.

use std::f32::consts::TAU;

use boxwood::prelude::*;
use boxwood::{Aabb3, Bvh3, Ray3};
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

/// The `t` at which a ray meets a triangle: it passes on the same side of all three edges.
fn intersect(ray: &Ray3, triangle: [Vec3; 3]) -> Option<f32> {
    let [a, b, c] = triangle.map(|corner| corner - Vec3::from(ray.origin()));
    let direction = Vec3::from(ray.direction());
    let sides = vec3(direction.dot(a.cross(b)), direction.dot(b.cross(c)), direction.dot(c.cross(a)));
    let normal = (b - a).cross(c - a);
    (sides.min_element() >= 0.0 || sides.max_element() <= 0.0).then(|| normal.dot(a) / normal.dot(direction))
}

fn main() -> anyhow::Result<()> {
    let rings = [(-1.6, -0.7), (0.0, 0.9), (1.6, -0.7)];
    let mesh =
        Vec::from_iter(rings.iter().flat_map(|&(x, tilt)| torus(1.3 * x * Vec3::X, Quat::from_rotation_x(tilt))));
    let mut tree = Bvh3::new();
    tree.rebuild((0..).zip(mesh.iter().copied().map(Aabb3::from_points)))?;
    tree.optimize();

    let mut pixels = Vec::new();
    for pixel in 0..WIDTH * HEIGHT {
        let (x, y) = ((pixel % WIDTH) as f32 - WIDTH as f32 / 2.0, HEIGHT as f32 / 2.0 - (pixel / WIDTH) as f32);
        let ray = Ray3::new(EYE, vec3(x + 0.5, y + 0.5, -(WIDTH as f32)).normalize());
        let hit = tree.cast_with(ray, |id, _best_t| intersect(&ray, mesh[id as usize]));
        pixels.push(hit.map_or(0, |hit| (255.0 - 45.0 * (hit.t - 7.0)) as u8));

        if pixel % 1009 == 0 {
            let scanned = mesh.iter().filter_map(|&triangle| intersect(&ray, triangle)).reduce(f32::min);
            let (found, scanned) = (hit.map_or(0.0, |hit| hit.t), scanned.unwrap_or(0.0));
            assert!((found - scanned).abs() < 1e-4, "pixel {pixel}: {found}, but {scanned} over all triangles");
        }
    }

    let path = std::env::args().nth(1).unwrap_or("depth.png".into());
    let mut image = png::Encoder::new(std::fs::File::create(&path)?, WIDTH, HEIGHT).write_header()?;
    image.write_image_data(&pixels)?;
    image.finish()?;
    println!("{path}: {} pixels show one of {} triangles", pixels.iter().filter(|&&grey| grey > 0).count(), mesh.len());
    Ok(())
}
