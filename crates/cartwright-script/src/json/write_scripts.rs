//! Writes actions, values and conditions.

use super::layout::{Json, list, object, unless};
use super::words::*;
use crate::Buttons;
use crate::model::*;

fn tagged(name: &'static str, body: impl Into<Json>) -> Json {
    Json::Object(vec![(name.into(), body.into())])
}

pub fn named<'a, T>(items: &'a Named<T>, write: impl Fn(&'a T) -> Json) -> Json {
    Json::Object(
        items
            .iter()
            .map(|(name, item)| (name.clone().into(), write(item)))
            .collect(),
    )
}

/// The fields of two objects.
fn joined(first: Json, second: Json) -> Json {
    let fields = [first, second].into_iter().flat_map(|json| match json {
        Json::Object(fields) => fields,
        _ => Vec::new(),
    });
    Json::Object(fields.collect())
}

impl From<&Action> for Json {
    fn from(action: &Action) -> Json {
        step(&action.step)
    }
}

fn step(step: &Step) -> Json {
    match step {
        Step::WaitFrames(frames) => tagged("wait_frames", frames),
        Step::WaitUntil(cond) => tagged("wait_until", cond),
        Step::MoveTo { x, y, frames } => {
            tagged("move_to", object! {"x": x, "y": y, "frames": frames})
        }
        Step::MoveBy { x, y, frames } => {
            tagged("move_by", object! {"x": x, "y": y, "frames": frames})
        }
        Step::Tween { field, by, frames } => tagged(
            "tween",
            joined(
                changed(&Place::Own(field.clone())),
                object! {"by": by, "frames": frames},
            ),
        ),
        Step::Follow { path, pace } => {
            tagged("follow", joined(object! {"path": path}, pace.into()))
        }
        Step::MoveToward { x, y, pace } => {
            tagged("move_toward", joined(object! {"x": x, "y": y}, pace.into()))
        }
        Step::Home { target, pace } => {
            tagged("home", joined(object! {"target": target}, pace.into()))
        }
        Step::Flood(Flood {
            grid,
            from,
            below,
            steer,
        }) => tagged(
            "flood",
            object! {"grid": grid, "from": list(from), "below": below, "steer": unless(steer, true)},
        ),
        Step::Set { place, value } => {
            tagged("set", joined(changed(place), object! {"value": value}))
        }
        Step::Add { place, value } => {
            tagged("add", joined(changed(place), object! {"value": value}))
        }
        Step::Seed(value) => tagged("seed", value),
        Step::Spawn(spawn) => tagged("spawn", &**spawn),
        Step::Despawn => "despawn".into(),
        Step::TriggerStateChange(change) => tagged("trigger_state_change", change),
        Step::Sequence(actions) => tagged("sequence", list(actions)),
        Step::Loop(actions) => tagged("loop", list(actions)),
        Step::Parallel(actions) => tagged("parallel", list(actions)),
        Step::Race(actions) => tagged("race", list(actions)),
        Step::Repeat { times, actions } => {
            tagged("repeat", object! {"times": times, "actions": list(actions)})
        }
        Step::While { cond, actions } => {
            tagged("while", object! {"cond": cond, "actions": list(actions)})
        }
        Step::If {
            cond,
            then,
            otherwise,
        } => tagged(
            "if",
            object! {"cond": cond, "then": list(then), "else": list(otherwise).unless_empty()},
        ),
        Step::Match {
            value,
            cases,
            otherwise,
        } => tagged(
            "match",
            object! {"value": value, "cases": list(cases), "else": list(otherwise).unless_empty()},
        ),
        Step::ForEach { search, actions } => tagged(
            "for_each",
            joined(search.into(), object! {"actions": list(actions)}),
        ),
        Step::Call { script, args } => tagged(
            "call",
            object! {"script": script, "args": list(args).unless_empty()},
        ),
        Step::Pause(kinds) => tagged("pause", list(kinds)),
        Step::Resume(kinds) => tagged("resume", list(kinds)),
        Step::EnterScene(scene) => tagged("enter_scene", scene),
        Step::Show { sheet, frame } => tagged(
            "show",
            object! {"sheet": sheet, "frame": unless(frame, Value::Int(0))},
        ),
        Step::Hide => "hide".into(),
        Step::Draw {
            tileset,
            frame,
            at,
            count,
        } => {
            let count = unless(count, Value::Int(1));
            tagged(
                "draw",
                object! {"tileset": tileset, "frame": frame, "at": list(at), "count": count},
            )
        }
        Step::Text { font, text, at } => {
            tagged("text", object! {"font": font, "text": text, "at": list(at)})
        }
        Step::Number {
            font,
            value,
            at,
            digits,
            zeros,
        } => {
            let (at, zeros) = (list(at), unless(zeros, false));
            tagged(
                "number",
                object! {"font": font, "value": value, "at": at, "digits": digits, "zeros": zeros},
            )
        }
        Step::Recolor { layer, from, to } => tagged(
            "recolor",
            object! {"layer": word_for(&LAYERS, layer), "from": from, "to": to},
        ),
        Step::PlayMusic(music) => tagged("play_music", music),
        Step::StopMusic => "stop_music".into(),
        Step::PlaySound(sound) => tagged("play_sound", sound),
    }
}

