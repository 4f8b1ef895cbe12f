//! Builds expressions again, with the bounds that are known at this point.

use super::{
    fact::{Fact, gcd},
    tracker::Tracker,
};
use crate::{
    address::{Address, Base},
    ir::{Expr, Home, Node, Place, Scan, Test},
};
use cartwright_script::model::{Bounds, Operator};

impl Tracker<'_> {
    pub(super) fn value(&mut self, expr: &Expr) -> Expr {
        let same = |node, has_effect| Expr::new(node, expr.bounds, has_effect);
        let narrowed = match &expr.node {
            Node::Const
            | Node::Held(_)
            | Node::Distance
            | Node::Sole(_)
            | Node::AngleTo(_)
            | Node::AimAt(_)
            | Node::AngleOf(_)
            | Node::LongEntry(..) => return expr.clone(),
            Node::Load(place) => self.load(place),
            Node::Clamp(inner) => self.value(inner).clamp(expr.bounds),
            Node::Binary(operator, sides) => {
                self.value(&sides[0]).with(*operator, self.value(&sides[1]))
            }
            Node::Abs(inner) => self.value(inner).abs(),
            Node::Random(below) => self.value(below).random(),
            Node::CellIndex(sides) => {
                let (x, y) = (self.value(&sides[0]), self.value(&sides[1]));
                x.with(Operator::Add, y.with(Operator::Mul, 16))
            }
            Node::CellAt(sides) => {
                let sides = sides.each_ref().map(|side| self.value(side));
                same(Node::CellAt(sides.into()), expr.has_effect)
            }
            Node::Choose(test, sides) => self.choose(test, sides),
            Node::Count(scan) => {
                let scan = self.within_search(scan, |_, scan| scan);
                same(Node::Count(scan.into()), expr.has_effect)
            }
            Node::Best {
                scan,
                rank,
                highest,
            } => self.within_search(scan, |this, scan| {
                let (scan, rank, highest) = (scan.into(), this.value(rank).into(), *highest);
                same(
                    Node::Best {
                        scan,
                        rank,
                        highest,
                    },
                    expr.has_effect,
                )
            }),
        };
        // Lowering may have known more, as it does of a cell's direction.
        let bounds = narrowed.bounds.clamped(expr.bounds);
        Expr::new(narrowed.node, bounds, narrowed.has_effect)
    }

    pub(super) fn place(&mut self, place: &Place) -> Place {
        let home = match &place.home {
            Home::Item(items, index) => {
                return Place::item(*items, self.value(index), place.format);
            }
            Home::Of(target, column) => Home::Of(self.value(target).into(), *column),
            Home::Cell(grid, index) => Home::Cell(*grid, self.value(index).into()),
            Home::Fixed(_) | Home::Own(_) | Home::Local(_) => place.home.clone(),
        };
        Place {
            home,
            format: place.format,
        }
    }

    fn load(&mut self, place: &Place) -> Expr {
        if let Home::Fixed(variable) = place.home
            && let Some(kind) = self.soles.kind_at(variable, self.unit)
        {
            return Expr::new(Node::Sole(kind), Bounds::new(1, 255), false);
        }
        let place = self.place(place);
        let bounds = match &place.home {
            Home::Fixed(entry) => self.entries(*entry, Bounds::new(0, 0)),
            Home::Item(entries, index) => self.entries(*entries, index.bounds),
            _ => None,
        };
        let bounds = bounds.unwrap_or_else(|| self.loaded(&place).bounds);
        let has_effect = place.home.has_effect();
        Expr::new(Node::Load(place), bounds, has_effect)
    }

    fn loaded(&mut self, place: &Place) -> Fact {
        let fact = self.read(place);
        match &place.home {
            Home::Of(target, _) if target.may_be_nobody() => fact.or(0.into()),
            _ => fact,
        }
    }

    /// The bounds of some entries, if the address is in a constant table.
    fn entries(&self, Address { base, offset }: Address, index: Bounds) -> Option<Bounds> {
        let Base::Table { table, .. } = base else {
            return None;
        };
        let reached = offset + index.min as usize..=offset + index.max as usize;
        let values = self.game.tables[table].values.get(reached)?;
        Bounds::spanning(values.iter().map(|&value| value.into()))
    }

    fn choose(&mut self, test: &Test, sides: &[Expr; 2]) -> Expr {
        let before = self.known.clone();
        let (test, [holds, fails]) = self.test(test);
        let mut side = |known, side: &Expr| {
            self.known = known;
            self.known.is_some().then(|| self.value(side))
        };
        let chosen = match (side(holds, &sides[0]), side(fails, &sides[1])) {
            (Some(only), None) | (None, Some(only)) if !test.has_effect() => only,
            (then, otherwise) => Expr::choose(
                test,
                then.unwrap_or_else(|| sides[0].clone()),
                otherwise.unwrap_or_else(|| sides[1].clone()),
            ),
        };
        self.known = before;
        chosen
    }

    /// Narrows a search that changes nothing, and gives it to `rank`.
    fn within_search<T>(&mut self, scan: &Scan, rank: impl FnOnce(&mut Self, Scan) -> T) -> T {
        let radius = scan.radius.as_ref().map(|radius| self.value(radius));
        let filter = scan.filter.as_ref().map(|filter| self.test(filter).0);
        rank(
            self,
            Scan {
                kind: scan.kind,
                radius,
                filter,
            },
        )
    }

    /// What is known of a narrowed expression, its steps included.
    pub(super) fn fact(&mut self, expr: &Expr) -> Fact {
        let stepped = match &expr.node {
            Node::Load(place) => Some(self.loaded(place)),
            Node::Binary(operator @ (Operator::Add | Operator::Sub), sides) => {
                let (left, right) = (self.fact(&sides[0]), self.fact(&sides[1]));
                let bounds = left.bounds.apply(*operator, right.bounds);
                Some(Fact::new(bounds, gcd(left.step, right.step)))
            }
            _ => None,
        };
        (stepped.and_then(|fact| fact.within(expr.bounds))).unwrap_or(expr.bounds.into())
    }
}
