//! Numbers, boxes and regions, drawn from a tape.

use std::array::from_fn;

use boxwood::{Aabb, Frustum, HalfSpace, Ray, Sphere, Sweep};

use super::{Ids, Numbers, Tape};

/// The largest size of a coordinate or a direction for which rays are promised not to slip through.
pub const RAY_LIMIT: f32 = 1.0 / f32::MIN_POSITIVE;

/// Where `f32` changes its ways: zero, subnormals, squares that underflow or overflow, the last whole numbers, the top.
const EDGES: [f32; 13] = [
    0.0,
    1e-45,
    1e-40,
    f32::MIN_POSITIVE,
    1e-23,
    1.0,
    16_777_216.0,
    1e18,
    1.844_674_4e19,
    RAY_LIMIT,
    2e38,
    3e38,
    f32::MAX,
];

/// How far a [`Numbers::Level`] scene reaches from the origin.
const LEVEL_REACH: f32 = 40.0;

impl Tape<'_> {
    fn kind(&mut self) -> Numbers {
        let numbers = self.style.numbers;
        match numbers {
            Numbers::Mixed if self.one_in(4) => self.pick(&Numbers::PLAIN),
            Numbers::Mixed => self.pick(&[Numbers::Grid, Numbers::Level]),
            kind => kind,
        }
    }

    /// A number in `[0, 1)`.
    pub fn fraction(&mut self) -> f32 {
        (self.bits() >> 8) as f32 / (1 << 24) as f32
    }

    /// `x` or `-x`.
    pub fn signed(&mut self, x: f32) -> f32 {
        self.pick(&[x, -x])
    }

    /// `x` or one of its two neighbours.
    pub fn nudged(&mut self, x: f32) -> f32 {
        self.pick(&[x, x, x.next_up(), x.next_down()])
    }

    /// A finite number.
    pub fn finite(&mut self) -> f32 {
        let size = match self.kind() {
            Numbers::Grid => self.below(7) as f32,
            Numbers::Scales => f32::from_bits((self.below(255) as u32) << 23) * (1.0 + self.below(8) as f32 / 8.0),
            Numbers::Edges => {
                let edge = self.pick(&EDGES);
                self.nudged(edge)
            }
            Numbers::Bits => f32::from_bits(self.bits()),
            _ => self.fraction() * LEVEL_REACH,
        };
        self.signed(if size.is_finite() { size } else { f32::MAX })
    }

    /// A number that is now and then infinite or NaN.
    pub fn number(&mut self) -> f32 {
        if self.one_in(32) { self.non_finite() } else { self.finite() }
    }

    fn non_finite(&mut self) -> f32 {
        let size = self.pick(&[f32::INFINITY, f32::INFINITY, f32::NAN]);
        self.signed(size)
    }

    /// A radius or a distance, which is now and then invalid.
    pub fn length(&mut self) -> f32 {
        if self.one_in(8) { self.number() } else { self.finite().abs() }
    }

    /// A finite step, which is small in a level.
    pub fn step(&mut self) -> f32 {
        match self.kind() {
            Numbers::Grid => self.below(3) as f32 - 1.0,
            Numbers::Level => self.fraction() - 0.5,
            _ => self.finite(),
        }
    }

    /// A box that a tree can store.
    pub fn item_box<const D: usize>(&mut self) -> Aabb<D> {
        let stretch = self.pick(&[0.0, 1.0, 1.0, 2.0, 4.0, 4.0, 8.0, 32.0]);
        let sides: [[f32; 2]; D] = from_fn(|_| {
            let one = self.finite();
            let other = (one + self.step() * stretch).clamp(f32::MIN, f32::MAX);
            if other < one { [other, one] } else { [one, other] }
        });
        Aabb::new(sides.map(|side| side[0]), sides.map(|side| side[1]))
    }

    /// A box that is now and then inverted, infinite or NaN.
    pub fn any_box<const D: usize>(&mut self) -> Aabb<D> {
        let mut aabb = self.item_box();
        if self.one_in(16) {
            let axis = self.below(D);
            match self.below(6) {
                0 => aabb.min[axis] = aabb.max[axis].next_up(),
                1 | 2 => aabb.min[axis] = self.non_finite(),
                3 | 4 => aabb.max[axis] = self.non_finite(),
                _ => aabb = self.pick(&[Aabb::EMPTY, Aabb::EVERYTHING]),
            }
        }
        aabb
    }

    /// Where a box goes next: mostly not far.
    pub fn moved<const D: usize>(&mut self, aabb: Aabb<D>) -> Aabb<D> {
        match self.below(8) {
            0 => aabb,
            1 => aabb.expanded(self.step()),
            2 | 3 => self.any_box(),
            _ => aabb.translated(from_fn(|_| self.step())),
        }
    }

    /// An id, of which there are about `spread` unless they are random.
    pub fn id(&mut self, spread: usize) -> u32 {
        match self.style.ids {
            Ids::Dense => self.below(spread) as u32,
            Ids::Highest => u32::MAX - self.below(spread) as u32,
            Ids::Strided(power) => (self.below(spread) as u32).rotate_left(power),
            Ids::Random => self.bits(),
        }
    }

    /// A point that is often on, or an ulp from, the faces of `target`.
    pub fn point_near<const D: usize>(&mut self, target: Aabb<D>) -> [f32; D] {
        let is_far = self.one_in(2);
        from_fn(|i| {
            let place = self.pick(&[target.min[i], target.max[i], target.center()[i]]);
            if is_far && !self.one_in(4) { self.number() } else { self.nudged(place) }
        })
    }

    /// A box to search with.
    pub fn box_near<const D: usize>(&mut self, target: Aabb<D>) -> Aabb<D> {
        match self.below(8) {
            0 => Aabb::EVERYTHING,
            1..4 => self.any_box(),
            _ => Aabb::from_points([self.point_near(target), self.point_near(target)]),
        }
    }

    /// A sphere, which often just reaches `target`.
    pub fn sphere_near<const D: usize>(&mut self, target: Aabb<D>) -> Sphere<D> {
        let center = self.point_near(target);
        let reach = target.distance_sq_to_point(center).sqrt();
        Sphere::new(center, if self.one_in(2) { self.nudged(reach) } else { self.length() })
    }

    /// A direction from `origin`: often at `target`, and often zero on some axes.
    fn heading<const D: usize>(&mut self, origin: [f32; D], target: Aabb<D>) -> [f32; D] {
        let (goal, is_aimed) = (self.point_near(target), !self.one_in(4));
        from_fn(|i| match self.one_in(8) {
            true => self.signed(0.0),
            false if is_aimed => goal[i] - origin[i],
            false => self.number(),
        })
    }

    /// A ray, made in any of the ways that there are.
    pub fn ray_near<const D: usize>(&mut self, target: Aabb<D>) -> Ray<D> {
        let origin = self.point_near(target);
        let direction = self.heading(origin, target);
        let ray = Ray::new(origin, direction);
        match self.below(10) {
            0 => Ray::between(origin, self.point_near(target)),
            1 => Ray::from_inverse(origin, direction.map(f32::recip)),
            2 => ray.with_max(self.length()),
            3 => ray.with_max(self.pick(&[0.0, 0.5, 1.0])),
            4 => ray.with_range(self.number(), self.number()),
            5 => ray.with_range(f32::NEG_INFINITY, self.pick(&[-1.0, 0.0, f32::INFINITY])),
            _ => ray,
        }
    }

    /// A moving box.
    pub fn sweep_near<const D: usize>(&mut self, target: Aabb<D>) -> Sweep<D> {
        let start = self.any_box();
        let corner = self.pick(&[start.min, start.max]);
        Sweep::new(start, self.heading(corner, target))
    }

    /// A half-space, whose plane often goes through a corner of `target`.
    pub fn half_space_near<const D: usize>(&mut self, target: Aabb<D>) -> HalfSpace<D> {
        let point = self.point_near(target);
        let normal: [f32; D] = from_fn(|_| if self.one_in(4) { self.signed(0.0) } else { self.number() });
        let through: f32 = (0..D).map(|i| -normal[i] * point[i]).sum();
        HalfSpace::new(normal, if through.is_finite() && !self.one_in(4) { through } else { self.number() })
    }

    /// Up to three half-spaces.
    pub fn half_spaces_near<const D: usize>(&mut self, target: Aabb<D>) -> Vec<HalfSpace<D>> {
        (0..self.below(4)).map(|_| self.half_space_near(target)).collect()
    }

    /// Six half-spaces, most of which keep `target`.
    pub fn frustum_near(&mut self, target: Aabb<3>) -> Frustum {
        let strict = self.below(6);
        Frustum::from_planes(from_fn(|i| {
            let plane = self.half_space_near(target);
            let flipped = HalfSpace::new(plane.normal().map(|n| -n), -plane.offset());
            if i == strict || boxwood::Region::touches(&&[plane], target) { plane } else { flipped }
        }))
    }
}
