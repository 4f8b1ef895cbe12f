//! A game file, a recording and goldens, as each release stored them.

use crate::sample::{read_text, write};
use crate::support::cartwright;
use std::{fs, path::Path};

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy(&from, &to);
        } else {
            fs::copy(from, to).unwrap();
        }
    }
}

#[test]
fn stored_games_pass_their_goldens() {
    let releases = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../conformance/released");
    let releases: Vec<_> = fs::read_dir(releases).unwrap().collect();
    assert!(!releases.is_empty());
    for release in releases {
        let scratch = tempfile::tempdir().unwrap();
        copy(&release.unwrap().path(), scratch.path());
        let report = cartwright(&scratch, &["test", "game.json"]).succeeds();
        assert!(report.contains("1 passed"), "{report}");
    }
}

#[test]
fn a_golden_of_an_old_guess_passes_once_its_colour_is_pinned() {
    let dir = tempfile::tempdir().unwrap();
    let paint = |rgb| {
        let screen = image::RgbImage::from_pixel(256, 240, image::Rgb(rgb));
        screen.save(dir.path().join("bg.png")).unwrap();
    };
    let game = r#"{"format": 1, "kinds": {}, "scenes": [{"name": "s", "background": "bg.png"}]}"#;
    write(&dir, "game.json", game);
    fs::create_dir(dir.path().join("emu-tests")).unwrap();
    write(&dir, "emu-tests/a.rec", "wait 3\ncapture plum");
    let run = |command| cartwright(&dir, &[command, "game.json"]);
    // Version 0.1.0 showed the plum as $05.
    paint(cartwright_art::NES_PALETTE[0x05]);
    run("test").fails(1);
    run("accept").succeeds();
    paint([0x7e, 0x25, 0x53]);

    run("test").fails(1);
    let report = read_text(&dir, "target/cartwright/report/index.html");
    let (old, new) = report.split_once("became").unwrap();
    assert!(old.contains("$05") && new.contains("$15"), "{report}");
    assert!(
        run("build")
            .stderr
            .contains("#7e2553 in bg.png is shown as $15")
    );
    let pinned = r##""settings": {"colors": {"#7e2553": 5}}, "kinds""##;
    write(&dir, "game.json", &game.replace("\"kinds\"", pinned));
    run("test").succeeds();
}
