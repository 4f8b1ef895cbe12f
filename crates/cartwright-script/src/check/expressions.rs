//! Checks values, places and conditions.

use super::actions::Queue;
use super::{Checked, advice, find, in_range, require};
use crate::Error;
use crate::model::*;
use std::fmt;

/// What a value is.
#[derive(Clone, Copy)]
pub(super) enum Sort<'a> {
    Integer(Bounds),
    /// To a kind, or `nobody`, which suits every kind.
    Reference(Option<&'a str>),
}

impl fmt::Display for Sort<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Sort::Integer(_) => write!(f, "an integer"),
            Sort::Reference(Some(kind)) => write!(f, "a reference to a `{kind}`"),
            Sort::Reference(None) => write!(f, "`nobody`"),
        }
    }
}

impl<'a> Sort<'a> {
    fn of(ty: &'a Type) -> Sort<'a> {
        match ty {
            Type::Ref(kind) => Sort::Reference(Some(kind)),
            _ => Sort::Integer(ty.bounds()),
        }
    }

    /// The sort that covers both, if there is one.
    fn join(self, other: Sort<'a>) -> Option<Sort<'a>> {
        match (self, other) {
            (Sort::Integer(a), Sort::Integer(b)) => Some(Sort::Integer(a.union(b))),
            (Sort::Reference(Some(a)), Sort::Reference(Some(b))) if a != b => None,
            (Sort::Reference(a), Sort::Reference(b)) => Some(Sort::Reference(a.or(b))),
            _ => None,
        }
    }

    pub fn fits(self, what: &str, ty: &'a Type) -> Checked {
        let holds = Sort::of(ty);
        require(self.join(holds).is_some(), || {
            format!("{what} holds {holds}, not {self}")
        })
    }
}

pub(super) fn attribute<'a>(game: &'a Game, kind: &str, name: &str) -> Checked<&'a Type> {
    let attrs = &find(&game.kinds, "kind", kind)?.attrs;
    let found = find(attrs, "attribute", name).map_err(|error| {
        let error = error.note(format!("the object is a `{kind}`"));
        match name {
            "x" | "y" => error.help(format!(
                r#"the position is not an attribute: read it as "{name}", and change it with "place": "{name}""#
            )),
            _ => error,
        }
    });
    Ok(&found?.ty)
}

/// A place as a message names it.
pub(super) fn describe(place: &Place) -> String {
    match place {
        Place::Own(field) | Place::Of(_, field) => match field {
            Field::X => "`x`".into(),
            Field::Y => "`y`".into(),
            Field::Attr(name) => format!("`{name}`"),
        },
        Place::Var(name) => format!("`{name}`"),
        Place::Item { array, .. } => format!("an item of `{array}`"),
        Place::Cell(cell) => format!("a cell of `{}`", cell.grid),
    }
}

fn below(count: impl TryInto<i64>) -> Bounds {
    Bounds::new(0, count.try_into().unwrap_or(i64::MAX) - 1)
}

