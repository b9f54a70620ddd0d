//! The generated level: a grid of rooms with doorways, pillars and crates.

use boxwood::Aabb3;
use fastrand::Rng;

const ROOMS: [usize; 2] = [8, 4];

/// A room is this many blocks across, and a block is one unit.
const ROOM: usize = 16;
const HEIGHT: f32 = 6.0;
const WALL: f32 = 0.5;
const DOOR: usize = 4;

pub fn generate() -> Vec<Aabb3> {
    let mut rng = Rng::with_seed(11);
    let mut level = Vec::new();
    for column in 0..=ROOMS[0] {
        for row in 0..=ROOMS[1] {
            let room = [column, row];
            let corner = room.map(|index| (index * ROOM) as f32);
            for along in (0..2).filter(|&along| room[along] < ROOMS[along]) {
                let is_outer = room[1 - along] % ROOMS[1 - along] == 0;
                let door = (!is_outer).then(|| 2 + rng.u32(..(ROOM - DOOR - 3) as u32) as usize);
                if is_outer || rng.f32() < 0.8 {
                    wall(&mut level, corner, along, door);
                }
            }
            if column < ROOMS[0] && row < ROOMS[1] {
                furnish(&mut level, corner, &mut rng);
            }
        }
    }
    level
}

fn wall(level: &mut Vec<Aabb3>, corner: [f32; 2], along: usize, door: Option<usize>) {
    for step in (0..ROOM).filter(|step| door.is_none_or(|door| !(door..door + DOOR).contains(step))) {
        let (mut center, mut size) = (corner, [WALL; 2]);
        center[along] += step as f32 + 0.5;
        size[along] += 1.0;
        level.push(block(center, size, HEIGHT));
    }
}

fn furnish(level: &mut Vec<Aabb3>, corner: [f32; 2], rng: &mut Rng) {
    let at = |share: [f32; 2]| [0, 1].map(|axis| corner[axis] + share[axis] * ROOM as f32);
    level.push(block(at([0.5; 2]), [ROOM as f32; 2], 0.0));
    if rng.f32() < 0.4 {
        let pillars = [[0.3, 0.3], [0.3, 0.7], [0.7, 0.3], [0.7, 0.7]];
        level.extend(pillars.map(|share| block(at(share), [1.5; 2], HEIGHT)));
    } else {
        for _ in 0..6 {
            let place = [(); 2].map(|()| 0.2 + 0.6 * rng.f32());
            let size = [(); 2].map(|()| 1.0 + 2.0 * rng.f32());
            level.push(block(at(place), size, 1.0 + 3.0 * rng.f32()));
        }
    }
}

/// A box that stands on the floor.
fn block([x, z]: [f32; 2], [width, depth]: [f32; 2], height: f32) -> Aabb3 {
    Aabb3::from_center_half_size([x, height / 2.0, z], [width / 2.0, height / 2.0, depth / 2.0])
}
