//! The title and the two endings.

use crate::shared::Shared;
use cartwright_script::{cartridge::save, prelude::*};

const LIVES: i32 = 4;

pub fn define(game: &mut GameBuilder, shared: &Shared) {
    let Shared {
        font, score, best, ..
    } = *shared;
    let centred = |words: &str, row: i32| text(font, words, (16 - words.len() as i32 / 2, row));
    let figure = |label: &str, value: Var, row: i32| {
        [
            text(font, label, (10, row)),
            number_with_zeros(font, value, (17, row), 5),
        ]
    };
    let start = || wait_until(pressed(Buttons::START));
    let screen = |game: &mut GameBuilder, scene: Scene, actions: Vec<Action>| {
        let mut scene = game.define_scene(scene);
        scene
            .background("chr/title.png")
            .fade()
            .place(shared.host, (0, 0), actions);
    };

    let blink = forever([
        centred("PRESS  START", 22),
        wait_frames(40),
        centred("            ", 22),
        wait_frames(20),
    ]);
    let title = actions![
        play_music(shared.sounds.title),
        figure("BEST", best, 25),
        race([blink, start()]),
        score.set(0),
        shared.lives.set(LIVES),
        shared.level.set(0),
        shared.checkpoint[0].set(0),
        shared.enter_level.call(()),
    ];
    screen(game, shared.title, title);

    let [won, lost] = [("won", "THE WOOD IS SAFE"), ("lost", "GAME  OVER")].map(|(name, words)| {
        let scene = game.scene(name);
        let ending = actions![
            when(
                score.gt(best),
                [best.set(score), save(), text(font, "!", (23, 26))]
            ),
            centred(words, 22),
            figure("SCORE", score, 24),
            figure("BEST", best, 26),
            wait_frames(30),
            start(),
            enter_scene(shared.title),
        ];
        screen(game, scene, ending);
        scene
    });
    game.on_won(won);
    game.on_lost(lost);
}
