//! One interface for each family of trees, whatever their storage, so that a model is compiled once.
//!
//! The methods are the trees' own, with every error reduced to its kind.
#![allow(missing_docs, reason = "the trees document the methods of the same names")]

use boxwood::fixed::{self, Error, OwnedStorage, Storage};
use boxwood::{Aabb, Body, Layers, Proxy, Queries, View};

use super::queries::{check_contents, check_scans};
use super::{Payload, Report, Tape, check_queries};
use crate::oracle::{Item, Oracle};

/// An item, as `rebuild` takes it.
pub type Entry<const D: usize> = (u32, Aabb<D>, Layers);

/// What all families share.
#[allow(clippy::len_without_is_empty, reason = "`len` checks `is_empty`")]
pub trait Contents<const D: usize, Id = u32> {
    fn len(&self) -> usize;
    fn clear(&mut self);
    /// Panics if the tree is not valid.
    fn validate(&self);
    /// The capacity, unless it grows.
    fn limit(&self) -> Option<usize>;
    fn items(&self) -> Vec<(Id, Aabb<D>)>;
    /// Makes a growing tree shrink, if `spare` is odd, and otherwise reserve that much.
    fn resize(&mut self, spare: usize);
}

/// What has nodes.
pub trait Subject<const D: usize, Id = u32>: Contents<D, Id> {
    fn view(&self) -> View<'_, D, Id>;
    fn height(&self) -> usize;
}

/// A BVH or a loose tree. The calls that only a BVH has give `None` on a loose tree.
pub trait Keyed<const D: usize>: Subject<D> {
    fn insert(&mut self, id: u32, aabb: Aabb<D>) -> Result<(), Error>;
    fn insert_in(&mut self, id: u32, aabb: Aabb<D>, layers: Layers) -> Result<(), Error>;
    fn update(&mut self, id: u32, aabb: Aabb<D>) -> Result<(), Error>;
    fn set_layers(&mut self, id: u32, layers: Layers) -> Result<(), Error>;
    fn remove(&mut self, id: u32) -> Option<Aabb<D>>;
    fn rebuild(&mut self, entries: &mut dyn Iterator<Item = Entry<D>>) -> Result<(), Report>;
    fn insert_many(&mut self, entries: &mut dyn Iterator<Item = Entry<D>>) -> Result<(), Report>;
    fn rebuild_from_slices(&mut self, ids: &[u32], boxes: &[Aabb<D>]) -> Result<(), Error>;
    fn update_many(&mut self, moves: &mut dyn Iterator<Item = (u32, Aabb<D>)>) -> Result<(), Report>;
    fn item(&self, id: u32) -> Option<Item<D>>;
    fn loose_root(&self) -> Option<Aabb<D>> {
        None
    }
    fn optimize(&mut self) {}
    fn set_margin(&mut self, _: f32) -> Option<Result<(), Error>> {
        None
    }
    fn shift_origin(&mut self, _: [f32; D]) -> Option<Result<(), Error>> {
        None
    }
}

/// A dynamic AABB tree.
pub trait Dynamic<const D: usize>: Subject<D, Proxy> {
    fn insert(&mut self, aabb: Aabb<D>, layers: Option<Layers>, payload: Payload) -> Result<Proxy, (Error, Payload)>;
    fn update(&mut self, proxy: Proxy, aabb: Aabb<D>) -> Result<bool, Error>;
    fn refatten(&mut self, proxy: Proxy, aabb: Aabb<D>) -> Result<(), Error>;
    fn set_layers(&mut self, proxy: Proxy, layers: Layers) -> Result<(), Error>;
    fn remove(&mut self, proxy: Proxy) -> Option<Payload>;
    fn payload(&self, proxy: Proxy) -> Option<&Payload>;
    fn payload_mut(&mut self, proxy: Proxy) -> Option<&mut Payload>;
    fn fat_overlaps(&self, a: Proxy, b: Proxy) -> bool;
    fn item(&self, proxy: Proxy) -> Option<Item<D>>;
}

