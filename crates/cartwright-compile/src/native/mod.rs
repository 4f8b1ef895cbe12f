//! Compiles the statements that run most often to 6502 code. `docs/architecture.md` describes how
//! that code and the interpreter take turns.

mod arrange;
mod builder;
mod compile;
mod conditions;
mod contexts;
mod graph;
mod heat;
mod instr;
mod liveness;
mod perpetual;
mod products;
mod regions;
mod reuse;
mod routine;
mod scratch;
mod searches;
mod statements;
mod sums;
mod values;

pub(crate) use arrange::{Arranged, Arranger, Line, Room, Section};
pub(crate) use graph::{BlockId, Exit};
pub(crate) use instr::{Area, Index, Instr, NIBBLES, Operand};
pub(crate) use routine::{Back, Form, Routine};

use crate::{
    address::{RoutineId, UnitId},
    ir::{Program, Role},
    options::Fault,
    ranges,
};
use builder::Callee;
use cartwright_script::{Game, Source};
use compile::{Job, compile};
use contexts::Context;
use heat::Thermometer;
use regions::Chooser;
use std::collections::BTreeMap;

/// Code that runs less often than this in a frame stays bytecode, however much ROM is left.
const LEAST_HEAT: f64 = 1.0 / 30.0;

/// How much ROM to spend on speed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Effort {
    /// Every statement, however cold, for tests.
    Total,
    /// All that is hot, with short loops written out.
    Full,
    /// This much of what is hot, the hottest first.
    Share(f64),
}

/// A program whose hot statements have been taken out, and their code.
pub(crate) struct Native {
    pub program: Program,
    pub routines: Vec<Routine>,
}

pub(crate) struct Planner<'a> {
    game: &'a Game,
    program: &'a Program,
    thermometer: Thermometer<'a>,
    contexts: Vec<Context>,
    refused: Vec<Source>,
    is_banked: bool,
    fault: Option<Fault>,
}

impl<'a> Planner<'a> {
    pub fn new(
        game: &'a Game,
        program: &'a Program,
        is_banked: bool,
        fault: Option<Fault>,
    ) -> Planner<'a> {
        Planner {
            game,
            program,
            thermometer: Thermometer::new(game, program),
            contexts: contexts::find(program),
            refused: Vec::new(),
            is_banked,
            fault,
        }
    }

    pub fn plan(mut self, effort: Effort) -> Native {
        let least = match effort {
            Effort::Total => 0.0,
            Effort::Full => LEAST_HEAT,
            Effort::Share(share) => self.least_heat(share),
        };
        loop {
            match self.attempt(least, !matches!(effort, Effort::Share(_))) {
                Ok(native) => return native,
                Err(refused) => self.refused.extend(refused),
            }
        }
    }

    /// The heat that `share` of the hot code reaches.
    fn least_heat(&self, share: f64) -> f64 {
        let mut hot: Vec<(f64, usize)> = Vec::new();
        for unit in self.program.ids() {
            let (body, heat) = (&self.program[unit].body, self.thermometer.units[unit.0]);
            self.thermometer.walk(body, heat, &mut |statement, heat| {
                let mut size = 1;
                statement.visit(&mut |_| size += 1);
                hot.push((self.thermometer.of(statement, heat), size));
            });
        }
        hot.retain(|&(heat, _)| heat >= LEAST_HEAT);
        hot.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut room = share * hot.iter().map(|&(_, size)| size).sum::<usize>() as f64;
        let first_left_out = hot.iter().find(|&&(_, size)| {
            room -= size as f64;
            room < 0.0
        });
        first_left_out.map_or(LEAST_HEAT, |&(heat, _)| heat.next_up())
    }

    /// Fails with the statements that must stay bytecode after all.
    fn attempt(&self, least: f64, may_copy: bool) -> Result<Native, Vec<Source>> {
        let mut program = self.program.clone();
        let mut chooser = Chooser {
            thermometer: &self.thermometer,
            least,
            may_copy,
            refused: &self.refused,
            regions: Vec::new(),
            subroutines: BTreeMap::new(),
            resumes: 0,
            unit: UnitId(0),
            context: self.contexts[0],
            has_world: self.game.has_world(),
        };
        for &unit in &self.thermometer.callees_first {
            (chooser.unit, chooser.context) = (unit, self.contexts[unit.0]);
            program.units[unit.0].body = chooser.unit(&self.program[unit]);
        }
        program.regions = chooser.regions;
        let (mut routines, mut refused) = (Vec::new(), Vec::new());
        let (mut callees, mut resumes) = (BTreeMap::<UnitId, Callee>::new(), 0);
        let bodies = if program.regions.is_empty() {
            Vec::new()
        } else {
            ranges::narrow(self.game, &program, self.fault)
        };
        for (index, (region, body)) in program.regions.iter().zip(&bodies).enumerate() {
            let (unit, routine) = (region.unit, RoutineId(index));
            let is_subroutine = program[unit].role == Role::Instant
                && chooser.subroutines.get(&unit) == Some(&routine);
            let job = Job {
                unit,
                source: &region.source,
                body,
                context: self.contexts[unit.0],
                is_subroutine,
                may_copy: region.may_copy,
                is_banked: self.is_banked,
                callees: &callees,
                first_resume: resumes,
                fault: self.fault,
            };
            let compiled = compile(&job).map_err(|source| refused.push(source)).ok();
            if is_subroutine {
                let escapes = compiled.as_ref().is_some_and(|it| {
                    !it.escapes.is_empty() || it.calls.iter().any(|callee| callees[callee].escapes)
                });
                callees.insert(unit, Callee { routine, escapes });
            }
            resumes += compiled.as_ref().map_or(0, |it| it.resumes.len());
            routines.extend(compiled);
        }
        if !refused.is_empty() {
            return Err(refused);
        }
        perpetual::mark(&program, &mut routines);
        Ok(Native { program, routines })
    }
}
