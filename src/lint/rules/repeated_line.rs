//! Two lines with one number.

use rustc_hash::FxHashSet;

use crate::language::rows::rows;
use crate::lint::{Diagnostic, Rule, Severity};

pub static RULE: Rule = Rule {
    name: "repeated-line",
    severity: Severity::Error,
    explanation: "Two lines have the same number, so the later one replaces the earlier.",
    example: "10 CLS\n10 END",
};

pub fn check(text: &str) -> Vec<Diagnostic> {
    let mut seen = FxHashSet::default();
    let repeats = rows(text).into_iter().enumerate().filter(|(_, row)| row.number().is_some_and(|n| !seen.insert(n)));
    let report = |(index, row): (usize, crate::language::rows::Row)| Diagnostic {
        row: index,
        line: row.number(),
        span: row.number_span.unwrap_or_default(),
        rule: &RULE,
        severity: RULE.severity,
        message: "This line replaces an earlier one with the same number".to_owned(),
        fixes: Vec::new(),
    };
    repeats.map(report).collect()
}
