use cartwright_art::game::{self, Art};
use cartwright_art::sample;

use crate::support::*;

#[track_caller]
fn round_trip(canvas: &Canvas) -> Art {
    let mut studio = Studio::new();
    studio.scene(Some(canvas), &[]);
    let art = studio.convert();
    assert!(show_background(&art, 0) == *canvas, "the picture changed");
    art
}

/// A black screen with one 16x16 area for each list of colours.
fn areas(sets: &[&[u8]]) -> Canvas {
    let mut canvas = Canvas::screen(BLACK);
    for (index, colours) in sets.iter().enumerate() {
        canvas.tile(index * 16, 0, index, colours);
    }
    canvas
}

fn full_screen(seed: u64) -> Vec<u8> {
    sample::screen(seed, 256)
}

fn check_seeds(seeds: impl IntoIterator<Item = u64>, draw: fn(u64) -> Vec<u8>) {
    for seed in seeds {
        let canvas = Canvas {
            width: 256,
            codes: draw(seed),
        };
        let mut studio = Studio::new();
        studio.scene(Some(&canvas), &[]);
        let art =
            game::convert(&studio.request).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        assert!(show_background(&art, 0) == canvas, "seed {seed} changed");
    }
}

#[test]
fn legal_screens_with_overlapping_palettes_come_back_exactly() {
    check_seeds(0..40, full_screen);
    check_seeds(40..60, |seed| sample::screen(seed, 30));
    // These repeat a palette's colours in another order, or leave many areas a choice.
    check_seeds([110, 156, 262, 342, 1861], full_screen);
}

#[test]
fn screens_of_256_tiles_made_of_few_shapes_fit() {
    check_seeds(0..20, sample::patterned_screen);
    // Greedy choices leave these up to 60 tiles over.
    check_seeds([74, 253, 418, 614, 1073, 3857], sample::patterned_screen);
}

#[test]
#[ignore = "long"]
fn many_more_legal_screens_come_back_exactly() {
    check_seeds(0..sample::SEEDS, full_screen);
    check_seeds(0..sample::SEEDS, sample::patterned_screen);
}

#[test]
fn a_packing_is_found_where_first_fit_fails() {
    // Joining 1-2 with 2-3 is the obvious first step, and leaves five palettes to fill.
    let art = round_trip(&areas(&[
        &[1, 2],
        &[2, 3],
        &[1, 4],
        &[2, 4],
        &[2, 5],
        &[3, 5],
        &[6, 7, 8],
        &[9, 10, 11],
    ]));
    assert_eq!(art.scenes[0].background_palettes, 4);
}

#[test]
fn the_backdrop_need_not_be_the_commonest_colour() {
    let mut canvas = Canvas::screen(0x21);
    for (index, colours) in [[0x2a, 1, 2, 3], [0x2a, 4, 5, 6], [0x2a, 7, 8, 9]]
        .iter()
        .enumerate()
    {
        for corner in 0..4 {
            canvas.tile(index * 16 + corner % 2 * 8, corner / 2 * 8, corner, colours);
        }
    }
    assert_eq!(round_trip(&canvas).scenes[0].palette[0], 0x2a);
}

#[test]
fn palette_order_is_chosen_to_share_tiles() {
    // 100 shapes in three palettes that sort differently: 300 tiles by colour.
    let palettes = [
        [BLACK, 0x01, 0x11, 0x21],
        [BLACK, 0x26, 0x06, 0x16],
        [BLACK, 0x1a, 0x2a, 0x0a],
    ];
    let mut canvas = Canvas::screen(BLACK);
    for cell in 0..960 {
        canvas.tile(
            cell % 32 * 8,
            cell / 32 * 8,
            cell % 100,
            &palettes[cell / 320],
        );
    }
    assert_eq!(round_trip(&canvas).scenes[0].background_tiles, 100);
}

