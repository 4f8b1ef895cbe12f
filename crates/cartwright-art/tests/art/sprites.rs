use cartwright_art::NES_PALETTE;
use cartwright_art::game::{self, SheetRequest};
use cartwright_art::sample::Random;

use crate::support::*;

const RED: [u8; 4] = [CLEAR, 0x06, 0x16, 0x26];

/// A frame in which every 8x8 cell is different.
fn figure(first: usize, width: usize, height: usize, colours: &[u8]) -> Canvas {
    let rows = (0..height / 8).map(|row| Canvas::strip(first + row * 32, width / 8, colours));
    rows.reduce(|all, row| all.above(&row)).unwrap()
}

#[test]
fn frames_of_any_size_look_right_mirrored_or_not_in_both_modes() {
    for tall in [false, true] {
        for (width, height) in [(8, 8), (16, 16), (24, 40)] {
            let frames = [
                figure(0, width, height, &RED),
                figure(500, width, height, &[CLEAR, BLACK, WHITE]),
            ];
            let mut studio = Studio::new();
            studio.request.tall_sprites = tall;
            studio.sheet(
                &frames[0].clone().above(&frames[1]),
                Some((width as u16, height as u16)),
            );
            for (flip_x, flip_y) in [(true, false), (false, true), (true, true)] {
                studio.request.sheets.push(SheetRequest {
                    flip_x,
                    flip_y,
                    ..studio.request.sheets[0].clone()
                });
            }
            studio.scene(None, &[0, 1, 2, 3]);
            let art = studio.convert();
            for (sheet, request) in studio.request.sheets.iter().enumerate() {
                for (index, frame) in frames.iter().enumerate() {
                    assert_frame(
                        &studio,
                        &art,
                        (0, sheet, index),
                        &frame.flipped(request.flip_x, request.flip_y),
                    );
                }
            }
            if !tall || height % 16 == 0 {
                assert_eq!(
                    art.scenes[0].sprite_tiles,
                    2 * width * height / 64,
                    "mirrors cost no tiles"
                );
            }
        }
    }
}

#[test]
fn empty_cells_are_dropped_and_flipped_ones_shared() {
    let tile = figure(0, 8, 8, &RED);
    let frame = tile
        .clone()
        .above(&Canvas::new(8, 8, CLEAR))
        .above(&tile.flipped(true, true));
    let mut studio = Studio::new();
    studio.sheet(&frame, None);
    studio.scene(None, &[0]);
    let art = studio.convert();
    let placed: Vec<_> = art.sheets[0][0]
        .iter()
        .map(|sprite| (sprite.dy, sprite.attributes))
        .collect();
    assert_eq!(placed, [(0, 0x00), (16, 0xc0)]);
    assert_eq!(art.scenes[0].sprite_tiles, 1);
}

#[test]
fn recoloured_frames_and_white_silhouettes_share_tiles() {
    let red = figure(0, 16, 16, &RED);
    let blue = red.recoloured(|code| {
        [CLEAR, 0x21, 0x01, 0x11][RED.iter().position(|&red| red == code).unwrap()]
    });
    let white = red.recoloured(|code| if code == CLEAR { CLEAR } else { WHITE });
    let mut studio = Studio::new();
    studio.sheet(&white.clone().above(&red).above(&blue), Some((16, 16)));
    studio.scene(None, &[0]);
    let art = studio.convert();
    assert_eq!(art.scenes[0].sprite_tiles, 4);
    for (index, frame) in [white, red, blue].iter().enumerate() {
        assert_frame(&studio, &art, (0, 0, index), frame);
    }
}

#[test]
fn a_key_colour_makes_an_opaque_sheet_transparent() {
    let frame = figure(0, 8, 8, &RED);
    let mut studio = Studio::new();
    studio.sheet(
        &frame.recoloured(|code| if code == CLEAR { 0x24 } else { code }),
        None,
    );
    studio.scene(None, &[0]);
    assert_mentions(
        &studio.refusal(),
        &[
            "an 8x8 sprite uses 4 colours",
            "if #ff66ff is its background",
        ],
    );
    studio.request.sheets[0].key = Some([1, 2, 3]);
    assert_mentions(
        &studio.refusal(),
        &["the key colour #010203 is not in the image", "sheet0.png"],
    );
    studio.request.sheets[0].key = Some(NES_PALETTE[0x24]);
    assert_frame(&studio, &studio.convert(), (0, 0, 0), &frame);
}

#[test]
fn index_0_of_an_opaque_four_colour_sheet_is_transparent() {
    let indices = figure(0, 8, 8, &[0, 1, 2, 3]);
    let mut studio = Studio::new();
    studio.sheet(&indices, None);
    let png = encode((8, 8), &indices.codes, |png| {
        png.set_color(png::ColorType::Indexed);
        png.set_palette(
            [0x21, 0x06, 0x16, 0x26]
                .map(|code| NES_PALETTE[code])
                .concat(),
        );
    });
    studio.file("sheet0.png", &png);
    studio.scene(None, &[0]);
    assert_frame(
        &studio,
        &studio.convert(),
        (0, 0, 0),
        &figure(0, 8, 8, &RED),
    );
}

