//! Logging from firmware, with the `defmt` feature.

mod dim2;
mod dim3;
