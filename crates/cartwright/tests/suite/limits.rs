//! Each limit that the compiler states, from both sides: the largest game runs, and one more is refused.

use crate::both::{Both, load, song, write_png};
use cartwright_compile::{Budget, Options};
use cartwright_script::Game;
use serde_json::{Map, Value as Json, json};
use std::iter::repeat_n;
use tempfile::TempDir;

const WHITE: u8 = 0x30;

/// A folder with white images: `WIDTHxHEIGHT.png`.
struct Folder(TempDir);

impl Folder {
    fn with(sizes: &[[usize; 2]]) -> Folder {
        let folder = TempDir::new().unwrap();
        for &[width, height] in sizes {
            let path = folder.path().join(format!("{width}x{height}.png"));
            write_png(&path, [width, height], |_, _| Some(WHITE));
        }
        Folder(folder)
    }

    fn game(&self, mut game: Json) -> Game {
        game["format"] = 1.into();
        load(&game, self.0.path()).unwrap()
    }

    fn build(&self, game: Json) -> Result<Budget, String> {
        let rom = cartwright_compile::build(&self.game(game), &Options::default());
        rom.map(|rom| rom.budget().clone())
            .map_err(|error| error.to_string())
    }

    #[track_caller]
    fn refuses(&self, game: Json, phrases: &[&str]) -> String {
        let error = self.build(game).unwrap_err();
        for phrase in phrases {
            assert!(error.contains(phrase), "no `{phrase}` in:\n{error}");
        }
        assert!(!error.contains("ld65"), "{error}");
        error
    }

    fn run(&self, game: Json) -> Both {
        Both::new(&self.game(game))
    }
}

fn one_object(kind: &str, actions: Json) -> Json {
    json!([{"name": "main", "objects": [{"kind": kind, "actions": actions}]}])
}

/// Names and lengths that add up to `total`. The short ones fill the gaps that the long ones leave.
fn parts(total: usize) -> impl Iterator<Item = (String, usize)> {
    let long = total.saturating_sub(64) / 64;
    let lengths = repeat_n(64, long).chain(repeat_n(1, total - 64 * long));
    lengths
        .enumerate()
        .map(|(index, len)| (format!("part{index}"), len))
}

/// Fills `bytes` of arrays with 77 while music plays, under the deepest expression of the game.
fn filling_ram(bytes: usize) -> Json {
    let arrays: Map<_, _> = parts(bytes)
        .map(|(name, len)| (name, json!({"type": "u8", "len": len})))
        .collect();
    let i = json!({"var": "i"});
    let seventy_seven = (0..6).fold(
        json!(77),
        |inner, _| json!({"add": [{"mul": [{"var": "zero"}, 300]}, inner]}),
    );
    let mut round: Vec<Json> = (arrays.keys())
        .map(|name| json!({"set": {"place": {"item": {"array": name, "index": i}}, "value": {"var": "value"}}}))
        .collect();
    round.insert(
        0,
        json!({"set": {"place": {"var": "value"}, "value": seventy_seven}}),
    );
    round.push(json!({"add": {"place": i, "value": 1}}));
    json!({
        // The expression is deep only in bytecode, which keeps its parts on the stack.
        "settings": {"optimize": "size"},
        "vars": {"i": {"type": "u8"}, "zero": {"type": "u8"}, "value": {"type": "u8"}},
        "arrays": arrays,
        "music": {"tune": song()},
        "kinds": {"filler": {"max": 1}},
        "scenes": one_object("filler", json!([{"play_music": "tune"}, {"repeat": {"times": 64, "actions": round}}])),
    })
}

