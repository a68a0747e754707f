//! How line numbers are misread, in general and in one document.

use rustc_hash::FxHashMap;

use super::row_features::statement_cost;
use crate::language::{MAX_LINE_NUMBER, NUMBER_WIDTH};
use crate::repair::look_alikes::{self, Likeness};

const OFTEN: f32 = 1.2;
const SOMETIMES: f32 = 3.0;
const SIMILAR_DIGIT: f32 = 5.0;
const UNLIKE: f32 = 5.5;
const UNLIKE_DIGIT: f32 = 7.5;
const LOST: f32 = 5.5;
const ADDED: f32 = 5.5;
/// One glyph read twice, once rightly and once not.
const DOUBLED: f32 = 3.0;
/// Symbols in the margin may be read as anything, digits too.
const MARKS: f32 = 4.0;
const WHOLLY_LOST: f32 = 8.0;
/// A number and the margin marks before it lie within this many characters.
pub const REACH: usize = 14;

fn usual_cost(digit: u8, seen: char) -> f32 {
    let printed = char::from(b'0' + digit);
    match (seen.is_ascii_digit(), look_alikes::likeness(printed, seen)) {
        _ if seen == printed => 0.0,
        (true, Some(_)) => SIMILAR_DIGIT,
        (true, None) => UNLIKE_DIGIT,
        (false, Some(Likeness::Sometimes)) => SOMETIMES,
        (false, Some(_)) => OFTEN,
        (false, None) if seen == ' ' => UNLIKE_DIGIT,
        (false, None) => UNLIKE,
    }
}

pub fn looks_like_digit(c: char) -> bool {
    c.is_ascii_digit() || (0..10).any(|digit| usual_cost(digit, c) <= SOMETIMES)
}

/// Where the number ends, in a row such as `*m4@190 LET D=1`.
pub fn marked_number_end(chars: &[char]) -> Option<usize> {
    let is_end = |&end: &usize| {
        matches!(chars[end - 2..], ['0'..='9', '0'..='9' | 'O' | 'o', ' ', ..]) && statement_cost(&chars[end..]) == 0.0
    };
    let end = (3..chars.len().min(REACH)).find(is_end)?;
    let start = &chars[..end];
    let first_word = start.split(|&c| c == ' ').next()?;
    let is_code = start.iter().any(|c| "\":=".contains(*c)) && statement_cost(start) < 1.0
        || first_word.len() < end && (statement_cost(first_word) == 0.0 || first_word.iter().all(char::is_ascii_digit));
    let is_plain = end <= NUMBER_WIDTH && start.iter().all(char::is_ascii_digit);
    let has_sign = start.iter().any(|c| "*@#™&".contains(*c));
    (!is_code && !is_plain && (has_sign || statement_cost(start) > 0.0 && end > NUMBER_WIDTH)).then_some(end)
}

/// How much better the first characters of a row are explained as a number than as chance.
pub fn likeness(chars: &[char]) -> f32 {
    let weight = |&c: &char| match c {
        _ if c.is_ascii_digit() => Some(1.6),
        _ => (0..10).any(|digit| usual_cost(digit, c) <= OFTEN).then_some(0.7),
    };
    let skipped = usize::from(chars.first().is_some_and(|&c| weight(&c).is_none() && looks_like_digit(c)));
    chars[skipped..].iter().take(4).map_while(weight).sum()
}

/// What the OCR of one document makes of each digit.
#[derive(Default)]
pub struct Misreadings {
    seen: FxHashMap<(u8, char), f32>,
    printed: [f32; 10],
}

impl Misreadings {
    /// Notes how a number that is known for certain was read.
    pub fn learn(&mut self, number: u16, chars: &[char]) {
        let digits = number.to_string();
        if digits.len() == chars.len() {
            for (digit, &c) in digits.bytes().map(|byte| byte - b'0').zip(chars) {
                *self.seen.entry((digit, c)).or_default() += 1.0;
                self.printed[usize::from(digit)] += 1.0;
            }
        }
    }

