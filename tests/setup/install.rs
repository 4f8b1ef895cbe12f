//! Both ways to install, each from a clone of the last commit that is deleted before use.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{TOP, run};

/// Where the tests share their compiled dependencies.
const BUILDS: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/install");

fn clone_into(dir: &Path) -> PathBuf {
    run(Command::new("git")
        .args(["clone", TOP, "clone"])
        .current_dir(dir));
    dir.join("clone")
}

fn cargo(dir: &Path) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir(dir);
    command
}

fn install(dir: &Path) -> Command {
    let mut command = cargo(dir);
    command.args(["install", "--root", ".", "--target-dir", BUILDS]);
    command
}

fn assert_makes_a_game(dir: &Path) {
    let cartwright = |dir: &Path, binary: &Path, args: &[&str]| {
        run(Command::new(binary).args(args).current_dir(dir))
    };
    let (binary, game) = (dir.join("bin/cartwright"), dir.join("mygame"));
    cartwright(dir, &binary, &["new", "mygame"]);
    cartwright(&game, &binary, &["build"]);
    let rom = fs::read(game.join("target/mygame.nes")).unwrap();
    assert!(rom.starts_with(b"NES\x1a"));
    cartwright(&game, &binary, &["test"]);
    run(cargo(&game).arg("test"));
}

#[test]
#[ignore = "a release build"]
fn from_git() {
    let scratch = tempfile::tempdir().unwrap();
    let (dir, clone) = (scratch.path(), clone_into(scratch.path()));
    let url = format!("file://{}", clone.display());
    run(install(dir).args(["--locked", "--git", &url, "cartwright"]));
    fs::remove_dir_all(clone).unwrap();
    assert_makes_a_game(dir);
}

#[test]
#[ignore = "a release build"]
fn from_packages() {
    let scratch = tempfile::tempdir().unwrap();
    let (dir, clone) = (scratch.path(), clone_into(scratch.path()));
    let crates = fs::read_dir(clone.join("crates")).unwrap();
    let name = |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string();
    let names: Vec<_> = crates.map(|entry| name(entry).unwrap()).collect();
    let mut package = cargo(&clone);
    package.args([
        "package",
        "--locked",
        "--no-verify",
        "--target-dir",
        "target",
    ]);
    run(package.args(names.iter().map(|name| format!("--package={name}"))));

    let unpacked = dir.join("unpacked");
    fs::create_dir(&unpacked).unwrap();
    let mut install = install(dir);
    for name in names {
        let folder = format!("{name}-{}", env!("CARGO_PKG_VERSION"));
        let archive = clone.join(format!("target/package/{folder}.crate"));
        run(Command::new("tar")
            .arg("-xzf")
            .arg(archive)
            .current_dir(&unpacked));
        let path = unpacked.join(folder);
        match name.as_str() {
            "cartwright" => install.arg("--path").arg(path),
            // These stand in for the registry that the packages would be published to.
            _ => install.arg(format!("--config=patch.crates-io.{name}.path={path:?}")),
        };
    }
    fs::remove_dir_all(clone).unwrap();
    run(&mut install);
    fs::remove_dir_all(unpacked).unwrap();
    assert_makes_a_game(dir);
}
