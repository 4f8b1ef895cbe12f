use cartwright_art::game::{self, Count, SheetRequest, WorldRequest};
use cartwright_art::sample::Random;
use cartwright_art::sample::aseprite::{BACKGROUND, Document, LayerKind::*, REFERENCE, VISIBLE};

use crate::support::*;

fn showing(bytes: &[u8]) -> Studio {
    let mut studio = Studio::new();
    let image = studio.file("hero.aseprite", bytes);
    studio.request.sheets.push(SheetRequest {
        image,
        ..SheetRequest::default()
    });
    studio.scene(None, &[0]);
    studio
}

/// Four 8x8 frames in the solid colours $11 to $14.
fn film(milliseconds: [u16; 4]) -> Document {
    let mut document = Document::new(8, 8, milliseconds[0]);
    document
        .layer(Image, VISIBLE, 0)
        .cel(0, [0; 3], 8, &[0x11; 64]);
    for (code, &length) in (0x12..).zip(&milliseconds[1..]) {
        document.frame(length).cel(0, [0; 3], 8, &[code; 64]);
    }
    document
}

#[test]
fn only_visible_layers_show_and_in_their_order() {
    let mut document = Document::new(8, 8, 100);
    document.layer(Image, VISIBLE, 0).layer(Image, 0, 0);
    document.layer(Group, 0, 0).layer(Image, VISIBLE, 1);
    document.layer(Image, VISIBLE | REFERENCE, 0);
    document.layer(Group, VISIBLE, 0).layer(Image, VISIBLE, 1);
    document.cel(0, [0; 3], 8, &[0x16; 64]);
    for hidden in [1, 3, 4] {
        document.cel(hidden, [0; 3], 8, &[0x2a; 64]);
    }
    document.cel(6, [-1, 7, 0], 2, &[WHITE; 4]);
    document
        .frame(100)
        .linked_cel(0, 0)
        .cel(6, [0, 0, -9], 8, &[WHITE; 64]);
    document.frame(100);
    let studio = showing(&document.bytes());
    let (art, red) = (studio.convert(), Canvas::new(8, 8, 0x16));
    let mut dotted = red.clone();
    dotted.set(0, 7, WHITE);
    for (frame, expected) in [dotted, red, Canvas::new(8, 8, CLEAR)].iter().enumerate() {
        assert_frame(&studio, &art, (0, 0, frame), expected);
    }
}

#[test]
fn a_canvas_of_any_size_mirrors_in_place() {
    let mut canvas = Canvas::new(11, 13, CLEAR);
    canvas.tile(3, 5, 0, &[0x16, WHITE]);
    canvas.set(0, 0, WHITE);
    let mut document = Document::new(11, 13, 100);
    document
        .layer(Image, VISIBLE, 0)
        .cel(0, [0; 3], 11, &canvas.codes);
    let mut studio = showing(&document.bytes());
    for flips in [(false, false), (true, false), (true, true)] {
        (
            studio.request.sheets[0].flip_x,
            studio.request.sheets[0].flip_y,
        ) = flips;
        assert_frame(
            &studio,
            &studio.convert(),
            (0, 0, 0),
            &canvas.flipped(flips.0, flips.1),
        );
    }
}

#[test]
fn a_tilemap_layer_shows_its_tiles_flipped() {
    let tile = Canvas::strip(0, 1, &[0x16, 0x27, WHITE]);
    let mut document = Document::new(32, 8, 100);
    document.tileset(&[&[CLEAR; 64], &tile.codes[..]].concat());
    let cells = [1, 1 | 1 << 31, 1 | 1 << 30, 1 | 1 << 29];
    document.layer(Tilemap, VISIBLE, 0).tilemap_cel(0, &cells);
    let mut studio = showing(&document.bytes());
    studio.request.sheets[0].frame = Some((8, 8));
    let codes = (0..64).map(|at| tile.codes[at % 8 * 8 + at / 8]).collect();
    let turned = Canvas { width: 8, codes };
    let expected = [
        tile.clone(),
        tile.flipped(true, false),
        tile.flipped(false, true),
        turned,
    ];
    for (frame, expected) in expected.iter().enumerate() {
        assert_frame(&studio, &studio.convert(), (0, 0, frame), expected);
    }
}

