//! What a third of the games add: flight, hitboxes, layers, turning, cycles, strings and rectangles of tiles.

use super::art::{FONT, PINNED_SPRITE_COLORS, SHEETS, TALL_FONT};
use super::declare::{Context, Generator, Type, kind_name};
use serde_json::{Value as Json, json};

pub const WORDS: &str = "fly steered attach play once draw_tiles print typewrite aim_at angle_of sin cos pages \
                         hitter hit_by hitbox_offset hitbox_attrs layer behind facing palette pivot own_palette";

const BYTE: Type = Type::Int("u8", 0, 255);
const SIGNED_BYTE: Type = Type::Int("i8", -128, 127);
const TILE_VALUES: i64 = 40;
const LONG_TABLE: i64 = 300;
const STRINGS: i64 = 3;

/// What such a game has declared.
#[derive(Clone, Default)]
pub struct Arcade {
    /// Each pair of kinds that a rule reports, both ways round.
    reported: Vec<[usize; 2]>,
    /// The animated sheets, with their cycles.
    cycles: Vec<(&'static str, i64)>,
    well: [i64; 2],
    /// The tiles that each table's box takes.
    boxes: Vec<[usize; 2]>,
}

impl Generator {
    pub fn declare_arcade(&mut self, game: &mut Json) {
        let mut arcade = Arcade::default();
        for rule in game["collisions"].as_array().unwrap() {
            let kind = |side: usize| {
                rule["between"][side].as_str().unwrap()[1..]
                    .parse()
                    .unwrap()
            };
            if rule["effect"] == "report" {
                arcade
                    .reported
                    .extend([[kind(0), kind(1)], [kind(1), kind(0)]]);
            }
        }
        for kind in 0..self.kinds.len() {
            self.declare_hitbox(kind, &mut game["kinds"][kind_name(kind)]);
        }
        arcade.well = self.dice.pick(&[[10, 20], [32, 3], [3, 17], [5, 4]]);
        game["grids"]["well"] = json!({"width": arcade.well[0], "height": arcade.well[1]});
        let values: Vec<i64> = (0..TILE_VALUES).map(|_| self.dice.edgy(0, 20)).collect();
        game["arrays"]["tiles"] = json!({"type": "u8", "len": TILE_VALUES, "init": values[3..]});
        game["tables"]["layout"] = json!(values);
        game["tables"]["long layout"] = values
            .iter()
            .cycle()
            .take(LONG_TABLE as usize)
            .copied()
            .collect();
        if self.has_art {
            self.declare_looks(game, &mut arcade);
            self.declare_strings(game, &mut arcade);
        }
        self.arcade = Some(arcade);
    }

    /// Adds an attribute that the other actions will change too.
    fn bind(&mut self, kind: usize, declared: &mut Json, name: &str, ty: Type, init: i64) -> Json {
        let Type::Int(word, ..) = ty else {
            unreachable!("it is an integer")
        };
        declared["attrs"][name] = json!({"type": word, "init": init});
        self.kinds[kind].push((name.into(), ty));
        json!(name)
    }

    fn offset(&mut self) -> i64 {
        match self.dice.percent(80) {
            true => self.dice.between(-12, 12),
            false => self.dice.edgy(-128, 127),
        }
    }

    fn declare_hitbox(&mut self, kind: usize, declared: &mut Json) {
        if self.dice.percent(60) {
            declared["hitbox_offset"] = json!([self.offset(), self.offset()]);
        }
        let chance = self.dice.pick(&[0, 0, 30, 80]);
        for part in ["x", "y", "width", "height"] {
            if self.dice.percent(chance) {
                let (ty, init) = match part.len() {
                    1 => (SIGNED_BYTE, self.offset()),
                    _ => (BYTE, self.dice.pick(&[0, 1, 8, 16, 30, 255])),
                };
                let name = format!("box {part}");
                declared["hitbox_attrs"][part] = self.bind(kind, declared, &name, ty, init);
            }
        }
    }

