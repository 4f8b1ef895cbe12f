//! Art goes in as PNG files and comes out of the emulator, pixel for pixel.

use std::ops::Range;

use cartwright_art::NES_PALETTE;
use cartwright_art::sample::{self, Random};
use cartwright_compile::Rom;
use cartwright_emu::{Console, Picture};
use serde_json::{Map, Value, json};

use crate::studio::Studio;

const BLACK: u8 = 0x0F;
/// The transparent colour of sprite sheets.
const KEY: u8 = 0x24;
const INKS: [u8; 9] = [0x00, 0x02, 0x0F, 0x11, 0x16, 0x1A, 0x27, 0x2C, 0x30];

#[track_caller]
fn assert_shows(console: &Console, expected: &[u8], what: &str) {
    let picture = console.picture().unwrap();
    let mut pixels = picture.indices().iter().zip(expected).enumerate();
    if let Some((at, (shown, drawn))) = pixels.find(|(_, (shown, drawn))| shown != drawn) {
        let (x, y) = (at % Picture::WIDTH, at / Picture::WIDTH);
        panic!("{what}: the pixel at {x},{y} is ${shown:02X}, not ${drawn:02X}");
    }
}

fn mapper(rom: &Rom) -> u8 {
    rom.bytes()[6] >> 4
}

/// A game that shows the next of these screens in each tick.
fn slide_show(screens: &[Vec<u8>]) -> Result<Rom, String> {
    let studio = Studio::new();
    let scene = |(index, screen): (usize, &Vec<u8>)| {
        let (name, next) = (
            format!("s{index}"),
            format!("s{}", (index + 1) % screens.len()),
        );
        json!({
            "name": name,
            "background": studio.draw(&name, 256, screen),
            "objects": [{"kind": "usher", "actions": [{"enter_scene": next}]}],
        })
    };
    let scenes: Vec<Value> = screens.iter().enumerate().map(scene).collect();
    studio.try_build(json!({"kinds": {"usher": {"max": 1}}, "scenes": scenes}))
}

/// Each game has eight screens, which is as many of 256 tiles as four banks hold.
fn check_screens(games: Range<u64>) {
    for game in games {
        let seeds = 8 * game..8 * game + 8;
        let screens = seeds.clone().map(|seed| match seed % 4 {
            0 => sample::screen(seed, 1 + seed as usize % 97),
            1 => sample::patterned_screen(seed),
            _ => sample::screen(seed, 256),
        });
        let screens: Vec<_> = screens.collect();
        let rom = slide_show(&screens).unwrap_or_else(|error| panic!("{seeds:?}: {error}"));
        assert_eq!(mapper(&rom), 3);
        let mut console = Console::boot(&rom).unwrap();
        for (seed, screen) in seeds.zip(&screens) {
            assert_shows(&console, screen, &format!("seed {seed}"));
            console.step(Default::default()).unwrap();
        }
        assert_shows(&console, &screens[0], "back at the first");
    }
}

#[test]
fn random_legal_screens_are_shown_exactly() {
    check_screens(0..4);
}

/// `count` 8x8 tiles in `colours`, repeated over an image. No two are alike in any flip or palette.
fn distinct_tiles(count: usize, [width, height]: [usize; 2], colours: [u8; 4]) -> Vec<u8> {
    let pixel = |at: usize| {
        let (x, y) = (at % width, at / width);
        let tile = (y / 8 * (width / 8) + x / 8) % count;
        colours[match (x % 8, y % 8) {
            (x, 0) => x.min(3),
            (x, y @ 1..=2) => tile >> (8 * (y - 1) + x) & 1,
            _ => 0,
        }]
    };
    (0..width * height).map(pixel).collect()
}

#[test]
fn a_screen_may_have_256_tiles_and_no_more() {
    let screen = |tiles| distinct_tiles(tiles, [256, 240], [BLACK, 0x16, 0x27, 0x30]);
    let rom = slide_show(&[screen(256)]).unwrap();
    assert_eq!(mapper(&rom), 0);
    assert_shows(&Console::boot(&rom).unwrap(), &screen(256), "256 tiles");
    let refusal = slide_show(&[screen(257)]).unwrap_err();
    assert!(
        refusal.contains("needs 257 different tiles, 1 more than the 256")
            && refusal.contains("s0.png"),
        "{refusal}"
    );
}

