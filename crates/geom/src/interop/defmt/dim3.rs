//! 3D shapes and contacts. They read as their `Debug` forms do, but for a hull, of which only the counts are logged.

use defmt::{Format, Formatter, write};

use crate::dim3::*;

impl Format for Ball3 {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Ball3 {{ center: {}, radius: {=f32} }}", self.center(), self.radius());
    }
}

impl Format for Capsule3 {
    fn format(&self, f: Formatter<'_>) {
        let (center, length, radius, orientation) = (self.center(), self.length(), self.radius(), self.orientation());
        write!(
            f,
            "Capsule3 {{ center: {}, length: {=f32}, radius: {=f32}, orientation: {} }}",
            center, length, radius, orientation
        );
    }
}

impl Format for Segment3 {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Segment3 {{ start: {}, end: {} }}", self.start(), self.end());
    }
}

impl Format for Triangle3 {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Triangle3 {{ corners: {} }}", self.corners());
    }
}

impl Format for Cuboid3 {
    fn format(&self, f: Formatter<'_>) {
        let (center, half, rotation, radius) = (self.center(), self.half_size(), self.rotation(), self.radius());
        write!(
            f,
            "Cuboid3 {{ center: {}, half_size: {}, rotation: {}, radius: {=f32} }}",
            center, half, rotation, radius
        );
    }
}

impl Format for Shape3 {
    fn format(&self, f: Formatter<'_>) {
        match self {
            Self::Ball(ball) => write!(f, "Ball({})", ball),
            Self::Capsule(capsule) => write!(f, "Capsule({})", capsule),
            Self::Segment(segment) => write!(f, "Segment({})", segment),
            Self::Triangle(triangle) => write!(f, "Triangle({})", triangle),
            Self::Cuboid(cuboid) => write!(f, "Cuboid({})", cuboid),
        }
    }
}

impl Format for Hull3<'_> {
    fn format(&self, f: Formatter<'_>) {
        let (corners, faces, pose, radius) = (self.corners().len(), self.faces().len(), self.pose(), self.radius());
        write!(
            f,
            "Hull3 {{ corners: {=usize}, faces: {=usize}, pose: {}, radius: {=f32} }}",
            corners, faces, pose, radius
        );
    }
}

impl Format for HullFace3<'_> {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "HullFace3 {{ normal: {}, corners: {=usize} }}", self.normal(), self.corners().len());
    }
}

impl Format for Pose3 {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Pose3 {{ translation: {}, rotation: {} }}", self.translation(), self.rotation());
    }
}

impl Format for Manifold3 {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Manifold3 {{ normal: {}, depth: {=f32}, points: {} }}", self.normal(), self.depth(), self.points());
    }
}
