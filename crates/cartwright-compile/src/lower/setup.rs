//! The bytecode that sets a scene up.

use super::{Lowering, ir::Place, writer::Writer};
use crate::{
    bytecode::{Instr, Line, Op, Operand},
    names::{in_ram, index_of},
};
use cartwright_script::model::{Scene, Type};
use std::collections::BTreeSet;

impl<'a> Writer<'_, 'a> {
    pub(super) fn place_objects(&mut self, scene: &'a Scene) {
        let game = self.all.game;
        for (name, _) in game
            .vars
            .iter()
            .filter(|(_, var)| matches!(var.ty, Type::Ref(_)))
        {
            let var = self.var(name);
            self.set(&var, 0.into());
        }
        let number = self.all.program.setups.len();
        for name in scene.grids.keys() {
            let grid = index_of(&game.grids, name);
            let pairs = 8 * usize::from(game.grids[grid].height);
            let cells = in_ram(&self.all.names.grids[grid]);
            self.emit(
                Op::LoadGrid,
                [
                    cells.into(),
                    format!("scene_{number}_grid_{grid}").into(),
                    pairs.into(),
                ],
            );
        }
        for object in &scene.objects {
            self.source = &object.source;
            self.create(
                &object.kind,
                Some(object.at),
                Some(object.at),
                &object.actions,
            );
            for (attr, &value) in &object.with {
                self.give(self.attr(Some(&object.kind), attr), i64::from(value).into());
            }
            if let Some(name) = &object.into {
                let var = self.var(name);
                self.set(&var, Place::byte("child").load());
            }
        }
        self.source = &scene.source;
        self.emit(Op::SceneReady, []);
    }
}

impl Lowering<'_> {
    /// Starts each set-up with what is known only once every script is lowered: its pools and the pauses.
    pub(super) fn open_scenes(&mut self) {
        for (number, scene) in self.game.scenes.iter().enumerate() {
            let line = |op, operands: Vec<Operand>| {
                Line::Instr(Instr {
                    op,
                    operands,
                    source: scene.source.clone(),
                    thread: 0,
                })
            };
            let queues = self.program.queues_in(number);
            let kinds: BTreeSet<usize> = queues
                .iter()
                .filter_map(|&queue| self.program.units[queue].kind)
                .collect();
            let pools = kinds.into_iter().map(|kind| {
                let name = &self.names.kinds[kind];
                let slots = [
                    self.names.kind(kind),
                    format!("FIRST_{name}"),
                    format!("LAST_{name}"),
                ];
                line(Op::OpenPool, slots.map(Operand::from).into())
            });
            let resumes = (0..self.program.uses.paused_kinds.len().div_ceil(8))
                .flat_map(|byte| [format!("paused + {byte}"), format!("paused_next + {byte}")])
                .map(|symbol| line(Op::SetGlobalConst, vec![symbol.into(), 0.into()]));
            let opening: Vec<Line> = pools.chain(resumes).collect();
            self.program.units[self.program.setups[number]]
                .lines
                .splice(..0, opening);
        }
    }
}
