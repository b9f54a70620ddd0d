//! What is wrong with a box or a region, in words.

use core::fmt;

use crate::Aabb;

const AXES: [char; 3] = ['x', 'y', 'z'];

/// The first field that makes a value unusable.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    /// One coordinate of a point is NaN or infinite.
    Coordinate { field: &'static str, axis: usize, value: f32 },
    /// A number is not what it `must_be`.
    Number { field: &'static str, value: f32, must_be: &'static str },
    /// A box has its corners the wrong way round.
    Inverted { axis: usize, min: f32, max: f32 },
    /// One coordinate of a box is beyond the `limit` of a loose root.
    Outside { field: &'static str, axis: usize, value: f32, limit: f32 },
    /// A ray's range ends before it starts.
    Range { t_min: f32, t_max: f32 },
}

impl Fault {
    /// The first coordinate that is NaN.
    pub fn nan_in(field: &'static str, point: &[f32]) -> Option<Self> {
        Self::find(field, point, f32::is_nan)
    }

    /// The first coordinate that is NaN or infinite.
    pub fn non_finite_in(field: &'static str, point: &[f32]) -> Option<Self> {
        Self::find(field, point, |value| !value.is_finite())
    }

    fn find(field: &'static str, point: &[f32], is_bad: fn(f32) -> bool) -> Option<Self> {
        let axis = point.iter().position(|&value| is_bad(value))?;
        Some(Self::Coordinate { field, axis, value: point[axis] })
    }

    /// The number, if it is NaN.
    pub fn nan(field: &'static str, value: f32) -> Option<Self> {
        value.is_nan().then_some(Self::Number { field, value, must_be: "a number" })
    }

    /// Why the box is not valid.
    pub fn in_query<const D: usize>(aabb: Aabb<D>) -> Option<Self> {
        Self::nan_in("min", &aabb.min).or(Self::nan_in("max", &aabb.max)).or_else(|| {
            let axis = (0..D).find(|&i| aabb.max[i] < aabb.min[i])?;
            Some(Self::Inverted { axis, min: aabb.min[axis], max: aabb.max[axis] })
        })
    }

    /// The first face of the box that is outside `root`.
    pub fn outside<const D: usize>(aabb: Aabb<D>, root: Aabb<D>) -> Option<Self> {
        (0..D).find_map(|axis| {
            let face = |field, value: [f32; D], limit: [f32; D]| Self::Outside {
                field,
                axis,
                value: value[axis],
                limit: limit[axis],
            };
            let below = (aabb.min[axis] < root.min[axis]).then(|| face("min", aabb.min, root.min));
            below.or((aabb.max[axis] > root.max[axis]).then(|| face("max", aabb.max, root.max)))
        })
    }

    /// Why no tree can store the box.
    pub fn in_item<const D: usize>(aabb: Aabb<D>) -> Option<Self> {
        Self::non_finite_in("min", &aabb.min).or(Self::non_finite_in("max", &aabb.max)).or(Self::in_query(aabb))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Coordinate { field, axis, value } if value.is_nan() => write!(f, "{field}.{} is NaN", AXES[axis]),
            Self::Coordinate { field, axis, value } => write!(f, "{field}.{} ({value}) is not finite", AXES[axis]),
            Self::Number { field, value, must_be } => write!(f, "{field} ({value}) must be {must_be}"),
            Self::Inverted { axis, min, max } => write!(f, "max.{0} ({max}) is below min.{0} ({min})", AXES[axis]),
            Self::Outside { field, axis, value, limit } => {
                write!(f, "{field}.{} ({value}) is outside the loose root, which ends at {limit}", AXES[axis])
            }
            Self::Range { t_min, t_max } => write!(f, "t_max ({t_max}) is below t_min ({t_min})"),
        }
    }
}
