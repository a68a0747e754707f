//! The built-in BASIC II.

mod assembler;
mod number;
