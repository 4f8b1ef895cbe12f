//! Sprites off the grid, and stacked.

use cartwright_art::game::{Exposure, Pool, Saving};
use cartwright_art::sample::Random;

use crate::support::*;

/// 16x16 of art in the middle of a 32x32 frame, across nine cells of the grid.
fn off_grid() -> Canvas {
    let mut canvas = Canvas::new(32, 32, CLEAR);
    for (x, y) in [(4, 4), (12, 4), (4, 12), (12, 12)] {
        canvas.tile(x, y, x * 3 + y, &[0x16, WHITE]);
    }
    canvas
}

fn studio_of(canvas: &Canvas) -> Studio {
    let mut studio = Studio::new();
    studio.sheet(canvas, None);
    studio.scene(None, &[0]);
    studio
}

/// The sprites of the only frame, which must look like `canvas`.
#[track_caller]
fn sprites(studio: &Studio, canvas: &Canvas) -> usize {
    let art = studio.convert();
    let sheet = &studio.request.sheets[0];
    assert_frame(
        studio,
        &art,
        (0, 0, 0),
        &canvas.flipped(sheet.flip_x, sheet.flip_y),
    );
    art.sheets[0][0].len()
}

#[test]
fn sprites_leave_the_grid_when_asked_and_mirror_at_no_cost() {
    let canvas = off_grid();
    let mut studio = studio_of(&canvas);
    assert_eq!(sprites(&studio, &canvas), 9);
    assert_eq!(studio.convert().savings[&0], Saving { from: 9, to: 4 });
    studio.request.sheets[0].fewest_sprites = Some(true);
    assert_eq!(sprites(&studio, &canvas), 4);

    let mut mirrored = studio.request.sheets[0].clone();
    (mirrored.flip_x, mirrored.flip_y) = (true, true);
    studio.request.sheets.insert(0, mirrored);
    studio.request.scenes[0].sheets.push(1);
    assert_eq!(sprites(&studio, &canvas), 4);
    assert_eq!(studio.convert().scenes[0].sprite_tiles, 4);
    studio.request.tall_sprites = true;
    assert_eq!(sprites(&studio, &canvas), 2);
}

#[test]
fn sprites_leave_the_grid_unasked_only_where_no_frame_could_change() {
    let canvas = off_grid();
    let lower = Canvas::new(32, 8, CLEAR).above(&canvas);
    for (canvas, exposure, objects, fewest, expected) in [
        (&canvas, Exposure::NoEdge, 2, None, 4),
        (&canvas, Exposure::NoEdge, 2, Some(false), 9),
        // Three of them put nine sprites on a line.
        (&canvas, Exposure::NoEdge, 3, None, 9),
        // On line 0 the grid loses its top row of sprites.
        (&canvas, Exposure::TopLine, 1, None, 9),
        (&lower, Exposure::TopLine, 1, None, 4),
        (&lower, Exposure::AnyEdge, 1, None, 9),
    ] {
        let mut studio = studio_of(canvas);
        let sheet = &mut studio.request.sheets[0];
        (sheet.exposure, sheet.fewest_sprites) = (exposure, fewest);
        studio.request.scenes[0].pools = vec![Pool {
            objects,
            sheets: vec![0],
        }];
        assert_eq!(sprites(&studio, canvas), expected, "{exposure:?} {objects}");
    }
}

/// The fewest 8x8 squares that cover `points`, by trying every square over the last of them.
fn fewest_squares(points: &[(i32, i32)], under: usize) -> usize {
    let Some(&(x, y)) = points.last() else {
        return 0;
    };
    let mut best = under;
    for left in x - 7..=x {
        if best > 1 {
            let outside = |&(px, py): &(i32, i32)| px < left || px > left + 7 || py < y - 7;
            let rest: Vec<_> = points.iter().copied().filter(outside).collect();
            best = best.min(1 + fewest_squares(&rest, best - 1));
        }
    }
    best
}

#[test]
fn the_search_matches_an_exhaustive_one_on_small_frames() {
    let mut random = Random(5);
    for _ in 0..30 {
        let mut canvas = Canvas::new(24, 24, CLEAR);
        for _ in 0..4 {
            let (left, top) = (random.below(18), random.below(18));
            let (wide, high) = (1 + random.below(7), 1 + random.below(7));
            (0..wide * high).for_each(|at| canvas.set(left + at % wide, top + at / wide, WHITE));
        }
        let points = (0..24 * 24).filter(|&at| canvas.codes[at as usize] == WHITE);
        let points: Vec<_> = points.map(|at| (at % 24, at / 24)).collect();
        let mut studio = studio_of(&canvas);
        studio.request.sheets[0].fewest_sprites = Some(true);
        assert_eq!(sprites(&studio, &canvas), fewest_squares(&points, 5));
    }
}

#[test]
fn a_cell_of_five_colours_is_two_sprites_and_the_refusal_says_so() {
    let mut canvas = Canvas::new(8, 8, CLEAR);
    canvas.tile(0, 0, 1, &[CLEAR, BLACK, 0x12, 0x28, 0x19, WHITE]);
    let mut studio = studio_of(&canvas);
    assert_mentions(&studio.refusal(), &["uses 5 colours", "set `stack`"]);
    studio.request.sheets[0].stack = true;
    assert_eq!(sprites(&studio, &canvas), 2);
}

#[test]
fn a_face_across_four_cells_is_one_more_sprite() {
    let mut canvas = Canvas::new(16, 16, CLEAR);
    for (x, y) in [(0, 0), (8, 0), (0, 8), (8, 8)] {
        canvas.tile(x, y, x + 2 * y, &[BLACK, 0x11, 0x2c]);
    }
    canvas.tile(4, 4, 9, &[0x38, WHITE]);
    let mut studio = studio_of(&canvas);
    studio.request.sheets[0].stack = true;
    assert_eq!(sprites(&studio, &canvas), 5);
    assert_eq!(studio.convert().scenes[0].sprite_palettes, 2);
    studio.request.sheets[0].fewest_sprites = Some(false);
    assert_eq!(sprites(&studio, &canvas), 8);
}

#[test]
fn stacking_uses_the_palettes_that_the_scene_needs_anyway() {
    let mut canvas = Canvas::new(8, 8, CLEAR);
    canvas.tile(0, 0, 1, &[0x01, 0x02, 0x11, 0x12, 0x21]);
    let mut studio = studio_of(&canvas);
    studio.request.sheets[0].stack = true;
    for hue in 1..=4 {
        let other = studio.sheet(&Canvas::strip(0, 1, &[hue, hue + 0x10, hue + 0x20]), None);
        studio.request.scenes[0].sheets.push(other);
    }
    assert_eq!(sprites(&studio, &canvas), 2);
}

#[test]
fn thirteen_colours_cannot_be_stacked() {
    let colours: Vec<u8> = (0x10..0x1d).collect();
    let mut studio = studio_of(&Canvas::strip(0, 1, &colours));
    assert!(!studio.refusal().contains("stack"));
    studio.request.sheets[0].stack = true;
    assert_mentions(&studio.refusal(), &["13 colours do not fit", "sheet0.png"]);
}
