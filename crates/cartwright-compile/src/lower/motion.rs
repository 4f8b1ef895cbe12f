//! Code for actions that take time.

use super::{
    Activity, Format, Goal, Timing, Travel,
    ir::{Expr, Home, Place},
    shape::constant_point,
    values::low_byte,
    writer::{MOST_ACTIVITIES, Writer},
};
use crate::{
    Error,
    bytecode::{Column, Line, Op},
    names::index_of,
};
use cartwright_script::{
    Cond, Value,
    model::{Bounds, Field, Operator, Pace, Speed, Type},
};

/// The most frames that a byte counts.
const SHORT: i64 = 256;
/// A wait up to this long is a row of short ones, which takes no RAM.
const CHAINED_WAIT: i64 = 8 * SHORT;
const DISTANCE: Bounds = Bounds::new(-255, 255);
const MOST_PATH_POINTS: usize = 255;

/// The 16.16 step that covers `distance` in `frames`, rounded as `docs/actions.md` says.
fn step(distance: i64, frames: i64) -> i64 {
    let unit: u64 = if frames <= SHORT { 256 } else { 65_536 };
    let size = (unit * distance.unsigned_abs()).div_ceil(frames as u64) * (65_536 / unit);
    size as i64 * distance.signum()
}

fn own(column: Column) -> Place {
    Place {
        home: Home::Own(column),
        format: Format::BYTE,
    }
}

impl Timing {
    fn of_steps(steps: &[i64], frames: i64) -> Timing {
        let bits = steps.iter().fold(0, |bits, step| bits | step);
        let precision = usize::from(bits & 0xFFFF != 0) + usize::from(bits & 0xFF != 0);
        Timing {
            precision,
            long: frames > SHORT,
            instant: false,
        }
    }

    fn of_any_step(frames: &Expr) -> Timing {
        let long = frames.bounds.max > SHORT;
        Timing {
            precision: 1 + usize::from(long),
            long,
            instant: frames.bounds.min == 0,
        }
    }
}

