//! Code for searches and distances, with the filter and the rank written into the loop.

use super::{
    builder::{Builder, Byte, Bytes, constant, width},
    graph::BlockId,
    instr::{Area, Condition, Index, Mnemonic::*, Operand},
};
use crate::{
    address::{Address, Column, Register},
    ir::{Expr, Node, Scan, Statement},
    options::Fault,
};
use cartwright_script::model::{Bounds, Comparison, Operator};

const AXES: [Column; 2] = [Column::X, Column::Y];

/// The circle that a search keeps within.
struct Range {
    radius: Option<Expr>,
    centre: [Byte; 2],
    /// Along each axis, the first and last pixels of the square around it, if they are worked out.
    edges: Option<[[Byte; 2]; 2]>,
}

impl Builder<'_> {
    /// Runs `visit` for each object within the square around the range. It is given where to go to
    /// pass one over.
    fn walk(&mut self, scan: &Scan, range: &Range, visit: impl FnOnce(&mut Self, BlockId)) {
        self.walk_sifting(scan, range, |_, _| {}, visit);
    }

    /// As `walk`, where `sift` may pass an object over before its place is looked at.
    fn walk_sifting(
        &mut self,
        scan: &Scan,
        range: &Range,
        sift: impl FnOnce(&mut Self, BlockId),
        visit: impl FnOnce(&mut Self, BlockId),
    ) {
        let [skip, top, next, done] = [(); 4].map(|()| self.label());
        let may_find_itself = self.context.kind.is_none_or(|kind| kind == scan.kind)
            && self.fault != Some(Fault::SearchesFindTheSearcher);
        self.searches = true;
        if may_find_itself {
            self.op(Stx, Register::Me);
        }
        self.op(Lda, Operand::Memory(Area::KinHead(scan.kind), Index::None));
        self.decide(Condition::NotZero, [top, done]);
        // Most objects go no further than the square, so they have a short loop of their own.
        self.mark(skip);
        self.take_next_kin([top, done]);
        self.mark(top);
        self.op(Sta, Register::Candidate);
        self.op(Ldy, Register::Candidate);
        sift(self, skip);
        self.offsets = Some(self.offsets_within(Register::Candidate.into(), range, skip));
        if may_find_itself {
            self.op(Ldy, Register::Candidate);
            self.op(Cpy, Register::Me);
            self.branch(Condition::Zero, next);
        }
        visit(self, next);
        self.mark(next);
        self.take_next_kin([top, done]);
        self.mark(done);
    }

    fn take_next_kin(&mut self, [top, done]: [BlockId; 2]) {
        self.op(Ldy, Register::Candidate);
        self.op(Lda, Operand::Memory(Area::NextKin, Index::Y));
        self.decide(Condition::NotZero, [top, done]);
    }

    /// How far an object is along each axis. It goes to `far` if either passes the radius.
    fn offsets_within(&mut self, slot: Operand, range: &Range, far: BlockId) -> [Byte; 2] {
        let place = AXES.map(|axis| Byte {
            operand: Operand::Memory(Area::Column(axis), Index::Y),
            index: Some(slot),
        });
        for (pixel, [first, last]) in place.into_iter().zip(range.edges.into_iter().flatten()) {
            for [greater, lesser] in [[pixel, first], [last, pixel]] {
                self.op(Lda, greater);
                self.op(Cmp, lesser);
                self.branch(Condition::NoCarry, far);
            }
        }
        [0, 1].map(|axis| {
            let offset = self.offset([place[axis], range.centre[axis]]);
            if let (Some(radius), None) = (&range.radius, range.edges) {
                let offset = self.hold(vec![offset], Bounds::BYTE);
                self.unless(&offset.is(Comparison::Le, radius.clone()), far);
            }
            offset
        })
    }

    fn square(&mut self, number: Byte, most: i64) -> Expr {
        if let Operand::Number(number) = number.operand {
            return i64::from(number).pow(2).into();
        }
        let index = self.hold(vec![number], Bounds::BYTE);
        let index = Some(self.index(&index));
        let entry = |table| Byte {
            operand: Operand::Memory(table, Index::Y),
            index,
        };
        self.hold(
            vec![entry(Area::SquareLow), entry(Area::SquareHigh)],
            Bounds::new(0, most),
        )
    }

    /// Neither square is over `most`.
    pub fn squared_distance(&mut self, offsets: [Byte; 2], most: i64) -> Expr {
        let [x, y] = offsets.map(|offset| self.square(offset, most.min(255 * 255)));
        x.with(Operator::Add, y)
    }

    /// Goes to `far` if a point of the square lies outside the circle.
    fn skip_outside_circle(&mut self, offsets: [Byte; 2], radius: Option<&Expr>, far: BlockId) {
        let Some(radius) = radius else { return };
        let most = radius.bounds.max.pow(2);
        let (distance, radius) = (self.squared_distance(offsets, most), self.byte(radius));
        let limit = self.square(radius, most);
        self.unless(&distance.is(Comparison::Le, limit), far);
    }

    /// The range of a search that changes nothing as it goes.
    fn steady_range(&mut self, radius: Option<&Expr>) -> Range {
        Range {
            radius: radius.map(|radius| {
                let byte = self.byte(radius);
                let byte = byte.index.map_or(byte, |_| self.spare(&[byte])[0]);
                self.hold(vec![byte], radius.bounds)
            }),
            centre: AXES.map(|axis| Operand::own(axis).into()),
            edges: None,
        }
    }

    /// The same with its edges, which take about as long to work out as they save on three objects.
    fn framed_range(&mut self, radius: Option<&Expr>) -> Range {
        let mut range = self.steady_range(radius);
        let Some(radius) = range.radius.as_ref().filter(|_| self.may_look_up) else {
            return range;
        };
        let radius = self.byte(radius);
        let sides = [
            (Sec, Sbc, Condition::NoCarry, 0),
            (Clc, Adc, Condition::Carry, 255),
        ];
        range.edges = Some(range.centre.map(|centre| {
            sides.map(|(prepare, shift, is_off_screen, end)| {
                self.op(Lda, centre);
                self.implied(prepare);
                self.op(shift, radius);
                self.when(is_off_screen, |this| this.number(Lda, end));
                self.keep()
            })
        }));
        range
    }

    /// Goes to `next` unless the candidate is in range and passes the filter.
    fn admit(&mut self, scan: &Scan, range: &Range, next: BlockId) {
        let offsets = self.offsets.expect("a search is under way");
        self.skip_outside_circle(offsets, range.radius.as_ref(), next);
        scan.filter
            .iter()
            .for_each(|filter| self.unless(filter, next));
    }

    pub fn near(&mut self, [target, radius]: &[Expr; 2], [yes, no]: [BlockId; 2]) {
        let slot = self.index(target);
        let range = self.steady_range(Some(radius));
        self.op(Ldy, slot);
        self.branch(Condition::Zero, no);
        let offsets = self.offsets_within(slot, &range, no);
        self.skip_outside_circle(offsets, range.radius.as_ref(), no);
        self.goto(yes);
    }

    pub fn count(&mut self, scan: &Scan) -> Byte {
        let range = self.framed_range(scan.radius.as_ref());
        let count = self.spare(&constant(0, 1))[0];
        self.walk(scan, &range, |this, next| {
            this.admit(scan, &range, next);
            this.op(Inc, count);
        });
        count
    }

    pub fn best(&mut self, scan: &Scan, rank: &Expr, highest: bool) -> Byte {
        let range = self.framed_range(scan.radius.as_ref());
        let mut rank = rank.clone();
        if let (Node::Distance, Some(radius)) = (&rank.node, &range.radius) {
            rank = Expr::new(
                rank.node,
                Bounds::new(0, 2 * radius.bounds.max.pow(2)),
                false,
            );
        }
        let len = width(rank.bounds);
        let record: Bytes = (0..len)
            .map(|byte| Address::from(Register::BestRank).plus(byte).into())
            .collect();
        let found = [Byte::from(Register::Found)];
        self.copy(&constant(0, 1), &found);
        // Most candidates lose to an earlier one, and a field is quicker to compare than a circle.
        let ranks_first = !scan.has_effect()
            && !rank.has_effect
            && matches!(rank.node, Node::Load(_) | Node::Distance);
        let mut needs_offsets = false;
        rank.visit(&mut |expr| needs_offsets |= matches!(expr.node, Node::Distance));
        let sifts = ranks_first && !needs_offsets;
        let beats = if highest {
            Comparison::Gt
        } else {
            Comparison::Lt
        };
        let skip_loser = |this: &mut Self, skip: BlockId| {
            let (rank, better) = (this.once(&rank), this.label());
            let best = this.hold(record.clone(), rank.bounds);
            this.op(Lda, found[0]);
            this.branch(Condition::Zero, better);
            this.test(&rank.clone().is(beats, best), [better, skip]);
            this.mark(better);
            rank
        };
        let sift = |this: &mut Self, skip| {
            if sifts {
                skip_loser(this, skip);
            }
        };
        self.walk_sifting(scan, &range, sift, |this, next| {
            if !ranks_first {
                this.admit(scan, &range, next);
            }
            let rank = if sifts {
                rank.clone()
            } else {
                skip_loser(this, next)
            };
            if ranks_first {
                this.admit(scan, &range, next);
            }
            this.store(&rank, &record);
            this.copy(&[Register::Candidate.into()], &found);
        });
        self.spare(&found)[0]
    }

    pub fn for_each(&mut self, scan: &Scan, body: &[Statement]) {
        // The body may move the searcher, and reuses every temporary.
        let mut range = self.steady_range(scan.radius.as_ref());
        if let Some(radius) = &mut range.radius {
            let kept = vec![Register::SearchRadius.into()];
            self.store(radius, &kept);
            *radius = self.hold(kept, radius.bounds);
            let centre = [Register::SearchX.into(), Register::SearchY.into()];
            self.copy(&std::mem::replace(&mut range.centre, centre), &centre);
        }
        self.walk(scan, &range, |this, next| {
            this.admit(scan, &range, next);
            this.block(body);
        });
    }
}
