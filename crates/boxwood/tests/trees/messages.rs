//! The errors of the growing structures name the item, the field and the value.

use boxwood::fixed::Error as Kind;
use boxwood::{Aabb2, Body, BroadPhase2, Bvh2, DynamicAabbTree2, Error, LooseConfig, LooseQuadtree, Ray2, Sphere2};

use crate::support::{cube, strip};

const UPSIDE_DOWN: Aabb2 = Aabb2 { min: [0.0, 5.0], max: [1.0, 2.0] };

#[track_caller]
fn assert_says<T>(outcome: Result<T, Error>, kind: Kind, message: &str) {
    let error = outcome.err().expect("the call is refused");
    assert_eq!((error.kind(), error.to_string().as_str()), (kind, message));
}

#[test]
fn a_bad_box_is_named_with_its_field_and_value() {
    let mut tree = Bvh2::new();
    tree.insert(1, strip(0.0, 3e38)).unwrap();
    assert_says(tree.insert(17, UPSIDE_DOWN), Kind::InvalidBounds, "item 17: max.y (2) is below min.y (5)");
    assert_says(tree.insert(17, strip(f32::NAN, 1.0)), Kind::InvalidBounds, "item 17: min.x is NaN");
    assert_says(tree.update(1, strip(0.0, f32::INFINITY)), Kind::InvalidBounds, "item 1: max.x (inf) is not finite");
    assert_says(tree.shift_origin([-3e38, 0.0]), Kind::InvalidBounds, "item 1: max.x (inf) is not finite");
    assert_says(tree.shift_origin([0.0, f32::NAN]), Kind::InvalidBounds, "origin.y is NaN");

    let outcome = BroadPhase2::new().insert(4, UPSIDE_DOWN, Body::moving());
    assert_says(outcome, Kind::InvalidBounds, "item 4: max.y (2) is below min.y (5)");
    let outcome = DynamicAabbTree2::new(0.0).unwrap().insert(UPSIDE_DOWN, 'a');
    assert_says(outcome.map_err(Error::from), Kind::InvalidBounds, "max.y (2) is below min.y (5)");
}

#[test]
fn a_bad_id_is_named() {
    let mut tree = Bvh2::new();
    tree.insert(1, cube(0.0, 1.0)).unwrap();
    assert_says(tree.insert(1, cube(0.0, 1.0)), Kind::DuplicateId, &format!("item 1: {}", Kind::DuplicateId));
    assert_says(tree.update(2, cube(0.0, 1.0)), Kind::UnknownId, &format!("item 2: {}", Kind::UnknownId));
    assert_says(
        BroadPhase2::new().set_body(3, Body::fixed()),
        Kind::UnknownId,
        &format!("item 3: {}", Kind::UnknownId),
    );
}

#[test]
fn a_bad_setting_is_named() {
    let config = LooseConfig::new(cube(0.0, 8.0));
    let refused = Kind::InvalidConfig;
    assert_says(Bvh2::new().set_margin(-1.0), refused, "margin (-1) must be finite and at least 0");
    assert_says(LooseQuadtree::new(config.looseness(0.5)), refused, "looseness (0.5) must be finite and at least 1");
    assert_says(LooseQuadtree::new(config.max_items_per_node(0)), refused, "max_items_per_node (0) must be at least 1");
}

#[test]
fn a_box_outside_the_root_is_named_with_the_limit_that_it_passes() {
    let error = LooseQuadtree::new(LooseConfig::new(cube(0.0, 8.0))).unwrap().insert(5, strip(0.0, 11.0)).unwrap_err();
    let message = error.to_string();
    assert_eq!(error.kind(), Kind::OutsideRoot);
    assert!(message.starts_with("item 5: max.x (11)") && message.contains("10"), "{message}");
}

#[test]
fn a_bulk_call_names_the_first_item_that_it_skipped_and_lists_them_all() {
    let mut tree = Bvh2::new();
    let outcome =
        tree.rebuild_from_slices(&[1, 2, 1, 3], &[cube(0.0, 1.0), UPSIDE_DOWN, cube(2.0, 3.0), cube(4.0, 5.0)]);
    assert_eq!(outcome.as_ref().unwrap_err().skipped(), [(2, Kind::InvalidBounds), (1, Kind::DuplicateId)]);
    assert_says(outcome, Kind::InvalidBounds, "item 2: max.y (2) is below min.y (5) (and 1 more skipped)");
    assert_says(tree.rebuild_from_slices(&[1, 2], &[]), Kind::LengthMismatch, "2 ids do not match 0 boxes");
    assert_eq!((tree.len(), tree.get(1)), (2, Some(cube(0.0, 1.0))));
}

#[test]
fn a_checked_query_says_why_its_region_is_invalid() {
    let mut tree = Bvh2::new();
    tree.insert(1, cube(0.0, 1.0)).unwrap();
    let backward = Ray2::new([0.0; 2], [1.0; 2]).with_range(2.0, 1.0);
    assert_says(tree.checked_query(UPSIDE_DOWN), Kind::InvalidRegion, "max.y (2) is below min.y (5)");
    assert_says(
        tree.checked_query(Sphere2::new([0.0; 2], -1.0)),
        Kind::InvalidRegion,
        "radius (-1) must be zero or more",
    );
    assert_says(tree.checked_query(backward), Kind::InvalidRegion, "t_max (1) is below t_min (2)");
    assert!(tree.checked_query(Aabb2::EVERYTHING).unwrap().eq([1]));
}

#[test]
fn the_errors_of_shapes_and_fixed_trees_convert_with_what_they_say() {
    let error = boxwood::Error::from(boxwood::Circle2::new([0.0; 2], 0.0).unwrap_err());
    assert_eq!(error.kind(), boxwood::fixed::Error::InvalidShape);
    assert_eq!(error.to_string(), "the radius must be greater than zero");

    let skipped = boxwood::fixed::Bvh2::<4>::new().update_many((7..).zip(&[Aabb2::from_point([0.0; 2]); 3]));
    let error = boxwood::Error::from(skipped.unwrap_err());
    assert_eq!(error.to_string(), "item 7: no item has this id (and 2 more skipped)");

    let refused = boxwood::DynamicAabbTree2::default().insert(Aabb2::EMPTY, ()).unwrap_err();
    assert_eq!(boxwood::fixed::Error::from(refused), boxwood::fixed::Error::InvalidBounds);
}
