//! The console's kind of 6502, which has no decimal mode.

use mos6502::instruction::{AddressingMode, Instruction, Nmos6502};
use mos6502::{ArithmeticOutput, Variant};

/// The library's own `Ricoh2a03` leaves the wrong flags after `sbc`, in version 0.10.
#[derive(Clone, Copy, Default)]
pub(crate) struct Nes;

impl Variant for Nes {
    #[inline]
    fn decode(opcode: u8) -> Option<(Instruction, AddressingMode)> {
        Nmos6502::decode(opcode)
    }

    fn adc_binary(accumulator: u8, value: u8, carry: bool) -> ArithmeticOutput {
        Nmos6502::adc_binary(accumulator, value, carry)
    }

    fn adc_decimal(accumulator: u8, value: u8, carry: bool) -> ArithmeticOutput {
        Nmos6502::adc_binary(accumulator, value, carry)
    }

    fn sbc_binary(accumulator: u8, value: u8, carry: bool) -> ArithmeticOutput {
        Nmos6502::sbc_binary(accumulator, value, carry)
    }

    fn sbc_decimal(accumulator: u8, value: u8, carry: bool) -> ArithmeticOutput {
        Nmos6502::sbc_binary(accumulator, value, carry)
    }
}
