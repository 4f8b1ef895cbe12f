//! Checks the attributes that the engine reads by itself, and what scripts ask about flights, plays and hits.

use super::actions::Queue;
use super::{Checked, advice, find, require};
use crate::Error;
use crate::model::*;

pub(super) fn bound_attributes(kind: &Kind) -> Checked {
    let (drawing, hitbox) = (&kind.drawing, &kind.hitbox_attrs);
    let bound = [
        ("`facing`", &drawing.facing, Type::U8),
        ("`palette`", &drawing.palette, Type::U8),
        ("a hitbox's `x`", &hitbox.x, Type::I8),
        ("a hitbox's `y`", &hitbox.y, Type::I8),
        ("a hitbox's `width`", &hitbox.width, Type::U8),
        ("a hitbox's `height`", &hitbox.height, Type::U8),
    ];
    for (what, name, ty) in bound {
        let Some(name) = name else { continue };
        let wanted = if ty == Type::U8 { "a `u8`" } else { "an `i8`" };
        require(find(&kind.attrs, "attribute", name)?.ty == ty, || {
            format!("`{name}` must be {wanted}, to serve as {what}")
        })?;
    }
    Ok(())
}

impl<'a> Queue<'_, 'a> {
    pub fn flight(&mut self, angle: &'a Value, speed: &'a Value, steered: bool) -> Checked {
        self.integer(angle)?;
        self.ranged(speed, "a speed", Bounds::BYTE)?;
        for value in [angle, speed].into_iter().filter(|_| steered) {
            let is_read_each_frame = match value {
                Value::Read(Place::Own(Field::Attr(name))) => {
                    *self.own_attribute(name)? == Type::U8
                }
                _ => matches!(value, Value::Int(_)),
            };
            require(is_read_each_frame, || {
                "a steered flight's angle and speed must each be a constant or a `u8` attribute"
                    .into()
            })?;
        }
        Ok(())
    }

    pub fn attachment(&mut self, target: &str, [x, y]: &'a [Value; 2]) -> Checked {
        require(matches!(self.own_attribute(target)?, Type::Ref(_)), || {
            format!("the target `{target}` must be a reference")
        })?;
        self.position(x, y, Bounds::new(-255, 255))
    }

    pub fn play(&mut self, name: &str, cycle: &'a Value) -> Checked {
        let sheet = find(&self.scope.game.sheets, "sheet", name)?;
        if sheet.animation.is_none() && sheet.tag.is_none() {
            let message = format!("the sheet `{name}` has no cycles to play");
            return Err(Error::new(message).help("give it an `animation`, or an Aseprite `tag`"));
        }
        self.ranged(cycle, &format!("a cycle of `{name}`"), Bounds::BYTE)
            .map(drop)
    }

    /// Refuses a question about hits by `other` that no rule could answer.
    pub fn hits_by(&self, other: &str) -> Checked {
        let game = self.scope.game;
        find(&game.kinds, "kind", other)?;
        let kind = self.own_kind(&format!("hits by `{other}`"))?;
        if game.reports(kind, other) {
            return Ok(());
        }
        let message = format!("no rule reports collisions between `{kind}` and `{other}`");
        Err(Error::new(message).help(advice(
            self.source,
            "name the two kinds in `report_collisions`",
            r#"add one to `collisions`, with "effect": "report""#,
        )))
    }
}
