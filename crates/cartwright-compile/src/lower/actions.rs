//! The statements of each action.

use super::{
    shape::{Point, constant_point},
    writer::Writer,
};
use crate::{
    address::{Address, Base, Column, Handle, Register},
    bytecode::{Op, Operand},
    ir::{Block, Ending, Expr, Format, Home, Input, Place, Request, Task},
    names::index_of,
};
use cartwright_runtime::constants::{CELL_DIRECTION, CELL_VALUE, ERASE_SAVE, LOST, SAVE, WON};
use cartwright_script::{
    Action,
    model::{Bounds, Change, Flood, Outcome, Spawn, Step},
};

impl<'a> Writer<'_, 'a> {
    pub(super) fn actions(&mut self, actions: &'a [Action]) {
        actions.iter().for_each(|action| self.action(action));
    }

    /// The statements of `actions`, for another to hold.
    pub(super) fn body(&mut self, actions: &'a [Action]) -> Block {
        self.block(|this| this.actions(actions))
    }

    pub(super) fn action(&mut self, action: &'a Action) {
        let outer = std::mem::replace(&mut self.source, &action.source);
        let (start, tops) = (self.position, (self.locals_top, self.temps_top));
        self.step(&action.step);
        (self.locals_top, self.temps_top) = tops;
        self.position = self
            .all
            .shapes
            .of_step(&action.step)
            .shift
            .from(start)
            .filter(|_| self.moves_alone);
        self.source = outer;
    }

    fn step(&mut self, step: &'a Step) {
        let game = self.all.game;
        match step {
            Step::WaitFrames(frames) => self.wait(frames),
            Step::WaitUntil(cond) => {
                let test = self.test(cond);
                self.push(Task::WaitUntil(test));
            }
            Step::MoveTo { x, y, frames } => self.move_to(x, y, frames),
            Step::MoveBy { x, y, frames } => {
                let by = [self.value(x), self.value(y)];
                self.move_by(by, frames);
            }
            Step::Tween { field, by, frames } => self.tween(field, by, frames),
            Step::Follow { path, pace } => self.follow(path, pace),
            Step::MoveToward { x, y, pace } => self.move_toward(x, y, pace),
            Step::Home { target, pace } => self.home(target, pace),
            Step::Fly {
                angle,
                speed,
                steered,
            } => self.fly(angle, speed, *steered),
            Step::Attach { target, offset } => self.attach(target, offset),
            Step::Flood(flood) => self.flood(flood),
            Step::Set { place, value } => {
                let (value, place) = (self.value(value), self.place(place));
                self.push(Task::Set(place, value));
            }
            Step::Add { place, value } => {
                let (value, place) = (self.value(value), self.place(place));
                self.push(Task::Add(place, value));
            }
            Step::Seed(value) => {
                let seed = self.value(value).clamp(Bounds::new(1, 65_535));
                self.push(Task::Set(
                    Place::fixed(Register::Random, Format::WORD),
                    seed,
                ));
            }
            Step::Spawn(spawn) => self.spawn(spawn),
            Step::Despawn => {
                self.facts.despawns = true;
                self.push(Request::new(Op::Despawn, []));
            }
            Step::TriggerStateChange(change) => self.change(change),
            Step::Sequence(actions) => self.actions(actions),
            Step::Loop(actions) => self.forever(actions),
            Step::Repeat { times, actions } => self.repeat(times, actions),
            Step::While { cond, actions } => self.repeat_while(cond, actions),
            Step::If {
                cond,
                then,
                otherwise,
            } => self.choose(cond, then, otherwise),
            Step::Match {
                value,
                cases,
                otherwise,
            } => self.select(value, cases, otherwise),
            Step::Parallel(branches) => self.fork(branches, Ending::All),
            Step::Race(branches) => self.fork(branches, Ending::First),
            Step::ForEach { search, actions } => {
                let scan = self.scan(search);
                self.enter_loop(actions);
                let body = self.with_candidate(search, |this| this.body(actions));
                self.push(Task::ForEach { scan, body });
            }
            Step::Call { script, args } => self.call(script, args),
            Step::Pause(kinds) => self.pause(kinds, true),
            Step::Resume(kinds) => self.pause(kinds, false),
            Step::EnterScene(name) => {
                let scene = game.scenes.iter().position(|scene| scene.name == *name);
                self.uses().enter_scene = true;
                let number = scene.expect("the game has been checked") as i64 + 1;
                self.push(Task::Store(Place::byte(Register::NextScene), number.into()));
            }
            Step::Save => self.request_save(SAVE),
            Step::EraseSave => self.request_save(ERASE_SAVE),
            Step::FastForward(ticks) => {
                self.uses().fast_forward = true;
                let most = cartwright_script::speed::MOST_TICKS;
                let ticks = self.value(ticks).clamp(Bounds::new(1, most.into()));
                self.push(Task::Set(Place::byte(Register::TicksAPicture), ticks));
            }
            Step::Show { sheet, frame } => self.show(sheet, frame),
            Step::Hide => {
                self.facts.changes_look = true;
                self.push(Task::Store(Place::own(Column::Look), 0.into()));
            }
            Step::Draw {
                tileset,
                frame,
                at,
                count,
            } => self.draw(tileset, frame, at, count),
            Step::Play { sheet, cycle, once } => self.play(sheet, cycle, *once),
            Step::DrawTiles(tiles) => self.draw_tiles(tiles),
            Step::Print(printing) => self.print(printing),
            Step::Typewrite(typing) => self.typewrite(typing),
            Step::Text { font, text, at } => self.text(font, text, at),
            Step::Number {
                font,
                value,
                at,
                digits,
                zeros,
            } => self.number(font, value, at, *digits, *zeros),
            Step::Recolor { layer, from, to } => self.recolor(*layer, *from, to),
            Step::PlayMusic(song) => self.push(Request::new(
                Op::PlayMusic,
                [index_of(&game.music, song).into()],
            )),
            Step::World(step) => self.world_step(step),
            Step::StopMusic => self.push(Request::new(Op::StopMusic, [])),
            Step::PauseMusic => self.push(Request::new(Op::PauseMusic, [])),
            Step::ResumeMusic => self.push(Request::new(Op::ResumeMusic, [])),
            Step::PlaySound(sound) => self.push(Request::new(
                Op::PlaySound,
                [index_of(&game.sounds, sound).into()],
            )),
        }
    }

    fn request_save(&mut self, request: u8) {
        self.uses().saves = true;
        let place = Place::byte(Register::SaveRequest);
        self.push(Task::Store(place, i64::from(request).into()));
    }

    fn change(&mut self, change: &'a Change) {
        match change {
            Change::Add { state, value } | Change::Set { state, value } => {
                let states = &self.all.game.state;
                let state = index_of(states, state);
                let place = self.global(state, Base::Pending, Format::of(&states[state].ty));
                let value = self.value(value);
                match change {
                    Change::Add { .. } => self.push(Task::Add(place, value)),
                    _ => self.push(Task::Set(place, value)),
                }
            }
            Change::GameOver(outcome) => {
                self.uses().game_over = true;
                self.push(Task::ChangeBits {
                    byte: Register::Outcome.into(),
                    keep: 0xFF,
                    set: if *outcome == Outcome::Won { WON } else { LOST },
                });
            }
        }
    }

    fn pause(&mut self, kinds: &[String], paused: bool) {
        let mut masks = std::collections::BTreeMap::<usize, u8>::new();
        for kind in kinds {
            let kind = index_of(&self.all.game.kinds, kind);
            let (bit, _) = self.uses().paused_kinds.insert_full(kind);
            *masks.entry(bit / 8).or_default() |= 1 << (bit % 8);
        }
        for (byte, mask) in masks {
            self.push(Task::ChangeBits {
                byte: Address::from(Register::PausedNext).plus(byte),
                keep: !mask,
                set: if paused { mask } else { 0 },
            });
        }
    }

    /// Nothing that a value reads is changed by a spawn, so the arguments can follow it.
    fn spawn(&mut self, spawn: &'a Spawn) {
        let at = spawn.at.as_ref();
        let point = at.and_then(|[x, y]| constant_point(x, y));
        let start = if at.is_some() { point } else { self.position };
        // The high bytes of a position that has none stay 0, so such a child cannot take a wide spawner's.
        let is_narrowed = self.is_wide() && !self.all.game.is_wide(Some(&spawn.kind));
        let first_at = point.or(is_narrowed.then_some([0, 0]));
        self.create(&spawn.kind, first_at, start, &spawn.actions);
        let format = self.position_format(Some(&spawn.kind));
        if let (Some(at), None) = (at, point) {
            for (value, column) in at.iter().zip([Column::X, Column::Y]) {
                let value = self.value(value);
                self.give((column, format), value);
            }
        } else if is_narrowed && at.is_none() {
            for (own, column) in self.own_position().iter().zip([Column::X, Column::Y]) {
                self.give((column, format), own.load());
            }
        }
        for (attr, value) in &spawn.with {
            let value = self.value(value);
            self.give(self.attr(Some(&spawn.kind), attr), value);
        }
        if let Some(into) = &spawn.into {
            let into = self.place(into);
            self.push(Task::Set(into, Register::Child.into()));
        }
    }

    /// Spawns at `at`, or else here. `start` is where that is, if it is known.
    pub(super) fn create(
        &mut self,
        kind: &str,
        at: Option<Point>,
        start: Option<Point>,
        actions: &'a [Action],
    ) {
        let kind = index_of(&self.all.game.kinds, kind);
        let queue = self.all.queue(kind, start, actions, self.source);
        self.facts.spawns.insert(queue);
        let what = [queue.into(), Handle::Kind(kind).into()];
        self.push(match at {
            Some(point) => Request::new(
                Op::SpawnAt,
                point.map(Operand::from).into_iter().chain(what),
            ),
            None => Request::new(Op::Spawn, what),
        });
    }

    /// Sets a field of the object just spawned.
    pub(super) fn give(&mut self, (column, format): (Column, Format), value: Expr) {
        let home = Home::Of(Box::new(Register::Child.into()), column);
        self.push(Task::Set(Place { home, format }, value));
    }

    fn flood(&mut self, flood: &'a Flood) {
        let grid = index_of(&self.all.game.grids, &flood.grid);
        self.facts.floods.insert(grid);
        let (_, cell) = self.cell(&flood.grid, &flood.from);
        let below = self.value(&flood.below).up_to(16);
        let inputs = [
            Input::Set(Place::byte(Register::Index), cell),
            Input::Byte(below),
        ];
        let keep = CELL_VALUE | if flood.steer { 0 } else { CELL_DIRECTION };
        let operands = [keep.into(), Base::StartFlooding(grid).into()];
        self.push(Request::new(Op::FloodStart, operands).with(inputs));
        self.push(Request::new(
            Op::FloodStep,
            [Base::KeepFlooding(grid).into()],
        ));
    }
}
