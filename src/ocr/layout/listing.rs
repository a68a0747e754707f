//! Makes the rows of one column, and sets aside what only stands beside them: marks, notes, checksums and specks.

use super::checksums;
use super::columns::{Column, NARROWEST_COLUMN, number_start};
use crate::language::NUMBER_WIDTH;
use crate::ocr::fragment::{self, Fragment, Typeface, is_margin_symbol, usual_width};
use crate::ocr::picture::{median, quantile};

/// A glyph with a lower chance than this may be dirt.
const SURE: f32 = 0.9;

/// The column's rows. What is not part of them goes to `aside`.
pub fn rows(column: &Column, mut members: Vec<Fragment>, aside: &mut Vec<Fragment>) -> Vec<Fragment> {
    let mut headings = Vec::new();
    if column.typeface == Typeface::Fixed {
        headings.extend(members.extract_if(.., |it| is_other_type(column, it)));
        take_back_code(column, &mut members, &mut headings);
        aside.extend(take_footer(column, &mut members));
    } else {
        aside.extend(take_prose_beside(column, &mut members));
    }
    let mut rows = fragment::rows(members);
    aside.extend(checksums::take(column, &mut rows));
    rows.retain(|row| !row.is_empty());
    for row in &mut rows {
        take_mark(column, row, aside);
        row.retain(|it| !it.glyphs.is_empty());
        if column.typeface == Typeface::Fixed {
            aside.extend(take_note(row));
        }
        drop_specks(column, row);
    }
    rows.retain(|row| !row.is_empty());
    aside.extend(take_outliers(column, &mut rows));
    let mut rows: Vec<Fragment> = rows.into_iter().map(|row| fragment::joined(row, column.pitch)).collect();
    for row in &mut rows {
        row.typeface = if column.typeface == Typeface::Prose { Typeface::Proportional } else { column.typeface };
    }
    if column.typeface == Typeface::Fixed {
        indent(column, &mut rows);
    }
    // Prose that has the column to itself may name the next listing, or say what its lines are for.
    let is_heading = |it: &Fragment| {
        let is_level = |row: &Fragment| (row.level() - it.level()).abs() < 0.7 * row.height();
        (it.bounds.left as f32) < column.numbers_at(it.level()).end && it.is_legible() && !rows.iter().any(is_level)
    };
    let (headings, notes): (Vec<Fragment>, Vec<Fragment>) = headings.into_iter().partition(is_heading);
    aside.extend(notes);
    rows.extend(headings);
    rows.sort_by(|a, b| a.level().total_cmp(&b.level()));
    rows
}

/// How far a fragment's type is from the column's in width or height, from 1 up.
fn size_ratio(column: &Column, fragment: &Fragment) -> f32 {
    let sizes = [fragment.character_width() / column.pitch, fragment.height() / column.row_height()];
    sizes.into_iter().map(|size| size.max(1.0 / size)).fold(1.0, f32::max)
}

fn is_other_type(column: &Column, fragment: &Fragment) -> bool {
    let differs = |limit: f32| size_ratio(column, fragment) > limit;
    let starts_line = number_start(fragment).is_some_and(|start| is_in_line(column, fragment, start));
    match fragment.typeface {
        _ if starts_line && fragment.glyphs.len() <= NUMBER_WIDTH => false,
        Typeface::Prose => !starts_line || differs(1.12) || is_sentence(&fragment.text()),
        Typeface::Proportional => !starts_line && differs(1.12),
        _ => !starts_line && differs(if fragment.glyphs.len() > 3 { 1.25 } else { 1.5 }),
    }
}

/// Words in a heavy face may pass for prose. They are code if they have its size, and touch it or close its string.
fn take_back_code(column: &Column, members: &mut Vec<Fragment>, others: &mut Vec<Fragment>) {
    others.sort_by_key(|it| it.bounds.left);
    for fragment in std::mem::take(others) {
        let is_touched = |code: &Fragment| {
            code.is_followed_by(&fragment)
                && (fragment.bounds.left as f32) < code.bounds.right as f32 + 1.5 * column.pitch
        };
        let is_code = size_ratio(column, &fragment) < 1.1
            && (members.iter().any(is_touched) || has_odd_quotes(std::slice::from_ref(&fragment)));
        match is_code {
            true => members.push(Fragment { typeface: Typeface::Fixed, ..fragment }),
            false => others.push(fragment),
        }
    }
}

