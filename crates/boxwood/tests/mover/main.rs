//! The mover: its rules, inputs that have broken other character controllers, and soaks against an oracle.

mod cases;
mod level;
mod rig;
mod rules;
mod settings;
mod soak;
mod steps;
mod variations;
