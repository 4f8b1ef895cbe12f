//! What is known at build time about the range of a value.

use super::{Field, Game, Named, Operator, Place, Type, Value, WorldValue};

/// The least and the greatest that a value can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub min: i64,
    pub max: i64,
}

impl Bounds {
    pub const BYTE: Bounds = Bounds::new(0, 255);
    pub const WORD: Bounds = Bounds::new(0, 65_535);
    /// What the console's arithmetic holds.
    pub const ARITHMETIC: Bounds = Bounds::new(-8_388_607, 8_388_607);

    pub const fn new(min: i64, max: i64) -> Bounds {
        Bounds { min, max }
    }

    pub fn within(self, outer: Bounds) -> bool {
        outer.min <= self.min && self.max <= outer.max
    }

    pub fn clamped(self, to: Bounds) -> Bounds {
        Bounds::new(
            self.min.clamp(to.min, to.max),
            self.max.clamp(to.min, to.max),
        )
    }

    pub fn union(self, other: Bounds) -> Bounds {
        Bounds::new(self.min.min(other.min), self.max.max(other.max))
    }

    pub fn magnitude(self) -> i64 {
        self.min.saturating_abs().max(self.max.saturating_abs())
    }

    pub fn abs(self) -> Bounds {
        Bounds::new(
            self.min.max(self.max.saturating_neg()).max(0),
            self.magnitude(),
        )
    }

    pub fn spanning(values: impl IntoIterator<Item = i64>) -> Option<Bounds> {
        values
            .into_iter()
            .map(|value| Bounds::new(value, value))
            .reduce(Bounds::union)
    }

    /// The bounds of `self OPERATOR right`. Exact when both are single values.
    pub fn apply(self, operator: Operator, right: Bounds) -> Bounds {
        let corners = |right: Bounds| {
            let with = |left| {
                let (a, b) = (
                    operator.apply(left, right.min),
                    operator.apply(left, right.max),
                );
                Bounds::new(a.min(b), a.max(b))
            };
            with(self.min).union(with(self.max))
        };
        if self.min == self.max && right.min == right.max {
            return corners(right);
        }
        match operator {
            Operator::Add | Operator::Sub | Operator::Mul => corners(right),
            Operator::Min | Operator::Max | Operator::Shl | Operator::Shr => corners(right),
            Operator::Div if right.min > 0 || right.max < 0 => corners(right),
            Operator::Div if right.min == 0 => self.union(Bounds::new(0, 0)),
            Operator::Div => Bounds::new(-self.magnitude(), self.magnitude()),
            Operator::Rem => {
                let most = (right.magnitude() - 1).max(0);
                Bounds::new(self.min.clamp(-most, 0), self.max.clamp(0, most))
            }
            Operator::BitAnd | Operator::BitOr | Operator::BitXor => self.bitwise(operator, right),
        }
    }

    fn bitwise(self, operator: Operator, right: Bounds) -> Bounds {
        let both = self.union(right);
        let ones = (u64::MAX >> both.magnitude().max(1).leading_zeros()) as i64;
        let masks = [self, right].into_iter().filter(|side| side.min >= 0);
        match (operator, masks.map(|side| side.max).min()) {
            (Operator::BitAnd, Some(max)) => Bounds::new(0, max),
            _ if both.min < 0 => Bounds::new(-ones - 1, ones),
            (Operator::BitOr, _) => Bounds::new(self.min.max(right.min), ones),
            _ => Bounds::new(0, ones),
        }
    }
}

impl Operator {
    /// The result for two constants.
    pub fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Operator::Add => left.saturating_add(right),
            Operator::Sub => left.saturating_sub(right),
            Operator::Mul => left.saturating_mul(right),
            Operator::Div => left.checked_div(right).unwrap_or(0),
            Operator::Rem => left.checked_rem(right).unwrap_or(0),
            Operator::Min => left.min(right),
            Operator::Max => left.max(right),
            Operator::BitAnd => left & right,
            Operator::BitOr => left | right,
            Operator::BitXor => left ^ right,
            Operator::Shl => left.saturating_mul(1 << right.clamp(0, 23)),
            Operator::Shr => left >> right.clamp(0, 23),
        }
    }
}

