//! Actions that take time.

use super::{shape::constant_point, writer::Writer};
use crate::{
    address::Register,
    bytecode::{Op, low_byte},
    ir::{Activity, Expr, Goal, Input, Place, Request, Speed, Task, Timing, Travel},
    names::index_of,
};
use cartwright_runtime::constants::{PLAN_X, PLAN_Y};
use cartwright_script::{
    Value,
    model::{self, Bounds, Field, Operator, Pace, Type},
};

/// The most frames that a byte counts.
const SHORT: i64 = 256;
/// A wait up to this long is a row of short ones, which takes no RAM.
const CHAINED_WAIT: i64 = 8 * SHORT;
const MOST_PATH_POINTS: usize = 255;

/// The 16.16 step that covers `distance` in `frames`, rounded as `docs/actions.md` says.
fn step(distance: i64, frames: i64) -> i64 {
    let unit: u64 = if frames <= SHORT { 256 } else { 65_536 };
    let size = (unit * distance.unsigned_abs()).div_ceil(frames as u64) * (65_536 / unit);
    size as i64 * distance.signum()
}

impl Timing {
    fn of_steps(steps: &[i64], frames: i64) -> Timing {
        let bits = steps.iter().fold(0, |bits, step| bits | step);
        let precision = usize::from(bits & 0xFFFF != 0) + usize::from(bits & 0xFF != 0);
        Timing {
            precision,
            long: frames > SHORT,
            instant: false,
            ..Timing::default()
        }
    }

    fn along(self, moves: [bool; 2]) -> Timing {
        let slants = moves == [true; 2];
        Timing {
            moves,
            slants,
            ..self
        }
    }