#[test]
fn pinned_palettes_set_the_slot_and_the_order() {
    let frame = figure(0, 8, 8, &RED);
    let mut studio = Studio::new();
    studio.sheet(&frame, None);
    studio.scene(None, &[0]);
    studio.scene(None, &[0]).sprite_palettes =
        vec![[1, 2, 3], [4, 5, 6], [7, 8, 9], [0x26, 0x06, 0x16]];
    let art = studio.convert();
    assert_eq!(art.sheets[0][0][0].attributes, 3);
    for scene in 0..2 {
        assert_eq!(art.scenes[scene].palette[29..], [0x26, 0x06, 0x16]);
        assert_frame(&studio, &art, (scene, 0, 0), &frame);
    }
}

#[test]
fn four_palettes_fit_and_a_fifth_is_refused() {
    let mut studio = Studio::new();
    for hue in 1..=5 {
        studio.sheet(
            &figure(hue.into(), 8, 8, &[CLEAR, hue, hue + 0x10, hue + 0x20]),
            None,
        );
    }
    studio.scene(None, &[0, 1, 2, 3]);
    let art = studio.convert();
    assert_eq!(art.scenes[0].sprite_palettes, 4);
    assert_eq!(
        art.sheets[4],
        [[]],
        "an unused sheet has frames but no sprites"
    );
    studio.request.scenes[0].sheets.push(4);
    assert_mentions(
        &studio.refusal(),
        &[
            "need more than the NES's 4 palettes",
            "sheet4.png, x 0..7, y 0..7",
        ],
    );
}

#[test]
fn sheets_that_cannot_keep_one_palette_number_are_refused() {
    let mut studio = Studio::new();
    for hue in 1..=5 {
        studio.sheet(
            &figure(hue.into(), 8, 8, &[CLEAR, hue, hue + 0x10, hue + 0x20]),
            None,
        );
    }
    // Every two sheets meet in some scene, so they need five numbers.
    for sheets in [[0, 1, 2, 3], [1, 2, 3, 4], [0, 4, 1, 2]] {
        studio.scene(None, &sheets);
    }
    assert_mentions(
        &studio.refusal(),
        &[
            "suit every scene",
            "sheet4.png\n   = shown in `scene1`, `scene2`",
        ],
    );
}

/// Each sheet belongs to a palette number, and each scene takes one palette for each number.
#[test]
fn sheets_shared_among_scenes_with_different_palettes_look_right_in_all() {
    for seed in 0..40 {
        let mut random = Random(seed);
        let mut studio = Studio::new();
        studio.request.tall_sprites = seed % 2 == 0;
        let pool: Vec<u8> = (1..=12).chain(0x11..=0x14).collect();
        let mut frames = Vec::new();
        for _ in 0..4 * 2 {
            let palette = random.choose(&pool, 3);
            for _ in 0..2 {
                let count = 1 + random.below(3);
                frames.push(figure(
                    random.below(3),
                    8,
                    16,
                    &[vec![CLEAR], random.choose(&palette, count)].concat(),
                ));
                studio.sheet(frames.last().unwrap(), None);
            }
        }
        for _ in 0..5 {
            let firsts = [0, 4, 8, 12].map(|slot| slot + 2 * random.below(2));
            studio.scene(None, firsts.map(|first| [first, first + 1]).as_flattened());
        }
        let art =
            game::convert(&studio.request).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        for (index, scene) in studio.request.scenes.iter().enumerate() {
            for &sheet in &scene.sheets {
                assert_frame(&studio, &art, (index, sheet, 0), &frames[sheet]);
            }
        }
    }
}

#[test]
fn a_257th_sprite_tile_is_refused() {
    let mut studio = Studio::new();
    studio.sheet(&Canvas::strip(0, 257, &RED), Some((8, 8)));
    studio.scene(None, &[0]);
    assert_mentions(
        &studio.refusal(),
        &[
            "need 257 different tiles, 1 more than the 256",
            " 257  sheet0.png",
            "differs by",
        ],
    );
}

#[test]
fn a_frame_may_use_64_hardware_sprites_and_no_more() {
    let mut studio = Studio::new();
    studio.sheet(&Canvas::new(64, 64, WHITE), None);
    studio.sheet(&Canvas::new(40, 104, WHITE), None);
    studio.scene(None, &[0]);
    assert_eq!(studio.convert().sheets[0][0].len(), 64);
    studio.scene(None, &[1]);
    assert_mentions(
        &studio.refusal(),
        &["needs 65 hardware sprites", "sheet1.png"],
    );
}

#[test]
fn frames_are_counted_and_must_divide_the_sheet() {
    let studio = Studio::new();
    studio.save("walk.png", &Canvas::new(48, 32, WHITE));
    let count = |frame| {
        game::count_frames(studio.dir.path(), "walk.png".as_ref(), frame)
            .map_err(|error| error.to_string())
    };
    assert_eq!((count(None), count(Some((16, 16)))), (Ok(1), Ok(6)));
    assert_mentions(
        &count(Some((32, 16))).unwrap_err(),
        &["walk.png", "48x32 image does not divide into 32x16"],
    );
    assert_mentions(&count(Some((12, 16))).unwrap_err(), &["multiples of 8"]);
    assert_mentions(&count(Some((0, 0))).unwrap_err(), &["multiples of 8"]);
}
