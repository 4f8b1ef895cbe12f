//! Makes up a game's declarations and scenes.

use super::art::{FONT, SHEETS, TILESETS};
use super::dice::Dice;
use super::themes::Theme;
use serde_json::{Map, Value as Json, json};

#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    Int(&'static str, i64, i64),
    Ref(usize),
}

const INTEGERS: [Type; 5] = [
    Type::Int("u8", 0, 255),
    Type::Int("u8", 0, 255),
    Type::Int("i8", -128, 127),
    Type::Int("u16", 0, 65_535),
    Type::Int("i16", -32_768, 32_767),
];

impl Type {
    pub fn range(self) -> Option<(i64, i64)> {
        match self {
            Type::Int(_, min, max) => Some((min, max)),
            Type::Ref(_) => None,
        }
    }

    fn json(self) -> Json {
        match self {
            Type::Int(name, ..) => json!(name),
            Type::Ref(kind) => json!({"ref": kind_name(kind)}),
        }
    }
}

pub type Fields = Vec<(String, Type)>;

pub fn kind_name(kind: usize) -> String {
    format!("k{kind}")
}

#[derive(Clone)]
pub struct Signature {
    pub kind: Option<usize>,
    pub args: Fields,
    /// Fit to be called from a `for_each`.
    pub instant: bool,
}

/// Where in a script the generator is.
#[derive(Clone, Copy)]
pub struct Context {
    pub kind: Option<usize>,
    /// The shared script being written, which may call only those before it.
    pub script: Option<usize>,
    pub candidate: Option<usize>,
    /// No search may start here, and no action may take time.
    pub in_search: bool,
    /// How many rounds of instant loops surround this, multiplied.
    pub rounds: i64,
    pub depth: usize,
}

impl Context {
    pub fn of(kind: Option<usize>) -> Context {
        Context {
            kind,
            script: None,
            candidate: None,
            in_search: false,
            rounds: 1,
            depth: 0,
        }
    }

    pub fn deeper(self) -> Context {
        Context {
            depth: self.depth + 1,
            ..self
        }
    }

    pub fn searching(self, kind: usize) -> Context {
        Context {
            candidate: Some(kind),
            in_search: true,
            rounds: self.rounds * 4,
            ..self
        }
    }
}

/// The declarations so far, and the dice.
pub struct Generator {
    pub dice: Dice,
    pub theme: Theme,
    pub arcade: Option<super::arcade::Arcade>,
    pub state: Fields,
    pub vars: Fields,
    pub arrays: Fields,
    pub table_count: usize,
    pub path_count: usize,
    pub grids: Vec<[i64; 2]>,
    pub kinds: Vec<Fields>,
    pub scripts: Vec<Signature>,
    pub scene_count: usize,
    pub has_art: bool,
    /// Positions then have 16 bits.
    pub is_in_worlds: bool,
    pub has_sound: bool,
    /// Lengths of arrays, then of tables.
    pub lengths: Vec<i64>,
    /// Variables that only the `while` loop they limit may change.
    pub counters: usize,
    /// Actions that this game never uses. Leaving many out makes the rest meet more often, and
    /// exercises a runtime that links only what is used.
    pub shunned: Vec<&'static str>,
    /// Actions left to write before the current list is wound up.
    pub fuel: i64,
    /// Percent of arguments that are constants, which the compiler treats specially.
    pub constants: usize,
    /// Picks each kind's habit, in a game of squads.
    pub habits: usize,
    /// Objects keep near this point, so that they meet.
    centre: [i64; 2],
}

pub fn game(seed: u64) -> Json {
    let mut generator = Generator::new(seed);
    let is_in_worlds = super::worlds::is_in_worlds(seed);
    // A world has nowhere to draw, and `worlds::scrolling` checks its pictures.
    generator.has_art &= !is_in_worlds;
    generator.is_in_worlds = is_in_worlds;
    let mut game = json!({"format": 1});
    generator.declare_data(&mut game);
    generator.declare_kinds(&mut game);
    generator.declare_art_and_sound(&mut game);
    if seed % 3 == 2 {
        generator.declare_arcade(&mut game);
    }
    generator.write_scripts(&mut game);
    generator.declare_theme(&mut game);
    generator.write_scenes(&mut game);
    for counter in 0..generator.counters {
        game["vars"][format!("w{counter}")] = json!({"type": "u8"});
    }
    if is_in_worlds {
        super::worlds::add_to(&mut game, &mut generator.dice);
        return game;
    }
    if generator.dice.percent(15) {
        return super::names::make_awkward(&game, &mut generator.dice);
    }
    game
}

