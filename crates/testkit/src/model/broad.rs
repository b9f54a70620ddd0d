//! Calls on the broad phase, whose events must be the difference of two brute-force sets of pairs.

use std::array::from_fn;
use std::collections::{BTreeMap, BTreeSet};

use boxwood::fixed::Error;
use boxwood::{Aabb, Body, Layers};

use super::outcome::{History, assert_outcome, is_storable, reasons};
use super::step_work::Changes;
use super::{Broad, Report, Tape, sorted};
use crate::oracle::{Item, Oracle};

/// What a [`Body`] says, in the model's own terms.
#[derive(Clone, Copy, Debug)]
struct Role {
    moves: bool,
    layers: Layers,
    meets: Layers,
}

impl Role {
    fn draw(tape: &mut Tape) -> Self {
        let is_plain = tape.one_in(2);
        let [layers, meets] = if is_plain { [Layers::DEFAULT, Layers::ALL] } else { [tape.layers(), tape.layers()] };
        Self { moves: !tape.one_in(3), layers, meets }
    }

    fn body(self) -> Body {
        if self.moves { Body::moving() } else { Body::fixed() }.layers(self.layers).meets(self.meets)
    }

    fn pairs_with(self, other: Self) -> bool {
        let sees = |a: Self, b: Self| a.meets.bits() & b.layers.bits() != 0;
        (self.moves || other.moves) && sees(self, other) && sees(other, self)
    }
}

#[derive(Clone, Debug)]
enum Call<const D: usize> {
    Insert(u32, Aabb<D>, Role),
    InsertMany(Vec<(u32, Aabb<D>, Role)>),
    Update(u32, Aabb<D>),
    UpdateMany(Vec<(u32, Aabb<D>)>),
    SetBody(u32, Role),
    Remove(u32),
    Clear,
    Optimize,
    ShiftOrigin([f32; D]),
    Step,
    Resize(usize),
}

/// What a [`Broad`] phase should hold and report after the calls so far.
#[derive(Debug)]
pub struct BroadModel<const D: usize> {
    /// The bodies' boxes and layers.
    pub oracle: Oracle<D>,
    roles: BTreeMap<u32, Role>,
    /// The pairs that began, ended and stood at the last step.
    events: [Vec<(u32, u32)>; 3],
    changes: Changes,
    size: usize,
    history: History<Call<D>>,
}

/// A copy of the broad phase may have another capacity, and then its next step looks at every body.
impl<const D: usize> Clone for BroadModel<D> {
    fn clone(&self) -> Self {
        let (oracle, roles, events) = (self.oracle.clone(), self.roles.clone(), self.events.clone());
        let mut copy =
            Self { oracle, roles, events, changes: self.changes.clone(), history: self.history.clone(), ..*self };
        copy.change_all();
        copy
    }
}

impl<const D: usize> BroadModel<D> {
    /// The model of an empty broad phase, whose calls fill it to about `size` bodies and now and then beyond.
    pub fn new(size: usize) -> Self {
        let (oracle, roles, events, changes) = Default::default();
        Self { oracle, roles, events, changes, size, history: History::new() }
    }

    /// Makes one call or a run of like calls, and often a step, validating after each. Then compares everything.
    pub fn step(&mut self, phase: &mut dyn Broad<D>, tape: &mut Tape) {
        let kind = tape.below(28);
        for _ in 0..if kind < 18 { tape.repeats(self.size) } else { 1 } {
            for call in self.draw(kind, tape) {
                self.apply(call, phase);
            }
        }
        if !tape.one_in(3) {
            self.apply(Call::Step, phase);
        }
        self.check(phase, tape);
    }

    /// Compares the bodies, the events and every kind of query.
    pub fn check(&self, phase: &dyn Broad<D>, tape: &mut Tape) {
        for id in self.roles.keys().copied().chain([0, u32::MAX, tape.id(self.size)]) {
            let expected = self.roles.get(&id).map(|role| (self.oracle.items[&id].aabb, role.body()));
            assert_eq!(phase.body(id), expected, "body {id}");
        }
        let [began, ended, pairs] = phase.events();
        assert_eq!(began, self.events[0], "began");
        assert_eq!(ended, self.events[1], "ended");
        assert_eq!(sorted(pairs), self.events[2], "pairs");
        let in_pairs = BTreeSet::from_iter(self.events[2].iter().flat_map(|&(a, b)| [a, b]));
        let both_ways = sorted(self.events[2].iter().flat_map(|&(a, b)| [(a, b), (b, a)]));
        let ids = BTreeSet::from_iter(self.roles.keys().copied().chain(in_pairs).chain([tape.id(self.size)]));
        let listed = ids.into_iter().flat_map(|id| phase.pairs_of(id).into_iter().map(move |other| (id, other)));
        assert_eq!(sorted(listed), both_ways, "pairs_of");
        phase.check(&self.oracle, tape);
    }

