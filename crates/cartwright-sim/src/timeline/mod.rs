//! Time travel.

mod hint;
mod words;

use crate::program::Range;
use crate::{Error, Simulator};
use cartwright_script::Buttons;
use std::mem::size_of;
use std::num::NonZeroU32;
use words::Flat;

/// A simulator that remembers every frame, and can go back to any of them.
///
/// It keeps the buttons of each frame, the whole state at intervals (a *keyframe*), and for each
/// frame a *reverse hint*: the objects that despawned in it and the values it overwrote.
#[derive(Clone, Debug)]
pub struct Timeline {
    simulator: Simulator,
    /// The simulator's state, in the form that hints and keyframes work on.
    flat: Flat,
    /// A buffer for the state before the latest step.
    previous: Flat,
    first_frame: u64,
    interval: usize,
    pads: Vec<[Buttons; 2]>,
    keyframes: Log,
    hints: Log,
}

impl Timeline {
    /// Starts a history at the simulator's frame, with a keyframe every 10 frames.
    pub fn new(simulator: Simulator) -> Timeline {
        Timeline::with_keyframe_interval(simulator, const { NonZeroU32::new(10).unwrap() })
    }

    /// A longer interval takes less memory and makes [`seek`](Self::seek) replay more frames.
    pub fn with_keyframe_interval(simulator: Simulator, frames: NonZeroU32) -> Timeline {
        let mut flat = Flat::default();
        flat.capture(&simulator.world);
        let mut keyframes = Log::default();
        keyframes.push(|bytes| hint::write(&flat, &Flat::default(), bytes));
        Timeline {
            first_frame: simulator.frame(),
            simulator,
            flat,
            previous: Flat::default(),
            interval: frames.get() as usize,
            pads: Vec::new(),
            keyframes,
            hints: Log::default(),
        }
    }

    /// The game at the current frame. It has [events](Simulator::events) only after a step forward.
    pub fn simulator(&self) -> &Simulator {
        &self.simulator
    }

    pub fn frame(&self) -> u64 {
        self.simulator.frame()
    }

    pub fn first_frame(&self) -> u64 {
        self.first_frame
    }

    /// The latest frame recorded.
    pub fn last_frame(&self) -> u64 {
        self.first_frame + self.pads.len() as u64
    }

    /// The buttons held in a recorded frame.
    pub fn pads_in(&self, frame: u64) -> Option<[Buttons; 2]> {
        let index = frame.checked_sub(self.first_frame + 1)?;
        self.pads.get(usize::try_from(index).ok()?).copied()
    }

    /// Runs one frame. In the past, buttons other than those recorded discard the old future.
    ///
    /// If the frame runs away, the timeline stays as it was.
    pub fn step(&mut self, pads: [Buttons; 2]) -> Result<(), Error> {
        let position = self.position();
        if let Err(error) = self.simulator.step(pads) {
            // A simulator that had run away before the history began has nothing to undo.
            if self.position() != position {
                self.simulator.runaway = None;
                self.restore();
            }
            return Err(error);
        }
        if self.position() == position {
            return Ok(());
        }
        std::mem::swap(&mut self.flat, &mut self.previous);
        self.flat.capture(&self.simulator.world);
        if self.pads.get(position) != Some(&pads) {
            self.record(position, pads);
        }
        Ok(())
    }

    /// Replays the next recorded frame; false at the last.
    pub fn step_forward(&mut self) -> bool {
        self.pads_in(self.frame() + 1)
            .is_some_and(|pads| self.step(pads).is_ok())
    }

    /// Undoes the current frame with its reverse hint; false at the first.
    pub fn step_back(&mut self) -> bool {
        let Some(before) = self.position().checked_sub(1) else {
            return false;
        };
        self.flat = hint::apply(&self.flat, self.hints.get(before));
        self.restore();
        true
    }

    /// Goes to any recorded frame, by replaying from the keyframe before it.
    pub fn seek(&mut self, frame: u64) -> Result<(), Error> {
        let recorded = Range::new(self.first_frame as i64, self.last_frame() as i64);
        recorded.require("frame", i64::try_from(frame).unwrap_or(i64::MAX))?;
        let position = (frame - self.first_frame) as usize;
        let keyframe = position / self.interval;
        self.flat = hint::apply(&Flat::default(), self.keyframes.get(keyframe));
        self.restore();
        for &pads in &self.pads[keyframe * self.interval..position] {
            self.simulator.step(pads)?;
        }
        self.simulator.events.clear();
        self.flat.capture(&self.simulator.world);
        Ok(())
    }

    /// The bytes allocated for the history.
    pub fn memory_used(&self) -> usize {
        self.pads.capacity() * size_of::<[Buttons; 2]>()
            + self.keyframes.memory_used()
            + self.hints.memory_used()
    }

    fn position(&self) -> usize {
        (self.frame() - self.first_frame) as usize
    }

    /// Records the frame that has just run from `position`, in place of any that followed it.
    fn record(&mut self, position: usize, pads: [Buttons; 2]) {
        self.pads.truncate(position);
        self.hints.truncate(position);
        self.keyframes.truncate(position / self.interval + 1);
        self.pads.push(pads);
        self.hints
            .push(|bytes| hint::write(&self.previous, &self.flat, bytes));
        if (position + 1).is_multiple_of(self.interval) {
            self.keyframes
                .push(|bytes| hint::write(&self.flat, &Flat::default(), bytes));
        }
    }

    fn restore(&mut self) {
        self.flat
            .restore(&self.simulator.program, &mut self.simulator.world);
        self.simulator.events.clear();
    }
}

/// A list of byte strings, each allocated at its exact size.
#[derive(Clone, Debug, Default)]
struct Log {
    entries: Vec<Box<[u8]>>,
    buffer: Vec<u8>,
}

impl Log {
    fn push(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        self.buffer.clear();
        write(&mut self.buffer);
        self.entries.push(self.buffer.as_slice().into());
    }

    fn get(&self, index: usize) -> &[u8] {
        &self.entries[index]
    }

    fn truncate(&mut self, len: usize) {
        self.entries.truncate(len);
    }

    fn memory_used(&self) -> usize {
        let contents: usize = self.entries.iter().map(|entry| entry.len()).sum();
        contents + self.entries.capacity() * size_of::<Box<[u8]>>()
    }
}
