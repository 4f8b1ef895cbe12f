//! Makes up values, places and conditions.

use super::declare::{Context, Generator, Type, kind_name};
use serde_json::{Value as Json, json};

/// The largest that an expression may be.
const LIMIT: i64 = 8_388_607;
const COMPARISONS: [&str; 6] = ["lt", "le", "gt", "ge", "eq", "ne"];

/// An integer expression, and a size that it cannot exceed either way.
pub type Bounded = (Json, i64);

fn size_of(ty: Type) -> i64 {
    ty.range().map_or(0, |(min, max)| max.max(-min))
}

/// Keeps an expression within `size`, preferably in a way that lets its low or high bits show.
fn narrowed((value, old): Bounded, size: i64, by_remainder: bool) -> Bounded {
    if old <= size {
        (value, old)
    } else if by_remainder {
        (json!({"rem": [value, size]}), size)
    } else {
        (json!({"max": [{"min": [value, size]}, -size]}), size)
    }
}

impl Generator {
    /// An argument: a constant in the range, or an expression that may leave it.
    pub fn argument(&mut self, context: Context, min: i64, max: i64) -> Json {
        let constant = self.dice.edgy(min, max);
        self.constant_or_expression(context, constant, max.max(-min))
    }

    /// The expression is often cut down to about `size`, so that it is not always clamped.
    pub fn constant_or_expression(&mut self, context: Context, constant: i64, size: i64) -> Json {
        if self.dice.percent(self.constants) {
            return json!(constant);
        }
        let depth = self.dice.pick(&[0, 0, 1, 1, 2, 3]);
        let value = self.varying(context, depth);
        match self.dice.percent(55) {
            true => narrowed(value, size + size / 4 + 1, true).0,
            false => value.0,
        }
    }

    /// A run-time value of at most `most`.
    pub fn at_most(&mut self, context: Context, most: i64) -> Json {
        let value = self.varying(context, 1).0;
        match self.dice.percent(70) {
            true => json!({"rem": [value, most + 1]}),
            false => json!({"min": [value, most]}),
        }
    }

    pub fn position(&mut self, context: Context, axis: usize) -> Json {
        let constant = self.coordinate(axis);
        if !self.dice.percent(self.constants) && self.dice.percent(50) {
            let offset = self.at_most(context, 9);
            return json!({"add": [{"max": [offset, -9]}, constant]});
        }
        self.constant_or_expression(context, constant, 255)
    }

    fn integer(&mut self, context: Context, depth: usize) -> Bounded {
        if !self.dice.percent(35) {
            return self.varying(context, depth);
        }
        let size = self.dice.pick(&[255, 255, 65_535, 65_535, LIMIT]);
        let constant = self.dice.edgy(-size, size);
        (json!(constant), constant.abs())
    }

    /// An integer that is not a constant.
    pub fn varying(&mut self, context: Context, depth: usize) -> Bounded {
        loop {
            let attempt = if depth == 0 {
                self.leaf(context)
            } else {
                self.compound(context, depth - 1)
            };
            if let Some(value) = attempt {
                return value;
            }
        }
    }

    fn leaf(&mut self, context: Context) -> Option<Bounded> {
        if self.dice.percent(4) {
            return Some(self.disguised_constant());
        }
        Some(match self.dice.below(12) {
            0 => {
                let (name, ty) = self.dice.pick_from(&self.state)?;
                (json!({"state": name}), size_of(*ty))
            }
            1..4 => {
                let args = self.scripts[context.script?].args.iter();
                let (name, ty) = self
                    .dice
                    .pick_from(args.filter(|arg| arg.1.range().is_some()))?;
                (json!({"arg": name}), size_of(*ty))
            }
            4 => (json!("frame"), 65_535),
            5 => (json!({"random": self.dice.edgy(2, 256)}), 255),
            _ => {
                let (place, ty) = self.place(context, 0, None)?;
                (place, size_of(ty))
            }
        })
    }

