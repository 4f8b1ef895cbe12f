//! Writes one unit, and keeps track of its counters and threads.

use super::{Lowering, shape::Point};
use crate::{
    address::{Address, Base, Column, UnitId},
    ir::{Block, Facts, Format, Home, Local, Place, Role, Statement, Task, Unit, Uses},
};
use cartwright_script::{Error, Source, model::Scope};

pub(super) struct Writer<'w, 'a> {
    pub all: &'w mut Lowering<'a>,
    pub scope: Scope<'a>,
    pub args: Vec<Place>,
    block: Block,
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
    /// The columns of locals that say where to return to.
    pub return_bytes: usize,
    unit: UnitId,
    role: Role,
    origin: &'a Source,
    locals: Vec<Local>,
    temps: usize,
}

impl<'w, 'a> Writer<'w, 'a> {
    pub fn new(all: &'w mut Lowering<'a>, unit: UnitId, role: Role, source: &'a Source) -> Self {
        Writer {
            scope: Scope {
                game: all.game,
                kind: None,
                args: None,
                candidate: None,
            },
            all,
            args: Vec::new(),
            block: Block::new(),
            facts: Facts::default(),
            source,
            position: None,
            moves_alone: false,
            thread: 0,
            threads_end: 1,
            locals_top: 0,
            locals_end: 0,
            temps_top: 0,
            return_bytes: 0,
            unit,
            role,
            origin: source,
            locals: Vec::new(),
            temps: 0,
        }
    }

    pub fn uses(&mut self) -> &mut Uses {
        &mut self.all.program.uses
    }

    pub fn refuse(&mut self, error: Error) {
        self.all.errors.push(error.at(self.source));
    }

    /// Adds a statement, unless it could never be reached.
    pub fn push(&mut self, task: impl Into<Task>) {
        if self.all.dead_ends.closes(&self.block) {
            return;
        }
        self.block.push(Statement {
            task: task.into(),
            source: self.source.clone(),
            live_temps: self.temps_top,
        });
    }

    /// The statements that `write` pushes.
    pub fn block(&mut self, write: impl FnOnce(&mut Self)) -> Block {
        let outer = std::mem::take(&mut self.block);
        write(self);
        std::mem::replace(&mut self.block, outer)
    }

    /// Zero-page bytes for a number that no yield comes between the uses of.
    pub fn temp(&mut self, format: Format) -> Place {
        let address = Address::from(Base::Temps(self.unit)).plus(self.temps_top);
        self.temps_top += format.bytes;
        self.temps = self.temps.max(self.temps_top);
        Place::fixed(address, format)
    }

    /// Takes the first free run of columns that never holds anything else than `wanted`.
    pub fn claim_locals(&mut self, wanted: &[Local]) -> usize {
        let columns = match self.role {
            Role::Queue(kind) => &mut self.all.program.locals[kind],
            _ => &mut self.locals,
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
        let home = match self.role {
            Role::Queue(kind) => Home::Own(Column::Local { kind, offset }),
            _ => Home::Local(offset),
        };
        Place { home, format }
    }

    pub fn finish(self, name: String) {
        self.all.program.units[self.unit.0] = Unit {
            name,
            source: self.origin.clone(),
            role: self.role,
            body: self.block,
            facts: self.facts,
            threads: self.threads_end,
            has_own_locals: self.locals.len() > self.return_bytes,
            locals: self.locals,
            temps: self.temps,
        };
    }
}
