//! Code for statements, and the ways to and from the interpreter.

use super::{
    builder::{Builder, Byte, Bytes},
    graph::{BlockId, End, Exit},
    instr::{Condition, Mnemonic::*, Operand},
    routine::{Back, Escape},
};
use crate::{
    address::{Address, Column, Handle, Register, UnitId},
    ir::{Block, Case, Expr, Home, Input, Place, Request, Statement, Task},
};
use cartwright_runtime::constants::CELL_VALUE;
use cartwright_script::model::{Bounds, Comparison, Operator};

/// The bytes of the interpreter's widest number.
const WIDE: usize = 3;

impl Builder<'_> {
    pub fn block(&mut self, block: &[Statement]) {
        let outer = self.source;
        for statement in block {
            self.source = self.sources.len();
            self.sources.push(statement.source.clone());
            self.temps = 0;
            self.statement(statement);
        }
        self.source = outer;
    }

    fn statement(&mut self, statement: &Statement) {
        match &statement.task {
            Task::Set(place, value) => self.change(place, value, |_, value| value),
            Task::Add(place, value) => self.change(place, &value.clone().addend(), |old, value| {
                old.with(Operator::Add, value)
            }),
            Task::Store(place, value) => self.store(value, &self.bytes_of(place, WIDE, None)),
            Task::Discard(value) => self.discard(value),
            Task::ChangeBits { byte, keep, set } => {
                let kept = Place::byte(*byte)
                    .load()
                    .with(Operator::BitAnd, i64::from(*keep));
                self.store(
                    &kept.with(Operator::BitOr, i64::from(*set)),
                    &[(*byte).into()],
                );
            }
            Task::Show { sheet, offset } => self.show(*sheet, offset),
            Task::JumpTo(to) => {
                let to = to.each_ref().map(|side| self.byte(side));
                self.copy(
                    &to,
                    &[Column::X, Column::Y].map(|axis| Operand::own(axis).into()),
                );
            }
            Task::If {
                test,
                then,
                otherwise,
            } => self.either(test, |this, side| this.block([then, otherwise][side])),
            Task::Match {
                value,
                cases,
                otherwise,
            } => self.cases(value, cases, otherwise),
            Task::Loop(body) => {
                let top = self.here();
                self.block(body);
                self.goto(top);
            }
            Task::While { test, body } => {
                let (top, check, done) = (self.label(), self.label(), self.label());
                self.goto(check);
                self.mark(top);
                self.block(body);
                self.mark(check);
                self.temps = 0;
                self.test(test, [top, done]);
                self.mark(done);
            }
            Task::Repeat {
                times,
                counter,
                body,
            } => self.repeat(times, counter, body),
            Task::ForEach { scan, body } => self.for_each(scan, body),
            Task::Call { unit, .. } => self.call(*unit),
            Task::Wait(_) => {
                let resume = self.label();
                self.yield_until(resume);
                self.mark(resume);
            }
            Task::WaitUntil(test) => {
                let (check, ways) = (self.here(), [self.label(), self.label()]);
                self.test(test, ways);
                self.mark(ways[1]);
                self.yield_until(check);
                self.mark(ways[0]);
            }
            Task::Request(request) => self.request(statement, request),
            Task::Interpreted(body) => self.escape(body.clone()),
            Task::Fork { .. } | Task::Native(_) => {
                unreachable!("these are left to the interpreter")
            }
        }
    }

    /// Stores `combine` of what the place holds and the value, saturated.
    fn change(&mut self, place: &Place, value: &Expr, combine: impl FnOnce(Expr, Expr) -> Expr) {
        let selector = place.home.selector();
        let is_skippable = matches!(&place.home, Home::Of(target, _) if target.may_be_nobody());
        let value = match value.has_effect && (is_skippable || place.home.has_effect()) {
            true => self.once(value),
            false => value.clone(),
        };
        // An index that the store could change is copied first.
        let selector = selector.map(|selector| match Byte::from(self.index(selector)) {
            index
                if self
                    .bytes_of(place, WIDE, None)
                    .iter()
                    .any(|byte| byte.spoils(index)) =>
            {
                self.spare(&[index])[0].operand
            }
            index => index.operand,
        });
        let done = self.label();
        if let (true, Some(slot)) = (is_skippable, selector) {
            self.op(Ldy, slot);
            self.branch(Condition::Zero, done);
        }
        let bytes = self.bytes_of(place, WIDE, selector);
        if let Home::Cell(..) = place.home {
            let (whole, mask) = (
                self.hold(bytes.clone(), Bounds::BYTE),
                i64::from(CELL_VALUE),
            );
            let new = combine(whole.clone().with(Operator::BitAnd, mask), value)
                .clamp(place.format.bounds);
            self.store(
                &new.with(Operator::BitOr, whole.with(Operator::BitAnd, 0xFF - mask)),
                &bytes,
            );
        } else {
            let old = self.hold(bytes.clone(), place.format.bounds);
            self.store(&combine(old, value).clamp(place.format.bounds), &bytes);
        }
        self.mark(done);
    }

    fn show(&mut self, sheet: usize, offset: &Expr) {
        let look = |offset| Operand::Handle(Handle::Look { sheet, offset });
        if let Some(offset) = offset.constant() {
            self.op(Lda, look(offset as usize));
        } else {
            let offset = self.byte(offset);
            self.op(Lda, offset);
            self.implied(Clc);
            self.op(Adc, look(0));
        }
        self.op(Sta, Operand::own(Column::Look));
    }

    fn cases(&mut self, value: &Expr, cases: &[Case], otherwise: &Block) {
        let labels: Vec<BlockId> = (0..=cases.len()).map(|_| self.label()).collect();
        // Every number leads somewhere: each run starts where the last one ends.
        let (mut starts, mut next) = (Vec::new(), value.bounds.min);
        for (run, case) in Case::runs(cases, value.bounds) {
            starts.extend((next < run.min).then_some((next, labels[cases.len()])));
            starts.push((run.min, labels[case]));
            next = run.max + 1;
        }
        starts.extend((next <= value.bounds.max).then_some((next, labels[cases.len()])));
        let (bytes, done) = (self.whole(value), self.label());
        self.bisect(&bytes, &starts, value.bounds.max);
        for (body, label) in cases
            .iter()
            .map(|case| &case.body)
            .chain([otherwise])
            .zip(labels)
        {
            self.mark(label);
            self.block(body);
            self.goto(done);
        }
        self.mark(done);
    }

    /// Goes to the label of the last start that the value has reached.
    fn bisect(&mut self, value: &Bytes, starts: &[(i64, BlockId)], most: i64) {
        let (below, above) = starts.split_at(starts.len() / 2);
        let (Some(&(least, _)), middle) = (below.first(), above[0].0) else {
            return self.goto(above[0].1);
        };
        let ways = [self.label(), self.label()];
        self.at_least(value, Bounds::new(least, most), middle, ways);
        self.mark(ways[1]);
        self.bisect(value, below, middle - 1);
        self.mark(ways[0]);
        self.bisect(value, above, most);
    }

    fn repeat(&mut self, times: &Expr, counter: &Place, body: &Block) {
        let (bytes, done) = (self.bytes_of(counter, WIDE, None), self.label());
        let times = self.once(times);
        self.unless(&times.clone().is(Comparison::Ne, 0), done);
        // A high byte counts how often the low one runs out.
        let laps = times
            .clone()
            .with(Operator::Add, 255)
            .with(Operator::Shr, 8);
        let counts = [self.byte(&times), self.byte(&laps)];
        self.copy(&counts, &bytes);
        let top = self.here();
        self.block(body);
        for byte in bytes {
            self.op(Dec, byte);
            self.branch(Condition::NotZero, top);
        }
        self.mark(done);
    }

    fn call(&mut self, unit: UnitId) {
        let callee = self.callees[&unit];
        if callee.escapes {
            self.enter_thread();
        }
        self.op(Jsr, Operand::Routine(callee.routine));
        self.calls.push(unit);
    }

    fn yield_until(&mut self, resume: BlockId) {
        let site = self.here();
        self.yields.push((site, resume));
        self.end(End::Exit(Exit::Yield));
    }

    /// Works the inputs out here, and leaves at most the instruction to the interpreter.
    fn request(&mut self, statement: &Statement, request: &Request) {
        let acc: Bytes = (0..WIDE)
            .map(|byte| Address::from(Register::Acc).plus(byte).into())
            .collect();
        for input in &request.inputs {
            self.temps = 0;
            match input {
                Input::Byte(value) if request.direct_call().is_some() => {
                    let byte = self.byte(value);
                    self.op(Lda, byte);
                }
                Input::Byte(value) => self.store(value, &acc[..1]),
                Input::Wide(value) => self.store(value, &acc),
                Input::Set(place, value) => self.change(place, value, |_, value| value),
                Input::PushByte(_) | Input::PushWide(_) | Input::Hold(_) => {
                    unreachable!("a request that uses the stack is left to the interpreter")
                }
            }
        }
        if let Some(service) = request.direct_call() {
            return self.op(Jsr, Operand::Service(service));
        }
        let bare = Request {
            inputs: Vec::new(),
            ..request.clone()
        };
        self.escape(vec![statement.with(bare.into())]);
    }

    fn enter_thread(&mut self) {
        if self.is_inline {
            self.op(Ldy, Operand::Class);
            self.op(Jsr, Operand::EnterThread);
        }
    }

    pub fn leave(&mut self, exit: Exit) {
        self.enter_thread();
        self.end(End::Exit(exit));
    }

    fn escape(&mut self, body: Block) {
        self.leave(Exit::Escape(self.escapes.len()));
        let back = (!body.iter().any(Statement::ends)).then(|| self.here());
        let escape = Escape {
            body,
            back: back.map_or(Back::Never, Back::Native),
        };
        self.arrivals.extend(back.filter(|_| !escape.is_brief()));
        self.escapes.push(escape);
        // What follows starts a block of its own, so that it can be told apart from the way in.
        self.here();
    }
}
