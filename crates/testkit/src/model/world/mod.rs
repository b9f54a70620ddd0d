//! Calls on a world, whose events must be the difference of two brute-force sets of pairs of shapes.

mod queries;
mod run;
mod shapes;
mod subject;

use std::array::from_fn;
use std::collections::{BTreeMap, BTreeSet};

use boxwood::fixed::Error;
use boxwood::internal::space::vector::{add, is_finite, negated};
use boxwood::internal::space::{AnyPose, Dim, PoseOf, Space};
use boxwood::{Aabb, Body, Layers};

pub use run::{run_world2, run_world3};
use shapes::{AnyShape, Held};
use subject::{Skipped, World};

use super::outcome::{History, is_storable};
use super::{Tape, sorted};

/// A body. Its shape comes as the world holds it, and as the oracle does.
#[derive(Clone, Debug)]
struct Entry<const D: usize, S: Held<D>>
where
    Dim<D>: Space<D>,
{
    shape: (S, S::Any),
    pose: PoseOf<D>,
    body: Body,
}

impl<const D: usize, S: Held<D>> Entry<D, S>
where
    Dim<D>: Space<D>,
{
    fn placed(&self) -> S::Any {
        self.shape.1.transformed(self.pose)
    }

    fn aabb(&self) -> Result<Aabb<D>, Error> {
        if !is_finite(self.pose.translation()) || !is_finite(self.pose.rotate([1.0; D])) {
            Err(Error::InvalidPose)
        } else if self.shape.1.is_empty_mesh() && self.placed().is_empty_mesh() {
            Ok(Aabb::from_point(self.pose.translation()))
        } else {
            Some(self.placed().aabb()).filter(|&aabb| is_storable(aabb)).ok_or(Error::InvalidBounds)
        }
    }
}

#[derive(Clone, Debug)]
enum Call<const D: usize, S: Held<D>>
where
    Dim<D>: Space<D>,
{
    Insert(u64, Entry<D, S>),
    InsertMany(Vec<(u64, Entry<D, S>)>),
    SetPose(u64, PoseOf<D>),
    SetPoses(Vec<(u64, PoseOf<D>)>),
    SetShape(u64, (S, S::Any)),
    SetBody(u64, Body),
    Remove(u64),
    Clear,
    Optimize,
    ShiftOrigin([f32; D]),
    Step,
    Relocate(usize),
}

/// What a [`World`] should hold and report after the calls so far.
#[derive(Clone)]
struct WorldModel<const D: usize, S: Held<D>>
where
    Dim<D>: Space<D>,
{
    bodies: BTreeMap<u64, Entry<D, S>>,
    /// The pairs that began, ended and stood at the last step.
    events: [Vec<(u64, u64)>; 3],
    size: usize,
    history: History<Call<D, S>>,
}

fn draw_body(tape: &mut Tape) -> Body {
    let kind = if tape.one_in(3) { Body::fixed() } else { Body::moving() };
    if tape.one_in(2) { kind } else { kind.layers(tape.layers()).meets(tape.layers()) }
}

fn bodies_pair(a: Body, b: Body) -> bool {
    let sees = |a: Body, b: Body| a.met_layers().bits() & b.in_layers().bits() != 0;
    (a.is_moving() || b.is_moving()) && sees(a, b) && sees(b, a)
}

/// What a bulk call should say, given what single calls would.
fn skipped(outcomes: impl Iterator<Item = (u64, Result<(), Error>)>) -> Result<(), Skipped> {
    let refused = Vec::from_iter(outcomes.filter_map(|(id, outcome)| Some((id, outcome.err()?))));
    refused.first().map_or(Ok(()), |&first| Err((refused.len(), first)))
}

