//! The 2D shapes: known answers, and properties against a brute-force oracle.

mod properties;
