//! Tiles in pages, as MMC3 and UNROM hold them.

use cartwright_art::game::{AnimationRequest, Art, Chr, Showing};

use crate::support::*;

const INKS: [u8; 4] = [CLEAR, 0x11, 0x21, 0x31];
const WATER: [u8; 3] = [0x02, 0x12, 0x22];

fn paged() -> Studio {
    let mut studio = Studio::new();
    studio.request.chr = Chr::Pages;
    studio
}

/// The art with one bank: what the PPU sees of a scene at a step, with a sprite frame switched in.
fn mapped(art: &Art, scene: usize, step: usize, frames: &[(usize, usize)]) -> Art {
    let pages = art.scenes[scene].pages.as_ref().unwrap();
    let [first, second] = pages.background[step].pages;
    let mut sprites = pages.sprites;
    for switch in frames.iter().filter_map(|it| art.sprite_pages.get(it)) {
        sprites[usize::from(switch.window)] = switch.page;
    }
    let pages = [first, first + 1, second, second + 1]
        .into_iter()
        .chain(sprites);
    let tiles = pages.flat_map(|page| &art.chr[usize::from(page) * 1024..][..1024]);
    let mut seen = art.clone();
    seen.chr = tiles.copied().collect();
    seen.scenes[scene].bank = 0;
    seen
}

fn paste(onto: &mut Canvas, piece: &Canvas, x: usize, y: usize) {
    for (index, &code) in piece.codes.iter().enumerate() {
        onto.set(x + index % piece.width, y + index / piece.width, code);
    }
}

#[test]
fn art_that_four_banks_cannot_hold_goes_in_pages_with_its_sprites_stored_once() {
    for tall in [false, true] {
        let mut studio = Studio::new();
        (studio.request.chr, studio.request.tall_sprites) = (Chr::BanksOrPages, tall);
        let hero = Canvas::strip(90_000, 20, &INKS);
        let sheet = studio.sheet(&hero, Some((8, 8)));
        // Two rooms of each of nine sets, in mixed order.
        let screen = |room: usize| Canvas::busy_screen(room % 9 * 1000 + room / 9 * 30, 220);
        for room in 0..18 {
            studio.scene(Some(&screen(room)), &[sheet]);
        }
        let art = studio.convert();
        assert_eq!(art.chr.len(), 9 * 4096 + 1024);
        for room in 0..18 {
            let seen = mapped(&art, room, 0, &[]);
            assert!(show_background(&seen, room) == screen(room));
            assert_frame(&studio, &seen, (room, sheet, 19), &hero.crop(152, 0, 8, 8));
        }
    }
}

#[test]
fn tall_sprites_still_use_what_the_background_leaves() {
    let mut studio = paged();
    studio.request.tall_sprites = true;
    let frames = Canvas::strip(5000, 206, &INKS);
    let sheet = studio.sheet(&frames, Some((8, 8)));
    studio.scene(Some(&Canvas::busy_screen(0, 100)), &[sheet]);
    studio.scene(Some(&Canvas::busy_screen(0, 200)), &[]);
    let seen = mapped(&studio.convert(), 0, 0, &[]);
    assert!(show_background(&seen, 0) == Canvas::busy_screen(0, 100));
    for frame in 0..206 {
        assert_frame(
            &studio,
            &seen,
            (0, sheet, frame),
            &frames.crop(frame * 8, 0, 8, 8),
        );
    }
}

#[test]
fn sheets_that_are_seen_a_part_at_a_time_take_one_window() {
    for tall in [false, true] {
        let mut studio = paged();
        studio.request.tall_sprites = tall;
        let art = [(1000, 300), (2000, 300), (3000, 60)];
        let art = art.map(|(first, tiles)| Canvas::strip(first, tiles, &INKS));
        let [hero, bats, rest] = art.each_ref().map(|it| studio.sheet(it, Some((32, 8))));
        studio.request.sheets[hero].showing = Showing::Alone { owner: 0 };
        studio.request.sheets[bats].showing = Showing::InStep { frames: 25 };
        studio.scene(None, &[hero, bats, rest]);
        let converted = studio.convert();
        for frame in 0..75 {
            let shown = [(hero, 74 - frame), (bats, frame), (rest, frame % 15)];
            // Another cycle's frame at the same step is switched in last.
            let switched = [&shown[..], &[(bats, (frame + 25) % 75)]].concat();
            let seen = mapped(&converted, 0, 0, &switched);
            for (sheet, frame) in shown {
                let expected = art[sheet].crop(frame * 32, 0, 32, 8);
                assert_frame(&studio, &seen, (0, sheet, frame), &expected);
            }
        }

        studio.request.sheets[bats].showing = Showing::Freely;
        assert_mentions(
            &studio.refusal(),
            &["the sprites of scene `scene0` need", "`max` of 1"],
        );
    }
}

