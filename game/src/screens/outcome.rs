//! Victory and defeat.

use super::{ROWS, Screens, password};
use crate::campaign::{Mode, STAR_LIVES};
use crate::maps::MAPS;
use cartwright_script::cartridge::save;
use cartwright_script::prelude::*;

/// Just under the picture.
const STARS_AT: (u8, u8) = (13, ROWS[0] - 1);

pub fn victory(screens: &Screens) -> Vec<Action> {
    let Screens {
        world,
        choice: stars,
        done: shown,
        ..
    } = screens;
    let art = &world.art;
    let earned = STAR_LIVES.iter().fold(Value::from(1), |stars, &lives| {
        stars + world.lives.ge(lives).to_value()
    });
    let is_last = world.map.eq(MAPS.len() - 1);
    let (column, row) = STARS_AT;
    let light_star = [
        wait_frames(20),
        text(art.font, "★", (*shown * 2 + column, row)),
        play_sound(world.audio.star),
        shown.add(1),
    ];
    actions![
        stars.set(earned),
        world.keep_record(stars),
        when(
            !&is_last,
            [
                world.unlocked.set(max(world.unlocked, world.map + 1)),
                save()
            ]
        ),
        play_music(world.audio.victory),
        text(art.font, "☆ ☆ ☆", STARS_AT),
        text(art.font, "THE KEEP STANDS WITH ♥", (4, ROWS[1])),
        number(art.font, world.lives, (26, ROWS[1]), 2),
        repeat(stars, light_star),
        when(!&is_last, password::tell(screens, world.map + 1, ROWS[2])),
        await_start(screens),
        if_else(
            is_last,
            enter_scene(world.scenes.ending),
            [world.map.add(1), enter_scene(world.scenes.atlas)],
        ),
    ]
}

pub fn defeat(screens: &Screens) -> Vec<Action> {
    let world = screens.world;
    let font = world.art.font;
    let best = [
        text(font, "MOST WAVES SEEN OFF", (4, ROWS[1])),
        number(
            font,
            world.record(Mode::Endless, world.map),
            (25, ROWS[1]),
            3,
        ),
    ];
    actions![
        when(
            world.plays(Mode::Demo),
            [enter_scene(world.scenes.title), wait_frames(1)]
        ),
        play_music(world.audio.defeat),
        text(font, "THE KEEP FELL TO WAVE", (4, ROWS[0])),
        number(font, world.wave, (25, ROWS[0]), 3),
        when(world.plays(Mode::Endless), best),
        await_start(screens),
        enter_scene(world.scenes.atlas),
    ]
}

/// A player still pressing A for the battle should not skip the screen.
fn await_start(screens: &Screens) -> [Action; 2] {
    [wait_frames(40), screens.invite.call(())]
}