    fn declare_looks(&mut self, game: &mut Json, arcade: &mut Arcade) {
        for sheet in &SHEETS {
            let declared = &mut game["sheets"][sheet.name];
            if self.dice.percent(30) {
                declared["pivot"] = json!(self.dice.below(sheet.frame[0] + 1));
            }
            if sheet.name == "small" {
                declared["animation"] = json!({"frames": 2, "ticks": self.dice.between(1, 3)});
            }
            if declared.get("animation").is_some() {
                arcade.cycles.push((sheet.name, sheet.frames as i64 / 2));
            }
        }
        for kind in 0..self.kinds.len() {
            let declared = &mut game["kinds"][kind_name(kind)];
            declared["layer"] = json!(self.dice.pick(&[-1, 0, 0, 1, 7]));
            declared["behind"] = json!(self.dice.percent(15));
            for (option, most) in [("facing", 1), ("palette", 5)] {
                if self.dice.percent(40) {
                    let init = self.dice.between(0, most);
                    declared[option] =
                        self.bind(kind, declared, &format!("own {option}"), BYTE, init);
                }
            }
        }
    }

    fn declare_strings(&mut self, game: &mut Json, arcade: &mut Arcade) {
        let tall = json!({"image": TALL_FONT.file(), "frame": TALL_FONT.frame, "chars": FONT});
        game["tilesets"][TALL_FONT.name] = tall;
        for tileset in ["font", "plank", TALL_FONT.name] {
            game["tilesets"][tileset]["own_palette"] = json!(self.dice.percent(25));
        }
        for (table, font) in ["font", TALL_FONT.name].into_iter().enumerate() {
            let [width, lines] = [self.dice.pick(&[4, 5, 11, 32]), 1 + self.dice.below(3)];
            let mut page = |_| -> String {
                let words = ["A ", "AB ", "CAB ", "12 ", "ABBA ", "\n", "  ", "C0C0 "];
                let count = self.dice.below(9);
                (0..count).map(|_| self.dice.pick(&words)).collect()
            };
            let texts: Vec<Vec<String>> = (1..=STRINGS)
                .map(|pages| (0..pages).map(&mut page).collect())
                .collect();
            game["strings"][format!("talk {table}")] =
                json!({"font": font, "box": [width, lines], "flow": true, "texts": texts});
            arcade.boxes.push([width, lines * (1 + table)]);
        }
    }

    /// Tinted sprites are checked against these palettes.
    pub fn pin_palettes(&self, scene: &mut Json) {
        if self.arcade.is_some() && self.has_art {
            scene["sprite_palettes"] = json!(PINNED_SPRITE_COLORS);
        }
    }

    /// Now and then, in a game that has them.
    fn arcade_at(&mut self, chance: usize) -> Option<Arcade> {
        self.arcade.as_ref()?;
        self.dice.percent(chance).then(|| self.arcade.clone())?
    }

    fn well_cell(&mut self, context: Context, [width, height]: [i64; 2]) -> Json {
        let at = [width, height].map(|side| self.argument(context, 0, side - 1));
        json!({"cell": {"grid": "well", "at": at}})
    }

    pub fn arcade_action(&mut self, context: Context) -> Option<Json> {
        let arcade = self.arcade_at(35)?;
        let is_slow = !context.in_search;
        Some(match self.dice.below(12) {
            0 | 1 if is_slow => json!({"fly": self.flight(context)}),
            2 | 3 if is_slow => {
                let target = self.attr_of(context, |ty| ty.range().is_none())?;
                let offset = [0; 2].map(|_| self.argument(context, -255, 255));
                json!({"attach": {"target": target, "offset": offset}})
            }
            4 => {
                let (place, value) = (
                    self.well_cell(context, arcade.well),
                    self.argument(context, 0, 15),
                );
                json!({self.dice.pick(&["set", "add"]): {"place": place, "value": value}})
            }
            _ if !self.has_art => return None,
            5 | 6 => {
                let (sheet, cycles) = self.dice.pick(&arcade.cycles);
                let cycle = self.argument(context, 0, cycles - 1);
                json!({"play": {"sheet": sheet, "cycle": cycle, "once": self.dice.percent(40)}})
            }
            7 | 8 => json!({"draw_tiles": self.tiles(context, &arcade)}),
            9 if is_slow => {
                let mut typing = self.printing(context, &arcade);
                typing["frames"] = match self.dice.percent(70) {
                    true => json!(self.dice.between(1, 2)),
                    false => json!({"add": [self.at_most(context, 3), 0]}),
                };
                json!({"typewrite": typing})
            }
            10 => json!({"print": self.printing(context, &arcade)}),
            _ => {
                let (value, at) = (self.argument(context, 0, 999), self.corner(context, [3, 2]));
                json!({"number": {"font": TALL_FONT.name, "value": value, "at": at, "digits": 3}})
            }
        })
    }