impl Generator {
    fn new(seed: u64) -> Generator {
        let mut dice = Dice::new(seed);
        let shun = dice.pick(&[0, 20, 50, 70]);
        let actions = super::actions::ACTIONS.iter().map(|action| action.0);
        let theme = Theme::of(seed);
        let fewest_kinds = if theme == Theme::Sprawl { 9 } else { 1 };
        Generator {
            theme,
            arcade: None,
            shunned: actions
                .filter(|&name| dice.percent(shun) && name != "set")
                .collect(),
            state: Vec::new(),
            vars: Vec::new(),
            arrays: Vec::new(),
            table_count: dice.below(3),
            path_count: dice.below(3),
            grids: Vec::new(),
            kinds: vec![Vec::new(); fewest_kinds + dice.below(4)],
            scripts: Vec::new(),
            scene_count: dice.pick(&[1, 1, 2, 3]),
            has_art: dice.percent(45),
            is_in_worlds: false,
            has_sound: dice.percent(8),
            lengths: Vec::new(),
            counters: 0,
            fuel: 0,
            constants: dice.pick(&[20, 50, 50, 80, 95]),
            habits: dice.below(100),
            centre: [0; 2].map(|_| dice.pick(&[4, 60, 128, 200, 250])),
            dice,
        }
    }

    pub fn coordinate(&mut self, axis: usize) -> i64 {
        if self.dice.percent(20) {
            return self.dice.edgy(0, 255);
        }
        (self.centre[axis] + self.dice.between(-12, 12)).clamp(0, 255)
    }

    pub fn point(&mut self) -> Json {
        json!([self.coordinate(0), self.coordinate(1)])
    }

    fn fields(&mut self, prefix: &str, count: usize, references: usize) -> Fields {
        let field = |index| {
            let ty = match self.dice.percent(references) {
                true => Type::Ref(self.dice.below(self.kinds.len())),
                false => self.dice.pick(&INTEGERS),
            };
            (format!("{prefix}{index}"), ty)
        };
        (0..count).map(field).collect()
    }

    fn declarations(&mut self, fields: &Fields) -> Json {
        let mut declared = json!({});
        for (name, ty) in fields {
            declared[name] = json!({"type": ty.json()});
            if let Some((min, max)) = ty.range().filter(|_| self.dice.percent(70)) {
                declared[name]["init"] = json!(self.dice.edgy(min, max));
            }
        }
        declared
    }

    fn declare_data(&mut self, game: &mut Json) {
        let counts = [
            self.dice.below(4),
            1 + self.dice.below(7),
            self.dice.below(3),
        ];
        self.state = self.fields("s", counts[0], 0);
        self.vars = self.fields("v", counts[1], 25);
        self.arrays = self.fields("r", counts[2], 0);
        game["state"] = self.declarations(&self.state.clone());
        game["vars"] = self.declarations(&self.vars.clone());
        game["arrays"] = self.declarations(&self.arrays.clone());
        for (index, (name, _)) in self.arrays.iter().enumerate() {
            let longest = if index == 0 { 256 } else { 9 };
            self.lengths
                .push(self.dice.pick(&[1, 2, 3, 4, 5, 7, 8, 16, 33, longest]));
            game["arrays"][name]["len"] = json!(self.lengths[index]);
        }
        for table in 0..self.table_count {
            let (min, max) = self.dice.pick(&INTEGERS).range().unwrap();
            let len = self.dice.pick(&[1, 2, 3, 4, 8, 9, 20, 256]);
            self.lengths.push(len);
            game["tables"][format!("t{table}")] =
                (0..len).map(|_| self.dice.edgy(min, max)).collect();
        }
        for path in 0..self.path_count {
            let mut points = vec![self.point()];
            for _ in 0..self.dice.below(5) {
                let (last, mut next) = (&points[points.len() - 1], self.point());
                // A leg may be straight, or have no length.
                for axis in [0, 1] {
                    if self.dice.percent(40) {
                        next[axis] = last[axis].clone();
                    }
                }
                points.push(next);
            }
            game["paths"][format!("p{path}")] = points.into();
        }
        for grid in 0..self.dice.pick(&[0, 0, 1, 1, 2]) {
            let sides = [1, 2, 3, 4, 5, 8, 9, if grid == 0 { 16 } else { 3 }];
            let [width, height] = [0; 2].map(|_| self.dice.pick(&sides));
            self.grids.push([width, height]);
            game["grids"][format!("g{grid}")] = json!({"width": width, "height": height});
        }
    }

