//! Decides whose each CPU instruction is, from the runtime's labels that the CPU passes.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use anyhow::{Context, Result};
use cartwright_compile::Rom;
use cartwright_emu::Instruction;
use cartwright_script::Source;

const RTI: u8 = 0x40;
/// What the CPU takes to enter an interrupt, which is counted with the instruction before it.
const INTERRUPT_CYCLES: u32 = 7;

/// The engine's own accounts, each with the label that opens it. The first is the NMI's.
const ENGINE: [(&str, &[&str]); 4] = [
    ("NMI: sprite DMA, drawing and sound", &[]),
    ("pads and bookkeeping", &["tick_done", "objects_done"]),
    ("collisions, spawns and state changes", &["finish_frame"]),
    ("sprites", &["draw_sprites"]),
];
const NMI: usize = 0;
const BOOKKEEPING: usize = 1;

/// Something that cycles are charged to.
#[derive(Clone, Debug)]
pub struct Account {
    pub name: String,
    /// Where a script was written.
    pub source: Option<String>,
}

/// The part of an account that one line of the game's source spends.
#[derive(Clone, Debug)]
pub struct Line {
    pub account: usize,
    /// `None` for what no line asks for, such as the engine's own work.
    pub source: Option<Source>,
}

#[derive(Clone, Copy)]
enum Landmark {
    Opens(usize),
    Opcode,
    BackToObject,
    /// An instruction of native code, and its line.
    Native(usize),
}