/// A broad phase, with trees or without.
pub trait Broad<const D: usize>: Contents<D> {
    fn insert(&mut self, id: u32, aabb: Aabb<D>, body: Body) -> Result<(), Error>;
    fn update(&mut self, id: u32, aabb: Aabb<D>) -> Result<(), Error>;
    fn update_many(&mut self, moves: &mut dyn Iterator<Item = (u32, Aabb<D>)>) -> Result<(), Report>;
    fn insert_many(&mut self, bodies: &mut dyn Iterator<Item = (u32, Aabb<D>, Body)>) -> Result<(), Report>;
    fn set_body(&mut self, id: u32, body: Body) -> Result<(), Error>;
    fn shift_origin(&mut self, origin: [f32; D]) -> Result<(), Error>;
    fn optimize(&mut self) {}
    fn pairs_of(&self, id: u32) -> Vec<u32>;
    /// The last step's work and the trees that it searched, if there are any.
    fn step_work(&self) -> Option<(usize, View<'_, D>)> {
        None
    }
    /// Compares the bodies' boxes, and each kind of query that it has.
    fn check(&self, oracle: &Oracle<D>, tape: &mut Tape);
    fn remove(&mut self, id: u32) -> Option<Aabb<D>>;
    fn step(&mut self) -> Result<(), Error>;
    fn body(&self, id: u32) -> Option<(Aabb<D>, Body)>;
    /// `began`, `ended` and `pairs`.
    fn events(&self) -> [Vec<(u32, u32)>; 3];
    /// The most pairs, unless that grows.
    fn pair_limit(&self) -> Option<usize>;
}

trait Kind {
    fn kind_of(&self) -> Error;
}

impl Kind for Error {
    fn kind_of(&self) -> Error {
        *self
    }
}

impl Kind for boxwood::Error {
    fn kind_of(&self) -> Error {
        assert!(!self.to_string().is_empty());
        self.kind()
    }
}

fn plain<T>(outcome: Result<T, impl Kind>) -> Result<T, Error> {
    outcome.map_err(|error| error.kind_of())
}

/// What two getters say of one item, which both must know or neither.
fn both<A, B>(a: Option<A>, b: Option<B>) -> Option<(A, B)> {
    assert_eq!(a.is_some(), b.is_some());
    a.zip(b)
}

// The fixed and the growing trees share their methods' names but no trait, so each body below is written as a macro.

macro_rules! contents {
    (fixed, $id:ty) => {
        contents!($id);
        fn limit(&self) -> Option<usize> {
            Some(self.capacity())
        }
        fn resize(&mut self, _: usize) {}
    };
    (growing, $id:ty) => {
        contents!($id);
        fn limit(&self) -> Option<usize> {
            None
        }
        fn resize(&mut self, spare: usize) {
            if spare % 2 == 1 {
                return self.shrink_to_fit();
            }
            self.reserve(spare).expect("there is memory");
            assert!(self.capacity() >= self.len() + spare);
        }
    };
    ($id:ty) => {
        fn len(&self) -> usize {
            assert!(self.is_empty() == (self.len() < 1) && self.len() <= self.capacity());
            self.len()
        }
        fn clear(&mut self) {
            let capacity = self.capacity();
            self.clear();
            assert_eq!(self.capacity(), capacity);
        }
        fn items(&self) -> Vec<($id, Aabb<D>)> {
            assert_eq!(self.iter().len(), self.len());
            self.into_iter().collect()
        }
        fn validate(&self) {
            self.validate().expect("the tree is valid");
        }
    };
}

macro_rules! subject {
    ([$($generics:tt)*] $tree:ty, $home:ident, $id:ty) => {
        impl<const D: usize, $($generics)*> Contents<D, $id> for $tree {
            contents!($home, $id);
        }
        impl<const D: usize, $($generics)*> Subject<D, $id> for $tree {
            fn view(&self) -> View<'_, D, $id> {
                Queries::view(self)
            }
            fn height(&self) -> usize {
                self.height()
            }
        }
    };
}

macro_rules! by_id {
    () => {
        fn update(&mut self, id: u32, aabb: Aabb<D>) -> Result<(), Error> {
            plain(self.update(id, aabb))
        }
        fn update_many(&mut self, moves: &mut dyn Iterator<Item = (u32, Aabb<D>)>) -> Result<(), Report> {
            Ok(self.update_many(moves)?)
        }
        fn remove(&mut self, id: u32) -> Option<Aabb<D>> {
            self.remove(id)
        }
    };
}

