//! The ROM, in emulators.

use cartwright_emu::Suite;

#[test]
fn recordings_match_their_goldens_and_the_simulator() {
    let game = pipkin::game();
    Suite::new(&game, "emu-tests")
        .lockstep(true)
        .nestopia()
        .assert();
}