#[test]
fn a_background_is_the_first_frame_and_its_layer_has_no_holes() {
    let canvas = Canvas::busy_screen(0, 20);
    let mut document = Document::new(256, 240, 100);
    // The palette repeats, so the transparent index holds a black.
    let indices = canvas.recoloured(|code| if code == BLACK { CLEAR } else { code });
    document
        .layer(Image, VISIBLE | BACKGROUND, 0)
        .cel(0, [0; 3], 256, &indices.codes);
    let mut studio = Studio::new();
    let image = studio.file("sky.ase", &document.frame(100).bytes());
    let scene = studio.scene(None, &[]);
    (scene.background, scene.background_palettes) = (Some(image), vec![[0x16, BLACK, 0x27, WHITE]]);
    assert!(show_background(&studio.convert(), 0) == canvas);
    assert_mentions(
        &studio.warnings(),
        &["first of the file's 2 frames", "sky.ase"],
    );
}

#[test]
fn a_world_and_its_status_bar_are_each_the_first_frame() {
    let two_frames = |width: u16, height: u16| {
        let mut document = Document::new(width, height, 100);
        let codes = vec![0x16; usize::from(width) * usize::from(height)];
        (document.layer(Image, VISIBLE, 0)).cel(0, [0; 3], width, &codes);
        document.frame(100).bytes()
    };
    let mut studio = Studio::new();
    let world = Some(WorldRequest {
        view: [256, 208],
        image: Some(studio.file("land.ase", &two_frames(320, 208))),
        bar: Some(studio.file("bar.ase", &two_frames(256, 32))),
        ..WorldRequest::default()
    });
    studio.scene(None, &[]).world = world;
    let art = studio.convert();
    let world = art.scenes[0].world.as_ref().unwrap();
    assert_eq!((world.columns, world.areas.len()), (20, 20 * 13));
    assert_eq!(world.bar.len(), 16 * 2);
    assert_eq!(art.warnings.len(), 2, "{:?}", art.warnings);
    assert_mentions(
        &studio.warnings(),
        &["first of the file's 2 frames", "land.ase", "bar.ase"],
    );
}

#[test]
fn a_tag_is_a_cycle_with_its_direction_and_timing() {
    let mut document = film([100, 100, 200, 50]);
    document.tag("walk", [0, 1], 0).tag("back", [1, 3], 1);
    document.tag("sway", [0, 2], 2).tag("rock", [0, 2], 3);
    let mut studio = showing(&document.bytes());
    for (tag, ticks, steps) in [
        ("walk", 6, &[1, 2][..]),
        ("back", 3, &[4, 3, 3, 3, 3, 2, 2]),
        ("sway", 6, &[1, 2, 3, 3, 2]),
        ("rock", 6, &[3, 3, 2, 1, 2]),
    ] {
        studio.request.sheets[0].tag = Some(tag.into());
        let count = game::count(studio.dir.path(), &studio.request.sheets[0]).unwrap();
        let cycle = Some((steps.len() as u8, ticks));
        assert_eq!(
            count,
            Count {
                width: 8,
                frames: steps.len(),
                cycle
            }
        );
        let art = studio.convert();
        for (frame, step) in steps.iter().enumerate() {
            assert_frame(
                &studio,
                &art,
                (0, 0, frame),
                &Canvas::new(8, 8, 0x10 + step),
            );
        }
    }
    studio.request.sheets[0].tag = Some("run".into());
    assert_mentions(
        &studio.refusal(),
        &["no tag `run`", "hero.aseprite", "`walk`, `back`"],
    );
}