macro_rules! keyed {
    (bvh) => {
        keyed!();
        fn optimize(&mut self) {
            self.optimize();
        }
        fn set_margin(&mut self, margin: f32) -> Option<Result<(), Error>> {
            let before = self.margin();
            let outcome = plain(self.set_margin(margin));
            assert_eq!(self.margin(), if outcome.is_ok() { margin } else { before });
            Some(outcome)
        }
        fn shift_origin(&mut self, offset: [f32; D]) -> Option<Result<(), Error>> {
            Some(plain(self.shift_origin(offset)))
        }
    };
    (loose) => {
        keyed!();
        fn loose_root(&self) -> Option<Aabb<D>> {
            Some(self.root_loose_bounds())
        }
        fn shift_origin(&mut self, offset: [f32; D]) -> Option<Result<(), Error>> {
            let root = self.root_bounds().translated(offset.map(|x| -x));
            // The model knows nothing of a root that overflows, or that would have to grow past the largest number.
            if offset.iter().all(|x| x.is_finite()) && !root.expanded(f32::MAX / 1e6).is_finite() {
                return None;
            }
            let outcome = plain(self.shift_origin(offset));
            assert!(outcome.is_err() || self.root_bounds().contains(root));
            Some(outcome)
        }
    };
    () => {
        by_id!();
        fn insert(&mut self, id: u32, aabb: Aabb<D>) -> Result<(), Error> {
            plain(self.insert(id, aabb))
        }
        fn insert_in(&mut self, id: u32, aabb: Aabb<D>, layers: Layers) -> Result<(), Error> {
            plain(self.insert_in(id, aabb, layers))
        }
        fn set_layers(&mut self, id: u32, layers: Layers) -> Result<(), Error> {
            plain(self.set_layers(id, layers))
        }
        fn rebuild(&mut self, entries: &mut dyn Iterator<Item = Entry<D>>) -> Result<(), Report> {
            Ok(self.rebuild(entries)?)
        }
        fn insert_many(&mut self, entries: &mut dyn Iterator<Item = Entry<D>>) -> Result<(), Report> {
            Ok(self.insert_many(entries)?)
        }
        fn rebuild_from_slices(&mut self, ids: &[u32], boxes: &[Aabb<D>]) -> Result<(), Error> {
            plain(self.rebuild_from_slices(ids, boxes))
        }
        fn item(&self, id: u32) -> Option<Item<D>> {
            assert_eq!(self.contains(id), self.get(id).is_some());
            both(self.get(id), self.layers(id)).map(|(aabb, layers)| Item { aabb, layers })
        }
    };
}

macro_rules! dynamic {
    () => {
        fn insert(
            &mut self,
            aabb: Aabb<D>,
            layers: Option<Layers>,
            payload: Payload,
        ) -> Result<Proxy, (Error, Payload)> {
            let outcome = match layers {
                Some(layers) => self.insert_in(aabb, payload, layers),
                None => self.insert(aabb, payload),
            };
            outcome.map_err(|refused| (refused.error.kind_of(), refused.payload))
        }
        fn update(&mut self, proxy: Proxy, aabb: Aabb<D>) -> Result<bool, Error> {
            plain(self.update(proxy, aabb))
        }
        fn refatten(&mut self, proxy: Proxy, aabb: Aabb<D>) -> Result<(), Error> {
            plain(self.refatten(proxy, aabb))
        }
        fn set_layers(&mut self, proxy: Proxy, layers: Layers) -> Result<(), Error> {
            plain(self.set_layers(proxy, layers))
        }
        fn remove(&mut self, proxy: Proxy) -> Option<Payload> {
            self.remove(proxy)
        }
        fn payload(&self, proxy: Proxy) -> Option<&Payload> {
            self.payload(proxy)
        }
        fn payload_mut(&mut self, proxy: Proxy) -> Option<&mut Payload> {
            self.payload_mut(proxy)
        }
        fn fat_overlaps(&self, a: Proxy, b: Proxy) -> bool {
            self.fat_overlaps(a, b)
        }
        fn item(&self, proxy: Proxy) -> Option<Item<D>> {
            both(self.fat_aabb(proxy), self.layers(proxy)).map(|(aabb, layers)| Item { aabb, layers })
        }
    };
}