fn lake(studio: &mut Studio, strip: &Canvas, ticks: u8) -> Canvas {
    let mut screen = Canvas::busy_screen(0, 40);
    for x in [32, 48, 208] {
        paste(&mut screen, &strip.crop(0, 0, 16, 16), x, 64);
    }
    let image = studio.save("water.png", strip);
    studio
        .scene(Some(&screen), &[])
        .animations
        .push(AnimationRequest {
            image,
            frame: (16, 16),
            ticks,
        });
    screen
}

fn water(frames: usize) -> Canvas {
    Canvas::strip(700, 2 * frames, &WATER).above(&Canvas::strip(800, 2 * frames, &WATER))
}

#[test]
fn every_place_that_shows_a_first_frame_moves_and_nothing_else() {
    let mut studio = paged();
    let strip = water(3);
    let mut screen = lake(&mut studio, &strip, 7);
    // One of its tiles alone is not the animation.
    let still = strip.crop(0, 0, 8, 8);
    for (x, y) in [(96, 96), (104, 96), (96, 104), (104, 104)] {
        paste(&mut screen, &still, x, y);
    }
    studio.save("scene0.png", &screen);
    let art = studio.convert();
    let steps = &art.scenes[0].pages.as_ref().unwrap().background;
    assert_eq!(
        steps.iter().map(|step| step.ticks).collect::<Vec<_>>(),
        [7; 3]
    );
    for step in 0..3 {
        for x in [32, 48, 208] {
            paste(&mut screen, &strip.crop(16 * step, 0, 16, 16), x, 64);
        }
        assert!(show_background(&mapped(&art, 0, step, &[]), 0) == screen);
    }
    assert_eq!(art.chr.len(), 3 * 2048 + 1024);
}

#[test]
fn animations_of_different_paces_share_a_timeline() {
    let mut studio = paged();
    let mut screen = lake(&mut studio, &water(2), 6);
    let flame = Canvas::strip(900, 3, &[BLACK, 0x16, 0x27]);
    paste(&mut screen, &flame.crop(0, 0, 8, 8), 8, 8);
    studio.save("scene0.png", &screen);
    let image = studio.save("flame.png", &flame);
    let (frame, ticks) = ((8, 8), 4);
    (studio.request.scenes[0].animations).push(AnimationRequest {
        image,
        frame,
        ticks,
    });
    let art = studio.convert();
    let steps = &art.scenes[0].pages.as_ref().unwrap().background;
    // Changes at ticks 4, 6, 8 and 12.
    assert_eq!(
        steps.iter().map(|step| step.ticks).collect::<Vec<_>>(),
        [4, 2, 2, 4]
    );
    let shown = show_background(&mapped(&art, 0, 2, &[]), 0);
    assert!(shown.crop(8, 8, 8, 8) == flame.crop(8, 0, 8, 8));
    assert!(shown.crop(32, 64, 16, 16) == water(2).crop(16, 0, 16, 16));

    studio.request.scenes[0].animations[0].ticks = 251;
    assert_mentions(
        &studio.refusal(),
        &["over 64 times", "2 frames of 251 ticks"],
    );
}

#[test]
fn an_animation_that_cannot_be_shown_is_refused_with_its_place() {
    let mut studio = paged();
    let mut strip = water(2);
    lake(&mut studio, &strip, 8);
    strip.set(20, 3, 0x1A);
    studio.save("water.png", &strip);
    assert_mentions(
        &studio.refusal(),
        &["room for all 4 colours", "scene0.png, x 32..47, y 64..79"],
    );

    studio.save("water.png", &water(2).flipped(true, false));
    assert_mentions(
        &studio.refusal(),
        &["does not show the first frame", "water.png"],
    );

    studio.save("water.png", &water(1));
    assert_mentions(&studio.refusal(), &["two frames or more", "water.png"]);
}

#[test]
fn pages_hold_256_kb_and_no_more() {
    let mut studio = paged();
    for room in 0..64 {
        studio.scene(Some(&Canvas::busy_screen(room * 1000, 256)), &[]);
    }
    assert_mentions(
        &studio.refusal(),
        &[
            "take 257 KB; the most is 256",
            "256 background tiles  `scene63`",
        ],
    );
    studio.request.scenes.pop();
    assert_eq!(studio.convert().chr.len(), 253 * 1024);
}
