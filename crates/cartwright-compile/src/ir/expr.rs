//! Expressions with their names resolved, their bounds known and their constants folded.

use crate::address::{Address, Column, Register};
use cartwright_runtime::constants::CELL_VALUE;
use cartwright_script::model::{Bounds, Comparison, Grid, Operator, Type};

/// The most entries that a table can have and still be indexed by a byte.
pub(crate) const SHORT_TABLE: usize = 256;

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

/// How many bytes apart a grid's rows start. A flood needs 16.
pub(crate) fn grid_stride(grid: &Grid) -> usize {
    if grid.can_flood() {
        16
    } else {
        grid.width.into()
    }
}

/// All of a grid's bytes, which a scene loads in pairs.
pub(crate) fn grid_bytes(grid: &Grid) -> usize {
    (grid_stride(grid) * usize::from(grid.height)).next_multiple_of(2)
}

/// Where a number is stored.
#[derive(Clone, Debug)]
pub(crate) enum Home {
    Fixed(Address),
    Own(Column),
    /// A column past the running script's `locals`.
    Local(usize),
    Of(Box<Expr>, Column),
    Item(Address, Box<Expr>),
    /// The low four bits of an item.
    Cell(Address, Box<Expr>),
}

#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub home: Home,
    pub format: Format,
}

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub node: Node,
    pub bounds: Bounds,
    /// Whether leaving it out, or running it later, could be noticed.
    pub has_effect: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Node {
    Const,
    Load(Place),
    /// A value that its statement has already worked out, and set aside. Bytecode holds just one.
    Held(usize),
    /// The operand, brought within this expression's bounds.
    Clamp(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    Abs(Box<Expr>),
    /// An entry of a table that is longer than `SHORT_TABLE`, by an index of 16 bits.
    LongEntry(Address, Format, Box<Expr>),
    Random(Box<Expr>),
    AngleTo(Box<Expr>),
    AimAt(Box<Expr>),
    /// The direction of so many pixels right and down.
    AngleOf(Box<[Expr; 2]>),
    CellIndex(Box<[Expr; 2]>),
    /// The value of the world's cell at a pixel, each side of which is a word.
    CellAt(Box<[Expr; 2]>),
    Choose(Box<Test>, Box<[Expr; 2]>),
    Count(Box<Scan>),
    Best {
        scan: Box<Scan>,
        rank: Box<Expr>,
        highest: bool,
    },
    /// The squared distance of a search's candidate.
    Distance,
    /// The slot of a kind that has only one. Only `ranges/` makes these, for native code.
    Sole(usize),
}

/// A search.
#[derive(Clone, Debug)]
pub(crate) struct Scan {
    pub kind: usize,
    pub radius: Option<Expr>,
    pub filter: Option<Test>,
}

#[derive(Clone, Debug)]
pub(crate) enum Test {
    Compare(Comparison, [Expr; 2]),
    All(Vec<Test>),
    Not(Box<Test>),
    Near([Expr; 2]),
}

impl Home {
    /// Where the high byte of a word lies.
    pub fn high_byte(&self) -> Home {
        match self {
            Home::Fixed(address) => Home::Fixed(address.high()),
            Home::Own(column) => Home::Own(column.high()),
            Home::Local(offset) => Home::Local(offset + 1),
            Home::Of(target, column) => Home::Of(target.clone(), column.high()),
            Home::Item(items, index) => Home::Item(items.high(), index.clone()),
            Home::Cell(..) => unreachable!("a cell has no high byte"),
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
    pub fn fixed(address: impl Into<Address>, format: Format) -> Place {
        Place {
            home: Home::Fixed(address.into()),
            format,
        }
    }

    pub fn byte(address: impl Into<Address>) -> Place {
        Place::fixed(address, Format::BYTE)
    }

    pub fn own(column: Column) -> Place {
        Place {
            home: Home::Own(column),
            format: Format::BYTE,
        }
    }

    /// Each of its bytes as a place, the low one first.
    pub fn bytes(&self) -> Vec<Place> {
        let high = (self.format.bytes == 2).then(|| self.home.high_byte());
        let byte = |home| Place {
            home,
            format: Format::BYTE,
        };
        [self.home.clone()]
            .into_iter()
            .chain(high)
            .map(byte)
            .collect()
    }

    pub fn load(&self) -> Expr {
        if let Home::Cell(grid, index) = &self.home {
            let whole = Place::item(*grid, (**index).clone(), Format::BYTE);
            return whole.load().with(Operator::BitAnd, i64::from(CELL_VALUE));
        }
        Expr::new(
            Node::Load(self.clone()),
            self.format.bounds,
            self.home.has_effect(),
        )
    }

    /// Moves what is constant in the index into the address.
    pub fn item(items: Address, index: Expr, format: Format) -> Place {
        let home = match (&index.node, index.constant()) {
            (_, Some(offset)) => Home::Fixed(items.plus(offset as usize)),
            (Node::Binary(Operator::Add, sides), _) if sides[0].is_byte() => {
                match sides[1].constant().filter(|&offset| offset > 0) {
                    Some(offset) => {
                        Home::Item(items.plus(offset as usize), sides[0].clone().into())
                    }
                    None => Home::Item(items, index.into()),
                }
            }
            _ => Home::Item(items, index.into()),
        };
        Place { home, format }
    }
}

impl From<Register> for Expr {
    fn from(register: Register) -> Expr {
        Place::byte(register).load()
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

    /// The address of its low byte, if it is no more than a load from there.
    pub fn address(&self) -> Option<Address> {
        match &self.node {
            Node::Load(Place {
                home: Home::Fixed(address),
                ..
            }) => Some(*address),
            _ => None,
        }
    }

    pub fn is_register(&self, register: Register) -> bool {
        self.address() == Some(register.into())
    }

    /// What stands for it once it has been set aside.
    pub fn held(&self) -> Expr {
        Expr::new(Node::Held(0), self.bounds, true)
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

    /// Adding more than this saturates any place just the same.
    pub fn addend(self) -> Expr {
        self.clamp(Bounds::new(-65_535, 65_535))
    }

    pub fn abs(self) -> Expr {
        let (bounds, has_effect) = (self.bounds.abs(), self.has_effect);
        match self.bounds.min {
            0.. => self,
            _ => Expr::new(Node::Abs(self.into()), bounds, has_effect),
        }
    }

    /// A random number under this one, which is 1 to 256.
    pub fn random(self) -> Expr {
        let bounds = Bounds::new(0, self.bounds.max - 1);
        Expr::new(Node::Random(self.into()), bounds, true)
    }

    pub fn choose(test: Test, then: Expr, otherwise: Expr) -> Expr {
        let bounds = then.bounds.union(otherwise.bounds);
        let has_effect = test.has_effect() || then.has_effect || otherwise.has_effect;
        Expr::new(
            Node::Choose(test.into(), Box::new([then, otherwise])),
            bounds,
            has_effect,
        )
    }

    /// Whether, as a reference, it can be empty.
    pub fn may_be_nobody(&self) -> bool {
        self.bounds.min == 0
            && !self.is_register(Register::Me)
            && !self.is_register(Register::Candidate)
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
