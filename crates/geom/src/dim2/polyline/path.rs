//! A caller's list of points, read as the corners of a polygon.

use core::iter::successors;

use crate::convex::{ShapeError, require, require_finite};
use crate::math::{Turn, Vec2, orient2d};

/// What [`Path::survey`] found out about a list of points.
#[derive(Clone, Copy, Debug)]
pub struct Survey {
    /// The index of the first corner.
    first: usize,
    /// The number of corners.
    pub count: usize,
    clockwise: bool,
    /// Whether every point is a corner, so that a walk need not look for those to skip.
    tidy: bool,
    pub convex: bool,
}

/// A closed outline that is walked counter-clockwise, past repeated and collinear points.
///
/// A corner is named by its index in the list: of a run of equal points, the one that the walk reaches first.
#[derive(Clone, Copy, Debug)]
pub struct Path<'a> {
    points: &'a [[f32; 2]],
    survey: Survey,
}

impl<'a> Path<'a> {
    /// The path through points that have been surveyed.
    pub fn new(points: &'a [[f32; 2]], survey: Survey) -> Self {
        Self { points, survey }
    }

    /// Finds the corners and the winding in linear time. It does not look for edges that cross.
    pub fn survey(points: &'a [[f32; 2]], most_corners: usize) -> Result<Survey, ShapeError> {
        let (survey, spike) = Self::survey_with_spike(points, most_corners)?;
        spike.map_or(Ok(survey), |_| Err(ShapeError::SelfIntersecting))
    }

    /// Also gives a corner where the outline doubles back on itself, if there is one.
    pub fn survey_with_spike(
        points: &'a [[f32; 2]],
        most_corners: usize,
    ) -> Result<(Survey, Option<usize>), ShapeError> {
        require_finite(points.as_flattened())?;
        require(points.len() >= 3, ShapeError::TooFewCorners)?;
        let mut path = Self::new(points, Survey { first: 0, count: 0, clockwise: false, tidy: false, convex: false });

        // The least point is a corner of the hull, so the outline turns there the way that it winds.
        let least = (0..points.len()).fold(0, |least, i| if path.point(i) < path.point(least) { i } else { least });
        path.survey.clockwise = path.turn_at(least) == Turn::Right;
        let start = path.start_of_run(least);

        let (mut count, mut lefts, mut straights, mut reversals, mut spike) = (0, 0, 0, 0, None);
        let (mut first, mut previous, mut corner) = (start, path.previous(start), start);
        while count == 0 || corner != start {
            count += 1;
            require(count <= most_corners, ShapeError::TooManyCorners)?;
            let next = path.next(corner);
            let [a, b, c] = [previous, corner, next].map(|i| path.point(i));
            let bend = orient2d(a, b, c);
            lefts += usize::from(bend == Turn::Left);
            if bend == Turn::Straight {
                (straights, spike) = (straights + 1, Some(corner));
            }
            reversals += usize::from((a < b) != (b < c));
            if path.point(first) != path.point(0) && (corner < first || b == path.point(0)) {
                first = corner;
            }
            (previous, corner) = (corner, next);
        }
        require(straights < count, ShapeError::ZeroArea)?;
        // A star also turns left at every corner, but it goes to and fro more than once.
        let convex = lefts == count && reversals == 2;
        Ok((Survey { first, count, tidy: count == points.len(), convex, ..path.survey }, spike))
    }

    pub fn is_convex(&self) -> bool {
        self.survey.convex
    }

    /// The index of the first corner, and the number of corners.
    pub fn first_and_count(&self) -> (usize, usize) {
        (self.survey.first, self.survey.count)
    }

    /// The indices of the ends of each piece that the edge from a corner has in the list, but for those of no length.
    pub fn pieces(&self, corner: usize) -> impl Iterator<Item = [usize; 2]> {
        let end = self.next(corner);
        let pieces = self.around(corner, true).take_while(move |&i| i != end).map(|i| [i, self.step(i, true)]);
        pieces.filter(|&[from, to]| self.point(from) != self.point(to))
    }

    /// The point at an index.
    #[inline]
    pub fn point(&self, index: usize) -> Vec2 {
        // The list comes from the caller's `AsRef`, which need not return the one that was surveyed.
        self.points.get(index).map_or(Vec2::ZERO, |&point| Vec2::of(point))
    }

    /// The corner after this one.
    #[inline]
    pub fn next(&self, corner: usize) -> usize {
        if self.survey.tidy { self.step(corner, true) } else { self.skip(corner, true) }
    }

    /// The corner before this one.
    #[inline]
    pub fn previous(&self, corner: usize) -> usize {
        if self.survey.tidy { self.step(corner, false) } else { self.start_of_run(self.skip(corner, false)) }
    }

    /// The indices of the corners.
    pub fn indices(self) -> impl Iterator<Item = usize> + Clone + 'a {
        successors(Some(self.survey.first), move |&corner| Some(self.next(corner))).take(self.survey.count)
    }

    /// The corners.
    pub fn corners(self) -> impl Iterator<Item = Vec2> + Clone + 'a {
        self.indices().map(move |corner| self.point(corner))
    }

    /// The ends of each edge.
    pub fn edges(self) -> impl Iterator<Item = [Vec2; 2]> + Clone + 'a {
        let mut corner = self.survey.first;
        (0..self.survey.count).map(move |_| {
            let start = self.point(corner);
            corner = self.next(corner);
            [start, self.point(corner)]
        })
    }

    /// How the outline bends at a corner: to the left where it is convex.
    pub fn turn_at(&self, corner: usize) -> Turn {
        orient2d(self.point(self.previous(corner)), self.point(corner), self.point(self.next(corner)))
    }

    /// Whether a finite point is inside the outline or on it, exactly.
    pub fn contains(&self, point: Vec2) -> bool {
        let mut inside = false;
        for [a, b] in self.edges() {
            let (low, high) = if a.y < b.y { (a, b) } else { (b, a) };
            if point.y < low.y || point.y > high.y {
                continue;
            }
            match orient2d(low, high, point) {
                Turn::Straight if (a < point) != (b < point) || a == point || b == point => return true,
                // Count the edges to the right of the point. Each owns its lower end only.
                Turn::Left if point.y < high.y => inside = !inside,
                _ => {}
            }
        }
        inside
    }

    #[inline]
    fn step(&self, index: usize, forward: bool) -> usize {
        let last = self.points.len().saturating_sub(1);
        match (forward != self.survey.clockwise, index) {
            (true, _) if index >= last => 0,
            (true, _) => index + 1,
            (false, 0) => last,
            (false, _) => index - 1,
        }
    }

    /// The indices from `index` on, once around.
    fn around(&self, index: usize, forward: bool) -> impl Iterator<Item = usize> {
        successors(Some(index), move |&i| Some(self.step(i, forward))).take(self.points.len())
    }

    fn start_of_run(&self, index: usize) -> usize {
        self.around(index, false).take_while(|&i| self.point(i) == self.point(index)).last().unwrap_or(index)
    }

    /// Walks from a corner for as long as the points go straight on.
    fn skip(&self, corner: usize, forward: bool) -> usize {
        let (start, mut end) = (self.point(corner), corner);
        for index in self.around(corner, forward) {
            let (reached, point) = (self.point(end), self.point(index));
            if point == reached {
                continue;
            }
            let straight_on =
                (start < reached) == (reached < point) && orient2d(start, reached, point) == Turn::Straight;
            if end != corner && !straight_on {
                break;
            }
            end = index;
        }
        end
    }
}
