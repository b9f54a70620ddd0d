//! The command line.

use std::{fmt::Debug, ops::RangeInclusive, path::PathBuf, str::FromStr};

use pico_args::Arguments;

use crate::Result;

const USAGE: &str = "\
Usage: walk [FILE.obj] [OPTIONS]

Walks capsules through a level, with y up: FILE.obj, or else a generated town.
A file of lines is a plan of walls.

  --frames N          the number of frames, 30 to a second (300)
  --walkers N         the number of capsules (1000)
  --height H          their height, in the level's units (by its floor area)
  --threads N         the threads that move and look; the results are the same (1)
  --check             compare each frame with brute force, and fail if they differ
  --picture FILE.png  where to draw the level and their paths (walk.png)
  --width N           that picture's longer side, in pixels (1600)";

pub struct Options {
    pub level: Option<PathBuf>,
    pub frames: usize,
    pub walkers: usize,
    pub height: Option<f32>,
    pub threads: usize,
    pub check: bool,
    pub picture: PathBuf,
    pub width: usize,
}

impl Options {
    /// The options, or `None` after answering `--help`.
    pub fn from_env() -> Result<Option<Self>> {
        let mut arguments = Arguments::from_env();
        if arguments.contains(["-h", "--help"]) {
            println!("{USAGE}");
            return Ok(None);
        }
        let options = Self {
            level: None,
            check: arguments.contains("--check"),
            frames: number(&mut arguments, "--frames", 1..=10_000_000)?.unwrap_or(300),
            walkers: number(&mut arguments, "--walkers", 1..=100_000)?.unwrap_or(1000),
            threads: number(&mut arguments, "--threads", 1..=256)?.unwrap_or(1),
            height: number(&mut arguments, "--height", 1e-6..=1e9)?,
            width: number(&mut arguments, "--width", 16..=4000)?.unwrap_or(1600),
            picture: arguments.opt_value_from_str("--picture")?.unwrap_or("walk.png".into()),
        };
        let rest = arguments.finish();
        match rest.iter().find(|word| word.to_string_lossy().starts_with('-')).or(rest.get(1)) {
            Some(word) => Err(format!("unexpected argument {word:?}; see --help").into()),
            None => Ok(Some(Self { level: rest.first().map(PathBuf::from), ..options })),
        }
    }
}

fn number<T>(arguments: &mut Arguments, flag: &'static str, range: RangeInclusive<T>) -> Result<Option<T>>
where
    T: FromStr + PartialOrd + Debug,
{
    let Some(text) = arguments.opt_value_from_str::<_, String>(flag)? else { return Ok(None) };
    let number = text.parse().ok().filter(|number| range.contains(number));
    Ok(Some(number.ok_or(format!(
        "{flag} takes a number from {:?} to {:?}, not {text:?}",
        range.start(),
        range.end()
    ))?))
}
