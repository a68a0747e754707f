//! Cuts a row into lexemes, just where the tokeniser and the interpreter would.

use super::keywords::{self, Usage};
use super::rows::number_span;
use super::syntax::Span;
use super::tokenised_row::{LINE_NUMBER_LENGTH, TokenisedRow};
use super::{mnemonics, token};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LexemeKind {
    /// The number that starts the row.
    RowNumber,
    Space,
    /// With its token. It may be abbreviated. TOP, which has no token, is `token::TO`.
    Keyword(u8),
    /// A variable or array, with its `%` or `$` but not its bracket.
    Name,
    /// What follows PROC or FN.
    RoutineName,
    /// Decimal or hex.
    Number,
    /// A number that the tokeniser stores as a reference to a line.
    LineNumber(u16),
    /// With its quotes; the last may be missing.
    String,
    /// What follows REM, or the assembler's `\` and what follows it.
    Comment,
    /// What follows DATA.
    Data,
    /// A star command, with its star.
    Star,
    /// An assembler instruction, OPT or EQU.
    Mnemonic,
    /// Any other single byte. A character that the machine lacks is 127.
    Symbol(u8),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lexeme {
    pub kind: LexemeKind,
    pub span: Span,
}

/// The lexemes of a row that starts in BASIC. They cover it without gaps.
pub fn lex(row: &str) -> Vec<Lexeme> {
    lex_from(row, false).0
}

/// The lexemes of a row, and whether it ends inside the assembler's brackets.
pub fn lex_from(row: &str, in_assembler: bool) -> (Vec<Lexeme>, bool) {
    let mut lexemes = Vec::with_capacity(row.len() / 2 + 2);
    let number = number_span(row);
    let stored = TokenisedRow::new(row, number.as_ref().map_or(0, |span| span.end));
    if let Some(span) = number {
        lexemes.extend((span.start > 0).then_some(Lexeme { kind: LexemeKind::Space, span: 0..span.start }));
        lexemes.push(Lexeme { kind: LexemeKind::RowNumber, span });
    }
    let mut lexer = Lexer { stored: &stored, in_assembler, wants_mnemonic: in_assembler, previous: None };
    let mut at = 0;
    while at < stored.bytes.len() {
        let (kind, end) = lexer.read(at);
        let is_top = kind == LexemeKind::Keyword(token::TO) && end > at + 1;
        lexer.pass(if is_top { LexemeKind::Name } else { kind });
        // A word break stores nothing, and counts as a space.
        let start = lexemes.last().map_or(0, |last| last.span.end);
        let span = stored.span(at..end);
        lexemes.extend((span.start > start).then_some(Lexeme { kind: LexemeKind::Space, span: start..span.start }));
        lexemes.push(Lexeme { kind, span });
        at = end;
    }
    let covered = lexemes.last().map_or(0, |last| last.span.end);
    lexemes.extend((covered < row.len()).then_some(Lexeme { kind: LexemeKind::Space, span: covered..row.len() }));
    (lexemes, lexer.in_assembler)
}

struct Lexer<'a> {
    stored: &'a TokenisedRow,
    in_assembler: bool,
    wants_mnemonic: bool,
    /// The last lexeme that was not a space.
    previous: Option<LexemeKind>,
}

