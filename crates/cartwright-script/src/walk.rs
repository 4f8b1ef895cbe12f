//! Visits the parts of a game, for passes that treat most of them alike.

use crate::model::*;
use crate::{Error, limits};

/// A node of a script's tree.
pub(crate) enum Part<'a> {
    Action(&'a mut Action),
    Value(&'a mut Value),
    Cond(&'a mut Cond),
    Place(&'a mut Place),
}

type Visit<'v, 'a> = &'v mut dyn FnMut(Part<'a>);

impl<'a> Part<'a> {
    /// Calls `visit` with each part directly inside this one.
    pub fn children(self, visit: Visit<'_, 'a>) {
        match self {
            Part::Action(action) => in_step(&mut action.step, visit),
            Part::Value(value) => in_value(value, visit),
            Part::Cond(cond) => in_cond(cond, visit),
            Part::Place(place) => match place {
                Place::Own(_) | Place::Var(_) => {}
                Place::Of(value, _) | Place::Item { index: value, .. } => visit(Part::Value(value)),
                Place::Cell(cell) => values(&mut *cell.at, visit),
            },
        }
    }

    /// How many actions, values and conditions lie on the longest way down, this one included.
    pub fn depth(self) -> usize {
        let own = usize::from(!matches!(self, Part::Place(_)));
        let mut deepest = 0;
        self.children(&mut |child| deepest = deepest.max(child.depth()));
        own + deepest
    }
}

pub(crate) fn too_deep() -> Error {
    Error::new(format!(
        "actions and expressions nest more than {} deep",
        limits::NESTING
    ))
}

fn values<'a>(values: impl IntoIterator<Item = &'a mut Value>, visit: Visit<'_, 'a>) {
    for value in values {
        visit(Part::Value(value));
    }
}

fn actions<'a>(actions: &'a mut [Action], visit: Visit<'_, 'a>) {
    for action in actions {
        visit(Part::Action(action));
    }
}

fn in_search<'a>(search: &'a mut Search, visit: Visit<'_, 'a>) {
    values(search.within.as_deref_mut(), visit);
    if let Some(filter) = &mut search.filter {
        visit(Part::Cond(filter));
    }
}

fn in_step<'a>(step: &'a mut Step, visit: Visit<'_, 'a>) {
    match step {
        Step::WaitFrames(value)
        | Step::Seed(value)
        | Step::TriggerStateChange(Change::Add { value, .. } | Change::Set { value, .. })
        | Step::Show { frame: value, .. }
        | Step::Recolor { to: value, .. } => values([value], visit),
        Step::WaitUntil(cond) => visit(Part::Cond(cond)),
        Step::MoveTo { x, y, frames } | Step::MoveBy { x, y, frames } => {
            values([x, y, frames], visit);
        }
        Step::Tween { by, frames, .. } => values([by, frames], visit),
        Step::MoveToward { x, y, .. } => values([x, y], visit),
        Step::Flood(Flood { from, below, .. }) => values(from.iter_mut().chain([below]), visit),
        Step::Set { place, value } | Step::Add { place, value } => {
            values([value], visit);
            visit(Part::Place(place));
        }
        Step::Spawn(spawn) => {
            values(spawn.at.iter_mut().flatten(), visit);
            values(spawn.with.values_mut(), visit);
            if let Some(place) = &mut spawn.into {
                visit(Part::Place(place));
            }
            actions(&mut spawn.actions, visit);
        }
        Step::Sequence(body) | Step::Loop(body) | Step::Parallel(body) | Step::Race(body) => {
            actions(body, visit);
        }
        Step::Repeat {
            times,
            actions: body,
        } => {
            values([times], visit);
            actions(body, visit);
        }
        Step::While {
            cond,
            actions: body,
        } => {
            visit(Part::Cond(cond));
            actions(body, visit);
        }
        Step::If {
            cond,
            then,
            otherwise,
        } => {
            visit(Part::Cond(cond));
            actions(then, visit);
            actions(otherwise, visit);
        }
        Step::Match {
            value,
            cases,
            otherwise,
        } => {
            values([value], visit);
            for case in cases {
                actions(&mut case.actions, visit);
            }
            actions(otherwise, visit);
        }
        Step::ForEach {
            search,
            actions: body,
        } => {
            in_search(search, visit);
            actions(body, visit);
        }
        Step::Call { args, .. } => values(args, visit),
        Step::Draw {
            frame, at, count, ..
        } => values(at.iter_mut().chain([frame, count]), visit),
        Step::Text { at, .. } => values(at, visit),
        Step::Number { value, at, .. } => values(at.iter_mut().chain([value]), visit),
        Step::Follow { .. }
        | Step::Home { .. }
        | Step::Despawn
        | Step::TriggerStateChange(Change::GameOver(_))
        | Step::Pause(_)
        | Step::Resume(_)
        | Step::EnterScene(_)
        | Step::Hide
        | Step::PlayMusic(_)
        | Step::StopMusic
        | Step::PlaySound(_) => {}
    }
}

