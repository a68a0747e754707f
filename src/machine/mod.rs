//! The front door to the emulated computer.
