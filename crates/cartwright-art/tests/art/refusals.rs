use std::fs::File;
use std::io::BufReader;

use crate::support::*;

fn refuse(canvas: &Canvas) -> (Studio, String) {
    let mut studio = Studio::new();
    studio.scene(Some(canvas), &[]);
    let text = studio.refusal();
    (studio, text)
}

/// The colour at each place in the marked copy of the first scene's background.
fn marked_copy(studio: &Studio) -> impl Fn(usize, usize) -> [u8; 3] {
    let file = File::open(studio.dir.path().join("marked/scene0.error.png")).unwrap();
    let mut reader = png::Decoder::new(BufReader::new(file)).read_info().unwrap();
    let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut rgb).unwrap();
    move |x, y| rgb.as_chunks::<3>().0[y * 256 + x]
}

#[test]
fn a_stray_pixel_is_named_and_marked() {
    let mut canvas = Canvas::screen(BLACK);
    for x in 48..64 {
        for (y, code) in [
            (32, 0x00),
            (33, 0x00),
            (34, 0x00),
            (35, 0x10),
            (36, 0x10),
            (37, 0x06),
        ] {
            canvas.set(x, y, code);
        }
    }
    canvas.set(53, 41, 0x16);
    let (studio, text) = refuse(&canvas);
    assert_eq!(
        text,
        "a 16x16 background area uses 4 colours besides the backdrop; the NES allows 3
  --> scene0.png, x 48..63, y 32..47
   = #000000 (159 px), #626262 (48 px), #ababab (32 px), #631000 (16 px), #ac3b00 (1 px, at 53,41)
help: #ac3b00 looks like a stray; repainting it #631000 makes this area fit
note: the backdrop, which all palettes share, is #000000 ($0F)
note: cartwright marked the places in marked/scene0.error.png"
    );

    let at = marked_copy(&studio);
    assert_eq!(
        [at(47, 40), at(53, 41), at(50, 32), at(0, 0)],
        [[255, 0, 255], [0, 255, 255], [0x62; 3], [0; 3]]
    );
}

#[test]
fn many_crowded_areas_take_a_screenful_and_are_all_marked() {
    let mut canvas = Canvas::screen(BLACK);
    for area in 0..100 {
        canvas.tile(area % 16 * 16, area / 16 * 16, area, &[1, 2, 3, 4, 5]);
    }
    let (studio, text) = refuse(&canvas);
    assert!(text.lines().count() <= 24, "{text}");
    let at = marked_copy(&studio);
    assert_eq!([at(50, 112), at(70, 112)], [[255, 0, 255], [0; 3]]);
    assert_mentions(
        &text,
        &[
            "100 of the 16x16 background areas use too many colours",
            "x 64..79, y 0..15",
            "and 95 more areas",
        ],
    );
}

#[test]
fn a_fifth_palette_is_blamed_on_the_rarest_colours() {
    let mut canvas = Canvas::screen(BLACK);
    for (area, hue) in [1, 1, 2, 2, 3, 4, 4, 5, 5].into_iter().enumerate() {
        canvas.tile(area * 16, 16, area, &[hue, hue + 0x10, hue + 0x20]);
    }
    let (_, text) = refuse(&canvas);
    assert_eq!(text.matches("-->").count(), 1);
    assert_mentions(
        &text,
        &[
            "need more than the NES's 4 palettes",
            "x 64..79, y 16..31",
            "help: repainting",
            "palette 3:",
        ],
    );
}

#[test]
fn a_257th_tile_is_refused_with_the_closest_pair() {
    let mut canvas = Canvas::busy_screen(0, 256);
    // The first pixel of every tile is black.
    canvas.set(8, 64, WHITE);
    assert_mentions(
        &refuse(&canvas).1,
        &[
            "needs 257 different tiles, 1 more than the 256 available\n  --> scene0.png, x 8..15, y 0..7\n   = differs by 1 pixel from x 8..15, y 64..71",
        ],
    );
}

#[test]
fn a_smooth_picture_is_refused_for_its_colours() {
    let mut studio = Studio::new();
    let pixels: Vec<_> = (0..256 * 240)
        .map(|index| [index as u8, (index / 256) as u8, 0, 255])
        .collect();
    studio.scene(Some(&Canvas::screen(BLACK)), &[]);
    studio.rgba("scene0.png", 256, &pixels);
    let text = studio.refusal();
    assert!(text.lines().count() <= 24, "{text}");
    assert_mentions(
        &text,
        &["x 64..79, y 0..15", "and 235 more areas", "anti-aliasing"],
    );
    assert_eq!(
        text.lines().last().unwrap(),
        "error: scene0.png: the image has too many colours: 61440, where the NES has 54 and a layer shows 13"
    );
    assert_eq!(marked_copy(&studio)(255, 239), [255, 0, 255]);
}

#[test]
fn a_short_screen_is_blamed_in_its_own_coordinates() {
    let mut canvas = Canvas::new(256, 224, BLACK);
    canvas.tile(16, 8, 0, &[0x16, 0x27, WHITE]);
    canvas.set(20, 12, 0x21);
    canvas.tile(24, 8, 0, &[0x16, 0x27, WHITE, BLACK]);
    let (studio, text) = refuse(&canvas);
    assert_mentions(&text, &["scene0.png, x 16..31, y 8..23", "1 px, at 20,12"]);
    assert_eq!(marked_copy(&studio)(20, 12), [0, 255, 255]);
}

#[test]
fn the_faults_of_all_files_are_reported_together_and_once() {
    let mut studio = Studio::new();
    let sheet = studio.sheet(&Canvas::new(9, 8, WHITE), None);
    studio.scene(Some(&Canvas::new(512, 480, BLACK)), &[sheet]);
    studio.scene(None, &[]).background = Some("gone.png".into());
    studio.scene(None, &[]).background = Some("gone.png".into());
    let text = studio.refusal();
    assert_mentions(
        &text,
        &[
            "not 512x480\n  --> scene0.png",
            "enlarged 2 times",
            "9x8 pixels",
        ],
    );
    assert_eq!(text.matches("gone.png").count(), 1);
}

#[test]
fn impossible_pins_are_refused() {
    for (pins, expected) in [
        (vec![[0x0d, 1, 2, 3]], "pins colour $0D"),
        (vec![[BLACK, 1, 2, 0x40]], "pins colour $40"),
        (vec![[BLACK, 1, 2, 3]; 5], "pins 5 palettes"),
        (vec![[BLACK, 1, 2, 3]; 4], "4 of them pinned"),
    ] {
        let mut studio = Studio::new();
        studio
            .scene(Some(&Canvas::screen(0x2a)), &[])
            .background_palettes = pins;
        assert_mentions(&studio.refusal(), &["scene `scene0`", expected]);
    }
}
