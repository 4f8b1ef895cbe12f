//! Reads actions.

use super::node::{Data, Fault, Fields, Node, Read};
use super::words::*;
use crate::limits::NESTING;
use crate::model::*;
use crate::walk::too_deep;
use std::sync::Arc;

pub struct Reader {
    file: Arc<str>,
    depth: std::cell::Cell<usize>,
}

pub fn unknown(node: &Node, name: &str, vocabulary: &Vocabulary) -> Fault {
    let Vocabulary {
        what,
        bare,
        with_body,
    } = vocabulary;
    let (bare, with_body) = (bare.split_whitespace(), with_body.split_whitespace());
    if bare.clone().any(|word| word == name) {
        node.at.says(format!(
            "the {what} `{name}` takes nothing: write just \"{name}\""
        ))
    } else if with_body.clone().any(|word| word == name) {
        node.at.says(format!(
            "the {what} `{name}` needs more: write {{\"{name}\": ...}}"
        ))
    } else {
        node.at.unknown(what, name, with_body.chain(bare))
    }
}

impl Reader {
    pub fn new(file: Arc<str>) -> Reader {
        Reader {
            file,
            depth: 0.into(),
        }
    }

    pub fn source(&self, node: &Node) -> Source {
        node.at.in_file(self.file.clone())
    }

    pub fn nested<T>(&self, node: &Node, read: impl FnOnce() -> Read<T>) -> Read<T> {
        if self.depth.get() == NESTING {
            return Err(node.at.fault(too_deep()));
        }
        self.depth.set(self.depth.get() + 1);
        let result = read();
        self.depth.set(self.depth.get() - 1);
        result
    }

    pub fn actions(&self, node: &Node) -> Read<Vec<Action>> {
        node.list(|item| {
            let step = self.nested(item, || self.step(item))?;
            Ok(Action {
                step,
                source: self.source(item),
            })
        })
    }

    /// Each group of actions has its own function, which keeps the frames of the recursive ones small.
    fn step(&self, node: &Node) -> Read<Step> {
        if let Data::List(_) = node.data {
            return self.actions(node).map(Step::Sequence);
        }
        let (name, body) = node.tagged("an action")?;
        let mut step = None;
        match (name, body) {
            ("despawn", None) => step = Some(Step::Despawn),
            ("hide", None) => step = Some(Step::Hide),
            ("stop_music", None) => step = Some(Step::StopMusic),
            (_, None) => {}
            (_, Some(body)) => {
                for group in [
                    Self::control,
                    Self::motion,
                    Self::change,
                    Self::presentation,
                ] {
                    if step.is_none() {
                        step = group(self, name, body)?;
                    }
                }
            }
        }
        step.ok_or_else(|| unknown(node, name, &ACTIONS))
    }

    fn control(&self, name: &str, body: &Node) -> Read<Option<Step>> {
        Ok(Some(match name {
            "sequence" => Step::Sequence(self.actions(body)?),
            "loop" => Step::Loop(self.actions(body)?),
            "parallel" => Step::Parallel(self.actions(body)?),
            "race" => Step::Race(self.actions(body)?),
            "repeat" => {
                let fields = body.fields(&["times", "actions"])?;
                Step::Repeat {
                    times: self.need(fields, "times")?,
                    actions: self.actions(fields.need("actions")?)?,
                }
            }
            "while" => {
                let fields = body.fields(&["cond", "actions"])?;
                Step::While {
                    cond: self.cond(fields.need("cond")?)?,
                    actions: self.actions(fields.need("actions")?)?,
                }
            }
            "if" => {
                let fields = body.fields(&["cond", "then", "else"])?;
                Step::If {
                    cond: self.cond(fields.need("cond")?)?,
                    then: self.actions(fields.need("then")?)?,
                    otherwise: fields.or_default("else", |node| self.actions(node))?,
                }
            }
            "match" => {
                let fields = body.fields(&["value", "cases", "else"])?;
                Step::Match {
                    value: self.need(fields, "value")?,
                    cases: fields.need("cases")?.list(|node| self.case(node))?,
                    otherwise: fields.or_default("else", |node| self.actions(node))?,
                }
            }
            "for_each" => {
                let fields = body.fields(&["kind", "within", "where", "actions"])?;
                Step::ForEach {
                    search: self.search(fields)?,
                    actions: self.actions(fields.need("actions")?)?,
                }
            }
            "spawn" => Step::Spawn(self.spawn(body)?),
            _ => return Ok(None),
        }))
    }

