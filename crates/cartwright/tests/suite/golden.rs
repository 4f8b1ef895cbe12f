//! `test`, `accept`, `import` and `capture`.

use std::fs;

use cartwright::emu::Picture;
use tempfile::TempDir;

use crate::support::{cartwright, command, finish};

const GAME: &str = r#"{
  "format": 1,
  "state": {"score": {"type": "u8"}},
  "kinds": {"clock": {"max": 1}},
  "scenes": [{"name": "only", "objects": [{"kind": "clock", "actions": [{"loop": [
    {"wait_frames": 10}, {"trigger_state_change": {"add": {"state": "score", "value": 1}}}
  ]}]}]}]
}"#;

fn project() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("game.json"), GAME).unwrap();
    fs::create_dir(folder.path().join("emu-tests")).unwrap();
    let recording = "capture start\nwait 21\nexpect score == 2\ncapture later\nwait 9";
    fs::write(folder.path().join("emu-tests/count.rec"), recording).unwrap();
    folder
}

#[test]
fn goldens_are_accepted_one_at_a_time_or_together_but_not_in_ci() {
    let folder = project();
    let run = |args: &[&str]| cartwright(&folder, args);
    let in_ci = |args: &[&str]| finish(command(&folder).env("CI", "true").args(args));
    in_ci(&["test", "game.json"]).fails(1);
    assert!(
        folder
            .path()
            .join("target/cartwright/report/index.html")
            .exists()
    );
    assert!(!folder.path().join("emu-tests/golden").exists());

    run(&["test", "game.json"]).fails(1);
    assert!(
        in_ci(&["accept", "game.json"])
            .fails(1)
            .contains("CI is set")
    );
    assert!(
        run(&["accept", "game.json", "--only", "count/sta"])
            .fails(1)
            .contains("nothing named")
    );
    assert_eq!(
        run(&["accept", "game.json", "--only", "count/start"]).succeeds(),
        "accepted count/start.png\n"
    );
    assert_eq!(
        run(&["accept", "game.json", "--reject"]).succeeds(),
        "rejected count/later.png\n"
    );
    run(&["test", "game.json"]).fails(1);
    assert_eq!(
        run(&["accept", "game.json"]).succeeds(),
        "accepted count/later.png\n"
    );

    let passed = in_ci(&["test", "game.json", "--lockstep"]);
    assert_eq!(passed.stderr, "", "a pipe gets no progress");
    assert_eq!(
        passed.succeeds(),
        "ok      count (embedded)\n1 passed, 0 failed\n"
    );
}

#[test]
fn any_rom_can_be_tested_and_a_damaged_one_is_named() {
    let folder = project();
    let run = |args: &[&str]| cartwright(&folder, args);
    run(&["build", "game.json", "-o", "plain.nes"]).succeeds();
    fs::write(
        folder.path().join("emu-tests/count.rec"),
        "wait 20\ncapture on",
    )
    .unwrap();
    run(&["test", "plain.nes"]).fails(1);
    run(&["accept", "plain.nes"]).succeeds();
    run(&["test", "plain.nes"]).succeeds();

    let rom = fs::read(folder.path().join("plain.nes")).unwrap();
    fs::write(folder.path().join("short.nes"), &rom[..100]).unwrap();
    assert!(
        run(&["test", "short.nes"])
            .fails(1)
            .starts_with("error: short.nes: the ROM is cut short")
    );
}

#[test]
fn importing_overwrites_nothing() {
    let folder = project();
    let run = |args: &[&str]| cartwright(&folder, args);
    let frames = "|0|........|||\n".repeat(30) + &"|0|R.......|||\n".repeat(5);
    fs::write(
        folder.path().join("count.fm2"),
        format!("version 3\n{frames}"),
    )
    .unwrap();
    assert!(
        run(&["import", "count.fm2", "game.json"])
            .fails(1)
            .contains("count.rec exists")
    );
    run(&["import", "count.fm2", "game.json", "--force"]).succeeds();
    let recording = fs::read_to_string(folder.path().join("emu-tests/count.rec")).unwrap();
    assert!(
        recording.ends_with("\nhold right 5\ncapture end\n"),
        "{recording}"
    );
}

#[test]
fn a_capture_takes_its_format_from_its_name() {
    let folder = project();
    let capture = |output, from| {
        cartwright(
            &folder,
            &[
                "capture",
                "game.json",
                "-r",
                "count",
                "--from",
                from,
                "-o",
                output,
            ],
        )
    };
    let bytes = |output, from| {
        capture(output, from).succeeds();
        fs::read(folder.path().join(output)).unwrap()
    };
    assert_eq!(
        Picture::from_png(&bytes("last.png", "0"))
            .unwrap()
            .pixel(9, 9),
        0x0F
    );
    assert!(bytes("all.GIF", "0").starts_with(b"GIF89a"));
    // Nine ticks of 799 two-byte samples, after a 44-byte header.
    assert!(bytes("end.wav", "later").len().abs_diff(44 + 9 * 799 * 2) < 200);
    assert!(
        capture("x.gif", "nowhere")
            .fails(1)
            .contains("neither a tick nor a capture")
    );
    capture("x.bmp", "0").fails(2);
}

#[test]
fn an_array_named_ram_is_a_clash_and_a_grid_is_none() {
    let folder = project();
    let test = |declared: &str, recording: &str| {
        let game = GAME.replace("\"kinds\"", &format!("{declared}, \"kinds\""));
        fs::write(folder.path().join("game.json"), game).unwrap();
        fs::write(folder.path().join("emu-tests/count.rec"), recording).unwrap();
        cartwright(&folder, &["test", "game.json"])
    };
    let array = r#""arrays": {"RAM": {"type": "u8", "len": 2}}"#;
    for recording in ["expect ram[1] == 0", "long\nexpect ram[1] == 0"] {
        let said = test(array, recording).stdout;
        assert!(
            said.contains("both the console's RAM and one of the game's arrays"),
            "{said}"
        );
    }
    let grid = r#""grids": {"ram": {"width": 2, "height": 2}}"#;
    test(grid, "expect ram[1,1] == 0\nexpect ram[$7FF] >= 0").succeeds();
}

#[test]
fn one_damaged_pending_file_stops_all_from_being_accepted() {
    let folder = project();
    let summary = cartwright(&folder, &["test", "game.json"]).stdout;
    assert!(
        summary.contains("with `cartwright accept game.json`"),
        "{summary}"
    );
    let goldens = folder.path().join("emu-tests/golden/count");
    fs::write(goldens.join("start.pending.png"), b"\x89PNG").unwrap();
    let said = cartwright(&folder, &["accept", "game.json"]).fails(1);
    assert!(said.contains("start.pending.png is damaged"), "{said}");
    assert!(!goldens.join("later.png").exists());
}