#[test]
fn every_byte_of_ram_can_be_used_and_no_more() {
    let folder = Folder::with(&[]);
    let free = 2048 - folder.build(filling_ram(1)).unwrap().ram.used + 1;
    assert_eq!(folder.build(filling_ram(free)).unwrap().ram.used, 2048);
    let mut both = folder.run(filling_ram(free));
    let simulator = both.run(3);
    let items = parts(free).flat_map(|(name, _)| simulator.array(&name).unwrap());
    assert_eq!(items.collect::<Vec<_>>(), vec![77; free]);
    folder.refuses(
        filling_ram(free + 1),
        &[
            "2049 bytes of RAM",
            "game.json:1:",
            "256  sprite table",
            "64  array part0",
        ],
    );
}

fn crowd(max: usize) -> Json {
    let attrs: Map<_, _> = (0..8)
        .map(|attr| {
            (
                format!("a{attr}"),
                json!({"type": "u16", "init": 300 + attr}),
            )
        })
        .collect();
    json!({
        "kinds": {"queen": {"max": 1}, "ant": {"max": max, "attrs": attrs}},
        "scenes": one_object("queen", json!([{"repeat": {"times": max + 1, "actions": [{"spawn": {"kind": "ant"}}]}}])),
    })
}

#[test]
fn the_max_that_a_ram_error_suggests_is_the_greatest_that_fits() {
    let folder = Folder::with(&[]);
    // Eight words, a position, two links and a thread of three bytes.
    let error = folder.refuses(crowd(100), &["2300  ant (100 x 23)", "for `ant`"]);
    let (_, advice) = error.split_once("it fits with `max` ").unwrap();
    let max: usize = advice.split(' ').next().unwrap().parse().unwrap();
    let snapshot = folder.run(crowd(max)).run(2).snapshot();
    assert_eq!(
        (snapshot.objects.len(), snapshot.dropped_spawns),
        (1 + max, 1)
    );
    folder.refuses(crowd(max + 1), &["bytes of RAM"]);
}

/// Kinds `a`, `b` and `c` made from `kind`, with these `max`es and this many placed.
fn three_kinds(kind: &Json, maxes: [usize; 3], placed: [usize; 3]) -> Json {
    let mut game = json!({"kinds": {}, "scenes": [{"name": "main"}]});
    let mut objects = Vec::new();
    for (index, name) in ["a", "b", "c"].into_iter().enumerate() {
        game["kinds"][name] = kind.clone();
        game["kinds"][name]["max"] = maxes[index].into();
        objects.extend(repeat_n(json!({"kind": name}), placed[index]));
    }
    game["scenes"][0]["objects"] = objects.into();
    game
}

#[test]
fn advice_can_shrink_several_pools_and_allows_for_placed_objects() {
    let folder = Folder::with(&[[8, 8]]);
    let heavy = &crowd(1)["kinds"]["ant"];
    let shown = &json!({"sprite": "8x8.png"});
    let cases = [
        (heavy, [60, 60, 60], [1, 1, 1], 3),
        (heavy, [60, 30, 1], [60, 1, 1], 1),
        (shown, [60, 60, 60], [40, 1, 1], 3),
        (shown, [60, 10, 1], [58, 1, 1], 1),
    ];
    for (kind, maxes, placed, changes) in cases {
        let mut game = three_kinds(kind, maxes, placed);
        let error = folder.refuses(game.clone(), &[]);
        let (_, advice) = error.split_once("it fits with `max` ").unwrap();
        let advice: Vec<_> = advice
            .split(", ")
            .filter_map(|change| change.split_once(" for "))
            .collect();
        assert_eq!(advice.len(), changes, "{error}");
        for (max, name) in advice {
            game["kinds"][name.trim().trim_matches('`')]["max"] = max.parse::<u8>().unwrap().into();
        }
        folder.build(game).unwrap();
    }
    folder.refuses(
        three_kinds(shown, [63, 1, 1], [63, 1, 1]),
        &["it fits with `max` 62 for `a` and fewer placed"],
    );
}