    fn case(&self, node: &Node) -> Read<Case> {
        let fields = node.fields(&["is", "actions"])?;
        Ok(Case {
            is: fields.need("is")?.list(Node::integer)?,
            actions: self.actions(fields.need("actions")?)?,
        })
    }

    fn spawn(&self, body: &Node) -> Read<Box<Spawn>> {
        let fields = body.fields(&["kind", "at", "with", "into", "actions"])?;
        Ok(Box::new(Spawn {
            kind: fields.need("kind")?.string()?,
            at: fields.optional("at", |node| self.pair(node))?,
            with: fields.named("with", |node| self.value(node))?,
            into: fields.optional("into", |node| self.place(node, &PLACES))?,
            actions: fields.or_default("actions", |node| self.actions(node))?,
        }))
    }

    fn motion(&self, name: &str, body: &Node) -> Read<Option<Step>> {
        Ok(Some(match name {
            "wait_frames" => Step::WaitFrames(self.value(body)?),
            "wait_until" => Step::WaitUntil(self.cond(body)?),
            "move_to" | "move_by" => {
                let fields = body.fields(&["x", "y", "frames"])?;
                let (x, y, frames) = (
                    self.need(fields, "x")?,
                    self.need(fields, "y")?,
                    self.need(fields, "frames")?,
                );
                match name {
                    "move_to" => Step::MoveTo { x, y, frames },
                    _ => Step::MoveBy { x, y, frames },
                }
            }
            "tween" | "rotate" => {
                let fields = body.fields(&["attr", "place", "by", "frames"])?;
                let Place::Own(field) = self.changed(fields)? else {
                    return Err(body
                        .at
                        .says("a tween changes only the object's own attribute, \"x\" or \"y\""));
                };
                Step::Tween {
                    field,
                    by: self.need(fields, "by")?,
                    frames: self.need(fields, "frames")?,
                }
            }
            "move_toward" => {
                let fields = body.fields(&["x", "y", "speed", "progress"])?;
                Step::MoveToward {
                    x: self.need(fields, "x")?,
                    y: self.need(fields, "y")?,
                    pace: pace(fields)?,
                }
            }
            "follow" => {
                let fields = body.fields(&["path", "speed", "progress"])?;
                Step::Follow {
                    path: fields.need("path")?.string()?,
                    pace: pace(fields)?,
                }
            }
            "home" => {
                let fields = body.fields(&["target", "speed", "progress"])?;
                Step::Home {
                    target: fields.need("target")?.string()?,
                    pace: pace(fields)?,
                }
            }
            "flood" => {
                let fields = body.fields(&["grid", "from", "below", "steer"])?;
                Step::Flood(Flood {
                    grid: fields.need("grid")?.string()?,
                    from: self.pair(fields.need("from")?)?,
                    below: self.need(fields, "below")?,
                    steer: fields.optional("steer", Node::flag)?.unwrap_or(true),
                })
            }
            _ => return Ok(None),
        }))
    }

