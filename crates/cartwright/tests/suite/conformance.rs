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

/// Each refused case, and the reason that it is there to show.
const REFUSED: [(&str, &str); 8] = [
    (
        "loop_that_may_not_yield",
        "this loop could go round without yielding",
    ),
    (
        "loop_that_never_yields",
        "this loop could go round without yielding",
    ),
    (
        "more_placed_than_the_pool_holds",
        "places more objects of kind `tower` than its `max` of 3",
    ),
    (
        "position_outside_the_screen",
        "`x` must be from 0 to 255, not 300",
    ),
    (
        "race_with_no_children",
        "a `race` with no children would never end",
    ),
    ("unknown_attribute", "unknown attribute `mana`"),
    ("unknown_kind", "unknown kind `dragon`"),
    (
        "value_outside_its_type",
        "`a` must be from 0 to 255, not 256",
    ),
];

#[test]
fn refused_cases_neither_build_nor_simulate() {
    let games = games_in("conformance/refused");
    assert_eq!(games.len(), REFUSED.len(), "each case needs its reason");
    for path in games {
        let (name, reason) = REFUSED
            .iter()
            .find(|(name, _)| path.file_stem().unwrap() == *name)
            .unwrap();
        // The loader may refuse it before either sees it.
        let errors = match read(&path) {
            Err(error) => vec![error.to_string()],
            Ok(game) => vec![
                cartwright_sim::Simulator::new(&game)
                    .expect_err(name)
                    .to_string(),
                cartwright_compile::build(&game, &Default::default())
                    .expect_err(name)
                    .to_string(),
            ],
        };
        assert!(
            errors.iter().all(|error| error.contains(reason)),
            "{name}: {errors:?}"
        );
    }
}
