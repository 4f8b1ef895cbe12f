//! Resolves values, places and conditions.

use super::NOBODY;
use super::declarations::slot;
use super::{Cell, Expr, Place, Program, Rank, Search, Slot, Test, find};
use crate::Error;
use cartwright_script::Game;
use cartwright_script::model::{self, Cond, Field, Named, Type, Value};

/// What the names in a script mean at one place in it.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub game: &'a Game,
    pub program: &'a Program,
    pub kind: Option<usize>,
    pub candidate: Option<usize>,
    pub args: Option<&'a Named<Type>>,
}

impl Scope<'_> {
    pub fn value(self, value: &Value) -> Result<Expr, Error> {
        let program = self.program;
        Ok(match value {
            Value::Int(number) => Expr::Int((*number).into()),
            Value::Read(place) => Expr::Read(self.place(place)?),
            Value::State(name) => {
                Expr::Read(Place::Global(*find(&program.state, "state", name)?.1))
            }
            Value::Arg(name) => {
                let found = self.args.and_then(|args| args.get_full(name));
                let (index, _, ty) = found.ok_or_else(|| Error::unknown("argument", name))?;
                Expr::Arg(slot(self.game, ty, index)?)
            }
            Value::Frame => Expr::Frame,
            Value::Random(limit) => Expr::Random(self.boxed(limit)?),
            Value::Table { table, index } => {
                let entries = find(&program.tables, "table", table)?.1;
                Expr::Table(entries.clone(), self.boxed(index)?)
            }
            Value::Binary(operator, left, right) => {
                Expr::Binary(*operator, self.pair(left, right)?.into())
            }
            Value::Abs(inner) => Expr::Abs(self.boxed(inner)?),
            Value::Choose {
                cond,
                then,
                otherwise,
            } => Expr::Choose(Box::new((
                self.test(cond)?,
                self.value(then)?,
                self.value(otherwise)?,
            ))),
            Value::Count(search) => Expr::Count(Box::new(self.search(search)?)),
            Value::AngleTo(target) => Expr::AngleTo(self.boxed(target)?),
            Value::AimAt(target) => Expr::AimAt(self.boxed(target)?),
            Value::AngleOf(right, down) => Expr::AngleOf(self.pair(right, down)?.into()),
            Value::Sin(angle) => Expr::Sine(self.boxed(angle)?, 0),
            Value::Cos(angle) => Expr::Sine(self.boxed(angle)?, 64),
            Value::Pages { strings, index } => {
                let texts = &find(&program.strings, "table of strings", strings)?.1.texts;
                let counts = texts.iter().map(|pages| pages.len() as i32);
                Expr::Table(counts.collect(), self.boxed(index)?)
            }
            Value::Hitter(kind) => Expr::Read(Place::Own(self.hit_by(kind)?)),
            Value::Direction(cell) => Expr::Direction(self.cell(&cell.grid, &cell.at)?),
            Value::World(value) => self.world_value(value)?,
            Value::Nobody => Expr::Int(NOBODY),
            Value::Me => Expr::Me,
            Value::Candidate => Expr::Candidate,
            Value::Best { search, by } => {
                let search = self.search(search)?;
                let inside = self.looking_at(search.kind);
                let rank = match by {
                    model::Rank::Highest(key) => Rank::Highest(inside.value(key)?),
                    model::Rank::Lowest(key) => Rank::Lowest(inside.value(key)?),
                    model::Rank::Nearest => Rank::Nearest,
                    model::Rank::Farthest => Rank::Farthest,
                };
                Expr::Best(Box::new((search, rank)))
            }
        })
    }

    fn boxed(self, value: &Value) -> Result<Box<Expr>, Error> {
        self.value(value).map(Box::new)
    }

    pub fn pair(self, first: &Value, second: &Value) -> Result<[Expr; 2], Error> {
        Ok([self.value(first)?, self.value(second)?])
    }

    pub fn place(self, place: &model::Place) -> Result<Place, Error> {
        let program = self.program;
        Ok(match place {
            model::Place::Own(field) => Place::Own(self.field(self.kind, field)?),
            model::Place::Of(object, field) => {
                let object = self.boxed(object)?;
                let field = self.field(self.referent(&object), field)?;
                Place::Of(object, field)
            }
            model::Place::Var(name) => Place::Global(*find(&program.vars, "variable", name)?.1),
            model::Place::Item { array, index } => Place::Item(
                *find(&program.arrays, "array", array)?.1,
                self.boxed(index)?,
            ),
            model::Place::Cell(cell) => Place::Cell(self.cell(&cell.grid, &cell.at)?),
        })
    }

    pub fn field(self, kind: Option<usize>, field: &Field) -> Result<Slot, Error> {
        match field {
            Field::X => Ok(self.position(kind)[0]),
            Field::Y => Ok(self.position(kind)[1]),
            Field::Attr(name) => self.attr(kind, name),
        }
    }

    pub fn attr(self, kind: Option<usize>, name: &str) -> Result<Slot, Error> {
        let kind = kind.ok_or_else(|| Error::unknown("attribute", name))?;
        self.program.attr(kind, name)
    }

    fn hit_by(self, name: &str) -> Result<Slot, Error> {
        let (kinds, other) = (
            &self.program.kinds,
            find(&self.program.kinds, "kind", name)?.0,
        );
        let slot = self.kind.and_then(|kind| kinds[kind].hit_by(other));
        slot.ok_or_else(|| Error::unknown("rule for", name))
    }

    /// The kind of object that a reference leads to.
    fn referent(self, reference: &Expr) -> Option<usize> {
        match reference {
            Expr::Me => self.kind,
            Expr::Candidate => self.candidate,
            Expr::Best(best) => Some(best.0.kind),
            Expr::Choose(sides) => self.referent(&sides.1).or_else(|| self.referent(&sides.2)),
            Expr::Arg(slot)
            | Expr::Read(Place::Own(slot) | Place::Of(_, slot) | Place::Global(slot)) => {
                slot.refers_to
            }
            _ => None,
        }
    }

    pub fn cell(self, grid: &str, [x, y]: &[Value; 2]) -> Result<Cell, Error> {
        Ok(Cell {
            grid: find(&self.program.grids, "grid", grid)?.0,
            at: self.pair(x, y)?.into(),
        })
    }

    pub fn looking_at(self, kind: usize) -> Self {
        let candidate = Some(kind);
        Scope { candidate, ..self }
    }

    pub fn search(self, search: &model::Search) -> Result<Search, Error> {
        let kind = find(&self.program.kinds, "kind", &search.kind)?.0;
        let inside = self.looking_at(kind);
        Ok(Search {
            kind,
            within: search
                .within
                .as_ref()
                .map(|radius| self.value(radius))
                .transpose()?,
            filter: search
                .filter
                .as_ref()
                .map(|cond| inside.test(cond))
                .transpose()?,
        })
    }

    pub fn test(self, cond: &Cond) -> Result<Test, Error> {
        let each = |conds: &[Cond]| {
            conds
                .iter()
                .map(|cond| self.test(cond))
                .collect::<Result<_, _>>()
        };
        Ok(match cond {
            Cond::Compare(how, left, right) => Test::Compare(*how, self.pair(left, right)?.into()),
            Cond::All(conds) => Test::All(each(conds)?),
            Cond::Any(conds) => Test::Any(each(conds)?),
            Cond::Not(inner) => Test::Not(Box::new(self.test(inner)?)),
            Cond::HasSave => Test::HasSave,
            Cond::Collided => Test::Collided,
            Cond::HitBy(kind) => Test::HitBy(self.hit_by(kind)?),
            Cond::Exists(reference) => Test::Exists(self.boxed(reference)?),
            Cond::Near { target, radius } => Test::Near(self.pair(target, radius)?.into()),
            Cond::Reached(cell) => Test::Reached(self.cell(&cell.grid, &cell.at)?),
            Cond::Input { how, pad, buttons } => {
                Test::Input(*how, usize::from(*pad == 2), *buttons)
            }
        })
    }
}