    fn change(&self, name: &str, body: &Node) -> Read<Option<Step>> {
        Ok(Some(match name {
            "set" | "add" => {
                let fields = body.fields(&["attr", "place", "value"])?;
                let (place, value) = (self.changed(fields)?, self.need(fields, "value")?);
                match name {
                    "set" => Step::Set { place, value },
                    _ => Step::Add { place, value },
                }
            }
            "trigger_state_change" => Step::TriggerStateChange(self.state_change(body)?),
            "seed" => Step::Seed(self.value(body)?),
            "call" => {
                let fields = body.fields(&["script", "args"])?;
                Step::Call {
                    script: fields.need("script")?.string()?,
                    args: fields.or_default("args", |node| node.list(|node| self.value(node)))?,
                }
            }
            "pause" => Step::Pause(body.list(Node::string)?),
            "resume" => Step::Resume(body.list(Node::string)?),
            "enter_scene" => Step::EnterScene(body.string()?),
            _ => return Ok(None),
        }))
    }

    fn changed(&self, fields: Fields) -> Read<Place> {
        match (fields.get("attr"), fields.get("place")) {
            (Some(attr), None) => Ok(Place::Own(Field::Attr(attr.string()?))),
            (None, Some(place)) => self.place(place, &PLACES),
            _ => Err(fields
                .at
                .says("this needs exactly one of the fields `attr` and `place`")),
        }
    }

    fn state_change(&self, node: &Node) -> Read<Change> {
        match node.tagged("a state change")? {
            (name @ ("set" | "add"), Some(body)) => {
                let fields = body.fields(&["state", "value"])?;
                let (state, value) = (fields.need("state")?.string()?, self.need(fields, "value")?);
                Ok(match name {
                    "set" => Change::Set { state, value },
                    _ => Change::Add { state, value },
                })
            }
            ("game_over", Some(body)) => body.word("outcome", &OUTCOMES).map(Change::GameOver),
            (name, _) => Err(unknown(node, name, &CHANGES)),
        }
    }

    fn presentation(&self, name: &str, body: &Node) -> Read<Option<Step>> {
        Ok(Some(match name {
            "show" => {
                let fields = body.fields(&["sheet", "frame"])?;
                Step::Show {
                    sheet: fields.need("sheet")?.string()?,
                    frame: self.value_or(fields, "frame", 0)?,
                }
            }
            "draw" => {
                let fields = body.fields(&["tileset", "frame", "at", "count"])?;
                Step::Draw {
                    tileset: fields.need("tileset")?.string()?,
                    frame: self.need(fields, "frame")?,
                    at: self.pair(fields.need("at")?)?,
                    count: self.value_or(fields, "count", 1)?,
                }
            }
            "text" => {
                let fields = body.fields(&["font", "text", "at"])?;
                Step::Text {
                    font: fields.need("font")?.string()?,
                    text: fields.need("text")?.string()?,
                    at: self.pair(fields.need("at")?)?,
                }
            }
            "number" => {
                let fields = body.fields(&["font", "value", "at", "digits", "zeros"])?;
                Step::Number {
                    font: fields.need("font")?.string()?,
                    value: self.need(fields, "value")?,
                    at: self.pair(fields.need("at")?)?,
                    digits: fields.need("digits")?.integer()?,
                    zeros: fields.or_default("zeros", Node::flag)?,
                }
            }
            "recolor" => {
                let fields = body.fields(&["layer", "from", "to"])?;
                Step::Recolor {
                    layer: fields.need("layer")?.word("layer", &LAYERS)?,
                    from: fields.need("from")?.integer()?,
                    to: self.need(fields, "to")?,
                }
            }
            "play_music" => Step::PlayMusic(body.string()?),
            "play_sound" => Step::PlaySound(body.string()?),
            _ => return Ok(None),
        }))
    }
}

fn pace(fields: Fields) -> Read<Pace> {
    let speed = fields.need("speed")?;
    let speed = match speed.data {
        Data::Object(_) => Speed::Attr(speed.fields(&["attr"])?.need("attr")?.string()?),
        _ => Speed::Fixed(speed.integer()?),
    };
    Ok(Pace {
        speed,
        progress: fields.optional("progress", Node::string)?,
    })
}
