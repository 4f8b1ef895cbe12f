//! The bytecode that enters a native routine, and that the routine escapes to.

use super::{code::Doorway, selector::Selector};
use crate::{
    address::{Base, RoutineId},
    bytecode::{Effect, Label, Op},
    native::{Back, BlockId, Exit, Form},
};

impl Selector<'_, '_> {
    pub(super) fn native(&mut self, id: RoutineId) {
        let routine = &self.all.routines[id.0];
        self.all.code.routines.insert(id);
        self.all
            .code
            .needs
            .extend(routine.searches.then_some(Effect::Searches));
        self.kept_on_stack += usize::from(routine.keeps_bank);
        for &callee in &routine.calls {
            self.take_in(callee);
            self.native_calls.push(callee);
        }
        if !routine.resumes.is_empty() {
            self.schedule.polls.insert((self.thread, id));
        }
        let op = if routine.form == Form::Inline {
            Op::NativeInTurn
        } else {
            Op::Native
        };
        let enter = |this: &mut Self, BlockId(block)| {
            this.emit(op, [Base::Native { routine: id, block }.into()]);
        };
        if routine.form != Form::Subroutine {
            enter(self, routine.entry);
        }
        let starts: Vec<Label> = routine.escapes.iter().map(|_| self.label()).collect();
        let done = self.label();
        let label_of = |exit| match exit {
            Exit::Escape(escape) => Some(starts[escape]),
            Exit::Done => Some(done),
            Exit::Return | Exit::Yield => None,
        };
        for (escape, &start) in routine.escapes.iter().zip(&starts) {
            self.mark(start);
            self.block(&escape.body);
            match escape.back {
                Back::Never => {}
                Back::Native(back) => enter(self, back),
                Back::Bytecode(exit) => self.emit(Op::Branch, label_of(exit).map(Into::into)),
            }
        }
        self.mark(done);
        let doorways = routine.exits().filter_map(|exit| {
            Some(Doorway {
                routine: id,
                exit,
                label: label_of(exit)?,
            })
        });
        self.doorways.extend(doorways);
    }
}
