//! The forms a PNG can take, and files that are not one.

use cartwright_art::chr::{self, Options};
use png::{BitDepth, ColorType};

use crate::support::*;

/// The pixel values of one tile, from 0 to `levels - 1`.
fn values(levels: u8) -> Vec<u8> {
    Canvas::strip(0, 1, &(0..levels).collect::<Vec<_>>()).codes
}

fn packed(samples: &[u8], depth: BitDepth) -> Vec<u8> {
    let bits = depth as usize;
    match depth {
        BitDepth::Eight => samples.to_vec(),
        BitDepth::Sixteen => samples.iter().flat_map(|&sample| [sample; 2]).collect(),
        _ => samples
            .chunks(8 / bits)
            .map(|run| run.iter().fold(0, |byte, sample| byte << bits | sample))
            .collect(),
    }
}

#[track_caller]
fn assert_converts_to(png: &[u8], expected: &[u8]) {
    let chr = plain(Studio::new().file("no extension, ünïcode", png)).chr;
    let got: Vec<u8> = (0..64)
        .map(|pixel| value(&chr, 0, pixel % 8, pixel / 8) as u8)
        .collect();
    assert_eq!(got, expected);
}

fn refusal(bytes: &[u8]) -> String {
    let text = chr::from_png(&Studio::new().file("bad.png", bytes), &Options::default())
        .unwrap_err()
        .to_string();
    assert_mentions(&text, &["bad.png"]);
    text
}

fn chunk(kind: &[u8; 4], data: &[u8]) -> Vec<u8> {
    let body = [kind, data].concat();
    let crc = body.iter().fold(!0u32, |crc, &byte| {
        (0..8).fold(crc ^ u32::from(byte), |crc, _| {
            crc >> 1 ^ ((crc & 1) * 0xedb8_8320)
        })
    });
    [
        &(data.len() as u32).to_be_bytes()[..],
        &body,
        &(!crc).to_be_bytes(),
    ]
    .concat()
}

/// The signature and header of an 8-bit grey PNG.
fn header(width: u32, height: u32, interlaced: bool) -> Vec<u8> {
    let fields = [
        &width.to_be_bytes()[..],
        &height.to_be_bytes(),
        &[8, 0, 0, 0, interlaced.into()],
    ]
    .concat();
    [b"\x89PNG\r\n\x1a\n".to_vec(), chunk(b"IHDR", &fields)].concat()
}

fn grey_png() -> Vec<u8> {
    encode(
        (8, 8),
        &values(4).iter().map(|value| value * 85).collect::<Vec<_>>(),
        |_| {},
    )
}

#[test]
fn indexed_and_grey_at_every_depth_agree() {
    for depth in [
        BitDepth::One,
        BitDepth::Two,
        BitDepth::Four,
        BitDepth::Eight,
    ] {
        let levels = if depth == BitDepth::One { 2 } else { 4 };
        let values = values(levels);
        let indexed = encode((8, 8), &packed(&values, depth), |png| {
            png.set_color(ColorType::Indexed);
            png.set_depth(depth);
            png.set_palette(
                (0..levels)
                    .flat_map(|level| [level * 85; 3])
                    .collect::<Vec<_>>(),
            );
        });
        assert_converts_to(&indexed, &values);
        let step = (u8::MAX >> (8 - depth as u8)) / (levels - 1);
        let greys: Vec<u8> = values.iter().map(|value| value * step).collect();
        assert_converts_to(
            &encode((8, 8), &packed(&greys, depth), |png| png.set_depth(depth)),
            &values,
        );
    }
}

#[test]
fn direct_colour_at_8_and_16_bits_agrees() {
    for depth in [BitDepth::Eight, BitDepth::Sixteen] {
        for (colour, greys, alphas) in [
            (ColorType::Grayscale, 1, 0),
            (ColorType::GrayscaleAlpha, 1, 1),
            (ColorType::Rgb, 3, 0),
            (ColorType::Rgba, 3, 1),
        ] {
            let pixel = |value: &u8| [vec![value * 85; greys], vec![255; alphas]].concat();
            let samples: Vec<u8> = values(4).iter().flat_map(pixel).collect();
            let png = encode((8, 8), &packed(&samples, depth), |png| {
                png.set_color(colour);
                png.set_depth(depth);
            });
            assert_converts_to(&png, &values(4));
        }
    }
}

