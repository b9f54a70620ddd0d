//! Prints the instructions and the peak stack of each kind of call, and fails if one is over its limit.
#![no_std]
#![no_main]

mod ledger;
mod queries;
mod scan;
mod scene;
mod shapes;
mod shapes3;
mod trees;

use ledger::Ledger;
use scene::{AWKWARD_ITEMS, LEVEL_ITEMS, Scene};
use trees::Trees;

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut LEVEL: (Trees<2, LEVEL_ITEMS>, Trees<3, LEVEL_ITEMS>) = (Trees::new(), Trees::new());
    static mut AWKWARD: (Trees<2, AWKWARD_ITEMS>, Trees<3, AWKWARD_ITEMS>) = (Trees::new(), Trees::new());

    let mut ledger = Ledger::new();
    LEVEL.0.measure(&mut ledger, Scene::Level);
    LEVEL.1.measure(&mut ledger, Scene::Level);
    for scene in Scene::AWKWARD {
        AWKWARD.0.measure(&mut ledger, scene);
        AWKWARD.1.measure(&mut ledger, scene);
    }
    shapes::measure(&mut ledger);
    shapes3::measure(&mut ledger);
    boxwood_firmware::exit(ledger.close())
}
