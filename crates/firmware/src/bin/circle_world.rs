//! Its size is the flash that a frame of a world of circles takes, with the runtime.
#![no_std]
#![no_main]

use core::hint::black_box;

use boxwood_core::{Body, Circle2, Pose2, World2};
use panic_halt as _;

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut WORLD: World2<Circle2, 100, 200> = World2::new();
    loop {
        if let (world, Some(&(id, circle, pose, body))) = black_box((&mut *WORLD, None::<&(u64, Circle2, Pose2, Body)>))
        {
            black_box((
                world.insert(id, circle, pose, body).is_ok(),
                world.set_pose(id, pose).is_ok(),
                world.step().is_ok(),
            ));
            world.began().chain(world.ended()).for_each(|pair| _ = black_box(pair));
            world.for_each_contact(|low, high, contact| _ = black_box((low, high, contact)));
            black_box(world.remove(id));
        }
    }
}
