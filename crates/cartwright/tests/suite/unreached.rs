//! Every action, where it can never run. Each pass of the compiler drops some such code, and what is left
//! must not need what went.

use crate::both::{Both, load, song, sound, write_png};
use cartwright_compile::{Options, Rom, build};
use serde_json::{Value as Json, json};
use std::collections::BTreeSet;
use tempfile::TempDir;

/// Those that nothing can follow come last.
const ACTIONS: &str = r#"[
    {"wait_frames": 300}, {"wait_until": {"eq": [{"attr": "n"}, 9]}},
    {"move_to": {"x": 9, "y": {"attr": "n"}, "frames": 7}}, {"move_by": {"x": 9, "y": 2, "frames": 7}},
    {"tween": {"attr": "n", "by": 9, "frames": 7}}, {"rotate": {"attr": "n", "by": 9, "frames": 300}},
    {"move_toward": {"x": 9, "y": 9, "speed": 20}}, {"follow": {"path": "road", "speed": 20}},
    {"home": {"target": "prey", "speed": 20}}, {"fly": {"angle": {"attr": "n"}, "speed": 20, "steered": true}},
    {"attach": {"target": "prey"}}, {"flood": {"grid": "maze", "from": [0, 0], "below": 1, "steer": true}},
    {"set": {"attr": "n", "value": {"angle_to": {"attr": "prey"}}}}, {"add": {"attr": "n", "value": {"random": 9}}},
    {"seed": 9}, {"spawn": {"kind": "foe", "actions": [{"play": {"sheet": "walk"}}]}},
    {"trigger_state_change": {"game_over": "won"}},
    {"sequence": ["hide"]}, {"repeat": {"times": 300, "actions": [{"wait_frames": 2}]}},
    {"while": {"cond": "collided", "actions": [{"wait_frames": 1}]}},
    {"if": {"cond": {"held": {"buttons": ["a"]}}, "then": ["hide"]}},
    {"match": {"value": "x", "cases": [{"is": [1], "actions": ["hide"]}]}},
    {"parallel": [{"wait_frames": 2}, {"wait_frames": 3}]}, {"race": [{"wait_frames": 2}, {"wait_frames": 3}]},
    {"for_each": {"kind": "foe", "within": 9, "actions": ["hide"]}}, {"call": {"script": "perform"}},
    {"pause": ["foe"]}, {"resume": ["foe"]}, {"enter_scene": "main"},
    {"show": {"sheet": "walk"}}, "hide", {"play": {"sheet": "walk"}},
    {"draw": {"tileset": "font", "frame": 1, "at": [1, 1]}},
    {"draw_tiles": {"tileset": "font", "from": {"table": {"table": "row", "index": 0}}, "at": [1, 1], "size": [2, 1]}},
    {"text": {"font": "font", "text": "1", "at": [1, 1]}},
    {"number": {"font": "font", "value": "x", "at": [1, 1], "digits": 3}},
    {"print": {"strings": "talk", "index": 0, "at": [1, 1]}},
    {"typewrite": {"strings": "talk", "index": 0, "at": [1, 1], "frames": 2}},
    {"recolor": {"layer": "sprites", "from": 22, "to": 1}},
    {"play_music": "tune"}, "stop_music", "pause_music", "resume_music", {"play_sound": "beep"},
    "save", "erase_save", {"fast_forward": 2},
    {"camera": {"x": 9, "y": 9}}, {"camera_follow": {"x": [99, 120], "y": [99, 120]}},
    {"slide_camera": {"x": 9, "y": 9, "speed": 2}},
    {"set_cell": {"at": [9, 9], "to": "ground"}}, {"move_body": {"gravity": 9}},
    {"loop": [{"wait_frames": 2}]}, "despawn"
]"#;

fn word(action: &Json) -> &str {
    let key = || action.as_object().unwrap().keys().next().unwrap().as_str();
    action.as_str().unwrap_or_else(key)
}

fn actions(in_world: bool) -> Vec<Json> {
    let mut all: Vec<Json> = serde_json::from_str(ACTIONS).unwrap();
    all.retain(|action| in_world || !["set_cell", "move_body"].contains(&word(action)));
    all
}

fn art() -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, size) in [
        ("walk", [16, 8]),
        ("font", [88, 8]),
        ("tiles", [16, 16]),
        ("bar", [256, 32]),
    ] {
        let path = folder.path().join(format!("{name}.png"));
        write_png(&path, size, |x, y| (x / 8 % 8 != y).then_some(22));
    }
    folder
}

