//! One run of the comparison: what it selects, and what it has found so far.

use std::fs;

use crate::race::{Entry, Heat, Standing, Tolerance, race};
use crate::report::{self, Heading, Summary, Table};
use crate::scene::AnyScene;
use crate::{Options, chart};

#[derive(Debug)]
pub struct Session {
    pub options: Options,
    pub has_printed: bool,
    /// The rows and groups that exist, as far as the run has come.
    known: Vec<&'static str>,
    summaries: Vec<Summary>,
}

impl Session {
    pub fn new(options: Options) -> Self {
        Self { options, has_printed: false, known: Vec::new(), summaries: Vec::new() }
    }

    /// Whether to run a row.
    pub fn selects(&mut self, heading: &Heading) -> bool {
        let names = [heading.name, heading.group];
        self.known.extend(names);
        if self.options.list {
            println!(
                "{:16} {:10} {}{}",
                heading.name,
                heading.group,
                heading.about,
                if heading.slow { " (slow)" } else { "" }
            );
            return false;
        }
        let rows = &self.options.rows;
        if rows.is_empty() { self.options.all || !heading.slow } else { rows.iter().any(|row| names.contains(&&**row)) }
    }

    /// A scene, unless it is filtered out or is a level that was not given.
    pub fn scene(&self, name: &str) -> Result<Option<AnyScene>, String> {
        if self.options.wants_scene(name) { AnyScene::named(name, self.options.levels.as_deref()) } else { Ok(None) }
    }

    /// Races those of `entries` that the options let through.
    pub fn race(&self, mut entries: Vec<Entry>, tolerance: Tolerance) -> Result<Vec<Standing>, String> {
        entries.retain(|entry| self.options.wants_contender(entry.name));
        race(entries, tolerance, self.options.rounds)
    }

    /// If the row is selected, prints it, with a line for each of `scenes` that gives a heat.
    pub fn compare(
        &mut self,
        heading: &Heading,
        scenes: &[&str],
        mut heat: impl FnMut(&Self, &str) -> Result<Option<Heat>, String>,
    ) -> Result<(), String> {
        if !self.selects(heading) {
            return Ok(());
        }
        let mut table = Table::comparison(heading, self.options.every_peer);
        let mut ratios = Vec::new();
        for &scene in scenes.iter().filter(|scene| self.options.wants_scene(scene)) {
            let heat = heat(self, scene).map_err(|cause| format!("{} on {scene}: {cause}", heading.name))?;
            if let Some(heat) = heat.filter(|heat| !heat.standings.is_empty()) {
                ratios.extend(table.heat(heading, scene, &heat));
            }
        }
        self.has_printed |= !table.is_empty();
        if let Some(summary) = Summary::new(heading, &ratios) {
            println!("\n{summary}");
            self.summaries.push(summary);
        }
        Ok(())
    }

    /// Prints the geometric means, and draws them.
    pub fn finish(self) -> Result<(), String> {
        if let Some(row) = self.options.rows.iter().find(|row| !self.known.contains(&row.as_str())) {
            return Err(format!("no row or group is called {row:?}; see --list"));
        }
        if !self.has_printed && !self.options.list {
            return Err("no row has a scene and a contender that match; levels need --scenes DIR".into());
        }
        if self.summaries.len() > 1 {
            report::print_summaries(&self.summaries);
        }
        let Some(path) = self.options.chart else { return Ok(()) };
        fs::write(&path, chart::draw(&self.summaries)).map_err(|error| format!("{}: {error}", path.display()))
    }
}
