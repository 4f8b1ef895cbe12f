//! What some games add to their random scripts, to reach what those seldom do.

use super::declare::{Context, Generator, Type, kind_name};
use serde_json::{Value as Json, json};

const RESULTS: usize = 14;
const SAMPLES: i64 = 16;
const SEARCHES: usize = 4;
const FILLERS: usize = 90;

#[derive(Clone, Copy, PartialEq)]
pub enum Theme {
    None,
    /// Deep expressions, worked out every frame from awkward values, each into its own item.
    Arithmetic,
    /// Full pools, spread over the screen, colliding and searched.
    Crowd,
    /// A handful of actions, so that the runtime is linked with nearly everything left out.
    Bare,
    /// Over eight kinds, and more variables than zero page holds.
    Sprawl,
    /// Rows of objects that each do one simple thing, for which the compiler has special loops.
    Squads,
}

impl Theme {
    pub fn of(seed: u64) -> Theme {
        match seed % 11 {
            2 | 6 => Theme::Squads,
            1 => Theme::Bare,
            8 => Theme::Sprawl,
            3 => Theme::Arithmetic,
            5 => Theme::Crowd,
            _ => Theme::None,
        }
    }
}

impl Generator {
    pub fn declare_theme(&mut self, game: &mut Json) {
        if !matches!(self.theme, Theme::None | Theme::Bare | Theme::Squads) {
            game["kinds"]["driver"] = json!({"max": 1});
        }
        for filler in (0..FILLERS).filter(|_| self.theme == Theme::Sprawl) {
            game["vars"][format!("z{filler}")] = json!({"type": "u16"});
        }
        if self.theme == Theme::Crowd {
            game["arrays"]["seen"] = json!({"type": "u8", "len": SEARCHES});
        }
        if self.theme != Theme::Arithmetic {
            return;
        }
        for ty in ["u8", "i16"] {
            game["arrays"][ty] = json!({"type": ty, "len": RESULTS});
        }
        for (name, ty) in self.vars.clone() {
            if let Some((min, max)) = ty.range() {
                game["tables"][format!("for {name}")] =
                    (0..SAMPLES).map(|_| self.dice.edgy(min, max)).collect();
            }
        }
    }

    pub fn add_theme(&mut self, objects: &mut Vec<Json>) {
        let mut round = match self.theme {
            Theme::None | Theme::Bare | Theme::Squads => return,
            Theme::Sprawl => vec![mention_fillers()],
            Theme::Arithmetic => self.calculations(),
            Theme::Crowd => [self.waves(), self.searches()].concat(),
        };
        round.push(json!({"wait_frames": 1}));
        let at = self.dice.below(objects.len() + 1);
        objects.insert(at, json!({"kind": "driver", "actions": [{"loop": round}]}));
    }

    fn calculations(&mut self) -> Vec<Json> {
        let integers = self
            .vars
            .iter()
            .filter(|var| matches!(var.1, Type::Int(..)));
        let sample = |(name, _): &(String, Type)| {
            let value =
                json!({"table": {"table": format!("for {name}"), "index": {"random": SAMPLES}}});
            json!({"set": {"place": {"var": name}, "value": value}})
        };
        let mut actions: Vec<_> = integers.map(sample).collect();
        for index in 0..RESULTS / self.scene_count {
            let depth = self.dice.pick(&[1, 1, 2, 2, 3]);
            let value = self.varying(Context::of(None), depth).0;
            // Storing saturates, which would hide most of a large value.
            let value = match self.dice.below(6) {
                0 => json!({"rem": [value, 251]}),
                1 => json!({"bit_and": [value, self.dice.pick(&[15, 255, 32_767])]}),
                2 => json!({"shr": [value, 8]}),
                _ => value,
            };
            let array = self.dice.pick(&["u8", "i16", "i16"]);
            let place = json!({"item": {"array": array, "index": index}});
            actions.push(json!({"set": {"place": place, "value": value}}));
        }
        actions
    }

    fn searches(&mut self) -> Vec<Json> {
        let wander = |axis| json!({"set": {"place": axis, "value": {"random": 128}}});
        let mut actions = vec![wander("x"), wander("y")];
        for index in 0..SEARCHES {
            let kind = self.dice.below(self.kinds.len().min(2));
            let value = match index {
                0 => json!({"count": self.search(Context::of(None), kind, 0)}),
                _ => json!({"of": [self.best(Context::of(None), kind, 0), "x"]}),
            };
            let place = json!({"item": {"array": "seen", "index": index}});
            actions.push(json!({"set": {"place": place, "value": value}}));
        }
        actions
    }

    fn waves(&mut self) -> Vec<Json> {
        let kinds = self.kinds.len().min(2);
        let wave = |kind| {
            let spread = self.dice.pick(&[48, 128, 256]);
            let anywhere = json!({"random": spread});
            self.fuel = self.dice.between(1, 5);
            let mut actions = self.actions(Context {
                depth: 1,
                ..Context::of(Some(kind))
            });
            let frames = self.dice.between(1, 30);
            let roam = json!({"move_to": {"x": anywhere, "y": anywhere, "frames": frames}});
            actions.insert(self.dice.below(actions.len() + 1), roam);
            let actions = match self.dice.percent(50) {
                true => json!([{"loop": actions}]),
                false => json!([{"sequence": actions}, "despawn"]),
            };
            let at = [&anywhere, &anywhere];
            let spawn = json!({"spawn": {"kind": kind_name(kind), "at": at, "actions": actions}});
            json!({"repeat": {"times": self.dice.between(1, 4), "actions": [spawn]}})
        };
        (0..kinds).map(wave).collect()
    }
}

/// Never runs, but the variables that are named most get zero page.
fn mention_fillers() -> Json {
    let mention = |filler| {
        let var = json!({"var": format!("z{filler}")});
        let twice = json!({"max": [var, var]});
        json!({"set": {"place": var, "value": {"max": [twice, twice]}}})
    };
    let then: Vec<_> = (0..FILLERS).map(mention).collect();
    json!({"if": {"cond": {"lt": [1, 0]}, "then": then}})
}
