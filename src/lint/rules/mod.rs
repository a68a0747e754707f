//! The rules, one a file.

mod argument_count;
mod array_shape;
mod bad_data;
mod foreign_character;
pub mod likely_misreading;
mod line_gap;
mod line_order;
mod line_too_long;
mod look_alike;
mod misread_keyword;
mod misread_number;
mod odd_syntax;
mod other_dialect;
mod repeated_line;
mod runs_into_def;
mod stray_return;
mod stray_row;
mod swallowed_keyword;
mod syntax_error;
mod too_big;
mod type_mismatch;
mod unknown_line;
mod unknown_routine;
mod unmatched_loop;
mod unset_name;
mod unset_resident;
mod unused_name;
mod vdu_bytes;
mod wrong_next;

use std::ops::Range;

pub use misread_keyword::offer_capitals;
pub use misread_number::RULE as MISREAD_NUMBER;

use super::report::Report;
use super::subject::Subject;
use super::{Diagnostic, Rule};

/// Rules that are off still run, or a vaguer rule would report the same fault in their place.
pub fn apply(subject: &Subject) -> Vec<Diagnostic> {
    let mut report = Report::new(&subject.source.rows);
    for check in CHECKS {
        report.turn_to(check.rule);
        (check.run)(subject, &mut report);
    }
    report.into_diagnostics()
}

struct Check {
    rule: &'static Rule,
    run: fn(&Subject, &mut Report),
    reach: Option<Reach>,
}

/// Where a reading must change the row to count as a fix. A rule without one takes no fixes from `repair`.
#[derive(Clone, Copy)]
pub enum Reach {
    /// In or beside the diagnostic's span.
    Span,
    /// Anywhere, because the fault may lie far from where it shows.
    Row,
}

impl Reach {
    pub fn of(rule: &Rule) -> Option<Self> {
        CHECKS.iter().find(|check| check.rule.name == rule.name)?.reach
    }

    pub fn around(self, span: &Range<usize>) -> Range<usize> {
        match self {
            Self::Span => span.start.saturating_sub(1)..span.end + 1,
            Self::Row => 0..usize::MAX,
        }
    }
}

macro_rules! checks {
    ($($module:ident: $reach:expr,)*) => {
        static CHECKS: &[Check] = &[$(Check { rule: &$module::RULE, run: $module::check, reach: $reach }),*];
        pub static RULES: &[&Rule] = &[$(&$module::RULE,)* &likely_misreading::RULE];
    };
}

// Of two rules that point at the same text only the first is heard, so those that know more come first.
checks! {
    stray_row: None,
    misread_number: None,
    repeated_line: None,
    line_order: None,
    foreign_character: Some(Reach::Span),
    other_dialect: Some(Reach::Span),
    swallowed_keyword: Some(Reach::Span),
    look_alike: Some(Reach::Span),
    misread_keyword: Some(Reach::Span),
    type_mismatch: Some(Reach::Row),
    syntax_error: Some(Reach::Row),
    line_too_long: None,
    unknown_routine: Some(Reach::Span),
    unknown_line: Some(Reach::Span),
    wrong_next: Some(Reach::Span),
    unset_name: Some(Reach::Span),
    argument_count: Some(Reach::Span),
    array_shape: Some(Reach::Span),
    too_big: None,
    odd_syntax: Some(Reach::Span),
    unset_resident: Some(Reach::Span),
    unused_name: Some(Reach::Span),
    vdu_bytes: Some(Reach::Span),
    bad_data: Some(Reach::Span),
    unmatched_loop: Some(Reach::Span),
    runs_into_def: None,
    stray_return: Some(Reach::Span),
    line_gap: None,
}

/// What every rule's file needs.
mod prelude {
    pub use crate::language::syntax::{Expr, ExprKind, StatementKind};
    pub use crate::language::token;
    pub use crate::lint::report::{Place, Report};
    pub use crate::lint::subject::Subject;
    #[cfg(test)]
    pub use crate::lint::testing::{expect, expect_clean};
    pub use crate::lint::{FixKind, Rule, Severity};
}
