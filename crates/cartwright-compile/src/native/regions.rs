//! Chooses the runs of statements that become native code.
//!
//! A region may hold statements that stay bytecode, such as a move or a spawn. Its code escapes to
//! the interpreter for each, which comes back afterwards.

use super::{
    contexts::Context,
    heat::{Heat, Thermometer},
};
use crate::{
    address::{Base, Register, RoutineId, UnitId},
    ir::{Block, Home, Input, Node, Place, Region, Role, Scan, Statement, Task, Test, Unit},
};
use cartwright_script::{Source, model::Operator};
use std::collections::BTreeMap;

/// By `Statement::size`: less than this is quicker in bytecode than going to native code and back.
const SMALLEST_REGION: usize = 5;
/// And less than this is smaller as native code than an escape is.
const SMALLEST_ESCAPE: usize = 8;
/// A thread's timer says at which of these it goes on.
const MOST_RESUMES: usize = 255;
/// Only code that runs this often in a frame is copied to make it faster.
const LEAST_COPIED: f64 = 0.5;

pub(super) struct Chooser<'a> {
    pub thermometer: &'a Thermometer<'a>,
    /// The least heat that is worth the ROM.
    pub least: f64,
    pub may_copy: bool,
    /// The statements that have proved too intricate.
    pub refused: &'a [Source],
    pub regions: Vec<Region>,
    /// The shared scripts that are native as a whole.
    pub subroutines: BTreeMap<UnitId, RoutineId>,
    pub resumes: usize,
    pub unit: UnitId,
    pub context: Context,
    /// Positions have 16 bits, between which only the interpreter measures.
    pub has_world: bool,
}

fn is_pause(statement: &Statement) -> bool {
    matches!(statement.task, Task::Wait(1) | Task::WaitUntil(_))
}

/// Whether the runtime can wait for a test by itself.
fn is_watchable(test: &Test) -> bool {
    match test {
        Test::Not(test) => is_watchable(test),
        Test::Compare(_, [left, right]) => {
            let byte = match &left.node {
                Node::Binary(Operator::BitAnd, sides) if sides[0].address().is_some() => &sides[0],
                _ => left,
            };
            let is_plain = matches!(
                &byte.node,
                Node::Load(Place {
                    home: Home::Own(_) | Home::Fixed(_),
                    ..
                })
            );
            is_plain && byte.is_narrow() && right.constant().is_some()
        }
        Test::All(_) | Test::Near(_) => false,
    }
}

/// Whether the interpreter would have to wake for it in every frame.
fn polls(statement: &Statement) -> bool {
    match &statement.task {
        Task::Wait(frames) => *frames == 1,
        Task::WaitUntil(test) => !is_watchable(test),
        Task::Fork { .. } => false,
        _ => statement.blocks().into_iter().flatten().any(polls),
    }
}

fn asks_nearness(test: &Test) -> bool {
    match test {
        Test::Near(_) => true,
        Test::Not(test) => asks_nearness(test),
        Test::All(tests) => tests.iter().any(asks_nearness),
        Test::Compare(..) => false,
    }
}

/// Whether its own work needs the distance between two objects.
fn measures(statement: &Statement) -> bool {
    let is_ranged = |scan: &Scan| scan.radius.is_some() || scan.filter.iter().any(asks_nearness);
    let mut measures = match &statement.task {
        Task::If { test, .. } | Task::While { test, .. } | Task::WaitUntil(test) => {
            asks_nearness(test)
        }
        Task::ForEach { scan, .. } => is_ranged(scan),
        _ => false,
    };
    statement.visit(&mut |expr| {
        measures |= match &expr.node {
            Node::Distance => true,
            Node::Choose(test, _) => asks_nearness(test),
            Node::Count(scan) | Node::Best { scan, .. } => is_ranged(scan),
            _ => false,
        }
    });
    measures
}

fn count(statement: &Statement, picks: fn(&Statement) -> bool) -> usize {
    let inner = statement.blocks().into_iter().flatten();
    usize::from(picks(statement)) + inner.map(|inner| count(inner, picks)).sum::<usize>()
}

