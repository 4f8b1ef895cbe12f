//! The rules, tested on the simulator: `cargo test`.

use cartwright_script::Buttons;
use cartwright_sim::{Error, Simulator};

/// The hero's highest point in a jump for which A is held this long.
fn peak(frames_held: usize) -> Result<u16, Error> {
    let mut simulator = Simulator::new(&game::game())?;
    // It settles onto the ground.
    simulator.run(8)?;
    let mut highest = u16::MAX;
    for frame in 0..60 {
        let held = if frame < frames_held {
            Buttons::A
        } else {
            Buttons::NONE
        };
        simulator.step([held, Buttons::NONE])?;
        let hero = simulator.objects_of("hero")?.next().unwrap();
        highest = highest.min(hero.world_position()[1]);
    }
    Ok(highest)
}

#[test]
fn holding_a_jumps_over_a_cell_higher_than_a_tap() -> Result<(), Error> {
    assert!(peak(40)? + 16 < peak(1)?);
    Ok(())
}
