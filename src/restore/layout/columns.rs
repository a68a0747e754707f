//! Pairs line numbers that the OCR split off as a column with the rows of text that follow them.

use super::classified_row::{ClassifiedRow, Kind};
use super::costs::Cost;
use super::numbers::looks_like_digit;
use super::row_features::{self, Openness};
use super::sequence::Sequence;
use super::width::{self, Fullness};
use crate::language::NUMBER_WIDTH;

/// More than a page holds. It keeps the work linear.
const LONGEST_COLUMN: usize = 150;
/// A pairing is doubtful if another costs less than this much more.
const DOUBT: f32 = 1.0;

struct ColumnNumber<'a> {
    number: &'a ClassifiedRow,
    /// Short ends of wrapped lines, which were filed among the numbers.
    tails: Vec<&'a ClassifiedRow>,
}

pub fn rejoin(rows: &[ClassifiedRow], sequence: &Sequence) -> Vec<ClassifiedRow> {
    let widths = width::widths(rows);
    let mut rejoined = Vec::with_capacity(rows.len());
    let mut at = 0;
    while at < rows.len() {
        let column = &rows[at..at + column_length(&rows[at..])];
        let entries = entries(column, sequence);
        let after = at + column.len();
        let texts = &rows[after..after + text_length(&rows[after..], entries.len())];
        if entries.len() < 2 || texts.is_empty() {
            let kept = column.len().max(1);
            rejoined.extend_from_slice(&rows[at..at + kept]);
            at += kept;
            continue;
        }
        let width = widths[after].or_else(|| width_of(texts, entries.len()));
        at = after + Pairing::new(&entries, texts, width, sequence).apply(&mut rejoined);
    }
    rejoined
}

fn is_bare_number(row: &ClassifiedRow) -> bool {
    row.chars.len() <= NUMBER_WIDTH && row.chars.iter().all(char::is_ascii_digit)
}

fn is_numberish(row: &ClassifiedRow) -> bool {
    row.chars.len() <= NUMBER_WIDTH && row.chars.iter().all(|&c| looks_like_digit(c) && !"()?/".contains(c))
}

fn column_length(rows: &[ClassifiedRow]) -> usize {
    if !is_numberish(&rows[0]) {
        return 0;
    }
    let fits = |row: &&ClassifiedRow| {
        is_bare_number(row) || row.chars.len() <= NUMBER_WIDTH && row_features::statement_cost(&row.chars) > 0.3
    };
    let run = &rows[..rows.iter().take(LONGEST_COLUMN).take_while(fits).count()];
    let length = run.iter().rposition(is_numberish).map_or(0, |last| last + 1);
    if run[..length].iter().filter(|row| is_bare_number(row)).count() * 2 >= length { length } else { 0 }
}

fn entries<'a>(column: &'a [ClassifiedRow], sequence: &Sequence) -> Vec<ColumnNumber<'a>> {
    let value = |row: &ClassifiedRow| row.plain_number().filter(|_| is_bare_number(row));
    let mut entries: Vec<ColumnNumber> = Vec::new();
    for (index, row) in column.iter().enumerate() {
        let previous = entries.iter().rev().enumerate().find_map(|(back, entry)| Some((back, value(entry.number)?)));
        let next = column[index + 1..].iter().find_map(value);
        let no_room = previous.zip(next).is_some_and(|((back, previous), next)| {
            next > previous && usize::from(next - previous) <= (back + 1) * usize::from(sequence.usual_step())
        });
        let in_order = previous
            .zip(value(row))
            .is_some_and(|((_, previous), this)| previous < this && next.is_none_or(|next| this < next));
        match entries.last_mut() {
            Some(entry) if !in_order && (no_room || !is_numberish(row)) => entry.tails.push(row),
            _ => entries.push(ColumnNumber { number: row, tails: Vec::new() }),
        }
    }
    entries
}

/// How many of these rows may be the text of a column of numbers.
fn text_length(rows: &[ClassifiedRow], numbers: usize) -> usize {
    let is_numbered = |row: &ClassifiedRow| {
        let digits = row.leading_digits();
        digits > 0 && row_features::statement_cost(&row.chars[digits..]) <= row_features::ASSIGNMENT
    };
    let ends = |index: usize| {
        let (row, next) = (&rows[index], rows.get(index + 1));
        let follows_long_row = index > 0 && rows[index - 1].chars.len() > 30;
        let is_number = is_bare_number(row) || is_numberish(row) && next.is_some_and(is_bare_number);
        let starts_column = is_number && (!follows_long_row || next.is_some_and(is_bare_number));
        let starts_prose = rows[index..].iter().take(3).filter(|row| row.kind == Kind::Prose).count() == 3;
        let only_wraps = follows_long_row && row.leading_digits() < 2;
        is_numbered(row) && !only_wraps || starts_column || starts_prose
    };
    let most = rows.len().min(numbers * 4);
    let length = (0..most).position(ends).unwrap_or(most);
    if rows[..length].iter().any(|row| row.kind == Kind::Code) { length } else { 0 }
}

