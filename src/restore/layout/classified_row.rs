//! A row that is not blank, with what it looks like: code, prose, or the furniture of a page.

use rustc_hash::FxHashMap;

use super::row_features;
use crate::language::NUMBER_WIDTH;
use crate::ocr::document::{Document, Origin, Print, Row};
use crate::repair;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Code,
    Prose,
    /// A few plain words: a heading, or the end of a sentence, string or REM.
    Words,
    /// Too short or too damaged to tell.
    Scrap,
    /// A fence, a rule, or a heading repeated on each page.
    Furniture,
}

#[derive(Clone, Debug)]
pub struct ClassifiedRow {
    /// Without spaces at either end.
    pub chars: Vec<char>,
    pub origins: Vec<Origin>,
    pub indent: usize,
    pub kind: Kind,
    pub on_grid: bool,
    /// The symbols that the page has in the margin before it.
    pub mark: String,
    /// The page has it in the type of its prose, and it is not plainly code.
    pub is_typeset: bool,
    /// Of its print, in pixels. 0 in text.
    pub height: u32,
    /// The least confidence that the page has in the digits that it starts with. None in text.
    pub number_confidence: Option<f32>,
    /// Words that stood beside its code, and have been taken off.
    pub note: String,
    pub blank_row_follows: bool,
    /// It was put together from a column of numbers and a column of text, which may not have been level.
    pub pairing_is_doubtful: bool,
}

/// A heading seen this often is a running head.
const RUNNING_HEAD_COUNT: usize = 2;

impl ClassifiedRow {
    pub fn index(&self) -> usize {
        self.origins[0].row
    }

    pub fn text(&self) -> String {
        self.chars.iter().collect()
    }

    pub fn is_from_page(&self) -> bool {
        self.number_confidence.is_some()
    }

    pub fn is_side_note(&self) -> bool {
        self.is_typeset && !self.is_from_page()
    }

    /// Some of its characters, which must not all be spaces, as a row of their own.
    pub fn part(&self, range: std::ops::Range<usize>) -> Self {
        let end = range.end - self.chars[range.clone()].iter().rev().take_while(|&&c| c == ' ').count();
        let (chars, origins) = (self.chars[range.start..end].to_vec(), self.origins[range.start..end].to_vec());
        Self { kind: classify(&chars), chars, origins, ..self.clone() }
    }

    pub fn leading_digits(&self) -> usize {
        self.chars.iter().take_while(|c| c.is_ascii_digit()).count()
    }

    pub fn starts_with_number_and_word(&self) -> bool {
        let digits = self.leading_digits();
        digits > 0 && matches!(self.chars[digits..], [' ', 'A'..='Z', 'A'..='Z', 'A'..='Z', ..])
    }

    /// The number that it starts with, if that is in plain digits and could be a line's.
    pub fn plain_number(&self) -> Option<u16> {
        row_features::line_number(&self.chars[..self.leading_digits()])
    }

    /// How many columns it took on the page, given that a number, if any, ends at `split`.
    pub fn printed_length(&self, split: Option<usize>) -> usize {
        match split {
            Some(split) if !self.on_grid => NUMBER_WIDTH + self.chars.len() - split,
            None if !self.on_grid && self.indent <= 1 => self.chars.len(),
            _ => self.indent + self.chars.len(),
        }
    }

    /// This number or keyword followed by a row of text that the OCR had parted from it.
    pub fn with_text(mut self, text: &ClassifiedRow) -> Self {
        self.chars.push(' ');
        self.origins.push(text.origins[0]);
        self.chars.extend(&text.chars);
        self.origins.extend(&text.origins);
        Self { kind: Kind::Code, on_grid: false, ..self }
    }
}

