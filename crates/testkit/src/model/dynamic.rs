//! Calls on the trees of fat boxes and proxies.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use boxwood::fixed::Error;
use boxwood::{Aabb, Layers, Proxy};

use super::outcome::{History, assert_outcome, is_storable, reasons};
use super::queries::check_contents;
use super::{Dynamic, Tape, check_queries};
use crate::oracle::{Item, Oracle};

/// A payload whose copies can be counted, to show when it is dropped.
#[derive(Clone, Debug, PartialEq)]
pub struct Payload {
    serial: u32,
    alive: Rc<()>,
}

#[derive(Clone, Copy, Debug)]
enum Call<const D: usize> {
    Insert(Aabb<D>, Option<Layers>),
    Update(Proxy, Aabb<D>),
    Refatten(Proxy, Aabb<D>),
    SetLayers(Proxy, Layers),
    ReplacePayload(Proxy),
    Remove(Proxy),
    Clear,
    Resize(usize),
}

/// What a [`Dynamic`] tree should hold after the calls so far.
#[derive(Clone, Debug)]
pub struct DynamicModel<const D: usize> {
    /// The fat boxes.
    pub oracle: Oracle<D, Proxy>,
    serials: BTreeMap<Proxy, u32>,
    /// Every proxy that was ever issued, and the default one, which never is.
    issued: BTreeSet<Proxy>,
    next_serial: u32,
    alive: Rc<()>,
    margin: f32,
    size: usize,
    history: History<Call<D>>,
}

impl<const D: usize> DynamicModel<D> {
    /// The model of an empty tree, whose calls fill it to about `size` items and now and then beyond.
    pub fn new(margin: f32, size: usize) -> Self {
        let (oracle, serials, alive) = Default::default();
        let issued = BTreeSet::from([Proxy::default()]);
        Self { oracle, serials, issued, next_serial: 0, alive, margin, size, history: History::new() }
    }

    /// How many payloads exist, in any tree or out of one, while no copy of the model does.
    pub fn payloads_alive(&self) -> usize {
        Rc::strong_count(&self.alive) - 1
    }

    /// Makes one call or a run of like calls, validating after each. Then compares the items and every kind of query.
    pub fn step(&mut self, tree: &mut dyn Dynamic<D>, tape: &mut Tape) {
        let elsewhere = self.payloads_alive() - tree.len();
        let kind = tape.below(24);
        // Every insertion makes a new item, so a growing tree would get too large to validate after each call.
        let is_full = tree.len() > 4 * self.size + 64;
        for _ in 0..if kind < 22 { tape.repeats(self.size) } else { 1 } {
            let call = self.draw(kind, is_full, tape);
            self.history.push(call);
            self.apply(call, tree);
            tree.validate();
            assert_eq!(self.payloads_alive(), elsewhere + tree.len(), "a payload was leaked or copied");
        }
        self.check(tree, tape);
    }

    /// Compares the items and every kind of query.
    pub fn check(&self, tree: &dyn Dynamic<D>, tape: &mut Tape) {
        check_contents(tree, &self.oracle);
        let other = self.draw_proxy(tape);
        let fat = |proxy| self.oracle.items.get(&proxy).map_or(Aabb::EMPTY, |item| item.aabb);
        for proxy in self.serials.keys().copied().chain([Proxy::default(), other, self.draw_proxy(tape)]) {
            assert_eq!(Proxy::from_bits(proxy.to_bits()), proxy);
            assert_eq!(tree.item(proxy), self.oracle.items.get(&proxy).copied(), "{proxy:?}");
            assert_eq!(tree.payload(proxy).map(|payload| payload.serial), self.serials.get(&proxy).copied());
            assert_eq!(tree.fat_overlaps(proxy, other), fat(proxy).overlaps(fat(other)));
        }
        check_queries(tree.view(), &self.oracle, tape);
    }

    /// A live proxy, or now and then a stale or a made-up one.
    fn draw_proxy(&self, tape: &mut Tape) -> Proxy {
        let old = |tape: &mut Tape| self.issued.iter().nth(tape.below(self.issued.len())).copied().unwrap_or_default();
        match (tape.below(16), tape.item_of(&self.oracle)) {
            (0..13, Some((proxy, _))) => proxy,
            (13, _) => Proxy::from_bits(old(tape).to_bits() ^ 1 << tape.below(64)),
            _ => old(tape),
        }
    }

