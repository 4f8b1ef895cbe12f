//! Counts down to each wave and sends it out. The battle is won when the last one is gone.

use super::{Battle, foes, panel, powers};
use crate::bestiary::{BESTIARY, Foe};
use crate::campaign::{
    ASSAULT, BREAK, GROUPS, Group, LULL, Mode, STAGES, Stage, TOUGHNESS, WAGES, WAVES,
};
use cartwright_script::prelude::*;

/// Toughness stops here, 500 times the first wave's, so that health can be worked out exactly.
const MAX_TOUGHNESS: u16 = 8000;
/// The countdown before the first wave, which waits until it is called.
pub const UNTIMED: u8 = u8::MAX;
/// Nobody waits long for a demonstration.
const DEMO_BREAK: u8 = 3;

pub struct Waves {
    pub herald: Kind,
    /// The wave that is on the field or else the next, from 0 to 9.
    round: Var,
    /// The same wave, counting through every map's.
    pub current: Var,
    /// Seconds until it sets out, or 0 once it has.
    pub countdown: Var,
    toughness: Var,
    /// For each group of a wave, its foe and how many, by wave of the campaign.
    groups: [(Table, Table); GROUPS],
    /// By wave of the campaign, the foe that the panel has a word on.
    pub noted: Table,
    growth: Table,
    spacing: Table,
    /// Sends out a group: takes its foe and how many.
    send: Script,
}

/// The foe of a wave that the player has known for the shortest time, or else its leader.
fn noteworthy(stage: &Stage, wave: &[Group]) -> Foe {
    let all = || STAGES.iter().flat_map(|stage| stage.waves).flatten();
    let first_met = |foe: &Foe| all().position(|(other, _)| other == foe);
    let foes = wave.iter().map(|(foe, _)| *foe);
    foes.max_by_key(|foe| (*foe == stage.boss(), first_met(foe)))
        .expect("a wave has a group")
}

impl Waves {
    pub fn declare(game: &mut GameBuilder) -> Waves {
        let herald = game.kind("herald").declare();
        let waves = || {
            STAGES
                .iter()
                .flat_map(|stage| stage.waves.map(|wave| (stage, wave)))
        };
        let groups = std::array::from_fn(|place| {
            let groups = || waves().map(|(_, wave)| *wave.get(place).unwrap_or(&(Foe::Goblin, 0)));
            (
                game.table(
                    &format!("group{place}_foe"),
                    groups().map(|(foe, _)| foe as u8),
                ),
                game.table(
                    &format!("group{place}_count"),
                    groups().map(|(_, count)| count),
                ),
            )
        });
        Waves {
            herald,
            round: game.var::<u8>("round", 0),
            current: game.var::<u8>("current_wave", 0),
            countdown: game.var::<u8>("countdown", 0),
            toughness: game.var::<u16>("toughness", 0),
            groups,
            noted: game.table(
                "wave_note",
                waves().map(|(stage, wave)| noteworthy(stage, wave) as u8),
            ),
            growth: game.table("map_growth", STAGES.iter().map(|stage| stage.growth)),
            spacing: game.table("foe_spacing", BESTIARY.iter().map(|foe| foe.spacing)),
            send: game.script("send_group"),
        }
    }

    /// Health, in sixteenths of the bestiary's.
    pub fn toughness(&self) -> Value {
        self.toughness.at_most(MAX_TOUGHNESS)
    }

    pub fn is_break(&self) -> Cond {
        self.countdown.ne(0)
    }
}

/// The foe and the count of each group of the current wave.
fn groups(battle: &Battle) -> [(Value, Value); GROUPS] {
    let groups = battle.waves.groups;
    groups.map(|(foe, count)| (foe.at(battle.waves.current), count.at(battle.waves.current)))
}

/// Ends the break, for a coin a second saved.
pub fn call(battle: &Battle) -> [Action; 2] {
    let Battle { world, waves, .. } = battle;
    [
        when(
            waves.countdown.ne(UNTIMED),
            trigger_state_change(world.gold.add(waves.countdown)),
        ),
        waves.countdown.set(0),
    ]
}

