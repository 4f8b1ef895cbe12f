//! Native routines as assembly, and the listing of them.

use super::{
    Emitter,
    sources::Quoter,
    text::{Pieces, Text, put},
};
use crate::{
    address::{Handle, RoutineId},
    banks::{Chunk, Heat, Segment},
    board::BANK_BYTES,
    layout::Class,
    native::{
        Area, Arranged, Arranger, BlockId, Exit, Form, Index, Instr, Line, NIBBLES, Operand, Room,
        Routine, Section,
    },
    rom::{Instruction, ScriptListing},
};
use cartwright_script::Source;
use std::collections::{BTreeMap, HashMap};

/// The most that a turn has between a loop's code and the code before and after the turn.
const BEFORE_TURN_BYTES: usize = 20;
const RESUME_TEST_BYTES: usize = 7;
const AFTER_TURN_BYTES: usize = 28;

/// One instruction as the assembler is to read it.
struct Spelt {
    name: &'static str,
    operand: String,
    len: usize,
}

impl Spelt {
    fn new(name: &'static str, operand: impl ToString, len: usize) -> Spelt {
        Spelt {
            name,
            operand: operand.to_string(),
            len,
        }
    }
}

/// How much a routine gains from the fixed bank, as `Heat::Hot` counts it.
const ROUTINE_HEAT: usize = 1;
const NIBBLES_HEAT: usize = 16;

/// A routine's blocks in their order.
pub(super) struct Arrangement<'a> {
    blocks: Vec<Arranged<'a>>,
    /// Where each starts, if the routine is in one piece.
    offsets: HashMap<usize, usize>,
}

/// A routine and, if it is a part of a class's turn, that class.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub id: RoutineId,
    routine: &'a Routine,
    class: Option<&'a Class>,
    room: Room,
}

impl Site<'_> {
    /// Whether the class's turn runs through it.
    pub fn is_in_turn(&self) -> bool {
        self.room.falls_out
    }
}