impl Type {
    /// A reference has no number that a script can see; the console keeps it in a byte.
    pub fn bounds(&self) -> Bounds {
        match self {
            Type::U8 | Type::Ref(_) => Bounds::BYTE,
            Type::I8 => Bounds::new(-128, 127),
            Type::U16 => Bounds::WORD,
            Type::I16 => Bounds::new(-32_768, 32_767),
        }
    }
}

/// What the names in an expression refer to. Every method gives `None` for an unknown name.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub game: &'a Game,
    /// The kind that runs the script, if only one can.
    pub kind: Option<&'a str>,
    pub args: Option<&'a Named<Type>>,
    /// The kind being searched.
    pub candidate: Option<&'a str>,
}

impl<'a> Scope<'a> {
    pub fn field_type(&self, kind: Option<&str>, field: &Field) -> Option<&'a Type> {
        match field {
            Field::X | Field::Y => Some(self.game.position_type(kind)),
            Field::Attr(name) => Some(&self.game.kinds.get(kind?)?.attrs.get(name)?.ty),
        }
    }

    /// A grid's cells count as `u8`, though they hold only 0 to 15.
    pub fn place_type(&self, place: &Place) -> Option<&'a Type> {
        match place {
            Place::Own(field) => self.field_type(self.kind, field),
            Place::Of(target, field) => self.field_type(Some(self.referent(target)?), field),
            Place::Var(name) => Some(&self.game.vars.get(name)?.ty),
            Place::Item { array, .. } => Some(&self.game.arrays.get(array)?.ty),
            Place::Cell(_) => Some(&Type::U8),
        }
    }

    pub fn place_bounds(&self, place: &Place) -> Option<Bounds> {
        match place {
            Place::Cell(_) => Some(Bounds::new(0, 15)),
            _ => self.place_type(place).map(Type::bounds),
        }
    }

    /// The kind that a value refers to; `None` for an integer and for `nobody`.
    pub fn referent(&self, value: &Value) -> Option<&'a str> {
        let ty = match value {
            Value::Me => return self.kind,
            Value::Candidate => return self.candidate,
            Value::Hitter(kind) => return Some(self.game.kinds.get_key_value(kind)?.0),
            Value::Best { search, .. } => {
                return Some(self.game.kinds.get_key_value(&search.kind)?.0);
            }
            Value::Choose {
                then, otherwise, ..
            } => {
                return self.referent(then).or_else(|| self.referent(otherwise));
            }
            Value::Read(place) => self.place_type(place)?,
            Value::Arg(name) => self.args?.get(name)?,
            _ => return None,
        };
        match ty {
            Type::Ref(kind) => Some(kind),
            _ => None,
        }
    }

    pub fn bounds(&self, value: &Value) -> Option<Bounds> {
        Some(match value {
            Value::Int(number) => Bounds::new((*number).into(), (*number).into()),
            Value::Read(place) => self.place_bounds(place)?,
            Value::State(name) => self.game.state.get(name)?.ty.bounds(),
            Value::Arg(name) => self.args?.get(name)?.bounds(),
            Value::Frame => Bounds::WORD,
            Value::Random(below) => Bounds::new(0, self.bounds(below)?.max.clamp(1, 256) - 1),
            Value::Table { table, .. } => Bounds::spanning(
                self.game
                    .tables
                    .get(table)?
                    .values
                    .iter()
                    .map(|&v| v.into()),
            )?,
            Value::Binary(operator, left, right) => {
                self.bounds(left)?.apply(*operator, self.bounds(right)?)
            }
            Value::Abs(value) => self.bounds(value)?.abs(),
            Value::Choose {
                then, otherwise, ..
            } => self.bounds(then)?.union(self.bounds(otherwise)?),
            Value::Count(search) => Bounds::new(0, self.game.kinds.get(&search.kind)?.max.into()),
            Value::AngleTo(_) => Bounds::new(0, 240),
            Value::AimAt(_) | Value::AngleOf(..) | Value::Hitter(_) => Bounds::BYTE,
            Value::Sin(_) | Value::Cos(_) => Bounds::new(-256, 256),
            Value::Pages { .. } => Bounds::new(1, 255),
            Value::World(WorldValue::CellAt(_)) => Bounds::new(0, 63),
            Value::World(WorldValue::CameraX | WorldValue::CameraY) => Bounds::new(0, 16_384),
            Value::Direction(_) => Bounds::new(0, 4),
            Value::Nobody | Value::Me | Value::Candidate | Value::Best { .. } => Bounds::BYTE,
        })
    }
}