    fn flight(&mut self, context: Context) -> Json {
        if self.dice.percent(70) {
            let angle = self.argument(context, -300, 300);
            return json!({"angle": angle, "speed": self.argument(context, 0, 255)});
        }
        let [angle, speed] = [0; 2].map(|_| match self.attr_of(context, |ty| ty == BYTE) {
            Some(attr) if self.dice.percent(70) => json!({"attr": attr}),
            _ => json!(self.dice.edgy(0, 255)),
        });
        json!({"angle": angle, "speed": speed, "steered": true})
    }

    fn tiles(&mut self, context: Context, arcade: &Arcade) -> Json {
        let mut tiles = json!({"tileset": "font"});
        let size = if self.dice.percent(35) {
            let size = arcade.well.map(|side| self.dice.edgy(1, side));
            let spare = [0, 1].map(|axis| arcade.well[axis] - size[axis] + 1);
            tiles["from"] = self.well_cell(context, spare);
            size
        } else {
            let [width, height, stride] = [7, 4, 11].map(|most| self.dice.between(1, most));
            let (sort, name, len) = self.dice.pick(&[
                ("item", "tiles", TILE_VALUES),
                ("table", "layout", TILE_VALUES),
                ("table", "long layout", LONG_TABLE),
            ]);
            let index = self.argument(context, 0, len - (height - 1) * stride - width);
            let holder = if sort == "item" { "array" } else { sort };
            tiles["from"] = json!({sort: {holder: name, "index": index}});
            tiles["stride"] = json!(stride);
            [width, height]
        };
        tiles["size"] = json!(size);
        tiles["at"] = self.corner(context, size.map(|side| side as usize));
        tiles
    }

    fn printing(&mut self, context: Context, arcade: &Arcade) -> Json {
        let table = self.dice.below(arcade.boxes.len());
        let index = self.argument(context, 0, STRINGS - 1);
        let page = json!({"add": [self.at_most(context, 4), 0]});
        let at = self.corner(context, arcade.boxes[table]);
        json!({"strings": format!("talk {table}"), "index": index, "page": page, "at": at})
    }

    /// A value, and how large it can be.
    pub fn arcade_value(&mut self, context: Context, depth: usize) -> Option<(Json, i64)> {
        let arcade = self.arcade_at(25)?;
        let value = match self.dice.below(6) {
            0 => json!({"aim_at": self.any_object(context, depth)?.0}),
            1 => {
                json!({"angle_of": [self.varying(context, depth).0, self.varying(context, depth).0]})
            }
            2 => json!({self.dice.pick(&["sin", "cos"]): self.varying(context, depth).0}),
            3 => self.well_cell(context, arcade.well),
            4 if self.has_art => {
                json!({"pages": {"strings": "talk 0", "index": self.varying(context, depth).0}})
            }
            _ => json!({"of": [{"hitter": self.reported_kind(context, &arcade)?}, "x"]}),
        };
        Some((value, 256))
    }

    pub fn arcade_condition(&mut self, context: Context) -> Option<Json> {
        let arcade = self.arcade_at(25)?;
        Some(json!({"hit_by": self.reported_kind(context, &arcade)?}))
    }

    fn reported_kind(&mut self, context: Context, arcade: &Arcade) -> Option<String> {
        let pairs = arcade.reported.iter();
        let own = pairs.filter(|pair| Some(pair[0]) == context.kind);
        self.dice.pick_from(own).map(|pair| kind_name(pair[1]))
    }
}
