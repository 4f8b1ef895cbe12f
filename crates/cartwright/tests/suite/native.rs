//! What becomes native code, and how the tool shows it. The other suites check what that code does.

use crate::both::{Both, load};
use crate::support::cartwright;
use cartwright_compile::{Options, Rom, build};
use serde_json::{Value as Json, json};
use std::{fs, path::Path};
use tempfile::TempDir;

/// Line 5 runs in every frame of the first scene, and line 6 in one. The second scene's is line 9.
const GAME: &str = r#"{"format": 1, "vars": {"total": {"type": "u16"}},
"kinds": {"ball": {"max": 2, "attrs": {"px": {"type": "u16"}}}, "clock": {"max": 1}},
"scenes": [{"name": "first", "objects": [
{"kind": "ball", "actions": [{"loop": [
    {"add": {"attr": "px", "value": {"mul": ["x", 3]}}}, {"wait_frames": 1}]}], "at": [7, 0]},
{"kind": "clock", "actions": [{"wait_frames": 9}, {"set": {"place": {"var": "total"}, "value": 5}}, {"wait_frames": 1}, {"enter_scene": "second"}]}]},
{"name": "second", "objects": [
{"kind": "ball", "actions": [{"loop": [
    {"add": {"place": {"var": "total"}, "value": "y"}}, {"wait_frames": 1}]}], "at": [0, 2]}]}]}"#;

fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("game.json"), GAME).unwrap();
    folder
}

fn rom(game: &Json) -> Rom {
    build(&load(game, Path::new(".")).unwrap(), &Options::default()).unwrap()
}

fn native_bytes(rom: &Rom) -> usize {
    let instructions = rom.debug().native.iter().flat_map(|it| &it.instructions);
    instructions.map(|it| usize::from(it.len)).sum()
}

fn budget(args: &[&str]) -> Json {
    let args = [&["budget", "game.json", "--json"], args].concat();
    serde_json::from_str(&cartwright(folder(), &args).succeeds()).unwrap()
}

fn row<'a>(rows: &'a Json, source: &str) -> Option<&'a Json> {
    rows.as_array()
        .unwrap()
        .iter()
        .find(|row| row["source"] == source)
}

#[test]
fn size_keeps_every_script_as_bytecode() {
    let mut game: Json = serde_json::from_str(GAME).unwrap();
    assert!(native_bytes(&rom(&game)) > 0);
    game["settings"] = json!({"optimize": "size"});
    assert_eq!(native_bytes(&rom(&game)), 0);
    game["settings"] = json!({"optimize": "sped"});
    let error = load(&game, Path::new(".")).unwrap_err().to_string();
    assert!(error.contains("`speed`"), "{error}");
}

#[test]
fn budget_gives_each_line_its_scene_and_says_what_is_native() {
    let report = budget(&["--frames", "30"]);
    let lines = &report["run"]["lines"];
    let facts = |line: usize| {
        let row = row(lines, &format!("game.json:{line}")).unwrap();
        (
            row["scene"].as_str().unwrap(),
            row["native"].as_f64().unwrap(),
        )
    };
    assert_eq!(
        [facts(5), facts(6), facts(9)],
        [("first", 1.0), ("first", 0.0), ("second", 1.0)]
    );
    let native = report["native"].as_array().unwrap();
    assert!(
        native.iter().all(|script| script["name"] == "ball"),
        "{native:?}"
    );
}

#[test]
fn one_frame_is_broken_down_to_the_cycle() {
    let sleeping = &budget(&["--in-frame", "5"])["frame"];
    let waking = &budget(&["--frames", "30", "--in-frame", "10"])["frame"];
    assert!(row(&sleeping["lines"], "game.json:6").is_none());
    assert!(row(&waking["lines"], "game.json:6").is_some());
    let spent = waking["lines"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row["worst"].as_u64().unwrap());
    assert_eq!(spent.sum::<u64>(), waking["cycles"]);
    let error = cartwright(
        folder(),
        &["budget", "game.json", "--frames", "3", "--in-frame", "4"],
    )
    .fails(1);
    assert!(
        error.contains("there is no frame 4: the run ends after frame 3"),
        "{error}"
    );
}

#[test]
fn the_listing_and_the_debug_file_map_native_code_to_its_lines() {
    let folder = folder();
    let listing = cartwright(&folder, &["disasm", "game.json"]).succeeds();
    let native = listing.split("ball, native:").nth(1).unwrap();
    let sum = native
        .split("; game.json:5")
        .skip(1)
        .find(|code| code.contains("adc"));
    assert!(sum.is_some_and(|code| code.contains("ball_px")), "{native}");

    let rom = cartwright::Project::locate(folder.path().join("game.json"))
        .unwrap()
        .build()
        .unwrap();
    let (dbg, code) = (&rom.debug().dbg, &rom.debug().native[0].instructions);
    let field = |record: &str, name: &str| {
        record
            .split([',', '\t'])
            .find_map(|it| it.strip_prefix(name))
            .map(str::to_owned)
    };
    let record = |kind: &str, name: &str, value: &str| {
        dbg.lines()
            .filter(|it| it.starts_with(kind) && field(it, name).as_deref() == Some(value))
            .collect::<Vec<_>>()
    };
    let file = dbg
        .lines()
        .find(|it| it.starts_with("file") && it.contains("game.json"))
        .unwrap();
    let lines = record("line", "file=", &field(file, "id=").unwrap());
    let spans = lines
        .iter()
        .filter(|it| field(it, "line=").unwrap() == "5")
        .filter_map(|it| field(it, "span="));
    let covered: Vec<_> = (spans.collect::<Vec<_>>().join("+").split('+'))
        .map(|span| {
            let number = |name| {
                field(record("span", "id=", span)[0], name)
                    .unwrap()
                    .parse::<u32>()
                    .unwrap()
            };
            let start =
                rom.debug().symbols.segments()[number("seg=") as usize].start + number("start=");
            start..start + number("size=")
        })
        .collect();
    let of_the_sum: Vec<_> = code.iter().filter(|it| it.source.line == 5).collect();
    assert!(of_the_sum.len() > 5);
    assert!(
        of_the_sum
            .iter()
            .all(|it| covered.iter().any(|span| span.contains(&it.address.into())))
    );
}

