//! What every region's test must do, checked on one box at a time.

use std::array::from_fn;
use std::fmt::Debug;

use boxwood::{Aabb, Cast, Ray, Region, Sweep};
use boxwood_geom::internal::{LANES, Mask, Metric, Probe, WideAabb};

use super::{RAY_LIMIT, Tape};
use crate::oracle::Motion;

/// A check that can be put to any kind of region.
trait Check<const D: usize> {
    fn region(&self, region: impl Region<D> + Debug);
    fn metric(&self, metric: impl Metric<D> + Debug, limit: f32);

    fn cast(&self, cast: impl Cast<D> + Debug, limit: f32) {
        if let Some(slabs) = cast.to_probe() {
            self.metric(slabs, slabs.t_max());
            self.metric(slabs, limit.min(slabs.t_max()));
        }
        self.region(&cast);
    }

    fn every_kind(&self, tape: &mut Tape, target: Aabb<D>) {
        self.region(tape.box_near(target));
        self.region(tape.point_near(target));
        self.region(tape.sphere_near(target));
        self.region(tape.half_spaces_near(target).as_slice());
        self.cast(tape.ray_near(target), tape.number());
        self.cast(tape.sweep_near(target), tape.fraction());
        let limit = tape.length();
        self.metric(tape.point_near(target), tape.pick(&[limit, f32::INFINITY]));
    }
}

struct LanesAgree<const D: usize>([Aabb<D>; LANES]);

impl<const D: usize> LanesAgree<D> {
    fn boxes(&self) -> WideAabb<D> {
        let mut boxes = WideAabb::EMPTY;
        self.0.iter().enumerate().for_each(|(lane, &aabb)| boxes.set(lane, aabb));
        boxes
    }
}

impl<const D: usize> Check<D> for LanesAgree<D> {
    fn region(&self, region: impl Region<D> + Debug) {
        assert_eq!(region.to_probe().is_none(), region.fault().is_some(), "{region:?}");
        let forms =
            region.to_probe().map(|probe| [probe.test_wide(&self.boxes()), probe.select(&self.boxes(), Mask::ALL)]);
        for (lane, &aabb) in self.0.iter().enumerate() {
            let found = forms.unwrap_or_default().map(|mask| mask.has(lane));
            assert_eq!(found, [region.touches(aabb); 2], "{region:?} on {aabb:?}");
        }
    }

    fn metric(&self, metric: impl Metric<D> + Debug, limit: f32) {
        let (within, distances) = metric.measure_wide(&self.boxes(), limit);
        let mut expected = Vec::new();
        for (lane, aabb) in self.0.iter().enumerate() {
            let wide = Mask::of(within).has(lane).then_some(distances.as_array()[lane].to_bits());
            let scalar = metric.measure(aabb, limit);
            assert_eq!(wide, scalar.map(f32::to_bits), "{metric:?} on {aabb:?} to {limit}");
            assert!(scalar.is_none_or(|distance| distance <= limit), "{metric:?} on {aabb:?} passes {limit}");
            expected.extend(scalar.map(|distance| (lane, distance + 0.0)));
        }
        expected.sort_by(|a, b| a.1.total_cmp(&b.1));
        let mut distances = metric.distances(&self.boxes(), Mask::ALL, limit);
        let nearest_first: Vec<_> = std::iter::from_fn(|| distances.take_nearest(limit)).collect();
        let bits = |lanes: Vec<(usize, f32)>| lanes.iter().map(|&(lane, d)| (lane, d.to_bits())).collect::<Vec<_>>();
        assert_eq!(bits(nearest_first), bits(expected), "{metric:?} to {limit}");
    }
}

/// The scalar and the eight-lane form of each test give the same bits.
pub fn check_lanes_agree<const D: usize>(tape: &mut Tape) {
    let check = LanesAgree::<D>(from_fn(|_| tape.item_box()));
    check.every_kind(tape, check.0[0]);
    assert_eq!(check.boxes().union().unpack(), check.0.into_iter().fold(Aabb::EMPTY, Aabb::union));
    let check = LanesAgree::<3>(from_fn(|_| tape.item_box()));
    check.region(tape.frustum_near(check.0[0]));
}

struct Monotone<const D: usize> {
    inner: Aabb<D>,
    outer: Aabb<D>,
}

impl<const D: usize> Check<D> for Monotone<D> {
    fn region(&self, region: impl Region<D> + Debug) {
        let Self { inner, outer } = *self;
        assert!(region.touches(outer) || !region.touches(inner), "{region:?} touches {inner:?} but not {outer:?}");
    }

    fn metric(&self, metric: impl Metric<D> + Debug, limit: f32) {
        let Self { inner, outer } = self;
        // A search lowers its limit to the best distance so far, and must still reach whatever ties with that.
        let Some(distance) = metric.measure(inner, limit) else { return };
        for limit in [limit, distance] {
            let around = metric.measure(outer, limit);
            assert!(
                around.is_some_and(|d| d <= distance),
                "{metric:?}: {inner:?} at {distance}, {outer:?} at {around:?}"
            );
        }
    }
}

