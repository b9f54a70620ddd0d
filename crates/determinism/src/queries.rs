//! Every query, on any structure.

use core::fmt;
use core::ops::ControlFlow;

use boxwood_core::{ItemId, Neighbor, View};

use crate::{Draw, Log};

const ROUNDS: usize = 3;
/// Some kinds of number make nearly all boxes overlap.
const MOST_PAIRS: usize = 500;

pub fn ask<const D: usize, Id: ItemId>(log: &mut Log<'_>, draw: &mut Draw, all: View<'_, D, Id>) -> fmt::Result {
    // These show the tree's shape, so a difference in placement cannot hide.
    log.list("nodes", all.nodes())?;
    for round in 0..ROUNDS {
        let view = if round == 0 { all.only(draw.layers()) } else { all };
        log.value("bounds", view.bounds())?;
        regions(log, draw, view)?;
        closest(log, draw, view)?;
    }
    let some = all.only(draw.layers());
    pairs(log, "for_each_pair", |visit| all.try_for_each_pair(visit))?;
    pairs(log, "for_each_pair_with", |visit| some.try_for_each_pair_with(all, visit))
}

fn regions<const D: usize, Id: ItemId>(log: &mut Log<'_>, draw: &mut Draw, view: View<'_, D, Id>) -> fmt::Result {
    let aabb = draw.aabb(0.5);
    log.list("query a box", view.query(aabb))?;
    log.list("query_by", view.query_by(|other| other.overlaps(aabb)))?;
    log.list("query_point", view.query_point(draw.point(1.0)))?;
    log.list("query a sphere", view.query(draw.sphere()))?;
    log.list("query a ray", view.query(draw.ray()))?;
    log.list("query a sweep", view.query(draw.sweep()))?;
    log.list("query half-spaces", view.query(&draw.half_spaces()))
}

/// The closures draw their answers, so the order in which they are asked is a result too.
fn closest<const D: usize, Id: ItemId>(log: &mut Log<'_>, draw: &mut Draw, view: View<'_, D, Id>) -> fmt::Result {
    log.value("cast", (view.cast(draw.ray()), view.cast(draw.sweep())))?;
    log.value("cast_filtered", view.cast_filtered(draw.ray(), |_| draw.one_in(3)))?;
    log.value("cast_with", view.cast_with(draw.sweep(), |_, _| Some(draw.share())))?;

    let point: [f32; D] = draw.point(1.0);
    log.value("nearest", view.nearest(point))?;
    log.value("nearest_with", view.nearest_with(point, f32::INFINITY, |_| Some(draw.length(1.0))))?;
    let mut buffer = [Neighbor::default(); 40];
    let count = draw.pick(&[1, 5, buffer.len()]);
    log.list("k_nearest", view.k_nearest(point, draw.length(2.0), &mut buffer[..count]))
}

type Visit<'a, Id> = &'a mut dyn FnMut(Id, Id) -> ControlFlow<()>;

fn pairs<Id: ItemId>(
    log: &mut Log<'_>,
    call: &str,
    search: impl FnOnce(Visit<'_, Id>) -> ControlFlow<()>,
) -> fmt::Result {
    let (mut found, mut len) = ([Default::default(); MOST_PAIRS], 0);
    let _ = search(&mut |a, b| {
        (found[len], len) = ((a, b), len + 1);
        if len < MOST_PAIRS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    log.list(call, &found[..len])
}
