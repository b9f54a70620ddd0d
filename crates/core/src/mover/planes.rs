//! The nearest point in front of a few planes, by Seidel's incremental method.
//!
//! Quake's mover clips a move by each plane in turn and then tries their creases. The nearest point is the same for one
//! or two planes, but does not depend on their order, so a shape in a corner gets the same answer in every frame.

use boxwood_geom::internal::{max, sqrt};

use crate::space::vector::{dot, largest, normalized, step, times};

/// The sine below which two planes are parallel, and the share of a move below which a slide is rounding.
const SLIGHT: f32 = 1.0 / 1024.0;

/// The most surfaces that turn one move.
pub const MOST_SURFACES: usize = 8;

/// The half-space in which `normal · x >= offset`.
#[derive(Clone, Copy, Debug)]
pub struct Plane<const D: usize> {
    pub normal: [f32; D],
    pub offset: f32,
}

impl<const D: usize> Plane<D> {
    /// The plane that `point` is `height` above.
    #[inline]
    pub fn below(point: [f32; D], normal: [f32; D], height: f32) -> Self {
        Self { normal, offset: dot(normal, point) - height }
    }

    /// The plane where `normal · x = offset`, for a normal of any length that is not just rounding.
    pub fn scaled(normal: [f32; D], offset: f32) -> Option<Self> {
        let length = sqrt(dot(normal, normal));
        (length > SLIGHT * SLIGHT).then(|| Self { normal: times(normal, 1.0 / length), offset: offset / length })
    }

    #[inline]
    pub fn height(&self, point: [f32; D]) -> f32 {
        dot(self.normal, point) - self.offset
    }
}

/// The point nearest to `target` that is behind no plane, if there is one.
pub fn nearest_in_front<const D: usize>(planes: &[Plane<D>], target: [f32; D]) -> Option<[f32; D]> {
    nearest_on_flat(planes, target, [[0.0; D]; D], 0)
}

/// The same, without leaving the flat through `target` that is square to the first `count` of the orthonormal `fixed`.
fn nearest_on_flat<const D: usize>(
    planes: &[Plane<D>],
    target: [f32; D],
    mut fixed: [[f32; D]; D],
    count: usize,
) -> Option<[f32; D]> {
    let mut nearest = target;
    for (index, plane) in planes.iter().enumerate() {
        let (depth, size) = (-plane.height(nearest), largest(nearest) + plane.offset.abs());
        if depth <= 4.0 * f32::EPSILON * size {
            continue;
        }
        let free = fixed.iter().take(count).fold(plane.normal, |rest, &axis| step(rest, axis, -dot(rest, axis)));
        let sine = sqrt(dot(free, free));
        if sine > SLIGHT && count < D {
            fixed[count] = times(free, 1.0 / sine);
            let on_plane = step(target, fixed[count], -plane.height(target) / sine);
            nearest = nearest_on_flat(&planes[..index], on_plane, fixed, count + 1)?;
        } else if depth > 2.0 * SLIGHT * size {
            return None;
        }
    }
    Some(nearest)
}

/// What planes that allow standing still leave of a move.
pub fn slide_along<const D: usize>(planes: impl Iterator<Item = Plane<D>>, wish: [f32; D]) -> [f32; D] {
    let planes: heapless::Vec<Plane<D>, { MOST_SURFACES + 1 }> = planes.take(MOST_SURFACES + 1).collect();
    let slide = nearest_in_front(&planes, wish).filter(|&slide| largest(slide) > SLIGHT * largest(wish));
    slide.unwrap_or([0.0; D])
}

/// Which way is up, and what can be walked on. With an `up` of zero, nothing has a height and nothing is walkable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Upright<const D: usize> {
    pub up: [f32; D],
    /// The least height of a walkable unit normal. It is above zero.
    pub least_rise: f32,
}

impl<const D: usize> Upright<D> {
    #[inline]
    pub fn height(&self, vector: [f32; D]) -> f32 {
        dot(self.up, vector)
    }

    /// A vector without its height. What rounding leaves of a vertical one is dropped.
    pub fn across(&self, vector: [f32; D]) -> [f32; D] {
        let across = step(vector, self.up, -self.height(vector));
        if largest(across) > 8.0 * f32::EPSILON * largest(vector) { across } else { [0.0; D] }
    }

    /// The level direction in which a surface faces, or zero.
    pub fn facing(&self, normal: [f32; D]) -> [f32; D] {
        normalized(self.across(normal)).unwrap_or([0.0; D])
    }

    #[inline]
    pub fn is_walkable(&self, normal: [f32; D]) -> bool {
        self.height(normal) >= self.least_rise
    }

    /// What surfaces leave of a move through the air. It never rises more than it would have.
    ///
    /// The part across is turned first, so that pushing into a steep slope neither climbs it nor slows the fall.
    pub fn deflect(&self, normals: impl Iterator<Item = [f32; D]> + Clone, wish: [f32; D]) -> [f32; D] {
        let (height, rise) = (self.height(wish), max(self.height(wish), 0.0));
        let slopes = normals.clone().filter(|&normal| self.height(normal) > SLIGHT && !self.is_walkable(normal));
        let mut walls = slopes.filter_map(|it| Plane::scaled(self.across(it), -rise * self.height(it))).peekable();
        let wish = match walls.peek() {
            Some(_) => step(slide_along(walls, self.across(wish)), self.up, height),
            None => wish,
        };
        let planes = normals.map(|it| Plane { normal: if self.is_walkable(it) { self.up } else { it }, offset: 0.0 });
        slide_along(planes.chain([Plane { normal: times(self.up, -1.0), offset: -rise }]), wish)
    }

    /// What walls leave of a move across, for a shape that stays on a plane with the normal `floor`.
    pub fn steer(&self, walls: &[[f32; D]], floor: [f32; D], wish: [f32; D]) -> [f32; D] {
        // The normal of the line in which a wall meets the floor, seen from above.
        let foot = |&wall| Plane::scaled(step(wall, floor, -self.height(wall) / self.height(floor)), 0.0);
        if walls.is_empty() { wish } else { self.across(slide_along(walls.iter().filter_map(foot), wish)) }
    }
}

/// The normals of the last few surfaces that a move has met.
pub type Normals<const D: usize> = heapless::Vec<[f32; D], MOST_SURFACES>;

/// Appends an item, in the place of the oldest if there is no room.
pub fn remember<T, const N: usize>(list: &mut heapless::Vec<T, N>, item: T) {
    if list.is_full() {
        list.remove(0);
    }
    let _ = list.push(item);
}
