//! Random games that aim at what the native back end assumes. Their few variables are changed in
//! small, regular ways and tested against nearby constants, so that the compiler learns tight ranges
//! for them, and a range that is wrong by one shows.

use super::{darts, dice::Dice};
use serde_json::{Value as Json, json};

const TYPES: [(&str, i64, i64); 6] = [
    ("u8", 0, 255),
    ("u8", 0, 255),
    ("i8", -128, 127),
    ("u16", 0, 65_535),
    ("i16", -32_768, 32_767),
    ("i16", -32_768, 32_767),
];
const SCALARS: usize = 4;
const LOG: usize = 24;
const OPERATORS: &str =
    "add add add sub sub mul div rem min max bit_and bit_or bit_xor shl shr shr";
const COMPARISONS: [&str; 6] = ["lt", "le", "gt", "ge", "eq", "ne"];

#[derive(Clone, Copy, PartialEq)]
enum Theme {
    /// Values that start and stay near the ends of their types.
    Edges,
    /// Loops over arrays, with counters that step and wrap.
    Counters,
    /// One byte reached by two names: through a reference to oneself, or by two indices.
    Aliases,
    /// Objects that read, change and search for one another.
    Neighbours,
}

#[derive(Clone)]
struct Scalar {
    place: Json,
    min: i64,
    max: i64,
    init: i64,
}

struct Kernel {
    dice: Dice,
    theme: Theme,
    /// The variables, then the attributes.
    scalars: Vec<Scalar>,
    len: i64,
    logged: usize,
    in_search: bool,
    in_script: bool,
}

pub fn game(seed: u64) -> Json {
    let mut dice = Dice::new(seed ^ 0x6502);
    let theme = [
        Theme::Edges,
        Theme::Counters,
        Theme::Aliases,
        Theme::Neighbours,
    ][seed as usize % 4];
    let mut game =
        json!({"format": 1, "kinds": {"k": {"max": 4, "attrs": {"pal": {"type": {"ref": "k"}}}}}});
    let mut scalars = Vec::new();
    for index in 0..2 * SCALARS {
        let (ty, min, max) = dice.pick(&TYPES);
        let init = match theme {
            Theme::Edges => dice.edgy(min, max),
            _ => dice.between(min.max(-4), 12),
        };
        let (name, declared) = (format!("n{index}"), json!({"type": ty, "init": init}));
        let place = if index < SCALARS {
            game["vars"][&name] = declared;
            json!({"var": name})
        } else {
            game["kinds"]["k"]["attrs"][&name] = declared;
            json!({"attr": name})
        };
        scalars.push(Scalar {
            place,
            min,
            max,
            init,
        });
    }
    let len = dice.pick(&[4, 9, 16, 40]);
    game["vars"]["last"] = json!({"type": {"ref": "k"}});
    game["state"]["s"] = json!({"type": dice.pick(&TYPES).0});
    game["arrays"] = json!({
        "items": {"type": dice.pick(&TYPES).0, "len": len},
        "log": {"type": "i16", "len": LOG},
    });
    let reach = dice.pick(&[3, 100, 300, 30_000]);
    game["tables"]["t"] = (0..len)
        .map(|_| dice.edgy(-reach * (seed as i64 / 4 % 2), reach))
        .collect();
    let mut kernel = Kernel {
        dice,
        theme,
        scalars,
        len,
        logged: 0,
        in_search: false,
        in_script: true,
    };
    game["scripts"]["help"] =
        json!({"kind": "k", "args": {"a": kernel.dice.pick(&TYPES).0}, "actions": kernel.block(1)});
    kernel.in_script = false;
    let queues = [kernel.queue(), kernel.queue()];
    let count = kernel.dice.between(1, 4) as usize;
    let object = |index: usize| {
        let at = [0; 2].map(|_| kernel.dice.edgy(0, 255));
        json!({"kind": "k", "at": at, "into": "last", "actions": queues[index % 2]})
    };
    game["scenes"] =
        json!([{"name": "only", "objects": (0..count).map(object).collect::<Vec<_>>()}]);
    darts::add(&mut game, seed);
    game
}

fn set(place: &Json, value: Json) -> Json {
    json!({"set": {"place": place, "value": value}})
}

fn add(place: &Json, value: Json) -> Json {
    json!({"add": {"place": place, "value": value}})
}

impl Kernel {
    fn queue(&mut self) -> Json {
        let mut round = [self.block(2), self.block(2)].concat();
        if self.dice.percent(25) {
            let pause = self
                .dice
                .pick(&[json!({"wait_frames": 1}), json!({"wait_frames": 2})]);
            let at = self.dice.below(round.len());
            round.insert(at, json!({"if": {"cond": self.test(0), "then": [pause]}}));
        }
        round.push(json!({"wait_frames": 1}));
        let pal = self.dice.pick(&[
            json!("me"),
            json!("me"),
            json!({"var": "last"}),
            json!("nobody"),
        ]);
        match self.theme {
            Theme::Edges | Theme::Counters => json!([{"loop": round}]),
            Theme::Aliases | Theme::Neighbours => {
                json!([set(&json!({"attr": "pal"}), pal), {"loop": round}])
            }
        }
    }

