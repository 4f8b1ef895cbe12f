use cartwright_art::game::Art;

use crate::support::*;

const INKS: [u8; 4] = [CLEAR, 0x11, 0x21, 0x31];

/// A scene for each pair of background and sprite tile counts; no two tiles are alike.
fn scenes(counts: &[(usize, usize)], tall: bool) -> Studio {
    let mut studio = Studio::new();
    studio.request.tall_sprites = tall;
    for (index, &(background, sprites)) in counts.iter().enumerate() {
        let sheet = (sprites > 0).then(|| studio.sheet(&sheet(index, sprites), Some((8, 8))));
        studio.scene(
            Some(&Canvas::busy_screen(index * 1000, background)),
            sheet.as_slice(),
        );
    }
    studio
}

fn sheet(scene: usize, count: usize) -> Canvas {
    Canvas::strip(scene * 1000 + 500, count, &INKS)
}

#[track_caller]
fn convert(counts: &[(usize, usize)], tall: bool) -> Art {
    let studio = scenes(counts, tall);
    let art = studio.convert();
    for (index, &(background, sprites)) in counts.iter().enumerate() {
        assert!(show_background(&art, index) == Canvas::busy_screen(index * 1000, background));
        let frames = sheet(index, sprites);
        for frame in 0..sprites {
            let place = (index, studio.request.scenes[index].sheets[0], frame);
            assert_frame(&studio, &art, place, &frames.crop(frame * 8, 0, 8, 8));
        }
    }
    art
}

fn banks(counts: &[(usize, usize)], tall: bool) -> usize {
    convert(counts, tall).chr.len() / 8192
}

#[test]
fn a_game_without_art_is_one_empty_bank() {
    let mut studio = Studio::new();
    studio.scene(None, &[]);
    let art = studio.convert();
    assert_eq!(art.chr, [0; 8192]);
    assert_eq!(art.scenes[0].palette, [BLACK; 32]);
    assert_eq!(art.scenes[0].nametable, [0; 1024]);
}

#[test]
fn one_bank_holds_512_tiles_and_no_more() {
    assert_eq!(banks(&[(256, 0), (256, 0)], false), 1);
    assert_eq!(banks(&[(200, 56), (200, 56)], false), 1);
    assert_eq!(banks(&[(200, 56), (200, 57)], false), 2);
}

#[test]
fn tall_sprites_use_what_the_background_leaves_of_its_table() {
    // Each 8x8 frame is padded to two tiles.
    assert_eq!(banks(&[(100, 206)], true), 1);
    assert_mentions(
        &scenes(&[(101, 206)], true).refusal(),
        &["scene `scene0` needs 513 tiles, 1 more than the 512"],
    );
}

#[test]
fn three_banks_are_padded_to_four() {
    let art = convert(&[(250, 250); 3], false);
    assert_eq!(art.chr.len(), 4 * 8192);
    assert_eq!(
        art.scenes
            .iter()
            .map(|scene| scene.bank)
            .collect::<Vec<_>>(),
        [0, 1, 2]
    );
}

#[test]
fn four_banks_fit_and_a_fifth_is_refused_with_each_scenes_needs() {
    assert_eq!(banks(&[(256, 0); 8], false), 4);
    let mut counts = vec![(256, 0); 8];
    counts.push((1, 2));
    assert_mentions(
        &scenes(&counts, false).refusal(),
        &[
            "the 4 CHR banks of CNROM",
            "256 background +   0 sprite tiles  `scene7`",
            "  1 background +   2 sprite tiles  `scene8`",
        ],
    );
}

#[test]
fn scenes_share_the_tiles_they_have_in_common() {
    let mut studio = Studio::new();
    let screens = [0, 2, 4, 6].map(|first| Canvas::busy_screen(first, 250));
    for screen in &screens {
        studio.scene(Some(screen), &[]);
    }
    let art = studio.convert();
    assert_eq!(art.chr.len(), 8192);
    assert!((0..4).all(|scene| show_background(&art, scene) == screens[scene]));
}

#[test]
fn a_shared_sheet_is_right_in_every_bank() {
    for tall in [false, true] {
        let mut studio = scenes(&[(250, 100), (250, 30), (250, 60)], tall);
        let hero = Canvas::strip(9000, 8, &[CLEAR, 0x16, 0x27]);
        let shared = studio.sheet(&hero, None);
        studio
            .request
            .scenes
            .iter_mut()
            .for_each(|scene| scene.sheets.push(shared));
        let art = studio.convert();
        assert!(art.chr.len() > 8192);
        for scene in 0..3 {
            assert_frame(&studio, &art, (scene, shared, 0), &hero);
            assert_frame(&studio, &art, (scene, scene, 0), &sheet(scene, 1));
        }
    }
}

#[test]
fn the_author_can_choose_banks() {
    let mut studio = scenes(&[(10, 1), (10, 1)], false);
    studio.request.scenes[0].bank = Some(3);
    let art = studio.convert();
    assert_eq!((art.scenes[0].bank, art.chr.len()), (3, 4 * 8192));
    assert!(show_background(&art, 0) == Canvas::busy_screen(0, 10));

    studio.request.scenes[0].bank = Some(4);
    assert_mentions(&studio.refusal(), &["scene `scene0` asks for CHR bank 4"]);

    let mut studio = scenes(&[(256, 1), (256, 0)], false);
    studio
        .request
        .scenes
        .iter_mut()
        .for_each(|scene| scene.bank = Some(1));
    assert_mentions(
        &studio.refusal(),
        &["banks that the scenes ask for", "in bank 1"],
    );
}
