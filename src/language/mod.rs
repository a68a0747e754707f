//! BBC BASIC as text and as tokens.

pub mod mnemonics;
