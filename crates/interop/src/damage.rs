//! Damaged files must load soundly or be refused.

use boxwood::{Shape2, fixed};

use crate::{CAPACITY, Format, PAIRS, Structure, WORLD_PAIRS, assert_alike, used};

/// The first bytes of `input` choose a structure, a format and a valid file; the rest are edits to that file. They are
/// also loaded as they are.
pub fn check_damaged_files(input: &[u8]) {
    let Some((&[choice, seed, calls], edits)) = input.split_first_chunk() else { return };
    let check = match choice / 2 % 6 {
        0 => check::<boxwood::Bvh3, fixed::Bvh3<CAPACITY>>,
        1 => check::<boxwood::LooseQuadtree, fixed::LooseQuadtree<CAPACITY>>,
        2 => check::<boxwood::DynamicAabbTree2<String>, fixed::DynamicAabbTree2<String, CAPACITY>>,
        3 => check::<boxwood::BroadPhase2, fixed::BroadPhase2<CAPACITY, PAIRS>>,
        4 => check::<boxwood::CollisionWorld<2, Shape2>, fixed::World2<Shape2, CAPACITY, WORLD_PAIRS>>,
        _ => check_alone::<boxwood::World3>,
    };
    check(Format::ALL[usize::from(choice % 2)], seed.into(), calls.into(), edits);
}

fn check<Growing: Structure, Fixed: Structure>(format: Format, seed: u64, calls: usize, edits: &[u8]) {
    for file in [&damaged::<Growing>(format, seed, calls, edits), edits] {
        let (mut growing, mut fixed) = (Growing::blank(), used::<Fixed>(seed, 8));
        match (format.load_into(&mut growing, file), format.load_into(&mut fixed, file)) {
            (Ok(()), Ok(())) => {
                assert_eq!(growing.describe(), fixed.describe());
                assert_saves(format, fixed, seed);
            }
            (Ok(()), Err((kind, _))) => assert!(matches!(kind, fixed::Error::Full | fixed::Error::PairsFull)),
            // The links of vacant slots are not followed once some of those have been dropped.
            (Err((_, message)), Ok(())) => assert!(message.contains("first_vacant"), "{message}"),
            (Err(_), Err(_)) => assert_eq!(fixed.describe(), Fixed::blank().describe()),
        }
        assert_saves(format, growing, seed);
    }
}

/// For a structure whose files no fixed one can load.
fn check_alone<Growing: Structure>(format: Format, seed: u64, calls: usize, edits: &[u8]) {
    if let Ok(loaded) = format.load::<Growing>(&damaged::<Growing>(format, seed, calls, edits)) {
        assert_saves(format, loaded, seed);
    }
}

fn assert_saves<T: Structure>(format: Format, mut structure: T, seed: u64) {
    let mut again: T = format.load(&format.save(&structure)).expect("what was saved loads");
    assert_alike(&mut structure, &mut again, seed, 24);
}

fn damaged<T: Structure>(format: Format, seed: u64, calls: usize, edits: &[u8]) -> Vec<u8> {
    let mut file = format.save(&used::<T>(seed, calls));
    edits.as_chunks().0.iter().take(8).for_each(|edit| apply(*edit, &mut file));
    file
}

fn apply([low, high, kind, byte]: [u8; 4], file: &mut Vec<u8>) {
    let at = usize::from(u16::from_le_bytes([low, high])) % (file.len() + 1);
    let span = at..file.len().min(at + usize::from(byte));
    match kind % 6 {
        0 => file.insert(at, byte),
        1 => drop(file.drain(span)),
        2 => drop(file.splice(at..at, file[span].to_vec())),
        // Another digit keeps JSON well formed.
        3 => file[at..].iter_mut().filter(|old| old.is_ascii_digit()).take(1).for_each(|old| *old = b'0' + byte % 10),
        _ => file[at..].iter_mut().take(1).for_each(|old| *old = byte),
    }
}