#[test]
fn rotation_is_suggested_only_where_it_would_fit() {
    let folder = Folder::with(&[[16, 16]]);
    let game = |max| three_kinds(&json!({"sprite": "16x16.png"}), [max, 1, 1], [1, 1, 1]);
    folder.refuses(game(61), &["252 sprites", "rotate_excess_sprites"]);
    let error = folder.refuses(game(62), &["256 sprites", "`max` 14 for `a`"]);
    assert!(!error.contains("rotate_excess_sprites"), "{error}");
}

#[test]
fn an_error_names_kinds_as_the_game_does() {
    let branches = vec![json!({"loop": [{"wait_frames": 1}]}); 3];
    let game = json!({
        "kinds": {"big cat": {"max": 100}},
        "scenes": one_object("big cat", json!([{"parallel": branches}])),
    });
    Folder::with(&[]).refuses(game, &["threads", "300  big cat"]);
}

/// Adds up the last entry of each of `bytes` of tables. Its sprites are drawn by a loop only if ROM is short.
fn filling_prg(bytes: usize) -> Json {
    const TABLES: usize = 120;
    let table = |index: usize| {
        let len = bytes / TABLES + usize::from(index < bytes % TABLES);
        (
            format!("t{index}"),
            (1..=len)
                .map(|entry| usize::from(entry == len))
                .collect::<Json>(),
        )
    };
    let tables: Map<_, _> = (0..TABLES).map(table).collect();
    let last = |name| json!({"table": {"table": name, "index": {"var": "end"}}});
    let adds: Json = tables
        .keys()
        .map(|name| json!({"add": {"place": {"var": "sum"}, "value": last(name)}}))
        .collect();
    json!({
        "vars": {"sum": {"type": "u8"}, "end": {"type": "u8", "init": 255}},
        "settings": {"board": "NROM"},
        "tables": tables,
        "kinds": {"reader": {"max": 16, "sprite": "8x8.png"}},
        "scenes": one_object("reader", adds),
    })
}

#[test]
fn every_byte_of_prg_can_be_used_and_no_more() {
    const TOO_MANY: usize = 30_600;
    let folder = Folder::with(&[[8, 8]]);
    let error = folder.refuses(
        filling_prg(TOO_MANY),
        &["bytes of PRG ROM", "30600  tables and paths"],
    );
    let (_, advice) = error.split_once("it fits with ").unwrap();
    let most = TOO_MANY - advice.split(' ').next().unwrap().parse::<usize>().unwrap();
    assert_eq!(folder.build(filling_prg(most)).unwrap().prg.used, 32_768);
    assert_eq!(
        folder.run(filling_prg(most)).run(1).var("sum").unwrap(),
        120
    );
    folder.refuses(filling_prg(most + 1), &["32769 bytes of PRG ROM"]);
}

#[test]
fn bytecode_that_outgrows_the_rom_by_itself_is_refused() {
    let waits = vec![json!({"wait_frames": 2}); 40_000];
    let game = json!({"settings": {"board": "NROM"}, "kinds": {"idler": {"max": 1}}, "scenes": one_object("idler", waits.into())});
    Folder::with(&[]).refuses(
        game,
        &[
            "bytes of PRG ROM",
            "bytecode",
            "shared script",
            "fits UNROM or MMC3",
        ],
    );
}

#[test]
fn a_scene_has_254_threads() {
    let game = |max: usize, branches: usize| {
        let branch = |frames| json!({"sequence": [{"wait_frames": frames}, {"add": {"attr": "done", "value": 1}}]});
        let object = json!({"kind": "juggler", "actions": [{"parallel": (1..=branches).map(branch).collect::<Json>()}]});
        json!({
            "kinds": {"juggler": {"max": max, "attrs": {"done": {"type": "u8"}}}},
            "scenes": [{"name": "main", "objects": vec![object; max]}],
        })
    };
    let folder = Folder::with(&[]);
    assert_eq!(
        folder
            .run(game(2, 127))
            .run(128)
            .object(1)
            .unwrap()
            .attr("done")
            .unwrap(),
        127
    );
    folder.refuses(
        game(3, 85),
        &[
            "255 threads",
            "it fits with `max` 2 for `juggler` and fewer placed",
        ],
    );
}

