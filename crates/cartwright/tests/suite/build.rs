//! `build`, `run` and `export`.

use std::fs;

use crate::sample::{self, GAME, read, write};
use crate::support::{cartwright, command, command_line, finish};

const BUILD: &[&str] = &["build", "game.json"];
const ROM: &str = "target/game.nes";

#[test]
fn writes_the_same_rom_and_debug_file_from_any_folder() {
    let (here, there) = (sample::folder(), sample::folder());
    let summary = cartwright(&here, BUILD).succeeds();
    assert!(summary.contains("game.nes (NROM): PRG "), "{summary}");
    assert!(summary.ends_with("sprites 2 of 64\n"), "{summary}");
    cartwright(there.path().join("art"), &["build", "../game.json"]).succeeds();
    assert_eq!(&read(&here, ROM)[..4], b"NES\x1a");
    assert!(read(&here, ROM) == read(&there, ROM));
    // The generated assembly names the game's file as the command did.
    cartwright(&there, BUILD).succeeds();
    assert!(read(&here, "target/game.dbg") == read(&there, "target/game.dbg"));
}

#[test]
fn a_failed_build_names_the_place_and_keeps_the_old_rom() {
    let dir = sample::folder();
    cartwright(&dir, BUILD).succeeds();
    let old = read(&dir, ROM);
    write(
        &dir,
        "game.json",
        &GAME.replace("wait_frames", "wait_frame"),
    );
    let error = cartwright(&dir, BUILD).fails(1);
    assert!(error.starts_with("error: "), "{error}");
    assert!(error.contains("game.json:16:"), "{error}");
    assert!(read(&dir, ROM) == old);
}

#[test]
fn a_new_rom_replaces_the_old_file_instead_of_writing_into_it() {
    let dir = sample::folder();
    cartwright(&dir, BUILD).succeeds();
    let old = read(&dir, ROM);
    fs::hard_link(dir.path().join(ROM), dir.path().join("old.nes")).unwrap();
    sample::paint_spark(&dir, 0x16);
    cartwright(&dir, BUILD).succeeds();
    assert!(read(&dir, ROM) != old);
    assert!(read(&dir, "old.nes") == old);
}

#[test]
fn refuses_paths_that_are_no_game_or_no_place_for_a_rom() {
    let dir = sample::folder();
    for (args, expected) in [
        ("build", "it has no Cargo.toml"),
        ("build missing.json", "cannot open missing.json"),
        ("build art/spark.png", "is not a game"),
        ("build game.json -o game.json", "would be overwritten"),
        ("build game.json -o art", "is a folder"),
        ("build game.json -o x.dbg", "debug files"),
        ("build game.json -o game.json/x.nes", "cannot write"),
        ("export game.json -o art/spark.png", "would be overwritten"),
        ("inspect game.json -o game.json", "would be overwritten"),
    ] {
        let error = command_line(&dir, args).fails(1);
        assert!(error.contains(expected), "{args}: {error}");
    }
    assert_eq!(sample::read_text(&dir, "game.json"), GAME);
}

#[test]
fn a_missing_cc65_comes_with_the_way_to_install_it() {
    let dir = sample::folder();
    let mut build = command(&dir);
    build
        .args(BUILD)
        .env("PATH", "")
        .env_remove("CARTWRIGHT_CC65");
    let error = finish(&mut build).fails(1);
    let advice = cc65_sys::install_command().unwrap_or("https://cc65.github.io");
    assert!(error.contains(advice), "{error}");
}

