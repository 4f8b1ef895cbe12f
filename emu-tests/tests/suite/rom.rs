//! The ROM itself, on emulators.

use cartwright_compile::Rom;
use cartwright_emu::{Console, Recording, Suite};
use emberkeep::maps::MAPS;
use emberkeep_tests::meter::Meter;
use emberkeep_tests::player::{GAME, Player};
use emberkeep_tests::{FOLDER, monkey, siege, wins};
use std::sync::LazyLock;

static ROM: LazyLock<Rom> = LazyLock::new(|| emberkeep_tests::build(&GAME));

#[test]
fn the_recordings_replay() {
    let suite = Suite::built(&GAME, &ROM, FOLDER);
    suite.lockstep(true).nestopia().assert();
}

#[test]
#[ignore = "long"]
fn the_long_recordings_pass_the_hardware_checker() {
    let suite = Suite::built(&GAME, &ROM, FOLDER).lockstep(true).full(true);
    let long = ["attract", "win-2", "win-3", "win-4", "win-5"];
    long.into_iter().fold(suite, Suite::only).assert();
}

#[test]
fn full_pools_cost_no_frame() {
    let game = siege::game();
    let meter = Meter::read(&emberkeep_tests::build(&game), &siege::record(&game));
    assert_eq!(meter.fullest, [24, 16, 12]);
    assert_eq!(meter.lag_frames, 0, "{meter:?}");
}

#[test]
#[ignore = "long"]
fn the_wins_never_lag_and_hide_under_a_twentieth_of_their_sprites() {
    for map in 0..MAPS.len() {
        let meter = Meter::read(&ROM, &Recording::load(wins::path(map)).unwrap());
        assert_eq!(meter.lag_frames, 0, "map {map}: {meter:?}");
        assert!(meter.hidden * 20 < meter.sprites, "map {map}: {meter:?}");
    }
}

#[test]
#[ignore = "long"]
fn random_input_in_every_mode_passes_the_hardware_checker_and_matches_the_simulator() {
    let mut demo = Player::power_on();
    demo.wait_until(|player| player.state("wave") == 2);
    let mut password = Player::power_on();
    password.open_title_menu();
    password.enter_password("WARE");
    let campaigns = (0..MAPS.len()).map(Player::on_map);
    let sieges = (0..MAPS.len()).map(Player::besieged_on);
    let starts = campaigns.chain(sieges).chain([demo, password]);

    // Twelve starts, so 108,000 random frames.
    for (seed, mut player) in (1..).zip(starts) {
        monkey::pads(seed)
            .take(9000)
            .for_each(|buttons| player.tick(buttons));
        let recording = player.recording(&format!("ram {seed}"));
        let mut console = Console::boot_with(&ROM, &recording.options()).unwrap();
        let mut twin = Player::power_on().sim;
        for pads in recording.pads() {
            twin.step(pads).unwrap();
            let on_rom = console.tick(pads);
            let on_rom = on_rom.unwrap_or_else(|error| panic!("seed {seed}: {error}"));
            assert_eq!(on_rom, twin.snapshot(), "seed {seed}");
        }
    }
}
