//! Finds the words and signs of other dialects, where BASIC II can make no sense of them.

use super::Dialect;
use super::words::*;
use crate::language::notation::FOREIGN;
use crate::language::syntax::{Statement, StatementKind};
use crate::language::{
    ErrorKind, Lexeme, LexemeKind, OddityKind, ParsedProgram, ParsedRow, Role, Span, SymbolKind, Symbols, SyntaxError,
    keywords, mnemonics, parse_line, token,
};

/// A word or sign that belongs to another dialect.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Construct {
    pub row: usize,
    pub span: Span,
    /// The statement that holds it.
    pub statement: Span,
    pub kind: ConstructKind,
    /// What messages call it: `WHILE`, `+=`.
    pub name: &'static str,
    /// Those that have it, the oldest BBC BASIC first.
    pub dialects: &'static [Dialect],
    /// It is unlikely to be BASIC II misread.
    pub is_distinctive: bool,
}

impl Construct {
    /// As evidence of a dialect.
    pub(super) fn weight(&self) -> usize {
        1 + usize::from(self.is_distinctive)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConstructKind {
    /// A keyword that starts a statement.
    Statement,
    Function,
    Instruction,
    /// `+=` and its kin.
    CompoundAssignment,
    /// `=<`, `=>` or `><`.
    ReversedComparison,
    Shift,
    BinaryNumber,
    VduBar,
    BareInkey,
    /// Something that BASIC II has no short way to say.
    Other,
}

/// Every construct, in the order of the text.
pub fn constructs(source: &ParsedProgram) -> Vec<Construct> {
    find(source, false)
}

pub(super) fn find(source: &ParsedProgram, in_any_case: bool) -> Vec<Construct> {
    let mut found = Vec::new();
    for (index, row) in source.rows.iter().enumerate().filter(|(_, row)| !row.parsed.is_clean()) {
        let lexemes = row.lexemes();
        for (position, statement) in row.parsed.statements.iter().enumerate() {
            let mut finder = Finder { index, row, statement, in_any_case, found: &mut found };
            let is_within = |span: &Span| (statement.span.start..=statement.span.end).contains(&span.start);
            let is_odd = |kind| row.parsed.oddities.iter().any(|oddity| oddity.kind == kind && is_within(&oddity.span));
            if position == 0 && is_odd(OddityKind::ElseWithoutIf) && finder.text() == "ELSE" {
                finder.add(statement.span.clone(), ConstructKind::Other, "ELSE on a line of its own", FROM_V, false);
            } else if statement.is_faulty || is_odd(OddityKind::DefWithoutName) {
                let error = row.parsed.errors.iter().find(|error| error.span.start >= statement.span.start);
                let first = lexemes.partition_point(|lexeme| lexeme.span.start < statement.span.start);
                let solid = lexemes[first..].iter().take_while(|lexeme| lexeme.span.start < statement.span.end);
                // What follows a curly quote is most likely a string.
                let solid = solid.take_while(|lexeme| lexeme.kind != LexemeKind::Symbol(FOREIGN));
                let solid: Vec<&Lexeme> = solid.filter(|lexeme| lexeme.kind != LexemeKind::Space).collect();
                finder.faulty_statement(error, &solid);
            }
        }
    }
    found.extend(functions(source, in_any_case));
    found.sort_by_key(|construct| (construct.row, construct.span.start));
    found
}

struct Finder<'a> {
    index: usize,
    row: &'a ParsedRow<'a>,
    statement: &'a Statement,
    in_any_case: bool,
    found: &'a mut Vec<Construct>,
}

impl<'a> Finder<'a> {
    fn text(&self) -> &'a str {
        &self.row.text[self.statement.span.clone()]
    }

    fn add(&mut self, span: Span, kind: ConstructKind, name: &'static str, from: &'static [Dialect], is_plain: bool) {
        let statement = self.statement.span.clone();
        self.found.push(Construct {
            row: self.index,
            span,
            statement,
            kind,
            name,
            dialects: from,
            is_distinctive: is_plain,
        });
    }

    fn faulty_statement(&mut self, error: Option<&SyntaxError>, lexemes: &[&Lexeme]) {
        match error {
            Some(error) if error.kind == ErrorKind::UnknownMnemonic => self.instruction(&error.span),
            _ if self.compound_assignment(error).is_some() || self.keyword().is_some() => {}
            _ => _ = (0..lexemes.len()).find_map(|at| self.sign(&lexemes[..at], &lexemes[at..])),
        }
    }

