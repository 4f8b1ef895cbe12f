//! A game file, a recording and goldens, as each release stored them.

use crate::support::cartwright;
use std::{fs, path::Path};

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy(&from, &to);
        } else {
            fs::copy(from, to).unwrap();
        }
    }
}

#[test]
fn stored_games_pass_their_goldens() {
    let releases = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../conformance/released");
    let releases: Vec<_> = fs::read_dir(releases).unwrap().collect();
    assert!(!releases.is_empty());
    for release in releases {
        let scratch = tempfile::tempdir().unwrap();
        copy(&release.unwrap().path(), scratch.path());
        let report = cartwright(&scratch, &["test", "game.json"]).succeeds();
        assert!(report.contains("1 passed"), "{report}");
    }
}
