//! Any shape moves through a sealed room full of clutter, and distances in `f64` judge each move.

use std::array::from_fn;
use std::fmt::Debug;

use boxwood::internal::space::{Corners, Dim, Space};
use boxwood::{
    Aabb, Body, CharacterMotion, CharacterMover, Collider3, Layers, Mesh2, Mesh3, Pose2, Pose3, Shape2, World2, World3,
};

use crate::Rng;
use crate::mesh_oracle::Subject;
use crate::model::Tape;
use crate::shape_oracle::Figure;
use crate::shape_oracle3::vector::{Point, dot, length};
use crate::shape_oracle3::{AnyConvex, Solid};

/// From the middle of the room to a wall, in the moving shape's sizes.
const ROOM: f32 = 3.0;
const MOVES: usize = 24;
const ONE_WAY: Layers = Layers::bit(1);
const MESH: u64 = u64::MAX;

/// What differs between the dimensions.
trait Stage<const D: usize>: Default {
    type Shape: Debug;
    type Exact;

    fn shape(rng: &mut Rng, size: f32) -> Self::Shape;
    fn moved(shape: &Self::Shape, offset: [f32; D]) -> Self::Shape;
    fn box_of(shape: &Self::Shape) -> Aabb<D>;
    fn exact(shape: &Self::Shape) -> Self::Exact;
    fn exact_part(part: Corners<D>) -> Self::Exact;
    fn gap(a: &Self::Exact, b: &Self::Exact) -> f64;
    /// Both return whether the world took it.
    fn add(&mut self, id: u64, shape: &Self::Shape, layers: Layers) -> bool;
    fn add_mesh(&mut self, corners: &[[f32; D]], parts: &[[u32; D]]) -> bool;
    fn slide(&self, mover: CharacterMover<D>, shape: &Self::Shape, displacement: [f32; D]) -> CharacterMotion<D>;
}

impl Stage<2> for World2 {
    type Shape = Shape2;
    type Exact = Figure;

    fn shape(rng: &mut Rng, size: f32) -> Shape2 {
        let shape = Mesh2::random_shape(rng, [0.0; 2], size);
        shape + shape.aabb().center().map(|x| -x)
    }

    fn moved(shape: &Shape2, offset: [f32; 2]) -> Shape2 {
        *shape + offset
    }

    fn box_of(shape: &Shape2) -> Aabb<2> {
        shape.aabb()
    }

    fn exact(shape: &Shape2) -> Figure {
        Figure::from(*shape)
    }

    fn exact_part(part: Corners<2>) -> Figure {
        Figure::new(part, 0.0)
    }

    fn gap(a: &Figure, b: &Figure) -> f64 {
        a.gap(b)
    }

    fn add(&mut self, id: u64, shape: &Shape2, layers: Layers) -> bool {
        self.insert(id, *shape, Pose2::IDENTITY, Body::fixed().layers(layers)).is_ok()
    }

    fn add_mesh(&mut self, corners: &[[f32; 2]], parts: &[[u32; 2]]) -> bool {
        Mesh2::new(corners, parts).is_ok_and(|mesh| self.insert(MESH, mesh, Pose2::IDENTITY, Body::fixed()).is_ok())
    }

    fn slide(&self, mover: CharacterMover<2>, shape: &Shape2, displacement: [f32; 2]) -> CharacterMotion<2> {
        mover.slide(self, shape, displacement)
    }
}

impl Stage<3> for World3 {
    type Shape = AnyConvex;
    type Exact = Solid;

    fn shape(rng: &mut Rng, size: f32) -> AnyConvex {
        let shape = Mesh3::random_shape(rng, [0.0; 3], size);
        shape.translated(Self::box_of(&shape).center().map(|x| -x))
    }

    fn moved(shape: &AnyConvex, offset: [f32; 3]) -> AnyConvex {
        shape.translated(offset)
    }

    fn box_of(shape: &AnyConvex) -> Aabb<3> {
        Mesh3::measure(shape).0
    }

    fn exact(shape: &AnyConvex) -> Solid {
        shape.solid()
    }

    fn exact_part(part: Corners<3>) -> Solid {
        Solid::new(part.map(wide).into(), 0.0)
    }

    fn gap(a: &Solid, b: &Solid) -> f64 {
        a.gap(b)
    }

    fn add(&mut self, id: u64, shape: &AnyConvex, layers: Layers) -> bool {
        let collider: Collider3 = match shape.clone() {
            AnyConvex::Shape(shape) => shape.into(),
            AnyConvex::Hull(hull) => hull.into(),
        };
        self.insert(id, collider, Pose3::IDENTITY, Body::fixed().layers(layers)).is_ok()
    }

