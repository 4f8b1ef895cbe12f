//! Resolves the actions that run no others on their own object.

use super::resolve_action::{Resolver, Words};
use super::resolve_value::Scope;
use super::{
    Attachment, Expr, Flight, Flood, Glide, Goal, Instant, Leg, Op, Place, Range, Slot, Spawn,
    Travel, find,
};
use crate::{Error, PaletteLayer};
use cartwright_script::Action;
use cartwright_script::model::{self, Change, Layer, Pace, Speed, Step, Value};

impl<'a> Resolver<'a> {
    #[inline(never)]
    pub fn leaf(&mut self, scope: Scope<'a>, action: &'a Action) -> Result<(Op, Words), Error> {
        let (program, Action { step, source }) = (self.program, action);
        let at = |[x, y]: &[Value; 2]| scope.pair(x, y);
        let tileset = |name| find(&program.tilesets, "tileset", name).map(|found| found.0);
        let [own_x, own_y] = scope.position(scope.kind);
        let instant = match step {
            Step::World(step) => return Ok((scope.world_step(step)?, 0)),
            Step::WaitFrames(frames) => {
                return Ok((Op::Wait(scope.value(frames)?), 2));
            }
            Step::WaitUntil(cond) => return Ok((Op::WaitUntil(scope.test(cond)?), 0)),
            Step::Despawn => return Ok((Op::Despawn, 0)),
            Step::MoveTo { x, y, frames } => {
                return glide(scope, &[(own_x, x), (own_y, y)], own_x.range, true, frames);
            }
            Step::MoveBy { x, y, frames } => {
                let range = Range::new(-own_x.range.max, own_x.range.max);
                return glide(scope, &[(own_x, x), (own_y, y)], range, false, frames);
            }
            Step::Tween { field, by, frames } => {
                let leg = (scope.field(scope.kind, field)?, by);
                return glide(scope, &[leg], Range::SIGNED_WORD, false, frames);
            }
            Step::MoveToward { x, y, pace } => {
                return travel(scope, Goal::Point(scope.pair(x, y)?), pace);
            }
            Step::Follow { path, pace } => {
                let points = find(&program.paths, "path", path)?.1;
                return travel(scope, Goal::Path(points.clone()), pace);
            }
            Step::Home { target, pace } => {
                return travel(scope, Goal::Object(scope.attr(scope.kind, target)?), pace);
            }
            Step::Fly {
                angle,
                speed,
                steered,
            } => {
                let ([angle, speed], steered) = (scope.pair(angle, speed)?, *steered);
                let flight = Flight {
                    angle,
                    speed,
                    steered,
                };
                return Ok((Op::Fly(Box::new(flight)), 4));
            }
            Step::Attach { target, offset } => {
                let (target, offset) = (scope.attr(scope.kind, target)?, at(offset)?);
                return Ok((Op::Attach(Box::new(Attachment { target, offset })), 0));
            }
            Step::Typewrite(typing) => {
                let typing = (
                    scope.printing(&typing.printing)?,
                    scope.value(&typing.frames)?,
                );
                return Ok((Op::Typewrite(Box::new(typing)), 7));
            }
            Step::Flood(flood) => {
                let flood = Flood {
                    from: scope.cell(&flood.grid, &flood.from)?,
                    below: scope.value(&flood.below)?,
                    steer: flood.steer,
                };
                return Ok((Op::Flood(Box::new(flood)), 0));
            }
            Step::Set { place, value } => Instant::Set(scope.place(place)?, scope.value(value)?),
            Step::Add { place, value } => Instant::Add(scope.place(place)?, scope.value(value)?),
            Step::Seed(value) => Instant::Seed(scope.value(value)?),
            Step::Spawn(spawn) => Instant::Spawn(self.spawn(scope, spawn)?),
            Step::TriggerStateChange(change) => match change {
                Change::Add { state, value } | Change::Set { state, value } => {
                    Instant::ChangeState {
                        state: find(&program.state, "state", state)?.0,
                        add: matches!(change, Change::Add { .. }),
                        value: scope.value(value)?,
                    }
                }
                Change::GameOver(outcome) => Instant::GameOver(*outcome),
            },
            Step::Pause(kinds) | Step::Resume(kinds) => {
                let kinds = kinds
                    .iter()
                    .map(|kind| Ok(find(&program.kinds, "kind", kind)?.0));
                Instant::SetPaused(
                    kinds.collect::<Result<_, Error>>()?,
                    matches!(step, Step::Pause(_)),
                )
            }
            Step::EnterScene(name) => Instant::EnterScene(find(&program.scenes, "scene", name)?.0),
            Step::Show { sheet, frame } => Instant::Show(
                program.sheet_with(sheet, frame, source)?,
                scope.value(frame)?,
            ),
            Step::Hide => Instant::Hide,
            Step::Play { sheet, cycle, once } => Instant::Play {
                sheet: program.sheet_with(sheet, cycle, source)?,
                cycle: scope.value(cycle)?,
                once: *once,
            },
            Step::DrawTiles(tiles) => Instant::DrawTiles(scope.tiles(tiles)?),
            Step::Print(printing) => Instant::Print(scope.printing(printing)?),
            Step::Draw {
                tileset: name,
                frame,
                at: place,
                count,
            } => Instant::Draw {
                tileset: program.tileset_with(name, frame, source)?,
                frame: scope.value(frame)?,
                at: at(place)?,
                count: scope.value(count)?,
            },
            Step::Text {
                font,
                text,
                at: place,
            } => Instant::Text {
                font: tileset(font)?,
                text: text.as_str().into(),
                at: at(place)?,
            },
            Step::Number {
                font,
                value,
                at: place,
                digits,
                zeros,
            } => Instant::Number {
                font: tileset(font)?,
                value: scope.value(value)?,
                at: at(place)?,
                digits: *digits,
                zeros: *zeros,
            },
            Step::Recolor { layer, from, to } => Instant::Recolor {
                layer: match layer {
                    Layer::Background => PaletteLayer::Background,
                    Layer::Sprites => PaletteLayer::Sprites,
                },
                from: *from,
                to: scope.value(to)?,
            },
            Step::PlayMusic(name) => {
                Instant::PlayMusic(self.music.insert_full(name.as_str().into()).0)
            }
            Step::Save => Instant::Save(true),
            Step::EraseSave => Instant::Save(false),
            Step::FastForward(ticks) => Instant::FastForward(scope.value(ticks)?),
            Step::StopMusic => Instant::StopMusic,
            Step::PauseMusic => Instant::PauseMusic(true),
            Step::ResumeMusic => Instant::PauseMusic(false),
            Step::PlaySound(name) => Instant::PlaySound(name.as_str().into()),
            Step::Sequence(_)
            | Step::Loop(_)
            | Step::Repeat { .. }
            | Step::While { .. }
            | Step::If { .. }
            | Step::Match { .. }
            | Step::Parallel(_)
            | Step::Race(_)
            | Step::ForEach { .. }
            | Step::Call { .. } => return self.control(scope, action),
        };
        Ok((Op::Instant(Box::new(instant)), 0))
    }

