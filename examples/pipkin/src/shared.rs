//! What all parts of the game use.

use crate::sound::Sounds;
use cartwright_script::{prelude::*, world::*};

/// `*` is a full heart and `-` an empty one.
const LETTERS: &str = " 0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ!*-";
pub const POINTS_A_LIFE: i32 = 1500;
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
    /// Names the level that `level` says, and then enters it.
    pub card: Scene,
    pub levels: [Scene; 3],
    pub cells: Cells,
    pub sounds: Sounds,
    pub font: Font,
    /// Unseen objects that run the screens and the status bar.
    pub host: Kind,
    pub spark: Kind,
    twinkle: Sheet,
    pub score: Var,
    /// The score that earns the next life.
    pub prize: Var,
    pub best: Var,
    pub lives: Var,
    pub hearts: Var,
    pub level: Var,
    /// The last flag that was reached in this level; x is 0 if none was.
    pub checkpoint: [Var; 2],
    /// Set while the camera is held on the boss.
    pub in_arena: Var,
}

impl Shared {
    pub fn declare(game: &mut GameBuilder) -> Shared {
        let title = game.scene("title");
        let levels = LEVELS.map(|name| game.scene(name));
        let (level, best) = (game.var::<u8>("level", 0), game.var::<u16>("best", 0));
        let twinkle = game.sheet("spark", "chr/spark.png").frame(8, 8).declare();
        game.solid_cell("ground");
        game.one_way_cell("ledge");
        Shared {
            title,
            card: game.scene("card"),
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
            host: game.kind("host").declare(),
            spark: game.kind("spark").sprite(twinkle).max(4).declare(),
            twinkle,
            score: game.var::<u16>("score", 0),
            prize: game.var::<u16>("prize", 0),
            best: game.saved(best),
            lives: game.var::<u8>("lives", 0),
            hearts: game.var::<u8>("hearts", 0),
            level,
            checkpoint: ["checkpoint_x", "checkpoint_y"].map(|name| game.var::<u16>(name, 0)),
            in_arena: game.var::<u8>("in_arena", 0),
        }
    }

    pub fn sparkle(&self, x: Value, y: Value) -> Action {
        let fade = [animate(self.twinkle, 0..3, 5), despawn()];
        self.spark.spawn().at((x, y)).run(fade)
    }
}