    fn draw(&self, kind: usize, tape: &mut Tape) -> Vec<Call<D>> {
        let spread = 2 * self.size + 2;
        let (id, aabb) = tape.mostly_an_item_of(&self.oracle, spread);
        vec![match kind {
            0..5 => Call::Insert(tape.id(spread), tape.any_box(), Role::draw(tape)),
            5 => Call::Insert(tape.id(spread), tape.moved(aabb), Role::draw(tape)),
            6..11 => Call::Update(id, tape.moved(aabb)),
            11 | 12 => Call::SetBody(id, Role::draw(tape)),
            13..16 => Call::Remove(id),
            16 => return vec![Call::Remove(id), Call::Insert(id, tape.moved(aabb), Role::draw(tape))],
            17 => return vec![Call::Update(id, tape.item_box()), Call::Update(id, aabb)],
            18..22 => Call::UpdateMany(tape.moves_of(&self.oracle, spread)),
            22 if tape.one_in(2) => Call::Clear,
            23 | 24 => {
                let count = tape.pick(&[0, 1, 3, self.size / 4, self.size, 2 * self.size + 1]);
                Call::InsertMany((0..count).map(|_| (tape.id(spread), tape.any_box(), Role::draw(tape))).collect())
            }
            25 => Call::ShiftOrigin(from_fn(|_| tape.number())),
            26 => Call::Optimize,
            _ => Call::Resize(tape.below(2 * self.size)),
        }]
    }

    /// Moves the body, or gives every reason why not.
    fn update(&mut self, id: u32, aabb: Aabb<D>) -> Vec<Error> {
        let item = self.oracle.items.get_mut(&id);
        let reasons = reasons([(!is_storable(aabb), Error::InvalidBounds), (item.is_none(), Error::UnknownId)]);
        if let Some(item) = item.filter(|_| reasons.is_empty()) {
            item.aabb = aabb;
            self.changes.add(id);
        }
        reasons
    }

    fn set(&mut self, id: u32, aabb: Aabb<D>, role: Role) {
        self.oracle.items.insert(id, Item { aabb, layers: role.layers });
        self.roles.insert(id, role);
        self.changes.add(id);
    }

    /// Inserts the body, or gives every reason why not.
    fn insert(&mut self, (id, aabb, role): (u32, Aabb<D>, Role), limit: Option<usize>) -> Vec<Error> {
        let reasons = reasons([
            (!is_storable(aabb), Error::InvalidBounds),
            (self.roles.contains_key(&id), Error::DuplicateId),
            (limit == Some(self.roles.len()), Error::Full),
        ]);
        if reasons.is_empty() {
            self.set(id, aabb, role);
        }
        reasons
    }

    fn change_all(&mut self) {
        self.roles.keys().for_each(|&id| self.changes.add(id));
    }

    fn shift_origin(&mut self, origin: [f32; D]) -> Result<(), Error> {
        let mut shifted = self.oracle.clone();
        shifted.items.values_mut().for_each(|item| item.aabb = item.aabb.translated(origin.map(|x| -x)));
        if !origin.iter().all(|x| x.is_finite()) || !shifted.boxes().all(|(_, aabb)| aabb.is_finite()) {
            return Err(Error::InvalidBounds);
        }
        self.oracle = shifted;
        self.change_all();
        Ok(())
    }

    fn apply(&mut self, call: Call<D>, phase: &mut dyn Broad<D>) {
        self.history.push(call.clone());
        match call {
            Call::Insert(id, aabb, role) => {
                assert_outcome(phase.insert(id, aabb, role.body()), &self.insert((id, aabb, role), phase.limit()));
            }
            Call::InsertMany(bodies) => {
                let expected = bodies.iter().map(|&body| (body.0, self.insert(body, phase.limit()))).collect();
                let mut bodies = bodies.into_iter().map(|(id, aabb, role)| (id, aabb, role.body()));
                Report::check(phase.insert_many(&mut bodies), expected);
            }
            Call::Update(id, aabb) => assert_outcome(phase.update(id, aabb), &self.update(id, aabb)),
            Call::UpdateMany(moves) => {
                let expected = moves.iter().map(|&(id, aabb)| (id, self.update(id, aabb))).collect();
                Report::check(phase.update_many(&mut moves.into_iter()), expected);
            }
            Call::SetBody(id, role) => {
                let aabb = self.oracle.items.get(&id).map(|item| item.aabb);
                let expected = aabb.map(|aabb| self.set(id, aabb, role)).ok_or(Error::UnknownId);
                assert_eq!(phase.set_body(id, role.body()), expected);
            }
            Call::Remove(id) => {
                self.roles.remove(&id);
                self.changes.add(id);
                assert_eq!(phase.remove(id), self.oracle.items.remove(&id).map(|item| item.aabb));
            }
            Call::Clear => {
                phase.clear();
                self.change_all();
                self.roles.clear();
                self.oracle.items.clear();
            }
            Call::Optimize => phase.optimize(),
            Call::ShiftOrigin(origin) => assert_eq!(phase.shift_origin(origin), self.shift_origin(origin)),
            Call::Step => assert_eq!(self.changes.step(phase), self.advance(phase.pair_limit())),
            Call::Resize(spare) => {
                phase.resize(spare);
                self.change_all();
            }
        }
        phase.validate();
    }

    fn advance(&mut self, pair_limit: Option<usize>) -> Result<(), Error> {
        let [_, _, last] = std::mem::take(&mut self.events);
        let mut pairs = self.oracle.pairs();
        pairs.retain(|(a, b)| self.roles[a].pairs_with(self.roles[b]));
        if pair_limit.is_some_and(|limit| pairs.len() > limit) {
            self.events[2] = last;
            return Err(Error::PairsFull);
        }
        let without = |a: &[_], b: &[_]| a.iter().copied().filter(|pair| b.binary_search(pair).is_err()).collect();
        self.events = [without(&pairs, &last), without(&last, &pairs), pairs];
        Ok(())
    }
}