pub struct Attribution {
    pub accounts: Vec<Account>,
    /// Each account's own line has the account's number, and the lines of scripts follow.
    pub lines: Vec<Line>,
    /// The cycles charged to each line since they were last zeroed.
    pub cycles: Vec<u32>,
    /// The part of those that native code spent.
    pub native_cycles: Vec<u32>,
    /// How often each opcode ran, and its cycles up to the next one's.
    pub opcodes: BTreeMap<&'static str, (u64, u64)>,
    /// By offset in PRG.
    landmarks: Vec<Option<Landmark>>,
    /// The account that each kind's turn opens, by offset. A turn may start with native code.
    turn_starts: HashMap<u32, usize>,
    /// The offset, line and opcode of each bytecode instruction, in order.
    bytecode: Vec<(u32, usize, &'static str)>,
    ip_page: usize,
    /// Where RAM says which bank is mapped, in a game that switches.
    bank: Option<usize>,
    outside_scripts: usize,
    /// The line, and the opcode unless it is native code.
    running: Option<(usize, Option<&'static str>)>,
    in_interrupt: bool,
}

impl Attribution {
    pub fn new(rom: &Rom) -> Result<Attribution> {
        let mut landmarks = vec![None; rom.bytes().len()];
        let debug = rom.debug();
        let symbols = debug.symbols.symbols().iter();
        let offsets: HashMap<&str, u32> =
            (symbols.filter_map(|it| Some((&*it.name, debug.offset_of(it)?)))).collect();
        let mut mark = |label: &str, landmark| {
            // A game links only the parts of the runtime that it uses.
            if let Some(&offset) = offsets.get(label) {
                landmarks[offset as usize] = Some(landmark);
            }
        };
        let mut accounts = Vec::new();
        let mut open = |name: String, source| {
            accounts.push(Account { name, source });
            accounts.len() - 1
        };
        for (name, labels) in ENGINE {
            let account = open(format!("engine: {name}"), None);
            labels
                .iter()
                .for_each(|l| mark(l, Landmark::Opens(account)));
        }
        if offsets.contains_key("scroll_world") {
            let account = open("engine: scrolling".to_owned(), None);
            mark("scroll_world", Landmark::Opens(account));
        }
        let (mut kinds, mut turn_starts) = (BTreeMap::new(), HashMap::new());
        for pool in &rom.debug().pools {
            let name = format!("{}: moving and waiting", pool.kind);
            let account = *kinds.entry(&pool.kind).or_insert_with(|| open(name, None));
            turn_starts.extend(
                offsets
                    .get(&*pool.tick_label)
                    .map(|&offset| (offset, account)),
            );
            mark(&pool.tick_label, Landmark::Opens(account));
        }
        let (mut bytecode, mut scripts) = (Vec::new(), HashMap::new());
        for script in &rom.debug().scripts {
            let source = (script.source.line > 0).then(|| script.source.to_string());
            let account = open(script.name.clone(), source);
            scripts.insert((&script.name, script.source.to_string()), account);
            for instruction in &script.instructions {
                mark(&format!("op_{}", instruction.name), Landmark::Opcode);
                bytecode.push((account, instruction));
            }
        }
        // Native code goes straight on with its object's turn.
        let turns = offsets
            .keys()
            .filter(|it| it.starts_with("class_") && it.ends_with("_next"));
        for label in turns.chain([&"resume_object"]) {
            mark(label, Landmark::BackToObject);
        }
        let mut lines = Lines::of(&accounts);
        let bytecode = bytecode.into_iter().map(|(account, instruction)| {
            let line = lines.number(account, &instruction.source);
            (instruction.offset, line, instruction.name)
        });
        let mut bytecode: Vec<_> = bytecode.collect();
        bytecode.sort();
        for routine in &debug.native {
            let account = scripts[&(&routine.name, routine.source.to_string())];
            for instruction in &routine.instructions {
                let line = lines.number(account, &instruction.source);
                landmarks[instruction.offset as usize] = Some(Landmark::Native(line));
            }
        }
        let ip = rom.symbol("ip").context("the ROM has no label `ip`")?;
        Ok(Attribution {
            cycles: vec![0; lines.all.len()],
            native_cycles: vec![0; lines.all.len()],
            lines: lines.all,
            accounts,
            opcodes: BTreeMap::new(),
            landmarks,
            turn_starts,
            bytecode,
            ip_page: usize::from(ip) + 1,
            bank: rom.symbol("bank").map(usize::from),
            outside_scripts: BOOKKEEPING,
            running: None,
            in_interrupt: false,
        })
    }

    pub fn charge(&mut self, instruction: &Instruction) {
        if self.in_interrupt {
            self.cycles[NMI] += instruction.cycles;
            self.in_interrupt = instruction.opcode != RTI || instruction.interrupted;
            return;
        }
        self.in_interrupt = instruction.interrupted;
        match (instruction.rom_offset).and_then(|offset| self.landmarks[offset as usize]) {
            Some(Landmark::Opens(account)) => {
                (self.outside_scripts, self.running) = (account, None)
            }
            Some(Landmark::BackToObject) => self.running = None,
            Some(Landmark::Opcode) => self.enter_opcode(instruction),
            Some(Landmark::Native(line)) => {
                let opened = instruction
                    .rom_offset
                    .and_then(|at| self.turn_starts.get(&at));
                self.outside_scripts = opened.copied().unwrap_or(self.outside_scripts);
                self.running = Some((line, None));
                self.native_cycles[line] += instruction.cycles;
            }
            None => {}
        }
        if instruction.idle {
            self.cycles[NMI] += INTERRUPT_CYCLES * u32::from(instruction.interrupted);
            return;
        }
        let line = self.running.map_or(self.outside_scripts, |(line, _)| line);
        self.cycles[line] += instruction.cycles;
        if let Some((_, Some(opcode))) = self.running {
            self.opcodes.entry(opcode).or_default().1 += u64::from(instruction.cycles);
        }
    }

    /// The cycles of each account.
    pub fn totals(&self) -> Vec<u32> {
        let mut totals = vec![0; self.accounts.len()];
        for (line, cycles) in self.lines.iter().zip(&self.cycles) {
            totals[line.account] += cycles;
        }
        totals
    }

    fn enter_opcode(&mut self, instruction: &Instruction) {
        let address = u16::from_le_bytes([instruction.y, instruction.ram[self.ip_page]]);
        let bank = self.bank.map_or(0, |bank| instruction.ram[bank]);
        let offset = cartwright_compile::Instruction::offset_at(bank, address);
        // One handler may run on into another's label, by which time Y is past the opcode.
        if let Ok(index) = self.bytecode.binary_search_by_key(&offset, |entry| entry.0) {
            let (_, line, opcode) = self.bytecode[index];
            self.running = Some((line, Some(opcode)));
            self.opcodes.entry(opcode).or_default().0 += 1;
        }
    }
}

/// Numbers the lines as they are met.
struct Lines {
    all: Vec<Line>,
    numbers: HashMap<(usize, Arc<str>, u32), usize>,
}

impl Lines {
    fn of(accounts: &[Account]) -> Lines {
        let own = (0..accounts.len()).map(|account| Line {
            account,
            source: None,
        });
        Lines {
            all: own.collect(),
            numbers: HashMap::new(),
        }
    }

    fn number(&mut self, account: usize, source: &Source) -> usize {
        if source.line == 0 {
            return account;
        }
        let place = (account, source.file.clone(), source.line);
        *self.numbers.entry(place).or_insert_with(|| {
            let source = Some(source.clone());
            self.all.push(Line { account, source });
            self.all.len() - 1
        })
    }
}
