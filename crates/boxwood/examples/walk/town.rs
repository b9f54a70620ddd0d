//! A generated level, in metres: walled yards with doors between them, and stairs, ramps, pillars and hills inside.

use glam::{Quat, Vec3, vec3};

/// The side of a yard, and the yards along each side of the town.
const YARD: f32 = 18.0;
const YARDS: u8 = 5;

const WALL_HEIGHT: f32 = 2.8;
const DOOR: [f32; 2] = [3.0, 2.2];
/// The rise and the run of a stair.
const STAIR: [f32; 2] = [0.25, 0.5];

/// Triangles, wound counter-clockwise from outside, and where the next are put.
struct Builder {
    triangles: Vec<[Vec3; 3]>,
    origin: Vec3,
    turn: Quat,
}

impl Builder {
    fn quad(&mut self, corners: [Vec3; 4]) {
        let [a, b, c, d] = corners.map(|corner| self.origin + self.turn * corner);
        self.triangles.extend([[a, b, c], [a, c, d]]);
    }

    /// A block whose top runs from `low_top` at its least x to `max.y` at its greatest.
    fn wedge(&mut self, min: Vec3, max: Vec3, low_top: f32) {
        let foot = [[min.x, min.z], [min.x, max.z], [max.x, max.z], [max.x, min.z]].map(|[x, z]| vec3(x, min.y, z));
        let top = foot.map(|corner| corner.with_y(if corner.x == min.x { low_top } else { max.y }));
        self.quad(top);
        if min.y > 0.0 {
            self.quad([foot[3], foot[2], foot[1], foot[0]]);
        }
        (0..4).for_each(|i| self.quad([foot[i], foot[(i + 1) % 4], top[(i + 1) % 4], top[i]]));
    }

    fn block(&mut self, min: Vec3, max: Vec3) {
        self.wedge(min, max, max.y);
    }

    /// A wall along z at the edge of a yard.
    fn wall(&mut self, has_door: bool) {
        let ([width, height], half) = (DOOR, YARD / 2.0);
        let mut piece =
            |from, to, bottom| self.block(vec3(half - 0.3, bottom, from), vec3(half + 0.3, WALL_HEIGHT, to));
        piece(-half - 0.3, -width / 2.0, 0.0);
        piece(-width / 2.0, width / 2.0, if has_door { height } else { 0.0 });
        piece(width / 2.0, half + 0.3, 0.0);
    }

    /// Stairs on every side. Each is a ring of four blocks, so that no floor is hidden under another.
    fn pyramid(&mut self) {
        let [rise, run] = STAIR;
        for stair in (0..8u8).map(f32::from) {
            let (outer, top) = (6.0 - stair * run, (stair + 1.0) * rise);
            let inner = if stair == 7.0 { 0.0 } else { outer - run };
            for _ in 0..4 {
                self.block(vec3(inner, 0.0, -inner), vec3(outer, top, outer));
                self.turn *= Quat::from_rotation_y(std::f32::consts::FRAC_PI_2);
            }
        }
    }

    /// A ramp up to a terrace, and stairs down its far side.
    fn terrace(&mut self) {
        let [rise, run] = STAIR;
        self.wedge(vec3(-6.5, 0.0, -3.0), vec3(-2.0, 2.0, 3.0), 0.0);
        self.block(vec3(-2.0, 0.0, -5.0), vec3(3.0, 2.0, 5.0));
        for stair in (0..7u8).map(f32::from) {
            self.block(vec3(3.0 + stair * run, 0.0, -3.0), vec3(3.0 + (stair + 1.0) * run, (7.0 - stair) * rise, 3.0));
        }
    }

    fn pillars(&mut self) {
        for [x, z] in (0..16u8).map(|pillar| [pillar % 4, pillar / 4].map(|index| 3.6 * f32::from(index) - 5.4)) {
            self.block(vec3(x - 0.4, 0.0, z - 0.4), vec3(x + 0.4, 3.4, z + 0.4));
        }
    }

    /// Rolling ground, which is too steep to walk up in places.
    fn hill(&mut self) {
        let point = |[x, z]: [i8; 2]| {
            let [x, z] = [x, z].map(|cell| f32::from(cell) / 8.0);
            let height = 3.2 * ((1.0 - x * x) * (1.0 - z * z)).powi(2) * (1.0 + 0.3 * (5.0 * x + 3.0 * z).sin());
            vec3(7.0 * x, height, 7.0 * z)
        };
        for (x, z) in (-8..8).flat_map(|x| (-8..8).map(move |z| (x, z))) {
            self.quad([[x, z], [x, z + 1], [x + 1, z + 1], [x + 1, z]].map(point));
        }
    }
}

/// The town's triangles, with y up.
pub fn generate() -> Vec<[Vec3; 3]> {
    let mut town = Builder { triangles: Vec::new(), origin: Vec3::ZERO, turn: Quat::IDENTITY };
    let quarter_turns = |count: u8| Quat::from_rotation_y(f32::from(count) * std::f32::consts::FRAC_PI_2);
    for (column, row) in (0..YARDS).flat_map(|column| (0..YARDS).map(move |row| (column, row))) {
        town.origin = vec3(f32::from(column), 0.0, f32::from(row)) * YARD;
        // A yard builds two of its walls, and those at the edge of the town.
        let is_outer = [column == YARDS - 1, row == 0, column == 0, row == YARDS - 1];
        for side in (0..4).filter(|&side| side < 2 || is_outer[usize::from(side)]) {
            town.turn = quarter_turns(side);
            town.wall(!is_outer[usize::from(side)]);
        }
        // The floor is a ring of tiles, and a middle that only some yards have.
        let feature = (column + 2 * row + row / 2) % 4;
        for [x, z] in (0..9).map(|tile| [tile % 3, tile / 3]).filter(|&tile| tile != [1, 1] || feature % 2 == 1) {
            let hole = if feature == 0 { 6.0 } else { 7.0 };
            let cuts = [-YARD / 2.0, -hole, hole, YARD / 2.0];
            town.quad([[x, z], [x, z + 1], [x + 1, z + 1], [x + 1, z]].map(|[x, z]| vec3(cuts[x], 0.0, cuts[z])));
        }
        town.turn = quarter_turns(row + column / 2);
        [Builder::pyramid, Builder::terrace, Builder::hill, Builder::pillars][usize::from(feature)](&mut town);
    }
    town.triangles
}
