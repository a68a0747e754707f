//! Keywords and the program's own names that could finish the word at the cursor.

use super::{Analysis, help};
use crate::language::keywords::{KEYWORDS, Usage};
use crate::language::mnemonics::MNEMONICS;
use crate::language::{LexemeKind, Span, Symbol, SymbolKind, is_name_byte, lex_from};

/// In the order in which they are offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CompletionKind {
    Routine,
    Variable,
    Mnemonic,
    Keyword,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    pub text: String,
    pub kind: CompletionKind,
    /// How it is used, in a few words. May be empty.
    pub detail: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Completions {
    /// What a completion replaces.
    pub span: Span,
    /// Best first.
    pub items: Vec<Completion>,
}

impl Analysis<'_> {
    /// There are none in strings, comments and data, or before a word is begun.
    pub fn completions(&self, row: usize, offset: usize) -> Completions {
        let Some(source_row) = self.source.rows.get(row) else { return Completions::default() };
        let Some(typed) = source_row.text.get(..offset) else { return Completions::default() };
        let (lexemes, in_assembler) = lex_from(typed, source_row.parsed.starts_in_assembler);
        let candidates = self.candidates(row, offset, in_assembler);
        // In crunched code the word may start at any of the lexemes that run up to the cursor.
        let joined = lexemes.iter().rev().take_while(|lexeme| {
            matches!(
                lexeme.kind,
                LexemeKind::Name | LexemeKind::RoutineName | LexemeKind::Keyword(_) | LexemeKind::Mnemonic
            ) && (lexeme.span.end == offset || is_name_byte(typed.as_bytes()[lexeme.span.end - 1]))
        });
        let starts: Vec<usize> = joined
            .filter(|lexeme| lexeme.kind != LexemeKind::RoutineName)
            .take(4)
            .map(|lexeme| lexeme.span.start)
            .collect();
        let found = starts.into_iter().rev().map(|start| {
            let word = &typed[start..];
            let is_longer = |item: &&Completion| {
                item.text != word && item.text.get(..word.len()).is_some_and(|head| head.eq_ignore_ascii_case(word))
            };
            let mut items: Vec<Completion> = candidates.iter().filter(is_longer).cloned().collect();
            items.sort_by_key(|item| (!item.text.starts_with(word), item.kind));
            Completions { span: start..offset, items }
        });
        found.into_iter().find(|completions| !completions.items.is_empty()).unwrap_or_default()
    }

    fn candidates(&self, row: usize, offset: usize, in_assembler: bool) -> Vec<Completion> {
        let is_elsewhere = |symbol: &&Symbol| {
            symbol.uses.iter().any(|found| found.row != row || !(found.span.start..=found.span.end).contains(&offset))
        };
        let mut symbols: Vec<&Symbol> = self.symbols.iter().filter(is_elsewhere).collect();
        symbols.sort_by_key(|symbol| std::cmp::Reverse(symbol.uses.len()));
        let names = symbols.into_iter().map(|symbol| match symbol.kind {
            SymbolKind::Routine(_) => {
                Completion { text: symbol.title(), kind: CompletionKind::Routine, detail: self.signature(symbol) }
            }
            kind => {
                let bracket = if kind == SymbolKind::Array { "(" } else { "" };
                Completion {
                    text: format!("{}{bracket}", symbol.name),
                    kind: CompletionKind::Variable,
                    detail: String::new(),
                }
            }
        });
        let keywords = KEYWORDS.iter().filter(|keyword| keyword.usage != Usage::Command).map(|keyword| Completion {
            text: keyword.name.to_owned(),
            kind: CompletionKind::Keyword,
            detail: help::keyword(keyword.name).map(|help| help.title).unwrap_or_default(),
        });
        let mnemonics = MNEMONICS.iter().filter(|_| in_assembler).map(|mnemonic| Completion {
            text: mnemonic.name.to_owned(),
            kind: CompletionKind::Mnemonic,
            detail: mnemonic.summary.to_owned(),
        });
        names.chain(mnemonics).chain(keywords).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::at_cursor;

    fn offered(marked: &str) -> Vec<String> {
        at_cursor(marked, |analysis, row, offset| {
            analysis.completions(row, offset).items.into_iter().map(|item| item.text).collect()
        })
    }

    #[test]
    fn offers_own_names_before_keywords() {
        assert_eq!(offered("10DIM speed%(3)\n20IFsp‸"), ["speed%(", "SPC"]);
        assert_eq!(offered("10PROCd‸\n20DEFPROCdraw(x)\n30d=1"), ["PROCdraw"]);
        assert_eq!(offered("10ENDP‸"), ["ENDPROC"]);
        assert_eq!(offered("10[LD‸"), ["LDA", "LDX", "LDY"]);
    }

    #[test]
    fn offers_nothing_outside_code() {
        assert!(["10PRINT\"PR‸", "10REM PR‸", "10 ‸"].into_iter().all(|marked| offered(marked).is_empty()));
    }
}
