//! The line above the field: gold, lives and the wave. It also calls the defeat.

use super::Battle;
use crate::campaign::WAVES;
use crate::world::mode;
use cartwright_script::prelude::*;

pub const ROW: u8 = 1;

pub struct Hud {
    pub kind: Kind,
    /// The figures on the screen. Writing one is slow, so it waits for a change.
    gold: Attr,
    lives: Attr,
}

impl Hud {
    pub fn declare(game: &mut GameBuilder) -> Hud {
        let kind = game.kind("hud").declare();
        Hud {
            kind,
            gold: game.attr::<u16>(kind, "gold", 0),
            lives: game.attr::<u8>(kind, "lives", 0),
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
    let refresh = [
        keep_up(hud.gold, world.gold, 2, 4),
        wait_frames(3),
        keep_up(hud.lives, world.lives, 9, 2),
        wait_frames(3),
    ];
    [
        race([forever(refresh), wait_until(world.lives.eq(0))]),
        lose(),
    ]
}
