//! Turns the game's values, places and conditions into those of `ir`.

use super::writer::Writer;
use crate::{
    address::{Address, Base, Column, Register},
    ir::{Expr, Format, Home, Node, Place, SHORT_TABLE, Scan, Test, grid_stride},
    names::index_of,
};
use cartwright_runtime::constants::CELL_REACHED;
use cartwright_script::{
    Cond, Value,
    model::{self, Bounds, Cell, Comparison, Field, Operator, Press, Rank, Search},
};

impl<'a> Writer<'_, 'a> {
    pub(super) fn value(&mut self, value: &'a Value) -> Expr {
        let game = self.all.game;
        match value {
            Value::Int(number) => i64::from(*number).into(),
            Value::Read(place) => self.place(place).load(),
            Value::State(name) => {
                let state = index_of(&game.state, name);
                self.uses().read_states.insert(state);
                self.global(state, Base::Global, Format::of(&game.state[state].ty))
                    .load()
            }
            Value::Arg(name) => self.args
                [index_of(self.scope.args.expect("only scripts have arguments"), name)]
            .load(),
            Value::Frame => Place::fixed(Register::Frame, Format::WORD).load(),
            Value::Random(below) => self.value(below).clamp(Bounds::new(1, 256)).random(),
            Value::Table { table, index } => self.entry(index_of(&game.tables, table), index),
            Value::Binary(operator, left, right) => {
                self.value(left).with(*operator, self.value(right))
            }
            Value::Abs(inner) => self.value(inner).abs(),
            Value::Choose {
                cond,
                then,
                otherwise,
            } => Expr::choose(self.test(cond), self.value(then), self.value(otherwise)),
            Value::Count(search) => {
                let scan = self.scan(search);
                let (bounds, has_effect) = (
                    Bounds::new(0, game.kinds[scan.kind].max.into()),
                    scan.has_effect(),
                );
                Expr::new(Node::Count(scan.into()), bounds, has_effect)
            }
            Value::AngleTo(target) => {
                let target = self.value(target);
                let has_effect = target.has_effect;
                Expr::new(
                    Node::AngleTo(target.into()),
                    Bounds::new(0, 240),
                    has_effect,
                )
            }
            Value::AimAt(target) => self.aim_at(target),
            Value::AngleOf(right, down) => self.angle_of(right, down),
            Value::Sin(angle) => self.sine(angle, false),
            Value::Cos(angle) => self.sine(angle, true),
            Value::Pages { strings, index } => self.page_count(strings, index),
            Value::Hitter(kind) => self.hit_by(kind, true),
            Value::Direction(cell) => {
                let mut direction = self
                    .whole_cell(cell)
                    .with(Operator::Shr, 4)
                    .with(Operator::BitAnd, 7);
                direction.bounds.max = 4;
                direction
            }
            Value::World(value) => self.world_value(value),
            Value::Nobody => 0.into(),
            Value::Me => Register::Me.into(),
            Value::Candidate => Register::Candidate.into(),
            Value::Best { search, by } => self.best(search, by),
        }
    }

    fn entry(&mut self, table: usize, index: &'a Value) -> Expr {
        let values = &self.all.game.tables[table].values;
        let index = self.value(index).up_to(values.len() - 1);
        let span = |values: &[i32]| {
            Bounds::spanning(values.iter().map(|&value| value.into())).expect("not empty")
        };
        let bounds = span(&values[index.bounds.min as usize..=index.bounds.max as usize]);
        let len = values.len();
        if len > SHORT_TABLE {
            if bounds.min == bounds.max && !index.has_effect {
                return bounds.min.into();
            }
            self.uses().tables.insert(table);
            let (pages, format) = (
                Base::Table { table, len }.into(),
                Format::holding(span(values)),
            );
            let has_effect = index.has_effect;
            return Expr::new(
                Node::LongEntry(pages, format, index.into()),
                bounds,
                has_effect,
            );
        }
        let entry = Place::item(
            Base::Table { table, len }.into(),
            index,
            Format {
                bounds,
                ..Format::holding(span(values))
            },
        )
        .load();
        if entry.constant().is_none() {
            self.uses().tables.insert(table);
        }
        entry
    }

    fn best(&mut self, search: &'a Search, by: &'a Rank) -> Expr {
        let scan = self.scan(search);
        let rank = match by {
            Rank::Highest(rank) | Rank::Lowest(rank) => {
                self.with_candidate(search, |this| this.value(rank))
            }
            Rank::Nearest | Rank::Farthest => {
                self.squares(scan.radius.as_ref().map_or(255, |radius| radius.bounds.max));
                // Beyond 255 on an axis, the sum of the two distances is added to 1 << 17.
                let most = if self.all.game.has_world() {
                    1 << 18
                } else {
                    2 * 255 * 255
                };
                Expr::new(Node::Distance, Bounds::new(0, most), false)
            }
        };
        let highest = matches!(by, Rank::Highest(_) | Rank::Farthest);
        let has_effect = scan.has_effect() || rank.has_effect;
        Expr::new(
            Node::Best {
                scan: scan.into(),
                rank: rank.into(),
                highest,
            },
            Bounds::BYTE,
            has_effect,
        )
    }

    pub(super) fn with_candidate<T>(
        &mut self,
        search: &'a Search,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.scope.candidate.replace(&search.kind);
        let result = work(self);
        self.scope.candidate = outer;
        result
    }

    pub(super) fn scan(&mut self, search: &'a Search) -> Scan {
        let kind = index_of(&self.all.game.kinds, &search.kind);
        self.uses().searched_kinds.insert(kind);
        let radius = search.within.as_ref().map(|radius| self.radius(radius));
        let filter = search
            .filter
            .as_ref()
            .map(|cond| self.with_candidate(search, |this| this.test(cond)));
        Scan {
            kind,
            radius,
            filter,
        }
    }

    fn radius(&mut self, radius: &'a Value) -> Expr {
        let radius = self.value(radius).up_to(255);
        self.squares(radius.bounds.max);
        radius
    }

    fn squares(&mut self, up_to: i64) {
        let greatest = &mut self.uses().greatest_square;
        *greatest = (*greatest).max(Some(up_to as usize));
    }

    /// `base` picks between a state and its pending changes.
    pub(super) fn global(
        &mut self,
        global: usize,
        base: fn(usize) -> Base,
        format: Format,
    ) -> Place {
        *self.uses().mentions.entry(global).or_default() += 1;
        Place::fixed(base(global), format)
    }

    pub(super) fn var(&mut self, name: &str) -> Place {
        let game = self.all.game;
        let global = game.state.len() + index_of(&game.vars, name);
        self.global(global, Base::Global, Format::of(&game.vars[name].ty))
    }

    pub(super) fn attr(&self, kind: Option<&str>, name: &str) -> (Column, Format) {
        let kinds = &self.all.game.kinds;
        let kind = index_of(kinds, kind.expect("only a kind has attributes"));
        let attr = index_of(&kinds[kind].attrs, name);
        (
            Column::Attr {
                kind,
                attr,
                high: false,
            },
            Format::of(&kinds[kind].attrs[attr].ty),
        )
    }

    pub(super) fn field(&self, kind: Option<&str>, field: &Field) -> (Column, Format) {
        match field {
            Field::X => (Column::X, self.position_format(kind)),
            Field::Y => (Column::Y, self.position_format(kind)),
            Field::Attr(name) => self.attr(kind, name),
        }
    }

    pub(super) fn place(&mut self, place: &'a model::Place) -> Place {
        let game = self.all.game;
        match place {
            model::Place::Own(field) => {
                let (column, format) = self.field(self.scope.kind, field);
                Place {
                    home: Home::Own(column),
                    format,
                }
            }
            model::Place::Of(target, field) => {
                let (column, format) = self.field(self.scope.referent(target), field);
                Place {
                    home: Home::Of(self.value(target).into(), column),
                    format,
                }
            }
            model::Place::Var(name) => self.var(name),
            model::Place::Item { array, index } => {
                let array = index_of(&game.arrays, array);
                let len = usize::from(game.arrays[array].len);
                Place::item(
                    Base::Array { array, len }.into(),
                    self.value(index).up_to(len - 1),
                    Format::of(&game.arrays[array].ty),
                )
            }
            model::Place::Cell(cell) => {
                let (grid, index) = self.cell(&cell.grid, &cell.at);
                Place {
                    home: Home::Cell(grid, index.into()),
                    format: Format::holding(Bounds::new(0, 15)),
                }
            }
        }
    }

    /// The grid's address, and the cell's index.
    pub(super) fn cell(&mut self, grid: &str, at: &'a [Value; 2]) -> (Address, Expr) {
        let grid = index_of(&self.all.game.grids, grid);
        let size = &self.all.game.grids[grid];
        let x = self.value(&at[0]).up_to(usize::from(size.width) - 1);
        let y = self.value(&at[1]).up_to(usize::from(size.height) - 1);
        let stride = grid_stride(size) as i64;
        let index = match y.constant() {
            Some(row) => x.with(Operator::Add, stride * row),
            None if stride != 16 => x.with(Operator::Add, y.with(Operator::Mul, stride)),
            None => {
                let has_effect = x.has_effect || y.has_effect;
                Expr::new(Node::CellIndex(Box::new([x, y])), Bounds::BYTE, has_effect)
            }
        };
        (Base::Grid(grid).into(), index)
    }

    fn whole_cell(&mut self, cell: &'a Cell) -> Expr {
        let (grid, index) = self.cell(&cell.grid, &cell.at);
        Place::item(grid, index, Format::BYTE).load()
    }

    pub(super) fn test(&mut self, cond: &'a Cond) -> Test {
        match cond {
            Cond::Compare(comparison, left, right) => {
                self.value(left).is(*comparison, self.value(right))
            }
            Cond::All(conds) => Test::All(conds.iter().map(|cond| self.test(cond)).collect()),
            Cond::Any(conds) => {
                Test::All(conds.iter().map(|cond| self.test(cond).negated()).collect()).negated()
            }
            Cond::Not(cond) => self.test(cond).negated(),
            Cond::HasSave => {
                self.uses().saves = true;
                Place::byte(Register::HasSave).load().is(Comparison::Ne, 0)
            }
            Cond::Collided => {
                let kind = index_of(
                    &self.all.game.kinds,
                    self.scope.kind.expect("only a kind collides"),
                );
                self.uses().kinds_asking_collided.insert(kind);
                Place::own(Column::Collided { kind })
                    .load()
                    .is(Comparison::Ne, 0)
            }
            Cond::HitBy(kind) => self.hit_by(kind, false).is(Comparison::Ne, 0),
            Cond::Exists(target) => self.value(target).is(Comparison::Ne, 0),
            Cond::Near { target, radius } => Test::Near([self.value(target), self.radius(radius)]),
            Cond::Reached(cell) => self
                .whole_cell(cell)
                .is(Comparison::Ge, i64::from(CELL_REACHED)),
            Cond::Input { how, pad, buttons } => {
                let pads = &mut self.uses().pads;
                *pads = (*pads).max(usize::from(*pad));
                let array = match how {
                    Press::Held => Register::PadHeld,
                    Press::Pressed => Register::PadPressed,
                    Press::Repeated => Register::PadRepeated,
                };
                let mask = i64::from(buttons.bits());
                Place::byte(Address::from(array).plus(usize::from(*pad) - 1))
                    .load()
                    .with(Operator::BitAnd, mask)
                    .is(Comparison::Ne, 0)
            }
        }
    }
}
