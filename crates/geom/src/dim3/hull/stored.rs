//! A hull's block: where its arrays lie, and the rules that they keep. `docs/baked-format.md` gives the format.

use core::array;

use super::vector::DVec3;
use crate::baked::{ALIGNMENT, LeF32, LeU32, Reader, intact};
use crate::dim3::query::{Polyhedron, Quad};
use crate::math::max;
use crate::{BakedError, BakedKind};

/// A tetrahedron's.
pub const MIN_CORNERS: usize = 4;
/// As many as a byte can number.
pub const MAX_CORNERS: usize = 256;

/// How far a corner may be from a plane that it is on, as a share of the size. The builder's tolerance and the rounding
/// of a plane come to half of this.
const FLATNESS: f64 = 16.0 * f32::EPSILON as f64;
/// The same, where coordinates are subnormal and so rounded more coarsely.
const LEAST_TOLERANCE: f64 = f32::from_bits(8) as f64;
/// How far from 1 the square of a normal's length may be.
const UNIT_ERROR: f64 = 4.0 * f32::EPSILON as f64;

/// The greatest `|x| + |y| + |z|`.
pub fn size_of_corners(corners: impl Iterator<Item = [f32; 3]>) -> f32 {
    corners.map(|[x, y, z]| x.abs() + y.abs() + z.abs()).fold(0.0, max)
}

/// Checks all of the block that starts the bytes, and returns it.
pub fn open(bytes: &[u8]) -> Result<&[u8], BakedError> {
    let mut reader = Reader::open(bytes, BakedKind::Hull3)?;
    let polyhedron = read(&mut reader)?;
    reader.align(ALIGNMENT)?;
    reader.finish()?;
    check_topology(&polyhedron)?;
    check_geometry(&polyhedron)?;
    Ok(reader.block())
}

/// The arrays of a block that has been opened, or has just been written.
#[inline]
pub fn reopen(block: &[u8]) -> Polyhedron<'_> {
    read(&mut Reader::reopen(block)).unwrap_or_default()
}

#[inline]
fn read<'a>(reader: &mut Reader<'a>) -> Result<Polyhedron<'a>, BakedError> {
    let [corners, faces, edges] = LeU32::get_all(reader.value()?).map(|count| count as usize);
    let size = reader.value::<LeF32>()?.get();
    let is_in_range = (MIN_CORNERS..=MAX_CORNERS).contains(&corners) && (4..=2 * corners - 4).contains(&faces);
    intact(is_in_range && edges == corners + faces - 2, "the counts are not those of a polyhedron")?;
    Ok(Polyhedron {
        corners: reader.slice(corners.div_ceil(4))?,
        planes: reader.slice(faces.div_ceil(4))?,
        edges: reader.slice(edges)?,
        loop_starts: reader.slice(faces + 1)?,
        loops: reader.slice(2 * edges)?,
        corner_count: corners as u16,
        size,
    })
}

/// One corner or plane, out of the groups of four.
pub fn row<const N: usize>(groups: &[[Quad; N]], index: usize) -> [f32; N] {
    array::from_fn(|column| groups[index / 4][column][index % 4].get())
}

pub fn face_count(polyhedron: &Polyhedron<'_>) -> usize {
    polyhedron.loop_starts.len().saturating_sub(1)
}

/// The corners of a face, or none if there is no such face.
pub fn face_loop<'a>(polyhedron: &Polyhedron<'a>, face: usize) -> &'a [u8] {
    let Some(&[start, end]) = polyhedron.loop_starts.get(face..face + 2) else { return &[] };
    polyhedron.loops.get(start.get().into()..end.get().into()).unwrap_or_default()
}

fn sides(corners: &[u8]) -> impl Iterator<Item = (usize, usize)> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&tail, &head)| (tail.into(), head.into()))
}

/// That the faces close up. The edges differ and each is a side of two loops, so by their counts every side is an edge.
fn check_topology(polyhedron: &Polyhedron<'_>) -> Result<(), BakedError> {
    let corner_count = usize::from(polyhedron.corner_count);
    let mut degrees = [0_u8; MAX_CORNERS];
    for face in 0..face_count(polyhedron) {
        let corners = face_loop(polyhedron, face);
        intact(corners.len() >= 3, "a face has fewer than three corners")?;
        for (index, corner) in corners.iter().enumerate() {
            let is_new = usize::from(*corner) < corner_count && !corners[..index].contains(corner);
            intact(is_new, "a face names a corner twice, or one that does not exist")?;
            degrees[usize::from(*corner)] = degrees[usize::from(*corner)].saturating_add(1);
        }
    }
    intact(degrees[..corner_count].iter().all(|&degree| degree >= 3), "a corner is on fewer than three faces")?;

    let mut previous = (0, 0);
    for edge in polyhedron.edges {
        let [tail, head, left, right] = edge.map(|index| usize::from(index.get()));
        intact(tail < head && previous < (tail, head), "the edges are out of order")?;
        previous = (tail, head);
        let has_side = |face, side| sides(face_loop(polyhedron, face)).any(|found| found == side);
        let is_between = left != right && has_side(left, (tail, head)) && has_side(right, (head, tail));
        intact(is_between, "an edge is not between its two faces")?;
    }
    Ok(())
}

/// That the faces are flat, face outward and bound all the corners. Each test fails on a NaN.
fn check_geometry(polyhedron: &Polyhedron<'_>) -> Result<(), BakedError> {
    let (corner_count, face_count) = (usize::from(polyhedron.corner_count), face_count(polyhedron));
    let repeats = is_padded(polyhedron.corners, corner_count) && is_padded(polyhedron.planes, face_count);
    intact(repeats, "a number is NaN, or the padding does not repeat the last corner or plane")?;
    let corners = (0..corner_count).map(|index| row(polyhedron.corners, index));
    let is_finite = polyhedron.size.is_finite() && corners.clone().flatten().all(f32::is_finite);
    intact(is_finite && polyhedron.size == size_of_corners(corners), "a corner is not finite, or the size is wrong")?;

    let tolerance = FLATNESS * f64::from(polyhedron.size) + LEAST_TOLERANCE;
    let corner = |index| DVec3::of(row(polyhedron.corners, index));
    for face in 0..face_count {
        let ([x, y, z, offset], corners) = (row(polyhedron.planes, face), face_loop(polyhedron, face));
        let normal = DVec3::of([x, y, z]);
        intact((normal.dot(normal) - 1.0).abs() <= UNIT_ERROR, "a normal is not of unit length")?;
        let height = |index| normal.dot(corner(index)) - f64::from(offset);
        intact(corners.iter().all(|&index| height(index.into()) >= -tolerance), "a face is not on its plane")?;
        intact((0..corner_count).all(|index| height(index) <= tolerance), "a corner is outside a face")?;
        intact((1..corner_count).any(|index| height(index) != height(0)), "the hull has no volume")?;

        let spoke = |index| corner(index) - corner(corners[0].into());
        let area: f64 = sides(corners).map(|(tail, head)| spoke(tail).cross(spoke(head)).dot(normal)).sum();
        let has_sides = sides(corners).all(|(tail, head)| corner(tail) != corner(head));
        intact(area > 0.0 && has_sides, "a face is wound backward, or has collapsed")?;
    }
    Ok(())
}

fn is_padded<const N: usize>(groups: &[[Quad; N]], count: usize) -> bool {
    (count..4 * groups.len()).all(|index| row(groups, index) == row(groups, count - 1))
}
