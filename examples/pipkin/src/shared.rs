//! What all parts of the game use.

use crate::sound::Sounds;
use cartwright_script::{prelude::*, world::*};

/// `*` is a full heart and `-` an empty one.
const LETTERS: &str = " 0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ!*-";
pub const LEVELS: [&str; 3] = ["meadow", "hollow", "canopy"];

/// The classes of the tiles in `maps/`.
pub struct Cells {
    pub coin: CellType,
    pub crate_: CellType,
    pub stone: CellType,
    pub brick: CellType,
    pub spikes: CellType,
    pub spring: CellType,
    pub door: CellType,
}

pub struct Shared {
    pub title: Scene,
    pub levels: [Scene; 3],
    pub cells: Cells,
    pub sounds: Sounds,
    pub font: Font,
    /// Unseen objects that run the screens and the status bar.
    pub host: Kind,
    pub score: Var,
    pub best: Var,
    pub lives: Var,
    pub hearts: Var,
    pub level: Var,
    /// The last flag that was reached in this level; x is 0 if none was.
    pub checkpoint: [Var; 2],
    /// Set while the camera is held on the boss.
    pub in_arena: Var,
    /// Enters the level that `level` says.
    pub enter_level: Script,
}

impl Shared {
    pub fn declare(game: &mut GameBuilder) -> Shared {
        let title = game.scene("title");
        let levels = LEVELS.map(|name| game.scene(name));
        let (level, best) = (game.var::<u8>("level", 0), game.var::<u16>("best", 0));
        let cases = (0..).zip(levels);
        let enter = cases.fold(switch(level), |all, (number, scene)| {
            all.case(number, enter_scene(scene))
        });
        game.solid_cell("ground");
        game.one_way_cell("ledge");
        Shared {
            title,
            levels,
            cells: Cells {
                coin: game.cell("coin"),
                crate_: game.solid_cell("crate"),
                stone: game.solid_cell("stone"),
                brick: game.solid_cell("brick"),
                spikes: game.cell("spikes"),
                spring: game.one_way_cell("spring"),
                door: game.cell("door"),
            },
            sounds: Sounds::declare(game),
            font: game.font("font", "chr/font.png", LETTERS),
            host: game.kind("host").max(2).declare(),
            score: game.var::<u16>("score", 0),
            best: game.saved(best),
            lives: game.var::<u8>("lives", 0),
            hearts: game.var::<u8>("hearts", 0),
            level,
            checkpoint: ["checkpoint_x", "checkpoint_y"].map(|name| game.var::<u16>(name, 0)),
            in_arena: game.var::<u8>("in_arena", 0),
            enter_level: game.script_with("enter_level", enter.end()),
        }
    }
}
