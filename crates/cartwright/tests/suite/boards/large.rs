//! A game of commercial size: 120 rooms, 12 sets of tiles, and over 100 KB of scripts and tables.

use super::*;
use crate::both::song;
use cartwright_emu::{Recording, Suite};
use cartwright_script::Buttons;
use serde_json::Map;

const ROOMS: usize = 120;
const SETS: usize = 12;
const BLOCKS: usize = 48;
const READS: usize = 40;
/// Each room reads its tables in its first frames, and then waits for Right.
const SETTLED: usize = 5;

/// A walled room with a few things on its floor.
fn block(room: usize, column: usize, row: usize) -> usize {
    let is_wall = [0, 15].contains(&column) || [0, 14].contains(&row);
    match noise(&[room, column, row]) {
        _ if is_wall => 1,
        luck if luck % 16 == 0 => 2 + luck / 16 % (BLOCKS - 2),
        _ => 0,
    }
}

fn pixel(room: usize, x: usize, y: usize) -> u8 {
    let corner = x / 8 % 2 + y / 8 % 2 * 2;
    let pattern = (room % SETS * BLOCKS + block(room, x / 16, y / 16)) * 4 + corner;
    INKS[shade(pattern, x, y)]
}

fn value(room: usize, table: usize, index: usize) -> usize {
    noise(&[room, table, index]) % 256
}

/// What `sum` is once a room has settled.
fn expected_sum(room: usize) -> i32 {
    let reads = (0..READS).map(|read| value(room, read % 2, room + read));
    (reads.sum::<usize>() + 1000) as i32
}

fn game(studio: &Studio, rooms: usize) -> Json {
    let (mut tables, mut scenes) = (Map::new(), Vec::new());
    for room in 0..rooms {
        let background = format!("room{room}.png");
        studio.paint(&background, [256, 240], |x, y| Some(pixel(room, x, y)));
        for table in 0..2 {
            let values = (0..256).map(|index| value(room, table, index));
            tables.insert(format!("t{room}_{table}"), values.collect());
        }
        let mut actions = vec![set("sum", 0), set("room", room)];
        for read in 0..READS {
            let index = json!({"add": [{"var": "room"}, read]});
            actions.push(add("sum", entry(&format!("t{room}_{}", read % 2), index)));
        }
        actions.extend([
            json!({"spawn": {"kind": "helper", "actions": [{"call": {"script": "bonus", "args": [1000]}}, "despawn"]}}),
            json!({"wait_until": {"pressed": {"buttons": ["right"]}}}),
            json!({"enter_scene": format!("room{}", (room + 1) % rooms)}),
        ]);
        actions.extend((room == 0).then(|| json!({"play_music": "tune"})));
        actions.rotate_right(usize::from(room == 0));
        let objects = json!([{"kind": "keeper", "actions": actions}]);
        scenes.push(
            json!({"name": format!("room{room}"), "background": background, "objects": objects}),
        );
    }
    json!({
        "vars": {"sum": {"type": "u16"}, "room": {"type": "u8"}},
        "tables": tables,
        "music": {"tune": song()},
        "kinds": {"keeper": {"max": 1}, "helper": {"max": 2}},
        "scripts": {"bonus": {"args": [{"points": "u16"}], "actions": [{"wait_frames": 2}, add("sum", json!({"arg": "points"}))]}},
        "scenes": scenes,
    })
}

fn walk(both: &mut Both, rooms: std::ops::Range<usize>, mut look: impl FnMut(&Both, usize)) {
    for room in rooms {
        assert_eq!(both.run(SETTLED).var("sum").unwrap(), expected_sum(room));
        look(both, room);
        both.step([Buttons::RIGHT, Buttons::NONE]);
    }
}

fn assert_shown(both: &Both, room: usize) {
    let picture = both.picture();
    let mut places = (0..240).flat_map(|y| (0..256).map(move |x| (x, y)));
    let wrong = places.find(|&(x, y)| picture.pixel(x, y) != pixel(room, x, y));
    assert_eq!(wrong, None, "in room {room}");
}

