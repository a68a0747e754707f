//! The 6502's documented instructions: each mnemonic, with its opcode in each addressing mode.

use Mode::*;

/// How an instruction finds its operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    Implied,
    Accumulator,
    Immediate,
    ZeroPage,
    ZeroPageX,
    ZeroPageY,
    Absolute,
    AbsoluteX,
    AbsoluteY,
    /// `(address)`
    Indirect,
    /// `(address,X)`
    IndirectX,
    /// `(address),Y`
    IndirectY,
    Relative,
}

impl Mode {
    /// The number of bytes after the opcode.
    pub const fn operand_length(self) -> usize {
        match self {
            Implied | Accumulator => 0,
            Immediate | ZeroPage | ZeroPageX | ZeroPageY | IndirectX | IndirectY | Relative => 1,
            Absolute | AbsoluteX | AbsoluteY | Indirect => 2,
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Mnemonic {
    /// Three capital letters.
    pub name: &'static str,
    /// What it does, in a few words.
    pub summary: &'static str,
    pub opcodes: &'static [(Mode, u8)],
}

impl Mnemonic {
    pub fn opcode(&self, mode: Mode) -> Option<u8> {
        self.opcodes.iter().find(|(candidate, _)| *candidate == mode).map(|&(_, opcode)| opcode)
    }

    pub fn has(&self, mode: Mode) -> bool {
        self.opcode(mode).is_some()
    }
}

/// The mnemonic with this name, in any case.
pub fn find(name: &[u8]) -> Option<&'static Mnemonic> {
    let name = <[u8; 3]>::try_from(name).ok()?.map(|letter| letter.to_ascii_uppercase());
    MNEMONICS.binary_search_by(|mnemonic| mnemonic.name.as_bytes().cmp(&name)).ok().map(|index| &MNEMONICS[index])
}

/// The instruction that an opcode stands for, if it is a documented one.
pub fn decode(opcode: u8) -> Option<(&'static Mnemonic, Mode)> {
    MNEMONICS.iter().find_map(|mnemonic| {
        mnemonic.opcodes.iter().find(|&&(_, candidate)| candidate == opcode).map(|&(mode, _)| (mnemonic, mode))
    })
}

const fn mnemonic(name: &'static str, summary: &'static str, opcodes: &'static [(Mode, u8)]) -> Mnemonic {
    Mnemonic { name, summary, opcodes }
}

/// In alphabetical order.
#[rustfmt::skip]
pub static MNEMONICS: [Mnemonic; 56] = [
    mnemonic("ADC", "Add with carry", &[
        (Immediate, 0x69), (ZeroPage, 0x65), (ZeroPageX, 0x75), (Absolute, 0x6D), (AbsoluteX, 0x7D),
        (AbsoluteY, 0x79), (IndirectX, 0x61), (IndirectY, 0x71),
    ]),
    mnemonic("AND", "AND with A", &[
        (Immediate, 0x29), (ZeroPage, 0x25), (ZeroPageX, 0x35), (Absolute, 0x2D), (AbsoluteX, 0x3D),
        (AbsoluteY, 0x39), (IndirectX, 0x21), (IndirectY, 0x31),
    ]),
    mnemonic("ASL", "Shift left", &[
        (Accumulator, 0x0A), (ZeroPage, 0x06), (ZeroPageX, 0x16), (Absolute, 0x0E), (AbsoluteX, 0x1E),
    ]),
    mnemonic("BCC", "Branch if carry clear", &[(Relative, 0x90)]),
    mnemonic("BCS", "Branch if carry set", &[(Relative, 0xB0)]),
    mnemonic("BEQ", "Branch if equal", &[(Relative, 0xF0)]),
    mnemonic("BIT", "Test bits", &[(ZeroPage, 0x24), (Absolute, 0x2C)]),
    mnemonic("BMI", "Branch if minus", &[(Relative, 0x30)]),
    mnemonic("BNE", "Branch if not equal", &[(Relative, 0xD0)]),
    mnemonic("BPL", "Branch if plus", &[(Relative, 0x10)]),
    mnemonic("BRK", "Raise an error", &[(Implied, 0x00)]),
    mnemonic("BVC", "Branch if overflow clear", &[(Relative, 0x50)]),
    mnemonic("BVS", "Branch if overflow set", &[(Relative, 0x70)]),
    mnemonic("CLC", "Clear carry", &[(Implied, 0x18)]),
    mnemonic("CLD", "Clear decimal mode", &[(Implied, 0xD8)]),
    mnemonic("CLI", "Allow interrupts", &[(Implied, 0x58)]),
    mnemonic("CLV", "Clear overflow", &[(Implied, 0xB8)]),
    mnemonic("CMP", "Compare with A", &[
        (Immediate, 0xC9), (ZeroPage, 0xC5), (ZeroPageX, 0xD5), (Absolute, 0xCD), (AbsoluteX, 0xDD),
        (AbsoluteY, 0xD9), (IndirectX, 0xC1), (IndirectY, 0xD1),
    ]),
    mnemonic("CPX", "Compare with X", &[(Immediate, 0xE0), (ZeroPage, 0xE4), (Absolute, 0xEC)]),
    mnemonic("CPY", "Compare with Y", &[(Immediate, 0xC0), (ZeroPage, 0xC4), (Absolute, 0xCC)]),
    mnemonic("DEC", "Decrement memory", &[(ZeroPage, 0xC6), (ZeroPageX, 0xD6), (Absolute, 0xCE), (AbsoluteX, 0xDE)]),
    mnemonic("DEX", "Decrement X", &[(Implied, 0xCA)]),
    mnemonic("DEY", "Decrement Y", &[(Implied, 0x88)]),
    mnemonic("EOR", "Exclusive-OR with A", &[
        (Immediate, 0x49), (ZeroPage, 0x45), (ZeroPageX, 0x55), (Absolute, 0x4D), (AbsoluteX, 0x5D),
        (AbsoluteY, 0x59), (IndirectX, 0x41), (IndirectY, 0x51),
    ]),
    mnemonic("INC", "Increment memory", &[(ZeroPage, 0xE6), (ZeroPageX, 0xF6), (Absolute, 0xEE), (AbsoluteX, 0xFE)]),
    mnemonic("INX", "Increment X", &[(Implied, 0xE8)]),
    mnemonic("INY", "Increment Y", &[(Implied, 0xC8)]),
    mnemonic("JMP", "Jump", &[(Absolute, 0x4C), (Indirect, 0x6C)]),
    mnemonic("JSR", "Call a subroutine", &[(Absolute, 0x20)]),
    mnemonic("LDA", "Load A", &[
        (Immediate, 0xA9), (ZeroPage, 0xA5), (ZeroPageX, 0xB5), (Absolute, 0xAD), (AbsoluteX, 0xBD),
        (AbsoluteY, 0xB9), (IndirectX, 0xA1), (IndirectY, 0xB1),
    ]),
    mnemonic("LDX", "Load X", &[
        (Immediate, 0xA2), (ZeroPage, 0xA6), (ZeroPageY, 0xB6), (Absolute, 0xAE), (AbsoluteY, 0xBE),
    ]),
    mnemonic("LDY", "Load Y", &[
        (Immediate, 0xA0), (ZeroPage, 0xA4), (ZeroPageX, 0xB4), (Absolute, 0xAC), (AbsoluteX, 0xBC),
    ]),
    mnemonic("LSR", "Shift right", &[
        (Accumulator, 0x4A), (ZeroPage, 0x46), (ZeroPageX, 0x56), (Absolute, 0x4E), (AbsoluteX, 0x5E),
    ]),
    mnemonic("NOP", "Do nothing", &[(Implied, 0xEA)]),
    mnemonic("ORA", "OR with A", &[
        (Immediate, 0x09), (ZeroPage, 0x05), (ZeroPageX, 0x15), (Absolute, 0x0D), (AbsoluteX, 0x1D),
        (AbsoluteY, 0x19), (IndirectX, 0x01), (IndirectY, 0x11),
    ]),
    mnemonic("PHA", "Push A", &[(Implied, 0x48)]),
    mnemonic("PHP", "Push the flags", &[(Implied, 0x08)]),
    mnemonic("PLA", "Pull A", &[(Implied, 0x68)]),
    mnemonic("PLP", "Pull the flags", &[(Implied, 0x28)]),
    mnemonic("ROL", "Rotate left through carry", &[
        (Accumulator, 0x2A), (ZeroPage, 0x26), (ZeroPageX, 0x36), (Absolute, 0x2E), (AbsoluteX, 0x3E),
    ]),
    mnemonic("ROR", "Rotate right through carry", &[
        (Accumulator, 0x6A), (ZeroPage, 0x66), (ZeroPageX, 0x76), (Absolute, 0x6E), (AbsoluteX, 0x7E),
    ]),
    mnemonic("RTI", "Return from an interrupt", &[(Implied, 0x40)]),
    mnemonic("RTS", "Return from a subroutine", &[(Implied, 0x60)]),
    mnemonic("SBC", "Subtract with carry", &[
        (Immediate, 0xE9), (ZeroPage, 0xE5), (ZeroPageX, 0xF5), (Absolute, 0xED), (AbsoluteX, 0xFD),
        (AbsoluteY, 0xF9), (IndirectX, 0xE1), (IndirectY, 0xF1),
    ]),
    mnemonic("SEC", "Set carry", &[(Implied, 0x38)]),
    mnemonic("SED", "Set decimal mode", &[(Implied, 0xF8)]),
    mnemonic("SEI", "Hold off interrupts", &[(Implied, 0x78)]),
    mnemonic("STA", "Store A", &[
        (ZeroPage, 0x85), (ZeroPageX, 0x95), (Absolute, 0x8D), (AbsoluteX, 0x9D), (AbsoluteY, 0x99),
        (IndirectX, 0x81), (IndirectY, 0x91),
    ]),
    mnemonic("STX", "Store X", &[(ZeroPage, 0x86), (ZeroPageY, 0x96), (Absolute, 0x8E)]),
    mnemonic("STY", "Store Y", &[(ZeroPage, 0x84), (ZeroPageX, 0x94), (Absolute, 0x8C)]),
    mnemonic("TAX", "Copy A to X", &[(Implied, 0xAA)]),
    mnemonic("TAY", "Copy A to Y", &[(Implied, 0xA8)]),
    mnemonic("TSX", "Copy the stack pointer to X", &[(Implied, 0xBA)]),
    mnemonic("TXA", "Copy X to A", &[(Implied, 0x8A)]),
    mnemonic("TXS", "Copy X to the stack pointer", &[(Implied, 0x9A)]),
    mnemonic("TYA", "Copy Y to A", &[(Implied, 0x98)]),
];

/// What the 65C02 adds.
pub const OF_65C02: [&str; 8] = ["BRA", "PHX", "PHY", "PLX", "PLY", "STZ", "TRB", "TSB"];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mnemonic_is_found_in_any_case() {
        for mnemonic in &MNEMONICS {
            assert_eq!(find(mnemonic.name.as_bytes()), Some(mnemonic));
            assert_eq!(find(mnemonic.name.to_lowercase().as_bytes()), Some(mnemonic));
        }
        assert_eq!([find(b"PHX"), find(b"LD"), find(b"LDAX")], [None; 3]);
    }

    #[test]
    fn the_151_opcodes_are_distinct() {
        assert_eq!(MNEMONICS.iter().map(|mnemonic| mnemonic.opcodes.len()).sum::<usize>(), 151);
        assert_eq!((0..=255).filter_map(decode).count(), 151);
        assert_eq!(decode(0xB6).map(|(mnemonic, mode)| (mnemonic.name, mode)), Some(("LDX", ZeroPageY)));
    }
}
