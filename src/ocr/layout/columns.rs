//! Finds the columns of listings, from line numbers that stand under each other.

use std::ops::Range;

use super::checksums;
use crate::language::NUMBER_WIDTH;
use crate::language::keywords::KEYWORDS;
use crate::ocr::fragment::{Fragment, Typeface, is_margin_symbol, usual_width};
use crate::ocr::picture::median;

/// In characters.
pub const NARROWEST_COLUMN: f32 = 14.0;
/// In rows: how far a line may wrap above a column's first number or below its last, and the widest gap within it.
const WRAPPED_ROWS: f32 = 8.0;
const WIDEST_GAP: f32 = 25.0;
/// Unless they plainly start statements, a second column must have this many numbers.
const FEWEST_NUMBERS: usize = 4;

#[derive(Clone, Debug)]
pub struct Number {
    fragment: usize,
    value: u32,
    /// Its value if each O among or after its digits is a zero.
    most: u32,
    pub left: f32,
    pub right: f32,
    pub y: f32,
    height: f32,
    /// Margin symbols stand before it.
    pub is_marked: bool,
    /// The first fragment that has text after it on its row, and whether that text starts as a statement does.
    text: Option<(usize, bool)>,
}

#[derive(Clone, Debug)]
pub struct Column {
    /// From the top down, and at least one.
    pub numbers: Vec<Number>,
    pub pitch: f32,
    pub typeface: Typeface,
}

impl Column {
    fn new(numbers: Vec<Number>, fragments: &[Fragment]) -> Self {
        let texts = || numbers.iter().map(|it| &fragments[it.text.map_or(it.fragment, |(index, _)| index)]);
        let amount =
            |typeface| texts().filter(|it| it.typeface == typeface).map(|it| it.glyphs.len().min(20)).sum::<usize>();
        let weighed = [(Typeface::Prose, 1), (Typeface::Unknown, 2), (Typeface::Proportional, 3), (Typeface::Fixed, 2)];
        let typeface =
            weighed.into_iter().max_by_key(|&(typeface, weight)| weight * amount(typeface)).unwrap_or_default().0;
        Self { pitch: usual_width(texts()), typeface, numbers }
    }

    pub fn row_height(&self) -> f32 {
        self.numbers[self.numbers.len() / 2].height
    }

    /// From the first number to the last, and so many rows more.
    pub fn levels(&self, rows: f32) -> Range<f32> {
        let more = rows * self.row_height();
        self.numbers[0].y - more..self.numbers[self.numbers.len() - 1].y + more
    }

    pub fn holds_level(&self, y: f32) -> bool {
        self.levels(WRAPPED_ROWS).contains(&y)
    }

    /// The edges of the numbers around this level. In a photograph they drift.
    pub fn numbers_at(&self, y: f32) -> Range<f32> {
        let at = self.numbers.partition_point(|number| number.y < y);
        let near = &self.numbers[at.saturating_sub(3)..self.numbers.len().min(at + 4)];
        median(near.iter().map(|it| it.left)).unwrap_or(0.0)..median(near.iter().map(|it| it.right)).unwrap_or(0.0)
    }

    /// No row starts to the left of this, since LIST pads a number to five places.
    pub fn margin_at(&self, y: f32) -> f32 {
        let numbers = self.numbers_at(y);
        numbers.start.min(numbers.end - NUMBER_WIDTH as f32 * self.pitch) - 0.5 * self.pitch
    }

    pub fn left(&self) -> f32 {
        self.numbers[self.numbers.len() / 2].left
    }

    /// The index of the space at which a fragment crosses into the column.
    pub fn gutter_in(&self, fragment: &Fragment) -> Option<usize> {
        let (numbers, margin) = (self.numbers_at(fragment.level()), self.margin_at(fragment.level()));
        let gutter = margin..numbers.end - 0.5 * self.pitch;
        let starts_there = |index: &usize| gutter.contains(&(fragment.glyphs[*index].1.bounds.right as f32));
        let spaces =
            || (0..fragment.glyphs.len()).filter(|&index| fragment.glyphs[index].0 == ' ').filter(starts_there);
        let before_digit = |index: &usize| fragment.glyphs.get(index + 1).is_some_and(|(c, _)| c.is_ascii_digit());
        spaces().rfind(before_digit).or_else(|| spaces().next())
    }

