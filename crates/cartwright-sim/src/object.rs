//! Questions about one object.

use crate::program::{Slot, name_at, require_integer, require_reference};
use crate::remaining::remaining_of;
use crate::run::looks::{PLAYING_ONCE, SHOWING};
use crate::world::Entity;
use crate::{Error, RemainingAction, Simulator};
use cartwright_script::{ObjectSnapshot, Reading};
use std::fmt;

/// A view of an object between two frames.
#[derive(Clone, Copy)]
pub struct Object<'a> {
    simulator: &'a Simulator,
    pub(crate) entity: &'a Entity,
}

impl<'a> Object<'a> {
    pub(crate) fn new(simulator: &'a Simulator, entity: &'a Entity) -> Self {
        Object { simulator, entity }
    }

    pub fn id(self) -> u64 {
        self.entity.id
    }

    pub fn kind(self) -> &'a str {
        name_at(&self.simulator.program.kinds, self.entity.kind)
    }

    pub fn x(self) -> u8 {
        self.position()[0]
    }

    pub fn y(self) -> u8 {
        self.position()[1]
    }

    pub fn position(self) -> [u8; 2] {
        self.entity.position().map(|side| side as u8)
    }

    /// Its position in full. In a world, [`Object::position`] gives only the low bytes.
    pub fn world_position(self) -> [u16; 2] {
        self.entity.position().map(|side| side as u16)
    }

    /// An integer attribute.
    pub fn attr(self, attr: impl AsRef<str>) -> Result<i32, Error> {
        let slot = self
            .simulator
            .program
            .attr(self.entity.kind, attr.as_ref())?;
        require_integer(&slot, attr.as_ref())?;
        Ok(self.entity.fields[slot.index] as i32)
    }

    /// The object that an attribute refers to.
    pub fn attr_target(self, attr: impl AsRef<str>) -> Result<Option<Object<'a>>, Error> {
        let slot = self
            .simulator
            .program
            .attr(self.entity.kind, attr.as_ref())?;
        require_reference(&slot, attr.as_ref())?;
        Ok(self.simulator.target_of(self.entity.fields[slot.index]))
    }

    /// What `collided` will be when it next runs.
    pub fn collided(self) -> bool {
        self.entity.collided
    }

    /// The declared sheet and the frame, or cycle, on show.
    pub fn look(self) -> Option<(&'a str, u8)> {
        let (sheet, frame) = self.entity.look?;
        Some((name_at(&self.simulator.program.sheets, sheet), frame))
    }

    /// Which frame of its cycle is on show, from 0, if it is playing one on its own clock. The simulator
    /// does not read the timing of an Aseprite tag, so for one of those it is `None`.
    pub fn played_frame(self) -> Option<u8> {
        let program = &self.simulator.program;
        let clock = program.kinds[self.entity.kind].clock?;
        let (mode, pictures) = (self.entity.fields[clock], self.entity.fields[clock + 1]);
        let animation = program.animations[self.entity.look?.0].filter(|_| mode != SHOWING)?;
        let (frame, frames) = (
            (pictures - 1) / i64::from(animation.ticks),
            i64::from(animation.frames),
        );
        Some(if mode == PLAYING_ONCE {
            frame.min(frames - 1)
        } else {
            frame % frames
        } as u8)
    }

    /// What is left of its queue: the running action, then those that follow it.
    pub fn remaining_actions(self) -> Vec<RemainingAction<'a>> {
        remaining_of(&self.simulator.program, self.entity)
    }

    pub fn snapshot(self) -> ObjectSnapshot {
        let mut snapshot = ObjectSnapshot::default();
        snapshot.id = self.id();
        snapshot.kind = self.kind().to_owned();
        [snapshot.x, snapshot.y] = self.position();
        snapshot.high_bytes = self.world_position().map(|side| (side >> 8) as u8);
        snapshot.look = self.look().map(|(sheet, frame)| (sheet.to_owned(), frame));
        for (name, slot) in &self.simulator.program.kinds[self.entity.kind].attrs {
            snapshot.attrs.insert(
                name.to_string(),
                self.simulator.reading(slot, &self.entity.fields),
            );
        }
        snapshot
    }
}

impl Simulator {
    pub(crate) fn reading(&self, slot: &Slot, words: &[i64]) -> Reading {
        match slot.refers_to {
            Some(_) => Reading::Ref(self.target_of(words[slot.index]).map(Object::id)),
            None => Reading::Int(words[slot.index] as i32),
        }
    }

    pub(crate) fn target_of(&self, reference: i64) -> Option<Object<'_>> {
        Some(Object::new(
            self,
            &self.world.objects[self.world.follow(reference)?],
        ))
    }
}

impl fmt::Debug for Object<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.snapshot().fmt(f)
    }
}
