//! Expressions with their names resolved, their bounds known and their constants folded.

use crate::bytecode::Column;
use cartwright_script::model::{Bounds, Comparison, Operator, Type};

/// How a number is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Format {
    pub bytes: usize,
    pub bounds: Bounds,
}

impl Format {
    pub const BYTE: Format = Format {
        bytes: 1,
        bounds: Bounds::BYTE,
    };
    pub const WORD: Format = Format {
        bytes: 2,
        bounds: Bounds::WORD,
    };

    pub fn of(ty: &Type) -> Format {
        Format::holding(ty.bounds())
    }

    pub fn holding(bounds: Bounds) -> Format {
        let fits = bounds.within(Bounds::BYTE) || bounds.within(Type::I8.bounds());
        Format {
            bytes: if fits { 1 } else { 2 },
            bounds,
        }
    }
}

/// Where a number is stored.
#[derive(Clone, Debug)]
pub(super) enum Home {
    ZeroPage(String),
    /// The addresses of the low and the high byte.
    Memory([String; 2]),
    Own(Column),
    /// A column past the running script's `locals`.
    Local(usize),
    Of(Box<Expr>, Column),
    Item([String; 2], Box<Expr>),
    /// The low four bits of an item.
    Cell(String, Box<Expr>),
}

#[derive(Clone, Debug)]
pub(super) struct Place {
    pub home: Home,
    pub format: Format,
}

