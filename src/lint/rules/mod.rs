//! The rules, one a file.

pub mod repeated_line;

use super::Rule;

pub static RULES: &[&Rule] = &[&repeated_line::RULE];
