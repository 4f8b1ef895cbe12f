//! The title, its menu, and the way into the attract mode.

use super::{Screens, accepted, next_press, password};
use crate::world::mode;
use cartwright_script::prelude::*;

/// The first two are in the order of [`mode`].
const CHOICES: [&str; 3] = ["CAMPAIGN", "ENDLESS", "PASSWORD"];
const PASSWORD: u8 = 2;
const FIRST_ROW: u8 = 23;
const COLUMN: u8 = 12;
const IDLE_FRAMES: u16 = 15 * 60;

pub fn run(screens: &Screens) -> Vec<Action> {
    let world = screens.world;
    let attract = [
        wait_frames(IDLE_FRAMES),
        world.mode.set(mode::DEMO),
        world.map.set(0),
        enter_scene(world.scenes.maps[0]),
        wait_frames(1),
    ];
    actions![
        play_music(world.audio.title),
        world.art.headline("HOLD THE LAST FLAME", 24),
        race([screens.invite.call(()), sequence(attract)]),
        forever(actions![
            menu(screens),
            if_else(
                screens.choice.eq(PASSWORD),
                password::ask(screens),
                [
                    world.mode.set(screens.choice),
                    world.map.set(world.unlocked),
                    enter_scene(world.scenes.select)
                ],
            ),
            wait_frames(1),
        ]),
    ]
}

fn menu(screens: &Screens) -> Vec<Action> {
    let Screens {
        world,
        choice,
        done,
        ..
    } = screens;
    let lines = CHOICES.iter().zip((FIRST_ROW..).step_by(2));
    let point = actions![
        Y.set(*choice * 16 + FIRST_ROW * 8),
        next_press(),
        screens.dial(
            choice,
            CHOICES.len() - 1,
            [Buttons::UP, Buttons::DOWN | Buttons::SELECT]
        ),
        when(accepted(), [done.set(1), play_sound(world.audio.confirm)]),
    ];
    actions![
        screens.wipe.call(()),
        done.set(0),
        lines.map(|(words, row)| text(world.art.font, *words, (COLUMN, row))),
        choice.set(0),
        X.set((COLUMN - 2) * 8),
        show(world.art.pointer, 0),
        repeat_while(done.eq(0), point),
    ]
}
