//! Makes up actions.

use super::declare::{Context, Generator, Type, kind_name};
use serde_json::{Value as Json, json};

#[derive(Clone, Copy, PartialEq)]
pub enum Timing {
    Instant,
    /// Holds other actions, and may stand in a `for_each`.
    Nests,
    /// May not stand in a `for_each`.
    Slow,
}
use Timing::{Instant, Nests, Slow};

/// Every action, with how often it is chosen.
pub const ACTIONS: [(&str, usize, Timing); 40] = [
    ("wait_frames", 10, Slow),
    ("wait_until", 3, Slow),
    ("move_to", 5, Slow),
    ("move_by", 4, Slow),
    ("tween", 4, Slow),
    ("move_toward", 3, Slow),
    ("follow", 4, Slow),
    ("home", 8, Slow),
    ("flood", 5, Slow),
    ("loop", 3, Slow),
    ("parallel", 6, Slow),
    ("race", 6, Slow),
    ("for_each", 5, Slow),
    ("sequence", 1, Nests),
    ("repeat", 4, Nests),
    ("while", 3, Nests),
    ("if", 8, Nests),
    ("match", 3, Nests),
    ("call", 12, Nests),
    ("spawn", 10, Nests),
    ("set", 22, Instant),
    ("add", 12, Instant),
    ("seed", 1, Instant),
    ("fast_forward", 1, Instant),
    ("despawn", 2, Instant),
    ("trigger_state_change", 6, Instant),
    ("pause", 2, Instant),
    ("resume", 2, Instant),
    ("enter_scene", 1, Instant),
    ("show", 4, Instant),
    ("hide", 1, Instant),
    ("draw", 5, Instant),
    ("text", 2, Instant),
    ("number", 3, Instant),
    ("recolor", 2, Instant),
    ("play_music", 3, Instant),
    ("stop_music", 2, Instant),
    ("pause_music", 1, Instant),
    ("resume_music", 1, Instant),
    ("play_sound", 3, Instant),
];

const DEEPEST: usize = 5;
/// Instant loops that would go round more often than this, multiplied, are made to yield.
const MOST_ROUNDS: i64 = 40;

impl Generator {
    /// What an object starts with. Many loop, so that the game stays lively.
    pub fn queue(&mut self, context: Context) -> Vec<Json> {
        let mut queue = self.actions(context);
        while self.fuel > 0 && context.depth == 0 {
            queue.extend(self.actions(context));
        }
        if self.dice.percent(if context.depth == 0 { 65 } else { 25 }) {
            let body = queue.split_off(
                self.dice
                    .below(queue.len().div_ceil(2) + 1)
                    .min(queue.len()),
            );
            queue.push(json!({"loop": self.with_a_yield(context, body)}));
        } else if self.dice.percent(if context.depth == 0 { 15 } else { 65 }) {
            queue.push(json!("despawn"));
        }
        queue
    }

    pub fn actions(&mut self, context: Context) -> Vec<Json> {
        let count = self
            .dice
            .pick(&[0, 1, 1, 1, 2, 2, 2, 3, 3, 4])
            .min(self.fuel.max(1));
        (0..count).map(|_| self.action(context)).collect()
    }

    fn action(&mut self, context: Context) -> Json {
        self.fuel -= 1;
        if let Some(action) = self.arcade_action(context) {
            return action;
        }
        let may_nest = self.fuel > 0 && context.depth < DEEPEST;
        let total: usize = ACTIONS.iter().map(|action| action.1).sum();
        loop {
            let mut roll = self.dice.below(total);
            let chosen = ACTIONS.iter().find(|action| {
                let here = roll < action.1;
                roll = roll.saturating_sub(action.1);
                here
            });
            let &(name, _, timing) = chosen.unwrap();
            let nests = timing == Nests && name != "call"
                || ["loop", "parallel", "race", "for_each"].contains(&name);
            if self.shunned.contains(&name)
                || timing == Slow && context.in_search
                || nests && !may_nest
            {
                continue;
            }
            if let Some(action) = self.named(name, context) {
                return action;
            }
        }
    }

