//! Fails if a public item, impl, re-export or feature in `api/` is gone or has changed. Additions pass.
//!
//! `public-api`, the library of `cargo-public-api`, lists the items. `tests/bounds.rs` has what no listing shows.
//! After a release, `--record CHECKOUT` writes `api/` anew from a checkout of it.

mod listing;
mod text;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use listing::{Features, Listing};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const HERE: &str = env!("CARGO_MANIFEST_DIR");
/// Without features too, so that nothing can move behind one. The second file has only what the first lacks.
const FILES: [(Features, &str); 2] = [(Features::None, "api/no-features.txt"), (Features::All, "api/all-features.txt")];

fn record(checkout: &Path) -> Result<()> {
    let listings = [Listing::of(checkout, FILES[0].0)?, Listing::of(checkout, FILES[1].0)?];
    let public = text::declared_names(listings.iter().flat_map(Listing::raw_lines));
    let [none, all] = listings.map(|listing| listing.lines(&public));
    for ((_, file), lines) in FILES.into_iter().zip([none.clone(), &all - &none]) {
        fs::write(Path::new(HERE).join(file), lines.into_iter().map(|line| line + "\n").collect::<String>())?;
    }
    Ok(())
}

fn check(checkout: &Path) -> Result<()> {
    let [none, all] = FILES.map(|(_, file)| fs::read_to_string(Path::new(HERE).join(file)));
    let (none, all) = (none?, all?);
    let released: [Vec<&str>; 2] = [none.lines().collect(), none.lines().chain(all.lines()).collect()];
    let public = text::declared_names(released[1].iter().copied());

    let mut lost = BTreeSet::<&str>::new();
    for ((features, _), released) in FILES.into_iter().zip(&released) {
        let now = Listing::of(checkout, features)?.lines(&public);
        let is_kept = |line: &str| now.contains(line) || now.contains(&line.replacen("pub fn ", "pub const fn ", 1));
        lost.extend(released.iter().filter(|line| !is_kept(line)));
    }
    lost.iter().for_each(|line| eprintln!("- {line}"));
    if !lost.is_empty() {
        return Err(format!("these {} released items are gone or have changed", lost.len()).into());
    }
    println!("released: all {} items are still there", released[1].len());
    Ok(())
}

fn main() -> ExitCode {
    let outcome = match &Vec::from_iter(env::args_os().skip(1))[..] {
        [] => check(&Path::new(HERE).join("../..")),
        [flag, checkout] if flag == "--record" => record(&PathBuf::from(checkout)),
        _ => Err("usage: boxwood-released [--record CHECKOUT]".into()),
    };
    outcome.inspect_err(|error| eprintln!("released: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
