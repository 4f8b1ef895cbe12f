//! The routine that ends a scene's frame: collisions, then the freeing of slots.

use super::{
    Emitter,
    text::{Text, put},
};
use crate::{
    cast::Rule,
    ir::Local,
    layout::{Key, Method, Pool},
    names::{in_ram, index_of},
};
use cartwright_script::model::{Effect, Type};
use std::collections::BTreeSet;

impl Emitter<'_> {
    pub(super) fn finish_routine(&self, scene: usize) -> Text {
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
                put!(text, "$$_cleared_{kind}:");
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
        put!(text, "\trts");
        text
    }

    fn rule(&self, rule: &Rule, text: &mut Text) {
        let (build, layout) = (self.build, self.layout);
        let collision = &build.game.collisions[rule.index];
        let pair = |[x, y]: [usize; 2]| {
            let ([wx, hx], [wy, hy]) = (build.game.kinds[x].hitbox, build.game.kinds[y].hitbox);
            format!(
                "{}, {}, {wx}, {hx}, {wy}, {hy}",
                build.names.kind(x),
                build.names.kind(y)
            )
        };
        let mark = |kind| {
            let key = if collision.effect == Effect::Report {
                Key::Collided(kind)
            } else {
                Key::Doomed(kind)
            };
            layout
                .block(key)
                .map_or(String::new(), |_| layout.nth_column(key, 0))
        };
        let method = Method::of(build, &layout.pools, rule);
        let (kinds, marks) = (pair(method.kinds), method.kinds.map(mark).join(", "));
        match method.strip_width {
            Some(width) => {
                let links = layout.nth_column(Key::StripLinks(method.kinds[1]), 0);
                put!(
                    text,
                    "\tcollide_by_strips {kinds}, {width}, {links}, {marks}"
                );
            }
            None => put!(text, "\tcollide_all_pairs {kinds}, {marks}"),
        }
        for (side, hit) in collision.hit.iter().enumerate() {
            let (kind, other) = (rule.kinds[side], rule.kinds[1 - side]);
            if let Some(attr) = hit {
                let hit = layout.nth_column(
                    Key::Attr(kind, index_of(&build.game.kinds[kind].attrs, attr)),
                    0,
                );
                put!(
                    text,
                    "\tname_who_was_hit {}, {}, {hit}",
                    pair([kind, other]),
                    mark(kind)
                );
            }
        }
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