#[test]
fn a_tag_of_too_many_steps_is_refused() {
    let mut studio = showing(&film([17, 5000, 17, 17]).tag("slow", [0, 3], 0).bytes());
    studio.request.sheets[0].tag = Some("slow".into());
    assert_mentions(
        &studio.refusal(),
        &["`slow` takes 303 steps", "hero.aseprite"],
    );
}

#[test]
fn a_fault_is_placed_by_its_frame() {
    let mut document = film([100; 4]);
    let crowded = Canvas::strip(0, 1, &[0x11, 0x12, 0x13, 0x14]);
    document.frame(100).cel(0, [0; 3], 8, &crowded.codes);
    let text = showing(&document.bytes()).refusal();
    assert_mentions(&text, &["hero.aseprite, frame 5, x 0..7, y 0..7"]);
}

#[test]
fn oversized_and_damaged_files_are_refused_by_name() {
    let good = film([100; 4]).bytes();
    let patched = |at: usize, new: &[u8]| [&good[..at], new, &good[at + new.len()..]].concat();
    let blend_mode = good.windows(2).position(|it| it == [0x04, 0x20]).unwrap() + 12;
    let with_cel = |add: fn(&mut Document) -> &mut Document| add(film([100; 4]).frame(100)).bytes();
    let mut huge_cel = with_cel(|it| it.cel(0, [0; 3], 0x1234, &[0; 0x1234]));
    let size = huge_cel
        .windows(4)
        .rposition(|it| it == [0x34, 0x12, 1, 0])
        .unwrap();
    let mut short_cel = huge_cel.clone();
    huge_cel[size..size + 4].fill(0xff);
    short_cel[size + 2] = 2;
    for (bytes, expected) in [
        // Nothing past the header is read of these two.
        (
            patched(8, &[0xff; 4])[..128].to_vec(),
            "too large: 4 x 65535x65535 pixels",
        ),
        (
            patched(0, &[0xff; 4])[..128].to_vec(),
            "too large: 4294967295 bytes",
        ),
        (huge_cel, "too large: its visible cels"),
        (short_cel, "pixels cannot be read"),
        (good[..good.len() - 1].to_vec(), "cut off"),
        (good[..50].to_vec(), "cut off"),
        (Vec::new(), "not an Aseprite file"),
        (patched(blend_mode, &[12]), "blend mode Hue"),
        (patched(6, &[9]), "wrong number of frames"),
        (
            with_cel(|it| it.cel(1, [0; 3], 1, &[0])),
            "a cel has no layer",
        ),
        (with_cel(|it| it.linked_cel(0, 7)), "linked to none"),
        (with_cel(|it| it.linked_cel(0, 4)), "damaged"),
    ] {
        assert_mentions(&showing(&bytes).refusal(), &[expected, "--> hero.aseprite"]);
    }
}

#[test]
fn no_damage_causes_a_panic() {
    let mut document = film([100; 4]);
    document.tag("walk", [0, 3], 2).tileset(&[0x16; 128]);
    document.layer(Tilemap, VISIBLE, 0).tilemap_cel(1, &[1]);
    let good = document.frame(100).linked_cel(0, 1).bytes();
    let (mut studio, mut random, mut refused) = (showing(&good), Random(7), 0);
    (studio.request.sheets[0].tag, studio.request.error_dir) = (Some("walk".into()), None);
    // The palette's entries lie between these, and any value is right for them.
    for at in (0..180).chain(1700..good.len()) {
        for value in [0, 0xff, random.below(256) as u8] {
            let mut bytes = good.clone();
            bytes[at] = value;
            studio.file("hero.aseprite", &bytes);
            if let Err(error) = game::convert(&studio.request) {
                assert_mentions(&error.to_string(), &["hero.aseprite"]);
                refused += 1;
            }
        }
    }
    assert!(refused > 300, "{refused}");
}
