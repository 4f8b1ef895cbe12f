//! Walks an object's action tree from the root to wherever it left off.
//!
//! Each function takes `at`, where the action's words start in the object's memory, and `fresh`,
//! whether the action starts now or is being resumed.

use super::Frame;
use crate::program::{Block, Expr, Node, Op, Range, Search, Selector, Test};
use std::mem;

const MOST_ROUNDS: u32 = 1_000_000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Flow {
    Ended,
    Yielded,
    /// The branch met a `despawn`, so it neither goes on nor ends.
    Stopped,
    RanAway,
}

impl Flow {
    pub fn ended_if(ended: bool) -> Flow {
        if ended { Flow::Ended } else { Flow::Yielded }
    }
}

/// When a loop goes round again.
#[derive(Clone, Copy)]
enum Again<'a> {
    Always,
    While(&'a Test),
    /// Counted in the two words that start here.
    Counted(usize),
}

impl<'a> Frame<'a> {
    #[inline(never)]
    fn block(&mut self, block: &'a [Node], at: usize, fresh: bool) -> Flow {
        self.block_inline(block, at, fresh)
    }

    /// A copy at each depth of the tree gives the processor a branch history for each.
    #[inline(always)]
    pub(super) fn block_inline(&mut self, block: &'a [Node], at: usize, mut fresh: bool) -> Flow {
        let mut index = if fresh { 0 } else { self.memory[at] as usize };
        while let Some(node) = block.get(index) {
            let flow = self.node(node, at + 1, fresh);
            if flow != Flow::Ended {
                self.memory[at] = index as i64;
                return flow;
            }
            index += 1;
            fresh = true;
        }
        Flow::Ended
    }

    #[inline(always)]
    fn node(&mut self, node: &'a Node, at: usize, fresh: bool) -> Flow {
        let flow = self.act(node, at, fresh);
        if self.journal.is_some() {
            self.note_action(node);
        }
        flow
    }

    #[inline(always)]
    fn act(&mut self, node: &'a Node, at: usize, fresh: bool) -> Flow {
        match &node.op {
            Op::Instant(instant) => {
                self.perform(instant);
                Flow::Ended
            }
            Op::Despawn => {
                self.world.objects[self.me].despawned = true;
                Flow::Stopped
            }
            Op::Wait(frames) => {
                if fresh {
                    self.start_count(frames, at);
                }
                Flow::ended_if(!self.count(at))
            }
            Op::WaitUntil(test) => Flow::ended_if(self.holds(test)),
            Op::Glide(glide) => self.glide(glide, at, fresh),
            Op::Travel(travel) => self.travel(travel, at, fresh),
            Op::Slide(slide) => self.slide(slide, fresh),
            Op::Flood(flood) => self.flood(flood, fresh),
            Op::Fly(flight) => self.fly(flight, at, fresh),
            Op::Attach(attachment) => self.attach(attachment),
            Op::Typewrite(typing) => self.typewrite(&typing.0, &typing.1, at, fresh),
            Op::Sequence(block) => self.block(block, at, fresh),
            Op::Loop(block) => self.rounds(node, Again::Always, block, at, fresh),
            Op::While(test, block) => self.rounds(node, Again::While(test), block, at, fresh),
            Op::Repeat(times, block) => {
                if fresh {
                    self.start_count(times, at);
                }
                self.rounds(node, Again::Counted(at), block, at + 2, fresh)
            }
            Op::Branch(selector, blocks) => {
                if fresh {
                    self.memory[at] = self.select(selector) as i64;
                }
                self.block(&blocks[self.memory[at] as usize], at + 1, fresh)
            }
            Op::Together { race, children } => self.together(*race, children, at, fresh),
            Op::ForEach(search, block) => self.for_each(search, block, at),
            Op::Call { routine, args } => self.call(*routine, args, at, fresh),
        }
    }

    pub(super) fn start_count(&mut self, total: &Expr, at: usize) {
        self.memory[at] = 0;
        self.memory[at + 1] = self.within(total, Range::WORD);
    }

    /// Counts one more frame or round, unless all are done.
    pub(super) fn count(&mut self, at: usize) -> bool {
        let more = self.memory[at] < self.memory[at + 1];
        self.memory[at] += i64::from(more);
        more
    }

    fn select(&mut self, selector: &Selector) -> usize {
        match selector {
            Selector::If(test) => usize::from(!self.holds(test)),
            Selector::Match(value, cases) => {
                let value = self.value(value) as i32;
                cases
                    .iter()
                    .position(|case| case.contains(&value))
                    .unwrap_or(cases.len())
            }
        }
    }

    #[inline(never)]
    fn rounds(
        &mut self,
        node: &'a Node,
        again: Again,
        block: &'a Block,
        at: usize,
        mut fresh: bool,
    ) -> Flow {
        let rounds_before = self.rounds;
        loop {
            if fresh {
                let goes_round = match again {
                    Again::Always => true,
                    Again::While(test) => self.holds(test),
                    Again::Counted(counter) => self.count(counter),
                };
                if !goes_round {
                    return Flow::Ended;
                }
                self.rounds += 1;
                if self.rounds > MOST_ROUNDS {
                    return self.blame(node, rounds_before);
                }
            }
            match self.block_inline(block, at, fresh) {
                Flow::Ended => fresh = true,
                Flow::RanAway => return self.blame(node, rounds_before),
                flow => return flow,
            }
        }
    }

    /// The last round may belong to an innocent loop inside the endless one, so the blame moves
    /// out to the first loop that holds most of the frame's rounds.
    #[cold]
    fn blame(&mut self, node: &'a Node, rounds_before: u32) -> Flow {
        let guilty = self.rounds - rounds_before > MOST_ROUNDS / 2;
        match self.runaway {
            Some((_, settled)) if settled || !guilty => {}
            _ => self.runaway = Some((&node.source, guilty)),
        }
        Flow::RanAway
    }

    #[inline(never)]
    fn together(
        &mut self,
        race: bool,
        children: &'a [(usize, Node)],
        at: usize,
        fresh: bool,
    ) -> Flow {
        let (mut running, mut stopped) = (false, false);
        for (offset, child) in children {
            let has_ended = at + offset;
            if !fresh && self.memory[has_ended] != 0 {
                continue;
            }
            let flow = self.node(child, has_ended + 1, fresh);
            self.memory[has_ended] = i64::from(flow == Flow::Ended);
            match flow {
                Flow::Ended if race && !stopped => return Flow::Ended,
                Flow::Ended => {}
                Flow::Yielded => running = true,
                Flow::Stopped => stopped = true,
                Flow::RanAway => return flow,
            }
        }
        if stopped {
            Flow::Stopped
        } else {
            Flow::ended_if(!running)
        }
    }

    #[inline(never)]
    fn for_each(&mut self, search: &Search, block: &'a Block, at: usize) -> Flow {
        let mut cursor = self.start_search(search);
        while self.next_found(search, &mut cursor).is_some() {
            let flow = self.block(block, at, true);
            if flow != Flow::Ended {
                return flow;
            }
        }
        Flow::Ended
    }

    #[inline(never)]
    fn call(&mut self, routine: usize, args: &[(Expr, Range)], at: usize, fresh: bool) -> Flow {
        if fresh {
            for (index, (value, range)) in args.iter().enumerate() {
                self.memory[at + index] = self.within(value, *range);
            }
        }
        let callers_args = mem::replace(&mut self.args, at);
        let flow = self.block(&self.program.routines[routine].body, at + args.len(), fresh);
        self.args = callers_args;
        flow
    }
}
