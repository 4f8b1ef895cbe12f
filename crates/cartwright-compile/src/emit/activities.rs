//! The code that runs one class of threads, from the macros of the runtime's `objects/`.

use super::{
    Emitter,
    text::{Text, put},
    turns::FEWEST_IN_A_CROWD,
};
use crate::{
    address::{Base, Column},
    banks::{BANK_PREFIX, gate},
    ir::{Activity, Check, Goal, Speed, TextBox, Timing, Travel, Watch, Watched},
    layout::{Class, Key, Pool},
};

/// A kind's code, in the order in which it is laid out.
#[derive(Default)]
pub(super) struct KindCode {
    /// What the start of the turn branches back to.
    pub before: Text,
    pub turn: Text,
    /// What the end of the turn branches ahead to.
    pub after: Text,
    /// What is reached by jumps.
    pub aside: Text,
}

/// One activity of one class.
struct Instance<'a> {
    emitter: &'a Emitter<'a>,
    pool: &'a Pool,
    class: &'a Class,
    activity: &'a Activity,
    timing: Timing,
    /// Its labels start with this.
    label: String,
    wake: String,
}

/// A field that a move or a tween changes.
struct Axis {
    plan: &'static str,
    /// Its low and high columns, as macro arguments.
    field: String,
    /// Its columns, stride, precision and width, as macro arguments.
    shape: String,
}

impl Emitter<'_> {
    pub(super) fn class(&self, pool: &Pool, class: &Class, code: &mut KindCode) {
        match (class.polls.is_empty(), class.activities.is_empty()) {
            (true, _) => self.activities(pool, class, code),
            (false, true) => self.only_polls(pool, class, code),
            (false, false) => {
                self.poll_first(class, code);
                self.activities(pool, class, code);
            }
        }
        put!(code.turn, "class_{}_next:", class.number);
    }

    fn activities(&self, pool: &Pool, class: &Class, code: &mut KindCode) {
        let KindCode {
            before,
            turn,
            after,
            aside,
        } = code;
        let (is_first, is_last) = (pool.starts_with(class), pool.ends_with(class));
        let (number, threads) = (class.number, class.threads);
        let name = format!("class_{number}");
        let arguments = format!("{threads}, {number}, {name}_wake, {name}_next");
        let instance = |(&id, &timing): (&usize, &Timing)| Instance {
            emitter: self,
            pool,
            class,
            activity: &self.build.code.activities[id],
            timing,
            label: format!("{name}_activity_{id}"),
            wake: if class.is_simple() {
                format!("{name}_wake")
            } else {
                format!("{name}_activity_{id}_wake")
            },
        };
        let instances: Vec<Instance> = class.activities.iter().map(instance).collect();
        match &instances[..] {
            [] if is_first => {
                put!(before, "\twake_point {name}_wake, {number}");
                put!(turn, "\tdec thread_timer + {threads},x\n\tbeq {name}_wake");
            }
            [] => put!(turn, "\tsleeping_thread {arguments}"),
            [only] => {
                let is_timed = matches!(only.activity, Activity::Move | Activity::Tween { .. });
                if !is_first && !is_last {
                    put!(turn, "\tsimple_thread {arguments}");
                } else if is_first && is_timed && !only.timing.long && !pool.sleeps {
                    // A new object's timer of 1 runs out just as the end of a move does.
                    put!(before, "\twake_point {name}_wake, {number}");
                } else {
                    put!(
                        if is_first { &mut *before } else { after },
                        "{name}_asleep:\n\tsleeping_thread {arguments}"
                    );
                    put!(turn, "\tlda thread_page + {threads},x\n\tbmi {name}_asleep");
                }
                only.frame(turn);
                put!(aside, "{name}_begin:");
                only.begin(aside);
            }
            [others @ .., last] => {
                put!(turn, "\tvaried_thread {arguments}, {name}_select");
                for (entry, suffix) in [("begin", "_begin"), ("select", "")] {
                    put!(aside, "{name}_{entry}:\n\tlda thread_timer + {threads},x");
                    for (id, instance) in class.activities.keys().zip(others) {
                        put!(aside, "\tcmp #{id}\n\tjeq {}{suffix}", instance.label);
                    }
                    put!(aside, "\tjmp {}{suffix}", last.label);
                }
                for instance in &instances {
                    put!(aside, "{}_begin:", instance.label);
                    instance.begin(aside);
                    if !matches!(instance.activity, Activity::Travel(_)) {
                        put!(aside, "\twake_point {}, {number}", instance.wake);
                    }
                    instance.frame(aside);
                    put!(aside, "\tjmp {name}_next");
                }
            }
        }
    }
}

