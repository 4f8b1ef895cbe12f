//! Code for values and places. Only the bytes that are wanted are worked out.

use super::{
    builder::{Builder, Byte, Bytes, constant, width},
    instr::{Area, Condition, Index, Mnemonic::*, Operand},
};
use crate::{
    address::{Address, Column, Handle, Register, Service},
    ir::{Expr, Home, Node, Place, Test},
};
use cartwright_script::model::{Bounds, Comparison, Operator};

impl Builder<'_> {
    /// The low `len` bytes of a value. They may be the very bytes of a place.
    pub fn value(&mut self, expr: &Expr, len: usize) -> Bytes {
        self.value_toward(expr, len, &[])
    }

    pub fn byte(&mut self, expr: &Expr) -> Byte {
        self.value(expr, 1)[0]
    }

    pub fn whole(&mut self, expr: &Expr) -> Bytes {
        self.value(expr, width(expr.bounds))
    }

    /// Works a value out, to use it more than once.
    pub fn once(&mut self, expr: &Expr) -> Expr {
        let bytes = self.whole(expr);
        self.hold(bytes, expr.bounds)
    }

    pub fn discard(&mut self, expr: &Expr) {
        if expr.has_effect {
            self.byte(expr);
        }
    }

    pub fn store(&mut self, expr: &Expr, place: &[Byte]) {
        let bytes = self.value_toward(expr, place.len(), place);
        self.copy(&bytes, place);
    }

    /// As `value`, but it may leave bytes in `wanted`, once it has read all that it needs.
    pub fn value_toward(&mut self, expr: &Expr, len: usize, wanted: &[Byte]) -> Bytes {
        let own = len.min(width(expr.bounds));
        let mut bytes = self.node(expr, own, &wanted[..own.min(wanted.len())]);
        bytes.truncate(own);
        self.extend(bytes, expr.bounds, len)
    }

    pub fn extend(&mut self, mut bytes: Bytes, bounds: Bounds, len: usize) -> Bytes {
        if bytes.len() < len {
            let sign = self.sign(&bytes, bounds);
            bytes.resize(len, sign);
        }
        bytes
    }

    /// $FF if the value is negative, else 0.
    fn sign(&mut self, bytes: &[Byte], bounds: Bounds) -> Byte {
        if bounds.min >= 0 || bounds.max < 0 {
            return Byte::number(bounds.min >> 63);
        }
        self.op(Lda, bytes[bytes.len() - 1]);
        self.number(Ora, 0x7F);
        self.when(Condition::NotNegative, |this| this.number(Lda, 0));
        self.keep()
    }

    /// At least `len` bytes, which is no more than the value's width.
    fn node(&mut self, expr: &Expr, len: usize, wanted: &[Byte]) -> Bytes {
        match &expr.node {
            Node::Const => constant(expr.bounds.min, len),
            Node::Held(index) => self.held[*index].clone(),
            Node::Load(place) => self.load(place, len),
            Node::Sole(kind) => vec![Operand::Handle(Handle::FirstSlot(*kind)).into()],
            Node::Clamp(inner) => self.clamp(inner, expr.bounds, wanted),
            Node::Binary(operator, sides) => self.binary(*operator, sides, len, wanted),
            Node::Abs(inner) => self.magnitude(inner, len, wanted),
            Node::Random(below) => self.random(below),
            Node::CellIndex(sides) => {
                let [x, y] = (**sides).clone();
                self.value(&x.with(Operator::Add, y.with(Operator::Mul, 16)), len)
            }
            Node::Choose(test, sides) => self.choose(test, [&sides[0], &sides[1]], len, wanted),
            Node::Count(scan) => vec![self.count(scan)],
            Node::Best {
                scan,
                rank,
                highest,
            } => vec![self.best(scan, rank, *highest)],
            Node::Distance => {
                let offsets = self.offsets.expect("a search is under way");
                let distance = self.squared_distance(offsets, expr.bounds.max);
                self.value(&distance, len)
            }
            Node::CellAt(sides) => vec![self.cell_at(sides)],
            Node::AngleTo(_) | Node::AimAt(_) | Node::AngleOf(_) | Node::LongEntry(..) => {
                unreachable!("its statement is left to the interpreter")
            }
        }
    }

    fn cell_at(&mut self, [x, y]: &[Expr; 2]) -> Byte {
        let moves_probe = |side: &Expr| {
            let mut reads_cells = false;
            side.visit(&mut |part| reads_cells |= matches!(part.node, Node::CellAt(_)));
            reads_cells
        };
        let [probe_x, probe_y] = [Register::ProbeX, Register::ProbeY]
            .map(|side| [0, 1].map(|byte| Byte::from(Address::from(side).plus(byte))));
        let x_bytes = if moves_probe(y) {
            self.fresh(2)
        } else {
            probe_x.into()
        };
        for (side, to) in [(x, &x_bytes[..]), (y, &probe_y)] {
            let bytes = self.value_toward(side, 2, if moves_probe(side) { &[] } else { to });
            self.copy(&bytes, to);
        }
        self.copy(&x_bytes, &probe_x);
        self.op(Jsr, Operand::Service(Service::ReadCell));
        self.keep()
    }

    pub fn choose(&mut self, test: &Test, sides: [&Expr; 2], len: usize, wanted: &[Byte]) -> Bytes {
        let result = self.target(wanted, len, &[]);
        self.either(test, |this, side| this.store(sides[side], &result));
        result
    }

    fn magnitude(&mut self, inner: &Expr, len: usize, wanted: &[Byte]) -> Bytes {
        if let Node::Binary(Operator::Sub, sides) = &inner.node
            && sides.iter().all(Expr::is_byte)
        {
            let pair = [self.byte(&sides[0]), self.byte(&sides[1])];
            return vec![self.offset(pair)];
        }
        let inner = self.once(inner);
        let negated = Expr::from(0).with(Operator::Sub, inner.clone());
        self.choose(
            &inner.clone().is(Comparison::Lt, 0),
            [&negated, &inner],
            len,
            wanted,
        )
    }

    /// How far apart two bytes are.
    pub fn offset(&mut self, [a, b]: [Byte; 2]) -> Byte {
        let [a, b] = if b.is_temp() { [b, a] } else { [a, b] };
        self.op(Lda, a);
        self.implied(Sec);
        self.op(Sbc, b);
        self.when(Condition::NoCarry, |this| {
            this.number(Eor, 0xFF);
            this.number(Adc, 1);
        });
        self.keep()
    }

    fn random(&mut self, below: &Expr) -> Bytes {
        let below = self.once(below);
        let [low, high] = [0, 1].map(|byte| Byte::from(Address::from(Register::Random).plus(byte)));
        let a = Byte::from(Operand::Implied);
        // The three xorshifts, a byte at a time.
        let steps = [
            (Lda, high),
            (Lsr, a),
            (Lda, low),
            (Ror, a),
            (Eor, high),
            (Sta, high),
        ];
        let more = [(Ror, a), (Eor, low), (Sta, low), (Eor, high), (Sta, high)];
        for (mnemonic, byte) in steps.into_iter().chain(more) {
            self.op(mnemonic, byte);
        }
        let scaled = match below.constant().filter(|count| count.count_ones() == 1) {
            Some(count) => {
                let top = self.hold(vec![high], Bounds::BYTE);
                top.with(Operator::Shr, 8 - i64::from(count.trailing_zeros()))
            }
            None => {
                let state = self.hold(vec![low, high], Bounds::WORD);
                state.with(Operator::Mul, below).with(Operator::Shr, 16)
            }
        };
        // A later draw in the same statement changes the state.
        let scaled = self.value(&scaled, 1);
        self.spare(&scaled)
    }

    /// Works out an index or a reference, as something that Y can be loaded from.
    pub fn index(&mut self, expr: &Expr) -> Operand {
        let byte = match self.byte(expr) {
            indexed @ Byte { index: Some(_), .. } => self.spare(&[indexed])[0],
            plain => plain,
        };
        // If it is still in A, this becomes a transfer, and the later loads go.
        self.op(Ldy, byte);
        byte.operand
    }

    /// The first `len` bytes of a place, with its reference or index in `selector`.
    pub fn bytes_of(&self, place: &Place, len: usize, selector: Option<Operand>) -> Bytes {
        let under_y = |area| Byte {
            operand: Operand::Memory(area, Index::Y),
            index: selector,
        };
        let byte = |place: &Place| match place.home {
            Home::Fixed(address) => address.into(),
            Home::Own(column) => Operand::own(column).into(),
            Home::Local(offset) => {
                let (kind, frame) = self
                    .context
                    .frame
                    .expect("other frames are read by pointer");
                Operand::own(Column::Local {
                    kind,
                    offset: frame + offset,
                })
                .into()
            }
            Home::Of(ref target, column) => match target.node {
                Node::Sole(kind) => Operand::Memory(Area::Column(column), Index::Sole(kind)).into(),
                _ => under_y(Area::Column(column)),
            },
            Home::Item(items, _) | Home::Cell(items, _) => under_y(Area::Address(items)),
        };
        place.bytes().iter().take(len).map(byte).collect()
    }

    fn load(&mut self, place: &Place, len: usize) -> Bytes {
        match &place.home {
            Home::Fixed(address) if *address == Register::Me.into() => {
                self.implied(Txa);
                vec![self.keep()]
            }
            Home::Local(offset) if self.context.frame.is_none() => {
                (0..len).map(|byte| self.local(offset + byte)).collect()
            }
            Home::Of(target, _) if target.may_be_nobody() => {
                let (nobody, done) = (self.label(), self.label());
                let slot = self.index(target);
                self.branch(Condition::Zero, nobody);
                let field = self.spare(&self.bytes_of(place, len, Some(slot)));
                self.aside(nobody, done, |this| this.copy(&constant(0, len), &field));
                self.mark(done);
                field
            }
            home => {
                let selector = home.selector().map(|selector| self.index(selector));
                self.bytes_of(place, len, selector)
            }
        }
    }

    /// Reads a local of a script whose callers keep its locals in different columns.
    fn local(&mut self, offset: usize) -> Byte {
        self.op(Ldy, Register::Locals);
        for (byte, table) in [Area::ColumnLow(offset), Area::ColumnHigh(offset)]
            .into_iter()
            .enumerate()
        {
            self.op(Lda, Operand::Memory(table, Index::Y));
            self.op(Sta, Address::from(Register::Pointer).plus(byte));
        }
        self.implied(Txa);
        self.implied(Tay);
        self.op(Lda, Operand::Pointed);
        self.keep()
    }
}
