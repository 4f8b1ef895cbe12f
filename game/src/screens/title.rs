//! The title, its menu, and the way into the attract mode.

use super::{ROWS, Screens, accepted, next_press, password};
use crate::campaign::Mode;
use cartwright_script::prelude::*;

const PASSWORD: u8 = 1;
const COLUMN: u8 = 12;
const IDLE_FRAMES: u16 = 15 * 60;

pub fn run(screens: &Screens) -> Vec<Action> {
    let world = screens.world;
    let attract = [
        wait_frames(IDLE_FRAMES),
        world.play(Mode::Demo),
        world.map.set(0),
        enter_scene(world.scenes.maps[0]),
        wait_frames(1),
    ];
    actions![
        play_music(world.audio.title),
        world.play(Mode::Normal),
        world.art.headline("HOLD THE LAST FLAME", ROWS[0]),
        race([screens.invite.call(()), sequence(attract)]),
        forever(actions![
            menu(screens),
            if_else(
                screens.choice.eq(PASSWORD),
                password::ask(screens),
                [
                    world.map.set(world.unlocked),
                    enter_scene(world.scenes.atlas)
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
    let write = |words, row: u8| text(world.art.font, words, (COLUMN, row));
    let pointer = |words| text(world.art.font, words, (COLUMN - 2, *choice * 2 + ROWS[0]));
    let point = actions![
        pointer(">"),
        next_press(),
        pointer(" "),
        screens.dial(
            choice,
            PASSWORD,
            [Buttons::UP, Buttons::DOWN | Buttons::SELECT]
        ),
        when(accepted(), [done.set(1), play_sound(world.audio.confirm)]),
    ];
    actions![
        screens.wipe.call(()),
        done.set(0),
        if_else(
            world.unlocked.eq(0),
            write("BEGIN", ROWS[0]),
            write("CONTINUE", ROWS[0])
        ),
        write("PASSWORD", ROWS[2]),
        choice.set(0),
        repeat_while(done.eq(0), point),
    ]
}
