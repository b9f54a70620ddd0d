//! Prints the back end and then each chapter's digest, or with `--text` all the results themselves.

use std::process::ExitCode;

use boxwood_determinism::CHAPTERS;

fn main() -> ExitCode {
    match std::env::args().nth(1).as_deref() {
        None => {
            println!("{}", boxwood::SIMD_BACKEND);
            CHAPTERS.iter().for_each(|chapter| println!("{} {}", chapter.digest(), chapter.name));
        }
        Some("--text") => {
            let mut text = String::new();
            CHAPTERS.iter().try_for_each(|chapter| chapter.write(&mut text)).expect("a string takes any text");
            print!("{text}");
        }
        Some(_) => {
            eprintln!("usage: boxwood-determinism [--text]");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}
