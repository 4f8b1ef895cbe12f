//! Finds the kinds whose position is changed through a reference.

use crate::names::index_of;
use cartwright_script::{
    Action, Game,
    model::{Field, Place, Scope, Step},
};
use std::collections::{BTreeSet, HashSet};

struct Finder<'a> {
    kinds: BTreeSet<usize>,
    scripts_seen: HashSet<&'a str>,
}

/// Only what can run counts, so a script that nothing calls does not.
pub(super) fn kinds(game: &Game) -> BTreeSet<usize> {
    let mut finder = Finder {
        kinds: BTreeSet::new(),
        scripts_seen: HashSet::new(),
    };
    for object in game.scenes.iter().flat_map(|scene| &scene.objects) {
        finder.search(&object.actions, queue_of(game, &object.kind));
    }
    // Positions that are known at build time are bytes.
    let wide = game.worlds.wide_kinds.iter();
    finder
        .kinds
        .extend(wide.map(|kind| index_of(&game.kinds, kind)));
    finder.kinds
}

fn queue_of<'a>(game: &'a Game, kind: &'a str) -> Scope<'a> {
    Scope {
        game,
        kind: Some(kind),
        args: None,
        candidate: None,
    }
}

impl<'a> Finder<'a> {
    fn search(&mut self, actions: &'a [Action], scope: Scope<'a>) {
        for Action { step, .. } in actions {
            let mut inner = scope;
            if let Step::Set { place, .. } | Step::Add { place, .. } = step
                && let Place::Of(target, Field::X | Field::Y) = place
                && let Some(kind) = scope.referent(target)
            {
                self.kinds.insert(index_of(&scope.game.kinds, kind));
            } else if let Step::Spawn(spawn) = step {
                inner = queue_of(scope.game, &spawn.kind);
            } else if let Step::ForEach { search, .. } = step {
                inner.candidate = Some(&search.kind);
            } else if let Step::Call { script, .. } = step
                && self.scripts_seen.insert(script)
            {
                let script = &scope.game.scripts[script];
                inner.kind = script.kind.as_deref();
                (inner.args, inner.candidate) = (Some(&script.args), None);
                self.search(&script.actions, inner);
            }
            for list in step.nested() {
                self.search(list, inner);
            }
        }
    }
}