    fn instruction(&mut self, span: &Span) {
        let starts = |name: &&&str| self.row.text[span.clone()].starts_with(**name);
        let is_in_small = |name: &&&str| self.row.text[span.clone()].starts_with(&name.to_ascii_lowercase());
        if let Some(name) = mnemonics::OF_65C02.iter().find(|name| starts(name) || is_in_small(name)) {
            self.add(span.clone(), ConstructKind::Instruction, name, &[Dialect::Basic4], false);
        } else if let Some(name) = ARM_MNEMONICS.iter().find(starts) {
            self.add(span.clone(), ConstructKind::Instruction, name, &[Dialect::Basic5], false);
        }
    }

    fn compound_assignment(&mut self, error: Option<&SyntaxError>) -> Option<()> {
        let target = &error.filter(|error| error.kind == ErrorKind::Mistake)?.span;
        let after = self.row.text[target.end..].trim_start();
        let signs = [("+=", FROM_V), ("-=", FROM_V), ("*=", WINDOWS), ("/=", WINDOWS)];
        let (name, from) = signs.into_iter().find(|(sign, _)| after.starts_with(sign))?;
        let start = self.row.text.len() - after.len();
        self.add(start..start + name.len(), ConstructKind::CompoundAssignment, name, from, false);
        Some(())
    }

    fn keyword(&mut self) -> Option<()> {
        let text = self.text();
        let (name, from, shape, rest) = STATEMENTS.iter().find_map(|&(name, from, shape)| {
            let (start, rest) = text.split_at_checked(name.len())?;
            let may_be_crunched = name.len() > 3 && (shape == Shape::Values || name == "COLOR") && are_values(rest);
            let is_whole =
                may_be_crunched || !rest.starts_with(|next: char| next.is_alphabetic() || "%$".contains(next));
            let is_spelt = start == name || (self.in_any_case && start.eq_ignore_ascii_case(name));
            (is_spelt && is_whole).then_some((name, from, shape, rest))
        })?;
        // ERROR alone was a way to raise an error on purpose, and `POINT(` and GET are BASIC II's own.
        let is_basic_2 = text == "ERROR" || (matches!(name, "POINT" | "GET") && !rest.starts_with(' '));
        if is_basic_2 || rest.trim_start().starts_with('=') {
            return None;
        }
        let is_plain = match shape {
            Shape::Alone => rest.is_empty(),
            Shape::Values => !rest.starts_with(char::is_alphabetic) && are_values(rest),
            Shape::Anything => rest.matches('"').count().is_multiple_of(2),
            Shape::EndsWith(end) => rest.to_ascii_uppercase().ends_with(end),
            Shape::Doubtful => false,
        };
        let start = self.statement.span.start;
        self.add(start..start + name.len(), ConstructKind::Statement, name, from, is_plain);
        Some(())
    }

