//! A baked BVH against a scan of its items.

use boxwood::{Aabb, Cast, Neighbor, Region, fixed};

use crate::model::{Tape, sorted};
use crate::oracle::Oracle;

/// Puts one query of each kind to a tree, near its items, with or without a filter on layers.
pub fn check_baked_bvh<const D: usize>(all: fixed::BakedBvh<'_, D>, oracle: &Oracle<D>, tape: &mut Tape) {
    let [first, second] = [tape.layers(), tape.layers()];
    let (tree, oracle) = match tape.below(4) {
        0 => (all.only(first), &oracle.only(first)),
        1 => (all.only(first).only(second), &oracle.only(first & second)),
        _ => (all, oracle),
    };
    let exact = |(id, aabb): (u32, Aabb<D>)| (id, [aabb.min, aabb.max].map(|corner| corner.map(f32::to_bits)));
    assert_eq!(sorted(tree.iter().map(exact)), Vec::from_iter(oracle.boxes().map(exact)));
    assert_eq!((tree.len(), tree.iter().len()), (oracle.items.len(), oracle.items.len()));
    assert_eq!(tree.bounds(), oracle.boxes().map(|(_, aabb)| aabb).reduce(Aabb::union));

    let target = tape.item_of(oracle).map_or_else(|| tape.item_box(), |(_, aabb)| aabb);
    let (aabb, sphere, point) = (tape.box_near(target), tape.sphere_near(target), tape.point_near(target));
    let planes = tape.half_spaces_near(target);
    assert_eq!(sorted(tree.query(sphere)), oracle.query(sphere), "{sphere:?}");
    assert_eq!(sorted(tree.query(planes.as_slice())), oracle.query(planes.as_slice()), "{planes:?}");
    assert_eq!(sorted(tree.query_point(point)), oracle.query(point), "{point:?}");
    assert_eq!(sorted(tree.query_by(|item| aabb.touches(item))), oracle.query(aabb), "{aabb:?}");
    assert_eq!(tree.query(aabb).count(), oracle.query(aabb).len(), "{aabb:?}");
    let mut matches = tree.query(aabb);
    let mut found = matches.fill(&mut [0; 3]).to_vec();
    matches.clone().append_to(&mut found).unwrap();
    assert_eq!(sorted(found), oracle.query(aabb), "{aabb:?}");

    check_cast(tree, oracle, tape.ray_near(target));
    check_cast(tree, oracle, tape.sweep_near(target));

    let (reach, named) = (tape.length(), |near: &Neighbor| (near.id, near.distance_sq));
    let ranked = oracle.neighbors(point, reach);
    let mut buffer = vec![Neighbor::default(); tape.pick(&[0, 1, 5, 40])];
    let expected = &ranked[..ranked.len().min(buffer.len())];
    assert_eq!(Vec::from_iter(tree.k_nearest(point, reach, &mut buffer).iter().map(named)), expected, "{point:?}");
    assert_eq!(tree.nearest(point).as_ref().map(named), oracle.neighbors(point, f32::INFINITY).first().copied());
    let odd = ranked.iter().copied().find(|(id, _)| id % 2 == 1);
    assert_eq!(tree.nearest_with(point, reach, |id| (id % 2 == 1).then_some(0.0)).as_ref().map(named), odd);
    let mapped = tree.nearest_map(point, reach, |id| (id % 2 == 1).then_some((0.0, id)));
    assert_eq!(mapped.map(|(near, id)| (id, near.distance_sq)), odd);
}

fn check_cast<const D: usize>(tree: fixed::BakedBvh<'_, D>, oracle: &Oracle<D>, cast: impl Cast<D> + Copy) {
    let hits = oracle.hits(cast);
    assert_eq!(sorted(tree.query(cast)), sorted(hits.iter().map(|&(id, _)| id)));
    assert_eq!(tree.cast(cast).map(|hit| (hit.id, hit.t)), hits.first().copied());
    let odd = hits.iter().copied().find(|(id, _)| id % 2 == 1);
    assert_eq!(tree.cast_filtered(cast, |id| id % 2 == 1).map(|hit| (hit.id, hit.t)), odd);
    let entry = |id: u32| cast.entry(oracle.items[&id].aabb).filter(|_| id % 2 == 1);
    assert_eq!(tree.cast_with(cast, |id, _| entry(id)).map(|hit| (hit.id, hit.t)), odd);
    assert_eq!(tree.cast_map(cast, |id, _| Some((entry(id)?, id))).map(|(hit, id)| (id, hit.t)), odd);
}
