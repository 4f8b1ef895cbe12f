//! A foe's life: it marches and suffers, both at once, until it gets in or dies.

use super::flares::Burst;
use super::routes::IN_MAZE;
use super::{Battle, maze};
use crate::armoury::{self, Effect, MINT, MINT_PAYS};
use crate::art::{WALKS, WOUNDS};
use crate::bestiary::{BESTIARY, BOSS_TOLL, Foe, HEALING_RADIUS, OOZE_BROOD, Stats};
use cartwright_script::prelude::*;

const MAX_FOES: u8 = 24;

/// A foe takes stock of itself once in this many frames. Ailments are counted in these rounds.
const ROUND: u8 = 4;
const CHILL_ROUNDS: u8 = 30;
/// A foe with more chill than [`CHILL_ROUNDS`] is frozen.
const FREEZE_ROUNDS: u8 = CHILL_ROUNDS + 11;
const WINTER_ROUNDS: u8 = CHILL_ROUNDS + 45;
/// Poison bites on every fourth of its rounds.
const POISON_ROUNDS: u8 = 20;
const POISON_BITE: u8 = 5;
/// Frames from one of a shaman's cures to the next.
const HEALING_PERIOD: u8 = 64;

// The values of `Foes::news`: what has happened that its look does not show yet.
const NO_NEWS: u8 = 0;
const CHANGED: u8 = 1;
pub const STRUCK: u8 = 2;

/// Where a boss comes in lists of the ordinary foes.
const BOSS_ROW: u8 = Foe::ORDINARY.len() as u8;
// The frames of a row of `foes-hit.png`.
const FLASH: u8 = 0;
const FROZEN: u8 = 1;
const HIT_LOOKS: u8 = 2;
/// The frame of `spoils.png` before the one for a single coin.
const NO_COINS: u8 = 1;

/// One kind stands for every foe, so that they share one pool.
pub struct Foes {
    pub kind: Kind,
    /// Its row in the bestiary.
    pub species: Attr,
    pub health: Attr,
    pub shield: Attr,
    pub speed: Attr,
    /// How near the keep it has come.
    pub progress: Attr,
    pub leg: Attr,
    pub news: Attr,
    pub chill: Attr,
    poison: Attr,
    /// The foe last summoned, or nobody if the field was full.
    pub newest: RefVar,
    /// Set when armour or a shield turns a blow.
    pub clinked: Var,
    /// The health that this wave's foes set out with: each ordinary one's, and then the boss's.
    full: Array,
    stats: Columns,
    /// Puts a foe where the caller stands: takes its species, its leg and its progress.
    pub summon: Script,
    /// Deals a blow: takes the victim, the damage and an [`Effect`].
    pub hurt: Script,
    /// Gives the running foe the look of its wounds and its news.
    dress: Script,
}

/// The bestiary, as a table for each column.
struct Columns {
    health: Table,
    speed: Table,
    armour: Table,
    shield: Table,
    bounty: Table,
    boss: Table,
    most_chill: Table,
    look: Table,
}

impl Foes {
    pub fn declare(game: &mut GameBuilder) -> Foes {
        let kind = game.kind("foe").max(MAX_FOES).declare();
        let rows = || (0_u8..).zip(&BESTIARY);
        let most_chill = rows().map(|(row, stats)| match stats.boss {
            _ if row == Foe::Yeti as u8 => 0,
            true => CHILL_ROUNDS,
            false => u8::MAX,
        });
        let most_chill = game.table("foe_most_chill", most_chill);
        let first = Foe::ORDINARY[0] as u8;
        let look = rows().map(|(row, stats)| if stats.boss { BOSS_ROW } else { row - first });
        let look = game.table("foe_look", look);
        let mut column =
            |name, entry: fn(&Stats) -> u16| game.table(name, BESTIARY.iter().map(entry));
        let stats = Columns {
            health: column("foe_health", |foe| foe.health),
            speed: column("foe_speed", |foe| foe.speed.into()),
            armour: column("foe_armour", |foe| foe.armour.into()),
            shield: column("foe_shield", |foe| foe.shield.into()),
            bounty: column("foe_bounty", |foe| foe.bounty.into()),
            boss: column("foe_is_boss", |foe| foe.boss.into()),
            most_chill,
            look,
        };
        Foes {
            kind,
            species: game.attr::<u8>(kind, "species", 0),
            health: game.attr::<u16>(kind, "health", 0),
            shield: game.attr::<u8>(kind, "shield", 0),
            speed: game.attr::<u8>(kind, "speed", 0),
            progress: game.attr::<u16>(kind, "progress", 0),
            leg: game.attr::<u8>(kind, "leg", 0),
            news: game.attr::<u8>(kind, "news", NO_NEWS),
            chill: game.attr::<u8>(kind, "chill", 0),
            poison: game.attr::<u8>(kind, "poison", 0),
            newest: game.ref_var("newest", kind),
            clinked: game.var::<u8>("clinked", 0),
            full: game.array::<u16>("full_health", BOSS_ROW as u16 + 1, 0),
            stats,
            summon: game.script("summon"),
            hurt: game.script("hurt"),
            dress: game.script_for(kind, "dress"),
        }
    }

