//! The released games, unchanged, against today's crates.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{TOP, run};

/// The commit of each release, one for each version of the game format.
const RELEASES: [&str; 1] = ["8f4bce0"];
const GAMES: [&str; 3] = ["game", "emu-tests", "examples/war"];
const BUILDS: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/released");

/// Unpacks a release's games into a workspace that takes cartwright from this checkout.
fn unpack(commit: &str, dir: &Path) {
    let archive = dir.join("release.tar");
    run(Command::new("git")
        .args(["archive", "--output"])
        .arg(&archive)
        .args([commit, "Cargo.toml", "chr"])
        .args(GAMES)
        .current_dir(TOP));
    // With new times, or cargo would reuse a build that has an earlier run's folder compiled in.
    run(Command::new("tar")
        .arg("-xmf")
        .arg(archive)
        .current_dir(dir));
    let manifest = fs::read_to_string(dir.join("Cargo.toml")).unwrap();
    let shared = &manifest[manifest.find("[workspace.package]").unwrap()..];
    let shared = shared.replace("\"crates/", &format!("\"{TOP}/crates/"));
    let manifest = format!("[workspace]\nresolver = \"3\"\nmembers = {GAMES:?}\n\n{shared}");
    fs::write(dir.join("Cargo.toml"), manifest).unwrap();
    fs::copy(Path::new(TOP).join("Cargo.lock"), dir.join("Cargo.lock")).unwrap();
}

/// Their own tests use the Rust API, and play every recording against its goldens.
#[test]
#[ignore = "compiles the released games"]
fn released_games_compile_and_pass_their_own_tests() {
    for commit in RELEASES {
        let scratch = tempfile::tempdir().unwrap();
        unpack(commit, scratch.path());
        let report = run(Command::new(env!("CARGO"))
            .args([
                "test",
                "--workspace",
                "--no-fail-fast",
                "--target-dir",
                BUILDS,
            ])
            .args(["--", "--include-ignored"])
            .current_dir(scratch.path()));
        let passed = report.lines().filter(|line| line.ends_with("... ok"));
        assert!(passed.count() > 50, "{report}");
    }
}
