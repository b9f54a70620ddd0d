//! The rows that race one of our structures against peers.

use boxwood_peers::{BROAD_PHASES, Contender, FLAT, OCTREES, Round, SOLID, grids};

use crate::Scene;
use crate::ours::Structure;
use crate::race::Heat;
use crate::report::Heading;
use crate::scene::{AnyScene, STANDARD, WITH_CUTS};
use crate::session::Session;
use crate::work::Work;

/// Rows that share their contenders and scenes.
#[derive(Clone, Copy, Debug)]
pub struct Group {
    name: &'static str,
    ours: Structure,
    flat_peers: &'static [Contender<2>],
    solid_peers: &'static [Contender<3>],
    pub scenes: &'static [&'static str],
}

pub const MAIN: Group =
    Group { name: "main", ours: Structure::Bvh, flat_peers: FLAT, solid_peers: SOLID, scenes: WITH_CUTS };
const MORE: Group = Group { name: "more", scenes: STANDARD, ..MAIN };
const GRID: Group = Group { flat_peers: &grids(), solid_peers: &grids(), ..MORE };
const MORE_3D: Group = Group { scenes: &["crowd-3d-10k", "crowd-3d-100k", "mixed-3d-10k", "dungeon", "zdm2"], ..MORE };
const SMALL: Group =
    Group { name: "small", scenes: &["crowd-3d-64", "crowd-3d-256", "crowd-2d-64", "crowd-2d-256"], ..MAIN };
const LOOSE: Group = Group {
    name: "loose",
    ours: Structure::Loose,
    solid_peers: OCTREES,
    scenes: &["lattice-3d-1k", "lattice-3d-10k"],
    ..MAIN
};
const LOOSE_OR_BVH: Group = Group {
    flat_peers: &[Structure::Bvh.named("our Bvh")],
    solid_peers: &[Structure::Bvh.named("our Bvh")],
    scenes: &["crowd-3d-10k", "crowd-2d-10k", "mixed-3d-10k", "mixed-2d-10k"],
    ..LOOSE
};
const DYNAMIC: Group =
    Group { name: "dynamic", ours: Structure::Dynamic, scenes: &["crowd-2d-10k", "mixed-2d-10k", "railroads"], ..MAIN };
pub const BROAD: Group = Group {
    name: "broad",
    ours: Structure::BroadPhase,
    solid_peers: BROAD_PHASES,
    scenes: &["mixed-3d-10k", "zdm2"],
    ..MAIN
};

pub const ALL: &[Row] = &[
    MAIN.row("build", Work::Build, 1.8, "`rebuild`, per item"),
    MAIN.row("insert", Work::Insert, 1.8, "One by one into an empty tree, per item"),
    MAIN.row("box", Work::Overlap, 2.6, "Box queries after `optimize`"),
    MAIN.row("box-ins", Work::OverlapInserted, 2.7, "Box queries on the tree that `insert` left"),
    MAIN.row("ray", Work::Cast, 2.5, "The first box along a ray"),
    MAIN.row("nearest", Work::Nearest, 2.7, "The box nearest to a point"),
    MAIN.row("frame-all", Work::FrameAll, 2.5, "All move, then all pairs; per item and frame"),
    MAIN.row("frame-few", Work::FrameFew, 2.0, "A twentieth move, then query; per mover and frame"),
    MORE.row("build-best", Work::BuildBest, 2.5, "`rebuild` and `optimize`, against a binned build; per item"),
    GRID.row("box-grid", Work::Overlap, 1.0, "`box`, against uniform grids"),
    MORE.row("ray-all", Work::Pierce, 1.0, "Every box along a ray"),
    MORE.row("sphere", Work::Within, 1.0, "Sphere queries"),
    MORE_3D.row("frustum", Work::Cull, 1.0, "Frustum queries"),
    MORE.row("sweep", Work::Sweep, 1.0, "The first box that a moving box meets"),
    MORE.row("nearest-8", Work::Neighbors, 1.0, "The eight boxes nearest to a point"),
    SMALL.row("small-box", Work::Overlap, 1.0, "`box` with few items"),
    SMALL.row("small-ray", Work::Cast, 1.0, "`ray` with few items"),
    SMALL.row("small-frame-all", Work::FrameAll, 1.0, "`frame-all` with few items"),
    LOOSE.row("loose-insert", Work::LatticeInsert, 1.5, "One by one into an empty loose tree, per item"),
    LOOSE.row("loose-move", Work::LatticeMove, 1.5, "A step to the next cell, per item and frame"),
    LOOSE.row("loose-box", Work::LatticeOverlap, 1.5, "Box queries on a loose tree"),
    LOOSE_OR_BVH.row("loose-or-bvh", Work::Move, 1.0, "Small moves by `update`, per item and frame"),
    DYNAMIC.row("dynamic-move", Work::FatMove, 2.0, "All move inside fat boxes; per item and frame"),
    DYNAMIC.row("dynamic-box", Work::FatOverlap, 2.0, "Box queries on the tree that those moves left"),
    BROAD.row("broad-1", Work::Step(100), 2.0, "A step in which 1% of 10,000 movers move"),
    BROAD.row("broad-10", Work::Step(10), 2.0, "A step in which 10% of them move"),
    BROAD.row("broad-100", Work::Step(1), 2.0, "A step in which they all move"),
];

impl Group {
    const fn row(self, name: &'static str, work: Work, target: f64, about: &'static str) -> Row {
        Row { heading: Heading { name, group: self.name, about, target, slow: false }, group: self, work }
    }

    /// The same, with no peers.
    pub const fn alone(self) -> Self {
        Self { flat_peers: &[], solid_peers: &[], ..self }
    }

    pub fn race(self, session: &Session, work: Work, scene: &AnyScene) -> Result<Heat, String> {
        match scene {
            AnyScene::Flat(scene) => work.race(session, scene, &[self.ours.named("boxwood")], self.flat_peers),
            AnyScene::Solid(scene) => work.race(session, scene, &[self.ours.named("boxwood")], self.solid_peers),
        }
    }
}

#[derive(Debug)]
pub struct Row {
    heading: Heading,
    group: Group,
    work: Work,
}

impl Row {
    pub fn run(&self, session: &mut Session) -> Result<(), String> {
        session.compare(&self.heading, self.group.scenes, |session, name| {
            session.scene(name)?.map(|scene| self.group.race(session, self.work, &scene)).transpose()
        })
    }
}

/// Calls `visit` with our side of each row on its generated scenes of 10,000 items: the row's name,
/// the scene's name, the number of operations in a round, and the round.
pub fn for_each_operation(mut visit: impl FnMut(&str, &str, usize, Round)) -> Result<(), String> {
    fn prepare<const D: usize>(row: &Row, scene: &Scene<D>, visit: impl FnOnce(usize, Round)) {
        let enter = row.group.ours.named("boxwood").enter;
        row.work.with_job(scene, |job, operations| enter(job).map(|round| visit(operations, round)));
    }
    for row in ALL {
        for name in row.group.scenes.iter().filter(|name| name.ends_with("-10k")) {
            let visit = |operations, round: Round| visit(row.heading.name, name, operations, round);
            match AnyScene::generated(name)? {
                AnyScene::Flat(scene) => prepare(row, &scene, visit),
                AnyScene::Solid(scene) => prepare(row, &scene, visit),
            }
        }
    }
    Ok(())
}