    fn cost(&self, digit: u8, seen: char) -> f32 {
        let usual = usual_cost(digit, seen);
        let learned =
            self.seen.get(&(digit, seen)).map(|count| ((self.printed[usize::from(digit)] + 10.0) / count).ln());
        learned.map_or(usual, |learned| learned.min(usual))
    }

    /// How the start of a row looks as digits.
    pub fn of_row<'a>(&self, chars: &'a [char]) -> RowStart<'a> {
        let dearest_marks = marked_number_end(chars).map_or(f32::INFINITY, |_| MARKS);
        let chars = &chars[..chars.len().min(REACH)];
        let as_digits = chars.iter().map(|&c| std::array::from_fn(|digit| self.cost(digit as u8, c))).collect();
        RowStart { chars, as_digits, dearest_marks }
    }
}

pub struct RowStart<'a> {
    chars: &'a [char],
    /// For each character, the cost of each digit being read as it.
    as_digits: Vec<[f32; 10]>,
    dearest_marks: f32,
}

impl RowStart<'_> {
    /// For each `n`, the cost of the first `n` characters being this number, after any margin marks.
    pub fn reading_costs(&self, number: u16) -> [f32; REACH + 1] {
        let Self { chars, ref as_digits, dearest_marks } = *self;
        let mut costs = [f32::INFINITY; REACH + 1];
        costs[0] = 0.0;
        let mut marks: f32 = 1.5;
        for (index, &c) in chars.iter().enumerate() {
            marks += match c {
                ' ' => 0.0,
                _ if c.is_ascii_digit() => 3.5,
                _ if c.is_ascii_alphabetic() => 1.6,
                _ => 0.7,
            };
            costs[index + 1] = marks.min(dearest_marks);
        }
        for digit in number.to_string().bytes().map(|byte| byte - b'0') {
            let before = costs;
            costs[0] = before[0] + LOST;
            for (index, &c) in chars.iter().enumerate() {
                let read = as_digits[index][usize::from(digit)];
                let added = match c {
                    ' ' => 2.0,
                    _ if c.to_digit(10) == Some(digit.into()) => SIMILAR_DIGIT,
                    _ if read <= SIMILAR_DIGIT => DOUBLED + read / 4.0,
                    _ => ADDED,
                };
                let doubled_before = index.checked_sub(1).map_or(f32::INFINITY, |earlier| {
                    before[earlier]
                        + DOUBLED
                        + as_digits[earlier][usize::from(digit)] / 2.0
                        + read
                        + f32::from(chars[earlier] == c) * 2.0
                });
                costs[index + 1] =
                    (before[index] + read).min(before[index + 1] + LOST).min(costs[index] + added).min(doubled_before);
            }
        }
        for (length, cost) in costs.iter_mut().enumerate().take(chars.len().min(2) + 1) {
            *cost = cost.min(WHOLLY_LOST + length as f32);
        }
        costs
    }

    /// The numbers that a row might start with, whatever came before it.
    pub fn readings(&self) -> Vec<u16> {
        const MOST_PER_LENGTH: usize = 8;
        let chars = self.chars;
        let mut found = Vec::new();
        let first_digit = chars.iter().position(char::is_ascii_digit).unwrap_or(0);
        let after_marks = (1..chars.len())
            .filter(|&at| chars[at].is_ascii_digit() && (at <= first_digit + 1 || !chars[at - 1].is_ascii_digit()));
        for start in std::iter::once(0).chain(after_marks.take(3)) {
            let mut partial = vec![(0u32, 0.0f32)];
            for at in (start..chars.len()).filter(|&at| chars[at] != ' ').take(NUMBER_WIDTH) {
                let extend = |&(value, cost): &(u32, f32)| {
                    (0..).zip(self.as_digits[at]).map(move |(digit, read)| (value * 10 + digit, cost + read))
                };
                partial = partial.iter().flat_map(extend).filter(|&(_, cost)| cost < UNLIKE).collect();
                partial.sort_by(|a, b| a.1.total_cmp(&b.1));
                partial.truncate(MOST_PER_LENGTH);
                found.extend(partial.iter().filter_map(|&(value, _)| u16::try_from(value).ok()));
            }
        }
        found.retain(|&number| number <= MAX_LINE_NUMBER);
        found
    }
}