impl Chooser<'_> {
    /// The unit's body, with its regions taken out.
    pub fn unit(&mut self, unit: &Unit) -> Block {
        let heat = self.thermometer.units[self.unit.0];
        let gain: usize = unit
            .body
            .iter()
            .filter(|it| self.is_supported(it))
            .map(Statement::size)
            .sum();
        match unit.role {
            Role::Setup => unit.body.clone(),
            Role::Instant if heat.runs >= self.least && gain >= SMALLEST_REGION => {
                let whole = self.region(&unit.body, heat, false);
                self.subroutines
                    .insert(self.unit, RoutineId(self.regions.len() - 1));
                vec![whole]
            }
            Role::Instant | Role::Queue(_) | Role::Threaded => self.bytecode(&unit.body, heat),
        }
    }

    /// Whether native code can do a statement's own work.
    fn is_supported(&self, statement: &Statement) -> bool {
        let mut is_supported = !self
            .refused
            .iter()
            .any(|refused| refused.to_string() == statement.source.to_string());
        is_supported &= !(self.has_world && measures(statement));
        statement.visit(&mut |expr| {
            is_supported &= !matches!(
                expr.node,
                Node::AngleTo(_)
                    | Node::AimAt(_)
                    | Node::AngleOf(_)
                    | Node::Held(_)
                    | Node::LongEntry(..)
            )
        });
        let is_writable =
            |place: &Place| self.context.frame.is_some() || !matches!(place.home, Home::Local(_));
        match &statement.task {
            Task::Call { unit, .. } => self.subroutines.contains_key(unit),
            _ if !is_supported => false,
            Task::Set(place, _)
            | Task::Add(place, _)
            | Task::Store(place, _)
            | Task::Repeat { counter: place, .. } => is_writable(place),
            Task::Request(request) => {
                let mut inputs = request.inputs.iter();
                let has_work = inputs
                    .clone()
                    .any(|input| !matches!(input.value().node, Node::Const | Node::Load(_)));
                (has_work || request.direct_call().is_some()) && inputs.all(is_in_registers)
            }
            Task::Wait(frames) => *frames == 1,
            Task::Fork { .. } | Task::Native(_) | Task::Interpreted(_) => false,
            Task::Discard(_)
            | Task::ChangeBits { .. }
            | Task::Show { .. }
            | Task::JumpTo(_)
            | Task::If { .. }
            | Task::Match { .. }
            | Task::Loop(_)
            | Task::While { .. }
            | Task::ForEach { .. }
            | Task::WaitUntil(_) => true,
        }
    }

    /// Finds the regions in a block that the interpreter runs.
    fn bytecode(&mut self, block: &[Statement], heat: Heat) -> Block {
        let is_hot = |this: &Self, statement: &Statement| {
            // A native script has no bytecode to call.
            matches!(statement.task, Task::Call { .. })
                || this.thermometer.of(statement, heat) >= this.least
        };
        let is_instant = |statement: &Statement| {
            matches!(statement.task, Task::Request(_)) || !statement.any(&Statement::yields)
        };
        let fits: Vec<bool> = block
            .iter()
            .map(|it| self.is_supported(it) && is_hot(self, it) && is_instant(it))
            .collect();
        let (mut chosen, mut start) = (Block::new(), 0);
        for run in fits.chunk_by(|a, b| *a && *b) {
            let statements = &block[start..start + run.len()];
            start += run.len();
            let size: usize = statements.iter().map(Statement::size).sum();
            let calls = statements
                .iter()
                .any(|it| matches!(it.task, Task::Call { .. }));
            let loops = |it: &Statement| self.thermometer.of(it, heat) > heat.runs;
            if run[0] && (size >= SMALLEST_REGION || calls || statements.iter().any(loops)) {
                chosen.push(self.region(statements, heat, false));
                continue;
            }
            for statement in statements {
                let repeats = matches!(
                    statement.task,
                    Task::Loop(_) | Task::While { .. } | Task::Repeat { .. } | Task::WaitUntil(_)
                );
                let resumes = self.resumes + count(statement, is_pause);
                if repeats
                    && polls(statement)
                    && resumes <= MOST_RESUMES
                    && self.is_supported(statement)
                    && is_hot(self, statement)
                {
                    self.resumes = resumes;
                    chosen.push(self.region(std::slice::from_ref(statement), heat, true));
                } else {
                    chosen.push(self.inside(statement, heat, Self::bytecode));
                }
            }
        }
        chosen
    }

    fn inside(
        &mut self,
        statement: &Statement,
        heat: Heat,
        mut choose: impl FnMut(&mut Self, &[Statement], Heat) -> Block,
    ) -> Statement {
        let (mut copy, heats) = (statement.clone(), self.thermometer.within(statement, heat));
        for (block, heat) in copy.blocks_mut().into_iter().zip(heats) {
            *block = choose(self, block, heat);
        }
        copy
    }

    fn region(&mut self, block: &[Statement], heat: Heat, may_pause: bool) -> Statement {
        let body = self.native(block, heat, may_pause);
        let is_busy = block
            .iter()
            .any(|it| self.thermometer.of(it, heat) >= LEAST_COPIED.min(self.least * 16.0));
        self.regions.push(Region {
            unit: self.unit,
            source: block[0].source.clone(),
            body,
            may_copy: self.may_copy && is_busy,
        });
        block[0].with(Task::Native(RoutineId(self.regions.len() - 1)))
    }

    /// Finds the escapes in a block of a region.
    fn native(&mut self, block: &[Statement], heat: Heat, may_pause: bool) -> Block {
        let is_cold = heat.runs < self.least
            && block.iter().map(Statement::size).sum::<usize>() >= SMALLEST_ESCAPE;
        let stays = |statement: &Statement| {
            let pauses = statement.any(&is_pause);
            let is_wanted = !is_cold
                || (may_pause && pauses)
                || self.thermometer.of(statement, heat) >= self.least;
            let is_slow_loop = !pauses
                && !matches!(
                    statement.task,
                    Task::If { .. } | Task::Match { .. } | Task::Request(_)
                )
                && statement.any(&Statement::yields);
            self.is_supported(statement)
                && is_wanted
                && !is_slow_loop
                && (may_pause || !is_pause(statement))
        };
        let stays: Vec<bool> = block.iter().map(stays).collect();
        let (mut chosen, mut start) = (Block::new(), 0);
        for run in stays.chunk_by(|a, b| !*a && !*b) {
            let statements = &block[start..start + run.len()];
            start += run.len();
            chosen.push(match run[0] {
                true => self.inside(&statements[0], heat, |this, block, heat| {
                    this.native(block, heat, may_pause)
                }),
                false => statements[0].with(Task::Interpreted(self.bytecode(statements, heat))),
            });
        }
        chosen
    }
}

/// Whether an input waits for its instruction where no native code would overwrite it.
fn is_in_registers(input: &Input) -> bool {
    use Register::{GoalX, GoalY, Index, PenX, PenY, PointX, PointY};
    match input {
        Input::Byte(_) | Input::Wide(_) => true,
        Input::Set(
            Place {
                home: Home::Fixed(address),
                ..
            },
            _,
        ) => {
            matches!(
                address.base,
                Base::Register(GoalX | GoalY | Index | PenX | PenY | PointX | PointY)
            )
        }
        Input::Set(..) | Input::PushByte(_) | Input::PushWide(_) | Input::Hold(_) => false,
    }
}
