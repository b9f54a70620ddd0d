//! What the tests of saving and the `load` fuzz target share: every structure behind one trait, and the check that any
//! bytes either load soundly or are refused.

mod damage;
mod structure;
mod world;

use boxwood::{LoadError, fixed};
use boxwood_testkit::Rng;

pub use damage::check_damaged_files;
pub use structure::{CAPACITY, PAIRS, Structure, WORLD_PAIRS};

/// The two formats that the tests use: one with names and text, and one with neither.
#[derive(Clone, Copy, Debug)]
pub enum Format {
    /// Through `serde_json`.
    Json,
    /// Through `postcard`.
    Postcard,
}

/// A refusal's kind and message.
pub type Refusal = (fixed::Error, String);

/// Keeps what the tests compare of an error.
pub fn refusal(error: LoadError<impl std::fmt::Display>) -> Refusal {
    (error.kind(), error.to_string())
}

impl Format {
    /// Both.
    pub const ALL: [Self; 2] = [Self::Json, Self::Postcard];

    /// The file of a value.
    pub fn save(self, value: &impl serde::Serialize) -> Vec<u8> {
        match self {
            Self::Json => serde_json::to_vec(value).expect("saving cannot fail"),
            Self::Postcard => postcard::to_allocvec(value).expect("saving cannot fail"),
        }
    }

    /// Calls the structure's `load_from`.
    pub fn load_into(self, structure: &mut impl Structure, file: &[u8]) -> Result<(), Refusal> {
        match self {
            Self::Json => structure.load(&mut serde_json::Deserializer::from_slice(file)).map_err(refusal),
            Self::Postcard => structure.load(&mut postcard::Deserializer::from_bytes(file)).map_err(refusal),
        }
    }

    /// Loads a new structure.
    pub fn load<T: Structure>(self, file: &[u8]) -> Result<T, Refusal> {
        let mut structure = T::blank();
        self.load_into(&mut structure, file).map(|()| structure)
    }
}

/// A structure after a number of random calls.
pub fn used<T: Structure>(seed: u64, calls: usize) -> T {
    let (mut structure, mut rng) = (T::blank(), Rng::new(seed));
    (0..calls).for_each(|_| drop(structure.random_call(&mut rng)));
    structure
}

/// Checks that two structures hold the same, and answer the same to a number of random calls.
pub fn assert_alike(a: &mut impl Structure, b: &mut impl Structure, seed: u64, calls: usize) {
    assert_eq!(a.describe(), b.describe());
    let (mut rng_a, mut rng_b) = (Rng::new(seed), Rng::new(seed));
    (0..calls).for_each(|_| assert_eq!(a.random_call(&mut rng_a), b.random_call(&mut rng_b)));
    assert_eq!(a.describe(), b.describe());
}

/// The examples in the manual's pages run as doctests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/choosing.md")]
#[doc = include_str!("../../../docs/embedded.md")]
#[doc = include_str!("../../../docs/meshes.md")]
#[doc = include_str!("../../../docs/mover.md")]
#[doc = include_str!("../../../docs/saving.md")]
#[doc = include_str!("../../../docs/shapes.md")]
#[doc = include_str!("../../../docs/threads.md")]
#[doc = include_str!("../../../docs/worlds.md")]
struct Manual;