impl<'a> Queue<'_, 'a> {
    pub fn integer(&mut self, value: &'a Value) -> Checked<Bounds> {
        match self.value(value)? {
            Sort::Integer(bounds) => Ok(bounds),
            found => Err(Error::new(format!("expected an integer, found {found}"))),
        }
    }

    /// An argument whose constants must be in `range`. Gives its bounds once clamped to that.
    pub fn ranged(&mut self, value: &'a Value, what: &str, range: Bounds) -> Checked<Bounds> {
        if let Value::Int(constant) = value {
            in_range(what, *constant, range)?;
        }
        Ok(self.integer(value)?.clamped(range))
    }

    /// A value for something that has a declared type.
    pub fn stored(&mut self, value: &'a Value, what: &str, ty: &'a Type, range: Bounds) -> Checked {
        if let (Value::Int(constant), Sort::Integer(_)) = (value, Sort::of(ty)) {
            in_range(what, *constant, range)?;
        }
        self.value(value)?.fits(what, ty)
    }

    fn reference(&mut self, value: &'a Value) -> Checked<Option<&'a str>> {
        match self.value(value)? {
            Sort::Reference(kind) => Ok(kind),
            found => Err(Error::new(format!("expected a reference, found {found}"))),
        }
    }

    fn value(&mut self, value: &'a Value) -> Checked<Sort<'a>> {
        match self.nested(|this| this.expression(value))? {
            Sort::Integer(bounds) if !bounds.within(Bounds::ARITHMETIC) => {
                Err(too_wide(bounds, self.source))
            }
            sort => Ok(sort),
        }
    }

    fn expression(&mut self, value: &'a Value) -> Checked<Sort<'a>> {
        let game = self.scope.game;
        match value {
            Value::Binary(operator, left, right) => {
                let left = self.integer(left)?;
                let right = match operator {
                    Operator::Shl | Operator::Shr => self.ranged(right, "a shift", below(24))?,
                    _ => self.integer(right)?,
                };
                return Ok(Sort::Integer(left.apply(*operator, right)));
            }
            Value::Abs(inner) => return Ok(Sort::Integer(self.integer(inner)?.abs())),
            Value::Choose {
                cond,
                then,
                otherwise,
            } => {
                self.cond(cond)?;
                return self.alike("choose between", then, otherwise);
            }
            Value::Nobody => return Ok(Sort::Reference(None)),
            Value::Int(_) | Value::Frame => {}
            Value::Read(place) => _ = self.place(place)?,
            Value::State(name) => _ = find(&game.state, "state", name)?,
            Value::Arg(name) => self.argument(name)?,
            Value::Random(limit) => {
                _ = self.ranged(limit, "the limit of `random`", Bounds::new(1, 256))?
            }
            Value::Table { table, index } => {
                let length = find(&game.tables, "table", table)?.values.len();
                self.ranged(index, &format!("an index into `{table}`"), below(length))?;
            }
            Value::Count(search) => self.search(search, |_| Ok(()))?,
            Value::Best { search, by } => self.search(search, |this| match by {
                Rank::Highest(rank) | Rank::Lowest(rank) => this.integer(rank).map(drop),
                Rank::Nearest | Rank::Farthest => Ok(()),
            })?,
            Value::AngleTo(target) | Value::AimAt(target) => _ = self.reference(target)?,
            Value::AngleOf(right, down) => _ = (self.integer(right)?, self.integer(down)?),
            Value::Sin(angle) | Value::Cos(angle) => _ = self.integer(angle)?,
            Value::Pages { strings, index } => _ = self.string(strings, index)?,
            Value::Hitter(kind) => self.hits_by(kind)?,
            Value::Direction(cell) => self.cell(&cell.grid, &cell.at)?,
            Value::World(value) => self.world_value(value)?,
            Value::Me => _ = self.own_kind("`me`")?,
            Value::Candidate => require(self.scope.candidate.is_some(), || {
                "there is a `candidate` only in a search's filter, rank or actions".into()
            })?,
        }
        Ok(match self.scope.referent(value) {
            Some(kind) => Sort::Reference(Some(kind)),
            None => Sort::Integer(self.scope.bounds(value).expect("its names are all checked")),
        })
    }

    fn alike(&mut self, verb: &str, first: &'a Value, second: &'a Value) -> Checked<Sort<'a>> {
        let (first, second) = (self.value(first)?, self.value(second)?);
        first
            .join(second)
            .ok_or_else(|| Error::new(format!("cannot {verb} {first} and {second}")))
    }

    fn argument(&self, name: &str) -> Checked {
        match self.scope.args {
            Some(args) => find(args, "argument", name).map(drop),
            None => Err(Error::new(format!("there is no argument `{name}` here"))
                .note("only a shared script has arguments, and the objects that it spawns cannot read them")
                .help("give a spawned object the value in an attribute, using `with`")),
        }
    }

    /// The kind of the running object, which `what` needs.
    pub fn own_kind(&self, what: &str) -> Checked<&'a str> {
        self.scope.kind.ok_or_else(|| {
            Error::new(format!("a script that names no kind cannot use {what}")).help(advice(
                self.source,
                "declare the script with `script_for`",
                "give the script a `kind`",
            ))
        })
    }

    pub fn own_attribute(&self, name: &str) -> Checked<&'a Type> {
        let kind = self.own_kind(&format!("the attribute `{name}`"))?;
        attribute(self.scope.game, kind, name)
    }

    pub fn own_field(&self, field: &Field) -> Checked<&'a Type> {
        match field {
            Field::X | Field::Y => Ok(self.scope.game.position_type(self.scope.kind)),
            Field::Attr(name) => self.own_attribute(name),
        }
    }

    pub fn place(&mut self, place: &'a Place) -> Checked<&'a Type> {
        let game = self.scope.game;
        match place {
            Place::Own(field) => self.own_field(field),
            Place::Of(object, field) => match (self.reference(object)?, field) {
                (None, _) => Err(Error::new("`nobody` has no fields")),
                (Some(kind), Field::Attr(name)) => attribute(game, kind, name),
                (kind, Field::X | Field::Y) => Ok(game.position_type(kind)),
            },
            Place::Var(name) => Ok(&find(&game.vars, "variable", name)?.ty),
            Place::Item { array: name, index } => {
                let array = find(&game.arrays, "array", name)?;
                self.ranged(index, &format!("an index into `{name}`"), below(array.len))?;
                Ok(&array.ty)
            }
            Place::Cell(cell) => self.cell(&cell.grid, &cell.at).map(|()| &Type::U8),
        }
    }

    pub fn cell(&mut self, name: &str, [x, y]: &'a [Value; 2]) -> Checked {
        let grid = find(&self.scope.game.grids, "grid", name)?;
        self.ranged(x, &format!("a column of `{name}`"), below(grid.width))?;
        self.ranged(y, &format!("a row of `{name}`"), below(grid.height))
            .map(drop)
    }

    /// Checks a search, and then with `rest` whatever else can see its candidate.
    pub fn search<T>(
        &mut self,
        search: &'a Search,
        rest: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        self.outside_search("another search")?;
        find(&self.scope.game.kinds, "kind", &search.kind)?;
        self.in_search = true;
        let result = self.narrowing(search).and_then(|()| rest(self));
        (self.in_search, self.scope.candidate) = (false, None);
        result
    }

    fn narrowing(&mut self, search: &'a Search) -> Checked {
        if let Some(radius) = &search.within {
            self.ranged(radius, "a radius", Bounds::BYTE)?;
        }
        self.scope.candidate = Some(&search.kind);
        search
            .filter
            .iter()
            .try_for_each(|filter| self.cond(filter))
    }

    fn collided(&mut self) -> Checked {
        let kind = self.own_kind("`collided`")?;
        if !self.checker.reported.contains(kind) {
            self.checker.unreported.entry(kind).or_insert(self.source);
        }
        Ok(())
    }

    pub fn cond(&mut self, cond: &'a Cond) -> Checked {
        self.nested(|this| match cond {
            Cond::Compare(Comparison::Eq | Comparison::Ne, left, right) => {
                this.alike("compare", left, right).map(drop)
            }
            Cond::Compare(_, left, right) => {
                this.integer(left)?;
                this.integer(right).map(drop)
            }
            Cond::All(conds) | Cond::Any(conds) => {
                conds.iter().try_for_each(|cond| this.cond(cond))
            }
            Cond::Not(inner) => this.cond(inner),
            Cond::HasSave => Ok(()),
            Cond::Collided => this.collided(),
            Cond::HitBy(kind) => this.hits_by(kind),
            Cond::Exists(target) => this.reference(target).map(drop),
            Cond::Near { target, radius } => {
                this.reference(target)?;
                this.ranged(radius, "a radius", Bounds::BYTE).map(drop)
            }
            Cond::Reached(cell) => this.cell(&cell.grid, &cell.at),
            Cond::Input { pad, .. } => in_range("`pad`", *pad, Bounds::new(1, 2)),
        })
    }
}

fn too_wide(bounds: Bounds, source: &Source) -> Error {
    let Bounds { min, max } = Bounds::ARITHMETIC;
    let extreme = if bounds.max > max {
        bounds.max
    } else {
        bounds.min
    };
    let error = Error::new(format!(
        "a value here could be {extreme}, and the console's arithmetic holds {min} to {max}"
    ));
    if bounds.min == bounds.max {
        return error;
    }
    error.help(advice(
        source,
        "narrow an operand with `at_most` or `clamp`",
        "narrow an operand with `min` or `max`",
    ))
}