pub fn classify_all(document: &Document) -> Vec<ClassifiedRow> {
    let mut rows: Vec<ClassifiedRow> = Vec::new();
    for (index, original) in document.rows.iter().enumerate() {
        let is_padding = |c: char| matches!(c, ' ' | '\t' | '\u{c}' | '\u{a0}');
        let indent = original.text.chars().take_while(|&c| is_padding(c)).count();
        let (mut chars, mut origins) = (Vec::new(), Vec::new());
        for (column, character) in (indent..).zip(original.text.trim_matches(is_padding).chars()) {
            // Windows-1252 has this where the machine has a teletext code, which no letter comes before.
            let may_be_code = character == '…' && !chars.last().is_some_and(char::is_ascii_alphanumeric);
            match repair::spelt_out(character).filter(|_| !may_be_code) {
                Some(letters) => chars.extend(letters.chars()),
                None => chars.push(character),
            }
            origins.resize(chars.len(), Origin { row: index, column });
        }
        if chars.is_empty() {
            if let Some(last) = rows.last_mut() {
                last.blank_row_follows = true;
            }
            continue;
        }
        let print = original.print.as_ref();
        let is_typeset = print.is_some_and(|print| print.is_prose) && !is_plainly_code(&chars);
        let kind = match classify(&chars) {
            Kind::Code | Kind::Scrap if is_typeset => Kind::Prose,
            kind => kind,
        };
        let digits = chars.iter().zip(&origins).take_while(|(c, _)| c.is_ascii_digit());
        let confidences = digits.filter_map(|(_, &origin)| Some(document.glyph(origin)?.confidence));
        let number_confidence = print.map(|_| confidences.reduce(f32::min).unwrap_or(0.0));
        rows.push(ClassifiedRow {
            origins,
            kind: if kind != Kind::Code && is_in_page_margin(&document.rows, index) || is_folio(&original.text) {
                Kind::Furniture
            } else {
                kind
            },
            on_grid: print.is_some_and(|print| print.on_grid),
            mark: print.map(|print| print.mark.clone()).unwrap_or_default(),
            is_typeset,
            height: print.and_then(|print| print.glyphs.iter().map(|glyph| glyph.bounds.height()).max()).unwrap_or(0),
            number_confidence,
            chars,
            indent,
            note: String::new(),
            blank_row_follows: false,
            pairing_is_doubtful: false,
        });
    }
    mark_boxes(&mut rows);
    mark_running_heads(&mut rows);
    rows
}

/// Whether a row of text is the first of its page, and holds only a number that is unlike a line's.
fn is_folio(text: &str) -> bool {
    text.strip_prefix('\u{c}')
        .is_some_and(|rest| rest.trim_end().parse::<u16>().is_ok_and(|page| page < 1000 && page % 10 != 0))
}

/// Whether a row is a folio or the like: in ordinary type, with a number, and set apart at the top or bottom of a page.
fn is_in_page_margin(originals: &[Row], index: usize) -> bool {
    let print = |index: usize| originals.get(index).and_then(|original| original.print.as_ref());
    let Some(this) = print(index).filter(|this| !this.on_grid) else { return false };
    let mut neighbours =
        [print(index.wrapping_sub(1)), print(index + 1)].into_iter().flatten().filter(|other| other.page == this.page);
    let is_apart = |other: &Print| {
        other.bounds.top.abs_diff(this.bounds.top) > 2 * this.bounds.height().max(other.bounds.height())
    };
    let is_digit = |c: char| c.is_ascii_digit();
    let has_number = originals[index].text.starts_with(is_digit) || originals[index].text.ends_with(is_digit);
    has_number && neighbours.next().is_some_and(is_apart) && neighbours.next().is_none()
}

/// A listing may be typeset too.
fn is_plainly_code(chars: &[char]) -> bool {
    let body = &chars[chars.iter().take_while(|c| c.is_ascii_digit()).count()..];
    let is_numbered = body.len() < chars.len() && !body.starts_with(&[':']);
    let is_lower_case = body.iter().filter(|c| c.is_lowercase()).count() * 2 > body.len();
    classify(chars) == Kind::Code && (!is_lower_case || is_numbered && row_features::statement_cost(body) == 0.0)
}

