//! Flight, attachment, angles and hits.

use super::writer::Writer;
use crate::{
    address::{Base, Column, Register},
    bytecode::Op,
    ir::{Activity, Expr, Format, Hit, Home, Input, Node, Place, Request, Speed, Task, Timing},
    names::index_of,
};
use cartwright_script::{
    Value,
    model::{self, Bounds, Comparison, Field, Operator},
};

const QUARTER_TURN: i64 = 64;

/// 256 times the sine of an angle in 256ths of a turn.
pub(crate) fn sine(angle: i64) -> i64 {
    let radians = (angle & 255) as f64 * std::f64::consts::PI / 128.0;
    (radians.sin() * 256.0).round() as i64
}

fn wrapped(angle: Expr) -> Expr {
    match angle.is_byte() {
        true => angle,
        false => angle.with(Operator::BitAnd, 255),
    }
}

impl<'a> Writer<'_, 'a> {
    pub(super) fn fly(&mut self, angle: &'a Value, speed: &'a Value, steered: bool) {
        let steering = [angle, speed].map(|value| match value {
            Value::Int(constant) => Some(Speed::Fixed(*constant as u8)),
            Value::Read(model::Place::Own(Field::Attr(name))) => {
                Some(Speed::Own(self.attr(self.scope.kind, name).0))
            }
            _ => None,
        });
        let (angle, speed) = (wrapped(self.value(angle)), self.value(speed).up_to(255));
        let straight = Activity::Flight(None);
        let (request, activity) = match (angle.constant(), speed.constant(), steering) {
            (Some(angle), Some(speed), _) => {
                let step = |angle| ((speed * sine(angle) / 16) & 0xFFFF).into();
                let steps = [step(angle + QUARTER_TURN), step(angle)];
                (Request::new(Op::FlyFixed, steps), straight)
            }
            (_, _, [Some(angle), Some(speed)]) if steered => (
                Request::new(Op::Begin, []),
                Activity::Flight(Some([angle, speed])),
            ),
            _ => {
                let angle = Input::Set(Place::byte(Register::Index), angle);
                let request = Request::new(Op::Fly, []).with([angle, Input::Byte(speed)]);
                (request, straight)
            }
        };
        self.push(request.starting(activity, Timing::default()));
    }

    pub(super) fn attach(&mut self, target: &str, offset: &'a [Value; 2]) {
        let kind = self.scope.kind;
        let reference = Place::own(self.attr(kind, target).0).load();
        let to = model::Place::Own(Field::Attr(target.to_owned()));
        let other = self.scope.referent(&Value::Read(to));
        let body = self.block(|this| {
            for (axis, offset) in [Field::X, Field::Y].iter().zip(offset) {
                let offset = this.value(offset).clamp(Bounds::new(-255, 255));
                let (column, format) = this.field(other, axis);
                let home = Home::Of(reference.clone().into(), column);
                let there = Place { home, format }.load();
                let (column, format) = this.field(kind, axis);
                let home = Home::Own(column);
                let here = Place { home, format };
                this.push(Task::Set(here, there.with(Operator::Add, offset)));
            }
            this.push(Task::Wait(1));
        });
        let test = reference.is(Comparison::Ne, 0);
        self.push(Task::While { test, body });
    }

    pub(super) fn sine(&mut self, angle: &'a Value, is_cosine: bool) -> Expr {
        let ahead = if is_cosine { QUARTER_TURN } else { 0 };
        let angle = wrapped(self.value(angle).with(Operator::Add, ahead));
        if let Some(angle) = angle.constant() {
            return sine(angle).into();
        }
        self.uses().sines = true;
        let format = Format::holding(Bounds::new(-256, 256));
        Place::item(Base::Sines.into(), angle, format).load()
    }

    pub(super) fn aim_at(&mut self, target: &'a Value) -> Expr {
        let target = self.value(target);
        let has_effect = target.has_effect;
        Expr::new(Node::AimAt(target.into()), Bounds::BYTE, has_effect)
    }

    pub(super) fn angle_of(&mut self, right: &'a Value, down: &'a Value) -> Expr {
        let sides = [self.value(right), self.value(down)];
        let has_effect = sides.iter().any(|side| side.has_effect);
        Expr::new(Node::AngleOf(sides.into()), Bounds::BYTE, has_effect)
    }

    /// The slot of the oldest object of kind `other` that hit this one, or 0.
    pub(super) fn hit_by(&mut self, other: &str, is_reference: bool) -> Expr {
        let kinds = &self.all.game.kinds;
        let kind = index_of(kinds, self.scope.kind.expect("only a kind collides"));
        self.uses().kinds_asking_collided.insert(kind);
        let (hit, _) = self.uses().hits.insert_full(Hit {
            kind,
            other: index_of(kinds, other),
            is_reference,
        });
        Place::own(Column::Hit { kind, hit }).load()
    }
}
