//! `cartwright upgrade`.

use std::fs;

use tempfile::TempDir;

use crate::sample::{read, read_text, write};
use crate::support::cartwright;

const STAMP: &str = "vendor/cartwright.txt";
const LIBRARY: &str = "vendor/cartwright-script/src/lib.rs";
const WORKFLOW: &str = ".github/workflows/ci.yml";

fn new_game() -> TempDir {
    let dir = tempfile::tempdir().unwrap();
    cartwright(&dir, &["new", ".", "--name", "old"]).succeeds();
    dir
}

/// `accept --list` finds the game without compiling it.
fn is_warned(dir: &TempDir) -> bool {
    let said = cartwright(dir, &["accept", "--list"]).stderr;
    said.contains("`cartwright upgrade`")
}

/// Makes a library file one that an earlier version wrote with this text.
fn pretend_written(dir: &TempDir, file: &str, text: &str) {
    let (name, mut crc) = (file.strip_prefix("vendor/").unwrap(), flate2::Crc::new());
    crc.update(text.as_bytes());
    let stamp = read_text(dir, STAMP);
    let others = stamp.lines().skip(2).filter(|line| !line.ends_with(name));
    let others: String = others.map(|line| format!("{line}\n")).collect();
    write(
        dir,
        STAMP,
        &format!("cartwright 0.0.9\n{others}{:08x} {name}\n", crc.sum()),
    );
    write(dir, file, text);
}

#[test]
fn a_new_game_needs_nothing() {
    let dir = new_game();
    assert!(!is_warned(&dir));
    let said = cartwright(&dir, &["upgrade"]).succeeds();
    assert!(said.starts_with("the game is on cartwright "), "{said}");
}

#[test]
fn a_game_of_the_first_release_gains_what_a_new_one_has_and_keeps_its_own() {
    let (dir, fresh) = (new_game(), new_game());
    fs::remove_dir_all(dir.path().join("vendor")).unwrap();
    let library = "vendor/cartwright-script/Cargo.toml";
    write(
        &dir,
        library,
        &include_str!("released/script-manifest.toml").replace('\n', "\r\n"),
    );
    let manifest = include_str!("released/manifest.toml")
        .replace("\n[dev-dep", "itoa = \"1\" # mine\n\n[dev-dep")
        .replace("opt-level = 2", "opt-level = 3");
    write(&dir, "Cargo.toml", &manifest);
    write(
        &dir,
        WORKFLOW,
        "# mine\n- uses: actions/checkout@v4\n- uses: actions/upload-artifact@v4.6.2\n",
    );
    assert!(is_warned(&dir));

    let outcome = cartwright(&dir, &["upgrade"]);
    assert_eq!(outcome.stderr, "");
    assert!(
        outcome
            .succeeds()
            .contains("moved the game from cartwright 0.1.0 to")
    );
    assert!(!is_warned(&dir));
    for file in [STAMP, LIBRARY, library, "vendor/cartwright-emu/src/lib.rs"] {
        assert!(read(&dir, file) == read(&fresh, file), "{file}");
    }
    let upgraded = read_text(&dir, "Cargo.toml");
    assert!(
        manifest.lines().all(|line| upgraded.contains(line)),
        "{upgraded}"
    );
    let [own, new] =
        [&dir, &fresh].map(|dir| read_text(dir, "Cargo.toml").parse::<toml::Table>().unwrap());
    assert_eq!(own["dev-dependencies"], new["dev-dependencies"]);
    let profile =
        |manifest: &toml::Table, name: &str| manifest["profile"]["dev"]["package"][name].clone();
    assert_eq!(profile(&own, "tetanes-core"), profile(&new, "tetanes-core"));
    assert_eq!(
        profile(&own, "cartwright-sim")["opt-level"].as_integer(),
        Some(3)
    );
    assert_eq!(
        read_text(&dir, WORKFLOW),
        "# mine\n- uses: actions/checkout@v6\n- uses: actions/upload-artifact@v4.6.2\n"
    );
}

#[test]
fn no_edit_to_a_library_is_lost() {
    let dir = new_game();
    let current = read_text(&dir, LIBRARY);
    let vendored = |name| format!("vendor/cartwright-script/src/{name}.rs");
    pretend_written(&dir, LIBRARY, "// old\n");
    write(&dir, LIBRARY, "// old, and mine\n");
    write(&dir, &format!("{LIBRARY}.edited"), "// from last time\n");
    write(&dir, &vendored("buttons"), "// mine\n");
    write(&dir, &vendored("added"), "// mine too\n");
    let stamp = read_text(&dir, STAMP) + "00000000 cartwright-script/src/gone.rs\n";
    write(&dir, STAMP, &stamp);
    write(&dir, &vendored("gone"), "");

    let outcome = cartwright(&dir, &["upgrade"]);
    assert!(outcome.stderr.contains("lib.rs.edited-2"), "{outcome:?}");
    assert!(outcome.succeeds().contains("kept your edits to"));
    assert_eq!(read_text(&dir, LIBRARY), current);
    assert_eq!(
        read_text(&dir, &format!("{LIBRARY}.edited")),
        "// from last time\n"
    );
    assert_eq!(
        read_text(&dir, &format!("{LIBRARY}.edited-2")),
        "// old, and mine\n"
    );
    assert_eq!(read_text(&dir, &vendored("buttons")), "// mine\n");
    assert_eq!(read_text(&dir, &vendored("added")), "// mine too\n");
    assert!(!dir.path().join(vendored("gone")).exists());
}

#[test]
fn a_damaged_list_and_a_game_with_no_copy_are_refused() {
    let dir = new_game();
    for damage in ["<<<<<<< HEAD\n", "00000000 ../src/main.rs\n"] {
        write(&dir, STAMP, &format!("cartwright 0.0.9\n{damage}"));
        assert!(
            cartwright(&dir, &["upgrade"])
                .fails(1)
                .contains("is damaged")
        );
    }
    let file = crate::sample::folder();
    let said = cartwright(&file, &["upgrade", "game.json"]).fails(1);
    assert!(said.contains("nothing to upgrade"), "{said}");
}
