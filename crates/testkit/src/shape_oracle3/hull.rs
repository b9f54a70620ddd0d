//! The check of a hull against the cloud that it was made from.

use boxwood::{Hull3, fixed};

use super::vector::{cross, dot, from_face, from_segment, length, sub, wide};
use super::{Judge, Solid};

/// Checks that `hull`, which is not placed, is a convex polyhedron on points of the cloud, and that its bytes open.
/// Returns how far the cloud sticks out of it, in ulps of the largest coordinate.
pub fn check_hull(hull: &Hull3, cloud: &[[f32; 3]]) -> f64 {
    let corners: Vec<_> = hull.corners().collect();
    let reach = cloud.as_flattened().iter().fold(f32::MIN_POSITIVE, |most, x| x.abs().max(most));
    let ulp = f64::from(reach.next_up().min(f32::MAX) - reach.next_up().min(f32::MAX).next_down());
    let origin = Solid::point([0.0; 3]);
    let mut judge = Judge::new(&origin, &origin, 0.0, &cloud);
    judge.tolerance = 10.0 * ulp;

    let opened = fixed::Hull3::from_bytes(hull.as_bytes());
    judge.holds("its bytes open", opened == Ok(hull.as_fixed()), opened);
    judge.holds("its corners give the same hull", Hull3::new(&corners).as_ref() == Ok(hull), hull);
    judge.holds("its corners are of the cloud", corners.iter().all(|corner| cloud.contains(corner)), hull);

    let faces: Vec<(_, Vec<_>)> =
        hull.faces().map(|face| (judge.unit(face.normal()), face.corners().map(wide).collect())).collect();
    for (normal, polygon) in &faces {
        let corner = |index: usize| polygon[index % polygon.len()];
        for at in 0..polygon.len() {
            let turn = cross(sub(corner(at + 1), corner(at)), sub(corner(at + 2), corner(at + 1)));
            judge.holds("a face is convex and counter-clockwise", dot(turn, *normal) > 0.0, polygon);
            let highest = corners.iter().map(|&other| dot(sub(wide(other), corner(at)), *normal)).fold(0.0, f64::max);
            judge.near("the plane of a face", highest, 0.0);
        }
    }

    let distance = |point| {
        // A face is flat only to the tolerance.
        let height = |(normal, polygon): &(_, Vec<_>)| dot(sub(point, polygon[0]), *normal);
        if faces.iter().all(|face| height(face) <= 0.0) {
            return 0.0;
        }
        let seen = faces.iter().filter(|face| height(face) > -judge.tolerance);
        let fans = seen.flat_map(|(_, polygon)| polygon[1..].windows(2).map(|side| [polygon[0], side[0], side[1]]));
        let links = fans.flat_map(|[a, b, c]| {
            [[a, b], [b, c], [c, a]]
                .map(|edge| from_segment(point, edge))
                .into_iter()
                .chain(from_face(point, [a, b, c]))
        });
        links.map(length).reduce(f64::min).unwrap_or(0.0)
    };
    cloud.iter().map(|&point| distance(wide(point))).fold(0.0, f64::max) / ulp
}