#[test]
fn scripts_reach_256_bytes_of_attributes() {
    let game = |count: usize| {
        let attrs: Map<_, _> = (0..count)
            .map(|attr| (format!("a{attr}"), json!({"type": "u8"})))
            .collect();
        let sets: Json = (0..count)
            .map(|attr| json!({"set": {"attr": format!("a{attr}"), "value": attr % 256}}))
            .collect();
        json!({"kinds": {"hoard": {"max": 1, "attrs": attrs}}, "scenes": one_object("hoard", sets)})
    };
    let folder = Folder::with(&[]);
    assert_eq!(
        folder
            .run(game(256))
            .run(1)
            .object(0)
            .unwrap()
            .attr("a255")
            .unwrap(),
        255
    );
    folder.refuses(
        game(257),
        &["257 bytes of attributes", "257  hoard", "game.json:1:"],
    );
}

#[test]
fn variables_that_zero_page_cannot_hold_work_the_same() {
    let vars: Map<_, _> = (0..200)
        .map(|var| (format!("v{var}"), json!({"type": "i16", "init": -var})))
        .collect();
    let add = |var| json!({"add": {"place": {"var": format!("v{var}")}, "value": {"var": format!("v{}", var - 1)}}});
    let game = json!({"vars": vars, "kinds": {"adder": {"max": 1}}, "scenes": one_object("adder", (1..200).map(add).collect())});
    assert_eq!(
        Folder::with(&[]).run(game).run(1).var("v199").unwrap(),
        -199 * 200 / 2
    );
}

/// The greatest depth under the language's own limit at which `game` builds.
fn deepest(folder: &Folder, game: impl Fn(usize) -> Json) -> usize {
    let depths: Vec<usize> = (1..=96).collect();
    depths.partition_point(|&depth| folder.build(game(depth)).is_ok())
}

#[test]
fn an_expression_can_fill_the_stack_page() {
    let game = |depth: usize| {
        let v = json!({"var": "v"});
        let nested = (0..depth).fold(json!(1), |inner, _| json!({"sub": [v, inner]}));
        json!({
            "vars": {"v": {"type": "i16", "init": 1000}},
            "kinds": {"thinker": {"max": 1}},
            "scenes": one_object("thinker", json!([{"set": {"place": v, "value": nested}}])),
        })
    };
    let folder = Folder::with(&[]);
    let depth = deepest(&folder, game);
    let ram = folder.build(game(depth)).unwrap().ram;
    let stack = ram.parts.iter().find(|part| part.name == "stack").unwrap();
    assert!((254..=256).contains(&stack.used), "a level pushes 3 bytes");
    let result = folder.run(game(depth)).run(1).var("v").unwrap();
    assert_eq!(result, [1, 999][depth % 2]);
    folder.refuses(game(depth + 1), &["bytes on the stack", "game.json:1:"]);
}

#[test]
fn counters_can_fill_zero_page() {
    let game = |depth: usize| {
        let nest = |depth: usize, innermost: Json| {
            let repeat =
                |inner, _| json!([{"repeat": {"times": {"var": "once"}, "actions": inner}}]);
            (0..depth).fold(json!([innermost]), repeat)
        };
        // Arguments take zero page too, and leave the counters within the limit on nesting.
        let args: Map<_, _> = (0..16)
            .map(|arg| (format!("a{arg}"), json!("u16")))
            .collect();
        let count = json!({"add": {"place": {"var": "rounds"}, "value": {"arg": "a15"}}});
        let call = json!({"call": {"script": "count", "args": vec![7; 16]}});
        json!({
            "vars": {"once": {"type": "u16", "init": 1}, "rounds": {"type": "u8"}},
            "scripts": {"count": {"args": args, "actions": [count]}},
            "kinds": {"counter": {"max": 1}},
            "scenes": one_object("counter", nest(depth, call)),
        })
    };
    let folder = Folder::with(&[]);
    let depth = deepest(&folder, game);
    assert_eq!(folder.run(game(depth)).run(1).var("rounds").unwrap(), 7);
    folder.refuses(game(depth + 1), &["bytes of zero page", "game.json:1:"]);
}

