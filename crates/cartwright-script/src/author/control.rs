//! Actions that run other actions.

use super::{Script, action, sealed};
use crate::model::{Action, Case, Cond, Step, Value};
use std::{array, iter, vec};

/// A list of actions: one [`Action`]; an array, vector or slice of them; or an `Option` or iterator of such lists.
///
/// [`actions!`](crate::actions!) joins lists of different types.
pub trait Actions: sealed::Actions {}

macro_rules! lists {
    ($([$($generics:tt)*] $list:ty => |$this:ident| $convert:expr;)*) => {$(
        impl<$($generics)*> Actions for $list {}
        impl<$($generics)*> sealed::Actions for $list {
            fn into_list(self) -> Vec<Action> {
                let $this = self;
                $convert
            }
        }
    )*};
}

lists! {
    [] Action => |action| vec![action];
    [] &Action => |action| vec![action.clone()];
    [const N: usize] [Action; N] => |array| array.into();
    [] Vec<Action> => |list| list;
    [] &Vec<Action> => |list| list.clone();
    [] &[Action] => |slice| slice.to_vec();
    [T: Actions] Option<T> => |list| list.map(T::into_list).unwrap_or_default();
}

/// One impl for every `Iterator` would overlap those for arrays and vectors.
macro_rules! iterators {
    ($([$($generics:tt)*] $iterator:ty;)*) => {$(
        impl<$($generics)*> Actions for $iterator where Self: Iterator<Item: Actions> {}
        impl<$($generics)*> sealed::Actions for $iterator where Self: Iterator<Item: Actions> {
            fn into_list(self) -> Vec<Action> {
                self.flat_map(sealed::Actions::into_list).collect()
            }
        }
    )*};
}

iterators! {
    [I, F] iter::Map<I, F>;
    [I, F] iter::Filter<I, F>;
    [I, F] iter::FilterMap<I, F>;
    [I, U: IntoIterator, F] iter::FlatMap<I, U, F>;
    [A, B] iter::Chain<A, B>;
    [I] iter::Rev<I>;
    [T] vec::IntoIter<T>;
    [T, const N: usize] array::IntoIter<T, N>;
}

#[doc(hidden)]
pub fn action_list(actions: impl Actions) -> Vec<Action> {
    actions.into_list()
}

/// Joins single actions and lists of them into one `Vec<Action>`.
///
/// ```
/// # use cartwright_script::prelude::*;
/// let blinks = true;
/// let queue = actions![
///     wait_frames(30),
///     blinks.then(|| [hide(), wait_frames(8)]),
///     (1..=3).map(|step| move_by((step, 0), 1)),
/// ];
/// assert_eq!(queue.len(), 6);
/// ```
#[macro_export]
macro_rules! actions {
    ($($list:expr),* $(,)?) => {{
        let lists: ::std::vec::Vec<::std::vec::Vec<$crate::Action>> = ::std::vec![$($crate::action_list($list)),*];
        lists.into_iter().flatten().collect::<::std::vec::Vec<$crate::Action>>()
    }};
}

/// Runs actions in order, as one action.
#[track_caller]
pub fn sequence(actions: impl Actions) -> Action {
    action(Step::Sequence(actions.into_list()))
}

/// Runs actions again and again, losing no frame between rounds.
///
/// It is refused if a round could pass without taking a frame. `wait_until` alone does not promise one, nor does a
/// duration that could be 0: write `reload.at_least(1)`.
///
/// ```
/// # use cartwright_script::prelude::*;
/// # let mut game = GameBuilder::new();
/// # let bee = game.kind("bee").max(8).declare();
/// # let bird = game.kind("bird").declare();
/// let reload = game.attr::<u8>(bird, "reload", 30);
/// let lay = forever([spawn(bee, []), wait_frames(reload.at_least(1))]);
/// ```
#[track_caller]
pub fn forever(actions: impl Actions) -> Action {
    action(Step::Loop(actions.into_list()))
}

/// Runs actions once in every frame: [`forever`], with a wait of one frame at the end.
#[track_caller]
pub fn every_frame(actions: impl Actions) -> Action {
    let mut actions = actions.into_list();
    actions.push(super::wait_frames(1));
    forever(actions)
}

/// Runs actions 0 to 65,535 times.
#[track_caller]
pub fn repeat(times: impl Into<Value>, actions: impl Actions) -> Action {
    action(Step::Repeat {
        times: times.into(),
        actions: actions.into_list(),
    })
}

/// Runs actions while `cond`, tested before each round, holds. Rounds need not take a frame.
#[track_caller]
pub fn repeat_while(cond: impl Into<Cond>, actions: impl Actions) -> Action {
    action(Step::While {
        cond: cond.into(),
        actions: actions.into_list(),
    })
}