    /// `None` if the game has nothing for the action to act on.
    pub fn named(&mut self, name: &str, context: Context) -> Option<Json> {
        let inner = context.deeper();
        let arguments = match name {
            "wait_frames" => self.frames(context),
            "wait_until" => self.condition(context, 1),
            "move_to" => {
                json!({"x": self.position(context, 0), "y": self.position(context, 1), "frames": self.frames(context)})
            }
            "move_by" => {
                let [x, y] = [0; 2].map(|_| self.argument(context, -255, 255));
                json!({"x": x, "y": y, "frames": self.frames(context)})
            }
            "tween" => {
                let field = self.field(context.kind, None)?.0;
                let tween = json!({"by": self.argument(context, -32_768, 32_767), "frames": self.frames(context)});
                with_place(tween, field)
            }
            "move_toward" | "follow" | "home" => self.travel(name, context)?,
            "flood" => return self.flood(context),
            "loop" => {
                let body = self.actions(inner);
                self.with_a_yield(context, body).into()
            }
            "parallel" | "race" => {
                let count = self
                    .dice
                    .pick(&[usize::from(name == "race"), 1, 2, 2, 2, 2, 3, 3]);
                let child = |_| match self.dice.percent(60) {
                    true => json!({"sequence": self.actions(inner)}),
                    false => self.action(inner),
                };
                (0..count).map(child).collect()
            }
            "for_each" => {
                let kind = self.dice.below(self.kinds.len());
                let mut search = self.search(context, kind, 1);
                search["actions"] = self.actions(inner.searching(kind)).into();
                search
            }
            "sequence" => self.actions(inner).into(),
            "repeat" => self.repeat(inner)?,
            "while" => return self.while_loop(inner),
            "if" => {
                let depth = self.dice.below(3);
                let mut branch =
                    json!({"cond": self.condition(context, depth), "then": self.actions(inner)});
                if self.dice.percent(50) {
                    branch["else"] = self.actions(inner).into();
                }
                branch
            }
            "match" => self.match_cases(inner),
            "call" => self.call(context)?,
            "spawn" => self.spawn(context),
            "set" | "add" => self.assignment(name, context)?,
            "seed" => self.argument(context, 0, 65_535),
            "fast_forward" => self.argument(context, 1, 8),
            "despawn" => return Some(self.sometimes(context, json!(name), 50)),
            "trigger_state_change" if self.dice.percent(10) => {
                let game_over = json!({name: {"game_over": self.dice.pick(&["won", "lost"])}});
                return Some(self.sometimes(context, game_over, 90));
            }
            "trigger_state_change" => {
                let (state, ty) = self.dice.pick_from(self.state.clone())?;
                let how = self.dice.pick(&["set", "add"]);
                json!({how: {"state": state, "value": self.operand(how, ty, context)}})
            }
            "pause" | "resume" => return self.pause(name, context),
            "enter_scene" => {
                let enter = json!({name: format!("c{}", self.dice.below(self.scene_count))});
                return Some(self.sometimes(context, enter, 90));
            }
            "play_music" => json!(self.has_sound.then_some("tune")?),
            "play_sound" => json!(self.has_sound.then_some("blip")?),
            "stop_music" | "pause_music" | "resume_music" => {
                return self.has_sound.then(|| json!(name));
            }
            _ if !self.has_art => return None,
            "hide" => return Some(json!(name)),
            _ => self.picture(name, context),
        };
        Some(json!({name: arguments}))
    }

    /// Usually makes an action that would cut the game short happen only now and then.
    fn sometimes(&mut self, context: Context, action: Json, chance: usize) -> Json {
        if !self.dice.percent(chance) {
            return action;
        }
        let cond = match self.dice.percent(70) {
            true => json!({"eq": [{"random": 5}, 0]}),
            false => self.condition(context, 0),
        };
        json!({"if": {"cond": cond, "then": [action]}})
    }

    fn frames(&mut self, context: Context) -> Json {
        match (self.dice.percent(self.constants), self.dice.percent(92)) {
            (true, true) => json!(self.dice.pick(&[0, 1, 1, 1, 2, 2, 3, 3, 4, 5, 7, 12])),
            (true, false) => json!(self.dice.pick(&[30, 255, 256, 257, 258, 300, 1000, 65_535])),
            (false, true) => self.at_most(context, 6),
            (false, false) => self.argument(context, 0, 65_535),
        }
    }

    fn with_a_yield(&mut self, context: Context, mut body: Vec<Json>) -> Vec<Json> {
        let frames = match self.dice.percent(self.constants) {
            true => json!(self.dice.pick(&[1, 1, 1, 2, 3, 5])),
            false => json!({"max": [self.at_most(context, 3), 1]}),
        };
        let yields = match self.dice.percent(80) {
            true => json!({"wait_frames": frames}),
            false => {
                json!({"move_to": {"x": self.position(context, 0), "y": self.position(context, 1), "frames": frames}})
            }
        };
        let at = if self.dice.percent(60) {
            body.len()
        } else {
            self.dice.below(body.len() + 1)
        };
        body.insert(at, yields);
        body
    }

