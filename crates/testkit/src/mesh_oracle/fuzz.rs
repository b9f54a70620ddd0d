//! Any input to a bake, and any damage to its bytes.

use std::array;

use boxwood::internal::space::{AnyPose, Dim, PoseOf, Space};
use boxwood::{Aabb, BakedBvh, BakedMesh, Layers, Pose2, Pose3, Ray};

use super::{Level, Scan, Subject, check_baked_bvh};
use crate::Rng;
use crate::model::Tape;
use crate::oracle::{Item, Oracle};

/// Bakes what the bytes choose, perhaps damages it, and checks queries on whatever `from_bytes` accepts.
pub fn check_baked_input(input: &[u8]) {
    let tape = &mut Tape::new(input).in_any_style();
    match tape.below(6) {
        0 => check_tree::<2>(tape),
        1 => check_tree::<3>(tape),
        2 => check_mesh::<2>(tape, |tape| Pose2::new([tape.number(), tape.step()], tape.step())),
        _ => check_mesh::<3>(tape, |tape| Pose3::new([tape.number(), tape.step(), 0.0], [(); 4].map(|()| tape.step()))),
    }
}

/// None, the edges of a leaf and of a node, and enough for three levels.
const COUNTS: [usize; 8] = [0, 1, 2, 8, 9, 20, 65, 150];

fn damaged(bytes: &[u8], tape: &mut Tape) -> Vec<u8> {
    let mut words = bytes.as_chunks::<4>().0.to_vec();
    for _ in 0..tape.pick(&[1, 1, 1, 2, 5]) {
        let [at, other] = [(); 2].map(|()| tape.below(words.len()));
        let old = words[at];
        match tape.below(7) {
            0 => words[at][tape.below(4)] ^= 1 << tape.below(8),
            1 => words[at] = tape.number().to_le_bytes(),
            2 => words[at] = (tape.below(64) as u32).to_le_bytes(),
            3 => words.swap(at, other),
            4 => words[at % 24.min(bytes.len() / 4)][0] = tape.byte(),
            // A coordinate that changes everywhere at once may leave a valid block.
            _ => {
                let new = tape.number().to_le_bytes();
                words.iter_mut().skip(8).filter(|word| **word == old).for_each(|word| *word = new);
            }
        }
    }
    words.into_flattened()
}

fn check_tree<const D: usize>(tape: &mut Tape) {
    let (count, layers) = (tape.pick(&COUNTS), tape.one_in(2).then(|| tape.layers()));
    let item =
        |_| (tape.id(4 * count), Item { aabb: tape.item_box::<D>(), layers: layers.unwrap_or_else(|| tape.layers()) });
    let mut oracle = Oracle { items: (0..count).map(item).collect() };
    let baked = BakedBvh::new(oracle.items.iter().map(|(&id, item)| (id, item.aabb, item.layers))).unwrap();
    let mut tree = BakedBvh::<D>::from_bytes(baked.as_bytes()).unwrap();
    if tape.one_in(2) {
        let Ok(accepted) = BakedBvh::from_bytes(&damaged(baked.as_bytes(), tape)) else { return };
        tree = accepted;
        assert_eq!(tree.query(Aabb::EVERYTHING).count(), tree.len());
        oracle.items = tree.iter().map(|(id, aabb)| (id, Item { aabb, layers: Layers::NONE })).collect();
        for layer in (0..32).map(Layers::bit) {
            tree.only(layer).iter().for_each(|(id, _)| oracle.items.get_mut(&id).unwrap().layers |= layer);
        }
        // Damage may repeat an id, which is harmless, but is more than the oracle can hold.
        if oracle.items.len() < tree.len() {
            return;
        }
    }
    (0..3).for_each(|_| check_baked_bvh(tree.as_fixed(), &oracle, tape));
}

fn check_mesh<const D: usize>(tape: &mut Tape, pose: fn(&mut Tape) -> PoseOf<D>)
where
    Dim<D>: Space<D>,
    BakedMesh<D>: Subject<D>,
{
    let vertices = Vec::from_iter((0..tape.pick(&[3, 5, 12, 60])).map(|_| array::from_fn(|_| tape.finite())));
    let parts = (0..tape.pick(&COUNTS)).map(|_| array::from_fn(|_| tape.below(vertices.len()) as u32)).collect();
    let mut level = Level { vertices, parts };
    let mut mesh = BakedMesh::<D>::from_bytes(level.bake().as_bytes()).unwrap();
    if tape.one_in(3) {
        let Ok(accepted) = BakedMesh::from_bytes(&damaged(mesh.as_bytes(), tape)) else { return };
        mesh = accepted;
        level = (0..mesh.len() as u32).map(|index| mesh.corners(index).unwrap_or([[0.0; D]; D])).collect();
    }
    mesh = match tape.below(8) {
        0 => mesh.transformed(pose(tape)),
        1 => mesh.transformed(AnyPose::from_translation(array::from_fn(|_| tape.step()))),
        2 => mesh.scaled(array::from_fn(|_| tape.pick(&[1.0, -1.0, 0.5, 3.0]))).transformed(pose(tape)),
        3 => mesh.scaled(array::from_fn(|_| tape.number())),
        _ => mesh,
    };
    let scan = Scan::new(mesh, level.corners());
    scan.check_parts_in(Aabb::EVERYTHING);
    for _ in 0..2 {
        let target = scan.any_box(|count| tape.below(count));
        scan.check_parts_in(tape.box_near(target));
        scan.check_point(tape.point_near(target));
        scan.check_ray(&tape.ray_near(target));
        scan.check_ray(&Ray::new(tape.point_near(target), array::from_fn(|_| tape.step())));
    }
    let (target, rng) = (scan.any_box(|count| tape.below(count)), &mut Rng::new(tape.bits().into()));
    let shape = BakedMesh::random_shape(rng, tape.point_near(target), tape.pick(&[0.01, 1.0, 1.0, 3.0, 40.0]));
    scan.check_shape(&shape);
    scan.check_sweep(&shape, array::from_fn(|_| tape.number()));
}
