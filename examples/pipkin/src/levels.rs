//! The three maps, with their flags and their status bar.

use crate::hero::{HEARTS, Hero};
use crate::shared::{LEVELS, Shared};
use cartwright_script::{prelude::*, world::*};

const ROW: i32 = 2;
/// The frames of the font that are a full heart and an empty one.
const FULL: i32 = 38;
const EMPTY: i32 = 39;

pub fn define(game: &mut GameBuilder, shared: &Shared, hero: &Hero) {
    flags(game, shared, hero);
    let status = game.script_with("status", status_bar(shared));
    for ((name, scene), music) in LEVELS.iter().zip(shared.levels).zip(shared.sounds.levels) {
        let begin = [
            shared.hearts.set(HEARTS),
            shared.in_arena.set(0),
            play_music(music),
            status.call(()),
        ];
        let mut scene = game.define_scene(scene);
        scene
            .background(&format!("maps/{name}.tmx"))
            .status_bar("chr/bar.png")
            .fade();
        scene.place(shared.host, (0, 0), begin);
    }
}

/// Redraws one thing a frame, which leaves the vblank to the scrolling.
fn status_bar(shared: &Shared) -> Action {
    let Shared { font, hearts, .. } = *shared;
    forever([
        draw_row(font, FULL, (2, ROW), hearts),
        draw_row(font, EMPTY, (2 + hearts, ROW), HEARTS - hearts),
        wait_frames(1),
        number(font, shared.lives, (13, ROW), 1),
        wait_frames(1),
        number_with_zeros(font, shared.score, (24, ROW), 5),
        wait_frames(2),
    ])
}

/// A flag that is passed is where the next life starts, and fills the hearts.
fn flags(game: &mut GameBuilder, shared: &Shared, hero: &Hero) {
    let sheet = game
        .sheet("flag", "chr/flag.png")
        .frame(16, 16)
        .animation(2, 12)
        .declare();
    let flag = game.kind("flag").sprite(sheet).declare();
    let [x, y] = shared.checkpoint;
    let is_passed = (hero.player.x() - X).abs().lt(12) & (hero.player.y() - Y).abs().lt(96);
    let raise = [
        wait_until(is_passed & shared.hearts.gt(0)),
        x.set(X),
        y.set(Y),
        shared.hearts.set(HEARTS),
        play_sound(shared.sounds.flag),
    ];
    game.in_maps(flag, Appears::Once, [when(x.ne(X), raise), show(sheet, 1)]);
}
