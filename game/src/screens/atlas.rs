//! The world map, where a battle and its mode are chosen.

use super::{Screens, accepted};
use crate::art::{LEFT, PANEL_ROWS, TOP_ROW, WIDTH, glyph};
use crate::campaign::Mode;
use crate::maps::{MAPS, centre};
use cartwright_script::prelude::*;

pub fn run(game: &mut GameBuilder, screens: &Screens) -> Vec<Action> {
    let Screens {
        world,
        choice: site,
        done: stale,
        ..
    } = screens;
    let art = &world.art;
    let site_x = game.table("site_x", MAPS.iter().map(|map| centre(map.site).0));
    let site_y = game.table("site_y", MAPS.iter().map(|map| centre(map.site).1));

    // Frame 0 of `sites.png` is a locked map, and the rest have from no star to three.
    let stars = choose(
        world.plays(Mode::Hard),
        world.record(Mode::Hard, site),
        world.record(Mode::Normal, site),
    );
    let mark_site = [
        draw(
            art.sites,
            choose(site.le(world.unlocked), stars + 1, 0),
            (site_x.at(site) / 8, site_y.at(site) / 8),
        ),
        site.add(1),
        wait_frames(1),
    ];
    let paint = forever(actions![
        stale.set(0),
        race([
            wait_until(stale.ne(0)),
            sequence(actions![
                describe(screens),
                site.set(0),
                repeat(MAPS.len(), mark_site)
            ]),
        ]),
        wait_frames(1),
        wait_until(stale.ne(0)),
    ]);

    let scenes = world.scenes.maps.iter().zip(0..);
    let enter_map = scenes.fold(switch(world.map), |maps, (&scene, map)| {
        maps.case(map, enter_scene(scene))
    });
    let back_and_on = [Buttons::LEFT | Buttons::DOWN, Buttons::RIGHT | Buttons::UP];
    let steer = every_frame(actions![
        screens.dial(world.map, world.unlocked, back_and_on),
        when(
            pressed(Buttons::SELECT),
            [world.next_mode(), play_sound(world.audio.confirm)]
        ),
        when(
            repeated(back_and_on[0] | back_and_on[1]) | pressed(Buttons::SELECT),
            stale.set(1)
        ),
        X.set(site_x.at(world.map)),
        Y.set(site_y.at(world.map)),
        when(pressed(Buttons::B), enter_scene(world.scenes.title)),
        when(
            accepted(),
            [play_sound(world.audio.confirm), enter_map.end()]
        ),
    ]);
    actions![
        play_music(world.audio.calm),
        show(art.cursor, 0),
        parallel([steer, sequence([wait_frames(12), paint])]),
    ]
}

/// Wipes the lines about the map and the mode, and writes them afresh.
fn describe(screens: &Screens) -> Vec<Action> {
    let world = screens.world;
    let art = &world.art;
    let [top, middle, bottom] = PANEL_ROWS;
    let modes = [
        (Mode::Normal, "CAMPAIGN"),
        (Mode::Hard, "HARD CAMPAIGN"),
        (Mode::Endless, "ENDLESS SIEGE"),
    ];
    let modes = modes.map(|(mode, name)| (mode as u8, format!("{name:17}SELECT:MODE")));
    let names = (0..)
        .zip(&MAPS)
        .map(|(number, map)| (number, format!("{} {}", number + 1, map.name)));
    let ideas = (0..).zip(MAPS.iter().map(|map| map.idea));
    let right = LEFT + WIDTH;
    let stars = |mode| {
        [
            text(art.font, "☆☆☆", (right - 3, top)),
            draw_row(
                art.font,
                glyph('★'),
                (right - 3, top),
                world.record(mode, world.map),
            ),
        ]
    };
    let best = [
        text(art.font, "BEST ⚑", (right - 9, top)),
        number(
            art.font,
            world.record(Mode::Endless, world.map),
            (right - 3, top),
            3,
        ),
    ];
    actions![
        art.erase(top),
        art.erase(middle),
        art.one_of(world.mode, modes, (LEFT, TOP_ROW)).end(),
        wait_frames(1),
        art.one_of(world.map, names, (LEFT, top)).end(),
        switch(world.mode)
            .case(Mode::Endless as u8, best)
            .case(Mode::Hard as u8, stars(Mode::Hard))
            .otherwise(stars(Mode::Normal)),
        art.one_of(world.map, ideas, (LEFT, middle)).end(),
        art.line("A:DEFEND   B:BACK", bottom),
        wait_frames(1),
    ]
}