    fn add_mesh(&mut self, corners: &[[f32; 3]], parts: &[[u32; 3]]) -> bool {
        Mesh3::new(corners, parts).is_ok_and(|mesh| self.insert(MESH, mesh, Pose3::IDENTITY, Body::fixed()).is_ok())
    }

    fn slide(&self, mover: CharacterMover<3>, shape: &AnyConvex, displacement: [f32; 3]) -> CharacterMotion<3> {
        match shape {
            AnyConvex::Shape(shape) => mover.slide(self, shape, displacement),
            AnyConvex::Hull(hull) => mover.slide(self, hull, displacement),
        }
    }
}

/// Builds the room that the tape chooses, and checks the moves that it chooses.
pub fn check_moves(mut tape: Tape) {
    match tape.below(8) {
        0 => check_any_numbers::<2, World2>(&mut tape.in_any_style()),
        1 => check_any_numbers::<3, World3>(&mut tape.in_any_style()),
        2..5 => check_room::<2, World2>(&mut tape),
        _ => check_room::<3, World3>(&mut tape),
    }
}

/// Whatever the input, a motion is made of numbers.
fn check_form<const D: usize>(mover: &CharacterMover<D>, motion: &CharacterMotion<D>) {
    assert!(motion.translation().iter().all(|x| x.is_finite()), "{motion:?}");
    assert!(motion.hits().is_sorted_by_key(|hit| hit.t), "{motion:?}");
    assert!(motion.ground().is_none_or(|ground| mover.is_walkable(ground.normal)), "{motion:?}");
    for hit in motion.hits().iter().chain(&motion.ground()) {
        assert!((0.0..=1.0).contains(&hit.t) && !hit.point.iter().any(|x| x.is_nan()), "{motion:?}");
        assert!((length(wide(hit.normal)) - 1.0).abs() < 1e-3, "{motion:?}");
    }
}

fn add_parts<const D: usize>(world: &mut impl Stage<D>, parts: &[Corners<D>]) -> bool {
    let indices: Vec<_> = (0..parts.len()).map(|part| from_fn(|i| (D * part + i) as u32)).collect();
    world.add_mesh(parts.as_flattened(), &indices)
}

fn check_any_numbers<const D: usize, W: Stage<D>>(tape: &mut Tape) {
    let (rng, mut world) = (&mut Rng::new(tape.bits().into()), W::default());
    let mut shape =
        |tape: &mut Tape| W::moved(&W::shape(rng, tape.pick(&[1e-3, 1.0, 1e5])), from_fn(|_| tape.number()));
    (0..4).for_each(|id| _ = world.add(id, &shape(tape), tape.layers()));
    add_parts(&mut world, &from_fn::<_, 4, _>(|_| from_fn(|_| from_fn(|_| tape.finite()))));
    for _ in 0..4 {
        let mover = CharacterMover::new(from_fn(|_| tape.number())).max_slope(tape.length()).one_way(tape.layers());
        let mover = mover.step_height(tape.length()).snap_distance(tape.length()).skin(tape.length());
        let motion = world.slide(mover, &shape(tape), from_fn(|_| tape.number()));
        check_form(&mover, &motion);
        assert!(!motion.clip(from_fn(|_| tape.finite())).iter().any(|x| x.is_nan()), "{motion:?}");
    }
}

/// The faces of a box, in parts.
fn walls<const D: usize>(Aabb { min, max }: Aabb<D>) -> impl Iterator<Item = Corners<D>> {
    (0..D).flat_map(move |axis| {
        // A part has a corner of its face, and in space the two beside it.
        let part = move |(side, first): ([f32; D], [[f32; D]; 2])| {
            from_fn(|corner| {
                from_fn(|i| if i == axis { side[i] } else { first[usize::from((axis + corner) % D == i)][i] })
            })
        };
        [(min, [min, max]), (max, [min, max]), (min, [max, min]), (max, [max, min])]
            .map(part)
            .into_iter()
            .take(2 * D - 2)
    })
}

