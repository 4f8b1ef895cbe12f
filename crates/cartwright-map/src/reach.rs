//! Follows spawns and calls, to find what can run in each scene.

use crate::drawing;
use cartwright_script::model::{Appears, Scene, Step, Value, World, WorldStep, WorldValue};
use cartwright_script::{Action, Error, Game, walk::Part};
use std::collections::{BTreeSet, HashSet};

/// A part of a script, and who runs it.
#[derive(Clone, Copy)]
struct Use<'a> {
    part: Part<'a>,
    /// The action that it is, or is in.
    action: &'a Action,
    kind: &'a str,
    /// It is in a script that any kind may call.
    is_shared: bool,
}

/// Calls `visit` with every part that can run in a scene, and gives the kinds that can be there.
fn walk<'a>(game: &'a Game, scene: &'a Scene, mut visit: impl FnMut(Use<'a>)) -> BTreeSet<&'a str> {
    let placed = scene.objects.iter();
    let mut queues: Vec<_> = placed
        .map(|object| (&*object.kind, &object.actions, false))
        .collect();
    let (mut kinds, mut called) = (BTreeSet::new(), HashSet::new());
    while let Some((kind, actions, is_shared)) = queues.pop() {
        kinds.insert(kind);
        let mut open: Vec<_> = (actions.iter())
            .map(|action| (Part::Action(action), action))
            .collect();
        while let Some((part, outer)) = open.pop() {
            let (action, step) = match part {
                Part::Action(action) => (action, Some(&action.step)),
                _ => (outer, None),
            };
            visit(Use {
                part,
                action,
                kind,
                is_shared,
            });
            let spawns = matches!(step, Some(Step::Spawn(_)));
            part.children(&mut |child| {
                if !(spawns && matches!(child, Part::Action(_))) {
                    open.push((child, action));
                }
            });
            match step {
                Some(Step::Spawn(spawn)) => queues.push((&spawn.kind, &spawn.actions, false)),
                Some(Step::Call { script, .. }) if called.insert((kind, script)) => {
                    let script = game.scripts.get(script);
                    queues.extend(script.map(|it| (kind, &it.actions, it.kind.is_none())));
                }
                _ => {}
            }
        }
    }
    kinds
}

/// The kinds that can be in a world. A shared script is compiled once, so any that it moves are among them too.
pub fn wide_kinds(game: &Game) -> BTreeSet<String> {
    let mut wide = BTreeSet::new();
    for (index, scene) in game.scenes.iter().enumerate() {
        let kinds = walk(game, scene, |found| {
            if found.is_shared && found.action.step.moves_its_object() {
                wide.insert(found.kind);
            }
        });
        if game.worlds.scenes.contains_key(&index) {
            wide.extend(kinds);
        }
    }
    wide.into_iter().map(String::from).collect()
}

/// Refuses what needs a world, or a tile, in a scene that has none.
pub fn check_scenes(game: &Game) -> Result<(), Error> {
    let mut errors = Vec::new();
    for (index, scene) in game.scenes.iter().enumerate() {
        let world = game.worlds.scenes.get(&index).map(|world| &**world);
        walk(game, scene, |found| {
            let refusal = refusal(game, scene, world, found.part);
            errors.extend(refusal.map(|error| error.at(&found.action.source)));
        });
        let sleeper = (scene.objects.iter()).find(|object| object.appears != Appears::AtStart);
        if let (Some(object), None) = (sleeper, world) {
            errors.push(needs_world("waiting for the camera", scene).at(&object.source));
        }
    }
    Error::gather(errors)
}

fn refusal(game: &Game, scene: &Scene, world: Option<&World>, part: Part) -> Option<Error> {
    let step = match part {
        Part::Value(Value::World(WorldValue::CellAt(_))) if world.is_none() => {
            return Some(needs_world("`cell_at`", scene));
        }
        Part::Action(Action {
            step: Step::World(step),
            ..
        }) => step,
        Part::Action(action) => return drawing::refusal(game, scene, world?, &action.step),
        _ => return None,
    };
    match (step, world) {
        (WorldStep::SetCell { .. }, None) => Some(needs_world("`set_cell`", scene)),
        (WorldStep::MoveBody { .. }, None) => Some(needs_world("`move_body`", scene)),
        (WorldStep::SetCell { to: Some(cell), .. }, Some(world)) => {
            let value = game.cells[cell].value;
            let tiles = world.tiles.as_ref();
            let has_tile = tiles.is_some_and(|tiles| tiles.by_value.contains_key(&value));
            let message = format!("the scene `{}` has no tile for a `{cell}` cell", scene.name);
            let help =
                format!("give a tile of its map the class `{cell}`, or add one to its legend");
            (!has_tile).then(|| Error::new(message).help(help))
        }
        _ => None,
    }
}

fn needs_world(what: &str, scene: &Scene) -> Error {
    let name = &scene.name;
    Error::new(format!(
        "{what} needs a world, and the scene `{name}` is not one"
    ))
    .help("give the scene a map, or a background that is larger than the screen")
}
