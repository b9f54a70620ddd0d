//! Capsules walk, jump, dash and fall through whole levels, and an oracle in `f64` watches every move.

#[path = "../../examples/walk/brute_force.rs"]
mod brute_force;
#[path = "../../examples/walk/town.rs"]
mod town;

use std::collections::HashMap;
use std::path::Path;

use boxwood::{Body, Capsule2, Capsule3, Mesh2, Mesh3, Mover2, Mover3, Pose2, Pose3, World2, World3};
use boxwood_testkit::{Rng, cases, model::Tape, mover_oracle::check_moves, obj::Obj};
use brute_force::{Segment, Triangle, crosses, distance};
use glam::{DVec3, IVec3, Vec3, Vec3Swizzles, vec3};

/// The moves of one character, before the next is put somewhere else.
const LIFE: usize = 400;

/// The triangles that reach into each cube of a grid.
struct Oracle {
    triangles: Vec<Triangle>,
    cell: f64,
    cells: HashMap<IVec3, Vec<u32>>,
}

fn cells(cell: f64, points: &[DVec3], margin: f64) -> impl Iterator<Item = IVec3> + use<> {
    let low = ((points.iter().copied().reduce(DVec3::min).unwrap() - margin) / cell).floor().as_ivec3();
    let high = ((points.iter().copied().reduce(DVec3::max).unwrap() + margin) / cell).floor().as_ivec3();
    (low.x..=high.x)
        .flat_map(move |x| (low.y..=high.y).flat_map(move |y| (low.z..=high.z).map(move |z| [x, y, z].into())))
}

impl Oracle {
    fn new(triangles: &[[Vec3; 3]], cell: f64) -> Self {
        let triangles: Vec<_> = triangles.iter().map(|triangle| triangle.map(|it| it.as_dvec3())).collect();
        let mut grid = HashMap::<_, Vec<_>>::new();
        for (index, triangle) in (0..).zip(&triangles) {
            cells(cell, triangle, 0.0).for_each(|cell| grid.entry(cell).or_default().push(index));
        }
        Self { triangles, cell, cells: grid }
    }

    fn near(&self, [from, to]: Segment, margin: f64) -> impl Iterator<Item = Triangle> {
        let (low, high) = (from.min(to) - margin, from.max(to) + margin);
        let indices = cells(self.cell, &[low, high], 0.0).filter_map(|cell| self.cells.get(&cell)).flatten();
        let is_near =
            move |[a, b, c]: &Triangle| a.min(*b).min(*c).cmple(high).all() && a.max(*b).max(*c).cmpge(low).all();
        let mut indices: Vec<_> = indices.filter(|&&index| is_near(&self.triangles[index as usize])).collect();
        indices.sort_unstable();
        indices.dedup();
        indices.into_iter().map(|&index| self.triangles[index as usize])
    }

    /// How far a capsule is from the level, up to a quarter of its radius.
    fn gap(&self, spine: Segment, radius: f64) -> f64 {
        self.near(spine, 1.25 * radius).map(|triangle| distance(spine, triangle) - radius).fold(radius / 4.0, f64::min)
    }

    fn is_clear(&self, path: &[DVec3]) -> bool {
        path.windows(2).all(|leg| !self.near([leg[0], leg[1]], 0.0).any(|it| crosses([leg[0], leg[1]], it)))
    }
}

/// What a move did, in space.
struct Moved {
    translation: Vec3,
    is_grounded: bool,
    is_stuck: bool,
    /// Where it met surfaces: a point and a normal each.
    hits: Vec<[Vec3; 2]>,
}

/// A level, and characters of one size. They are `2 * half_spine + 2 * radius` tall.
struct Soak<'a> {
    oracle: Oracle,
    radius: f32,
    half_spine: f32,
    skin: f32,
    /// Whether they fall. If not, they move in the plane y = 0.
    has_gravity: bool,
    slide: &'a dyn Fn(Vec3, Vec3) -> Moved,
}

