//! Tiles that MMC3 switches while a scene runs.

use super::*;
use cartwright_script::Buttons;

const WATER: [u8; 4] = [BLACK, 0x02, 0x12, 0x22];
const SPRITE_INKS: [Option<u8>; 4] = [None, Some(0x1A), Some(0x2A), Some(0x3A)];

fn water(frame: usize, x: usize, y: usize) -> u8 {
    WATER[shade(frame * 4 + x / 8 % 2 + y / 8 % 2 * 2, x, y)]
}

/// A lake in the top row, and all the drawing that a vblank can carry in every frame.
fn lake(studio: &Studio) -> Json {
    studio.paint("water.png", [48, 16], |x, y| Some(water(x / 16, x, y)));
    studio.paint("lake.png", [256, 240], |x, y| {
        Some(if y < 16 { water(0, x, y) } else { BLACK })
    });
    studio.paint("dot.png", [8, 8], |_, _| Some(0x12));
    let row = |row, count| json!({"draw": {"tileset": "dot", "frame": 0, "at": [0, row], "count": count}});
    let leave = on_press("a", json!([{"enter_scene": "lake"}]));
    let actions = [every_frame(json!([
        row(10, 32),
        row(11, 32),
        row(12, 23),
        leave
    ]))];
    json!({
        "tilesets": {"dot": {"image": "dot.png"}},
        "kinds": {"painter": {"max": 1}},
        "scenes": [{
            "name": "lake",
            "background": "lake.png",
            "animations": [{"image": "water.png", "frame": [16, 16], "ticks": 2}],
            "objects": [{"kind": "painter", "actions": actions}],
        }],
    })
}

#[test]
fn water_moves_from_a_scenes_first_picture_on_and_takes_nothing_from_vblank() {
    let studio = Studio::new();
    let game = lake(&studio);
    assert_eq!(studio.build(&game).budget().board, "MMC3");
    let mut both = studio.run(&game);
    let assert_frame = |both: &Both, frame| {
        let picture = both.picture();
        let mut places = (0..16).flat_map(|y| (0..256).map(move |x| (x, y)));
        assert!(
            places.all(|(x, y)| picture.pixel(x, y) == water(frame, x, y)),
            "frame {frame}"
        );
    };
    for frame in [0, 0, 1, 1, 2, 2, 0, 0, 1] {
        assert_frame(&both, frame);
        both.run(1);
        assert_eq!(both.console.cost().lag_frames, 0);
    }
    assert_eq!(both.picture().pixel(180, 100), 0x12);
    both.step([Buttons::A, Buttons::NONE]);
    assert_frame(&both, 0);
    studio.refuses(
        &on_board("UNROM", &game),
        &["no way to animate", "fits MMC3"],
    );
}

fn sprite(first: usize, frame: usize, x: usize, y: usize) -> Option<u8> {
    SPRITE_INKS[shade(first + frame * 4 + x / 8 % 2 + y / 8 % 2 * 2, x, y)]
}

#[test]
fn a_scene_shows_more_sprite_tiles_than_the_ppu_holds_if_they_take_turns() {
    let studio = Studio::new();
    studio.paint("hero.png", [1600, 16], |x, y| sprite(0, x / 16, x, y));
    studio.paint("bats.png", [1280, 16], |x, y| sprite(1000, x / 16, x, y));
    let show = |sheet, frame: Json| json!({"show": {"sheet": sheet, "frame": frame}});
    let bat = |x, cycle: usize| json!({"kind": "bat", "at": [x, 100], "actions": [show("bats", cycle.into())]});
    let pose = json!({"rem": [{"mul": ["frame", 7]}, 100]});
    let mut game = json!({
        "sheets": {
            "hero": {"image": "hero.png", "frame": [16, 16]},
            "bats": {"image": "bats.png", "frame": [16, 16], "animation": {"frames": 40, "ticks": 1}},
        },
        "kinds": {"hero": {"max": 1}, "bat": {"max": 2}},
        "scenes": [{"name": "cave", "objects": [
            {"kind": "hero", "at": [40, 100], "actions": [every_frame(json!([show("hero", pose)]))]},
            bat(80, 0),
            bat(120, 1),
        ]}],
    });
    for tall in [false, true] {
        game["settings"] = json!({"tall_sprites": tall});
        let mut both = studio.run(&game);
        for frame in 1..=45 {
            both.run(1);
            let picture = both.picture();
            for (left, first, shown) in [
                (40, 0, frame * 7 % 100),
                (80, 1000, frame % 40),
                (120, 1000, 40 + frame % 40),
            ] {
                let is_right = |(x, y)| {
                    picture.pixel(left + x, 100 + y) == sprite(first, shown, x, y).unwrap_or(BLACK)
                };
                assert!(
                    (0..256).map(|at| (at % 16, at / 16)).all(is_right),
                    "frame {frame} at {left}"
                );
            }
        }
    }
    game["settings"] = json!({});
    game["kinds"]["hero"]["max"] = 2.into();
    studio.refuses(
        &game,
        &["the sprites of scene `cave` need 720", "`max` of 1"],
    );
}