#[test]
fn a_game_shows_255_sprite_frames() {
    let game = |image: &str| {
        json!({
            "sheets": {"many": {"image": image, "frame": [8, 8]}},
            "kinds": {"actor": {"max": 1}},
            "scenes": one_object("actor", json!([{"set": {"place": "y", "value": 9}}, {"show": {"sheet": "many", "frame": 254}}])),
        })
    };
    let folder = Folder::with(&[[136, 120], [128, 128]]);
    let mut both = folder.run(game("136x120.png"));
    both.run(1);
    assert_eq!(white_area(&both), Some(([0, 9], [7, 16])));
    folder.refuses(game("128x128.png"), &["256 sprite frames", "128x128.png"]);
}

#[test]
fn a_game_has_255_scenes() {
    let game = |count: usize| {
        let mut scenes: Vec<Json> = (0..count)
            .map(|scene| json!({"name": format!("s{scene}")}))
            .collect();
        scenes[0]["objects"] = json!([{"kind": "door", "actions": [{"enter_scene": "s254"}]}]);
        json!({"kinds": {"door": {"max": 1}}, "scenes": scenes})
    };
    let folder = Folder::with(&[]);
    assert_eq!(
        folder.run(game(255)).run(1).snapshot().scene.unwrap(),
        "s254"
    );
    folder.refuses(game(256), &["256 scenes", "game.json:1:"]);
}

/// The first and the last white pixel of the picture, which must have white between them and nowhere else.
fn white_area(both: &Both) -> Option<([usize; 2], [usize; 2])> {
    let picture = both.picture();
    let pixels = (0..240).flat_map(|y| (0..256).map(move |x| [x, y]));
    let white: Vec<[usize; 2]> = pixels
        .filter(|&[x, y]| picture.pixel(x, y) == WHITE)
        .collect();
    let (first, last) = (*white.first()?, *white.last()?);
    assert_eq!(
        white.len(),
        (last[0] + 1 - first[0]) * (last[1] + 1 - first[1]),
        "a sprite wraps"
    );
    Some((first, last))
}

#[test]
fn sprites_clip_at_each_edge_and_do_not_wrap() {
    let folder = Folder::with(&[[8, 8], [16, 16], [160, 8]]);
    let cases = [
        (
            "8x8.png",
            [0, 0],
            [252, 236],
            Some(([252, 236], [255, 239])),
        ),
        ("8x8.png", [0, 0], [10, 252], None),
        ("8x8.png", [4, 4], [3, 50], None),
        ("8x8.png", [4, 4], [50, 4], None),
        ("8x8.png", [4, 4], [4, 5], Some(([0, 1], [7, 8]))),
        ("16x16.png", [0, 0], [250, 50], Some(([250, 50], [255, 65]))),
        ("16x16.png", [0, 0], [50, 250], None),
        ("16x16.png", [8, 8], [2, 3], Some(([2, 3], [9, 10]))),
        ("160x8.png", [0, 0], [200, 50], Some(([200, 50], [255, 57]))),
        ("160x8.png", [152, 0], [20, 50], Some(([4, 50], [27, 57]))),
    ];
    for (image, origin, at, expected) in cases {
        // A pool of one and a larger one are drawn by different code.
        for max in [1, 3] {
            let both = folder.run(json!({
                "sheets": {"block": {"image": image, "origin": origin}},
                "kinds": {"block": {"max": max, "sprite": "block"}},
                "scenes": [{"name": "main", "objects": [{"kind": "block", "at": at}]}],
            }));
            assert_eq!(
                white_area(&both),
                expected,
                "{image} from {origin:?} at {at:?}"
            );
        }
    }
}
