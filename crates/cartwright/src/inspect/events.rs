//! What happened in a frame, in words.

use cartwright::script::Game;
use cartwright::sim::{Cause, Event, Simulator};
use serde::Serialize;

use super::values::word_for;
use super::words::{NOBODY, Words};

#[derive(Serialize)]
pub struct Told {
    text: i32,
    /// The object that it is about.
    object: i32,
    /// The object and the line that caused it.
    by: i32,
    source: i32,
    /// Whether it is worth jumping to.
    notable: bool,
    /// The left, top, width and height of what it drew on the background, in pixels.
    #[serde(skip_serializing_if = "Option::is_none")]
    area: Option<[usize; 4]>,
}

/// `causes` has one for each of the simulator's events, except in frame 0.
pub fn tell(
    game: &Game,
    simulator: &Simulator,
    causes: &[Option<Cause>],
    words: &mut Words,
) -> Vec<Told> {
    let mut told = Vec::new();
    for (index, event) in simulator.events().iter().enumerate() {
        let Some((text, object)) = describe(event) else {
            continue;
        };
        let cause = causes.get(index).and_then(Option::as_ref);
        let [by, source] = cause.map_or([NOBODY; 2], |cause| words.cause(cause));
        let is_output = matches!(
            event,
            Event::Drew { .. }
                | Event::DrewTiles { .. }
                | Event::Wrote { .. }
                | Event::Recolored { .. }
        );
        told.push(Told {
            text: words.text(text),
            object: object.map_or(NOBODY, |id| id as i32),
            by,
            source,
            notable: !is_output,
            area: area(game, event),
        });
    }
    let collided = simulator.objects().filter(|object| object.collided());
    // A paused object keeps the mark until it next runs.
    let collided = collided.filter(|object| simulator.is_paused(object.kind()) != Ok(true));
    told.extend(collided.map(|object| Told {
        text: words.text(format!("#{} {} collided", object.id(), object.kind())),
        object: object.id() as i32,
        by: NOBODY,
        source: NOBODY,
        notable: true,
        area: None,
    }));
    told
}

fn area(game: &Game, event: &Event) -> Option<[usize; 4]> {
    let (at, width, height) = match event {
        Event::Drew {
            tileset, at, count, ..
        } => {
            let [width, height] = game.tilesets.get(&**tileset)?.frame.map(usize::from);
            (at, width * usize::from(*count), height)
        }
        Event::DrewTiles { at, size, .. } => {
            (at, 8 * usize::from(size[0]), 8 * usize::from(size[1]))
        }
        Event::Wrote { font, text, at } => {
            let height = game.tilesets.get(&**font)?.frame[1];
            (at, 8 * text.chars().count(), height.into())
        }
        _ => return None,
    };
    let [left, top] = at.map(|tiles| 8 * usize::from(tiles));
    Some([left, top, width, height])
}

fn describe(event: &Event) -> Option<(String, Option<u64>)> {
    Some(match event {
        Event::Spawned { id, kind, by } => {
            let how = if by.is_some() { "spawned" } else { "placed" };
            (format!("#{id} {kind} {how}"), Some(*id))
        }
        Event::SpawnDropped { kind, by } => {
            (format!("{kind} dropped: its pool is full"), Some(*by))
        }
        Event::Despawned { id, kind } => (format!("#{id} {kind} despawned"), Some(*id)),
        Event::StateChanged {
            state,
            from,
            to,
            by,
        } => (format!("{state} {from} → {to}"), Some(*by)),
        Event::Paused { kind } => (format!("{kind} paused"), None),
        Event::Resumed { kind } => (format!("{kind} resumed"), None),
        Event::GameOver { status } => (format!("game {}", word_for(*status)), None),
        Event::SceneEntered { scene } => (format!("scene {scene} entered"), None),
        Event::Drew {
            tileset, frame, at, ..
        } => (format!("drew {tileset}[{frame}] at {at:?}"), None),
        Event::DrewTiles { tileset, at, size } => (
            format!("drew {}x{} of {tileset} at {at:?}", size[0], size[1]),
            None,
        ),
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
