//! What an object has still to do.

use crate::program::{Goal, Node, Op, Program};
use crate::world::{Entity, Stage};
use cartwright_script::Source;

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
    /// How many of how many: frames done for a running wait, move or tween, rounds begun for a
    /// `repeat`, and points reached for a `follow`.
    pub progress: Option<(u32, u32)>,
    /// What is left inside a running action: the unfinished children of a `parallel` or `race`, or
    /// else the rest of its list (for a loop, of this round).
    pub inside: Vec<RemainingAction<'a>>,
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
        Op::Wait(_) | Op::Glide(_) | Op::Repeat(..) => Some((words[0] as u32, words[1] as u32)),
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
