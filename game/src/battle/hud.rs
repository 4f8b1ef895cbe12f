//! The line above the field: gold, lives and the wave. It also calls the defeat.

use super::Battle;
use crate::campaign::WAVES;
use crate::world::mode;
use cartwright_script::prelude::*;

pub const ROW: u8 = 1;

// When a life is lost, all that is gold turns red: slowly, so that a run of leaks does not strobe.
const GOLD: u8 = 0x27;
const RED: u8 = 0x16;
const ALARM_FRAMES: u8 = 12;

pub struct Hud {
    pub kind: Kind,
    /// The figures on the screen. Writing one is slow, so it waits for a change.
    gold: Attr,
    lives: Attr,
    leaked: Attr,
}

impl Hud {
    pub fn declare(game: &mut GameBuilder) -> Hud {
        let kind = game.kind("hud").declare();
        Hud {
            kind,
            gold: game.attr::<u16>(kind, "gold", 0),
            lives: game.attr::<u8>(kind, "lives", 0),
            leaked: game.attr::<u8>(kind, "leaked", 0),
        }
    }
}

pub fn labels(battle: &Battle) -> [Action; 2] {
    let world = battle.world;
    [
        text(world.art.font, "$      ♥    ⚑ 0", (1, ROW)),
        when(
            world.mode.ne(mode::ENDLESS),
            text(world.art.font, format!("/{WAVES}"), (16, ROW)),
        ),
    ]
}

pub fn show_wave(battle: &Battle) -> Action {
    number(battle.world.art.font, battle.world.wave, (14, ROW), 2)
}

pub fn run(battle: &Battle) -> [Action; 2] {
    let Battle { world, hud, .. } = battle;
    let keep_up = |shown: Attr, state: State, column: u8, digits| {
        when(
            shown.ne(state),
            [
                shown.set(state),
                number(world.art.font, shown, (column, ROW), digits),
            ],
        )
    };
    let tint = |colour| recolor_background(GOLD, colour);
    let alarm = [
        tint(RED),
        wait_frames(ALARM_FRAMES),
        tint(GOLD),
        wait_frames(ALARM_FRAMES),
    ];
    let refresh = [
        keep_up(hud.gold, world.gold, 2, 4),
        wait_frames(3),
        hud.leaked.set(world.lives.lt(hud.lives).to_value()),
        keep_up(hud.lives, world.lives, 9, 2),
        wait_frames(3),
        when(hud.leaked.ne(0), alarm),
    ];
    [
        race([forever(refresh), wait_until(world.lives.eq(0))]),
        lose(),
    ]
}
