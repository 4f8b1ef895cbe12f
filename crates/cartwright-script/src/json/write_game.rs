//! Writes a game's declarations.

use super::layout::{Fields, Json, fields, list, object, unless};
use super::words::{EFFECTS, TYPES, word_for};
use super::write_scripts::named;
use super::{FORMAT, parser};
use crate::model::*;
use indexmap::IndexSet;
use serde::Serialize;

pub fn game(game: &Game) -> Fields {
    fields([
        ("format", (&FORMAT).into()),
        ("settings", settings(&game.settings).unless_empty()),
        ("state", named(&game.state, scalar).unless_empty()),
        ("vars", named(&game.vars, scalar).unless_empty()),
        ("arrays", named(&game.arrays, array).unless_empty()),
        (
            "tables",
            named(&game.tables, |table| list(&table.values)).unless_empty(),
        ),
        (
            "paths",
            named(&game.paths, |path| list(&path.points)).unless_empty(),
        ),
        ("grids", named(&game.grids, grid).unless_empty()),
        ("sheets", named(&game.sheets, sheet).unless_empty()),
        ("tilesets", named(&game.tilesets, tileset).unless_empty()),
        ("music", named(&game.music, serialized).unless_empty()),
        ("sounds", named(&game.sounds, serialized).unless_empty()),
        ("kinds", named(&game.kinds, kind)),
        (
            "collisions",
            list(game.collisions.iter().map(collision)).unless_empty(),
        ),
        ("scripts", named(&game.scripts, script).unless_empty()),
        ("scenes", list(game.scenes.iter().map(scene))),
        ("on_won", game.on_won.as_ref().into()),
        ("on_lost", game.on_lost.as_ref().into()),
    ])
}

pub fn sources(game: &mut Game) -> Json {
    let (mut files, mut places) = (IndexSet::new(), Vec::new());
    game.for_each_source(&mut |source| {
        let (file, _) = files.insert_full(source.file.clone());
        places.push(list([&(file as u32), &source.line, &source.column]));
    });
    object! {"files": list(files.iter().map(|file| &**file)), "places": Json::List(places)}
}

/// Goes through text because `serde_json::Value` would sort the fields.
fn serialized(value: &impl Serialize) -> Json {
    let text = serde_json::to_string(value).expect("songs and sounds have only string keys");
    Json::from(&parser::parse(&text).expect("serde_json writes valid JSON"))
}

fn settings(settings: &Settings) -> Json {
    object! {
        "tall_sprites": unless(&settings.tall_sprites, false),
        "rotate_excess_sprites": unless(&settings.rotate_excess_sprites, false),
        "reference_palette": settings.reference_palette.as_ref(),
    }
}

fn ty(ty: &Type) -> Json {
    match ty {
        Type::Ref(kind) => object! {"ref": kind},
        _ => word_for(&TYPES, ty).into(),
    }
}

fn scalar(scalar: &Scalar) -> Json {
    object! {"type": ty(&scalar.ty), "init": unless(&scalar.init, 0)}
}

fn array(array: &Array) -> Json {
    object! {"type": ty(&array.ty), "len": &array.len, "init": unless(&array.init, 0)}
}

fn grid(grid: &Grid) -> Json {
    object! {"width": &grid.width, "height": &grid.height}
}

fn sheet(sheet: &Sheet) -> Json {
    object! {
        "image": &sheet.image,
        "frame": sheet.frame.as_ref(),
        "origin": unless(&sheet.origin, [0, 0]),
        "flip_x": unless(&sheet.flip_x, false),
        "flip_y": unless(&sheet.flip_y, false),
        "key": sheet.key.as_ref(),
        "animation": sheet.animation.map(|cycle| object! {"frames": &cycle.frames, "ticks": &cycle.ticks}),
    }
}

fn tileset(tileset: &Tileset) -> Json {
    object! {"image": &tileset.image, "frame": unless(&tileset.frame, [8, 8]), "chars": tileset.chars.as_ref()}
}

fn kind(kind: &Kind) -> Json {
    object! {
        "max": &kind.max,
        "sprite": kind.sprite.as_ref(),
        "hitbox": unless(&kind.hitbox, [1, 1]),
        "never_flickers": unless(&kind.never_flickers, false),
        "attrs": named(&kind.attrs, scalar).unless_empty(),
    }
}

fn collision(rule: &Collision) -> Json {
    object! {
        "between": list(&rule.between),
        "effect": word_for(&EFFECTS, &rule.effect),
        "hit": (rule.hit != [None, None]).then(|| list(rule.hit.iter().map(Option::as_ref))),
    }
}

fn script(script: &Script) -> Json {
    let argument = |(name, of): (&String, _)| Json::Object(vec![(name.clone().into(), ty(of))]);
    object! {
        "kind": script.kind.as_ref(),
        "args": list(script.args.iter().map(argument)).unless_empty(),
        "actions": list(&script.actions),
    }
}

fn scene(scene: &Scene) -> Json {
    let row = |cells: &Vec<u8>| {
        let digits = cells
            .iter()
            .map(|&cell| char::from_digit(cell.into(), 16).unwrap_or('?'));
        Json::from(&digits.collect::<String>())
    };
    object! {
        "name": &scene.name,
        "background": scene.background.as_ref(),
        "fade": unless(&scene.fade, false),
        "bank": scene.bank.as_ref(),
        "background_palettes": list(&scene.background_palettes).unless_empty(),
        "sprite_palettes": list(&scene.sprite_palettes).unless_empty(),
        "tilesets": named(&scene.tilesets, Json::from).unless_empty(),
        "grids": named(&scene.grids, |rows| list(rows.iter().map(row))).unless_empty(),
        "objects": list(scene.objects.iter().map(placed)).unless_empty(),
    }
}

fn placed(object: &Placed) -> Json {
    object! {
        "kind": &object.kind,
        "at": unless(&object.at, [0, 0]),
        "with": named(&object.with, Json::from).unless_empty(),
        "into": object.into.as_ref(),
        "actions": list(&object.actions).unless_empty(),
    }
}
