//! The three lines below the field, and the ring that shows a tower's range.
//!
//! Other scripts change variables and ask for a repaint, which takes a frame a line: the console can
//! write no more.

use super::Battle;
use super::cursor::menu;
use super::field::MAZE;
use super::shop::refusal;
use crate::armoury::{ARMOURY, Aim};
use crate::bestiary::Foe;
use crate::world::mode;
use cartwright_script::prelude::*;

const TOP: u8 = 26;
const MIDDLE: u8 = 27;
const BOTTOM: u8 = 28;
const WIDTH: usize = 30;

/// Long enough for any repaint.
pub const PAINT_FRAMES: u8 = 8;

const BUILD_CHOICES: &str = " BALLISTA  CANNON  FROST  BEAM";
const TOWER_CHOICES: &str = " UPGRADE  AIM:           SELL";

pub struct Panel {
    pub kind: Kind,
    stale: Var,
    /// The group that the roster has got to, and where it goes.
    group: Attr,
    column: Attr,
    /// Where the pointer goes for each choice.
    build_columns: Table,
    tower_columns: Table,
}

impl Panel {
    pub fn declare(game: &mut GameBuilder) -> Panel {
        let kind = game.kind("panel").declare();
        Panel {
            kind,
            stale: game.var::<u8>("panel_is_stale", 0),
            group: game.attr::<u8>(kind, "group", 0),
            column: game.attr::<u8>(kind, "column", 0),
            build_columns: game.table("build_menu_column", [1, 11, 19, 26]),
            tower_columns: game.table("tower_menu_column", [1, 10, 25]),
        }
    }

    pub fn repaint(&self) -> Action {
        self.stale.set(1)
    }
}

pub fn show_countdown(battle: &Battle) -> Action {
    number(battle.world.art.font, battle.waves.countdown, (2, TOP), 2)
}

pub fn run(battle: &Battle) -> Action {
    let panel = &battle.panel;
    forever(actions![
        wait_until(panel.stale.ne(0)),
        panel.stale.set(0),
        show_range(battle),
        wait_frames(1),
        top_line(battle),
        wait_frames(1),
        middle_line(battle),
        wait_frames(1),
        bottom_line(battle),
    ])
}

/// Fills a row. Blanking it first would be twice the work for the console.
#[track_caller]
fn line(battle: &Battle, words: &str, row: u8) -> Action {
    text(battle.world.art.font, format!("{words:WIDTH$}"), (1, row))
}

#[track_caller]
fn centred_line(battle: &Battle, words: &str, row: u8) -> Action {
    line(battle, &format!("{words:^WIDTH$}"), row)
}

/// A switch with a line of text for each value.
fn one_of<'a>(
    battle: &Battle,
    value: impl Into<Value>,
    lines: impl IntoIterator<Item = (u8, &'a str)>,
    at: (impl Into<Value> + Clone, u8),
    width: usize,
) -> Switch {
    let write = |words| text(battle.world.art.font, format!("{words:width$}"), at.clone());
    lines
        .into_iter()
        .fold(switch(value), |cases, (value, words)| {
            cases.case(value, write(words))
        })
}

fn show_range(battle: &Battle) -> Vec<Action> {
    let Battle {
        world,
        cursor,
        tower,
        shop,
        ..
    } = battle;
    // From the two lowest rows, the ring is cut short of the panel.
    let cut = (Y / 16).at_least(9) - 9;
    let ring = |weapon: Value| {
        show(
            world.art.ring,
            tower.stats.range.at(weapon) / 8 - 4 + &cut * 4,
        )
    };
    actions![
        X.set(cursor.position.0),
        Y.set(cursor.position.1),
        switch(cursor.menu)
            .case(menu::BUILD, ring(shop.offer.into()))
            .case(menu::TOWER, ring(tower.weapon.of(shop.selected).into()))
            .otherwise(hide()),
    ]
}

fn top_line(battle: &Battle) -> Action {
    let Battle {
        world,
        cursor,
        panel,
        tower,
        shop,
        waves,
        ..
    } = battle;
    let pointer = |columns: Table| text(world.art.font, ">", (columns.at(cursor.choice), TOP));
    let aims = Aim::ALL.map(|aim| (aim as u8, aim.name()));
    let aim = one_of(battle, tower.aim.of(shop.selected), aims, (15, TOP), 0).end();
    let news = if_else(
        waves.countdown.ne(0),
        [
            line(battle, "◷   SELECT:CALL EARLY FOR GOLD", TOP),
            show_countdown(battle),
        ],
        line(battle, "NOW ATTACKING", TOP),
    );
    switch(cursor.menu)
        .case(
            menu::BUILD,
            [
                line(battle, BUILD_CHOICES, TOP),
                pointer(panel.build_columns),
            ],
        )
        .case(
            menu::TOWER,
            [
                line(battle, TOWER_CHOICES, TOP),
                aim,
                pointer(panel.tower_columns),
            ],
        )
        .case(menu::PAUSE, centred_line(battle, "PAUSED", TOP))
        .otherwise(news)
}

