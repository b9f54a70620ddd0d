//! Every structure, fixed and growing, behind one trait.

use std::fmt::Debug;

use boxwood::{Aabb, Body, Layers, LoadError, LooseConfig, Proxy, fixed};
use boxwood_testkit::Rng;
use fixed::Inline;
use serde::de::DeserializeOwned;
use serde::{Deserializer, Serialize};

/// Random calls use this many ids, and never hold more items.
const IDS: usize = 40;
/// The capacity of the fixed structures, which random calls never fill.
pub const CAPACITY: usize = IDS;
/// The pair capacity of the fixed broad phase, which random calls never fill.
pub const PAIRS: usize = IDS * (IDS - 1) / 2;
/// The same for a fixed world, whose pairs are larger and whose bodies are more spread.
pub const WORLD_PAIRS: usize = PAIRS / 5;

/// A structure that can be saved.
pub trait Structure: Serialize + DeserializeOwned {
    /// An empty one, with settings that are not the defaults.
    fn blank() -> Self;
    /// Its `load_from`.
    fn load<'de, De: Deserializer<'de>>(&mut self, deserializer: De) -> Result<(), LoadError<De::Error>>;
    /// All that its getters tell, in a set order. It also validates.
    fn describe(&self) -> String;
    /// Makes one call, and tells its outcome.
    fn random_call(&mut self, rng: &mut Rng) -> String;
}

fn sorted<K: Ord + Copy + Debug, V: Debug>(entries: impl Iterator<Item = (K, V)>) -> String {
    format!("{:?}", entries.collect::<std::collections::BTreeMap<_, _>>())
}

/// Half of the ids are beyond any capacity.
fn draw<const D: usize>(rng: &mut Rng) -> (u32, Aabb<D>, Layers) {
    let id = rng.below(IDS) as u32;
    let aabb = Aabb::from_center_half_size(rng.point::<D>(-9.0, 9.0), rng.point::<D>(0.0, 4.0));
    (if id.is_multiple_of(2) { id } else { u32::MAX - id + 1 }, aabb, Layers::from_bits(rng.u32()))
}

pub(crate) fn outcome(result: Result<impl Debug, impl Into<fixed::Error>>) -> String {
    format!("{:?}", result.map_err(Into::into))
}

/// Implements [`Structure`] for a fixed and a growing type, whose methods have the same names.
macro_rules! structures {
    ($($structure:ty),+ => $methods:tt) => { $(structures!(@one $structure, $methods);)+ };
    (@one $structure:ty, { $($methods:tt)* }) => {
        impl<const D: usize> Structure for $structure {
            fn load<'de, De: Deserializer<'de>>(&mut self, deserializer: De) -> Result<(), LoadError<De::Error>> {
                self.load_from(deserializer)
            }

            $($methods)*
        }
    };
}

macro_rules! keyed_methods {
    ($settings:ident) => {
        fn describe(&self) -> String {
            self.validate().unwrap();
            format!("{:?} {}", self.$settings(), sorted(self.iter().map(|(id, aabb)| (id, (aabb, self.layers(id))))))
        }

        fn random_call(&mut self, rng: &mut Rng) -> String {
            let (id, aabb, layers) = draw(rng);
            match rng.below(4) {
                0 => format!("{:?}", self.remove(id)),
                1 => outcome(self.update(id, aabb)),
                _ => outcome(self.insert_in(id, aabb, layers)),
            }
        }
    };
}

structures!(boxwood::Bvh<D>, fixed::Bvh<D, Inline<CAPACITY>> => {
    fn blank() -> Self {
        let mut tree = Self::new();
        tree.set_margin(0.25).unwrap();
        tree
    }

    keyed_methods!(margin);
});

structures!(boxwood::LooseTree<D>, fixed::LooseTree<D, Inline<CAPACITY>> => {
    fn blank() -> Self {
        let config = LooseConfig::new(Aabb::new([-8.0; D], [8.0; D]));
        Self::new(config.max_depth(5).max_items_per_node(3).looseness(1.75)).unwrap()
    }

    keyed_methods!(config);
});

structures!(boxwood::DynamicAabbTree<D, String>, fixed::DynamicAabbTree<D, String, Inline<CAPACITY>> => {
    fn blank() -> Self {
        Self::new(0.5).unwrap()
    }

    fn describe(&self) -> String {
        self.validate().unwrap();
        let items = self.iter().map(|(proxy, fat)| (proxy, (fat, self.layers(proxy), self.payload(proxy))));
        format!("{:?} {}", self.margin(), sorted(items))
    }

    fn random_call(&mut self, rng: &mut Rng) -> String {
        let (id, aabb, layers) = draw(rng);
        let mut proxies: Vec<Proxy> = self.iter().map(|(proxy, _)| proxy).chain([Proxy::default()]).collect();
        proxies.sort();
        let proxy = rng.pick(&proxies);
        match rng.below(64) {
            0 => format!("{:?}", self.clear()),
            1..16 => outcome(self.update(proxy, aabb)),
            16..44 if self.len() < IDS => {
                outcome(self.insert_in(aabb, format!("item {id}"), layers).map_err(|refused| refused.error))
            }
            _ => format!("{:?}", self.remove(proxy)),
        }
    }
});

structures!(boxwood::BroadPhase<D>, fixed::BroadPhase<D, Inline<CAPACITY>, Inline<PAIRS>> => {
    fn blank() -> Self {
        Self::new()
    }

    fn describe(&self) -> String {
        self.validate().unwrap();
        let bodies = sorted(self.iter().map(|(id, aabb)| (id, (aabb, self.body(id)))));
        format!("{bodies} {} {:?} {:?}", sorted(self.pairs().map(|pair| (pair, ()))), self.began(), self.ended())
    }

    fn random_call(&mut self, rng: &mut Rng) -> String {
        let (id, aabb, layers) = draw(rng);
        let kind = if rng.chance(0.7) { Body::moving() } else { Body::fixed() };
        let body = kind.layers(layers).meets(Layers::from_bits(rng.u32() & 15));
        match rng.below(8) {
            0 => format!("{} {:?} {:?}", outcome(self.step()), self.began(), self.ended()),
            1 => format!("{:?}", self.remove(id)),
            2 => outcome(self.set_body(id, body)),
            3 | 4 => outcome(self.update(id, aabb)),
            _ => outcome(self.insert(id, aabb, body)),
        }
    }
});
