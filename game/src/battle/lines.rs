//! What the panel's three lines say.

use super::menus::{self, Command};
use super::panel::{self, BOTTOM, MIDDLE, TOP};
use super::shop::Notice;
use super::towers::UNBUILT;
use super::{Battle, boss, hud, waves, wording};
use crate::armoury::{self, Aim, Family, MAX_TOWERS, Power, Rank};
use crate::art::LEFT;
use crate::bestiary::BESTIARY;
use crate::campaign::{Mode, STAGES};
use cartwright_script::prelude::*;

/// A price, in red if the player has less.
fn price(battle: &Battle, cost: Value, at: (u8, u8)) -> Action {
    let world = battle.world;
    let write = |font| number(font, &cost, at, 2);
    if_else(
        world.gold.lt(&cost),
        write(world.art.red_font),
        write(world.art.font),
    )
}

/// The open menu, or the boss's health, or the news of the waves.
pub fn head(battle: &Battle) -> Action {
    let Battle {
        world,
        menus,
        tower,
        boss,
        waves,
        ..
    } = battle;
    let art = &world.art;
    let all = menus::all();
    let redden = |(family, column): (Family, u8)| {
        let cost = armoury::stats(family.weapon(Rank::First)).cost;
        when(
            world.gold.lt(cost),
            text(art.red_font, cost.to_string(), (column + 2, TOP)),
        )
    };
    let prices = Family::ALL
        .into_iter()
        .zip(menus::columns(&all[0]))
        .map(redden);
    let shop_front = actions![
        prices,
        text(art.font, format!("♜  /{MAX_TOWERS}"), (LEFT + 22, TOP)),
        number(
            art.font,
            tower.kind.filter(tower.is_built()).count(),
            (LEFT + 23, TOP),
            2
        ),
    ];
    let lines = (menus::BUILD..).zip(all.iter().map(|items| menus::line(items)));
    let menu = actions![
        art.one_of(menus.open, lines, (LEFT, TOP)).end(),
        when(menus.open.eq(menus::BUILD), shop_front),
        panel::point(battle),
    ];
    let bosses = (0..).zip(
        STAGES
            .iter()
            .map(|stage| format!("☠{}", stage.boss().stats().name)),
    );
    let news = if_else(
        waves.is_break(),
        if_else(
            waves.countdown.eq(waves::UNTIMED),
            art.line("NEXT WAVE       SELECT:BEGIN", TOP),
            art.line("NEXT IN     SELECT:CALL FOR$", TOP),
        ),
        if_else(
            boss.walker.exists(),
            art.one_of(world.map, bosses, (LEFT, TOP)).end(),
            art.line("SELECT:POWERS   HOLD B:HURRY", TOP),
        ),
    );
    let idle = if_else(
        world.plays(Mode::Demo),
        art.headline("DEMO - PRESS START", TOP),
        [news, clock(battle)],
    );
    if_else(menus.is_open(), menu, idle)
}

pub fn clock(battle: &Battle) -> Action {
    let Battle {
        world,
        menus,
        boss,
        waves,
        ..
    } = battle;
    let art = &world.art;
    when(
        !menus.is_open() & !world.plays(Mode::Demo),
        if_else(
            waves.is_break(),
            when(
                waves.countdown.ne(waves::UNTIMED),
                number(art.font, waves.countdown, (LEFT + 8, TOP), 2),
            ),
            when(
                boss.walker.exists(),
                hud::bar(art, boss.notches, boss::NOTCHES / 2, (LEFT + 8, TOP)),
            ),
        ),
    )
}

/// The last two lines, each by itself.
pub fn details(battle: &Battle) -> [Action; 2] {
    let Battle {
        world, menus, shop, ..
    } = battle;
    let notices = [
        (Notice::TooDear, "NOT ENOUGH GOLD!"),
        (Notice::NoTowerLeft, "16 TOWERS AT MOST!"),
        (Notice::FoeInTheWay, "A FOE IS IN THE WAY!"),
        (Notice::BlocksTheWay, "FOES NEED A WAY TO THE KEEP!"),
        (Notice::NotReady, "IT IS NOT READY YET!"),
        (Notice::NoFoes, "WAIT FOR THE FOES!"),
    ];
    let notices = notices.map(|(notice, words)| (notice as u8, words));
    let (item, tower, wave) = (
        describe_item(battle),
        describe_tower(battle),
        describe_wave(battle),
    );
    let [middle, bottom] = [0, 1].map(|line| {
        let idle = if_else(shop.selected.exists(), &tower[line], &wave[line]);
        if_else(menus.is_open(), &item[line], idle)
    });
    [
        world
            .art
            .one_of(shop.notice, notices, (LEFT, MIDDLE))
            .otherwise(middle),
        when(shop.notice.eq(Notice::None as u8), bottom),
    ]
}