#[test]
fn a_screen_of_256_tiles_builds_beside_a_scene_with_no_art() {
    let canvas = Canvas::busy_screen(0, 256);
    let mut studio = Studio::new();
    let sheet = studio.sheet(&Canvas::strip(1000, 256, &[CLEAR, 1, 2]), Some((8, 8)));
    studio.scene(Some(&canvas), &[sheet]);
    studio.scene(None, &[]);
    let art = studio.convert();
    assert_eq!(art.chr.len(), 8192);
    assert!(show_background(&art, 0) == canvas);
    assert!(show_background(&art, 1) == Canvas::screen(BLACK));
}

#[test]
fn tiles_are_numbered_in_order_of_first_use() {
    let art = round_trip(&Canvas::busy_screen(0, 40));
    assert_eq!(
        art.scenes[0].nametable[..42],
        (0..40).chain(0..2).collect::<Vec<u8>>()
    );
}

#[test]
fn transparent_pixels_show_a_black_backdrop() {
    let mut canvas = Canvas::screen(0x21);
    canvas.tile(0, 0, 0, &[CLEAR, 0x16]);
    let mut studio = Studio::new();
    studio.scene(Some(&canvas), &[]);
    let expected = canvas.recoloured(|code| if code == CLEAR { BLACK } else { code });
    assert!(show_background(&studio.convert(), 0) == expected);
}

#[test]
fn pinned_palettes_are_kept_and_the_rest_are_found() {
    let canvas = areas(&[&[0x16, 0x27], &[0x01, 0x02, 0x03]]);
    let mut studio = Studio::new();
    studio.scene(Some(&canvas), &[]).background_palettes =
        vec![[0x1d, 0x19, 0x29, 0x20], [0x1d, 0x27, 0x00, 0x16]];
    let art = studio.convert();
    assert_eq!(
        art.scenes[0].palette[..8],
        [0x1d, 0x19, 0x29, 0x20, 0x1d, 0x27, 0x00, 0x16]
    );
    assert_eq!(
        [attribute(&art, 0, 0, 0), attribute(&art, 0, 16, 0)],
        [1, 2]
    );
    assert!(
        show_background(&art, 0)
            == canvas.recoloured(|code| if code == BLACK { 0x1d } else { code })
    );
}

#[test]
fn a_scene_without_a_picture_shows_its_pinned_backdrop() {
    let mut studio = Studio::new();
    studio.scene(Some(&Canvas::busy_screen(0, 9)), &[]);
    studio.scene(None, &[]).background_palettes = vec![[0x21, 1, 2, 3]];
    assert!(show_background(&studio.convert(), 1) == Canvas::screen(0x21));
}

#[test]
fn the_same_art_gives_the_same_bytes() {
    let mut studio = Studio::new();
    let sheet = studio.sheet(&Canvas::strip(0, 8, &[CLEAR, 1, 2, 3]), None);
    studio.scene(
        Some(&Canvas {
            width: 256,
            codes: sample::screen(7, 200),
        }),
        &[sheet],
    );
    assert_eq!(studio.convert(), studio.convert());
}

#[test]
fn a_spare_palette_is_used_to_share_tiles() {
    // Both colours fit one palette, but the two shapes are one tile only in two palettes.
    let mut canvas = Canvas::screen(BLACK);
    canvas.tile(0, 0, 0, &[BLACK, 0x16]);
    canvas.tile(16, 0, 0, &[BLACK, 0x21]);
    assert_eq!(round_trip(&canvas).scenes[0].background_tiles, 2);
}

#[test]
fn blank_areas_borrow_a_solid_tile_unless_palettes_are_pinned() {
    let canvas = Canvas::new(256, 160, BLACK).above(&Canvas::new(256, 80, 0x21));
    assert_eq!(round_trip(&canvas).scenes[0].background_tiles, 1);
    let mut studio = Studio::new();
    studio.scene(Some(&canvas), &[]).background_palettes = vec![[BLACK, 0x21, 1, 2]];
    assert_eq!(studio.convert().scenes[0].background_tiles, 2);
}
