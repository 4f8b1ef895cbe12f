//! Takes a program through the choosing of its regions, their narrowing and their compiling.

use super::{
    builder::Callee,
    compile::{Job, compile},
    contexts::{self, Context},
    heat::Thermometer,
    perpetual,
    reach::Reach,
    regions::Chooser,
    routine::Routine,
};
use crate::{
    address::{RoutineId, UnitId},
    ir::{Block, Program, Role},
    options::Fault,
    ranges,
};
use cartwright_script::{Game, Source};
use std::collections::BTreeMap;

/// A program whose hot statements have been taken out, and their code.
#[derive(Clone)]
pub(crate) struct Native {
    pub program: Program,
    pub routines: Vec<Routine>,
}

/// Native code, with what it takes to suit it to other banking.
pub(crate) struct Plan {
    pub native: Native,
    reach: Reach,
    is_banked: bool,
    /// By routine, its region's statements, narrowed.
    bodies: Vec<Block>,
    /// The shared scripts that are native as a whole.
    subroutines: BTreeMap<UnitId, RoutineId>,
}

pub(crate) struct Planner<'a> {
    game: &'a Game,
    program: &'a Program,
    thermometer: Thermometer<'a>,
    contexts: Vec<Context>,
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
            is_banked,
            fault,
        }
    }

    pub fn plan(&self, reach: Reach) -> Plan {
        let mut refused = Vec::new();
        loop {
            let mut plan = self.choose(reach, &refused);
            match self.compile(&mut plan) {
                Ok(()) => return plan,
                Err(more) => refused.extend(more),
            }
        }
    }

    /// Suits a plan of the same program to this planner's banking.
    pub fn adapt(&self, plan: &mut Plan) {
        if plan.is_banked != self.is_banked && self.compile(plan).is_err() {
            *plan = self.plan(plan.reach);
        }
    }

    /// A plan with no routines yet. The `refused` statements stay bytecode.
    fn choose(&self, reach: Reach, refused: &[Source]) -> Plan {
        let mut program = self.program.clone();
        let mut chooser = Chooser {
            thermometer: &self.thermometer,
            least: reach.least_heat,
            may_copy: reach.may_copy,
            refused,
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
        Plan {
            bodies: match program.regions.is_empty() {
                true => Vec::new(),
                false => ranges::narrow(self.game, &program, self.fault),
            },
            native: Native {
                program,
                routines: Vec::new(),
            },
            reach,
            is_banked: self.is_banked,
            subroutines: chooser.subroutines,
        }
    }

    /// Compiles the routines that a plan lacks, and again those that depend on the banking. Fails with
    /// the statements that must stay bytecode after all.
    fn compile(&self, plan: &mut Plan) -> Result<(), Vec<Source>> {
        let Native { program, routines } = &mut plan.native;
        let mut earlier = std::mem::take(routines).into_iter();
        let (mut callees, mut resumes) = (BTreeMap::<UnitId, Callee>::new(), 0);
        let mut refused = Vec::new();
        for (index, (region, body)) in program.regions.iter().zip(&plan.bodies).enumerate() {
            let (unit, routine) = (region.unit, RoutineId(index));
            let is_subroutine = program[unit].role == Role::Instant
                && plan.subroutines.get(&unit) == Some(&routine);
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
            let kept = earlier.next().filter(|it| !it.depends_on_banking());
            let compiled =
                kept.or_else(|| compile(&job).map_err(|source| refused.push(source)).ok());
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
        perpetual::mark(program, routines);
        plan.is_banked = self.is_banked;
        Ok(())
    }
}
