//! Shared scripts. One that never yields keeps its arguments in zero page and returns through the
//! stack; any other keeps both in its caller's columns.

use super::{Format, Local, Lowering, ir::Place, temps_symbol, writer::Writer};
use crate::{
    bytecode::{Column, Op, Operand},
    names::index_of,
};
use cartwright_script::{Value, model::Type};

const RETURN_ADDRESS_BYTES: usize = 2;

impl<'a> Lowering<'a> {
    fn script(&mut self, name: &'a str) -> usize {
        if let Some(&unit) = self.scripts.get(name) {
            return unit;
        }
        let game = self.game;
        let script = &game.scripts[name];
        let threaded = self.shapes.of_script(name).threaded;
        let unit = self.new_unit();
        self.scripts.insert(name, unit);

        let mut writer = Writer::new(self, unit, &script.source);
        writer.scope.kind = script.kind.as_deref();
        writer.scope.args = Some(&script.args);
        if threaded {
            writer.claim_locals(&[Local::Number; RETURN_ADDRESS_BYTES]);
        }
        for ty in script.args.values() {
            let format = Format::of(ty);
            let place = if threaded {
                let holds = match ty {
                    Type::Ref(kind) => Local::Ref(index_of(&game.kinds, kind)),
                    _ => Local::Number,
                };
                let offset = writer.claim_locals(&[holds; 2][..format.bytes]);
                writer.local(offset, format)
            } else {
                writer.temp(format)
            };
            writer.args.push(place);
        }
        writer.actions(&script.actions);
        writer.emit(
            if threaded {
                Op::Return
            } else {
                Op::ReturnInstant
            },
            [],
        );
        writer.finish(format!("script {name}"));
        unit
    }
}

impl<'a> Writer<'_, 'a> {
    pub(super) fn call(&mut self, name: &'a str, args: &'a [Value]) {
        let unit = self.all.script(name);
        let callee = &self.all.program.units[unit];
        self.facts.absorb(&callee.facts, self.thread);
        self.threads_end = self
            .threads_end
            .max(self.thread + callee.facts.threads.len());
        let columns = callee.locals.clone();
        let frame = (!columns.is_empty()).then(|| self.claim_locals(&columns));

        let mut offset = 0;
        for (ty, value) in self.all.game.scripts[name].args.values().zip(args) {
            let format = Format::of(ty);
            let place = match frame {
                Some(frame) => self.local(frame + RETURN_ADDRESS_BYTES + offset, format),
                None => Place::zero_page(format!("{} + {offset}", temps_symbol(unit)), format),
            };
            let value = self.value(value);
            self.set(&place, value);
            offset += format.bytes;
        }

        let script = Operand::Script(unit);
        self.facts.calls |= frame.is_some();
        match (frame, self.owner) {
            (None, _) => self.emit(Op::CallInstant, [script]),
            (Some(offset), Some(kind)) => {
                self.emit(Op::Call, [Column::Local { kind, offset }.into(), script])
            }
            (Some(offset), None) => self.emit(Op::CallNested, [offset.into(), script]),
        }
    }
}
