//! Boxes and regions: the tests that every query rests on.

mod aabb;
mod casts;
mod dependencies;
mod planes;
mod properties;
mod validity;
