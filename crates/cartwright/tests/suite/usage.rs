use crate::support::{cartwright, command, finish};

#[test]
fn every_command_has_help_with_examples() {
    let help = cartwright(".", &["--help"]).succeeds();
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names: Vec<_> = listed
        .map_while(|line| line.split_whitespace().next())
        .filter(|name| *name != "help")
        .collect();
    assert!(names.contains(&"completions"), "{help}");
    for name in names {
        let help = cartwright(".", &[name, "--help"]).succeeds();
        assert!(help.contains(&format!("  cartwright {name}")), "{help}");
    }
}

#[test]
fn version_is_the_packages() {
    let expected = concat!("cartwright ", env!("CARGO_PKG_VERSION"), "\n");
    assert_eq!(cartwright(".", &["--version"]).succeeds(), expected);
}

#[test]
fn wrong_usage_exits_with_2() {
    assert!(cartwright(".", &[]).fails(2).contains("Usage:"));
    assert!(cartwright(".", &["bild"]).fails(2).contains("'bild'"));
}

#[test]
fn completions_name_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = cartwright(".", &["completions", shell]).succeeds();
        assert!(script.contains("completions"), "{shell}");
    }
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let outcome = finish(command(".").args(["completions", "bash"]).stdout(writer));
    assert_eq!((outcome.code, outcome.stderr.as_str()), (Some(0), ""));
}
