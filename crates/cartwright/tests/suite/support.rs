//! Runs the `cartwright` binary as a user would.

use std::path::Path;
use std::process::Command;

/// What a finished command left behind.
#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// The binary, set to run in `dir`, clear of the variables that change what it does.
pub fn command(dir: impl AsRef<Path>) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cartwright"));
    for variable in ["CI", "NO_COLOR", "CLICOLOR_FORCE", "CARTWRIGHT_EMULATOR"] {
        command.env_remove(variable);
    }
    command.current_dir(dir);
    command
}

/// Runs a command to its end.
pub fn finish(command: &mut Command) -> Outcome {
    let output = command.output().expect("the command starts");
    Outcome {
        code: output.status.code(),
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    }
}

/// Runs `cartwright ARGS` in `dir`.
pub fn cartwright(dir: impl AsRef<Path>, args: &[&str]) -> Outcome {
    // Borrowed, so that a temporary folder outlives the command.
    finish(command(dir.as_ref()).args(args))
}

/// The same, for arguments with a space between each two.
pub fn command_line(dir: impl AsRef<Path>, line: &str) -> Outcome {
    cartwright(dir, &line.split(' ').collect::<Vec<_>>())
}

impl Outcome {
    /// Asserts exit status 0 and returns stdout.
    #[track_caller]
    pub fn succeeds(self) -> String {
        assert_eq!(self.code, Some(0), "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// Asserts this exit status and returns stderr.
    #[track_caller]
    pub fn fails(self, code: i32) -> String {
        assert_eq!(self.code, Some(code), "{}{}", self.stdout, self.stderr);
        self.stderr
    }
}
