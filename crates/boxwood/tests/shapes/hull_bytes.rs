//! A hull's stored form, and the header that all baked data has.

use boxwood::internal::baked::SharedBytes;
use boxwood::{BakedError, BakedKind, Ball3, Collide3, Hull3, fixed};
use boxwood_testkit::shape_oracle3::{AnyConvex, check_measures, check_pair};

static VERSION_1: &[u8] = fixed::include_baked!("../../../interop/saved/hull3.v1.bin");

const PYRAMID: [[f32; 3]; 5] =
    [[-1.0, 0.0, -1.0], [1.0, 0.0, -1.0], [1.0, 0.0, 1.0], [-1.0, 0.0, 1.0], [0.0, 2.0, 0.0]];

/// What both forms make of some bytes.
fn open(bytes: &[u8]) -> Result<Hull3, BakedError> {
    let owned = Hull3::from_bytes(bytes);
    assert_eq!(fixed::Hull3::from_bytes(&SharedBytes::new(bytes)).map(Hull3::from), owned);
    owned
}

fn changed(at: usize, to: &[u8]) -> Vec<u8> {
    let mut bytes = VERSION_1.to_vec();
    bytes[at..at + to.len()].copy_from_slice(to);
    bytes
}

#[test]
fn version_1_opens_where_it_lies() {
    let hull = fixed::Hull3::from_bytes(VERSION_1).unwrap();
    assert!(std::ptr::eq(hull.as_bytes(), VERSION_1));
    assert!(hull.corners().len() == 5 && hull.corners().all(|corner| PYRAMID.contains(&corner)));
    assert_eq!(hull.faces().len(), 5);
    assert!((hull.volume() - 8.0 / 3.0).abs() < 1e-6);
    assert_eq!(Ball3::new([0.0, -0.25, 0.0], 0.5).unwrap().manifold(&hull).unwrap().push_out(), [0.0, -0.25, 0.0]);
}

#[test]
fn the_bytes_are_the_same_on_every_target_and_leave_out_the_pose_and_the_radius() {
    let hull = Hull3::new(&PYRAMID).unwrap();
    assert_eq!(hull.as_bytes(), VERSION_1);
    assert_eq!(open(hull.translated([1.0; 3]).rounded(1.0).unwrap().as_bytes()), Ok(hull));
}

#[test]
fn every_prefix_is_truncated_and_what_follows_the_block_is_ignored() {
    for len in 0..VERSION_1.len() {
        let error = open(&VERSION_1[..len]).unwrap_err();
        assert!(matches!(error, BakedError::Truncated { found, .. } if found == len), "{error:?}");
        assert!(error.to_string().contains("truncated"));
    }
    assert_eq!(open(&[VERSION_1, &[0xff; 9]].concat()).unwrap().as_bytes(), VERSION_1);
}

#[test]
fn only_the_borrowed_form_minds_alignment() {
    for offset in 1..16 {
        let shifted = SharedBytes::new(&[&vec![0; offset], VERSION_1].concat());
        let error = fixed::Hull3::from_bytes(&shifted[offset..]).unwrap_err();
        assert!(error == BakedError::Misaligned && error.to_string().contains("misaligned"));
        assert_eq!(Hull3::from_bytes(&shifted[offset..]).unwrap().as_bytes(), VERSION_1);
    }
}

#[test]
fn a_foreign_header_is_refused_by_name() {
    assert_eq!(open(b"v 0 0 0\nv 1 0 0\nv 0 1 0\n"), Err(BakedError::NotBaked));
    let mesh = open(&changed(4, b"MSH3")).unwrap_err();
    assert!(matches!(mesh, BakedError::WrongKind { found: Some(BakedKind::Mesh3), .. }));
    assert_eq!(mesh.to_string(), "the baked data is of the wrong kind: a Mesh3, not a Hull3");
    assert!(matches!(open(&changed(4, b"HGHT")), Err(BakedError::WrongKind { found: None, .. })));
    let newer = open(&changed(8, &[2])).unwrap_err();
    assert!(
        matches!(newer, BakedError::NewerVersion { found: 2, known: 1, .. }) && newer.to_string().contains("newer")
    );
    assert!(matches!(open(&changed(8, &[0])), Err(BakedError::Damaged { .. })));
}

#[test]
fn a_flipped_bit_is_refused_or_leaves_a_hull_that_answers_rightly() {
    let ball = AnyConvex::Shape(Ball3::new([0.5, 1.0, 0.25], 0.5).unwrap().into());
    let mut refused = 0;
    for bit in 0..8 * VERSION_1.len() {
        match open(&changed(bit / 8, &[VERSION_1[bit / 8] ^ 1 << (bit % 8)])).map(AnyConvex::Hull) {
            Ok(hull) => {
                check_measures(&hull);
                check_pair(&hull, &ball);
            }
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 6 * VERSION_1.len(), "{refused}");
}

#[test]
fn a_number_that_is_not_finite_is_refused_anywhere() {
    // The size, two groups of corners and two of planes.
    for at in (28..32 + 2 * 48 + 2 * 64).step_by(4) {
        for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
            assert!(matches!(open(&changed(at, &bad.to_le_bytes())), Err(BakedError::Damaged { .. })), "{bad} at {at}");
        }
    }
}
