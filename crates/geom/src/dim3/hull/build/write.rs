//! Laying out a polyhedron's faces as a block, as `stored.rs` reads it.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::array;

use super::merge::Face;
use crate::baked::{ALIGNMENT, LeF32, LeU16, LeU32, Writer};
use crate::convex::require_finite;
use crate::dim3::hull::stored::size_of_corners;
use crate::math::max;
use crate::{BakedKind, ShapeError};

/// The block of the faces, whose corners are indices into `points`.
pub fn write(points: &[[f32; 3]], faces: Vec<Face>) -> Result<Vec<u8>, ShapeError> {
    // Corners are numbered as the faces first name them, which leaves out a point that is on none.
    let (mut corners, mut numbers) = (Vec::new(), BTreeMap::new());
    let mut number = |&point: &usize| {
        *numbers.entry(point).or_insert_with(|| {
            corners.push(points[point]);
            (corners.len() - 1) as u8
        })
    };
    let loops: Vec<Vec<u8>> = faces.iter().map(|face| face.corners.iter().map(&mut number).collect()).collect();
    let size = size_of_corners(corners.iter().copied());
    require_finite(&[size])?;
    let planes: Vec<_> = faces.iter().map(|face| plane(face, &corners)).collect();
    let edges = edges(&loops);

    let mut writer = Writer::new(BakedKind::Hull3);
    writer.value([corners.len(), faces.len(), edges.len()].map(|count| LeU32::new(count as u32)));
    writer.value(LeF32::new(size));
    write_in_fours(&mut writer, &corners);
    write_in_fours(&mut writer, &planes);
    writer.slice(&edges);
    let mut start = 0;
    for corners in &loops {
        writer.value(LeU16::new(start));
        start += corners.len() as u16;
    }
    writer.value(LeU16::new(start));
    writer.slice(&loops.concat());
    writer.align(ALIGNMENT);
    writer.finish().ok_or(ShapeError::TooManyCorners)
}

/// The offset is rounded as a query rounds, so that a query finds every corner on or behind the plane.
fn plane(face: &Face, corners: &[[f32; 3]]) -> [f32; 4] {
    let [x, y, z] = face.normal.0.map(|x| x as f32 + 0.0);
    [x, y, z, corners.iter().map(|corner| x * corner[0] + y * corner[1] + z * corner[2]).fold(f32::MIN, max) + 0.0]
}

/// Tail, head, left face and right face, from the lower corner to the higher and in the order of those.
fn edges(loops: &[Vec<u8>]) -> Vec<[LeU16; 4]> {
    let mut faces_of = BTreeMap::<_, [u16; 2]>::new();
    for (face, corners) in loops.iter().enumerate() {
        for (&tail, &head) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            faces_of.entry((tail.min(head), tail.max(head))).or_default()[usize::from(tail > head)] = face as u16;
        }
    }
    let edge = |((tail, head), [left, right]): ((u8, u8), [u16; 2])| [tail.into(), head.into(), left, right];
    faces_of.into_iter().map(|entry| edge(entry).map(LeU16::new)).collect()
}

/// Writes rows four at a time, a column after another. The last row fills the last group.
fn write_in_fours<const N: usize>(writer: &mut Writer, rows: &[[f32; N]]) {
    for group in rows.chunks(4) {
        for column in 0..N {
            writer.value::<[LeF32; 4]>(array::from_fn(|lane| LeF32::new(group[lane.min(group.len() - 1)][column])));
        }
    }
}
