//! Notes which object and action caused each of a frame's changes and events, for debuggers.
//!
//! It compares the world after each action with a copy, so an action need not report what it writes.

use super::Frame;
use crate::Event;
use crate::program::{Node, Program, name_at};
use crate::world::World;
use cartwright_script::Source;
use std::sync::Arc;

/// Who did something.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cause {
    Action {
        object: u64,
        source: Source,
    },
    Collision,
    /// A camera's slide, or the waking and sleeping of a map's objects.
    World,
}

/// A value that was changed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Changed {
    /// A state or a variable, an array's item, or a grid's cell counted row by row. A world has
    /// `world.camera`, and `world.changed_cells` with an x, a y and a value for each.
    Global { name: Arc<str>, index: usize },
    /// Counted from x, y and the attributes. The one after those is what the object shows.
    Field { object: u64, index: usize },
}

/// Why a frame went as it did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Causes {
    /// In order, with a value once for each action that changed it.
    pub changes: Vec<(Changed, Cause)>,
    /// One for each of [`Simulator::events`](crate::Simulator::events). Entering a scene removes and places objects with none.
    pub events: Vec<Option<Cause>>,
}

pub(crate) struct Journal {
    /// As the last action left it.
    seen: World,
    causes: Causes,
    /// Who asked for what happens only once every object has run.
    state_changes: Vec<Cause>,
    pauses: Vec<Cause>,
    despawns: Vec<(u64, Cause)>,
    game_over: Option<Cause>,
    next_scene: Option<Cause>,
    save: Option<Cause>,
}

impl Frame<'_> {
    /// An action's children have been through here first, so what is new is its own doing.
    #[cold]
    #[inline(never)]
    pub(super) fn note_action(&mut self, node: &Node) {
        let cause = Cause::Action {
            object: self.world.objects[self.me].id,
            source: node.source.clone(),
        };
        if let Some(journal) = &mut self.journal {
            let asked = self.scratch.changes.len();
            if node.name == "trigger_state_change" && journal.state_changes.len() == asked {
                journal.game_over = Some(cause.clone());
            } else if node.name == "enter_scene" {
                journal.next_scene = Some(cause.clone());
            } else if ["save", "erase_save"].contains(&node.name) {
                journal.save = Some(cause.clone());
            }
            journal.state_changes.resize(asked, cause.clone());
            let pauses = self.scratch.pauses.len();
            journal.pauses.resize(pauses, cause.clone());
        }
        self.note(cause);
    }

    pub(super) fn note(&mut self, cause: Cause) {
        if let Some(journal) = &mut self.journal {
            let events = &mut journal.causes.events;
            events.resize(self.events.len(), Some(cause.clone()));
            journal.compare_globals(self.program, self.world, &cause);
            journal.compare_objects(self.world, &cause);
        }
    }
}

impl Journal {
    pub fn new(world: &World) -> Journal {
        Journal {
            seen: world.clone(),
            causes: Causes::default(),
            state_changes: Vec::new(),
            pauses: Vec::new(),
            despawns: Vec::new(),
            game_over: None,
            next_scene: None,
            save: None,
        }
    }

    fn compare_globals(&mut self, program: &Program, world: &World, cause: &Cause) {
        let changes = &mut self.causes.changes;
        let mut note = |name: &Arc<str>, index| {
            let name = name.clone();
            changes.push((Changed::Global { name, index }, cause.clone()));
        };
        if self.seen.globals != world.globals {
            let scalars = program.state.iter().chain(&program.vars);
            let scalars = scalars.map(|(name, slot)| (name, slot.index, 1));
            let arrays = program.arrays.iter();
            let arrays = arrays.map(|(name, array)| (name, array.first.index, array.len));
            for (name, first, len) in scalars.chain(arrays) {
                let differs =
                    |at: &usize| self.seen.globals[first + at] != world.globals[first + at];
                (0..len).filter(differs).for_each(|at| note(name, at));
            }
            self.seen.globals.clone_from(&world.globals);
        }
        let (old, new) = (&mut self.seen.terrain, &world.terrain);
        for axis in (0..2).filter(|&axis| old.camera[axis] != new.camera[axis]) {
            note(&Arc::from("world.camera"), axis);
        }
        for (index, cell) in new.changes.iter().enumerate() {
            if old.changes.get(index) != Some(cell) {
                let name: Arc<str> = Arc::from("world.changed_cells");
                (0..3).for_each(|part| note(&name, 3 * index + part));
            }
        }
        old.camera = new.camera;
        old.changes.clone_from(&new.changes);
        for (grid, (old, new)) in self.seen.grids.iter_mut().zip(&world.grids).enumerate() {
            for (index, (old, new)) in old.cells.iter_mut().zip(&new.cells).enumerate() {
                if old.value != new.value {
                    old.value = new.value;
                    note(name_at(&program.grids, grid), index);
                }
            }
        }
    }

    fn compare_objects(&mut self, world: &World, cause: &Cause) {
        for (old, new) in self.seen.objects.iter_mut().zip(&world.objects) {
            let object = new.id;
            if new.despawned && !std::mem::replace(&mut old.despawned, true) {
                self.despawns.push((object, cause.clone()));
            }
            if (&old.fields, old.look) == (&new.fields, new.look) {
                continue;
            }
            let fields = old.fields.iter().zip(&new.fields).map(|(a, b)| a != b);
            let differences = fields.chain([old.look != new.look]).enumerate();
            for (index, _) in differences.filter(|(_, differs)| *differs) {
                let change = (Changed::Field { object, index }, cause.clone());
                self.causes.changes.push(change);
            }
            old.fields.clone_from(&new.fields);
            old.look = new.look;
        }
        let spawned = &world.objects[self.seen.objects.len()..];
        self.seen.objects.extend_from_slice(spawned);
    }

    /// Matches the events of the frame's end with the actions that asked for them.
    pub fn close(mut self, events: &[Event]) -> Causes {
        let mut state_changes = self.state_changes.into_iter();
        let mut pauses = self.pauses.into_iter();
        for event in &events[self.causes.events.len()..] {
            let cause = match event {
                Event::StateChanged { .. } => state_changes.next(),
                Event::Paused { .. } | Event::Resumed { .. } => pauses.next(),
                Event::Despawned { id, .. } => {
                    let despawn = self.despawns.iter().find(|(object, _)| object == id);
                    despawn.map(|(_, cause)| cause.clone())
                }
                Event::Saved | Event::SaveErased => self.save.clone(),
                Event::GameOver { .. } => self.game_over.clone(),
                Event::SceneEntered { .. } => self.game_over.clone().or(self.next_scene.clone()),
                _ => None,
            };
            if let (
                Event::StateChanged {
                    state, from, to, ..
                },
                Some(cause),
            ) = (event, &cause)
                && from != to
            {
                let (name, index) = (state.clone(), 0);
                let change = (Changed::Global { name, index }, cause.clone());
                self.causes.changes.push(change);
            }
            self.causes.events.push(cause);
        }
        self.causes
    }
}
