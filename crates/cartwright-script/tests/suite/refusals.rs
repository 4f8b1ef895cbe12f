//! Every rule of the language, broken, and its nearest case that is allowed.

use crate::support::*;
use cartwright_script::Game;

fn refuses(table: &str) {
    for (action, expected) in cases(table) {
        assert_refused(&file(action, ""), ACTION_LINE, expected);
    }
}

fn accepts(actions: &str) {
    for action in actions.trim().lines() {
        checked(&file(action, "")).expect(action);
    }
}

#[test]
fn the_conformance_games_are_refused_for_the_reasons_in_their_names() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../conformance/refused");
    let expected = [
        (
            "loop_that_may_not_yield",
            6,
            "could go round without yielding",
        ),
        (
            "loop_that_never_yields",
            6,
            "could go round without yielding",
        ),
        ("more_placed_than_the_pool_holds", 9, "than its `max` of 3"),
        (
            "position_outside_the_screen",
            6,
            "`x` must be from 0 to 255, not 300",
        ),
        ("race_with_no_children", 6, "a `race` with no children"),
        ("unknown_attribute", 6, "unknown attribute `mana`"),
        ("unknown_kind", 6, "unknown kind `dragon`"),
        (
            "value_outside_its_type",
            6,
            "`a` must be from 0 to 255, not 256",
        ),
    ];
    assert_eq!(std::fs::read_dir(folder).unwrap().count(), expected.len());
    for (name, line, message) in expected {
        let text = std::fs::read_to_string(format!("{folder}/{name}.json")).unwrap();
        assert_refused(&text, line, message);
    }
}

#[test]
fn a_misspelt_name_gets_the_nearest() {
    refuses(
        r#"
        {"set": {"attr": "feul", "value": 1}} => did you mean `fuel`?
        {"set": {"attr": "x", "value": 1}} => the position is not an attribute
        {"seed": {"of": [{"attr": "prey"}, {"attr": "hony"}]}} => did you mean `honey`?
        {"seed": {"of": [{"attr": "prey"}, {"attr": "fuel"}]}} => the object is a `bee`
        {"seed": {"state": "Score"}} => did you mean `score`?
        {"trigger_state_change": {"add": {"state": "scor", "value": 1}}} => did you mean `score`?
        {"trigger_state_change": {"set": {"state": "scor", "value": 1}}} => did you mean `score`?
        {"seed": {"var": "wnid"}} => did you mean `wind`?
        {"seed": {"item": {"array": "dek", "index": 0}}} => did you mean `deck`?
        {"seed": {"table": {"table": "cost", "index": 0}}} => did you mean `costs`?
        {"seed": {"direction": {"grid": "mop", "at": [0, 0]}}} => did you mean `map`?
        {"seed": {"count": {"kind": "bea"}}} => did you mean `bee`?
        {"spawn": {"kind": "bee", "with": {"honye": 1}}} => did you mean `honey`?
        {"spawn": {"kind": "bee", "actions": [{"seed": {"attr": "fuel"}}]}} => unknown attribute `fuel`
        {"follow": {"path": "rout", "speed": 1}} => did you mean `route`?
        {"call": {"script": "slep"}} => did you mean `sleep`?
        {"pause": ["bee", "brid"]} => did you mean `bird`?
        {"enter_scene": "ski"} => did you mean `sky`?
        {"show": {"sheet": "wing"}} => did you mean `wings`?
        {"draw": {"tileset": "block", "frame": 0, "at": [0, 0]}} => did you mean `blocks`?
        {"play_music": "tune"} => unknown music `tune`
        {"play_sound": "beep"} => unknown sound `beep`
        {"wait_frame": 1} => did you mean `wait_frames`?
        {"move_to": {"x": 1, "y": 1, "frmaes": 1}} => did you mean `frames`?
        {"wait_until": {"pressed": {"buttons": ["strat"]}}} => did you mean `start`?
        "#,
    );
}