    fn draw(&self, kind: usize, is_full: bool, tape: &mut Tape) -> Call<D> {
        let proxy = self.draw_proxy(tape);
        let slim = self.oracle.items.get(&proxy).map(|item| item.aabb.expanded(-self.margin));
        let aabb = slim.unwrap_or_else(|| tape.item_box());
        match kind {
            0..8 if is_full => Call::Remove(proxy),
            0..4 => Call::Insert(tape.any_box(), None),
            4..8 => Call::Insert(tape.any_box(), Some(tape.layers())),
            8..14 => Call::Update(proxy, tape.moved(aabb)),
            14 | 15 => Call::Refatten(proxy, tape.moved(aabb)),
            16 => Call::SetLayers(proxy, tape.layers()),
            17 => Call::ReplacePayload(proxy),
            18..22 => Call::Remove(proxy),
            22 if tape.one_in(2) => Call::Clear,
            _ => Call::Resize(tape.below(2 * self.size)),
        }
    }

    fn new_payload(&mut self) -> Payload {
        self.next_serial += 1;
        Payload { serial: self.next_serial, alive: Rc::clone(&self.alive) }
    }

    fn fattened(&self, aabb: Aabb<D>) -> Aabb<D> {
        let fat = aabb.expanded(self.margin);
        Aabb::new(fat.min.map(|x| x.max(f32::MIN)), fat.max.map(|x| x.min(f32::MAX)))
    }

    fn apply(&mut self, call: Call<D>, tree: &mut dyn Dynamic<D>) {
        match call {
            Call::Insert(aabb, layers) => self.insert(aabb, layers, tree),
            Call::Update(proxy, aabb) | Call::Refatten(proxy, aabb) => {
                let (fat, item) = (self.fattened(aabb), self.oracle.items.get_mut(&proxy));
                let reasons = reasons([(!is_storable(aabb), Error::InvalidBounds), (item.is_none(), Error::UnknownId)]);
                let is_update = matches!(call, Call::Update(..));
                let outcome =
                    if is_update { tree.update(proxy, aabb) } else { tree.refatten(proxy, aabb).map(|()| true) };
                assert_outcome(outcome, &reasons);
                if let (Ok(has_moved), Some(item)) = (outcome, item) {
                    assert_eq!(has_moved, !(is_update && item.aabb.contains(aabb)));
                    item.aabb = if has_moved { fat } else { item.aabb };
                }
            }
            Call::SetLayers(proxy, layers) => {
                let expected = self.oracle.items.get_mut(&proxy).map(|item| item.layers = layers);
                assert_eq!(tree.set_layers(proxy, layers), expected.ok_or(Error::UnknownId));
            }
            Call::ReplacePayload(proxy) => {
                let new = self.new_payload();
                let expected = self.serials.get_mut(&proxy).map(|serial| std::mem::replace(serial, new.serial));
                assert_eq!(tree.payload_mut(proxy).map(|payload| std::mem::replace(payload, new).serial), expected);
            }
            Call::Remove(proxy) => {
                assert_eq!(tree.remove(proxy).map(|payload| payload.serial), self.serials.remove(&proxy));
                self.oracle.items.remove(&proxy);
            }
            Call::Clear => {
                tree.clear();
                self.serials.clear();
                self.oracle.items.clear();
            }
            Call::Resize(spare) => tree.resize(spare),
        }
    }

    fn insert(&mut self, aabb: Aabb<D>, layers: Option<Layers>, tree: &mut dyn Dynamic<D>) {
        let is_full = tree.limit() == Some(self.serials.len());
        let payload = self.new_payload();
        let outcome = tree.insert(aabb, layers, payload).map_err(|(error, returned)| {
            assert_eq!(returned.serial, self.next_serial);
            error
        });
        assert_outcome(outcome, &reasons([(!is_storable(aabb), Error::InvalidBounds), (is_full, Error::Full)]));
        if let Ok(proxy) = outcome {
            assert!(self.issued.insert(proxy), "{proxy:?} was issued before");
            self.serials.insert(proxy, self.next_serial);
            let item = Item { aabb: self.fattened(aabb), layers: layers.unwrap_or(Layers::DEFAULT) };
            self.oracle.items.insert(proxy, item);
        }
    }
}