#[test]
fn thirty_rooms_show_rightly_and_match_the_simulator_on_both_boards() {
    let studio = Studio::new();
    let game = game(&studio, 30);
    for board in BANKED_BOARDS {
        walk(
            &mut studio.run(&on_board(board, &game)),
            0..30,
            assert_shown,
        );
    }
}

#[test]
fn a_plain_room_costs_about_100_bytes() {
    let studio = Studio::new();
    let scenes = (0..60).map(|room| {
        let background = format!("room{room}.png");
        // One set of tiles, and eight of its blocks.
        studio.paint(&background, [256, 240], |x, y| {
            let corner = x / 8 % 2 + y / 8 % 2 * 2;
            Some(INKS[shade(block(room, x / 16, y / 16) % 8 * 4 + corner, x, y)])
        });
        json!({"name": background, "background": background})
    });
    let scenes: Vec<Json> = scenes.collect();
    let used = |rooms: usize| {
        let rom = studio.build(&json!({"kinds": {}, "scenes": scenes[..rooms]}));
        rom.budget().prg.used
    };
    let each = (used(60) - used(20)) / 40;
    assert!(each <= 110, "a room costs {each} bytes");
}

/// `CARTWRIGHT_MESEN` may name a Mesen core, to play it there too.
#[test]
#[ignore = "takes a minute"]
fn the_whole_game_is_right_on_every_emulator_and_after_a_reset_in_any_bank() {
    let studio = Studio::new();
    let game = game(&studio, ROOMS);
    let tests = studio.0.path().join("emu-tests");
    for board in BANKED_BOARDS {
        let game = on_board(board, &game);
        let rom = studio.build(&game);
        let parts = rom.budget().prg.parts.iter();
        let scripts = parts.filter(|part| ["bytecode", "tables and paths"].contains(&&*part.name));
        assert!(scripts.map(|part| part.used).sum::<usize>() > 100 * 1024);

        let mut both = studio.play(&game, &rom);
        let mut recording = String::from("ram 9\n");
        walk(&mut both, 0..ROOMS, |both, room| {
            assert_shown(both, room);
            let golden = tests.join(format!("golden/tour/room{room}.png"));
            both.picture().save(golden).unwrap();
            let sum = expected_sum(room);
            recording +=
                &format!("wait {SETTLED}\ncapture room{room}\nexpect sum == {sum}\nhold right 1\n");
        });
        recording += &format!(
            "wait 2\nreset\nwait {SETTLED}\nexpect sum == {}\n",
            expected_sum(0)
        );
        let recording = Recording::parse(&recording).unwrap();
        recording.save(tests.join("tour.rec")).unwrap();
        let loaded = studio.game(&game);
        let suite = || Suite::new(&loaded, &tests).report_folder(studio.0.path().join("report"));
        suite().nestopia().assert();
        if let Some(mesen) = std::env::var_os("CARTWRIGHT_MESEN") {
            suite().core(mesen).assert();
        }
        assert_resets_from_every_bank(&studio, &game, &rom);
    }
}

/// Presses reset in the middle of a tick, the first time that each bank is mapped.
fn assert_resets_from_every_bank(studio: &Studio, game: &Json, rom: &Rom) {
    let bank = usize::from(rom.symbol("bank").unwrap());
    let mut unseen: Vec<_> = rom
        .budget()
        .banks
        .iter()
        .filter(|it| !it.is_fixed)
        .collect();
    let mut console = studio.play(game, rom).console;
    for tick in 0..ROOMS * (SETTLED + 1) {
        let pad = [Buttons::NONE, Buttons::RIGHT][usize::from(tick % (SETTLED + 1) == SETTLED)];
        let is_new = |it: &cartwright_emu::Instruction| {
            let found = unseen
                .iter()
                .position(|bank_of| bank_of.number == usize::from(it.ram[bank]));
            // The switch ends with the first `rts` after the variable changes.
            found
                .filter(|_| it.opcode == 0x60)
                .map(|index| unseen.remove(index))
                .is_some()
        };
        for mut console in console.step_forking([pad, Buttons::NONE], is_new).unwrap() {
            console.reset().unwrap();
            let mut both = Both {
                console,
                ..studio.play(game, rom)
            };
            walk(&mut both, 0..2, assert_shown);
        }
    }
    assert!(unseen.is_empty(), "{unseen:?} were never mapped");
}
