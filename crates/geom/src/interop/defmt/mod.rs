//! Logging from firmware, with the `defmt` feature.

mod dim2;
