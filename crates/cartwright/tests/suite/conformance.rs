//! The cases in `conformance/`, on the simulator and on the ROM.

use crate::both::Both;
use cartwright_script::Game;
use serde_json::Value as Json;
use std::fs;
use std::path::{Path, PathBuf};

fn games_in(folder: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(folder);
    let files = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    files
        .filter(|path| {
            path.extension()
                .is_some_and(|extension| extension == "json")
        })
        .collect()
}

fn read(path: &Path) -> Result<Game, cartwright_script::Error> {
    let name = path.display().to_string();
    Game::from_json(
        &fs::read_to_string(path).unwrap(),
        &name,
        path.parent().unwrap(),
    )
}

#[test]
fn every_case_gives_its_trace_on_both() {
    let games = games_in("conformance");
    assert!(games.len() >= 34, "cases are missing");
    for path in games {
        println!("{}", path.display());
        let mut both = Both::new(&read(&path).unwrap());
        let trace = fs::read_to_string(path.with_extension("trace.jsonl")).unwrap();
        for (frame, line) in trace.lines().enumerate() {
            let snapshot = both.run(frame.min(1)).snapshot();
            let expected: Json = serde_json::from_str(line).unwrap();
            assert_eq!(serde_json::to_value(snapshot).unwrap(), expected);
        }
        assert_eq!(both.console.stopped(), both.simulator.has_stopped());
    }
}

#[test]
fn refused_cases_neither_build_nor_simulate() {
    let games = games_in("conformance/refused");
    assert!(games.len() >= 8, "cases are missing");
    for path in games {
        // The loader may refuse it before either sees it.
        let Ok(game) = read(&path) else { continue };
        assert!(
            cartwright_sim::Simulator::new(&game).is_err(),
            "{}",
            path.display()
        );
        assert!(
            cartwright_compile::build(&game, &Default::default()).is_err(),
            "{}",
            path.display()
        );
    }
}
