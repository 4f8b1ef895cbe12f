//! One frame, step by step.

mod collide;
mod control;
mod evaluate;
mod flight;
mod flood;
mod instant;
pub(crate) mod journal;
pub(crate) mod looks;
mod motion;
mod picture;
mod strings;
mod worlds;

use crate::program::{Program, name_at};
use crate::world::{GridCell, Stage, World, original_colors};
use crate::{Error, Event};
use cartwright_script::model::Outcome;
use cartwright_script::{Buttons, Source, Status};
use std::mem;

/// Buffers that mean nothing between frames, kept so that a frame does not allocate them.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    /// For each kind, the indices of the objects that began the frame.
    began: Vec<Vec<usize>>,
    /// For each kind, how many were spawned in this frame.
    spawned: Vec<usize>,
    changes: Vec<StateChange>,
    pauses: Vec<(usize, bool)>,
    collisions: collide::Buffers,
}

impl Clone for Scratch {
    fn clone(&self) -> Scratch {
        Scratch::default()
    }
}

#[derive(Debug)]
struct StateChange {
    state: usize,
    add: bool,
    value: i64,
    by: u64,
}

/// A frame in progress.
pub(crate) struct Frame<'a> {
    program: &'a Program,
    world: &'a mut World,
    events: &'a mut Vec<Event>,
    scratch: &'a mut Scratch,
    outcome: Option<Outcome>,
    next_scene: Option<usize>,
    /// Whether the frame ends with a save, or with its erasing.
    save: Option<bool>,
    /// Rounds of loops so far.
    rounds: u32,
    /// The action to blame if the frame runs away, and whether the blame is settled.
    runaway: Option<(&'a Source, bool)>,
    /// The index of the running object, and its memory, which is taken out of it meanwhile.
    me: usize,
    memory: Vec<i64>,
    /// Where the running script's arguments start in `memory`.
    args: usize,
    /// The index of the object that a search is looking at.
    candidate: usize,
    pub journal: Option<&'a mut journal::Journal>,
}

impl<'a> Frame<'a> {
    pub fn new(
        program: &'a Program,
        world: &'a mut World,
        events: &'a mut Vec<Event>,
        scratch: &'a mut Scratch,
    ) -> Self {
        Frame {
            program,
            world,
            events,
            scratch,
            outcome: None,
            next_scene: None,
            save: None,
            rounds: 0,
            runaway: None,
            me: 0,
            memory: Vec::new(),
            args: 0,
            candidate: 0,
            journal: None,
        }
    }

    pub fn run(mut self, pads: [Buttons; 2]) -> Result<(), Error> {
        self.world.frame += 1;
        for (pad, held) in self.world.pads.iter_mut().zip(pads) {
            pad.read(held);
        }
        self.take_roll();
        self.run_objects()?;
        self.tend_world();
        self.note(journal::Cause::World);
        self.collide();
        self.note(journal::Cause::Collision);
        self.remove_despawned();
        self.apply_state_changes();
        if let Some(exists) = self.save {
            self.program.saves.store(&mut self.world.globals, exists);
            self.events.push(if exists {
                Event::Saved
            } else {
                Event::SaveErased
            });
        }
        self.apply_pauses();
        match (self.outcome, self.next_scene) {
            (Some(outcome), _) => self.end_game(outcome),
            (None, Some(scene)) => self.enter_scene(scene),
            (None, None) => {}
        }
        Ok(())
    }

    fn take_roll(&mut self) {
        let (scratch, kinds) = (&mut *self.scratch, self.program.kinds.len());
        scratch.changes.clear();
        scratch.pauses.clear();
        scratch.spawned.clear();
        scratch.spawned.resize(kinds, 0);
        scratch.began.resize_with(kinds, Vec::new);
        scratch.began.iter_mut().for_each(Vec::clear);
        for (index, object) in self.world.objects.iter().enumerate() {
            scratch.began[object.kind].push(index);
        }
    }

    fn run_objects(&mut self) -> Result<(), Error> {
        for index in 0..self.world.objects.len() {
            let object = &mut self.world.objects[index];
            if self.world.paused[object.kind] {
                continue;
            }
            if object.stage != Stage::Ended {
                let body = &self.program.routines[object.routine].body;
                let fresh = object.stage == Stage::New;
                mem::swap(&mut self.memory, &mut object.memory);
                self.me = index;
                let flow = self.block_inline(body, 0, fresh);
                let object = &mut self.world.objects[index];
                mem::swap(&mut self.memory, &mut object.memory);
                object.stage = match flow {
                    control::Flow::Yielded => Stage::Running,
                    _ => Stage::Ended,
                };
                if let Some((source, _)) = self.runaway {
                    let (source, frame) = (source.clone(), self.world.frame);
                    return Err(Error::Runaway { source, frame });
                }
            }
            self.end_turn(index);
        }
        Ok(())
    }

    fn remove_despawned(&mut self) {
        self.world.objects.retain(|object| {
            if object.despawned {
                let kind = name_at(&self.program.kinds, object.kind).clone();
                self.events.push(Event::Despawned {
                    id: object.id,
                    kind,
                });
            }
            !object.despawned
        });
    }

    fn apply_state_changes(&mut self) {
        for change in &self.scratch.changes {
            let slot = &self.program.state[change.state];
            let word = &mut self.world.globals[slot.index];
            let from = *word;
            *word = slot
                .range
                .clamp(change.value + if change.add { from } else { 0 });
            self.events.push(Event::StateChanged {
                state: name_at(&self.program.state, change.state).clone(),
                from: from as i32,
                to: *word as i32,
                by: change.by,
            });
        }
    }

    fn apply_pauses(&mut self) {
        for &(index, paused) in &self.scratch.pauses {
            self.world.paused[index] = paused;
            let kind = name_at(&self.program.kinds, index).clone();
            self.events.push(if paused {
                Event::Paused { kind }
            } else {
                Event::Resumed { kind }
            });
        }
    }

    fn end_game(&mut self, outcome: Outcome) {
        let (status, scene) = match outcome {
            Outcome::Won => (Status::Won, self.program.on_won),
            Outcome::Lost => (Status::Lost, self.program.on_lost),
        };
        self.events.push(Event::GameOver { status });
        match scene {
            Some(scene) => self.enter_scene(scene),
            None => self.world.stopped = true,
        }
        self.world.status = status;
    }

    pub fn enter_scene(&mut self, index: usize) {
        for object in &mut self.world.objects {
            object.despawned = true;
        }
        self.remove_despawned();
        let (program, world) = (self.program, &mut *self.world);
        world.scene = index;
        world.status = Status::Playing;
        world.stopped = false;
        world.paused.fill(false);
        world.background.fill(None);
        world.colors = original_colors();
        let scene = name_at(&program.scenes, index).clone();
        self.events.push(Event::SceneEntered { scene });
        for (grid, rows) in &program.scenes[index].grids {
            for (cell, &value) in world.grids[*grid]
                .cells
                .iter_mut()
                .zip(rows.iter().flatten())
            {
                *cell = GridCell {
                    value,
                    ..GridCell::default()
                };
            }
        }
        self.enter_world();
        for placed in &program.scenes[index].objects {
            self.place(placed);
        }
    }
}
