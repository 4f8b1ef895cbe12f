//! The objects of [`Theme::Squads`](super::themes::Theme::Squads).

use super::declare::{Context, Generator, kind_name};
use serde_json::{Value as Json, json};

/// A kind's only way to pass time.
const HABITS: [&str; 9] = [
    "wait_frames",
    "wait_frames",
    "move_to",
    "move_to",
    "move_by",
    "tween",
    "follow",
    "home",
    "wait_until",
];

impl Generator {
    pub fn squads(&mut self, game: &Json) -> Vec<Json> {
        let shunned = self.shunned.clone();
        self.shunned.extend(["spawn", "call"]);
        if self.dice.percent(60) {
            self.shunned.extend(["despawn", "pause"]);
        }
        let mut squads = Vec::new();
        for kind in 0..self.kinds.len() {
            let max = game["kinds"][kind_name(kind)]["max"].as_i64().unwrap();
            let count = self
                .dice
                .pick(&[max, max, max, max - 1, 0])
                .max(i64::from(kind == 0));
            let routines = [0; 2].map(|_| self.routine(kind));
            let member = |_| json!({"kind": kind_name(kind), "at": self.point(), "actions": self.dice.pick(&routines)});
            squads.push((0..count).map(member).collect::<Vec<_>>());
        }
        self.shunned = shunned;
        let first = self.dice.below(squads.len());
        squads.rotate_left(first);
        squads.concat()
    }

    fn routine(&mut self, kind: usize) -> Json {
        let mut round = Vec::new();
        for _ in 0..self.dice.between(1, 3) {
            round.extend(self.habit(kind));
            self.fuel = self.dice.between(1, 3);
            round.extend(self.actions(Context {
                in_search: true,
                depth: 1,
                ..Context::of(Some(kind))
            }));
        }
        if kind + 1 < self.kinds.len() && self.dice.percent(40) {
            let mut life = self.habit(kind + 1);
            life.push(json!("despawn"));
            round.push(json!({"spawn": {"kind": kind_name(kind + 1), "actions": life}}));
        }
        let main = if self.dice.percent(85) {
            json!({"loop": round})
        } else {
            json!({"sequence": round})
        };
        if self.dice.percent(75) {
            return json!([main]);
        }
        let mut branches = [main, json!({"loop": self.watch(kind)})];
        branches.rotate_left(usize::from(self.dice.percent(25)));
        json!([{self.dice.pick(&["parallel", "parallel", "race"]): branches}])
    }

    /// Actions that are sure to yield.
    fn habit(&mut self, kind: usize) -> Vec<Json> {
        let name = HABITS[(self.habits + 4 * kind) % HABITS.len()];
        let frames = self.dice.pick(&[1, 1, 2, 3, 4, 5, 8, 13, 256]);
        let context = Context::of(Some(kind));
        match name {
            "wait_frames" => vec![json!({name: frames})],
            "wait_until" => self.watch(kind),
            _ => {
                let Some(mut action) = self.named(name, context) else {
                    return vec![json!({"wait_frames": frames})];
                };
                if let Some(duration) = action[name].get_mut("frames") {
                    *duration = json!(frames);
                }
                vec![action]
            }
        }
    }

    fn watch(&mut self, kind: usize) -> Vec<Json> {
        let context = Context {
            in_search: true,
            depth: 1,
            ..Context::of(Some(kind))
        };
        self.fuel = 2;
        let mut actions = vec![json!({"wait_until": self.condition(context, 0)})];
        actions.extend(self.actions(context));
        actions.push(json!({"wait_frames": 1}));
        actions
    }
}
