//! Finds the listings in a document, and makes whole numbered lines of their rows.

mod alternatives;
mod classified_row;
mod columns;
mod costs;
mod left_out;
mod lines;
mod listing;
mod merged_columns;
mod numbers;
mod operands;
mod prose;
mod roles;
mod row_features;
mod sequence;
mod side_notes;
#[cfg(test)]
mod tests;
mod unnumbered;
mod verbatim;
mod width;

#[cfg(feature = "workshop")]
pub use costs::TABLE as COSTS;
pub use listing::{Alternative, Citation, Join, LeftOut, Listing, ScannedLine};

use crate::ocr::document::Document;
use crate::repair;
use sequence::Sequence;

/// How often the document's habits are learned afresh from the last account of it.
const REFINEMENTS: usize = 2;

pub struct Layout {
    pub listings: Vec<Listing>,
    /// The document came from pages, or its text shows OCR's damage.
    pub is_scan: bool,
    /// Each line was a row of its own, and none had to be looked for.
    pub is_verbatim: bool,
}

#[cfg(test)]
pub fn find_listings(document: &Document) -> Vec<Listing> {
    lay_out(document).listings
}

pub fn lay_out(document: &Document) -> Layout {
    let mut rows = classified_row::classify_all(document);
    side_notes::take(&mut rows);
    let texts: Vec<String> = rows.iter().map(|row| row.text()).collect();
    let is_scan = || !document.pages.is_empty() || repair::is_scan(texts.iter().map(String::as_str));
    let (mut is_scan, unnumbered) = rayon::join(is_scan, || unnumbered::listing(document));
    let parted = merged_columns::part(&rows);
    let is_unparted = parted.len() == rows.len();
    let rejoined = if is_scan { operands::rejoin(&parted) } else { parted };
    let is_plain = is_unparted && rejoined.len() == rows.len() && rows.iter().all(|row| row.note.is_empty());
    let verbatim = unnumbered.map(|listing| vec![listing]);
    let verbatim = verbatim.or_else(|| verbatim::listings(document, &rows, is_scan)).filter(|_| is_plain);
    let is_verbatim = verbatim.is_some();
    let mut listings = verbatim.unwrap_or_else(|| among_prose(&rejoined));
    if document.pages.is_empty() && !is_verbatim {
        // A wrapped line shows whether it is damaged only once it is whole, and one after a margin mark once that is off.
        let row = |line: &ScannedLine| {
            let (scanned, number) = (&line.number_as_scanned, line.number.to_string());
            let is_unmarked = scanned.starts_with(|c: char| c.is_ascii_digit()) || scanned.len() == number.len();
            format!("{}{}", if is_unmarked { scanned } else { &number }, line.text)
        };
        let joined: Vec<String> = listings.iter().flat_map(|listing| &listing.lines).map(row).collect();
        is_scan = repair::is_scan(joined.iter().map(String::as_str));
        if !is_scan {
            listings.iter_mut().flat_map(|listing| &mut listing.lines).for_each(keep_typed_number);
        }
    }
    prose::name(&mut listings, &rows);
    if is_scan {
        listings = in_order(listings);
    }
    left_out::account(&mut listings, document, &rows, is_scan);
    Layout { listings, is_scan, is_verbatim }
}

/// Joins a listing to the one before if it ends just where that starts, as when columns or pages were read out of order.
fn in_order(listings: Vec<Listing>) -> Vec<Listing> {
    const WIDEST_STEP: u16 = 30;
    let mut ordered: Vec<Listing> = Vec::new();
    for mut listing in listings {
        let leads_to = |later: &mut Listing| {
            let ends = listing.lines.last().zip(later.lines.first());
            let step = ends.and_then(|(last, first)| first.number.checked_sub(last.number));
            listing.lines.len() > 2 && step.is_some_and(|step| (1..=WIDEST_STEP).contains(&step))
        };
        if let Some(later) = ordered.pop_if(leads_to) {
            listing.name = later.name.or(listing.name);
            listing.lines.extend(later.lines);
            listing.citations.extend(later.citations);
            listing.alternatives.extend(later.alternatives);
        }
        ordered.push(listing);
    }
    ordered
}

/// Where nothing was misread, a number is what it says however ill it fits, and one that was made up is a question.
fn keep_typed_number(line: &mut ScannedLine) {
    let typed = crate::language::rows::parse_line_number(&line.number_as_scanned);
    line.number_is_doubtful |= line.number_as_scanned.is_empty() || typed.is_some_and(|typed| typed != line.number);
    line.number = typed.unwrap_or(line.number);
}

fn among_prose(rows: &[classified_row::ClassifiedRow]) -> Vec<Listing> {
    let mut sequence = Sequence::learn(rows);
    let rows = columns::rejoin(rows, &sequence);
    let widths = width::widths(&rows);
    let headings = alternatives::headings(&rows);
    let mut roles = roles::assign(&rows, &widths, &headings, &sequence);
    for _ in 0..REFINEMENTS {
        sequence.refine(&rows, &roles);
        let earlier = std::mem::replace(&mut roles, roles::assign(&rows, &widths, &headings, &sequence));
        if earlier == roles {
            break;
        }
    }
    let (mut listings, mut citations) = prose::set_quotations_apart(lines::build(&rows, &roles, &headings, &sequence));
    citations.extend(prose::citations(&rows, &roles));
    prose::distribute(citations, &mut listings);
    listings
}