/// For a document whose every number is detached.
fn width_of(texts: &[ClassifiedRow], numbers: usize) -> Option<usize> {
    let wrapped = texts.windows(2).filter(|pair| row_features::statement_cost(&pair[1].chars) > 2.0);
    let lengths: Vec<usize> = wrapped.map(|pair| pair[0].chars.len() + NUMBER_WIDTH + 1).collect();
    width::commonest(&lengths).filter(|_| texts.len() > numbers || lengths.len() > 1)
}

fn start_cost(text: &ClassifiedRow) -> f32 {
    row_features::statement_cost(&text.chars)
        + if matches!(text.kind, Kind::Prose | Kind::Words) && !text.chars.contains(&':') { 3.0 } else { 0.0 }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Move {
    /// The next number takes the next row of text.
    Pair,
    /// The next row of text goes on from the one before.
    Wrap,
    /// The next number has no text.
    Blank,
}

const MOVES: [Move; 3] = [Move::Pair, Move::Wrap, Move::Blank];

/// How many numbers and rows of text are used up, and how the last of them was.
#[derive(Clone, Copy)]
struct State {
    numbers: usize,
    texts: usize,
    last: Move,
}

struct Pairing<'a> {
    entries: &'a [ColumnNumber<'a>],
    texts: &'a [ClassifiedRow],
    width: Option<usize>,
    sequence: &'a Sequence,
    start_costs: Vec<f32>,
    openness: Vec<Openness>,
    /// Gaps in the column are few enough to show where lines wrap.
    gaps_tell: bool,
}