    /// The compiler can fold it, but the language clamps it as a run-time value.
    fn disguised_constant(&mut self) -> Bounded {
        let number = self.dice.edgy(-65_535, 65_535);
        let value = match self.dice.below(8) {
            0 => json!({"random": 1}),
            1 => json!({"angle_to": "nobody"}),
            2 => json!({"abs": number}),
            3 => json!({"choose": {"cond": {"exists": "nobody"}, "then": 0, "else": number}}),
            4 => json!({"add": [{"mul": [{"random": 9}, 0]}, number]}),
            _ => {
                let operator = self.dice.pick(&["div", "rem", "min", "bit_and"]);
                let right = self.dice.edgy(0, number.abs());
                json!({operator: [number, right]})
            }
        };
        (value, number.abs().max(255))
    }

    fn compound(&mut self, context: Context, depth: usize) -> Option<Bounded> {
        if let Some(value) = self.arcade_value(context, depth) {
            return Some(value);
        }
        Some(match self.dice.below(21) {
            20 => {
                let (value, size) = self.varying(context, depth);
                (json!({"sub": [0, value]}), size)
            }
            0 => (json!({"random": self.varying(context, depth).0}), 255),
            1 => {
                let table = self.dice.pick_from(0..self.table_count)?;
                let index = self.index(context, depth, self.lengths[self.arrays.len() + table]);
                (
                    json!({"table": {"table": format!("t{table}"), "index": index}}),
                    65_535,
                )
            }
            2 => {
                let (value, size) = self.varying(context, depth);
                (json!({"abs": value}), size)
            }
            3 => {
                let cond = self.condition(context, depth);
                let (then, otherwise) =
                    (self.integer(context, depth), self.varying(context, depth));
                let size = then.1.max(otherwise.1);
                (
                    json!({"choose": {"cond": cond, "then": then.0, "else": otherwise.0}}),
                    size,
                )
            }
            4 if !context.in_search => {
                let kind = self.dice.below(self.kinds.len());
                (json!({"count": self.search(context, kind, depth)}), 255)
            }
            5 => (json!({"angle_to": self.any_object(context, depth)?.0}), 255),
            6 => (json!({"direction": self.cell(context, depth)?}), 4),
            7..10 => {
                let (place, ty) = self.place(context, depth + 1, None)?;
                (place, size_of(ty))
            }
            _ => self.binary(context, depth),
        })
    }

    fn binary(&mut self, context: Context, depth: usize) -> Bounded {
        let operator = self.dice.pick(&[
            "add", "add", "sub", "sub", "mul", "mul", "div", "rem", "min", "max", "bit_and",
            "bit_or", "bit_xor", "shl", "shr",
        ]);
        let other_depth = self.dice.below(depth + 1);
        let (mut left, mut right) = (
            self.varying(context, depth),
            self.integer(context, other_depth),
        );
        if operator != "shl" && operator != "shr" && self.dice.percent(30) {
            (left, right) = (right, left);
        }
        let by_remainder = self.dice.percent(50);
        let narrow = |value, size| narrowed(value, size, by_remainder);
        let size;
        match operator {
            "add" | "sub" => {
                (left, right) = (narrow(left, LIMIT / 2), narrow(right, LIMIT / 2));
                size = left.1 + right.1;
            }
            "mul" => {
                right = narrow(right, 65_535);
                left = narrow(left, LIMIT / right.1.max(1));
                size = left.1 * right.1;
            }
            "shl" => {
                let most = self.dice.pick(&[1, 2, 3, 4, 7, 8, 9, 15, 16, 21]);
                let constant = self.dice.percent(60);
                right.0 = if constant {
                    json!(most)
                } else {
                    self.at_most(context, most)
                };
                left = narrow(left, LIMIT >> most);
                size = left.1 << most;
            }
            "shr" => {
                right.0 = self.argument(context, 0, 23);
                size = left.1;
            }
            "div" | "rem" => size = left.1,
            "min" | "max" => size = left.1.max(right.1),
            _ => {
                (left, right) = (narrow(left, LIMIT / 2), narrow(right, LIMIT / 2));
                size = (left.1.max(right.1) as u64 + 1).next_power_of_two() as i64;
            }
        }
        (json!({operator: [left.0, right.0]}), size)
    }

    fn index(&mut self, context: Context, depth: usize, len: i64) -> Json {
        if self.dice.percent(35) {
            return json!(self.dice.edgy(0, len - 1));
        }
        let size = if self.dice.percent(60) {
            len + 1
        } else {
            LIMIT
        };
        narrowed(self.varying(context, depth), size, true).0
    }