#[test]
fn a_full_screen_leaves_256_sprite_tiles_and_no_more() {
    let screen = distinct_tiles(256, [256, 240], [BLACK, 0x16, 0x27, 0x30]);
    let tiles = distinct_tiles(257, [8, 8 * 257], [KEY, 0x02, 0x11, 0x2C]);
    let (sheet, extra) = tiles.split_at(256 * 64);
    let (studio, key) = (Studio::new(), NES_PALETTE[usize::from(KEY)]);
    let show = json!({"show": {"sheet": "all", "frame": {"sub": ["frame", 1]}}});
    let mut game = json!({
        "sheets": {
            "all": {"image": studio.draw("all", 8, sheet), "frame": [8, 64], "key": key},
            "extra": {"image": studio.draw("extra", 8, extra), "key": key},
        },
        "kinds": {"star": {"max": 1}},
        "scenes": [{"name": "full", "background": studio.draw("full", 256, &screen), "objects": [
            {"kind": "star", "at": [60, 50], "actions": [{"loop": [show, {"wait_frames": 1}]}]},
        ]}],
    });
    let rom = studio.build(game.clone());
    assert_eq!(mapper(&rom), 0);
    let mut console = Console::boot(&rom).unwrap();
    for (frame, tiles) in sheet.chunks(8 * 64).enumerate() {
        console.step(Default::default()).unwrap();
        let mut expected = screen.clone();
        paste(&mut expected, tiles, 8, [60, 50]);
        assert_shows(&console, &expected, &format!("frame {frame}"));
    }
    game["kinds"]["star"]["sprite"] = "extra".into();
    // Only MMC3 can switch sprite tiles within a scene.
    assert_eq!(mapper(&studio.build(game.clone())), 4);
    game["settings"]["board"] = "NROM".into();
    let refusal = studio.try_build(game).unwrap_err();
    assert!(
        refusal.contains("257") && refusal.contains("1 more than"),
        "{refusal}"
    );
}

/// Lays a sprite over a screen, clipped at the right and the bottom.
fn paste(screen: &mut [u8], sprite: &[u8], width: usize, [left, top]: [usize; 2]) {
    for (at, &colour) in sprite.iter().enumerate() {
        let (x, y) = (left + at % width, top + at / width);
        if colour != KEY && x < Picture::WIDTH && y < Picture::HEIGHT {
            screen[y * Picture::WIDTH + x] = colour;
        }
    }
}

/// A frame of hardware sprites that are empty, new, or mirror images of the last, each in one of
/// `palettes`.
fn random_frame(
    random: &mut Random,
    [width, height]: [usize; 2],
    cell_height: usize,
    palettes: &[Vec<u8>],
) -> Vec<u8> {
    let mut frame = vec![KEY; width * height];
    let mut values = [0, 1, 2, 3].repeat(2 * cell_height);
    for top in (0..height).step_by(cell_height) {
        for left in (0..width).step_by(8) {
            match random.below(6) {
                0 => continue,
                1 => values.reverse(),
                2 => values.chunks_mut(8).for_each(<[usize]>::reverse),
                _ => values.fill_with(|| random.below(4)),
            }
            let palette = &palettes[random.below(palettes.len())];
            for (at, value) in values.iter().enumerate().take(8 * (height - top)) {
                frame[(top + at / 8) * width + left + at % 8] =
                    value.checked_sub(1).map_or(KEY, |index| palette[index]);
            }
        }
    }
    frame
}

