//! A game file with one of everything, into which a test puts the part that it is about.

use cartwright_script::{Error, Game};

pub const ACTION_LINE: u32 = 3;

/// A `bird` runs `actions`. `scripts` are fields to add to the shared scripts, each with a comma after it.
pub fn file(actions: &str, scripts: &str) -> String {
    format!(
        r#"{{"format": 1,
"scenes": [{{"name": "sky", "objects": [{{"kind": "bird", "actions": [
{actions}
]}}]}}],
"scripts": {{{scripts}
  "nap": {{"args": {{"time": "u8"}}, "actions": [{{"wait_frames": {{"arg": "time"}}}}]}},
  "sleep": {{"actions": [{{"wait_frames": 9}}]}},
  "sting": {{"kind": "bee", "actions": []}},
  "greet": {{"args": {{"who": {{"ref": "bee"}}}}, "actions": []}}}},
"state": {{"score": {{"type": "u16"}}}},
"vars": {{"wind": {{"type": "i8"}}, "queen": {{"type": {{"ref": "bee"}}}}}},
"arrays": {{"deck": {{"type": "u8", "len": 4}}}},
"tables": {{"costs": [1, 2, 3]}},
"paths": {{"route": [[0, 0]]}},
"grids": {{"map": {{"width": 3, "height": 2}}}},
"sheets": {{"wings": {{"image": "w.png", "frame": [8, 8]}}, "egg": {{"image": "e.png"}}}},
"tilesets": {{
  "blocks": {{"image": "b.png", "frame": [16, 16]}},
  "font": {{"image": "f.png", "chars": "0123456789 AB"}},
  "digits": {{"image": "d.png", "chars": "0123456789"}}}},
"kinds": {{
  "bird": {{"max": 2, "attrs": {{"fuel": {{"type": "u8"}}, "lean": {{"type": "i8"}}, "prey": {{"type": {{"ref": "bee"}}}}}}}},
  "bee": {{"max": 8, "attrs": {{"honey": {{"type": "u16"}}}}}}}}}}"#
    )
}

pub fn checked(text: &str) -> Result<Game, Error> {
    let game = Game::from_json(text, "game.json", "")?;
    game.check().map(|()| game)
}

/// The cases of a table, which has `INPUT => EXPECTED` on each line.
pub fn cases(table: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = table.trim().lines().map(str::trim);
    lines.map(|line| line.split_once(" => ").expect(line))
}

/// Asserts that a file has just one problem, on a line, and that the error says something.
#[track_caller]
pub fn assert_refused(text: &str, line: u32, expected: &str) {
    let Err(error) = checked(text) else {
        panic!("accepted, where `{expected}` was due:\n{text:.300}");
    };
    let said = error.to_string();
    assert!(said.contains(expected), "`{expected}` is not in:\n{said}");
    assert!(
        !said.contains("\nerror: "),
        "more than one problem:\n{said}"
    );
    assert_eq!(error.place().map(|place| place.line), Some(line), "{said}");
}
