//! A boss is an invisible enemy like any other, and a large body that follows it.
//!
//! Sprites are budgeted by each kind's largest frame, so this spares 23 of the console's 64.

use super::Battle;
use super::enemies::{Enemy, FLASH_FRAMES, HIT_LOOK, LOOKS, resting_look};
use super::hud;
use crate::art::glyph;
use crate::bestiary::BESTIARY;
use cartwright_script::prelude::*;

const BAR_COLUMN: u8 = 21;
const BAR_TILES: u8 = 10;

pub struct Boss {
    pub body: Kind,
    /// The enemy that the body belongs to.
    pub walker: RefVar,
    look: Attr,
    /// The health that the bar shows.
    shown: Attr,
    /// The health that half a tile of the bar stands for.
    notch: Attr,
    notches: Attr,
    /// The health at which the next notch goes.
    floor: Attr,
    looks: Table,
}

impl Boss {
    pub fn declare(game: &mut GameBuilder, enemy: &Enemy) -> Boss {
        let body = game.kind("boss_body").declare();
        Boss {
            body,
            walker: game.ref_var("boss", enemy.kind),
            look: game.attr::<u8>(body, "look", 0),
            shown: game.attr::<u16>(body, "shown", 0),
            notch: game.attr::<u16>(body, "notch", 0),
            notches: game.attr::<u8>(body, "notches", 0),
            floor: game.attr::<u16>(body, "floor", 0),
            looks: game.table("boss_look", BESTIARY.iter().map(|foe| foe.picture * LOOKS)),
        }
    }
}

pub fn embody(battle: &Battle) -> Vec<Action> {
    let Battle {
        world, enemy, boss, ..
    } = battle;
    let font = world.art.font;
    let health = enemy.health.of(boss.walker);
    let shadow = every_frame([X.set(boss.walker.x()), Y.set(boss.walker.y())]);
    let suffer = repeat_while(
        health.ne(0),
        [
            show(
                world.art.bosses,
                boss.look + resting_look(enemy.ailments.of(boss.walker)),
            ),
            wait_frames(FLASH_FRAMES),
            when(
                health.ne(boss.shown),
                [
                    boss.shown.set(&health),
                    show(world.art.bosses, boss.look + HIT_LOOK),
                ],
            ),
            wait_frames(FLASH_FRAMES / 2),
            shrink_bar(battle),
            wait_frames(FLASH_FRAMES / 2),
        ],
    );
    actions![
        play_music(world.audio.boss),
        boss.look.set(boss.looks.at(enemy.foe.of(boss.walker))),
        boss.shown.set(&health),
        boss.notches.set(BAR_TILES * 2),
        boss.notch.set(&health / (BAR_TILES * 2)),
        boss.floor.set(&health - boss.notch),
        // Dividing and writing are both slow, so each has its own frame.
        wait_frames(1),
        text(
            font,
            format!("x{}", "█".repeat(BAR_TILES.into())),
            (BAR_COLUMN - 1, hud::ROW)
        ),
        race([shadow, suffer]),
        draw_row(font, glyph(' '), (BAR_COLUMN - 1, hud::ROW), BAR_TILES + 1),
        play_sound(world.audio.explosion),
        play_music(world.audio.battle),
        animate(world.art.blast, [0, 1, 2, 0, 1, 2], 4),
        despawn(),
    ]
}

/// Takes a notch off the bar if the boss has lost that much.
fn shrink_bar(battle: &Battle) -> Action {
    let Battle { world, boss, .. } = battle;
    let tile = i32::from(glyph('░')) - (boss.notches & 1);
    when(
        boss.shown.le(boss.floor) & boss.notches.gt(1),
        [
            boss.floor.sub(boss.notch),
            boss.notches.sub(1),
            draw(
                world.art.font,
                tile,
                (boss.notches / 2 + BAR_COLUMN, hud::ROW),
            ),
        ],
    )
}
