//! Quick judgements of damaged text, which cannot yet be parsed. Costs are negative natural logarithms of chances.

use std::sync::LazyLock;

use super::numbers::{looks_like_digit, marked_number_end};
use crate::language::keywords::{KEYWORDS, Usage};
use crate::language::{MAX_LINE_NUMBER, mnemonics, token};
use crate::repair::look_alikes::is_usual_misreading;

/// The cost of text that starts as an assignment does; a keyword costs less.
pub const ASSIGNMENT: f32 = 0.6;
pub const MISREAD_KEYWORD: f32 = 1.8;
const NAME: f32 = 3.0;
const UNLIKE_CODE: f32 = 4.5;
/// No name or keyword is looked for beyond this many characters.
const REACH: usize = 48;

static STATEMENT_WORDS: LazyLock<Vec<Vec<char>>> = LazyLock::new(|| {
    let starters = KEYWORDS.iter().filter(|keyword| {
        matches!(keyword.usage, Usage::Statement | Usage::ChannelStatement | Usage::Structured | Usage::PseudoVariable)
            && keyword.token != token::FN
    });
    starters.map(|keyword| keyword.name.chars().collect()).collect()
});

pub fn line_number(digits: &[char]) -> Option<u16> {
    let value = digits.iter().try_fold(0u16, |value, c| value.checked_mul(10)?.checked_add(c.to_digit(10)? as u16))?;
    (!digits.is_empty() && value <= MAX_LINE_NUMBER).then_some(value)
}

pub fn trim_start(chars: &[char]) -> &[char] {
    &chars[chars.iter().take(REACH).take_while(|&&c| c == ' ').count()..]
}

pub fn starts_with(chars: &[char], word: &str) -> bool {
    word.chars().eq(chars.iter().copied().take(word.len()))
}

/// The length of the statement's keyword that a row starts with, or 0.
pub fn keyword_length(chars: &[char]) -> usize {
    STATEMENT_WORDS.iter().filter(|word| chars.starts_with(word)).map(Vec::len).max().unwrap_or(0)
}

/// How unlike the start of a line's text this is.
pub fn statement_cost(chars: &[char]) -> f32 {
    let chars = trim_start(chars);
    let chars = &chars[..chars.len().min(REACH)];
    let second_is_letter = chars.get(1).is_some_and(char::is_ascii_alphabetic);
    match chars {
        [] | [':'] => 1.0,
        _ if STATEMENT_WORDS.iter().any(|word| chars.starts_with(word)) => 0.0,
        _ if is_instruction(chars) => 0.3,
        ['*' | '.', ..] if second_is_letter => ASSIGNMENT,
        ['\\' | '[' | ']', ..] => ASSIGNMENT,
        _ if is_assignment(chars) => ASSIGNMENT,
        ['=' | '*' | '?' | '!' | '$', ..] => 1.5,
        ['1' | 'I', ' ', 'F', ..] => MISREAD_KEYWORD,
        _ if STATEMENT_WORDS.iter().any(|word| is_misreading_of(chars, word)) => MISREAD_KEYWORD,
        [first, ..] if first.is_ascii_alphabetic() => NAME,
        ['"' | '\'' | '‘' | '“' | '~' | '-' | ',', rest @ ..]
            if STATEMENT_WORDS.iter().any(|word| word.len() > 3 && rest.starts_with(word)) =>
        {
            MISREAD_KEYWORD
        }
        _ => UNLIKE_CODE,
    }
}

/// Whether a keyword follows something that may be a misread number or a margin mark.
pub fn has_keyword_after_number(chars: &[char]) -> bool {
    let marks = chars.iter().take(8).take_while(|&&c| !c.is_ascii_uppercase() || looks_like_digit(c)).count();
    let is_number = |start: &[char]| {
        start.iter().any(char::is_ascii_digit) || start.len() <= 5 && !start.contains(&' ') || start.len() <= 3
    };
    marked_number_end(chars).is_some()
        || (1..=marks).filter(|&split| is_number(&chars[..split])).any(|split| {
            STATEMENT_WORDS
                .iter()
                .any(|word| (word.len() > 2 || split > 2 && word[0] == 'I') && chars[split..].starts_with(word))
        })
}

fn is_instruction(chars: &[char]) -> bool {
    let Some(start) = chars.get(..3) else { return false };
    let name: String = start.iter().collect();
    let ends = chars.get(3).is_none_or(|c| !c.is_ascii_uppercase() || chars.len() < 6);
    name == "EQU"
        || name == "OPT"
        || ends && start[0].is_ascii_uppercase() && mnemonics::find(name.as_bytes()).is_some()
}

