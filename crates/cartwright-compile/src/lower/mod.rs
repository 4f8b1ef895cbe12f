//! Turns a checked game's actions into the statements of `ir/`.

mod actions;
mod calls;
mod control;
mod dead_ends;
mod flight;
mod motion;
mod pictures;
mod pushed;
mod resolve;
mod setup;
mod shape;
mod strings;
mod worlds;
mod writer;

pub(crate) use flight::sine;
pub(crate) use pictures::glyph;

use crate::{
    address::{Base, UnitId},
    images::Frames,
    ir::{Program, Role, Unit, Uses},
};
use cartwright_script::{
    Action, Error, Game, Source,
    model::save_format::{self, Holder},
};
use cartwright_script::{
    model::{Lines, Step, Strings},
    walk::Part,
};
use dead_ends::DeadEnds;
use shape::{Point, Shapes};
use std::collections::{BTreeSet, HashMap, VecDeque};
use writer::Writer;

struct Queue<'a> {
    unit: UnitId,
    kind: usize,
    start: Option<Point>,
    actions: &'a [Action],
    source: &'a Source,
}

/// A queue's kind, start and length.
type QueueKey = (usize, Option<Point>, usize);

struct Lowering<'a> {
    game: &'a Game,
    frames: &'a Frames,
    return_bytes: usize,
    /// The kinds whose position cannot be known at build time.
    pushed_kinds: BTreeSet<usize>,
    shapes: Shapes<'a>,
    /// By table and string, its pages.
    strings: Vec<Vec<Vec<Lines>>>,
    /// Some action plays a cycle on its object's own clock.
    plays: bool,
    program: Program,
    scripts: HashMap<&'a str, UnitId>,
    dead_ends: DeadEnds,
    /// Equal queues share a unit. The key only narrows the comparing.
    queues: HashMap<QueueKey, Vec<(&'a [Action], UnitId)>>,
    /// Queues wait their turn, as one may call the very script that spawns it.
    waiting: VecDeque<Queue<'a>>,
    errors: Vec<Error>,
}

/// `far_calls` leaves room for a bank in each return address.
pub(crate) fn lower(game: &Game, frames: &Frames, far_calls: bool) -> Result<Program, Error> {
    let mut plays = false;
    game.descend(&mut |part| {
        plays |= matches!(part, Part::Action(action) if matches!(action.step, Step::Play { .. }));
        !plays
    });
    let mut lowering = Lowering {
        game,
        frames,
        return_bytes: 2 + usize::from(far_calls),
        pushed_kinds: pushed::kinds(game),
        shapes: Shapes::new(game),
        strings: game.strings.values().map(Strings::pages).collect(),
        plays,
        program: Program {
            regions: Vec::new(),
            units: Vec::new(),
            setups: Vec::new(),
            locals: vec![Vec::new(); game.kinds.len()],
            uses: Uses::default(),
        },
        scripts: HashMap::new(),
        dead_ends: DeadEnds::default(),
        queues: HashMap::new(),
        waiting: VecDeque::new(),
        errors: Vec::new(),
    };
    let uses = &mut lowering.program.uses;
    for entry in save_format::entries(game) {
        uses.saves = true;
        uses.runtime_globals.extend(match entry.holder {
            Holder::State(state) => vec![Base::Global(state), Base::Pending(state)],
            Holder::Var(var) => vec![Base::Global(game.state.len() + var)],
            Holder::Array(array) => vec![Base::Array {
                array,
                len: entry.items,
            }],
        });
    }
    for scene in &game.scenes {
        let unit = lowering.new_unit();
        let mut writer = Writer::new(&mut lowering, unit, Role::Setup, &scene.source);
        writer.place_objects(scene);
        writer.finish(format!("scene {}", scene.name));
        lowering.program.setups.push(unit);
    }
    while let Some(queue) = lowering.waiting.pop_front() {
        lowering.lower_queue(&queue);
    }
    for (array, declared) in game.arrays.values().enumerate() {
        if !declared.first.is_empty() {
            let len = declared.len.into();
            let uses = &mut lowering.program.uses;
            uses.runtime_globals.insert(Base::Array { array, len });
        }
    }
    lowering.open_scenes();
    Error::gather(lowering.errors)?;
    Ok(lowering.program)
}

impl<'a> Lowering<'a> {
    fn new_unit(&mut self) -> UnitId {
        self.program.units.push(Unit::default());
        UnitId(self.program.units.len() - 1)
    }

    /// The unit that a new object of `kind` runs, which may not be lowered yet.
    fn queue(
        &mut self,
        kind: usize,
        start: Option<Point>,
        actions: &'a [Action],
        source: &'a Source,
    ) -> UnitId {
        let start = start
            .filter(|_| !self.pushed_kinds.contains(&kind))
            .filter(|_| self.shapes.of(actions).wants_position);
        let alike = self.queues.entry((kind, start, actions.len())).or_default();
        if let Some(&(_, unit)) = alike.iter().find(|(other, _)| *other == actions) {
            return unit;
        }
        alike.push((actions, UnitId(self.program.units.len())));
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
        let alone = !self.pushed_kinds.contains(&queue.kind);
        let mut writer = Writer::new(self, queue.unit, Role::Queue(queue.kind), queue.source);
        writer.scope.kind = Some(name);
        writer.moves_alone = alone;
        writer.position = queue.start;
        writer.actions(queue.actions);
        writer.finish(name.clone());
    }
}
