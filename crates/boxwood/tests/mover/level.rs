//! Levels that are drawn once, from the side, and built in each dimension, form and frame.

use boxwood::{
    Body, Collider2, Collider3, ConvexPolygon2, Cuboid3, Hull3, Layers, Mesh2, Mesh3, Pose2, Pose3, Segment2, World2,
    World3,
};
use glam::{DQuat, DVec2, DVec3, dvec3};

pub const ONE_WAY: Layers = Layers::bit(3);

/// How blocks become bodies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// A convex body for each, and in space two side by side.
    Tiles,
    /// One surface, without the faces that blocks share.
    Mesh,
    /// Every face of every block, cut so that corners lie on their neighbours' edges.
    TJunctions,
}

/// Where a level stands in the world.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub rotation: DQuat,
    pub origin: DVec3,
}

impl Frame {
    pub fn place(&self, point: DVec3) -> [f32; 3] {
        (self.rotation * point + self.origin).as_vec3().into()
    }

    pub fn pose3(&self, point: DVec3, turn: DQuat) -> Pose3 {
        Pose3::new(self.place(point), (self.rotation * turn).as_quat().to_array())
    }
}

pub fn flat([x, y, _]: [f32; 3]) -> [f32; 2] {
    [x, y]
}

/// A convex outline, counter-clockwise. In space it is drawn out along z, and then turned about y.
#[derive(Clone, Debug)]
struct Block {
    outline: Vec<DVec2>,
    half_depth: f64,
    turn: DQuat,
    layers: Layers,
}

impl Block {
    fn at(&self, corner: DVec2, z: f64) -> DVec3 {
        self.turn * corner.extend(z)
    }

    fn edges(&self) -> impl Iterator<Item = [DVec2; 2]> {
        let count = if self.outline.len() == 2 { 1 } else { self.outline.len() };
        (0..count).map(|i| [self.outline[i], self.outline[(i + 1) % self.outline.len()]])
    }

    fn tile2(&self, frame: &Frame) -> Collider2 {
        let corners: Vec<_> = self.outline.iter().map(|it| flat(frame.place(it.extend(0.0)))).collect();
        match corners[..] {
            [start, end] => Segment2::new(start, end).unwrap().into(),
            _ => ConvexPolygon2::new(&corners).unwrap().into(),
        }
    }

