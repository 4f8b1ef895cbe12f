//! The player's hand. It answers every press in the frame in which it comes, and never waits.
//!
//! The battle stands still while a menu is open.

use super::field::ROAD;
use super::menus::{self, Command};
use super::shop::{self, Notice};
use super::{Battle, panel, powers, waves};
use crate::armoury::{Aim, Power};
use crate::maps::{COLUMNS, ROWS, centre};
use cartwright_script::prelude::*;
use cartwright_script::sound::{pause_music, resume_music};
use cartwright_script::speed::fast_forward;

pub const START: (u8, u8) = centre((7, 6));
/// The most ticks to a picture while B is held.
const HURRY: u8 = 3;

pub struct Cursor {
    pub kind: Kind,
    pub hand: RefVar,
}

impl Cursor {
    pub fn declare(game: &mut GameBuilder) -> Cursor {
        let kind = game.kind("cursor").never_flickers().declare();
        Cursor {
            kind,
            hand: game.ref_var("hand", kind),
        }
    }
}

pub fn run(battle: &Battle) -> [Action; 2] {
    let Battle {
        world,
        menus,
        maze,
        shop,
        panel,
        ..
    } = battle;
    let answer = [
        when(
            shop.notice.ne(Notice::None as u8),
            [
                shop.notice.set(Notice::None as u8),
                panel.mark(panel::DETAILS),
            ],
        ),
        if_else(menus.is_open(), work_menu(battle), work_field(battle)),
    ];
    [
        show(world.art.cursor, 0),
        every_frame([
            when(repeated(Buttons::ANY), answer),
            when(!held(Buttons::B) | menus.is_open(), fast_forward(1)),
            if_else(
                menus.is_open() | maze.is_unsure(),
                pause(battle.combatants()),
                resume(battle.combatants()),
            ),
        ]),
    ]
}

fn work_field(battle: &Battle) -> Vec<Action> {
    let Battle {
        world,
        field,
        menus,
        shop,
        tower,
        panel,
        waves,
        ..
    } = battle;
    let menu_of_cell = choose(
        shop.selected.exists(),
        tower.weapon.of(shop.selected) + menus::FIRST_TOWER,
        choose(field.here().lt(ROAD), menus::BUILD, menus::POWERS),
    );
    let open = |menu: Value| actions![menus.show(menu), play_sound(world.audio.confirm)];
    actions![
        steer(battle),
        when(pressed(Buttons::B), fast_forward(HURRY)),
        when(
            pressed(Buttons::SELECT),
            if_else(
                waves.is_break(),
                waves::call(battle),
                open(menus::POWERS.into())
            ),
        ),
        when(pressed(Buttons::A), open(menu_of_cell)),
        when(pressed(Buttons::START), pause_game(battle)),
        when(menus.is_open(), [shop.draw_cell.call(()), panel.repaint()]),
    ]
}

fn steer(battle: &Battle) -> Action {
    let Battle {
        world, shop, panel, ..
    } = battle;
    let ((left, top), (right, bottom)) = (centre((0, 0)), centre((COLUMNS - 1, ROWS - 1)));
    let step = |button, room: Cond, axis: Attr, by: i8| {
        when(
            repeated(button) & room,
            [axis.add(by), play_sound(world.audio.cursor)],
        )
    };
    let tell_of_tower = when(shop.selected.exists(), panel.mark(panel::DETAILS));
    when(
        repeated(Buttons::LEFT | Buttons::RIGHT | Buttons::UP | Buttons::DOWN),
        actions![
            &tell_of_tower,
            step(Buttons::LEFT, X.gt(left), X, -16),
            step(Buttons::RIGHT, X.lt(right), X, 16),
            step(Buttons::UP, Y.gt(top), Y, -16),
            step(Buttons::DOWN, Y.lt(bottom), Y, 16),
            shop::select_tower(battle),
            &tell_of_tower,
        ],
    )
}

fn pause_game(battle: &Battle) -> Vec<Action> {
    actions![
        battle.menus.show(menus::PAUSE),
        pause_music(),
        play_sound(battle.world.audio.pause)
    ]
}

fn work_menu(battle: &Battle) -> Vec<Action> {
    let Battle {
        world,
        menus,
        shop,
        panel,
        ..
    } = battle;
    let (first, last) = menus.ends();
    let item = menus.item;
    let browse = |button, to: Value| {
        when(
            repeated(button),
            [
                item.set(to),
                play_sound(world.audio.cursor),
                panel.mark(panel::DETAILS),
            ],
        )
    };
    let leave = actions![when(menus.is_pause(), resume_music()), menus.close(),];
    actions![
        browse(Buttons::LEFT, choose(item.eq(&first), &last, item - 1)),
        browse(Buttons::RIGHT, choose(item.eq(&last), &first, item + 1)),
        if_else(
            pressed(Buttons::A),
            accept(battle, &leave),
            if_else(
                pressed(Buttons::START) & !menus.is_pause(),
                actions![pause_game(battle), panel.repaint()],
                when(pressed(Buttons::B | Buttons::START), &leave),
            ),
        ),
        when(!menus.is_open(), panel.repaint()),
        shop.draw_cell.call(()),
    ]
}

fn accept(battle: &Battle, leave: &Vec<Action>) -> Action {
    let Battle {
        world,
        menus,
        shop,
        tower,
        panel,
        ..
    } = battle;
    let aim = tower.aim.of(shop.selected);
    let next_aim = [
        aim.set((&aim + 1) % Aim::ALL.len()),
        play_sound(world.audio.confirm),
        panel.mark(panel::DETAILS),
    ];
    let ask = actions![
        menus.show(menus::QUIT),
        play_sound(world.audio.confirm),
        panel.repaint()
    ];
    switch(menus.command())
        .case(Command::Buy as u8, shop.buy.call(menus.offer()))
        .case(Command::Aim as u8, next_aim)
        .case(Command::Sell as u8, shop::sell(battle))
        .case(Command::Meteor as u8, powers::cast(battle, Power::Meteor))
        .case(Command::Winter as u8, powers::cast(battle, Power::Winter))
        .case(Command::Resume as u8, leave)
        .case(Command::AskToQuit as u8, ask)
        .otherwise(enter_scene(world.scenes.atlas))
}
