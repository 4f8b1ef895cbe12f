//! The title screen and its menu.

use crate::cards::{ACE_OF_SPADES, KING_OF_HEARTS};
use crate::{War, blink, sound};
use cartwright_script::prelude::*;

/// Frames without a button before the game plays itself: the march's introduction and first strain.
const PATIENCE: u16 = 10 * 60;

/// In the order of their number of players.
const CHOICES: [&str; 3] = ["0 PLAYERS", "1 PLAYER", "2 PLAYERS"];

pub fn define(game: &mut GameBuilder, war: &War) {
    let march = game.music("march", sound::march());
    let pip = game.sound("select", sound::select());
    let choice = game.var::<u8>("choice", 1);

    let labels = (0..).zip(CHOICES);
    let labels = labels.map(|(line, label)| text(war.font, label, (12, 18 + 2 * line)));
    let cursor = |mark| text(war.font, mark, (10, 18 + 2 * choice));
    let (up, down) = (Buttons::UP, Buttons::DOWN | Buttons::SELECT);
    let menu = every_frame(when(
        pressed(up | down),
        [
            cursor(" "),
            choice.set((choice + choose(pressed(up), 2, 1)) % 3),
            cursor(">"),
            play_sound(pip),
        ],
    ));

    let start = sequence([wait_until(pressed(Buttons::START)), war.players.set(choice)]);
    let idle = game.var::<u16>("idle", 0);
    let tick = idle.set(choose(held(Buttons::ANY), 0, idle + 1));
    let left_alone = sequence([
        idle.set(0),
        repeat_while(idle.lt(PATIENCE), [tick, wait_frames(1)]),
        war.players.set(0),
    ]);

    let host = actions![
        play_music(march),
        labels,
        cursor(">"),
        race([
            start,
            left_alone,
            menu,
            blink(war.font, "PRESS START", (10, 25))
        ]),
        seed(frame_number()),
        stop_music(),
        enter_scene(war.table),
    ];
    let mut scene = game.define_scene(war.title);
    scene.background("chr/title.png").fade();
    scene.place(war.host, (0, 0), host);
    scene.place(war.ornament, (32, 144), war.float(ACE_OF_SPADES));
    scene.place(war.ornament, (192, 144), war.float(KING_OF_HEARTS));
}
