//! Guesses how often each statement runs, from its form and from the size of its kind's pool.

use crate::{
    address::{Base, Column, Register, UnitId},
    ir::{Home, Node, Place, Program, Role, Statement, Task, Test},
};
use cartwright_script::{Game, model::Comparison};

/// The frames that an object is taken to live, and a move or the like to last.
const LIFETIME: f64 = 120.0;
const ACTIVITY_FRAMES: f64 = 16.0;
/// The rounds of a loop whose length is not known, and the most that any is credited with.
const USUAL_ROUNDS: f64 = 8.0;
const MOST_ROUNDS: f64 = 256.0;
/// How often a test holds: of a press or a collision, of equality, and any other.
const RARELY: f64 = 1.0 / 24.0;
const SOMETIMES: f64 = 0.3;
const OFTEN: f64 = 0.7;

#[derive(Clone, Copy, Default)]
pub(super) struct Heat {
    /// Runs in a frame, over all objects.
    pub runs: f64,
    /// How many objects can be here at once.
    objects: f64,
}

pub(super) struct Thermometer<'a> {
    game: &'a Game,
    /// By unit, at its start.
    pub units: Vec<Heat>,
    /// By unit, the fewest frames that it takes.
    frames: Vec<f64>,
    /// Every unit, each after all that it calls.
    pub callees_first: Vec<UnitId>,
}

fn chance(test: &Test) -> f64 {
    match test {
        Test::Not(test) => match chance(test) {
            OFTEN => OFTEN,
            chance => 1.0 - chance,
        },
        Test::All(tests) => tests.iter().map(chance).fold(1.0, f64::min),
        Test::Near(_) => SOMETIMES,
        Test::Compare(comparison, _) => {
            let mut is_event = false;
            test.visit(&mut |expr| {
                let base = expr.address().map(|address| address.base);
                is_event |= matches!(
                    base,
                    Some(Base::Register(Register::PadPressed | Register::PadRepeated))
                ) || matches!(
                    expr.node,
                    Node::Load(Place {
                        home: Home::Own(Column::Collided { .. }),
                        ..
                    })
                );
            });
            match comparison {
                _ if is_event => RARELY,
                Comparison::Eq => SOMETIMES,
                _ => OFTEN,
            }
        }
    }
}

impl<'a> Thermometer<'a> {
    pub fn new(game: &'a Game, program: &Program) -> Thermometer<'a> {
        let mut thermometer = Thermometer {
            game,
            units: vec![Heat::default(); program.units.len()],
            frames: vec![0.0; program.units.len()],
            callees_first: Vec::new(),
        };
        let mut seen = vec![false; program.units.len()];
        program
            .ids()
            .for_each(|unit| thermometer.list(program, unit, &mut seen));
        for unit in thermometer.callees_first.clone().into_iter().rev() {
            if let Role::Queue(kind) = program[unit].role {
                let objects = f64::from(game.kinds[kind].max);
                thermometer.units[unit.0] = Heat {
                    runs: objects / LIFETIME,
                    objects,
                };
            }
            let mut calls = Vec::new();
            thermometer.walk(
                &program[unit].body,
                thermometer.units[unit.0],
                &mut |statement, heat| {
                    if let Task::Call { unit, .. } = statement.task {
                        calls.push((unit, heat));
                    }
                },
            );
            for (callee, heat) in calls {
                let known = &mut thermometer.units[callee.0];
                (known.runs, known.objects) =
                    (known.runs + heat.runs, known.objects.max(heat.objects));
            }
        }
        thermometer
    }

    fn list(&mut self, program: &Program, unit: UnitId, seen: &mut [bool]) {
        if std::mem::replace(&mut seen[unit.0], true) {
            return;
        }
        let mut open: Vec<&Statement> = program[unit].body.iter().collect();
        while let Some(statement) = open.pop() {
            if let Task::Call { unit, .. } = statement.task {
                self.list(program, unit, seen);
            }
            open.extend(statement.blocks().into_iter().flatten());
        }
        self.frames[unit.0] = self.frames_of(&program[unit].body);
        self.callees_first.push(unit);
    }

    /// Shows `look` every statement of a block, with how often it starts.
    pub fn walk(&self, block: &[Statement], heat: Heat, look: &mut impl FnMut(&Statement, Heat)) {
        for statement in block {
            look(statement, heat);
            for (inner, heat) in statement
                .blocks()
                .into_iter()
                .zip(self.within(statement, heat))
            {
                self.walk(inner, heat, look);
            }
        }
    }

    /// The fewest frames that a block is likely to take.
    fn frames_of(&self, block: &[Statement]) -> f64 {
        let frames = |statement: &Statement| {
            let blocks = statement
                .blocks()
                .into_iter()
                .map(|inner| self.frames_of(inner));
            match &statement.task {
                Task::Wait(frames) => *frames as f64,
                Task::WaitUntil(test) if chance(test) == RARELY => 1.0 / RARELY,
                Task::Call { unit, .. } => self.frames[unit.0],
                Task::Request(request) if statement.yields() && request.activity.is_some() => {
                    ACTIVITY_FRAMES
                }
                Task::Loop(_) => LIFETIME,
                Task::While { .. } | Task::ForEach { .. } => 0.0,
                Task::Repeat { times, .. } => times.bounds.min as f64 * blocks.sum::<f64>(),
                _ => blocks.reduce(f64::min).unwrap_or(0.0),
            }
        };
        block.iter().map(frames).sum()
    }

    /// The heat of each of a statement's blocks.
    pub fn within(&self, statement: &Statement, heat: Heat) -> Vec<Heat> {
        let times = |factor: f64| Heat {
            runs: heat.runs * factor,
            ..heat
        };
        match &statement.task {
            Task::If { test, .. } => {
                vec![times(chance(test)), times(chance(&test.clone().negated()))]
            }
            Task::Match { cases, .. } => {
                vec![times((2.0 / (cases.len() + 1) as f64).min(1.0)); cases.len() + 1]
            }
            Task::Loop(body) | Task::While { body, .. } | Task::Repeat { body, .. } => {
                let rounds = match &statement.task {
                    Task::Repeat { times, .. } => (times.bounds.max as f64).min(MOST_ROUNDS),
                    _ => USUAL_ROUNDS,
                };
                if !statement.any(&Statement::yields) {
                    return vec![times(rounds)];
                }
                vec![Heat {
                    runs: heat.objects / self.frames_of(body).max(1.0),
                    ..heat
                }]
            }
            Task::ForEach { scan, .. } => vec![times(self.game.kinds[scan.kind].max.into())],
            _ => vec![heat; statement.blocks().len()],
        }
    }

    /// How often the busiest part of a statement's own code runs.
    pub fn of(&self, statement: &Statement, heat: Heat) -> f64 {
        let mut candidates = 1;
        statement.visit(&mut |expr| {
            if let Node::Count(scan) | Node::Best { scan, .. } = &expr.node {
                candidates = candidates.max(self.game.kinds[scan.kind].max);
            }
        });
        f64::from(candidates)
            * match statement.task {
                Task::WaitUntil(_) => heat.objects.max(heat.runs),
                Task::Loop(_) | Task::While { .. } | Task::Repeat { .. } | Task::ForEach { .. } => {
                    self.within(statement, heat)[0].runs.max(heat.runs)
                }
                _ => heat.runs,
            }
    }
}
