//! Calls on the trees that are keyed by the user's ids.

use std::array::from_fn;

use boxwood::fixed::Error;
use boxwood::{Aabb, Layers};

use super::outcome::{History, assert_outcome, is_storable, reasons};
use super::queries::check_contents;
use super::{Entry, Keyed, Report, Tape, check_queries};
use crate::oracle::{Item, Oracle};

#[derive(Clone, Debug)]
enum Call<const D: usize> {
    Insert(u32, Aabb<D>, Option<Layers>),
    Update(u32, Aabb<D>),
    SetLayers(u32, Layers),
    Remove(u32),
    Clear,
    Rebuild(Vec<Entry<D>>),
    /// With whether the iterator tells its length.
    InsertMany(Vec<Entry<D>>, bool),
    RebuildFromSlices(Vec<u32>, Vec<Aabb<D>>),
    UpdateMany(Vec<(u32, Aabb<D>)>),
    Optimize,
    SetMargin(f32),
    ShiftOrigin([f32; D]),
    Resize(usize),
}

/// What a [`Keyed`] tree should hold after the calls so far.
#[derive(Clone, Debug)]
pub struct KeyedModel<const D: usize> {
    /// The items.
    pub oracle: Oracle<D>,
    /// About how many items a run should reach.
    size: usize,
    history: History<Call<D>>,
}

impl<const D: usize> KeyedModel<D> {
    /// The model of an empty tree, whose calls fill it to about `size` items and now and then beyond.
    pub fn new(size: usize) -> Self {
        Self { oracle: Oracle::default(), size, history: History::new() }
    }

    /// Makes one call or a run of like calls, validating after each. Then compares the items and every kind of query.
    pub fn step(&mut self, tree: &mut dyn Keyed<D>, tape: &mut Tape) {
        let kind = tape.below(32);
        for _ in 0..if kind < 20 { tape.repeats(self.size) } else { 1 } {
            let call = self.draw(kind, tape);
            self.history.push(call.clone());
            self.apply(call, tree);
            tree.validate();
        }
        self.check(tree, tape);
    }

    /// Compares the items and every kind of query.
    pub fn check(&self, tree: &dyn Keyed<D>, tape: &mut Tape) {
        check_contents(tree, &self.oracle);
        for id in self.oracle.items.keys().copied().chain([0, u32::MAX, tape.id(self.size)]) {
            assert_eq!(tree.item(id), self.oracle.items.get(&id).copied(), "item {id}");
        }
        check_queries(tree.view(), &self.oracle, tape);
    }

    fn draw(&self, kind: usize, tape: &mut Tape) -> Call<D> {
        let spread = 4 * self.size + 2;
        let (id, aabb) = tape.mostly_an_item_of(&self.oracle, spread);
        match kind {
            0..4 => Call::Insert(tape.id(spread), tape.any_box(), None),
            4..7 => Call::Insert(tape.id(spread), tape.any_box(), Some(tape.layers())),
            7 => Call::Insert(if tape.one_in(4) { id } else { tape.id(spread) }, tape.moved(aabb), None),
            8..14 => Call::Update(id, tape.moved(aabb)),
            14 => Call::SetLayers(id, tape.layers()),
            15..20 => Call::Remove(id),
            20 if tape.one_in(2) => Call::Clear,
            20 | 21 => Call::Rebuild(self.draw_entries(tape)),
            22 => {
                let (mut ids, boxes): (Vec<_>, _) = self.draw_entries(tape).iter().map(|e| (e.0, e.1)).unzip();
                if tape.one_in(4) {
                    ids.resize(tape.below(self.size), 0);
                }
                Call::RebuildFromSlices(ids, boxes)
            }
            23 => {
                let mut entries = self.draw_entries(tape);
                entries.truncate(tape.pick(&[1, 5, usize::MAX]));
                Call::InsertMany(entries, tape.one_in(2))
            }
            24..28 => Call::UpdateMany(tape.moves_of(&self.oracle, spread)),
            28 => Call::Optimize,
            29 => Call::SetMargin(tape.length()),
            30 => Call::ShiftOrigin(from_fn(|_| tape.number())),
            _ => Call::Resize(tape.below(2 * self.size)),
        }
    }

    fn draw_entries(&self, tape: &mut Tape) -> Vec<Entry<D>> {
        let count = if tape.one_in(3) { 2 * self.size + 1 } else { tape.below(self.size + 1) };
        let mut last = tape.any_box();
        let repeats = tape.pick(&[1, 1, 1, 3, 40]);
        let mut entry = || {
            last = if tape.one_in(repeats) { tape.any_box() } else { last };
            (tape.id(4 * self.size + 2), last, tape.layers())
        };
        (0..count).map(|_| entry()).collect()
    }

    fn faults_of_box(aabb: Aabb<D>, tree: &dyn Keyed<D>) -> [(bool, Error); 2] {
        let is_outside = tree.loose_root().is_some_and(|root| !root.contains(aabb));
        [(!is_storable(aabb), Error::InvalidBounds), (is_storable(aabb) && is_outside, Error::OutsideRoot)]
    }