    fn declare_kinds(&mut self, game: &mut Json) {
        for kind in 0..self.kinds.len() {
            let count = self.dice.below(6);
            let attrs = self.fields("a", count, 25);
            let most = if kind == 0 { 14 } else { 4 };
            let mut declared = json!({
                "max": self.dice.pick(&[1, 1, 2, 2, 3, 3, 4, 6, most]),
                "attrs": self.declarations(&attrs),
            });
            if matches!(self.theme, Theme::Crowd | Theme::Squads) && kind < 2 {
                declared["max"] = json!(self.dice.pick(&[7, 8, 9, 12, 16, 17, 24, 32]) >> kind);
            }
            if self.dice.percent(80) {
                declared["hitbox"] =
                    json!([0; 2].map(|_| self.dice.pick(&[1, 4, 8, 8, 16, 16, 17, 40, 129, 256])));
            }
            game["kinds"][kind_name(kind)] = declared;
            self.kinds[kind] = attrs;
        }
        let rules = self.dice.pick(&[0, 0, 1, 1, 2, 3]) + u8::from(self.theme == Theme::Crowd);
        let rules = (0..rules).map(|_| self.collision_rule());
        game["collisions"] = rules.collect();
    }

    fn collision_rule(&mut self) -> Json {
        let between = [0; 2].map(|_| self.dice.below(self.kinds.len()));
        let effect = if self.dice.percent(25) {
            "despawn_both"
        } else {
            "report"
        };
        let mut rule = json!({"between": between.map(kind_name), "effect": effect});
        if effect == "report" && self.dice.percent(80) {
            rule["hit"] = json!([0, 1].map(|side| {
                let fits = |(_, ty): &&(String, Type)| *ty == Type::Ref(between[1 - side]);
                self.dice
                    .pick_from(self.kinds[between[side]].iter().filter(fits))
                    .map(|attr| &attr.0)
            }));
        }
        rule
    }

    fn declare_art_and_sound(&mut self, game: &mut Json) {
        if self.has_sound {
            game["music"] = json!({"tune": crate::both::song()});
            game["sounds"] = json!({"blip": crate::both::sound()});
        }
        if !self.has_art {
            return;
        }
        game["settings"] =
            json!({"tall_sprites": self.dice.percent(30), "rotate_excess_sprites": true});
        for sheet in &SHEETS {
            let mut declared = json!({"image": sheet.file(), "frame": sheet.frame});
            if self.dice.percent(40) {
                declared["origin"] = json!(sheet.frame.map(|side| self.dice.below(side)));
            }
            for flip in ["flip_x", "flip_y"] {
                declared[flip] = json!(self.dice.percent(20));
            }
            if sheet.frames % 2 == 0 && self.dice.percent(40) {
                declared["animation"] = json!({"frames": 2, "ticks": self.dice.between(1, 5)});
            }
            game["sheets"][sheet.name] = declared;
        }
        for tileset in &TILESETS {
            game["tilesets"][tileset.name] =
                json!({"image": tileset.file(), "frame": tileset.frame});
        }
        game["tilesets"]["font"]["chars"] = json!(FONT);
        for kind in 0..self.kinds.len() {
            let declared = &mut game["kinds"][kind_name(kind)];
            if self.dice.percent(60) {
                let choices = if self.theme == Theme::Squads {
                    2
                } else {
                    SHEETS.len()
                };
                declared["sprite"] = json!(self.dice.pick(&SHEETS[..choices]).name);
            }
            if declared["max"] == 1 && self.dice.percent(30) {
                declared["never_flickers"] = json!(true);
            }
        }
    }

