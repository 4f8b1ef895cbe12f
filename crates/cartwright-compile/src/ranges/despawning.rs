//! Lets a sum wrap, where an object that it saturated for would despawn unseen either way.
//!
//! A bullet adds its velocity to its position and then despawns if it is off the screen. Past an end
//! of the type it is off the screen whether the sum stops there or comes round to the other end.

use super::tracker::Tracker;
use crate::{
    bytecode::Op,
    ir::{Expr, Home, Local, Place, Program, Statement, Task, Unit},
    names::index_of,
    options::Fault,
};
use cartwright_script::{
    Game,
    model::{Bounds, Operator, Type},
};

/// How many statements may lie between the sum and the despawn.
const FARTHEST: usize = 8;

/// Whether nothing can read the fields of an object that has despawned in this queue. Its other
/// branches, its references and the camera all could, until the frame ends.
pub(super) fn leaves_unseen(game: &Game, program: &Program, queue: &Unit) -> bool {
    let Some(kind) = queue.kind() else {
        return false;
    };
    let attrs = game.kinds.values().flat_map(|it| it.attrs.values());
    let is_referred_to = (game.vars.values().chain(attrs))
        .any(|it| matches!(&it.ty, Type::Ref(to) if index_of(&game.kinds, to) == kind))
        || (program.locals.iter().flatten()).any(|&local| local == Local::Ref(kind))
        || (program.uses.hits.iter()).any(|hit| hit.is_reference && hit.other == kind);
    queue.facts.despawns && queue.threads <= 1 && !is_referred_to && !game.has_world()
}

fn is_own_field(place: &Place) -> bool {
    matches!(place.home, Home::Own(_)) && Tracker::single(place).is_some()
}

impl Tracker<'_> {
    /// The statement as a store that wraps, if what comes `after` it hides the difference.
    pub(super) fn unsaturated(&mut self, task: &Task, after: &[Statement]) -> Option<Task> {
        let (place, sum): (_, Expr) = match task {
            Task::Add(place, by) => (place, place.load().with(Operator::Add, by.clone().addend())),
            Task::Set(place, value) => (place, value.clone()),
            _ => return None,
        };
        let variable = Tracker::single(place).filter(|_| is_own_field(place))?;
        let (limits, reach) = (place.format.bounds, self.value(&sum).bounds);
        let (under, over) = (limits.min - reach.min, reach.max - limits.max);
        let count = 1 << (8 * place.format.bytes);
        if limits.max - limits.min + 1 != count || !(1..count).contains(&under.max(over)) {
            return None;
        }
        let wraps = i64::from(self.fault != Some(Fault::WrapsAreNeverSeen));
        let lowest = (wraps * over).max(under.min(1));
        let highest = (wraps * under).max(over.min(1));
        let ends = [
            (lowest > 0).then(|| Bounds::new(limits.min, limits.min + lowest - 1)),
            (highest > 0).then(|| Bounds::new(limits.max - highest + 1, limits.max)),
        ];
        let before = self.known.clone();
        let is_hidden = ends.into_iter().flatten().all(|end| {
            self.known = before.clone();
            self.assume(variable, end.into(), limits);
            self.must_despawn(after)
        });
        self.known = before;
        is_hidden.then(|| Task::Store(place.clone(), sum))
    }

    /// Whether the block surely despawns the object, having changed nothing but its fields.
    fn must_despawn(&mut self, block: &[Statement]) -> bool {
        for statement in block.iter().take(FARTHEST) {
            match &statement.task {
                Task::Set(place, value) | Task::Add(place, value) | Task::Store(place, value)
                    if is_own_field(place) && !value.has_effect =>
                {
                    self.statement(statement, &mut Vec::new());
                }
                Task::If {
                    test,
                    then,
                    otherwise,
                } if !test.has_effect() && otherwise.is_empty() => {
                    let (_, [holds, fails]) = self.test(test);
                    self.known = holds;
                    if self.known.is_some() && !self.must_despawn(then) {
                        return false;
                    }
                    self.known = fails;
                    if self.known.is_none() {
                        return true;
                    }
                }
                Task::Interpreted(body) => return self.must_despawn(body),
                Task::Request(request) => return request.op == Op::Despawn,
                _ => return false,
            }
        }
        false
    }
}