    pub fn cell(&mut self, context: Context, depth: usize) -> Option<Json> {
        let grid = self.dice.pick_from(0..self.grids.len())?;
        let at = self.grids[grid].map(|side| self.index(context, depth, side));
        Some(json!({"grid": format!("g{grid}"), "at": at}))
    }

    /// A field of `kind` that holds a reference to the `wanted` kind, or else an integer.
    pub fn field(&mut self, kind: Option<usize>, wanted: Option<usize>) -> Option<(Json, Type)> {
        if wanted.is_none() && self.dice.percent(20) {
            let ty = match self.is_in_worlds {
                true => Type::Int("u16", 0, 65_535),
                false => Type::Int("u8", 0, 255),
            };
            return Some((json!(self.dice.pick(&["x", "y"])), ty));
        }
        let attrs = self.kinds[kind?]
            .iter()
            .filter(|attr| holds(attr.1, wanted));
        self.dice
            .pick_from(attrs)
            .map(|(name, ty)| (json!({"attr": name}), *ty))
    }

    /// A place that holds a reference to the `wanted` kind, or else an integer.
    pub fn place(
        &mut self,
        context: Context,
        depth: usize,
        wanted: Option<usize>,
    ) -> Option<(Json, Type)> {
        if context.candidate.is_some() && self.dice.percent(45) {
            let (field, ty) = self.field(context.candidate, wanted)?;
            return Some((json!({"of": ["candidate", field]}), ty));
        }
        match self.dice.below(if depth == 0 { 6 } else { 11 }) {
            0..3 => self.field(context.kind, wanted),
            3..6 => {
                let vars = self.vars.iter().filter(|var| holds(var.1, wanted));
                self.dice
                    .pick_from(vars)
                    .map(|(name, ty)| (json!({"var": name}), *ty))
            }
            6..9 => {
                let (object, kind) = self.any_object(context, depth - 1)?;
                let (field, ty) = self.field(Some(kind), wanted)?;
                Some((json!({"of": [object, field]}), ty))
            }
            _ if wanted.is_some() => None,
            9 => {
                let array = self.dice.pick_from(0..self.arrays.len())?;
                let index = self.index(context, depth - 1, self.lengths[array]);
                let (name, ty) = &self.arrays[array];
                Some((json!({"item": {"array": name, "index": index}}), *ty))
            }
            _ => Some((
                json!({"cell": self.cell(context, depth - 1)?}),
                Type::Int("u8", 0, 15),
            )),
        }
    }

    pub fn any_object(&mut self, context: Context, depth: usize) -> Option<(Json, usize)> {
        let kind = self.dice.below(self.kinds.len());
        Some((self.object(context, kind, depth)?, kind))
    }

    /// A reference to `kind`, or `"nobody"`.
    pub fn reference(&mut self, context: Context, kind: usize, depth: usize) -> Json {
        let object = self
            .object(context, kind, depth)
            .filter(|_| self.dice.percent(93));
        object.unwrap_or_else(|| json!("nobody"))
    }

    /// A reference that is known to be to `kind`, though it may be empty.
    fn object(&mut self, context: Context, kind: usize, depth: usize) -> Option<Json> {
        (0..8).find_map(|_| match self.dice.below(10) {
            0 => (context.kind == Some(kind)).then(|| json!("me")),
            1 | 2 => (context.candidate == Some(kind)).then(|| json!("candidate")),
            3 => {
                let args = self.scripts[context.script?].args.iter();
                let arg = self
                    .dice
                    .pick_from(args.filter(|arg| arg.1 == Type::Ref(kind)))?;
                Some(json!({"arg": arg.0}))
            }
            4 | 5 if !context.in_search => Some(self.best(context, kind, depth.saturating_sub(1))),
            6 if depth > 0 => {
                let mut sides = [
                    self.object(context, kind, depth - 1)?,
                    self.reference(context, kind, 0),
                ];
                sides.rotate_left(self.dice.below(2));
                let cond = self.condition(context, depth - 1);
                Some(json!({"choose": {"cond": cond, "then": sides[0], "else": sides[1]}}))
            }
            _ => self.place(context, depth, Some(kind)).map(|place| place.0),
        })
    }

    fn candidates_field(&mut self, kind: usize) -> Json {
        let field = self.field(Some(kind), None);
        json!({"of": ["candidate", field.map_or(json!("x"), |field| field.0)]})
    }