fn is_assignment(chars: &[char]) -> bool {
    let name = chars.iter().take_while(|&&c| c.is_ascii_alphanumeric() || "_`@".contains(c)).count();
    let after = &chars[name..];
    let after = trim_start(after.strip_prefix(&['%']).or(after.strip_prefix(&['$'])).unwrap_or(after));
    let starts_well = name > 0 && !chars[0].is_ascii_digit() && (chars[0] != '@' || name == 1);
    starts_well
        && match after {
            ['=', ..] => true,
            ['(' | '{' | '?' | '!', ..] => after.contains(&'='),
            _ => false,
        }
}

/// Whether the text starts with the word, but for its case and one letter.
pub fn is_misreading_of(chars: &[char], word: &[char]) -> bool {
    let Some(start) = chars.get(..word.len()) else { return false };
    let mut wrong = start.iter().zip(word).filter(|(seen, meant)| !seen.eq_ignore_ascii_case(meant));
    let has_capital = start.iter().skip(1).any(char::is_ascii_uppercase);
    match (wrong.next(), wrong.next()) {
        (None, _) => has_capital,
        (Some((seen, meant)), None) if word.len() == 2 => {
            "IO".contains(*meant)
                && (is_usual_misreading(*meant, *seen) || is_usual_misreading(*meant, seen.to_ascii_lowercase()))
        }
        (Some(_), None) => has_capital,
        _ => false,
    }
}

fn letters_of(word: &str) -> &str {
    word.trim_start_matches(['(', '‘', '“', '\'']).trim_end_matches(|c| ".,;:?!)’”'".contains(c))
}

/// Letters, as a word of a sentence or a heading has.
pub fn is_word(word: &str) -> bool {
    let letters = letters_of(word);
    !letters.is_empty() && letters.chars().all(|c| c.is_alphabetic() || "'’-".contains(c))
}

/// A word with no capital after its first letter.
pub fn is_plain_word(word: &str) -> bool {
    is_word(word) && !letters_of(word).chars().skip(1).any(char::is_uppercase)
}

/// Of wordy text that starts as a statement does: whether nothing in BASIC would account for the words.
pub fn is_sentence_with_keyword(text: &str) -> bool {
    let symbols = text.chars().filter(|c| "=<>+*%".contains(*c)).count();
    symbols == 0
        && !text.contains(['"', '“', '”', '\\'])
        && !["REM", "DATA", "LOCAL"].iter().any(|word| text.contains(word))
}

/// What is still open at the end of some rows of a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Openness {
    pub in_string: bool,
    pub in_remark: bool,
    brackets: i16,
    ends_in_operator: bool,
    /// The last statement is one that another may follow with no colon.
    leads_on: bool,
}

impl Openness {
    pub fn after(mut self, chars: &[char]) -> Self {
        for (index, &c) in chars.iter().enumerate() {
            match c {
                _ if self.in_remark => break,
                '"' | '“' | '”' => self.in_string = !self.in_string,
                _ if self.in_string => {}
                '(' | '{' => self.brackets = self.brackets.saturating_add(1),
                ')' | '}' => self.brackets = self.brackets.saturating_sub(1),
                '\\' => self.in_remark = true,
                ':' => self.leads_on = false,
                'R' if starts_with(&chars[index..], "REM") => self.in_remark = true,
                'T' if starts_with(&chars[index..], "THEN") => self.leads_on = false,
                'I' | 'O' | 'D' | 'R' => {
                    self.leads_on |=
                        ["IF", "ON", "DEF", "REPEAT"].iter().any(|word| starts_with(&chars[index..], word));
                }
                _ => {}
            }
        }
        let ends_with = |word: &&str| {
            chars.len() >= word.len() && word.chars().rev().eq(chars.iter().rev().take(word.len()).copied())
        };
        self.ends_in_operator = [
            ":", ",", "+", "-", "*", "/", "=", "<", ">", "THEN", "ELSE", "GOTO", "GOSUB", "AND", " OR", " TO", " IF",
            " ON",
        ]
        .iter()
        .any(ends_with)
            && chars.len() > 2;
        self
    }

    pub fn is_free_text(self) -> bool {
        self.in_string || self.in_remark
    }

    /// Whether a row that starts with a statement's keyword would want a colon before it.
    pub fn bars(self, next: &[char]) -> bool {
        let goes_on = self.leads_on || starts_with(next, "THEN") || starts_with(next, "ELSE");
        !self.is_free_text() && !self.dangles() && statement_cost(next) == 0.0 && !goes_on
    }

    /// The line cannot end here.
    pub fn dangles(self) -> bool {
        !self.in_remark && (self.in_string || self.brackets > 0 || self.ends_in_operator)
    }
}
