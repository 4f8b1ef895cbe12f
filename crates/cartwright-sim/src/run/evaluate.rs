//! Values, places, conditions and searches.

use super::Frame;
use super::flight::{direction, sine};
use crate::program::{Cell, Expr, NOBODY, Place, Range, Rank, Search, Slot, Test};
use crate::world::{GridCell, reference_to};
use cartwright_script::model::{Comparison, Operator, Press};

/// More than the square of any distance that is within 255 on both axes.
const FAR_AWAY: i64 = 1 << 17;

/// A place whose indices and references have been worked out.
#[derive(Clone, Copy)]
pub(super) enum Address<'p> {
    Nowhere,
    Field(usize, &'p Slot),
    /// A slot, and an offset from it.
    Global(&'p Slot, usize),
    Cell(usize, usize),
}

/// How far a search has got.
pub(super) struct Cursor {
    centre: [i64; 2],
    reach_squared: i64,
    next: usize,
}

impl Frame<'_> {
    pub(super) fn within(&mut self, expr: &Expr, range: Range) -> i64 {
        range.clamp(self.value(expr))
    }

    pub(super) fn index(&mut self, expr: &Expr, len: usize) -> usize {
        self.within(expr, Range::indices(len)) as usize
    }

    #[inline]
    pub(super) fn value(&mut self, expr: &Expr) -> i64 {
        match expr {
            Expr::Int(number) => *number,
            _ => self.compute(expr),
        }
    }

    fn compute(&mut self, expr: &Expr) -> i64 {
        match expr {
            Expr::Int(number) => *number,
            Expr::Read(place) => {
                let address = self.locate(place);
                self.load(address)
            }
            Expr::Arg(slot) => self.world.seen(slot, self.memory[self.args + slot.index]),
            Expr::Frame => (self.world.frame % 65_536) as i64,
            Expr::Random(limit) => {
                let limit = self.within(limit, Range::new(1, 256));
                let state = &mut self.world.random;
                *state ^= *state << 7;
                *state ^= *state >> 9;
                *state ^= *state << 8;
                (i64::from(*state) * limit) >> 16
            }
            Expr::Table(entries, index) => entries[self.index(index, entries.len())].into(),
            Expr::Binary(operator, sides) => {
                let (left, right) = (self.value(&sides[0]), self.value(&sides[1]));
                arithmetic(*operator, left, right)
            }
            Expr::Abs(inner) => self.value(inner).abs(),
            Expr::Choose(choice) => {
                let (test, then, otherwise) = &**choice;
                let side = if self.holds(test) { then } else { otherwise };
                self.value(side)
            }
            Expr::Count(search) => {
                let mut cursor = self.start_search(search);
                std::iter::from_fn(|| self.next_found(search, &mut cursor)).count() as i64
            }
            Expr::AngleTo(target) => self.offset_to(target).map(halved_to_bytes).map_or(0, angle),
            Expr::AimAt(target) => self.offset_to(target).map_or(0, direction),
            Expr::AngleOf(sides) => direction([self.value(&sides[0]), self.value(&sides[1])]),
            Expr::Sine(angle, ahead) => sine(self.value(angle) + ahead),
            Expr::Direction(cell) => self.cell(cell).direction.into(),
            Expr::World(expr) => self.world_value(expr),
            Expr::Me => reference_to(self.world.objects[self.me].id),
            Expr::Candidate => reference_to(self.world.objects[self.candidate].id),
            Expr::Best(best) => self.best(&best.0, &best.1),
        }
    }

    #[inline]
    pub(super) fn holds(&mut self, test: &Test) -> bool {
        match test {
            Test::Collided => self.world.objects[self.me].collided,
            _ => self.decide(test),
        }
    }

    fn decide(&mut self, test: &Test) -> bool {
        match test {
            Test::Compare(how, sides) => {
                let (left, right) = (self.value(&sides[0]), self.value(&sides[1]));
                match how {
                    Comparison::Lt => left < right,
                    Comparison::Le => left <= right,
                    Comparison::Gt => left > right,
                    Comparison::Ge => left >= right,
                    Comparison::Eq => left == right,
                    Comparison::Ne => left != right,
                }
            }
            Test::All(tests) => tests.iter().all(|test| self.holds(test)),
            Test::Any(tests) => tests.iter().any(|test| self.holds(test)),
            Test::Not(inner) => !self.holds(inner),
            Test::HasSave => self.world.globals[self.program.saves.start] != 0,
            Test::Collided => self.holds(test),
            Test::HitBy(slot) => self.world.objects[self.me].fields[slot.index] != NOBODY,
            Test::Exists(reference) => self.value(reference) != NOBODY,
            Test::Near(operands) => {
                let offset = self.offset_to(&operands[0]);
                let radius = self.within(&operands[1], Range::BYTE);
                offset.is_some_and(|[dx, dy]| dx * dx + dy * dy <= radius * radius)
            }
            Test::Reached(cell) => self.cell(cell).reached,
            Test::Input(how, pad, buttons) => {
                let pad = &self.world.pads[*pad];
                buttons.intersects(match how {
                    Press::Held => pad.held,
                    Press::Pressed => pad.pressed,
                    Press::Repeated => pad.repeated(),
                })
            }
        }
    }

    fn offset_to(&mut self, target: &Expr) -> Option<[i64; 2]> {
        let reference = self.value(target);
        let [x, y] = self.world.objects[self.world.follow(reference)?].position();
        let [my_x, my_y] = self.world.objects[self.me].position();
        Some([x - my_x, y - my_y])
    }

    pub(super) fn cell_index(&mut self, cell: &Cell) -> usize {
        let size = self.program.grids[cell.grid];
        let x = self.index(&cell.at[0], size.width);
        x + self.index(&cell.at[1], size.height) * size.width
    }

    fn cell(&mut self, cell: &Cell) -> GridCell {
        let index = self.cell_index(cell);
        self.world.grids[cell.grid].cells[index]
    }

    #[inline]
    pub(super) fn locate<'p>(&mut self, place: &'p Place) -> Address<'p> {
        match place {
            Place::Own(field) => Address::Field(self.me, field),
            Place::Of(object, field) if matches!(**object, Expr::Candidate) => {
                Address::Field(self.candidate, field)
            }
            Place::Of(object, field) => {
                let reference = self.value(object);
                let found = self.world.follow(reference);
                found.map_or(Address::Nowhere, |object| Address::Field(object, field))
            }
            Place::Global(slot) => Address::Global(slot, 0),
            Place::Item(array, index) => {
                Address::Global(&array.first, self.index(index, array.len))
            }
            Place::Cell(cell) => Address::Cell(cell.grid, self.cell_index(cell)),
        }
    }

    #[inline]
    pub(super) fn load(&self, address: Address) -> i64 {
        let world = &*self.world;
        match address {
            Address::Nowhere => 0,
            Address::Field(object, slot) => {
                world.seen(slot, world.objects[object].fields[slot.index])
            }
            Address::Global(slot, offset) => world.seen(slot, world.globals[slot.index + offset]),
            Address::Cell(grid, index) => world.grids[grid].cells[index].value.into(),
        }
    }

    /// Saturates.
    pub(super) fn store(&mut self, address: Address, value: i64) {
        let world = &mut *self.world;
        match address {
            Address::Nowhere => {}
            Address::Field(object, slot) => {
                world.objects[object].fields[slot.index] = slot.range.clamp(value)
            }
            Address::Global(slot, offset) => {
                world.globals[slot.index + offset] = slot.range.clamp(value)
            }
            Address::Cell(grid, index) => {
                world.grids[grid].cells[index].value = Range::CELL.clamp(value) as u8
            }
        }
    }

    pub(super) fn start_search(&mut self, search: &Search) -> Cursor {
        let radius = search
            .within
            .as_ref()
            .map(|radius| self.within(radius, Range::BYTE));
        Cursor {
            centre: self.world.objects[self.me].position(),
            reach_squared: radius.map_or(i64::MAX, |radius| radius * radius),
            next: 0,
        }
    }

    /// Makes the next object found the candidate, and gives the square of its distance.
    pub(super) fn next_found(&mut self, search: &Search, cursor: &mut Cursor) -> Option<i64> {
        loop {
            let index = *self.scratch.began[search.kind].get(cursor.next)?;
            cursor.next += 1;
            let object = &self.world.objects[index];
            let [x, y] = object.position();
            let (dx, dy) = (x - cursor.centre[0], y - cursor.centre[1]);
            let squared = match dx.abs().max(dy.abs()) {
                ..=255 => dx * dx + dy * dy,
                _ => FAR_AWAY + dx.abs() + dy.abs(),
            };
            if index == self.me || object.despawned || squared > cursor.reach_squared {
                continue;
            }
            self.candidate = index;
            if search
                .filter
                .as_ref()
                .is_none_or(|filter| self.holds(filter))
            {
                return Some(squared);
            }
        }
    }

    fn best(&mut self, search: &Search, rank: &Rank) -> i64 {
        let mut cursor = self.start_search(search);
        let (mut best, mut best_score) = (NOBODY, i64::MIN);
        while let Some(squared) = self.next_found(search, &mut cursor) {
            let score = match rank {
                Rank::Highest(key) => self.value(key),
                Rank::Lowest(key) => -self.value(key),
                Rank::Nearest => -squared,
                Rank::Farthest => squared,
            };
            if score > best_score {
                (best, best_score) = (reference_to(self.world.objects[self.candidate].id), score);
            }
        }
        best
    }
}