fn in_value<'a>(value: &'a mut Value, visit: Visit<'_, 'a>) {
    match value {
        Value::Read(place) => visit(Part::Place(place)),
        Value::Random(inner)
        | Value::Table { index: inner, .. }
        | Value::Abs(inner)
        | Value::AngleTo(inner) => visit(Part::Value(inner)),
        Value::Binary(_, left, right) => values([&mut **left, &mut **right], visit),
        Value::Choose {
            cond,
            then,
            otherwise,
        } => {
            visit(Part::Cond(cond));
            values([&mut **then, &mut **otherwise], visit);
        }
        Value::Count(search) => in_search(search, visit),
        Value::Direction(cell) => values(&mut *cell.at, visit),
        Value::Best { search, by } => {
            in_search(search, visit);
            if let Rank::Highest(rank) | Rank::Lowest(rank) = by {
                visit(Part::Value(rank));
            }
        }
        Value::Int(_)
        | Value::State(_)
        | Value::Arg(_)
        | Value::Frame
        | Value::Nobody
        | Value::Me
        | Value::Candidate => {}
    }
}

fn in_cond<'a>(cond: &'a mut Cond, visit: Visit<'_, 'a>) {
    match cond {
        Cond::Compare(_, left, right) => values([left, right], visit),
        Cond::All(conds) | Cond::Any(conds) => {
            for cond in conds {
                visit(Part::Cond(cond));
            }
        }
        Cond::Not(inner) => visit(Part::Cond(inner)),
        Cond::Exists(target) => values([target], visit),
        Cond::Near { target, radius } => values([target, radius], visit),
        Cond::Reached(cell) => values(&mut *cell.at, visit),
        Cond::Collided | Cond::Input { .. } => {}
    }
}

impl Game {
    /// Calls `visit` with the source of every declaration and action, always in the same order.
    #[doc(hidden)]
    pub fn for_each_source(&mut self, visit: &mut dyn FnMut(&mut Source)) {
        macro_rules! declarations {
            ($($field:ident),*) => {
                $(self.$field.values_mut().for_each(|item| visit(&mut item.source));)*
            };
        }
        declarations!(state, vars, arrays, tables, paths, grids, sheets, tilesets);
        for kind in self.kinds.values_mut() {
            visit(&mut kind.source);
            kind.attrs
                .values_mut()
                .for_each(|attr| visit(&mut attr.source));
        }
        for rule in &mut self.collisions {
            visit(&mut rule.source);
        }
        for script in self.scripts.values_mut() {
            visit(&mut script.source);
            actions(&mut script.actions, &mut |part| action_sources(part, visit));
        }
        for scene in &mut self.scenes {
            visit(&mut scene.source);
            for object in &mut scene.objects {
                visit(&mut object.source);
                actions(&mut object.actions, &mut |part| action_sources(part, visit));
            }
        }
    }

    /// Calls `visit` with every path of an image or palette file, as written in the game.
    #[doc(hidden)]
    pub fn for_each_art_path(&mut self, visit: &mut dyn FnMut(&mut String)) {
        let sprites = self
            .kinds
            .values_mut()
            .filter_map(|kind| kind.sprite.as_mut());
        sprites
            .filter(|sprite| !self.sheets.contains_key(*sprite))
            .for_each(&mut *visit);
        self.settings
            .reference_palette
            .iter_mut()
            .for_each(&mut *visit);
        self.sheets
            .values_mut()
            .for_each(|sheet| visit(&mut sheet.image));
        self.tilesets
            .values_mut()
            .for_each(|tileset| visit(&mut tileset.image));
        for scene in &mut self.scenes {
            scene
                .background
                .iter_mut()
                .chain(scene.tilesets.values_mut())
                .for_each(&mut *visit);
        }
    }
}

fn action_sources(part: Part<'_>, visit: &mut dyn FnMut(&mut Source)) {
    if let Part::Action(action) = part {
        visit(&mut action.source);
        Part::Action(action).children(&mut |child| action_sources(child, visit));
    }
}
