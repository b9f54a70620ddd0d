//! Logging shapes and contacts from firmware, with the `defmt` feature. They read as their `Debug` forms do.

use defmt::{Format, Formatter, write};

use crate::dim2::*;

impl Format for Circle2 {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Circle2 {{ center: {}, radius: {=f32} }}", self.center(), self.radius());
    }
}

impl Format for Capsule2 {
    fn format(&self, f: Formatter<'_>) {
        write!(
            f,
            "Capsule2 {{ center: {}, length: {=f32}, radius: {=f32}, orientation: {} }}",
            self.center(),
            self.length(),
            self.radius(),
            self.orientation()
        );
    }
}

impl Format for Segment2 {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Segment2 {{ start: {}, end: {} }}", self.start(), self.end());
    }
}

impl Format for Triangle2 {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Triangle2 {{ corners: {} }}", self.corners());
    }
}

impl Format for ConvexPolygon2 {
    fn format(&self, f: Formatter<'_>) {
        let corners: heapless::Vec<_, { Self::MAX_CORNERS }> = self.corners().collect();
        write!(f, "ConvexPolygon2 {{ corners: {}, radius: {=f32} }}", corners.as_slice(), self.radius());
    }
}

impl<V: AsRef<[[f32; 2]]>> Format for Polygon2<V> {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Polygon2 {{ points: {} }}", self.points());
    }
}

impl Format for Shape2 {
    fn format(&self, f: Formatter<'_>) {
        each_shape!(self, shape => write!(f, "{}", shape));
    }
}

impl Format for Pose2 {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Pose2 {{ translation: {}, direction: {} }}", self.translation(), self.direction());
    }
}

impl Format for Manifold2 {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Manifold2 {{ normal: {}, depth: {=f32}, points: {} }}", self.normal(), self.depth(), self.points());
    }
}
