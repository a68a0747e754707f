//! Gives a variable, array, procedure or function a new name everywhere.

use super::{Analysis, spliced};
use crate::language::syntax::{ExprKind, StatementKind};
use crate::language::{LexemeKind, Symbol, SymbolKind, lex, token};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Renamed {
    pub text: String,
    /// How many places changed.
    pub count: usize,
    /// The program uses EVAL, so the old name may be in a string or DATA too.
    pub may_be_evaluated: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RenameError {
    #[error("There is no name at the cursor")]
    NoName,
    #[error("{0} is not a name: use letters, digits and _, and do not start with a keyword in capitals")]
    NotAName(String),
    #[error("The new name must keep the type of {0}")]
    ChangesType(String),
    #[error("The program already has {0}")]
    Taken(String),
    #[error("{0} has a meaning of its own to the machine in this program")]
    Special(String),
    /// With the row, from 0.
    #[error("The new name would be misread, or make the line too long, in row {}", .0 + 1)]
    BreaksRow(usize),
}

impl Analysis<'_> {
    /// The new name may leave out `%`, `$`, PROC or FN. A LOCAL is renamed with its namesakes, as the machine has
    /// only one variable of each name.
    pub fn rename(&self, row: usize, offset: usize, new_name: &str) -> Result<Renamed, RenameError> {
        let (symbol, _) = self.symbols.at(row, offset).ok_or(RenameError::NoName)?;
        let name = full_name(symbol, new_name.trim())?;
        if name != symbol.name {
            if let Some(other) = self.symbols.get(symbol.kind, &name) {
                return Err(RenameError::Taken(other.title()));
            }
            if let Some(special) = [&symbol.name, &name]
                .into_iter()
                .find(|name| symbol.kind == SymbolKind::Variable && self.is_special(name))
            {
                return Err(RenameError::Special(special.clone()));
            }
        }
        let mut uses = symbol.uses.iter().peekable();
        let text = self.with_rows(|index, row| {
            spliced(
                row.text,
                std::iter::from_fn(|| uses.next_if(|found| found.row == index))
                    .map(|found| (found.span.clone(), &name)),
            )
        });
        if let Some(row) = self.first_broken_row(symbol, &Analysis::of(&text), &name) {
            return Err(RenameError::BreaksRow(row));
        }
        Ok(Renamed { text, count: symbol.uses.len(), may_be_evaluated: self.calls_function(token::EVAL) })
    }

    /// The machine reads some resident integers itself.
    fn is_special(&self, name: &str) -> bool {
        let has =
            |wanted: fn(&StatementKind) -> bool| self.source.statements().any(|(_, statement)| wanted(&statement.kind));
        match name {
            "@%" => true,
            "O%" | "P%" => has(|kind| *kind == StatementKind::AssemblerStart),
            "A%" | "C%" | "X%" | "Y%" => {
                has(|kind| matches!(kind, StatementKind::Call { .. })) || self.calls_function(token::USR)
            }
            _ => false,
        }
    }

    pub(super) fn calls_function(&self, wanted: u8) -> bool {
        let mut calls = false;
        for (_, statement) in self.source.statements() {
            statement.walk(|expr| calls |= matches!(expr.kind, ExprKind::Function { token, .. } if token == wanted));
        }
        calls
    }

    fn first_broken_row(&self, symbol: &Symbol, after: &Analysis, name: &str) -> Option<usize> {
        let renamed = after.symbols.get(symbol.kind, name).map_or(&[][..], |renamed| &renamed.uses);
        let is_broken = |index: usize, row: usize| {
            renamed.get(index).is_none_or(|found| found.row != row)
                || after.source.rows[row].parsed.errors.len() > self.source.rows[row].parsed.errors.len()
        };
        symbol.uses.iter().enumerate().find(|(index, found)| is_broken(*index, found.row)).map(|(_, found)| found.row)
    }
}

fn full_name(symbol: &Symbol, typed: &str) -> Result<String, RenameError> {
    let (prefix, kind) = match symbol.kind {
        SymbolKind::Routine(kind) => (kind.keyword(), LexemeKind::RoutineName),
        _ => ("", LexemeKind::Name),
    };
    let suffix_of = |name: &str| name.chars().last().filter(|last| matches!(last, '%' | '$'));
    let mut name = typed.strip_prefix(prefix).unwrap_or(typed).trim_end_matches(['(', ')']).replace('`', "£");
    match suffix_of(&name) {
        None => name.extend(suffix_of(&symbol.name)),
        suffix if suffix != suffix_of(&symbol.name) => return Err(RenameError::ChangesType(symbol.title())),
        Some(_) => {}
    }
    let alone = format!("{prefix}{name}");
    match lex(&alone).last() {
        Some(last) if last.kind == kind && last.span.start == prefix.len() => Ok(name),
        _ => Err(RenameError::NotAName(typed.to_owned())),
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::at_cursor;
    use super::*;

    fn rename(marked: &str, name: &str) -> Result<String, RenameError> {
        at_cursor(marked, |analysis, row, offset| analysis.rename(row, offset, name)).map(|renamed| renamed.text)
    }

    #[test]
    fn changes_that_name_and_nothing_else() {
        assert_eq!(
            rename("10‸a%=a%(a):REM a%\n20PRINTa%\"a%\"\n", "n").unwrap(),
            "10n%=a%(a):REM a%\n20PRINTn%\"a%\"\n"
        );
        assert_eq!(rename("10PROC‸a:a=FNa\n20DEFPROCa", "PROCTOP").unwrap(), "10PROCTOP:a=FNa\n20DEFPROCTOP");
    }

    #[test]
    fn refuses_what_would_change_the_meaning() {
        assert_eq!(rename("10‸a=b", "b"), Err(RenameError::Taken("b".to_owned())));
        assert_eq!(rename("10‸a=1", "TOTAL"), Err(RenameError::NotAName("TOTAL".to_owned())));
        assert_eq!(rename("10‸a=1", "a$"), Err(RenameError::ChangesType("a".to_owned())));
        assert_eq!(rename("10‸P%=0:[RTS:]", "n"), Err(RenameError::Special("P%".to_owned())));
        assert_eq!(rename("10‸v=1\n20[ASLv:]", "Area"), Err(RenameError::BreaksRow(1)));
    }
}