    fn tile3(&self, frame: &Frame, side: f64) -> (Collider3, Pose3) {
        let low = self.outline.iter().copied().reduce(DVec2::min).unwrap();
        let high = self.outline.iter().copied().reduce(DVec2::max).unwrap();
        let (center, half_depth) = ((low + high) / 2.0, self.half_depth / 2.0);
        let pose = frame.pose3(self.at(center, side * half_depth), self.turn);
        if self.edges().all(|[from, to]| from.x == to.x || from.y == to.y) {
            return (Cuboid3::new([0.0; 3], (high - center).extend(half_depth).as_vec3()).unwrap().into(), pose);
        }
        let ends = |&corner: &DVec2| [-half_depth, half_depth].map(|z| (corner - center).extend(z).as_vec3());
        (Hull3::new(&self.outline.iter().flat_map(ends).collect::<Vec<_>>()).unwrap().into(), pose)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Level(Vec<Block>);

impl Level {
    /// Tiles of 1 by 1 whose tops are at y = 0.
    pub fn floor(from: i32, to: i32) -> Self {
        Self::default().tiles(from, to, 0.0)
    }

    pub fn tiles(self, from: i32, to: i32, top: f64) -> Self {
        (from..to).map(f64::from).fold(self, |level, x| level.slab([x, top - 1.0], [x + 1.0, top]))
    }

    pub fn slab(self, [left, bottom]: [f64; 2], [right, top]: [f64; 2]) -> Self {
        self.block(&[[left, bottom], [right, bottom], [right, top], [left, top]])
    }

    /// Tiles whose tops run from `start` for `run` along x, at a slope.
    pub fn slope(self, [x, y]: [f64; 2], run: f64, degrees: f64, tiles: u32) -> Self {
        let top = |tile: u32| {
            let along = run * f64::from(tile) / f64::from(tiles);
            [x + along, y + along * degrees.to_radians().tan()]
        };
        (0..tiles).fold(self, |level, tile| {
            let (from, to) = (top(tile), top(tile + 1));
            let bottom = from[1].min(to[1]) - 1.0;
            level.block(&[[from[0], bottom], [to[0], bottom], to, from])
        })
    }

    pub fn block(mut self, outline: &[[f64; 2]]) -> Self {
        let outline = outline.iter().map(|&corner| corner.into()).collect();
        self.0.push(Block { outline, half_depth: 8.0, turn: DQuat::IDENTITY, layers: Layers::DEFAULT });
        self
    }

    fn with_last(mut self, change: impl FnOnce(&mut Block)) -> Self {
        change(self.0.last_mut().unwrap());
        self
    }

    /// Turns the last block about y.
    pub fn turned(self, degrees: f64) -> Self {
        self.with_last(|block| block.turn = DQuat::from_rotation_y(degrees.to_radians()))
    }

    /// Sets how far the last block reaches along z, to either side.
    pub fn deep(self, half_depth: f64) -> Self {
        self.with_last(|block| block.half_depth = half_depth)
    }

    pub fn one_way(self) -> Self {
        self.with_last(|block| block.layers = ONE_WAY)
    }

    /// The edges of the blocks in some layers, each with its block.
    fn edges(&self, form: Form, layers: Layers) -> Vec<(&Block, [DVec2; 2])> {
        let blocks = self.0.iter().filter(|block| block.layers == layers);
        let all: Vec<_> = blocks.flat_map(|block| block.edges().map(move |edge| (block, edge))).collect();
        let is_shared =
            |[from, to]: [DVec2; 2]| form == Form::Mesh && all.iter().any(|(_, other)| *other == [to, from]);
        all.iter().copied().filter(|&(_, edge)| !is_shared(edge)).collect()
    }

    pub fn world2(&self, form: Form, frame: &Frame) -> World2 {
        let mut world = World2::new();
        let mut add = |shape: Collider2, layers| {
            world.insert(world.len() as u64, shape, Pose2::IDENTITY, Body::fixed().layers(layers)).unwrap();
        };
        if form == Form::Tiles {
            self.0.iter().for_each(|block| add(block.tile2(frame), block.layers));
            return world;
        }
        for layers in [Layers::DEFAULT, ONE_WAY] {
            let mut ends = Vec::new();
            for (_, [from, to]) in self.edges(form, layers) {
                let shares: &[f64] = if form == Form::Mesh { &[0.0, 1.0] } else { &[0.0, 0.7, 1.0, 0.3] };
                ends.extend(shares.iter().map(|&share| flat(frame.place(from.lerp(to, share).extend(0.0)))));
            }
            let edges: Vec<_> = (0..ends.len() as u32 / 2).map(|edge| [2 * edge, 2 * edge + 1]).collect();
            add(Mesh2::new(&ends, &edges).unwrap().into(), layers);
        }
        world
    }

    pub fn world3(&self, form: Form, frame: &Frame) -> World3 {
        let mut world = World3::new();
        let mut add = |(shape, pose): (Collider3, Pose3), layers| {
            world.insert(world.len() as u64, shape, pose, Body::fixed().layers(layers)).unwrap();
        };
        if form == Form::Tiles {
            self.0
                .iter()
                .for_each(|block| [-1.0, 1.0].into_iter().for_each(|it| add(block.tile3(frame, it), block.layers)));
            return world;
        }
        for layers in [Layers::DEFAULT, ONE_WAY] {
            let mut corners = Vec::new();
            for (block, [from, to]) in self.edges(form, layers) {
                let cut = if form == Form::Mesh { 1.0 } else { 0.3 };
                for (start, end, side) in [(0.0, 1.0, 1.0), (0.0, cut, -1.0), (cut, 1.0, -1.0)] {
                    let corner = |share, z| block.at(from.lerp(to, share), z * side * block.half_depth);
                    let quad = [corner(start, 0.0), corner(end, 0.0), corner(end, 1.0), corner(start, 1.0)];
                    corners.extend([0, 1, 2, 0, 2, 3].map(|index| frame.place(quad[index])));
                }
            }
            let triangles: Vec<_> = (0..corners.len() as u32 / 3).map(|it| [0, 1, 2].map(|i| 3 * it + i)).collect();
            add((Mesh3::new(&corners, &triangles).unwrap().into(), Pose3::IDENTITY), layers);
        }
        world
    }
}

/// Upright and turned, each at the origin and far from it.
pub fn frames(dimensions: usize) -> [Frame; 4] {
    let axis = if dimensions == 2 { DVec3::Z } else { dvec3(1.0, -2.0, 3.0).normalize() };
    let far = dvec3(3000.0, 1000.0, if dimensions == 2 { 0.0 } else { -2000.0 });
    [(0.0, DVec3::ZERO), (2.2, DVec3::ZERO), (0.0, far), (-0.7, far)]
        .map(|(angle, origin)| Frame { rotation: DQuat::from_axis_angle(axis, angle), origin })
}
