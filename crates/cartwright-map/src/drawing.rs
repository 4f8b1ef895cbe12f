//! What may be drawn on a world's background.

use cartwright_script::model::{Printing, Scene, Step, Value, World};
use cartwright_script::{Error, Game};

/// What an action puts on the background: so many lines of a tileset's frames, from a row of the screen.
struct Drawing<'a> {
    tileset: &'a str,
    row: &'a Value,
    lines: u8,
}

fn drawing<'a>(game: &'a Game, step: &'a Step) -> Option<Drawing<'a>> {
    use Step::*;
    let of_box = |printing: &'a Printing| {
        let strings = &game.strings[&printing.strings];
        (&strings.font, &printing.at, strings.size[1])
    };
    let (tileset, [_, row], lines) = match step {
        Draw { tileset, at, .. } => (tileset, at, 1),
        Text { font, at, .. } | Number { font, at, .. } => (font, at, 1),
        DrawTiles(tiles) => (&tiles.tileset, &tiles.at, tiles.size[1]),
        Print(printing) => of_box(printing),
        Typewrite(typing) => of_box(&typing.printing),
        _ => return None,
    };
    Some(Drawing {
        tileset,
        row,
        lines,
    })
}

/// Refuses drawing that the scrolling would wipe out, or whose palettes it would.
pub fn refusal(game: &Game, scene: &Scene, world: &World, step: &Step) -> Option<Error> {
    let drawing = drawing(game, step)?;
    let (name, tileset) = (&scene.name, &game.tilesets[drawing.tileset]);
    let draws = || format!("the scene `{name}` draws with `{}`", drawing.tileset);
    if world.bar.is_none() && world.camera_limit() != [0; 2] {
        let message = format!("{}, but it scrolls and has no status bar", draws());
        let help = "give it a status bar to draw on, or use a kind that is fixed to the screen";
        return Some(Error::new(message).help(help));
    }
    if tileset.own_palette || tileset.frame.iter().all(|side| side % 16 == 0) {
        let message = format!("{}, whose frames bring a palette, in a world", draws());
        let help =
            "draw 8x8 frames with no `own_palette`, or change the map's cells with `set_cell`";
        return Some(Error::new(message).help(help));
    }
    let (lines, &Value::Int(top)) = (world.bar.as_ref()?, drawing.row) else {
        return None;
    };
    let (first, last) = (lines.start as i32 / 8, lines.end as i32 / 8 - 1);
    let height = i32::from(drawing.lines) * i32::from(tileset.frame[1] / 8);
    let row = (top..top + height).find(|row| !(first..=last).contains(row))?;
    let error = Error::new(format!(
        "row {row} is not on the status bar of `{name}`, rows {first} to {last}"
    ));
    Some(match height {
        1 => error,
        _ => error.note(format!("this drawing is {height} rows high")),
    })
}
