//! Tables of strings, the typewriter, and 8x16 fonts.

use super::pictures::{BLACK, RED, WHITE, pixels_of};
use super::*;
use crate::both::write_png;
use tempfile::TempDir;

const CHARS: &str = " 0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPSTUVWY.,'?!";

/// Glyph N is one white pixel, the Nth of its tile. In `tall.png` it is over a red one, the Nth of the lower tile.
fn fonts() -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, height) in [("short.png", 8), ("tall.png", 16)] {
        write_png(
            &folder.path().join(name),
            [8 * CHARS.len(), height],
            |x, y| {
                let is_lit = y % 8 * 8 + x % 8 == x / 8;
                Some(if is_lit { [WHITE, RED][y / 8] } else { BLACK })
            },
        );
    }
    folder
}

fn fields(font: &str, table: &str, actions: &str, others: &str) -> String {
    let declarations = format!(
        r#""tilesets": {{"short": {{"image": "short.png", "chars": "{CHARS}"}},
                        "tall": {{"image": "tall.png", "frame": [8, 16], "chars": "{CHARS}"}}}},
           "strings": {{"talk": {{"font": "{font}", {table}}}}}"#
    );
    one_scene(&declarations, actions, others)
}

fn talk(font: &str, table: &str, actions: &str) -> Both {
    game_in(fonts().path(), &fields(font, table, actions, ""))
}

/// What the console's picture says, with `_` for a space that was drawn, without the rows and ends that are empty.
/// The simulator must read the same, and a red lower half must lie under its own upper half.
#[track_caller]
fn screen(both: &Both) -> Vec<(usize, String)> {
    let picture = both.picture();
    let mut rows = [[' '; 32]; 30];
    for (x, y) in pixels_of(&picture, WHITE) {
        let character = CHARS.chars().nth(y % 8 * 8 + x % 8).unwrap();
        rows[y / 8][x / 8] = if character == ' ' { '_' } else { character };
        let is_tall = both
            .simulator
            .tile([x as u8 / 8, y as u8 / 8])
            .unwrap()
            .tileset
            == "tall";
        assert!(!is_tall || picture.pixel(x, y + 8) == RED);
    }
    let rows = rows.map(String::from_iter);
    for (row, text) in (0..).zip(&rows) {
        assert_eq!(both.simulator.text([0, row], 32), text.replace('_', " "));
    }
    let rows = rows.iter().map(|row| row.trim_end().to_owned()).enumerate();
    rows.filter(|(_, row)| !row.is_empty()).collect()
}

fn lines(expected: &[(usize, &str)]) -> Vec<(usize, String)> {
    expected
        .iter()
        .map(|&(row, text)| (row, text.into()))
        .collect()
}

#[test]
fn a_string_chosen_at_run_time_is_wrapped_and_fills_its_whole_box() {
    let table = r#""box": [8, 3], "texts": ["one two   three four", "12345678\n\n  in", ""]"#;
    let print = r#"{"print": {"strings": "talk", "index": {"sub": ["frame", 1]}, "at": [1, 2]}}"#;
    let mut both = talk("short", table, &every_frame(print));
    for [first, second, third] in [
        [" one_two_", " three___", " four____"],
        [" 12345678", " ________", " __in____"],
        [" ________"; 3],
        [" ________"; 3],
    ] {
        both.run(1);
        assert_eq!(screen(&both), lines(&[(2, first), (3, second), (4, third)]));
    }
}

