//! The three levels of the comparison, which are not in the repository.
//!
//! `BOXWOOD_SCENES=DIR cargo thorough real_levels` runs these. Without the variable they pass over.

use std::{env, path::PathBuf};

use boxwood::internal::space::{Dim, Space};
use boxwood::{BakedBvh, BakedMesh, Layers};
use boxwood_testkit::mesh_oracle::{Level, Scan, Subject, check_baked_bvh};
use boxwood_testkit::model::Tape;
use boxwood_testkit::obj::Obj;
use boxwood_testkit::oracle::{Item, Oracle};
use boxwood_testkit::{Rng, scenes};

fn check<const D: usize>(name: &str, queries: usize)
where
    Dim<D>: Space<D>,
    BakedMesh<D>: Subject<D>,
    Level<D>: for<'a> From<&'a Obj>,
{
    let Some(folder) = env::var_os("BOXWOOD_SCENES").map(PathBuf::from) else {
        return eprintln!("{name} is not checked: set BOXWOOD_SCENES to its folder");
    };
    let level = Level::<D>::from(&Obj::read(folder.join(name)).unwrap());
    let (scan, count) = (Scan::new(level.bake(), level.corners()), level.parts.len());
    assert!(scan.mesh.as_bytes().len() <= 48 * count);
    assert_eq!(BakedMesh::from_bytes(scan.mesh.as_bytes()).as_ref(), Ok(&scan.mesh));
    let (rng, unit) = (&mut Rng::new(6), scenes::median_size(&Vec::from_iter(level.boxes().map(|(_, aabb)| aabb))));
    for _ in 0..queries {
        let size = unit * rng.pick(&[0.1, 0.3, 1.0]);
        scan.check_near(rng, size);
    }

    for layer_count in [1, 3] {
        let items = level.boxes().map(|(id, aabb)| (id, Item { aabb, layers: Layers::bit(id % layer_count) }));
        let oracle = Oracle { items: items.collect() };
        let tree = BakedBvh::new(oracle.items.iter().map(|(&id, item)| (id, item.aabb, item.layers))).unwrap();
        assert!(tree.as_bytes().len() <= if D == 2 { 32 } else { 44 } * count);
        (0..queries as u64 / 50).for_each(|seed| check_baked_bvh(tree.as_fixed(), &oracle, &mut Tape::seeded(seed)));
    }
}

#[test]
#[ignore = "needs BOXWOOD_SCENES"]
fn the_dungeon_answers_as_a_scan_does() {
    check::<3>("dungeon.obj", 2000);
}

#[test]
#[ignore = "needs BOXWOOD_SCENES"]
fn zdm2_answers_as_a_scan_does() {
    check::<3>("zdm2.obj", 600);
}

#[test]
#[ignore = "needs BOXWOOD_SCENES"]
fn the_railroads_answer_as_a_scan_does() {
    check::<2>("railroads.obj", 2000);
}