#[test]
fn a_constant_must_be_in_its_range() {
    // `#` is tried at each end of the range, and one beyond.
    let ranges = r#"
        {"wait_frames": #} => 0 65535
        {"move_to": {"x": 0, "y": #, "frames": 1}} => 0 255
        {"move_to": {"x": 0, "y": 0, "frames": #}} => 0 65535
        {"move_by": {"x": #, "y": 0, "frames": 1}} => -255 255
        {"move_toward": {"x": #, "y": 0, "speed": 1}} => 0 255
        {"move_toward": {"x": 0, "y": 0, "speed": #}} => 0 255
        {"tween": {"attr": "fuel", "by": #, "frames": 1}} => -32768 32767
        {"set": {"attr": "lean", "value": #}} => -128 127
        {"add": {"attr": "fuel", "value": #}} => -65535 65535
        {"set": {"place": {"cell": {"grid": "map", "at": [0, 0]}}, "value": #}} => 0 15
        {"trigger_state_change": {"set": {"state": "score", "value": #}}} => 0 65535
        {"trigger_state_change": {"add": {"state": "score", "value": #}}} => -65535 65535
        {"spawn": {"kind": "bee", "at": [#, 0]}} => 0 255
        {"spawn": {"kind": "bee", "with": {"honey": #}}} => 0 65535
        {"repeat": {"times": #, "actions": []}} => 0 65535
        {"call": {"script": "nap", "args": [#]}} => 0 255
        {"match": {"value": 0, "cases": [{"is": [#], "actions": []}]}} => -8388607 8388607
        {"seed": #} => 0 65535
        {"seed": {"random": #}} => 1 256
        {"seed": {"shr": [1, #]}} => 0 23
        {"seed": {"item": {"array": "deck", "index": #}}} => 0 3
        {"seed": {"table": {"table": "costs", "index": #}}} => 0 2
        {"seed": {"count": {"kind": "bee", "within": #}}} => 0 255
        {"wait_until": {"lt": [0, #]}} => -8388607 8388607
        {"wait_until": {"near": {"target": "me", "radius": #}}} => 0 255
        {"wait_until": {"reached": {"grid": "map", "at": [#, 0]}}} => 0 2
        {"wait_until": {"held": {"buttons": ["a"], "pad": #}}} => 1 2
        {"flood": {"grid": "map", "from": [0, #], "below": 1}} => 0 1
        {"flood": {"grid": "map", "from": [0, 0], "below": #}} => 0 16
        {"show": {"sheet": "egg", "frame": #}} => 0 0
        {"draw": {"tileset": "blocks", "frame": 0, "at": [0, #]}} => 0 28
        {"draw": {"tileset": "font", "frame": 0, "at": [0, 0], "count": #}} => 0 32
        {"text": {"font": "font", "text": "ABBA", "at": [#, 0]}} => 0 28
        {"number": {"font": "font", "value": #, "at": [0, 0], "digits": 2}} => 0 99
        {"number": {"font": "font", "value": 0, "at": [0, 0], "digits": #}} => 1 5
        {"recolor": {"layer": "sprites", "from": #, "to": 0}} => 0 63
        {"recolor": {"layer": "sprites", "from": 0, "to": #}} => 0 63
        "#;
    for (action, range) in cases(ranges) {
        let with = |number: i32| action.replace('#', &number.to_string());
        let ends = range.split(' ').map(|end| end.parse::<i32>().unwrap());
        for (end, outward) in ends.zip([-1, 1]) {
            accepts(&with(end));
            let beyond = end + outward;
            assert_refused(&file(&with(beyond), ""), ACTION_LINE, &format!(" {beyond}"));
        }
    }
}

#[test]
fn arithmetic_must_fit_the_console_at_every_step() {
    refuses(
        r#"
        {"seed": {"mul": [{"state": "score"}, 129]}} => could be 8454015
        {"seed": {"div": [{"mul": [{"state": "score"}, -200]}, 200]}} => could be -13107000
        {"seed": {"shl": [1, {"attr": "fuel"}]}} => could be 8388608
        "#,
    );
    accepts(
        r#"
        {"seed": {"mul": [{"state": "score"}, 128]}}
        {"seed": {"mul": [{"min": [{"state": "score"}, 999]}, 999]}}
        {"set": {"attr": "fuel", "value": {"state": "score"}}}
        "#,
    );
}

#[test]
fn a_loop_must_be_sure_to_yield() {
    let bodies = r#"
        [] => no
        {"wait_frames": 0} => no
        {"wait_frames": 1} => yes
        {"wait_frames": {"attr": "fuel"}} => no
        {"wait_frames": {"add": [{"attr": "fuel"}, 1]}} => yes
        {"wait_frames": {"add": [{"attr": "lean"}, 1]}} => no
        {"wait_frames": {"max": [{"attr": "lean"}, 1]}} => yes
        {"wait_frames": {"table": {"table": "costs", "index": "x"}}} => yes
        {"move_to": {"x": 0, "y": 0, "frames": 0}} => no
        {"tween": {"attr": "fuel", "by": 0, "frames": 1}} => yes
        {"home": {"target": "prey", "speed": 0}} => yes
        {"flood": {"grid": "map", "from": [0, 0], "below": 1}} => yes
        {"if": {"cond": "collided", "then": [{"wait_frames": 1}]}} => no
        {"if": {"cond": "collided", "then": [{"wait_frames": 1}], "else": ["despawn"]}} => yes
        {"match": {"value": "x", "cases": [{"is": [0], "actions": []}], "else": [{"wait_frames": 1}]}} => no
        {"match": {"value": "x", "cases": [{"is": [0], "actions": [{"wait_frames": 1}]}]}} => no
        {"repeat": {"times": 0, "actions": [{"wait_frames": 1}]}} => no
        {"repeat": {"times": "x", "actions": [{"wait_frames": 1}]}} => no
        {"repeat": {"times": 2, "actions": [{"wait_frames": 1}]}} => yes
        {"while": {"cond": "collided", "actions": [{"wait_frames": 1}]}} => no
        {"parallel": []} => no
        {"parallel": ["hide", {"wait_frames": 1}]} => yes
        {"race": [{"wait_frames": 1}, "hide"]} => no
        {"race": [{"wait_frames": 1}, {"wait_frames": 2}]} => yes
        {"loop": [{"wait_frames": 1}]} => yes
        {"call": {"script": "sleep"}} => yes
        {"call": {"script": "nap", "args": [5]}} => no
        {"spawn": {"kind": "bee", "actions": [{"wait_frames": 1}]}} => no
        "#;
    for (body, yields) in cases(bodies) {
        let action = format!(r#"{{"loop": [{body}]}}"#);
        match yields {
            "yes" => accepts(&action),
            _ => assert_refused(&file(&action, ""), ACTION_LINE, "without yielding"),
        }
    }
}

#[test]
fn references_and_integers_do_not_mix() {
    refuses(
        r#"
        {"set": {"attr": "fuel", "value": "me"}} => `fuel` holds an integer, not a reference to a `bird`
        {"set": {"attr": "prey", "value": 0}} => `prey` holds a reference to a `bee`, not an integer
        {"set": {"attr": "prey", "value": "me"}} => not a reference to a `bird`
        {"add": {"attr": "prey", "value": 1}} => cannot be added to
        {"tween": {"attr": "prey", "by": 1, "frames": 1}} => cannot change a reference
        {"seed": {"add": [{"attr": "prey"}, 1]}} => expected an integer
        {"seed": {"angle_to": 3}} => expected a reference
        {"seed": {"of": ["nobody", "x"]}} => `nobody` has no fields
        {"seed": {"choose": {"cond": "collided", "then": 1, "else": "me"}}} => cannot choose between
        {"wait_until": {"eq": ["me", {"attr": "prey"}]}} => cannot compare
        {"wait_until": {"eq": [0, "nobody"]}} => cannot compare
        {"wait_until": {"lt": ["me", "me"]}} => expected an integer
        {"wait_until": {"exists": "x"}} => expected a reference
        {"wait_until": {"exists": {"best": {"kind": "bee", "by": {"lowest": "candidate"}}}}} => expected an integer
        {"spawn": {"kind": "bird", "into": {"var": "queen"}}} => not a reference to a `bird`
        {"spawn": {"kind": "bee", "into": "x"}} => `x` holds an integer
        {"call": {"script": "greet", "args": ["me"]}} => the argument `who` holds a reference to a `bee`
        {"home": {"target": "fuel", "speed": 1}} => must be a reference
        {"follow": {"path": "route", "speed": {"attr": "lean"}}} => must be a `u8`
        {"follow": {"path": "route", "speed": 1, "progress": "lean"}} => must be a `u8` or a `u16`
        "#,
    );
    accepts(
        r#"
        {"set": {"attr": "prey", "value": {"choose": {"cond": "collided", "then": "nobody", "else": {"var": "queen"}}}}}
        {"wait_until": {"ne": ["nobody", "me"]}}
        {"call": {"script": "greet", "args": ["nobody"]}}
        "#,
    );
}

#[test]
fn a_search_is_instant_and_holds_no_other() {
    refuses(
        r#"
        {"for_each": {"kind": "bee", "actions": [{"wait_frames": 0}]}} => an action that can take time
        {"for_each": {"kind": "bee", "actions": [{"loop": ["despawn"]}]}} => a loop that runs for ever
        {"for_each": {"kind": "bee", "actions": [{"parallel": []}]}} => cannot contain `parallel`
        {"for_each": {"kind": "bee", "actions": [{"race": ["hide"]}]}} => cannot contain `race`
        {"for_each": {"kind": "bee", "actions": [{"call": {"script": "sleep"}}]}} => `sleep` has one at game.json:7
        {"for_each": {"kind": "bee", "actions": [{"seed": {"count": {"kind": "bee"}}}]}} => another search
        {"seed": {"count": {"kind": "bee", "within": {"count": {"kind": "bee"}}}}} => another search
        {"seed": {"count": {"kind": "bee", "within": {"of": ["candidate", "x"]}}}} => `candidate` only in
        {"seed": {"add": [{"count": {"kind": "bee"}}, {"of": ["candidate", "x"]}]}} => `candidate` only in
        {"for_each": {"kind": "bee", "actions": [{"spawn": {"kind": "bee", "actions": [{"seed": {"angle_to": "candidate"}}]}}]}} => `candidate` only in
        "#,
    );
    accepts(
        r#"
        {"for_each": {"kind": "bee", "actions": [{"spawn": {"kind": "bee", "actions": [{"wait_frames": 1}]}}]}}
        {"for_each": {"kind": "bee", "actions": [{"call": {"script": "greet", "args": ["candidate"]}}]}}
        {"seed": {"add": [{"count": {"kind": "bee"}}, {"count": {"kind": "bird"}}]}}
        "#,
    );
}

#[test]
fn a_script_keeps_to_its_kind_and_arguments_and_never_calls_itself() {
    refuses(
        r#"
        {"call": {"script": "sting"}} => only a `bee` may call
        {"call": {"script": "nap"}} => arguments to `nap` must be 1, not 0
        {"seed": {"arg": "time"}} => there is no argument `time` here
        "#,
    );
    let scripts = r#"
        "a": {"actions": [{"seed": {"attr": "fuel"}}]}, => names no kind cannot use the attribute `fuel`
        "a": {"actions": [{"wait_until": "collided"}]}, => names no kind cannot use `collided`
        "a": {"actions": [{"wait_until": {"exists": "me"}}]}, => names no kind cannot use `me`
        "a": {"actions": [{"call": {"script": "sting"}}]}, => names no kind cannot use the script `sting`
        "a": {"args": {"rate": "u8"}, "actions": [{"seed": {"arg": "rat"}}]}, => did you mean `rate`?
        "a": {"args": {"n": "u8"}, "actions": [{"spawn": {"kind": "bee", "actions": [{"seed": {"arg": "n"}}]}}]}, => no argument `n` here
        "a": {"actions": [{"repeat": {"times": 0, "actions": [{"call": {"script": "a"}}]}}]}, => a -> a
        "a": {"actions": [{"call": {"script": "b"}}]}, "b": {"actions": [{"call": {"script": "a"}}]}, => a -> b -> a
        "a": {"kind": "bea", "actions": []}, => did you mean `bee`?
        "a": {"args": {"n": {"ref": "bea"}}, "actions": []}, => did you mean `bee`?
        "#;
    for (scripts, expected) in cases(scripts) {
        assert_refused(&file("", scripts), 5, expected);
    }
    let swarm = r#""a": {"actions": [{"spawn": {"kind": "bee", "actions": [{"call": {"script": "a"}}]}}]},"#;
    checked(&file("", swarm)).unwrap();
}

#[test]
fn text_must_be_in_its_font() {
    refuses(
        r#"
        {"text": {"font": "font", "text": "ABC", "at": [0, 0]}} => the font `font` has no 'C'
        {"text": {"font": "font", "text": "A", "at": [184, 16]}} => in tiles of 8 pixels
        {"text": {"font": "blocks", "text": "A", "at": [0, 0]}} => is not a font
        {"text": {"font": "font", "text": "012345678901234567890123456789012", "at": [0, 0]}} => not 33
        {"number": {"font": "digits", "value": 0, "at": [0, 0], "digits": 2}} => has no ' '
        {"draw": {"tileset": "blocks", "frame": 0, "at": [0, 0], "count": 2}} => only 8x8 frames can be repeated
        "#,
    );
    accepts(
        r#"{"number": {"font": "digits", "value": 0, "at": [0, 0], "digits": 2, "zeros": true}}"#,
    );
}

#[test]
fn declarations_keep_to_their_limits() {
    let kinds = r#""kinds": {"bee": {"max": 1, "attrs": {"n": {"type": "u8"}, "mate": {"type": {"ref": "bee"}}}}, "ant": {"max": 1}}"#;
    let scenes = r#""scenes": [{"name": "sky"}]"#;
    let table = r#"
        "state": {"n": {"type": "u8", "init": 256}} => from 0 to 255, not 256
        "state": {"n": {"type": {"ref": "bee"}}} => a state cannot hold a reference
        "state": {"": {"type": "u8"}} => a name cannot be empty
        "state": {"a\nb": {"type": "u8"}} => has a control character
        "vars": {"n": {"type": {"ref": "bee"}, "init": 1}} => a reference starts empty
        "vars": {"n": {"type": {"ref": "bea"}}} => did you mean `bee`?
        "arrays": {"n": {"type": "u8", "len": 257}} => from 1 to 256, not 257
        "arrays": {"n": {"type": {"ref": "bee"}, "len": 1}} => an array cannot hold a reference
        "tables": {"n": []} => from 1 to 65536, not 0
        "tables": {"n": [-1, 32768]} => fits neither
        "paths": {"n": []} => the number of points
        "grids": {"n": {"width": 33, "height": 1}} => from 1 to 32, not 33
        "sheets": {"n": {"image": "n.png", "frame": [12, 8]}} => multiples of 8
        "sheets": {"n": {"image": "n.png", "frame": [8, 8], "animation": {"frames": 2, "ticks": 0}}} => `ticks`
        "sheets": {"n": {"image": "n.png", "animation": {"frames": 2, "ticks": 1}}} => needs the size of a `frame`
        "tilesets": {"n": {"image": "n.png", "frame": [8, 248]}} => from 8 to 240
        "tilesets": {"n": {"image": "n.png", "frame": [16, 8], "chars": "a"}} => must be 8x8
        "kinds": {"n": {"max": 0}} => from 1 to 255, not 0
        "kinds": {"n": {"max": 1, "hitbox": [1, 0]}} => a hitbox's height
        "kinds": {"n": {"max": 1, "attrs": {"a": {"type": "i8", "init": 128}}}} => from -128 to 127
        "collisions": [{"between": ["bee", "and"], "effect": "report"}] => did you mean `ant`?
        "collisions": [{"between": ["bee", "ant"], "effect": "report", "hit": ["mate", null]}] => a reference to a `ant`
        "collisions": [{"between": ["bee", "bee"], "effect": "despawn_both", "hit": ["mate", null]}] => only a `report`
        "on_won": "ski" => did you mean `sky`?
        "scenes": [] => at least one scene
        "scenes": [{"name": "a"}, {"name": "a"}] => declared twice
        "scenes": [{"name": "a", "tilesets": {"n": "n.png"}}] => unknown tileset
        "scenes": [{"name": "a", "sprite_palettes": [[1, 2, 64]]}] => from 0 to 63, not 64
        "scenes": [{"name": "a", "grids": {"n": ["0"]}}], "grids": {"n": {"width": 2, "height": 1}} => must be 2, not 1
        "scenes": [{"name": "a", "grids": {"n": []}}], "grids": {"n": {"width": 2, "height": 1}} => must be 1, not 0
        "scenes": [{"name": "a", "objects": [{"kind": "bee", "at": [256, 0]}]}] => from 0 to 255
        "scenes": [{"name": "a", "objects": [{"kind": "bee", "with": {"n": -1}}]}] => `n` must be from 0 to 255
        "scenes": [{"name": "a", "objects": [{"kind": "bee", "with": {"mate": 0}}]}] => `mate` is a reference
        "scenes": [{"name": "a", "objects": [{"kind": "bee", "into": "n"}]}], "vars": {"n": {"type": "u8"}} => must be a reference
        "#;
    for (part, expected) in cases(table) {
        let others = [kinds, scenes]
            .into_iter()
            .filter(|other| other[..7] != part[..7]);
        let others = others.collect::<Vec<_>>().join(", ");
        assert_refused(
            &format!("{{\"format\": 1, {others},\n{part}}}"),
            2,
            expected,
        );
    }
    assert!(Game::default().check().is_err());
}

#[test]
fn every_problem_is_shown_with_its_place() {
    let actions = "{\"loop\": [{\"wait_frames\": {\"attr\": \"feul\"}}]},\n  {\"race\": []}";
    assert_eq!(
        checked(&file(actions, "")).unwrap_err().to_string(),
        "unknown attribute `feul`
  --> game.json:3:11
   = the object is a `bird`
help: did you mean `fuel`?

error: a `race` with no children would never end
  --> game.json:4:3"
    );
}
