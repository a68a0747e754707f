//! Finds the listings in a document, and makes whole numbered lines of their rows.

mod listing;

pub use listing::{Citation, Join, Listing, ScannedLine};

use super::document::{Document, Origin};

pub fn find_listings(document: &Document) -> Vec<Listing> {
    let mut lines: Vec<ScannedLine> = Vec::new();
    for (row, text) in document.rows.iter().map(|row| row.text.trim_end()).enumerate() {
        let indent = text.len() - text.trim_start_matches(' ').len();
        let mut start = indent + text[indent..].bytes().take_while(u8::is_ascii_digit).count();
        match text[indent..start].parse() {
            Ok(number) if lines.last().is_none_or(|last| number > last.number && number - last.number <= 1000) => {
                let number_as_scanned = text[indent..start].to_owned();
                let number_origin = Some(Origin { row, column: indent });
                lines.push(ScannedLine { number, number_as_scanned, number_origin, ..ScannedLine::default() });
            }
            _ => start = indent,
        }
        let Some(line) = lines.last_mut().filter(|_| !text.is_empty()) else { continue };
        if start == indent {
            line.joins.push(Join { at: line.text.len(), shortfall: 0 });
        }
        line.text.push_str(&text[start..]);
        line.origins.extend((start..text.chars().count()).map(|column| Origin { row, column }));
    }
    if lines.is_empty() { Vec::new() } else { vec![Listing { lines, ..Listing::default() }] }
}
