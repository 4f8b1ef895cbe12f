//! What the console and the simulator must agree on for a player's `.sav` file to suit both.
//! `docs/saves.md` gives the layout. Released cartridges depend on every number here.

use super::{Game, Type};

/// The cartridge's RAM, which is two slots.
pub const BATTERY_BYTES: usize = 8192;
pub const SLOT_BYTES: usize = BATTERY_BYTES / 2;
/// A slot's mark, sequence number, checksum, game and length.
pub const HEADER_BYTES: usize = 10;
pub const KEY_BYTES: usize = 4;
/// The first byte of a slot that has been written to its end.
pub const COMPLETE: u8 = 0xC7;

/// A declaration, by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    State(usize),
    Var(usize),
    Array(usize),
}

/// One saved declaration. Its data is the low byte of each item, then any high bytes.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Changes with the declaration's sort, name, type or length.
    pub key: u32,
    pub holder: Holder,
    pub items: usize,
    pub item_bytes: usize,
    pub is_signed: bool,
}

impl Entry {
    pub fn bytes(&self) -> usize {
        self.items * self.item_bytes
    }
}

/// 32-bit FNV-1a.
fn hash(text: &str) -> u32 {
    (text.bytes()).fold(0x811C_9DC5, |hash, byte| {
        (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    })
}

/// Tells this game's saves from another's.
pub fn game_id(game: &Game) -> u32 {
    let name = game.settings.save_id.as_deref().unwrap_or_default();
    hash(&format!("cartwright 1 {name}"))
}

/// In the order of their keys, which is how they are stored.
pub fn entries(game: &Game) -> Vec<Entry> {
    let entry = |sort: &str, holder, name: &str, ty: &Type, items: usize| {
        let (word, item_bytes, is_signed) = match ty {
            Type::U8 | Type::Ref(_) => ("u8", 1, false),
            Type::I8 => ("i8", 1, true),
            Type::U16 => ("u16", 2, false),
            Type::I16 => ("i16", 2, true),
        };
        Entry {
            key: hash(&format!("{sort} {word} {items} {name}")),
            holder,
            items,
            item_bytes,
            is_signed,
        }
    };
    let states = (game
        .state
        .iter()
        .enumerate()
        .filter(|(_, (_, it))| it.saved))
    .map(|(index, (name, it))| entry("state", Holder::State(index), name, &it.ty, 1));
    let vars = (game.vars.iter().enumerate().filter(|(_, (_, it))| it.saved))
        .map(|(index, (name, it))| entry("var", Holder::Var(index), name, &it.ty, 1));
    let arrays = (game
        .arrays
        .iter()
        .enumerate()
        .filter(|(_, (_, it))| it.saved))
    .map(|(index, (name, it))| entry("array", Holder::Array(index), name, &it.ty, it.len.into()));
    let mut entries: Vec<Entry> = states.chain(vars).chain(arrays).collect();
    entries.sort_by_key(|entry| entry.key);
    entries
}

/// The bytes that follow a slot's header.
pub fn length(entries: &[Entry]) -> usize {
    entries.iter().map(|entry| KEY_BYTES + entry.bytes()).sum()
}