fn game(queue: Json, in_world: bool) -> Json {
    let mut game = json!({
        "format": 1,
        "vars": {"frames": {"type": "u8"}, "zero": {"type": "u8"}, "best": {"type": "u8"}},
        "tables": {"row": [1, 2]},
        "paths": {"road": [[1, 1], [9, 9]]},
        "grids": {"maze": {"width": 4, "height": 4}},
        "sheets": {"walk": {"image": "walk.png", "frame": [8, 8], "animation": {"frames": 2, "ticks": 3}}},
        "tilesets": {"font": {"image": "font.png", "chars": " 0123456789"}},
        "strings": {"talk": {"font": "font", "box": [4, 1], "texts": ["12"]}},
        "music": {"tune": song()},
        "sounds": {"beep": sound()},
        "kinds": {
            "hero": {"max": 1, "hitbox": [8, 8], "attrs": {"n": {"type": "u8"}, "prey": {"type": {"ref": "foe"}}}},
            "foe": {"max": 1}
        },
        "scripts": {
            "perform": {"actions": [{"play": {"sheet": "walk"}}, {"wait_frames": 300}]},
            "idle": {"actions": [every_frame(json!([]))]}
        },
        "scenes": [{"name": "main", "objects": [{"kind": "hero", "at": [50, 50], "actions": queue}]}]
    });
    if queue.to_string().contains("save") {
        game["vars"]["best"]["saved"] = true.into();
    }
    if in_world {
        game["cells"] = json!({"ground": {"value": 1, "blocks": "everything"}});
        game["tilesets"]["tiles"] = json!({"image": "tiles.png", "frame": [16, 16]});
        game["kinds"]["hero"]["body"] = json!({});
        let legend = json!({"#": {"frame": 0, "cell": "ground"}});
        let rows = vec![format!("{:20}", "#"); 15];
        game["scenes"][0]["map"] = json!({"tileset": "tiles", "legend": legend, "rows": rows});
        game["scenes"][0]["status_bar"] = json!({"image": "bar.png"});
    }
    game
}

/// It counts the frames too.
fn every_frame(actions: Json) -> Json {
    json!({"loop": [{"add": {"place": {"var": "frames"}, "value": 1}}, actions, {"wait_frames": 1}]})
}

/// Queues that count frames and never get to `dead`. In turn: lowering, tidying and ranges find that out.
fn queues(dead: &Json) -> [Json; 3] {
    let behind = |left| {
        json!([every_frame(
            json!({"if": {"cond": {"eq": [left, 1]}, "then": dead}})
        )])
    };
    [
        json!([every_frame(json!([])), dead]),
        behind(json!(0)),
        behind(json!({"var": "zero"})),
    ]
}

fn assert_never_runs(dead: &Json, in_world: bool, folder: &TempDir) {
    for queue in queues(dead) {
        println!("{queue}");
        let game = load(&game(queue, in_world), folder.path());
        let mut both = Both::new(&game.unwrap_or_else(|error| panic!("{error}")));
        assert_eq!(both.run(3).var("frames").unwrap(), 3);
    }
}

fn rom(queue: Json, folder: &TempDir) -> Result<Rom, cartwright_script::Error> {
    build(
        &load(&game(queue, false), folder.path())?,
        &Options::default(),
    )
}

#[test]
fn the_list_has_every_action() {
    let said = rom(json!(["qqqqqqqqqq"]), &art()).unwrap_err().to_string();
    let (_, offered) = said.split_once("expected one of").unwrap();
    let listed = actions(true);
    let listed: BTreeSet<&str> = listed.iter().map(word).collect();
    let offered = offered.split('`').skip(1).step_by(2);
    assert_eq!(listed, offered.chain(["rotate"]).collect());
}

#[test]
fn all_actions_together_can_go_unreached() {
    for in_world in [false, true] {
        assert_never_runs(&actions(in_world).into(), in_world, &art());
    }
}

#[test]
#[ignore = "builds a thousand ROMs"]
fn each_action_alone_can_go_unreached() {
    let folder = art();
    for in_world in [false, true] {
        for action in actions(in_world) {
            assert_never_runs(&json!([action]), in_world, &folder);
        }
    }
}

#[test]
fn only_what_can_be_reached_gets_code_and_ram() {
    let (folder, idle) = (art(), json!({"call": {"script": "idle"}}));
    let (wait, held) = (
        json!({"wait_frames": 2}),
        json!({"held": {"buttons": ["a"]}}),
    );
    let cases = json!([{"is": [1], "actions": [idle]}]);
    for (first, goes_on) in [
        (json!("despawn"), false),
        (idle.clone(), false),
        (json!({"parallel": [wait, idle]}), false),
        (json!({"race": [wait, idle]}), true),
        (json!({"race": ["despawn", idle]}), false),
        (
            json!({"if": {"cond": held, "then": [idle], "else": ["despawn"]}}),
            false,
        ),
        (json!({"if": {"cond": held, "then": [idle]}}), true),
        (
            json!({"match": {"value": "x", "cases": cases, "else": [idle]}}),
            false,
        ),
        (json!({"match": {"value": "x", "cases": cases}}), true),
        (json!({"repeat": {"times": 2, "actions": [idle]}}), false),
        (json!({"repeat": {"times": "x", "actions": [idle]}}), true),
        (json!({"while": {"cond": held, "actions": [idle]}}), true),
    ] {
        let rom = rom(json!([first, {"call": {"script": "perform"}}]), &folder).unwrap();
        let debug = rom.debug();
        let mut code = debug.scripts.iter().flat_map(|it| &it.instructions);
        assert_eq!(code.any(|it| it.name == "play"), goes_on, "{first}");
        let mut clocks = debug.ram.iter().filter(|it| it.name == "play_timer");
        assert_eq!(clocks.any(|it| it.len > 0), goes_on, "{first}");
    }
}

#[test]
fn a_mistake_is_reported_even_where_it_is_never_reached() {
    let queue = json!(["despawn", {"draw": {"tileset": "font", "frame": 11, "at": [1, 1]}}]);
    let error = rom(queue, &art()).unwrap_err();
    assert_eq!(error.message(), "the tileset `font` has no frame 11");
}
