//! `--watch`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use cartwright_art::sample::aseprite::{Document, LayerKind, VISIBLE};
use tempfile::TempDir;

use crate::sample::{self, GAME, read, write};
use crate::sound::nsf::{Studio, frames, note, scripted};
use crate::support::{cartwright, command};

const BUILD: &[&str] = &["build", "game.json"];
const ROM: &str = "target/game.nes";

struct Watch {
    process: Child,
    lines: Receiver<String>,
}

impl Watch {
    fn start(dir: &TempDir, args: &[&str]) -> Watch {
        let mut watch = command(dir);
        watch.args(args).arg("--watch").stdout(Stdio::null());
        let mut process = watch.stderr(Stdio::piped()).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let stderr = BufReader::new(process.stderr.take().unwrap());
        std::thread::spawn(move || stderr.lines().try_for_each(|l| sender.send(l.unwrap())));
        Watch { process, lines }
    }

    /// Waits for a build, and returns its complaints.
    fn next_build(&self) -> String {
        let patience = Duration::from_secs(120);
        std::iter::repeat_with(|| self.lines.recv_timeout(patience).unwrap())
            .take_while(|line| !line.starts_with("Watching"))
            .collect()
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// Saves one version of a file, half of another, and then all of that.
fn assert_follows(dir: &TempDir, args: &[&str], output: &str, name: &str, versions: [Vec<u8>; 2]) {
    let save = |bytes: &[u8]| fs::write(dir.path().join(name), bytes).unwrap();
    save(&versions[1]);
    cartwright(dir, args).succeeds();
    let wanted = read(dir, output);

    save(&versions[0]);
    let watch = Watch::start(dir, args);
    assert_eq!(watch.next_build(), "");
    let first = read(dir, output);
    assert!(first != wanted);
    save(&versions[1][..versions[1].len() / 2]);
    assert!(watch.next_build().contains(name));
    assert!(read(dir, output) == first);
    save(&versions[1]);
    assert_eq!(watch.next_build(), "");
    assert!(read(dir, output) == wanted);
}

#[test]
fn it_follows_art_and_scripts_and_survives_errors() {
    let dir = sample::folder();
    fs::remove_file(dir.path().join("art/spark.png")).unwrap();
    let watch = Watch::start(&dir, BUILD);
    assert!(watch.next_build().contains("spark.png"));
    sample::paint_spark(&dir, sample::WHITE);
    assert_eq!(watch.next_build(), "");
    let first = read(&dir, ROM);
    write(&dir, "game.json", "{");
    assert!(watch.next_build().contains("game.json:1"));
    assert!(read(&dir, ROM) == first);
    write(&dir, "game.json", &GAME.replace("25", "5"));
    assert_eq!(watch.next_build(), "");
    assert!(read(&dir, ROM) != first);
}

#[test]
fn it_follows_an_aseprite_file() {
    let dir = TempDir::new().unwrap();
    let game = r#"{"format": 1, "kinds": {"k": {"max": 1, "sprite": "a.aseprite"}},
        "scenes": [{"name": "s", "objects": [{"kind": "k"}]}]}"#;
    write(&dir, "game.json", game);
    let versions = [0x11, 0x16].map(|colour| {
        let mut document = Document::new(8, 8, 100);
        let layer = document.layer(LayerKind::Image, VISIBLE, 0);
        layer.cel(0, [0; 3], 8, &[colour; 64]).bytes()
    });
    assert_follows(&dir, BUILD, ROM, "a.aseprite", versions);
}

#[test]
fn it_follows_an_nsf_into_a_rom_or_a_wav() {
    let tune = |period| scripted(&[(frames(20, [(0, note(0, 0xBF, period))]), None)], &[]);
    let listen = ["audio", "game.json", "--music", "song", "-o", "song.wav"];
    for (args, output) in [(BUILD, ROM), (&listen, "song.wav")] {
        let Studio(dir) = Studio::song(&[], 1);
        assert_follows(&dir, args, output, "x.nsf", [300, 200].map(tune));
    }
}
