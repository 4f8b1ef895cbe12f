//! Loops, choices and branches that run side by side.

use super::{shape::Shift, writer::Writer};
use crate::ir::{self, Branch, Ending, Format, Local, Task};
use cartwright_script::{
    Action, Cond, Value,
    model::{Bounds, Case},
};

impl<'a> Writer<'_, 'a> {
    /// Keeps the known position only if every round starts from it.
    pub(super) fn enter_loop(&mut self, body: &'a [Action]) {
        if self.all.shapes.of(body).shift.from(self.position) != self.position {
            self.position = None;
        }
    }

    pub(super) fn forever(&mut self, body: &'a [Action]) {
        let (opening, rest) = body.split_at(self.opening_of(body));
        self.actions(opening);
        if opening.is_empty() {
            self.enter_loop(body);
        }
        let round = self.block(|this| {
            this.actions(rest);
            this.actions(opening);
        });
        self.push(Task::Loop(round));
    }

    /// How many of a loop's actions to lower twice. Where the first round starts elsewhere than
    /// the others, a copy of its first move for each saves dividing at run time.
    fn opening_of(&self, body: &'a [Action]) -> usize {
        match self.all.shapes.of(body).shift {
            Shift::EndsAt(end) if self.moves_alone && self.position != Some(end) => {
                self.all.shapes.up_to_fixed_move(body).unwrap_or(0)
            }
            _ => 0,
        }
    }

    pub(super) fn repeat_while(&mut self, cond: &'a Cond, body: &'a [Action]) {
        self.enter_loop(body);
        let (body, test) = (self.body(body), self.test(cond));
        self.push(Task::While { test, body });
    }

    pub(super) fn repeat(&mut self, times: &'a Value, body: &'a [Action]) {
        let times = self.value(times).clamp(Bounds::WORD);
        // A byte that starts at 0 counts 256 rounds.
        let fits = times.is_byte() || times.bounds.within(Bounds::new(1, 256));
        let format = if fits { Format::BYTE } else { Format::WORD };
        let counter = if self.all.shapes.of(body).threaded {
            let offset = self.claim_locals(&[Local::Number; 2][..format.bytes]);
            self.local(offset, format)
        } else {
            self.temp(format)
        };
        self.enter_loop(body);
        let body = self.body(body);
        self.push(Task::Repeat {
            times,
            counter,
            body,
        });
    }

    pub(super) fn choose(&mut self, cond: &'a Cond, then: &'a [Action], otherwise: &'a [Action]) {
        let (test, start) = (self.test(cond), self.position);
        let then = self.body(then);
        self.position = start;
        let otherwise = self.body(otherwise);
        self.push(Task::If {
            test,
            then,
            otherwise,
        });
    }

    pub(super) fn select(&mut self, value: &'a Value, cases: &'a [Case], otherwise: &'a [Action]) {
        let (value, start) = (self.value(value), self.position);
        let otherwise = self.body(otherwise);
        let cases = cases.iter().map(|case| {
            self.position = start;
            ir::Case {
                is: case.is.iter().map(|&number| number.into()).collect(),
                body: self.body(&case.actions),
            }
        });
        let cases = cases.collect();
        self.push(Task::Match {
            value,
            cases,
            otherwise,
        });
    }

    pub(super) fn fork(&mut self, actions: &'a [Action], ending: Ending) {
        if actions.len() < 2 {
            return self.actions(actions);
        }
        let (parent, outer_threads_end, outer_locals_end) =
            (self.thread, self.threads_end, self.locals_end);
        let (start, alone) = (self.position, self.moves_alone);
        let movers = self.all.shapes.movers(actions);
        let mut branches = Vec::new();
        self.threads_end = parent;
        self.locals_end = self.locals_top;
        for action in actions {
            self.thread = self.threads_end;
            self.threads_end += 1;
            self.locals_top = self.locals_end;
            let moves = self.all.shapes.of_step(&action.step).shift != Shift::Stays;
            self.moves_alone = alone && movers == usize::from(moves);
            self.position = start.filter(|_| self.moves_alone);
            branches.push(Branch {
                thread: self.thread - parent,
                body: self.block(|this| this.action(action)),
            });
        }
        let threads = self.threads_end - parent;
        self.push(Task::Fork {
            branches,
            threads,
            ending,
        });
        self.thread = parent;
        self.threads_end = self.threads_end.max(outer_threads_end);
        self.locals_end = self.locals_end.max(outer_locals_end);
        self.moves_alone = alone;
    }
}
