//! The line above the field: gold, lives, the wave and the two powers.

use super::Battle;
use crate::armoury::Power;
use crate::art::{Art, LEFT, TOP_ROW, glyph};
use crate::campaign::{Mode, WAVES};
use cartwright_script::prelude::*;

const LABELS: &str = "$     ♥   ⚑        ☄    ❄";
const GOLD_COLUMN: u8 = LEFT + 1;
const LIVES_COLUMN: u8 = LEFT + 7;
const WAVE_COLUMN: u8 = LEFT + 11;
const GAUGE_COLUMNS: [u8; 2] = [LEFT + 20, LEFT + 25];
const GAUGE: [&str; 7] = ["███", "██▌", "██░", "█▌░", "█░░", "▌░░", "░░░"];
/// For this long after a life is lost, the heart is a skull and the figure is red.
const ALARM_FRAMES: u8 = 45;

pub struct Hud {
    /// The figures on the screen.
    gold: Attr,
    lives: Attr,
    alarm: Attr,
}

impl Hud {
    /// The panel's object draws this line too.
    pub fn declare(game: &mut GameBuilder, panel: Kind) -> Hud {
        Hud {
            gold: game.attr::<u16>(panel, "gold", u16::MAX),
            lives: game.attr::<u8>(panel, "lives", 0),
            alarm: game.attr::<u8>(panel, "alarm", 0),
        }
    }
}

pub fn labels(battle: &Battle) -> [Action; 2] {
    let world = battle.world;
    let of_ten = text(
        world.art.font,
        format!("/{WAVES}"),
        (WAVE_COLUMN + 2, TOP_ROW),
    );
    [
        world.art.line(LABELS, TOP_ROW),
        when(!world.plays(Mode::Endless), of_ten),
    ]
}

/// Brings gold and lives up to date.
pub fn figures(battle: &Battle) -> [Action; 3] {
    let Battle { world, hud, .. } = battle;
    let art = &world.art;
    let lives = |icon, font| {
        [
            text(art.font, icon, (LIVES_COLUMN - 1, TOP_ROW)),
            number(font, hud.lives, (LIVES_COLUMN, TOP_ROW), 2),
        ]
    };
    let change_of_lives = actions![
        hud.alarm
            .set(choose(world.lives.lt(hud.lives), ALARM_FRAMES, 1)),
        hud.lives.set(world.lives),
        lives("☠", art.red_font),
    ];
    [
        when(
            hud.gold.ne(world.gold),
            [
                hud.gold.set(world.gold),
                number(art.font, hud.gold, (GOLD_COLUMN, TOP_ROW), 4),
            ],
        ),
        when(hud.lives.ne(world.lives), change_of_lives),
        when(
            hud.alarm.ne(0),
            [
                hud.alarm.sub(1),
                when(hud.alarm.eq(0), lives("♥", art.font)),
            ],
        ),
    ]
}

pub fn wave(battle: &Battle) -> Action {
    let world = battle.world;
    number(world.art.font, world.wave, (WAVE_COLUMN, TOP_ROW), 2)
}

/// Shows how far each power has come back.
pub fn gauges(battle: &Battle) -> [Action; 2] {
    let Battle { world, powers, .. } = battle;
    Power::ALL.map(|power| {
        let at = (GAUGE_COLUMNS[power as usize], TOP_ROW);
        let seconds = power.cooldown() / (GAUGE.len() as u8 - 1);
        let full = switch(powers.wait(power)).case(0, text(world.art.font, GAUGE[0], at));
        let notches = (0..).zip(&GAUGE[1..]).fold(full, |cases, (notch, gauge)| {
            let waits = notch * seconds + 1..=(notch + 1) * seconds;
            cases.cases(waits, text(world.art.font, *gauge, at))
        });
        notches.end()
    })
}

/// A bar of so many tiles, filled by half tiles.
pub fn bar(art: &Art, notches: Var, tiles: u8, (column, row): (u8, u8)) -> [Action; 3] {
    let full = notches / 2;
    [
        draw_row(art.font, glyph('█'), (column, row), &full),
        draw_row(
            art.font,
            glyph('░'),
            (&full + column, row),
            i32::from(tiles) - &full,
        ),
        when(
            (notches & 1).ne(0),
            draw(art.font, glyph('▌'), (&full + column, row)),
        ),
    ]
}
