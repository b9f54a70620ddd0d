//! Space.

use boxwood_geom::internal::{
    Convex3, ShapeCast3, ShapeProxy as Proxy, Toward, manifold3, ray_hit3, separation3, triangle3,
};
use boxwood_geom::{Aabb3, Manifold3, Pose3, RayHit3, Separation3, ShapeError, Triangle3};

use super::{AnyManifold, AnyPose, ContactPoint, Corners, Dim, Gap, Impact, ManifoldOf, ShapeProxy, Space, ToProxy};

super::impl_results!(3, Pose3, Manifold3 = manifold3, RayHit3 = ray_hit3, Separation3 = separation3);

impl Space<3> for Dim<3> {
    type Pose = Pose3;
    type Part = Triangle3;
    type Manifold = Manifold3;
    type RayHit = RayHit3;
    type Separation = Separation3;

    #[inline]
    fn part(corners: Corners<3>) -> Triangle3 {
        triangle3(corners)
    }

    #[inline]
    fn has_size(corners: Corners<3>) -> bool {
        let triangle = |[a, b, c]: Corners<3>| Triangle3::new(a, b, c);
        match triangle(corners) {
            // A side overflows, and half of it does not.
            Err(ShapeError::NonFinite) => triangle(corners.map(|corner| corner.map(|x| 0.5 * x))).is_ok(),
            result => result.is_ok(),
        }
    }

    #[inline]
    fn point(position: [f32; 3]) -> impl ShapeProxy<3, Manifold = Manifold3> {
        Proxy::point(position)
    }
}

impl<C: Convex3> ToProxy<3> for C {
    #[inline]
    fn to_proxy(&self) -> impl ShapeProxy<3, Manifold = ManifoldOf<3>> {
        self.proxy()
    }
}

impl ShapeProxy<3> for Proxy<'_> {
    type Manifold = Manifold3;

    #[inline]
    fn aabb(&self) -> Aabb3 {
        self.aabb()
    }

    #[inline]
    fn radius(&self) -> f32 {
        self.radius()
    }

    #[inline]
    fn translated(&self, offset: [f32; 3]) -> Self {
        self.translated(offset)
    }

    #[inline]
    fn overlaps(&self, part: &Corners<3>) -> bool {
        self.overlaps_triangle(part)
    }

    #[inline]
    fn manifold(&self, part: &Corners<3>) -> Option<Manifold3> {
        self.triangle_manifold(part, Toward::Shape)
    }

    #[inline]
    fn gap(&self, part: &Corners<3>, within: f32) -> Option<Gap<3>> {
        Some(self.triangle_nearness(part, within, Toward::Shape)?.separation().map_or(Gap::NONE, Gap::from))
    }

    #[inline]
    fn caster(&self, displacement: [f32; 3]) -> Option<impl Fn(&Corners<3>, f32) -> Option<Impact<3>>> {
        let cast = ShapeCast3::new(*self, displacement)?;
        Some(move |part: &Corners<3>, max_t| cast.triangle(part, max_t, Toward::Shape).map(Impact::from))
    }
}
