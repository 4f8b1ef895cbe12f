//! `scripts/with-tools`, on machines made of a few real programs and pretend package managers.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

use crate::{TOP, run};

struct Machine(TempDir);

impl Machine {
    fn with(pretend: &[(&str, &str)]) -> Machine {
        let machine = Machine(tempfile::tempdir().unwrap());
        for folder in ["bin", "scripts"] {
            fs::create_dir(machine.path(folder)).unwrap();
        }
        let script = Path::new(TOP).join("scripts/with-tools");
        symlink(script, machine.path("scripts/with-tools")).unwrap();
        for name in "cat dirname mkdir mktemp mv printenv rm touch".split(' ') {
            let path = env::var_os("PATH").unwrap();
            let mut places = env::split_paths(&path).map(|folder| folder.join(name));
            let real = places.find(|place| place.is_file()).unwrap();
            symlink(real, machine.path("bin").join(name)).unwrap();
        }
        for (name, script) in pretend {
            let path = machine.path("bin").join(name);
            fs::write(&path, format!("#!/bin/sh\n{script}\n")).unwrap();
            fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
        }
        machine
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// A command that prints where cc65 was found.
    fn find_cc65(&self) -> Command {
        let mut command = Command::new(self.path("scripts/with-tools"));
        command.env_clear().env("PATH", self.path("bin"));
        command.args(["cc65", "--", "printenv", "CARTWRIGHT_CC65"]);
        command
    }

    fn refusal(&self) -> String {
        let output = self.find_cc65().output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
        String::from_utf8(output.stderr).unwrap()
    }
}

const UNPACK: (&str, &str) = ("dpkg-deb", "mkdir -p $3/usr/bin");

/// One test, because a script cannot be run while another thread's fork has it open for writing.
#[test]
fn cc65_is_found_or_fetched_or_asked_for() {
    let installed = Machine::with(&[("ca65", ""), ("ld65", ""), ("apt-get", "exit 1")]);
    let found = run(&mut installed.find_cc65());
    assert_eq!(Path::new(found.trim()), installed.path("bin"));

    let debian = Machine::with(&[("apt-get", "touch cc65.deb"), UNPACK]);
    let found = run(&mut debian.find_cc65());
    assert!(found.ends_with("/target/tools/cc65/usr/bin\n"), "{found}");
    fs::remove_file(debian.path("bin/apt-get")).unwrap();
    assert_eq!(run(&mut debian.find_cc65()), found, "fetched twice");

    let offline = Machine::with(&[("apt-get", "exit 100"), UNPACK]);
    assert!(offline.refusal().contains("`sudo apt-get install cc65`"));
    let left = fs::read_dir(offline.path("target/tools")).unwrap();
    assert_eq!(left.count(), 0, "a failed fetch left something behind");

    let brew = r#"case "$*" in "install cc65") ;; --prefix) echo /brew ;; *) exit 1 ;; esac"#;
    let mac = Machine::with(&[("brew", brew)]);
    assert_eq!(run(&mut mac.find_cc65()), "/brew/bin\n");

    let fedora = Machine::with(&[("dnf", "exit 1")]);
    assert!(fedora.refusal().contains("`sudo dnf install cc65`"));
}
