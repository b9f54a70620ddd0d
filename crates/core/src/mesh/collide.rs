//! `Collide2` and `Collide3` between a mesh and a convex shape, in both orders.

/// Implements them for a 2D and a 3D type of mesh, each of which `$borrow` turns into a [`BakedMesh`](crate::BakedMesh).
#[doc(hidden)]
#[macro_export]
macro_rules! impl_collide_for_meshes {
    ($mesh2:ty, $mesh3:ty, |$mesh:ident| $borrow:expr) => {
        const _: () = {
            use $crate::internal::space::{AnyManifold, Gap, ManifoldOf, RayHitOf, SeparationOf, ToProxy};
            use $crate::internal::{Convex3, Nearness3, Obstacle3, Sealed2, Sealed3};
            use $crate::{Capsule2, Circle2, ConvexPolygon2, Segment2, Shape2, Triangle2};

            $crate::impl_collide_for_meshes!(
                @plane $mesh2, |$mesh| $borrow; Circle2 Capsule2 Segment2 Triangle2 ConvexPolygon2 Shape2
            );

            impl<C: Convex3> Sealed3<C> for $mesh3 {}

            impl<C: Convex3> $crate::Collide3<C> for $mesh3 {
                $crate::impl_collide_for_meshes!(@mesh_first 3, C, |$mesh| $borrow);
            }

            impl Obstacle3 for $mesh3 {
                #[inline]
                fn overlapped_by<C: Convex3>(&self, shape: &C) -> bool {
                    $crate::Collide3::overlaps(self, shape)
                }

                #[inline]
                fn manifold_of<C: Convex3>(&self, shape: &C) -> Option<ManifoldOf<3>> {
                    let $mesh = self;
                    $borrow.deepest(&shape.to_proxy())
                }

                #[inline]
                fn nearness_of<C: Convex3>(&self, shape: &C) -> Option<Nearness3> {
                    let $mesh = self;
                    let Gap { distance, normal, point } = $borrow.least_gap(&shape.to_proxy())?;
                    Some(Nearness3 { gap: distance, normal, point })
                }

                #[inline]
                fn swept_by<C: Convex3>(&self, shape: &C, displacement: [f32; 3]) -> Option<RayHitOf<3>> {
                    let $mesh = self;
                    $borrow.first_impact(&shape.to_proxy(), displacement).map(Into::into)
                }
            }
        };
    };

    (@plane $mesh2:ty, |$mesh:ident| $borrow:expr; $($shape:ident)*) => {$(
        impl Sealed2<$shape> for $mesh2 {}

        impl $crate::Collide2<$shape> for $mesh2 {
            $crate::impl_collide_for_meshes!(@mesh_first 2, $shape, |$mesh| $borrow);
        }

        impl Sealed2<$mesh2> for $shape {}

        impl $crate::Collide2<$mesh2> for $shape {
            #[inline]
            fn overlaps(&self, $mesh: &$mesh2) -> bool {
                $borrow.touches(&self.to_proxy())
            }

            #[inline]
            fn manifold(&self, $mesh: &$mesh2) -> Option<ManifoldOf<2>> {
                $borrow.deepest(&self.to_proxy())
            }

            #[inline]
            fn distance(&self, mesh: &$mesh2) -> f32 {
                $crate::Collide2::distance(mesh, self)
            }

            #[inline]
            fn separation(&self, $mesh: &$mesh2) -> Option<SeparationOf<2>> {
                $borrow.least_gap(&self.to_proxy()).filter(|gap| gap.distance > 0.0).map(Into::into)
            }

            #[inline]
            fn sweep(&self, displacement: impl Into<[f32; 2]>, $mesh: &$mesh2) -> Option<RayHitOf<2>> {
                $borrow.first_impact(&self.to_proxy(), displacement.into()).map(Into::into)
            }
        }
    )*};

    (@mesh_first $d:literal, $shape:ty, |$mesh:ident| $borrow:expr) => {
        #[inline]
        fn overlaps(&self, shape: &$shape) -> bool {
            let $mesh = self;
            $borrow.touches(&shape.to_proxy())
        }

        #[inline]
        fn manifold(&self, shape: &$shape) -> Option<ManifoldOf<$d>> {
            let $mesh = self;
            $borrow.deepest(&shape.to_proxy()).map(|manifold| manifold.flipped())
        }

        #[inline]
        fn distance(&self, shape: &$shape) -> f32 {
            let $mesh = self;
            $borrow.least_gap(&shape.to_proxy()).map_or(f32::INFINITY, |gap| gap.distance)
        }

        #[inline]
        fn separation(&self, shape: &$shape) -> Option<SeparationOf<$d>> {
            let $mesh = self;
            $borrow.least_gap(&shape.to_proxy()).filter(|gap| gap.distance > 0.0).map(|gap| gap.flipped().into())
        }

        #[inline]
        fn sweep(&self, displacement: impl Into<[f32; $d]>, shape: &$shape) -> Option<RayHitOf<$d>> {
            let $mesh = self;
            $borrow.first_impact_on(&shape.to_proxy(), displacement.into()).map(Into::into)
        }
    };
}

impl_collide_for_meshes!(super::Mesh2<'_>, super::Mesh3<'_>, |mesh| mesh);
