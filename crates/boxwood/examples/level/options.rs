//! The command line.

use std::{env, ffi::OsString, ops::RangeInclusive, path::PathBuf};

const USAGE: &str = "\
Usage: level [FILE.obj] [OPTIONS]

Moves boxes through a level, with y up: FILE.obj, or else a generated one.

  --movers N          the number of boxes (10000)
  --frames N          the number of frames (120)
  --check             compare each frame with brute force, and fail if they differ
  --picture FILE.png  draw the last frame from above";

/// More movers or frames than this is a slip of the finger.
const MOST: usize = 10_000_000;

pub struct Options {
    pub level: Option<PathBuf>,
    pub movers: usize,
    pub frames: usize,
    pub check: bool,
    pub picture: Option<PathBuf>,
}

impl Options {
    /// The options, or `None` after answering `--help`.
    pub fn from_env() -> Result<Option<Self>, String> {
        let mut options = Self { level: None, movers: 10_000, frames: 120, check: false, picture: None };
        let mut arguments = env::args_os().skip(1);
        while let Some(argument) = arguments.next() {
            let text = argument.to_string_lossy();
            let (flag, attached) =
                text.split_once('=').map_or((&*text, None), |(flag, value)| (flag, Some(value.into())));
            let value = || {
                let next = || arguments.next().filter(|next| !next.to_string_lossy().starts_with("--"));
                attached.or_else(next).ok_or(format!("{flag} needs a value"))
            };
            match flag {
                "--movers" => options.movers = number(flag, value()?, 0..=MOST)?,
                "--frames" => options.frames = number(flag, value()?, 1..=MOST)?,
                "--picture" => options.picture = Some(value()?.into()),
                _ if text == "--check" => options.check = true,
                "--help" | "-h" => {
                    println!("{USAGE}");
                    return Ok(None);
                }
                _ if text.starts_with('-') => return Err(format!("unknown option {text}; see --help")),
                _ if options.level.is_some() => return Err(format!("one level at a time, but {text} is a second")),
                _ => options.level = Some(argument.into()),
            }
        }
        Ok(Some(options))
    }
}

fn number(flag: &str, value: OsString, range: RangeInclusive<usize>) -> Result<usize, String> {
    let number = value.to_str().and_then(|text| text.parse().ok()).filter(|number| range.contains(number));
    number.ok_or(format!("{flag} takes a whole number from {} to {}, not {value:?}", range.start(), range.end()))
}
