//! A frame's state and objects as lists of integers, and the fields that tell `panels.js` how to
//! show them.

use cartwright::script::model::{Scalar, Type};
use cartwright::script::{Game, Reading, Snapshot, Status};
use cartwright::sim::Simulator;
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::{Value, json};

use super::history::Records;
use super::words::{NOBODY, Words};

const ITEMS_IN_A_ROW: usize = 8;

#[derive(Serialize)]
pub struct Field<'a> {
    name: &'a str,
    format: &'static str,
    columns: usize,
    saved: bool,
}

fn field<'a>(name: &'a str, format: &'static str, columns: usize) -> Field<'a> {
    Field {
        name,
        format,
        columns,
        saved: false,
    }
}

fn scalar_field<'a>((name, scalar): (&'a String, &Scalar)) -> Field<'a> {
    let is_reference = matches!(scalar.ty, Type::Ref(_));
    Field {
        saved: scalar.saved,
        ..field(name, if is_reference { "ref" } else { "int" }, 1)
    }
}

fn number(reading: &Reading) -> i32 {
    match *reading {
        Reading::Int(value) => value,
        Reading::Ref(id) => id.map_or(NOBODY, |id| id as i32),
        _ => unreachable!("the page has no form for {reading:?}"),
    }
}

/// What the engine keeps, ahead of the game's own.
const ENGINE_FIELDS: [(&str, &str); 3] = [
    ("scene", "text"),
    ("status", "text"),
    ("dropped_spawns", "int"),
];

/// In the order of [`globals`].
pub fn global_fields(game: &Game) -> Vec<Field<'_>> {
    let mut fields: Vec<_> = ENGINE_FIELDS
        .map(|(name, format)| field(name, format, 1))
        .into();
    fields.extend(game.state.iter().chain(&game.vars).map(scalar_field));
    let arrays = game.arrays.iter();
    fields.extend(arrays.map(|(name, array)| Field {
        saved: array.saved,
        ..field(name, "int", ITEMS_IN_A_ROW)
    }));
    fields.extend(
        game.grids
            .iter()
            .map(|(name, grid)| field(name, "int", grid.width.into())),
    );
    if game.has_world() {
        fields.push(field("world.camera", "int", 2));
        fields.push(field("world.changed_cells", "int", 3));
        fields.push(field("world.dropped_changes", "int", 1));
    }
    fields
}

/// The key of each of the game's own values among the [`globals`].
pub fn global_keys(game: &Game) -> IndexMap<&str, usize> {
    let fields = global_fields(game)
        .into_iter()
        .enumerate()
        .skip(ENGINE_FIELDS.len());
    fields.map(|(key, field)| (field.name, key)).collect()
}

/// The saved ones among the [`globals`], as the cartridge holds them. Empty if it holds no save.
pub fn saved(game: &Game, simulator: &Simulator, words: &mut Words) -> Records {
    if !simulator.has_save() {
        return Records::new();
    }
    let mut restarted = simulator.clone();
    restarted.restart();
    let (mut records, fields) = (globals(&restarted.snapshot(), words), global_fields(game));
    records.retain(|&key, _| fields[key].saved);
    records
}

pub fn globals(snapshot: &Snapshot, words: &mut Words) -> Records {
    let scene = snapshot.scene.as_deref().unwrap_or("the only one");
    let (scene, status) = (words.text(scene), words.text(word_for(snapshot.status)));
    let scalars = [scene, status, snapshot.dropped_spawns.into()]
        .into_iter()
        .chain(snapshot.state.values().copied())
        .chain(snapshot.vars.values().map(number));
    let cells = |rows: &Vec<Vec<u8>>| rows.iter().flatten().map(|&cell| cell.into()).collect();
    let lists = scalars
        .map(|value| vec![value])
        .chain(snapshot.arrays.values().cloned())
        .chain(snapshot.grids.values().map(cells))
        .chain(snapshot.world.iter().flat_map(|world| {
            let mut changed: Vec<i32> = Vec::new();
            for cell in &world.changed_cells {
                changed.extend(cell.at.map(i32::from));
                changed.push(i32::from(cell.value));
            }
            let camera: Vec<i32> = world.camera.map(i32::from).to_vec();
            [camera, changed, vec![i32::from(world.dropped_changes)]]
        }));
    lists.enumerate().collect()
}

/// In a world, one list: the scene, the camera, the sizes of the world and the view, and the line
/// at which the view starts.
pub fn view(game: &Game, simulator: &Simulator) -> Records {
    let mut records = Records::new();
    for (&scene, world) in &game.worlds.scenes {
        if game.scenes[scene].name == simulator.scene() {
            let [x, y] = simulator.camera().map(usize::from);
            let [world_width, world_height] = world.last_pixel().map(|last| last + 1);
            let [width, height] = world.view();
            let top = match &world.bar {
                Some(lines) if lines.start == 0 => lines.end,
                _ => 0,
            };
            let numbers = [scene, x, y, world_width, world_height, width, height, top];
            records.insert(0, numbers.map(|number| number as i32).to_vec());
        }
    }
    records
}

pub fn word_for(status: Status) -> &'static str {
    match status {
        Status::Playing => "playing",
        Status::Won => "won",
        Status::Lost => "lost",
    }
}

/// Each kind's fields, in the order of [`objects`].
pub fn kinds(game: &Game) -> Vec<Value> {
    let kinds = game.kinds.iter().map(|(name, kind)| {
        let mut fields = vec![field("x", "int", 1), field("y", "int", 1)];
        fields.extend(kind.attrs.iter().map(scalar_field));
        fields.push(field("shows", "text", 1));
        json!({"name": name, "fields": fields, "fixed": kind.world.fixed})
    });
    kinds.collect()
}

/// By id: the kind's index, then its fields. The last is missing if the object shows no sheet.
pub fn objects(game: &Game, snapshot: &Snapshot, words: &mut Words) -> Records {
    let records = snapshot.objects.iter().filter_map(|object| {
        let kind = game.kinds.get_index_of(&object.kind)?;
        let [x, y] = object.world_position();
        let mut values = vec![kind as i32, x.into(), y.into()];
        values.extend(object.attrs.values().map(number));
        if let Some((sheet, frame)) = &object.look {
            values.push(words.text(format!("{sheet}[{frame}]")));
        }
        Some((object.id as usize, values))
    });
    records.collect()
}
