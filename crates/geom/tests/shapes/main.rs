//! The 2D shapes: known answers, and properties against a brute-force oracle.

mod concave;
mod construction;
mod contacts;
mod helpers;
mod measures;
mod properties;
mod seams;
mod sweeps;