impl<'a> Writer<'_, 'a> {
    fn duration(&mut self, frames: &'a Value) -> Expr {
        self.value(frames).clamp(Bounds::WORD)
    }

    pub(super) fn wait(&mut self, frames: &'a Value) {
        let frames = self.duration(frames);
        let long = Timing {
            long: true,
            ..Timing::default()
        };
        match frames.constant() {
            Some(frames @ ..=CHAINED_WAIT) => {
                for waited in (0..frames).step_by(SHORT as usize) {
                    self.emit(Op::Wait, [low_byte((frames - waited).min(SHORT))]);
                }
            }
            Some(frames) => {
                let activity = self.activity(Activity::LongWait, long);
                self.emit(Op::BeginFor, [frames.into(), activity]);
            }
            None if frames.is_byte() => {
                self.byte(&frames);
                self.emit(Op::WaitAcc, []);
            }
            None => {
                self.wide(&frames);
                let activity = self.activity(Activity::LongWait, long);
                self.emit(Op::WaitLong, [activity]);
            }
        }
    }

    pub(super) fn wait_until(&mut self, cond: &'a Cond) {
        let (test, top, done) = (self.test(cond), self.here(), self.label());
        let first = self.lines.len();
        self.branch(&test, true, done);
        let watch = match &self.lines[first..] {
            [Line::Instr(only)]
                if matches!(
                    only.op,
                    Op::IfOwnIn | Op::IfGlobalIn | Op::IfBits | Op::IfNoBits
                ) =>
            {
                Some(Activity::Until(
                    only.op,
                    only.operands[..only.operands.len() - 1].to_vec(),
                ))
            }
            _ => None,
        };
        // Half the numbers are kept for the activities that have no other way.
        match watch.filter(|_| self.uses().activities.len() < MOST_ACTIVITIES / 2) {
            Some(watch) => {
                let activity = self.activity(watch, Timing::default());
                self.emit(Op::Begin, [activity]);
            }
            None => self.emit(Op::Retry, [top.into()]),
        }
        self.mark(done);
    }

    pub(super) fn move_to(&mut self, x: &'a Value, y: &'a Value, frames: &'a Value) {
        if let (Some(from), Some(to)) = (self.position, constant_point(x, y)) {
            return self.move_by(
                [0, 1].map(|axis| (i64::from(to[axis]) - i64::from(from[axis])).into()),
                frames,
            );
        }
        let to = [x, y].map(|value| self.value(value).up_to(255));
        let frames = self.duration(frames);
        if frames.constant() == Some(0) {
            return self.jump_to(to);
        }
        for value in &to {
            self.byte(value);
            self.emit(Op::Push, []);
        }
        self.wide(&frames);
        self.activity(Activity::Move, Timing::of_any_step(&frames));
        self.emit(Op::MoveTo, []);
    }

    pub(super) fn move_by(&mut self, by: [Expr; 2], frames: &'a Value) {
        let (by, frames) = (
            by.map(|distance| distance.clamp(DISTANCE)),
            self.duration(frames),
        );
        if frames.constant() == Some(0) {
            let [x, y] = by;
            return self.jump_to(
                [(x, Column::X), (y, Column::Y)]
                    .map(|(by, axis)| own(axis).load().with(Operator::Add, by)),
            );
        }
        let (Some(x), Some(y), Some(frames)) =
            (by[0].constant(), by[1].constant(), frames.constant())
        else {
            by.iter().for_each(|distance| self.push_wide(distance));
            self.wide(&frames);
            self.activity(Activity::Move, Timing::of_any_step(&frames));
            return self.emit(Op::MoveBy, []);
        };
        let (x, y) = (step(x, frames), step(y, frames));
        let timing = Timing::of_steps(&[x, y], frames);
        let activity = self.activity(Activity::Move, timing);
        if timing.long {
            self.plan("plan_x - plan", x);
            self.plan("plan_y - plan", y);
            self.emit(Op::BeginFor, [frames.into(), activity]);
        } else if timing.precision == 0 {
            self.emit(
                Op::MoveWhole,
                [low_byte(x >> 16), low_byte(y >> 16), low_byte(frames)],
            );
        } else {
            let signs = u8::from(x < 0) + 2 * u8::from(y < 0);
            let [x, y] = [x, y].map(|step| ((step >> 8) & 0xFFFF).into());
            self.emit(Op::MoveFine, [x, y, signs.into(), low_byte(frames)]);
        }
    }

    /// Stores the low bytes as the position. Either may read the old one.
    fn jump_to(&mut self, [x, y]: [Expr; 2]) {
        if x.constant().is_some() {
            self.store(&own(Column::Y), &y);
            return self.store(&own(Column::X), &x);
        }
        let kept = self.temp(Format::BYTE);
        self.store(&kept, &x);
        self.store(&own(Column::Y), &y);
        self.store(&own(Column::X), &kept.load());
    }

    pub(super) fn tween(&mut self, field: &Field, by: &'a Value, frames: &'a Value) {
        let (field, format) = self.field(self.scope.kind, field);
        let tween = Activity::Tween {
            field,
            bytes: format.bytes,
        };
        let (by, frames) = (
            self.value(by).clamp(Type::I16.bounds()),
            self.duration(frames),
        );
        if let (Some(by), Some(frames @ 1..)) = (by.constant(), frames.constant()) {
            let step = step(by, frames);
            let activity = self.activity(tween, Timing::of_steps(&[step], frames));
            self.plan("plan_x - plan", step);
            self.emit(Op::BeginFor, [frames.into(), activity]);
        } else {
            self.push_wide(&by);
            self.wide(&frames);
            let activity = self.activity(tween, Timing::of_any_step(&frames));
            self.emit(Op::Tween, [activity]);
        }
    }

    fn push_wide(&mut self, value: &Expr) {
        self.wide(value);
        self.emit(Op::PushWide, []);
    }

    fn plan(&mut self, axis: &str, step: i64) {
        self.emit(
            Op::Plan,
            [
                axis.into(),
                (step & 0xFFFF).into(),
                ((step >> 16) & 0xFFFF).into(),
                low_byte(step >> 63),
            ],
        );
    }

    pub(super) fn follow(&mut self, path: &str, pace: &Pace) {
        let paths = &self.all.game.paths;
        let path = index_of(paths, path);
        let (place, is_new) = self.uses().paths.insert_full(path);
        let before: usize = self
            .uses()
            .paths
            .iter()
            .take(place)
            .map(|&other| paths[other].points.len())
            .sum();
        let total = before + paths[path].points.len();
        if is_new && total > MOST_PATH_POINTS {
            let message = format!(
                "with this one, the paths that are followed have {total} points; the most is {MOST_PATH_POINTS}"
            );
            self.refuse(
                Error::new(message)
                    .help("keep the points in tables, and `move_toward` each in turn"),
            );
        }
        self.emit(Op::SetGlobalConst, ["goal_x".into(), (before + 1).into()]);
        self.travel(Goal::Path, pace);
    }

    pub(super) fn move_toward(&mut self, x: &'a Value, y: &'a Value, pace: &Pace) {
        for (value, goal) in [(x, "goal_x"), (y, "goal_y")] {
            let value = self.value(value);
            self.set(&Place::byte(goal), value);
        }
        self.travel(Goal::Point, pace);
    }

    pub(super) fn home(&mut self, target: &str, pace: &Pace) {
        self.travel(Goal::Object(self.attr(self.scope.kind, target).0), pace);
    }

    fn travel(&mut self, goal: Goal, pace: &Pace) {
        let speed = match &pace.speed {
            Speed::Fixed(speed) => (*speed).into(),
            Speed::Attr(name) => self.attr(self.scope.kind, name).0.into(),
        };
        let progress = pace
            .progress
            .as_ref()
            .map(|name| self.attr(self.scope.kind, name));
        let progress = progress.map(|(column, format)| (column, format.bytes));
        let activity = self.activity(
            Activity::Travel(Travel {
                goal,
                speed,
                progress,
            }),
            Timing::default(),
        );
        self.emit(Op::Begin, [activity]);
    }
}
