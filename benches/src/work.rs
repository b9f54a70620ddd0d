//! The kinds of work that a row can time, and the job that each makes of a scene.

use boxwood_peers::{Contender, Job, Motion, Task};

use crate::Scene;
use crate::race::{Entry, Heat, Tolerance};
use crate::session::Session;

pub const FRAMES: usize = 48;

/// One item in this many moves when few do.
pub const FEW: usize = 20;

/// The moving bodies that a broad phase adds to a scene.
const MOVERS: usize = 10_000;

/// The margin of a fat box, in median sizes: two frames at top speed.
const MARGIN: f32 = 0.2;

/// The box queries that check a tree after a build or a move.
const PROBES: usize = 100;

/// A [`Task`] before it has a scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Work {
    Build,
    BuildBest,
    Insert,
    Overlap,
    OverlapInserted,
    Within,
    Cull,
    Cast,
    Pierce,
    Sweep,
    Nearest,
    Neighbors,
    Move,
    FrameAll,
    /// The same, to and fro for five times as long. It starts where that ends, since a level at rest has several
    /// times the pairs of one adrift, and that is no fault of a tree.
    LongFrameAll,
    FrameFew,
    FatMove,
    FatOverlap,
    LatticeInsert,
    LatticeMove,
    LatticeOverlap,
    /// One mover in this many moves.
    Step(usize),
}

impl Work {
    /// Races `ours` against those of `peers` that can do this work on `scene`.
    pub fn race<const D: usize>(
        self,
        session: &Session,
        scene: &Scene<D>,
        ours: &[Contender<D>],
        peers: &[Contender<D>],
    ) -> Result<Heat, String> {
        self.with_job(scene, |job, operations| {
            let entries = (ours.iter().map(|contender| (contender, true)))
                .chain(peers.iter().map(|contender| (contender, false)))
                .filter(|(contender, _)| session.options.wants_contender(contender.name))
                .filter_map(|(&Contender { name, enter }, is_ours)| Some(Entry { name, is_ours, round: enter(job)? }));
            Ok(Heat { standings: session.race(entries.collect(), self.tolerance())?, operations })
        })
    }

    /// Calls `run` with the job for `scene`, and the number of operations in a round of it.
    pub fn with_job<const D: usize, T>(self, scene: &Scene<D>, run: impl FnOnce(&Job<D>, usize) -> T) -> T {
        let altered = match self {
            Self::Step(_) => Some(scene.with_movers(MOVERS)),
            Self::LongFrameAll => Some(scene.drifted(FRAMES)),
            _ => None,
        };
        let scene = altered.as_ref().unwrap_or(scene);
        let task = self.task(scene);
        let operations = operations(&task, scene.boxes.len());
        let mut probes =
            if matches!(self, Self::LatticeInsert | Self::LatticeMove) { scene.blocks() } else { scene.cubes() };
        probes.truncate(PROBES);
        run(&Job { boxes: &scene.boxes, task, probes }, operations)
    }

    fn task<const D: usize>(self, scene: &Scene<D>) -> Task<D> {
        match self {
            Self::Build => Task::Build,
            Self::BuildBest => Task::BuildBest,
            Self::Insert | Self::LatticeInsert => Task::Insert,
            Self::Overlap => Task::Overlap(scene.cubes()),
            Self::OverlapInserted => Task::OverlapInserted(scene.cubes()),
            Self::Within => Task::Within(scene.spheres()),
            Self::Cull => Task::Cull(scene.frusta()),
            Self::Cast => Task::Cast(scene.shots()),
            Self::Pierce => Task::Pierce(scene.shots()),
            Self::Sweep => Task::Sweep { shots: scene.shots(), half_size: scene.size / 2.0 },
            Self::Nearest => Task::Nearest(scene.points()),
            Self::Neighbors => Task::Neighbors(scene.points()),
            Self::Move => Task::Move(scene.drift(1, FRAMES)),
            Self::FrameAll => Task::FrameAll(scene.drift(1, FRAMES)),
            Self::LongFrameAll => Task::FrameAll(Motion { frames: 5 * FRAMES, ..scene.drift(1, FRAMES) }),
            Self::FrameFew => Task::FrameFew(scene.drift(FEW, FRAMES)),
            Self::FatMove => Task::FatMove(scene.drift(1, FRAMES), MARGIN * scene.size),
            Self::FatOverlap => Task::FatOverlap(scene.drift(1, FRAMES), MARGIN * scene.size, scene.cubes()),
            Self::LatticeMove => Task::Move(scene.shuffle(FRAMES - 1)),
            Self::LatticeOverlap => Task::OverlapInserted(scene.blocks()),
            Self::Step(one_in) => {
                let mut motion = scene.drift(one_in, FRAMES);
                motion.velocities.truncate(MOVERS / one_in);
                Task::Step(motion, MOVERS as u32)
            }
        }
    }

    /// Comparing boxes takes no arithmetic, so those answers are exact. Elsewhere each library
    /// rounds in its own way, and only Boxwood rounds so that a grazing ray always hits.
    fn tolerance(self) -> Tolerance {
        const ROUNDING: f64 = 1e-5;
        const GRAZING: f64 = 0.002;
        match self {
            Self::Nearest | Self::Neighbors => Tolerance { relative: ROUNDING, grazing: 0.0 },
            Self::Cast | Self::Sweep => Tolerance { relative: ROUNDING, grazing: GRAZING },
            Self::Pierce | Self::Within | Self::Cull => Tolerance { relative: 0.0, grazing: GRAZING },
            _ => Tolerance::EXACT,
        }
    }
}

fn operations<const D: usize>(task: &Task<D>, items: usize) -> usize {
    match task {
        Task::Build | Task::BuildBest | Task::Insert => items,
        Task::Overlap(boxes) | Task::OverlapInserted(boxes) | Task::FatOverlap(.., boxes) => boxes.len(),
        Task::Within(spheres) => spheres.len(),
        Task::Cull(frusta) => frusta.len(),
        Task::Cast(shots) | Task::Pierce(shots) | Task::Sweep { shots, .. } => shots.len(),
        Task::Nearest(points) | Task::Neighbors(points) => points.len(),
        Task::Move(motion) | Task::FrameAll(motion) | Task::FrameFew(motion) | Task::FatMove(motion, _) => {
            motion.frames * motion.velocities.len()
        }
        Task::Step(motion, _) => motion.frames,
    }
}
