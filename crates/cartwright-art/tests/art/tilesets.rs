use cartwright_art::game::TilesetRequest;

use crate::support::*;

fn tileset(studio: &Studio, name: &str, canvas: &Canvas, side: u16) -> TilesetRequest {
    TilesetRequest {
        image: studio.save(name, canvas),
        frame: (side, side),
        used: None,
        ..TilesetRequest::default()
    }
}

fn metatile(first: usize, colours: &[u8]) -> Canvas {
    Canvas::strip(first, 2, colours).above(&Canvas::strip(first + 2, 2, colours))
}

#[test]
fn stamps_show_their_frames_on_the_backdrop() {
    let font = Canvas::strip(0, 4, &[CLEAR, WHITE]);
    let walls = [metatile(10, &[CLEAR, 1, 2, 3]), metatile(20, &[4, 5, 6])];
    let mut studio = Studio::new();
    let tilesets = vec![
        TilesetRequest {
            used: Some(vec![3, 1]),
            ..tileset(&studio, "font.png", &font, 8)
        },
        tileset(&studio, "walls.png", &walls[0].clone().above(&walls[1]), 16),
    ];
    studio.scene(Some(&Canvas::screen(0x21)), &[]).tilesets = tilesets;
    let art = studio.convert();
    let [glyphs, stamps] = &art.scenes[0].tilesets[..] else {
        panic!()
    };
    let on_sky =
        |canvas: &Canvas| canvas.recoloured(|code| if code == CLEAR { 0x21 } else { code });

    let numbers: Vec<_> = glyphs
        .iter()
        .map(|glyph| glyph.as_ref().map(|glyph| glyph.tiles[0]))
        .collect();
    assert_eq!(numbers, [None, Some(0), None, Some(1)]);
    assert_eq!(
        show_stamp(&art, 0, glyphs[3].as_ref().unwrap(), 8),
        on_sky(&font.crop(24, 0, 8, 8))
    );
    for (stamp, wall) in stamps.iter().zip(&walls) {
        assert_eq!(
            show_stamp(&art, 0, stamp.as_ref().unwrap(), 16),
            on_sky(wall)
        );
    }
    assert_eq!(art.scenes[0].background_tiles, 2 + 8 + 1);
}

#[test]
fn every_area_that_can_takes_the_text_palette() {
    let mut screen = Canvas::screen(BLACK);
    screen.tile(0, 0, 0, &[0x16, 0x27, 0x01]);
    screen.tile(16, 0, 1, &[0x16]);
    for background in [Some(&screen), None] {
        let mut studio = Studio::new();
        let font = tileset(
            &studio,
            "font.png",
            &Canvas::strip(5, 2, &[CLEAR, WHITE, 0x16]),
            8,
        );
        let scene = studio.scene(background, &[]);
        scene.tilesets = vec![font];
        scene.background_palettes = vec![[BLACK, 0x16, 0x27, 0x01]];
        let art = studio.convert();
        assert_eq!(art.scenes[0].tilesets[0][0].as_ref().unwrap().palette, 1);
        assert_eq!(
            [attribute(&art, 0, 16, 0), attribute(&art, 0, 240, 224)],
            [1, 1]
        );
        assert!(show_background(&art, 0) == *background.unwrap_or(&Canvas::screen(BLACK)));
    }
}

#[test]
fn scenes_with_the_same_tilesets_get_the_same_stamps() {
    let mut studio = Studio::new();
    let tilesets = vec![
        tileset(
            &studio,
            "font.png",
            &Canvas::strip(0, 9, &[CLEAR, WHITE]),
            8,
        ),
        tileset(
            &studio,
            "walls.png",
            &metatile(20, &[CLEAR, 0x14, 0x25]),
            16,
        ),
    ];
    for (first, colours) in [
        (1000, [1, 2, WHITE]),
        (2000, [0x31, 0x32, 0x33]),
        (3000, [0x25, 0x04, 0x14]),
    ] {
        let mut screen = Canvas::screen(BLACK);
        for cell in 0..220 {
            screen.tile(cell % 32 * 8, cell / 32 * 8, first + cell, &colours);
        }
        studio.scene(Some(&screen), &[]).tilesets = tilesets.clone();
    }
    let art = studio.convert();
    assert_eq!(art.chr.len(), 2 * 8192);
    assert_eq!(art.scenes[0].tilesets, art.scenes[1].tilesets);
    assert_eq!(art.scenes[0].tilesets, art.scenes[2].tilesets);
}

#[test]
fn fonts_that_need_two_palettes_are_refused() {
    let mut studio = Studio::new();
    let tilesets = vec![
        tileset(
            &studio,
            "font.png",
            &Canvas::strip(0, 1, &[CLEAR, WHITE, 0x00]),
            8,
        ),
        tileset(
            &studio,
            "icons.png",
            &Canvas::strip(1, 1, &[CLEAR, 0x16, 0x27]),
            8,
        ),
    ];
    studio.scene(None, &[]).tilesets = tilesets;
    assert_mentions(
        &studio.refusal(),
        &[
            "must share one palette",
            "font.png\n   = #626262 ($00), #ffffff ($30)",
            "icons.png",
        ],
    );
}

#[test]
fn tilesets_count_toward_the_256_tiles() {
    let mut studio = Studio::new();
    let font = tileset(
        &studio,
        "font.png",
        &Canvas::strip(1000, 7, &[CLEAR, WHITE]),
        8,
    );
    studio
        .scene(Some(&Canvas::busy_screen(0, 250)), &[])
        .tilesets = vec![font];
    assert_mentions(
        &studio.refusal(),
        &[
            "needs 257 different tiles",
            "   7  font.png",
            " 250  scene0.png",
        ],
    );
    studio.request.scenes[0].tilesets[0].used = Some((0..6).collect());
    assert_eq!(studio.convert().scenes[0].background_tiles, 256);
    studio.request.scenes[0].tilesets[0].used = Some(vec![7]);
    assert_mentions(
        &studio.refusal(),
        &["frame 7 is used, but the tileset has 7 frames"],
    );
}