/// The line about a weapon, from a function that writes it for any.
fn of_weapon(battle: &Battle, weapon: Value, words: fn(u8) -> String, row: u8) -> Action {
    let lines = (0..UNBUILT).map(|weapon| (weapon, words(weapon)));
    battle.world.art.one_of(weapon, lines, (LEFT, row)).end()
}

fn describe_tower(battle: &Battle) -> [Action; 2] {
    let Battle {
        world, tower, shop, ..
    } = battle;
    let weapon = || tower.weapon.of(shop.selected).into();
    let shoots = tower
        .stats
        .delivery
        .at(weapon())
        .ne(armoury::Delivery::Rally as u8);
    let rallied = text(world.art.font, "sRALLIED", (LEFT + 20, MIDDLE));
    [
        sequence([
            of_weapon(battle, weapon(), wording::title, MIDDLE),
            when(shoots & tower.zeal.of(shop.selected).ne(0), rallied),
        ]),
        of_weapon(battle, weapon(), wording::stats, BOTTOM),
    ]
}

/// Lists the groups of the current wave, with a word on one of them.
fn describe_wave(battle: &Battle) -> [Action; 2] {
    let Battle {
        world,
        waves,
        panel,
        ..
    } = battle;
    let tips = (0..).zip(BESTIARY.iter().map(|foe| foe.tip)).skip(1);
    [
        panel.rosters.print(waves.current, (LEFT, MIDDLE)),
        world
            .art
            .one_of(waves.noted.at(waves.current), tips, (LEFT, BOTTOM))
            .end(),
    ]
}

fn describe_item(battle: &Battle) -> [Action; 2] {
    let Battle {
        world,
        menus,
        tower,
        shop,
        powers,
        ..
    } = battle;
    let art = &world.art;
    let cost = tower.stats.cost.at(menus.offer());
    let offer = [
        of_weapon(battle, menus.offer(), wording::offer, MIDDLE),
        when(
            menus.open.ne(menus::BUILD),
            price(battle, cost, (LEFT + 1, MIDDLE)),
        ),
    ];
    let aims = Aim::ALL.map(|aim| (aim as u8, format!("SHOOTS THE {} FOE", aim.name())));
    let refund = shop.refund.at(tower.weapon.of(shop.selected));
    let sale = [
        art.line("IT SELLS FOR $", MIDDLE),
        number(art.font, refund, (LEFT + 14, MIDDLE), 3),
    ];
    let readiness = |power: Power| {
        let wait = powers.wait(power);
        let waiting = [
            art.line("READY IN    SECONDS", MIDDLE),
            number(art.red_font, wait, (LEFT + 9, MIDDLE), 2),
        ];
        if_else(wait.eq(0), art.line("READY", MIDDLE), waiting)
    };
    let figures = switch(menus.command())
        .case(Command::Buy as u8, offer)
        .case(
            Command::Aim as u8,
            art.one_of(tower.aim.of(shop.selected), aims, (LEFT, MIDDLE))
                .end(),
        )
        .case(Command::Sell as u8, sale)
        .case(Command::Meteor as u8, readiness(Power::Meteor))
        .case(Command::Winter as u8, readiness(Power::Winter));

    let advice = [
        (Command::Aim as u8, "A:CHANGE   B:BACK"),
        (Command::Sell as u8, "A:SELL   B:BACK"),
        (Command::Meteor as u8, "BURNS ALL FOES IN THE RING"),
        (Command::Winter as u8, "FREEZES FOES FOR 3 SECONDS"),
    ];
    let blurb = of_weapon(
        battle,
        menus.offer(),
        |weapon| armoury::stats(weapon).blurb.into(),
        BOTTOM,
    );
    let paused = if_else(
        menus.open.eq(menus::QUIT),
        art.line("GIVE UP THIS BATTLE?", BOTTOM),
        art.line("PAUSED", BOTTOM),
    );
    let advice = art.one_of(menus.command(), advice, (LEFT, BOTTOM));
    [
        figures.end(),
        advice.case(Command::Buy as u8, blurb).otherwise(paused),
    ]
}
