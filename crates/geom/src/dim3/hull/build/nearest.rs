//! Whether a point is near the convex hull of others, by GJK in `f64`.

use super::DVec3;

/// GJK ends on a polytope, in far fewer steps than this.
const MAX_STEPS: usize = 64;

/// Whether `point` is within `tolerance` of the hull of `corners`, which it must not be inside. The search starts from
/// `triangle`, which is three of them, or the same one three times.
pub fn is_near_hull(
    point: [f32; 3],
    corners: impl Iterator<Item = [f32; 3]> + Clone,
    triangle: [[f32; 3]; 3],
    tolerance: f64,
) -> bool {
    let offset = |corner| DVec3::of(corner) - DVec3::of(point);
    let mut triangle = triangle.map(offset);
    let mut nearest = nearest_on_triangle(triangle);
    for _ in 0..MAX_STEPS {
        let distance = nearest.length();
        if distance <= tolerance {
            return true;
        }
        let Some(support) = greatest(corners.clone().map(offset), |corner| -corner.dot(nearest)) else { break };
        if support.dot(nearest) > tolerance * distance {
            break;
        }
        let [a, b, c] = triangle;
        let sides = [[a, b, support], [b, c, support], [c, a, support]].map(|side| (side, nearest_on_triangle(side)));
        (triangle, nearest) = greatest(sides, |(_, nearest)| -nearest.dot(*nearest)).unwrap_or(sides[0]);
    }
    false
}

/// The point of a triangle, which may be degenerate, that is nearest to the origin.
fn nearest_on_triangle([a, b, c]: [DVec3; 3]) -> DVec3 {
    let (normal, edges) = ((b - a).cross(c - a), [(a, b), (b, c), (c, a)]);
    if edges.iter().all(|&(start, end)| start.cross(end - start).dot(normal) > 0.0) {
        return normal * (a.dot(normal) / normal.dot(normal));
    }
    let on_edges = edges.map(|(start, end)| {
        let along = end - start;
        let (reach, length) = (-start.dot(along), along.dot(along));
        if reach > 0.0 { start + along * (reach / length).min(1.0) } else { start }
    });
    greatest(on_edges, |point| -point.dot(*point)).unwrap_or(a)
}

/// The first of the items with the greatest key.
pub fn greatest<T>(items: impl IntoIterator<Item = T>, mut key: impl FnMut(&T) -> f64) -> Option<T> {
    let keyed = items.into_iter().map(|item| (key(&item), item));
    keyed.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, item)| item)
}
