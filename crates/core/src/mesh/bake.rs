//! Making a mesh's block.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use boxwood_geom::Aabb;
use boxwood_geom::internal::baked::{LeU32, Writer};
use boxwood_geom::internal::{Fault, SimdAabb};

use super::leaf::{LeafLink, ORDERS, PAIRS, Place, Tag, WINDOW, rows};
use super::pairing::{Half, pair_up, weld};
use super::stored::StoredMesh;
use crate::MAX_CAPACITY;
use crate::baked::{BakedTree, Goal};
use crate::space::vector::is_finite;
use crate::space::{Dim, Space};

/// The bytes of a part that a bake tries to stay within. Triangles that share no edges take more.
const BYTES_A_PART: usize = 48;

/// Why a mesh cannot be baked.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "hidden, and the fields explain themselves")]
pub enum MeshFault {
    /// A part names a vertex that there is not.
    Index { noun: &'static str, part: usize, index: u32, vertices: usize },
    /// A part has a vertex that is not finite.
    Vertex { noun: &'static str, part: u32, index: u32, fault: Fault },
    /// There are more parts than a mesh holds.
    TooMany { noun: &'static str, parts: usize },
}

impl fmt::Display for MeshFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Index { noun, part, index, vertices } => {
                write!(f, "{noun} {part}: index {index} is out of range, as there are {vertices} vertices")
            }
            Self::Vertex { noun, part, index, fault } => write!(f, "{noun} {part}: {fault}, in vertex {index}"),
            Self::TooMany { noun, parts } => {
                write!(f, "{parts} {noun}s are too many: a mesh holds {MAX_CAPACITY}, in less than 4 GiB")
            }
        }
    }
}

/// The block of a mesh, at no particular alignment.
pub fn bake_mesh<const D: usize>(vertices: &[[f32; D]], parts: &[[u32; D]]) -> Result<Vec<u8>, MeshFault>
where
    Dim<D>: Space<D>,
{
    let noun = if D == 2 { "edge" } else { "triangle" };
    let too_many = MeshFault::TooMany { noun, parts: parts.len() };
    if parts.len() > MAX_CAPACITY {
        return Err(too_many);
    }
    let (mut boxes, mut kept) = (Vec::with_capacity(parts.len()), Vec::with_capacity(parts.len()));
    for (part, indices) in parts.iter().enumerate() {
        let mut corners = [[0.0; D]; D];
        for (corner, &index) in corners.iter_mut().zip(indices) {
            let out_of_range = MeshFault::Index { noun, part, index, vertices: vertices.len() };
            *corner = *vertices.get(index as usize).ok_or(out_of_range)?;
            if !is_finite(*corner)
                && let Some(fault) = Fault::non_finite_in("position", corner)
            {
                return Err(MeshFault::Vertex { noun, part: part as u32, index, fault });
            }
        }
        boxes.push(corners.into_iter().map(Aabb::from_point).fold(Aabb::EMPTY, Aabb::union));
        if Dim::has_size(corners) {
            kept.push(part as u32);
        }
    }
    let (vertices, welded) = weld(vertices);
    let parts: Vec<[u32; D]> = parts.iter().map(|part| part.map(|index| welded[index as usize])).collect();
    let pairs = pair_up(&parts, &boxes, &kept);
    let pair_box = |&(first, second): &(Half, Option<Half>)| {
        SimdAabb::from(boxes[first.part()].union(boxes[second.unwrap_or(first).part()]))
    };
    let pair_boxes: Vec<SimdAabb> = pairs.iter().map(pair_box).collect();
    drop((boxes, kept, welded));

    let word_count = pairs.len() * rows(D) + WINDOW;
    let mut leaves = Leaves {
        vertices: &vertices,
        parts: &parts,
        words: Vec::with_capacity(word_count),
        places: vec![LeU32::new(Place::NOWHERE.0); parts.len()],
    };
    let spare = (BYTES_A_PART as u64 * parts.len() as u64).saturating_sub(4 * (word_count + parts.len()) as u64);
    let goal = Goal { packet: PAIRS, max_leaf: PAIRS, bytes: spare, extra_node_bytes: 0 };
    let tree = BakedTree::<D>::new(&pair_boxes, goal, |leaf| leaves.push(leaf.iter().map(|&at| pairs[at as usize])).0);
    leaves.words.resize(word_count, LeU32::new(0));

    let mut writer = Writer::new(StoredMesh::<D>::KIND);
    writer.value([parts.len(), tree.nodes.len(), pairs.len()].map(|count| LeU32::new(count as u32)));
    tree.write(&mut writer);
    writer.slice(&leaves.words);
    writer.slice(&leaves.places);
    writer.finish().ok_or(too_many)
}

/// The leaves that have been written.
struct Leaves<'a, const D: usize> {
    vertices: &'a [[f32; D]],
    parts: &'a [[u32; D]],
    words: Vec<LeU32>,
    places: Vec<LeU32>,
}

impl<const D: usize> Leaves<'_, D> {
    fn push(&mut self, pairs: impl ExactSizeIterator<Item = (Half, Option<Half>)>) -> LeafLink {
        let (start, len) = (self.words.len(), pairs.len());
        let link = LeafLink::new(start / rows(D), len);
        self.words.resize(start + len * rows(D), LeU32::new(Tag::ABSENT.0));
        for (column, (first, second)) in pairs.enumerate() {
            let mut set = |row: usize, word: u32| self.words[start + row * len + column] = LeU32::new(word);
            let corner = |half: Half, after_apex: usize| self.parts[half.part()][(half.apex() + after_apex) % D];
            let mut stored = [0, 1, 2, 0].map(|after_apex| corner(first, after_apex));
            stored[D] = second.map_or(stored[D - 1], |second| corner(second, 0));
            for vertex in 0..=D {
                let position = self.vertices[stored[vertex] as usize];
                (0..D).for_each(|axis| set(2 + vertex * D + axis, position[axis].to_bits()));
            }
            for (row, half) in [first].into_iter().chain(second).enumerate() {
                let given = self.parts[half.part()];
                let fits = |order: &[u8; 3]| (0..D).all(|i| stored[row + usize::from(order[i])] == given[i]);
                set(row, Tag::new(half.part() as u32, ORDERS.iter().position(fits).unwrap_or_default()).0);
                self.places[half.part()] = LeU32::new(link.place(row * PAIRS + column).0);
            }
        }
        link
    }
}
