//! Recognises a document that is already a listing, one whole line to a row, and takes it just as it is.

use super::listing::{Listing, ScannedLine};
use super::piece::{Kind, Piece};
use crate::scan::document::{Document, Origin};

pub fn listings(document: &Document, pieces: &[Piece]) -> Option<Vec<Listing>> {
    let numbers: Vec<u16> = pieces.iter().map(Piece::plain_number).collect::<Option<_>>()?;
    let is_folio = |index: usize| {
        let is_bare = pieces[index].leading_digits() == pieces[index].chars.len();
        is_bare && index > 0 && index + 1 < numbers.len() && !numbers[index - 1..=index + 1].is_sorted()
    };
    let is_page_header = |index: usize| {
        let is_round = |index: usize| numbers.get(index).is_some_and(|number| number.is_multiple_of(10));
        pieces[index].kind == Kind::Prose && !is_round(index) && is_round(index.wrapping_sub(1)) && is_round(index + 1)
    };
    let ascends = numbers.is_sorted_by(|a, b| a < b);
    if !document.pages.is_empty()
        || (0..numbers.len()).any(is_page_header)
        || !ascends && ((0..numbers.len()).any(is_folio) || is_damaged(pieces))
    {
        return None;
    }
    let mut listings: Vec<Listing> = Vec::new();
    let mut first = 0;
    for (index, piece) in pieces.iter().enumerate() {
        // Another program starts with no higher a number than this one did, and goes on from there.
        let restarts = index >= first + 2
            && numbers[index] <= numbers[first]
            && numbers
                .get(index + 1)
                .is_some_and(|next| *next > numbers[index] && numbers[first..index].binary_search(next).is_ok());
        if index == 0 || restarts {
            listings.push(Listing::default());
            first = index;
        }
        let mut line = line(document, piece, numbers[index]);
        line.number_is_doubtful = index > first && numbers[index] <= numbers[index - 1];
        listings.last_mut()?.lines.push(line);
    }
    Some(listings)
}

/// A typed program may have a mistake or two, but OCR spoils more lines than that.
fn is_damaged(pieces: &[Piece]) -> bool {
    let faulty = pieces
        .iter()
        .filter(|piece| super::looks::statement_cost(&piece.chars[piece.leading_digits()..]) > 1.5)
        .count();
    faulty > 1 + pieces.len() / 20
}

fn line(document: &Document, piece: &Piece, number: u16) -> ScannedLine {
    let (row, digits) = (piece.row(), piece.leading_digits());
    let start = piece.indent + digits;
    let chars: Vec<char> = document.rows[row].text.chars().skip(start).collect();
    let origins: Vec<Origin> = (start..start + chars.len()).map(|column| Origin { row, column }).collect();
    let mut line = ScannedLine {
        number,
        number_as_scanned: piece.chars[..digits].iter().collect(),
        number_origin: Some(piece.origins[0]),
        ..ScannedLine::default()
    };
    line.set_text(&chars, &origins, &[]);
    line
}
