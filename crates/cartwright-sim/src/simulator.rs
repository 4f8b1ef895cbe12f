//! Runs a game forward.

use crate::program::Program;
use crate::run::{Frame, Scratch, journal::Journal};
use crate::world::World;
use crate::{Causes, Error, Event};
use cartwright_script::{Buttons, Game};
use std::{fmt, sync::Arc};

/// A game between two frames.
///
/// Cloning is cheap, as the game itself is shared. Two simulators of one game are equal when
/// their whole state is, down to each running action and the random numbers to come.
///
/// Wherever a method takes a name, it takes the game's typed handle as well.
#[derive(Clone)]
pub struct Simulator {
    pub(crate) program: Arc<Program>,
    pub(crate) world: World,
    pub(crate) events: Vec<Event>,
    pub(crate) runaway: Option<Error>,
    scratch: Scratch,
}

impl Simulator {
    /// Checks the game and powers it on: frame 0, in its first scene.
    ///
    /// Of the art it reads only maps and the sizes of images, and it applies no budget.
    pub fn new(game: &Game) -> Result<Simulator, Error> {
        let game = &*cartwright_map::load(game).map_err(Error::Invalid)?;
        let program = Arc::new(Program::new(game)?);
        let mut simulator = Simulator {
            world: World::new(&program),
            program,
            events: Vec::new(),
            runaway: None,
            scratch: Scratch::default(),
        };
        simulator.frame_in_progress().enter_scene(0);
        Ok(simulator)
    }

    /// Runs one frame with these buttons held on the two pads. Does nothing once the game has stopped.
    ///
    /// After [`Error::Runaway`] the state is as the frame left it, and every later step fails too.
    pub fn step(&mut self, pads: [Buttons; 2]) -> Result<(), Error> {
        self.step_with(pads, None)
    }

    /// As [`Simulator::step`], but many times slower.
    #[doc(hidden)]
    pub fn step_with_causes(&mut self, pads: [Buttons; 2]) -> Result<Causes, Error> {
        let mut journal = Journal::new(&self.world);
        self.step_with(pads, Some(&mut journal))?;
        Ok(journal.close(&self.events))
    }

    fn step_with(
        &mut self,
        pads: [Buttons; 2],
        journal: Option<&mut Journal>,
    ) -> Result<(), Error> {
        if let Some(error) = &self.runaway {
            return Err(error.clone());
        }
        self.events.clear();
        if self.world.stopped {
            return Ok(());
        }
        let mut frame = self.frame_in_progress();
        frame.journal = journal;
        let result = frame.run(pads);
        result.inspect_err(|error| self.runaway = Some(error.clone()))
    }

    /// The state one frame on, leaving this one as it is.
    pub fn stepped(&self, pads: [Buttons; 2]) -> Result<Simulator, Error> {
        let mut next = self.clone();
        next.step(pads)?;
        Ok(next)
    }

    /// Runs `frames` frames with no button held, or fewer if the game stops.
    pub fn run(&mut self, frames: u64) -> Result<(), Error> {
        for _ in 0..frames {
            self.step([Buttons::NONE; 2])?;
            if self.world.stopped {
                break;
            }
        }
        Ok(())
    }

    /// What happened in the latest frame, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub(crate) fn frame_in_progress(&mut self) -> Frame<'_> {
        Frame::new(
            &self.program,
            &mut self.world,
            &mut self.events,
            &mut self.scratch,
        )
    }
}

impl PartialEq for Simulator {
    fn eq(&self, other: &Simulator) -> bool {
        self.world == other.world
    }
}

impl fmt::Debug for Simulator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Simulator").field(&self.snapshot()).finish()
    }
}
