//! What can be told about actions from their form alone.

use cartwright_script::{
    Action, Game, Value,
    model::{Field, Place, Step, WorldStep},
};
use std::{cell::RefCell, collections::HashMap};

pub(super) type Point = [u8; 2];

/// What some actions do to their object's position, if nothing else moves it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shift {
    Stays,
    EndsAt(Point),
    Unknown,
}

impl Shift {
    pub fn from(self, start: Option<Point>) -> Option<Point> {
        match self {
            Shift::Stays => start,
            Shift::EndsAt(point) => Some(point),
            Shift::Unknown => None,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// They may yield or fork, so nothing of theirs can live in shared bytes.
    pub threaded: bool,
    pub shift: Shift,
    /// Knowing where they start could make their code better.
    pub wants_position: bool,
}

impl Shape {
    const PLAIN: Shape = Shape {
        threaded: false,
        shift: Shift::Stays,
        wants_position: false,
    };

    fn timed(shift: Shift) -> Shape {
        Shape {
            threaded: true,
            shift,
            ..Shape::PLAIN
        }
    }

    fn then(self, next: Shape) -> Shape {
        let shift = if next.shift == Shift::Stays {
            self.shift
        } else {
            next.shift
        };
        Shape {
            threaded: self.threaded || next.threaded,
            shift,
            wants_position: self.wants_position || next.wants_position,
        }
    }

    fn or(self, other: Shape) -> Shape {
        let shift = if self.shift == other.shift {
            self.shift
        } else {
            Shift::Unknown
        };
        Shape {
            shift,
            ..self.then(other)
        }
    }

    fn perhaps(self) -> Shape {
        self.or(Shape::PLAIN)
    }
}

pub(super) fn constant_point(x: &Value, y: &Value) -> Option<Point> {
    match (x, y) {
        (Value::Int(x), Value::Int(y)) => Some([u8::try_from(*x).ok()?, u8::try_from(*y).ok()?]),
        _ => None,
    }
}

pub(super) struct Shapes<'a> {
    game: &'a Game,
    scripts: RefCell<HashMap<&'a str, Shape>>,
}

impl<'a> Shapes<'a> {
    pub fn new(game: &'a Game) -> Shapes<'a> {
        Shapes {
            game,
            scripts: RefCell::default(),
        }
    }

    pub fn of(&self, actions: &'a [Action]) -> Shape {
        actions.iter().fold(Shape::PLAIN, |shape, action| {
            shape.then(self.of_step(&action.step))
        })
    }

    pub fn of_script(&self, name: &'a str) -> Shape {
        if let Some(&shape) = self.scripts.borrow().get(name) {
            return shape;
        }
        let shape = Shape {
            wants_position: false,
            ..self.of(&self.game.scripts[name].actions).perhaps()
        };
        self.scripts.borrow_mut().insert(name, shape);
        shape
    }

    /// How many of the branches move the object.
    pub fn movers(&self, branches: &'a [Action]) -> usize {
        branches
            .iter()
            .filter(|branch| self.of_step(&branch.step).shift != Shift::Stays)
            .count()
    }

    /// The length of a short, flat start of `actions` whose only move is its last: a constant `move_to`.
    pub fn up_to_fixed_move(&self, actions: &'a [Action]) -> Option<usize> {
        const LONGEST: usize = 4;
        let is_passed = |action: &&'a Action| {
            action.step.nested().is_empty() && self.of_step(&action.step).shift == Shift::Stays
        };
        let passed = actions.iter().take_while(is_passed).count();
        let Step::MoveTo {
            x,
            y,
            frames: Value::Int(1..),
        } = &actions.get(passed)?.step
        else {
            return None;
        };
        constant_point(x, y)
            .filter(|_| passed < LONGEST)
            .map(|_| passed + 1)
    }

    pub fn of_step(&self, step: &'a Step) -> Shape {
        match step {
            Step::MoveTo { x, y, .. } => match constant_point(x, y) {
                Some(point) => Shape {
                    wants_position: true,
                    ..Shape::timed(Shift::EndsAt(point))
                },
                None => Shape::timed(Shift::Unknown),
            },
            Step::MoveBy { .. }
            | Step::Tween {
                field: Field::X | Field::Y,
                ..
            }
            | Step::Follow { .. }
            | Step::MoveToward { .. }
            | Step::Fly { .. }
            | Step::Attach { .. }
            | Step::Home { .. } => Shape::timed(Shift::Unknown),
            Step::WaitFrames(_)
            | Step::WaitUntil(_)
            | Step::Tween { .. }
            | Step::Flood(_)
            | Step::Typewrite(_) => Shape::timed(Shift::Stays),
            Step::Set {
                place: Place::Own(Field::X | Field::Y),
                ..
            }
            | Step::Add {
                place: Place::Own(Field::X | Field::Y),
                ..
            } => Shape {
                shift: Shift::Unknown,
                ..Shape::PLAIN
            },
            Step::Spawn(spawn) => Shape {
                wants_position: spawn.at.is_none() && wants_position(&spawn.actions),
                ..Shape::PLAIN
            },
            Step::World(WorldStep::SlideCamera { .. }) => Shape::timed(Shift::Stays),
            Step::World(WorldStep::MoveBody { .. }) => Shape {
                shift: Shift::Unknown,
                ..Shape::PLAIN
            },
            Step::World(
                WorldStep::Camera { .. }
                | WorldStep::CameraFollow { .. }
                | WorldStep::SetCell { .. },
            ) => Shape::PLAIN,
            Step::Sequence(actions) => self.of(actions),
            Step::Loop(actions) => Shape {
                threaded: true,
                ..self.of(actions)
            },
            Step::Repeat { actions, .. }
            | Step::While { actions, .. }
            | Step::ForEach { actions, .. } => self.of(actions).perhaps(),
            Step::If {
                then, otherwise, ..
            } => self.of(then).or(self.of(otherwise)),
            Step::Match {
                cases, otherwise, ..
            } => cases.iter().fold(self.of(otherwise), |shape, case| {
                shape.or(self.of(&case.actions))
            }),
            Step::Parallel(branches) | Step::Race(branches) => Shape {
                threaded: true,
                ..self.of(branches).perhaps()
            },
            Step::Call { script, .. } => self.of_script(script),
            Step::Seed(_)
            | Step::Despawn
            | Step::TriggerStateChange(_)
            | Step::Pause(_)
            | Step::Resume(_)
            | Step::EnterScene(_)
            | Step::Save
            | Step::EraseSave
            | Step::FastForward(_)
            | Step::Show { .. }
            | Step::Hide
            | Step::Play { .. }
            | Step::DrawTiles(_)
            | Step::Print(_)
            | Step::Draw { .. }
            | Step::Text { .. }
            | Step::Number { .. }
            | Step::Recolor { .. }
            | Step::PlayMusic(_)
            | Step::StopMusic
            | Step::PauseMusic
            | Step::ResumeMusic
            | Step::PlaySound(_)
            | Step::Set { .. }
            | Step::Add { .. } => Shape::PLAIN,
        }
    }
}

/// As `Shape::wants_position`, without looking into calls, which may lead back here through a spawn.
fn wants_position(actions: &[Action]) -> bool {
    actions.iter().any(|Action { step, .. }| {
        if let Step::Sequence(inner)
        | Step::Loop(inner)
        | Step::Parallel(inner)
        | Step::Race(inner) = step
        {
            return wants_position(inner);
        }
        matches!(step, Step::MoveTo { x, y, .. } if constant_point(x, y).is_some())
    })
}
