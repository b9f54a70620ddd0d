//! Baked trees and meshes: queries on saved ones and, with an allocator, the bytes of new ones.

use core::fmt;

use boxwood_core::{BakedBvh, Collide2, Collide3, Mesh2, Mesh3, Neighbor, include_baked};

use crate::{Draw, Log, shapes, shapes3};

const ROUNDS: usize = 6;
/// The saved levels lie in about this part of the range.
pub const PART: f32 = 0.25;

static BVH2: &[u8] = include_baked!("../../interop/saved/baked-bvh2.v1.bin");
static BVH3: &[u8] = include_baked!("../../interop/saved/baked-bvh3.v1.bin");
pub static MESH2: &[u8] = include_baked!("../../interop/saved/mesh2.v1.bin");
pub static MESH3: &[u8] = include_baked!("../../interop/saved/mesh3.v1.bin");

pub fn saved(log: &mut Log<'_>, draw: &mut Draw) -> fmt::Result {
    ask_tree::<2>(log, draw, BakedBvh::from_bytes(BVH2).expect("version 1 opens"))?;
    ask_tree::<3>(log, draw, BakedBvh::from_bytes(BVH3).expect("version 1 opens"))?;
    let scale = draw.reach() / 16.0;
    ask_mesh2(log, draw, Mesh2::from_bytes(MESH2).expect("version 1 opens").scaled([scale; 2]) + [-4.0 * scale, 0.0])?;
    ask_mesh3(log, draw, Mesh3::from_bytes(MESH3).expect("version 1 opens").scaled([scale; 3]))
}

#[cfg(feature = "std")]
pub fn baking(log: &mut Log<'_>, draw: &mut Draw) -> fmt::Result {
    fn tree<const D: usize>(log: &mut Log<'_>, draw: &mut Draw) -> fmt::Result {
        let items = (0..150).map(|id| (id, draw.aabb::<D>(PART), draw.layers()));
        let tree = boxwood::BakedBvh::new(items.filter(|(_, aabb, _)| aabb.is_finite()));
        log.value("bytes", tree.as_ref().map(boxwood::BakedBvh::as_bytes))?;
        tree.iter().try_for_each(|tree| ask_tree(log, draw, tree.as_fixed()))
    }
    fn level<const D: usize>(draw: &mut Draw) -> ([[f32; D]; 60], [[u32; D]; 200]) {
        use core::array::from_fn;
        let vertices = from_fn(|_| draw.point(PART).map(|x| if x.is_finite() { x } else { 0.0 }));
        (vertices, from_fn(|part| from_fn(|_| (part as u32 / 4 + draw.below(5)) % 60)))
    }
    tree::<2>(log, draw)?;
    tree::<3>(log, draw)?;
    let (flat, solid) = (level(draw), level(draw));
    let walls = boxwood::Mesh2::new(&flat.0, &flat.1).expect("the vertices are finite");
    let ground = boxwood::Mesh3::new(&solid.0, &solid.1).expect("the vertices are finite");
    log.list("bytes", [walls.as_bytes(), ground.as_bytes()])?;
    ask_mesh2(log, draw, walls.as_fixed())?;
    ask_mesh3(log, draw, ground.as_fixed())
}

fn ask_tree<const D: usize>(log: &mut Log<'_>, draw: &mut Draw, all: BakedBvh<'_, D>) -> fmt::Result {
    for tree in [all, all, all, all.only(draw.layers())] {
        log.value("extent", (tree.len(), tree.bounds()))?;
        log.list("box", tree.query(draw.aabb::<D>(1.0)))?;
        log.list("sphere", tree.query(draw.sphere::<D>()))?;
        log.value("casts", (tree.cast(draw.ray::<D>()), tree.cast(draw.sweep::<D>())))?;
        log.list("nearest", tree.k_nearest(draw.point::<D>(1.0), f32::INFINITY, &mut [Neighbor::default(); 3]))?;
    }
    Ok(())
}

/// Both types of mesh have the same methods, but their shapes' traits differ.
macro_rules! ask_mesh {
    ($name:ident, $mesh:ident, $d:literal, $shapes:ident, $pose:expr) => {
        fn $name(log: &mut Log<'_>, draw: &mut Draw, baked: $mesh<'_>) -> fmt::Result {
            for round in 0..ROUNDS {
                let mesh = if round % 3 == 2 { baked.scaled([-0.75; $d]).transformed($pose(draw)) } else { baked };
                let (point, part) = (draw.point::<$d>(PART), mesh.part(draw.below(60)));
                log.value(
                    "measures",
                    (mesh.aabb(), part, mesh.distance_to_point(point), mesh.closest_boundary_point(point)),
                )?;
                log.list("parts_in", mesh.parts_in(draw.aabb(1.0)))?;
                let aimed = boxwood_core::Ray::between(point, part.map_or(point, |part| part.aabb().center()));
                log.list("rays", [draw.ray(), draw.ray(), aimed].map(|ray| (mesh.cast_ray(&ray), mesh.blocks(&ray))))?;
                for shape in $shapes::convex(draw).iter().flatten().skip(round % 2).step_by(2) {
                    let (mut written, way) = (Ok(()), draw.direction::<$d>());
                    mesh.for_each_manifold(shape, |part, it| written = written.and(log.value("contact", (part, it))));
                    written?;
                    log.value("at rest", (shape.overlaps(&mesh), mesh.manifold(shape), shape.separation(&mesh)))?;
                    log.value("sweeps", (shape.sweep(way, &mesh), mesh.sweep(way, shape)))?;
                }
            }
            Ok(())
        }
    };
}
ask_mesh!(ask_mesh2, Mesh2, 2, shapes, shapes::pose);
ask_mesh!(ask_mesh3, Mesh3, 3, shapes3, |draw| shapes3::pose(draw, PART));
