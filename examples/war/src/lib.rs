//! The card game War.

mod cards;
mod piles;
mod sound;
mod table;
mod title;
mod victory;

use cartwright_script::prelude::*;

/// The whole game.
pub fn game() -> Game {
    let mut game = GameBuilder::new();
    game.tall_sprites();
    let war = War::declare(&mut game);
    title::define(&mut game, &war);
    table::define(&mut game, &war);
    victory::define(&mut game, &war);
    game.build()
}

/// What the three scenes share. A side is 0 for the left player and 1 for the right.
struct War {
    title: Scene,
    table: Scene,
    victory: Scene,
    font: Font,
    faces: Sheet,
    /// Runs a scene, unseen.
    host: Kind,
    /// A card that is only for show.
    ornament: Kind,
    /// How many sides people play, from the left.
    players: Var,
    round: Var,
    /// The side that took the latest round, and in the end the game.
    winner: Var,
    /// `(side, column, row)`: writes who plays a side, in 8 tiles.
    write_name: Script,
}

impl War {
    fn declare(game: &mut GameBuilder) -> War {
        let chars = " 0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ!->";
        let font = game.font("font", "chr/font.png", chars);
        let players = game.var::<u8>("players", 0);

        let write_name = game.script("write_name");
        let [side, column, row] =
            ["side", "column", "row"].map(|name| game.arg::<u8>(write_name, name));
        let name = |name| text(font, name, (column, row));
        game.define_script(
            write_name,
            [
                if_else(side.lt(players), name("PLAYER"), name(" ROBOT")),
                number(font, side + 1, (column + 7, row), 1),
            ],
        );

        War {
            title: game.scene("title"),
            table: game.scene("table"),
            victory: game.scene("victory"),
            font,
            faces: game.sheet("faces", "chr/cards.png").frame(32, 48).declare(),
            host: game.kind("host").declare(),
            ornament: game.kind("ornament").max(2).declare(),
            players,
            round: game.var::<u8>("round", 0),
            winner: game.var::<u8>("winner", 0),
            write_name,
        }
    }

    /// Shows a card and floats it up and down for ever.
    fn float(&self, face: u8) -> [Action; 2] {
        let bob = [move_by((0, -6), 36), move_by((0, 6), 36)];
        [show(self.faces, face), forever(bob)]
    }
}

/// Makes `message` come and go for ever.
fn blink(font: Font, message: &str, at: (u8, u8)) -> Action {
    forever([
        text(font, message, at),
        wait_frames(40),
        text(font, " ".repeat(message.len()), at),
        wait_frames(20),
    ])
}
