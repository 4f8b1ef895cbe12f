//! Shortens the jumps that selection leaves, and drops what cannot be reached.

use crate::{
    bytecode::{Flow, Instr, Label, Line, Op, Operand},
    ir::{Activity, Watch},
};
use indexmap::IndexSet;
use std::collections::HashMap;

/// A chain of branches longer than this is left as it is; it could be a circle.
const LONGEST_CHAIN: usize = 8;

/// Native code may go to the `entered` labels.
pub(super) fn tidy(
    lines: &mut Vec<Line>,
    entered: impl Iterator<Item = Label>,
    activities: &IndexSet<Activity>,
) {
    merge_neighbours(lines);
    skip_chains(lines);
    drop_unreachable(lines, entered);
    merge_neighbours(lines);
    wait_in_place(lines, activities);
}

fn positions(lines: &[Line]) -> HashMap<Label, usize> {
    let labels = lines
        .iter()
        .enumerate()
        .filter_map(|(index, line)| match line {
            Line::Label(label) => Some((*label, index)),
            Line::Instr(_) => None,
        });
    labels.collect()
}

fn target(instr: &Instr) -> Option<Label> {
    match instr.operands.last() {
        Some(Operand::Label(label)) => Some(*label),
        _ => None,
    }
}

fn skip_chains(lines: &mut [Line]) {
    let positions = positions(lines);
    let landing = |lines: &[Line], label| {
        lines[positions[&label]..]
            .iter()
            .find_map(Line::instr)
            .cloned()
    };
    for index in 0..lines.len() {
        for _ in 0..LONGEST_CHAIN {
            let Some(next) = lines[index]
                .instr()
                .and_then(target)
                .and_then(|to| landing(lines, to))
            else {
                break;
            };
            let Line::Instr(instr) = &mut lines[index] else {
                break;
            };
            match next.op {
                Op::Branch => {
                    *instr.operands.last_mut().expect("it has a target") = next.operands[0].clone()
                }
                Op::End | Op::Return | Op::ReturnInstant if instr.op == Op::Branch => *instr = next,
                _ => break,
            }
        }
    }
}

fn drop_unreachable(lines: &mut Vec<Line>, entered: impl Iterator<Item = Label>) {
    let positions = positions(lines);
    let mut reached = vec![false; lines.len()];
    let mut targeted = vec![false; lines.len()];
    let mut open: Vec<usize> = entered.map(|label| positions[&label]).collect();
    open.iter().for_each(|&index| targeted[index] = true);
    open.push(0);
    while let Some(index) = open.pop() {
        if index == lines.len() || std::mem::replace(&mut reached[index], true) {
            continue;
        }
        let instr = lines[index].instr();
        if let Some(label) = instr.and_then(target) {
            targeted[positions[&label]] = true;
            open.push(positions[&label]);
        }
        if instr.is_none_or(|instr| instr.op.flow() != Flow::Ends) {
            open.push(index + 1);
        }
    }
    let mut marks = reached.into_iter().zip(targeted);
    lines.retain(|line| {
        let (reached, targeted) = marks.next().expect("one for each line");
        if line.instr().is_some() {
            reached
        } else {
            targeted
        }
    });
}

/// Drops a branch to the next instruction, and joins a wait of one frame to the branch after it.
fn merge_neighbours(lines: &mut Vec<Line>) {
    let positions = positions(lines);
    let is_idle = |index: usize, instr: &Instr| {
        let skipped = target(instr).and_then(|label| lines.get(index + 1..positions[&label]));
        instr.op == Op::Branch
            && skipped.is_some_and(|lines| lines.iter().all(|line| line.instr().is_none()))
    };
    let mut merged: Vec<Line> = Vec::with_capacity(lines.len());
    for (index, line) in lines.iter().enumerate() {
        match (merged.last_mut(), line) {
            (_, Line::Instr(instr)) if is_idle(index, instr) => {}
            (Some(Line::Instr(last)), Line::Instr(next))
                if last.op == Op::Wait && last.operands == [1.into()] && next.op == Op::Branch =>
            {
                last.op = Op::Retry;
                last.operands = next.operands.clone();
            }
            _ => merged.push(line.clone()),
        }
    }
    *lines = merged;
}

/// Going to a `wait_until` in the next frame is just what its activity does, without waking.
fn wait_in_place(lines: &mut Vec<Line>, activities: &IndexSet<Activity>) {
    let positions = positions(lines);
    let shortcut = |retry: &Instr| {
        let mut ahead = lines[positions[&target(retry)?]..]
            .iter()
            .filter_map(Line::instr);
        let (test, begin) = (ahead.next()?, ahead.next()?);
        let (Op::Begin, &[Operand::Number(activity)]) = (begin.op, &begin.operands[..]) else {
            return None;
        };
        let done = test.operands.last()?;
        let watches_it = activities[activity as usize] == Activity::Until(Watch::of(test)?);
        let branch = Instr {
            op: Op::Branch,
            operands: vec![done.clone()],
            ..retry.clone()
        };
        watches_it.then(|| vec![Line::Instr(begin.clone()), Line::Instr(branch)])
    };
    let rewritten = lines.iter().flat_map(|line| {
        let retry = line.instr().filter(|instr| instr.op == Op::Retry);
        retry
            .and_then(shortcut)
            .unwrap_or_else(|| vec![line.clone()])
    });
    *lines = rewritten.collect();
}
