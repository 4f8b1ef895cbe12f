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
    let text = format!("JASC-PAL\r\n0100\r\n64\r\n{}", "10 20 130\r\n".repeat(64));
    studio.file("odd.pal", format!("{text:768}").as_bytes());
    assert_mentions(&studio.refusal(), &["a paint program's palette", "odd.pal"]);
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

#[test]
fn editors_palettes_give_the_artists_numbers_without_a_warning() {
    let screen_tool = [0x1b7000, 0x7fbe00, 0x8795ff, 0xbae5ff];
    let two_whites = [0xffffff, 0xf8f8f8, 0x8795ff, 0xbae5ff];
    for (colours, meant) in [
        (&screen_tool[..], &[0x19, 0x29, 0x22, 0x31][..]),
        (&two_whites, &[WHITE, WHITE, 0x22, 0x31]),
        // Aseprite's two presets, YY-CHR's pal_nes.pal and NESmaker.
        (&[0x105c68, 0x1a6b05], &[0x1c, 0x1a]),
        (&[0x386900, 0x386d00, 0x797979], &[0x09, 0x0a, 0x00]),
        (&[0x2800b8, 0xe05000, 0xa0a0a0], &[0x02, 0x16, 0x3d]),
        (&[0x002d69, 0x405bd0, 0xffcfca], &[0x01, 0x12, 0x36]),
        // YY-CHR.NET and YY-CHR 0.99, whose white is dim.
        (&[0x845e21, 0x5f7b21, 0xefefef], &[0x17, 0x18, WHITE]),
        (&[0x8c6321, 0x637b29, 0x525252], &[0x17, 0x18, 0x2d]),
        // VirtuaNES and pal_nes.pal differ only in their greys.
        (&[0xe05000, 0x7f7f7f, 0x606060], &[0x16, 0x00, 0x2d]),
        (&[0xe05000, 0xb0b0b0, 0xe8e8e8], &[0x16, 0x10, WHITE]),
        // The saturated palette, with a drift of up to 3.
        (&[0x025af6, 0xfffeff, 0xfa3603], &[0x12, WHITE, 0x16]),
        (&[0x555555, 0xaaaaaa, 0xffffff], &[0x00, 0x10, WHITE]),
    ] {
        let mut studio = Studio::new();
        let codes = shown(&mut studio, &[&[0], colours].concat());
        assert_eq!((&codes[1..], &*studio.warnings()), (meant, ""));
    }
}

#[test]
fn a_common_grey_alone_is_not_taken_for_virtuanes_dark_one() {
    let mut studio = Studio::new();
    assert_eq!(shown(&mut studio, &[0, 0x606060]), [BLACK, 0x00]);
    assert_mentions(&studio.warnings(), &["guessed 1 colour", "#606060"]);
}

#[test]
fn a_new_colour_leaves_the_old_ones_be() {
    let before = bands(&[0, 0x0000fa, 0xfad882]);
    assert_eq!(bands(&[0, 0x0000fa, 0xfad882, 0x00b800])[..3], before);
}

#[test]
fn one_image_tells_what_the_grey_of_another_means() {
    // This grey is $10 in Aseprite's NTSC preset, and $3D in VirtuaNES.
    let mut studio = Studio::new();
    let grey = studio.rgba("grey.png", 8, &[[0xa0, 0xa0, 0xa0, 255]; 64]);
    studio.sheet(&Canvas::new(8, 8, WHITE), None);
    studio.request.sheets[0].image = grey;
    studio.scene(None, &[0]);
    for (background, meant) in [([0x105c68, 0x1a6b05], 0x10), ([0x2800b8, 0xe05000], 0x3d)] {
        shown(&mut studio, &background);
        assert_frame(
            &studio,
            &studio.convert(),
            (0, 0, 0),
            &Canvas::new(8, 8, meant),
        );
        assert_eq!(studio.warnings(), "");
    }
    shown(&mut studio, &[0]);
    assert_mentions(
        &studio.warnings(),
        &["guessed 1 colour", "#a0a0a0 in grey.png"],
    );
}

#[test]
fn the_palette_stored_in_a_file_tells_too() {
    let yy_chr = [0xa0, 0xa0, 0xa0, 0x28, 0x00, 0xb8, 0xe0, 0x50, 0x00];
    let mut studio = Studio::new();
    let png = encode((256, 240), &[0; 256 * 240], |png| {
        png.set_color(png::ColorType::Indexed);
        png.set_palette(yy_chr.to_vec());
    });
    studio.scene(None, &[]).background = Some("grey.png".into());
    studio.file("grey.png", &png);
    assert_eq!(show_background(&studio.convert(), 0), Canvas::screen(0x3d));
}

#[test]
fn a_guess_is_the_same_in_every_scene_and_layer_and_is_told_once() {
    let mut studio = Studio::new();
    let orange = [0x9f, 0x45, 0x0c, 255];
    let screen = studio.rgba("wall.png", 256, &vec![orange; 256 * 240]);
    studio.sheet(&Canvas::new(8, 8, WHITE), None);
    studio.request.sheets[0].image = studio.rgba("brick.png", 8, &[orange; 64]);
    studio.scene(None, &[0]).background = Some(screen.clone());
    let pinned = studio.scene(None, &[]);
    (pinned.background, pinned.background_palettes) = (Some(screen), vec![[BLACK, 0x16, 1, 2]]);
    let art = studio.convert();
    for scene in 0..2 {
        assert_eq!(show_background(&art, scene), Canvas::screen(0x16));
    }
    assert_frame(&studio, &art, (0, 0, 0), &Canvas::new(8, 8, 0x16));
    assert_eq!(
        studio.warnings(),
        r##"cartwright guessed 1 colour that no recognised palette explains
   = #9f450c in wall.png is shown as $16
help: to keep or change a choice, pin it in `settings`: "colors": {"#9f450c": 22}
help: in Rust, each is a call such as `game.color([159, 69, 12], 0x16)`"##
    );

    studio.request.colours = vec![([0x9f, 0x45, 0x0c], 0x27)];
    assert_eq!(show_background(&studio.convert(), 0), Canvas::screen(0x27));
    assert_eq!(studio.warnings(), "");
}

#[test]
fn chr_takes_a_pin_for_a_grey_and_keeps_like_colours_apart() {
    use cartwright_art::chr::{Options, from_png};
    let studio = Studio::new();
    let values = |row: [u32; 4], pinned_palettes| {
        let pixels = row.map(|rgb| (rgb << 8 | 0xff).to_be_bytes()).repeat(16);
        let options = Options {
            pinned_palettes,
            ..Options::default()
        };
        let converted = from_png(&studio.rgba("tile.png", 8, &pixels), &options).unwrap();
        assert_eq!(converted.palettes_used, 1);
        [0, 1, 2, 3].map(|x| value(&converted.chr, 0, x, 0))
    };
    let pin = vec![[BLACK, 0x00, 0x10, WHITE]];
    assert_eq!(values([0, 0x555555, 0x555555, 0xffffff], pin), [0, 1, 1, 3]);
    assert_eq!(
        values([0, 0x109010, 0x109c10, 0xffffff], vec![]),
        [0, 1, 2, 3]
    );
    assert_eq!(
        values([0, 0x797979, 0xebebeb, 0xffffff], vec![]),
        [0, 1, 2, 3]
    );
}
