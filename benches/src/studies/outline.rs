//! The longest outline that a polygon takes.

use std::f32::consts::TAU;
use std::time::Instant;

use boxwood::Polygon2;

use super::Study;
use crate::report::marked;

const CORNERS: usize = 4096;

pub const OUTLINE: Study = Study {
    name: "outline",
    group: "contacts",
    about: "`Polygon2::new` on 4,096 corners, and its refusal of a million, in ms; at most 50",
    slow: false,
    columns: &["Outline", "ms"],
    fill: |_, table| {
        for (name, points) in [
            ("ring", star(CORNERS, 1.0)),
            ("star", star(CORNERS, 0.01)),
            ("slanted comb", comb()),
            ("too long", star(1_000_000, 0.5)),
        ] {
            let mut best = f64::INFINITY;
            for _ in 0..5 {
                let start = Instant::now();
                if Polygon2::new(&points).is_ok() != (points.len() <= CORNERS) {
                    return Err(format!("the {name} was judged wrongly"));
                }
                best = best.min(start.elapsed().as_secs_f64() * 1e3);
            }
            table.line(name, &[marked(best, best > 50.0)]);
        }
        Ok(())
    },
};

/// Every other corner is drawn in to `inner`.
fn star(corners: usize, inner: f32) -> Vec<[f32; 2]> {
    let corner = |index: usize| {
        let (sin, cos) = (TAU * index as f32 / corners as f32).sin_cos();
        [cos, sin].map(|x| x * [1.0, inner][index % 2])
    };
    (0..corners).map(corner).collect()
}

/// Long teeth whose boxes all overlap, so that no two edges can be told apart cheaply.
fn comb() -> Vec<[f32; 2]> {
    let tooth = |index: usize| [index as f32, 0.0].map(|x| x + [0.0, 1e4][index % 2]);
    (0..CORNERS - 1).map(tooth).chain([[0.0, -1.0]]).collect()
}
