//! Objects that wait for the camera.

use super::*;

fn sleeper(at: [i64; 2], appears: &str, hp: i64, actions: Json) -> Json {
    json!({"kind": "foe", "at": at, "appears": appears, "with": {"hp": hp}, "actions": actions})
}

/// The hero puts the camera at each corner for 8 frames. Gives the foes' hit points after each.
fn tour(corners: &[[i64; 2]], mut objects: Vec<Json>) -> Vec<Vec<i32>> {
    let visits = corners.iter().map(|&[x, y]| json!([camera(x, y), wait(8)]));
    objects.push(hero([0, 0], visits.collect()));
    let mut both = play(&field(objects.into()));
    let foes = |_| {
        let foes = both.run(8).objects_of("foe").unwrap();
        foes.map(|foe| foe.attr("hp").unwrap()).collect()
    };
    corners.iter().map(foes).collect()
}

#[test]
fn an_object_wakes_two_squares_from_the_screen_and_sleeps_beyond_six() {
    let foe = || vec![sleeper([500, 300], "once", 7, json!([]))];
    let is_there = |corners: &[[i64; 2]]| -> Vec<bool> {
        tour(corners, foe())
            .iter()
            .map(|foes| *foes == [7])
            .collect()
    };
    // It is in square 31, 18. It wakes for camera squares 13 to 33 and 1 to 20, and stays for 9 to 37 and up to 24.
    let expected = [false, true, true, false, false, true];
    let across = [207, 208, 144, 143, 544, 543];
    assert_eq!(is_there(&across.map(|x| [x, 100])), expected);
    let down = [15, 16, 399, 400, 336, 335];
    assert_eq!(is_there(&down.map(|y| [400, y])), expected);
}

#[test]
fn the_author_chooses_whether_one_that_despawned_comes_back() {
    let short_life = || json!([wait(10), "despawn"]);
    let foes = vec![
        sleeper([100, 100], "once", 1, short_life()),
        sleeper([110, 100], "again", 2, short_life()),
        sleeper([120, 100], "again", 3, json!([])),
    ];
    // The fourth visit leaves the waking zone but not the sleeping one, so the third foe is not doubled.
    let seen = tour(&[[0, 0], [0, 0], [0, 0], [170, 0], [0, 0]], foes);
    assert_eq!(seen, [vec![1, 2, 3], vec![3], vec![3], vec![3], vec![3, 2]]);
}

#[test]
fn a_level_holds_more_than_its_pool_and_the_rest_wait_for_room() {
    let life = |hp| {
        if hp == 2 {
            json!([wait(8), "despawn"])
        } else {
            json!([])
        }
    };
    let near = (1..=5).map(|hp| sleeper([200 - 10 * hp, 100], "once", 6 - hp, life(6 - hp)));
    let far = (6..=9).map(|hp| sleeper([900 + hp, 100], "once", hp, json!([])));
    let seen = tour(
        &[[0, 0], [0, 0], [768, 0], [768, 0]],
        near.chain(far).collect(),
    );
    // Those that go to sleep in the last frame of a visit make room in the first of the next.
    assert_eq!(
        seen,
        [vec![1, 2, 3, 4], vec![1, 3, 4, 5], vec![], vec![6, 7, 8, 9]]
    );
}

#[test]
fn a_map_places_objects_that_do_what_their_kind_says() {
    let mut game = stage(16, &[format!(" h f{}f", " ".repeat(40))], json!([]));
    let drift = json!([{"move_by": {"x": 1, "y": 0, "frames": 1}}]);
    let roles = json!({
        "hero": {"in_maps": {"appears": "at_start", "actions": [wait(2), camera(500, 0)]}},
        "foe": {"in_maps": {"into": "mark", "actions": drift}},
    });
    merge(&mut game["kinds"], roles);
    let symbols = json!({"h": {"kind": "hero"}, "f": {"kind": "foe", "with": {"hp": 4}}});
    merge(&mut game["scenes"][0]["map"]["legend"], symbols);
    let mut both = play(&game);
    assert_eq!(hero_position(&both.simulator), [16, 0]);
    let marked = |it: &Simulator| {
        let foe = it.var_target("mark").unwrap().unwrap();
        (foe.world_position()[0], foe.attr("hp").unwrap())
    };
    assert_eq!(
        both.track(4, marked),
        [(48, 4), (49, 4), (704, 4), (705, 4)]
    );
}

#[test]
fn two_kinds_can_wait_for_room_at_once() {
    for first_to_go in ["foe", "bat"] {
        let object = |kind: &str, hp: i64| {
            let life = if kind == first_to_go { 4 } else { 12 };
            let actions = if hp == 1 {
                json!([wait(life), "despawn"])
            } else {
                json!([])
            };
            let mut object = sleeper([100 + hp, 100], "once", hp, actions);
            object["kind"] = json!(kind);
            object
        };
        let objects = [("foe", 1), ("bat", 1), ("foe", 2), ("bat", 2)];
        let mut game = field(json!(objects.map(|(kind, hp)| object(kind, hp))));
        game["kinds"]["foe"]["max"] = json!(1);
        game["kinds"]["bat"] = game["kinds"]["foe"].clone();
        let mut both = play(&game);
        let mut after = |frames| {
            let simulator = both.run(frames);
            ["foe", "bat"].map(|kind| {
                let only = simulator.objects_of(kind).unwrap().next().unwrap();
                only.attr("hp").unwrap()
            })
        };
        let halfway = if first_to_go == "foe" { [2, 1] } else { [1, 2] };
        assert_eq!([after(2), after(6), after(8)], [[1, 1], halfway, [2, 2]]);
    }
}

/// All are in one column of chunks, so the search by column rules none out.
#[test]
fn a_shaft_with_the_most_sleepers_scrolls_at_full_speed_without_lag() {
    let dive = json!([
        {"add": {"place": "y", "value": 8}},
        {"camera_follow": {"x": [100, 100], "y": [100, 100]}},
    ]);
    let foes = (0..255).map(|number| sleeper([number, 32 * number], "once", 1, json!([])));
    let objects = foes.chain([hero([100, 100], json!([every_frame(dive)]))]);
    let mut both = play(&stage(16, &empty_rows(16, 512), objects.collect()));
    for frame in 0..300 {
        both.run(1);
        assert_eq!(both.console.cost().lag_frames, 0, "frame {frame}");
    }
    assert_eq!(both.simulator.objects_of("foe").unwrap().count(), 4);
}
