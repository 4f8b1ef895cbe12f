//! What each variable can hold when a script other than the one that changed it looks.

use super::fact::Fact;
use crate::{
    address::{Address, Base, Column, UnitId},
    ir::{Home, Program},
};
use cartwright_script::{
    Game,
    model::{Bounds, Scalar, Type},
};
use std::collections::{BTreeMap, BTreeSet};

/// A range that has grown this often is taken to the next of its landmarks.
const PATIENCE: usize = 2;
/// And after this often, to the bounds of its type.
const MOST_GROWTHS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Variable {
    /// A global, a state's pending value or an argument.
    Fixed(Address),
    Field(Column),
    /// All the items of an array.
    Items(usize),
}

impl Variable {
    pub fn at(home: &Home) -> Option<Variable> {
        match *home {
            Home::Fixed(address) | Home::Item(address, _) => match address.base {
                Base::Global(_) | Base::Pending(_) | Base::Temps(_) => {
                    Some(Variable::Fixed(address))
                }
                Base::Array { array, .. } => Some(Variable::Items(array)),
                _ => None,
            },
            Home::Own(column) | Home::Of(_, column) => {
                let is_followed = matches!(column, Column::X | Column::Y | Column::Attr { .. });
                is_followed.then_some(Variable::Field(column))
            }
            Home::Local(_) | Home::Cell(..) => None,
        }
    }

    /// A state takes on its pending value, so the two share a range at rest.
    fn at_rest(self) -> Variable {
        match self {
            Variable::Fixed(Address {
                base: Base::Pending(state),
                ..
            }) => Variable::Fixed(Base::Global(state).into()),
            _ => self,
        }
    }
}

struct Range {
    fact: Fact,
    /// As it was when the last script had been gone over.
    settled: Fact,
    growths: usize,
    limits: Bounds,
    /// The constants that it is compared with or clamped to.
    landmarks: BTreeSet<i64>,
    readers: BTreeSet<UnitId>,
}

impl Range {
    fn new(fact: Fact, limits: Bounds) -> Range {
        Range {
            fact,
            settled: fact,
            growths: 0,
            limits,
            landmarks: BTreeSet::new(),
            readers: BTreeSet::new(),
        }
    }

    fn widen(&mut self) {
        let (Bounds { mut min, mut max }, old) = (self.fact.bounds, self.settled.bounds);
        if min < old.min {
            let below = self.landmarks.range(self.limits.min..=min).next_back();
            min = below.copied().unwrap_or(self.limits.min);
        }
        if max > old.max {
            let above = self.landmarks.range(max..=self.limits.max).next();
            max = above.copied().unwrap_or(self.limits.max);
        }
        self.fact = match self.fact.stretched(Bounds::new(min, max)) {
            Some(wider) if self.growths < MOST_GROWTHS => wider,
            _ => self.limits.into(),
        };
    }
}

/// A variable with no entry can hold anything of its type, unless it is an argument not yet given.
pub(super) struct AtRest {
    ranges: BTreeMap<Variable, Range>,
    grown: BTreeSet<Variable>,
}

impl AtRest {
    pub fn new(game: &Game, program: &Program) -> AtRest {
        let mut ranges = BTreeMap::new();
        let mut declare = |variable: Variable, ty: &Type, first: Fact| {
            if !matches!(ty, Type::Ref(_)) {
                ranges.insert(variable, Range::new(first, ty.bounds()));
            }
        };
        let first = |scalar: &Scalar| i64::from(scalar.init).into();
        for (global, scalar) in game.state.values().chain(game.vars.values()).enumerate() {
            declare(
                Variable::Fixed(Base::Global(global).into()),
                &scalar.ty,
                first(scalar),
            );
        }
        for (kind, declared) in game.kinds.values().enumerate() {
            for (attr, scalar) in declared.attrs.values().enumerate() {
                let column = Column::Attr {
                    kind,
                    attr,
                    high: false,
                };
                declare(Variable::Field(column), &scalar.ty, first(scalar));
            }
        }
        for (index, array) in game.arrays.values().enumerate() {
            declare(
                Variable::Items(index),
                &array.ty,
                i64::from(array.init).into(),
            );
        }
        let uses = &program.uses;
        let fields = uses.runtime_fields.iter().map(|&column| Home::Own(column));
        let globals = uses
            .runtime_globals
            .iter()
            .map(|&base| Home::Fixed(base.into()));
        for variable in fields.chain(globals).filter_map(|home| Variable::at(&home)) {
            ranges.remove(&variable.at_rest());
        }
        AtRest {
            ranges,
            grown: BTreeSet::new(),
        }
    }

    /// Whether only statements change it.
    pub fn follows(&self, variable: Variable) -> bool {
        self.ranges.contains_key(&variable.at_rest())
    }

    /// `reader` is gone over again if the answer changes.
    pub fn read(&mut self, variable: Variable, limits: Bounds, reader: UnitId) -> Fact {
        let Some(range) = self.ranges.get_mut(&variable.at_rest()) else {
            return limits.into();
        };
        range.readers.insert(reader);
        range.fact
    }

    pub fn admit(&mut self, variable: Variable, fact: Fact) {
        if let Some(range) = self.ranges.get_mut(&variable.at_rest()) {
            range.fact = range.fact.or(fact);
            if range.fact != range.settled {
                self.grown.insert(variable.at_rest());
            }
        }
    }

    pub fn give_argument(&mut self, argument: Variable, fact: Fact, limits: Bounds) {
        self.ranges
            .entry(argument)
            .or_insert_with(|| Range::new(fact, limits));
        self.admit(argument, fact);
    }

    pub fn add_landmarks(&mut self, variable: Variable, landmarks: impl IntoIterator<Item = i64>) {
        if let Some(range) = self.ranges.get_mut(&variable.at_rest()) {
            range.landmarks.extend(landmarks);
        }
    }

    /// Ends a pass over one script, and gives the scripts that read what has grown.
    pub fn settle(&mut self) -> BTreeSet<UnitId> {
        let mut stale = BTreeSet::new();
        for variable in std::mem::take(&mut self.grown) {
            let range = self.ranges.get_mut(&variable).expect("it has grown");
            // Only what is read can be feeding on itself.
            range.growths += usize::from(!range.readers.is_empty());
            if range.growths > PATIENCE {
                range.widen();
            }
            range.settled = range.fact;
            stale.append(&mut range.readers);
        }
        stale
    }
}