impl Soak<'_> {
    fn gap(&self, center: Vec3) -> f64 {
        let spine = [-1.0, 1.0].map(|end| center.as_dvec3() + DVec3::Y * end * f64::from(self.half_spine));
        self.oracle.gap(spine, self.radius.into())
    }

    fn spawn(&self, rng: &mut Rng) -> Vec3 {
        loop {
            let [a, b, c] = rng.pick(&self.oracle.triangles).map(|corner| corner.as_vec3());
            let offset =
                Vec3::from(rng.point(-2.0, 2.0)) * self.radius + Vec3::Y * 2.0 * (self.half_spine + self.radius);
            let center = a.lerp(b, rng.unit()).lerp(c, rng.unit()) + offset;
            let center = if self.has_gravity { center } else { center.with_y(0.0) };
            if self.gap(center) > 0.0 {
                return center;
            }
        }
    }

    /// Makes a move and checks it.
    fn checked(&self, from: Vec3, displacement: Vec3) -> Moved {
        let moved = (self.slide)(from, displacement);
        let (to, skin) = (from + moved.translation, f64::from(self.skin));
        let (gap, case) = (self.gap(to), || format!("from {from:?} by {displacement:?} to {to:?}"));
        assert!(!moved.is_stuck && gap > -skin / 16.0, "it sank in by {gap}: {}", case());
        assert!(!moved.is_grounded || gap < 1.15 * skin, "its ground is {gap} away: {}", case());
        let across = |vector: Vec3| vector.xz().length();
        let most = if displacement.y < 0.0 { displacement.length() } else { across(displacement) + displacement.y };
        assert!(across(moved.translation) <= most + self.radius, "it was thrown: {}", case());
        assert!(moved.translation.distance(displacement) < 3.0 * self.skin || !moved.hits.is_empty(), "{}", case());

        // Its middle went straight, or round by way of what it hit.
        let turn = |&[point, normal]: &[Vec3; 2]| {
            point + normal * self.radius + Vec3::Y * self.half_spine * (8.0 * normal.y).clamp(-1.0, 1.0)
        };
        let path: Vec<_> =
            [from].into_iter().chain(moved.hits.iter().map(turn)).chain([to]).map(|it| it.as_dvec3()).collect();
        let is_clear = self.oracle.is_clear(&[from.as_dvec3(), to.as_dvec3()]) || self.oracle.is_clear(&path);
        assert!(is_clear, "it passed through a surface: {}", case());
        moved
    }

    /// A character that has been stopped must be able to go wherever the oracle finds room.
    fn check_way_out(&self, center: Vec3, rng: &mut Rng) {
        let way = Vec3::from(rng.point(-1.0, 1.0));
        let way = way.with_y(if self.has_gravity { way.y.abs() } else { 0.0 }) * self.radius / 4.0;
        let gap = self.gap(center);
        if [0.02, 0.1, 0.3, 0.6, 1.0].iter().all(|&share| self.gap(center + way * share) > gap) {
            let moved = self.checked(center, way);
            assert!(
                moved.translation.dot(way) > 0.9 * way.length_squared() - self.skin * way.length(),
                "stuck at {center:?}, {way:?}"
            );
        }
    }

    fn run(&self, moves: usize) {
        let (rng, size) = (&mut Rng::new(16), self.radius);
        let (mut center, mut walk, mut rise, mut grounded, mut turned) = (Vec3::ZERO, Vec3::ZERO, 0.0, 0, 0);
        let (mut age, mut fall) = (LIFE, 0);
        for _ in 0..moves {
            if age == LIFE || fall > 60 {
                (center, rise, age, fall) = (self.spawn(rng), 0.0, 0, 0);
            }
            if age == 0 || rng.chance(0.03) {
                let (sine, cosine) =
                    (rng.range(0.0, 8.0).floor() * std::f32::consts::FRAC_PI_4 + rng.pick(&[0.0, 0.3, 1e-3])).sin_cos();
                walk = vec3(cosine, 0.0, sine) * size * rng.pick(&[0.0, 0.005, 0.1, 0.2, 0.2, 0.6]);
            }
            rise = if self.has_gravity { (rise - 0.02 * size).max(-6.0 * size) } else { 0.0 };
            let displacement = (walk + Vec3::Y * rise) * if rng.chance(0.01) { 10.0 } else { 1.0 };
            let moved = self.checked(center, displacement);
            center += moved.translation;
            if moved.translation.length() < 0.1 * walk.length() {
                self.check_way_out(center, rng);
            }
            if moved.is_grounded {
                rise = if rng.chance(0.02) { 0.4 * size } else { 0.0 };
            }
            (age, fall) = (age + 1, if moved.hits.is_empty() && self.has_gravity { fall + 1 } else { 0 });
            grounded += usize::from(moved.is_grounded);
            turned += usize::from(moved.hits.iter().any(|[_, normal]| normal.y < 0.5));
        }
        println!("{moves} moves: {grounded} ended on the ground, and {turned} met a wall or a roof");
        assert!(turned > moves / 50 && (grounded > moves / 4 || !self.has_gravity));
    }
}