pub fn run(battle: &Battle) -> Vec<Action> {
    let Battle {
        world, waves, foe, ..
    } = battle;
    let is_endless = world.plays(Mode::Endless);
    // Past the tenth wave, the endless mode goes round again and grows by an eighth more each time.
    let growth =
        waves.growth.at(world.map) + choose(world.wave.ge(WAVES), waves.toughness() / 8, 0);
    let set_toughness = |toughness: Value| waves.toughness.set(toughness);
    let fight = actions![
        groups(battle).map(|group| waves.send.call(group)),
        repeat_while(
            foe.newest.exists() | foe.kind.count().ne(0),
            wait_frames(10)
        ),
    ];
    let harder = |step: Value| choose(world.plays(Mode::Hard), &step + (&step + 2) / 4, step);
    actions![
        waves.round.set(0),
        set_toughness(harder(TOUGHNESS.into())),
        waves.countdown.set(UNTIMED),
        forever(actions![
            take_a_break(battle),
            trigger_state_change(world.wave.add(1)),
            play_sound(world.audio.wave_start),
            battle.panel.mark(panel::HEAD | panel::WAVE),
            wait_frames(30),
            race([sequence(fight), powers::recharge(battle)]),
            wait_until(world.lives.ne(0)),
            if_else(
                &is_endless,
                world.keep_record(world.wave),
                when(
                    world.wave.eq(WAVES),
                    [wait_frames(60), win(), wait_frames(1)]
                ),
            ),
            trigger_state_change(world.gold.add(WAGES)),
            play_sound(world.audio.sale),
            set_toughness(waves.toughness() + harder(growth)),
            waves.round.set((waves.round + 1) % WAVES),
            waves
                .countdown
                .set(choose(starts_assault(battle), LULL, BREAK)),
        ]),
    ]
}

fn starts_assault(battle: &Battle) -> Cond {
    (battle.waves.round % ASSAULT).eq(0)
}

/// Lasts until the countdown runs out or the player calls the wave. Each assault has its own theme.
fn take_a_break(battle: &Battle) -> Vec<Action> {
    let Battle {
        world,
        waves,
        panel,
        ..
    } = battle;
    let second = [
        wait_frames(60),
        when(
            waves.countdown.ne(UNTIMED),
            [waves.countdown.sub(1), panel.mark(panel::CLOCK)],
        ),
    ];
    let turn = (world.map + waves.round / ASSAULT) % world.audio.battles.len();
    let themes = (0..).zip(world.audio.battles);
    let theme = themes.fold(switch(turn), |cases, (turn, theme)| {
        cases.case(turn, play_music(theme))
    });
    actions![
        when(starts_assault(battle), play_music(world.audio.calm)),
        waves.current.set(world.map * WAVES + waves.round),
        when(world.plays(Mode::Demo), waves.countdown.set(DEMO_BREAK)),
        panel.repaint(),
        race([wait_until(!waves.is_break()), forever(second)]),
        when(starts_assault(battle), theme.end()),
    ]
}

pub fn define_scripts(game: &mut GameBuilder, battle: &Battle) {
    let Battle {
        world,
        waves,
        foe,
        boss,
        routes,
        ..
    } = battle;
    let [species, count] = ["species", "count"].map(|name| game.arg::<u8>(waves.send, name));
    let turn = game.var::<u8>("road_turn", 0);
    let leg = battle.scratch;
    let summon = actions![
        leg.set(routes.first_leg(world, foes::flies(species), turn)),
        routes.go_to(leg),
        foe.summon.call((species, leg, routes.head_start.at(leg))),
    ];
    let send_one = actions![
        &summon,
        // A full field holds the wave back, so that no foe is lost.
        repeat_while(!foe.newest.exists(), actions![wait_frames(9), &summon]),
        when(foe.is_boss(species), boss.walker.set(foe.newest)),
        turn.add(1),
        wait_frames(waves.spacing.at(species)),
    ];
    game.define_script(waves.send, [turn.set(0), repeat(count, send_one)]);
}
