//! The statements that set a scene up.

use super::{Lowering, writer::Writer};
use crate::{
    address::{Address, Base, Handle, Register},
    bytecode::{Op, Operand},
    ir::{Place, Request, Statement, Task, grid_bytes},
    names::index_of,
};
use cartwright_script::model::{Appears, Placed, Scene, Type};
use std::collections::BTreeSet;

impl<'a> Writer<'_, 'a> {
    pub(super) fn place_objects(&mut self, scene: &'a Scene) {
        let game = self.all.game;
        self.wake_sleepers(scene);
        for (name, _) in game
            .vars
            .iter()
            .filter(|(_, var)| matches!(var.ty, Type::Ref(_)))
        {
            let var = self.var(name);
            self.push(Task::Set(var, 0.into()));
        }
        let number = self.all.program.setups.len();
        for name in scene.grids.keys() {
            let grid = index_of(&game.grids, name);
            let pairs = grid_bytes(&game.grids[grid]) / 2;
            let cells = Base::SceneGrid {
                scene: number,
                grid,
            };
            let operands = [Base::Grid(grid).into(), cells.into(), pairs.into()];
            self.push(Request::new(Op::LoadGrid, operands));
        }
        let is_there = |object: &&Placed| object.appears == Appears::AtStart;
        for object in scene.objects.iter().filter(is_there) {
            self.place_object(object, Some(object.at));
        }
    }
}

impl Lowering<'_> {
    /// Starts each set-up with what is known only once every script is lowered: its pools and the pauses.
    pub(super) fn open_scenes(&mut self) {
        for (number, scene) in self.game.scenes.iter().enumerate() {
            let statement = |task| Statement {
                task,
                source: scene.source.clone(),
                live_temps: 0,
            };
            let queues = self.program.queues_in(number);
            let kinds: BTreeSet<usize> = queues
                .iter()
                .filter_map(|&queue| self.program[queue].kind())
                .collect();
            let pools = kinds.into_iter().map(|kind| {
                let slots = [Handle::Kind, Handle::FirstSlot, Handle::LastSlot];
                Request::new(
                    Op::OpenPool,
                    slots.map(|handle| Operand::from(handle(kind))),
                )
                .into()
            });
            let resumes = (0..self.program.uses.paused_kinds.len().div_ceil(8))
                .flat_map(|byte| {
                    [Register::Paused, Register::PausedNext]
                        .map(|bits| Address::from(bits).plus(byte))
                })
                .map(|bits| Task::Store(Place::byte(bits), 0.into()));
            let opening = pools.chain(resumes).map(statement);
            let setup = self.program.setups[number];
            let wakes = (scene.objects.iter()).any(|object| object.appears != Appears::AtStart);
            let body = &mut self.program.units[setup.0].body;
            let start = usize::from(wakes).min(body.len());
            body.splice(start..start, opening);
        }
    }
}
