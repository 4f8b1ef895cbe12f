//! Banks made small, so that every way of going from one to another is taken.

use super::*;
use crate::both::{song, sound};
use cartwright_script::Buttons;

/// Enough bytecode to push what follows into another bank.
fn padding() -> Json {
    json!({"sequence": (0..70).map(|step| add("spent", json!({"random": step + 2}))).collect::<Json>()})
}

fn game() -> Json {
    let call = |script: &str| json!({"call": {"script": script}});
    json!({
        "vars": {"spent": {"type": "u16"}, "sum": {"type": "u16"}, "i": {"type": "u8", "init": 255}},
        "tables": {"small": [1, 2, 3], "words": (0..256).map(|it| it * 10).collect::<Json>()},
        "paths": {"bend": [[64, 70], [70, 70]]},
        "music": {"tune": song()},
        "sounds": {"blip": sound()},
        "kinds": {"boss": {"max": 1}, "imp": {"max": 3}},
        "scripts": {
            "inner": {"actions": [padding(), add("sum", entry("words", json!({"var": "i"})))]},
            "instant": {"actions": [call("inner"), padding(), add("sum", entry("small", json!({"var": "i"})))]},
            "nap": {"actions": [padding(), {"wait_frames": 2}, call("instant")]},
            "sleep": {"actions": [call("nap"), padding(), add("sum", 10)]},
        },
        "scenes": one_scene("boss", json!([
            {"play_music": "tune"},
            {"spawn": {"kind": "imp", "actions": [{"follow": {"path": "bend", "speed": 32}}, call("instant"), "despawn"]}},
            {"parallel": [call("sleep"), {"sequence": [padding(), {"wait_frames": 1}, call("sleep")]}]},
            add("sum", 100),
            {"loop": [{"repeat": {"times": 3, "actions": [padding(), call("instant")]}}, {"wait_frames": 1}]},
        ])),
    })
}

#[test]
fn scripts_call_fork_spawn_and_read_across_banks_while_music_keeps_time() {
    let (studio, game) = (Studio::new(), game());
    let sound_of = |both: &mut Both| {
        let mut writes = Vec::new();
        for _ in 0..40 {
            both.step([Buttons::NONE; 2]);
            writes.extend(
                both.console
                    .apu_writes()
                    .iter()
                    .map(|it| (it.address, it.value)),
            );
        }
        writes
    };
    let flat = sound_of(&mut studio.run(&game));
    for board in BANKED_BOARDS {
        let game = on_board(board, &game);
        let rom = studio.try_build(&game, Some(512)).unwrap();
        assert!(rom.budget().banks.len() > 4);
        let mut both = studio.play(&game, &rom);
        // `instant` adds 2,550 and 3. The sleepers end in frames 3 and 4; then the loop runs it thrice.
        let sums = both.track(4, |it| it.var("sum").unwrap());
        assert_eq!(sums, [0, 0, 2563, 2 * 2563 + 100 + 3 * 2553]);

        // The loop lags, so the NMI and its music keep falling among the switches.
        let banked = sound_of(&mut studio.play(&game, &rom));
        let common = flat.len().min(banked.len());
        assert!(common > 10 && flat[..common] == banked[..common]);
    }
}

#[test]
fn threads_that_stay_in_bank_0_take_no_ram_for_a_bank() {
    assert_gnats_take_no_ram_for_a_bank("size");
}

#[test]
fn nor_do_they_beside_native_code() {
    assert_gnats_take_no_ram_for_a_bank("speed");
}

fn assert_gnats_take_no_ram_for_a_bank(optimize: &str) {
    let studio = Studio::new();
    let ram = |gnats: usize| {
        let mut game = on_board("MMC3", &game());
        game["settings"]["optimize"] = optimize.into();
        game["kinds"]["gnat"] = json!({"max": gnats});
        let objects = game["scenes"][0]["objects"].as_array_mut().unwrap();
        objects.push(json!({"kind": "gnat", "actions": [every_frame(json!([add("spent", 1)]))]}));
        let rom = studio.try_build(&game, Some(512)).unwrap();
        studio.play(&game, &rom).run(8);
        let column = rom
            .debug()
            .ram
            .iter()
            .find(|block| block.name == "thread_bank");
        column.unwrap().len
    };
    assert_eq!(ram(40), ram(1));
}

/// What goes wrong in 60 frames, on a ROM whose runtime has `old` replaced by `new`.
fn symptom(old: &str, new: &str) -> Option<String> {
    let studio = Studio::new();
    let mut game = on_board("MMC3", &game());
    // It does little but switch, for longer than a frame, so that NMIs fall within switches.
    let reads = (0..20).map(|_| set("sum", entry("words", json!({"rem": ["frame", 256]}))));
    let busy = json!({"repeat": {"times": 9, "actions": reads.collect::<Json>()}});
    let objects = game["scenes"][0]["objects"].as_array_mut().unwrap();
    objects.push(json!({"kind": "imp", "actions": [every_frame(json!([busy]))]}));
    game["settings"]["optimize"] = "size".into();
    let game = studio.game(&game);
    let mut options = Options::default();
    (options.bank_bytes, options.patch) = (Some(512), Some((old.into(), new.into())));
    let rom = cartwright_compile::build(&game, &options).unwrap();
    let mut simulator = Simulator::new(&game).unwrap();
    let mut play = || {
        let options = cartwright_emu::Options::default().ram_seed(7).patience(30);
        let mut console = Console::boot_with(&rom, &options)?;
        for _ in 0..60 {
            simulator.step([Buttons::NONE; 2]).unwrap();
            if console.tick([Buttons::NONE; 2])? != simulator.snapshot() {
                return Ok(Some("wrong state".to_owned()));
            }
        }
        Ok(None)
    };
    play().unwrap_or_else(|error: cartwright_emu::Error| Some(error.to_string()))
}

#[test]
fn an_nmi_that_splits_a_switch_does_no_harm_and_would_if_it_did_not_mend_it() {
    let mends = "    sta MAPPER_BANK\n    restore_mapper_select\n.else";
    assert_eq!(symptom(mends, mends), None);
    let careless = "    sta MAPPER_BANK\n    ldx #6\n    stx MAPPER_SELECT\n.else";
    assert!(symptom(mends, careless).is_some());
}

#[test]
fn a_game_that_leaves_its_mapper_as_it_powered_on_fails_the_checker() {
    let symptom = symptom("sta MAPPER_MIRRORING", "bit $FFFF").unwrap();
    assert!(symptom.contains("`mapper-state`"), "{symptom}");
}