fn soak_in_space(triangles: &[[Vec3; 3]], height: f32, moves: usize) {
    let indices: Vec<_> = (0..triangles.len() as u32).map(|it| [0, 1, 2].map(|corner| 3 * it + corner)).collect();
    let mut world = World3::new();
    world.insert(0, Mesh3::new(triangles.as_flattened(), &indices).unwrap(), Pose3::IDENTITY, Body::fixed()).unwrap();
    let (radius, skin) = (height / 4.0, height / 200.0);
    let mover = Mover3::new(Vec3::Y).step_height(height / 5.0).snap_distance(height / 5.0).skin(skin);
    let slide = |center: Vec3, displacement: Vec3| {
        let motion = mover.slide(&world, &Capsule3::new(center, 2.0 * radius, radius, Vec3::Y).unwrap(), displacement);
        let hits = motion.hits().iter().map(|hit| [hit.point.into(), hit.normal.into()]).collect();
        let is_grounded = motion.ground().is_some();
        Moved { translation: motion.translation().into(), is_grounded, is_stuck: motion.is_stuck(), hits }
    };
    let oracle = Oracle::new(triangles, f64::from(height));
    Soak { oracle, radius, half_spine: radius, skin, has_gravity: true, slide: &slide }.run(moves);
}

/// A circle among walls that are seen from above. The oracle has them as upright triangles.
fn soak_in_the_plane(walls: &[[Vec3; 2]], radius: f32, moves: usize) {
    let ends: Vec<_> = walls.as_flattened().iter().map(|end| end.xz()).collect();
    let indices: Vec<_> = (0..walls.len() as u32).map(|wall| [2 * wall, 2 * wall + 1]).collect();
    let mut world = World2::new();
    world.insert(0, Mesh2::new(&ends, &indices).unwrap(), Pose2::IDENTITY, Body::fixed()).unwrap();
    let (skin, lift) = (radius / 50.0, |[x, z]: [f32; 2]| vec3(x, 0.0, z));
    let slide = |center: Vec3, displacement: Vec3| {
        let circle = Capsule2::new(center.xz(), 0.0, radius, [0.0, 1.0]).unwrap();
        let motion = Mover2::new([0.0; 2]).skin(skin).slide(&world, &circle, displacement.xz());
        let hits = motion.hits().iter().map(|hit| [lift(hit.point), lift(hit.normal)]).collect();
        Moved { translation: lift(motion.translation()), is_grounded: false, is_stuck: motion.is_stuck(), hits }
    };
    let upright = |&[a, b]: &[Vec3; 2]| {
        [
            [a.with_y(-radius), b.with_y(-radius), b.with_y(radius)],
            [a.with_y(-radius), b.with_y(radius), a.with_y(radius)],
        ]
    };
    let oracle = Oracle::new(&walls.iter().flat_map(upright).collect::<Vec<_>>(), f64::from(8.0 * radius));
    Soak { oracle, radius, half_spine: 0.0, skin, has_gravity: false, slide: &slide }.run(moves);
}

#[test]
fn nobody_passes_through_sinks_or_sticks_in_a_generated_town() {
    soak_in_space(&town::generate(), 1.8, cases(36_000) as usize);
}

#[test]
fn nor_among_random_walls() {
    let rng = &mut Rng::new(2);
    let mut wall = || {
        let start = Vec3::from(rng.point(-30.0, 30.0));
        [start, start + Vec3::from(rng.point(-6.0, 6.0))]
    };
    soak_in_the_plane(&(0..400).map(|_| wall()).collect::<Vec<_>>(), 0.5, cases(36_000) as usize);
}

#[test]
fn nor_any_shape_in_a_cluttered_room() {
    (0..cases(360)).for_each(|seed| check_moves(Tape::seeded(seed.into())));
}

/// At 1e24, rounding lets a stride meet a level face, which faces no way across.
#[test]
fn a_level_face_that_stops_a_stride_gives_a_unit_normal() {
    check_moves(Tape::new(&[&[0x31][..], &[0x8b; 13], &[0x3a], &[0x8b; 10], &[0x7e], &[0x74; 7], &[0x8b]].concat()));
}

#[test]
#[ignore = "needs BOXWOOD_SCENES, a folder with the real levels"]
fn nor_in_a_million_moves_through_each_real_level() {
    let Some(folder) = std::env::var_os("BOXWOOD_SCENES") else { return println!("BOXWOOD_SCENES is not set") };
    let read = |name| Obj::read(Path::new(&folder).join(name)).unwrap();
    for (level, height) in [(read("dungeon.obj"), 2.0), (read("zdm2.obj"), 14.0)] {
        let corners = |triangle: [u32; 3]| triangle.map(|index| level.vertices[index as usize].into());
        soak_in_space(&level.triangles().into_iter().map(corners).collect::<Vec<_>>(), height, 1_000_000);
    }
    let level = read("railroads.obj");
    let ends = |edge: [u32; 2]| edge.map(|index| level.vertices[index as usize].into());
    soak_in_the_plane(&level.edges().into_iter().map(ends).collect::<Vec<_>>(), 16.0, 1_000_000);
}
