//! The title, the card before each level, and the two endings.

use crate::hero::{HURT, Hero, LEAPING, RUNNING, STANDING};
use crate::shared::{POINTS_A_LIFE, Shared};
use cartwright_script::{cartridge::save, prelude::*};

const LIVES: i32 = 4;
const NAMES: [&str; 3] = ["THE MEADOW", "THE HOLLOW", "THE CANOPY"];
/// Where Pipkin stands on the grass of `chr/title.png`.
const SPOT: (u8, u8) = (122, 128);

fn centred(shared: &Shared, words: &str, row: i32) -> Action {
    text(shared.font, words, (16 - words.len() as i32 / 2, row))
}

fn figure(shared: &Shared, label: &str, value: Var, row: i32) -> [Action; 2] {
    [
        text(shared.font, label, (10, row)),
        number_with_zeros(shared.font, value, (17, row), 5),
    ]
}

fn start() -> Action {
    wait_until(pressed(Buttons::START))
}

pub fn define(game: &mut GameBuilder, shared: &Shared, hero: &Hero) {
    let (sheet, score, best) = (hero.sheet, shared.score, shared.best);
    let mascot = game.kind("mascot").sprite(sheet).declare();
    let screen = |game: &mut GameBuilder, scene: Scene, actions: Vec<Action>, antics: Action| {
        let mut scene = game.define_scene(scene);
        scene.background("chr/title.png").fade();
        scene.place(shared.host, (0, 0), actions);
        scene.place(mascot, SPOT, antics);
    };
    let hop = |rest: i32| {
        let arc = [(-18, 8), (-6, 8), (6, 8), (18, 8)].map(|(by, frames)| move_by((0, by), frames));
        forever(actions![
            show(sheet, STANDING),
            wait_frames(rest),
            show(sheet, LEAPING),
            arc
        ])
    };

    let blink = forever([
        centred(shared, "PRESS  START", 21),
        wait_frames(40),
        centred(shared, "            ", 21),
        wait_frames(20),
    ]);
    let title = actions![
        play_music(shared.sounds.title),
        centred(shared, "A JUMPS   B RUNS", 24),
        figure(shared, "BEST", best, 26),
        race([blink, start()]),
        score.set(0),
        shared.prize.set(POINTS_A_LIFE),
        shared.lives.set(LIVES),
        shared.level.set(0),
        shared.checkpoint[0].set(0),
        enter_scene(shared.card),
    ];
    screen(game, shared.title, title, hop(90));
    let mut between = game.define_scene(shared.card);
    between.fade().place(shared.host, (0, 0), card(shared));
    between.place(mascot, (122, 112), show(sheet, RUNNING));

    let endings = [
        (
            "won",
            "THE WOOD IS SAFE",
            sequence([play_music(shared.sounds.title), hop(4)]),
        ),
        ("lost", "GAME  OVER", show(sheet, HURT)),
    ];
    let [won, lost] = endings.map(|(name, words, antics)| {
        let scene = game.scene(name);
        let record = [best.set(score), save(), text(shared.font, "NEW!", (23, 26))];
        let ending = actions![
            when(score.gt(best), record),
            centred(shared, words, 21),
            wait_frames(1),
            figure(shared, "SCORE", score, 24),
            figure(shared, "BEST", best, 26),
            wait_frames(30),
            start(),
            enter_scene(shared.title),
        ];
        screen(game, scene, ending, antics);
        scene
    });
    game.on_won(won);
    game.on_lost(lost);
}

fn card(shared: &Shared) -> Vec<Action> {
    let levels = (0..).zip(NAMES).zip(shared.levels);
    let announce = levels.fold(switch(shared.level), |all, ((number, name), scene)| {
        all.case(
            number,
            [
                centred(shared, name, 11),
                wait_frames(70),
                enter_scene(scene),
            ],
        )
    });
    actions![
        stop_music(),
        text(shared.font, "LIVES", (12, 18)),
        number(shared.font, shared.lives, (18, 18), 1),
        announce.end(),
    ]
}