/// Runs actions if `cond` holds now.
#[track_caller]
pub fn when(cond: impl Into<Cond>, then: impl Actions) -> Action {
    if_else(cond, then, [])
}

/// Runs one list of actions or the other.
#[track_caller]
pub fn if_else(cond: impl Into<Cond>, then: impl Actions, otherwise: impl Actions) -> Action {
    action(Step::If {
        cond: cond.into(),
        then: then.into_list(),
        otherwise: otherwise.into_list(),
    })
}

/// Runs each child in every frame, in order, and ends with the last of them.
///
/// ```
/// # use cartwright_script::prelude::*;
/// let hop = sequence([move_by((0, -16), 10), move_by((0, 16), 10)]);
/// let leap = parallel([move_by((40, 0), 20), hop]);
/// ```
#[track_caller]
pub fn parallel(children: impl Actions) -> Action {
    action(Step::Parallel(children.into_list()))
}

/// As [`parallel`], but the first child to end stops the others.
///
/// ```
/// # use cartwright_script::prelude::*;
/// let shot = [race([move_by((0, -120), 40), wait_until(collided())]), despawn()];
/// ```
#[track_caller]
pub fn race(children: impl Actions) -> Action {
    action(Step::Race(children.into_list()))
}

/// Begins a choice by value: `switch(v).case(0, a).cases([1, 2], b).otherwise(c)`.
pub fn switch(value: impl Into<Value>) -> Switch {
    Switch {
        value: value.into(),
        cases: Vec::new(),
    }
}

/// A [`switch`] that is still taking cases. The first that lists the value runs.
///
/// ```
/// # use cartwright_script::prelude::*;
/// # let mut game = GameBuilder::new();
/// # let bird = game.kind("bird").declare();
/// # let hp = game.attr::<u8>(bird, "hp", 3);
/// let limp = switch(hp)
///     .case(0, despawn())
///     .cases(1..=2, move_by((8, 0), 16))
///     .otherwise(move_by((8, 0), 4));
/// ```
#[derive(Clone, Debug)]
#[must_use = "finish it with `otherwise` or `end`"]
pub struct Switch {
    value: Value,
    cases: Vec<Case>,
}

impl Switch {
    /// What to run for one value.
    pub fn case(self, value: impl Into<i32>, actions: impl Actions) -> Switch {
        self.cases([value], actions)
    }

    /// What to run for any of several values.
    pub fn cases(
        mut self,
        values: impl IntoIterator<Item = impl Into<i32>>,
        actions: impl Actions,
    ) -> Switch {
        self.cases.push(Case {
            is: values.into_iter().map(Into::into).collect(),
            actions: actions.into_list(),
        });
        self
    }

    /// Finishes it, with what to run for every other value.
    #[track_caller]
    pub fn otherwise(self, actions: impl Actions) -> Action {
        action(Step::Match {
            value: self.value,
            cases: self.cases,
            otherwise: actions.into_list(),
        })
    }

    /// Finishes it, doing nothing for other values.
    #[track_caller]
    pub fn end(self) -> Action {
        self.otherwise([])
    }
}

/// One argument of a call: an integer or a reference.
pub trait Argument: sealed::Argument {}

impl<T: Into<Value>> Argument for T {}
impl<T: Into<Value>> sealed::Argument for T {
    fn into_value(self) -> Value {
        self.into()
    }
}

/// The arguments of a call, in the order declared: `()`, one [`Argument`], or a tuple of up to eight.
pub trait Arguments: sealed::Arguments {}

impl<T: Argument> Arguments for T {}
impl<T: Argument> sealed::Arguments for T {
    fn into_values(self) -> Vec<Value> {
        vec![self.into_value()]
    }
}

macro_rules! tuples {
    ($(($($index:tt $argument:ident),*))*) => {$(
        impl<$($argument: Argument),*> Arguments for ($($argument,)*) {}
        impl<$($argument: Argument),*> sealed::Arguments for ($($argument,)*) {
            fn into_values(self) -> Vec<Value> {
                vec![$(self.$index.into_value()),*]
            }
        }
    )*};
}

tuples! {
    ()
    (0 A)
    (0 A, 1 B)
    (0 A, 1 B, 2 C)
    (0 A, 1 B, 2 C, 3 D)
    (0 A, 1 B, 2 C, 3 D, 4 E)
    (0 A, 1 B, 2 C, 3 D, 4 E, 5 F)
    (0 A, 1 B, 2 C, 3 D, 4 E, 5 F, 6 G)
    (0 A, 1 B, 2 C, 3 D, 4 E, 5 F, 6 G, 7 H)
}

impl Script {
    /// Runs the script in place, and takes as long as it does. Arguments are clamped to their types.
    #[track_caller]
    pub fn call(&self, arguments: impl Arguments) -> Action {
        action(Step::Call {
            script: self.0.into(),
            args: arguments.into_values(),
        })
    }
}