fn middle_line(battle: &Battle) -> Action {
    let Battle {
        world,
        cursor,
        tower,
        shop,
        ..
    } = battle;
    let figure = |table: Table, weapon: &Value, column: u8| {
        number(world.art.font, table.at(weapon), (column, MIDDLE), 2)
    };
    let (offer, owned) = (shop.offer.into(), tower.weapon.of(shop.selected).into());
    let blank = world.art.erase(MIDDLE);
    let stats = &tower.stats;
    let new_tower = [
        line(battle, "COST $    POWER     RANGE", MIDDLE),
        figure(stats.cost, &offer, 7),
        figure(stats.damage, &offer, 17),
        figure(stats.range, &offer, 27),
    ];
    let upgrade = [
        line(battle, "$    POWER   >    RANGE   >", MIDDLE),
        figure(stats.cost, &offer, 2),
        figure(stats.damage, &owned, 12),
        figure(stats.damage, &offer, 15),
        figure(stats.range, &owned, 25),
        figure(stats.range, &offer, 28),
    ];
    let refund = [
        line(battle, "REFUND $", MIDDLE),
        number(world.art.font, shop.refund.at(&owned), (9, MIDDLE), 3),
    ];
    let tower_menu = switch(cursor.choice)
        .case(
            menu::UPGRADE,
            if_else(
                shop.offers_no_upgrade(),
                line(battle, "TOP LEVEL", MIDDLE),
                upgrade,
            ),
        )
        .case(
            menu::AIM,
            line(battle, "WHICH FOE IN RANGE TO SHOOT", MIDDLE),
        )
        .otherwise(refund);
    switch(cursor.menu)
        .case(menu::BUILD, new_tower)
        .case(menu::TOWER, tower_menu)
        .case(menu::PAUSE, &blank)
        .otherwise(actions![&blank, roster(battle)])
}

/// Lists the groups of the current wave.
fn roster(battle: &Battle) -> [Action; 3] {
    let Battle {
        world,
        waves,
        panel,
        ..
    } = battle;
    let names = [
        (Foe::Goblin as u8, "gGOBLIN"),
        (Foe::Imp as u8, "iIMP"),
        (Foe::Knight as u8, "kKNIGHT"),
        (Foe::Bat as u8, "vBAT"),
        (Foe::Slime as u8, "sSLIME"),
    ];
    let at = (panel.column, MIDDLE);
    let list_group = [
        wait_frames(1),
        number(world.art.font, waves.groups.count.at(panel.group), at, 2),
        panel.column.add(2),
        one_of(battle, waves.groups.foe.at(panel.group), names, at, 0).otherwise(text(
            world.art.font,
            "xBOSS",
            at,
        )),
        panel.column.add(8),
        panel.group.add(1),
    ];
    [
        panel.column.set(1),
        panel.group.set(waves.first_group.at(waves.current)),
        // The wave may change meanwhile, so the count of columns is what keeps it on the line.
        repeat_while(
            panel.group.lt(waves.first_group.at(waves.current + 1)) & panel.column.lt(31),
            list_group,
        ),
    ]
}

fn bottom_line(battle: &Battle) -> Action {
    let Battle {
        world,
        cursor,
        shop,
        ..
    } = battle;
    let refusals = [
        (refusal::TOO_DEAR, "NOT ENOUGH GOLD!"),
        (refusal::NO_TOWER_LEFT, "16 TOWERS AT MOST!"),
        (refusal::CELL_TAKEN, "A FOE IS IN THE WAY!"),
        (refusal::BLOCKS_THE_WAY, "FOES NEED A WAY TO THE KEEP!"),
    ];
    let blurbs = (0..).zip(ARMOURY.iter().map(|weapon| weapon.blurb));
    let has_offer =
        cursor.menu.eq(menu::BUILD) | cursor.choice.eq(menu::UPGRADE) & !shop.offers_no_upgrade();
    let advice = if_else(
        has_offer,
        one_of(battle, shop.offer, blurbs, (1, BOTTOM), WIDTH).end(),
        line(battle, "A:CHOOSE  B:BACK", BOTTOM),
    );
    let help = if_else(
        world.mode.eq(mode::DEMO),
        centred_line(battle, "DEMO - PRESS START", BOTTOM),
        tip(battle),
    );
    switch(cursor.menu)
        .case(menu::CLOSED, help)
        .case(
            menu::PAUSE,
            centred_line(battle, "START:RESUME  SELECT:QUIT", BOTTOM),
        )
        .otherwise(one_of(battle, shop.refusal, refusals, (1, BOTTOM), WIDTH).otherwise(advice))
}

/// A word on the foe that leads the wave. Goblins need none, so they make room for the controls.
fn tip(battle: &Battle) -> Action {
    let Battle { world, waves, .. } = battle;
    let leader = waves.groups.foe.at(waves.first_group.at(waves.current));
    let tips = [
        (Foe::Imp as u8, "IMPS RUN: FROST SLOWS THEM"),
        (Foe::Knight as u8, "ARMOUR: ONLY BEAMS PIERCE IT"),
        (Foe::Bat as u8, "CANNONS CANNOT HIT BATS"),
        (Foe::Slime as u8, "SLIMES SWARM: USE CANNONS"),
    ];
    let basics = if_else(
        world.map.eq(MAZE),
        line(battle, "TOWERS BLOCK: FILL THE GAPS", BOTTOM),
        line(battle, "A:BUILD/UPGRADE    START:PAUSE", BOTTOM),
    );
    one_of(battle, leader, tips, (1, BOTTOM), WIDTH)
        .case(Foe::Goblin as u8, basics)
        .otherwise(line(battle, "IT RETURNS UNTIL IT IS SLAIN", BOTTOM))
}
