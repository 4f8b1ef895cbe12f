//! The ROM reads walls several cells at a time, from tables that a full cartridge goes without.

use super::*;
use crate::{both::song, property::dice::Dice};
use cartwright_compile::{Options, Rom};
use cartwright_emu::Console;
use cartwright_script::Buttons;

const KINDS: usize = 6;

fn scattered(dice: &mut Dice, [columns, rows]: [i64; 2], gaps: usize) -> Vec<String> {
    let symbols = format!("#=o{}", " ".repeat(gaps));
    let mut cell = |_| char::from(dice.pick(symbols.as_bytes()));
    (0..rows)
        .map(|_| (0..columns).map(&mut cell).collect())
        .collect()
}

/// Leaps to a corner of a page or of the world, where it changes cells and is thrown about.
fn haunt(side: i64, size: [i64; 2], changes: bool) -> Json {
    let around = |middle: Json, reach: i64| json!({"add": [middle, {"sub": [{"random": 2 * reach}, reach]}]});
    let [x, y] = size.map(|cells| {
        let seam = json!({"min": [{"mul": [{"random": cells / 16 + 2}, 16 * side]}, cells * side]});
        json!({"max": [around(seam, 32), 0]})
    });
    let kick = |attr| json!({"set": {"attr": attr, "value": {"mul": [around(json!(0), 128), 20]}}});
    let change = |to: Json| {
        let set =
            json!({"set_cell": {"at": [around(json!("x"), 24), around(json!("y"), 24)], "to": to}});
        json!({"if": {"cond": {"eq": [{"random": 4}, 0]}, "then": [set]}})
    };
    let types = [Json::Null, Json::Null, json!("ground"), json!("ledge")];
    let changes: Vec<Json> = types.into_iter().filter(|_| changes).map(change).collect();
    let round =
        json!([kick("vx"), kick("vy"), {"move_body": {"gravity": {"random": 256}}}, wait(1)]);
    json!([{"loop": [
        {"move_to": {"x": x, "y": y, "frames": 0}},
        changes,
        {"repeat": {"times": 6, "actions": round}},
    ]}])
}

/// Each kind has a hitbox of its own, as that decides how its code is assembled.
fn haunted(seed: u64, side: i64, size: [i64; 2]) -> Json {
    let mut dice = Dice::new(seed);
    let longest = dice.pick(&[side + 1, 2 * side + 1, 128]);
    let actions = haunt(side, size, seed % 4 != 3);
    let names = Vec::from_iter((0..KINDS).map(|number| format!("body{number}")));
    let objects = names
        .iter()
        .map(|name| json!({"kind": name, "actions": actions}));
    let rows = scattered(&mut dice, size, 6 + longest as usize / 8);
    let mut game = stage(side as usize, &rows, objects.collect());
    for name in names {
        game["kinds"][name] = json!({
            "max": 1,
            "hitbox": ([0; 2].map(|_| dice.edgy(1, longest))),
            "hitbox_offset": ([0; 2].map(|_| dice.edgy(-128, 127))),
            "body": {"max_fall": dice.pick(&[100, 700, 1024, 2048])},
        });
    }
    game["settings"] = json!({"changed_cells": 48, "board": dice.pick(&["MMC3", "UNROM"])});
    game
}

fn assert_haunts_agree(game: &Json, seed: u64) {
    let stops = play(game).track(100, |simulator| {
        let sides = simulator.objects().map(|it| it.attr("touching").unwrap());
        sides.filter(|&sides| sides != 0).count()
    });
    assert!(stops.iter().sum::<usize>() > 10, "seed {seed}");
}

fn assert_random_hitboxes_agree(seeds: Range<u64>) {
    for seed in seeds {
        let size = [[32, 32], [37, 21], [16, 49]][seed as usize % 3];
        assert_haunts_agree(&haunted(seed, [16, 8][seed as usize % 2], size), seed);
    }
}

#[test]
fn hitboxes_of_any_size_and_offset_agree_at_the_edges_of_pages_and_worlds() {
    assert_random_hitboxes_agree(0..4);
}

