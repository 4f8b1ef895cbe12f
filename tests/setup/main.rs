//! Getting started from this repository: its tools, its build script and its installs.

mod install;
#[cfg(unix)]
mod released;
#[cfg(unix)]
mod tools;

use std::process::Command;

const TOP: &str = env!("CARGO_MANIFEST_DIR");

/// Asserts exit status 0 and returns stdout.
#[track_caller]
fn run(command: &mut Command) -> String {
    let output = command.output().expect("the command starts");
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|s| String::from_utf8_lossy(s));
    assert!(output.status.success(), "{command:?}\n{stdout}{stderr}");
    stdout.into_owned()
}

/// One calls the game's function; the other runs its crate and reads the JSON that it prints.
#[test]
fn the_build_script_and_the_tool_make_the_same_rom() {
    let rom = cartwright::Project::locate(TOP).unwrap().build().unwrap();
    assert!(rom.bytes() == emberkeep_rom::ROM);
}
