//! Rejoins keywords and their operands. Where many lines start with one keyword, OCR may take the space after it for the
//! edge of a column.

use super::classified_row::ClassifiedRow;
use super::row_features;

/// Those that authors repeat line after line.
const KEYWORDS: [&str; 8] = ["PRINT", "DATA", "INPUT", "VDU", "GOSUB", "GOTO", "SOUND", "DRAW"];
/// Fewer do not make a column.
const FEWEST: usize = 4;

pub fn rejoin(rows: &[ClassifiedRow]) -> Vec<ClassifiedRow> {
    let mut rejoined = Vec::with_capacity(rows.len());
    let mut rest = rows;
    while !rest.is_empty() {
        let count = rest.iter().take_while(|row| is_bare_keyword(row)).count();
        let (keywords, after) = rest.split_at(count.max(1));
        let operands = column_of_operands(after, count);
        // A bare PRINT is good BASIC, and nothing says which of them have no operand.
        let is_spare = after.get(operands.len()).is_some_and(|row| is_constant(row) && row.leading_digits() == 0);
        let prints_numbers = |(keyword, operand): (&ClassifiedRow, &ClassifiedRow)| {
            keyword.chars.ends_with(&['N', 'T']) && operand.leading_digits() > 0
        };
        let pairing_is_doubtful =
            operands.len() < keywords.len() || is_spare || keywords.iter().zip(operands).any(prints_numbers);
        let pairs = keywords.iter().zip(operands).map(|(keyword, operand)| keyword.clone().with_text(operand));
        rejoined.extend(pairs.map(|row| ClassifiedRow { pairing_is_doubtful, ..row }));
        let unpaired = keywords[operands.len()..].iter().cloned();
        rejoined.extend(unpaired.map(|row| ClassifiedRow { pairing_is_doubtful: !operands.is_empty(), ..row }));
        rest = &after[operands.len()..];
    }
    rejoined
}

fn is_bare_keyword(row: &ClassifiedRow) -> bool {
    let word = row_features::trim_start(&row.chars[row.leading_digits()..]);
    let is_word = |keyword: &&str| {
        keyword.len() == word.len()
            && keyword.chars().zip(word).filter(|(own, read)| own != *read).count() <= word.len() / 5
    };
    !row.is_from_page() && KEYWORDS.iter().any(is_word)
}

/// The first of these rows, if they can be the operands of so many keywords.
fn column_of_operands(rows: &[ClassifiedRow], keywords: usize) -> &[ClassifiedRow] {
    let is_line = |row: &ClassifiedRow| {
        let body = &row.chars[row.leading_digits()..];
        body.starts_with(&[' ']) || !body.is_empty() && row_features::statement_cost(body) <= row_features::ASSIGNMENT
    };
    let run = &rows[..rows.iter().take(keywords).take_while(|row| !is_line(row)).count()];
    let run = &run[..run.iter().rposition(is_constant).map_or(0, |last| last + 1)];
    let constants = run.iter().filter(|row| is_constant(row)).count();
    // Bare numbers are likelier to be the next column of line numbers.
    let numbers = run.iter().filter(|row| row.leading_digits() == row.chars.len()).count();
    let is_column = constants >= FEWEST.max(keywords / 2) && constants * 4 >= run.len() * 3 && numbers * 2 < constants;
    if is_column { run } else { &[] }
}

fn is_constant(row: &ClassifiedRow) -> bool {
    "\"“”".contains(row.chars[0]) || row.chars.iter().all(|&c| c.is_ascii_digit() || "&,;-. ".contains(c))
}
