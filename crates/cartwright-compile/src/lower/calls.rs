//! Shared scripts. One that never yields keeps its arguments in zero page and returns through the
//! stack; any other keeps both in its caller's columns.

use super::{Lowering, writer::Writer};
use crate::{
    address::{Address, Base, UnitId},
    ir::{Format, Local, Place, Role, Task},
    names::index_of,
};
use cartwright_script::{Value, model::Type};

impl<'a> Lowering<'a> {
    fn script(&mut self, name: &'a str) -> UnitId {
        if let Some(&unit) = self.scripts.get(name) {
            return unit;
        }
        let game = self.game;
        let script = &game.scripts[name];
        let threaded = self.shapes.of_script(name).threaded;
        let unit = self.new_unit();
        self.scripts.insert(name, unit);

        let role = if threaded {
            Role::Threaded
        } else {
            Role::Instant
        };
        let mut writer = Writer::new(self, unit, role, &script.source);
        writer.scope.kind = script.kind.as_deref();
        writer.scope.args = Some(&script.args);
        if threaded {
            writer.claim_locals(&vec![Local::Number; writer.all.return_bytes]);
        }
        writer.return_bytes = writer.locals_top;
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
        writer.finish(format!("script {name}"));
        self.dead_ends.add_script(unit, &self.program[unit].body);
        unit
    }
}

impl<'a> Writer<'_, 'a> {
    pub(super) fn call(&mut self, name: &'a str, args: &'a [Value]) {
        let unit = self.all.script(name);
        let callee = &self.all.program[unit];
        self.facts.absorb(&callee.facts);
        self.threads_end = self.threads_end.max(self.thread + callee.threads);
        let columns = callee.locals.clone();
        let frame = (!columns.is_empty()).then(|| self.claim_locals(&columns));

        let mut offset = 0;
        for (ty, value) in self.all.game.scripts[name].args.values().zip(args) {
            let format = Format::of(ty);
            let place = match frame {
                Some(frame) => self.local(frame + self.all.return_bytes + offset, format),
                None => Place::fixed(Address::from(Base::Temps(unit)).plus(offset), format),
            };
            let value = self.value(value);
            self.push(Task::Set(place, value));
            offset += format.bytes;
        }

        self.facts.calls |= frame.is_some();
        self.push(Task::Call { unit, frame });
    }
}