/// Such as "From page 47" and "Continued on page 48", which magazines set in the middle of a listing.
fn is_page_reference(chars: &[char]) -> bool {
    const LONGEST: usize = 48;
    const LEADS: [&str; 12] =
        ["from", "on", "to", "turn", "continued", "continues", "cont", "contd", "listing", "program", "please", "see"];
    let text = chars.iter().take(LONGEST + 1).collect::<String>().to_lowercase();
    let words: Vec<&str> = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let leads = words.iter().take_while(|word| LEADS.contains(word)).count();
    let is_reference = match words[leads..] {
        ["page" | "p", number] => number.len() <= 3,
        ["next" | "previous", "page"] | ["overleaf"] => true,
        [] => words.last() == Some(&"continued"),
        _ => false,
    };
    leads > 0 && is_reference && chars.len() <= LONGEST && !text.contains(['"', '='])
}

fn classify(chars: &[char]) -> Kind {
    if is_page_reference(chars)
        || is_command(chars)
        || chars.starts_with(&['`'; 3])
        || chars.starts_with(&['~'; 3])
        || is_box_edge(chars)
    {
        return Kind::Furniture;
    }
    let body = &chars[chars.iter().take_while(|c| c.is_ascii_digit()).count()..];
    let text: String = body.iter().collect();
    let words = text.split_whitespace().count();
    let plain = text.split_whitespace().filter(|word| row_features::is_plain_word(word)).count();
    let symbols = body.iter().filter(|c| "=()\"$%:;&+*<>,#\\".contains(**c)).count();
    let is_wordy = words >= 4 && plain * 10 >= words * 6 && symbols <= words / 2 + 1;
    let starts_as_code =
        row_features::statement_cost(body) <= row_features::ASSIGNMENT || row_features::has_keyword_after_number(chars);
    if starts_as_code && !(is_wordy && row_features::is_sentence_with_keyword(&text)) {
        Kind::Code
    } else if is_wordy {
        Kind::Prose
    } else if words > 0 && chars.len() >= 4 && text.split_whitespace().all(row_features::is_word) {
        Kind::Words
    } else if symbols >= 2 {
        Kind::Code
    } else {
        Kind::Scrap
    }
}

/// Whether a row is the machine's prompt, and what was typed at it.
fn is_command(chars: &[char]) -> bool {
    const COMMANDS: [&str; 11] = ["*", "RUN", "LIST", "L.", "NEW", "OLD", "SAVE", "LOAD", "CHAIN", "RENUMBER", "VDU"];
    let ['>', typed @ ..] = chars else { return false };
    let typed: String = row_features::trim_start(typed).iter().take(NUMBER_WIDTH * 2).collect();
    COMMANDS.iter().any(|command| typed.starts_with(command))
}

fn is_box_edge(chars: &[char]) -> bool {
    matches!(chars, ['+', middle @ .., '+'] if middle.len() >= 8 && middle.iter().all(|&c| c == '-'))
}

/// Remarks that a book sets in boxes between the lines.
fn mark_boxes(rows: &mut [ClassifiedRow]) {
    let mut in_box = false;
    for row in rows {
        in_box = is_box_edge(&row.chars) || in_box && row.chars[0] == '|';
        if in_box {
            row.kind = Kind::Furniture;
        }
    }
}

fn mark_running_heads(rows: &mut [ClassifiedRow]) {
    let is_folio = |row: Option<&ClassifiedRow>| row.is_some_and(|row| row.leading_digits() == row.chars.len());
    let head = |row: &ClassifiedRow| {
        let words = row.text().trim_matches(|c: char| c.is_ascii_digit() || c == ' ').to_owned();
        (matches!(row.kind, Kind::Words | Kind::Prose) && words.starts_with(char::is_uppercase)).then_some(words)
    };
    let mut beside_folios: FxHashMap<String, usize> = FxHashMap::default();
    for (index, row) in rows.iter().enumerate() {
        let has_folio = row.leading_digits() > 0
            || row.chars.last().is_some_and(char::is_ascii_digit)
            || is_folio(rows.get(index + 1))
            || is_folio(rows.get(index.wrapping_sub(1)));
        if let Some(words) = head(row).filter(|_| has_folio) {
            *beside_folios.entry(words).or_default() += 1;
        }
    }
    for row in rows {
        if head(row).and_then(|words| beside_folios.get(&words)).is_some_and(|&count| count >= RUNNING_HEAD_COUNT) {
            row.kind = Kind::Furniture;
        }
    }
}
