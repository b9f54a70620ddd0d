//! Tables that are not one ratio against a peer: how our own times change with age, size and input.

mod choice;
mod growth;
mod no_tree;
mod outline;
mod steadiness;
mod threads;

use crate::report::{Heading, Table};
use crate::session::Session;

/// A table with columns of its own.
#[derive(Debug)]
pub struct Study {
    name: &'static str,
    group: &'static str,
    about: &'static str,
    slow: bool,
    columns: &'static [&'static str],
    fill: fn(&Session, &mut Table) -> Result<(), String>,
}

pub const ALL: &[Study] = &[
    outline::OUTLINE,
    growth::BROAD_SHARE,
    growth::AWKWARD,
    steadiness::WORST_FRAME,
    steadiness::AGEING,
    steadiness::SWARM,
    threads::THREADS,
    growth::SCALE,
    choice::SIDE_BY_SIDE,
    no_tree::NO_TREE,
];

impl Study {
    pub fn run(&self, session: &mut Session) -> Result<(), String> {
        let Self { name, group, about, slow, columns, fill } = *self;
        if !session.selects(&Heading { name, group, about, slow, target: 1.0 })
            || !session.options.wants_contender("boxwood")
        {
            return Ok(());
        }
        let mut table = Table::new(name, about, columns);
        fill(session, &mut table).map_err(|cause| format!("{name}: {cause}"))?;
        session.has_printed |= !table.is_empty();
        Ok(())
    }
}

/// Our time for an operation.
fn ours(heat: &crate::race::Heat) -> Result<f64, String> {
    heat.ours().ok_or_else(|| "Boxwood declined the job".into())
}
