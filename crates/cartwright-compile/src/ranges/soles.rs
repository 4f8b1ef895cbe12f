//! Finds the variables that always refer to the one object of their kind, as a game's hero's does.
//! A field is then read through them as cheaply as a variable is.

use crate::{
    address::{Address, Base, UnitId},
    ir::{Home, Program, Role, Statement, Task},
    names::index_of,
    options::Fault,
};
use cartwright_script::{
    Game,
    model::{Appears, Effect, Type},
};
use std::collections::{BTreeMap, BTreeSet};

struct Sole {
    kind: usize,
    /// The set-ups, and all that can run in a scene that leaves the variable empty.
    unsure: BTreeSet<UnitId>,
}

pub(super) struct Soles(BTreeMap<Address, Sole>);

fn each_task(program: &Program, block: &[Statement], look: &mut impl FnMut(&Task)) {
    for statement in block {
        look(&statement.task);
        if let Task::Native(routine) = statement.task {
            each_task(program, &program.regions[routine.0].body, look);
        }
        for inner in statement.blocks() {
            each_task(program, inner, look);
        }
    }
}

fn may_leave(game: &Game, program: &Program, name: &str) -> bool {
    let kind = index_of(&game.kinds, name);
    let mut placed = game.scenes.iter().flat_map(|scene| &scene.objects);
    (program.units.iter()).any(|unit| unit.kind() == Some(kind) && unit.facts.despawns)
        || placed.any(|it| it.kind == name && it.appears != Appears::AtStart)
        || (game.collisions.iter())
            .any(|it| it.effect == Effect::DespawnBoth && it.between.iter().any(|it| it == name))
}

impl Soles {
    pub fn new(game: &Game, program: &Program, fault: Option<Fault>) -> Soles {
        let (mut changed, mut calls) = (BTreeSet::new(), vec![Vec::new(); program.units.len()]);
        for (unit, calls) in program.units.iter().zip(&mut calls) {
            each_task(program, &unit.body, &mut |task| match task {
                Task::Set(place, _) | Task::Store(place, _) if unit.role != Role::Setup => {
                    if let Home::Fixed(address) = place.home {
                        changed.insert(address);
                    }
                }
                Task::Call { unit, .. } => calls.push(*unit),
                _ => {}
            });
        }
        let mut soles = BTreeMap::new();
        for (global, (name, var)) in (game.state.len()..).zip(&game.vars) {
            let (Type::Ref(kind), address) = (&var.ty, Base::Global(global).into()) else {
                continue;
            };
            let stays = !may_leave(game, program, kind) || fault == Some(Fault::SolesNeverLeave);
            let kind = index_of(&game.kinds, kind);
            if game.kinds[kind].max != 1 || !stays || changed.contains(&address) {
                continue;
            }
            let is_empty_in = |&scene: &usize| {
                !(game.scenes[scene].objects.iter()).any(|it| it.into.as_ref() == Some(name))
            };
            let scenes = (0..game.scenes.len()).filter(is_empty_in);
            let mut open: Vec<UnitId> = scenes.flat_map(|it| program.queues_in(it)).collect();
            let mut unsure = BTreeSet::from_iter(program.setups.iter().copied());
            while let Some(unit) = open.pop() {
                if unsure.insert(unit) {
                    open.extend(&calls[unit.0]);
                }
            }
            soles.insert(address, Sole { kind, unsure });
        }
        Soles(soles)
    }

    /// The kind whose one object a variable refers to, whenever `reader` runs.
    pub fn kind_at(&self, variable: Address, reader: UnitId) -> Option<usize> {
        let sole = self.0.get(&variable)?;
        (!sole.unsure.contains(&reader)).then_some(sole.kind)
    }
}
