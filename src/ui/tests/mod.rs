//! Tests that use the real window as a person would.

mod editing;
pub mod harness;
