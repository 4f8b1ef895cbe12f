//! How a user gets cc65, and says where it is.

use std::{env, fs};

/// The environment variable that names cc65's bin folder.
pub const FOLDER_VARIABLE: &str = "CARTWRIGHT_CC65";

/// The command that installs cc65 on this system, where its own package manager has it.
pub fn install_command() -> Option<&'static str> {
    let os_release = fs::read_to_string("/etc/os-release").unwrap_or_default();
    install_command_for(env::consts::OS, &os_release)
}

fn install_command_for(os: &str, os_release: &str) -> Option<&'static str> {
    match os {
        "macos" => return Some("brew install cc65"),
        "freebsd" => return Some("sudo pkg install cc65"),
        _ => {}
    }
    os_release
        .lines()
        .filter_map(|line| line.strip_prefix("ID=").or(line.strip_prefix("ID_LIKE=")))
        .flat_map(|names| names.trim_matches(['"', '\'']).split(' '))
        .find_map(|name| match name {
            "debian" | "ubuntu" => Some("sudo apt-get install cc65"),
            "fedora" => Some("sudo dnf install cc65"),
            "suse" | "opensuse" => Some("sudo zypper install cc65"),
            "arch" => Some("yay -S cc65"),
            "nixos" => Some("nix-env -iA nixos.cc65"),
            _ => None,
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_derived_distribution_gets_its_parents_command() {
        let mint = "NAME=Mint\nID=linuxmint\nID_LIKE=\"ubuntu debian\"\n";
        let command = install_command_for("linux", mint);
        assert_eq!(command, Some("sudo apt-get install cc65"));
        assert_eq!(install_command_for("macos", ""), Some("brew install cc65"));
        assert_eq!(install_command_for("windows", ""), None);
    }
}
