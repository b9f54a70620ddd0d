//! A level's mesh, its floors, and the size of the characters that suit it.

use std::path::Path;

use boxwood::{Aabb3, Mesh3};
use fastrand::Rng;
use glam::{Vec3, vec3};

use crate::{Result, support::obj::Obj, town};

/// The floor that a crowd takes, in squared heights: 2.5 for each of a thousand.
const CROWD_AREA: f32 = 2500.0;

/// The cosine of the steepest face that characters are put on.
const FLOOR: f32 = 0.8;

pub struct Level {
    pub mesh: Mesh3,
    pub triangles: Vec<[Vec3; 3]>,
    /// The height of a character.
    pub height: f32,
    /// Whether it was given a floor. Then its walls have no back and front.
    pub is_plan: bool,
    /// The triangles that face up, each with the area of it and of those before it.
    floors: Vec<(usize, f64)>,
}

/// A triangle's normal by its winding, as long as its area.
pub fn area_vector([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a) / 2.0
}

fn floors(triangles: &[[Vec3; 3]]) -> Vec<(usize, f64)> {
    let areas = triangles.iter().map(|&triangle| area_vector(triangle).as_dvec3()).enumerate();
    let level = areas.filter(|(_, area)| area.y > f64::from(FLOOR) * area.length());
    let running = |total: &mut f64, (index, area): (usize, glam::DVec3)| {
        *total += area.y;
        Some((index, *total))
    };
    level.scan(0.0, running).collect()
}

fn halves([a, b, c, d]: [Vec3; 4]) -> [[Vec3; 3]; 2] {
    [[a, b, c], [a, c, d]]
}

/// A file's faces, wound so that some face up. If none can, it is a plan: it gets a fenced floor, and its lines become walls.
fn read(path: &Path, height: Option<f32>) -> Result<(Vec<[Vec3; 3]>, bool)> {
    let obj = Obj::read(path)?;
    let corner = |index: u32| Vec3::from(obj.vertices[index as usize]);
    let mut triangles: Vec<_> = obj.triangles().into_iter().map(|triangle| triangle.map(corner)).collect();
    if floors(&triangles).is_empty() {
        triangles.iter_mut().for_each(|triangle| triangle.reverse());
    }
    let is_plan = floors(&triangles).is_empty();
    if is_plan {
        let Aabb3 { min, max } = Aabb3::from_points(obj.vertices.iter().copied());
        let floor = [[min, min], [min, max], [max, max], [max, min]].map(|[x, z]| vec3(x[0], min[1], z[2]));
        let area = (max[0] - min[0]) * (max[2] - min[2]);
        let rise = Vec3::Y * 1.2 * height.unwrap_or((area / CROWD_AREA).sqrt());
        let fence = (0..4).map(|side| [floor[side], floor[(side + 1) % 4]]);
        for [a, b] in obj.edges().into_iter().map(|edge| edge.map(corner)).chain(fence) {
            triangles.extend(halves([a, b, b + rise, a + rise]));
        }
        triangles.extend(halves(floor));
    }
    Ok((triangles, is_plan))
}

impl Level {
    /// The level in a file, or the town.
    pub fn new(path: Option<&Path>, height: Option<f32>) -> Result<Self> {
        let (triangles, is_plan) = path.map_or_else(|| Ok((town::generate(), false)), |path| read(path, height))?;
        let floors = floors(&triangles);
        let Some(&(_, area)) = floors.last().filter(|(_, area)| (1e-12..1e24).contains(area)) else {
            let name = path.unwrap_or(Path::new("town")).display();
            return Err(format!("{name}: seen from above, with y up, it has no area to walk on, or too much").into());
        };
        let indices: Vec<_> = (0..triangles.len() as u32).map(|it| [3 * it, 3 * it + 1, 3 * it + 2]).collect();
        let mesh = Mesh3::new(triangles.as_flattened(), &indices)?;
        Ok(Self { mesh, triangles, height: height.unwrap_or((area as f32 / CROWD_AREA).sqrt()), is_plan, floors })
    }

    /// A point of a floor. All are as likely.
    pub fn random_spot(&self, rng: &mut Rng) -> Vec3 {
        let share = rng.f64() * self.floors[self.floors.len() - 1].1;
        let [a, b, c] = self.triangles[self.floors[self.floors.partition_point(|floor| floor.1 < share)].0];
        a.lerp(b.lerp(c, rng.f32()), rng.f32().sqrt())
    }
}
