//! The 3D shapes: known answers, and properties against a brute-force oracle.

mod construction;
mod contacts;
mod helpers;
mod measures;
mod rays;
mod seams;
mod sweeps;
