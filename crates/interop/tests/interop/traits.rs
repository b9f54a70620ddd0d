//! The traits that other code counts on. Most of these tests pass by compiling.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Debug;
use std::hash::Hash;
use std::iter::FusedIterator;
use std::panic::{RefUnwindSafe, UnwindSafe};

use boxwood::prelude::*;
use boxwood::*;

const UNIT: Aabb2 = Aabb2 { min: [0.0; 2], max: [1.0; 2] };

/// Fails to compile unless every type has the bounds.
macro_rules! assert_all {
    ([$($bounds:tt)+] $($type:ty),+ $(,)?) => {{
        fn has<T: $($bounds)+>() {}
        $(has::<$type>();)+
    }};
}

#[test]
fn structures_views_and_iterators_cross_threads() {
    assert_all!([Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug]
        Bvh3, LooseOctree, DynamicAabbTree2<String>, BroadPhase2,
        fixed::Bvh3<4>, fixed::LooseOctree<4>, fixed::DynamicAabbTree2<String, 4>, fixed::BroadPhase2<4, 4>,
        fixed::SweepAndPrune2<4, 4>,
        View3<'_>, View2<'_, Proxy>, Matches<'_, 3, Ray3>, Iter<'_, 2>, Nodes<'_, 2>, Events<'_>, Pairs<'_>,
    );
    assert_all!([Send + Sync + Debug]
        fixed::BorrowedBvh<'_, 3>, fixed::BorrowedLooseTree<'_, 2>, fixed::BorrowedBroadPhase<'_, 2>,
    );
    assert_all!([ExactSizeIterator + FusedIterator] Iter<'_, 2, Proxy>, Events<'_>, Pairs<'_>);
    assert_all!([Default] Bvh2, BroadPhase3, fixed::Bvh2<4>, fixed::BroadPhase3<4, 4>, fixed::SweepAndPrune3<4, 4>);
}

#[test]
fn worlds_and_their_values_have_the_usual_traits() {
    assert_all!([Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug]
        World2, World3, fixed::World2<Circle2, 4, 4>, fixed::World3<fixed::Collider3<'_>, 4, 4>,
        WorldView<'_, 3, Collider3>, WorldPairs<'_>,
    );
    assert_all!([Default] World2, fixed::World3<Shape3, 4, 4>);
    assert_all!([ExactSizeIterator + FusedIterator] WorldPairs<'_>);
    assert_all!([Clone + Eq + Hash + Debug + defmt::Format + for<'a> arbitrary::Arbitrary<'a>] Collider2, Collider3);
    assert_all!([Copy + Eq + Hash + Debug + defmt::Format] fixed::Collider2<'_>, fixed::Collider3<'_>, SkippedBodies);
    assert_all!([Copy + PartialEq + Debug + Send + Sync + defmt::Format] ShapeHit2, ShapeHit3, Closest2, Closest3);
    assert_all!([std::error::Error + Send + Sync + 'static] SkippedBodies);
    assert_eq!(format!("{:?}", World3::new()), "World3 { len: 0, pairs: 0, .. }");
}

#[test]
fn small_values_can_be_copied_compared_and_logged() {
    assert_all!([Copy + Eq + Hash + Debug + Send + Sync + defmt::Format]
        Aabb3, Layers, Body, Proxy, Projection, ClipDepth, fixed::Error, Skipped, ValidationError,
    );
    assert_all!([Copy + PartialEq + Debug + Send + Sync + defmt::Format]
        Ray3, Sweep2, Sphere3, HalfSpace2, Frustum, LooseConfig3, Hit, Neighbor<Proxy>, boxwood::Mover3, boxwood::Motion2,
    );
    assert_all!([defmt::Format] fixed::Refused<String>, LoadError<postcard::Error>);
}

#[test]
fn every_error_is_a_thread_safe_std_error() {
    assert_all!([std::error::Error + Send + Sync + 'static]
        Error, Refused<String>, fixed::Error, fixed::Refused<String>, Skipped, ValidationError, ShapeError,
        LoadError<serde_json::Error>, LoadError<postcard::Error>,
    );
}

#[test]
fn errors_keep_their_message_and_kind_in_anyhow() {
    let insert_twice = || -> anyhow::Result<()> {
        let mut tree = Bvh2::new();
        tree.insert(7, Circle2::new([0.0; 2], 1.0)?.aabb())?;
        tree.validate()?;
        fixed::DynamicAabbTree2::<_, 1>::new(0.0)?.insert(UNIT, "a payload")?;
        Ok(tree.insert(7, UNIT)?)
    };
    let error = insert_twice().unwrap_err();
    assert_eq!(format!("{error:#}"), "item 7: the id is in use already");
    assert_eq!(error.downcast_ref::<Error>().unwrap().kind(), fixed::Error::DuplicateId);
}

#[test]
#[allow(clippy::needless_question_mark, reason = "only for one of the two types")]
fn the_question_mark_turns_every_refusal_into_either_error_type() {
    macro_rules! kinds_as {
        ($error:ty) => {{
            let calls: [fn() -> Result<(), $error>; 5] = [
                || Ok(fixed::Bvh2::<0>::new().rebuild([(0, UNIT)])?),
                || Ok(fixed::DynamicAabbTree2::<(), 0>::empty().insert(UNIT, ()).map(drop)?),
                || Ok(fixed::Bvh2::<0>::new().update(0, UNIT)?),
                || Ok(Bvh2::new().update(0, UNIT)?),
                || Ok(Bvh2::new().load_from(&mut postcard::Deserializer::from_bytes(&[9]))?),
            ];
            calls.map(|call| call().unwrap_err())
        }};
    }
    use fixed::Error::{Full, NewerVersion, UnknownId};
    assert_eq!(kinds_as!(fixed::Error), [Full, Full, UnknownId, UnknownId, NewerVersion]);
    assert_eq!(kinds_as!(Error).map(|error| error.kind()), kinds_as!(fixed::Error));
}

#[test]
fn structures_iterate_and_print_as_maps() {
    fn check<Id: Debug>(structure: impl IntoIterator<Item = (Id, Aabb2)> + Debug, id: Id) {
        let expected = format!("{{{id:?}: {UNIT:?}}}");
        assert_eq!(format!("{structure:?}"), expected);
        assert_eq!(format!("{:?}", Vec::from_iter(structure)), format!("{:?}", [(id, UNIT)]));
    }
    let (mut bvh, mut loose) = (fixed::Bvh2::<4>::new(), LooseQuadtree::new(LooseConfig::new(UNIT)).unwrap());
    let (mut dynamic, mut world) = (DynamicAabbTree2::empty(), BroadPhase2::new());
    bvh.insert(7, UNIT).unwrap();
    loose.insert(7, UNIT).and(world.insert(7, UNIT, Body::moving())).unwrap();
    let proxy = dynamic.insert(UNIT, ()).unwrap();
    check(&bvh, 7);
    check(&loose, 7);
    check(&world, 7);
    check(&dynamic, proxy);
}

#[test]
fn trees_fill_from_and_into_other_collections() {
    let map: HashMap<u32, Aabb2> = (0..9).map(|id| (id, UNIT.translated([id as f32, 0.0]))).collect();
    let (mut tree, mut copy) = (Bvh2::new(), fixed::Bvh2::<9>::new());
    tree.rebuild(&map).unwrap();
    copy.rebuild(&tree).unwrap();
    assert_eq!(HashMap::from_iter(&copy), map);
    tree.update_many(&map).unwrap();
    assert_eq!(BTreeSet::from_iter(tree.query(UNIT)), BTreeSet::from([0, 1]));

    let mut found = heapless::Vec::<u32, 9>::new();
    tree.query(Aabb2::EVERYTHING).append_to(&mut found).unwrap();
    assert!(found.is_full());
}

#[test]
fn trees_are_equal_when_their_items_are() {
    let items = [(1, UNIT, Layers::DEFAULT), (2, UNIT, Layers::ALL)];
    let bvh = |items: &[_]| {
        let mut tree = Bvh2::new();
        tree.rebuild(items).map(|()| tree).unwrap()
    };
    let mut fixed = fixed::Bvh2::<4>::new();
    fixed.set_margin(1.0).unwrap();
    fixed.rebuild(items.iter().rev()).unwrap();
    assert_eq!(bvh(&items).as_fixed(), &fixed);
    assert_ne!(bvh(&items[..1]), bvh(&items));
    for changed in [(3, UNIT, Layers::ALL), (2, UNIT.expanded(1.0), Layers::ALL), (2, UNIT, Layers::NONE)] {
        assert_ne!(bvh(&[items[0], changed]), bvh(&items));
    }

    let mut dynamic = DynamicAabbTree2::empty();
    let proxy = dynamic.insert(UNIT, 1).unwrap();
    let mut copy = dynamic.clone();
    assert_eq!(copy, dynamic);
    *copy.payload_mut(proxy).unwrap() = 2;
    assert_ne!(copy, dynamic);
}