    fn scalar(&mut self) -> Scalar {
        let first = if self.theme == Theme::Aliases && self.dice.percent(70) {
            2 * SCALARS - 2
        } else {
            0
        };
        self.dice.pick(&self.scalars[first..])
    }

    /// A constant that a scalar is likely to meet.
    fn near(&mut self, scalar: &Scalar) -> i64 {
        match self.dice.below(4) {
            0 => self.dice.edgy(scalar.min, scalar.max),
            1 => self.dice.pick(&[0, 0, 1, self.len - 1, self.len]),
            _ => (scalar.init + self.dice.between(-3, 9)).clamp(scalar.min, scalar.max),
        }
    }

    fn place(&mut self) -> Json {
        let indirect = if matches!(self.theme, Theme::Aliases | Theme::Neighbours) {
            45
        } else {
            10
        };
        let place = match self.dice.below(10) {
            0 => json!(self.dice.pick(&["x", "y"])),
            1 | 2 => return json!({"item": {"array": "items", "index": self.index()}}),
            _ => self.scalar().place,
        };
        let through = if self.in_search {
            json!("candidate")
        } else {
            json!({"attr": "pal"})
        };
        match place.get("var").is_none() && self.dice.percent(indirect) {
            true => json!({"of": [through, place]}),
            false => place,
        }
    }

    fn index(&mut self) -> Json {
        let counter = self.scalar().place;
        match self.dice.below(5) {
            0 => json!(self.dice.between(0, self.len - 1)),
            1 => json!({"add": [counter, self.dice.between(-1, 2)]}),
            2 => json!({"add": [counter, self.scalar().place]}),
            _ => counter,
        }
    }

    /// Its magnitude stays under 2^19, or 2^17 at depth 0.
    fn value(&mut self, depth: usize) -> Json {
        let small = self
            .dice
            .pick(&[1, 1, 2, 3, 4, 4, 5, 7, 8, 10, 15, 16, 33, -1, -3]);
        if depth == 0 {
            return match self.dice.below(12) {
                0 => json!({"table": {"table": "t", "index": self.index()}}),
                1 if self.in_script => json!({"arg": "a"}),
                1 => json!({"state": "s"}),
                2 => json!({"random": self.dice.pick(&[2, 5, 16, 256])}),
                3 => json!(self.dice.edgy(-300, 65_535)),
                _ => self.place(),
            };
        }
        let (left, operator) = (
            self.value(depth - 1),
            self.dice.pick_from(OPERATORS.split(' ')).unwrap(),
        );
        let right = match operator {
            "shr" if self.dice.percent(80) => json!(self.dice.pick(&[1, 3, 4, 4, 7, 8, 8, 9, 12])),
            "shl" => {
                return json!({"bit_and": [{"shl": [{"rem": [left, 4_000]}, self.dice.between(1, 9)]}, self.dice.pick(&[255, 65_535])]});
            }
            "mul" if self.dice.percent(30) => {
                return json!({"mul": [{"rem": [left, 500]}, {"rem": [self.value(0), 300]}]});
            }
            "mul" => return json!({"mul": [{"rem": [left, 9_000]}, small]}),
            "shr" => json!({"bit_and": [self.value(0), 15]}),
            _ if self.dice.percent(45) => json!(small),
            _ => self.value(0),
        };
        match self.dice.below(12) {
            0 => json!({"abs": {"sub": [left, right]}}),
            1 => json!({"choose": {"cond": self.test(0), "then": left, "else": right}}),
            _ => json!({operator: [left, right]}),
        }
    }

    fn test(&mut self, depth: usize) -> Json {
        let (comparison, scalar) = (self.dice.pick(&COMPARISONS), self.scalar());
        match self.dice.below(10) {
            0 | 1 if depth > 0 => {
                json!({self.dice.pick(&["all", "any"]): [self.test(0), self.test(0)]})
            }
            2 | 3 => json!({comparison: [self.place(), self.place()]}),
            4 if depth > 0 => json!({comparison: [self.value(1), self.value(0)]}),
            5 if self.theme == Theme::Neighbours => json!({"exists": {"attr": "pal"}}),
            _ => json!({comparison: [scalar.place, self.near(&scalar)]}),
        }
    }

    fn block(&mut self, depth: usize) -> Vec<Json> {
        (0..self.dice.between(1, 3))
            .flat_map(|_| self.statements(depth))
            .collect()
    }

