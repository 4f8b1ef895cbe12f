//! The ROM itself, on emulators.

use cartwright_compile::Rom;
use cartwright_emu::{Console, Recording, Suite};
use cartwright_script::Buttons;
use emberkeep::campaign::Mode;
use emberkeep::maps::MAPS;
use emberkeep_tests::meter::Meter;
use emberkeep_tests::player::{GAME, Player};
use emberkeep_tests::{FOLDER, monkey, siege, wins};
use std::sync::LazyLock;

static ROM: LazyLock<Rom> = LazyLock::new(|| emberkeep_tests::build(&GAME));

/// The maps whose wins every run measures: the first, and a crowded maze.
const ALWAYS_MEASURED: [usize; 2] = [0, 5];

fn suite_of(names: impl IntoIterator<Item = impl Into<String>>) -> Suite<'static> {
    let suite = Suite::built(&GAME, &ROM, FOLDER).lockstep(true);
    names.into_iter().fold(suite, Suite::only)
}

#[test]
fn every_recording_meets_its_expectations_in_the_simulator() {
    let suite = Suite::built(&GAME, &ROM, FOLDER).embedded(false);
    let outcome = suite.run().unwrap();
    assert!(outcome.passed(), "{outcome}");
}

#[test]
fn the_short_recordings_replay() {
    let suite = suite_of(["attract", "loss", "maze", "menus"]);
    suite.nestopia().assert();
}

// Measuring a win plays it on the embedded emulator, so these two need only the other.
#[test]
fn the_first_win_replays_on_nestopia() {
    suite_of(["win-1"]).embedded(false).nestopia().assert();
}

#[test]
#[ignore = "long"]
fn the_later_wins_replay_on_nestopia() {
    let wins = (2..=MAPS.len()).map(|map| format!("win-{map}"));
    suite_of(wins).embedded(false).nestopia().assert();
}

#[test]
#[ignore = "long"]
fn the_demonstration_passes_the_hardware_checker() {
    suite_of(["attract"]).full(true).assert();
}

#[test]
fn full_pools_fit_and_never_lag() {
    let game = siege::game();
    let meter = Meter::read(&game, &emberkeep_tests::build(&game), &siege::record(&game));
    assert_eq!(meter.fullest, [24, 16, 12]);
    assert_eq!(meter.lag_frames, 0, "{meter:?}");
}

/// A win passes the hardware checker, matches the simulator, never lags, stays under 24,000 cycles and
/// hides under a twentieth of its sprites.
fn assert_within_budget(map: usize) {
    let meter = Meter::read(&GAME, &ROM, &Recording::load(wins::path(map)).unwrap());
    let figures = format!("win-{}: {meter:?}", map + 1);
    assert_eq!(meter.lag_frames, 0, "{figures}");
    assert!(meter.peak_cycles < 24_000, "{figures}");
    assert!(meter.hidden * 20 < meter.sprites, "{figures}");
}

#[test]
fn the_first_win_is_within_budget() {
    assert_within_budget(ALWAYS_MEASURED[0]);
}

#[test]
fn the_win_of_the_first_maze_is_within_budget() {
    assert_within_budget(ALWAYS_MEASURED[1]);
}

#[test]
#[ignore = "long"]
fn every_other_win_is_within_budget() {
    let others = (0..MAPS.len()).filter(|map| !ALWAYS_MEASURED.contains(map));
    others.for_each(assert_within_budget);
}

#[test]
fn holding_b_more_than_doubles_the_speed_of_a_battle() {
    let mut player = Player::on_map(0);
    player.buy(0, (3, 3)).unwrap();
    player.call_wave();
    let mut console = Console::boot(&ROM).unwrap();
    for pads in player.recording("").pads() {
        console.step(pads).unwrap();
    }
    let start = console.video_frames();
    for _ in 0..600 {
        player.tick(Buttons::B);
        assert_eq!(
            console.tick([Buttons::B, Buttons::NONE]).unwrap(),
            player.sim.snapshot()
        );
        assert_eq!(console.cost().lag_frames, 0);
    }
    let video_frames = console.video_frames() - start;
    assert!((200..300).contains(&video_frames), "{video_frames}");
}

#[test]
#[ignore = "long"]
fn random_input_in_every_mode_passes_the_hardware_checker_and_matches_the_simulator() {
    let mut demo = Player::power_on();
    demo.wait_until(|player| player.state("wave") == 2);
    let mut password = Player::power_on();
    password.open_title_menu();
    password.enter_password("WARE");
    let modes = [Mode::Normal, Mode::Hard, Mode::Endless];
    let battles = (0..MAPS.len()).map(|map| Player::in_mode(map, modes[map % 3]));
    let starts = battles.chain([demo, password]);

    // Fourteen starts, so 105,000 random frames.
    for (seed, mut player) in (1..).zip(starts) {
        monkey::pads(seed)
            .take(7500)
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
