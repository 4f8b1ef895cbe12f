//! What each menu offers. They are plain data, laid end to end in tables.

use crate::armoury::{self, ARMOURY, Delivery, Family, Rank};
use crate::art::LEFT;
use cartwright_script::prelude::*;

// The values of `Menus::open`. Each weapon's own menu follows these.
pub const CLOSED: u8 = 0;
pub const BUILD: u8 = 1;
pub const POWERS: u8 = 2;
pub const PAUSE: u8 = 3;
pub const QUIT: u8 = 4;
pub const FIRST_TOWER: u8 = 5;

/// What accepting an item does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    /// Builds or upgrades to the item's weapon.
    Buy,
    Aim,
    Sell,
    Meteor,
    Winter,
    Resume,
    AskToQuit,
    Quit,
}

pub struct Item {
    pub label: String,
    command: Command,
    weapon: u8,
}

fn item(label: &str, command: Command) -> Item {
    Item {
        label: label.into(),
        command,
        weapon: 0,
    }
}

fn purchase(label: &str, weapon: u8) -> Item {
    Item {
        weapon,
        ..item(label, Command::Buy)
    }
}

/// Every menu's items, from [`BUILD`] on.
pub fn all() -> Vec<Vec<Item>> {
    let build = |(icon, family): (char, Family)| {
        let weapon = family.weapon(Rank::First);
        purchase(&format!("{icon}{}", armoury::stats(weapon).cost), weapon)
    };
    let mut menus = vec![
        "bcfms".chars().zip(Family::ALL).map(build).collect(),
        vec![
            item("☄METEOR ", Command::Meteor),
            item("❄WINTER", Command::Winter),
        ],
        vec![
            item("RESUME ", Command::Resume),
            item("QUIT", Command::AskToQuit),
        ],
        vec![
            item("FIGHT ON ", Command::Resume),
            item("GIVE UP", Command::Quit),
        ],
    ];
    menus.extend((0..ARMOURY.len() as u8).map(tower_menu));
    menus
}

fn tower_menu(weapon: u8) -> Vec<Item> {
    let upgrade = |to: u8| match armoury::level(to) {
        2 => purchase("UPGRADE ", to),
        _ => purchase(&format!("{} ", armoury::stats(to).name), to),
    };
    let aims = !matches!(
        armoury::stats(weapon).delivery,
        Delivery::Rally | Delivery::Nova
    );
    let mut items: Vec<Item> = armoury::upgrades(weapon).map(upgrade).collect();
    items.extend(aims.then(|| item("AIM", Command::Aim)));
    items.push(item("SELL", Command::Sell));
    items
}

/// A menu's line, with a space before each item for the pointer.
pub fn line(items: &[Item]) -> String {
    items.iter().flat_map(|item| [" ", &item.label]).collect()
}

/// Where the pointer goes for each item of a menu.
pub fn columns(items: &[Item]) -> impl Iterator<Item = u8> {
    (0..items.len()).map(|before| LEFT + line(&items[..before]).chars().count() as u8)
}

pub struct Menus {
    pub open: Var,
    /// The item pointed at, counting through every menu's.
    pub item: Var,
    /// By menu, its first item, with one more entry where the last menu ends.
    first: Table,
    commands: Table,
    weapons: Table,
    columns: Table,
}

impl Menus {
    pub fn declare(game: &mut GameBuilder) -> Menus {
        let menus = all();
        let ends = menus.iter().scan(0, |end, items| {
            *end += items.len() as i32;
            Some(*end)
        });
        let items = || menus.iter().flatten();
        Menus {
            open: game.var::<u8>("menu", CLOSED),
            item: game.var::<u8>("item", 0),
            first: game.table("menu_first_item", [0, 0].into_iter().chain(ends)),
            commands: game.table("item_command", items().map(|item| item.command as u8)),
            weapons: game.table("item_weapon", items().map(|item| item.weapon)),
            columns: game.table("item_column", menus.iter().flat_map(|items| columns(items))),
        }
    }

    pub fn is_open(&self) -> Cond {
        self.open.ne(CLOSED)
    }

    pub fn is_pause(&self) -> Cond {
        self.open.eq(PAUSE) | self.open.eq(QUIT)
    }

    /// A menu always opens on its first item, so the same presses always buy the same thing.
    pub fn show(&self, menu: impl Into<Value>) -> [Action; 2] {
        [self.open.set(menu), self.item.set(self.first.at(self.open))]
    }

    pub fn close(&self) -> Action {
        self.open.set(CLOSED)
    }

    /// The first and last items of the open menu.
    pub fn ends(&self) -> (Value, Value) {
        (self.first.at(self.open), self.first.at(self.open + 1) - 1)
    }

    pub fn command(&self) -> Value {
        self.commands.at(self.item)
    }

    /// Holds if a weapon is pointed at.
    pub fn has_offer(&self) -> Cond {
        self.is_open() & self.command().eq(Command::Buy as u8)
    }

    pub fn offer(&self) -> Value {
        self.weapons.at(self.item)
    }

    pub fn pointer_column(&self) -> Value {
        self.columns.at(self.item)
    }
}