    /// A sign at the start of `rest`.
    fn sign(&mut self, before: &[&Lexeme], rest: &[&Lexeme]) -> Option<()> {
        use ConstructKind::*;
        use LexemeKind::{Keyword, Name, Number, Symbol};
        let (start, text) = (rest[0].span.start, &self.row.text[rest[0].span.start..self.statement.span.end]);
        let kind_of = |lexeme: Option<&&Lexeme>| lexeme.map(|lexeme| lexeme.kind);
        let (first, previous, next) = (kind_of(before.first()), kind_of(before.last()), kind_of(rest.get(1)));
        let starting = |signs: &[&'static str]| signs.iter().copied().find(|sign| text.starts_with(sign));
        let follows_operand = matches!(
            previous,
            Some(Name | Number | LexemeKind::String | LexemeKind::RoutineName | Symbol(b')'))
        ) || matches!(previous, Some(Keyword(token)) if keywords::by_token(token).is_some_and(|it| it.result.is_some()));
        let length = rest[0].span.len();
        let is_in_brackets = || {
            let count = |wanted| before.iter().filter(|lexeme| lexeme.kind == Symbol(wanted)).count();
            count(b'(') > count(b')')
        };
        let (length, kind, name, from, is_plain) = match rest[0].kind {
            Symbol(_) if let Some(sign) = starting(&["<<", ">>"]).filter(|_| follows_operand) => {
                (2, Shift, sign, FROM_V, false)
            }
            Symbol(_) if let Some(sign) = starting(&["=<", "=>", "><"]).filter(|_| follows_operand) => {
                (2, ReversedComparison, sign, MICROSOFT, false)
            }
            Symbol(b'|') if first == Some(Keyword(token::VDU)) => (1, VduBar, "|", FROM_IV, false),
            Symbol(b'%') if next == Some(Number) && !matches!(previous, Some(Name | Number | Symbol(b')' | b'%'))) => {
                let digits = text[1..].bytes().take_while(u8::is_ascii_digit);
                let count = digits.clone().count();
                (count > 1 && digits.max() <= Some(b'1')).then_some((
                    1 + count,
                    BinaryNumber,
                    "A binary number",
                    FROM_V,
                    false,
                ))?
            }
            Symbol(b'(') if previous == Some(Name) && text.starts_with("()") => {
                (2, Other, "A whole array", FROM_V, false)
            }
            Symbol(b'{') if first == Some(Keyword(token::DIM)) && text.ends_with('}') && !text.starts_with("{1") => {
                let has_members = matches!((previous, next), (Some(Name), Some(Name))) && text.contains(',');
                has_members.then_some((1, Other, "A structure", WINDOWS, false))?
            }
            Keyword(token::INKEY_STR)
                if matches!(next, None | Some(Symbol(b'=' | b'<' | b'>') | Keyword(token::THEN))) =>
            {
                (length, BareInkey, "INKEY$ with no time to wait", NOT_BBC, false)
            }
            Keyword(token::TIME | token::SET_TIME) if text.starts_with("TIME$") => (5, Other, "TIME$", FROM_IV, true),
            Keyword(token::REPORT) if text.starts_with("REPORT$") => (7, Other, "REPORT$", FROM_V, true),
            Keyword(token::PROC)
                if first == Some(Keyword(token::ON)) && matches!(self.statement.kind, StatementKind::On { .. }) =>
            {
                let has_jump = before.iter().any(|lexeme| matches!(lexeme.kind, Keyword(token::GOTO | token::GOSUB)));
                (!has_jump && text.contains(',')).then_some((length, Other, "ON with PROC", FROM_IV, true))?
            }
            Keyword(token::RETURN) if first == Some(Keyword(token::DEF)) && is_in_brackets() => {
                (length, Other, "A RETURN parameter", FROM_V, true)
            }
            Keyword(token::DIM) if previous.is_some() && next == Some(Symbol(b'(')) => {
                (length, Other, "DIM as a function", FROM_V, false)
            }
            Keyword(token::LEFT | token::MID | token::RIGHT) if previous.is_none() && text.contains(")=") => {
                (length, Other, "Assigning to part of a string", V_OR_MICROSOFT, false)
            }
            Keyword(token::EXT) if previous.is_none() && text.contains('=') => {
                (length, Other, "Assigning to EXT#", FROM_IV, true)
            }
            Keyword(token::TO)
                if is_in_brackets() && first != Some(Keyword(token::FOR)) && self.text().contains("$(") =>
            {
                (length, Other, "Slicing a string with TO", SINCLAIR, false)
            }
            _ => return None,
        };
        self.add(start..start + length, kind, name, from, is_plain);
        Some(())
    }
}

fn are_values(text: &str) -> bool {
    parse_line(&format!("PROCp({text})")).errors.iter().all(|error| error.kind.is_type_mismatch())
}

fn functions(source: &ParsedProgram, in_any_case: bool) -> Vec<Construct> {
    let symbols = Symbols::of(source);
    let mut found = Vec::new();
    for &(spelling, dialects, is_distinctive) in FUNCTIONS {
        let name = spelling.trim_end_matches('(');
        let kind = if name == spelling { SymbolKind::Variable } else { SymbolKind::Array };
        let in_lower_case = || symbols.get(kind, &name.to_ascii_lowercase()).filter(|_| in_any_case);
        let Some(symbol) = symbols.get(kind, name).or_else(in_lower_case) else { continue };
        if symbol.uses.iter().any(|found| !matches!(found.role, Role::Read | Role::Unclear)) {
            continue;
        }
        found.extend(symbol.uses.iter().filter_map(|place| {
            let row = &source.rows[place.row];
            // It is a name after all if a statement that could not be parsed sets it.
            let after = &row.text[place.span.end..];
            let is_operand = after.starts_with(' ') && after[1..].starts_with(char::is_alphanumeric);
            let follows_print = row.text[..place.span.start].trim_end().ends_with("PRINT");
            (place.role == Role::Read || !after.starts_with('=')).then(|| Construct {
                row: place.row,
                span: place.span.clone(),
                statement: place.span.clone(),
                kind: ConstructKind::Function,
                name,
                dialects,
                is_distinctive: is_distinctive || (name == "AT" && follows_print && is_operand),
            })
        }));
    }
    found
}
