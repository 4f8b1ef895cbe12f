//! Code for loops, choices and branches that run side by side.

use super::{
    Format, Local,
    ir::{Home, Place},
    shape::Shift,
    values::low_byte,
    writer::Writer,
};
use crate::bytecode::{Label, Line, Op, Operand};
use cartwright_script::{
    Action, Cond, Value,
    model::{Bounds, Case, Comparison, Operator},
};
use std::collections::BTreeMap;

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
        let top = self.here();
        self.actions(rest);
        self.actions(opening);
        self.emit(Op::Branch, [top.into()]);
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
        let check = self.label();
        self.emit(Op::Branch, [check.into()]);
        let top = self.here();
        self.actions(body);
        self.mark(check);
        let test = self.test(cond);
        self.branch(&test, true, top);
    }

    pub(super) fn repeat(&mut self, times: &'a Value, body: &'a [Action]) {
        let times = self.value(times).clamp(Bounds::WORD);
        // A byte that starts at 0 counts 256 rounds.
        let fits = times.is_byte() || times.bounds.within(Bounds::new(1, 256));
        let format = if fits { Format::BYTE } else { Format::WORD };
        let (counter, bytes): (Place, Vec<Place>) = if self.all.shapes.of(body).threaded {
            let offset = self.claim_locals(&[Local::Number; 2][..format.bytes]);
            let bytes = (offset..offset + format.bytes).map(|byte| self.local(byte, Format::BYTE));
            (self.local(offset, format), bytes.collect())
        } else {
            let bytes: Vec<Place> = (0..format.bytes).map(|_| self.temp(Format::BYTE)).collect();
            (
                Place {
                    format,
                    ..bytes[0].clone()
                },
                bytes,
            )
        };
        let end = self.label();
        self.store(&counter, &times);
        if times.bounds.min == 0 {
            self.branch(&counter.load().is(Comparison::Eq, 0), true, end);
        }
        if let Some(high) = bytes.get(1) {
            // It counts how often the low byte runs out.
            self.store(
                high,
                &counter
                    .load()
                    .with(Operator::Add, 255)
                    .with(Operator::Shr, 8),
            );
        }
        self.enter_loop(body);
        let top = self.here();
        self.actions(body);
        for byte in &bytes {
            match &byte.home {
                Home::Own(column) => self.emit(Op::CountOwn, [(*column).into(), top.into()]),
                Home::ZeroPage(symbol) => self.emit(Op::CountGlobal, [symbol.into(), top.into()]),
                _ => {
                    self.store(byte, &byte.load().with(Operator::Sub, 1));
                    self.branch(&byte.load().is(Comparison::Ne, 0), true, top);
                }
            }
        }
        self.mark(end);
    }

    pub(super) fn choose(&mut self, cond: &'a Cond, then: &'a [Action], otherwise: &'a [Action]) {
        let (test, start) = (self.test(cond), self.position);
        self.either(
            &test,
            |this| this.actions(then),
            |this| {
                this.position = start;
                this.actions(otherwise);
            },
        );
    }

    pub(super) fn select(&mut self, value: &'a Value, cases: &'a [Case], otherwise: &'a [Action]) {
        let value = self.value(value);
        let labels: Vec<Label> = cases.iter().map(|_| self.label()).collect();
        let mut targets = BTreeMap::new();
        for (case, &label) in cases.iter().zip(&labels) {
            let possible = case.is.iter().map(|&number| i64::from(number));
            for number in
                possible.filter(|number| (value.bounds.min..=value.bounds.max).contains(number))
            {
                targets.entry(number).or_insert(label);
            }
        }
        if value.is_narrow() {
            self.byte(&value);
            let targets: Vec<(i64, Label)> = targets.into_iter().collect();
            for run in targets
                .chunk_by(|a, b| (a.0 + 1, a.1) == *b)
                .flat_map(|run| run.chunks(255))
            {
                self.emit(
                    Op::IfIn,
                    [low_byte(run[0].0), run.len().into(), run[0].1.into()],
                );
            }
        } else {
            self.wide(&value);
            self.emit(Op::Hold, []);
            for (number, label) in targets {
                self.emit(Op::ConstWide, [number.into()]);
                self.branch_on_order(Comparison::Eq, label);
            }
        }
        let (start, end) = (self.position, self.label());
        self.actions(otherwise);
        for (case, label) in cases.iter().zip(labels) {
            self.emit(Op::Branch, [end.into()]);
            self.mark(label);
            self.position = start;
            self.actions(&case.actions);
        }
        self.mark(end);
    }

    /// `ending` is the instruction that ends each branch.
    pub(super) fn fork(&mut self, branches: &'a [Action], ending: Op) {
        if branches.len() < 2 {
            return self.actions(branches);
        }
        let (parent, outer_threads_end, outer_locals_end) =
            (self.thread, self.threads_end, self.locals_end);
        let (start, alone) = (self.position, self.moves_alone);
        let movers = self.all.shapes.movers(branches);
        let (forks, end) = (self.lines.len(), self.label());
        let mut starts = Vec::new();
        let mut endings = Vec::new();
        self.threads_end = parent;
        self.locals_end = self.locals_top;
        for branch in branches {
            self.thread = self.threads_end;
            self.threads_end += 1;
            self.locals_top = self.locals_end;
            let moves = self.all.shapes.of_step(&branch.step).shift != Shift::Stays;
            self.moves_alone = alone && movers == usize::from(moves);
            self.position = start.filter(|_| self.moves_alone);
            starts.push((self.thread - parent, self.here()));
            self.action(branch);
            endings.push(self.lines.len());
            self.emit(
                ending,
                [(self.thread - parent).into(), 0.into(), end.into()],
            );
        }
        for index in endings {
            if let Line::Instr(instr) = &mut self.lines[index] {
                instr.operands[1] = Operand::from(self.threads_end - parent);
            }
        }
        self.mark(end);
        for &(ahead, label) in &starts[1..] {
            self.emit(Op::Fork, [ahead.into(), label.into()]);
        }
        self.lines[forks..].rotate_right(starts.len() - 1);
        self.thread = parent;
        self.threads_end = self.threads_end.max(outer_threads_end);
        self.locals_end = self.locals_end.max(outer_locals_end);
        self.moves_alone = alone;
    }
}
