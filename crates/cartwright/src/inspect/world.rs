//! A frame's state, objects, queues and events as lists of integers, and the fields that tell
//! `panels.js` how to show them.

use cartwright::script::model::{Scalar, Type};
use cartwright::script::{Game, Reading, Snapshot, Status};
use cartwright::sim::{Event, RemainingAction, Simulator};
use serde_json::{Value, json};

use super::history::Records;
use super::words::{Step, Words};

const NOBODY: i32 = -1;
const ITEMS_IN_A_ROW: usize = 8;

fn field(name: &str, format: &str, columns: usize) -> Value {
    json!({"name": name, "format": format, "columns": columns})
}

fn scalar_field((name, scalar): (&String, &Scalar)) -> Value {
    let is_reference = matches!(scalar.ty, Type::Ref(_));
    field(name, if is_reference { "ref" } else { "int" }, 1)
}

fn number(reading: &Reading) -> i32 {
    match *reading {
        Reading::Int(value) => value,
        Reading::Ref(id) => id.map_or(NOBODY, |id| id as i32),
        _ => unreachable!("the page has no form for {reading:?}"),
    }
}

/// In the order of [`globals`].
pub fn global_fields(game: &Game) -> Vec<Value> {
    let mut fields = vec![field("scene", "text", 1), field("status", "text", 1)];
    fields.push(field("dropped_spawns", "int", 1));
    fields.extend(game.state.iter().chain(&game.vars).map(scalar_field));
    fields.extend(game.arrays.keys().map(|n| field(n, "int", ITEMS_IN_A_ROW)));
    fields.extend(
        game.grids
            .iter()
            .map(|(n, g)| field(n, "int", g.width.into())),
    );
    fields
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
        .chain(snapshot.grids.values().map(cells));
    lists.enumerate().collect()
}

fn word_for(status: Status) -> &'static str {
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
        json!({"name": name, "fields": fields})
    });
    kinds.collect()
}

/// By id: the kind's index, then its fields. The last is missing if the object shows no sheet.
pub fn objects(game: &Game, snapshot: &Snapshot, words: &mut Words) -> Records {
    let records = snapshot.objects.iter().filter_map(|object| {
        let kind = game.kinds.get_index_of(&object.kind)?;
        let mut values = vec![kind as i32, object.x.into(), object.y.into()];
        values.extend(object.attrs.values().map(number));
        if let Some((sheet, frame)) = &object.look {
            values.push(words.text(format!("{sheet}[{frame}]")));
        }
        Some((object.id as usize, values))
    });
    records.collect()
}

/// By id: each remaining step and how much of it is done. A step that counts frames has the
/// frame it began in instead, which does not change from one frame to the next.
pub fn queues(simulator: &Simulator, frame: usize, words: &mut Words) -> Records {
    let records = simulator.objects().map(|object| {
        let mut values = Vec::new();
        add_steps(&object.remaining_actions(), 0, frame, words, &mut values);
        (object.id() as usize, values)
    });
    records.collect()
}

fn add_steps(
    actions: &[RemainingAction],
    depth: usize,
    frame: usize,
    words: &mut Words,
    values: &mut Vec<i32>,
) {
    for action in actions {
        let done = action.progress.map(|(done, _)| done as i32);
        let (unit, done) = match action.name {
            "repeat" => ("rounds", done),
            "follow" => ("points", done),
            _ => ("frames", done.map(|done| frame as i32 - done)),
        };
        let text = match action.subject {
            Some(subject) => format!("{} {subject}", action.name),
            None => action.name.to_owned(),
        };
        let step = Step {
            depth,
            text: words.text(text),
            source: words.quote(action.source),
            running: action.running,
            goal: action.progress.map(|(_, total)| (total, unit)),
        };
        values.extend([words.step(step), done.unwrap_or(0)]);
        add_steps(&action.inside, depth + 1, frame, words, values);
    }
}

/// Each event's text, the object to select for it, and whether it is worth jumping to.
pub fn events(simulator: &Simulator, words: &mut Words) -> Vec<[i32; 3]> {
    let events = simulator.events().iter().filter_map(|event| {
        let (text, object) = describe(event)?;
        let is_output = matches!(
            event,
            Event::Drew { .. } | Event::Wrote { .. } | Event::Recolored { .. }
        );
        let object = object.map_or(NOBODY, |id| id as i32);
        Some([words.text(text), object, i32::from(!is_output)])
    });
    events.collect()
}

fn describe(event: &Event) -> Option<(String, Option<u64>)> {
    Some(match event {
        Event::Spawned { id, kind, by } => match by {
            Some(by) => (format!("#{id} {kind} spawned by #{by}"), Some(*id)),
            None => (format!("#{id} {kind} placed"), Some(*id)),
        },
        Event::SpawnDropped { kind, by } => {
            (format!("{kind} dropped: its pool is full"), Some(*by))
        }
        Event::Despawned { id, kind } => (format!("#{id} {kind} despawned"), Some(*id)),
        Event::StateChanged {
            state,
            from,
            to,
            by,
        } => (format!("{state} {from} → {to} by #{by}"), Some(*by)),
        Event::Paused { kind } => (format!("{kind} paused"), None),
        Event::Resumed { kind } => (format!("{kind} resumed"), None),
        Event::GameOver { status } => (format!("game {}", word_for(*status)), None),
        Event::SceneEntered { scene } => (format!("scene {scene} entered"), None),
        Event::Drew {
            tileset, frame, at, ..
        } => (format!("drew {tileset}[{frame}] at {at:?}"), None),
        Event::Wrote { text, at, .. } => (format!("wrote \"{text}\" at {at:?}"), None),
        Event::Recolored { from, to, .. } => {
            (format!("colour ${from:02X} shown as ${to:02X}"), None)
        }
        Event::MusicStarted { music } => (format!("music {music} started"), None),
        Event::Saved => ("game saved".into(), None),
        Event::SaveErased => ("save erased".into(), None),
        Event::MusicStopped => ("music stopped".into(), None),
        Event::MusicPaused => ("music paused".into(), None),
        Event::MusicResumed => ("music resumed".into(), None),
        Event::SoundPlayed { sound } => (format!("sound {sound} played"), None),
        _ => return None,
    })
}
