//! The game file: round trips, places, and bad input.

use crate::sample;
use crate::support::*;
use cartwright_script::{Error, Game};
use serde_json::{Value, json};

fn load(bytes: impl AsRef<[u8]>) -> Result<Game, Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    std::fs::write(&path, bytes).unwrap();
    Game::load(path).map(|game| game.with_base(""))
}

#[test]
fn the_whole_language_survives_a_round_trip() {
    let game = sample::game();
    let json = game.to_json();
    let again = checked(&json).unwrap();
    assert_eq!(again, game);
    assert_eq!(again.to_json(), json);
}

#[test]
fn marks_line_endings_and_utf16_make_no_difference() {
    let game = sample::game();
    let windows = format!("\u{feff}{}", game.to_json().replace('\n', "\r\n"));
    let utf16 =
        |unit: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(unit).collect::<Vec<_>>();
    assert_eq!(load(&windows).unwrap(), game);
    assert_eq!(load(utf16(u16::to_le_bytes)).unwrap(), game);
    assert_eq!(load(utf16(u16::to_be_bytes)).unwrap(), game);
    for ending in ["\r\n", "\r"] {
        let text = file("\"hid\"", "").replace('\n', ending);
        assert_refused(&text, ACTION_LINE, "did you mean `hide`?");
    }
}

#[test]
fn sorting_the_keys_leaves_arguments_in_order() {
    let sorted: Value = serde_json::from_str(&sample::game().to_json()).unwrap();
    let game = checked(&sorted.to_string()).unwrap();
    assert!(game.scripts["sting"].args.keys().eq(["victim", "amount"]));
    let twice = r#""a": {"args": [{"n": "u8"}, {"n": "u8"}], "actions": []},"#;
    assert_refused(&file("", twice), 5, "`n` is given twice");
}

#[test]
fn another_encoding_is_refused_at_its_first_odd_byte() {
    let error = load(b"{\n \"caf\xE9\": 1}").unwrap_err();
    assert_eq!(error.message(), "this is not UTF-8 text");
    assert_eq!(error.place().map(|at| (at.line, at.column)), Some((2, 6)));
}

#[test]
fn a_newer_format_is_refused_by_its_number_before_its_fields() {
    assert_refused(r#"{"levels": [], "format": 7}"#, 1, "in format 7");
}

#[test]
fn malformed_text_is_explained() {
    let table = r#"
        "hide" "hide" => expected `,` or `]`
        ["hide",] => remove the comma
        // a comment => JSON has no comments
        'hide' => straight double quotes
        "hide => no closing quote
        {"enter_scene": "a\b\c"} => no valid escape
        {"seed": 1, "seed": 2} => `seed` is given twice
        {"seed": 1, "wait_frames": 2} => exactly one field
        {"seed": 1.5} => expected an integer, found 1.5
        {"seed": 1e30} => expected an integer
        {"seed": "1"} => a number without quotes
        {"despawn": {}} => write just "despawn"
        "loop" => needs more
        {"move_to": {"x": 1, "y": 2}} => the field `frames` is missing
        "#;
    for (action, expected) in cases(table) {
        assert_refused(&file(action, ""), ACTION_LINE, expected);
    }
}

/// Reads a damaged file. It is refused with a place, or else it is a game that survives a round trip.
fn is_refused(text: &str) -> bool {
    match checked(text) {
        Ok(game) => {
            assert_eq!(checked(&game.to_json()).unwrap(), game);
            false
        }
        Err(error) => {
            assert!(error.place().is_some_and(|place| place.line > 0), "{error}");
            true
        }
    }
}

fn pointers(value: &Value, here: String, all: &mut Vec<String>) {
    for (key, child) in value.as_object().into_iter().flatten() {
        pointers(child, format!("{here}/{key}"), all);
    }
    for (index, child) in value.as_array().into_iter().flatten().enumerate() {
        pointers(child, format!("{here}/{index}"), all);
    }
    all.push(here);
}

/// Replaces each part of the sample by odd values and by other parts, trying one in `stride` of the mutants.
fn mutate_parts(stride: usize) {
    let original: Value = serde_json::from_str(&sample::game().into_json_with_sources()).unwrap();
    let mut places = Vec::new();
    pointers(&original, String::new(), &mut places);
    places.retain(|place| {
        !place.starts_with("/sources/places/") || place.starts_with("/sources/places/0")
    });
    let odd = json!([
        null, true, 0, -1, 255, 256, 65536, i32::MIN, i32::MAX, i64::MIN, u64::MAX, 0.5, "", "\0", "é", "bee",
        "bird", "me", "nobody", "candidate", [], [[]], {}, {"ref": "bee"}, {"arg": "victim"}, {"var": "queen"}
    ]);
    let (mut tried, mut refused) = (0, 0);
    let mutants = places.iter().enumerate().flat_map(|(index, place)| {
        let others = (1..=15).map(move |step| index * 31 + step * 97);
        let others = others.map(|other| original.pointer(&places[other % places.len()]).unwrap());
        odd.as_array()
            .unwrap()
            .iter()
            .chain(others)
            .map(move |part| (place, part))
    });
    for (place, part) in mutants.step_by(stride) {
        let mut mutant = original.clone();
        *mutant.pointer_mut(place).unwrap() = part.clone();
        tried += 1;
        refused += usize::from(is_refused(&mutant.to_string()));
    }
    println!("{refused} of {tried} mutants were refused");
    assert!(refused > tried / 2 && refused < tried);
}

fn mutate_text(stride: usize) {
    let text = sample::game().to_json();
    let mut marks = ["", "\"", "\\", "{", "]", ",", "-", "9", "\n", "é", "\0"]
        .iter()
        .cycle();
    for at in (0..text.trim_end().len()).step_by(stride) {
        assert!(is_refused(&text[..at]));
        is_refused(&[&text[..at], marks.next().unwrap(), &text[at + 1..]].concat());
    }
}

#[test]
fn no_damage_causes_a_panic() {
    mutate_parts(23);
    mutate_text(13);
}

#[test]
#[ignore = "takes minutes"]
fn no_damage_anywhere_causes_a_panic() {
    mutate_parts(1);
    mutate_text(1);
}
