//! Gutters, paper, enlarged art and short screens.

use cartwright_art::chr::{self, Layout, Options};
use cartwright_art::game::{Gutters, TilesetRequest};

use crate::support::*;

const RED: u8 = 0x16;
const PINK: u8 = 0x24;

/// A solid 16x16 frame that differs from any other.
fn frame(number: usize) -> Canvas {
    let mut canvas = Canvas::new(16, 16, RED);
    canvas.tile(3, 5, number, &[WHITE, BLACK]);
    canvas
}

fn paste(canvas: &mut Canvas, left: usize, top: usize, piece: &Canvas) {
    for (index, &code) in piece.codes.iter().enumerate() {
        canvas.set(left + index % piece.width, top + index / piece.width, code);
    }
}

/// `count` frames, `columns` to a row, on a canvas of `paper`.
fn laid_out(mut canvas: Canvas, (count, columns): (usize, usize), gutters: Gutters) -> Canvas {
    let at = |place| usize::from(gutters.margin) + place * (16 + usize::from(gutters.spacing));
    for number in 0..count {
        paste(
            &mut canvas,
            at(number % columns),
            at(number / columns),
            &frame(number),
        );
    }
    canvas
}

fn gutters(spacing: u16, margin: u16) -> Gutters {
    Gutters { spacing, margin }
}

fn showing(canvas: &Canvas, frame: Option<(u16, u16)>) -> Studio {
    let mut studio = Studio::new();
    studio.sheet(canvas, frame);
    studio.scene(None, &[0]);
    studio
}

fn enlarged(canvas: &Canvas, factor: usize) -> Canvas {
    let rows = canvas.codes.chunks(canvas.width).flat_map(|row| {
        let row: Vec<u8> = row.iter().flat_map(|&code| vec![code; factor]).collect();
        row.repeat(factor)
    });
    Canvas {
        width: canvas.width * factor,
        codes: rows.collect(),
    }
}

#[test]
fn gutters_are_noticed_and_the_advice_cuts_every_frame_right() {
    for (width, height, paper, shape, real, advice) in [
        (67, 16, CLEAR, (4, 4), gutters(1, 0), "`spacing` 1"),
        (
            56,
            38,
            PINK,
            (6, 3),
            gutters(2, 2),
            "`spacing` 2 and `margin` 2",
        ),
        (34, 18, CLEAR, (2, 2), gutters(0, 1), "`margin` 1"),
        // These two divide into frames as they are.
        (80, 16, CLEAR, (4, 4), gutters(1, 0), "`spacing` 1"),
        (160, 16, CLEAR, (9, 9), gutters(2, 0), "`spacing` 2"),
    ] {
        let canvas = laid_out(Canvas::new(width, height, paper), shape, real);
        let mut studio = showing(&canvas, Some((16, 16)));
        let said = if width % 16 == 0 {
            studio.warnings()
        } else {
            studio.refusal()
        };
        assert!(said.contains(advice) && !said.contains("pad"), "{said}");

        studio.request.sheets[0].gutters = real;
        let art = studio.convert();
        assert_eq!(art.sheets[0].len(), shape.0);
        for number in 0..shape.0 {
            assert_frame(&studio, &art, (0, 0, number), &frame(number));
        }
        assert!(!studio.warnings().contains("gaps"));
    }
}

#[test]
fn wrong_gutters_lose_no_drawing_silently() {
    let canvas = laid_out(Canvas::new(70, 16, CLEAR), (4, 4), gutters(2, 0));
    let mut studio = showing(&canvas, Some((16, 16)));
    studio.request.sheets[0].gutters = gutters(3, 0);
    assert_mentions(&studio.refusal(), &["with `spacing` 3", "need `spacing` 2"]);
    studio.request.sheets[0].gutters = gutters(1, 0);
    assert_mentions(&studio.warnings(), &["give it `spacing` 2"]);
    studio.request.sheets[0].gutters = gutters(0, 60000);
    assert_mentions(&studio.refusal(), &["does not divide"]);
}

#[test]
fn a_tileset_takes_gutters_and_a_key() {
    let mut canvas = laid_out(Canvas::new(35, 18, 0x2a), (2, 2), gutters(1, 1));
    canvas.set(18, 1, PINK);
    let mut studio = Studio::new();
    let image = studio.save("tiles.png", &canvas);
    studio.scene(Some(&Canvas::screen(0x21)), &[]).tilesets = vec![TilesetRequest {
        image,
        frame: (16, 16),
        gutters: gutters(1, 1),
        key: Some(cartwright_art::NES_PALETTE[usize::from(PINK)]),
        ..TilesetRequest::default()
    }];
    let art = studio.convert();
    let mut expected = frame(1);
    expected.set(0, 0, 0x21);
    let stamp = art.scenes[0].tilesets[0][1].as_ref().unwrap();
    assert_eq!(show_stamp(&art, 0, stamp, 16), expected);
    assert!(
        art.colours
            .iter()
            .all(|it| ![0x2a, PINK].contains(&it.code))
    );
}

