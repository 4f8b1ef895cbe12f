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

#[test]
fn the_recordings_replay() {
    let suite = Suite::built(&GAME, &ROM, FOLDER);
    suite.lockstep(true).nestopia().assert();
}

#[test]
#[ignore = "long"]
fn the_long_recordings_pass_the_hardware_checker() {
    let suite = Suite::built(&GAME, &ROM, FOLDER).lockstep(true).full(true);
    let wins = (2..=MAPS.len()).map(|map| format!("win-{map}"));
    wins.fold(suite.only("attract"), |suite, name| suite.only(&name))
        .assert();
}

#[test]
fn full_pools_fit_and_slow_the_game_in_under_one_tick_in_fifty() {
    let game = siege::game();
    let meter = Meter::read(&game, &emberkeep_tests::build(&game), &siege::record(&game));
    assert_eq!(meter.fullest, [24, 16, 12]);
    assert!(u64::from(meter.lag_frames) * 50 < meter.ticks, "{meter:?}");
}

fn meter(map: usize) -> Meter {
    Meter::read(&GAME, &ROM, &Recording::load(wins::path(map)).unwrap())
}

#[test]
fn the_first_win_stays_under_24000_cycles_and_hides_under_a_twentieth_of_its_sprites() {
    let meter = meter(0);
    assert!(
        meter.lag_frames == 0 && meter.peak_cycles < 24_000,
        "{meter:?}"
    );
    assert!(meter.hidden * 20 < meter.sprites, "{meter:?}");
}

#[test]
#[ignore = "long"]
fn no_win_lags_but_those_of_thornwood_and_emberkeep() {
    for meter in [1, 2, 3, 4, 6, 7, 8, 9, 10].map(meter) {
        assert_eq!(meter.lag_frames, 0, "{meter:?}");
    }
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