fn changed(place: &Place) -> Json {
    match place {
        Place::Own(Field::Attr(name)) => tagged("attr", name),
        _ => tagged("place", place),
    }
}

impl From<&Case> for Json {
    fn from(case: &Case) -> Json {
        object! {"is": list(&case.is), "actions": list(&case.actions)}
    }
}

impl From<&Spawn> for Json {
    fn from(spawn: &Spawn) -> Json {
        object! {
            "kind": &spawn.kind,
            "at": spawn.at.as_ref().map(list),
            "with": named(&spawn.with, Json::from).unless_empty(),
            "into": spawn.into.as_ref(),
            "actions": list(&spawn.actions).unless_empty(),
        }
    }
}

impl From<&Pace> for Json {
    fn from(pace: &Pace) -> Json {
        let speed = match &pace.speed {
            Speed::Fixed(speed) => speed.into(),
            Speed::Attr(name) => tagged("attr", name),
        };
        object! {"speed": speed, "progress": pace.progress.as_ref()}
    }
}

impl From<&Change> for Json {
    fn from(change: &Change) -> Json {
        match change {
            Change::Add { state, value } => tagged("add", object! {"state": state, "value": value}),
            Change::Set { state, value } => tagged("set", object! {"state": state, "value": value}),
            Change::GameOver(outcome) => tagged("game_over", word_for(&OUTCOMES, outcome)),
        }
    }
}

impl From<&Value> for Json {
    fn from(value: &Value) -> Json {
        match value {
            Value::Int(number) => number.into(),
            Value::Read(place) => place.into(),
            Value::State(name) => tagged("state", name),
            Value::Arg(name) => tagged("arg", name),
            Value::Frame => "frame".into(),
            Value::Random(below) => tagged("random", &**below),
            Value::Table { table, index } => {
                tagged("table", object! {"table": table, "index": &**index})
            }
            Value::Binary(operator, left, right) => {
                tagged(word_for(&OPERATORS, operator), list([&**left, &**right]))
            }
            Value::Abs(value) => tagged("abs", &**value),
            Value::Choose {
                cond,
                then,
                otherwise,
            } => tagged(
                "choose",
                object! {"cond": &**cond, "then": &**then, "else": &**otherwise},
            ),
            Value::Count(search) => tagged("count", search),
            Value::AngleTo(target) => tagged("angle_to", &**target),
            Value::Direction(cell) => tagged("direction", cell),
            Value::Nobody => "nobody".into(),
            Value::Me => "me".into(),
            Value::Candidate => "candidate".into(),
            Value::Best { search, by } => tagged("best", joined(search.into(), object! {"by": by})),
        }
    }
}

impl From<&Place> for Json {
    fn from(place: &Place) -> Json {
        match place {
            Place::Own(field) => field.into(),
            Place::Of(object, field) => {
                tagged("of", Json::List(vec![(&**object).into(), field.into()]))
            }
            Place::Var(name) => tagged("var", name),
            Place::Item { array, index } => {
                tagged("item", object! {"array": array, "index": &**index})
            }
            Place::Cell(cell) => tagged("cell", cell),
        }
    }
}

impl From<&Field> for Json {
    fn from(field: &Field) -> Json {
        match field {
            Field::X => "x".into(),
            Field::Y => "y".into(),
            Field::Attr(name) => tagged("attr", name),
        }
    }
}

impl From<&Cell> for Json {
    fn from(cell: &Cell) -> Json {
        object! {"grid": &cell.grid, "at": list(&*cell.at)}
    }
}

impl From<&Search> for Json {
    fn from(search: &Search) -> Json {
        object! {"kind": &search.kind, "within": search.within.as_deref(), "where": search.filter.as_deref()}
    }
}

impl From<&Rank> for Json {
    fn from(rank: &Rank) -> Json {
        match rank {
            Rank::Highest(value) => tagged("highest", &**value),
            Rank::Lowest(value) => tagged("lowest", &**value),
            Rank::Nearest => "nearest".into(),
            Rank::Farthest => "farthest".into(),
        }
    }
}

impl From<&Cond> for Json {
    fn from(cond: &Cond) -> Json {
        match cond {
            Cond::Compare(comparison, left, right) => {
                tagged(word_for(&COMPARISONS, comparison), list([left, right]))
            }
            Cond::All(conds) => tagged("all", list(conds)),
            Cond::Any(conds) => tagged("any", list(conds)),
            Cond::Not(cond) => tagged("not", &**cond),
            Cond::Collided => "collided".into(),
            Cond::Exists(target) => tagged("exists", target),
            Cond::Near { target, radius } => {
                tagged("near", object! {"target": target, "radius": radius})
            }
            Cond::Reached(cell) => tagged("reached", cell),
            Cond::Input { how, pad, buttons } => {
                let down = Buttons::NAMED
                    .iter()
                    .filter(|named| buttons.intersects(named.1));
                let names = list(down.map(|named| named.0));
                tagged(
                    word_for(&PRESSES, how),
                    object! {"buttons": names, "pad": unless(pad, 1)},
                )
            }
        }
    }
}
