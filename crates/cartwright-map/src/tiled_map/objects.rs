//! Turns a map's objects into a scene's.

use super::unsupported;
use crate::level::place;
use cartwright_script::model::Placed;
use cartwright_script::{Error, Game, Source};
use std::collections::BTreeMap;
use tiled::{Object, ObjectAlignment, ObjectShape, PropertyValue};

/// `None` for one that names no kind, such as a note.
pub fn read(
    game: &Game,
    object: &Object,
    is_shown: bool,
    world: [usize; 2],
    source: &Source,
) -> Result<Option<Placed>, Error> {
    let tile = object.get_tile().and_then(|tile| tile.get_tile());
    let classes = [
        Some(&object.user_type),
        tile.as_ref().map(|it| &it.user_type),
    ];
    let class = classes.into_iter().flatten().find(|name| !name.is_empty());
    // A name that differs from a kind's only by its capitals is a slip, and not a note.
    let is_meant =
        |name: &&String| (game.kinds.keys()).any(|kind| kind.eq_ignore_ascii_case(name.trim()));
    let Some(kind) = class.or(Some(&object.name).filter(is_meant)) else {
        if is_shown && object.visible && object.tile_data().is_some() {
            return Err(
                Error::new("this tile is on an object layer, and has no class")
                    .help("set its class to a kind, or paint it on a tile layer"),
            );
        }
        return Ok(None);
    };
    let Some(declared) = game.kinds.get(kind) else {
        if game.cells.contains_key(kind) {
            return Err(
                Error::new(format!("`{kind}` is a type of cell, and not a kind"))
                    .help("paint a tile of that class on a tile layer"),
            );
        }
        return Err(Error::unknown(
            "kind",
            kind,
            game.kinds.keys().map(String::as_str),
        ));
    };
    if object.rotation != 0.0 {
        let help = "set its Rotation to 0";
        return Err(unsupported(
            format!("this `{kind}` is rotated"),
            source,
            help,
        ));
    }
    let at @ [x, y] = top_left(object).map(f32::round);
    if (0..2).any(|axis| !(0.0..world[axis] as f32).contains(&at[axis])) {
        return Err(Error::new(format!(
            "this `{kind}` is at {x}, {y}, outside the map"
        )));
    }

    let inherited = tile.iter().flat_map(|tile| &tile.properties);
    let properties: BTreeMap<_, _> = inherited.chain(&object.properties).collect();
    let with = properties.into_iter().map(|(name, value)| {
        if !declared.attrs.contains_key(name) {
            let known = declared.attrs.keys().map(String::as_str);
            return Err(
                Error::unknown("attribute", name, known).note(format!("the object is a `{kind}`"))
            );
        }
        let refusal = || {
            Error::new(format!(
                "the property `{name}` is not a whole number or a bool"
            ))
            .help("in Tiled, make it an int or a bool, or an enum that is saved as a number")
        };
        Ok((name.clone(), integer(value).ok_or_else(refusal)?))
    });
    let (at, with) = (at.map(|side| side as u16), with.collect::<Result<_, _>>()?);
    Ok(Some(place(game, kind, at, with, source.clone())))
}

/// A new property is a string unless its author says otherwise, so digits in one count.
fn integer(value: &PropertyValue) -> Option<i32> {
    match value {
        PropertyValue::IntValue(number) => Some(*number),
        PropertyValue::BoolValue(flag) => Some((*flag).into()),
        PropertyValue::FloatValue(number) => (number.fract() == 0.0).then_some(*number as i32),
        PropertyValue::StringValue(digits) => digits.trim().parse().ok(),
        _ => None,
    }
}

/// Tiled gives a tile object's position as that of its bottom left, unless its tileset says otherwise.
fn top_left(object: &Object) -> [f32; 2] {
    use ObjectAlignment::*;
    let Some(tile) = object.get_tile() else {
        return [object.x, object.y];
    };
    let tileset = tile.get_tileset();
    let [width, height] = match object.shape {
        ObjectShape::Rect { width, height } if height > 0.0 => [width, height],
        _ => [tileset.tile_width as f32, tileset.tile_height as f32],
    };
    let [across, down] = match tileset.object_alignment {
        TopLeft => [0.0, 0.0],
        Top => [0.5, 0.0],
        TopRight => [1.0, 0.0],
        Left => [0.0, 0.5],
        Center => [0.5, 0.5],
        Right => [1.0, 0.5],
        Unspecified | BottomLeft => [0.0, 1.0],
        Bottom => [0.5, 1.0],
        BottomRight => [1.0, 1.0],
    };
    [object.x - across * width, object.y - down * height]
}
