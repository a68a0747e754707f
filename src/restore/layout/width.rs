//! Finds the printer's width from the rows that other rows continue.

use super::classified_row::{ClassifiedRow, Kind};
use super::{numbers, row_features};
use crate::repair::look_alikes::is_usual_misreading;

/// Narrower than any screen or printer.
pub const NARROWEST: usize = 18;
/// OCR adds and loses about this many spaces in a row.
const SLACK: usize = 2;
/// A document may hold listings of several widths, so only this many wrapped rows on either side count.
const NEIGHBOURS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fullness {
    Full,
    /// The first word of the next row would not have fitted.
    Nearly,
    Short,
}

pub fn fullness(length: usize, width: Option<usize>, next: &ClassifiedRow) -> Fullness {
    let Some(width) = width else { return Fullness::Short };
    let word = next.chars.iter().take(width).take_while(|&&c| c != ' ').count();
    if length + SLACK + usize::from(!next.on_grid) >= width {
        Fullness::Full
    } else if length + word + SLACK >= width && length * 2 > width {
        Fullness::Nearly
    } else {
        Fullness::Short
    }
}

/// The width that holds around each row.
pub fn widths(rows: &[ClassifiedRow]) -> Vec<Option<usize>> {
    let is_start = |row: &ClassifiedRow| {
        row_features::statement_cost(&row.chars[number_length(row)..]) <= 2.0 && number_length(row) > 0
    };
    let length = |row: &ClassifiedRow| row.printed_length(Some(number_length(row)));
    let is_wrapped = |index: usize| {
        let (row, next) = (&rows[index], &rows[index + 1]);
        let resumes = rows[index + 2..].iter().take(4).any(is_start) || index + 2 == rows.len();
        is_start(row)
            && row.kind == Kind::Code
            && !is_start(next)
            && !row_features::has_keyword_after_number(&next.chars)
            && numbers::likeness(&next.chars) < 3.0
            && next.kind != Kind::Furniture
            && resumes
    };
    let wrapped: Vec<(usize, usize)> = (0..rows.len().saturating_sub(1))
        .filter(|&index| is_wrapped(index))
        .map(|index| (index, length(&rows[index])))
        .filter(|&(_, length)| length >= NARROWEST)
        .collect();
    let starts: Vec<(usize, usize)> =
        rows.iter().enumerate().filter(|(_, row)| is_start(row)).map(|(index, row)| (index, length(row))).collect();
    let around = |sample: usize| {
        let near = &wrapped[sample.saturating_sub(NEIGHBOURS)..wrapped.len().min(sample + NEIGHBOURS)];
        // No printer is much narrower than its longest rows.
        let centre = wrapped.get(sample).or(wrapped.last()).map_or(0, |&(index, _)| index);
        let at = starts.partition_point(|&(index, _)| index < centre);
        let mut lengths: Vec<usize> = starts[at.saturating_sub(2 * NEIGHBOURS)..starts.len().min(at + 2 * NEIGHBOURS)]
            .iter()
            .map(|&(_, length)| length)
            .collect();
        lengths.sort_unstable();
        let long = lengths.iter().rev().nth(lengths.len() / 16).copied().unwrap_or(0);
        commonest(
            &near.iter().map(|&(_, length)| length).filter(|length| length + 4 * SLACK >= long).collect::<Vec<_>>(),
        )
    };
    let mut widths = Vec::with_capacity(rows.len());
    for sample in 0..=wrapped.len() {
        widths.resize(wrapped.get(sample).map_or(rows.len(), |&(index, _)| index + 1), around(sample));
    }
    widths
}

/// Roughly how many characters a number at the start takes.
fn number_length(row: &ClassifiedRow) -> usize {
    let digits = row.leading_digits();
    let zeros =
        row.chars[digits..].iter().take(2).take_while(|&&c| !c.is_lowercase() && is_usual_misreading('0', c)).count();
    if digits > 0 && row_features::statement_cost(&row.chars[digits..]) > 0.0 { digits + zeros } else { digits }
}

/// The length that most others are at or near; of equals, the greatest.
pub fn commonest(lengths: &[usize]) -> Option<usize> {
    let mut sorted = lengths.to_vec();
    sorted.sort_unstable();
    let within = |length: usize, slack: usize| {
        sorted.partition_point(|&other| other <= length + slack)
            - sorted.partition_point(|&other| other + slack < length)
    };
    sorted
        .iter()
        .copied()
        .max_by_key(|&length| (2 * within(length, 0) + within(length, 1) + within(length, SLACK), length))
}
