//! No output of any command may land on someone's work.

use std::fs;

use crate::sample::{self, read, write};
use crate::support::command_line;

/// Each way to write a file, with `#` for its name, and the extension that it should have.
const WRITERS: [(&str, &str); 12] = [
    ("build game.json -o #", "nes"),
    ("export game.json -o #", "json"),
    ("inspect game.json --frames 1 -o #", "html"),
    ("import run.fm2 game.json --force -o #", "rec"),
    ("capture game.json --to 2 -o #", "png"),
    ("capture game.json --to 2 -o #", "gif"),
    ("capture game.json --to 2 -o #", "wav"),
    ("chr art/spark.png -o #", "chr"),
    ("chr art/spark.png -o #", "tiles"),
    ("chr art/spark.png -o tiles.chr --map #", "map"),
    ("chr art/spark.png -o tiles.chr --palette #", "pal"),
    ("chr tiles.chr -o #", "png"),
];

fn folder() -> tempfile::TempDir {
    let dir = sample::folder();
    let frames = "|0|........|||\n".repeat(20);
    write(&dir, "run.fm2", &format!("version 3\n{frames}"));
    write(&dir, "tiles.chr", &"\0".repeat(16));
    dir
}

#[test]
fn every_output_refuses_every_kind_of_work() {
    let dir = folder();
    write(&dir, "src/lib.rs", "pub fn game() {}\n");
    write(&dir, "package.json", "{\"name\": \"site\"}");
    write(&dir, "index.html", "<!doctype html><title>Mine</title>");
    write(
        &dir,
        "jump.wav",
        "RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x02\0",
    );
    write(&dir, "idea.gif", "GIF89a\x10\0\x10\0");
    fs::write(dir.path().join("unused.png"), read(&dir, "art/spark.png")).unwrap();
    let work = "game.json missing/../game.json art/spark.png unused.png src/lib.rs package.json \
                index.html jump.wav idea.gif run.fm2";
    for file in work.split(' ') {
        let name = file.trim_start_matches("missing/../");
        let before = read(&dir, name);
        for (line, extension) in WRITERS {
            // These take their format from the name, so any other name is wrong usage.
            if ["png", "gif", "wav"].contains(&extension) && !file.ends_with(extension) {
                continue;
            }
            let line = line.replace('#', file);
            let said = command_line(&dir, &line).fails(1);
            assert!(said.contains("would be overwritten"), "{line}: {said}");
            assert!(read(&dir, name) == before, "{line}");
        }
    }
}

#[test]
fn every_output_replaces_its_own_earlier_one() {
    let dir = folder();
    for (index, (line, extension)) in WRITERS.into_iter().enumerate() {
        let line = line.replace('#', &format!("out/{index}.{extension}"));
        command_line(&dir, &line).succeeds();
        command_line(&dir, &line).succeeds();
    }
}

#[test]
fn a_capture_that_became_art_or_a_golden_is_kept() {
    let dir = folder();
    command_line(&dir, "capture game.json --to 0 -o sky.png").succeeds();
    let scene = r#""name": "yard", "background": "sky.png","#;
    let game = sample::GAME.replace(r#""name": "yard","#, scene);
    write(&dir, "game.json", &game);
    let said = command_line(&dir, "capture game.json --to 5 -o sky.png").fails(1);
    assert!(said.contains("one of the game's own files"), "{said}");
    let onto_golden = "capture game.json --to 5 -o emu-tests/golden/win/end.png";
    assert!(
        command_line(&dir, onto_golden)
            .fails(1)
            .contains("among the goldens")
    );
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_both_to_refuse_and_to_write() {
    let dir = folder();
    let link = |to: &str, name: &str| std::os::unix::fs::symlink(to, dir.path().join(name));
    link("game.json", "copy.json").unwrap();
    let said = command_line(&dir, "export game.json -o copy.json").fails(1);
    assert!(said.contains("the game's own file"), "{said}");
    link("tiles.chr", "linked.chr").unwrap();
    command_line(&dir, "chr art/spark.png -o linked.chr").succeeds();
    assert!(dir.path().join("linked.chr").is_symlink());
    assert_ne!(read(&dir, "tiles.chr"), [0; 16]);
}
