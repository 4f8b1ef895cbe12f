//! The shapes of script that the compiler has an instruction of its own for, at their edges.

use super::*;

const MASS: &str = r#""kinds": {"foe": {"max": 6, "attrs": {"mass": {"type": "u16"}}}}"#;

/// (x, hp, mass) on the hero's row, but for the last, which is in the square of radius 10 and
/// outside its circle.
fn line_up() -> String {
    let foes = [
        (104, 100, 5, 255),
        (98, 100, 0, 256),
        (107, 100, 9, 0),
        (102, 100, 5, 256),
        (90, 100, 255, 0),
        (108, 108, 7, 65_535),
    ];
    let foe = |(x, y, hp, mass)| {
        format!(r#"{{"kind": "foe", "at": [{x}, {y}], "with": {{"hp": {hp}, "mass": {mass}}}}}"#)
    };
    foes.map(foe).join(",")
}

fn field(name: &str) -> String {
    format!(r#"{{"of": ["candidate", {{"attr": "{name}"}}]}}"#)
}

fn x_of_best(search: &str) -> String {
    format!(r#"{{"of": [{{"best": {{"kind": "foe", {search}}}}}, "x"]}}"#)
}

#[test]
fn best_ranks_bytes_words_and_distances_from_end_to_end() {
    let by = |order: &str, name: &str| format!(r#""by": {{"{order}": {}}}"#, field(name));
    let near = |search: String| search + r#", "within": 10"#;
    let cases = [
        (by("highest", "mass"), 108),
        (near(by("highest", "mass")), 98),
        (by("lowest", "mass"), 107),
        (by("highest", "hp"), 90),
        (by("lowest", "hp"), 98),
        (near(r#""by": "nearest""#.into()), 98),
        (near(r#""by": "farthest""#.into()), 90),
    ];
    let cases = cases.map(|(search, x)| (x_of_best(&search), x));
    assert_values(MASS, &line_up(), &cases);
}

#[test]
fn best_sifts_by_each_comparison() {
    // The rightmost foe in range whose hp compares so with the key.
    let cases = [
        ("lt", "5", 98),
        ("le", "5", 104),
        ("gt", "9", 90),
        ("ge", "9", 107),
        ("eq", "5", 104),
        ("ne", "9", 104),
        ("eq", "7", 0),
        ("gt", r#""x""#, 90),
        ("le", r#"{"attr": "pace"}"#, 98),
    ];
    let cases = cases.map(|(comparison, key, x)| {
        let filter = format!(r#"{{"{comparison}": [{}, {key}]}}"#, field("hp"));
        let by = r#"{"highest": {"of": ["candidate", "x"]}}"#;
        let search = format!(r#""within": 10, "where": {filter}, "by": {by}"#);
        (x_of_best(&search), x)
    });
    assert_values(MASS, &line_up(), &cases);
}

#[test]
fn a_word_that_changes_by_a_byte_carries_and_saturates() {
    let declarations = r#""vars": {"total": {"type": "u16", "init": 65000}}"#;
    let round = [
        r#"{"add": {"attr": "walked", "value": {"sub": [0, {"attr": "pace"}]}}}"#,
        &add("total", r#"{"attr": "pace"}"#),
        &set("a", r#"{"attr": "walked"}"#),
        &set("b", &truth(r#"{"eq": [{"attr": "walked"}, 0]}"#)),
    ];
    let actions = [
        r#"{"set": {"attr": "walked", "value": 656}}"#,
        r#"{"set": {"attr": "pace", "value": 200}}"#,
        &every_frame(&round.join(",")),
    ];
    let read = |simulator: &Simulator| ["a", "b", "total"].map(|name| var(name)(simulator));
    assert_eq!(
        scene(declarations, &actions.join(","), "").track(4, read),
        [
            [456, 0, 65_200],
            [256, 0, 65_400],
            [56, 0, 65_535],
            [0, 1, 65_535]
        ]
    );
}

#[test]
fn shifts_and_products_are_exact_across_the_bytes() {
    let declarations = r#""vars": {"none": {"type": "u8"}, "three": {"type": "u8", "init": 3},
        "nine": {"type": "u8", "init": 9}, "debt": {"type": "i16", "init": -1000}}"#;
    let cases = [
        (r#"{"shr": ["x", {"var": "none"}]}"#, 100),
        (r#"{"shr": ["x", {"var": "three"}]}"#, 12),
        (r#"{"shr": ["x", {"var": "nine"}]}"#, 0),
        (r#"{"shl": ["x", 8]}"#, 25_600),
        (r#"{"shl": [{"var": "three"}, 13]}"#, 24_576),
        (r#"{"shr": [{"var": "debt"}, 8]}"#, -4),
        (r#"{"shr": [{"var": "debt"}, {"var": "nine"}]}"#, -2),
        (r#"{"shr": [{"var": "debt"}, 17]}"#, -1),
        (r#"{"mul": ["x", 20]}"#, 2000),
        (r#"{"mul": [{"var": "debt"}, 20]}"#, -20_000),
        (r#"{"mul": ["x", -20]}"#, -2000),
    ];
    assert_values(declarations, "", &cases);
}

#[test]
fn a_patrol_may_start_off_its_round() {
    let to = |x, y| format!(r#"{{"move_to": {{"x": {x}, "y": {y}, "frames": 2}}}}"#);
    let round = [add("a", "1"), to(110, 100), to(110, 120)].join(",");
    let mut both = hero(&format!(r#"{{"loop": [{round}]}}"#));
    let first = [[105, 100], [110, 100], [110, 110], [110, 120]];
    let later = [[110, 110], [110, 100], [110, 110], [110, 120]];
    assert_eq!(
        both.track(12, hero_position),
        [first, later, later].concat()
    );
    assert_eq!(var("a")(&both.simulator), 3);
}
