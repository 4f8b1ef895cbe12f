//! The list of maps.

use super::{Screens, accepted, next_press};
use crate::maps::MAPS;
use crate::world::mode;
use cartwright_script::prelude::*;

const COLUMN: u8 = 15;
/// Each map has four rows, from here.
const FIRST_ROW: u8 = 4;

pub fn run(screens: &Screens) -> Vec<Action> {
    let Screens {
        world,
        choice: listed,
        password,
        ..
    } = screens;
    let art = &world.art;
    let row = *listed * 4 + (FIRST_ROW + 1);
    let names = MAPS.iter().zip((FIRST_ROW..).step_by(4));
    let list = [
        wait_frames(1),
        if_else(
            listed.le(world.unlocked),
            password.show.call((listed, COLUMN, &row)),
            text(art.font, "LOCKED", (COLUMN, &row)),
        ),
        listed.add(1),
    ];
    let scenes = world.scenes.maps.iter().zip(0..);
    let enter_map = scenes.fold(switch(world.map), |maps, (&scene, map)| {
        maps.case(map, enter_scene(scene))
    });
    actions![
        play_music(world.audio.title),
        if_else(
            world.mode.eq(mode::ENDLESS),
            art.headline("ENDLESS SIEGE", 2),
            art.headline("CAMPAIGN", 2)
        ),
        art.headline("A:DEFEND  B:BACK", 26),
        wait_frames(1),
        names.map(|(map, row)| text(art.font, map.name, (COLUMN, row))),
        repeat(MAPS.len(), list),
        X.set(4 * 8),
        show(art.pointer, 0),
        forever(actions![
            Y.set(world.map * 32 + (FIRST_ROW + 1) * 8),
            next_press(),
            screens.dial(world.map, world.unlocked, [Buttons::UP, Buttons::DOWN]),
            when(pressed(Buttons::B), enter_scene(world.scenes.title)),
            when(
                accepted(),
                [play_sound(world.audio.confirm), enter_map.end()]
            ),
        ]),
    ]
}