impl<'a> Pairing<'a> {
    fn new(
        entries: &'a [ColumnNumber<'a>],
        texts: &'a [ClassifiedRow],
        width: Option<usize>,
        sequence: &'a Sequence,
    ) -> Self {
        let gaps = entries.iter().filter(|entry| entry.number.blank_row_follows).count();
        Self {
            start_costs: texts.iter().map(start_cost).collect(),
            openness: texts.iter().map(|text| Openness::default().after(&text.chars)).collect(),
            gaps_tell: gaps > 1 && gaps * 2 < entries.len(),
            entries,
            texts,
            width,
            sequence,
        }
    }

    fn index(&self, state: State) -> usize {
        (state.numbers * (self.texts.len() + 1) + state.texts) * MOVES.len() + state.last as usize
    }

    fn states(&self) -> impl DoubleEndedIterator<Item = State> {
        (0..=self.entries.len()).flat_map(move |numbers| {
            (0..=self.texts.len()).flat_map(move |texts| MOVES.map(|last| State { numbers, texts, last }))
        })
    }

    fn step(&self, state: State, choice: Move) -> Option<(State, f32)> {
        let numbers = state.numbers + usize::from(choice != Move::Wrap);
        let texts = state.texts + usize::from(choice != Move::Blank);
        if numbers > self.entries.len() || texts > self.texts.len() || (choice, state.last) == (Move::Wrap, Move::Blank)
        {
            return None;
        }
        let entry = state.numbers.checked_sub(1).map(|index| &self.entries[index]);
        let text = state.texts.checked_sub(1).filter(|_| state.last != Move::Blank);
        let is_full = text.is_some_and(|index| {
            let indent = if state.last == Move::Pair { NUMBER_WIDTH + 2 } else { 0 };
            width::fullness(self.texts[index].chars.len() + indent, self.width, &self.texts[index]) == Fullness::Full
        });
        let dangles = state.last == Move::Pair && text.is_some_and(|index| self.openness[index].dangles());
        let in_remark =
            text.is_some_and(|index| self.openness[index].in_remark || self.texts[index].kind == Kind::Prose);
        let has_tail = entry.is_some_and(|entry| !entry.tails.is_empty());
        let gap = entry
            .filter(|_| self.gaps_tell && state.last == Move::Pair && state.numbers < self.entries.len() && !has_tail)
            .map(|entry| entry.number.blank_row_follows);
        let line_ends = match (has_tail, is_full) {
            (true, false) => 3.0,
            (false, true) if dangles => 4.0,
            (false, true) if in_remark => 0.5,
            (false, true) => 1.8,
            _ => 0.0,
        } + if gap == Some(true) { 1.5 } else { 0.0 };
        let cost = match choice {
            Move::Pair => line_ends + self.start_costs[state.texts],
            Move::Blank => line_ends + self.blank_cost(state),
            Move::Wrap => {
                let base = if is_full {
                    0.3
                } else if in_remark
                    && self.texts[state.texts].kind != Kind::Code
                    && self.texts[state.texts].chars[0].is_lowercase()
                {
                    1.5
                } else if dangles || in_remark {
                    3.5
                } else {
                    6.0
                };
                let is_statement = self.start_costs[state.texts] <= row_features::ASSIGNMENT;
                let restarts_remark = in_remark && self.openness[state.texts].in_remark;
                let is_barred = text.is_some_and(|index| self.openness[index].bars(&self.texts[state.texts].chars));
                let base = base + 4.0 * f32::from(restarts_remark) + Cost::StatementWithoutColon.when(is_barred);
                let is_junk = matches!(self.texts[state.texts].kind, Kind::Furniture);
                if is_junk { 0.0 } else { base + 1.5 * f32::from(is_statement) + f32::from(gap == Some(false)) }
            }
        };
        Some((State { numbers, texts, last: choice }, cost))
    }

    /// Blank lines mostly set off procedures, loops and remarks, and nothing jumps to them.
    fn blank_cost(&self, state: State) -> f32 {
        let starts = |index: usize, words: &[&str]| {
            self.texts
                .get(index)
                .is_some_and(|text| words.iter().any(|word| row_features::starts_with(&text.chars, word)))
        };
        let before = state.texts.wrapping_sub(1);
        let cost = if state.last == Move::Blank && state.numbers > 0 {
            6.0
        } else if self
            .texts
            .get(state.texts)
            .is_some_and(|text| row_features::is_misreading_of(&text.chars, &['D', 'E', 'F']))
        {
            self.sequence.blank_before_definition_cost()
        } else if starts(before, &["END", "RETURN"]) {
            2.5
        } else if starts(state.texts, &["REM", "REPEAT", "DATA"]) || starts(before, &["=", "UNTIL"]) {
            3.5
        } else if state.texts == 0 || state.texts == self.texts.len() {
            4.5
        } else {
            5.5
        };
        let is_target = self.entries[state.numbers].number.plain_number().is_some_and(|n| self.sequence.is_target(n));
        cost + 2.0 * f32::from(is_target)
    }

    /// The least cost from each state to the end, where text may be left over.
    fn costs_to_end(&self) -> Vec<f32> {
        let mut costs = vec![f32::INFINITY; self.states().count()];
        for state in self.states().rev() {
            let mut best = f32::INFINITY;
            if state.numbers == self.entries.len() {
                best =
                    self.texts[state.texts..].iter().map(|text| if text.kind == Kind::Code { 5.0 } else { 0.5 }).sum();
            }
            let onward = MOVES.iter().filter_map(|&choice| self.step(state, choice));
            costs[self.index(state)] = onward.map(|(next, cost)| cost + costs[self.index(next)]).fold(best, f32::min);
        }
        costs
    }

    /// For each row of text, how many numbers it may be paired with at nearly the least cost.
    fn rival_counts(&self, start: State, to_end: &[f32]) -> Vec<usize> {
        let mut from_start = vec![f32::INFINITY; to_end.len()];
        from_start[self.index(start)] = 0.0;
        let mut rivals = vec![0; self.texts.len()];
        for state in self.states() {
            let here = from_start[self.index(state)];
            if state.last == Move::Pair && here + to_end[self.index(state)] < to_end[self.index(start)] + DOUBT {
                rivals[state.texts - 1] += 1;
            }
            for (next, cost) in MOVES.iter().filter_map(|&choice| self.step(state, choice)) {
                let slot = &mut from_start[self.index(next)];
                *slot = slot.min(here + cost);
            }
        }
        rivals
    }

    /// Writes the rows in their printed order, and says how many rows of text it used.
    fn apply(&self, out: &mut Vec<ClassifiedRow>) -> usize {
        let mut state = State { numbers: 0, texts: 0, last: Move::Blank };
        let to_end = self.costs_to_end();
        let rivals = self.rival_counts(state, &to_end);
        let mut tails: &[&ClassifiedRow] = &[];
        while state.numbers < self.entries.len() {
            let onward = MOVES.iter().filter_map(|&choice| self.step(state, choice));
            let total = |&(next, cost): &(State, f32)| cost + to_end[self.index(next)];
            let Some((next, _)) = onward.min_by(|a, b| total(a).total_cmp(&total(b))) else { break };
            if next.last == Move::Wrap {
                out.push(self.texts[state.texts].clone());
            } else {
                out.extend(tails.iter().copied().cloned());
                let entry = &self.entries[state.numbers];
                tails = &entry.tails;
                let mut line = entry.number.clone();
                if next.last == Move::Pair {
                    line = line.with_text(&self.texts[state.texts]);
                    line.pairing_is_doubtful = rivals[state.texts] > 1 || self.texts[state.texts].pairing_is_doubtful;
                }
                out.push(line);
            }
            state = next;
        }
        out.extend(tails.iter().copied().cloned());
        state.texts
    }
}
