//! The growing and the fixed worlds behind one trait.

use boxwood::fixed::{self, Error, Inline};
use boxwood::internal::space::{Dim, PoseOf, Space};
use boxwood::{Aabb, Body, WorldShape, WorldView};

use super::shapes::{Contact, contact};

/// How many bodies a bulk call left out, and the first with its reason.
pub type Skipped = (usize, (u64, Error));

/// A world of `S`, with the methods of its own names.
pub trait World<const D: usize, S>: Clone
where
    Dim<D>: Space<D>,
{
    /// The most bodies and pairs of boxes.
    const LIMITS: (usize, usize);

    /// Moves its contents to other memory, after which their order may differ.
    fn relocate(&mut self, spare: usize);

    fn insert(&mut self, id: u64, shape: S, pose: PoseOf<D>, body: Body) -> Result<(), Error>;
    fn insert_many(&mut self, bodies: Vec<(u64, S, PoseOf<D>, Body)>) -> Result<(), Skipped>;
    fn set_pose(&mut self, id: u64, pose: PoseOf<D>) -> Result<(), Error>;
    fn set_poses(&mut self, poses: &[(u64, PoseOf<D>)]) -> Result<(), Skipped>;
    fn set_shape(&mut self, id: u64, shape: S) -> Result<(), Error>;
    fn set_body(&mut self, id: u64, body: Body) -> Result<(), Error>;
    fn remove(&mut self, id: u64) -> Option<S>;
    fn clear(&mut self);
    fn optimize(&mut self);
    fn shift_origin(&mut self, origin: [f32; D]) -> Result<(), Error>;
    fn step(&mut self) -> Result<(), Error>;
    /// Panics unless it is valid.
    fn validate(&self);
    /// The ids that `iter` gives, which `len` and `contains` must agree with.
    fn ids(&self) -> Vec<u64>;
    fn get(&self, id: u64) -> (Option<&S>, Option<PoseOf<D>>, Option<Body>, Option<Aabb<D>>);
    /// `began`, `ended` and `pairs`.
    fn events(&self) -> [Vec<(u64, u64)>; 3];
    fn pairs_of(&self, id: u64) -> Vec<u64>;
    fn manifold(&self, a: u64, b: u64) -> Option<Contact<D>>;
    fn contacts(&self) -> Vec<((u64, u64), Contact<D>)>;
    fn view(&self) -> WorldView<'_, D, S>;
}

macro_rules! forwarded_methods {
    () => {
        fn insert(&mut self, id: u64, shape: S, pose: PoseOf<D>, body: Body) -> Result<(), Error> {
            self.insert(id, shape, pose, body).map_err(Into::into)
        }

        fn insert_many(&mut self, bodies: Vec<(u64, S, PoseOf<D>, Body)>) -> Result<(), Skipped> {
            self.insert_many(bodies).map_err(Summary::summary)
        }

        fn set_pose(&mut self, id: u64, pose: PoseOf<D>) -> Result<(), Error> {
            self.set_pose(id, pose).map_err(Into::into)
        }

        fn set_poses(&mut self, poses: &[(u64, PoseOf<D>)]) -> Result<(), Skipped> {
            self.set_poses(poses).map_err(Summary::summary)
        }

        fn set_shape(&mut self, id: u64, shape: S) -> Result<(), Error> {
            self.set_shape(id, shape).map_err(Into::into)
        }

        fn set_body(&mut self, id: u64, body: Body) -> Result<(), Error> {
            self.set_body(id, body).map_err(Into::into)
        }

        fn remove(&mut self, id: u64) -> Option<S> {
            self.remove(id)
        }

        fn clear(&mut self) {
            self.clear();
        }

        fn optimize(&mut self) {
            self.optimize();
        }

        fn shift_origin(&mut self, origin: [f32; D]) -> Result<(), Error> {
            self.shift_origin(origin).map_err(Into::into)
        }

        fn step(&mut self) -> Result<(), Error> {
            self.step().map_err(Into::into)
        }

        fn validate(&self) {
            self.validate().unwrap();
        }

        fn ids(&self) -> Vec<u64> {
            let ids = Vec::from_iter(self.iter().map(|(id, ..)| id));
            assert_eq!((self.len(), self.is_empty()), (ids.len(), ids.is_empty()));
            assert!(ids.iter().all(|&id| self.contains(id)));
            ids
        }

        fn get(&self, id: u64) -> (Option<&S>, Option<PoseOf<D>>, Option<Body>, Option<Aabb<D>>) {
            (self.shape(id), self.pose(id), self.body(id), self.aabb(id))
        }

        fn events(&self) -> [Vec<(u64, u64)>; 3] {
            [self.began(), self.ended(), self.pairs()].map(Vec::from_iter)
        }

        fn pairs_of(&self, id: u64) -> Vec<u64> {
            self.pairs_of(id).collect()
        }

        fn manifold(&self, a: u64, b: u64) -> Option<Contact<D>> {
            self.manifold(a, b).map(contact)
        }

        fn contacts(&self) -> Vec<((u64, u64), Contact<D>)> {
            let mut all = Vec::new();
            self.for_each_contact(|low, high, manifold| all.push(((low, high), contact(manifold))));
            all
        }

        fn view(&self) -> WorldView<'_, D, S> {
            self.view()
        }
    };
}

/// The error of a bulk call.
trait Summary {
    fn summary(self) -> Skipped;
}

impl Summary for boxwood::SkippedBodies {
    fn summary(self) -> Skipped {
        (self.count(), self.first())
    }
}

impl Summary for boxwood::Error {
    fn summary(self) -> Skipped {
        (self.skipped_bodies().len(), self.skipped_bodies()[0])
    }
}

impl<const D: usize, S: WorldShape<D>> World<D, S> for boxwood::CollisionWorld<D, S>
where
    Dim<D>: Space<D>,
{
    const LIMITS: (usize, usize) = (usize::MAX, usize::MAX);

    fn relocate(&mut self, spare: usize) {
        self.shrink_to_fit();
        self.reserve(spare).and(self.reserve_pairs(spare)).unwrap();
    }

    forwarded_methods!();
}

impl<const D: usize, S: WorldShape<D>, const N: usize, const PAIRS: usize> World<D, S>
    for fixed::CollisionWorld<D, S, Inline<N>, Inline<PAIRS>>
where
    Dim<D>: Space<D>,
{
    const LIMITS: (usize, usize) = (N, PAIRS);

    fn relocate(&mut self, _: usize) {
        self.copy_from(&self.clone()).unwrap();
    }

    forwarded_methods!();
}
