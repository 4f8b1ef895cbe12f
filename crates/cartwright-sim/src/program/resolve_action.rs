//! Resolves scripts and the actions that run others, and sizes the memory that they run in.

use super::declarations::slot;
use super::describe::subject_of;
use super::resolve_value::Scope;
use super::{Block, Node, Op, Program, Routine, Selector};
use crate::Error;
use cartwright_script::model::{Step, Value};
use cartwright_script::{Action, Game};
use indexmap::IndexSet;
use std::sync::Arc;

/// How many words of its object's memory an action needs while it runs.
pub(super) type Words = usize;

pub(super) struct Resolver<'a> {
    game: &'a Game,
    pub program: &'a Program,
    routines: Vec<Option<(Block, Words)>>,
    /// Objects' queues wait their turn, since a script may spawn an object that calls it.
    waiting: Vec<(usize, usize, &'a [Action])>,
    pub music: IndexSet<Arc<str>>,
}

impl<'a> Resolver<'a> {
    pub fn new(game: &'a Game, program: &'a Program) -> Self {
        Resolver {
            game,
            program,
            routines: game.scripts.iter().map(|_| None).collect(),
            waiting: Vec::new(),
            music: IndexSet::new(),
        }
    }

    /// Numbers the queue that an object of `kind` starts with.
    pub fn queue(&mut self, kind: usize, actions: &'a [Action]) -> usize {
        self.waiting.push((self.routines.len(), kind, actions));
        self.routines.push(None);
        self.routines.len() - 1
    }

    pub fn finish(mut self) -> Result<(Vec<Routine>, IndexSet<Arc<str>>), Error> {
        while let Some((routine, kind, actions)) = self.waiting.pop() {
            self.routines[routine] = Some(self.block(self.scope(Some(kind)), actions)?);
        }
        // A script that nothing calls stays empty.
        let routines = self.routines.into_iter().map(Option::unwrap_or_default);
        let routines = routines.map(|(body, words)| Routine { body, words });
        Ok((routines.collect(), self.music))
    }

    fn scope(&self, kind: Option<usize>) -> Scope<'a> {
        Scope {
            game: self.game,
            program: self.program,
            kind,
            candidate: None,
            args: None,
        }
    }

    fn block(&mut self, scope: Scope<'a>, actions: &'a [Action]) -> Result<(Block, Words), Error> {
        let (mut block, mut most) = (Vec::new(), 0);
        for action in actions {
            let (node, need) = self.node(scope, action)?;
            block.push(node);
            most = most.max(need);
        }
        Ok((block, 1 + most))
    }

    fn node(&mut self, scope: Scope<'a>, action: &'a Action) -> Result<(Node, Words), Error> {
        let (op, need) = self.control(scope, action)?;
        let node = Node {
            op,
            name: action.step.name(),
            subject: subject_of(&action.step).map(Box::from),
            source: action.source.clone(),
        };
        Ok((node, need))
    }

    pub fn control(&mut self, scope: Scope<'a>, action: &'a Action) -> Result<(Op, Words), Error> {
        use Step::*;
        match &action.step {
            Sequence(actions) => self
                .block(scope, actions)
                .map(|(block, need)| (Op::Sequence(block), need)),
            Loop(actions) => self
                .block(scope, actions)
                .map(|(block, need)| (Op::Loop(block), need)),
            Repeat { times, actions } => {
                let (block, need) = self.block(scope, actions)?;
                Ok((Op::Repeat(scope.value(times)?, block), 2 + need))
            }
            While { cond, actions } => {
                let (block, need) = self.block(scope, actions)?;
                Ok((Op::While(scope.test(cond)?, block), need))
            }
            If {
                cond,
                then,
                otherwise,
            } => self.branch(scope, Selector::If(scope.test(cond)?), &[then, otherwise]),
            Match {
                value,
                cases,
                otherwise,
            } => {
                let values = cases.iter().map(|case| case.is.clone()).collect();
                let blocks = cases.iter().map(|case| case.actions.as_slice());
                let blocks: Vec<_> = blocks.chain([otherwise.as_slice()]).collect();
                self.branch(scope, Selector::Match(scope.value(value)?, values), &blocks)
            }
            Parallel(children) => self.together(scope, false, children),
            Race(children) => self.together(scope, true, children),
            ForEach { search, actions } => {
                let search = Box::new(scope.search(search)?);
                let (block, need) = self.block(scope.looking_at(search.kind), actions)?;
                Ok((Op::ForEach(search, block), need))
            }
            Call { script, args } => self.call(scope, script, args),
            // Kept out of this function, whose stack frame every level of nesting pays for.
            WaitFrames(_)
            | WaitUntil(_)
            | MoveTo { .. }
            | MoveBy { .. }
            | Tween { .. }
            | Follow { .. }
            | MoveToward { .. }
            | Home { .. }
            | Fly { .. }
            | Attach { .. }
            | Flood(_)
            | Set { .. }
            | Add { .. }
            | Seed(_)
            | Spawn(_)
            | Despawn
            | TriggerStateChange(_)
            | Pause(_)
            | Resume(_)
            | EnterScene(_)
            | Save
            | EraseSave
            | FastForward(_)
            | Show { .. }
            | Hide
            | Play { .. }
            | DrawTiles(_)
            | Print(_)
            | Typewrite(_)
            | Draw { .. }
            | Text { .. }
            | Number { .. }
            | Recolor { .. }
            | PlayMusic(_)
            | StopMusic
            | PauseMusic
            | ResumeMusic
            | PlaySound(_)
            | World(_) => self.leaf(scope, action),
        }
    }

    fn branch(
        &mut self,
        scope: Scope<'a>,
        selector: Selector,
        choices: &[&'a [Action]],
    ) -> Result<(Op, Words), Error> {
        let (mut blocks, mut most) = (Vec::new(), 0);
        for actions in choices {
            let (block, need) = self.block(scope, actions)?;
            blocks.push(block);
            most = most.max(need);
        }
        Ok((Op::Branch(selector, blocks), 1 + most))
    }

    fn together(
        &mut self,
        scope: Scope<'a>,
        race: bool,
        actions: &'a [Action],
    ) -> Result<(Op, Words), Error> {
        let (mut children, mut all) = (Vec::new(), 0);
        for action in actions {
            let (node, need) = self.node(scope, action)?;
            children.push((all, node));
            all += 1 + need;
        }
        Ok((Op::Together { race, children }, all))
    }

    fn call(
        &mut self,
        scope: Scope<'a>,
        name: &str,
        values: &[Value],
    ) -> Result<(Op, Words), Error> {
        let found = self.game.scripts.get_full(name);
        let (routine, _, script) = found.ok_or_else(|| Error::unknown("script", name))?;
        let need = match &self.routines[routine] {
            Some((_, need)) => *need,
            None => {
                let kind = script
                    .kind
                    .as_ref()
                    .and_then(|kind| self.game.kinds.get_index_of(kind));
                let mut inside = self.scope(kind);
                inside.args = Some(&script.args);
                let resolved = self.block(inside, &script.actions)?;
                self.routines[routine].insert(resolved).1
            }
        };
        let args = values.iter().zip(script.args.values());
        let args = args.map(|(value, ty)| Ok((scope.value(value)?, slot(self.game, ty, 0)?.range)));
        let args = args.collect::<Result<_, Error>>()?;
        Ok((Op::Call { routine, args }, script.args.len() + need))
    }
}
