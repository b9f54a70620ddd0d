//! The stored form: what opens, and what is refused.

use boxwood::internal::baked::CacheAligned;
use boxwood::{Aabb, BakedBvh, BakedError, BakedMesh, Layers, Ray2, Ray3, fixed};
use boxwood_testkit::Rng;
use boxwood_testkit::mesh_oracle::{Level, Scan, check_baked_bvh};
use boxwood_testkit::model::Tape;
use boxwood_testkit::oracle::{Item, Oracle};

static BVH2: &[u8] = fixed::include_baked!("../../../interop/saved/baked-bvh2.v1.bin");
static BVH3: &[u8] = fixed::include_baked!("../../../interop/saved/baked-bvh3.v1.bin");
static MESH2: &[u8] = fixed::include_baked!("../../../interop/saved/mesh2.v1.bin");
static MESH3: &[u8] = fixed::include_baked!("../../../interop/saved/mesh3.v1.bin");

/// What the saved meshes hold: a zigzag floor, a part with no partner, and one of no size.
fn saved_level<const D: usize>() -> Level<D> {
    let mut level = Level::<D>::floor(if D == 2 { 80 } else { 6 });
    level.vertices.iter_mut().for_each(|vertex| vertex[1] = vertex[0] % 2.0 * 0.5);
    level.parts.extend([std::array::from_fn(|i| [0, 20, 30][i]), [3; D]]);
    level
}

/// What the saved trees hold: that level's boxes, in 3D in several layers.
fn saved_items<const D: usize>() -> Oracle<D> {
    let item = |(id, aabb)| (u32::MAX - id, Item { aabb, layers: Layers::bit(if D == 2 { 1 } else { id % 3 }) });
    Oracle { items: saved_level().boxes().map(item).collect() }
}

#[test]
fn version_1_files_open_and_hold_what_was_saved() {
    let (rng, tape) = (&mut Rng::new(15), &mut Tape::seeded(15));
    let walls = Scan::<2>::new(BakedMesh::from_bytes(MESH2).unwrap(), saved_level().corners());
    let ground = Scan::<3>::new(BakedMesh::from_bytes(MESH3).unwrap(), saved_level().corners());
    for _ in 0..10 {
        walls.check_near(rng, 1.0);
        ground.check_near(rng, 1.0);
        check_baked_bvh(fixed::BakedBvh2::from_bytes(BVH2).unwrap(), &saved_items(), tape);
        check_baked_bvh(fixed::BakedBvh3::from_bytes(BVH3).unwrap(), &saved_items(), tape);
    }
    let hit = fixed::Mesh2::from_bytes(MESH2).unwrap().cast_ray(&Ray2::new([40.5, 2.0], [0.0, -1.0])).unwrap();
    assert_eq!((hit.t, hit.part), (1.75, 40));
    assert!(fixed::Mesh3::from_bytes(MESH3).unwrap().blocks(&Ray3::new([5.5, 2.0, 1.25], crate::DOWN)));
}

type Open = fn(&[u8]) -> Result<usize, BakedError>;

/// Each file, with how to open it borrowed and owned. Opening counts what a query of everything finds.
fn kinds() -> [(&'static [u8], Open, Open); 4] {
    fn tree<const D: usize>() -> (Open, Open) {
        let borrowed: Open = |bytes| Ok(fixed::BakedBvh::<D>::from_bytes(bytes)?.query(Aabb::EVERYTHING).count());
        (borrowed, |bytes| Ok(BakedBvh::<D>::from_bytes(bytes)?.iter().count()))
    }
    macro_rules! mesh {
        ($file:ident, $d:literal) => {
            (
                $file,
                |bytes| Ok(fixed::BakedMesh::<$d>::from_bytes(bytes)?.parts_in(Aabb::EVERYTHING).count()),
                |bytes| Ok(BakedMesh::<$d>::from_bytes(bytes)?.parts_in(Aabb::EVERYTHING).count()),
            )
        };
    }
    [(BVH2, tree::<2>().0, tree::<2>().1), (BVH3, tree::<3>().0, tree::<3>().1), mesh!(MESH2, 2), mesh!(MESH3, 3)]
}

/// Opens a changed copy of a file that starts `offset` bytes into a cache line, with other bytes after it.
fn open_at(offset: usize, file: &[u8], open: Open, change: impl FnOnce(&mut [u8])) -> Result<usize, BakedError> {
    let mut memory = CacheAligned([0xff; 8192]);
    memory.0[offset..][..file.len()].copy_from_slice(file);
    change(&mut memory.0[offset..]);
    open(&memory.0[offset..])
}

#[test]
fn truncated_newer_and_foreign_bytes_are_refused_with_the_reason() {
    for (file, borrowed, owned) in kinds() {
        for open in [borrowed, owned] {
            assert!((0..file.len()).all(|len| matches!(open(&file[..len]), Err(BakedError::Truncated { .. }))));
            assert!(matches!(
                open_at(0, file, open, |bytes| bytes[8] = 2),
                Err(BakedError::NewerVersion { found: 2, .. })
            ));
            assert_eq!(open(b"v 0 0 0\nv 1 0 0\nv 0 1 0\n"), Err(BakedError::NotBaked));
            for (other, ..) in kinds().into_iter().filter(|&(other, ..)| other != file) {
                assert!(matches!(open(other), Err(BakedError::WrongKind { found: Some(_), .. })));
            }
        }
    }
}

#[test]
fn borrowed_bytes_need_an_allocators_alignment_and_owned_ones_none() {
    for (file, borrowed, owned) in kinds() {
        let whole = borrowed(file);
        for offset in 0..64 {
            let expected = if offset % 16 == 0 { whole } else { Err(BakedError::Misaligned) };
            assert_eq!(
                (open_at(offset, file, borrowed, |_| ()), open_at(offset, file, owned, |_| ())),
                (expected, whole)
            );
        }
    }
}

#[test]
fn a_damaged_word_is_refused_or_loses_nothing() {
    for (file, open, _) in kinds() {
        let (whole, mut refused) = (open(file).unwrap(), 0);
        for at in (16..file.len()).step_by(4 * 12 / boxwood_testkit::cases(12) as usize) {
            for word in [1, f32::NAN.to_bits(), u32::MAX] {
                match open_at(0, file, open, |bytes| bytes[at..at + 4].copy_from_slice(&word.to_le_bytes())) {
                    Ok(found) => assert_eq!(found, whole, "{word:#x} at {at}"),
                    Err(error) => refused += usize::from(matches!(error, BakedError::Damaged { .. })),
                }
            }
        }
        assert!(refused > 50);
    }
}