/// Takes the lowest piece, if it is not of fixed pitch and stands well below the rest.
fn take_footer(column: &Column, members: &mut Vec<Fragment>) -> Option<Fragment> {
    members.sort_by(|a, b| a.level().total_cmp(&b.level()));
    let [.., before, last] = &members[..] else { return None };
    let is_apart = last.level() - before.level() > 2.0 * column.row_height();
    members.pop_if(|last| is_apart && last.typeface == Typeface::Proportional && !is_in_line(column, last, 0))
}

fn has_odd_quotes(fragments: &[Fragment]) -> bool {
    fragments.iter().map(|it| it.text().matches('"').count()).sum::<usize>() % 2 == 1
}

fn is_sentence(text: &str) -> bool {
    let mut after_number = text.chars().skip_while(|c| !c.is_alphabetic());
    after_number.next().is_some_and(char::is_lowercase) && !text.contains(['=', '"'])
}

/// Whether the digits that start here stand under the column's numbers.
fn is_in_line(column: &Column, fragment: &Fragment, start: usize) -> bool {
    let digits = fragment.glyphs[start..].iter().take_while(|(c, _)| c.is_ascii_digit());
    let Some(bounds) = digits.map(|(_, glyph)| glyph.bounds).reduce(|a, b| a.union(b)) else { return false };
    let numbers = column.numbers_at(fragment.level());
    (bounds.left as f32 - numbers.start).abs().min((bounds.right as f32 - numbers.end).abs()) < 0.8 * column.pitch
}

/// Takes off what stands before a row's number: symbols become its mark, and anything else in the margin goes aside.
fn take_mark(column: &Column, row: &mut Vec<Fragment>, aside: &mut Vec<Fragment>) {
    let (margin, numbers) = (column.margin_at(row[0].level()), column.numbers_at(row[0].level()));
    let symbols = |it: &Fragment| it.text().chars().filter(|&c| is_margin_symbol(c)).collect::<String>();
    let mut mark = String::new();
    while let Some(first) = row.first() {
        let is_left = (first.bounds.right as f32) < numbers.start + 0.5 * column.pitch;
        if !is_left || first.bounds.right as f32 > margin + column.pitch && symbols(first).is_empty() {
            break;
        }
        mark += &symbols(first);
        aside.push(row.remove(0));
    }
    let Some(first) = row.first_mut() else { return };
    let has_marks = column.numbers.iter().filter(|number| number.is_marked).count() >= 2;
    let is_before_number = |&start: &usize| {
        let before = first.part(..start);
        let is_outside = (before.bounds.left as f32) < margin || has_marks && start == 1;
        let is_speck = before.mean_confidence() < SURE && !before.text().contains(char::is_alphanumeric);
        !symbols(&before).is_empty() || (is_outside || is_speck) && is_in_line(column, first, start)
    };
    let leading_symbols = first.glyphs.iter().take_while(|&&(c, _)| is_margin_symbol(c) || c == ' ').count();
    let start = number_start(first).filter(is_before_number).unwrap_or(leading_symbols);
    let before = first.part(..start);
    mark += &match symbols(&before) {
        // A letter may serve as a symbol.
        symbols if symbols.is_empty() && has_marks && start == 1 => {
            before.text().replace(|c: char| !c.is_alphabetic(), "")
        }
        symbols => symbols,
    };
    *first = Fragment { mark, ..first.part(start..) };
}

/// Takes words at the end of a row that stand well apart from it, and are not of its size.
fn take_note(row: &mut Vec<Fragment>) -> Option<Fragment> {
    let [.., before, last] = &row[..] else { return None };
    let is_apart = last.bounds.left as f32 > before.bounds.right as f32 + 3.0 * before.character_width();
    let size = last.character_width() / before.character_width();
    let is_note = is_apart && last.glyphs.len().min(before.glyphs.len()) > 3 && size.max(1.0 / size) > 1.1;
    row.pop_if(|_| is_note)
}

