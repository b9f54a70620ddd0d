//! What a bake refuses, and the input that could make it slow, deep or large.

use boxwood::internal::space::{Dim, Space};
use boxwood::{Aabb, Aabb2, BakedBvh, BakedBvh2, BakedMesh, Layers, Mesh2, Mesh3, fixed};
use boxwood_testkit::mesh_oracle::Level;
use boxwood_testkit::{Rng, cases, scenes};

use crate::SQUARE;

#[test]
fn a_bad_index_or_vertex_is_refused_with_the_name_of_its_part() {
    let error = Mesh3::new(&SQUARE, &[[0, 1, 2], [0, 2, 4]]).unwrap_err();
    assert_eq!(error.kind(), fixed::Error::InvalidShape);
    assert_eq!(error.to_string(), "triangle 1: index 4 is out of range, as there are 4 vertices");
    let message = |y: f32| Mesh2::new(&[[0.0, 0.0], [1.0, y]], &[[0, 0], [0, 1]]).unwrap_err().to_string();
    assert_eq!(message(f32::NAN), "edge 1: position.y is NaN, in vertex 1");
    assert_eq!(message(f32::INFINITY), "edge 1: position.y (inf) is not finite, in vertex 1");
}

#[test]
fn a_vertex_that_no_part_uses_may_be_anything() {
    assert_eq!(Mesh2::new(&[[0.0, 0.0], [f32::NAN; 2], [1.0, 0.0]], &[[0, 2]]).unwrap().len(), 1);
}

#[test]
fn one_bad_item_fails_a_baked_tree_whole() {
    let (good, bad) = (Aabb2::new([0.0; 2], [1.0; 2]), Aabb2::new([0.0, 5.0], [1.0, 2.0]));
    let error = BakedBvh2::new([(1, good), (17, bad), (1, good)]).unwrap_err();
    assert_eq!(
        (error.kind(), &*error.to_string()),
        (fixed::Error::InvalidBounds, "item 17: max.y (2) is below min.y (5)")
    );
    let error = BakedBvh2::new([(9, good), (u32::MAX, good), (u32::MAX, good), (9, bad)]).unwrap_err();
    assert_eq!(error.to_string(), "item 4294967295: the id is in use already");
    assert_eq!((BakedBvh2::default().len(), BakedBvh2::default().bounds()), (0, None));
}

#[test]
fn unwelded_parts_bake_to_the_same_bytes_as_welded_ones() {
    let level = Level::<3>::terrain(&mut Rng::new(13), 12);
    assert_eq!(Level::from_iter(level.corners()).bake(), level.bake());
}

#[test]
fn levels_stay_within_their_bytes() {
    assert!(Level::<3>::terrain(&mut Rng::new(14), 30).bake().as_bytes().len() <= 48 * 1800);
    let layered = |(id, aabb)| (id, aabb, Layers::bit(id % 3));
    assert!(BakedBvh::<2>::new((0..).zip(scenes::mixed(2000)).map(layered)).unwrap().as_bytes().len() <= 32 * 2000);
    assert!(BakedBvh::<3>::new((0..).zip(scenes::mixed(2000))).unwrap().as_bytes().len() <= 44 * 2000);
}

/// `from_bytes` refuses a tree that is too deep.
fn check_awkward<const D: usize>(count: u32)
where
    Dim<D>: Space<D>,
{
    let unit = |size: f32, at: f32| {
        std::array::from_fn(|i| std::array::from_fn(|axis| at + if axis == i { size } else { 0.0 }))
    };
    let fan =
        |i: u32| std::array::from_fn(|corner| if corner == 0 { [1.0 + i as f32; D] } else { unit(1.0, 0.0)[corner] });
    let levels: [&dyn Fn(u32) -> [[f32; D]; D]; 5] = [
        &|_| unit(1.0, 0.0),
        &|i| unit(1.0, i as f32),
        &|i| unit(2f32.powi(i as i32 % 250 - 125), 0.0),
        &|i| unit(f32::MAX * (0.5 + 0.5 / (1 + i) as f32), f32::MIN),
        &fan,
    ];
    for level in levels.map(|part| Level::from_iter((0..count).map(part))) {
        let mesh = BakedMesh::<D>::from_bytes(level.bake().as_bytes()).unwrap();
        let tree = BakedBvh::<D>::from_bytes(BakedBvh::new(level.boxes()).unwrap().as_bytes()).unwrap();
        assert_eq!(
            [mesh.parts_in(Aabb::EVERYTHING).count(), tree.query(Aabb::EVERYTHING).count()],
            [count as usize; 2]
        );
    }
}

#[test]
fn identical_sorted_nested_huge_and_fanned_parts_bake_to_low_trees() {
    check_awkward::<2>(cases(6000));
    check_awkward::<3>(cases(6000));
}