fn label(routine: RoutineId, BlockId(block): BlockId) -> String {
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

    fn address(&self, area: Area, index: Index, site: Site) -> (String, bool) {
        let layout = self.layout;
        let engine = |name: &str| (name.to_owned(), layout.is_zero_page(name));
        let threads = site
            .class
            .filter(|_| index == Index::X)
            .map_or(0, |class| class.threads);
        match area {
            Area::Address(address) => {
                let symbol = self.symbol(address);
                (
                    symbol,
                    self.build.code.is_zero_page(address)
                        || layout.is_zero_page(&self.symbol(address.base)),
                )
            }
            Area::Column(column) => {
                let symbol = layout.column(column);
                let block = symbol.split(' ').next().expect("a split has a first part");
                (symbol.clone(), layout.is_zero_page(block))
            }
            Area::KinHead(kind) => (
                format!("kin_head + {}", self.build.names.kind(kind)),
                layout.is_zero_page("kin_head"),
            ),
            Area::NextKin => engine("next_kin"),
            Area::Nibbles(offset) => (format!("high_nibbles + {offset}"), false),
            Area::SquareLow => ("square_lo".to_owned(), false),
            Area::SquareHigh => ("square_hi".to_owned(), false),
            Area::ColumnLow(offset) => (format!("column_lo + {offset}"), false),
            Area::ColumnHigh(offset) => (format!("column_hi + {offset}"), false),
            Area::ThreadPage => (format!("thread_page + {threads}"), false),
            Area::ThreadTimer => (format!("thread_timer + {threads}"), false),
        }
    }

    fn spell_instr(&self, instr: &Instr, site: Site) -> Spelt {
        let name = instr.mnemonic.name();
        match instr.operand {
            Operand::Implied => Spelt::new(name, "", 1),
            Operand::Number(number) => Spelt::new(name, format_args!("#{number}"), 2),
            Operand::Handle(handle) => {
                Spelt::new(name, format_args!("#{}", self.handle(handle)), 2)
            }
            Operand::Class => Spelt::new(
                name,
                format_args!("#{}", site.class.expect("it is inline").number),
                2,
            ),
            Operand::Pointed => Spelt::new(name, "(ptr),y", 2),
            Operand::EnterThread => Spelt::new(name, "enter_thread", 3),
            Operand::Service(service) => Spelt::new(name, service.label(), 3),
            Operand::Routine(id) => Spelt::new(
                name,
                self.native_entry(id, self.build.routines[id.0].entry),
                3,
            ),
            Operand::Memory(area, index) => {
                let (address, is_short) = self.address(area, index, site);
                // The size is spelt out, as the branches have been measured by it.
                match (index, is_short) {
                    (Index::None, true) => Spelt::new(name, format_args!("z:{address}"), 2),
                    (Index::None, false) => Spelt::new(name, format_args!("a:{address}"), 3),
                    (Index::X, true) => Spelt::new(name, format_args!("z:{address},x"), 2),
                    (Index::X, false) => Spelt::new(name, format_args!("a:{address},x"), 3),
                    (Index::Sole(kind), _) => {
                        let (size, len) = if is_short { ('z', 2) } else { ('a', 3) };
                        let slot = self.handle(Handle::FirstSlot(kind));
                        Spelt::new(name, format_args!("{size}:{address} + {slot}"), len)
                    }
                    (Index::Y, _) => Spelt::new(name, format_args!("a:{address},y"), 3),
                }
            }
            Operand::Temp(_) => unreachable!("temporaries have addresses by now"),
        }
    }

    fn spell(&self, line: Line, site: Site) -> Vec<Spelt> {
        let jump = |to: &str| Spelt::new("jmp", to, 3);
        match line {
            Line::Instr(instr) => vec![self.spell_instr(instr, site)],
            Line::Branch(condition, to) => {
                vec![Spelt::new(condition.branch(), label(site.id, to), 2)]
            }
            Line::Skip(condition) => vec![Spelt::new(condition.branch(), "* + 5", 2)],
            Line::Jump(to) => vec![jump(&label(site.id, to))],
            Line::Exit(Exit::Return) if site.routine.keeps_bank => {
                vec![jump("return_to_caller_bank")]
            }
            Line::Exit(Exit::Return) => vec![Spelt::new("rts", "", 1)],
            Line::Exit(Exit::Yield) => match site.class {
                Some(class) => vec![jump(&format!("class_{}_next", class.number))],
                None => vec![jump("resume_object")],
            },
            Line::Exit(exit) => {
                let doorway = Self::doorway(site.id, exit);
                let parts = [("lda", '>'), ("ldy", '<'), ("ldx", '^')].into_iter();
                let parts = parts.take(2 + usize::from(self.build.cartridge.has_far_scripts()));
                let loads =
                    parts.map(|(name, part)| Spelt::new(name, format_args!("#{part}{doorway}"), 2));
                loads.chain([jump("run_bytecode")]).collect()
            }
        }
    }

    /// A block's instructions, each with its place in the game's source.
    fn spelt<'s>(&self, arranged: &Arranged, site: Site<'s>) -> Vec<(Spelt, &'s Source)> {
        let routine = site.routine;
        let with_source = |&line: &Line| {
            let source = match line {
                Line::Instr(instr) => instr.source,
                _ => routine.graph[arranged.block].source,
            };
            self.spell(line, site)
                .into_iter()
                .map(move |spelt| (spelt, &routine.sources[source]))
        };
        arranged.lines.iter().flat_map(with_source).collect()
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
                for (Spelt { name, operand, .. }, source) in self.spelt(block, site) {
                    quoter.quote(source, text);
                    put!(text, "\t{name} {operand}");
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

    /// Every copy of every routine. `labels` has the address and the PRG offset of each label.
    pub(crate) fn native_listing(
        &self,
        labels: &HashMap<&str, (u16, u32)>,
        banks: usize,
    ) -> Vec<ScriptListing> {
        let prefixes = [String::new()]
            .into_iter()
            .chain((0..banks).map(|bank| format!("bank{bank}_")));
        let prefixes: Vec<String> = prefixes.collect();
        let copies = self
            .arrangements
            .keys()
            .flat_map(|&id| prefixes.iter().map(move |prefix| (id, prefix)));
        let listing = |(id, prefix): (RoutineId, &String)| {
            let (site, mut instructions) = (self.site(id), Vec::new());
            for block in &self.arrangements[&id].blocks {
                let spelt = self.spelt(block, site);
                let Some(&(mut address, mut offset)) =
                    labels.get(&*format!("{prefix}{}", label(id, block.block)))
                else {
                    // A label at the very end of a bank is in none.
                    spelt.is_empty().then_some(())?;
                    continue;
                };
                for (Spelt { name, operand, len }, source) in spelt {
                    let target = labels
                        .get(&*format!("{prefix}{operand}"))
                        .filter(|_| operand.starts_with("native_"));
                    let operands = match target {
                        Some((address, _)) => format!("${address:04X}"),
                        None => ["z:", "a:", "game::"]
                            .iter()
                            .fold(operand, |text, noise| text.replacen(noise, "", 1)),
                    };
                    let bank = (offset as usize / BANK_BYTES) as u8;
                    instructions.push(Instruction {
                        bank,
                        address,
                        offset,
                        len: len as u16,
                        name,
                        operands,
                        source: source.clone(),
                    });
                    (address, offset) = (address.wrapping_add(len as u16), offset + len as u32);
                }
            }
            let unit = &self.build.program[site.routine.unit];
            (!instructions.is_empty()).then(|| ScriptListing {
                name: unit.name.clone(),
                source: unit.source.clone(),
                instructions,
            })
        };
        copies.filter_map(listing).collect()
    }
}
