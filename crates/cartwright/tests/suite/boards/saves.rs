//! Saved games, on the ROM and the simulator, which must read each other's batteries alike.

use super::*;
use cartwright_emu::{Recording, Suite};
use cartwright_script::Buttons;

const NONE: [Buttons; 2] = [Buttons::NONE; 2];

/// A changes every value, B saves, Select erases, and `found` follows `has_save`.
fn game() -> Json {
    let change = json!([
        {"trigger_state_change": {"add": {"state": "score", "value": 300}}},
        add("debt", -7),
        add("unsaved", 1),
        {"add": {"place": {"item": {"array": "stars", "index": 139}}, "value": -1000}},
    ]);
    let found = json!({"choose": {"cond": "has_save", "then": 1, "else": 0}});
    json!({
        "state": {"score": {"type": "u16", "init": 5, "saved": true}},
        "vars": {"debt": {"type": "i8", "saved": true}, "unsaved": {"type": "u16"}, "found": {"type": "u8"}, "seen": {"type": "u16"}},
        "arrays": {"stars": {"type": "i16", "len": 140, "init": 2, "saved": true}},
        "kinds": {"clerk": {"max": 1}},
        "scenes": one_scene("clerk", json!([every_frame(json!([
            set("found", found),
            set("seen", json!({"state": "score"})),
            on_press("b", json!(["save"])),
            on_press("a", change),
            on_press("select", json!(["erase_save"])),
        ]))])),
    })
}

fn press(both: &mut Both, buttons: Buttons) {
    both.step([buttons, Buttons::NONE]);
    both.step(NONE);
}

/// Whether a save was found, and how often A had been pressed for it.
#[track_caller]
fn progress(both: &mut Both) -> (bool, i32) {
    let simulator = both.run(1);
    let presses = (simulator.var("seen").unwrap() - 5) / 300;
    assert_eq!(simulator.var("debt").unwrap(), -7 * presses);
    assert_eq!(
        simulator.array("stars").unwrap()[138..],
        [2, 2 - 1000 * presses]
    );
    (simulator.var("found").unwrap() == 1, presses)
}

fn power_cycle(both: &mut Both) {
    both.console.power_cycle().unwrap();
    both.simulator.restart();
}

struct Cartridge {
    game: Game,
    rom: Rom,
}

impl Cartridge {
    fn of(game: &Json) -> Cartridge {
        let studio = Studio::new();
        Cartridge {
            game: studio.game(game),
            rom: studio.build(game),
        }
    }

    fn with(&self, battery: &[u8]) -> Both {
        let options = cartwright_emu::Options::default()
            .ram_seed(3)
            .battery(battery);
        Both::of(
            Simulator::with_battery(&self.game, battery).unwrap(),
            Console::boot_with(&self.rom, &options).unwrap(),
        )
    }

    /// The battery after `saves` saves, each of one press more.
    fn battery_after(&self, saves: usize) -> Vec<u8> {
        let mut both = self.with(&[0; 8192]);
        (0..saves).for_each(|_| press(&mut both, Buttons::A | Buttons::B));
        both.console.battery().unwrap().to_vec()
    }
}

#[test]
fn saved_values_outlast_the_power_and_the_reset_button_and_others_do_not() {
    let cartridge = Cartridge::of(&game());
    assert_eq!(
        (cartridge.rom.bytes()[6], cartridge.rom.bytes()[10]),
        (0x43, 0x70)
    );
    let mut both = cartridge.with(&[0; 8192]);
    assert_eq!(progress(&mut both), (false, 0));
    // The save comes first in the script, but is made after the frame's changes.
    press(&mut both, Buttons::A | Buttons::B);
    press(&mut both, Buttons::A);
    assert_eq!(progress(&mut both), (true, 2));
    power_cycle(&mut both);
    assert_eq!(progress(&mut both), (true, 1));
    assert_eq!(both.simulator.var("unsaved").unwrap(), 0);

    press(&mut both, Buttons::A | Buttons::B);
    both.console.reset().unwrap();
    both.simulator.restart();
    assert_eq!(progress(&mut both), (true, 2));
    assert_eq!(
        progress(&mut cartridge.with(&both.simulator.battery())),
        (true, 2)
    );

    // The later of the two wins.
    press(&mut both, Buttons::B | Buttons::SELECT);
    assert_eq!(progress(&mut both), (false, 2));
    power_cycle(&mut both);
    assert_eq!(progress(&mut both), (false, 0));
}

