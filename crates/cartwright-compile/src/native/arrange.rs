//! Puts a routine's blocks in a row: the hot ones falling into one another, and the cold ones
//! wherever a two-byte branch reaches them without their being in the way.

use super::{
    graph::{BlockId, End, Exit, Graph},
    instr::{Condition, Instr},
};

const BRANCH_BYTES: usize = 2;
const JUMP_BYTES: usize = 3;
/// How far a branch reaches, less a little for branches that grow.
const REACH: usize = 120;
/// The most cold code between hot blocks, whose own branches must cross it, and at either end.
const INNER_GAP_BYTES: usize = 32;
const OUTER_GAP_BYTES: usize = 88;
/// Further than any branch reaches.
const AFAR: usize = 1 << 16;

/// Where a part of a routine goes, in this order. Other code may lie between these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Section {
    Before,
    Main,
    After,
    Aside,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Line<'a> {
    Instr(&'a Instr),
    Branch(Condition, BlockId),
    /// A branch over the jump that follows.
    Skip(Condition),
    Jump(BlockId),
    Exit(Exit),
}

pub(crate) struct Arranged<'a> {
    pub section: Section,
    pub block: BlockId,
    pub lines: Vec<Line<'a>>,
}

/// What surrounds the main section.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    /// The most bytes between it and the sections before and after, if those can be used.
    pub before: Option<usize>,
    pub after: Option<usize>,
    /// The code after the main section is where a yield leads.
    pub falls_out: bool,
}

impl Room {
    /// For a routine that stands by itself.
    pub const FREE: Room = Room {
        before: Some(0),
        after: Some(0),
        falls_out: false,
    };
}

/// A place for cold blocks.
struct Gap {
    section: Section,
    /// How many hot blocks come before it, and how many bytes.
    index: usize,
    offset: isize,
    /// The bytes that it may take, and has taken.
    limit: usize,
    used: usize,
    chains: Vec<Vec<BlockId>>,
}

pub(crate) struct Arranger<'a, F> {
    pub graph: &'a Graph,
    pub room: Room,
    /// The bytes of a line that is an instruction or an exit.
    pub size: F,
}

impl<'a, F: Fn(Line) -> usize> Arranger<'a, F> {
    pub fn size_of(&self, line: Line) -> usize {
        match line {
            Line::Branch(..) | Line::Skip(_) => BRANCH_BYTES,
            Line::Jump(_) => JUMP_BYTES,
            Line::Instr(_) | Line::Exit(_) => (self.size)(line),
        }
    }

