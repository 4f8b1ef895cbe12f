//! Counts down to each wave and sends it out. The battle is won when the last one is gone.

use super::enemies::{self, Enemy, MAX_ENEMIES};
use super::{Battle, boss, hud, panel};
use crate::campaign::{BREAK, FIRST_BREAK, Group, STAGES, WAVES};
use crate::world::mode;
use cartwright_script::prelude::*;

/// Toughness stops here, some 500 times the first wave's, so that health can be worked out exactly.
const MAX_TOUGHNESS: u16 = 8000;
/// Nobody waits long for a demonstration.
const DEMO_BREAK: u8 = 4;

pub struct Waves {
    pub kind: Kind,
    /// The wave that is setting out or else the next, counting through every map's.
    pub current: Var,
    /// Seconds until it sets out, or 0 once it has.
    pub countdown: Var,
    toughness: Var,
    /// The group that is setting out, with its foe and health.
    group: Attr,
    foe: Attr,
    health: Attr,
    /// The enemy that set out last.
    newest: RefVar,
    /// By wave, with one more entry where the last wave ends.
    pub first_group: Table,
    pub groups: Columns,
    first_wave: Table,
    first_toughness: Table,
    growth: Table,
}

/// Every group of every wave, as a table for each column.
pub struct Columns {
    pub foe: Table,
    pub count: Table,
    interval: Table,
    delay: Table,
}

impl Waves {
    pub fn declare(game: &mut GameBuilder, enemy: &Enemy) -> Waves {
        let kind = game.kind("herald").declare();
        let waves = || STAGES.iter().flat_map(|stage| stage.waves);
        let ends = waves().scan(0, |end, wave| {
            *end += wave.len() as i32;
            Some(*end)
        });
        let mut column =
            |name, entry: fn(&Group) -> u8| game.table(name, waves().flatten().map(entry));
        let groups = Columns {
            foe: column("group_foe", |group| group.foe as u8),
            count: column("group_count", |group| group.count),
            interval: column("group_interval", |group| group.interval),
            delay: column("group_delay", |group| group.delay),
        };
        Waves {
            kind,
            current: game.var::<u8>("current_wave", 0),
            countdown: game.var::<u8>("countdown", 0),
            toughness: game.var::<u16>("toughness", 0),
            group: game.attr::<u8>(kind, "group", 0),
            foe: game.attr::<u8>(kind, "foe", 0),
            health: game.attr::<u16>(kind, "health", 0),
            newest: game.ref_var("newest", enemy.kind),
            first_group: game.table("wave_first_group", [0].into_iter().chain(ends)),
            groups,
            first_wave: game.table(
                "map_first_wave",
                (0..STAGES.len() as u8).map(|map| map * WAVES),
            ),
            first_toughness: game
                .table("map_toughness", STAGES.iter().map(|stage| stage.toughness)),
            growth: game.table("map_growth", STAGES.iter().map(|stage| stage.growth)),
        }
    }
}

pub fn run(battle: &Battle) -> Vec<Action> {
    let Battle {
        world,
        waves,
        enemy,
        ..
    } = battle;
    let first_wave = waves.first_wave.at(world.map);
    // Past the tenth wave, the endless mode goes round again and grows by an eighth more each time.
    let growth = waves.growth.at(world.map) + choose(world.wave.ge(WAVES), waves.toughness / 8, 0);
    actions![
        waves.current.set(&first_wave),
        waves.toughness.set(waves.first_toughness.at(world.map)),
        waves.countdown.set(FIRST_BREAK),
        forever(actions![
            take_a_break(battle),
            send_wave(battle),
            when(
                world.wave.eq(WAVES) & world.mode.ne(mode::ENDLESS),
                [wait_until(enemy.living.eq(0)), win()]
            ),
            waves.toughness.add(growth),
            waves.current.add(1),
            when(
                waves.current.eq(&first_wave + WAVES),
                waves.current.set(&first_wave)
            ),
            waves.countdown.set(BREAK),
        ]),
    ]
}

/// Lasts until the countdown runs out or the player calls the wave, for a coin a second saved.
fn take_a_break(battle: &Battle) -> Vec<Action> {
    let Battle {
        world,
        waves,
        panel,
        ..
    } = battle;
    let second = [
        panel::show_countdown(battle),
        wait_frames(60),
        waves.countdown.sub(1),
    ];
    actions![
        when(world.mode.eq(mode::DEMO), waves.countdown.set(DEMO_BREAK)),
        panel.repaint(),
        wait_frames(panel::PAINT_FRAMES),
        race([
            repeat_while(waves.countdown.ne(0), second),
            wait_until(pressed(Buttons::SELECT))
        ]),
        trigger_state_change(world.gold.add(waves.countdown)),
        waves.countdown.set(0),
    ]
}

fn send_wave(battle: &Battle) -> Vec<Action> {
    let Battle {
        world,
        waves,
        panel,
        ..
    } = battle;
    actions![
        trigger_state_change(world.wave.add(1)),
        play_sound(world.audio.wave_start),
        wait_frames(1),
        hud::show_wave(battle),
        panel.repaint(),
        wait_frames(panel::PAINT_FRAMES),
        waves.group.set(waves.first_group.at(waves.current)),
        repeat_while(
            waves.group.lt(waves.first_group.at(waves.current + 1)),
            send_group(battle)
        ),
    ]
}

fn send_group(battle: &Battle) -> Vec<Action> {
    let Battle {
        world,
        waves,
        enemy,
        boss,
        field,
        ..
    } = battle;
    let is_boss = enemy.stats.boss.at(waves.foe).ne(0);
    let recruit = enemy
        .kind
        .spawn()
        .at(field.entrance(world))
        .with(enemy.foe, waves.foe)
        .with(enemy.health, waves.health);
    let send_one = [
        // A full field holds the wave back, so that no enemy is lost.
        wait_until(enemy.living.lt(MAX_ENEMIES)),
        trigger_state_change(enemy.living.add(1)),
        recruit.remember_in(waves.newest).run(enemies::live(battle)),
        when(
            &is_boss,
            [
                boss.walker.set(waves.newest),
                spawn(boss.body, boss::embody(battle)),
            ],
        ),
        wait_frames(waves.groups.interval.at(waves.group)),
    ];
    actions![
        waves.foe.set(waves.groups.foe.at(waves.group)),
        waves
            .health
            .set(enemy.stats.health.at(waves.foe) * waves.toughness.at_most(MAX_TOUGHNESS) / 16),
        wait_frames(waves.groups.delay.at(waves.group)),
        // There is one body, so a boss waits for the one before it to fall.
        repeat_while(is_boss & boss.body.count().ne(0), wait_frames(30)),
        repeat(waves.groups.count.at(waves.group), send_one),
        waves.group.add(1),
    ]
}
