//! The fields of every declaration, in the notation that `table` explains.

use super::layout::list;
use super::node::Data;
use super::parser;
use super::table::prelude::*;
use crate::Error;
use crate::audio::{Problem, Song, Sound};
use crate::model::*;
use serde::{Serialize, de::DeserializeOwned};
use std::path::PathBuf;

records! {
    Game {
        base,
        settings = default(),
        state = default(),
        vars = default(),
        arrays = default(),
        tables = default(),
        paths = default(),
        grids = default(),
        cells = default(),
        sheets = default(),
        tilesets = default(),
        strings = default(),
        music = default(),
        sounds = default(),
        kinds,
        collisions = default(),
        scripts = default(),
        scenes,
        on_won,
        on_lost,
        worlds,
        mistakes,
    }
    Settings { tall_sprites = false, rotate_excess_sprites = false, reference_palette, colors = default(), optimize = Optimize::Speed, board, save_id, changed_cells }
    Scalar { ty as "type", init = 0, saved = false, source }
    Array {
        ty as "type",
        len,
        init = 0 => (read_fill, Form::write),
        first as "init" = default() => (read_first, Form::write),
        saved = false,
        source,
    }
    Grid { width, height, source }
    Sheet {
        image, frame, origin = [0, 0], flip_x = false, flip_y = false, pivot, key, animation,
        tag, spacing = 0, margin = 0, stack = false, fewest_sprites, as_drawn = false, source,
    }
    Animation { frames, ticks }
    Tileset { image, frame = [8, 8], chars, spacing = 0, margin = 0, key, as_drawn = false, own_palette = false, source }
    Strings { font, size as "box", flow = false, texts, source }
    Kind {
        max,
        sprite,
        hitbox = [1, 1],
        hitbox_offset = [0, 0],
        hitbox_attrs = default(),
        drawing,
        never_flickers = false,
        world,
        attrs = default(),
        source,
    }
    HitboxAttrs { x, y, width, height }
    Drawing { layer = 0, behind = false, facing, palette }
    Collision { between, effect, hit = [None, None], source }
    Script { kind, args = default() => (read_arguments, write_arguments), actions, source }
    Scene {
        name,
        background,
        world,
        fade = false,
        bank,
        background_palettes = default(),
        sprite_palettes = default(),
        tilesets = default(),
        animations = default(),
        grids = default() => (read_grids, write_grids),
        objects = default(),
        source,
    }
    TileAnimation { image, frame = [8, 8], ticks }
    Placed { kind, at = [0, 0], appears = default(), with = default(), into, actions = default(), source }
}

tagged! {
    Type, "a type" {
        "u8" => (Type::U8);
        "i8" => (Type::I8);
        "u16" => (Type::U16);
        "i16" => (Type::I16);
        "ref" (kind) => (Type::Ref(kind));
    }

    Optimize, "a goal to optimize for" {
        "speed" => (Optimize::Speed);
        "size" => (Optimize::Size);
    }

    Board, "a board" {
        "NROM" => (Board::Nrom);
        "CNROM" => (Board::Cnrom);
        "UNROM" => (Board::Unrom);
        "MMC3" => (Board::Mmc3);
    }

    Effect, "an effect" {
        "report" => (Effect::Report);
        "despawn_both" => (Effect::DespawnBoth);
    }
}

/// Declarations that are written as their one field.
macro_rules! lists {
    ($($ty:ident.$field:ident),*) => {$(
        impl Form for $ty {
            fn read(reader: &Reader, node: &Node) -> Read<Self> {
                Ok($ty { $field: Form::read(reader, node)?, source: reader.source(node.at) })
            }

            fn write(&self) -> Json {
                self.$field.write()
            }
        }

        impl Walk for $ty {}
    )*};
}

lists!(Table.values, Path.points, Page.text);

/// A string, or a list of its pages.
impl Form for Passage {
    fn read(reader: &Reader, node: &Node) -> Read<Self> {
        let pages = match node.data {
            Data::List(_) => Form::read(reader, node)?,
            _ => vec![Form::read(reader, node)?],
        };
        Ok(Passage { pages })
    }

    fn write(&self) -> Json {
        match &self.pages[..] {
            [only] => only.write(),
            _ => self.pages.write(),
        }
    }
}

impl Walk for Passage {}

