//! `cartwright new`. The tutorial's test builds and plays what it makes.

use std::fs;
use std::path::Path;

use crate::support::{cartwright, command, finish};

fn manifest(path: impl AsRef<Path>) -> toml::Table {
    toml::from_str(&fs::read_to_string(path).unwrap()).unwrap()
}

#[test]
fn never_overwrites_anything() {
    let dir = tempfile::tempdir().unwrap();
    let precious = dir.path().join("game/README.md");
    fs::create_dir(dir.path().join("game")).unwrap();
    fs::write(&precious, "mine").unwrap();
    for (target, expected) in [
        ("game", "is not empty"),
        ("game/README.md", "is not a folder"),
        ("game/README.md/inside", "cannot write"),
    ] {
        let said = cartwright(&dir, &["new", target]).fails(1);
        assert!(said.contains(expected), "{said}");
    }
    // The way round through a missing folder is found only while writing, and is undone.
    let said = cartwright(&dir, &["new", "game/missing/..", "--name", "x"]).fails(1);
    assert!(said.contains("cannot write"), "{said}");
    assert_eq!(fs::read_to_string(&precious).unwrap(), "mine");
    assert_eq!(fs::read_dir(dir.path().join("game")).unwrap().count(), 1);
}

#[test]
fn fills_an_empty_repository() {
    let dir = tempfile::tempdir().unwrap();
    let game = dir.path().join("moth");
    fs::create_dir_all(game.join(".git")).unwrap();
    cartwright(&game, &["new", "."]).succeeds();
    let name = &manifest(game.join("Cargo.toml"))["package"]["name"];
    assert_eq!(name.as_str(), Some("moth"));
}

#[test]
fn any_folder_gives_a_name_that_cargo_accepts() {
    let dir = tempfile::tempdir().unwrap();
    for (folder, expected) in [
        ("deep/er/My Game!", "my-game"),
        ("2048", "game-2048"),
        ("build", "game-build"),
        ("星", "game"),
    ] {
        cartwright(&dir, &["new", folder]).succeeds();
        let name = &manifest(dir.path().join(folder).join("Cargo.toml"))["package"]["name"];
        assert_eq!(name.as_str(), Some(expected));
    }
    let said = cartwright(&dir, &["new", "x", "--name", "My Game"]).fails(2);
    assert!(said.contains("try `my-game`"), "{said}");
}

#[test]
fn the_workflow_names_the_repository_once_and_keeps_the_report() {
    let dir = tempfile::tempdir().unwrap();
    let url = "https://example.com/cartwright.git";
    cartwright(&dir, &["new", ".", "--git", url]).succeeds();
    let workflow = fs::read_to_string(dir.path().join(".github/workflows/ci.yml")).unwrap();
    assert!(workflow.contains(&format!("CARTWRIGHT_GIT: \"{url}\"")));
    assert_eq!(workflow.matches(url).count(), 1);
    assert!(workflow.contains("path: target/cartwright/"));
}

#[test]
fn without_cc65_it_says_how_to_install_it() {
    let dir = tempfile::tempdir().unwrap();
    let mut new = command(&dir);
    new.env("PATH", "").env_remove(cc65_sys::FOLDER_VARIABLE);
    let outcome = finish(new.args(["new", "game"]));
    assert_eq!(outcome.code, Some(0));
    let advice = cc65_sys::install_command().unwrap_or("cc65.github.io");
    assert!(outcome.stderr.contains(advice), "{}", outcome.stderr);
}

#[test]
fn the_copied_libraries_depend_on_what_the_originals_do() {
    let dir = tempfile::tempdir().unwrap();
    cartwright(&dir, &["new", "."]).succeeds();
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let versions = &manifest(top.join("Cargo.toml"))["workspace"]["dependencies"];
    let vendor = dir.path().join("vendor");
    let emulator = manifest(vendor.join("cartwright-emu/Cargo.toml"));
    assert_eq!(emulator["package"]["edition"].as_str(), Some("2024"));
    assert!(!emulator.contains_key("dev-dependencies"));
    let needs = &emulator["dependencies"];
    assert_eq!(needs["zip"], versions["zip"]);
    assert_eq!(needs["tetanes-core"]["version"], versions["tetanes-core"]);
    assert_eq!(
        needs["cartwright-files"]["features"][0].as_str(),
        Some("write")
    );
    assert_eq!(
        needs["cartwright-sim"]["path"].as_str(),
        Some("../cartwright-sim")
    );
    assert!(vendor.join("cartwright-runtime/asm/main.s").is_file());
}

#[test]
fn no_workflow_uses_an_action_that_runs_on_node_20() {
    let top = Path::new(env!("CARGO_MANIFEST_DIR"));
    for file in ["template/ci.yml", "../../.github/workflows/ci.yml"] {
        let workflow = fs::read_to_string(top.join(file)).unwrap();
        let actions: Vec<_> = workflow
            .lines()
            .filter_map(|line| line.split_once("@v"))
            .collect();
        assert_eq!(actions.len(), 2, "{file}");
        // Both of ours are on Node 24 by their sixth version.
        assert!(
            actions
                .iter()
                .all(|(_, version)| version.parse::<u8>().unwrap() >= 6),
            "{file}"
        );
    }
}
