//! The comparison with peers. `README.md` gives the commands, and the method of each row.

mod chart;
mod contacts;
mod meshes;
mod options;
mod ours;
mod pairs;
mod race;
mod report;
mod rows;
mod scene;
mod session;
mod studies;
mod work;
mod worlds;

pub use options::{Options, USAGE};
pub use rows::for_each_operation;
use scene::Scene;
use session::Session;

/// Runs and prints all that `options` selects. Fails if contenders give different answers.
pub fn compare(options: Options) -> Result<(), String> {
    let mut session = Session::new(options);
    for row in rows::ALL {
        row.run(&mut session)?;
    }
    contacts::run(&mut session)?;
    pairs::run(&mut session)?;
    meshes::run(&mut session)?;
    worlds::run(&mut session)?;
    for study in studies::ALL {
        study.run(&mut session)?;
    }
    session.finish()
}
