//! What queries about shapes return, in either dimension.

/// Declares a dimension's contact, separation and hit, and completes its manifold, which has the fields `normal` and
/// `depth` and the method `points`. They are not generic, because the 2D ones were released as types of their own.
macro_rules! result_types {
    (
        $d:literal,
        $manifold:ident,
        $(#[$contact_doc:meta])* $contact:ident,
        $(#[$separation_doc:meta])* $separation:ident,
        $hit:ident
    ) => {
        impl $manifold {
            /// The unit vector from `other` toward `self`.
            #[inline]
            pub fn normal(&self) -> [f32; $d] {
                self.normal
            }

            /// How far `self` must move along the normal to only touch `other`. It is above zero.
            #[inline]
            pub fn depth(&self) -> f32 {
                self.depth
            }

            /// The normal times the depth: for convex shapes, the shortest move of `self` that parts them.
            #[inline]
            pub fn push_out(&self) -> [f32; $d] {
                self.normal.map(|component| component * self.depth)
            }
        }

        impl PartialEq for $manifold {
            fn eq(&self, other: &Self) -> bool {
                (self.normal, self.depth, self.points()) == (other.normal, other.depth, other.points())
            }
        }

        impl core::fmt::Debug for $manifold {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                let Self { normal, depth, .. } = self;
                f.debug_struct(stringify!($manifold))
                    .field("normal", normal)
                    .field("depth", depth)
                    .field("points", &self.points())
                    .finish()
            }
        }

        $(#[$contact_doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        pub struct $contact {
            pub(super) position: [f32; $d],
            pub(super) depth: f32,
            pub(super) feature: u32,
        }

        impl $contact {
            /// Where it is, on the surface of `other`.
            #[inline]
            pub fn position(&self) -> [f32; $d] {
                self.position
            }

            /// The overlap here, along the normal: above zero, and at most the manifold's.
            #[inline]
            pub fn depth(&self) -> f32 {
                self.depth
            }

            /// A number that stays the same while the same corners, edges or faces touch, to carry
            /// impulses from step to step.
            #[inline]
            pub fn feature(&self) -> u32 {
                self.feature
            }
        }

        $(#[$separation_doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        pub struct $separation {
            pub(super) distance: f32,
            pub(super) normal: [f32; $d],
            pub(super) point: [f32; $d],
        }

        impl $separation {
            /// The shortest distance between them. It is above zero.
            #[inline]
            pub fn distance(&self) -> f32 {
                self.distance
            }

            /// The unit vector from `other` toward `self`.
            #[inline]
            pub fn normal(&self) -> [f32; $d] {
                self.normal
            }

            /// The point of `other` nearest to `self`. The nearest point of `self` is the distance on
            /// from it, along the normal.
            #[inline]
            pub fn point(&self) -> [f32; $d] {
                self.point
            }
        }

        /// Where a ray or a moving shape first touches a shape.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[non_exhaustive]
        pub struct $hit {
            /// When: in units of the ray's direction, or as a share of the displacement.
            pub t: f32,
            /// Where, on the shape that is hit. A ray that starts inside hits where it starts.
            pub point: [f32; $d],
            /// The unit vector out of the shape that is hit.
            pub normal: [f32; $d],
            /// Which edge or triangle of a mesh is hit. It is 0 for every other shape.
            pub part: u32,
        }
    };
}

pub(crate) use result_types;
