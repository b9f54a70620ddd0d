//! Box3D's mesh.
#![allow(unsafe_code, reason = "Box3D is a C library")]

use std::ptr;

use boxddd_sys::ffi::*;
use boxwood::Aabb3;
use boxwood_peers::{Round, each, or_miss};

use super::{Level, Shot, Task, builds};

/// A mesh that Box3D has allocated.
struct Mesh(b3Mesh);

impl Mesh {
    fn new(level: &Level) -> Self {
        let definition = b3MeshDef {
            vertices: level.vertices.as_ptr().cast_mut().cast(),
            indices: level.triangles.as_ptr().cast_mut().cast(),
            materialIndices: ptr::null_mut(),
            weldTolerance: 0.0,
            vertexCount: level.vertices.len() as i32,
            triangleCount: level.triangles.len() as i32,
            weldVertices: false,
            useMedianSplit: false,
            identifyEdges: true,
        };
        // SAFETY: the counts are those of the arrays, which it only reads, and the indices are in range.
        let data = unsafe { b3CreateMesh(&definition, ptr::null_mut(), 0) };
        assert!(!data.is_null(), "a level has triangles");
        Self(b3Mesh { data, scale: vector([1.0; 3]) })
    }

    /// The share of the translation at which it is hit.
    fn cast(&self, origin: [f32; 3], translation: [f32; 3]) -> Option<f32> {
        let input = b3RayCastInput { origin: vector(origin), translation: vector(translation), maxFraction: 1.0 };
        // SAFETY: both pointers are to valid values.
        let output = unsafe { b3RayCastMesh(&self.0, &input) };
        output.hit.then_some(output.fraction)
    }

    fn sweep(&self, level: &Level, ([x, y, z], way): Shot) -> Option<f32> {
        let spine = [-1.0, 1.0].map(|end| vector([x, y + end * level.half_spine(), z]));
        let proxy = b3ShapeProxy { points: spine.as_ptr(), count: 2, radius: level.radius() };
        let input = b3ShapeCastInput { proxy, translation: vector(way), maxFraction: 1.0, canEncroach: false };
        // SAFETY: as above, and the spine outlives the call.
        let output = unsafe { b3ShapeCastMesh(&self.0, &input) };
        output.hit.then_some(output.fraction)
    }
}

impl Drop for Mesh {
    fn drop(&mut self) {
        // SAFETY: Box3D allocated it, and nothing else frees it.
        unsafe { b3DestroyMesh(self.0.data.cast_mut()) }
    }
}

fn vector([x, y, z]: [f32; 3]) -> b3Vec3 {
    b3Vec3 { x, y, z }
}

pub fn enter<'a>(level: &'a Level, task: Task, shots: &'a [Shot]) -> Round<'a> {
    let mesh = Mesh::new(level);
    // Its rays end, so they get the level's diagonal.
    let [x, y, z] = Aabb3::from_points(level.vertices.iter().copied()).size();
    let reach = x.hypot(y).hypot(z);
    match task {
        Task::Cast => {
            each(shots, move |(from, way)| or_miss(mesh.cast(from, way.map(|x| x * reach)).map(|t| t * reach)))
        }
        Task::Blocks => each(shots, move |(from, way)| mesh.cast(from, way).is_some().into()),
        Task::Sweep(_) => each(shots, move |shot| or_miss(mesh.sweep(level, shot))),
        Task::Build => builds(|| Mesh::new(level)),
    }
}