    pub fn is_boss(&self, species: impl Into<Value>) -> Cond {
        self.stats.boss.at(species).ne(0)
    }

    /// The living foes in a radius, from a row of the bestiary on.
    pub fn in_reach(&self, radius: impl Into<Value>, first: impl Into<Value>) -> Search {
        self.kind
            .within(radius)
            .filter(self.species.ge(first) & self.health.ne(0))
    }
}

pub fn flies(species: impl Into<Value>) -> Cond {
    let species = species.into();
    species.lt(Foe::FIRST_WALKER as u8) & species.ge(Foe::FIRST_FLIER as u8)
}

/// The health that a foe of this wave sets out with.
pub fn full_health(battle: &Battle, species: impl Into<Value>) -> Place {
    battle.foe.full.at(battle.foe.stats.look.at(species))
}

pub fn define_scripts(game: &mut GameBuilder, battle: &Battle) {
    define_summon(game, battle);
    define_hurt(game, battle);
    define_dress(game, battle);
}

fn define_summon(game: &mut GameBuilder, battle: &Battle) {
    let foe = &battle.foe;
    let [species, leg] = ["species", "leg"].map(|name| game.arg::<u8>(foe.summon, name));
    let progress = game.arg::<u16>(foe.summon, "progress");
    let recruit = foe
        .kind
        .spawn()
        .with(foe.species, species)
        .with(foe.health, full_health(battle, species))
        .with(foe.shield, foe.stats.shield.at(species))
        .with(foe.speed, foe.stats.speed.at(species))
        .with(foe.leg, leg)
        .with(foe.progress, progress)
        .remember_in(foe.newest);
    let life = actions![
        foe.dress.call(()),
        race([march(battle), suffer(battle)]),
        die(battle),
    ];
    let health = foe.stats.health.at(species) * battle.waves.toughness() / 16;
    game.define_script(
        foe.summon,
        [full_health(battle, species).set(health), recruit.run(life)],
    );
}

fn define_hurt(game: &mut GameBuilder, battle: &Battle) {
    let foe = &battle.foe;
    let victim = game.ref_arg(foe.hurt, "victim", foe.kind);
    let damage = game.arg::<u16>(foe.hurt, "damage");
    let effect = game.arg::<u8>(foe.hurt, "effect");
    let [health, shield, news, chill, poison] =
        [foe.health, foe.shield, foe.news, foe.chill, foe.poison].map(|attr| attr.of(victim));
    let armour = foe.stats.armour.at(foe.species.of(victim));
    let clink = [foe.clinked.set(1), news.set(CHANGED)];
    // A fresh dose keeps the beat of the bites.
    let envenom = poison.set((&poison & 3) + POISON_ROUNDS);
    let wound = [
        if_else(
            armour.eq(0) | effect.eq(Effect::Pierce as u8),
            [health.sub(damage), news.set(STRUCK)],
            actions![health.sub((damage >> &armour).at_least(1)), clink.clone()],
        ),
        switch(effect)
            .case(
                Effect::Poison as u8,
                when(foe.species.of(victim).ne(Foe::Wraith as u8), envenom),
            )
            .case(Effect::Chill as u8, chill.set(max(&chill, CHILL_ROUNDS)))
            .case(Effect::Freeze as u8, chill.set(max(&chill, FREEZE_ROUNDS)))
            .end(),
    ];
    // The blow that breaks a shield leaves a scratch, and only an unhurt warden shows its shield.
    let parry = actions![shield.sub(1), when(shield.eq(0), health.sub(1)), clink];
    game.define_script(foe.hurt, if_else(shield.eq(0), wound, parry));
}

fn define_dress(game: &mut GameBuilder, battle: &Battle) {
    let Battle { world, foe, .. } = battle;
    let (row, full) = (
        foe.stats.look.at(foe.species),
        full_health(battle, foe.species),
    );
    let walk = battle.scratch;
    let deepen = |most: Value| when(foe.health.le(most), walk.add(1));
    let walking = [
        walk.set(choose(foe.chill.eq(0), 0, WOUNDS) + foe.health.lt(&full).to_value()),
        deepen(&full >> 1),
        deepen(&full >> 2),
        show(world.art.foes, &row * WALKS + walk),
    ];
    let still = |frame| show(world.art.foes_hit, &row * HIT_LOOKS + frame);
    let unstruck = if_else(foe.chill.gt(CHILL_ROUNDS), still(FROZEN), walking);
    game.define_script(
        foe.dress,
        when(
            !foe.is_boss(foe.species),
            if_else(foe.news.eq(STRUCK), still(FLASH), unstruck),
        ),
    );
}

