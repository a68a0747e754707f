//! Recognises a program in a form that no printer gives: with lines that have no numbers, or with Listo's directives.

use super::listing::{Listing, ScannedLine};
use crate::language::rows::{self, RowKind};
use crate::language::{capitals, dialect};
use crate::ocr::document::{Document, Origin};
use crate::repair;

pub fn listing(document: &Document) -> Option<Listing> {
    if !document.pages.is_empty() {
        return None;
    }
    let mut texts: Vec<&str> = document.rows.iter().map(|row| row.text.as_str()).collect();
    let is_note = |text: &&&str| text.trim().is_empty() || is_prose(text);
    let (title, notes) = (texts.iter().take_while(is_note).count(), texts.iter().rev().take_while(is_note).count());
    let end = texts.len() - notes;
    texts.truncate(end);
    texts.iter_mut().take(title).for_each(|text| *text = "");
    let text = texts.join("\n");
    let rows = rows::rows(&text);
    let filled = || rows.iter().enumerate().filter(|(_, row)| !row.text.trim().is_empty());
    let is_program = filled().all(|(_, row)| matches!(row.kind, RowKind::Line(_) | RowKind::Directive));
    if !is_program || filled().all(|(_, row)| row.number_span.is_some()) {
        return None;
    }
    let line = |(index, row): (usize, &rows::Row)| {
        let origin = |offset: usize| Origin { row: index, column: row.text[..offset].chars().count() };
        let first = origin(row.body_start()).column;
        Some(ScannedLine {
            number: row.number()?,
            number_as_scanned: row.number_span.clone().map_or("", |span| &row.text[span]).to_owned(),
            number_origin: row.number_span.as_ref().map(|span| origin(span.start)),
            text: row.body().to_owned(),
            origins: (first..first + row.body().chars().count()).map(|column| Origin { row: index, column }).collect(),
            ..ScannedLine::default()
        })
    };
    let lines: Vec<ScannedLine> = filled().filter_map(line).collect();
    // Prose has no numbers either, and nor has a column of statements that OCR parted from theirs.
    let are_few = |faulty: usize| faulty * 5 <= lines.len() || (faulty == 1 && lines.len() > 1);
    if !are_few(lines.iter().filter(|line| is_prose(&line.text)).count()) {
        return None;
    }
    let (raised, is_other_dialect) =
        rayon::join(|| capitals::raise_listing(&text), || dialect::detect(&text).is_some());
    let raised = rows::rows(raised.as_deref().unwrap_or(&text));
    let is_faulty = |row: &&rows::Row| if is_other_dialect { is_prose(row.body()) } else { !is_sound(row.body()) };
    let faulty = raised.iter().filter(|row| row.number().is_some()).filter(is_faulty).count();
    let bare_numbers = lines.iter().filter(|line| line.text.trim().is_empty()).count();
    (are_few(faulty) && !lines.is_empty() && bare_numbers * 5 < lines.len())
        .then(|| Listing { lines, ..Listing::default() })
}

fn is_sound(text: &str) -> bool {
    repair::is_sound(repair::made_plain(text).as_deref().unwrap_or(text))
}

/// Words with a capital first, which are not BASIC in any case of letters.
fn is_prose(text: &str) -> bool {
    let mut letters = text.trim_start().chars();
    let first_word = text.split_whitespace().next().unwrap_or_default();
    letters.next().is_some_and(char::is_uppercase)
        && (letters.next().is_some_and(char::is_lowercase) || first_word.ends_with(':'))
        && !text.contains(['=', '"', '%', '$'])
        && !is_sound(text)
        && !is_sound(&text.to_uppercase())
}