    pub fn attr_of(&mut self, context: Context, fits: impl Fn(Type) -> bool) -> Option<String> {
        let attrs = self.kinds[context.kind?].iter().filter(|attr| fits(attr.1));
        self.dice.pick_from(attrs).map(|attr| attr.0.clone())
    }

    fn travel(&mut self, name: &str, context: Context) -> Option<Json> {
        let mut travel = match name {
            "follow" => json!({"path": format!("p{}", self.dice.pick_from(0..self.path_count)?)}),
            "home" => json!({"target": self.attr_of(context, |ty| ty.range().is_none())?}),
            _ => json!({"x": self.position(context, 0), "y": self.position(context, 1)}),
        };
        travel["speed"] = match self.attr_of(context, |ty| ty.range() == Some((0, 255))) {
            Some(attr) if self.dice.percent(40) => json!({"attr": attr}),
            _ => json!(
                self.dice
                    .pick(&[0, 5, 15, 16, 17, 24, 32, 40, 77, 100, 128, 200, 241, 255])
            ),
        };
        let unsigned = self.attr_of(context, |ty| matches!(ty, Type::Int(_, 0, _)));
        if let Some(attr) = unsigned.filter(|_| self.dice.percent(50)) {
            travel["progress"] = json!(attr);
        }
        Some(travel)
    }

    /// Directions and marks are not in a snapshot, so a flood is often watched by reading them.
    fn flood(&mut self, context: Context) -> Option<Json> {
        let cell = self.cell(context, 0)?;
        let usual = self.dice.pick(&[0, 1, 1, 2, 3, 9, 15, 16]);
        let below = self.constant_or_expression(context, usual, 16);
        let flood = json!({"flood": {"grid": cell["grid"], "from": cell["at"], "below": below, "steer": self.dice.percent(75)}});
        let Some((place, _)) = self
            .place(context, 0, None)
            .filter(|_| self.dice.percent(70))
        else {
            return Some(flood);
        };
        let [width, height] = self.grids[usize::from(cell["grid"] == "g1")];
        let cell = json!({"grid": cell["grid"], "at": [{"random": width}, {"random": height}]});
        let mark = json!({"choose": {"cond": {"reached": cell}, "then": 5, "else": 0}});
        let watch = json!({"set": {"place": place, "value": {"add": [mark, {"direction": cell}]}}});
        Some(json!({"sequence": [{"race": [flood, {"loop": [watch, {"wait_frames": 1}]}]}, watch]}))
    }

    fn repeat(&mut self, context: Context) -> Option<Json> {
        if context.rounds == 1 && self.dice.percent(6) {
            let body =
                json!({"add": with_place(json!({"value": 1}), self.place(context, 0, None)?.0)});
            return Some(json!({"times": self.dice.pick(&[255, 256, 257]), "actions": [body]}));
        }
        if context.rounds * 4 > MOST_ROUNDS || self.dice.percent(20) {
            let body = (!context.in_search).then(|| self.actions(context))?;
            return Some(
                json!({"times": self.argument(context, 0, 65_535), "actions": self.with_a_yield(context, body)}),
            );
        }
        let times = match self.dice.percent(self.constants) {
            true => json!(self.dice.below(5)),
            false => self.at_most(context, 4),
        };
        Some(
            json!({"times": times, "actions": self.actions(Context { rounds: context.rounds * 4, ..context })}),
        )
    }

    fn while_loop(&mut self, context: Context) -> Option<Json> {
        let cond = self.condition(context, 1);
        if context.rounds * 4 > MOST_ROUNDS || self.dice.percent(40) {
            let body = (!context.in_search).then(|| self.actions(context))?;
            return Some(
                json!({"while": {"cond": cond, "actions": self.with_a_yield(context, body)}}),
            );
        }
        let counter = json!({"var": format!("w{}", self.counters)});
        self.counters += 1;
        let limit = json!({"lt": [counter, self.dice.between(1, 4)]});
        let cond = if self.dice.percent(50) {
            limit
        } else {
            json!({"all": [limit, cond]})
        };
        let mut body = self.actions(Context {
            rounds: context.rounds * 4,
            ..context
        });
        body.push(json!({"add": {"place": counter, "value": 1}}));
        Some(
            json!({"sequence": [{"set": {"place": counter, "value": 0}}, {"while": {"cond": cond, "actions": body}}]}),
        )
    }