    /// Whether a fragment comes from well to the left, and goes on past the numbers.
    pub fn is_crossed_by(&self, fragment: &Fragment) -> bool {
        let numbers = self.numbers_at(fragment.level());
        (fragment.bounds.left as f32) < numbers.start - (NARROWEST_COLUMN - 4.0) * self.pitch
            && fragment.bounds.right as f32 > numbers.end
    }

    fn is_listing(&self, is_first: bool, fragments: &[Fragment]) -> bool {
        let count = self.numbers.len();
        let share = |has: fn(&Number) -> bool| self.numbers.iter().filter(|it| has(it)).count() as f32 / count as f32;
        let rising = self.numbers.array_windows().filter(|[a, b]| a.value < b.most).count();
        let is_ordered = rising * 10 >= (count - 1) * 6 || share(|it| it.is_marked) >= 0.5;
        let statements = share(|it| it.text.is_some_and(|(_, is_statement)| is_statement));
        let has_statements = statements >= 0.5;
        // Not the items of a menu that the program prints.
        let has_line_numbers = count >= FEWEST_NUMBERS && (statements > 0.0 || share(|it| it.most >= 10) >= 0.5);
        let blocks_gutter = |it: &&Fragment| {
            self.levels(0.5).contains(&it.level()) && self.is_crossed_by(it) && self.gutter_in(it).is_none()
        };
        let has_gutter = || fragments.iter().filter(blocks_gutter).count() * 4 <= count;
        let is_code = match self.typeface {
            Typeface::Prose => has_statements,
            Typeface::Proportional => is_first || statements >= 0.2,
            Typeface::Fixed | Typeface::Unknown => true,
        };
        let codes = self.numbers.iter().filter(|it| checksums::is_code(&fragments[it.fragment])).count();
        let are_checksums = codes * 10 >= count * 7 && rising * 10 < (count - 1) * 8 && share(|it| it.is_marked) == 0.0;
        is_code
            && !are_checksums
            && share(|it| it.text.is_some()) >= 0.4
            && (is_first || is_ordered && (has_line_numbers || has_statements) && has_gutter())
    }

    fn is_too_near(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.levels(0.0), other.levels(WRAPPED_ROWS / 2.0));
        let distance = (self.numbers[0].left - other.numbers_at(ours.start).start).abs();
        ours.start < theirs.end && theirs.start < ours.end && distance < NARROWEST_COLUMN * other.pitch
    }
}

pub fn find(fragments: &[Fragment]) -> Vec<Column> {
    let mut numbers: Vec<Number> = (0..fragments.len()).filter_map(|index| leading_number(fragments, index)).collect();
    numbers.sort_by(|a, b| a.y.total_cmp(&b.y));
    let mut stacks = stacks(numbers);
    stacks.sort_by_key(|stack| std::cmp::Reverse(stack.len()));
    let mut columns: Vec<Column> = Vec::new();
    for column in stacks.into_iter().map(|stack| Column::new(without_loners(stack, fragments), fragments)) {
        if !columns.iter().any(|other| column.is_too_near(other)) && column.is_listing(columns.is_empty(), fragments) {
            columns.push(column);
        }
    }
    columns
}

/// Where a fragment's line number starts: at once, or after margin symbols or a checksum.
pub fn number_start(fragment: &Fragment) -> Option<usize> {
    const LONGEST_MARK: usize = 12;
    let chars: Vec<char> = fragment.glyphs.iter().take(LONGEST_MARK).map(|(c, _)| *c).collect();
    let after_symbols = chars.iter().rposition(|&c| is_margin_symbol(c)).map_or(0, |last| last + 1);
    let start = after_symbols + chars[after_symbols..].iter().position(char::is_ascii_digit)?;
    let others = |chars: &[char]| chars.iter().filter(|c| c.is_ascii_graphic()).count();
    let is_checksum = after_symbols == 0 && start > 0 && chars[start - 1] == ' ' && others(&chars[..start]) <= 2;
    (is_checksum || others(&chars[after_symbols..start]) <= 1 && others(&chars[..after_symbols]) <= 3).then_some(start)
}

