//! Generated levels, with y up.

use std::array;

use boxwood::internal::space::{Corners, Dim, Space};
use boxwood::{Aabb, BakedMesh};

use crate::Rng;
use crate::obj::Obj;

/// The input of a mesh.
#[derive(Clone, Debug, Default)]
pub struct Level<const D: usize> {
    /// Positions.
    pub vertices: Vec<[f32; D]>,
    /// Triangles or edges, as indices.
    pub parts: Vec<[u32; D]>,
}

/// Parts that share no index.
impl<const D: usize> FromIterator<Corners<D>> for Level<D> {
    fn from_iter<I: IntoIterator<Item = Corners<D>>>(parts: I) -> Self {
        let vertices = Vec::from_iter(parts.into_iter().flatten());
        Self {
            parts: (0..vertices.len() as u32).step_by(D).map(|at| array::from_fn(|i| at + i as u32)).collect(),
            vertices,
        }
    }
}

impl<const D: usize> Level<D> {
    /// The corners of each part.
    pub fn corners(&self) -> impl Iterator<Item = Corners<D>> + Clone {
        self.parts.iter().map(|part| part.map(|index| self.vertices[index as usize]))
    }

    /// Each part's index and box.
    pub fn boxes(&self) -> impl Iterator<Item = (u32, Aabb<D>)> {
        (0..).zip(self.corners().map(Aabb::from_points))
    }

    /// The mesh, which must be valid.
    pub fn bake(&self) -> BakedMesh<D>
    where
        Dim<D>: Space<D>,
    {
        BakedMesh::new(&self.vertices, &self.parts).unwrap()
    }

    /// The level with each vertex moved.
    #[must_use]
    pub fn mapped(&self, mapping: impl FnMut([f32; D]) -> [f32; D]) -> Self {
        Self { vertices: self.vertices.iter().copied().map(mapping).collect(), parts: self.parts.clone() }
    }

    /// The floor y = 0 of unit cells, from 0 to `cells` on each other axis.
    pub fn floor(cells: u32) -> Self {
        let (side, rows) = (cells + 1, if D == 2 { 1 } else { cells });
        let vertex = |at: u32| array::from_fn(|i| [at % side, 0, at / side][i] as f32);
        let mut parts = Vec::new();
        for (x, z) in (0..rows).flat_map(|z| (0..cells).map(move |x| (x, z))) {
            let [a, b, c, d] = [0, 1, side + 1, side].map(|offset| z * side + x + offset);
            let halves = if (x + z) % 3 == 0 && D == 3 { [[a, b, d], [b, c, d]] } else { [[a, b, c], [a, c, d]] };
            parts.extend(halves[..D - 1].iter().map(|half| array::from_fn(|i| half[i])));
        }
        Self { vertices: (0..side.pow(D as u32 - 1)).map(vertex).collect(), parts }
    }

    /// A floor with hills.
    pub fn terrain(rng: &mut Rng, cells: u32) -> Self {
        Self::floor(cells).mapped(|point| array::from_fn(|i| point[i] + rng.range(-0.3, 0.3) * [1.0, 2.0, 1.0][i]))
    }

    /// The closed surface of the cube from -1 to 1, with `cells` along each side. Faces share positions, not indices.
    pub fn cube(cells: u32) -> Self {
        let face = Self::floor(cells).mapped(|point| point.map(|x| 2.0 * x / cells as f32 - 1.0));
        let turned = |turn: usize| {
            let side = move |point: [f32; D], i: usize| if i == 1 && turn >= D { 1.0 } else { point[i] };
            face.corners().map(move |part| part.map(|point| array::from_fn(|i| side(point, (i + turn) % D))))
        };
        (0..2 * D).flat_map(turned).collect()
    }

    /// A closed and bumpy surface, between 1 and 2 from the origin, of which all can be seen from there.
    pub fn blob(cells: u32) -> Self {
        Self::cube(cells).mapped(|point| {
            let seed = point.iter().fold(0, |seed, x| Rng::new(seed ^ u64::from((x + 0.0).to_bits())).u64());
            let scale = Rng::new(seed).range(1.4, 1.6) / point.iter().map(|x| x * x).sum::<f32>().sqrt();
            point.map(|x| x * scale)
        })
    }

    /// Boxes at whole coordinates on a floor, which cut each other, share faces and make T-junctions.
    pub fn blocks(rng: &mut Rng, count: usize) -> Self {
        let mut parts = Vec::from_iter(Self::floor(3).mapped(|point| point.map(|x| 4.0 * x)).corners());
        for _ in 0..count {
            let half: [f32; D] = array::from_fn(|_| rng.pick(&[0.5, 1.0, 2.0]));
            let low: [f32; D] = array::from_fn(|i| rng.below(if i == 1 { 2 } else { 10 }) as f32);
            parts.extend(Self::cube(1).mapped(|x| array::from_fn(|i| low[i] + (x[i] + 1.0) * half[i])).corners());
        }
        parts.into_iter().collect()
    }

    /// Unrelated parts of very uneven size.
    pub fn soup(rng: &mut Rng, count: usize) -> Self {
        let part = |_| {
            let (center, size) = (rng.point::<D>(-6.0, 6.0), rng.pick(&[0.05, 0.5, 1.0, 1.0, 8.0]));
            array::from_fn(|_| center.map(|x| x + rng.range(-size, size)))
        };
        (0..count).map(part).collect()
    }

    /// The same surface as a careless tool exports it: unwelded and shuffled, with parts that are flipped, repeated, of no
    /// size, or cut in two at T-junctions, and with slivers along edges.
    #[must_use]
    pub fn dirty(&self, rng: &mut Rng) -> Self {
        let mut parts = Vec::new();
        for mut part in self.corners() {
            rng.shuffle(&mut part);
            let with = |corner: usize, point| array::from_fn(|i| if i == corner { point } else { part[i] });
            let middle = array::from_fn(|i| 0.5 * part[0][i] + 0.5 * part[1][i]);
            match rng.below(8) {
                0 => parts.extend([part, array::from_fn(|i| part[D - 1 - i])]),
                1 => parts.extend([part, with(0, part[1])]),
                2 => parts.extend([with(0, middle), with(1, middle)]),
                3 => parts.extend([with(0, middle), with(1, middle), with(D - 1, middle)]),
                _ => parts.push(part),
            }
        }
        rng.shuffle(&mut parts);
        parts.into_iter().collect()
    }

    /// One small level of each kind, clean and dirty.
    pub fn all(rng: &mut Rng) -> Vec<Self> {
        let cells = if D == 2 { 40 } else { 6 };
        let blob = Self::blob(cells / 2).mapped(|point| point.map(|x| 3.0 * x));
        let mut levels = vec![Self::floor(cells), Self::terrain(rng, cells), blob, Self::blocks(rng, 6)];
        levels.extend(levels.clone().iter().map(|level| level.dirty(rng)));
        levels.push(Self::soup(rng, 70));
        levels
    }
}

/// The faces of a file, as triangles.
impl From<&Obj> for Level<3> {
    fn from(obj: &Obj) -> Self {
        Self { vertices: obj.vertices.clone(), parts: obj.triangles() }
    }
}

/// The edges of a file, seen from above.
impl From<&Obj> for Level<2> {
    fn from(obj: &Obj) -> Self {
        Self { vertices: obj.vertices.iter().map(|&[x, _, z]| [x, z]).collect(), parts: obj.edges() }
    }
}
