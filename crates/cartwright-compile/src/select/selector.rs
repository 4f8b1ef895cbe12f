//! Writes one unit's instructions, and keeps track of its labels and activities.

use super::{
    code::{Code, Doorway, Schedule, Script},
    tidy::tidy,
};
use crate::{
    address::{Address, Base, UnitId},
    bytecode::{Effect, Instr, Label, Line, Op, Operand},
    ir::{Activity, Expr, Home, Place, Program, Role, Statement, Timing},
    native::Routine,
};
use cartwright_script::{Error, Source};
use std::collections::BTreeMap;

pub(super) const MOST_ACTIVITIES: usize = 256;

pub(super) struct Selection<'a> {
    pub program: &'a Program,
    pub routines: &'a [Routine],
    pub code: Code,
    /// The activities have run out once, so none goes to a wait, nor to moves that are never made.
    pub is_frugal: bool,
    pub errors: Vec<Error>,
}

pub(super) struct Selector<'s, 'a> {
    pub all: &'s mut Selection<'a>,
    pub unit: UnitId,
    pub schedule: Schedule,
    /// Of the statement being selected.
    pub source: &'a Source,
    /// The running thread, counted from the unit's first.
    pub thread: usize,
    /// The temporary bytes that are in use.
    pub live_temps: usize,
    pub doorways: Vec<Doorway>,
    /// What its native code keeps on the stack while it runs.
    pub kept_on_stack: usize,
    /// The scripts that its native code calls.
    pub native_calls: Vec<UnitId>,
    /// By thread and instruction, the activities that it starts. They join the schedule only if such
    /// an instruction outlasts tidying, as an activity's code may call into that instruction's handler.
    starts: BTreeMap<(usize, Op), Vec<(usize, Timing)>>,
    lines: Vec<Line>,
    temps: usize,
    labels: usize,
}

impl<'a> Selection<'a> {
    /// Selects a unit, unless that is done.
    pub fn unit(&mut self, id: UnitId) {
        self.select(id, &self.program[id].body);
    }

    pub fn select(&mut self, id: UnitId, body: &'a [Statement]) {
        if !self.code[id].lines.is_empty() {
            return;
        }
        let unit = &self.program[id];
        let mut selector = Selector {
            all: self,
            unit: id,
            schedule: Schedule::default(),
            source: &unit.source,
            thread: 0,
            live_temps: 0,
            doorways: Vec::new(),
            kept_on_stack: 0,
            native_calls: Vec::new(),
            starts: BTreeMap::new(),
            lines: Vec::new(),
            temps: unit.temps,
            labels: 0,
        };
        selector.schedule.thread(unit.threads - 1);
        selector.block(body);
        let last = match unit.role {
            Role::Setup => Op::SceneReady,
            Role::Queue(_) => Op::End,
            Role::Instant => Op::ReturnInstant,
            Role::Threaded => Op::Return,
        };
        selector.emit(last, []);
        selector.finish();
    }
}

impl Selector<'_, '_> {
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

    /// The lines that `write` would emit, so that what goes before them can be chosen to suit.
    pub fn draft(&mut self, write: impl FnOnce(&mut Self)) -> Vec<Line> {
        let outer = std::mem::take(&mut self.lines);
        write(self);
        std::mem::replace(&mut self.lines, outer)
    }

    pub fn append(&mut self, draft: Vec<Line>) {
        self.lines.extend(draft);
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

    /// The address of a place that is sure to be in zero page.
    pub fn zero_page(&self, home: &Home) -> Option<Address> {
        match home {
            Home::Fixed(address) if self.all.code.is_zero_page(*address) => Some(*address),
            _ => None,
        }
    }

    /// The address of a value that is no more than a load from zero page.
    pub fn holder(&self, value: &Expr) -> Option<Address> {
        self.zero_page(&Home::Fixed(value.address()?))
    }

    /// Notes that the running thread starts `activity` by the instruction `op`, and gives its number.
    pub fn activity(&mut self, op: Op, activity: Activity, timing: Timing) -> Operand {
        let (number, is_new) = self.all.code.activities.insert_full(activity);
        if is_new && number == MOST_ACTIVITIES {
            let message =
                format!("the game has over {MOST_ACTIVITIES} different kinds of tween and travel");
            let error = Error::new(message)
                .note("all moves together count as one, and so do all long waits")
                .help("keep speeds in an attribute, so that actions can share code");
            self.all.errors.push(error.at(self.source));
        }
        let starts = self.starts.entry((self.thread, op)).or_default();
        starts.push((number, timing));
        number.into()
    }

    /// Lends `work` a zero-page byte.
    pub fn with_temp(&mut self, work: impl FnOnce(&mut Self, &Place)) {
        let temp = Place::byte(Address::from(Base::Temps(self.unit)).plus(self.live_temps));
        self.live_temps += 1;
        self.temps = self.temps.max(self.live_temps);
        work(self, &temp);
        self.live_temps -= 1;
    }

    fn finish(mut self) {
        let code = &mut self.all.code;
        let entered = self.doorways.iter().map(|doorway| doorway.label);
        tidy(&mut self.lines, entered, &code.activities);
        let (mut depth, mut stack, mut temps_start) = (0, 0, 0);
        let mut instant_calls = self.native_calls;
        for instr in self.lines.iter().filter_map(Line::instr) {
            self.schedule.sleeps |= instr.thread == 0 && instr.op.has(Effect::Sleeps);
            self.schedule.plays |= instr.op == Op::Play;
            let started = self.starts.remove(&(instr.thread, instr.op));
            for (activity, timing) in started.into_iter().flatten() {
                self.schedule.add_activity(instr.thread, activity, timing);
            }
            depth += instr.op.stack();
            stack = stack.max(depth.max(0) as usize);
            match (instr.op, instr.operands.last()) {
                (Op::CallInstant, Some(&Operand::Script(callee))) => instant_calls.push(callee),
                (Op::Call | Op::CallNested, Some(&Operand::Script(callee))) => {
                    stack = stack.max(code[callee].stack);
                }
                _ => {}
            }
        }
        for callee in instant_calls {
            stack = stack.max(2 + code[callee].stack);
            temps_start = temps_start.max(code[callee].temps.end);
        }
        code.scripts[self.unit.0] = Script {
            doorways: self.doorways,
            lines: self.lines,
            schedule: self.schedule,
            temps: temps_start..temps_start + self.temps,
            stack: stack + self.kept_on_stack,
        };
    }
}
