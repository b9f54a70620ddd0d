//! Every query against a scan, on generated levels.

use boxwood::internal::space::{Dim, PoseOf, Space};
use boxwood::{BakedBvh, BakedMesh, Pose2, Pose3};
use boxwood_testkit::mesh_oracle::{Level, Scan, Subject, check_baked_bvh, check_baked_input};
use boxwood_testkit::model::Tape;
use boxwood_testkit::oracle::{Item, Oracle};
use boxwood_testkit::shape_oracle3::random_rotation;
use boxwood_testkit::{Rng, cases, scenes};

fn check_levels<const D: usize>(seed: u64, place: impl Fn(&mut Rng, &Level<D>) -> (Level<D>, BakedMesh<D>, f32))
where
    Dim<D>: Space<D>,
    BakedMesh<D>: Subject<D>,
{
    let rng = &mut Rng::new(seed);
    for _ in 0..cases(12) {
        for level in Level::<D>::all(rng) {
            let (level, mesh, unit) = place(rng, &level);
            let scan = Scan::new(mesh, level.corners());
            for _ in 0..cases(60) {
                let size = unit * rng.pick(&[0.1, 0.5, 1.0, 2.0]);
                scan.check_near(rng, size);
            }
        }
    }
}

/// As they are, tiny, huge and far away.
fn resized<const D: usize>(rng: &mut Rng, level: &Level<D>) -> (Level<D>, BakedMesh<D>, f32)
where
    Dim<D>: Space<D>,
{
    let (unit, offset) = rng.pick(&[(1.0, 0.0), (1.0, 0.0), (1e-3, 0.0), (1e4, 0.0), (1.0, 300.0)]);
    let level = level.mapped(|point| point.map(|x| x * unit + offset));
    let mesh = level.bake();
    (level, mesh, unit)
}

fn instance<const D: usize>(rng: &mut Rng, level: &Level<D>, pose: PoseOf<D>) -> (Level<D>, BakedMesh<D>, f32)
where
    Dim<D>: Space<D>,
{
    let scale = [(); D].map(|()| rng.pick(&[1.0, -1.0, 0.3, -2.5]));
    (level.clone(), level.bake().transformed(pose).scaled(scale), 1.0)
}

#[test]
fn meshes_of_edges_answer_as_a_scan_does() {
    check_levels::<2>(1, resized);
}

#[test]
fn meshes_of_triangles_answer_as_a_scan_does() {
    check_levels::<3>(2, resized);
}

#[test]
fn instances_answer_as_a_scan_of_their_placed_parts_does() {
    check_levels::<2>(3, |rng, level| {
        let pose = Pose2::new(rng.point(-20.0, 20.0), rng.range(0.0, 7.0));
        instance(rng, level, pose)
    });
    check_levels::<3>(4, |rng, level| {
        let pose = Pose3::new(rng.point(-20.0, 20.0), random_rotation(rng));
        instance(rng, level, pose)
    });
}

fn check_scenes<const D: usize>() {
    let tape = &mut Tape::seeded(5);
    for (at, (_, generate)) in scenes::all::<D>().into_iter().enumerate() {
        let mut item = |aabb| Item { aabb, layers: if at % 2 == 0 { tape.layers() } else { Default::default() } };
        let oracle = Oracle { items: (0..).step_by(3).zip(generate(600).into_iter().map(&mut item)).collect() };
        let tree = BakedBvh::new(oracle.items.iter().map(|(&id, item)| (id, item.aabb, item.layers))).unwrap();
        assert_eq!(BakedBvh::from_bytes(tree.as_bytes()).as_ref(), Ok(&tree));
        (0..cases(48)).for_each(|_| check_baked_bvh(tree.as_fixed(), &oracle, tape));
    }
}

#[test]
fn baked_trees_answer_as_a_scan_does() {
    check_scenes::<2>();
    check_scenes::<3>();
}

#[test]
fn any_numbers_bake_and_any_bytes_that_open_are_safe_to_query() {
    (0..cases(3000)).for_each(|seed| check_baked_input(&Rng::new(seed.into()).u64().to_le_bytes()));
}
