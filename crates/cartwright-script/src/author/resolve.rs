//! Turns the handles in a finished game's actions into plain names.
//!
//! A handle knows which kind or script declared it. That decides whether an attribute is the running object's or
//! a search's candidate's, and catches one used on another kind that happens to have the same name.

use super::{TOO_DEEP, X_NAME, Y_NAME};
use crate::Error;
use crate::model::*;
use crate::walk::{PartMut, too_deep};

pub(super) fn resolve(game: &mut Game) {
    // Looks up the types of references while the game's own actions are being rewritten.
    let declarations = Game {
        kinds: game.kinds.clone(),
        vars: game.vars.clone(),
        ..Game::default()
    };
    let mut resolver = Resolver {
        mistakes: &mut game.mistakes,
        source: Source::default(),
    };
    let outermost = Scope {
        game: &declarations,
        kind: None,
        args: None,
        candidate: None,
    };
    for (name, script) in &mut game.scripts {
        let scope = Scope {
            kind: script.kind.as_deref(),
            args: Some(&script.args),
            ..outermost
        };
        resolver.actions(
            &mut script.actions,
            Context {
                scope,
                script: Some(name),
            },
        );
    }
    let placed = game.scenes.iter_mut().flat_map(|scene| &mut scene.objects);
    let placed = placed.map(|object| (&object.kind, &mut object.actions));
    let in_maps = (game.kinds.iter_mut())
        .filter_map(|(name, kind)| Some((name, &mut kind.world.in_maps.as_mut()?.actions)));
    for (kind, actions) in placed.chain(in_maps) {
        let scope = Scope {
            kind: Some(kind),
            ..outermost
        };
        resolver.actions(
            actions,
            Context {
                scope,
                script: None,
            },
        );
    }
}

/// The owner and the name. The owner is empty for `X` and `Y`, and for what is resolved already.
fn split(qualified: &str) -> (&str, &str) {
    qualified.split_once('\0').unwrap_or(("", qualified))
}

fn field_of(qualified: &str, kind: Option<&str>) -> Result<Field, Error> {
    match (split(qualified), kind) {
        ((owner, name), Some(kind)) if !owner.is_empty() && owner != kind => {
            let name = name.trim_start_matches('\0');
            let message =
                format!("`{name}` is an attribute of `{owner}`, but this object is a `{kind}`");
            Err(Error::new(message).help(format!(
                "to reach a `{owner}`, write `{name}.of(reference)`"
            )))
        }
        ((_, X_NAME), _) => Ok(Field::X),
        ((_, Y_NAME), _) => Ok(Field::Y),
        ((_, name), _) => Ok(Field::Attr(name.into())),
    }
}

/// The plain name of an attribute of `kind`, where the position will not do.
pub(super) fn attribute_name(qualified: &str, kind: Option<&str>) -> Result<String, Error> {
    match field_of(qualified, kind)? {
        Field::Attr(name) => Ok(name),
        Field::X | Field::Y => Err(Error::new(
            "this needs a declared attribute, not the position",
        )),
    }
}

#[derive(Clone, Copy)]
struct Context<'a> {
    scope: Scope<'a>,
    script: Option<&'a str>,
}

impl<'a> Context<'a> {
    fn searching(mut self, kind: &'a str) -> Self {
        self.scope.candidate = Some(kind);
        self
    }
}

struct Resolver<'a> {
    mistakes: &'a mut Vec<Error>,
    /// Of the action being resolved.
    source: Source,
}