fn check_room<const D: usize, W: Stage<D>>(tape: &mut Tape)
where
    Dim<D>: Space<D>,
{
    let (rng, mut world) = (&mut Rng::new(tape.bits().into()), W::default());
    let size = tape.pick(&[1.0, 1.0, 0.02, 64.0]);
    let (middle, skin) = ([tape.pick(&[0.0, 0.0, 1000.0]) * size; D], size / 100.0);
    let room = Aabb::from_point(middle).expanded(ROOM * size);
    // On a grid, things touch exactly and lie in one plane.
    let grid = tape.pick(&[0.5, 1.0 / 4096.0]);
    let number = |tape: &mut Tape, most: f32| ((2.0 * tape.fraction() - 1.0) * most / grid).round() * grid * size;
    let near = |tape: &mut Tape, point: [f32; D], most: f32| point.map(|x| x + number(tape, most));

    let mut parts: Vec<_> = walls(room).collect();
    for _ in 0..tape.below(10) {
        let center = near(tape, middle, ROOM);
        match tape.one_in(3) {
            true => parts.extend(walls(Aabb::from_points([center, near(tape, center, 2.0)]))),
            false => parts.push(from_fn(|_| near(tape, center, 2.5))),
        }
    }
    assert!(add_parts(&mut world, &parts));
    parts.retain(|&part| Dim::has_size(part));
    let mut solids: Vec<_> = parts.iter().map(|&part| (Aabb::from_points(part), W::exact_part(part))).collect();
    for id in 0..tape.below(10) as u64 {
        let (shape, is_one_way) = (W::moved(&W::shape(rng, 1.5 * size), near(tape, middle, ROOM)), tape.one_in(8));
        assert!(world.add(id, &shape, if is_one_way { ONE_WAY } else { Layers::DEFAULT }));
        solids.extend((!is_one_way).then(|| (W::box_of(&shape), W::exact(&shape))));
    }
    // In skins, up to two.
    let gap_of = |shape: &W::Shape| {
        let (reach, exact) = (W::box_of(shape).expanded(2.0 * skin), W::exact(shape));
        let near = solids.iter().filter(|solid| solid.0.overlaps(reach));
        near.map(|solid| W::gap(&exact, &solid.1) / f64::from(skin)).fold(2.0, f64::min)
    };

    let up =
        tape.pick(&[from_fn(|i| f32::from(i == 1)), from_fn(|i| f32::from(i == 1)), rng.point(-1.0, 1.0), [0.0; D]]);
    let [step, snap] = [(); 2].map(|()| tape.pick(&[0.0, 0.3, 0.3, 1.0]) * size);
    let mover = CharacterMover::new(up).max_slope(tape.pick(&[0.87, 0.87, 0.0, 0.5, 1.5]));
    let mover = mover.step_height(step).snap_distance(snap).skin(skin).one_way(ONE_WAY);
    let (figure, mut position) = (W::shape(rng, size), near(tape, middle, ROOM - 1.0));
    let (mut walk, mut gap) = ([0.0; D], gap_of(&W::moved(&figure, position)));
    for _ in 0..MOVES {
        if walk == [0.0; D] || tape.one_in(6) {
            let speed = tape.pick(&[0.01, 0.2, 0.2, 1.0, 8.0, 1e5]);
            walk = from_fn(|_| number(tape, 1.0) * speed);
        }
        let fall = tape.pick(&[0.0, 0.05, 1.0, 1.0]) * (size + length(wide(walk)) as f32);
        let displacement = from_fn(|i| walk[i] - fall * mover.up()[i]);
        let shape = W::moved(&figure, position);
        let motion = world.slide(mover, &shape, displacement);
        check_form(&mover, &motion);
        let (from, began_clear) = (position, gap >= 0.0);
        position = from_fn(|i| position[i] + motion.translation()[i]);
        gap = gap_of(&W::moved(&figure, position));

        let expect = |holds: bool, fault: &str| {
            assert!(holds, "{fault}, {gap} skins off: {shape:?} by {displacement:?}\n{mover:?}\n{motion:?}");
        };
        expect(if motion.is_stuck() { gap < 0.0 } else { gap > -0.1 }, "it is wrong about being stuck");
        if began_clear && room.contains_point(from) {
            let lost = length(wide(from_fn::<_, D, _>(|i| displacement[i] - motion.translation()[i])));
            let is_held = motion.ground().is_some_and(|_| dot(wide(displacement), wide(mover.up())) <= 0.0);
            expect(gap > -1.0 / 16.0 && !motion.is_stuck(), "it sank in");
            expect(room.contains_point(position), "it left the room");
            expect(!motion.hits().is_empty() || is_held || lost < 3.0 * f64::from(skin), "nothing stopped it");
            let is_on_solid = motion.ground().is_some_and(|ground| ground.id == MESH);
            expect(!is_on_solid || gap < 1.1, "its ground is too far");
        }
        if !room.contains_point(position) {
            return;
        }
    }
}

fn wide<const D: usize>(vector: [f32; D]) -> Point {
    from_fn(|i| vector.get(i).copied().unwrap_or(0.0).into())
}
