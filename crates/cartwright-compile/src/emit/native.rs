//! Native routines as assembly.

use super::{
    Emitter,
    sources::Quoter,
    text::{Pieces, Text, put},
};
use crate::{
    address::RoutineId,
    banks::{Chunk, Heat, Segment},
    layout::Class,
    native::{
        Area, Arranged, Arranger, BlockId, Exit, Form, Instr, Line, NIBBLES, Operand, Room,
        Routine, Section,
    },
};
use std::collections::{BTreeMap, HashMap};

/// The most that a turn has between a loop's code and the code before and after the turn.
const BEFORE_TURN_BYTES: usize = 20;
const RESUME_TEST_BYTES: usize = 7;
const AFTER_TURN_BYTES: usize = 28;

/// How much a routine gains from the fixed bank, as `Heat::Hot` counts it.
const ROUTINE_HEAT: usize = 1;
const NIBBLES_HEAT: usize = 16;

/// A routine's blocks in their order.
pub(super) struct Arrangement<'a> {
    pub blocks: Vec<Arranged<'a>>,
    /// Where each starts, if the routine is in one piece.
    offsets: HashMap<usize, usize>,
}

/// A routine and, if it is a part of a class's turn, that class.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub id: RoutineId,
    pub routine: &'a Routine,
    pub class: Option<&'a Class>,
    room: Room,
}

impl Site<'_> {
    /// Whether the class's turn runs through it.
    pub fn is_in_turn(&self) -> bool {
        self.room.falls_out
    }
}

pub(super) fn label(routine: RoutineId, BlockId(block): BlockId) -> String {
    format!("native_{}_{block}", routine.0)
}

impl<'a> Emitter<'a> {
    pub(super) fn arrange(&self) -> BTreeMap<RoutineId, Arrangement<'a>> {
        let arrange = |&id: &RoutineId| {
            let site = self.site(id);
            let size = |line: Line| self.spell(line, site).iter().map(|spelt| spelt.len).sum();
            let arranger = Arranger {
                graph: &site.routine.graph,
                room: site.room,
                size,
            };
            let (blocks, mut offsets, mut offset) = (arranger.arrange(), HashMap::new(), 0);
            for block in &blocks {
                offsets.insert(block.block.0, offset);
                offset += block
                    .lines
                    .iter()
                    .map(|&line| arranger.size_of(line))
                    .sum::<usize>();
            }
            (id, Arrangement { blocks, offsets })
        };
        self.build.code.routines.iter().map(arrange).collect()
    }

    /// A block, as code outside its routine names it. Only a routine's own label follows it into
    /// each bank that it is copied to.
    pub(super) fn native_entry(&self, routine: RoutineId, block: BlockId) -> String {
        if self.build.routines[routine.0].form == Form::Inline {
            return label(routine, block);
        }
        // There are no offsets yet while the routines are being measured.
        let offset = self
            .arrangements
            .get(&routine)
            .map_or(0, |it| it.offsets[&block.0]);
        format!("native_{} + {offset}", routine.0)
    }

    /// The constant that holds the address of the bytecode that an exit leads to.
    pub(crate) fn doorway(routine: RoutineId, exit: Exit) -> String {
        match exit {
            Exit::Escape(escape) => format!("escape_{}_{escape}", routine.0),
            _ => format!("after_{}", routine.0),
        }
    }

    pub(super) fn site(&self, id: RoutineId) -> Site<'a> {
        let routine = &self.build.routines[id.0];
        let mut site = Site {
            id,
            routine,
            class: None,
            room: Room::FREE,
        };
        if routine.form != Form::Inline {
            return site;
        }
        let owner = self
            .layout
            .pools
            .classes()
            .find(|(_, class)| class.polls.contains(&id));
        let (pool, class) = owner.expect("a loop that is reached has its class");
        site.class = Some(class);
        let mut inline = class
            .polls
            .iter()
            .filter(|poll| self.build.routines[poll.0].form == Form::Inline);
        if class.activities.is_empty() && inline.next() == Some(&id) {
            let resumes: usize = class
                .polls
                .iter()
                .map(|poll| self.build.routines[poll.0].resumes.len())
                .sum();
            site.room = Room {
                before: pool
                    .starts_with(class)
                    .then_some(BEFORE_TURN_BYTES + RESUME_TEST_BYTES * (resumes - 1)),
                after: pool.ends_with(class).then_some(AFTER_TURN_BYTES),
                falls_out: true,
            };
        }
        site
    }

    /// A routine's text, by `Section`, and the label that its main section starts with.
    pub(super) fn routine(&self, site: Site) -> ([Text; 4], Option<String>) {
        let (blocks, mut sections) = (
            &self.arrangements[&site.id].blocks,
            [(); 4].map(|()| Text::default()),
        );
        for blocks in blocks.chunk_by(|a, b| a.section == b.section) {
            let (text, mut quoter) = (&mut sections[blocks[0].section as usize], Quoter::default());
            for block in blocks {
                put!(text, "{}:", label(site.id, block.block));
                for (spelt, source) in self.spelt(block, site) {
                    quoter.quote(source, text);
                    put!(text, "\t{} {}", spelt.name, spelt.operand);
                }
            }
            quoter.finish(text);
        }
        let first = blocks.iter().find(|block| block.section == Section::Main);
        (sections, first.map(|block| label(site.id, block.block)))
    }

    /// The routines that are not a part of a kind's loop, and the tables that routines need.
    pub(super) fn routines(&self, pieces: &mut Pieces) {
        let sites = self.build.code.routines.iter().map(|&id| self.site(id));
        for site in sites.filter(|site| site.class.is_none()) {
            let body = self.routine(site).0.map(|section| section.0).concat();
            let chunk = Chunk::new(format!("native_{}", site.id.0), Segment::Kinds, body);
            pieces.add(chunk.with_heat(Heat::Hot(ROUTINE_HEAT)));
        }
        let mut lines = self
            .arrangements
            .values()
            .flat_map(|it| &it.blocks)
            .flat_map(|block| &block.lines);
        if lines.any(|line| {
            matches!(
                line,
                Line::Instr(Instr {
                    operand: Operand::Memory(Area::Nibbles(_), _),
                    ..
                })
            )
        }) {
            let nibbles: Vec<u8> = (0..NIBBLES).map(|number| (number >> 4) as u8).collect();
            pieces.add(
                Chunk::bytes("high_nibbles", Segment::Tables, &nibbles)
                    .with_heat(Heat::Hot(NIBBLES_HEAT)),
            );
        }
    }
}