#[test]
fn the_newest_save_is_found_when_its_number_wraps() {
    let cartridge = Cartridge::of(&game());
    let mut both = cartridge.with(&[0; 8192]);
    (0..252).for_each(|_| press(&mut both, Buttons::B));
    for presses in 1..=8 {
        press(&mut both, Buttons::A | Buttons::B);
        power_cycle(&mut both);
        assert_eq!(progress(&mut both), (true, presses));
    }
}

/// Power is cut after every instruction of a tick; cuts that leave the same bytes are one case.
fn assert_every_cut_is_safe(saves: usize, buttons: Buttons, new: (bool, i32)) {
    let cartridge = Cartridge::of(&game());
    let mut batteries = vec![cartridge.battery_after(saves)];
    let mut console = cartridge.with(&batteries[0]).console;
    let note = |instruction: &cartwright_emu::Instruction| {
        if batteries.last().unwrap() != instruction.battery {
            batteries.push(instruction.battery.to_vec());
        }
    };
    console.step_with([buttons, Buttons::NONE], note).unwrap();
    let mut found: Vec<_> = (batteries.iter())
        .map(|it| progress(&mut cartridge.with(it)))
        .collect();
    assert!(found.len() > 2);
    found.dedup();
    assert_eq!(found, [(saves > 0, saves as i32), new]);
}

#[test]
fn power_lost_at_any_instruction_of_the_first_save_leaves_none_or_the_new() {
    assert_every_cut_is_safe(0, Buttons::A | Buttons::B, (true, 1));
}

#[test]
fn power_lost_at_any_instruction_of_a_later_save_leaves_the_old_or_the_new() {
    for saves in 1..=3 {
        assert_every_cut_is_safe(saves, Buttons::A | Buttons::B, (true, saves as i32 + 1));
    }
}

#[test]
fn power_lost_while_erasing_never_brings_an_older_save_back() {
    for saves in [2, 3] {
        assert_every_cut_is_safe(saves, Buttons::SELECT, (false, 0));
    }
}

#[test]
fn zeros_ones_noise_damage_and_other_games_are_no_save() {
    let cartridge = Cartridge::of(&game());
    let mut batteries = vec![vec![0; 8192], vec![0xFF; 8192], vec![0xC7; 8192]];
    for seed in 0..8 {
        let mut battery: Vec<u8> = (0..8192).map(|at| noise(&[seed, at]) as u8).collect();
        // Half of them get as far as the checksum.
        if seed % 2 == 0 {
            (battery[0], battery[9]) = (0xC7, seed as u8 * 2);
        }
        batteries.push(battery);
    }
    let good = cartridge.battery_after(1);
    for at in (0..14).chain([100, 304]) {
        let mut damaged = good.clone();
        damaged[at] ^= 0x10;
        batteries.push(damaged);
    }
    let mut other = game();
    other["settings"]["save_id"] = "another game".into();
    batteries.push(Cartridge::of(&other).battery_after(2));
    for (number, battery) in batteries.iter().enumerate() {
        let mut both = cartridge.with(battery);
        assert_eq!(progress(&mut both), (false, 0), "battery {number}");
        press(&mut both, Buttons::A | Buttons::B);
        power_cycle(&mut both);
        assert_eq!(progress(&mut both), (true, 1), "battery {number}");
    }
}

