//! Showing and entering the four letters that unlock a map.

use super::{Screens, accepted, next_press};
use crate::art::glyph;
use crate::campaign::STAGES;
use crate::world::{World, mode};
use cartwright_script::prelude::*;

const LENGTH: u8 = 4;
const ROW: u8 = 25;
const COLUMN: u8 = 12;

pub struct Password {
    /// What the player has dialled, with A as 0.
    entry: Array,
    /// Every stage's letters, end to end.
    letters: Table,
    stage: Var,
    /// Writes a stage's password: takes the stage, a column and a row.
    pub show: Script,
}

impl Password {
    pub fn declare(game: &mut GameBuilder, world: &World) -> Password {
        let letters = STAGES
            .iter()
            .flat_map(|stage| stage.password.bytes())
            .map(|letter| letter - b'A');
        let letters = game.table("password_letters", letters);
        let show = game.script("show_password");
        let [stage, column, row] =
            ["stage", "column", "row"].map(|name| game.arg::<u8>(show, name));
        let letter = |place: u8| {
            draw(
                world.art.font,
                letters.at(stage * LENGTH + place) + glyph('A'),
                (column + 9 + place, row),
            )
        };
        game.define_script(
            show,
            actions![
                text(world.art.font, "PASSWORD", (column, row)),
                (0..LENGTH).map(letter)
            ],
        );
        Password {
            entry: game.array::<u8>("password", LENGTH.into(), 0),
            letters,
            stage: game.var::<u8>("password_stage", 0),
            show,
        }
    }
}

/// Ends when the player backs out, or has given a password and is on the way to the map select.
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
    let show_letter = draw(font, &letter + glyph('A'), (&column, ROW));
    let edit = actions![
        world.art.erase(ROW + 1),
        text(font, "-", (&column, ROW + 1)),
        next_press(),
        screens.dial(&letter, b'Z' - b'A', [Buttons::DOWN, Buttons::UP]),
        &show_letter,
        screens.dial(choice, LENGTH - 1, [Buttons::LEFT, Buttons::RIGHT]),
        when(accepted(), check(screens)),
        when(pressed(Buttons::B), done.set(1)),
    ];
    actions![
        screens.wipe.call(()),
        world.art.headline("ENTER PASSWORD", ROW - 2),
        choice.set(LENGTH),
        repeat(LENGTH, [choice.sub(1), show_letter]),
        wait_frames(1),
        world.art.headline("UP/DOWN:LETTER  A:OK  B:BACK", ROW + 3),
        done.set(0),
        repeat_while(done.eq(0), edit),
    ]
}

fn check(screens: &Screens) -> Vec<Action> {
    let Screens {
        world, password, ..
    } = screens;
    let stage = password.stage;
    let matches = all((0..LENGTH).map(|place| {
        password
            .entry
            .at(place)
            .eq(password.letters.at(stage * LENGTH + place))
    }));
    let unlock = [
        world.unlocked.set(max(world.unlocked, stage)),
        world.map.set(stage),
        world.mode.set(mode::CAMPAIGN),
        play_sound(world.audio.confirm),
        enter_scene(world.scenes.select),
    ];
    let refuse = [
        world.art.headline("WRONG PASSWORD", ROW - 2),
        play_sound(world.audio.refusal),
    ];
    actions![
        stage.set(0),
        repeat_while(stage.lt(STAGES.len()) & !matches, stage.add(1)),
        if_else(stage.lt(STAGES.len()), unlock, refuse),
    ]
}
