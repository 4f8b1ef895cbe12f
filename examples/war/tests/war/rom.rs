//! The ROM, in emulators.

use cartwright_compile::{Options, build};
use cartwright_emu::{Console, Cost, Recording, Suite};

#[test]
fn recordings_match_their_goldens_and_the_simulator() {
    let game = war::game();
    Suite::new(&game, "emu-tests")
        .lockstep(true)
        .nestopia()
        .assert();
}

/// Plays a recording, checking every picture's sprites, and returns the cost of each tick that loads no scene.
fn play_without_flicker(name: &str) -> Vec<Cost> {
    let rom = build(&war::game(), &Options::default()).unwrap();
    let mut console = Console::boot(&rom).unwrap();
    let recording = Recording::load(format!("emu-tests/{name}.rec")).unwrap();
    let (mut most_sprites, mut costs) = (0, Vec::new());
    for pads in recording.pads() {
        console.step(pads).unwrap();
        most_sprites = console
            .sprites_per_line()
            .into_iter()
            .fold(most_sprites, u8::max);
        costs.push(console.cost());
    }
    assert_eq!(most_sprites, 8, "two cards side by side, and never more");
    costs.retain(|cost| !cost.loaded);
    costs
}

#[test]
fn no_line_has_more_than_eight_sprites_in_a_deal_and_a_war() {
    play_without_flicker("first-war");
}

#[test]
#[ignore = "plays 3,500 frames"]
fn a_whole_game_neither_flickers_nor_lags() {
    let costs = play_without_flicker("whole-game");
    let cycles = costs.iter().map(|cost| cost.busy_cycles as usize);
    let (mean, worst) = (
        cycles.clone().sum::<usize>() / costs.len(),
        cycles.max().unwrap(),
    );
    println!("cycles a frame: mean {mean}, worst {worst}");
    assert_eq!(costs.iter().map(|cost| cost.lag_frames).sum::<u32>(), 0);
}
