//! The converter on its own, as `cartwright chr` uses it.

use cartwright_art::chr::{self, Layout, Options};
use cartwright_art::sample::{self, Random};

use crate::support::*;

const GREYS: [u8; 4] = [BLACK, 0x00, 0x10, WHITE];

fn values(chr: &[u8], tile: usize) -> Vec<u8> {
    (0..64)
        .map(|pixel| value(chr, tile, pixel % 8, pixel / 8) as u8)
        .collect()
}

fn shape(number: usize) -> Vec<u8> {
    Canvas::strip(number, 1, &[0, 1, 2, 3]).codes
}

#[test]
fn tiles_come_in_sheet_order_from_dark_to_light() {
    let studio = Studio::new();
    let image = studio.save(
        "sheet.png",
        &Canvas::strip(0, 2, &GREYS).above(&Canvas::strip(1, 2, &GREYS)),
    );
    for (layout, dedupe, shapes, map) in [
        (Layout::Tiles, false, &[0, 1, 1, 2][..], &[0, 1, 2, 3][..]),
        (Layout::Tiles, true, &[0, 1, 2], &[0, 1, 1, 2]),
        (Layout::Tall, false, &[0, 1, 1, 2], &[0, 2]),
    ] {
        let converted = chr::from_png(
            &image,
            &Options {
                layout,
                dedupe,
                map: true,
                ..Options::default()
            },
        )
        .unwrap();
        let tiles: Vec<_> = (0..converted.chr.len() / 16)
            .map(|tile| values(&converted.chr, tile))
            .collect();
        assert_eq!(tiles, shapes.iter().copied().map(shape).collect::<Vec<_>>());
        assert_eq!(
            (&converted.map[..], &converted.palette[..4]),
            (map, &GREYS[..])
        );
    }
}

#[test]
fn a_four_colour_indexed_sheet_keeps_its_indices() {
    let png = encode((8, 8), &shape(0), |png| {
        png.set_color(png::ColorType::Indexed);
        png.set_palette([[255; 3], [0; 3], [0xab; 3], [0; 3]].concat());
    });
    let converted = plain(Studio::new().file("sheet.png", &png));
    assert_eq!(values(&converted.chr, 0), shape(0));
    assert_eq!(converted.palette[..4], [WHITE, BLACK, 0x10, BLACK]);
}

#[test]
fn opaque_black_stays_opaque_on_a_sheet_of_several_palettes() {
    let sheet =
        Canvas::strip(0, 1, &[CLEAR, BLACK, 1, 2]).above(&Canvas::strip(0, 1, &[CLEAR, 3, 4, 5]));
    let image = Studio::new();
    let converted = chr::from_png(
        &image.save("sheet.png", &sheet),
        &Options {
            dedupe: true,
            ..Options::default()
        },
    )
    .unwrap();
    assert_eq!((converted.chr.len(), converted.palettes_used), (16, 2));
    let opaque = |values: Vec<u8>| {
        values
            .into_iter()
            .map(|value| value != 0)
            .collect::<Vec<_>>()
    };
    assert_eq!(opaque(values(&converted.chr, 0)), opaque(shape(0)));
}

#[test]
fn a_pinned_palette_sets_the_pixel_values() {
    let pin = [WHITE, 0x16, BLACK, 0x21];
    let studio = Studio::new();
    let options = Options {
        pinned_palettes: vec![pin],
        ..Options::default()
    };
    let converted = chr::from_png(
        &studio.save("sheet.png", &Canvas::strip(0, 1, &pin)),
        &options,
    )
    .unwrap();
    assert_eq!(values(&converted.chr, 0), shape(0));
}

#[test]
fn a_screens_files_draw_the_screen() {
    let studio = Studio::new();
    let options = Options {
        layout: Layout::Screen,
        ..Options::default()
    };
    for codes in [
        sample::screen(3, 256),
        sample::screen(110, 256),
        Canvas::busy_screen(0, 256).codes,
    ] {
        let screen = chr::from_png(
            &studio.file("screen.png", &sample::png(&codes, 256)),
            &options,
        )
        .unwrap();
        for (index, &code) in codes.iter().enumerate() {
            let (x, y) = (index % 256, index / 256);
            let palette =
                screen.attributes[y / 32 * 8 + x / 32] >> (y / 16 % 2 * 4 + x / 16 % 2 * 2) & 3;
            let value = value(
                &screen.chr,
                screen.map[y / 8 * 32 + x / 8].into(),
                x % 8,
                y % 8,
            );
            assert_eq!(
                screen.palette[usize::from(palette) * 4 + value],
                code,
                "at {x},{y}"
            );
        }
    }
    let error = chr::from_png(
        &studio.save("screen.png", &Canvas::busy_screen(0, 257)),
        &options,
    )
    .unwrap_err();
    assert_mentions(&error.to_string(), &["1 more than the 256"]);
}

#[test]
fn a_map_numbers_256_tiles_and_no_more() {
    let studio = Studio::new();
    let options = Options {
        map: true,
        ..Options::default()
    };
    let convert = |count| {
        chr::from_png(
            &studio.save("strip.png", &Canvas::strip(0, count, &GREYS)),
            &options,
        )
    };
    assert_eq!(convert(256).unwrap().map.last(), Some(&255));
    assert_mentions(
        &convert(257).unwrap_err().to_string(),
        &["257 tiles", "strip.png"],
    );
}

#[test]
fn chr_survives_a_trip_through_png() {
    let mut random = Random(1);
    let studio = Studio::new();
    for (layout, tiles) in [(Layout::Tiles, 3), (Layout::Tiles, 512), (Layout::Tall, 64)] {
        let bytes: Vec<u8> = (0..tiles * 16).map(|_| random.below(256) as u8).collect();
        let options = Options {
            layout,
            ..Options::default()
        };
        let png = chr::to_png(&studio.file("in.chr", &bytes), &options).unwrap();
        assert_eq!(
            chr::from_png(&studio.file("out.png", &png), &options)
                .unwrap()
                .chr,
            bytes
        );
    }
    for length in [0, 17] {
        let error = chr::to_png(
            &studio.file("in.chr", &vec![0; length]),
            &Options::default(),
        )
        .unwrap_err();
        assert_mentions(&error.to_string(), &["in.chr", "whole tiles of 16 bytes"]);
    }
}
