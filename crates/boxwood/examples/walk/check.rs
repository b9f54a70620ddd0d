//! Each frame again, by testing everything against everything.

use glam::{DVec3, Vec3};

use crate::brute_force::{Segment, Triangle, between_segments, crosses, distance};
use crate::game::{FIRST_TRIGGER, Game};
use crate::level::Level;

pub struct Check {
    /// Each with the corners of its box.
    triangles: Vec<([DVec3; 2], Triangle)>,
    /// Each walker's last position and life.
    before: Vec<(Vec3, u32)>,
}

impl Check {
    pub fn new(level: &Level, game: &Game) -> Self {
        let boxed = |[a, b, c]: Triangle| ([a.min(b).min(c), a.max(b).max(c)], [a, b, c]);
        let triangles = level.triangles.iter().map(|triangle| boxed(triangle.map(|it| it.as_dvec3()))).collect();
        Self { triangles, before: game.walkers.iter().map(|walker| (walker.position, walker.life)).collect() }
    }

    /// The triangles whose boxes are within `margin` of a segment's.
    fn near(&self, [from, to]: Segment, margin: f64) -> impl Iterator<Item = Triangle> {
        let (low, high) = (from.min(to) - margin, from.max(to) + margin);
        self.triangles
            .iter()
            .filter(move |([min, max], _)| min.cmple(high).all() && max.cmpge(low).all())
            .map(|it| it.1)
    }

    pub fn frame(&mut self, game: &Game) -> Result<(), String> {
        let (radius, skin) = (f64::from(game.capsule.radius()), f64::from(game.skin));
        let (half_spine, rounding) = (DVec3::Y * f64::from(game.capsule.length()) / 2.0, skin / 8.0);
        let spine = |position: Vec3| [position.as_dvec3() - half_spine, position.as_dvec3() + half_spine];
        for (index, walker) in game.walkers.iter().enumerate() {
            let (ours, (before, life)) = (spine(walker.position), self.before[index]);
            let expect = |holds: bool, fault: &str| {
                if holds { Ok(()) } else { Err(format!("walker {index}, at {}, {fault}", walker.position)) }
            };
            let gaps = self.near(ours, 2.0 * radius).map(|triangle| distance(ours, triangle) - radius);
            let to_level = gaps.fold(f64::INFINITY, f64::min);
            let others = game.walkers.iter().enumerate().filter(|&(other, it)| {
                other != index && it.position.distance(walker.position) < 3.0 * game.capsule.length()
            });
            let gaps = others.map(|(_, other)| between_segments(ours, spine(other.position)) - 2.0 * radius);
            expect(to_level > -rounding, "has sunk into the level")?;
            expect(gaps.fold(f64::INFINITY, f64::min) > -rounding, "overlaps another")?;

            let path = [before.as_dvec3(), walker.position.as_dvec3()];
            let has_crossed = life == walker.life && self.near(path, 0.0).any(|triangle| crosses(path, triangle));
            expect(!has_crossed, "has passed through the level")?;
            self.before[index] = (walker.position, walker.life);

            for (id, ball) in (FIRST_TRIGGER..).zip(&game.triggers) {
                let center = Vec3::from(ball.center()).as_dvec3();
                let gap = between_segments(ours, [center; 2]) - radius - f64::from(ball.radius());
                let is_inside = game.world.pairs_of(index as u64).any(|other| other == id);
                expect(is_inside == (gap <= 0.0) || gap.abs() < rounding, "is wrong about a trigger")?;
            }

            // A line that only grazes the level may go either way.
            let line = game.sight_line(walker).map(|end| end.as_dvec3());
            let is_blocked = self.near(line, 0.0).any(|triangle| crosses(line, triangle));
            let grazes = || self.near(line, rounding).any(|triangle| distance(line, triangle) < rounding);
            expect(
                if walker.sees_friend { !is_blocked } else { is_blocked || grazes() },
                "is wrong about what it sees",
            )?;
        }
        Ok(())
    }
}