    /// Keeps a value where nothing reads it, so that it widens no range.
    fn log(&mut self, value: Json) -> Json {
        self.logged += 1;
        set(
            &json!({"item": {"array": "log", "index": self.logged % LOG}}),
            value,
        )
    }

    fn statements(&mut self, depth: usize) -> Vec<Json> {
        let (scalar, place) = (self.scalar(), self.place());
        let own = &scalar.place;
        let step = self.dice.pick(&[1, 1, 1, 2, 3, 10, -1, -2]);
        let loops = if self.theme == Theme::Counters {
            45
        } else {
            10
        };
        if depth > 0 && self.dice.percent(loops) {
            return self.counted_loop(&scalar, step, depth);
        }
        if depth > 0
            && self.theme == Theme::Neighbours
            && !self.in_search
            && !self.in_script
            && self.dice.percent(35)
        {
            return vec![self.search()];
        }
        match self.dice.below(15) {
            0 | 1 if depth > 0 => vec![
                json!({"if": {"cond": self.test(1), "then": self.block(depth - 1), "else": self.block(0)}}),
            ],
            2 => {
                let wrap = json!({self.dice.pick(&["eq", "ge", "gt"]): [own, scalar.init + step * self.dice.between(1, 6)]});
                vec![
                    add(own, json!(step)),
                    json!({"if": {"cond": wrap, "then": [set(own, json!(scalar.init))]}}),
                ]
            }
            3 => {
                let speed = self.scalar().place;
                let turn = set(&speed, json!({"sub": [0, speed]}));
                vec![
                    add(own, speed.clone()),
                    self.log(json!({"shr": [own, 4]})),
                    json!({"if": {"cond": {"lt": [speed, 0]}, "then": self.block(0), "else": [turn]}}),
                ]
            }
            4 => vec![
                set(own, json!(self.near(&scalar))),
                add(&place, json!(step)),
                self.log(json!({"add": [own, 250]})),
            ],
            5 => vec![set(
                own,
                json!({"min": [{"add": [own, step]}, self.near(&scalar)]}),
            )],
            6 => vec![add(&place, self.value(0))],
            7 => vec![set(&place, self.value(1))],
            8 if !self.in_script && !self.in_search => {
                vec![json!({"call": {"script": "help", "args": [{"add": [own, step]}]}})]
            }
            9 => vec![json!({"trigger_state_change": {"add": {"state": "s", "value": step}}})],
            10 if depth > 0 => {
                let cases = [0, 1].map(|case| json!({"is": [scalar.init + 2 * case, scalar.init + 5 + case], "actions": self.block(0)}));
                vec![json!({"match": {"value": own, "cases": cases, "else": self.block(0)}})]
            }
            // The high byte that is stored comes from the low byte that has just been.
            11 => {
                let raised = json!({"shl": [{"bit_and": [own, 255]}, 8]});
                let low = json!({"bit_and": [self.value(0), 255]});
                let operator = self.dice.pick(&["add", "bit_or", "bit_xor"]);
                vec![set(own, json!({operator: [raised, low]}))]
            }
            _ => {
                let depth = self.dice.pick(&[1, 1, 2]);
                let value = self.value(depth);
                vec![self.log(value)]
            }
        }
    }

    fn counted_loop(&mut self, counter: &Scalar, step: i64, depth: usize) -> Vec<Json> {
        let start = self.near(counter);
        let mut body = self.block(depth - 1);
        body.push(self.log(json!({"table": {"table": "t", "index": counter.place}})));
        body.insert(
            self.dice.below(body.len() + 1),
            add(&counter.place, json!(step)),
        );
        let times = match self.dice.percent(75) {
            true => json!(self.dice.between(1, 6)),
            false => json!({"bit_and": [self.place(), 3]}),
        };
        vec![
            set(&counter.place, json!(start)),
            json!({"repeat": {"times": times, "actions": body}}),
        ]
    }

    fn search(&mut self) -> Json {
        let mut search = json!({"kind": "k"});
        if self.dice.percent(60) {
            search["within"] = self
                .dice
                .pick(&[json!(10), json!(130), json!(255), json!("x")]);
        }
        self.in_search = true;
        if self.dice.percent(50) {
            search["where"] = self.test(1);
        }
        let (rank, body) = (self.value(0), self.block(0));
        self.in_search = false;
        match self.dice.below(3) {
            0 => self.log(json!({"count": search})),
            1 => {
                search["by"] = self.dice.pick(&[
                    json!({"highest": rank}),
                    json!({"lowest": rank}),
                    json!("nearest"),
                    json!("farthest"),
                ]);
                set(&json!({"attr": "pal"}), json!({"best": search}))
            }
            _ => {
                search["actions"] = body.into();
                json!({"for_each": search})
            }
        }
    }
}