/// An array's `init` is one value for every item, or a list for the first items.
fn read_fill(reader: &Reader, node: &Node) -> Read<i32> {
    match node.data {
        Data::List(_) => Ok(0),
        _ => Form::read(reader, node),
    }
}

fn read_first(reader: &Reader, node: &Node) -> Read<Vec<i32>> {
    match node.data {
        Data::List(_) => Form::read(reader, node),
        _ => Ok(Vec::new()),
    }
}

/// Fields of a game that its file does not have.
macro_rules! unwritten {
    ($($ty:ty),*) => {$(
        impl Member for $ty {
            fn keys(_: &'static str) -> Vec<&'static str> {
                Vec::new()
            }

            fn read_member(_: &Reader, _: Fields, _: &str) -> Read<Self> {
                Ok(default())
            }

            fn write_member(&self, _: &'static str, _: &mut layout::Fields) {}
        }
    )*};
}

unwritten!(PathBuf, Worlds, Vec<Error>);

impl Walk for PathBuf {}
impl Walk for Error {}

macro_rules! pieces {
    ($($ty:ident),*) => {$(
        impl Form for $ty {
            fn read(reader: &Reader, node: &Node) -> Read<Self> {
                let mut piece = piece(node, $ty::check)?;
                if let Some((_, source)) = piece.import_mut() {
                    *source = reader.source(node.at);
                }
                Ok(piece)
            }

            fn write(&self) -> Json {
                let mut json = serialized(self);
                // A written song states this even at its default; an imported one has no bars.
                if let (Json::Object(fields), Some(_)) = (&mut json, self.import()) {
                    fields.retain(|(key, _)| key != "beats_per_bar");
                }
                json
            }
        }

        impl Walk for $ty {}
    )*};
}

pieces!(Song, Sound);

/// A song or a sound. It is checked here because it has nowhere to keep its place in the file.
fn piece<T: DeserializeOwned>(node: &Node, check: fn(&T) -> Result<(), Problem>) -> Read<T> {
    let piece = T::deserialize(node)?;
    if let Err(problem) = check(&piece) {
        let channel = node
            .entries()?
            .iter()
            .find(|entry| problem.place.starts_with(&*entry.key));
        return Err(channel
            .map_or(node.at, |entry| entry.at)
            .says(problem.to_string()));
    }
    Ok(piece)
}

/// Goes through text because `serde_json::Value` would sort the fields.
fn serialized(value: &impl Serialize) -> Json {
    let text = serde_json::to_string(value).expect("songs and sounds have only string keys");
    Json::from(&parser::parse(&text).expect("serde_json writes valid JSON"))
}

/// Their order matters, so they may come as a list, which survives tools that sort an object's keys.
fn read_arguments(reader: &Reader, node: &Node) -> Read<Named<Type>> {
    let Data::List(items) = &node.data else {
        return Form::read(reader, node);
    };
    let mut arguments = Named::new();
    for item in items {
        for (name, ty) in <Named<Type>>::read(reader, item)? {
            if arguments.contains_key(&name) {
                return Err(item.at.says(format!("`{name}` is given twice")));
            }
            arguments.insert(name, ty);
        }
    }
    Ok(arguments)
}

fn write_arguments(arguments: &Named<Type>) -> Json {
    let argument =
        |(name, ty): (&String, &Type)| Json::Object(vec![(name.clone().into(), ty.write())]);
    list(arguments.iter().map(argument))
}

fn read_grids(_: &Reader, node: &Node) -> Read<Named<Vec<Vec<u8>>>> {
    node.named(|rows| rows.list(read_grid_row))
}

fn read_grid_row(node: &Node) -> Read<Vec<u8>> {
    let cell = |digit: char| match digit.to_digit(16) {
        Some(value) => Ok(value as u8),
        None => Err(node
            .at
            .says(format!("a cell is one hexadecimal digit, not `{digit}`"))),
    };
    node.text()?.chars().map(cell).collect()
}

fn write_grids(grids: &Named<Vec<Vec<u8>>>) -> Json {
    let digit = |&cell: &u8| char::from_digit(cell.into(), 16).unwrap_or('?');
    let row = |cells: &Vec<u8>| Json::from(&cells.iter().map(digit).collect::<String>());
    layout::named(grids, |rows| list(rows.iter().map(row)))
}
