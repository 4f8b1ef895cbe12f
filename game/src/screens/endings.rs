//! Victory and defeat.

use super::Screens;
use crate::maps::MAPS;
use cartwright_script::prelude::*;

pub fn victory(screens: &Screens) -> Vec<Action> {
    let Screens {
        world, password, ..
    } = screens;
    let open_next_map = [
        world.map.add(1),
        world.unlocked.set(max(world.unlocked, world.map)),
        password.show.call((world.map, 9, 25)),
    ];
    actions![
        play_music(world.audio.victory),
        text(world.art.font, "THE KEEP STANDS WITH ♥", (4, 23)),
        number(world.art.font, world.lives, (26, 23), 2),
        if_else(
            world.map.lt(MAPS.len() - 1),
            open_next_map,
            world.art.headline("THE FLAME BURNS FOR EVER!", 25)
        ),
        return_to_maps(screens),
    ]
}

pub fn defeat(screens: &Screens) -> Vec<Action> {
    let world = screens.world;
    actions![
        play_music(world.audio.defeat),
        text(world.art.font, "THE KEEP FELL TO WAVE", (4, 24)),
        number(world.art.font, world.wave, (26, 24), 2),
        return_to_maps(screens),
    ]
}

fn return_to_maps(screens: &Screens) -> [Action; 3] {
    // A player still pressing A for the battle should not skip the screen.
    [
        wait_frames(60),
        screens.invite.call(()),
        enter_scene(screens.world.scenes.select),
    ]
}
