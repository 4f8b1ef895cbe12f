//! The parts of statements and expressions, for the passes that only look.

use super::{
    expr::{Expr, Home, Node, Scan, Test},
    statement::{Block, Input, Statement, Task},
};
use crate::bytecode::Flow;

impl Home {
    /// The reference or index that picks it.
    pub fn selector(&self) -> Option<&Expr> {
        match self {
            Home::Of(inner, _) | Home::Item(_, inner) | Home::Cell(_, inner) => Some(inner),
            Home::Fixed(_) | Home::Own(_) | Home::Local(_) => None,
        }
    }
}

impl Expr {
    /// Shows `look` this expression, and all within it.
    pub fn visit<'e>(&'e self, look: &mut impl FnMut(&'e Expr)) {
        look(self);
        match &self.node {
            Node::Const | Node::Held(_) | Node::Distance | Node::Sole(_) => {}
            Node::Load(place) => place
                .home
                .selector()
                .into_iter()
                .for_each(|it| it.visit(look)),
            Node::Clamp(inner)
            | Node::Abs(inner)
            | Node::Random(inner)
            | Node::AngleTo(inner)
            | Node::AimAt(inner)
            | Node::LongEntry(.., inner) => {
                inner.visit(look);
            }
            Node::Binary(_, sides)
            | Node::CellAt(sides)
            | Node::CellIndex(sides)
            | Node::AngleOf(sides) => {
                sides.iter().for_each(|side| side.visit(look));
            }
            Node::Choose(test, sides) => {
                test.visit(look);
                sides.iter().for_each(|side| side.visit(look));
            }
            Node::Count(scan) => scan.visit(look),
            Node::Best { scan, rank, .. } => {
                scan.visit(look);
                rank.visit(look);
            }
        }
    }
}

impl Test {
    pub fn visit<'e>(&'e self, look: &mut impl FnMut(&'e Expr)) {
        match self {
            Test::Compare(_, sides) | Test::Near(sides) => {
                sides.iter().for_each(|side| side.visit(look));
            }
            Test::All(tests) => tests.iter().for_each(|test| test.visit(look)),
            Test::Not(test) => test.visit(look),
        }
    }
}

impl Scan {
    pub fn visit<'e>(&'e self, look: &mut impl FnMut(&'e Expr)) {
        self.radius.iter().for_each(|radius| radius.visit(look));
        self.filter.iter().for_each(|filter| filter.visit(look));
    }
}

impl Input {
    pub fn value(&self) -> &Expr {
        match self {
            Input::Byte(value)
            | Input::Wide(value)
            | Input::PushByte(value)
            | Input::PushWide(value)
            | Input::Set(_, value)
            | Input::Hold(value) => value,
        }
    }
}

macro_rules! blocks_of {
    ($task:expr, $iter:ident, $($borrow:tt)+) => {
        match $task {
            Task::If { then, otherwise, .. } => vec![then, otherwise],
            Task::Match { cases, otherwise, .. } => {
                cases.$iter().map(|case| $($borrow)+ case.body).chain([otherwise]).collect()
            }
            Task::Loop(body)
            | Task::While { body, .. }
            | Task::Repeat { body, .. }
            | Task::ForEach { body, .. }
            | Task::Interpreted(body) => vec![body],
            Task::Fork { branches, .. } => {
                branches.$iter().map(|branch| $($borrow)+ branch.body).collect()
            }
            Task::Set(..)
            | Task::Add(..)
            | Task::Store(..)
            | Task::Discard(_)
            | Task::ChangeBits { .. }
            | Task::Show { .. }
            | Task::JumpTo(_)
            | Task::Call { .. }
            | Task::Wait(_)
            | Task::WaitUntil(_)
            | Task::Request(_)
            | Task::Native(_) => Vec::new(),
        }
    };
}

impl Statement {
    /// Another statement at the same place in the source.
    pub fn with(&self, task: Task) -> Statement {
        Statement {
            task,
            source: self.source.clone(),
            live_temps: self.live_temps,
        }
    }

    pub fn blocks(&self) -> Vec<&Block> {
        blocks_of!(&self.task, iter, &)
    }

    pub fn blocks_mut(&mut self) -> Vec<&mut Block> {
        blocks_of!(&mut self.task, iter_mut, &mut)
    }

    /// Whether `holds` of it, or of any statement within it.
    pub fn any(&self, holds: &impl Fn(&Statement) -> bool) -> bool {
        holds(self)
            || self
                .blocks()
                .into_iter()
                .flatten()
                .any(|inner| inner.any(holds))
    }

    /// Shows `look` every expression of its own, but none in its blocks.
    pub fn visit<'e>(&'e self, look: &mut impl FnMut(&'e Expr)) {
        match &self.task {
            Task::Set(place, value) | Task::Add(place, value) | Task::Store(place, value) => {
                value.visit(look);
                place
                    .home
                    .selector()
                    .into_iter()
                    .for_each(|it| it.visit(look));
            }
            Task::Discard(value)
            | Task::Show { offset: value, .. }
            | Task::Match { value, .. }
            | Task::Repeat { times: value, .. } => value.visit(look),
            Task::JumpTo(to) => to.iter().for_each(|side| side.visit(look)),
            Task::If { test, .. } | Task::While { test, .. } | Task::WaitUntil(test) => {
                test.visit(look);
            }
            Task::ForEach { scan, .. } => scan.visit(look),
            Task::Request(request) => {
                request
                    .inputs
                    .iter()
                    .for_each(|input| input.value().visit(look));
            }
            Task::ChangeBits { .. }
            | Task::Loop(_)
            | Task::Call { .. }
            | Task::Wait(_)
            | Task::Fork { .. }
            | Task::Native(_)
            | Task::Interpreted(_) => {}
        }
    }

    /// A measure of its code: one for each statement and each part of an expression.
    pub fn size(&self) -> usize {
        let mut size = 1;
        self.visit(&mut |_| size += 1);
        size + self
            .blocks()
            .into_iter()
            .flatten()
            .map(Statement::size)
            .sum::<usize>()
    }

    /// Whether it can yield, leaving aside the statements within it.
    pub fn yields(&self) -> bool {
        match &self.task {
            Task::Wait(_) | Task::WaitUntil(_) | Task::Fork { .. } => true,
            Task::Call { frame, .. } => frame.is_some(),
            Task::Request(request) => request.op.flow() == Flow::Yields,
            _ => false,
        }
    }

    /// Whether it and all within it only work with values, in this frame and with no help.
    pub fn is_plain(&self) -> bool {
        !self.any(&|statement| {
            statement.yields()
                || matches!(
                    statement.task,
                    Task::Request(_) | Task::Call { .. } | Task::Native(_) | Task::Interpreted(_)
                )
        })
    }

    /// Whether the statement after it is never reached from it.
    pub fn ends(&self) -> bool {
        match &self.task {
            Task::Request(request) => request.op.flow() == Flow::Ends,
            Task::Interpreted(body) => body.iter().any(Statement::ends),
            task => matches!(task, Task::Loop(_)),
        }
    }
}
