//! Errors quote their line, and an interruption leaves nothing behind.

use crate::sample::{self, GAME, write};
use crate::support::cartwright;

/// The quoted line, and the part of it that the carets lie under.
#[track_caller]
fn quoted(said: &str) -> (String, String) {
    let lines: Vec<&str> = said.lines().collect();
    let carets = lines
        .iter()
        .position(|line| line.ends_with('^'))
        .expect(said);
    let pairs = lines[carets - 1].chars().zip(lines[carets].chars());
    let marked = pairs.filter(|(_, mark)| *mark == '^').map(|(c, _)| c);
    (lines[carets - 1].into(), marked.collect())
}

#[test]
fn an_error_in_a_game_file_is_quoted_however_the_file_was_saved() {
    let dir = sample::folder();
    let game = GAME.replace("wait_frames", "wait_frame");
    let wide = format!("\u{feff}{}", game.replace('\n', "\r\n"));
    let wide: Vec<u8> = wide.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let one_line = game.replace('\n', " ").replace("yard", "été");
    for (bytes, number) in [
        (game.into(), "16 |"),
        (wide, "16 |"),
        (one_line.into(), "1 | ..."),
    ] {
        std::fs::write(dir.path().join("game.json"), bytes).unwrap();
        let said = cartwright(&dir, &["build", "game.json"]).fails(1);
        let (line, marked) = quoted(&said);
        assert!(line.starts_with(number) && line.len() < 140, "{said}");
        assert_eq!(marked, "{\"wait_frame\"", "{said}");
    }
}

#[test]
fn an_error_at_the_very_end_of_a_file_still_has_its_caret() {
    let dir = sample::folder();
    for text in ["", "{", "{\n"] {
        write(&dir, "game.json", text);
        let said = cartwright(&dir, &["build", "game.json"]).fails(1);
        assert!(said.contains('^'), "{said}");
    }
}

#[test]
fn an_error_in_a_recording_is_quoted() {
    let dir = sample::folder();
    write(&dir, "bad.rec", "wait 1\n  pres a\n");
    let said = cartwright(&dir, &["trace", "game.json", "-r", "bad.rec"]).fails(1);
    assert_eq!(quoted(&said), ("2 |   pres a".into(), "pres a".into()));
}

#[test]
fn an_error_that_a_games_program_finds_is_quoted() {
    let dir = sample::folder();
    write(
        &dir,
        "Cargo.toml",
        "[package]\nname = \"g\"\nedition = \"2021\"\n[workspace]",
    );
    let main = "fn main() {\n    println!(\"\\u{1e}no good\\n  --> src/main.rs:2:5\");\n    std::process::exit(1)\n}";
    write(&dir, "src/main.rs", main);
    let said = cartwright(&dir, &["build"]).fails(1);
    assert!(said.starts_with("error: no good\n"), "{said}");
    assert_eq!(quoted(&said).1, "println");
}

#[cfg(unix)]
#[test]
fn an_interrupted_build_leaves_no_temporary_folder() {
    use std::fs;
    use std::os::unix::{fs::PermissionsExt, process::ExitStatusExt};

    // This assembler interrupts the build that runs it, and lasts as long as the build does.
    let dir = sample::folder();
    let script = "#!/bin/sh\nkill -$SIGNAL $PPID\nwhile kill -0 $PPID; do sleep 0.05; done\n";
    for tool in ["bin/ca65", "bin/ld65"] {
        write(&dir, tool, script);
        fs::set_permissions(dir.path().join(tool), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let temporary = dir.path().join("tmp");
    fs::create_dir(&temporary).unwrap();
    for signal in [2, 15] {
        let mut build = crate::support::command(&dir);
        build.args(["build", "game.json"]).env("TMPDIR", &temporary);
        build.env("CARTWRIGHT_CC65", dir.path().join("bin"));
        let status = build.env("SIGNAL", signal.to_string()).status().unwrap();
        assert_eq!(status.signal(), Some(signal));
        assert_eq!(fs::read_dir(&temporary).unwrap().count(), 0);
    }
}