    fn match_cases(&mut self, context: Context) -> Json {
        let (small, scale) = (
            self.at_most(context, 4),
            self.dice.pick(&[1, 1, 1, 1, 64, 256, -1, 65_536]),
        );
        let value = match scale {
            1 if self.dice.percent(30) => self.argument(context, 0, 255),
            1 => small,
            _ => json!({"mul": [{"max": [small, -4]}, scale]}),
        };
        let mut unused: Vec<i64> = (-1..=5).map(|value| value * scale).collect();
        let mut cases = Vec::new();
        for _ in 0..self.dice.pick(&[0, 1, 1, 2, 2, 3, 3]) {
            let is: Vec<_> = (0..self.dice.pick(&[0, 1, 1, 1, 2, 2]))
                .map(|_| unused.remove(self.dice.below(unused.len())))
                .collect();
            cases.push(json!({"is": is, "actions": self.actions(context)}));
        }
        json!({"value": value, "cases": cases, "else": self.actions(context)})
    }

    fn call(&mut self, context: Context) -> Option<Json> {
        let earlier = self.scripts[..context.script.unwrap_or(self.scripts.len())]
            .iter()
            .enumerate();
        let callable = earlier.filter(|(_, script)| {
            (script.kind.is_none() || script.kind == context.kind)
                && (script.instant || !context.in_search)
        });
        let (index, script) = self.dice.pick_from(callable)?;
        let args = script.args.clone();
        let args: Vec<_> = args
            .iter()
            .map(|arg| self.operand("set", arg.1, context))
            .collect();
        Some(json!({"script": format!("f{index}"), "args": args}))
    }

    /// A value to `"set"` or `"add"` to something of this type.
    fn operand(&mut self, how: &str, ty: Type, context: Context) -> Json {
        match ty {
            Type::Ref(kind) => self.reference(context, kind, 1),
            Type::Int(_, min, max) if how == "set" => self.argument(context, min, max),
            Type::Int(..) if self.dice.percent(10) => {
                json!({"sub": [0, self.varying(context, 0).0]})
            }
            Type::Int(..) if self.dice.percent(15) => self.argument(context, -65_535, 65_535),
            Type::Int(_, _, max) => self.argument(context, -max / 4, max / 4),
        }
    }

    fn assignment(&mut self, how: &str, context: Context) -> Option<Json> {
        let wanted =
            (how == "set" && self.dice.percent(45)).then(|| self.dice.below(self.kinds.len()));
        let depth = self.dice.pick(&[0, 1, 1, 2]);
        let (place, ty) = self.place(context, depth, wanted)?;
        Some(with_place(
            json!({"value": self.operand(how, ty, context)}),
            place,
        ))
    }

    fn spawn(&mut self, context: Context) -> Json {
        let kind = self.dice.below(self.kinds.len());
        let mut spawn = json!({"kind": kind_name(kind)});
        if self.dice.percent(60) {
            spawn["at"] = json!([self.position(context, 0), self.position(context, 1)]);
        }
        for (attr, ty) in self.kinds[kind].clone() {
            if self.dice.percent(35) {
                spawn["with"][attr] = self.operand("set", ty, context);
            }
        }
        if let Some((place, _)) = (0..2).find_map(|_| self.place(context, 1, Some(kind))) {
            spawn["into"] = place;
        }
        if self.dice.percent(90) {
            spawn["actions"] = self
                .queue(Context {
                    depth: context.depth + 1,
                    ..Context::of(Some(kind))
                })
                .into();
        }
        spawn
    }

    /// Most pauses are of other kinds and are undone, or the game would freeze.
    fn pause(&mut self, name: &str, context: Context) -> Option<Json> {
        let spares_itself = self.dice.percent(85);
        let kinds = (0..self.kinds.len()).filter(|&kind| {
            self.dice.percent(60) && !(spares_itself && context.kind == Some(kind))
        });
        let kinds: Vec<_> = kinds.map(kind_name).collect();
        if kinds.is_empty() && self.dice.percent(90) {
            None
        } else if name == "pause" && !context.in_search && self.dice.percent(75) {
            Some(
                json!({"sequence": [{"pause": kinds}, {"wait_frames": self.dice.below(5)}, {"resume": kinds}]}),
            )
        } else {
            Some(json!({name: kinds}))
        }
    }
}

/// Spells an attribute the short way, and any other place the long way.
fn with_place(mut action: Json, place: Json) -> Json {
    match place.get("attr") {
        Some(attr) => action["attr"] = attr.clone(),
        None => action["place"] = place,
    }
    action
}
