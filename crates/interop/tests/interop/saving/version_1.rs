//! The files in `saved/` are of format version 1, and every release must open them. Never write them anew.

use boxwood::internal::space::{AnyPose, Dim, PoseOf, Space};
use boxwood::*;
use boxwood_interop::{Format, Structure, assert_alike};

fn cube<const D: usize>(min: f32) -> Aabb<D> {
    Aabb::new([min; D], std::array::from_fn(|axis| min + 1.0 + axis as f32))
}

fn items<const D: usize>() -> [(u32, Aabb<D>, Layers); 2] {
    [(7, cube(-1.5), Layers::DEFAULT), (u32::MAX, cube(0.1), Layers::bit(31))]
}

fn bvh<const D: usize>() -> Bvh<D> {
    let mut tree = Bvh::new();
    tree.set_margin(0.125).and(tree.rebuild(items())).unwrap();
    tree
}

fn loose<const D: usize>() -> LooseTree<D> {
    let config = LooseConfig::new(Aabb::new([-16.0; D], [16.0; D])).max_depth(6).max_items_per_node(4).looseness(2.0);
    let mut tree = LooseTree::new(config).unwrap();
    tree.rebuild(items()).unwrap();
    tree
}

/// Has two vacant slots, and one that was used twice.
fn dynamic<const D: usize>() -> DynamicAabbTree<D, String> {
    let mut tree = DynamicAabbTree::new(0.25).unwrap();
    let [a, b, _, d] = ["a", "b", "c", "d"].map(|name| tree.insert(cube(0.0), name.to_owned()).unwrap());
    [a, d, b].into_iter().for_each(|proxy| drop(tree.remove(proxy)));
    tree.insert_in(cube(2.0), "e".to_owned(), Layers::bit(4)).unwrap();
    tree
}

/// Has a pair that stayed, one that began and one that ended, and a body that was removed after the last step.
fn broad_phase<const D: usize>() -> BroadPhase<D> {
    let mut world = BroadPhase::new();
    let wall = Body::fixed().layers(Layers::bit(2)).meets(Layers::DEFAULT);
    for (id, min, body) in [(1, 0.0, wall), (2, 0.5, Body::moving()), (3, 8.0, wall), (4, 8.5, Body::moving())] {
        world.insert(id, cube(min), body).unwrap();
    }
    world.step().and(world.update(4, cube(1.25))).and(world.step()).unwrap();
    world.remove(1);
    world
}

/// Has a body of each of these shapes, of which the first is gone since the last step, and pairs that stayed, began
/// and ended.
fn world<const D: usize, S: WorldShape<D>>(shapes: Vec<S>, near: PoseOf<D>) -> CollisionWorld<D, S>
where
    Dim<D>: Space<D>,
{
    let (mut world, far) = (CollisionWorld::new(), near.translated([64.0; D]));
    let body = |id| if id == 0 { Body::fixed().layers(Layers::bit(2)).meets(Layers::DEFAULT) } else { Body::moving() };
    world.insert_many((0..).zip(shapes).map(|(id, shape)| (id << 32, shape, near, body(id)))).unwrap();
    world.set_pose(1 << 32, far).and(world.step()).unwrap();
    world.set_poses([(1 << 32, near), (2 << 32, far)]).and(world.step()).unwrap();
    world.remove(0);
    world
}

fn world2() -> World2 {
    let mesh = Mesh2::from_bytes(include_bytes!("../../../saved/mesh2.v1.bin")).unwrap();
    let (circle, block) = (Circle2::new([0.5, 0.0], 2.0).unwrap(), ConvexPolygon2::try_from(cube(-0.5)).unwrap());
    let instance = mesh.scaled([0.5, -2.0]) + [1.0, 0.0];
    world(vec![circle.into(), block.into(), circle.into(), mesh.into(), instance.into()], Pose2::new([1.0, 2.0], 0.5))
}

fn world3() -> World3 {
    let mesh = Mesh3::from_bytes(include_bytes!("../../../saved/mesh3.v1.bin")).unwrap();
    let hull = Hull3::from_bytes(include_bytes!("../../../saved/hull3.v1.bin")).unwrap();
    let (ball, block) = (Ball3::new([0.5, 0.0, 0.0], 2.0).unwrap(), Cuboid3::try_from(cube(-0.5)).unwrap());
    let (instance, rounded) = (mesh.scaled([0.5, 1.0, -2.0]), hull.rounded(0.25).unwrap() + [0.0, 1.0, 0.0]);
    let shapes = vec![ball.into(), block.into(), hull.into(), mesh.into(), instance.into(), rounded.into()];
    world(shapes, Pose3::new([1.0, 2.0, 3.0], [0.5; 4]))
}

fn assert_opens<T: Structure>(name: &str, expected: fn() -> T) {
    for (format, extension) in [(Format::Json, "json"), (Format::Postcard, "postcard")] {
        let path = format!("{}/saved/{name}.v1.{extension}", env!("CARGO_MANIFEST_DIR"));
        let mut loaded: T = format.load(&std::fs::read(path).unwrap()).unwrap();
        assert_alike(&mut loaded, &mut expected(), 1, 100);
    }
}

#[test]
fn the_first_files_still_open() {
    assert_opens("bvh2", bvh::<2>);
    assert_opens("bvh3", bvh::<3>);
    assert_opens("loose-quadtree", loose::<2>);
    assert_opens("loose-octree", loose::<3>);
    assert_opens("dynamic-aabb-tree2", dynamic::<2>);
    assert_opens("dynamic-aabb-tree3", dynamic::<3>);
    assert_opens("broad-phase2", broad_phase::<2>);
    assert_opens("broad-phase3", broad_phase::<3>);
    assert_opens("world2", world2);
    assert_opens("world3", world3);
}