impl Resolver<'_> {
    fn refuse(&mut self, error: Error) {
        self.mistakes.push(error.at(&self.source));
    }

    fn actions(&mut self, actions: &mut [Action], context: Context) {
        for action in actions {
            self.action(action, context);
        }
    }

    fn part(&mut self, part: PartMut, context: Context) {
        match part {
            PartMut::Action(action) => self.action(action, context),
            PartMut::Value(value) => self.value(value, context),
            PartMut::Place(place) => self.place(place, context),
            PartMut::Cond(_) => self.children(part, context),
        }
    }

    fn children(&mut self, part: PartMut, context: Context) {
        part.children(&mut |child| self.part(child, context));
    }

    fn action(&mut self, action: &mut Action, context: Context) {
        use Step::*;
        self.source = action.source.clone();
        let kind = context.scope.kind;
        match &mut action.step {
            Spawn(spawn) => return self.spawn(spawn, context),
            ForEach { search, actions } => {
                self.search(search, context);
                return self.actions(actions, context.searching(&search.kind));
            }
            Tween { field, .. } => self.field(field, kind),
            Follow { pace, .. } | MoveToward { pace, .. } => self.pace(pace, kind),
            Attach { target, .. } => self.name(target, kind),
            Home { target, pace } => {
                self.name(target, kind);
                self.pace(pace, kind);
            }
            // These name attributes only within their values and places.
            WaitFrames(_) | WaitUntil(_) | MoveTo { .. } | MoveBy { .. } | Fly { .. } => {}
            Set { .. } | Add { .. } | Seed(_) | Flood(_) | TriggerStateChange(_) | Despawn => {}
            Sequence(_) | Loop(_) | Repeat { .. } | While { .. } | If { .. } | Match { .. } => {}
            Parallel(_) | Race(_) | Call { .. } | Pause(_) | Resume(_) | EnterScene(_) => {}
            Save | EraseSave | FastForward(_) | Show { .. } | Hide | Play { .. } | World(_) => {}
            DrawTiles(_) | Print(_) | Typewrite(_) | Draw { .. } | Text { .. } | Number { .. } => {}
            Recolor { .. } | PlayMusic(_) | PlaySound(_) | StopMusic | PauseMusic | ResumeMusic => {
            }
        }
        self.children(PartMut::Action(action), context);
    }

    fn spawn(&mut self, spawn: &mut Spawn, context: Context) {
        for value in spawn.at.iter_mut().flatten() {
            self.value(value, context);
        }
        for (mut name, mut value) in std::mem::take(&mut spawn.with) {
            self.name(&mut name, Some(&spawn.kind));
            self.value(&mut value, context);
            spawn.with.insert(name, value);
        }
        if let Some(place) = &mut spawn.into {
            self.place(place, context);
        }
        let scope = Scope {
            kind: Some(&spawn.kind),
            args: None,
            candidate: None,
            ..context.scope
        };
        self.actions(&mut spawn.actions, Context { scope, ..context });
    }

    fn pace(&mut self, pace: &mut Pace, kind: Option<&str>) {
        if let Speed::Attr(name) = &mut pace.speed {
            self.name(name, kind);
        }
        if let Some(name) = &mut pace.progress {
            self.name(name, kind);
        }
    }

    fn search(&mut self, search: &mut Search, context: Context) {
        if let Some(radius) = &mut search.within {
            self.value(radius, context);
        }
        if let Some(filter) = &mut search.filter {
            self.children(PartMut::Cond(filter), context.searching(&search.kind));
        }
    }

    fn value(&mut self, value: &mut Value, context: Context) {
        match value {
            Value::State(name) if name == TOO_DEEP => self.refuse(too_deep()),
            Value::Arg(qualified) => {
                let (owner, name) = split(qualified);
                if !owner.is_empty() && context.script != Some(owner) {
                    let message =
                        format!("the argument `{name}` is used outside its script, `{owner}`");
                    self.refuse(Error::new(message));
                }
                *qualified = name.into();
            }
            Value::Count(search) => self.search(search, context),
            Value::Best { search, by } => {
                self.search(search, context);
                if let Rank::Highest(rank) | Rank::Lowest(rank) = by {
                    self.value(rank, context.searching(&search.kind));
                }
            }
            _ => self.children(PartMut::Value(value), context),
        }
    }

    fn place(&mut self, place: &mut Place, context: Context) {
        if let Place::Own(Field::Attr(name)) = place
            && context.scope.candidate == Some(split(name).0)
        {
            *place = Place::Of(Box::new(Value::Candidate), Field::Attr(name.clone()));
        }
        self.children(PartMut::Place(place), context);
        match place {
            Place::Own(field) => self.field(field, context.scope.kind),
            Place::Of(object, field) => self.field(field, context.scope.referent(object)),
            Place::Var(_) | Place::Item { .. } | Place::Cell(_) => {}
        }
    }

    fn field(&mut self, field: &mut Field, kind: Option<&str>) {
        if let Field::Attr(name) = field {
            match field_of(name, kind) {
                Ok(resolved) => *field = resolved,
                Err(error) => self.refuse(error),
            }
        }
    }

    fn name(&mut self, name: &mut String, kind: Option<&str>) {
        match attribute_name(name, kind) {
            Ok(resolved) => *name = resolved,
            Err(error) => self.refuse(error),
        }
    }
}
