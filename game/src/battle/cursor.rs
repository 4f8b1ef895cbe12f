//! The player's hand: moving over the field, the two menus, and the pause.
//!
//! The battle stands still while a menu is open.

use super::field::{self, FREE, TOWER};
use super::{Battle, shop};
use crate::armoury::{Aim, LEVELS, Tower};
use cartwright_script::prelude::*;

/// Open ground on every map.
pub const START: (u8, u8) = field::centre((8, 8));

/// The values of [`Cursor::menu`].
pub mod menu {
    pub const CLOSED: u8 = 0;
    /// Its choices are the four towers.
    pub const BUILD: u8 = 1;
    pub const TOWER: u8 = 2;
    pub const PAUSE: u8 = 3;

    // The choices of the tower menu.
    pub const UPGRADE: u8 = 0;
    pub const AIM: u8 = 1;
    pub const SELL: u8 = 2;
}

pub struct Cursor {
    pub kind: Kind,
    pub menu: Var,
    pub choice: Var,
    last_choice: Var,
    /// The build menu opens on the tower last built.
    favourite: Var,
    /// Where the menu was opened.
    pub position: (Var, Var),
}

impl Cursor {
    pub fn declare(game: &mut GameBuilder) -> Cursor {
        Cursor {
            kind: game.kind("cursor").never_flickers().declare(),
            menu: game.var::<u8>("menu", menu::CLOSED),
            choice: game.var::<u8>("choice", 0),
            last_choice: game.var::<u8>("last_choice", 0),
            favourite: game.var::<u8>("favourite", 0),
            position: (game.var::<u8>("menu_x", 0), game.var::<u8>("menu_y", 0)),
        }
    }
}

pub fn run(battle: &Battle) -> Action {
    let Battle {
        world,
        field,
        cursor,
        panel,
        ..
    } = battle;
    forever(actions![
        // The odd values of a cell are those with nothing to do on them.
        show(world.art.cursor, field.here() & 1),
        next_press(),
        if_else(
            pressed(Buttons::A | Buttons::START),
            open_menu(battle),
            steer(battle)
        ),
        when(
            cursor.menu.ne(menu::CLOSED),
            [
                pause(battle.combatants()),
                repeat_while(cursor.menu.ne(menu::CLOSED), work_menu(battle)),
                resume(battle.combatants()),
                panel.repaint(),
            ],
        ),
    ])
}

fn next_press() -> [Action; 2] {
    [wait_frames(1), wait_until(repeated(Buttons::ANY))]
}

fn steer(battle: &Battle) -> [Action; 4] {
    let ((left, top), (right, bottom)) = (field::centre((0, 0)), field::centre((15, 11)));
    let step = |button, room: Cond, axis: Attr, by: i8| {
        when(
            repeated(button) & room,
            [axis.add(by), play_sound(battle.world.audio.cursor)],
        )
    };
    [
        step(Buttons::LEFT, X.gt(left), X, -16),
        step(Buttons::RIGHT, X.lt(right), X, 16),
        step(Buttons::UP, Y.gt(top), Y, -16),
        step(Buttons::DOWN, Y.lt(bottom), Y, 16),
    ]
}

fn open_menu(battle: &Battle) -> Vec<Action> {
    let Battle {
        world,
        field,
        cursor,
        shop,
        ..
    } = battle;
    let open = |menu: u8, choice: Value, last_choice: u8| {
        [
            cursor.menu.set(menu),
            cursor.choice.set(choice),
            cursor.last_choice.set(last_choice),
            play_sound(world.audio.confirm),
        ]
    };
    actions![
        cursor.position.0.set(X),
        cursor.position.1.set(Y),
        shop.refusal.set(shop::refusal::NONE),
        if_else(
            pressed(Buttons::START),
            [cursor.menu.set(menu::PAUSE), play_sound(world.audio.pause)],
            switch(field.here())
                .case(
                    FREE,
                    open(
                        menu::BUILD,
                        cursor.favourite.into(),
                        Tower::ALL.len() as u8 - 1
                    )
                )
                .case(
                    TOWER,
                    actions![
                        shop::select_tower(battle),
                        open(menu::TOWER, menu::UPGRADE.into(), menu::SELL)
                    ]
                )
                .otherwise(play_sound(world.audio.refusal)),
        ),
    ]
}

/// Shows the open menu, and answers one press.
fn work_menu(battle: &Battle) -> Vec<Action> {
    let Battle {
        world,
        cursor,
        shop,
        panel,
        tower,
        ..
    } = battle;
    let close = cursor.menu.set(menu::CLOSED);
    let paused = [
        when(
            pressed(Buttons::START),
            [close.clone(), play_sound(world.audio.pause)],
        ),
        when(pressed(Buttons::SELECT), enter_scene(world.scenes.select)),
    ];
    let choosing = [
        if_else(pressed(Buttons::A), accept(battle), browse(battle)),
        when(pressed(Buttons::B), close),
    ];
    actions![
        if_else(
            cursor.menu.eq(menu::BUILD),
            [
                shop.offer.set(cursor.choice * LEVELS),
                show(world.art.ghosts, cursor.choice)
            ],
            shop.offer.set(tower.weapon.of(shop.selected) + 1),
        ),
        panel.repaint(),
        next_press(),
        shop.refusal.set(shop::refusal::NONE),
        if_else(cursor.menu.eq(menu::PAUSE), paused, choosing),
    ]
}

fn browse(battle: &Battle) -> [Action; 2] {
    let Cursor {
        choice,
        last_choice,
        ..
    } = battle.cursor;
    let click = play_sound(battle.world.audio.cursor);
    [
        when(
            repeated(Buttons::LEFT),
            [
                choice.set(choose(choice.eq(0), last_choice, choice - 1)),
                click.clone(),
            ],
        ),
        when(
            repeated(Buttons::RIGHT),
            [
                choice.set(choose(choice.eq(last_choice), 0, choice + 1)),
                click,
            ],
        ),
    ]
}

fn accept(battle: &Battle) -> Action {
    let Battle {
        world,
        cursor,
        shop,
        tower,
        ..
    } = battle;
    let aim = tower.aim.of(shop.selected);
    let next_aim = [
        aim.set(choose(aim.eq(Aim::Weakest as u8), 0, &aim + 1)),
        play_sound(world.audio.confirm),
    ];
    let close_unless_refused = when(
        shop.refusal.eq(shop::refusal::NONE),
        cursor.menu.set(menu::CLOSED),
    );
    if_else(
        cursor.menu.eq(menu::BUILD),
        [
            cursor.favourite.set(cursor.choice),
            shop.build.call(()),
            close_unless_refused.clone(),
        ],
        switch(cursor.choice)
            .case(menu::UPGRADE, [shop.upgrade.call(()), close_unless_refused])
            .case(menu::AIM, next_aim)
            .otherwise(actions![shop::sell(battle), cursor.menu.set(menu::CLOSED)]),
    )
}
