//! Code for each statement.

use super::selector::{MOST_ACTIVITIES, Selector};
use crate::{
    address::{Column, Handle, UnitId},
    bytecode::{Line, Op, low_byte},
    ir::{Activity, Expr, Input, Place, Request, Statement, Task, Test, Timing, Watch},
};

impl<'a> Selector<'_, 'a> {
    pub(super) fn block(&mut self, block: &'a [Statement]) {
        let outer = (self.source, self.live_temps);
        for statement in block {
            (self.source, self.live_temps) = (&statement.source, statement.live_temps);
            self.task(&statement.task);
        }
        (self.source, self.live_temps) = outer;
    }

    fn task(&mut self, task: &'a Task) {
        match task {
            Task::Set(place, value) => self.set(place, value.clone()),
            Task::Add(place, value) => self.add(place, value.clone()),
            Task::Store(place, value) => self.store(place, value),
            Task::Discard(value) => self.effect(value),
            Task::ChangeBits { byte, keep, set } => {
                self.emit(
                    Op::ChangeBits,
                    [(*byte).into(), (*keep).into(), (*set).into()],
                );
            }
            Task::Show { sheet, offset } => self.show(*sheet, offset),
            Task::JumpTo(to) => self.jump_to(to),
            Task::If {
                test,
                then,
                otherwise,
            } => self.either(test, |this| this.block(then), |this| this.block(otherwise)),
            Task::Match {
                value,
                cases,
                otherwise,
            } => self.select_case(value, cases, otherwise),
            Task::Loop(body) => {
                let top = self.here();
                self.block(body);
                self.emit(Op::Branch, [top.into()]);
            }
            Task::While { test, body } => self.repeat_while(test, body),
            Task::Repeat {
                times,
                counter,
                body,
            } => self.repeat(times, counter, body),
            Task::ForEach { scan, body } => self.search(scan, |this| this.block(body)),
            Task::Call { unit, frame } => self.call(*unit, *frame),
            Task::Wait(frames) => self.emit(Op::Wait, [low_byte(*frames as i64)]),
            Task::WaitUntil(test) => self.wait_until(test),
            Task::Fork {
                branches,
                threads,
                ending,
            } => self.fork(branches, *threads, *ending),
            Task::Request(request) => self.request(request),
            Task::Native(routine) => self.native(*routine),
            Task::Interpreted(body) => self.block(body),
        }
    }

    fn request(&mut self, request: &Request) {
        for input in &request.inputs {
            match input {
                Input::Byte(value) => self.byte(value),
                Input::Wide(value) => self.wide(value),
                Input::PushByte(value) => {
                    self.byte(value);
                    self.emit(Op::Push, []);
                }
                Input::PushWide(value) | Input::Hold(value) => self.push_wide(value),
                Input::Set(place, value) => self.set(place, value.clone()),
            }
        }
        let activity = request.activity.clone();
        let number = activity.map(|(activity, timing)| self.activity(request.op, activity, timing));
        let operands = request.operands.iter().cloned().chain(number);
        self.emit(request.op, operands.take(request.op.operands().len()));
    }

    fn show(&mut self, sheet: usize, offset: &Expr) {
        let look = |offset| Handle::Look { sheet, offset }.into();
        match offset.constant() {
            Some(offset) => self.emit(
                Op::SetOwnConst,
                [Column::Look.into(), look(offset as usize)],
            ),
            None => {
                self.byte(offset);
                self.emit(Op::AddConst, [look(0)]);
                self.emit(Op::SetOwn, [Column::Look.into()]);
            }
        }
    }

    fn jump_to(&mut self, [x, y]: &[Expr; 2]) {
        if x.constant().is_some() {
            self.store(&Place::own(Column::Y), y);
            return self.store(&Place::own(Column::X), x);
        }
        self.with_temp(|this, kept| {
            this.store(kept, x);
            this.store(&Place::own(Column::Y), y);
            this.store(&Place::own(Column::X), &kept.load());
        });
    }

    /// Selects a script that the running thread calls, and takes on its needs.
    pub(super) fn take_in(&mut self, unit: UnitId) {
        self.all.unit(unit);
        self.schedule
            .absorb(&self.all.code[unit].schedule, self.thread);
    }

    fn call(&mut self, unit: UnitId, frame: Option<usize>) {
        self.take_in(unit);
        match (frame, self.all.program[self.unit].kind()) {
            (None, _) => self.emit(Op::CallInstant, [unit.into()]),
            (Some(offset), Some(kind)) => self.emit(
                Op::Call,
                [Column::Local { kind, offset }.into(), unit.into()],
            ),
            (Some(offset), None) => self.emit(Op::CallNested, [offset.into(), unit.into()]),
        }
    }

    fn wait_until(&mut self, test: &Test) {
        let (top, done) = (self.here(), self.label());
        let branch = self.draft(|this| this.branch(test, true, done));
        let watch = match &branch[..] {
            [Line::Instr(only)] => Watch::of(only),
            _ => None,
        };
        self.append(branch);
        // Half the numbers are kept for the activities that have no other way.
        let has_room = !self.all.is_frugal && self.all.code.activities.len() < MOST_ACTIVITIES / 2;
        match watch.filter(|_| has_room) {
            Some(watch) => {
                let activity = self.activity(Op::Begin, Activity::Until(watch), Timing::default());
                self.emit(Op::Begin, [activity]);
            }
            None => self.emit(Op::Retry, [top.into()]),
        }
        self.mark(done);
    }
}
