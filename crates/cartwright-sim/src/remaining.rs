//! What an object has still to do.

use crate::program::{Goal, Node, Op, Program, Selector};
use crate::world::{Entity, Stage};
use cartwright_script::Source;
use std::fmt;

/// An action that is running or queued.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RemainingAction<'a> {
    /// As JSON spells it, such as `wait_frames`.
    pub name: &'static str,
    /// What it acts on: the kind spawned, the script called, the place changed and so on.
    pub subject: Option<&'a str>,
    pub source: &'a Source,
    pub running: bool,
    /// How many of how many: frames done for a running wait, move, tween or typewriter, rounds begun for a
    /// `repeat`, and points reached for a `follow`.
    pub progress: Option<(u32, u32)>,
    /// What is left inside a running action: the unfinished children of a `parallel` or `race`, or
    /// else the rest of its list (for a loop, of this round).
    pub inside: Vec<RemainingAction<'a>>,
    node: Opaque<'a>,
}

/// Keeps a whole tree out of `Debug`.
#[derive(Clone, Copy)]
struct Opaque<'a>(&'a Node);

impl fmt::Debug for Opaque<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl<'a> RemainingAction<'a> {
    /// The body that a loop runs next, such as that of an `every_frame`. It is empty for any other
    /// action, and in a `repeat`'s last round. Each action in it has its own body in `inside`, with
    /// an entry named `else` or `case` before each further branch.
    pub fn next_round(&self) -> Vec<RemainingAction<'a>> {
        match self.loops_again() {
            Some(_) => outline(self.node.0).inside,
            None => Vec::new(),
        }
    }

    /// If there is a [next round](Self::next_round), a number that tells this loop from the
    /// simulator's others.
    #[doc(hidden)]
    pub fn loops_again(&self) -> Option<usize> {
        let is_loop = matches!(self.node.0.op, Op::Loop(_) | Op::While(..) | Op::Repeat(..));
        let has_rounds = self.progress.is_none_or(|(begun, all)| begun < all);
        (is_loop && has_rounds).then(|| std::ptr::from_ref(self.node.0).addr())
    }
}

/// An action that has not begun, with all that it holds.
fn outline(node: &Node) -> RemainingAction<'_> {
    let inside = match &node.op {
        Op::Sequence(body)
        | Op::Loop(body)
        | Op::While(_, body)
        | Op::Repeat(_, body)
        | Op::ForEach(_, body) => body.iter().map(outline).collect(),
        Op::Together { children, .. } => children.iter().map(|(_, child)| outline(child)).collect(),
        Op::Branch(selector, blocks) => {
            let mut inside = Vec::new();
            for (index, body) in blocks.iter().enumerate().filter(|(_, b)| !b.is_empty()) {
                let name = if index + 1 == blocks.len() {
                    "else"
                } else {
                    "case"
                };
                if index > 0 || !matches!(selector, Selector::If(_)) {
                    inside.push(RemainingAction {
                        name,
                        ..queued(node)
                    });
                }
                inside.extend(body.iter().map(outline));
            }
            inside
        }
        _ => Vec::new(),
    };
    RemainingAction {
        inside,
        ..queued(node)
    }
}

pub(crate) fn remaining_of<'a>(program: &'a Program, entity: &Entity) -> Vec<RemainingAction<'a>> {
    let body = &program.routines[entity.routine].body;
    match entity.stage {
        Stage::New => body.iter().map(queued).collect(),
        Stage::Running => block(program, body, &entity.memory),
        Stage::Ended => Vec::new(),
    }
}

fn queued(node: &Node) -> RemainingAction<'_> {
    RemainingAction {
        name: node.name,
        subject: node.subject.as_deref(),
        source: &node.source,
        running: false,
        progress: None,
        inside: Vec::new(),
        node: Opaque(node),
    }
}

fn block<'a>(program: &'a Program, nodes: &'a [Node], words: &[i64]) -> Vec<RemainingAction<'a>> {
    let index = words[0] as usize;
    let first = running(program, &nodes[index], &words[1..]);
    [first]
        .into_iter()
        .chain(nodes[index + 1..].iter().map(queued))
        .collect()
}

fn running<'a>(program: &'a Program, node: &'a Node, words: &[i64]) -> RemainingAction<'a> {
    let progress = match &node.op {
        Op::Wait(_) | Op::Glide(_) | Op::Typewrite(_) | Op::Repeat(..) => {
            Some((words[0] as u32, words[1] as u32))
        }
        Op::Travel(travel) => match &travel.goal {
            Goal::Path(points) => Some((words[2] as u32, points.len() as u32)),
            Goal::Point(_) | Goal::Object(_) => None,
        },
        _ => None,
    };
    let inside = match &node.op {
        Op::Sequence(nodes) | Op::Loop(nodes) | Op::While(_, nodes) => block(program, nodes, words),
        Op::Repeat(_, nodes) => block(program, nodes, &words[2..]),
        Op::Branch(_, blocks) => block(program, &blocks[words[0] as usize], &words[1..]),
        Op::Call { routine, args } => block(
            program,
            &program.routines[*routine].body,
            &words[args.len()..],
        ),
        Op::Together { children, .. } => {
            let unfinished = children.iter().filter(|(offset, _)| words[*offset] == 0);
            unfinished
                .map(|(offset, child)| running(program, child, &words[offset + 1..]))
                .collect()
        }
        _ => Vec::new(),
    };
    RemainingAction {
        running: true,
        progress,
        inside,
        ..queued(node)
    }
}
