//! How the assembler is to read each native instruction, and how long that makes it.

use super::{
    Emitter,
    native::{Site, label},
};
use crate::{
    address::Handle,
    native::{Area, Arranged, Exit, Index, Instr, Line, Operand},
};
use cartwright_script::Source;

/// One instruction as the assembler is to read it.
pub(super) struct Spelt {
    pub name: &'static str,
    pub operand: String,
    pub len: usize,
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

impl Emitter<'_> {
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
            Area::Column(column) => (layout.column(column), layout.is_column_in_zero_page(column)),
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

    pub(super) fn spell(&self, line: Line, site: Site) -> Vec<Spelt> {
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
    pub(super) fn spelt<'s>(
        &self,
        arranged: &Arranged,
        site: Site<'s>,
    ) -> Vec<(Spelt, &'s Source)> {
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
}
