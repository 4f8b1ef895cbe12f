//! Code for loops, choices and branches that run side by side.

use super::selector::Selector;
use crate::{
    bytecode::{Label, Op, low_byte},
    ir::{Branch, Case, Ending, Expr, Home, Place, Statement, Test},
};
use cartwright_script::model::{Comparison, Operator};

impl<'a> Selector<'_, 'a> {
    pub(super) fn repeat_while(&mut self, test: &Test, body: &'a [Statement]) {
        let check = self.label();
        self.emit(Op::Branch, [check.into()]);
        let top = self.here();
        self.block(body);
        self.mark(check);
        self.branch(test, true, top);
    }

    pub(super) fn repeat(&mut self, times: &Expr, counter: &Place, body: &'a [Statement]) {
        let (bytes, end) = (counter.bytes(), self.label());
        self.store(counter, times);
        if times.bounds.min == 0 {
            self.branch(&counter.load().is(Comparison::Eq, 0), true, end);
        }
        if let Some(high) = bytes.get(1) {
            // It counts how often the low byte runs out.
            let laps = counter
                .load()
                .with(Operator::Add, 255)
                .with(Operator::Shr, 8);
            self.store(high, &laps);
        }
        let top = self.here();
        self.block(body);
        for byte in &bytes {
            match byte.home {
                Home::Own(column) => self.emit(Op::CountOwn, [column.into(), top.into()]),
                Home::Fixed(temp) => self.emit(Op::CountGlobal, [temp.into(), top.into()]),
                _ => {
                    self.store(byte, &byte.load().with(Operator::Sub, 1));
                    self.branch(&byte.load().is(Comparison::Ne, 0), true, top);
                }
            }
        }
        self.mark(end);
    }

    pub(super) fn select_case(
        &mut self,
        value: &Expr,
        cases: &'a [Case],
        otherwise: &'a [Statement],
    ) {
        let labels: Vec<Label> = cases.iter().map(|_| self.label()).collect();
        let runs = Case::runs(cases, value.bounds);
        if value.is_narrow() {
            self.byte(value);
            for (run, case) in runs {
                for first in (run.min..=run.max).step_by(255) {
                    let count = (run.max + 1 - first).min(255);
                    self.emit(
                        Op::IfIn,
                        [low_byte(first), count.into(), labels[case].into()],
                    );
                }
            }
        } else {
            self.wide(value);
            self.emit(Op::Hold, []);
            for (run, case) in runs {
                for number in run.min..=run.max {
                    self.emit(Op::ConstWide, [number.into()]);
                    self.branch_on_order(Comparison::Eq, labels[case]);
                }
            }
        }
        let end = self.label();
        self.block(otherwise);
        for (case, label) in cases.iter().zip(labels) {
            self.emit(Op::Branch, [end.into()]);
            self.mark(label);
            self.block(&case.body);
        }
        self.mark(end);
    }

    pub(super) fn fork(&mut self, branches: &'a [Branch], threads: usize, ending: Ending) {
        let (parent, end) = (self.thread, self.label());
        let starts: Vec<Label> = branches.iter().map(|_| self.label()).collect();
        for (branch, &start) in branches.iter().zip(&starts).skip(1) {
            self.emit(Op::Fork, [branch.thread.into(), start.into()]);
        }
        let last = match ending {
            Ending::All => Op::Join,
            Ending::First => Op::Win,
        };
        for (branch, start) in branches.iter().zip(starts) {
            self.thread = parent + branch.thread;
            self.mark(start);
            self.block(&branch.body);
            self.emit(last, [branch.thread.into(), threads.into(), end.into()]);
        }
        self.mark(end);
        self.thread = parent;
    }
}
