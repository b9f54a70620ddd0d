//! parry's `TriMesh`, and its `Bvh` where that is faster than the mesh's own query.

use boxwood_peers::{Round, each, or_miss};
use parry3d::math::{Pose, Vector};
use parry3d::partitioning::BvhNode;
use parry3d::query::details::cast_shapes_support_map_support_map;
use parry3d::query::{Ray, RayCast, ShapeCastOptions};
use parry3d::shape::{Capsule, TriMesh, TriMeshFlags};

use super::{Level, Shot, Task, builds};

pub fn enter<'a>(level: &'a Level, task: Task, shots: &'a [Shot]) -> Round<'a> {
    let build = |flags| {
        let vertices = level.vertices.iter().copied().map(Vector::from).collect();
        TriMesh::with_flags(vertices, level.triangles.clone(), flags).expect("a level has triangles")
    };
    let (mesh, ray) = (build(TriMeshFlags::empty()), |(from, way): Shot| Ray::new(from.into(), way.into()));
    match task {
        Task::Cast => each(shots, move |shot| or_miss(mesh.cast_local_ray(&ray(shot), f32::MAX, false))),
        Task::Blocks => each(shots, move |shot| {
            let (ray, entry) = (ray(shot), slab_test(shot, Vector::ZERO));
            let mut leaves = mesh.bvh().leaves(|node| entry(node) <= 1.0);
            leaves.any(|id| mesh.triangle(id).intersects_local_ray(&ray, 1.0)).into()
        }),
        Task::Sweep(_) => {
            let capsule = Capsule::new_y(level.half_spine(), level.radius());
            let half_size = capsule.local_aabb().half_extents();
            each(shots, move |shot| {
                let (pose, entry) = (Pose::from_translation(shot.0.into()), slab_test(shot, half_size));
                let cast = |id, best| {
                    let options = ShapeCastOptions::with_max_time_of_impact(best);
                    let hit = cast_shapes_support_map_support_map(
                        &pose,
                        shot.1.into(),
                        &mesh.triangle(id),
                        &capsule,
                        options,
                    );
                    hit.map(|hit| hit.time_of_impact)
                };
                or_miss(mesh.bvh().find_best(1.0, |node, _| entry(node), cast).map(|(_, t)| t))
            })
        }
        Task::Build => builds(move || build(TriMeshFlags::FIX_INTERNAL_EDGES)),
    }
}

/// When a moving box enters a node, or infinity.
fn slab_test((from, way): Shot, half_size: Vector) -> impl Fn(&BvhNode) -> f32 {
    let (front, back, inverse) =
        (Vector::from(from) + half_size, Vector::from(from) - half_size, Vector::from(way).recip());
    move |node| {
        let (low, high) = ((node.mins() - front) * inverse, (node.maxs() - back) * inverse);
        let entry = low.min(high).max_element().max(0.0);
        if entry <= low.max(high).min_element() { entry } else { f32::INFINITY }
    }
}
