//! What the next instruction will do to memory, worked out before the emulator runs it.

use tetanes_core::bus::Bus;
use tetanes_core::cpu::Cpu;
use tetanes_core::cpu::instr::{AddrMode, Instr::*};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    None,
    Read(u16),
    Write(u16, u8),
    /// Reads, writes the old value back, then writes a new one.
    Modify(u16),
    Push(u8),
    Pull(u8),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Decoded {
    pub pc: u16,
    pub opcode: u8,
    pub sp: u8,
    pub official: bool,
    pub jams: bool,
    /// The two bytes read to find an indirect address.
    pub pointer: Option<[u16; 2]>,
    pub effect: Effect,
}

impl Decoded {
    pub fn writes(&self) -> bool {
        matches!(self.effect, Effect::Write(..) | Effect::Modify(_))
    }
}

pub(super) fn decode(bus: &Bus) -> Decoded {
    let cpu = &bus.cpu;
    let opcode = bus.peek(cpu.pc);
    let entry = &Cpu::INSTR_REF[usize::from(opcode)];
    let byte = || bus.peek(cpu.pc.wrapping_add(1));
    let word = || bus.peek_word(cpu.pc.wrapping_add(1));
    // The 6502 fetches a pointer's high byte without carrying into the next page.
    let pair = |low: u16| [low, low & 0xFF00 | low.wrapping_add(1) & 0x00FF];
    let follow = |pointer: [u16; 2]| u16::from_le_bytes(pointer.map(|at| bus.peek(at)));
    let mut pointer = None;
    let address = match entry.addr_mode {
        AddrMode::ZP0 => Some(byte().into()),
        AddrMode::ZPX => Some(byte().wrapping_add(cpu.x).into()),
        AddrMode::ZPY => Some(byte().wrapping_add(cpu.y).into()),
        AddrMode::ABS => Some(word()),
        AddrMode::ABX | AddrMode::ABXW => Some(word().wrapping_add(cpu.x.into())),
        AddrMode::ABY | AddrMode::ABYW => Some(word().wrapping_add(cpu.y.into())),
        AddrMode::IND => Some(follow(*pointer.insert(pair(word())))),
        AddrMode::IDX => Some(follow(
            *pointer.insert(pair(byte().wrapping_add(cpu.x).into())),
        )),
        AddrMode::IDY | AddrMode::IDYW => {
            Some(follow(*pointer.insert(pair(byte().into()))).wrapping_add(cpu.y.into()))
        }
        _ => None,
    };
    let effect = match (entry.instr, address) {
        (PHA | PHP, _) => Effect::Push(1),
        (JSR, _) => Effect::Push(2),
        (BRK, _) => Effect::Push(3),
        (PLA | PLP, _) => Effect::Pull(1),
        (RTS, _) => Effect::Pull(2),
        (RTI, _) => Effect::Pull(3),
        (JMP | NOP, _) | (_, None) => Effect::None,
        (STA, Some(address)) => Effect::Write(address, cpu.acc),
        (STX, Some(address)) => Effect::Write(address, cpu.x),
        (STY, Some(address)) => Effect::Write(address, cpu.y),
        (SAX, Some(address)) => Effect::Write(address, cpu.acc & cpu.x),
        (ASL | LSR | ROL | ROR | INC | DEC | DCP | ISB | SLO | SRE | RLA | RRA, Some(address)) => {
            Effect::Modify(address)
        }
        (_, Some(address)) => Effect::Read(address),
    };
    let official = match entry.instr {
        NOP => opcode == 0xEA,
        SBC => opcode != 0xEB,
        // The emulator lists the 56 official mnemonics first, in alphabetical order.
        instr => instr as u8 <= TYA as u8,
    };
    Decoded {
        pc: cpu.pc,
        opcode,
        sp: cpu.sp,
        official,
        jams: entry.instr == HLT,
        pointer,
        effect,
    }
}
