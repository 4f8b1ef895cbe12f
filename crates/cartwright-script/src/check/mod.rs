//! Refuses games that break the language's rules. The simulator and the compiler rely on all that is checked here.

mod actions;
mod art;
mod calls;
mod declarations;
mod effects;
mod expressions;
mod kinds;
mod strings;
mod timed;
mod worlds;

use crate::model::{Action, Bounds, Effect, Named, Scope};
use crate::{Error, Game, Source};
use actions::{Queue, Summary};
use indexmap::{IndexMap, IndexSet};
use std::collections::{HashMap, HashSet, VecDeque};

/// Suggesting a name costs a pass over all of them, so the search for problems stops here.
const MOST_PROBLEMS: usize = 60;

type Checked<T = ()> = Result<T, Error>;

impl Game {
    /// Finds what is wrong with the game, each problem with the line of Rust or JSON that made it.
    ///
    /// It opens no files and knows no budgets: art and sizes are checked when the ROM is built.
    ///
    /// ```
    /// use cartwright_script::prelude::*;
    ///
    /// let mut game = GameBuilder::new();
    /// let ball = game.kind("ball").declare();
    /// let court = game.scene("court");
    /// game.define_scene(court).place(ball, (0, 0), forever(X.add(1)));
    /// let error = game.build().check().unwrap_err();
    /// assert_eq!(error.message(), "this loop could go round without yielding");
    /// ```
    pub fn check(&self) -> Result<(), Error> {
        self.check_for_warnings().map(drop)
    }

    /// As [`Game::check`], and gives what is allowed but is likely to be a slip.
    #[doc(hidden)]
    pub fn check_for_warnings(&self) -> Result<Vec<Error>, Error> {
        self.check_knowing(self.has_world() || !self.may_have_world())
    }

    /// Until it is known which scenes are worlds, any position is allowed that a world would allow.
    fn check_knowing(&self, knows_worlds: bool) -> Result<Vec<Error>, Error> {
        // These leave names unresolved, which would only be reported again.
        Error::gather(self.mistakes.iter().cloned())?;
        let reports = self
            .collisions
            .iter()
            .filter(|rule| rule.effect == Effect::Report);
        let mut checker = Checker {
            game: self,
            any_kind_may_be_wide: !knows_worlds,
            scenes: self.scenes.iter().map(|scene| &*scene.name).collect(),
            scripts: HashMap::new(),
            waiting: VecDeque::new(),
            problems: Vec::new(),
            reported: reports
                .flat_map(|rule| &rule.between)
                .map(String::as_str)
                .collect(),
            unreported: IndexMap::new(),
        };
        checker.declarations();
        checker.art();
        checker.world_declarations();
        // Actions are judged against the declarations, so those must be sound first.
        if checker.problems.is_empty() {
            checker.queues();
        }
        Error::gather(checker.problems)?;
        let warn = |(kind, source)| {
            Error::new(format!("`collided` never holds for a `{kind}`"))
                .at(source)
                .help("name the kind in `report_collisions`")
        };
        Ok(checker.unreported.into_iter().map(warn).collect())
    }
}

struct Checker<'a> {
    game: &'a Game,
    any_kind_may_be_wide: bool,
    scenes: IndexSet<&'a str>,
    /// The shared scripts that are checked so far.
    scripts: HashMap<&'a str, Summary<'a>>,
    /// Objects' queues come after all scripts, since a script may spawn an object that calls it.
    waiting: VecDeque<Waiting<'a>>,
    problems: Vec<Error>,
    /// The kinds that some `report` rule names.
    reported: HashSet<&'a str>,
    /// The kinds that test `collided` though no rule reports them, and where each first does.
    unreported: IndexMap<&'a str, &'a Source>,
}

struct Waiting<'a> {
    kind: &'a str,
    actions: &'a [Action],
    source: &'a Source,
    /// The actions around it in the source.
    depth: usize,
}

impl<'a> Checker<'a> {
    /// Runs one check, and keeps its problem with its place.
    fn at<T>(&mut self, source: &Source, check: impl FnOnce(&mut Self) -> Checked<T>) -> Option<T> {
        if self.has_seen_enough() {
            return None;
        }
        check(self)
            .map_err(|error| self.problems.push(error.at(source)))
            .ok()
    }

    fn has_seen_enough(&self) -> bool {
        self.problems.len() >= MOST_PROBLEMS
    }

    fn queues(&mut self) {
        let game = self.game;
        let scope = |kind, args| Scope {
            game,
            kind,
            args,
            candidate: None,
        };
        for (name, script) in self.scripts_callees_first() {
            let scope = scope(script.kind.as_deref(), Some(&script.args));
            let summary = Queue::check(self, scope, &script.actions, &script.source, 0);
            self.scripts.insert(name, summary);
        }
        let placed = game.scenes.iter().flat_map(|scene| &scene.objects);
        self.waiting.extend(placed.map(|object| Waiting {
            kind: &object.kind,
            actions: &object.actions,
            source: &object.source,
            depth: 0,
        }));
        while let Some(queue) = self.waiting.pop_front() {
            let scope = scope(Some(queue.kind), None);
            Queue::check(self, scope, queue.actions, queue.source, queue.depth);
        }
    }

    fn scene(&self, name: &str) -> Checked {
        if self.scenes.contains(name) {
            return Ok(());
        }
        Err(Error::unknown("scene", name, self.scenes.iter().copied()))
    }
}

fn find<'a, T>(among: &'a Named<T>, what: &str, name: &str) -> Checked<&'a T> {
    among
        .get(name)
        .ok_or_else(|| Error::unknown(what, name, among.keys().map(String::as_str)))
}

fn require(holds: bool, problem: impl FnOnce() -> String) -> Checked {
    if holds {
        return Ok(());
    }
    Err(Error::new(problem()))
}

fn in_range(what: &str, number: impl TryInto<i64>, range: Bounds) -> Checked {
    let (Bounds { min, max }, number) = (range, number.try_into().unwrap_or(i64::MAX));
    require((min..=max).contains(&number), || {
        if min == max {
            format!("{what} must be {min}, not {number}")
        } else {
            format!("{what} must be from {min} to {max}, not {number}")
        }
    })
}

/// Advice in the language that the game is written in.
fn advice<'s>(source: &Source, rust: &'s str, json: &'s str) -> &'s str {
    if source.file.ends_with(".rs") {
        rust
    } else {
        json
    }
}
