//! A BVH against no tree at all, on few items.

use boxwood::Aabb;
use boxwood_peers::{Contender, Job, Round, Task, each, mark, pair_mark};

use super::Study;
use crate::ours::Structure;
use crate::report::figure;
use crate::scene::AnyScene;
use crate::work::Work;

pub const NO_TREE: Study = Study {
    name: "no-tree",
    group: "choice",
    about: "A `Bvh3` and a plain array, in ns for each query or item",
    slow: true,
    columns: &["Scene", "box, Bvh", "box, scan", "frame-all, Bvh", "frame-all, double loop"],
    fill: |session, table| {
        for name in ["crowd-3d-4", "crowd-3d-8", "crowd-3d-16", "crowd-3d-32", "crowd-3d-128"] {
            let Some(AnyScene::Solid(scene)) = session.scene(name)? else { continue };
            let both = [Structure::Bvh.named("boxwood Bvh"), Contender { name: "scan", enter: scan }];
            let mut figures = Vec::new();
            for work in [Work::OverlapInserted, Work::FrameAll] {
                let heat = work.race(session, &scene, &both, &[])?;
                figures.extend(heat.standings.iter().map(|standing| figure(heat.nanoseconds(standing))));
            }
            table.line(name, &figures);
        }
        Ok(())
    },
};

fn scan<'a>(job: &'a Job<3>) -> Option<Round<'a>> {
    match &job.task {
        Task::OverlapInserted(regions) => Some(each(regions, |region: Aabb<3>| {
            job.items().map(|(id, aabb)| if region.overlaps(aabb) { mark(id) } else { 0 }).sum::<u64>() as f64
        })),
        Task::FrameAll(motion) => Some(job.frames(
            motion,
            || (),
            |(), items| {
                let mut sum = 0;
                for (count, &(a, ours)) in items.iter().enumerate() {
                    items[..count]
                        .iter()
                        .filter(|(_, theirs)| ours.overlaps(*theirs))
                        .for_each(|&(b, _)| sum += pair_mark(b, a));
                }
                sum
            },
        )),
        _ => None,
    }
}
