//! Diagnostics and their fixes.

mod diagnostic;
mod options;
mod rules;

pub use diagnostic::{Diagnostic, Fix, FixKind, Rule, Severity};
pub use options::Options;
pub use rules::RULES;

/// Everything wrong or suspect in a program, in the order of its text.
pub fn check(text: &str, options: &Options) -> Vec<Diagnostic> {
    let mut diagnostics = rules::repeated_line::check(text);
    diagnostics.retain(|diagnostic| options.wants(diagnostic.rule, diagnostic.line));
    diagnostics
}
