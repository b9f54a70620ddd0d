//! What a shape cast takes and gives.

use super::contact::Contact;
use crate::dim2::proxy::ROUNDING;
use crate::math::{Direction, Vec2};

/// A straight move of the shape `a`.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub direction: Direction,
    /// How far it goes, which may be infinity.
    pub length: f32,
    /// Whether it is a ray, which hits what it starts in or grazes like anything else.
    pub is_ray: bool,
    /// The point of the world that the shapes are measured from.
    pub origin: Vec2,
}

impl Motion {
    /// How fast a separation along `normal` closes, or `None` if it does so by no more than rounding.
    pub fn closing(&self, normal: Vec2) -> Option<f32> {
        Some(-normal.dot(self.direction.unit())).filter(|&rate| rate > ROUNDING)
    }
}

/// Where a move ends.
#[derive(Clone, Copy, Debug)]
pub struct Impact {
    pub travelled: f32,
    /// On the surface of the shape at rest.
    pub point: Vec2,
    pub normal: Vec2,
    /// The signed distance there: zero but for rounding, unless the shapes overlap from the start.
    pub separation: f32,
}

impl Impact {
    pub fn new(travelled: f32, contact: &Contact) -> Self {
        Self { travelled, point: contact.position(), normal: contact.normal, separation: contact.separation }
    }
}
