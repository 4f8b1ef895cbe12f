//! Writes one unit, and keeps track of its labels, counters and threads.

use super::{
    Activity, Facts, Format, Local, Lowering, Timing, Unit, Uses,
    ir::{Home, Place},
    shape::Point,
    temps_symbol, tidy,
};
use crate::{
    Error,
    bytecode::{Column, Instr, Label, Line, Op, Operand},
};
use cartwright_script::{Source, model::Scope};

pub(super) const MOST_ACTIVITIES: usize = 256;

/// The instructions that leave a thread with no activity.
const SLEEPERS: [Op; 6] = [
    Op::Wait,
    Op::WaitAcc,
    Op::Retry,
    Op::FloodStart,
    Op::Join,
    Op::End,
];

pub(super) struct Writer<'w, 'a> {
    pub all: &'w mut Lowering<'a>,
    pub scope: Scope<'a>,
    /// The kind whose queue this is; `None` in a shared script.
    pub owner: Option<usize>,
    pub args: Vec<Place>,
    pub lines: Vec<Line>,
    pub facts: Facts,
    /// Of the action being lowered.
    pub source: &'a Source,
    /// Where the object is at this point, if that is known.
    pub position: Option<Point>,
    /// Nothing but the actions being lowered can move the object.
    pub moves_alone: bool,
    /// The running thread, counted from the unit's first.
    pub thread: usize,
    /// One past the last thread that the branch being lowered has used.
    pub threads_end: usize,
    /// The first column of locals that is free, and one past the last that the branch has used.
    pub locals_top: usize,
    pub locals_end: usize,
    pub temps_top: usize,
    unit: usize,
    origin: &'a Source,
    locals: Vec<Local>,
    temps: usize,
    labels: usize,
}

impl<'w, 'a> Writer<'w, 'a> {
    pub fn new(all: &'w mut Lowering<'a>, unit: usize, source: &'a Source) -> Self {
        Writer {
            scope: Scope {
                game: all.game,
                kind: None,
                args: None,
                candidate: None,
            },
            all,
            owner: None,
            args: Vec::new(),
            lines: Vec::new(),
            facts: Facts::default(),
            source,
            position: None,
            moves_alone: false,
            thread: 0,
            threads_end: 1,
            locals_top: 0,
            locals_end: 0,
            temps_top: 0,
            unit,
            origin: source,
            locals: Vec::new(),
            temps: 0,
            labels: 0,
        }
    }

    pub fn uses(&mut self) -> &mut Uses {
        &mut self.all.program.uses
    }

    pub fn refuse(&mut self, error: Error) {
        self.all.errors.push(error.at(self.source));
    }

    pub fn emit(&mut self, op: Op, operands: impl IntoIterator<Item = Operand>) {
        let operands: Vec<Operand> = operands.into_iter().collect();
        debug_assert_eq!(operands.len(), op.operands().len(), "{op:?}");
        self.lines.push(Line::Instr(Instr {
            op,
            operands,
            source: self.source.clone(),
            thread: self.thread,
        }));
    }

    pub fn label(&mut self) -> Label {
        self.labels += 1;
        Label(self.labels)
    }

    pub fn mark(&mut self, label: Label) {
        self.lines.push(Line::Label(label));
    }

    pub fn here(&mut self) -> Label {
        let label = self.label();
        self.mark(label);
        label
    }

    /// Notes that the running thread may do `activity`, and gives its number.
    pub fn activity(&mut self, activity: Activity, timing: Timing) -> Operand {
        let (number, is_new) = self.uses().activities.insert_full(activity);
        if is_new && number == MOST_ACTIVITIES {
            let message =
                format!("the game has over {MOST_ACTIVITIES} different kinds of tween and travel");
            self.refuse(
                Error::new(message)
                    .help("keep speeds in an attribute, so that actions can share code"),
            );
        }
        self.facts.add_activity(self.thread, number, timing);
        number.into()
    }

    /// Zero-page bytes for a number that no yield comes between the uses of.
    pub fn temp(&mut self, format: Format) -> Place {
        let symbol = format!("{} + {}", temps_symbol(self.unit), self.temps_top);
        self.temps_top += format.bytes;
        self.temps = self.temps.max(self.temps_top);
        Place::zero_page(symbol, format)
    }

    /// Takes the first free run of columns that never holds anything else than `wanted`.
    pub fn claim_locals(&mut self, wanted: &[Local]) -> usize {
        let columns = match self.owner {
            Some(kind) => &mut self.all.program.locals[kind],
            None => &mut self.locals,
        };
        let agree =
            |(has, wants): (&Local, &Local)| has == wants || [has, wants].contains(&&Local::Unused);
        let mut start = self.locals_top;
        while !columns.iter().skip(start).zip(wanted).all(agree) {
            start += 1;
        }
        self.locals_top = start + wanted.len();
        self.locals_end = self.locals_end.max(self.locals_top);
        columns.resize(columns.len().max(self.locals_top), Local::Unused);
        for (column, &wants) in columns[start..].iter_mut().zip(wanted) {
            if wants != Local::Unused {
                *column = wants;
            }
        }
        start
    }

    pub fn local(&self, offset: usize, format: Format) -> Place {
        let home = match self.owner {
            Some(kind) => Home::Own(Column::Local { kind, offset }),
            None => Home::Local(offset),
        };
        Place { home, format }
    }

    pub fn finish(mut self, name: String) {
        tidy::tidy(&mut self.lines, &self.all.program.uses.activities);
        self.facts.thread(self.threads_end - 1);
        let units = &mut self.all.program.units;
        let (mut depth, mut stack, mut temps_start) = (0, 0, 0);
        for instr in self.lines.iter().filter_map(Line::instr) {
            self.facts.sleeps |= instr.thread == 0 && SLEEPERS.contains(&instr.op);
            depth += instr.op.stack();
            stack = stack.max(depth.max(0) as usize);
            match (instr.op, instr.operands.last()) {
                (Op::CallInstant, Some(&Operand::Script(callee))) => {
                    stack = stack.max(2 + units[callee].stack);
                    temps_start = temps_start.max(units[callee].temps.end);
                }
                (Op::Call | Op::CallNested, Some(&Operand::Script(callee))) => {
                    stack = stack.max(units[callee].stack);
                }
                _ => {}
            }
        }
        units[self.unit] = Unit {
            name,
            source: self.origin.clone(),
            kind: self.owner,
            lines: self.lines,
            facts: self.facts,
            locals: self.locals,
            temps: temps_start..temps_start + self.temps,
            stack,
        };
    }
}