#[test]
fn an_interlaced_file_agrees() {
    let values = values(4);
    let mut rows = Vec::new();
    for (left, top, across, down) in [
        (0, 0, 8, 8),
        (4, 0, 8, 8),
        (0, 4, 4, 8),
        (2, 0, 4, 4),
        (0, 2, 2, 4),
        (1, 0, 2, 2),
        (0, 1, 1, 2),
    ] {
        for y in (top..8).step_by(down) {
            rows.push(0);
            rows.extend((left..8).step_by(across).map(|x| values[y * 8 + x] * 85));
        }
    }
    // One stored deflate block, in a zlib wrapper.
    let length = rows.len() as u8;
    let (a, b) = rows.iter().fold((1, 0), |(a, b), &byte| {
        (a + u32::from(byte), (b + a + u32::from(byte)) % 65521)
    });
    let zlib = [
        &[0x78, 0x01, 0x01, length, 0, !length, 0xff][..],
        &rows,
        &(b << 16 | a).to_be_bytes(),
    ]
    .concat();
    assert_converts_to(
        &[
            header(8, 8, true),
            chunk(b"IDAT", &zlib),
            chunk(b"IEND", &[]),
        ]
        .concat(),
        &values,
    );
}

#[test]
fn gamma_and_colour_profiles_are_ignored() {
    let studio = Studio::new();
    let bare = grey_png();
    let (start, rest) = bare.split_at(header(8, 8, false).len());
    let tagged = [
        start,
        &chunk(b"gAMA", &10_000u32.to_be_bytes()),
        &chunk(b"iCCP", b"odd\0\0profile"),
        rest,
    ]
    .concat();
    assert_eq!(
        plain(studio.file("tagged.png", &tagged)),
        plain(studio.file("bare.png", &bare))
    );
}

#[test]
fn transparency_hides_whatever_is_under_it() {
    let values = values(4);
    let rgba: Vec<u8> = (values.iter().zip(0..))
        .flat_map(|(&value, junk)| {
            if value == 0 {
                [junk * 4, 255, junk, 0]
            } else {
                [value * 85 - 85, value * 85 - 85, value * 85 - 85, 255]
            }
        })
        .collect();
    assert_converts_to(
        &encode((8, 8), &rgba, |png| png.set_color(ColorType::Rgba)),
        &values,
    );

    let last_is_clear: Vec<u8> = values.iter().map(|value| (value + 3) % 4).collect();
    let indexed = encode((8, 8), &last_is_clear, |png| {
        png.set_color(ColorType::Indexed);
        png.set_palette([[0; 3], [85; 3], [170; 3], [255; 3]].concat());
        png.set_trns(vec![255, 255, 255, 0]);
    });
    assert_converts_to(&indexed, &values);

    let greys: Vec<u8> = last_is_clear.iter().map(|value| value * 85).collect();
    assert_converts_to(
        &encode((8, 8), &greys, |png| png.set_trns(vec![0, 255])),
        &values,
    );
}

#[test]
fn a_file_cut_off_anywhere_is_refused_by_name() {
    let png = grey_png();
    for length in 1..png.len() {
        assert_mentions(&refusal(&png[..length]), &["cut off"]);
    }
}

#[test]
fn a_damaged_file_is_refused_by_name() {
    let mut png = grey_png();
    png[45] ^= 0x10;
    assert_mentions(&refusal(&png), &["damaged"]);
    let beyond_palette = encode((8, 8), &values(4), |png| {
        png.set_color(ColorType::Indexed);
        png.set_palette(vec![0; 6]);
    });
    assert_mentions(
        &refusal(&beyond_palette),
        &["a colour that its palette lacks"],
    );
}

#[test]
fn other_files_are_refused_by_name() {
    assert_mentions(&refusal(b""), &["empty"]);
    assert_mentions(&refusal(b"\xff\xd8\xff\xe0"), &["a JPEG"]);
    assert_mentions(&refusal(b"hello"), &["not a PNG"]);
    assert_mentions(
        &refusal(&encode((12, 8), &[0; 96], |_| {})),
        &["12x8", "pad it to 16x8"],
    );
}

#[test]
fn a_huge_image_is_refused_from_its_header_alone() {
    assert_mentions(
        &refusal(&header(2048, 2049, false)),
        &["too large: 2048x2049"],
    );
    assert_mentions(
        &refusal(&header(0x7fff_ffff, 0x7fff_ffff, false)),
        &["too large"],
    );
    assert_mentions(&refusal(&header(2048, 2048, false)), &["cut off"]);
}
