//! Follows the tutorials as a reader would: runs each command and makes each edit.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{command, finish};

const TOP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

struct Reader {
    folder: PathBuf,
    roms_played: usize,
    /// Whether `cargo test` may compile the emulator, which takes minutes.
    has_time: bool,
}

impl Reader {
    fn run(&mut self, line: &str) {
        let (line, comment) = line.split_once('#').unwrap_or((line, ""));
        let words: Vec<&str> = line.split_whitespace().collect();
        let mut program = match words[..] {
            ["cd", folder] => return self.enter(folder),
            ["cartwright", ..] => command(&self.folder),
            ["cargo", ..] => Command::new(env!("CARGO")),
            _ => panic!("the tutorial runs `{line}`"),
        };
        // The target folder outlives the test, so that the libraries' dependencies compile once.
        let target =
            Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("tutorial-{}", self.has_time));
        program
            .args(&words[1..])
            .current_dir(&self.folder)
            .env("CARGO_TARGET_DIR", target)
            .env("CARGO_PROFILE_DEV_DEBUG", "false")
            .env("CARGO_NET_OFFLINE", "true")
            .env("CARTWRIGHT_EMULATOR", "echo playing");
        let outcome = finish(&mut program);
        let said = format!("`{line}`:\n{}{}", outcome.stdout, outcome.stderr);
        assert_eq!(
            outcome.code,
            Some(comment.contains("fails").into()),
            "{said}"
        );
        assert!(words[1] == "new" || !said.contains("warning"), "{said}");
        if let Some((_, rom)) = outcome.stdout.split_once("playing /") {
            assert!(
                fs::read(format!("/{}", rom.trim()))
                    .unwrap()
                    .starts_with(b"NES\x1A")
            );
            self.roms_played += 1;
        }
    }

    fn enter(&mut self, folder: &str) {
        self.folder.push(folder);
        // Keeps cargo to the versions that are already downloaded.
        fs::copy(format!("{TOP}/Cargo.lock"), self.folder.join("Cargo.lock")).unwrap();
        if !self.has_time {
            fs::remove_file(self.folder.join("tests/golden.rs")).unwrap();
            let path = self.folder.join("Cargo.toml");
            let manifest = fs::read_to_string(&path).unwrap();
            let (manifest, _) = manifest.split_once("# Golden tests").unwrap();
            fs::write(path, manifest.replace("\ncartwright-emu =", "\n#")).unwrap();
        }
    }

    /// `sentence` leads up to the block, and says what to do with it.
    fn edit(&self, sentence: &str, block: &str) {
        let quoted: Vec<&str> = sentence.split('`').skip(1).step_by(2).collect();
        let read = |file| fs::read_to_string(self.folder.join(file)).unwrap();
        let (file, text) = match (sentence.split(' ').next().unwrap(), &quoted[..]) {
            ("Add", [file, line]) => {
                let text = read(file);
                assert_eq!(text.matches(line).count(), 1, "{sentence}");
                (file, text.replace(line, &format!("{block}\n{line}")))
            }
            ("Create" | "Replace", [file]) => (file, block.into()),
            _ => {
                let words = |text: &str| text.split_whitespace().collect::<String>();
                let is_quoted = words(&read(&"src/lib.rs")).contains(&words(block));
                return assert!(is_quoted, "the starter game has no\n{block}");
            }
        };
        fs::write(self.folder.join(file), text).unwrap();
    }
}

#[test]
#[cfg(unix)]
fn the_tutorial_leads_from_new_to_a_finished_game() {
    follow("tutorial", false);
}

#[test]
#[cfg(unix)]
fn the_platformer_tutorial_leads_from_its_template_to_a_second_level() {
    follow("platformer", false);
}

#[test]
#[cfg(unix)]
#[ignore = "compiles the emulator again"]
fn the_tutorials_game_passes_its_golden_tests_from_rust() {
    follow("tutorial", true);
}

#[cfg(unix)]
fn follow(page: &str, has_time: bool) {
    let empty = tempfile::tempdir().unwrap();
    let mut reader = Reader {
        folder: empty.path().into(),
        roms_played: 0,
        has_time,
    };
    let page = fs::read_to_string(format!("{TOP}/docs/{page}.md")).unwrap();
    let pieces: Vec<&str> = page.split("```").collect();
    for pair in pieces.chunks_exact(2) {
        let (language, block) = pair[1].split_once('\n').unwrap();
        if language == "sh" {
            block.lines().for_each(|line| reader.run(line));
        } else {
            let prose = pair[0].trim().replace('\n', " ");
            reader.edit(prose.rsplit(". ").next().unwrap(), block);
        }
    }
    assert_eq!(reader.roms_played, page.matches("cartwright run\n").count());
}