impl Instance<'_> {
    fn is_wide(&self) -> bool {
        self.emitter.build.is_wide(self.pool.kind)
    }

    fn column(&self, column: usize) -> String {
        self.emitter
            .layout
            .nth_column(Key::Class(self.class.number), column)
    }

    /// Its first column and how far apart they lie, as macro arguments.
    fn columns(&self) -> String {
        format!("{}, {}", self.column(0), self.pool.slots.len())
    }

    /// The low and any high column of the frame count, as macro arguments.
    fn count(&self) -> String {
        let timer = self
            .class
            .is_simple()
            .then(|| format!("thread_timer + {}", self.class.threads));
        let columns = (0..self.class.count_columns(self.timing)).map(|column| self.column(column));
        timer
            .into_iter()
            .chain(columns)
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn axes(&self) -> Vec<Axis> {
        let position_bytes = 1 + usize::from(self.is_wide());
        let fields = match *self.activity {
            Activity::Move => vec![
                ("plan_x", Column::X, position_bytes),
                ("plan_y", Column::Y, position_bytes),
            ],
            Activity::Tween { field, bytes } => vec![("plan_x", field, bytes)],
            _ => Vec::new(),
        };
        let (first, precision) = (self.class.count_columns(self.timing), self.timing.precision);
        let axis = |(index, (plan, field, width)): (usize, (&'static str, Column, usize))| {
            let high = if width == 2 { field.high() } else { field };
            let columns = self.column(first + index * (2 * precision + width));
            Axis {
                plan,
                field: [field, high]
                    .map(|it| self.emitter.layout.column(it))
                    .join(", "),
                shape: format!("{columns}, {}, {precision}, {width}", self.pool.slots.len()),
            }
        };
        fields.into_iter().enumerate().map(axis).collect()
    }

    fn steps(&self, text: &mut Text) {
        let (axes, timing) = (self.axes(), self.timing);
        let moving = axes.iter().zip(timing.moves).filter(|&(_, moves)| moves);
        let moving: Vec<&Axis> = moving.map(|(axis, _)| axis).collect();
        let is_brief = timing.precision + usize::from(self.is_wide()) <= 1;
        match moving[..] {
            [x, y] if self.emitter.unrolls && is_brief && !timing.slants => {
                let [x, y] = [x, y].map(|axis| format!("{}, {}", axis.field, axis.shape));
                put!(text, "\tstep_either_axis {x}, {{{y}}}");
            }
            _ => {
                for axis in moving {
                    put!(text, "\tstep_axis {}, {}", axis.field, axis.shape);
                }
            }
        }
    }

    /// Takes its arguments from `plan`, and does its first frame.
    fn begin(&self, text: &mut Text) {
        let label = &self.label;
        match self.activity {
            Activity::Until(..) => put!(text, "\tjmp class_{}_next", self.class.number),
            Activity::Flight(steering) => {
                let steered = u8::from(steering.is_some());
                put!(
                    text,
                    "\tstart_flight {}, {steered}\n\tjmp {label}",
                    self.columns()
                );
            }
            Activity::Typing(TextBox {
                table,
                font,
                size,
                blank,
            }) => {
                let bank = BANK_PREFIX.to_owned() + &self.emitter.symbol(Base::Strings(*table));
                let text_box = format!("{bank}, {font}, {}, {}, {blank}", size[0], size[1]);
                let next = format!("class_{}_next", self.class.number);
                let labels = format!("{label}_due, {label}_begun, {}, {next}", self.wake);
                put!(text, "\tjmp {label}_begun");
                put!(
                    text,
                    "\trun_typewriter {}, {text_box}, {labels}",
                    self.columns()
                );
            }
            Activity::Travel(travel) => {
                put!(text, "\tlda #0\n\tsta {},x", self.column(0));
                let arguments = match travel.goal {
                    Goal::Path(_) => &["goal_x"][..],
                    Goal::Point if self.is_wide() => {
                        &["point_x", "point_x + 1", "point_y", "point_y + 1"]
                    }
                    Goal::Point => &["goal_x", "goal_y"],
                    Goal::Object(_) => &[],
                };
                for (index, argument) in arguments.iter().enumerate() {
                    put!(text, "\tlda {argument}\n\tsta {},x", self.column(1 + index));
                }
                put!(text, "\tjmp {label}");
                if self.strides(travel) {
                    let point = format!("{}, {}", self.column(1), self.column(2));
                    let exits = format!("{label}_whole, class_{}_next", self.class.number);
                    let progress = self.progress(travel);
                    put!(
                        text,
                        "{label}_stride:\n\tstride_to_point {point}, {exits}{progress}"
                    );
                }
            }
            Activity::Move | Activity::Tween { .. } | Activity::LongWait => {
                put!(text, "\tstart_count {}", self.count());
                for axis in self.axes() {
                    put!(text, "\tstart_axis {}, {}", axis.plan, axis.shape);
                }
                if self.timing.instant {
                    put!(text, "\tunless_instant {label}_step");
                    self.steps(text);
                    put!(text, "\tjmp {}", self.wake);
                } else {
                    put!(text, "\tjmp {label}_step");
                }
            }
        }
    }

    /// One frame. It falls through unless it wakes the thread.
    fn frame(&self, text: &mut Text) {
        put!(text, "{}:", self.label);
        if let Activity::Flight(_) = self.activity {
            self.emitter.set_width(self.is_wide(), text);
        }
        match self.activity {
            Activity::Until(watch) => self.watch(watch, text),
            Activity::Travel(travel) => self.travel(travel, text),
            Activity::Flight(None) => {
                put!(text, "\tfly_straight {}, {}", self.wake, self.columns())
            }
            Activity::Flight(Some(steering)) => {
                let [angle, speed] = steering.map(|byte| self.operand(byte));
                let (wake, columns) = (&self.wake, self.columns());
                put!(
                    text,
                    "\tfly_steered {wake}, {columns}, {{{angle}}}, {{{speed}}}"
                );
            }
            Activity::Typing(_) => put!(
                text,
                "\twait_to_type {}, {}_due",
                self.columns(),
                self.label
            ),
            Activity::Move | Activity::Tween { .. } | Activity::LongWait => {
                put!(
                    text,
                    "\tcount_down {}, {}\n{}_step:",
                    self.wake,
                    self.count(),
                    self.label
                );
                self.steps(text);
            }
        }
    }

    fn watch(&self, watch: &Watch, text: &mut Text) {
        let wake = &self.wake;
        match watch.byte {
            Watched::Own(column) => put!(text, "\tlda {},x", self.emitter.layout.column(column)),
            Watched::ZeroPage(address) => put!(text, "\tlda {}", self.emitter.symbol(address)),
        }
        match watch.check {
            Check::AnyBit(mask) => put!(text, "\tand #{mask}\n\tbne {wake}"),
            Check::NoBit(mask) => put!(text, "\tand #{mask}\n\tbeq {wake}"),
            Check::In { low, count } => put!(text, "\twake_if_in {low}, {count}, {wake}"),
        }
    }

    fn operand(&self, byte: Speed) -> String {
        match byte {
            Speed::Fixed(constant) => format!("#{constant}"),
            Speed::Own(column) => format!("{},x", self.emitter.layout.column(column)),
        }
    }

    /// Whether a travel has code of its own for the frames in which it only goes straight on.
    fn strides(&self, travel: &Travel) -> bool {
        let pays = self.emitter.unrolls && self.pool.slots.len() >= FEWEST_IN_A_CROWD;
        pays && matches!(travel.goal, Goal::Point) && !self.is_wide()
    }

    /// The columns that count a travel's steps, as further macro arguments.
    fn progress(&self, travel: &Travel) -> String {
        let columns = travel.progress.iter().flat_map(|&(column, bytes)| {
            let low = self.emitter.layout.column(column);
            (0..bytes).map(move |byte| format!(", {low} + {}", byte * self.pool.slots.len()))
        });
        columns.collect()
    }

    fn travel(&self, travel: &Travel, text: &mut Text) {
        let speed = self.operand(travel.speed);
        put!(text, "\ttake_steps {}, {{adc {speed}}}", self.column(0));
        if self.strides(travel) {
            put!(text, "\tjmp {0}_stride\n{0}_whole:", self.label);
        }
        let far = if self.is_wide() { "_far" } else { "" };
        match travel.goal {
            Goal::Path(group) => put!(
                text,
                "\ttravel_path {}, {}",
                self.column(1),
                gate(&format!("paths_{group}"))
            ),
            Goal::Point if self.is_wide() => put!(
                text,
                "\ttravel_far_to_point {}, {}",
                self.column(1),
                self.pool.slots.len()
            ),
            Goal::Point => put!(
                text,
                "\ttravel_to_point {}, {}",
                self.column(1),
                self.column(2)
            ),
            Goal::Object(target) => put!(
                text,
                "\ttravel{far}_to_object {}",
                self.emitter.layout.column(target)
            ),
        }
        put!(
            text,
            "\tend_travel {}{}",
            self.class.threads,
            self.progress(travel)
        );
    }
}