/// A game with `filler` bytes of tables, a script that 8 objects run and a larger one that one does.
fn crowded(filler: usize) -> Json {
    let sums = |count: usize| {
        (0..count)
            .map(|n| json!({"add": {"attr": "n", "value": {"mul": ["x", 2 * n + 3]}}}))
            .collect::<Vec<_>>()
    };
    let forever = |count| json!([{"loop": [{"sequence": sums(count)}, {"wait_frames": 1}]}]);
    let names: Vec<String> = (0..filler / 250).map(|table| format!("t{table}")).collect();
    let reads: Vec<_> = names.iter().map(|name| json!({"set": {"place": "x", "value": {"table": {"table": name, "index": "y"}}}})).collect();
    let attrs = json!({"n": {"type": "u16"}});
    let mut game = json!({
        "format": 1,
        "kinds": {"hot": {"max": 8, "attrs": attrs}, "warm": {"max": 1, "attrs": attrs}, "cold": {"max": 1}},
        "scenes": [{"name": "only", "objects": [
            {"kind": "hot", "at": [1, 0], "actions": forever(4)},
            {"kind": "warm", "at": [1, 0], "actions": forever(60)},
            {"kind": "cold", "actions": reads},
        ]}],
    });
    names
        .iter()
        .for_each(|name| game["tables"][name] = (0..250).collect());
    game
}

#[test]
fn the_coldest_code_gives_way_before_the_board_does() {
    let natives = |rom: &Rom| {
        std::collections::BTreeSet::from_iter(rom.debug().native.iter().map(|it| it.name.clone()))
    };
    let roomy = rom(&crowded(0));
    assert_eq!(Vec::from_iter(natives(&roomy)), ["hot", "warm"]);
    assert!(!roomy.debug().is_cramped);

    let game = crowded(27_000);
    let cramped = rom(&game);
    assert_eq!(cramped.budget().board, "NROM");
    assert_eq!(Vec::from_iter(natives(&cramped)), ["hot"]);
    assert!(cramped.debug().is_cramped);
    let mut both = Both::new(&load(&game, Path::new(".")).unwrap());
    // Each frame adds x = 1 times 3 + 5 + 7 + 9.
    assert_eq!(both.run(2).objects().next().unwrap().attr("n").unwrap(), 48);
}

#[test]
fn a_loop_that_no_bank_could_hold_stays_bytecode() {
    let mut game = crowded(0);
    game["settings"] = json!({"board": "UNROM"});
    let round = &mut game["scenes"][0]["objects"][1]["actions"][0]["loop"][0];
    *round = json!({"sequence": vec![round.clone(); 6]});
    let rom = rom(&game);
    let natives = rom.debug().native.iter().map(|it| &it.name);
    assert_eq!(Vec::from_iter(natives), ["hot"]);
    assert!(rom.debug().is_cramped);
}

#[test]
fn native_code_first_planned_without_banks_is_the_same_as_if_planned_with_them() {
    let mut game = crowded(34_000);
    // It leaves native code for the spawn, so with banks it must keep its caller's.
    let sums = [3, 5, 7].map(|by| json!({"add": {"place": "y", "value": {"mul": ["x", by]}}}));
    game["scripts"] = json!({"breed": {"actions": [sums, {"spawn": {"kind": "cold"}}]}});
    let call = json!({"call": {"script": "breed"}});
    game["scenes"][0]["objects"][0]["actions"][0]["loop"][0] = json!([call, call]);
    game["settings"] = json!({"board": "MMC3"});
    let mut never_flat = Options::default();
    never_flat.bank_bytes = Some(0x4000);
    let direct = build(&load(&game, Path::new(".")).unwrap(), &never_flat).unwrap();
    let mut natives = direct.debug().native.iter();
    let script = natives.find(|it| it.name == "script breed").unwrap();
    assert!(script.instructions.iter().any(|it| it.name == "pha"));
    assert!(rom(&game).bytes() == direct.bytes());
}

#[test]
fn native_code_takes_no_ram() {
    let mut game = crowded(0);
    let for_speed = rom(&game).budget().ram.used;
    game["settings"] = json!({"optimize": "size"});
    assert!(for_speed <= rom(&game).budget().ram.used);
}

#[test]
fn an_error_of_the_assembler_is_never_taken_for_a_full_rom() {
    let game = json!({"format": 1, "kinds": {"post": {"max": 2}}, "scenes": [{"name": "only", "objects": [
        {"kind": "post", "actions": [{"wait_frames": 9}]}, {"kind": "post", "actions": [{"wait_frames": 9}]}]}]});
    let mut options = Options::default();
    // Only an unrolled loop uses this macro.
    options.patch = Some(("ldx #first + i\n".into(), "ldx #no_such_name\n".into()));
    let error = build(&load(&game, Path::new(".")).unwrap(), &options)
        .unwrap_err()
        .to_string();
    assert!(error.contains("no_such_name"), "{error}");
}
