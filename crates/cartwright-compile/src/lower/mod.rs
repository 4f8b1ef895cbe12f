//! Turns a checked game's actions into instructions.

mod actions;
mod calls;
mod conditions;
mod control;
mod facts;
mod ir;
mod motion;
mod pictures;
mod resolve;
mod searches;
mod setup;
mod shape;
mod stores;
mod tidy;
mod values;
mod writer;

pub(crate) use facts::{Activities, Activity, Facts, Goal, Local, Timing, Travel, Uses};
pub(crate) use ir::Format;
pub(crate) use pictures::glyph;

use crate::{
    Error,
    bytecode::{Line, Op},
    images::Frames,
    names::Names,
};
use cartwright_script::{Action, Game, Source};
use shape::{Point, Shapes};
use std::collections::{BTreeSet, HashMap, VecDeque};
use writer::Writer;

/// What one lowering has to be told by an earlier one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Hints {
    /// The kinds whose position cannot be known at build time.
    pub pushed_kinds: BTreeSet<usize>,
    /// The globals that zero page has no room for.
    pub spilled: BTreeSet<usize>,
}

/// A queue, a shared script or a scene's set-up.
#[derive(Debug, Default)]
pub(crate) struct Unit {
    pub name: String,
    pub source: Source,
    /// For a queue, the kind that runs it.
    pub kind: Option<usize>,
    pub lines: Vec<Line>,
    pub facts: Facts,
    /// For a script that may yield, the columns that it needs of its caller.
    pub locals: Vec<Local>,
    /// Its bytes of `temps`, which lie past those of every script that it calls.
    pub temps: std::ops::Range<usize>,
    /// The most that it and its calls push.
    pub stack: usize,
}

pub(crate) struct Program {
    pub units: Vec<Unit>,
    /// By scene.
    pub setups: Vec<usize>,
    /// By kind.
    pub locals: Vec<Vec<Local>>,
    pub uses: Uses,
    pub ops: BTreeSet<Op>,
}

/// The constant that holds the address of a unit's temporaries.
pub(crate) fn temps_symbol(unit: usize) -> String {
    format!("temps_{unit}")
}

struct Queue<'a> {
    unit: usize,
    kind: usize,
    start: Option<Point>,
    actions: &'a [Action],
    source: &'a Source,
}

/// A queue's kind, start and length.
type QueueKey = (usize, Option<Point>, usize);

struct Lowering<'a> {
    game: &'a Game,
    names: &'a Names,
    frames: &'a Frames,
    hints: &'a Hints,
    shapes: Shapes<'a>,
    program: Program,
    scripts: HashMap<&'a str, usize>,
    /// Equal queues share a unit. The key only narrows the comparing.
    queues: HashMap<QueueKey, Vec<(&'a [Action], usize)>>,
    /// Queues wait their turn, as one may call the very script that spawns it.
    waiting: VecDeque<Queue<'a>>,
    errors: Vec<Error>,
}

pub(crate) fn lower(
    game: &Game,
    names: &Names,
    frames: &Frames,
    hints: &Hints,
) -> Result<Program, Error> {
    let mut lowering = Lowering {
        game,
        names,
        frames,
        hints,
        shapes: Shapes::new(game),
        program: Program {
            units: Vec::new(),
            setups: Vec::new(),
            locals: vec![Vec::new(); game.kinds.len()],
            uses: Uses::default(),
            ops: BTreeSet::new(),
        },
        scripts: HashMap::new(),
        queues: HashMap::new(),
        waiting: VecDeque::new(),
        errors: Vec::new(),
    };
    lowering.program.uses.activities.insert(Activity::Move);
    for scene in &game.scenes {
        let unit = lowering.new_unit();
        let mut writer = Writer::new(&mut lowering, unit, &scene.source);
        writer.place_objects(scene);
        writer.finish(format!("scene {}", scene.name));
        lowering.program.setups.push(unit);
    }
    while let Some(queue) = lowering.waiting.pop_front() {
        lowering.lower_queue(&queue);
    }
    lowering.open_scenes();
    Error::gather(lowering.errors)?;
    let mut program = lowering.program;
    let instrs = program
        .units
        .iter()
        .flat_map(|unit| &unit.lines)
        .filter_map(Line::instr);
    program.ops = instrs
        .map(|instr| instr.op)
        .chain([Op::Jump, Op::NextPage])
        .collect();
    Ok(program)
}

impl<'a> Lowering<'a> {
    fn new_unit(&mut self) -> usize {
        self.program.units.push(Unit::default());
        self.program.units.len() - 1
    }

    /// The unit that a new object of `kind` runs, which may not be lowered yet.
    fn queue(
        &mut self,
        kind: usize,
        start: Option<Point>,
        actions: &'a [Action],
        source: &'a Source,
    ) -> usize {
        let start = start
            .filter(|_| !self.hints.pushed_kinds.contains(&kind))
            .filter(|_| self.shapes.of(actions).wants_position);
        let alike = self.queues.entry((kind, start, actions.len())).or_default();
        if let Some(&(_, unit)) = alike.iter().find(|(other, _)| *other == actions) {
            return unit;
        }
        alike.push((actions, self.program.units.len()));
        let unit = self.new_unit();
        self.waiting.push_back(Queue {
            unit,
            kind,
            start,
            actions,
            source,
        });
        unit
    }

    fn lower_queue(&mut self, queue: &Queue<'a>) {
        let (name, _) = self
            .game
            .kinds
            .get_index(queue.kind)
            .expect("a kind's index");
        let alone = !self.hints.pushed_kinds.contains(&queue.kind);
        let mut writer = Writer::new(self, queue.unit, queue.source);
        writer.scope.kind = Some(name);
        writer.owner = Some(queue.kind);
        writer.moves_alone = alone;
        writer.position = queue.start;
        writer.actions(queue.actions);
        writer.emit(Op::End, []);
        writer.finish(name.clone());
    }
}

impl Program {
    /// The queues that can run in a scene.
    pub fn queues_in(&self, scene: usize) -> BTreeSet<usize> {
        let mut found = BTreeSet::new();
        let mut open = vec![self.setups[scene]];
        while let Some(unit) = open.pop() {
            open.extend(
                self.units[unit]
                    .facts
                    .spawns
                    .iter()
                    .filter(|&&queue| found.insert(queue)),
            );
        }
        found
    }

    pub fn has(&self, op: Op) -> bool {
        self.ops.contains(&op)
    }

    pub fn has_any(&self, ops: &[Op]) -> bool {
        ops.iter().any(|&op| self.has(op))
    }

    pub fn plays_sound(&self) -> bool {
        self.has_any(&[Op::PlayMusic, Op::StopMusic, Op::PlaySound])
    }

    pub fn draws(&self) -> bool {
        self.has_any(&[Op::DrawRun, Op::Draw, Op::DrawBlock, Op::Text, Op::Number])
    }

    pub fn searches(&self) -> bool {
        self.has_any(&[Op::SearchAll, Op::SearchWithin])
    }
}
