//! The scenes, and the queries and motions that are made from them.

use std::{array, path::Path};

use boxwood::{Aabb, ClipDepth, Frustum, Projection, Sphere};
use boxwood_peers::{Motion, Shot};
use boxwood_testkit::{Rng, obj::Obj, scenes};

/// The eight scenes of the main rows. The last three are levels, read from files.
pub const STANDARD: &[&str] =
    &["crowd-3d-10k", "crowd-3d-100k", "crowd-2d-10k", "mixed-3d-10k", "mixed-2d-10k", "dungeon", "zdm2", "railroads"];

/// The same, with two levels the size of a prop or a room, which stay in the caches.
pub const WITH_CUTS: &[&str] = &[
    "crowd-3d-10k",
    "crowd-3d-100k",
    "crowd-2d-10k",
    "mixed-3d-10k",
    "mixed-2d-10k",
    "dungeon",
    "zdm2",
    "railroads",
    "dungeon-2000",
    "zdm2-3000",
];

const QUERIES: usize = 10_000;

/// "Near an item" is within this many median sizes of it, along each axis.
const NEAR: f32 = 6.0;

/// A scene of either dimension.
#[derive(Debug)]
pub enum AnyScene {
    Flat(Scene<2>),
    Solid(Scene<3>),
}

impl AnyScene {
    /// Generates a scene from a name such as `crowd-3d-10k`.
    pub fn generated(name: &str) -> Result<Self, String> {
        let count = |text: &str| text.replace('k', "000").replace('m', "000000").parse().ok();
        let scene = match name.rsplitn(3, '-').collect::<Vec<_>>()[..] {
            [items, "2d", kind] => count(items).and_then(|count| Scene::generated(kind, count)).map(Self::Flat),
            [items, "3d", kind] => count(items).and_then(|count| Scene::generated(kind, count)).map(Self::Solid),
            _ => None,
        };
        scene.ok_or_else(|| format!("no scene is called {name:?}"))
    }

    /// Generates a scene, or reads a level if there is a folder of them. `zdm2-3000` is a [`cut`] of `zdm2`.
    pub fn named(name: &str, levels: Option<&Path>) -> Result<Option<Self>, String> {
        let (level, count) = match name.split_once('-').map(|(level, count)| (level, count.parse())) {
            None => (name, usize::MAX),
            Some((level, Ok(count))) => (level, count),
            Some(_) => return Self::generated(name).map(Some),
        };
        let Some(folder) = levels else { return Ok(None) };
        let boxes = cut(&Obj::read(folder.join(level).with_extension("obj"))?.boxes(), count);
        Ok(Some(if scenes::bounds(&boxes).size()[1] == 0.0 {
            Self::Flat(Scene::new(boxes.iter().map(|aabb| aabb.project(Projection::Xz)).collect()))
        } else {
            Self::Solid(Scene::new(boxes))
        }))
    }
}

/// The `count` boxes that are nearest to the middle one of the list, in their own order.
fn cut(boxes: &[Aabb<3>], count: usize) -> Vec<Aabb<3>> {
    let distance =
        |index: usize| Aabb::from_point(boxes[index].center()).distance_sq_to_point(boxes[boxes.len() / 2].center());
    let mut kept = Vec::from_iter(0..boxes.len());
    if count < boxes.len() {
        kept.select_nth_unstable_by_key(count, |&index| (distance(index).to_bits(), index));
        kept.truncate(count);
        kept.sort_unstable();
    }
    kept.into_iter().map(|index| boxes[index]).collect()
}

/// Some boxes. Every query and motion is seeded, and scaled to the median box.
#[derive(Debug)]
pub struct Scene<const D: usize> {
    /// The items, whose ids are their indices.
    pub boxes: Vec<Aabb<D>>,
    /// The median of their longest sides.
    pub size: f32,
}

impl<const D: usize> Scene<D> {
    /// A scene of `boxes`.
    pub fn new(boxes: Vec<Aabb<D>>) -> Self {
        Self { size: scenes::median_size(&boxes), boxes }
    }

    fn generated(kind: &str, count: usize) -> Option<Self> {
        let generate = match scenes::all().into_iter().find(|&(name, _)| name == kind) {
            Some((_, generate)) => generate,
            None if kind == "lattice" => lattice,
            None => return None,
        };
        Some(Self::new(generate(count)))
    }

    /// A point of some item, moved by up to `sizes` median sizes along each axis.
    pub fn near_item(&self, rng: &mut Rng, sizes: f32) -> [f32; D] {
        let item = rng.pick(&self.boxes);
        rng.point_in(item.expanded(sizes * self.size))
    }

    /// Points near items.
    pub fn points(&self) -> Vec<[f32; D]> {
        sample(QUERIES, |rng| self.near_item(rng, NEAR))
    }

    /// Cubes of twice the median size, centred within one size of an item.
    pub fn cubes(&self) -> Vec<Aabb<D>> {
        sample(QUERIES, |rng| Aabb::from_point(self.near_item(rng, 1.0)).expanded(self.size))
    }

