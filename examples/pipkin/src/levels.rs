//! The three maps, with their flags, their status bar and the pause.

use crate::hero::{HEARTS, Hero};
use crate::shared::{LEVELS, POINTS_A_LIFE, Shared};
use cartwright_script::sound::{pause_music, resume_music};
use cartwright_script::{prelude::*, world::*};

const ROW: i32 = 2;
/// The frames of the font that are a full heart and an empty one.
const FULL: i32 = 38;
const EMPTY: i32 = 39;

/// A pause stops the `actors`.
pub fn define(game: &mut GameBuilder, shared: &Shared, hero: &Hero, actors: &[Kind]) {
    flags(game, shared, hero);
    let status = game.script_with(
        "status",
        forever([
            race([status_bar(shared), wait_until(pressed(Buttons::START))]),
            rest(shared, actors),
        ]),
    );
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
    let earn_a_life = [
        shared.prize.add(POINTS_A_LIFE),
        shared.lives.set((shared.lives + 1).at_most(9)),
        play_sound(shared.sounds.life),
    ];
    forever([
        draw_row(font, FULL, (2, ROW), hearts),
        draw_row(font, EMPTY, (2 + hearts, ROW), HEARTS - hearts),
        wait_frames(1),
        when(shared.score.ge(shared.prize), earn_a_life),
        number(font, shared.lives, (13, ROW), 1),
        wait_frames(1),
        number_with_zeros(font, shared.score, (24, ROW), 5),
        wait_frames(2),
    ])
}

/// Until Start is pressed again.
fn rest(shared: &Shared, actors: &[Kind]) -> Action {
    sequence([
        pause(actors.to_vec()),
        pause_music(),
        text(shared.font, "PAUSED ", (7, ROW)),
        wait_frames(1),
        wait_until(pressed(Buttons::START)),
        text(shared.font, "LIVES ", (7, ROW)),
        resume_music(),
        resume(actors.to_vec()),
        wait_frames(1),
    ])
}

/// A flag that is passed is where the next life starts, and fills the hearts.
fn flags(game: &mut GameBuilder, shared: &Shared, hero: &Hero) {
    let sheet = game
        .sheet("flag", "chr/flag.png")
        .frame(16, 16)
        .animation(2, 12)
        .declare();
    let flag = game.kind("flag").sprite(sheet).max(2).declare();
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
