use cartwright_art::NES_PALETTE;

use crate::support::*;

/// The NES colours shown for a screen of vertical 16-pixel bands, as many as `colours`.
fn shown(studio: &mut Studio, colours: &[u32]) -> Vec<u8> {
    let pixel =
        |index: usize| (colours[index % 256 / 16 % colours.len()] << 8 | 0xff).to_be_bytes();
    let image = studio.rgba(
        "bands.png",
        256,
        &(0..256 * 240).map(pixel).collect::<Vec<_>>(),
    );
    if studio.request.scenes.is_empty() {
        studio.scene(None, &[]);
    }
    studio.request.scenes[0].background = Some(image);
    show_background(&studio.convert(), 0)
        .codes
        .into_iter()
        .step_by(16)
        .take(colours.len())
        .collect()
}

fn bands(colours: &[u32]) -> Vec<u8> {
    shown(&mut Studio::new(), colours)
}

#[test]
fn every_reference_colour_maps_back() {
    for codes in (0..64u8).collect::<Vec<_>>().chunks(8) {
        let rgb = |&code: &u8| {
            NES_PALETTE[usize::from(code)]
                .iter()
                .fold(0, |rgb, &channel| rgb << 8 | u32::from(channel))
        };
        let meant = |&code: &u8| match NES_PALETTE[usize::from(code)] {
            [0, 0, 0] => BLACK,
            [255, 255, 255] => WHITE,
            _ => code,
        };
        assert_eq!(
            bands(&codes.iter().map(rgb).collect::<Vec<_>>()),
            codes.iter().map(meant).collect::<Vec<_>>()
        );
    }
}

#[test]
fn emulator_palettes_map_back_to_the_colours_meant() {
    let meant = [BLACK, 0x00, 0x10, 0x01, 0x12, 0x16, 0x27, 0x2a, WHITE];
    let mesen = [
        0x000000, 0x666666, 0xadadad, 0x002a88, 0x4240ff, 0xb53120, 0xea9e22, 0x5ce430, 0xfffeff,
    ];
    let fceux = [
        0x000000, 0x747474, 0xbcbcbc, 0x24188c, 0x2038ec, 0xd82800, 0xfc9838, 0x4cdc48, 0xfcfcfc,
    ];
    let paint_programs = [
        0x000000, 0x7c7c7c, 0xbcbcbc, 0x0000fc, 0x0058f8, 0xf83800, 0xfca044, 0x58d854, 0xf8f8f8,
    ];
    for palette in [mesen, fceux, paint_programs] {
        assert_eq!(bands(&palette), meant);
    }
}

#[test]
fn other_colours_go_to_the_nearest() {
    assert_eq!(
        bands(&[0x081820, 0xf4f4f0, 0xc03010, 0x109010, 0x6aa0f0]),
        [BLACK, WHITE, 0x16, 0x1a, 0x21]
    );
}

#[test]
fn colours_a_few_values_apart_merge() {
    let codes = bands(&[0x405070, 0x415171, 0x3d4e73, 0xe0f8cf, 0xe0f8d0]);
    assert_eq!(
        [codes[0], codes[0], codes[3]],
        [codes[1], codes[2], codes[4]]
    );
}

#[test]
fn guesses_that_become_one_colour_are_told_how_to_stay_apart() {
    let greens = [0x109010, 0x109c10];
    let mut studio = Studio::new();
    assert_eq!(shown(&mut studio, &greens), [0x1a, 0x1a]);
    assert_mentions(
        &studio.warnings(),
        &[
            "#109c10 in bands.png is shown as $1A, and so is #109010; $19 (25) would keep them apart",
        ],
    );
    studio.request.colours = vec![([0x10, 0x9c, 0x10], 0x19)];
    assert_eq!(shown(&mut studio, &greens), [0x1a, 0x19]);
}

#[test]
fn a_second_black_is_never_0d() {
    assert_eq!(bands(&[0x000000, 0x0c0c0c, 0x181818]), [BLACK; 3]);
}

#[test]
fn a_pal_file_is_the_reference() {
    // An inverted palette, which nothing but the file could explain.
    let inverted: Vec<u8> = NES_PALETTE
        .as_flattened()
        .iter()
        .map(|channel| !channel)
        .collect();
    let mut studio = Studio::new();
    for bytes in [inverted.clone(), inverted.repeat(4), inverted.repeat(8)] {
        studio.request.reference_palette = Some(studio.file("odd.pal", &bytes));
        assert_eq!(
            shown(&mut studio, &[0xffffff, 0x000000, 0x53c4ff]),
            [BLACK, WHITE, 0x16]
        );
    }
    studio.file("odd.pal", &inverted[..16]);
    assert_mentions(&studio.refusal(), &["192, 768 or 1536 bytes", "odd.pal"]);
}

#[test]
fn a_colour_between_two_leans_to_the_pinned_one() {
    let orange = [0x000000, 0x9f450c];
    let mut studio = Studio::new();
    studio.scene(None, &[]);
    for code in [0x16, 0x17] {
        studio.request.scenes[0].background_palettes = vec![[BLACK, code, 0x21, WHITE]];
        assert_eq!(shown(&mut studio, &orange), [BLACK, code]);
    }
}
