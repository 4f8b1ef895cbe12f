//! Orders the shared scripts, and refuses recursion.

use super::Checker;
use crate::Error;
use crate::limits::NESTING;
use crate::model::*;

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    NotYet,
    Open,
    Done,
}

impl<'a> Checker<'a> {
    /// A depth-first search with a stack of its own, since a chain of calls can be of any length.
    pub fn scripts_callees_first(&mut self) -> Vec<(&'a str, &'a Script)> {
        let scripts = &self.game.scripts;
        let names: Vec<&str> = scripts.keys().map(String::as_str).collect();
        let calls_of = |index: usize| {
            let mut calls = Vec::new();
            collect_calls(&scripts[index].actions, 0, &mut calls);
            (index, calls.into_iter())
        };
        let mut visits = vec![Visit::NotYet; scripts.len()];
        let mut order = Vec::new();
        for root in 0..scripts.len() {
            let mut open = Vec::from_iter((visits[root] == Visit::NotYet).then(|| calls_of(root)));
            while let Some((caller, calls)) = open.last_mut() {
                visits[*caller] = Visit::Open;
                let Some((name, source)) = calls.next() else {
                    visits[*caller] = Visit::Done;
                    order.push((names[*caller], &scripts[*caller]));
                    open.pop();
                    continue;
                };
                match scripts.get_index_of(name).map(|at| (at, visits[at])) {
                    Some((callee, Visit::NotYet)) => open.push(calls_of(callee)),
                    Some((callee, Visit::Open)) => {
                        let cycle = open.iter().map(|entry| entry.0);
                        let cycle = cycle.skip_while(|&index| index != callee);
                        self.at::<()>(source, |_| Err(recursion(name, cycle.map(|at| names[at]))));
                    }
                    Some((_, Visit::Done)) | None => {}
                }
            }
        }
        order
    }
}

fn recursion<'n>(name: &str, mut cycle: impl Iterator<Item = &'n str>) -> Error {
    let mut shown: Vec<&str> = cycle.by_ref().take(8).collect();
    shown.extend(cycle.next().map(|_| "..."));
    Error::new(format!("the script `{name}` calls itself"))
        .note(format!("{} -> {name}", shown.join(" -> ")))
        .help("use a loop; the console keeps no stack for scripts")
}

/// Leaves out the actions of spawns, which another object runs.
fn collect_calls<'a>(actions: &'a [Action], depth: usize, calls: &mut Vec<(&'a str, &'a Source)>) {
    if depth == NESTING {
        return;
    }
    for action in actions {
        if let Step::Call { script, .. } = &action.step {
            calls.push((script, &action.source));
        } else if !matches!(action.step, Step::Spawn(_)) {
            for list in action.step.nested() {
                collect_calls(list, depth + 1, calls);
            }
        }
    }
}
