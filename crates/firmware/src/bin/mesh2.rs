//! Its size is the flash that opening a mesh, a capsule's contact with it and a ray cast take, with the runtime.
#![no_std]
#![no_main]

use core::hint::black_box;

use boxwood_core::{Capsule2, Collide2, Mesh2, Ray2};
use panic_halt as _;

#[cortex_m_rt::entry]
fn main() -> ! {
    loop {
        if let Ok(mesh) = black_box(Mesh2::from_bytes(black_box(&[])))
            && let Some((capsule, ray)) = black_box(None::<&(Capsule2, Ray2)>)
        {
            black_box((capsule.manifold(&mesh), mesh.cast_ray(ray)));
        }
    }
}