impl Lexer<'_> {
    fn read(&self, at: usize) -> (LexemeKind, usize) {
        use LexemeKind::*;
        let stored = self.stored;
        let length = stored.bytes.len();
        let byte = stored.byte(at);
        if stored.text_from == Some(at) {
            match self.previous {
                Some(Keyword(token::REM)) if !self.in_assembler => return (Comment, length),
                Some(Keyword(token::DATA)) if !self.in_assembler => return (Data, length),
                _ if byte == b'*' => return (Star, length),
                _ => {}
            }
        }
        if at > 0 && matches!(stored.byte(at - 1), token::PROC | token::FN) && stored.word_end(at) > at {
            return (RoutineName, stored.word_end(at));
        }
        if let Some(end) = self.mnemonic_end(at) {
            return (Mnemonic, end);
        }
        if let Some(number) = stored.line_number(at) {
            return (LineNumber(number), at + LINE_NUMBER_LENGTH);
        }
        match byte {
            b' ' => (Space, stored.skip(at, |byte| byte == b' ')),
            b'"' => (String, stored.string_end(at).unwrap_or(length)),
            b'\\' if self.in_assembler => (Comment, stored.skip(at, |byte| byte != b':')),
            b'.' if self.wants_mnemonic => (Symbol(byte), at + 1),
            b'0'..=b'9' | b'.' => (Number, stored.number_end(at)),
            b'&' if stored.hex_end(at) > at + 1 => (Number, stored.hex_end(at)),
            token::TO if stored.byte(at + 1) == b'P' && !self.follows_operand() => (Keyword(byte), at + 2),
            _ if keywords::by_token(byte).is_some() => (Keyword(byte), at + 1),
            _ => stored.name_end(at).map_or((Symbol(byte), at + 1), |end| (Name, end)),
        }
    }

    fn mnemonic_end(&self, at: usize) -> Option<usize> {
        if !self.wants_mnemonic || self.previous == Some(LexemeKind::Symbol(b'.')) {
            return None;
        }
        match self.stored.mnemonic(at)? {
            ([b'E', b'Q', b'U'], end) if b"BWDS".contains(&self.stored.byte(end)) => Some(end + 1),
            (letters, end) => (&letters == b"OPT" || mnemonics::find(&letters).is_some()).then_some(end),
        }
    }

    fn follows_operand(&self) -> bool {
        use LexemeKind::*;
        match self.previous {
            Some(Keyword(token)) => keywords::by_token(token)
                .is_some_and(|keyword| matches!(keyword.usage, Usage::Constant | Usage::PseudoVariable)),
            previous => matches!(previous, Some(Name | RoutineName | Number | String | Symbol(b')'))),
        }
    }

    fn pass(&mut self, kind: LexemeKind) {
        use LexemeKind::*;
        match kind {
            Space => return,
            Symbol(b'[') => (self.in_assembler, self.wants_mnemonic) = (true, true),
            Symbol(b']') if self.wants_mnemonic => (self.in_assembler, self.wants_mnemonic) = (false, false),
            Symbol(b':') => self.wants_mnemonic = self.in_assembler,
            Mnemonic => self.wants_mnemonic = false,
            _ => {}
        }
        self.previous = Some(kind);
    }
}

#[cfg(test)]
mod tests {
    use super::LexemeKind::*;
    use super::*;

    fn cut(row: &str) -> Vec<(&str, LexemeKind)> {
        lex(row)
            .into_iter()
            .filter(|lexeme| lexeme.kind != Space)
            .map(|lexeme| (&row[lexeme.span], lexeme.kind))
            .collect()
    }

    fn texts(row: &str) -> std::string::String {
        cut(row).into_iter().map(|(text, _)| text).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn cuts_where_the_machine_does() {
        assert_eq!(texts("10FORI=1TO9"), "10 FOR I = 1 TO 9");
        assert_eq!(texts("TIMER=TOTAL"), "TIMER = TO TAL");
        assert_eq!(texts("IFA=BTHENPRINT"), "IF A = BTHENPRINT");
        assert_eq!(texts("P.&FAND3;1E-3\"a\"\"b\""), "P. &FA ND3 ; 1E-3 \"a\"\"b\"");
        assert_eq!(texts("FORI=TOP TOP"), "FOR I = TOP TO P");
        assert_eq!(texts("[.INCH LDAv,X:ORA#1\\a b:]INCH=1"), "[ . INCH LDA v , X : ORA # 1 \\a b : ] INCH = 1");
    }

    #[test]
    fn tells_the_kinds_apart() {
        let expected = [
            ("5", RowNumber),
            ("PROC", Keyword(token::PROC)),
            ("TO", RoutineName),
            (":", Symbol(b':')),
            ("G.", Keyword(token::GOTO)),
            ("20", LineNumber(20)),
            ("“", Symbol(127)),
            ("REM", Keyword(token::REM)),
            (" £:é", Comment),
        ];
        assert_eq!(cut(" 5 PROCTO:G.20“REM £:é"), expected);
        assert_eq!(cut("DATA 1:*A")[1], (" 1:*A", Data));
        assert_eq!(cut("CLS:*FX 1")[2], ("*FX 1", Star));
    }
}
