//! Code for searches. The commonest kinds of `best` run in one instruction, not a few an object.

use super::selector::Selector;
use crate::{
    address::{Column, Handle, Register},
    bytecode::{Label, Op, Operand},
    ir::{Expr, Home, Node, Place, Scan, Test},
};
use cartwright_runtime::constants::{
    SIEVE_EQUAL as EQUAL, SIEVE_GREATER as GREATER, SIEVE_LESS as LESS,
};
use cartwright_script::model::{Bounds, Comparison};

/// A filter that compares one byte of the candidate with a key that no candidate changes.
struct Sieve {
    field: Column,
    passes: u8,
    key: Expr,
}

impl Sieve {
    fn of(filter: Option<&Test>) -> Option<Sieve> {
        let (comparison, [field, key]) = match filter {
            Some(Test::Compare(comparison, sides)) => (comparison, sides),
            Some(_) => return None,
            None => {
                return Some(Sieve {
                    field: Column::X,
                    passes: LESS | GREATER | EQUAL,
                    key: 0.into(),
                });
            }
        };
        let is_fixed = match &key.node {
            Node::Const => true,
            Node::Load(Place { home, .. }) => match home {
                Home::Fixed(_) => !key.is_register(Register::Candidate),
                Home::Own(_) | Home::Local(_) => true,
                Home::Of(..) | Home::Item(..) | Home::Cell(..) => false,
            },
            _ => false,
        };
        let passes = match comparison {
            Comparison::Lt => LESS,
            Comparison::Le => LESS | EQUAL,
            Comparison::Gt => GREATER,
            Comparison::Ge => GREATER | EQUAL,
            Comparison::Eq => EQUAL,
            Comparison::Ne => LESS | GREATER,
        };
        let (field, bytes) = candidate_field(field)?;
        (bytes == 1 && is_fixed && key.is_byte()).then(|| Sieve {
            field,
            passes,
            key: key.clone(),
        })
    }
}

/// The column and size of an unsigned field of the candidate, if that is all `expr` is.
fn candidate_field(expr: &Expr) -> Option<(Column, usize)> {
    let Node::Load(Place {
        home: Home::Of(target, column),
        format,
    }) = &expr.node
    else {
        return None;
    };
    let is_plain = target.is_register(Register::Candidate) && format.bounds.within(Bounds::WORD);
    is_plain.then_some((*column, format.bytes))
}

impl Selector<'_, '_> {
    /// Leaves the best object in `acc`.
    pub(super) fn find_best(&mut self, scan: &Scan, rank: &Expr, highest: bool) {
        let ranking = match (candidate_field(rank), &rank.node) {
            (Some((column, bytes)), _) => {
                Some((Op::BestField, vec![column.into(), (bytes - 1).into()]))
            }
            // A radius keeps the squared distance within two bytes.
            (None, Node::Distance) if scan.radius.is_some() => Some((Op::BestDistance, vec![])),
            _ => None,
        };
        if let (Some(sieve), Some((op, rank))) = (Sieve::of(scan.filter.as_ref()), ranking) {
            let start = self.start_search(scan);
            self.mark(start);
            self.byte(&sieve.key);
            let flip: u8 = if highest { 0 } else { 0xFF };
            let operands = [sieve.field.into(), sieve.passes.into(), flip.into()];
            return self.emit(op, operands.into_iter().chain(rank));
        }
        let offer = if highest {
            Op::OfferHighest
        } else {
            Op::OfferLowest
        };
        self.search_with(scan, |this, again| {
            this.wide(rank);
            this.emit(offer, [again]);
        });
        self.emit(Op::Global, [Register::Found.into()]);
    }

    /// Runs `body` for each object that the search finds.
    pub(super) fn search(&mut self, scan: &Scan, body: impl FnOnce(&mut Self)) {
        self.search_with(scan, |this, _| body(this));
    }

    /// `body` is given the label that starts a round.
    fn search_with(&mut self, scan: &Scan, body: impl FnOnce(&mut Self, Operand)) {
        let next = self.start_search(scan);
        let again = self.here();
        if let Some(filter) = &scan.filter {
            self.branch(filter, false, next);
        }
        body(self, again.into());
        self.mark(next);
        self.emit(Op::SearchNext, [again.into()]);
    }

    /// Returns the label, not yet marked, at which the search goes on.
    fn start_search(&mut self, scan: &Scan) -> Label {
        let next = self.label();
        let op = scan.radius.as_ref().map_or(Op::SearchAll, |radius| {
            self.byte(radius);
            Op::SearchWithin
        });
        self.emit(op, [Handle::Kind(scan.kind).into(), next.into()]);
        next
    }
}
