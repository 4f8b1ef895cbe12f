//! `trace` and `budget`.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::sample;
use crate::support::cartwright;

/// The trace's lines, once the simulator and the ROM have printed the same ones.
fn trace(dir: &TempDir, args: &[&str]) -> Vec<Value> {
    let on = |engine| {
        cartwright(
            dir,
            &[&["trace", "game.json", "--on", engine], args].concat(),
        )
    };
    let text = on("sim").succeeds();
    assert_eq!(on("rom").succeeds(), text);
    text.lines()
        .map(|l| serde_json::from_str(l).unwrap())
        .collect()
}

#[test]
fn a_trace_has_frame_0_and_each_frame_after() {
    let dir = sample::folder();
    assert_eq!(trace(&dir, &["--frames", "0"]).len(), 1);
    let lines = trace(&dir, &["--frames", "27"]);
    assert_eq!(lines.len(), 28);
    let spark = json!({"id": 2, "kind": "spark", "x": 44, "y": 100, "attrs": {}});
    assert_eq!(lines[3]["objects"][2], spark);
    assert_eq!(
        [26, 27].map(|frame| &lines[frame]["state"]["score"]),
        [0, 5]
    );
}

#[test]
#[ignore = "emulates one tick of about 1,600 video frames"]
fn a_trace_waits_for_the_longest_repeat() {
    let dir = TempDir::new().unwrap();
    let count =
        json!({"repeat": {"times": 65_535, "actions": [{"add": {"attr": "rounds", "value": 1}}]}});
    let game = json!({
        "format": 1,
        "kinds": {"counter": {"max": 1, "attrs": {"rounds": {"type": "u16"}}}},
        "scenes": [{"name": "main", "objects": [{"kind": "counter", "actions": [count]}]}],
    });
    std::fs::write(dir.path().join("game.json"), game.to_string()).unwrap();
    let lines = trace(&dir, &["--frames", "1"]);
    assert_eq!(lines[1]["objects"][0]["attrs"]["rounds"], 65_535);
}

#[test]
fn a_trace_ends_with_the_game_unless_a_reset_follows() {
    let dir = sample::folder();
    let lines = trace(&dir, &["--recording", "win"]);
    assert_eq!((lines.len(), &lines[41]["status"]), (42, &json!("won")));
    assert_eq!(trace(&dir, &["-r", "win", "--frames", "5"]).len(), 6);
    sample::write(&dir, "again.rec", "press a\nwait 1\nreset\nwait 2");
    let lines = trace(&dir, &["-r", "again.rec"]);
    let frames: Vec<_> = lines.iter().map(|line| &line["frame"]).collect();
    assert_eq!(frames, [0, 1, 1, 1, 1, 2]);
}

#[test]
fn a_trace_needs_a_length_and_a_recording_that_exists() {
    let dir = sample::folder();
    cartwright(&dir, &["trace", "game.json"]).fails(2);
    let error = cartwright(&dir, &["trace", "game.json", "-r", "lose"]).fails(1);
    assert!(error.contains("lose"), "{error}");
}

#[test]
fn a_budget_without_a_run_has_only_what_is_known_at_build_time() {
    let dir = sample::folder();
    let text = cartwright(&dir, &["budget", "game.json", "--json"]).succeeds();
    let budget: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(budget["scenes"][0]["sprites"]["used"], 2);
    assert_eq!(budget["ram"]["limit"], 2048);
    let map = budget["ram_map"].as_array().unwrap();
    let bytes = map.iter().map(|block| block["bytes"].as_u64().unwrap());
    assert_eq!(bytes.sum::<u64>(), budget["ram"]["used"]);
    let fired = map.iter().find(|b| b["name"] == "launcher_fired").unwrap();
    assert_eq!(
        (&fired["bytes"], &fired["scenes"]),
        (&json!(2), &json!(["yard"]))
    );
    assert!(budget.get("run").is_none());
}

#[test]
fn a_budget_with_a_recording_adds_what_the_run_cost() {
    let dir = sample::folder();
    let args = ["budget", "game.json", "--recording", "win"];
    let text = cartwright(&dir, &[&args[..], &["--json"]].concat()).succeeds();
    let run = &serde_json::from_str::<Value>(&text).unwrap()["run"];
    assert_eq!(
        [&run["frames"], &run["lag_frames"], &run["dropped_spawns"]],
        [41, 0, 1]
    );
    assert_eq!(run["sprites_on_a_line"], json!({"most": 2, "frame": 11}));
    let sparks = json!({"kind": "spark", "max": 2, "most": 2, "frame": 11});
    assert_eq!(run["pools"][1], sparks);

    assert_eq!(run["loading_frames"], 0);

    let scripts = run["scripts"].as_array().unwrap();
    let shares: f64 = scripts.iter().map(|s| s["mean"].as_f64().unwrap()).sum();
    let whole = run["cycles"]["mean"].as_f64().unwrap();
    assert!((shares / whole - 1.0).abs() < 0.02, "{shares} of {whole}");
    // The firing script sleeps between its shots.
    let firing = |s: &&Value| {
        s["source"]
            .as_str()
            .is_some_and(|s| s.starts_with("game.json:9:"))
    };
    let firing = scripts.iter().find(firing).unwrap();
    assert_eq!(firing["worst_frame"].as_u64().unwrap() % 10, 1);

    let tables = cartwright(&dir, &args).succeeds();
    let tables = tables.split_whitespace().collect::<Vec<_>>().join(" ");
    for row in [
        "Scene yard",
        "Sprites at worst 2 64 62",
        "Dropped spawns 1",
        "spark 2 2 11",
    ] {
        assert!(tables.contains(row), "{row} is not in {tables}");
    }
}

#[test]
fn a_frames_cycles_are_shared_out_among_the_lines_that_ran() {
    let dir = sample::folder();
    let project = cartwright::Project::locate(dir.path().join("game.json")).unwrap();
    let game = project.load().unwrap();
    let rom = project.compile(&game).unwrap();
    let mut profiler =
        cartwright::profile::Profiler::boot(&game, &rom, &Default::default()).unwrap();
    for frame in 1..=27 {
        profiler.play(Default::default()).unwrap();
        let spent = |wanted: u32| {
            let mut charged = profiler.lines().filter(|(_, cycles)| *cycles > 0);
            charged.any(|(line, _)| line.source.as_ref().is_some_and(|at| at.line == wanted))
        };
        // Line 10 spawns, and line 12 scores.
        assert_eq!(
            (spent(10), spent(12)),
            (frame % 10 == 1, frame == 27),
            "frame {frame}"
        );
        // A wait loop is known for one only after its first round.
        let total: u32 = profiler.lines().map(|(_, cycles)| cycles).sum();
        assert!(total.abs_diff(profiler.console().cost().busy_cycles) < 40);
    }
}