#[test]
#[ignore = "takes minutes"]
fn many_more_hitboxes_agree() {
    assert_random_hitboxes_agree(4..150);
}

/// A row of 33 chunks with 8-pixel cells takes over half of the table of pages, so the second is left out.
#[test]
fn bodies_agree_in_the_part_of_a_world_that_has_no_stored_walls() {
    assert_haunts_agree(&haunted(0, 8, [33 * 32, 40]), 0);
}

fn wall_bytes(rom: &Rom) -> usize {
    let mut parts = rom.budget().prg.parts.iter();
    let walls = parts.find(|part| part.name.starts_with("walls"));
    walls.map_or(0, |part| part.used)
}

#[test]
fn walls_are_stored_once_for_each_different_page_and_only_for_speed() {
    let falling = json!([hero(
        [0, 0],
        json!([every_frame(json!({"move_body": {"gravity": 64}}))])
    )]);
    let stored = |game: &Json| wall_bytes(&rom_in(&art(), game));
    // Of 4 by 3 pages, those on the right see the wall, and the last of them sees it end.
    assert_eq!(stored(&field(falling.clone())), 3 * 256);
    assert_eq!(stored(&field(json!([hero([0, 0], json!([]))]))), 0);
    let mut small = field(falling.clone());
    small["settings"] = json!({"optimize": "size"});
    assert_eq!(stored(&small), 0);

    let full = stage(16, &scattered(&mut Dice::new(1), [16 * 64, 16], 9), falling);
    let rom = rom_in(&art(), &full);
    assert_eq!((&*rom.budget().board, wall_bytes(&rom)), ("NROM", 0));
    assert!(!rom.debug().native.is_empty());
}

/// Whether a game that does little but read walls, for longer than a frame, goes as its simulator does.
fn survives_nmis(board: &str, bank_bytes: usize, (old, new): (&str, &str)) -> bool {
    let kick = |attr| json!({"set": {"attr": attr, "value": {"mul": [{"sub": [{"random": 2}, 1]}, 4096]}}});
    let both_ways = |attr| json!([kick(attr), {"add": {"attr": attr, "value": 2048}}]);
    let round = json!([both_ways("vx"), both_ways("vy"), {"move_body": {}}]);
    let busy = every_frame(json!({"repeat": {"times": 200, "actions": round}}));
    let objects = json!([hero([100, 100], json!([{"play_music": "tune"}, busy]))]);
    let mut rows = scattered(&mut Dice::new(2), [32, 32], 30);
    rows[31] = "#".repeat(32);
    let (folder, mut game) = (art(), stage(8, &rows, objects));
    merge(
        &mut game,
        json!({"music": {"tune": song()}, "settings": {"board": board}}),
    );
    let game = load(&game, folder.path()).unwrap();
    let mut options = Options::default();
    (options.bank_bytes, options.patch) = (Some(bank_bytes), Some((old.into(), new.into())));
    let rom = cartwright_compile::build(&game, &options).unwrap();
    let mut simulator = Simulator::new(&game).unwrap();
    let patient = cartwright_emu::Options::default().patience(30);
    let Ok(mut console) = Console::boot_with(&rom, &patient) else {
        return false;
    };
    // Few NMIs fall where they can do harm, so it takes many.
    (0..400).all(|_| {
        simulator.step([Buttons::NONE; 2]).unwrap();
        console
            .tick([Buttons::NONE; 2])
            .is_ok_and(|state| state == simulator.snapshot())
    })
}

#[test]
fn an_nmi_that_falls_within_a_look_at_walls_maps_their_bank_again() {
    let mends = "ldx peeked_bank";
    for board in ["MMC3", "UNROM"] {
        assert!(survives_nmis(board, 512, (mends, mends)), "{board}");
        assert!(!survives_nmis(board, 512, (mends, "ldx #$FF")), "{board}");
    }
}

#[test]
fn an_nmi_that_falls_within_the_first_load_keeps_its_bank() {
    let mends = "dec peeked_bank";
    // Banks so small that what the scene loads is not in the first.
    assert!(survives_nmis("UNROM", 64, (mends, mends)));
    assert!(!survives_nmis("UNROM", 64, (mends, "")));
}