#[test]
fn pages_are_those_listed_or_those_that_the_words_flow_on_to() {
    let table = r#""box": [5, 1], "flow": true, "texts": ["none", ["it is late", "go"]]"#;
    let count = |index| format!(r#"{{"pages": {{"strings": "talk", "index": {index}}}}}"#);
    let print = r#"{"print": {"strings": "talk", "index": 1, "page": {"sub": ["frame", 1]}, "at": [0, 0]}}"#;
    let counts = [set("a", &count("0")), set("b", &count(r#""x""#))].join(",");
    let mut both = talk("short", table, &format!("{counts}, {}", every_frame(print)));
    for page in ["it_is", "late_", "go___", "go___"] {
        assert_eq!(abc(both.run(1)), [1, 3, 0]);
        assert_eq!(screen(&both), lines(&[(0, page)]));
    }
}

#[test]
fn a_typewriter_clears_a_line_a_frame_and_then_gives_each_character_its_frames() {
    for (font, second_row) in [("short", 5), ("tall", 6)] {
        let table = r#""box": [3, 2], "texts": ["a b cd"]"#;
        let typewrite =
            r#"{"typewrite": {"strings": "talk", "index": 0, "at": [0, 4], "frames": 2}}"#;
        let mut both = talk(
            font,
            table,
            &format!("{typewrite}, {}", set("a", r#""frame""#)),
        );
        both.run(1);
        assert_eq!(screen(&both), lines(&[(4, "___")]));
        for (frames, first, second) in [
            (1, "___", "___"),
            (1, "a__", "___"),
            (3, "a__", "___"),
            (1, "a_b", "___"),
            (2, "a_b", "c__"),
            (2, "a_b", "cd_"),
        ] {
            both.run(frames);
            assert_eq!(screen(&both), lines(&[(4, first), (second_row, second)]));
        }
        // Two lines and five characters take 12 frames.
        assert_eq!(both.track(2, var("a")), [0, 13]);
    }
}

#[test]
fn two_typewriters_keep_their_own_places_and_one_can_be_cut_short() {
    let table = r#""box": [12, 1], "texts": ["the then the", "then the hen"]"#;
    let typewrite = |index, frames| {
        format!(
            r#"{{"typewrite": {{"strings": "talk", "index": {index}, "at": [0, {index}], "frames": {frames}}}}}"#
        )
    };
    let hero = format!(
        r#"{{"race": [{{"wait_frames": 7}}, {}]}}, {{"wait_frames": 3}}"#,
        typewrite(0, 1)
    );
    let other = format!(
        r#"{{"kind": "foe", "actions": [{{"wait_until": {{"eq": ["x", 0]}}}}, {{"move_by": {{"x": 1, "y": 0, "frames": 1}}}}, {}]}}"#,
        typewrite(1, 2)
    );
    let mut both = game_in(fonts().path(), &fields("short", table, &hero, &other));
    both.run(19);
    assert_eq!(
        screen(&both),
        lines(&[(0, "the_th______"), (1, "then_the____")])
    );
}

#[test]
fn a_tall_font_takes_two_rows_in_every_action() {
    let actions = r#"{"text": {"font": "tall", "text": "Hi!", "at": [0, "y"]}},
        {"number": {"font": "tall", "value": "x", "at": [0, 1], "digits": 4}},
        {"text": {"font": "short", "text": "small", "at": [0, 3]}},
        {"print": {"strings": "talk", "index": 0, "at": [0, 7]}}"#;
    let mut both = talk("tall", r#""box": [32, 2], "texts": ["up\ndown"]"#, actions);
    both.run(1);
    let [up, down] = ["up", "down"].map(|word| format!("{word:_<32}"));
    let expected = [(1, "_100"), (3, "small"), (7, &up), (9, &down), (28, "Hi!")];
    assert_eq!(screen(&both), lines(&expected));
}

const SCRIPT: [&str; 14] = [
    "Welcome to Saltmarsh, stranger. We do not get many visitors since the lighthouse went dark.",
    "The keeper climbed the stairs one night in spring, and nobody has seen him come down.",
    "If you mean to cross the causeway, wait for the low tide. The water takes the careless.",
    "My brother swears that something large moves under the old pier. He also swears at gulls.",
    "Lamp oil? I sold the last of it to a woman in a green coat. She was heading north.",
    "Take this key. It opens the gate behind the chapel, or it did when I was a girl.",
    "You found my net! I thought the storm had carried it to the other side of the world.",
    "There are three bells in the tower. Strike the smallest first, and the largest last.",
    "Nothing grows on the island but thorns and stories, and the thorns are more reliable.",
    "I would go with you, but somebody has to stay here and tell people that you were brave.",
    "The door is cold to the touch. From the other side comes the sound of slow breathing.",
    "So the village has sent another one. Tell me, did they mention what became of the others?",
    "The light is burning again! I can see the boats turning for home. How can we thank you?",
    "Sleep here tonight. In the morning there will be bread, and a long list of other problems.",
];

#[test]
fn a_script_of_dialogue_takes_under_a_byte_a_character_and_comes_back_whole() {
    let table = format!(r#""box": [26, 5], "texts": {SCRIPT:?}"#);
    let print = r#"{"print": {"strings": "talk", "index": {"sub": ["frame", 1]}, "at": [0, 0]}}"#;
    let folder = fonts();
    let mut game = parse(STAGE);
    merge(
        &mut game,
        parse(&format!(
            "{{{}}}",
            fields("short", &table, &every_frame(print), "")
        )),
    );
    let game = load(&game, folder.path()).unwrap();
    let mut both = Both::new(&game);
    for text in SCRIPT {
        both.run(1);
        let shown = screen(&both)
            .into_iter()
            .map(|(_, row)| row.trim_end_matches('_').replace('_', " "));
        assert_eq!(shown.collect::<Vec<_>>().join(" ").trim_end(), text);
    }
    let rom = cartwright_compile::build(&game, &Default::default()).unwrap();
    let bytes = rom.debug().symbols.segment("TABLES").unwrap().size as usize;
    let characters: usize = SCRIPT.iter().map(|text| text.len()).sum();
    println!("{bytes} bytes for {characters} characters");
    assert!(bytes * 100 < characters * 85, "{bytes} for {characters}");
}
