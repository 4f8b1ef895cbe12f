//! The four letters that open a map, for a cartridge whose battery has failed.

use super::{ROWS, Screens, accepted, next_press};
use crate::art::glyph;
use crate::campaign::STAGES;
use cartwright_script::cartridge::save;
use cartwright_script::prelude::*;

const LENGTH: u8 = 4;
const COLUMN: u8 = 12;

pub struct Password {
    /// What the player has dialled, with A as 0.
    entry: Array,
    /// Every stage's letters, end to end.
    letters: Table,
    stage: Attr,
}

impl Password {
    pub fn declare(game: &mut GameBuilder, usher: Kind) -> Password {
        let letters = STAGES.iter().flat_map(|stage| stage.password.bytes());
        Password {
            entry: game.array::<u8>("password", LENGTH.into(), 0),
            letters: game.table("password_letters", letters.map(|letter| letter - b'A')),
            stage: game.attr::<u8>(usher, "stage", 0),
        }
    }
}

/// Writes the password of a stage.
pub fn tell(screens: &Screens, stage: Value, row: u8) -> Vec<Action> {
    let font = screens.world.art.font;
    let letter = |place: u8| {
        let letter = screens.password.letters.at(&stage * LENGTH + place);
        draw(font, letter + glyph('A'), (24 + place, row))
    };
    actions![
        text(font, "NEXT MAP, PASSWORD", (4, row)),
        (0..LENGTH).map(letter)
    ]
}

/// Ends when the player backs out, or has given a password and is on the way to the world map.
pub fn ask(screens: &Screens) -> Vec<Action> {
    let Screens {
        world,
        choice,
        done,
        password,
        ..
    } = screens;
    let font = world.art.font;
    let column = *choice * 2 + COLUMN;
    let letter = password.entry.at(choice);
    let show_letter = draw(font, &letter + glyph('A'), (&column, ROWS[1]));
    let edit = actions![
        world.art.erase(ROWS[2]),
        text(font, "-", (&column, ROWS[2])),
        next_press(),
        draw_row(font, glyph(' '), (21, ROWS[1]), 8),
        screens.dial(&letter, b'Z' - b'A', [Buttons::DOWN, Buttons::UP]),
        &show_letter,
        screens.dial(choice, LENGTH - 1, [Buttons::LEFT, Buttons::RIGHT]),
        when(accepted(), check(screens)),
        when(pressed(Buttons::B), done.set(1)),
    ];
    actions![
        world.art.erase(ROWS[0]),
        world.art.erase(ROWS[2]),
        choice.set(LENGTH),
        repeat(LENGTH, [choice.sub(1), show_letter]),
        wait_frames(1),
        text(font, "PASSWORD", (3, ROWS[1])),
        world.art.headline("UP/DOWN:LETTER  A:OK  B:BACK", ROWS[3]),
        done.set(0),
        repeat_while(done.eq(0), edit),
    ]
}

fn check(screens: &Screens) -> Vec<Action> {
    let Screens {
        world, password, ..
    } = screens;
    let stage = password.stage;
    let agrees = |place| {
        password
            .entry
            .at(place)
            .eq(password.letters.at(stage * LENGTH + place))
    };
    let unlock = [
        world.unlocked.set(max(world.unlocked, stage)),
        save(),
        world.map.set(stage),
        play_sound(world.audio.confirm),
        enter_scene(world.scenes.atlas),
    ];
    let refuse = [
        text(world.art.font, "IS WRONG", (21, ROWS[1])),
        play_sound(world.audio.refusal),
    ];
    actions![
        stage.set(0),
        repeat_while(
            stage.lt(STAGES.len()) & !all((0..LENGTH).map(agrees)),
            stage.add(1)
        ),
        if_else(stage.lt(STAGES.len()), unlock, refuse),
    ]
}