    /// Inserts the item, or gives every reason why not.
    fn insert(&mut self, (id, aabb, layers): Entry<D>, tree: &dyn Keyed<D>) -> Vec<Error> {
        let [invalid, outside] = Self::faults_of_box(aabb, tree);
        let duplicate = (self.oracle.items.contains_key(&id), Error::DuplicateId);
        let full = (tree.limit() == Some(self.oracle.items.len()), Error::Full);
        let reasons = reasons([invalid, outside, duplicate, full]);
        if reasons.is_empty() {
            self.oracle.items.insert(id, Item { aabb, layers });
        }
        reasons
    }

    /// Moves the item, or gives every reason why not.
    fn update(&mut self, id: u32, aabb: Aabb<D>, tree: &dyn Keyed<D>) -> Vec<Error> {
        let [invalid, outside] = Self::faults_of_box(aabb, tree);
        let reasons = reasons([invalid, outside, (!self.oracle.items.contains_key(&id), Error::UnknownId)]);
        if reasons.is_empty() {
            self.oracle.items.entry(id).and_modify(|item| item.aabb = aabb);
        }
        reasons
    }

    fn rebuild(&mut self, entries: &[Entry<D>], tree: &dyn Keyed<D>) -> Vec<(u32, Vec<Error>)> {
        self.oracle.items.clear();
        entries.iter().map(|&entry| (entry.0, self.insert(entry, tree))).collect()
    }

    fn apply(&mut self, call: Call<D>, tree: &mut dyn Keyed<D>) {
        match call {
            Call::Insert(id, aabb, layers) => {
                let reasons = self.insert((id, aabb, layers.unwrap_or(Layers::DEFAULT)), tree);
                let outcome = match layers {
                    Some(layers) => tree.insert_in(id, aabb, layers),
                    None => tree.insert(id, aabb),
                };
                assert_outcome(outcome, &reasons);
            }
            Call::Update(id, aabb) => assert_outcome(tree.update(id, aabb), &self.update(id, aabb, tree)),
            Call::SetLayers(id, layers) => {
                let expected = self.oracle.items.get_mut(&id).map(|item| item.layers = layers).ok_or(Error::UnknownId);
                assert_eq!(tree.set_layers(id, layers), expected);
            }
            Call::Remove(id) => assert_eq!(tree.remove(id), self.oracle.items.remove(&id).map(|item| item.aabb)),
            Call::Clear => {
                tree.clear();
                self.oracle.items.clear();
            }
            Call::Rebuild(entries) => {
                Report::check(tree.rebuild(&mut entries.iter().copied()), self.rebuild(&entries, tree))
            }
            Call::InsertMany(entries, is_sized) => {
                let expected = entries.iter().map(|&entry| (entry.0, self.insert(entry, tree))).collect();
                let mut sized = entries.into_iter();
                let outcome = if is_sized {
                    tree.insert_many(&mut sized)
                } else {
                    tree.insert_many(&mut std::iter::from_fn(|| sized.next()))
                };
                Report::check(outcome, expected);
            }
            Call::RebuildFromSlices(ids, boxes) => {
                let mut first_reasons = vec![Error::LengthMismatch];
                if ids.len() == boxes.len() {
                    let entries =
                        Vec::from_iter(ids.iter().zip(&boxes).map(|(&id, &aabb)| (id, aabb, Layers::DEFAULT)));
                    let mut all = self.rebuild(&entries, tree).into_iter().map(|(_, reasons)| reasons);
                    first_reasons = all.find(|reasons| !reasons.is_empty()).unwrap_or_default();
                }
                assert_outcome(tree.rebuild_from_slices(&ids, &boxes), &first_reasons);
            }
            Call::UpdateMany(moves) => {
                let expected = moves.iter().map(|&(id, aabb)| (id, self.update(id, aabb, tree))).collect();
                Report::check(tree.update_many(&mut moves.iter().copied()), expected);
            }
            Call::Optimize => tree.optimize(),
            Call::SetMargin(margin) => {
                let expected = if (0.0..=f32::MAX).contains(&margin) { Ok(()) } else { Err(Error::InvalidConfig) };
                assert!(tree.set_margin(margin).is_none_or(|outcome| outcome == expected));
            }
            Call::ShiftOrigin(offset) => {
                let Some(outcome) = tree.shift_origin(offset) else { return };
                let mut shifted = self.oracle.clone();
                shifted.items.values_mut().for_each(|item| item.aabb = item.aabb.translated(offset.map(|x| -x)));
                if offset.iter().all(|x| x.is_finite()) && shifted.boxes().all(|(_, aabb)| aabb.is_finite()) {
                    assert_eq!(outcome, Ok(()));
                    self.oracle = shifted;
                } else {
                    assert_eq!(outcome, Err(Error::InvalidBounds));
                }
            }
            Call::Resize(spare) => tree.resize(spare),
        }
    }
}