#[test]
fn a_save_survives_added_values_and_is_absent_after_any_other_change() {
    let battery = Cartridge::of(&game()).battery_after(2);
    let mut update = game();
    for name in ["a", "b", "c", "d", "e", "f"] {
        update["vars"][name] = json!({"type": "u16", "init": 777, "saved": true});
    }
    let update = Cartridge::of(&update);
    let mut both = update.with(&battery);
    assert_eq!(progress(&mut both), (true, 2));
    assert_eq!(both.simulator.var("f").unwrap(), 777);
    // Going back must not find the save before the update's.
    press(&mut both, Buttons::A | Buttons::B);
    let newer = both.console.battery().unwrap();
    assert_eq!(
        progress(&mut Cartridge::of(&game()).with(newer)),
        (false, 0)
    );

    let changes: [fn(&mut Json); 4] = [
        |game| game["vars"]["debt"]["saved"] = false.into(),
        |game| game["vars"]["debt"]["type"] = "i16".into(),
        |game| game["arrays"]["stars"]["len"] = 141.into(),
        |game| {
            *game = game
                .to_string()
                .replace("\"score\"", "\"points\"")
                .parse()
                .unwrap()
        },
    ];
    for change in changes {
        let mut changed = game();
        change(&mut changed);
        let mut both = Cartridge::of(&changed).with(&battery);
        let simulator = both.run(1);
        assert_eq!(
            ["found", "debt", "seen"].map(|it| simulator.var(it).unwrap()),
            [0, 0, 5]
        );
    }
}

#[test]
fn the_layout_of_a_save_never_changes() {
    let game = json!({
        "vars": {"best": {"type": "u16", "init": 0x1234, "saved": true}},
        "kinds": {"clerk": {"max": 1}},
        "scenes": one_scene("clerk", json!(["save"])),
    });
    let mut both = Cartridge::of(&game).with(&[0; 8192]);
    both.run(1);
    // Worked out from docs/saves.md: the mark, number and sums; the game and length; a key and value.
    let expected = [
        0xC7, 0x01, 0x47, 0xA6, 0x57, 0xFB, 0xD6, 0x16, 0x06, 0x00, 0xDD, 0xB9, 0xB4, 0x72, 0x34,
        0x12, 0x00,
    ];
    assert_eq!(both.console.battery().unwrap()[..17], expected);
}

#[test]
fn what_cannot_be_saved_is_refused() {
    let refusal = |change: fn(&mut Json)| {
        let mut game = game();
        game["format"] = 1.into();
        change(&mut game);
        let game = load(&game, ".".as_ref());
        game.and_then(|game| game.check()).unwrap_err().to_string()
    };
    let reference =
        refusal(|game| game["vars"]["boss"] = json!({"type": {"ref": "clerk"}, "saved": true}));
    assert!(
        reference.contains("a reference cannot be saved"),
        "{reference}"
    );
    let attr = refusal(|game| {
        game["kinds"]["clerk"]["attrs"]["hp"] = json!({"type": "u8", "saved": true})
    });
    assert!(attr.contains("an attribute cannot be saved"), "{attr}");
}

#[test]
fn recordings_cut_the_power_and_start_from_a_file_on_every_player() {
    let studio = Studio::new();
    let cartridge = Cartridge::of(&game());
    let tests = studio.0.path().join("emu-tests");
    std::fs::create_dir(&tests).unwrap();
    std::fs::write(tests.join("two.sav"), cartridge.battery_after(2)).unwrap();
    let text = "battery two.sav\nram 5\nwait 1\nexpect score == 605\npress a+b\npress a\npower\n\
                hold a+b 1\nexpect score == 1205\nreset\npress select\nexpect score == 1205\npower\nwait 1\n\
                expect found == 0\n";
    std::fs::write(tests.join("resume.rec"), text).unwrap();
    assert_eq!(
        Recording::load(tests.join("resume.rec")).unwrap().ticks(),
        9
    );
    let suite = Suite::new(&cartridge.game, &tests).report_folder(studio.0.path().join("report"));
    suite.lockstep(true).nestopia().assert();
}