#[derive(Clone, Debug)]
pub(super) struct Expr {
    pub node: Node,
    pub bounds: Bounds,
    /// Whether leaving it out, or running it later, could be noticed.
    pub has_effect: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Node {
    Const,
    Load(Place),
    /// The wide number on top of the stack.
    Pushed,
    /// The operand, brought within this expression's bounds.
    Clamp(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    Abs(Box<Expr>),
    Random(Box<Expr>),
    AngleTo(Box<Expr>),
    CellIndex(Box<[Expr; 2]>),
    Choose(Box<Test>, Box<[Expr; 2]>),
    Count(Box<Scan>),
    Best {
        scan: Box<Scan>,
        rank: Box<Expr>,
        highest: bool,
    },
    /// The squared distance of a search's candidate.
    Distance,
}

/// A search.
#[derive(Clone, Debug)]
pub(super) struct Scan {
    pub kind: usize,
    pub radius: Option<Expr>,
    pub filter: Option<Test>,
}

#[derive(Clone, Debug)]
pub(super) enum Test {
    Compare(Comparison, [Expr; 2]),
    All(Vec<Test>),
    Not(Box<Test>),
    Near([Expr; 2]),
}

impl Home {
    /// For the homes that no instruction reads or writes a whole word of.
    pub fn high_byte(&self) -> Home {
        match self {
            Home::Memory([_, high]) => Home::Memory([high.clone(), String::new()]),
            Home::Item([_, high], index) => {
                Home::Item([high.clone(), String::new()], index.clone())
            }
            Home::Local(offset) => Home::Local(offset + 1),
            _ => unreachable!("{self:?} has word instructions, or no high byte"),
        }
    }

    pub fn has_effect(&self) -> bool {
        match self {
            Home::Of(inner, _) | Home::Item(_, inner) | Home::Cell(_, inner) => inner.has_effect,
            _ => false,
        }
    }
}

impl Place {
    pub fn zero_page(symbol: impl Into<String>, format: Format) -> Place {
        Place {
            home: Home::ZeroPage(symbol.into()),
            format,
        }
    }

    pub fn byte(symbol: impl Into<String>) -> Place {
        Place::zero_page(symbol, Format::BYTE)
    }

    pub fn load(&self) -> Expr {
        if let Home::Cell(grid, index) = &self.home {
            let whole = Place::item(
                [grid.clone(), String::new()],
                (**index).clone(),
                Format::BYTE,
            );
            return whole.load().with(Operator::BitAnd, 15);
        }
        Expr::new(
            Node::Load(self.clone()),
            self.format.bounds,
            self.home.has_effect(),
        )
    }

    /// Moves what is constant in the index into the addresses.
    pub fn item(addresses: [String; 2], index: Expr, format: Format) -> Place {
        let shifted = |by: i64| addresses.clone().map(|address| format!("{address} + {by}"));
        let home = match (&index.node, index.constant()) {
            (_, Some(offset)) => Home::Memory(shifted(offset)),
            (Node::Binary(Operator::Add, sides), _) if sides[0].is_byte() => {
                match sides[1].constant().filter(|&offset| offset > 0) {
                    Some(offset) => Home::Item(shifted(offset), sides[0].clone().into()),
                    None => Home::Item(addresses, index.into()),
                }
            }
            _ => Home::Item(addresses, index.into()),
        };
        Place { home, format }
    }
}

impl From<i64> for Expr {
    fn from(number: i64) -> Expr {
        Expr {
            node: Node::Const,
            bounds: Bounds::new(number, number),
            has_effect: false,
        }
    }
}

impl Expr {
    pub fn new(node: Node, bounds: Bounds, has_effect: bool) -> Expr {
        if bounds.min == bounds.max && !has_effect {
            return bounds.min.into();
        }
        Expr {
            node,
            bounds,
            has_effect,
        }
    }

    pub fn constant(&self) -> Option<i64> {
        matches!(self.node, Node::Const).then_some(self.bounds.min)
    }

    /// The address of its low byte, if it is no more than a load from zero page.
    pub fn in_zero_page(&self) -> Option<&str> {
        match &self.node {
            Node::Load(Place {
                home: Home::ZeroPage(symbol),
                ..
            }) => Some(symbol),
            _ => None,
        }
    }

    /// The byte that this is the negative of, if that takes no work to find.
    pub fn taken_byte(&self) -> Option<Expr> {
        let negative = match &self.node {
            Node::Const => (-self.bounds.min).into(),
            Node::Binary(Operator::Sub, sides) if sides[0].constant() == Some(0) => {
                sides[1].clone()
            }
            _ => return None,
        };
        Some(negative).filter(Expr::is_byte)
    }

    pub fn is_byte(&self) -> bool {
        self.bounds.within(Bounds::BYTE)
    }

    /// Whether its low byte tells all its values apart.
    pub fn is_narrow(&self) -> bool {
        self.bounds.max - self.bounds.min < 256
    }

    pub fn clamp(self, to: Bounds) -> Expr {
        if self.bounds.within(to) {
            return self;
        }
        let (bounds, has_effect) = (self.bounds.clamped(to), self.has_effect);
        match self.node {
            Node::Clamp(inner) => Expr::new(Node::Clamp(inner), bounds, has_effect),
            _ => Expr::new(Node::Clamp(self.into()), bounds, has_effect),
        }
    }

    pub fn up_to(self, most: usize) -> Expr {
        self.clamp(Bounds::new(0, most as i64))
    }

    pub fn with(self, operator: Operator, right: impl Into<Expr>) -> Expr {
        use Operator::*;
        let right = match operator {
            Shl | Shr => right.into().up_to(23),
            _ => right.into(),
        };
        let commutes = matches!(operator, Add | Mul | Min | Max | BitAnd | BitOr | BitXor);
        if commutes && self.constant().is_some() && right.constant().is_none() {
            return right.with(operator, self);
        }
        let bounds = self.bounds.apply(operator, right.bounds);
        let is_power = |number: i64| (2..1 << 23).contains(&number) && number.count_ones() == 1;
        let bits = |number: i64| i64::from(number.trailing_zeros());
        let unsigned = self.bounds.min >= 0;
        match (operator, right.constant()) {
            (Add | BitOr | BitXor | Shl | Shr, Some(0)) | (Mul | Div, Some(1)) => self,
            (Sub, Some(number)) => self.with(Add, -number),
            (Min | Max, Some(_)) => self.clamp(bounds),
            (Mul, Some(number)) if is_power(number) => self.with(Shl, bits(number)),
            (Div, Some(number)) if is_power(number) && unsigned => self.with(Shr, bits(number)),
            (Rem, Some(number)) if is_power(number) && unsigned => self.with(BitAnd, number - 1),
            _ => {
                let has_effect = self.has_effect || right.has_effect;
                Expr::new(
                    Node::Binary(operator, Box::new([self, right])),
                    bounds,
                    has_effect,
                )
            }
        }
    }

    pub fn is(self, comparison: Comparison, right: impl Into<Expr>) -> Test {
        Test::Compare(comparison, [self, right.into()])
    }
}

impl Scan {
    pub fn has_effect(&self) -> bool {
        self.radius.as_ref().is_some_and(|radius| radius.has_effect)
            || self.filter.as_ref().is_some_and(Test::has_effect)
    }
}

impl Test {
    pub fn negated(self) -> Test {
        Test::Not(self.into())
    }

    pub fn has_effect(&self) -> bool {
        match self {
            Test::Compare(_, sides) | Test::Near(sides) => sides.iter().any(|side| side.has_effect),
            Test::All(tests) => tests.iter().any(Test::has_effect),
            Test::Not(test) => test.has_effect(),
        }
    }
}