#[test]
fn an_opaque_paper_is_told_of_until_it_is_keyed_or_meant() {
    let mut ball = Canvas::new(8, 8, BLACK);
    paste(&mut ball, 2, 2, &Canvas::new(4, 4, WHITE));
    let mut studio = showing(&ball, None);
    assert_mentions(&studio.warnings(), &["a box of #000000", "`key` [0, 0, 0]"]);
    studio.request.sheets[0].as_drawn = true;
    assert_eq!(studio.warnings(), "");
    (
        studio.request.sheets[0].as_drawn,
        studio.request.sheets[0].key,
    ) = (false, Some([0; 3]));
    assert_eq!(studio.warnings(), "");
    assert_eq!(showing(&Canvas::new(16, 16, RED), None).warnings(), "");
}

#[test]
fn a_fonts_paper_is_told_of_unless_the_background_has_it() {
    let mut font = Canvas::new(16, 8, BLACK);
    paste(&mut font, 3, 1, &Canvas::new(1, 5, WHITE));
    for (background, warns) in [(PINK, true), (BLACK, false)] {
        let mut studio = Studio::new();
        let image = studio.save("font.png", &font);
        studio
            .scene(Some(&Canvas::screen(background)), &[])
            .tilesets = vec![TilesetRequest {
            image,
            frame: (8, 8),
            is_font: true,
            ..TilesetRequest::default()
        }];
        assert_eq!(studio.warnings().contains("`key` [0, 0, 0]"), warns);
    }
}

#[test]
fn enlarged_art_is_told_of() {
    let mut blocky = Canvas::new(32, 16, CLEAR);
    paste(&mut blocky, 4, 4, &Canvas::new(8, 8, WHITE));
    let said = showing(&enlarged(&blocky, 2), Some((16, 16))).warnings();
    assert_mentions(&said, &["64x32 image looks like 32x16 enlarged twice"]);
    assert_eq!(showing(&blocky, Some((16, 16))).warnings(), "");
    let said = showing(&enlarged(&frame(0), 3), None).warnings();
    assert_mentions(&said, &["16x16 enlarged 3 times"]);

    let mut studio = Studio::new();
    studio.scene(
        Some(&enlarged(
            &Canvas::busy_screen(0, 9).crop(0, 0, 256, 224),
            2,
        )),
        &[],
    );
    let said = match cartwright_art::game::convert(&studio.request) {
        Ok(art) => art.warnings.concat(),
        Err(error) => error.to_string(),
    };
    assert_mentions(&said, &["looks like 256x224 enlarged twice"]);
}

#[test]
fn an_enlarged_sheet_with_gutters_is_told_of_before_and_after_they_are_given() {
    let mut sheet = Canvas::new(36, 18, CLEAR);
    paste(&mut sheet, 1, 1, &frame(5));
    paste(&mut sheet, 19, 1, &frame(6));
    for factor in [2, 3] {
        let (big, told) = (enlarged(&sheet, factor), "looks like 36x18 enlarged");
        for size in [None, Some((16, 16))] {
            assert_mentions(&showing(&big, size).refusal(), &[told, "export it at 100%"]);
        }
        let factor = factor as u16;
        let mut studio = showing(&big, Some((16 * factor, 16 * factor)));
        studio.request.sheets[0].gutters = gutters(2 * factor, factor);
        assert_mentions(&studio.warnings(), &[told]);
    }
    assert!(!showing(&sheet, None).refusal().contains("enlarged"));
}

#[test]
fn stacking_is_not_advised_where_the_fourth_colour_is_the_paper() {
    for (paper, colours, advice, unwanted) in [
        (PINK, &[RED, WHITE, BLACK][..], "`key`", "`stack`"),
        (CLEAR, &[RED, WHITE, BLACK, PINK], "`stack`", "`key`"),
    ] {
        let mut canvas = Canvas::new(8, 8, paper);
        for (row, &code) in colours.iter().enumerate() {
            paste(&mut canvas, 1, 1 + row, &Canvas::new(6, 1, code));
        }
        let said = showing(&canvas, None).refusal();
        assert!(said.contains(advice) && !said.contains(unwanted), "{said}");
    }
}

/// 224 lines whose 16x16 areas, which begin `offset` lines up, each need their own palette.
fn short_screen(offset: usize) -> Canvas {
    let mut canvas = Canvas::screen(0x21);
    for row in 1..29 {
        let hue = 1 + (row / 2 % 4) as u8;
        canvas.tile(32, row * 8, row, &[hue, hue + 0x14, hue + 0x24]);
    }
    canvas.crop(0, offset, 256, 224)
}

#[test]
fn a_short_screen_is_centred_if_its_areas_allow() {
    let bar = |lines| Canvas::new(256, lines, 0x21);
    for (above, warns) in [(8, false), (0, true)] {
        let mut studio = Studio::new();
        let canvas = short_screen(above);
        studio.scene(Some(&canvas), &[]);
        let shown = show_background(&studio.convert(), 0);
        assert!(shown == bar(above).above(&canvas).above(&bar(16 - above)));
        assert_eq!(studio.warnings().contains("top of the screen"), warns);

        let options = Options {
            layout: Layout::Screen,
            ..Options::default()
        };
        let converted = chr::from_png(&studio.dir.path().join("scene0.png"), &options).unwrap();
        assert_eq!((converted.map.len(), converted.palette[0]), (960, 0x21));
        assert_eq!(converted.warnings.len(), usize::from(warns));
    }
}