    fn spawn(&mut self, scope: Scope<'a>, spawn: &'a model::Spawn) -> Result<Spawn, Error> {
        let kind = find(&self.program.kinds, "kind", &spawn.kind)?.0;
        let position = scope.position(Some(kind));
        let at = match &spawn.at {
            Some([x, y]) => scope.pair(x, y)?,
            None => position.map(|field| Expr::Read(Place::Own(field))),
        };
        let mut fields: Vec<_> = position.into_iter().zip(at).collect();
        for (attr, value) in &spawn.with {
            fields.push((self.program.attr(kind, attr)?, scope.value(value)?));
        }
        Ok(Spawn {
            kind,
            fields,
            into: spawn
                .into
                .as_ref()
                .map(|place| scope.place(place))
                .transpose()?,
            routine: self.queue(kind, &spawn.actions),
        })
    }
}

fn glide(
    scope: Scope,
    amounts: &[(Slot, &Value)],
    range: Range,
    absolute: bool,
    frames: &Value,
) -> Result<(Op, Words), Error> {
    let legs = amounts.iter().map(|&(field, amount)| {
        Ok(Leg {
            field,
            amount: scope.value(amount)?,
            range,
            absolute,
        })
    });
    let glide = Glide {
        legs: legs.collect::<Result<_, Error>>()?,
        frames: scope.value(frames)?,
    };
    Ok((Op::Glide(Box::new(glide)), 2 + 2 * amounts.len()))
}

fn travel(scope: Scope, goal: Goal, pace: &Pace) -> Result<(Op, Words), Error> {
    let attr = |name: &String| scope.attr(scope.kind, name);
    let travel = Travel {
        positions: scope.position(scope.kind)[0].range,
        goal,
        speed: match &pace.speed {
            Speed::Fixed(speed) => Expr::Int((*speed).into()),
            Speed::Attr(name) => Expr::Read(Place::Own(attr(name)?)),
        },
        progress: pace.progress.as_ref().map(attr).transpose()?,
    };
    Ok((Op::Travel(Box::new(travel)), 4))
}
