//! oktree, an octree of disjoint cells at whole coordinates.

use boxwood_geom::Aabb3;
use oktree::prelude::*;

use crate::{Job, Move, Round, Task, each, mark};

pub fn enter<'a>(job: &'a Job<3>) -> Option<Round<'a>> {
    let reach = job.boxes.iter().flat_map(|aabb| aabb.max).fold(1.0, f32::max);
    let inserted = move || Tree::new(job, (reach as u32).next_power_of_two());
    Some(match &job.task {
        Task::Insert => job.builds(move |_| inserted(), Tree::overlap),
        Task::Move(motion) => job.moves(motion, inserted, Tree::update, Tree::overlap),
        Task::OverlapInserted(queries) => {
            let mut tree = inserted();
            each(queries, move |aabb| tree.overlap(aabb) as f64)
        }
        _ => return None,
    })
}

struct Cube {
    corner: TUVec3<u32>,
    id: u32,
}

impl Cube {
    fn new((id, aabb): Move<3>) -> Self {
        Self { corner: whole(aabb.min), id }
    }
}

impl Position for Cube {
    type U = u32;

    fn position(&self) -> TUVec3<u32> {
        self.corner
    }
}

struct Tree {
    octree: Octree<u32, Cube>,
    elements: Vec<ElementId>,
}

impl Tree {
    fn new(job: &Job<3>, side: u32) -> Self {
        let root = Aabb::from_min_max(TUVec3::zero(), TUVec3::splat(side));
        let mut octree = Octree::from_aabb_with_capacity(root, job.boxes.len());
        let elements = job.items().map(|item| octree.insert(Cube::new(item)).expect("the cell is free")).collect();
        Self { octree, elements }
    }

    fn update(&mut self, moves: &[Move<3>]) {
        for &item in moves {
            let element = &mut self.elements[item.0 as usize];
            self.octree.remove(*element).expect("the element is in the tree");
            *element = self.octree.insert(Cube::new(item)).expect("the cell is free");
        }
    }

    /// oktree's boxes are half open, which makes no difference unless a query ends on a whole number.
    fn overlap(&mut self, aabb: Aabb3) -> u64 {
        let query = Aabb::from_min_max(whole(aabb.min), whole(aabb.max.map(|x| x + 1.0)));
        let mut sum = 0;
        self.octree.intersect_with_for_each(|cell| cell.overlaps(&query), |cube| sum += mark(cube.id));
        sum
    }
}

fn whole([x, y, z]: [f32; 3]) -> TUVec3<u32> {
    TUVec3::new(x as u32, y as u32, z as u32)
}
