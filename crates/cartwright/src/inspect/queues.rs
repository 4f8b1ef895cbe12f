//! What each object has still to do.

use cartwright::sim::{RemainingAction, Simulator};

use super::history::Records;
use super::words::{Step, Words};

/// By id: each remaining step and how much of it is done. A step that counts frames has the
/// frame it began in instead, which does not change from one frame to the next.
pub fn records(simulator: &Simulator, frame: usize, words: &mut Words) -> Records {
    let records = simulator.objects().map(|object| {
        let mut values = Vec::new();
        add_steps(&object.remaining_actions(), 0, frame, words, &mut values);
        (object.id() as usize, values)
    });
    records.collect()
}

fn add_steps(
    actions: &[RemainingAction],
    depth: usize,
    frame: usize,
    words: &mut Words,
    values: &mut Vec<i32>,
) {
    for action in actions {
        let done = action.progress.map(|(done, _)| done as i32);
        let (unit, done) = match action.name {
            "repeat" => ("rounds", done),
            "follow" => ("points", done),
            _ => ("frames", done.map(|done| frame as i32 - done)),
        };
        let step = Step {
            goal: action.progress.map(|(_, total)| (total, unit)),
            next_round: next_round(action, words).filter(|_| action.running),
            ..plain_step(action, depth, words)
        };
        values.extend([words.step(step), done.unwrap_or(0)]);
        add_steps(&action.inside, depth + 1, frame, words, values);
    }
}

fn plain_step(action: &RemainingAction, depth: usize, words: &mut Words) -> Step {
    let text = match action.subject {
        Some(subject) => format!("{} {subject}", action.name),
        None => action.name.to_owned(),
    };
    Step {
        depth,
        text: words.text(text),
        source: words.quote(action.source),
        running: action.running,
        goal: None,
        next_round: None,
    }
}

/// The number of a loop's body among the page's rounds. Each is listed once.
fn next_round(action: &RemainingAction, words: &mut Words) -> Option<usize> {
    let identity = action.loops_again()?;
    if !words.rounds.contains_key(&identity) {
        let mut steps = Vec::new();
        add_outline(&action.next_round(), 0, words, &mut steps);
        words.rounds.insert(identity, steps);
    }
    words.rounds.get_index_of(&identity)
}

fn add_outline(actions: &[RemainingAction], depth: usize, words: &mut Words, steps: &mut Vec<i32>) {
    for action in actions {
        let step = plain_step(action, depth, words);
        steps.push(words.step(step));
        add_outline(&action.inside, depth + 1, words, steps);
    }
}
