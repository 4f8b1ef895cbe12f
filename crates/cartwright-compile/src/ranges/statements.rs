//! Follows what statements do to the variables, and builds them again, narrowed.

use super::{order::reorder, rest::Variable, signs::split_by_sign, tracker::Tracker};
use crate::{
    address::Column,
    ir::{Block, Case, Expr, Format, Home, Input, Place, Request, Statement, Task, Test},
};
use cartwright_script::model::{Bounds, Comparison, Operator};

impl Tracker<'_> {
    /// Leaves out what cannot be reached.
    pub(super) fn block(&mut self, block: &[Statement]) -> Block {
        let reordered = self.may_copy.then(|| reorder(block));
        let mut block = reordered.as_deref().unwrap_or(block);
        let mut narrowed = Block::new();
        while let (Some(statement), Some(_)) = (block.first(), &self.known) {
            let split = self.may_copy.then(|| split_by_sign(block)).flatten();
            let (statement, taken) = split
                .as_ref()
                .map_or((statement, 1), |(it, taken)| (it, *taken));
            block = &block[taken..];
            let wrapping = (self.may_copy && self.leaves_unseen)
                .then(|| self.unsaturated(&statement.task, block))
                .flatten()
                .map(|task| statement.with(task));
            let may_copy = self.may_copy;
            self.may_copy &= split.is_none();
            self.statement(wrapping.as_ref().unwrap_or(statement), &mut narrowed);
            self.may_copy = may_copy;
        }
        narrowed
    }

    pub(super) fn statement(&mut self, statement: &Statement, narrowed: &mut Block) {
        let task = match &statement.task {
            Task::Set(place, value) => self.set(place, value),
            Task::Add(place, value) => self.add(place, value),
            Task::Store(place, value) => {
                let value = self.value(value);
                self.truncate(place, &value);
                Task::Store(place.clone(), value)
            }
            Task::JumpTo(to) => {
                let to = [self.value(&to[0]), self.value(&to[1])];
                self.forget(|variable, _| {
                    matches!(variable, Variable::Field(Column::X | Column::Y))
                });
                Task::JumpTo(to)
            }
            Task::Show { sheet, offset } => Task::Show {
                sheet: *sheet,
                offset: self.value(offset),
            },
            Task::Discard(_) | Task::ChangeBits { .. } => statement.task.clone(),
            Task::If {
                test,
                then,
                otherwise,
            } => return self.choice(statement, test, [then, otherwise], narrowed),
            Task::Match {
                value,
                cases,
                otherwise,
            } => self.cases(value, cases, otherwise),
            Task::Loop(body) => self.forever(body),
            Task::While { test, body } => self.repeat_while(test, body),
            Task::Repeat {
                times,
                counter,
                body,
            } => {
                let times = self.value(times);
                if let Some(copies) = self.unrolled(&times, body) {
                    return narrowed.extend(copies);
                }
                self.repeat(times, counter, body)
            }
            Task::ForEach { scan, body } => self.for_each(scan, body),
            Task::Call { unit, .. } => {
                self.calls.insert(*unit);
                self.let_others_run();
                statement.task.clone()
            }
            Task::Wait(_) => {
                self.let_others_run();
                statement.task.clone()
            }
            Task::WaitUntil(test) => {
                self.let_others_run();
                let (test, [holds, _]) = self.test(test);
                self.known = holds;
                Task::WaitUntil(test)
            }
            Task::Fork { branches, .. } => {
                self.let_others_run();
                for branch in branches {
                    self.block(&branch.body);
                    self.let_others_run();
                    self.known = Some(Default::default());
                }
                statement.task.clone()
            }
            Task::Request(request) => self.request(statement, request),
            Task::Native(routine) => {
                let region = &self.program.regions[routine.0];
                let outer = std::mem::replace(&mut self.may_copy, region.may_copy);
                self.regions[routine.0] = Some(self.block(&region.body));
                self.may_copy = outer;
                statement.task.clone()
            }
            Task::Interpreted(body) => {
                let outer = std::mem::replace(&mut self.may_copy, false);
                self.block(body);
                self.may_copy = outer;
                statement.task.clone()
            }
        };
        narrowed.push(statement.with(task));
    }

    fn set(&mut self, place: &Place, value: &Expr) -> Task {
        if let Some(variable) = Variable::at(&place.home) {
            let reach = value.bounds.clamped(place.format.bounds);
            self.rest.add_landmarks(variable, [reach.min, reach.max]);
        }
        let (value, place) = (
            self.value(value).clamp(place.format.bounds),
            self.place(place),
        );
        let fact = self.fact(&value);
        self.write(&place, fact);
        Task::Set(place, value)
    }

    fn add(&mut self, place: &Place, value: &Expr) -> Task {
        if place.home.selector().is_none() {
            return self.set(
                place,
                &place.load().with(Operator::Add, value.clone().addend()),
            );
        }
        let (value, place) = (self.value(value), self.place(place));
        let sum = self.read(&place).bounds.apply(Operator::Add, value.bounds);
        self.write(&place, sum.clamped(place.format.bounds).into());
        Task::Add(place, value)
    }

    fn truncate(&mut self, place: &Place, value: &Expr) {
        let Format { bounds, .. } = place.format;
        let stored = if value.bounds.within(bounds) {
            value.bounds
        } else {
            bounds
        };
        self.write(place, stored.into());
    }

    fn choice(
        &mut self,
        statement: &Statement,
        test: &Test,
        arms: [&Block; 2],
        narrowed: &mut Block,
    ) {
        let (test, [holds, fails]) = self.test(test);
        let is_decided = (holds.is_none() || fails.is_none()) && !test.has_effect();
        self.known = holds;
        let then = self.block(arms[0]);
        let after_then = std::mem::replace(&mut self.known, fails);
        let otherwise = self.block(arms[1]);
        self.merge(after_then);
        if is_decided {
            narrowed.extend(then.into_iter().chain(otherwise));
        } else {
            narrowed.push(statement.with(Task::If {
                test,
                then,
                otherwise,
            }));
        }
    }

    fn cases(&mut self, value: &Expr, cases: &[Case], otherwise: &[Statement]) -> Task {
        let (value, before) = (self.value(value), self.known.clone());
        let (otherwise, runs) = (self.block(otherwise), Case::runs(cases, value.bounds));
        let mut narrowed = Vec::new();
        for (index, case) in cases.iter().enumerate() {
            let runs = runs.iter().filter(|&&(_, case)| case == index);
            let Some(span) = runs.map(|&(run, _)| run).reduce(Bounds::union) else {
                continue;
            };
            let after_others = std::mem::replace(&mut self.known, before.clone());
            self.learn(&value, Comparison::Eq, span);
            narrowed.push(Case {
                is: case.is.clone(),
                body: self.block(&case.body),
            });
            self.merge(after_others);
        }
        Task::Match {
            value,
            cases: narrowed,
            otherwise,
        }
    }

    fn request(&mut self, statement: &Statement, request: &Request) -> Task {
        let mut request = request.clone();
        for input in &mut request.inputs {
            if let Input::Byte(value) | Input::Wide(value) | Input::Set(_, value) = input {
                *value = self.value(value);
            }
            if let Input::Set(
                place @ Place {
                    home: Home::Own(_) | Home::Fixed(_),
                    ..
                },
                value,
            ) = input
            {
                self.write(place, value.bounds.clamped(place.format.bounds).into());
            }
        }
        if statement.yields() || statement.ends() {
            self.let_others_run();
        }
        self.forget(|variable, rest| !rest.follows(variable));
        self.known.take_if(|_| statement.ends());
        request.into()
    }
}
