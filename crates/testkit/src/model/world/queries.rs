//! A world's scene queries against a scan of its placed shapes.
//!
//! Every answer must be, bit for bit, one that a shape gives. A shape may be passed over only where rounding has put
//! its own answer outside its box.

use std::array::from_fn;
use std::collections::BTreeMap;
use std::fmt::Debug;

use boxwood::internal::space::{Dim, Impact, Space};
use boxwood::prelude::*;
use boxwood::{Aabb, BodyFilter, ShapeHit, Sweep, WorldShape, WorldView};

use super::shapes::{AnyShape, contact};
use crate::model::{Tape, sorted};

/// A box that is entered within this share of a shape's own value is not excused.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// Asks each query of a view that shows just these `shapes`. Returns what came in an order that the world chose.
pub fn check_scene_queries<const D: usize, A: AnyShape<D>>(
    view: WorldView<'_, D, impl WorldShape<D>, impl BodyFilter + Copy>,
    shapes: &BTreeMap<u64, A>,
    tape: &mut Tape,
) -> Vec<u64>
where
    Dim<D>: Space<D>,
{
    let target = shapes.values().nth(tape.below(shapes.len())).map(A::aabb).filter(|aabb| aabb.is_finite());
    let target = target.unwrap_or_else(|| tape.item_box());
    let all = || shapes.iter().map(|(&id, shape)| (id, shape));

    let ray = tape.ray_near(target);
    let hits = all().filter_map(|(id, shape)| Some(answer(id, shape.cast_ray(&ray)?, ray.entry(shape.aabb()))));
    let (hits, first) = (Vec::from_iter(hits), view.cast_ray(&ray));
    assert_least(first.map(found), &hits, &ray);
    let is_blocked = view.blocks(&ray);
    assert!(if is_blocked { !hits.is_empty() } else { first.is_none() }, "{ray:?} is blocked: {is_blocked}");

    let (point, within) = (tape.point_near(target), if tape.one_in(2) { f32::INFINITY } else { tape.length() });
    let near = all().map(|(id, shape)| {
        let ((value, detail), to_box) = (shape.closest(point), shape.aabb().distance_sq_to_point(point).sqrt());
        Answer { id, value, detail, to_box: Some(to_box) }
    });
    let near = Vec::from_iter(near.filter(|near| near.value <= within && near.value.is_finite()));
    let closest = view.closest(point, within).map(|closest| (closest.id, closest.distance, closest.point));
    assert_least(closest, &near, &(point, within));

    let translation = tape.point_near(target);
    let pose = A::draw_pose(tape, translation);
    let convex = A::draw_convex(tape, pose);
    let (probe, goal) = (A::from(convex), tape.point_near(target));
    let displacement: [f32; D] = from_fn(|i| if tape.one_in(4) { tape.step() } else { goal[i] - translation[i] });
    let course = Sweep::new(probe.aabb(), displacement);
    let hits =
        all().filter_map(|(id, it)| Some(answer(id, it.swept_by(&convex, displacement)?, course.entry(it.aabb()))));
    assert_least(view.sweep(&convex, displacement).map(found), &Vec::from_iter(hits), &(convex, displacement));

    let mut order = Vec::from_iter(view.overlapping(&convex));
    let is_due = |id: u64, shape: &A, found: &[u64]| found.contains(&id) || probe.aabb().overlaps(shape.aabb());
    let touched = all().filter(|&(id, shape)| is_due(id, shape, &order) && probe.overlaps(shape));
    assert_eq!(sorted(order.clone()), Vec::from_iter(touched.map(|(id, _)| id)), "overlapping {convex:?}");

    let mut contacts = Vec::new();
    view.for_each_manifold(&convex, |id, manifold| contacts.push((id, contact(manifold))));
    let met = Vec::from_iter(contacts.iter().map(|contact| contact.0));
    contacts.sort_by_key(|contact| contact.0);
    let expected = all().filter(|&(id, shape)| is_due(id, shape, &met));
    let expected = expected.flat_map(|(id, shape)| probe.manifolds(shape).into_iter().map(move |it| (id, it)));
    assert_eq!(contacts, Vec::from_iter(expected), "the manifolds of {convex:?}");

    let region: Aabb<D> = tape.box_near(target);
    let seen = Vec::from_iter(view.in_region(region));
    let expected = all().filter(|(_, shape)| shape.aabb().is_valid() && region.touches(shape.aabb()));
    assert_eq!(sorted(seen.clone()), Vec::from_iter(expected.map(|(id, _)| id)), "in {region:?}");
    order.extend(met.into_iter().chain(seen));
    order
}

/// What one shape says to a query for the least value.
#[derive(Debug)]
struct Answer<T> {
    id: u64,
    value: f32,
    detail: T,
    /// The value for its box.
    to_box: Option<f32>,
}

fn answer<const D: usize>(id: u64, hit: Impact<D>, to_box: Option<f32>) -> Answer<Impact<D>> {
    Answer { id, value: hit.t, detail: hit, to_box }
}

fn found<const D: usize>(ShapeHit { id, t, point, normal, part, .. }: ShapeHit<D>) -> (u64, f32, Impact<D>) {
    (id, t, Impact { t, point, normal, part })
}

#[track_caller]
fn assert_least<T: PartialEq + Debug>(found: Option<(u64, f32, T)>, scan: &[Answer<T>], query: &impl Debug) {
    let is_real = |(id, value, detail): &(u64, f32, T)| {
        scan.iter().any(|answer| (answer.id, answer.value, &answer.detail) == (*id, *value, detail))
    };
    let is_missed = |answer: &Answer<T>| {
        answer.to_box.is_some_and(|to_box| to_box <= answer.value + ROUNDING * answer.value.abs())
            && found.as_ref().is_none_or(|found| (answer.value, answer.id) < (found.1, found.0))
    };
    let is_right = found.as_ref().is_none_or(is_real) && !scan.iter().any(is_missed);
    assert!(is_right, "{query:?} gave {found:?}, and the scan {scan:?}");
}