fn arithmetic(operator: Operator, left: i64, right: i64) -> i64 {
    match operator {
        Operator::Add => left + right,
        Operator::Sub => left - right,
        Operator::Mul => left * right,
        Operator::Div => left.checked_div(right).unwrap_or(0),
        Operator::Rem => left.checked_rem(right).unwrap_or(0),
        Operator::Min => left.min(right),
        Operator::Max => left.max(right),
        Operator::BitAnd => left & right,
        Operator::BitOr => left | right,
        Operator::BitXor => left ^ right,
        Operator::Shl => left << right.clamp(0, 23),
        Operator::Shr => left >> right.clamp(0, 23),
    }
}

/// Halves both distances until each fits a byte.
pub(super) fn halved_to_bytes(mut offset: [i64; 2]) -> [i64; 2] {
    while offset.iter().any(|distance| distance.abs() > 255) {
        offset = offset.map(|distance| distance / 2);
    }
    offset
}

/// The nearest of 16 directions, in 256ths of a turn clockwise from the right.
fn angle([dx, dy]: [i64; 2]) -> i64 {
    let (lesser, greater) = (dx.abs().min(dy.abs()), dx.abs().max(dy.abs()));
    let turn = if greater == 0 || 5 * lesser < greater {
        0
    } else if 3 * lesser < 2 * greater {
        16
    } else {
        32
    };
    let in_quadrant = if dx.abs() >= dy.abs() {
        turn
    } else {
        64 - turn
    };
    let in_half = if dx < 0 {
        128 - in_quadrant
    } else {
        in_quadrant
    };
    Range::BYTE.wrap(if dy < 0 { -in_half } else { in_half })
}