    fn of_any_step(frames: &Expr) -> Timing {
        let long = frames.bounds.max > SHORT;
        Timing {
            precision: 1 + usize::from(long),
            long,
            instant: frames.bounds.min == 0,
            ..Timing::default()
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
                    self.push(Task::Wait((frames - waited).min(SHORT) as usize));
                }
            }
            Some(frames) => self.push(
                Request::new(Op::BeginFor, [frames.into()]).starting(Activity::LongWait, long),
            ),
            None if frames.is_byte() => {
                self.push(Request::new(Op::WaitAcc, []).with([Input::Byte(frames)]))
            }
            None => {
                let request = Request::new(Op::WaitLong, []).with([Input::Wide(frames)]);
                self.push(request.starting(Activity::LongWait, long));
            }
        }
    }

    /// Starts an activity whose steps are worked out on the console, from `inputs` and `frames`.
    fn planned(
        &mut self,
        op: Op,
        (activity, moves): (Activity, [bool; 2]),
        inputs: impl IntoIterator<Item = Input>,
        frames: Expr,
    ) {
        let timing = Timing::of_any_step(&frames).along(moves);
        let mut request = Request::new(op, []).starting(activity, timing).with(inputs);
        let is_short = frames.bounds.within(Bounds::new(1, SHORT - 1)) && !self.is_wide();
        request.op = match op {
            Op::MoveTo if is_short => Op::MoveToShort,
            Op::MoveBy if is_short => Op::MoveByShort,
            _ => return self.push(request.with([Input::Wide(frames)])),
        };
        self.push(request.with([Input::Byte(frames)]));
    }

    pub(super) fn move_to(&mut self, x: &'a Value, y: &'a Value, frames: &'a Value) {
        if let (Some(from), Some(to)) = (self.position, constant_point(x, y)) {
            return self.move_by(
                [0, 1].map(|axis| (i64::from(to[axis]) - i64::from(from[axis])).into()),
                frames,
            );
        }
        let positions = self.position_format(self.scope.kind).bounds;
        let to = [x, y].map(|value| self.value(value).clamp(positions));
        if self.is_wide() {
            let ([x, y], [from_x, from_y]) = (to, self.own_position().map(|own| own.load()));
            let by = [x.with(Operator::Sub, from_x), y.with(Operator::Sub, from_y)];
            return self.move_by(by, frames);
        }
        let frames = self.duration(frames);
        if frames.constant() == Some(0) {
            return self.push(Task::JumpTo(to));
        }
        self.planned(
            Op::MoveTo,
            (Activity::Move, [true; 2]),
            to.map(Input::PushByte),
            frames,
        );
    }

    pub(super) fn move_by(&mut self, by: [Expr; 2], frames: &'a Value) {
        let farthest = self.position_format(self.scope.kind).bounds.max;
        let (by, frames) = (
            by.map(|distance| distance.clamp(Bounds::new(-farthest, farthest))),
            self.duration(frames),
        );
        if frames.constant() == Some(0) {
            let ([x, y], [own_x, own_y]) = (by, self.own_position());
            let to = [(x, own_x), (y, own_y)].map(|(by, own)| own.load().with(Operator::Add, by));
            return self.jump_to(to);
        }
        let moves = [0, 1].map(|axis| by[axis].constant() != Some(0));
        let (Some(x), Some(y), Some(frames)) =
            (by[0].constant(), by[1].constant(), frames.constant())
        else {
            return self.planned(
                Op::MoveBy,
                (Activity::Move, moves),
                by.map(Input::PushWide),
                frames,
            );
        };
        let (x, y) = (step(x, frames), step(y, frames));
        let timing = Timing::of_steps(&[x, y], frames).along(moves);
        let request = if timing.long || self.is_wide() {
            self.plan(PLAN_X, x);
            self.plan(PLAN_Y, y);
            Request::new(Op::BeginFor, [frames.into()])
        } else if timing.precision == 0 {
            Request::new(Op::MoveWhole, [x >> 16, y >> 16, frames].map(low_byte))
        } else {
            let signs = u8::from(x < 0) + 2 * u8::from(y < 0);
            let [x, y] = [x, y].map(|step| ((step >> 8) & 0xFFFF).into());
            Request::new(Op::MoveFine, [x, y, signs.into(), low_byte(frames)])
        };
        self.push(request.starting(Activity::Move, timing));
    }

    pub(super) fn tween(&mut self, field: &Field, by: &'a Value, frames: &'a Value) {
        let (field, format) = self.field(self.scope.kind, field);
        self.uses().runtime_fields.insert(field);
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
            self.plan(PLAN_X, step);
            let request = Request::new(Op::BeginFor, [frames.into()]);
            self.push(request.starting(
                tween,
                Timing::of_steps(&[step], frames).along([true, false]),
            ));
        } else {
            self.planned(
                Op::Tween,
                (tween, [true, false]),
                [Input::PushWide(by)],
                frames,
            );
        }
    }

    fn plan(&mut self, axis: usize, step: i64) {
        let operands = [
            axis.into(),
            (step & 0xFFFF).into(),
            ((step >> 16) & 0xFFFF).into(),
            low_byte(step >> 63),
        ];
        self.push(Request::new(Op::Plan, operands));
    }

    pub(super) fn follow(&mut self, path: &str, pace: &Pace) {
        let paths = &self.all.game.paths;
        let path = index_of(paths, path);
        let points = |path: &usize| paths[*path].points.len();
        let groups = &mut self.uses().paths;
        let has_room = |group: &Vec<usize>| {
            group.iter().chain([&path]).map(points).sum::<usize>() <= MOST_PATH_POINTS
        };
        let group = (groups.iter().position(|group| group.contains(&path))).unwrap_or_else(|| {
            let group = groups.iter().position(has_room).unwrap_or(groups.len());
            groups.resize(groups.len().max(group + 1), Vec::new());
            groups[group].push(path);
            group
        });
        let before: usize = groups[group]
            .iter()
            .take_while(|&&it| it != path)
            .map(points)
            .sum();
        let first = Input::Set(Place::byte(Register::GoalX), (before as i64 + 1).into());
        self.travel(Goal::Path(group), vec![first], pace);
    }

    pub(super) fn move_toward(&mut self, x: &'a Value, y: &'a Value, pace: &Pace) {
        if self.is_wide() {
            let inputs = self.point(x, y);
            return self.travel(Goal::Point, inputs, pace);
        }
        let inputs = [(x, Register::GoalX), (y, Register::GoalY)]
            .map(|(value, goal)| Input::Set(Place::byte(goal), self.value(value)));
        self.travel(Goal::Point, inputs.into(), pace);
    }

    pub(super) fn home(&mut self, target: &str, pace: &Pace) {
        let goal = Goal::Object(self.attr(self.scope.kind, target).0);
        self.travel(goal, Vec::new(), pace);
    }

    fn travel(&mut self, goal: Goal, inputs: Vec<Input>, pace: &Pace) {
        let speed = match &pace.speed {
            model::Speed::Fixed(speed) => Speed::Fixed(*speed),
            model::Speed::Attr(name) => Speed::Own(self.attr(self.scope.kind, name).0),
        };
        let progress = pace
            .progress
            .as_ref()
            .map(|name| self.attr(self.scope.kind, name));
        let progress = progress.map(|(column, format)| (column, format.bytes));
        self.uses()
            .runtime_fields
            .extend(progress.map(|(column, _)| column));
        let travel = Activity::Travel(Travel {
            goal,
            speed,
            progress,
        });
        let request = Request::new(Op::Begin, []).with(inputs);
        self.push(request.starting(travel, Timing::default()));
    }
}
