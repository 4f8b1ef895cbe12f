//! Which board a game gets, what its header says, and what it is told if it does not fit.

use super::*;
use serde_json::Map;

/// `screens` of 256 tiles each, and in each scene `tables` of 256 bytes that only it reads.
pub(super) fn game(studio: &Studio, screens: usize, tables: usize) -> Json {
    let (mut declared, mut scenes) = (Map::new(), Vec::new());
    for screen in 0..screens {
        let name = format!("screen{screen}");
        studio.paint(&format!("{name}.png"), [256, 240], |x, y| {
            Some(INKS[shade(screen * 256 + (y / 8 * 32 + x / 8) % 256, x, y)])
        });
        let reads = (0..tables).map(|table| {
            let name = format!("t{screen}_{table}");
            declared.insert(
                name.clone(),
                (0..256).map(|it| (it + table) % 256).collect(),
            );
            add("sum", entry(&name, json!({"var": "sum"})))
        });
        let objects = json!([{"kind": "reader", "actions": reads.collect::<Json>()}]);
        scenes.push(json!({"name": name, "background": format!("{name}.png"), "objects": objects}));
    }
    json!({"vars": {"sum": {"type": "u8"}}, "tables": declared, "kinds": {"reader": {"max": 1}}, "scenes": scenes})
}

#[test]
fn a_game_gets_the_first_board_that_can_run_it() {
    let studio = Studio::new();
    let chosen = |screens, tables| {
        let rom = studio.build(&game(&studio, screens, tables));
        let header = &rom.bytes()[..16];
        assert_eq!(header[12], 2, "it suits both regions");
        assert_eq!(
            rom.bytes().len(),
            16 + 16_384 * usize::from(header[4]) + 8192 * usize::from(header[5])
        );
        (
            rom.budget().board.clone(),
            header[4],
            header[5],
            header[6] >> 4,
        )
    };
    assert_eq!(chosen(2, 1), ("NROM".into(), 2, 1, 0));
    assert_eq!(chosen(8, 1), ("CNROM".into(), 2, 4, 3));
    assert_eq!(chosen(9, 1), ("MMC3".into(), 2, 8, 4));
    assert_eq!(chosen(1, 130), ("MMC3".into(), 4, 1, 4));
}

#[test]
fn a_named_board_is_used_even_by_a_small_game() {
    let studio = Studio::new();
    let game = game(&studio, 1, 3);
    for (board, mapper, chr_ram) in [
        ("NROM", 0, 0),
        ("CNROM", 3, 0),
        ("UNROM", 2, 7),
        ("MMC3", 4, 0),
    ] {
        let game = on_board(board, &game);
        let rom = studio.build(&game);
        assert_eq!((rom.bytes()[6] >> 4, rom.bytes()[11]), (mapper, chr_ram));
        let mut both = studio.play(&game, &rom);
        // Each read adds `sum` and its table's number.
        assert_eq!(both.run(1).var("sum").unwrap(), 4);
        assert_eq!(both.picture().pixel(9, 0), INKS[shade(1, 9, 0)]);
    }
}

#[test]
fn a_game_too_big_for_its_board_is_told_who_uses_what_and_which_board_would_fit() {
    let studio = Studio::new();
    studio.refuses(
        &on_board("CNROM", &game(&studio, 3, 50)),
        &[
            "bytes of PRG ROM; the limit is 32768",
            "38400  tables and paths",
            "`screen2` (12800 tables and paths",
            "fits UNROM or MMC3",
        ],
    );
    studio.refuses(
        &on_board("NROM", &game(&studio, 3, 0)),
        &[
            "the one CHR bank of NROM",
            "256 background",
            "fits CNROM or UNROM or MMC3",
        ],
    );
    studio.refuses(
        &on_board("CNROM", &game(&studio, 9, 0)),
        &["4 CHR banks of CNROM", "fits UNROM or MMC3"],
    );
    let mut saving = on_board("UNROM", &game(&studio, 1, 0));
    saving["vars"]["sum"]["saved"] = true.into();
    studio.refuses(&saving, &["UNROM has no battery RAM", "fits MMC3"]);
}

/// Reads the last entry of each of some tables of 16 KB.
fn filling(tables: usize) -> Json {
    let names = (0..tables).map(|table| format!("t{table}"));
    let values = |table| {
        (0..16_384)
            .map(|it| noise(&[table, it]) % 256)
            .collect::<Json>()
    };
    let reads = names
        .clone()
        .map(|name| add("sum", entry(&name, json!({"var": "end"}))));
    json!({
        "vars": {"sum": {"type": "u16"}, "end": {"type": "u16", "init": 65_535}},
        "tables": names.zip((0..).map(values)).collect::<Map<_, _>>(),
        "kinds": {"reader": {"max": 1}},
        "scenes": one_scene("reader", reads.collect()),
    })
}

#[test]
#[ignore = "builds megabytes"]
fn each_board_can_be_filled_and_no_more() {
    let studio = Studio::new();
    for (board, tables, kb) in [("UNROM", 15, 256), ("MMC3", 31, 512)] {
        let game = on_board(board, &filling(tables));
        let rom = studio.build(&game);
        assert_eq!(usize::from(rom.bytes()[4]) * 16, kb);
        let sum: usize = (0..tables).map(|table| noise(&[table, 16_383]) % 256).sum();
        assert_eq!(
            studio.play(&game, &rom).run(1).var("sum").unwrap(),
            sum as i32
        );
    }
    studio.refuses(
        &on_board("UNROM", &filling(16)),
        &["the limit is 262144", "fits MMC3"],
    );
    studio.refuses(&filling(32), &["the limit is 524288", "`main`"]);
}
