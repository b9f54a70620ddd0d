//! Embree 4, loaded at run time: one thread, single rays, and a scene of default quality.
#![allow(unsafe_code, reason = "Embree is a C library")]

use std::ffi::{CStr, c_char, c_void};
use std::path::Path;
use std::ptr;

use libloading::{Library, library_filename};

use super::level::{Level, Shot};

type Handle = *mut c_void;
type Trace = unsafe extern "C" fn(Handle, *mut RayHit, Handle);

const SCENE_FLAG_ROBUST: u32 = 1 << 2;
const GEOMETRY_TYPE_TRIANGLE: u32 = 0;
/// The type of a buffer, and its format.
const INDICES: (u32, u32) = (0, 0x5003);
const VERTICES: (u32, u32) = (1, 0x9003);

/// `RTCRayHit`, with room for a build that has many levels of instances.
#[repr(C, align(16))]
struct RayHit {
    origin: [f32; 3],
    near: f32,
    direction: [f32; 3],
    time: f32,
    far: f32,
    mask_id_flags: [u32; 3],
    hit: std::mem::MaybeUninit<[u32; 32]>,
}

/// A committed scene. It is never released, and so the library is never unloaded.
pub struct Scene {
    scene: Handle,
    intersect: Trace,
    occluded: Trace,
}

impl Scene {
    /// Loads the library from `folder`. *Like for like* is SSE2 and watertight; otherwise Embree has its own way.
    pub fn new(folder: &Path, level: &Level, like_for_like: bool) -> Result<Self, libloading::Error> {
        let (config, flags): (&CStr, _) =
            if like_for_like { (c"threads=1,max_isa=sse2", SCENE_FLAG_ROBUST) } else { (c"threads=1", 0) };
        // SAFETY: the signatures are those of Embree 4's headers, and each buffer is filled with the count that it has.
        unsafe {
            let library = Box::leak(Box::new(Library::new(folder.join(library_filename("embree4")))?));
            macro_rules! call {
                ($name:ident($($argument:expr => $type:ty),*) $(-> $result:ty)?) => {
                    library.get::<unsafe extern "C" fn($($type),*) $(-> $result)?>(stringify!($name))?($($argument),*)
                };
            }
            let device = call!(rtcNewDevice(config.as_ptr() => *const c_char) -> Handle);
            let scene = call!(rtcNewScene(device => Handle) -> Handle);
            call!(rtcSetSceneFlags(scene => Handle, flags => u32));
            let geometry = call!(rtcNewGeometry(device => Handle, GEOMETRY_TYPE_TRIANGLE => u32) -> Handle);
            let buffers = [
                (VERTICES, level.vertices.as_ptr().cast::<[u8; 12]>(), level.vertices.len()),
                (INDICES, level.triangles.as_ptr().cast(), level.triangles.len()),
            ];
            for ((kind, format), data, count) in buffers {
                let buffer = call!(rtcSetNewGeometryBuffer(
                    geometry => Handle, kind => u32, 0 => u32, format => u32, 12 => usize, count => usize
                ) -> *mut [u8; 12]);
                ptr::copy_nonoverlapping(data, buffer, count);
            }
            call!(rtcCommitGeometry(geometry => Handle));
            call!(rtcAttachGeometry(scene => Handle, geometry => Handle) -> u32);
            call!(rtcCommitScene(scene => Handle));
            Ok(Self { scene, intersect: *library.get("rtcIntersect1")?, occluded: *library.get("rtcOccluded1")? })
        }
    }

    /// The end of the range, once `trace` has shortened it.
    #[inline]
    fn trace(&self, trace: Trace, (origin, direction): Shot, far: f32) -> f32 {
        let hit = std::mem::MaybeUninit::uninit();
        let mut ray = RayHit { origin, near: 0.0, direction, time: 0.0, far, mask_id_flags: [u32::MAX, 0, 0], hit };
        // SAFETY: the scene is committed, and the ray is aligned and large enough. Embree only writes the hit.
        unsafe { trace(self.scene, &mut ray, ptr::null_mut()) };
        ray.far
    }

    /// The `t` of the first hit, or infinity.
    #[inline]
    pub fn cast(&self, shot: Shot) -> f32 {
        self.trace(self.intersect, shot, f32::INFINITY)
    }

    #[inline]
    pub fn blocks(&self, shot: Shot) -> bool {
        self.trace(self.occluded, shot, 1.0) < 0.0
    }
}
