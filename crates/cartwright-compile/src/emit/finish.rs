//! The routine that ends a scene's frame: objects' own clocks, collisions, then the freeing of slots.

use super::{
    Emitter,
    text::{Pieces, Text, put},
};
use crate::{
    cast::Rule,
    ir::Local,
    layout::{Key, Pool},
    names::{in_ram, index_of},
};
use cartwright_script::model::{Effect, Type};
use std::collections::BTreeSet;

impl Emitter<'_> {
    pub(super) fn finish_routine(&self, scene: usize, pieces: &mut Pieces) -> Text {
        let (build, layout) = (self.build, self.layout);
        let rules: Vec<&Rule> = build
            .cast
            .rules
            .iter()
            .filter(|rule| rule.scenes.contains(&scene))
            .collect();
        let marked_by = |effect| -> BTreeSet<usize> {
            let rules = rules
                .iter()
                .filter(|rule| build.game.collisions[rule.index].effect == effect);
            rules.flat_map(|rule| rule.kinds).collect()
        };
        let (reported, doomed) = (marked_by(Effect::Report), marked_by(Effect::DespawnBoth));
        let mut text = Text::default();
        for pool in self.pools_in(scene) {
            let (kind, count) = (pool.kind, pool.slots.len());
            if reported.contains(&kind) && build.cast.kinds[kind].reported {
                self.if_paused([kind], &format!("$$_cleared_{kind}"), &mut text);
                put!(
                    text,
                    "\tclear_marks {}, {count}",
                    layout.start(Key::Collided(kind))
                );
                for (hit, _) in build.program.uses.hits_of(kind) {
                    put!(
                        text,
                        "\tclear_marks {}, {count}",
                        layout.start(Key::Hit(hit))
                    );
                }
                put!(text, "$$_cleared_{kind}:");
            }
            if build.plays(kind) {
                self.if_paused([kind], &format!("$$_played_{kind}"), &mut text);
                let first = pool.slots.start;
                text.0 += &self.use_looks(scene, kind, pieces);
                put!(text, "\tadvance_plays {first}, {count}\n$$_played_{kind}:");
            }
            if doomed.contains(&kind) {
                put!(
                    text,
                    "\tclear_marks {}, {count}",
                    layout.start(Key::Doomed(kind))
                );
            }
        }
        for rule in rules {
            let rested = format!("$$_rested_{}", rule.index);
            self.if_paused(rule.kinds, &rested, &mut text);
            self.rule(rule, &mut text);
            put!(text, "{rested}:");
        }
        for &kind in &doomed {
            put!(
                text,
                "\tdespawn_marked {}, {}",
                build.names.kind(kind),
                layout.nth_column(Key::Doomed(kind), 0)
            );
        }
        for pool in self.pools_in(scene) {
            if build.cast.kinds[pool.kind].facts.despawns || doomed.contains(&pool.kind) {
                self.release(scene, pool, &mut text);
            }
        }
        pieces.finishes_frames |= !text.0.is_empty();
        put!(text, "\trts");
        text
    }

    fn release(&self, scene: usize, leaving: &Pool, text: &mut Text) {
        let (build, layout) = (self.build, self.layout);
        let game = build.game;
        let refers = |ty: &Type| matches!(ty, Type::Ref(kind) if index_of(&game.kinds, kind) == leaving.kind);
        let arguments = format!(
            "{}, $$_release_{1}, $$_released_{1}",
            build.names.kind(leaving.kind),
            leaving.kind
        );
        put!(text, "\trelease_begin {arguments}");
        for (var, name) in game
            .vars
            .values()
            .zip(&build.names.globals[game.state.len()..])
        {
            if refers(&var.ty) {
                put!(text, "\tforget {}, 1", in_ram(name));
            }
        }
        for pool in self.pools_in(scene) {
            let (kind, count) = (pool.kind, pool.slots.len());
            for (attr, _) in game.kinds[kind]
                .attrs
                .values()
                .enumerate()
                .filter(|(_, attr)| refers(&attr.ty))
            {
                put!(
                    text,
                    "\tforget {}, {count}",
                    layout.start(Key::Attr(kind, attr))
                );
            }
            let hits = build.program.uses.hits_of(kind);
            for (hit, _) in hits.filter(|(_, hit)| hit.is_reference && hit.other == leaving.kind) {
                put!(text, "\tforget {}, {count}", layout.start(Key::Hit(hit)));
            }
            let locals = build.program.locals[kind].iter().enumerate();
            for (offset, _) in locals.filter(|&(_, &local)| local == Local::Ref(leaving.kind)) {
                put!(
                    text,
                    "\tforget {} + {}, {count}",
                    layout.start(Key::Locals(kind)),
                    offset * count
                );
            }
        }
        if leaving.has_looks {
            put!(text, "\tlda #0\n\tsta object_look,x");
        }
        put!(text, "\trelease_end {arguments}");
    }
}
