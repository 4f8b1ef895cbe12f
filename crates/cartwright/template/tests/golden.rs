//! The recordings in `emu-tests/`, played on the ROM as `cartwright test` plays them.

#[test]
fn recordings() {
    cartwright_emu::Suite::new(&game::game(), "emu-tests").assert();
}
