//! What is known at one point of one script.

use super::{
    despawning::leaves_unseen,
    fact::Fact,
    rest::{AtRest, Variable},
    soles::Soles,
};
use crate::{
    address::{Address, Base, UnitId},
    ir::{Block, Home, Place, Program},
    options::Fault,
};
use cartwright_script::{Game, model::Bounds};
use std::collections::{BTreeMap, BTreeSet};

/// The variables that have been tested or changed since the last yield, with their types' bounds.
/// A field here is the running object's. `None` is a point that cannot be reached.
pub(super) type Known = Option<BTreeMap<Variable, (Fact, Bounds)>>;

pub(super) struct Tracker<'a> {
    pub game: &'a Game,
    pub program: &'a Program,
    pub soles: &'a Soles,
    pub rest: &'a mut AtRest,
    /// The narrowed body of each region, from the latest pass that reached it.
    pub regions: &'a mut Vec<Option<Block>>,
    pub known: Known,
    pub calls: BTreeSet<UnitId>,
    /// Whether the statements at hand may be copied to make them faster.
    pub may_copy: bool,
    /// Whether an object's fields stop mattering when this script despawns it.
    pub leaves_unseen: bool,
    pub fault: Option<Fault>,
    pub unit: UnitId,
}

impl<'a> Tracker<'a> {
    pub fn new(
        game: &'a Game,
        program: &'a Program,
        soles: &'a Soles,
        unit: UnitId,
        rest: &'a mut AtRest,
        regions: &'a mut Vec<Option<Block>>,
        fault: Option<Fault>,
    ) -> Tracker<'a> {
        Tracker {
            game,
            program,
            soles,
            rest,
            regions,
            known: Some(BTreeMap::new()),
            calls: BTreeSet::new(),
            may_copy: false,
            leaves_unseen: leaves_unseen(game, program, &program[unit]),
            fault,
            unit,
        }
    }

    /// What a place can hold here. A field of another object is taken to have one.
    pub fn read(&mut self, place: &Place) -> Fact {
        let limits = place.format.bounds;
        let Some(variable) = Variable::at(&place.home) else {
            return limits.into();
        };
        let here = self.known.as_ref().and_then(|known| known.get(&variable));
        match (here.map(|&(fact, _)| fact), &place.home) {
            // The reference may be to the running object.
            (Some(own), Home::Of(..)) => own.or(self.rest.read(variable, limits, self.unit)),
            (Some(fact), _) => fact,
            (None, _) => self.rest.read(variable, limits, self.unit),
        }
    }

    /// The variable, if the place is one that can be followed from statement to statement.
    pub fn single(place: &Place) -> Option<Variable> {
        let variable = Variable::at(&place.home).filter(|_| place.home.selector().is_none())?;
        (!matches!(variable, Variable::Items(_))).then_some(variable)
    }

    pub fn assume(&mut self, variable: Variable, fact: Fact, limits: Bounds) {
        if let Some(known) = &mut self.known {
            known.insert(variable, (fact, limits));
        }
    }

    pub fn write(&mut self, place: &Place, fact: Fact) {
        let (Some(variable), Some(known)) = (Variable::at(&place.home), &mut self.known) else {
            return;
        };
        if let Variable::Fixed(Address {
            base: Base::Temps(_),
            ..
        }) = variable
        {
            return self.rest.give_argument(variable, fact, place.format.bounds);
        }
        if Tracker::single(place).is_some() {
            return self.assume(variable, fact, place.format.bounds);
        }
        self.rest.admit(variable, fact);
        if let Some((own, _)) = known.get_mut(&variable)
            && self.fault != Some(Fault::ReferencesNeverAlias)
        {
            *own = own.or(fact);
        }
    }

    /// Stops following the variables that `picks`, whose values others may now see.
    pub fn forget(&mut self, picks: impl Fn(Variable, &AtRest) -> bool) {
        let rest = &mut *self.rest;
        if let Some(known) = &mut self.known {
            known.retain(|&variable, &mut (fact, _)| {
                let is_forgotten = picks(variable, rest);
                if is_forgotten {
                    rest.admit(variable, fact);
                }
                !is_forgotten
            });
        }
    }

    pub fn let_others_run(&mut self) {
        self.forget(|_, _| true);
    }

    /// Goes on from either this point or another.
    pub fn merge(&mut self, other: Known) {
        let Some(mut other) = other else { return };
        let Some(mut known) = self.known.take() else {
            self.known = Some(other);
            return;
        };
        for (&variable, (fact, limits)) in &mut known {
            *fact = fact.or(match other.remove(&variable) {
                Some((there, _)) => there,
                None => self.rest.read(variable, *limits, self.unit),
            });
        }
        for (variable, (fact, limits)) in other {
            let here = self.rest.read(variable, limits, self.unit);
            known.insert(variable, (fact.or(here), limits));
        }
        self.known = Some(known);
    }
}
