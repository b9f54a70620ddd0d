//! Damaged files must load soundly or be refused.

use boxwood::fixed;

use crate::{CAPACITY, Format, PAIRS, Structure, assert_alike, used};

/// The first bytes of `input` choose a structure, a format and a valid file; the rest are edits to that file. They are
/// also loaded as they are.
pub fn check_damaged_files(input: &[u8]) {
    let Some((&[choice, seed, calls], edits)) = input.split_first_chunk() else { return };
    let check = match choice / 2 % 4 {
        0 => check::<boxwood::Bvh3, fixed::Bvh3<CAPACITY>>,
        1 => check::<boxwood::LooseQuadtree, fixed::LooseQuadtree<CAPACITY>>,
        2 => check::<boxwood::DynamicAabbTree2<String>, fixed::DynamicAabbTree2<String, CAPACITY>>,
        _ => check::<boxwood::BroadPhase2, fixed::BroadPhase2<CAPACITY, PAIRS>>,
    };
    check(Format::ALL[usize::from(choice % 2)], seed.into(), calls.into(), edits);
}

fn check<Growing: Structure, Fixed: Structure>(format: Format, seed: u64, calls: usize, edits: &[u8]) {
    let mut file = format.save(&used::<Growing>(seed, calls));
    edits.as_chunks().0.iter().take(8).for_each(|edit| apply(*edit, &mut file));
    for file in [&file, edits] {
        let (mut growing, mut fixed) = (Growing::blank(), used::<Fixed>(seed, 8));
        match (format.load_into(&mut growing, file), format.load_into(&mut fixed, file)) {
            (Ok(()), Ok(())) => {
                assert_eq!(growing.describe(), fixed.describe());
                let mut again: Fixed = format.load(&format.save(&fixed)).expect("what was saved loads");
                assert_alike(&mut fixed, &mut again, seed, 24);
            }
            (Ok(()), Err((kind, _))) => assert!(matches!(kind, fixed::Error::Full | fixed::Error::PairsFull)),
            // The links of vacant slots are not followed once some of those have been dropped.
            (Err((_, message)), Ok(())) => assert!(message.contains("first_vacant"), "{message}"),
            (Err(_), Err(_)) => assert_eq!(fixed.describe(), Fixed::blank().describe()),
        }
        let mut again: Growing = format.load(&format.save(&growing)).expect("what was saved loads");
        assert_alike(&mut growing, &mut again, seed, 24);
    }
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
