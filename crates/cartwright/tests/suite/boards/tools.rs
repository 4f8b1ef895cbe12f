//! The debug files, `disasm`, `budget` and the profiler, on a game with banks.

use super::*;
use crate::support::cartwright;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::ZlibDecoder;
use std::fs;

/// Three scenes of 40 tables and 4,000 actions each. The game runs the last first, for ever.
fn studio() -> Studio {
    let studio = Studio::new();
    let mut game = choice::game(&studio, 3, 40);
    for scene in 0..3 {
        let actions = game["scenes"][scene]["objects"][0]["actions"]
            .as_array_mut()
            .unwrap();
        actions.extend((0..4000).map(|it| json!({"wait_frames": 2 + (it + scene) % 5})));
    }
    let first = &mut game["scenes"][0]["objects"][0]["actions"];
    first
        .as_array_mut()
        .unwrap()
        .insert(0, json!({"enter_scene": "screen2"}));
    let last = &mut game["scenes"][2]["objects"][0]["actions"];
    last.as_array_mut()
        .unwrap()
        .insert(0, json!({"call": {"script": "spin"}}));
    game["scripts"]["spin"]["actions"] =
        json!([{"repeat": {"times": 500, "actions": [{"seed": 77}, {"wait_frames": 1}]}}]);
    game["format"] = 1.into();
    fs::write(studio.0.path().join("game.json"), game.to_string()).unwrap();
    studio
}

#[test]
fn labels_and_listings_name_the_bank_that_holds_their_bytes() {
    let studio = studio();
    let dir = studio.0.path();
    cartwright(dir, &["build", "game.json", "-o", "game.nes"]).succeeds();
    let read = |name: &str| fs::read_to_string(dir.join(name)).unwrap();
    let (rom, mlb) = (fs::read(dir.join("game.nes")).unwrap(), read("game.mlb"));
    let offset_of = |label: &str| {
        let line = mlb.lines().find(|line| line.contains(label)).expect(label);
        usize::from_str_radix(line.split(':').nth(1).unwrap(), 16).unwrap()
    };
    let mut banks = std::collections::BTreeSet::new();
    for (scene, table) in (0..3).flat_map(|scene| (0..40).map(move |table| (scene, table))) {
        let label = format!("TABLE_t{scene}_{table}");
        let offset = offset_of(&format!(":{label}:"));
        assert_eq!(rom[16 + offset..][..2], [table, table + 1]);
        let nl = read(&format!("game.nes.{:X}.nl", offset / 0x4000));
        assert!(nl.contains(&format!("{:03X}#{label}#", offset % 0x1000)));
        banks.insert(offset / 0x4000);
    }
    assert!(banks.len() > 2);
    assert!(read("game.dbg").contains("name=\"BANK2\",start=0x008000"));

    let listing = cartwright(dir, &["disasm", "game.json"]).succeeds();
    let place = listing
        .lines()
        .rfind(|line| line.contains(" wait "))
        .unwrap()
        .trim();
    let (bank, address) = (&place[1..3], &place[4..8]);
    let [bank, address] = [bank, address].map(|it| usize::from_str_radix(it, 16).unwrap());
    let offset = bank * 0x4000 + address - 0x8000;
    assert!(bank > 0 && mlb.contains(&format!("P:{offset:04X}::wait {}", rom[16 + offset + 1])));
}

#[test]
fn budget_shows_each_bank_each_scenes_rom_and_the_cycles_of_a_script_in_a_later_bank() {
    let studio = studio();
    let budget = |more: &[&str]| {
        cartwright(studio.0.path(), &[&["budget", "game.json"], more].concat()).succeeds()
    };
    let report: Json = budget(&["--json", "--frames", "30"]).parse().unwrap();
    let banks = report["banks"].as_array().unwrap();
    let used = banks
        .iter()
        .map(|bank| bank["bytes"]["used"].as_u64().unwrap());
    assert_eq!(report["prg"]["used"], used.sum::<u64>());
    let tables = json!({"name": "tables and paths", "used": 40 * 256, "detail": ""});
    assert!(
        report["scenes"][1]["rom"]["parts"]
            .as_array()
            .unwrap()
            .contains(&tables)
    );
    let scripts = report["run"]["scripts"].as_array().unwrap();
    let spin = scripts
        .iter()
        .find(|script| script["name"] == "script spin")
        .unwrap();
    assert!(spin["mean"].as_f64().unwrap() > 20.0);

    let text = budget(&[]);
    for phrase in [
        "MMC3 cartridge",
        "Bank 1 ",
        "Bank 3 (fixed)",
        "ROM bytes of its own",
    ] {
        assert!(text.contains(phrase), "no `{phrase}` in:\n{text}");
    }
}

#[test]
fn trace_and_inspect_play_a_game_with_banks() {
    let studio = studio();
    let dir = studio.0.path();
    let trace =
        |on| cartwright(dir, &["trace", "game.json", "--frames", "9", "--on", on]).succeeds();
    assert_eq!(trace("rom"), trace("sim"));
    cartwright(
        dir,
        &["inspect", "game.json", "--frames", "9", "-o", "run.html"],
    )
    .succeeds();
    let page = fs::read_to_string(dir.join("run.html")).unwrap();
    let (_, index) = page.split_once("id=\"data-index\">").unwrap();
    let packed = BASE64_STANDARD
        .decode(index.split('<').next().unwrap())
        .unwrap();
    let index = std::io::read_to_string(ZlibDecoder::new(&packed[..])).unwrap();
    assert!(index.contains("screen2"));
}