    pub fn best(&mut self, context: Context, kind: usize, depth: usize) -> Json {
        let mut search = self.search(context, kind, depth);
        search["by"] = match self
            .dice
            .pick(&["nearest", "farthest", "highest", "lowest"])
        {
            by @ ("nearest" | "farthest") => json!(by),
            by if self.dice.percent(50) => json!({by: self.candidates_field(kind)}),
            by => json!({by: self.varying(context.searching(kind), depth).0}),
        };
        json!({"best": search})
    }

    pub fn search(&mut self, context: Context, kind: usize, depth: usize) -> Json {
        let mut search = json!({"kind": kind_name(kind)});
        if self.dice.percent(50) {
            search["within"] = self.radius(Context {
                in_search: true,
                ..context
            });
        }
        if self.dice.percent(40) {
            search["where"] = self.condition(context.searching(kind), depth);
        } else if self.dice.percent(40) {
            // The commonest filter in real games, and so the one that the compiler works hardest on.
            let limit = self
                .integer(
                    Context {
                        candidate: None,
                        ..context.searching(kind)
                    },
                    0,
                )
                .0;
            let mut sides = [self.candidates_field(kind), limit];
            sides.rotate_left(usize::from(self.dice.percent(25)));
            search["where"] = json!({self.dice.pick(&COMPARISONS): sides});
        }
        search
    }

    fn radius(&mut self, context: Context) -> Json {
        let constant = self
            .dice
            .pick(&[0, 5, 10, 13, 16, 20, 40, 127, 128, 181, 200, 255]);
        self.constant_or_expression(context, constant, 255)
    }

    pub fn condition(&mut self, context: Context, depth: usize) -> Json {
        loop {
            if let Some(condition) = self.try_condition(context, depth) {
                return condition;
            }
        }
    }

    fn try_condition(&mut self, context: Context, depth: usize) -> Option<Json> {
        if let Some(condition) = self.arcade_condition(context) {
            return Some(condition);
        }
        Some(match self.dice.below(20) {
            0..3 if depth > 0 => {
                let parts = (0..self.dice.pick(&[0, 1, 2, 2, 2, 2, 3, 3]))
                    .map(|_| self.condition(context, depth - 1));
                let parts: Vec<_> = parts.collect();
                json!({self.dice.pick(&["all", "any"]): parts})
            }
            3 | 4 if depth > 0 => json!({"not": self.condition(context, depth - 1)}),
            5 | 6 => context.kind.map(|_| json!("collided"))?,
            7 => json!({"exists": self.any_object(context, depth)?.0}),
            8 if depth > 0 => {
                let target = self.any_object(context, depth - 1)?.0;
                json!({"near": {"target": target, "radius": self.radius(context)}})
            }
            9 if depth > 0 => json!({"reached": self.cell(context, depth - 1)?}),
            10 => {
                let (left, kind) = self.any_object(context, depth)?;
                json!({self.dice.pick(&["eq", "ne"]): [left, self.reference(context, kind, depth)]})
            }
            11..14 => {
                let names = cartwright_script::Buttons::NAMED.map(|named| named.0);
                let first = self.dice.below(8);
                let buttons: Vec<_> = names
                    .iter()
                    .cycle()
                    .skip(first)
                    .take(self.dice.pick(&[0, 1, 1, 1, 2, 2, 3, 4, 8]))
                    .collect();
                let input = json!({"buttons": buttons, "pad": self.dice.pick(&[1, 1, 2])});
                json!({self.dice.pick(&["held", "pressed", "repeated"]): input})
            }
            _ => self.comparison(context, depth),
        })
    }

    fn comparison(&mut self, context: Context, depth: usize) -> Json {
        let (left, size) = self.varying(context, depth);
        let right = match self.dice.percent(50) {
            true => json!(self.dice.edgy(-(size / 4), size)),
            false => self.integer(context, depth).0,
        };
        let mut sides = [left, right];
        sides.rotate_left(usize::from(self.dice.percent(25)));
        json!({self.dice.pick(&COMPARISONS): sides})
    }
}

fn holds(ty: Type, wanted: Option<usize>) -> bool {
    match ty {
        Type::Ref(kind) => wanted == Some(kind),
        Type::Int(..) => wanted.is_none(),
    }
}