/// Four sheets in bands of the screen, so that no line is crowded, each going through its frames.
fn check_sprites(seed: u64) {
    const FRAMES: usize = 3;
    let (studio, mut random) = (Studio::new(), Random(seed));
    let cell_height = 8 << (seed % 2);
    let palettes = [(); 4].map(|()| random.choose(&INKS, 3));
    let screen = sample::screen(seed, 256);
    let mut expected = vec![screen.clone(); FRAMES];
    let (mut sheets, mut kinds, mut objects) = (Map::new(), Map::new(), Vec::new());
    for band in 0..4 {
        let size @ [width, height] = [(); 2].map(|()| 8 + 8 * random.below(4));
        let frames = [(); FRAMES].map(|()| random_frame(&mut random, size, cell_height, &palettes));
        let [flip_x, flip_y] = [(); 2].map(|()| random.below(2) == 1);
        let origin = [random.below(width), random.below(height)];
        // The last band runs off the bottom, and any may run off the right.
        let left = [random.below(256), 240][random.below(2)].min(255 - origin[0]);
        let top = [1, 50, 110, 205][band] + random.below(16);
        for (screen, frame) in expected.iter_mut().zip(&frames) {
            let mut rows: Vec<Vec<u8>> = frame.chunks(width).map(<[u8]>::to_vec).collect();
            rows.iter_mut()
                .filter(|_| flip_x)
                .for_each(|row| row.reverse());
            if flip_y {
                rows.reverse();
            }
            paste(screen, &rows.concat(), width, [left, top]);
        }
        let name = format!("band{band}");
        let sheet = json!({
            "image": studio.draw(&name, width, &frames.concat()), "key": NES_PALETTE[usize::from(KEY)],
            "frame": size, "origin": origin, "flip_x": flip_x, "flip_y": flip_y,
        });
        let show = (0..FRAMES)
            .map(|frame| json!([{"show": {"sheet": name, "frame": frame}}, {"wait_frames": 1}]));
        let actions: Vec<Value> = show.map(|steps| json!({"sequence": steps})).collect();
        objects.push(
            json!({"kind": name, "at": [left + origin[0], top + origin[1]], "actions": actions}),
        );
        sheets.insert(name.clone(), sheet);
        kinds.insert(name, json!({"max": 1}));
    }
    let rom = studio.try_build(json!({
        "settings": {"tall_sprites": cell_height == 16}, "sheets": sheets, "kinds": kinds,
        "scenes": [{"name": "stage", "background": studio.draw("stage", 256, &screen), "objects": objects}],
    }));
    let mut console =
        Console::boot(&rom.unwrap_or_else(|error| panic!("seed {seed}: {error}"))).unwrap();
    for (frame, expected) in expected.iter().enumerate() {
        console.step(Default::default()).unwrap();
        assert_shows(&console, expected, &format!("seed {seed}, frame {frame}"));
    }
}

#[test]
fn random_metasprites_are_shown_exactly_in_both_sizes() {
    (0..12).for_each(check_sprites);
}

/// Metatiles cut from a legal screen and drawn elsewhere on it, and so in its own palettes.
fn check_metatiles(seed: u64) {
    let (studio, mut random) = (Studio::new(), Random(seed));
    let screen = sample::screen(seed, 50);
    let pixels = |area: usize| {
        (0..256).map(move |at| (area / 16 * 16 + at / 16) * 256 + area % 16 * 16 + at % 16)
    };
    let cut = |_| pixels(random.below(240)).map(|at| screen[at]).collect();
    let blocks: Vec<Vec<u8>> = (0..12).map(cut).collect();
    let (mut expected, mut actions) = (screen.clone(), Vec::new());
    for _ in 0..80 {
        let (area, frame) = (random.below(240), random.below(blocks.len()));
        pixels(area)
            .zip(&blocks[frame])
            .for_each(|(at, &colour)| expected[at] = colour);
        actions.push(json!({"draw": {"tileset": "blocks", "frame": frame, "at": [area % 16 * 2, area / 16 * 2]}}));
    }
    let rom = studio.try_build(json!({
        "tilesets": {"blocks": {"image": studio.draw("blocks", 16, &blocks.concat()), "frame": [16, 16]}},
        "kinds": {"mason": {"max": 1}},
        "scenes": [{"name": "yard", "background": studio.draw("yard", 256, &screen), "objects": [{"kind": "mason", "actions": actions}]}],
    }));
    let mut console =
        Console::boot(&rom.unwrap_or_else(|error| panic!("seed {seed}: {error}"))).unwrap();
    console.step(Default::default()).unwrap();
    assert_shows(&console, &expected, &format!("seed {seed}"));
}

#[test]
fn random_metatiles_bring_their_palettes_and_disturb_no_neighbour() {
    (0..6).for_each(check_metatiles);
}

#[test]
#[ignore = "long"]
fn much_more_random_art_is_shown_exactly() {
    check_screens(4..100);
    (12..300).for_each(check_sprites);
    (6..200).for_each(check_metatiles);
}