fn leading_number(fragments: &[Fragment], index: usize) -> Option<Number> {
    let fragment = &fragments[index];
    let (mark, glyphs) = fragment.glyphs.split_at(number_start(fragment)?);
    let digits: Vec<u32> = glyphs.iter().take(NUMBER_WIDTH).map_while(|(c, _)| c.to_digit(10)).collect();
    let is_marked = mark.iter().any(|&(c, _)| is_margin_symbol(c));
    let rest = &glyphs[digits.len()..];
    if !is_marked && rest.first().is_some_and(|(c, _)| ",-".contains(*c)) {
        return None;
    }
    let is_statement = |glyphs: &[(char, _)]| {
        let text: String = glyphs.iter().map(|(c, _)| c).skip_while(|c| **c == ' ').take(10).collect();
        let after_name = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_%$".contains(c));
        let is_assignment = text.starts_with(|c: char| c.is_ascii_alphabetic()) && after_name.starts_with('=');
        is_assignment || KEYWORDS.iter().any(|keyword| text.starts_with(keyword.name))
    };
    let reach = fragment.bounds.right as f32 + NARROWEST_COLUMN * fragment.character_width();
    let next = || {
        let level = (0..fragments.len()).filter(|&other| other != index && fragment.is_followed_by(&fragments[other]));
        level.min_by_key(|&other| fragments[other].bounds.left).filter(|&it| (fragments[it].bounds.left as f32) < reach)
    };
    let append = |value: u32, digit: u32| value * 10 + digit;
    let as_digit = |&(c, _): &(char, _)| c.to_digit(10).or((c == 'O').then_some(0));
    Some(Number {
        fragment: index,
        value: digits.iter().copied().fold(0, append),
        most: glyphs.iter().take(NUMBER_WIDTH).map_while(as_digit).fold(0, append),
        left: glyphs[0].1.bounds.left as f32,
        right: glyphs[digits.len() - 1].1.bounds.right as f32,
        y: fragment.level(),
        height: fragment.height(),
        is_marked,
        text: match rest {
            [] => next().map(|next| (next, is_statement(&fragments[next].glyphs))),
            _ => Some((index, is_statement(rest))),
        },
    })
}

/// Each number goes under the longest stack that has one of its last few in line with it.
fn stacks(numbers: Vec<Number>) -> Vec<Vec<Number>> {
    let mut stacks: Vec<Vec<Number>> = Vec::new();
    for number in numbers {
        let is_over = |other: &Number| {
            let drop = number.y - other.y;
            let slack = 0.6 * number.height + 0.03 * drop;
            (0.4 * number.height..WIDEST_GAP * number.height).contains(&drop)
                && (number.left - other.left).abs().min((number.right - other.right).abs()) < slack
        };
        match stacks.iter_mut().filter(|stack| stack.iter().rev().take(3).any(is_over)).max_by_key(|stack| stack.len())
        {
            Some(stack) => stack.push(number),
            None => stacks.push(vec![number]),
        }
    }
    stacks
}

/// A folio, or a sentence that starts with a figure, may happen to be in line with the numbers.
fn without_loners(mut stack: Vec<Number>, fragments: &[Fragment]) -> Vec<Number> {
    let count = |typeface| stack.iter().filter(|it| fragments[it.fragment].typeface == typeface).count();
    if count(Typeface::Fixed) > count(Typeface::Prose) {
        stack.retain(|it| fragments[it.fragment].typeface != Typeface::Prose || it.text != Some((it.fragment, false)));
    }
    let is_apart = |end: &Number, next: &Number| {
        (end.y - next.y).abs() > WRAPPED_ROWS * end.height && end.text.is_none_or(|(_, is_statement)| !is_statement)
    };
    if matches!(&stack[..], [first, second, _, ..] if is_apart(first, second)) {
        stack.remove(0);
    }
    if matches!(&stack[..], [.., _, before, last] if is_apart(last, before)) {
        stack.pop();
    }
    stack
}
