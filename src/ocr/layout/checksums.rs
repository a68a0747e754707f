//! The short codes that some magazines print after each line, by which a typist's copy was checked.

use super::columns::{Column, NARROWEST_COLUMN};
use crate::ocr::fragment::Fragment;
use crate::ocr::picture::median;

const LONGEST: usize = 9;
const FEWEST: usize = 5;

/// Takes the codes that most of a column's lines have at one place, to the right of all their text.
pub fn take(column: &Column, rows: &mut [Vec<Fragment>]) -> Vec<Fragment> {
    let place = |x: u32, it: &Fragment| (x as f32 - column.numbers_at(it.level()).end) / column.pitch;
    let (start, end) = (|it: &Fragment| place(it.bounds.left, it), |it: &Fragment| place(it.bounds.right, it));
    // What follows a bare number is an indented statement, and what follows a comma is an item of a table.
    let may_be_code = |[before, it]: &&[Fragment; 2]| {
        let follows_text = end(before).abs() > 0.5 && !before.text().ends_with(',');
        let is_word = it.glyphs.len() <= LONGEST && it.text().matches([' ', '"']).count() <= 1;
        follows_text && is_word && it.is_legible() && end(it) > NARROWEST_COLUMN
    };
    let last = rows.iter().filter_map(|row| row.array_windows().rfind(may_be_code));
    let mut codes: Vec<&Fragment> = last.map(|[_, code]| code).collect();
    let Some(right) = median(codes.iter().map(|it| end(it))) else { return Vec::new() };
    codes.retain(|it| (end(it) - right).abs() < 1.5);
    let Some(left) = median(codes.iter().map(|it| start(it))) else { return Vec::new() };
    let with_digits = codes.iter().filter(|code| code.text().contains(|c: char| c.is_ascii_digit())).count();
    let overruns = rows.iter().flatten().filter(|it| it.is_legible() && end(it) > right + 3.0);
    if codes.len() < FEWEST.min(column.numbers.len().max(FEWEST - 2))
        || codes.len() * 10 < column.numbers.len() * 6
        || with_digits * 3 < codes.len()
        || overruns.count() * 10 > codes.len()
    {
        return Vec::new();
    }
    rows.iter_mut().flat_map(|row| row.extract_if(.., |it| start(it) > left - 1.5).collect::<Vec<_>>()).collect()
}

/// Whether a fragment is one short word of hex digits, but for one glyph at most.
pub fn is_code(fragment: &Fragment) -> bool {
    let is_plain = |&(c, _): &(char, _)| c.is_ascii_digit() || ('A'..='F').contains(&c);
    fragment.glyphs.len() <= LONGEST && fragment.glyphs.iter().filter(|it| !is_plain(it)).count() <= 1
}
