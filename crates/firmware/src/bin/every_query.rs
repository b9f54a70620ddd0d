//! Links every query on shapes, meshes and worlds, and what a game calls each frame to pose them. It never runs:
//! `.ci/firmware` looks in it for software `f64`.
#![no_std]
#![no_main]

use core::hint::black_box;

use boxwood_core::*;
use panic_halt as _;

/// A value that the compiler knows nothing of.
fn any<T: 'static>() -> &'static mut T {
    black_box(None).expect("this never runs")
}

macro_rules! pairs {
    ($($a:ty, $b:ty;)*) => {$(
        let (a, b) = (&*any::<$a>(), &*any::<$b>());
        black_box((a.overlaps(b), a.manifold(b), a.distance(b), a.separation(b), a.sweep(black_box(POINT), b)));
    )*};
}

macro_rules! singles {
    ($($shape:ty),*) => {$(
        let (shape, point) = (any::<$shape>(), black_box(POINT));
        black_box((shape.aabb(), shape.cast_ray(any()), shape.distance_to_point(point), shape.closest_boundary_point(point)));
    )*};
}

macro_rules! dimension {
    ($shape:ty, $mesh:ty, $world:ty, $mover:ty, $pose:ty) => {
        let (shape, mesh, world, point) = (&*any::<$shape>(), any::<$mesh>(), any::<$world>(), black_box(POINT));
        let pose = *any::<$pose>() * any::<$pose>().inverse();
        black_box((shape.transformed(pose), shape.translated(point), shape.contains_point(point)));
        black_box((<$mesh>::from_bytes(*any()).is_ok(), mesh.transformed(pose).scaled(point)));
        black_box((mesh.blocks(any()), mesh.parts_in(*any()).last(), mesh.part(*any())));
        mesh.for_each_manifold(shape, |_, contact| _ = black_box(contact));

        black_box((world.set_pose(*any(), pose).is_ok(), world.step().is_ok(), world.manifold(*any(), *any())));
        black_box((
            world.cast_ray(any()),
            world.blocks(any()),
            world.sweep(shape, point),
            world.closest(point, *any()),
        ));
        black_box((world.overlapping(shape).last(), world.in_region(shape.aabb()).last()));
        world.for_each_contact(|_, _, contact| _ = black_box(contact));
        world.for_each_manifold(shape, |_, contact| _ = black_box(contact));
        black_box(any::<$mover>().slide(&*world, shape, point).clip(point));
    };
}

fn in_the_plane() {
    const POINT: [f32; 2] = [1.0; 2];
    type Outline = Polygon2<&'static [[f32; 2]]>;
    pairs!(Shape2, Shape2; Capsule2, Outline; Shape2, Mesh2<'static>;);
    singles!(Shape2, Outline, Mesh2<'static>);
    dimension!(Shape2, Mesh2<'static>, World2<Collider2<'static>, 8, 8>, Mover2, Pose2);
    black_box((Pose2::new(POINT, *any()), Pose2::from_direction(POINT, *any::<[f32; 2]>()), any::<Pose2>().angle()));
    black_box(any::<Outline>().contains_point(black_box(POINT)));
}

fn in_space() {
    const POINT: [f32; 3] = [1.0; 3];
    pairs!(Shape3, Shape3; Hull3<'static>, Shape3; Shape3, Mesh3<'static>;);
    singles!(Shape3, Hull3<'static>, Mesh3<'static>);
    dimension!(Shape3, Mesh3<'static>, World3<Collider3<'static>, 8, 8>, Mover3, Pose3);
    black_box((Pose3::new(POINT, *any::<[f32; 4]>()), Pose3::from_axis_angle(POINT, *any::<[f32; 3]>(), *any())));
    black_box((any::<Hull3<'static>>().transformed(*any()), any::<Hull3<'static>>().contains_point(black_box(POINT))));
}

#[cortex_m_rt::entry]
fn main() -> ! {
    loop {
        in_the_plane();
        in_space();
    }
}