/// A larger box never loses a match, delays an entry or gains distance.
pub fn check_monotone<const D: usize>(tape: &mut Tape) {
    let inner = tape.item_box::<D>();
    let corners = [inner.min, inner.max].map(|corner| corner.map(|x| tape.nudged(x).clamp(f32::MIN, f32::MAX)));
    let outer = inner.union(if tape.one_in(2) { Aabb::from_points(corners) } else { tape.item_box() });
    Monotone { inner, outer }.every_kind(tape, inner);
}

fn coordinate(tape: &mut Tape) -> f32 {
    tape.finite().clamp(-RAY_LIMIT, RAY_LIMIT)
}

/// Zero or a normal number, as the promise asks of a direction.
fn speed(tape: &mut Tape) -> f32 {
    let speed = coordinate(tape);
    if speed.is_subnormal() || tape.one_in(8) { 0f32.copysign(speed) } else { speed }
}

/// A box with a corner on, or an ulp from, `origin + t * direction`.
fn box_on_path<const D: usize>(tape: &mut Tape, origin: [f32; D], direction: [f32; D], t: f64) -> Aabb<D> {
    let corner: [f32; D] = from_fn(|i| {
        let exact = f64::from(origin[i]) + t * f64::from(direction[i]);
        tape.nudged(exact as f32).clamp(-RAY_LIMIT, RAY_LIMIT)
    });
    Aabb::from_points([corner, corner.map(|x| if tape.one_in(4) { x } else { coordinate(tape) })])
}

/// How far `t` may be from the truth, relative to its size: sixteen ulps.
const T_TOLERANCE: f64 = 16.0 * f32::EPSILON as f64;

fn compare<const D: usize>(cast: impl Cast<D> + Debug, motion: Motion<D>, aabb: Aabb<D>) -> bool {
    let touches = motion.touches(aabb);
    assert_eq!(cast.to_probe().map(|slabs| slabs.t_max()), Some(motion.t_max()));
    let Some(t) = cast.entry(aabb) else {
        assert!(!touches, "{cast:?} slips through {aabb:?}");
        return false;
    };
    let (entry, exit) = motion.interval(aabb).unwrap_or_else(|| panic!("{cast:?} hits {aabb:?} from beside it"));
    // Times that `f32` cannot hold all look alike.
    let [t, entry, exit] = [t.into(), entry, exit].map(|t: f64| t.clamp(f32::MIN.into(), f32::MAX.into()));
    let slack = entry.abs() * T_TOLERANCE + 4.0 * f64::from(0f32.next_up());
    assert!(entry <= exit + slack, "{cast:?} hits {aabb:?}, which it leaves at {exit} and enters at {entry}");
    assert!((t - entry).abs() <= slack, "{cast:?} enters {aabb:?} at {entry}, not {t}");
    touches
}

/// A ray, a segment and a sweep, each grazing a box, hit it if they do in exact arithmetic, and otherwise miss it by
/// at most a few ulps of `t`. Returns how many of the three truly touch.
pub fn check_casts_are_exact<const D: usize>(tape: &mut Tape) -> usize {
    let origin: [f32; D] = from_fn(|_| if tape.one_in(4) { 0.0 } else { coordinate(tape) });
    let direction: [f32; D] = from_fn(|_| speed(tape));

    // A quotient reaches the times that underflow and overflow.
    let t = f64::from(coordinate(tape)) / f64::from(tape.pick(&direction));
    let t = if t.is_finite() { t } else { tape.finite().into() };
    let near_t = tape.nudged(t as f32).clamp(f32::MIN, f32::MAX);
    let (t_min, t_max) = tape.pick(&[
        (0.0, f32::INFINITY),
        (f32::NEG_INFINITY, f32::INFINITY),
        (near_t.min(0.0), near_t),
        (f32::NEG_INFINITY, near_t),
        (near_t, f32::INFINITY),
        (near_t, near_t),
    ]);
    let ray = Ray::new(origin, direction).with_range(t_min, t_max);
    let by_ray = compare(ray, Motion::of_ray(ray), box_on_path(tape, origin, direction, t));

    let part = f64::from(tape.fraction());
    let t = tape.pick(&[0.0, 1.0, 0.5, part, part * 1e-42]);
    let start = Aabb::from_points([origin, from_fn(|_| coordinate(tape))]);
    let sweep = Sweep::new(start, direction);
    let by_sweep = compare(sweep, Motion::of_sweep(sweep), box_on_path(tape, origin, direction, t));

    let end: [f32; D] = from_fn(|_| coordinate(tape));
    let segment = Ray::between(origin, end);
    let is_promised = segment.direction().iter().all(|d| !d.is_subnormal() && d.abs() <= RAY_LIMIT);
    let aabb = box_on_path(tape, origin, segment.direction(), t);
    let by_segment = is_promised && compare(segment, Motion::between(origin, end), aabb);

    [by_ray, by_sweep, by_segment].into_iter().map(usize::from).sum()
}
