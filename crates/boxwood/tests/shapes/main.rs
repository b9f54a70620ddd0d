//! Hulls, and every 3D shape against the oracle.

mod hull_building;
mod hull_bytes;
mod properties;
mod surfaces;
mod thin_hulls;
