//! Checks each action, and works out which are sure to yield. Most of their own rules are in `effects` and `timed`.

use super::{Checked, Checker, advice, find, in_range, require};
use crate::Error;
use crate::limits::{CALL_DEPTH, EXPANDED_ACTIONS, NESTING};
use crate::model::*;
use crate::walk::too_deep;

/// What a caller needs to know of a script. The figures count through its own calls.
#[derive(Clone, Copy, Default)]
pub(super) struct Summary<'a> {
    /// Whether it could end in the frame in which it starts.
    can_be_instant: bool,
    actions: u64,
    depth: usize,
    call_depth: usize,
    /// The first thing in it that a search cannot contain.
    unfit_for_search: Option<(&'static str, &'a Source)>,
}

/// Checks one script, or the queue of one object.
pub(super) struct Queue<'c, 'a> {
    pub checker: &'c mut Checker<'a>,
    pub scope: Scope<'a>,
    /// Of the action being checked.
    pub source: &'a Source,
    pub depth: usize,
    pub in_search: bool,
    summary: Summary<'a>,
}

impl<'c, 'a> Queue<'c, 'a> {
    pub fn check(
        checker: &'c mut Checker<'a>,
        scope: Scope<'a>,
        actions: &'a [Action],
        source: &'a Source,
        depth: usize,
    ) -> Summary<'a> {
        let mut queue = Queue {
            checker,
            scope,
            source,
            depth,
            in_search: false,
            summary: Summary::default(),
        };
        queue.summary.can_be_instant = queue.in_order(actions);
        let fits = queue.checker.at(source, |_| {
            require(queue.summary.actions <= EXPANDED_ACTIONS, || {
                format!("this has over {EXPANDED_ACTIONS} actions, counting a script each time it is called")
            })
        });
        // Its callers would only be refused for the same reason.
        fits.map_or_else(Summary::default, |()| queue.summary)
    }

    pub fn nested<T>(&mut self, check: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        if self.depth == NESTING {
            return Err(too_deep());
        }
        self.depth += 1;
        self.summary.depth = self.summary.depth.max(self.depth);
        let result = check(self);
        self.depth -= 1;
        result
    }

    /// Notes something that a search cannot contain, and refuses it inside one.
    pub fn outside_search(&mut self, what: &'static str) -> Checked {
        self.summary
            .unfit_for_search
            .get_or_insert((what, self.source));
        if self.in_search {
            return Err(Error::new(format!("a search cannot contain {what}")).help(
                "a search or `for_each` ends at once, one at a time; do this before or after it",
            ));
        }
        Ok(())
    }

    /// Whether all of the actions could be instant.
    fn in_order(&mut self, actions: &'a [Action]) -> bool {
        self.count_instant(actions) == actions.len()
    }

    fn count_instant(&mut self, actions: &'a [Action]) -> usize {
        let mut count = 0;
        for action in actions {
            count += usize::from(self.action(action));
        }
        count
    }

    /// Whether it could end in the frame in which it starts. One that is refused counts as yielding, so that a loop
    /// around it is not refused as well.
    fn action(&mut self, action: &'a Action) -> bool {
        if self.checker.has_seen_enough() {
            return false;
        }
        let outer = std::mem::replace(&mut self.source, &action.source);
        self.summary.actions += 1;
        let result = self.nested(|this| this.step(&action.step));
        self.source = outer;
        self.checker.at(&action.source, |_| result).unwrap_or(false)
    }

    /// Every level of nesting pays for this function's stack frame, so its arms are short.
    fn step(&mut self, step: &'a Step) -> Checked<bool> {
        let game = self.scope.game;
        match step {
            Step::Sequence(actions) => Ok(self.in_order(actions)),
            Step::Loop(actions) => {
                self.outside_search("a loop that runs for ever")?;
                match self.in_order(actions) {
                    true => Err(busy_loop(self.source)),
                    false => Ok(false),
                }
            }
            Step::Repeat { times, actions } => {
                let times = self.ranged(times, "`times`", Bounds::WORD)?;
                Ok(self.in_order(actions) || times.min == 0)
            }
            Step::While { cond, actions } => {
                self.cond(cond)?;
                self.in_order(actions);
                Ok(true)
            }
            Step::If {
                cond,
                then,
                otherwise,
            } => {
                self.cond(cond)?;
                Ok(self.in_order(then) | self.in_order(otherwise))
            }
            Step::Match {
                value,
                cases,
                otherwise,
            } => self.cases(value, cases, otherwise),
            Step::Parallel(children) => {
                self.outside_search("`parallel`")?;
                Ok(self.in_order(children))
            }
            Step::Race(children) => {
                self.outside_search("`race`")?;
                require(!children.is_empty(), || {
                    "a `race` with no children would never end".into()
                })?;
                Ok(self.count_instant(children) > 0)
            }
            Step::ForEach { search, actions } => {
                self.search(search, |this| Ok(this.in_order(actions)))
            }
            Step::Call { script, args } => self.call(script, args),
            Step::Despawn => Ok(false),
            Step::World(step) => self.world_step(step),

            Step::WaitFrames(frames) => self.timed(|it| it.duration(frames)),
            Step::WaitUntil(cond) => self.timed(|it| it.cond(cond).map(|()| true)),
            Step::MoveTo { x, y, frames } => self.timed(|it| it.move_to(x, y, frames)),
            Step::MoveBy { x, y, frames } => self.timed(|it| it.move_by(x, y, frames)),
            Step::Tween { field, by, frames } => self.timed(|it| it.tween(field, by, frames)),
            Step::MoveToward { x, y, pace } => self.slow(|it| it.move_toward(x, y, pace)),
            Step::Follow { path, pace } => self.slow(|it| it.follow(path, pace)),
            Step::Home { target, pace } => self.slow(|it| it.home(target, pace)),
            Step::Fly {
                angle,
                speed,
                steered,
            } => self.timed(|it| it.flight(angle, speed, *steered).map(|()| true)),
            Step::Attach { target, offset } => {
                self.timed(|it| it.attachment(target, offset).map(|()| true))
            }
            Step::Typewrite(typing) => self.slow(|it| it.typewrite(typing)),
            Step::Flood(flood) => self.slow(|it| it.flood(flood)),

            Step::Set { place, value } => instant(self.set(place, value)),
            Step::Add { place, value } => instant(self.add(place, value)),
            Step::TriggerStateChange(change) => instant(self.change(change)),
            Step::Seed(value) => instant(self.ranged(value, "a seed", Bounds::WORD)),
            Step::Spawn(spawn) => instant(self.spawn(spawn)),
            Step::Pause(kinds) | Step::Resume(kinds) => instant(self.kinds(kinds)),
            Step::EnterScene(scene) => instant(self.checker.scene(scene)),
            Step::FastForward(ticks) => instant(self.fast_forward(ticks)),
            Step::Show { sheet, frame } => instant(self.show(sheet, frame)),
            Step::Play { sheet, cycle, .. } => instant(self.play(sheet, cycle)),
            Step::Draw {
                tileset,
                frame,
                at,
                count,
            } => instant(self.draw(tileset, frame, at, count)),
            Step::DrawTiles(tiles) => instant(self.draw_tiles(tiles)),
            Step::Text { font, text, at } => instant(self.text(font, text, at)),
            Step::Number {
                font,
                value,
                at,
                digits,
                zeros,
            } => instant(self.number(font, value, at, *digits, *zeros)),
            Step::Print(printing) => instant(self.printing(printing)),
            Step::Recolor { from, to, .. } => instant(self.recolor(*from, to)),
            Step::PlayMusic(name) => instant(find(&game.music, "music", name)),
            Step::PlaySound(name) => instant(find(&game.sounds, "sound", name)),
            Step::StopMusic | Step::PauseMusic | Step::ResumeMusic => Ok(true),
            Step::Save | Step::EraseSave | Step::Hide => Ok(true),
        }
    }

    fn cases(
        &mut self,
        value: &'a Value,
        cases: &'a [Case],
        otherwise: &'a [Action],
    ) -> Checked<bool> {
        self.integer(value)?;
        let mut can_be_instant = false;
        for case in cases {
            for &listed in &case.is {
                in_range("a case's value", listed, Bounds::ARITHMETIC)?;
            }
            can_be_instant |= self.in_order(&case.actions);
        }
        Ok(self.in_order(otherwise) || can_be_instant)
    }

    fn call(&mut self, name: &str, args: &'a [Value]) -> Checked<bool> {
        let script = find(&self.scope.game.scripts, "script", name)?;
        if let Some(kind) = &script.kind {
            let caller = self.own_kind(&format!("the script `{name}`"))?;
            require(caller == kind, || {
                format!(
                    "only a `{kind}` may call the script `{name}`, and this object is a `{caller}`"
                )
            })?;
        }
        let what = format!("the number of arguments to `{name}`");
        let wanted = script.args.len() as i64;
        in_range(&what, args.len(), Bounds::new(wanted, wanted))?;
        for (value, (arg, ty)) in args.iter().zip(&script.args) {
            self.stored(value, &format!("the argument `{arg}`"), ty, ty.bounds())?;
        }
        // It is missing only if it calls itself, which is reported already.
        let callee = self.checker.scripts.get(name).copied().unwrap_or_default();
        if let Some((what, source)) = callee.unfit_for_search {
            self.summary.unfit_for_search.get_or_insert((what, source));
            self.outside_search(what)
                .map_err(|error| error.note(format!("the script `{name}` has one at {source}")))?;
        }
        if self.depth + callee.depth > NESTING {
            return Err(too_deep().note(format!("counting those of the script `{name}`")));
        }
        require(callee.call_depth < CALL_DEPTH, || {
            format!("scripts call one another more than {CALL_DEPTH} deep")
        })?;
        let summary = &mut self.summary;
        summary.actions += callee.actions;
        summary.depth = summary.depth.max(self.depth + callee.depth);
        summary.call_depth = summary.call_depth.max(callee.call_depth + 1);
        Ok(callee.can_be_instant)
    }

    /// For an action that can take time. `check` says whether it could take none.
    fn timed(&mut self, check: impl FnOnce(&mut Self) -> Checked<bool>) -> Checked<bool> {
        let can_be_instant = check(self)?;
        self.outside_search("an action that can take time")?;
        Ok(can_be_instant)
    }

    /// For one that takes a frame or more.
    fn slow(&mut self, check: impl FnOnce(&mut Self) -> Checked) -> Checked<bool> {
        self.timed(|this| check(this).map(|()| false))
    }
}

fn instant<T>(checked: Checked<T>) -> Checked<bool> {
    checked.map(|_| true)
}

fn busy_loop(source: &Source) -> Error {
    Error::new("this loop could go round without yielding")
        .note("`wait_until`, `while`, `fly`, `attach` and a duration that could be 0 may all take no time")
        .help(advice(
            source,
            "add `wait_frames(1)`, or write `.at_least(1)` on the duration",
            r#"add {"wait_frames": 1}, or write the duration as {"max": [1, ...]}"#,
        ))
}
