//! The command line.

use std::{num::NonZeroUsize, path::PathBuf};

/// The text of `--help`.
pub const USAGE: &str = "\
Usage: compare [OPTIONS]

  --scenes DIR      add the levels dungeon.obj, zdm2.obj and railroads.obj from DIR
  --embree DIR      race Embree 4 too, whose shared library is in DIR
  --row A,B         only these rows or groups of rows
  --scene A,B       only scenes whose name contains one of these
  --only A,B        only contenders whose name contains one of these, such as `boxwood`
  --rounds N        exactly N rounds, not as many as fit in a second
  --all             the slow rows too
  --every-peer      show each peer's time, not only the best one's
  --chart FILE.svg  draw the geometric means
  --list            name the rows and groups, and run nothing";

/// What to run. An empty filter lets everything through.
#[derive(Debug)]
pub struct Options {
    pub(crate) levels: Option<PathBuf>,
    pub(crate) embree: Option<PathBuf>,
    pub(crate) rows: Vec<String>,
    scenes: Vec<String>,
    contenders: Vec<String>,
    pub(crate) rounds: Option<NonZeroUsize>,
    pub(crate) all: bool,
    pub(crate) every_peer: bool,
    pub(crate) chart: Option<PathBuf>,
    pub(crate) list: bool,
}

impl Options {
    /// Reads the options of [`USAGE`].
    pub fn parse(mut arguments: pico_args::Arguments) -> Result<Self, String> {
        let options = Self::take(&mut arguments).map_err(|error| format!("{error}; see --help"))?;
        match arguments.finish().first() {
            Some(extra) => Err(format!("unexpected argument {extra:?}; see --help")),
            None => Ok(options),
        }
    }

    fn take(arguments: &mut pico_args::Arguments) -> Result<Self, pico_args::Error> {
        let mut list = |flag| {
            let values = arguments.values_from_str::<_, String>(flag);
            values.map(|values| values.iter().flat_map(|value| value.split(',')).map(str::to_lowercase).collect())
        };
        Ok(Self {
            rows: list("--row")?,
            scenes: list("--scene")?,
            contenders: list("--only")?,
            levels: arguments.opt_value_from_str("--scenes")?,
            embree: arguments.opt_value_from_str("--embree")?,
            rounds: arguments.opt_value_from_str("--rounds")?,
            chart: arguments.opt_value_from_str("--chart")?,
            all: arguments.contains("--all"),
            every_peer: arguments.contains("--every-peer"),
            list: arguments.contains("--list"),
        })
    }

    pub(crate) fn wants_scene(&self, name: &str) -> bool {
        passes(&self.scenes, name)
    }

    pub(crate) fn wants_contender(&self, name: &str) -> bool {
        passes(&self.contenders, name)
    }
}

fn passes(filter: &[String], name: &str) -> bool {
    filter.is_empty() || filter.iter().any(|part| name.to_lowercase().contains(part))
}
