//! What games do to a broad phase, with a count of the work of each step, and of its queries afterwards.

use boxwood::fixed::Error;
use boxwood::{Aabb, Body, BroadPhase, Layers, View};

use super::step_work::Changes;
use super::{Broad, Contents, Entry, Episode, History, Home, Keyed, Report, Subject, Tape};
use crate::oracle::Item;

/// A broad phase in the guise of a tree, so that a [`History`] can happen to it. It steps after each batch of moves.
#[derive(Debug, Default)]
struct Stepped<const D: usize> {
    phase: BroadPhase<D>,
    changes: Changes,
}

impl<const D: usize> Stepped<D> {
    /// Most bodies meet only a rare layer, as bullets do, so that a crowd has far more overlaps than pairs.
    fn body(id: u32, layers: Layers) -> Body {
        let kind = if id % 5 == 4 { Body::fixed() } else { Body::moving() };
        kind.layers(layers).meets(if id.is_multiple_of(16) { Layers::ALL } else { !Layers::DEFAULT })
    }

    fn changing(&mut self, id: u32) -> &mut dyn Broad<D> {
        self.changes.add(id);
        &mut self.phase
    }

    fn step(&mut self) {
        self.changes.step(&mut self.phase).expect("there is memory");
    }
}

impl<const D: usize> Subject<D> for Stepped<D> {
    fn view(&self) -> View<'_, D> {
        Subject::view(&self.phase)
    }
    fn height(&self) -> usize {
        self.phase.height()
    }
}

impl<const D: usize> Contents<D> for Stepped<D> {
    fn len(&self) -> usize {
        self.phase.len()
    }
    fn clear(&mut self) {
        *self = Self::default();
    }
    fn validate(&self) {
        Contents::validate(&self.phase);
    }
    fn limit(&self) -> Option<usize> {
        None
    }
    fn items(&self) -> Vec<(u32, Aabb<D>)> {
        self.phase.items()
    }
    fn resize(&mut self, _: usize) {}
}

impl<const D: usize> Keyed<D> for Stepped<D> {
    fn insert(&mut self, id: u32, aabb: Aabb<D>) -> Result<(), Error> {
        self.insert_in(id, aabb, Layers::DEFAULT)
    }
    fn insert_in(&mut self, id: u32, aabb: Aabb<D>, layers: Layers) -> Result<(), Error> {
        self.changing(id).insert(id, aabb, Self::body(id, layers))
    }
    fn update(&mut self, id: u32, aabb: Aabb<D>) -> Result<(), Error> {
        if id.is_multiple_of(97) {
            self.step();
        }
        self.changing(id).update(id, aabb)
    }
    fn set_layers(&mut self, id: u32, layers: Layers) -> Result<(), Error> {
        self.changing(id).set_body(id, Self::body(id, layers))
    }
    fn remove(&mut self, id: u32) -> Option<Aabb<D>> {
        self.changing(id).remove(id)
    }
    fn rebuild(&mut self, entries: &mut dyn Iterator<Item = Entry<D>>) -> Result<(), Report> {
        self.clear();
        Keyed::insert_many(self, entries)
    }
    fn insert_many(&mut self, entries: &mut dyn Iterator<Item = Entry<D>>) -> Result<(), Report> {
        let bodies = entries.map(|(id, aabb, layers)| (id, aabb, Self::body(id, layers)));
        Ok(self.phase.insert_many(bodies.inspect(|body| self.changes.add(body.0)))?)
    }
    fn rebuild_from_slices(&mut self, ids: &[u32], boxes: &[Aabb<D>]) -> Result<(), Error> {
        let mut entries = ids.iter().zip(boxes).map(|(&id, &aabb)| (id, aabb, Layers::DEFAULT));
        self.rebuild(&mut entries).map_err(|report| report.listed[0].1)
    }
    fn update_many(&mut self, moves: &mut dyn Iterator<Item = (u32, Aabb<D>)>) -> Result<(), Report> {
        self.phase.update_many(moves.inspect(|&(id, _)| self.changes.add(id)))?;
        self.step();
        Ok(())
    }
    fn item(&self, id: u32) -> Option<Item<D>> {
        Broad::body(&self.phase, id).map(|(aabb, body)| Item { aabb, layers: body.in_layers() })
    }
}

/// Plays an episode for each tape but the first, which chooses the world, on a broad phase of `len` bodies at most.
pub fn play_broad_history<const D: usize>(len: usize, tapes: &[Tape]) {
    let mut setup = tapes.first().cloned().unwrap_or(Tape::seeded(0));
    let side = setup.pick(&[2.0, 4.0, 10.0, 300.0]) * (len as f32).powf(1.0 / D as f32).ceil();
    let origin = setup.pick(&[0.0, 0.0, -side / 2.0, 1e5]);
    let mut history = History::new(len, Aabb::new([origin; D], [origin + side; D]), setup.byte().into());
    let (mut phase, mut past) = (Stepped::default(), Vec::new());
    history.play(setup.pick(&[Episode::Spawn, Episode::SpawnInRows]), &mut phase);
    for mut tape in tapes.iter().skip(1).cloned() {
        let episode = Episode::draw(&mut tape);
        (history.in_batches, history.respawns) = (!tape.one_in(3), tape.pick(&[0, 0, 1, len / 20]));
        past.push((episode, history.in_batches, history.respawns));
        history.play(episode, &mut phase);
        phase.step();
        history.check(&phase, &mut Stepped::default(), &past);
    }
}

/// [`play_broad_history`] as a [`Runner`](super::Runner), small and short enough for a fuzzer. The home chooses the
/// size.
pub fn run_broad_history<const D: usize>(home: Home, tapes: &[Tape]) {
    play_broad_history::<D>([60, 200, 500][home as usize], &tapes[..tapes.len().min(6)]);
}