    fn write_scripts(&mut self, game: &mut Json) {
        for _ in 0..self.dice.pick(&[0, 0, 1, 2, 3, 4]) {
            let count = self.dice.below(4);
            let signature = Signature {
                kind: self
                    .dice
                    .percent(50)
                    .then(|| self.dice.below(self.kinds.len())),
                args: self.fields("n", count, 25),
                instant: self.dice.percent(35),
            };
            self.scripts.push(signature);
        }
        for (index, script) in self.scripts.clone().into_iter().enumerate() {
            self.fuel = self.dice.between(2, 10);
            let context = Context {
                script: Some(index),
                in_search: script.instant,
                rounds: 8,
                depth: 1,
                ..Context::of(script.kind)
            };
            let args: Map<_, _> = script
                .args
                .iter()
                .map(|(name, ty)| (name.clone(), ty.json()))
                .collect();
            let mut declared = json!({"args": args, "actions": self.actions(context)});
            if let Some(kind) = script.kind {
                declared["kind"] = json!(kind_name(kind));
            }
            game["scripts"][format!("f{index}")] = declared;
        }
    }

    fn write_scenes(&mut self, game: &mut Json) {
        let scenes: Vec<_> = (0..self.scene_count)
            .map(|index| self.scene(index, game))
            .collect();
        game["scenes"] = scenes.into();
        for outcome in ["on_won", "on_lost"] {
            if self.dice.percent(60) {
                game[outcome] = json!(format!("c{}", self.dice.below(self.scene_count)));
            }
        }
    }

    fn scene(&mut self, index: usize, game: &Json) -> Json {
        let mut scene = json!({"name": format!("c{index}"), "fade": self.dice.percent(10)});
        if self.has_art {
            scene["background"] = json!("background.png");
        }
        self.pin_palettes(&mut scene);
        for (grid, [width, height]) in self.grids.clone().into_iter().enumerate() {
            if self.dice.percent(60) {
                let mut row = || -> String {
                    (0..width)
                        .map(|_| self.dice.pick(b"00000000112389eF") as char)
                        .collect()
                };
                scene["grids"][format!("g{grid}")] = (0..height).map(|_| row()).collect();
            }
        }
        if self.theme == Theme::Squads {
            scene["objects"] = self.squads(game).into();
            return scene;
        }
        let (mut objects, mut placed) = (Vec::new(), vec![0; self.kinds.len()]);
        let count = match self.theme {
            Theme::Bare => self.dice.below(3),
            Theme::Sprawl => 12,
            _ => self.dice.pick(&[1, 2, 3, 4, 5, 6, 9]),
        };
        for _ in 0..count {
            let kind = self.dice.below(self.kinds.len());
            if Some(placed[kind]) != game["kinds"][kind_name(kind)]["max"].as_u64() {
                placed[kind] += 1;
                self.fuel = if objects.len() < 3 && self.theme == Theme::None {
                    self.dice.between(4, 24)
                } else if self.theme == Theme::Bare {
                    1
                } else {
                    self.dice.between(0, 5)
                };
                objects.push(self.placed(kind));
            }
        }
        self.add_theme(&mut objects);
        scene["objects"] = objects.into();
        scene
    }

    fn placed(&mut self, kind: usize) -> Json {
        let mut placed = json!({"kind": kind_name(kind), "at": self.point()});
        for (name, ty) in &self.kinds[kind] {
            if let Some((min, max)) = ty.range().filter(|_| self.dice.percent(30)) {
                placed["with"][name] = json!(self.dice.edgy(min, max));
            }
        }
        let holders = self.vars.iter().filter(|var| var.1 == Type::Ref(kind));
        if let Some((var, _)) = self.dice.pick_from(holders) {
            placed["into"] = json!(var);
        }
        placed["actions"] = self.queue(Context::of(Some(kind))).into();
        placed
    }
}