#[test]
fn colour_is_off_in_a_pipe_and_under_no_color() {
    let is_coloured = |variables: &[&str]| {
        let mut build = command(".");
        build.args(["build", "missing.json"]);
        build.envs(variables.iter().map(|name| (name, "1")));
        finish(&mut build).fails(1).contains('\x1b')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn an_export_rebuilds_to_the_same_rom_wherever_it_is_saved() {
    let (dir, elsewhere) = (sample::folder(), tempfile::tempdir().unwrap());
    cartwright(&dir, BUILD).succeeds();
    cartwright(&dir, &["export", "game.json", "-o", "a/b/game.json"]).succeeds();
    assert!(sample::read_text(&dir, "a/b/game.json").contains("\"../../art/spark.png\""));
    cartwright(dir.path().join("a/b"), BUILD).succeeds();
    assert!(read(&dir, "a/b/target/game.nes") == read(&dir, ROM));

    let printed = cartwright(&dir, &["export", "game.json"]).succeeds();
    write(&elsewhere, "game.json", &printed);
    cartwright(&elsewhere, BUILD).succeeds();
    assert!(read(&elsewhere, ROM) == read(&dir, ROM));
}

#[test]
fn a_crate_is_run_for_its_game_and_may_be_named_by_another() {
    let dir = sample::folder();
    cartwright(&dir, BUILD).succeeds();
    let pointer = "[package]\nname = \"top\"\nmetadata.cartwright.game = \"rust\"";
    write(&dir, "Cargo.toml", pointer);
    let manifest = "[package]\nname = \"sparks\"\nedition = \"2021\"\n[workspace]";
    write(&dir, "rust/Cargo.toml", manifest);
    let game = GAME.replace("art/", "../art/");
    let main = format!("fn main() {{ println!(\"thinking\\n{{}}\", {game:?}); }}");
    write(&dir, "rust/src/main.rs", &main);
    let outcome = cartwright(&dir, &["build"]);
    assert_eq!(outcome.stderr, "thinking\n");
    assert!(read(&dir, "target/sparks.nes") == read(&dir, ROM));

    let summary = cartwright(dir.path().join("art"), &["build"]).succeeds();
    assert!(summary.starts_with("../target/sparks.nes"), "{summary}");

    write(&dir, "rust/src/main.rs", "fn main() { oops }");
    let error = cartwright(&dir, &["build"]).fails(1);
    assert!(error.contains("main.rs:1:13"), "{error}");
}

#[cfg(unix)]
#[test]
fn run_prefers_the_option_then_the_variable_then_mesen() {
    let dir = sample::folder();
    std::os::unix::fs::symlink("/bin/echo", dir.path().join("Mesen")).unwrap();
    let cc65 = cc65_sys::Toolchain::find().unwrap();
    let mut run = command(&dir);
    run.args(["run", "game.json"]).env("PATH", dir.path());
    run.env("CARTWRIGHT_CC65", cc65.ca65().parent().unwrap());
    let rom = dir.path().canonicalize().unwrap().join(ROM);
    let opened_by = |words: &str| format!("\n{words}{}\n", rom.display());

    assert!(finish(&mut run).succeeds().ends_with(&opened_by("")));
    run.env("CARTWRIGHT_EMULATOR", "/bin/echo variable");
    assert!(
        finish(&mut run)
            .succeeds()
            .ends_with(&opened_by("variable "))
    );
    let error = finish(run.args(["--emulator", "no-such-emulator"])).fails(1);
    assert!(error.contains("cannot start the emulator `no-such-emulator`"));
}

#[cfg(unix)]
#[test]
fn run_finds_an_emulator_however_it_is_packaged() {
    let cc65 = cc65_sys::Toolchain::find().unwrap();
    for (program, named) in [
        ("bin/Mesen.AppImage", None),
        ("bin/Mesen_2.2.1_Linux.AppImage", None),
        ("bin/qfceux.exe", None),
        ("Applications/Mesen.app/Contents/MacOS/Mesen", None),
        (
            "My Apps/Other.app/Contents/MacOS/launch",
            Some("My Apps/Other.app"),
        ),
    ] {
        let dir = sample::folder();
        let path = dir.path().join(program);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink("/bin/echo", path).unwrap();
        let mut run = command(&dir);
        run.args(["run", "game.json"]).env("HOME", dir.path());
        run.env("PATH", dir.path().join("bin"));
        run.env("CARTWRIGHT_CC65", cc65.ca65().parent().unwrap());
        run.envs(named.map(|named| ("CARTWRIGHT_EMULATOR", named)));
        let printed = finish(&mut run).succeeds();
        assert!(
            printed.ends_with("/target/game.nes\n"),
            "{program}: {printed}"
        );
    }
}

#[test]
fn both_sides_refuse_a_constant_frame_that_the_image_lacks() {
    let dir = tempfile::tempdir().unwrap();
    let two_frames = image::RgbImage::new(16, 8);
    two_frames.save(dir.path().join("two.png")).unwrap();
    for action in [
        r#"{"show": {"sheet": "two", "frame": #}}"#,
        r#"{"draw": {"tileset": "two", "frame": #, "at": [0, 0]}}"#,
    ] {
        let art = r#"{"two": {"image": "two.png", "frame": [8, 8]}}"#;
        let game = format!(
            r#"{{"format": 1, "sheets": {art}, "tilesets": {art}, "kinds": {{"k": {{"max": 1}}}},
            "scenes": [{{"name": "s", "objects": [{{"kind": "k", "actions": [{action}]}}]}}]}}"#
        );
        for side in ["sim", "rom"] {
            let trace = ["trace", "game.json", "--frames", "1", "--on", side];
            write(&dir, "game.json", &game.replace('#', "1"));
            cartwright(&dir, &trace).succeeds();
            write(&dir, "game.json", &game.replace('#', "2"));
            let said = cartwright(&dir, &trace).fails(1);
            assert!(
                said.contains("has no frame 2\n  --> game.json:2:"),
                "{said}"
            );
        }
    }
}

#[test]
fn a_missing_image_is_shown_with_the_line_that_names_it() {
    let dir = tempfile::tempdir().unwrap();
    let game = r#"{"format": 1,
        "kinds": {"k": {"max": 1, "sprite": "hero.png"}},
        "scenes": [{"name": "s", "background": "cave.png", "objects": [{"kind": "k"}]}]}"#;
    write(&dir, "game.json", game);
    let said = cartwright(&dir, &["build", "game.json"]).fails(1);
    for expected in ["hero.png", "game.json:2:", "cave.png", "game.json:3:"] {
        assert!(said.contains(expected), "{said}");
    }
}