impl<const D: usize, S: Held<D>> WorldModel<D, S>
where
    Dim<D>: Space<D>,
{
    /// The model of an empty world, whose calls fill it to about `size` bodies and now and then beyond.
    fn new(size: usize) -> Self {
        Self { bodies: BTreeMap::new(), events: Default::default(), size, history: History::new() }
    }

    /// Makes one call or a run of like calls, and often a step, validating after each. Then compares everything, and
    /// returns the ids that came in an order that the world chose.
    fn step(&mut self, world: &mut impl World<D, S>, tape: &mut Tape) -> Vec<u64> {
        let kind = tape.below(30);
        for _ in 0..if kind < 19 { tape.repeats(self.size) } else { 1 } {
            for call in self.draw(kind, tape) {
                self.apply(call, world);
            }
        }
        if !tape.one_in(3) {
            self.apply(Call::Step, world);
        }
        [self.check_bodies(world, tape), self.check_pairs(world, tape), self.check_queries(world, tape)].concat()
    }

    /// Ids are in turn small, as high as can be, and told apart by their high half alone.
    fn draw_id(&self, tape: &mut Tape) -> u64 {
        let index = u64::from(tape.id(2 * self.size + 2));
        [index / 3, !(index / 3), (index / 3) << 32][(index % 3) as usize]
    }

    /// One of the bodies, or now and then an id that may be unknown.
    fn draw_known(&self, tape: &mut Tape) -> (u64, PoseOf<D>) {
        let known = self.bodies.iter().nth(tape.below(self.bodies.len())).filter(|_| !tape.one_in(16));
        known.map_or_else(|| (self.draw_id(tape), AnyPose::IDENTITY), |(&id, entry)| (id, entry.pose))
    }

    /// Where a body goes next: mostly not far. Now and then it is not finite.
    fn draw_pose(tape: &mut Tape, pose: PoseOf<D>) -> PoseOf<D> {
        let translation = match tape.below(8) {
            0 => return pose,
            1 => pose.translation(),
            2 | 3 => from_fn(|_| 0.25 * tape.number()),
            _ => add(pose.translation(), from_fn(|_| tape.step())),
        };
        S::Any::draw_pose(tape, translation)
    }

    fn draw_entry(&self, tape: &mut Tape) -> Entry<D, S> {
        let anywhere = AnyPose::from_translation(from_fn(|_| 0.25 * tape.finite()));
        let near = if tape.one_in(3) { self.draw_known(tape).1 } else { anywhere };
        Entry { shape: S::draw(tape), pose: Self::draw_pose(tape, near), body: draw_body(tape) }
    }

    fn draw(&self, kind: usize, tape: &mut Tape) -> Vec<Call<D, S>> {
        let (id, pose) = self.draw_known(tape);
        vec![match kind {
            0..5 => Call::Insert(self.draw_id(tape), self.draw_entry(tape)),
            5..9 => Call::SetPose(id, Self::draw_pose(tape, pose)),
            9 | 10 => Call::SetShape(id, S::draw(tape)),
            11 | 12 => Call::SetBody(id, draw_body(tape)),
            13..16 => Call::Remove(id),
            // A respawn in the same place, under the same id or that of the next generation.
            16 | 17 => {
                let heir = id.wrapping_add(tape.pick(&[0, 1 << 32]));
                return vec![Call::Remove(id), Call::Insert(heir, Entry { pose, ..self.draw_entry(tape) })];
            }
            18 => return vec![Call::SetPose(id, Self::draw_pose(tape, pose)), Call::SetPose(id, pose)],
            19..23 => {
                let rarity = tape.pick(&[1, 1, 2, 8]);
                let all = self.bodies.iter().map(|(&id, entry)| (id, entry.pose)).chain([(id, pose)]);
                let mut moved = |(id, pose)| tape.one_in(rarity).then(|| (id, Self::draw_pose(tape, pose)));
                Call::SetPoses(all.filter_map(&mut moved).collect())
            }
            23 if tape.one_in(2) => Call::Clear,
            24 | 25 => {
                let count = tape.pick(&[0, 1, 3, self.size / 4, self.size, 2 * self.size + 1]);
                Call::InsertMany((0..count).map(|_| (self.draw_id(tape), self.draw_entry(tape))).collect())
            }
            26 => Call::ShiftOrigin(from_fn(|_| tape.number())),
            27 => Call::Optimize,
            _ => return vec![Call::Remove(id), Call::Relocate(tape.below(2 * self.size))],
        }]
    }

    fn insert(&mut self, id: u64, entry: Entry<D, S>, limit: usize) -> Result<(), Error> {
        entry.aabb()?;
        if self.bodies.contains_key(&id) {
            return Err(Error::DuplicateId);
        }
        (self.bodies.len() < limit).then(|| _ = self.bodies.insert(id, entry)).ok_or(Error::Full)
    }

    fn edit(&mut self, id: u64, edit: impl FnOnce(&mut Entry<D, S>)) -> Result<(), Error> {
        let mut entry = self.bodies.get(&id).ok_or(Error::UnknownId)?.clone();
        edit(&mut entry);
        entry.aabb().map(|_| _ = self.bodies.insert(id, entry))
    }

    fn set_pose(&mut self, id: u64, pose: PoseOf<D>) -> Result<(), Error> {
        if is_finite(pose.apply([1.0; D])) { self.edit(id, |entry| entry.pose = pose) } else { Err(Error::InvalidPose) }
    }

    fn shift_origin(&mut self, origin: [f32; D]) -> Result<(), Error> {
        let mut shifted = self.bodies.clone();
        shifted.values_mut().for_each(|it| it.pose = PoseOf::<D>::from_translation(negated(origin)) * it.pose);
        let fits = is_finite(origin) && shifted.values().all(|entry| entry.aabb().is_ok());
        fits.then(|| self.bodies = shifted).ok_or(Error::InvalidBounds)
    }

    fn apply<W: World<D, S>>(&mut self, call: Call<D, S>, world: &mut W) {
        self.history.push(call.clone());
        let (limit, pair_limit) = W::LIMITS;
        match call {
            Call::Insert(id, it) => {
                assert_eq!(world.insert(id, it.shape.0.clone(), it.pose, it.body), self.insert(id, it, limit));
            }
            Call::InsertMany(all) => {
                let found =
                    world.insert_many(all.iter().map(|(id, it)| (*id, it.shape.0.clone(), it.pose, it.body)).collect());
                assert_eq!(found, skipped(all.into_iter().map(|(id, it)| (id, self.insert(id, it, limit)))));
            }
            Call::SetPose(id, pose) => assert_eq!(world.set_pose(id, pose), self.set_pose(id, pose)),
            Call::SetPoses(all) => {
                assert_eq!(world.set_poses(&all), skipped(all.iter().map(|&(id, pose)| (id, self.set_pose(id, pose)))));
            }
            Call::SetShape(id, shape) => {
                assert_eq!(world.set_shape(id, shape.0.clone()), self.edit(id, |entry| entry.shape = shape));
            }
            Call::SetBody(id, body) => assert_eq!(world.set_body(id, body), self.edit(id, |entry| entry.body = body)),
            Call::Remove(id) => assert_eq!(world.remove(id), self.bodies.remove(&id).map(|entry| entry.shape.0)),
            Call::Clear => {
                world.clear();
                self.bodies.clear();
            }
            Call::Optimize => world.optimize(),
            Call::ShiftOrigin(origin) => assert_eq!(world.shift_origin(origin), self.shift_origin(origin)),
            Call::Step => assert_eq!(world.step(), self.advance(pair_limit)),
            Call::Relocate(spare) => world.relocate(spare),
        }
        world.validate();
    }

    fn advance(&mut self, pair_limit: usize) -> Result<(), Error> {
        let [_, _, last] = std::mem::take(&mut self.events);
        let all = Vec::from_iter(self.bodies.iter().map(|(&id, it)| (id, it.body, it.aabb().unwrap(), it.placed())));
        let candidates = all.iter().enumerate().flat_map(|(index, a)| all[index + 1..].iter().map(move |b| (a, b)));
        let candidates = Vec::from_iter(candidates.filter(|(a, b)| bodies_pair(a.1, b.1) && a.2.overlaps(b.2)));
        if candidates.len() > pair_limit {
            self.events[2] = last;
            return Err(Error::PairsFull);
        }
        let pairs = Vec::from_iter(candidates.iter().filter(|(a, b)| a.3.overlaps(&b.3)).map(|(a, b)| (a.0, b.0)));
        let without = |a: &[_], b: &[_]| a.iter().copied().filter(|pair| b.binary_search(pair).is_err()).collect();
        self.events = [without(&pairs, &last), without(&last, &pairs), pairs];
        Ok(())
    }

    fn check_bodies(&self, world: &impl World<D, S>, tape: &mut Tape) -> Vec<u64> {
        let ids = world.ids();
        assert_eq!(sorted(ids.clone()), Vec::from_iter(self.bodies.keys().copied()));
        for &id in ids.iter().chain(&[0, u64::MAX, self.draw_id(tape)]) {
            let it = self.bodies.get(&id);
            let aabb = it.map(|it| it.aabb().unwrap());
            assert_eq!(world.get(id), (it.map(|it| &it.shape.0), it.map(|it| it.pose), it.map(|it| it.body), aabb));
        }
        ids
    }

    fn check_pairs(&self, world: &impl World<D, S>, tape: &mut Tape) -> Vec<u64> {
        let ([began, ended, pairs], standing) = (world.events(), &self.events[2]);
        assert_eq!([began, ended, sorted(pairs.clone())], self.events, "began, ended and pairs");

        let both_ways = sorted(standing.iter().flat_map(|&(a, b)| [(a, b), (b, a)]));
        let ids = self.bodies.keys().copied().chain(both_ways.iter().map(|pair| pair.0)).chain([self.draw_id(tape)]);
        let partners = |id| world.pairs_of(id).into_iter().map(move |other| (id, other));
        let listed = Vec::from_iter(BTreeSet::from_iter(ids).into_iter().flat_map(partners));
        assert_eq!(sorted(listed.clone()), both_ways, "pairs_of");

        let placed = |a, b| Some((self.bodies.get(&a)?.placed(), self.bodies.get(&b).filter(|_| a != b)?.placed()));
        let any_two = (self.draw_known(tape).0, self.draw_known(tape).0);
        for (a, b) in both_ways.get(tape.below(both_ways.len())).into_iter().chain([&any_two]).copied() {
            assert_eq!(world.manifold(a, b), placed(a, b).and_then(|(a, b)| a.manifold(&b)), "manifold({a}, {b})");
        }
        if tape.one_in(4) {
            let of_pair = |&(a, b): &(u64, u64)| {
                placed(a, b).into_iter().flat_map(|(a, b)| a.manifolds(&b)).map(move |contact| ((a, b), contact))
            };
            let mut contacts = world.contacts();
            contacts.sort_by_key(|contact| contact.0);
            assert_eq!(contacts, Vec::from_iter(standing.iter().flat_map(of_pair)), "for_each_contact");
        }
        pairs.into_iter().chain(listed).flat_map(|(a, b)| [a, b]).collect()
    }

    fn check_queries(&self, world: &impl World<D, S>, tape: &mut Tape) -> Vec<u64> {
        let layers = [(); 2].map(|()| if tape.one_in(3) { tape.layers() } else { Layers::ALL });
        let left_out = [(); 2].map(|()| if tape.one_in(2) { self.draw_known(tape).0 } else { self.draw_id(tape) });
        let modulus = tape.pick(&[3, 7, u64::MAX]);
        let passes = |id: u64| id % modulus != 1;

        let view = world.view().only(layers[0]).except(left_out[0]).filter(passes).only(layers[1]).except(left_out[1]);
        let is_shown = |id: u64, body: Body| {
            let is_in = |layers: &Layers| layers.bits() & body.in_layers().bits() != 0;
            layers.iter().all(is_in) && !left_out.contains(&id) && passes(id)
        };
        let shown = self.bodies.iter().filter(|&(&id, entry)| is_shown(id, entry.body));
        let shapes = shown.map(|(&id, entry)| (id, entry.placed())).collect();
        queries::check_scene_queries(view, &shapes, tape)
    }
}
