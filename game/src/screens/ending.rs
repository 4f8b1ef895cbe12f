//! The dawn after the last map: the story's end, a parade of the foes, and the count of stars.

use super::{ROWS, Screens, accepted};
use crate::art::WALKS;
use crate::bestiary::Foe;
use crate::campaign::Mode;
use crate::maps::MAPS;
use cartwright_script::prelude::*;

const STORY: [[&str; 2]; 4] = [
    ["UMBRA IS NO MORE.", "THE LONG NIGHT LIFTS."],
    ["FROM THE LAST FLAME", "THE SUN IS LIT AGAIN."],
    ["THE GATES FALL SILENT,", "AND THE FOES GO HOME."],
    ["THEY WERE ONLY", "AFRAID OF THE DARK."],
];
const PAGE_FRAMES: u8 = 220;
/// Where the parade passes.
const STREET: u8 = 176;

pub fn run(screens: &Screens) -> Vec<Action> {
    let Screens {
        world,
        choice: counter,
        done: stars,
        ..
    } = screens;
    let art = &world.art;
    let linger = |frames: u8| {
        sequence([
            wait_frames(1),
            race([wait_frames(frames), wait_until(accepted())]),
        ])
    };
    let page = |[first, second]: [&str; 2]| {
        sequence([
            art.headline(first, ROWS[0]),
            art.headline(second, ROWS[2]),
            linger(PAGE_FRAMES),
            screens.wipe.call(()),
        ])
    };
    let names = (0..).zip(Foe::ORDINARY.map(|foe| format!("{:^8}", foe.stats().name)));
    let bow = [
        X.set(56),
        show(art.foes, *counter * WALKS),
        art.one_of(counter, names, (12, ROWS[1])).end(),
        move_toward((128, STREET), 28),
        wait_frames(24),
        move_toward((200, STREET), 28),
        counter.add(1),
    ];
    let count_stars = [
        stars.add(world.record(Mode::Normal, counter) + world.record(Mode::Hard, counter)),
        counter.add(1),
    ];
    actions![
        play_music(world.audio.dawn),
        wait_frames(60),
        STORY.map(page),
        Y.set(STREET),
        race([repeat(Foe::ORDINARY.len(), bow), wait_until(accepted())]),
        hide(),
        screens.wipe.call(()),
        counter.set(0),
        repeat(MAPS.len(), count_stars),
        art.headline("THE END", ROWS[0] - 1),
        text(art.font, format!("★  /{}", MAPS.len() * 6), (13, ROWS[1])),
        number(art.font, stars, (14, ROWS[1]), 2),
        wait_frames(120),
        screens.invite.call(()),
        enter_scene(world.scenes.title),
    ]
}