/// Drops doubtful glyphs that stand apart from the rest, which are dirt or bits of drawings.
fn drop_specks(column: &Column, row: &mut Vec<Fragment>) {
    let is_doubtful = |it: &Fragment| !it.is_legible() && it.mean_confidence() < SURE;
    while let [before @ .., last] = &row[..] {
        let is_punctuation =
            last.glyphs.len() <= 2 && last.text().chars().all(|c| ".,'-_|~^".contains(c) || !c.is_ascii());
        let is_far = last.bounds.left as f32 > column.numbers_at(last.level()).end + 2.0 * column.pitch;
        let is_speck = match before {
            [] => is_far && !last.is_legible() && (is_doubtful(last) || is_punctuation) || last.mean_confidence() < 0.5,
            _ if has_odd_quotes(before) => last.mean_confidence() < 0.6,
            _ => is_doubtful(last) || is_punctuation,
        };
        if !is_speck {
            break;
        }
        row.pop();
    }
}

/// Takes the odd piece that stands far from its row, and to the right of where any line ends.
fn take_outliers(column: &Column, rows: &mut Vec<Vec<Fragment>>) -> Vec<Fragment> {
    /// In characters.
    const FAR: f32 = 5.0;
    const FEWEST_ROWS: usize = 8;
    let place = |x: u32, it: &Fragment| (x as f32 - column.numbers_at(it.level()).end) / column.pitch;
    let is_loose = |row: &[Fragment]| {
        let [before @ .., last] = row else { return false };
        let gap = place(last.bounds.left, last) - before.last().map_or(0.0, |it| place(it.bounds.right, it));
        let is_remark = ["\\", ":", "REM"].iter().any(|start| last.text().starts_with(start));
        gap > FAR && !has_odd_quotes(before) && !is_remark && !row.iter().any(|it| it.text().contains("REM"))
    };
    let firm = rows.iter().flat_map(|row| &row[..row.len() - usize::from(is_loose(row))]);
    let edge = firm.map(|it| place(it.bounds.right, it)).fold(NARROWEST_COLUMN, f32::max);
    let is_outlier = |row: &[Fragment]| is_loose(row) && row.last().is_some_and(|it| place(it.bounds.left, it) > edge);
    if rows.iter().filter(|row| is_outlier(row)).count() * FEWEST_ROWS > rows.len() {
        return Vec::new();
    }
    let outliers = rows.iter_mut().filter(|row| is_outlier(row)).filter_map(Vec::pop).collect();
    rows.retain(|row| !row.is_empty());
    outliers
}

/// Puts spaces before each row, back to where the leftmost starts.
fn indent(column: &Column, rows: &mut [Fragment]) {
    let (upper, lower) = column.numbers.split_at(column.numbers.len() / 2);
    // Numbers are in line at their left or their right, and that edge leans the less.
    let lean = |edge: fn(&super::columns::Number) -> f32| {
        median(upper.iter().zip(lower).map(|(a, b)| (edge(b) - edge(a)) / (b.y - a.y).max(1.0))).unwrap_or(0.0)
    };
    let [left, right] = [lean(|it| it.left), lean(|it| it.right)];
    let lean = if left.abs() < right.abs() { left } else { right };
    let start = |row: &Fragment| (row.bounds.left as f32 - lean * row.level()) / column.pitch;
    let Some(leftmost) = rows.iter().map(start).min_by(f32::total_cmp) else { return };
    let phase = median(rows.iter().map(|row| start(row) - leftmost).map(|it| it - it.round())).unwrap_or(0.0);
    for row in rows {
        row.indent((start(row) - leftmost - phase).round() as usize, column.pitch);
    }
}

/// Takes sentences that stand to the right of everything that starts near the numbers.
fn take_prose_beside(column: &Column, members: &mut Vec<Fragment>) -> Vec<Fragment> {
    let near = column.left() + NARROWEST_COLUMN * column.pitch;
    let mut ends: Vec<f32> =
        members.iter().filter(|it| (it.bounds.left as f32) < near).map(|it| it.bounds.right as f32).collect();
    let edge = quantile(&mut ends, 0.95).unwrap_or(0.0).max(near);
    let is_beside = |it: &Fragment| it.bounds.left as f32 > edge;
    // Remarks set far to the right are still on the listing's rows, and in its type.
    let beside = || members.iter().filter(|it| is_beside(it) && it.glyphs.len() > 3);
    let level = beside().filter(|it| members.iter().any(|other| !is_beside(other) && other.is_followed_by(it))).count();
    if level * 10 >= beside().count() * 9 && (usual_width(beside()) / column.pitch - 1.0).abs() < 0.12 {
        return Vec::new();
    }
    members.extract_if(.., |it| is_beside(it)).collect()
}
