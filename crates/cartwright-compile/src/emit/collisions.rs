//! The code that tests one collision rule.

use super::{
    Emitter,
    text::{Text, put},
};
use crate::{
    cast::Rule,
    layout::{Key, Method},
    names::index_of,
};
use cartwright_script::model::Effect;

impl Emitter<'_> {
    pub(super) fn rule(&self, rule: &Rule, text: &mut Text) {
        let (build, layout) = (self.build, self.layout);
        let collision = &build.game.collisions[rule.index];
        let mark = |kind| {
            let key = match collision.effect {
                Effect::Report => Key::Collided(kind),
                Effect::DespawnBoth => Key::Doomed(kind),
            };
            layout
                .block(key)
                .map_or(String::new(), |_| layout.nth_column(key, 0))
        };
        self.set_width(rule.kinds.iter().any(|&kind| build.is_wide(kind)), text);
        let method = Method::of(build, &layout.pools, rule);
        let pair = self.pair(method.kinds, method.changes, text);
        let marks = method.kinds.map(mark).join(", ");
        match method.strip_width {
            _ if method.changes => put!(text, "\tcollide_boxes {pair}, {marks}"),
            Some(width) => {
                let links = layout.nth_column(Key::StripLinks(method.kinds[1]), 0);
                put!(
                    text,
                    "\tcollide_by_strips {pair}, {width}, {links}, {marks}"
                );
            }
            None => put!(text, "\tcollide_all_pairs {pair}, {marks}"),
        }
        for side in (0..2).filter(|_| collision.effect == Effect::Report) {
            let (kind, other) = (rule.kinds[side], rule.kinds[1 - side]);
            let attrs = &build.game.kinds[kind].attrs;
            let attr = collision.hit[side].iter();
            let attr = attr.map(|attr| Key::Attr(kind, index_of(attrs, attr)));
            let asked = build.program.uses.hits_of(kind);
            let asked = asked.filter(|(_, hit)| hit.other == other && (side == 0 || kind != other));
            for told in attr.chain(asked.map(|(number, _)| Key::Hit(number))) {
                let pair = self.pair([kind, other], method.changes, text);
                let (marked, told) = (mark(kind), layout.nth_column(told, 0));
                match method.changes {
                    true => put!(text, "\tcollide_boxes {pair}, {marked}, , {told}"),
                    false => put!(text, "\tname_who_was_hit {pair}, {marked}, {told}"),
                }
            }
        }
    }

    /// Two kinds and their boxes, as macro arguments. Constant boxes need their shift set first.
    fn pair(&self, kinds: [usize; 2], changes: bool, text: &mut Text) -> String {
        let names = kinds.map(|kind| self.build.names.kind(kind)).join(", ");
        let [first, second] = kinds.map(|kind| &self.build.game.kinds[kind]);
        if changes {
            let boxes = [self.hitbox(kinds[0], 'x'), self.hitbox(kinds[1], 'y')];
            return format!("{names}, {}", boxes.join(", "));
        }
        for (axis, name) in ["x", "y"].into_iter().enumerate() {
            let shift =
                i32::from(first.hitbox_offset[axis]) - i32::from(second.hitbox_offset[axis]);
            put!(text, "box_shift_{name} .set {shift}");
        }
        let ([wx, hx], [wy, hy]) = (first.hitbox, second.hitbox);
        format!("{names}, {wx}, {hx}, {wy}, {hy}")
    }

    /// A kind's box as four operands, for an object in the register `index`.
    fn hitbox(&self, kind: usize, index: char) -> String {
        let declared = &self.build.game.kinds[kind];
        let (attrs, [x, y]) = (&declared.hitbox_attrs, declared.hitbox_offset);
        let [width, height] = declared.hitbox.map(|side| (side - 1) as u8);
        let parts = [
            (&attrs.x, x as u8),
            (&attrs.y, y as u8),
            (&attrs.width, width),
            (&attrs.height, height),
        ];
        let operand = |(attr, constant): (&Option<String>, u8)| match attr {
            Some(name) => format!("{{{},{index}}}", self.attr_column(kind, name)),
            None => format!("#{constant}"),
        };
        parts.map(operand).join(", ")
    }

    pub(super) fn attr_column(&self, kind: usize, name: &str) -> String {
        let attr = index_of(&self.build.game.kinds[kind].attrs, name);
        self.layout.nth_column(Key::Attr(kind, attr), 0)
    }
}