macro_rules! broad {
    (trees) => {
        broad!();
        fn optimize(&mut self) {
            self.optimize();
        }
        fn step_work(&self) -> Option<(usize, View<'_, D>)> {
            Some((self.as_ref().step_work(), Queries::view(self)))
        }
        fn check(&self, oracle: &Oracle<D>, tape: &mut Tape) {
            check_contents(self, oracle);
            check_queries(Queries::view(self), oracle, tape);
        }
    };
    () => {
        by_id!();
        fn insert(&mut self, id: u32, aabb: Aabb<D>, body: Body) -> Result<(), Error> {
            plain(self.insert(id, aabb, body))
        }
        fn insert_many(&mut self, bodies: &mut dyn Iterator<Item = (u32, Aabb<D>, Body)>) -> Result<(), Report> {
            Ok(self.insert_many(bodies)?)
        }
        fn shift_origin(&mut self, origin: [f32; D]) -> Result<(), Error> {
            plain(self.shift_origin(origin))
        }
        fn pairs_of(&self, id: u32) -> Vec<u32> {
            self.pairs_of(id).collect()
        }
        fn set_body(&mut self, id: u32, body: Body) -> Result<(), Error> {
            plain(self.set_body(id, body))
        }
        fn step(&mut self) -> Result<(), Error> {
            plain(self.step())
        }
        fn body(&self, id: u32) -> Option<(Aabb<D>, Body)> {
            both(self.get(id), self.body(id))
        }
        fn events(&self) -> [Vec<(u32, u32)>; 3] {
            [self.began().collect(), self.ended().collect(), self.pairs().collect()]
        }
    };
}

subject!([S: Storage] fixed::Bvh<D, S>, fixed, u32);
impl<const D: usize, S: Storage> Keyed<D> for fixed::Bvh<D, S> {
    keyed!(bvh);
}
subject!([] boxwood::Bvh<D>, growing, u32);
impl<const D: usize> Keyed<D> for boxwood::Bvh<D> {
    keyed!(bvh);
}

subject!([S: Storage] fixed::LooseTree<D, S>, fixed, u32);
impl<const D: usize, S: Storage> Keyed<D> for fixed::LooseTree<D, S> {
    keyed!(loose);
}
subject!([] boxwood::LooseTree<D>, growing, u32);
impl<const D: usize> Keyed<D> for boxwood::LooseTree<D> {
    keyed!(loose);
}

subject!([S: OwnedStorage] fixed::DynamicAabbTree<D, Payload, S>, fixed, Proxy);
impl<const D: usize, S: OwnedStorage> Dynamic<D> for fixed::DynamicAabbTree<D, Payload, S> {
    dynamic!();
}
subject!([] boxwood::DynamicAabbTree<D, Payload>, growing, Proxy);
impl<const D: usize> Dynamic<D> for boxwood::DynamicAabbTree<D, Payload> {
    dynamic!();
}

subject!([S: Storage, P: Storage] fixed::BroadPhase<D, S, P>, fixed, u32);
impl<const D: usize, S: Storage, P: Storage> Broad<D> for fixed::BroadPhase<D, S, P> {
    broad!(trees);
    fn pair_limit(&self) -> Option<usize> {
        Some(self.pair_capacity())
    }
}
subject!([] boxwood::BroadPhase<D>, growing, u32);
impl<const D: usize> Broad<D> for boxwood::BroadPhase<D> {
    broad!(trees);
    fn pair_limit(&self) -> Option<usize> {
        None
    }
}

impl<const D: usize, const N: usize, const PAIRS: usize> Contents<D> for fixed::SweepAndPrune<D, N, PAIRS> {
    contents!(fixed, u32);
}
impl<const D: usize, const N: usize, const PAIRS: usize> Broad<D> for fixed::SweepAndPrune<D, N, PAIRS> {
    broad!();
    fn pair_limit(&self) -> Option<usize> {
        Some(self.pair_capacity())
    }
    fn check(&self, oracle: &Oracle<D>, tape: &mut Tape) {
        check_scans(self, oracle, tape);
    }
}