fn march(battle: &Battle) -> Action {
    let Battle {
        world,
        foe,
        field,
        routes,
        ..
    } = battle;
    let pace = counting(foe.speed, foe.progress);
    let along_the_road = move_toward(routes.end(foe.leg), pace.clone());
    let come_round_again = actions![
        trigger_state_change(world.lives.sub(BOSS_TOLL)),
        foe.leg.set(routes.first_leg(world, flies(foe.species), 0)),
        foe.progress.set(routes.head_start.at(foe.leg)),
        routes.go_to(foe.leg),
    ];
    let get_in = [
        play_sound(world.audio.leak),
        battle.flare.burst(Burst::Fire),
        if_else(
            foe.is_boss(foe.species),
            come_round_again,
            [trigger_state_change(world.lives.sub(1)), despawn()],
        ),
    ];
    let (keep_x, keep_y) = field.keep(world);
    forever([
        if_else(
            foe.leg.eq(IN_MAZE),
            maze::step(battle, pace),
            along_the_road,
        ),
        foe.leg.set(routes.next.at(foe.leg)),
        // One that is killed on the threshold has not got in.
        when(X.eq(keep_x) & Y.eq(keep_y) & foe.health.ne(0), get_in),
    ])
}

/// Ends when the foe has no health left.
fn suffer(battle: &Battle) -> Action {
    let foe = &battle.foe;
    let speed = foe.stats.speed.at(foe.species);
    let thaw = [
        foe.chill
            .set(min(foe.chill - 1, foe.stats.most_chill.at(foe.species))),
        foe.speed.set(choose(
            foe.chill.eq(0),
            &speed,
            choose(foe.chill.le(CHILL_ROUNDS), (&speed + 1) / 2, 0),
        )),
        when(
            foe.chill.eq(0) | foe.chill.eq(CHILL_ROUNDS),
            foe.news.set(max(foe.news, CHANGED)),
        ),
    ];
    let fester = [
        foe.poison.sub(1),
        when(
            (foe.poison & 3).eq(0),
            [foe.health.sub(POISON_BITE), foe.news.set(STRUCK)],
        ),
    ];
    let show_news = [foe.dress.call(()), foe.news.sub(1)];
    let is_time_to_heal = (frame_number() % HEALING_PERIOD).lt(ROUND);
    repeat_while(
        foe.health.ne(0),
        [
            when(foe.chill.ne(0), thaw),
            when(foe.poison.ne(0), fester),
            when(
                foe.species.eq(Foe::Shaman as u8) & is_time_to_heal,
                heal(battle),
            ),
            when(foe.news.ne(NO_NEWS), show_news),
            wait_frames(ROUND),
        ],
    )
}

/// Restores some health to the weakest foe near the running shaman.
fn heal(battle: &Battle) -> Vec<Action> {
    let Battle {
        world,
        foe,
        flare,
        waves,
        ..
    } = battle;
    let patient = battle.tower.target;
    let near = foe.in_reach(HEALING_RADIUS, Foe::FIRST_FLIER as u8);
    let full = full_health(battle, foe.species.of(patient));
    let health = foe.health.of(patient);
    actions![
        patient.set(near.lowest(foe.health)),
        when(
            health.lt(&full) & patient.exists(),
            [
                health.set(min(&health + waves.toughness(), full)),
                foe.news.of(patient).set(CHANGED),
                flare.cure((patient.x(), patient.y() - 8), &world.art),
                play_sound(world.audio.cure),
            ],
        ),
    ]
}

/// Freezes every foe that can be, and chills the bosses.
pub fn freeze_all(battle: &Battle) -> Action {
    let foe = &battle.foe;
    for_each(
        foe.kind,
        [foe.chill.set(WINTER_ROUNDS), foe.news.set(CHANGED)],
    )
}

fn die(battle: &Battle) -> Vec<Action> {
    let Battle {
        world, foe, tower, ..
    } = battle;
    let prize = battle.scratch;
    let mints = tower
        .kind
        .within(armoury::stats(MINT).range)
        .filter(tower.weapon.eq(MINT));
    let slime = || {
        let child = foe.summon.call((Foe::Slime as u8, foe.leg, foe.progress));
        sequence([child, wait_frames(9)])
    };
    let rise = || sequence([Y.sub(2), wait_frames(6)]);
    actions![
        // A boss's body makes its own exit.
        when(
            foe.is_boss(foe.species),
            [
                trigger_state_change(world.gold.add(foe.stats.bounty.at(foe.species))),
                despawn()
            ],
        ),
        play_sound(world.audio.foe_death),
        animate(world.art.spoils, 0..2, 4),
        when(
            foe.species.eq(Foe::Ooze as u8),
            (0..OOZE_BROOD).map(|_| slime())
        ),
        prize.set(foe.stats.bounty.at(foe.species) + choose(mints.count().eq(0), 0, MINT_PAYS)),
        trigger_state_change(world.gold.add(prize)),
        show(world.art.spoils, prize + NO_COINS),
        (0..4).map(|_| rise()),
        despawn(),
    ]
}
