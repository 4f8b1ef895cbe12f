//! Code for each action.

use super::{
    Format,
    ir::{Expr, Home, Place},
    shape::{Point, constant_point},
    writer::Writer,
};
use crate::{
    bytecode::{Column, Op, Operand},
    names::index_of,
};
use cartwright_script::{
    Action,
    model::{self, Bounds, Change, Field, Flood, Outcome, Spawn, Step},
};

/// The bits of a cell that a flood leaves alone.
const KEEP_STEERING: u8 = 0x0F;
const KEEP_TESTING: u8 = 0x7F;

impl<'a> Writer<'_, 'a> {
    pub(super) fn actions(&mut self, actions: &'a [Action]) {
        actions.iter().for_each(|action| self.action(action));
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
            Step::WaitUntil(cond) => self.wait_until(cond),
            Step::MoveTo { x, y, frames } => self.move_to(x, y, frames),
            Step::MoveBy { x, y, frames } => {
                let by = [self.value(x), self.value(y)];
                self.move_by(by, frames);
            }
            Step::Tween { field, by, frames } => self.tween(field, by, frames),
            Step::Follow { path, pace } => self.follow(path, pace),
            Step::MoveToward { x, y, pace } => self.move_toward(x, y, pace),
            Step::Home { target, pace } => self.home(target, pace),
            Step::Flood(flood) => self.flood(flood),
            Step::Set { place, value } => {
                let (value, place) = (self.value(value), self.changed(place));
                self.set(&place, value);
            }
            Step::Add { place, value } => {
                let (value, place) = (self.value(value), self.changed(place));
                self.add(&place, value);
            }
            Step::Seed(value) => {
                let seed = self.value(value).clamp(Bounds::new(1, 65_535));
                self.set(&Place::zero_page("random", Format::WORD), seed);
            }
            Step::Spawn(spawn) => self.spawn(spawn),
            Step::Despawn => {
                self.facts.despawns = true;
                self.emit(Op::Despawn, []);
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
            Step::Parallel(branches) => self.fork(branches, Op::Join),
            Step::Race(branches) => self.fork(branches, Op::Win),
            Step::ForEach { search, actions } => {
                let scan = self.scan(search);
                self.enter_loop(actions);
                self.search(&scan, |this| {
                    this.with_candidate(search, |this| this.actions(actions))
                });
            }
            Step::Call { script, args } => self.call(script, args),
            Step::Pause(kinds) => self.pause(kinds, true),
            Step::Resume(kinds) => self.pause(kinds, false),
            Step::EnterScene(name) => {
                let scene = game.scenes.iter().position(|scene| scene.name == *name);
                self.uses().enter_scene = true;
                self.emit(
                    Op::SetGlobalConst,
                    [
                        "next_scene".into(),
                        (scene.expect("the game has been checked") + 1).into(),
                    ],
                );
            }
            Step::Show { sheet, frame } => self.show(sheet, frame),
            Step::Hide => {
                self.facts.changes_look = true;
                self.emit(Op::SetOwnConst, [Column::Look.into(), 0.into()]);
            }
            Step::Draw {
                tileset,
                frame,
                at,
                count,
            } => self.draw(tileset, frame, at, count),
            Step::Text { font, text, at } => self.text(font, text, at),
            Step::Number {
                font,
                value,
                at,
                digits,
                zeros,
            } => self.number(font, value, at, *digits, *zeros),
            Step::Recolor { layer, from, to } => self.recolor(*layer, *from, to),
            Step::PlayMusic(song) => self.emit(Op::PlayMusic, [index_of(&game.music, song).into()]),
            Step::StopMusic => self.emit(Op::StopMusic, []),
            Step::PlaySound(sound) => {
                self.emit(Op::PlaySound, [index_of(&game.sounds, sound).into()])
            }
        }
    }

    /// A place that is about to be changed.
    fn changed(&mut self, place: &'a model::Place) -> Place {
        if let model::Place::Of(target, Field::X | Field::Y) = place
            && let Some(kind) = self.scope.referent(target)
        {
            let kind = index_of(&self.all.game.kinds, kind);
            self.uses().pushed_kinds.insert(kind);
        }
        self.place(place)
    }

    fn change(&mut self, change: &'a Change) {
        match change {
            Change::Add { state, value } | Change::Set { state, value } => {
                let states = &self.all.game.state;
                let state = index_of(states, state);
                let place = self.global(
                    state,
                    &self.all.names.pending[state],
                    Format::of(&states[state].ty),
                );
                let value = self.value(value);
                match change {
                    Change::Add { .. } => self.add(&place, value),
                    _ => self.set(&place, value),
                }
            }
            Change::GameOver(outcome) => {
                self.uses().game_over = true;
                let bit = if *outcome == Outcome::Won {
                    "WON"
                } else {
                    "LOST"
                };
                self.emit(Op::ChangeBits, ["outcome".into(), 0xFF.into(), bit.into()]);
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
            let set = if paused { mask } else { 0 };
            self.emit(
                Op::ChangeBits,
                [
                    format!("paused_next + {byte}").into(),
                    (!mask).into(),
                    set.into(),
                ],
            );
        }
    }

    /// Nothing that a value reads is changed by a spawn, so the arguments can follow it.
    fn spawn(&mut self, spawn: &'a Spawn) {
        let at = spawn.at.as_ref();
        let point = at.and_then(|[x, y]| constant_point(x, y));
        let start = if at.is_some() { point } else { self.position };
        self.create(&spawn.kind, point, start, &spawn.actions);
        if let (Some(at), None) = (at, point) {
            for (value, column) in at.iter().zip([Column::X, Column::Y]) {
                let value = self.value(value);
                self.give((column, Format::BYTE), value);
            }
        }
        for (attr, value) in &spawn.with {
            let value = self.value(value);
            self.give(self.attr(Some(&spawn.kind), attr), value);
        }
        if let Some(into) = &spawn.into {
            let into = self.place(into);
            self.set(&into, Place::byte("child").load());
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
        let what = [Operand::Script(queue), self.all.names.kind(kind).into()];
        match at {
            Some(point) => self.emit(
                Op::SpawnAt,
                point.map(Operand::from).into_iter().chain(what),
            ),
            None => self.emit(Op::Spawn, what),
        }
    }

    /// Sets a field of the object just spawned.
    pub(super) fn give(&mut self, (column, format): (Column, Format), value: Expr) {
        let home = Home::Of(Place::byte("child").load().into(), column);
        self.set(&Place { home, format }, value);
    }

    fn flood(&mut self, flood: &'a Flood) {
        let grid = index_of(&self.all.game.grids, &flood.grid);
        self.facts.floods.insert(grid);
        let (_, cell) = self.cell(&flood.grid, &flood.from);
        self.set(&Place::byte("index"), cell);
        let below = self.value(&flood.below).up_to(16);
        self.byte(&below);
        let keep = if flood.steer {
            KEEP_STEERING
        } else {
            KEEP_TESTING
        };
        let name = &self.all.names.grids[grid];
        self.emit(
            Op::FloodStart,
            [keep.into(), format!("start_flooding_{name}").into()],
        );
        self.emit(Op::FloodStep, [format!("keep_flooding_{name}").into()]);
    }
}