    /// The spheres that fit in [`Self::cubes`].
    pub fn spheres(&self) -> Vec<Sphere<D>> {
        self.cubes().iter().map(|cube| Sphere::new(cube.center(), self.size)).collect()
    }

    /// Rays from near one item that reach a point of another at t = 1.
    pub fn shots(&self) -> Vec<Shot<D>> {
        sample(QUERIES, |rng| {
            let (from, to) = (self.near_item(rng, NEAR), self.near_item(rng, 0.0));
            (from, array::from_fn(|axis| to[axis] - from[axis]))
        })
    }

    /// Level cameras near items, which see 90° across and twenty sizes ahead. None in 2D.
    pub fn frusta(&self) -> Vec<Frustum> {
        let (near, far) = (0.1 * self.size, 20.0 * self.size);
        let depth = far / (far - near);
        let camera = |rng: &mut Rng| {
            let eye = self.near_item(rng, NEAR);
            let (sin, cos) = rng.range(0.0, std::f32::consts::TAU).sin_cos();
            let row = |along: [f32; 3], offset: f32| {
                [along[0], along[1], along[2], offset - along.iter().zip(eye).map(|(a, e)| a * e).sum::<f32>()]
            };
            let ahead = [sin, 0.0, cos];
            let rows = [
                row([cos, 0.0, -sin], 0.0),
                row([0.0, 16.0 / 9.0, 0.0], 0.0),
                row(ahead.map(|x| x * depth), -near * depth),
                row(ahead, 0.0),
            ];
            Frustum::from_view_projection(array::from_fn(|i| rows[i % 4][i / 4]), ClipDepth::ZeroToOne)
        };
        sample(if D == 3 { QUERIES / 10 } else { 0 }, camera)
    }

    /// One item in `one_in` keeps a velocity of up to a tenth of the median size along each axis.
    pub fn drift(&self, one_in: usize, frames: usize) -> Motion<D> {
        let (mut rng, speed) = (Rng::new(5), 0.1 * self.size);
        let velocities = (0..self.boxes.len() as u32).step_by(one_in).map(|id| (id, rng.point(-speed, speed)));
        Motion { velocities: velocities.collect(), frames, swing: frames }
    }

    /// The scene after every item has drifted for `frames`.
    pub fn drifted(&self, frames: usize) -> Self {
        let moved =
            |&(id, velocity): &(u32, [f32; D])| self.boxes[id as usize].translated(velocity.map(|v| v * frames as f32));
        Self { boxes: self.drift(1, frames).velocities.iter().map(moved).collect(), size: self.size }
    }

    /// Each cube of a lattice steps to and fro inside its own block.
    pub fn shuffle(&self, frames: usize) -> Motion<D> {
        let inward = |aabb: &Aabb<D>| aabb.min.map(|x| if x % BLOCK < BLOCK / 2.0 { 1.0 } else { -1.0 });
        Motion { velocities: (0..).zip(self.boxes.iter().map(inward)).collect(), frames, swing: 2 }
    }

    /// Cubes of a block's size that end on no whole number, so that open and closed boxes agree.
    pub fn blocks(&self) -> Vec<Aabb<D>> {
        sample(QUERIES, |rng| {
            let corner = self.near_item(rng, BLOCK).map(|x| x.floor().max(0.0) + 0.5);
            Aabb::new(corner, corner.map(|x| x + BLOCK))
        })
    }

    /// `count` cubes of the median size near items, and then the items themselves.
    pub fn with_movers(&self, count: usize) -> Self {
        let mut boxes = sample(count, |rng| Aabb::from_point(self.near_item(rng, NEAR)).expanded(self.size / 2.0));
        boxes.extend(&self.boxes);
        Self { boxes, size: self.size }
    }
}

fn sample<T>(count: usize, mut one: impl FnMut(&mut Rng) -> T) -> Vec<T> {
    let mut rng = Rng::new(4);
    (0..count).map(|_| one(&mut rng)).collect()
}

/// The side of the block that each cube of a lattice has to itself.
const BLOCK: f32 = 4.0;

/// Disjoint unit cubes at whole coordinates, which is all that oktree can hold.
fn lattice<const D: usize>(count: usize) -> Vec<Aabb<D>> {
    let mut rng = Rng::new(6);
    let side = ((2 * count) as f32).powf(1.0 / D as f32).ceil() as usize;
    let mut blocks: Vec<usize> = (0..side.pow(D as u32)).collect();
    rng.shuffle(&mut blocks);
    let cube = |&block: &usize| {
        let along = |axis| (block / side.pow(axis as u32) % side) as f32 * BLOCK + rng.range(0.0, BLOCK).floor();
        let corner: [f32; D] = array::from_fn(along);
        Aabb::new(corner, corner.map(|x| x + 1.0))
    };
    blocks[..count].iter().map(cube).collect()
}
