//! A line as it was scanned: its marks, the gaps between them, and what the page says of each.

use std::ops::Range;

use super::glyph::{self, Glyph};
use crate::language::notation::{self, ESCAPE_CLOSE, ESCAPE_OPEN};

/// What is known of a line beyond its text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Evidence {
    /// One for each `char` of the text, or none at all.
    pub sightings: Vec<Sighting>,
    pub breaks: Vec<RowBreak>,
    /// The line was read cell by cell, so a lost or doubled character is unlikely.
    pub on_grid: bool,
}

/// How surely a character was seen on the page.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sighting {
    /// From 0 to 1; none if the page does not say.
    pub confidence: Option<f32>,
    /// What else it may be, each with its chance.
    pub alternatives: Vec<(char, f32)>,
}

/// Where the printer started a new row, and a space may have been lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowBreak {
    /// A byte offset in the text.
    pub at: usize,
    /// The earlier row ends before the printer's margin.
    pub falls_short: bool,
}

/// Anything in a line but a space.
#[derive(Clone, Debug)]
pub struct Mark {
    pub glyph: Glyph,
    /// The spaces before it. An indent does not count.
    pub gap: Range<usize>,
    pub end: usize,
    /// The number of `char`s before it.
    pub column: usize,
    /// The machine has no such character.
    pub is_foreign: bool,
}

impl Mark {
    pub fn follows_gap(&self) -> bool {
        !self.gap.is_empty()
    }

    pub fn span(&self) -> Range<usize> {
        self.gap.end..self.end
    }
}

pub fn marks(text: &str) -> Vec<Mark> {
    let mut marks: Vec<Mark> = Vec::with_capacity(text.len());
    let (mut at, mut column) = (0, 0);
    while let Some(character) = text[at..].chars().next() {
        let escape = escape_length(&text[at..]);
        let end = at + escape.unwrap_or(character.len_utf8());
        let byte = notation::machine_byte(character);
        if byte != Some(b' ') && &text[at..end] != notation::WORD_BREAK {
            let gap = marks.last().map_or(at, |last| last.end)..at;
            let is_foreign = byte.is_none() && escape.is_none();
            let glyph = if escape.is_some() { glyph::BYTE } else { glyph::of(character) };
            marks.push(Mark { glyph, gap, end, column, is_foreign });
        }
        column += text[at..end].chars().count();
        at = end;
    }
    marks
}

pub fn glyphs(text: &str) -> Vec<Glyph> {
    marks(text).iter().map(|mark| mark.glyph).collect()
}

fn escape_length(text: &str) -> Option<usize> {
    let inside = text.strip_prefix(ESCAPE_OPEN)?;
    let digits = inside.bytes().take(3).take_while(u8::is_ascii_digit).count();
    Some(text.len() - inside[digits..].strip_prefix(ESCAPE_CLOSE)?.len())
}