    /// A block's lines, where `next` follows it and branches reach what `is_near`.
    fn lines(
        &self,
        block: BlockId,
        next: Option<BlockId>,
        is_near: impl Fn(BlockId) -> bool,
    ) -> Vec<Line<'a>> {
        let mut lines: Vec<Line> = self.graph[block].instrs.iter().map(Line::Instr).collect();
        let onward = match self.graph[block].end {
            End::Goto(to) => to,
            End::Exit(Exit::Yield) if self.room.falls_out && !self.graph[block].is_cold => {
                return lines;
            }
            End::Exit(exit) => return lines.into_iter().chain([Line::Exit(exit)]).collect(),
            End::Branch(condition, [taken, other]) => {
                let mut ways = [(condition, taken), (condition.opposite(), other)];
                ways.sort_by_key(|&(_, to)| {
                    (Some(to) == next, !is_near(to), self.graph[to].is_cold)
                });
                let [(condition, to), (_, onward)] = ways;
                match is_near(to) {
                    true => lines.push(Line::Branch(condition, to)),
                    false => lines.extend([Line::Skip(condition.opposite()), Line::Jump(to)]),
                }
                onward
            }
        };
        lines.extend((Some(onward) != next).then_some(Line::Jump(onward)));
        lines
    }

    fn bytes(&self, row: &[BlockId], index: usize) -> usize {
        let lines = self.lines(row[index], row.get(index + 1).copied(), |_| true);
        lines.into_iter().map(|line| self.size_of(line)).sum()
    }

    fn falls_into(&self, block: BlockId, next: BlockId) -> bool {
        self.graph[block].end.targets().contains(&next)
    }

    fn rows(&self) -> Vec<(Section, BlockId)> {
        let (cold, hot): (Vec<BlockId>, Vec<BlockId>) = self
            .graph
            .order
            .iter()
            .partition(|&&block| self.graph[block].is_cold);
        let gap = |section, index, offset, limit| Gap {
            section,
            index,
            offset,
            limit,
            used: 0,
            chains: Vec::new(),
        };
        let mut gaps = Vec::new();
        gaps.extend(
            self.room
                .before
                .map(|slack| gap(Section::Before, 0, -(slack as isize), OUTER_GAP_BYTES)),
        );
        // By block, the offset from which it is first branched to.
        let (mut wanted, mut offset) = (vec![None; self.graph.blocks.len()], 0);
        for (index, &block) in hot.iter().enumerate() {
            offset += self.bytes(&hot, index) as isize;
            for to in self.graph[block].end.targets() {
                wanted[to.0].get_or_insert(offset);
            }
            if hot
                .get(index + 1)
                .is_some_and(|&next| !self.falls_into(block, next))
            {
                gaps.push(gap(Section::Main, index + 1, offset, INNER_GAP_BYTES));
            }
        }
        gaps.extend(
            self.room
                .after
                .map(|slack| gap(Section::After, hot.len(), offset + slack as isize, REACH)),
        );
        let mut aside = Vec::new();
        for chain in cold.chunk_by(|&block, &next| self.falls_into(block, next)) {
            let size: usize = (0..chain.len()).map(|index| self.bytes(chain, index)).sum();
            let distance = |gap: &Gap| {
                let from = chain.iter().find_map(|block| wanted[block.0])?;
                let distance =
                    gap.offset.abs_diff(from) + gap.used + if gap.offset < from { size } else { 0 };
                (distance <= REACH && gap.used + size <= gap.limit).then_some(distance)
            };
            match gaps
                .iter_mut()
                .filter(|gap| distance(gap).is_some())
                .min_by_key(|gap| distance(gap))
            {
                Some(gap) => {
                    gap.used += size;
                    gap.chains.push(chain.to_vec());
                }
                None => aside.extend(chain.iter().map(|&block| (Section::Aside, block))),
            }
        }
        let mut rows = Vec::new();
        for index in 0..=hot.len() {
            for gap in gaps.iter_mut().filter(|gap| gap.index == index) {
                if gap.section == Section::Before {
                    gap.chains.reverse();
                }
                rows.extend(
                    gap.chains
                        .iter()
                        .flatten()
                        .map(|&block| (gap.section, block)),
                );
            }
            rows.extend(hot.get(index).map(|&block| (Section::Main, block)));
        }
        rows.into_iter().chain(aside).collect()
    }

    pub fn arrange(&self) -> Vec<Arranged<'a>> {
        let rows = self.rows();
        let slack = |section| match section {
            Section::Before => 0,
            Section::Main => self.room.before.unwrap_or(0),
            Section::After => self.room.after.unwrap_or(0),
            Section::Aside => AFAR,
        };
        // By block, the targets that it has been found not to reach.
        let mut far: Vec<Vec<BlockId>> = vec![Vec::new(); self.graph.blocks.len()];
        loop {
            let (mut arranged, mut branches) = (Vec::new(), Vec::new());
            let (mut starts, mut offset) = (vec![0; self.graph.blocks.len()], 0);
            for (index, &(section, block)) in rows.iter().enumerate() {
                let previous = index
                    .checked_sub(1)
                    .map_or(Section::Before, |index| rows[index].0);
                let passed = [Section::Main, Section::After, Section::Aside].into_iter();
                offset += passed
                    .filter(|&it| (previous as u8 + 1..=section as u8).contains(&(it as u8)))
                    .map(slack)
                    .sum::<usize>();
                starts[block.0] = offset;
                let next = rows
                    .get(index + 1)
                    .filter(|next| next.0 == section)
                    .map(|next| next.1);
                let lines = self.lines(block, next, |to| !far[block.0].contains(&to));
                for &line in &lines {
                    offset += self.size_of(line);
                    if let Line::Branch(_, to) = line {
                        branches.push((block, offset, to));
                    }
                }
                arranged.push(Arranged {
                    section,
                    block,
                    lines,
                });
            }
            branches.retain(|&(_, from, to)| {
                i8::try_from(starts[to.0] as isize - from as isize).is_err()
            });
            if branches.is_empty() {
                return arranged;
            }
            branches
                .into_iter()
                .for_each(|(block, _, to)| far[block.0].push(to));
        }
    }
}
