//! The optional integrations: a folder for each, with a file for each family of types.

#[cfg(feature = "arbitrary")]
pub mod arbitrary;
#[cfg(feature = "defmt")]
mod defmt;
#[cfg(feature = "serde")]
pub mod serde;
