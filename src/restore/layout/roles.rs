//! Decides what each row is (the start of a line and with what number, more of a line, or neither) by a beam search
//! for the cheapest account of the whole document.

use rayon::prelude::*;

use super::alternatives::Heading;
use super::classified_row::{ClassifiedRow, Kind};
use super::costs::Cost;
use super::numbers;
use super::row_features::{self, Openness};
use super::sequence::{self, Sequence};
use super::width::{self, Fullness};
use crate::language::NUMBER_WIDTH;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// The number takes the characters before `split`.
    Starts {
        number: u16,
        split: usize,
        opens_listing: bool,
    },
    /// It starts a line for another machine, whose text begins at `split`.
    Alternative {
        split: usize,
    },
    Continues,
    Dropped,
}

const BEAM_SIZE: usize = 12;
const BEAM_DEPTH: f32 = 22.0;
/// Rows that may be dropped from the middle of a line, at the turn of a page.
const LONGEST_INTERRUPTION: usize = 4;
/// A line of 255 bytes does not list longer than this.
const LONGEST_LINE: usize = 1200;

#[derive(Clone, Copy, Default)]
struct Hypothesis {
    cost: f32,
    /// An index into the trail.
    history: usize,
    number: Option<u16>,
    last_step: u16,
    number_was_lost: bool,
    in_alternatives: bool,
    line: Option<OpenLine>,
}

impl Hypothesis {
    /// The cost of the open line ending where it does.
    fn ending_cost(&self) -> f32 {
        Cost::EndingUnfinished.when(self.line.is_some_and(|line| line.openness.dangles()))
    }
}

/// A line that later rows may still continue.
#[derive(Clone, Copy)]
struct OpenLine {
    last_row_length: usize,
    text_length: usize,
    openness: Openness,
    interruption: usize,
    on_grid: bool,
}

impl OpenLine {
    /// A PDF may put the assembler's backslash in a row of its own.
    fn awaits_comment(&self) -> bool {
        self.openness.in_remark && self.last_row_length == 1
    }
}

/// One way to take the start of a row as a number.
#[derive(Clone, Copy)]
struct NumberGuess {
    number: u16,
    split: usize,
    cost: f32,
}

pub fn assign<'a>(
    rows: &'a [ClassifiedRow],
    widths: &[Option<usize>],
    headings: &[Option<Heading>],
    sequence: &'a Sequence,
) -> Vec<Role> {
    let mut trail: Vec<(usize, Role)> = vec![(0, Role::Dropped)];
    let mut beam = vec![Hypothesis { last_step: 10, ..Hypothesis::default() }];
    let in_context = |(row, &width): (&'a ClassifiedRow, _)| {
        let digits = row.leading_digits();
        RowInContext {
            row,
            width,
            sequence,
            has_keyword_after_number: row_features::has_keyword_after_number(&row.chars),
            is_plainly_numbered: digits > 0
                && row_features::statement_cost(&row.chars[digits..]) <= row_features::ASSIGNMENT,
            keyword_length: row_features::keyword_length(&row.chars),
            statement_cost: row_features::statement_cost(&row.chars),
            likeness_to_number: numbers::likeness(&row.chars),
        }
    };
    let contexts: Vec<RowInContext> = rows.par_iter().zip(widths).map(in_context).collect();
    for (context, heading) in contexts.iter().zip(headings) {
        let row = context.row;
        let guesses = context.guesses(&beam);
        let mut next: Vec<(Hypothesis, Role)> = Vec::with_capacity(beam.len() * (guesses.len() + 3));
        for from in &beam {
            next.push(context.dropped(from));
            next.extend(context.continued(from));
            next.extend(heading.as_ref().and_then(|heading| context.set_apart(from, heading)));
            next.extend(guesses.iter().map(|guess| context.started(from, guess)));
        }
        let best = next.iter().map(|(hypothesis, _)| hypothesis.cost).fold(f32::INFINITY, f32::min);
        next.retain(|(hypothesis, _)| hypothesis.cost < best + BEAM_DEPTH);
        next.sort_by(|a, b| a.0.cost.total_cmp(&b.0.cost));
        beam.clear();
        for (mut hypothesis, role) in next {
            let key = |h: &Hypothesis| (h.number, h.in_alternatives, h.line.map(|line| line.interruption));
            if beam.len() == BEAM_SIZE || beam.iter().any(|kept| key(kept) == key(&hypothesis)) {
                continue;
            }
            if let Some(line) = &mut hypothesis.line {
                line.openness = match role {
                    Role::Starts { split, .. } | Role::Alternative { split } => {
                        line.openness.after(&row.chars[split..])
                    }
                    Role::Continues => line.openness.after(&row.chars),
                    Role::Dropped => line.openness,
                };
            }
            trail.push((hypothesis.history, role));
            beam.push(Hypothesis { cost: hypothesis.cost - best, history: trail.len() - 1, ..hypothesis });
        }
    }
    let steps = std::iter::successors(Some(trail[beam[0].history]), |&(before, _)| Some(trail[before]));
    let mut roles: Vec<Role> = steps.take(rows.len()).map(|(_, role)| role).collect();
    roles.reverse();
    roles
}

/// A row, with what every hypothesis will ask about it.
struct RowInContext<'a> {
    row: &'a ClassifiedRow,
    width: Option<usize>,
    sequence: &'a Sequence,
    has_keyword_after_number: bool,
    is_plainly_numbered: bool,
    keyword_length: usize,
    statement_cost: f32,
    likeness_to_number: f32,
}

impl RowInContext<'_> {
    fn guesses(&self, beam: &[Hypothesis]) -> Vec<NumberGuess> {
        const DEAREST: f32 = 18.0;
        let chars = &self.row.chars;
        let has_digit = chars.iter().take(NUMBER_WIDTH + 1).any(char::is_ascii_digit);
        if self.row.kind == Kind::Furniture
            || self.row.is_typeset
            || self.row.kind == Kind::Prose && !has_digit && !self.is_remark()
        {
            return Vec::new();
        }
        let start = self.sequence.misreadings.of_row(chars);
        let mut candidates = start.readings();
        candidates.extend(beam.iter().filter_map(|h| Some(self.sequence.expected(h.number?, h.last_step))).flatten());
        candidates.sort_unstable();
        candidates.dedup();
        let text_costs: Vec<f32> = (0..=chars.len().min(numbers::REACH)).map(|split| self.text_cost(split)).collect();
        let best_split = |number: u16| {
            let costs = start.reading_costs(number);
            let splits = text_costs.iter().zip(costs).enumerate();
            let guesses = splits.map(|(split, (text, read))| NumberGuess {
                number,
                split,
                cost: text + read + self.page_cost(number, split),
            });
            guesses.min_by(|a, b| a.cost.total_cmp(&b.cost))
        };
        candidates.into_iter().filter_map(best_split).filter(|guess| guess.cost < DEAREST).collect()
    }

    /// What the page has against a number, beyond the characters that it was read as.
    fn page_cost(&self, number: u16, split: usize) -> f32 {
        let Some(confidence) = self.row.number_confidence else { return 0.0 };
        let digits = self.row.leading_digits();
        let keeps_digits = number.to_string().chars().take(digits).eq(self.row.chars[..digits].iter().copied());
        match split {
            0 => Cost::LostFromPage.weight(),
            _ if keeps_digits => 0.0,
            _ => Cost::AgainstThePage.times(confidence.powi(20)),
        }
    }

    fn is_remark(&self) -> bool {
        self.row.chars.windows(3).take(numbers::REACH).any(|word| word == ['R', 'E', 'M'])
    }

    /// The cost of the line's text starting here.
    fn text_cost(&self, split: usize) -> f32 {
        let chars = &self.row.chars;
        let statement = row_features::statement_cost(&chars[split..]);
        let spacing = match chars.get(split) {
            Some(_) if split > 0 && chars[split - 1] == ' ' => f32::INFINITY,
            // GO looks like 60. Only IF is short enough to be a number and a letter by chance.
            Some(_) if self.keyword_length > 2 && (1..self.keyword_length).contains(&split) => f32::INFINITY,
            Some(&next) if split > 0 => {
                self.sequence.spacing_cost(next == ' ') + Cost::DigitAfterNumber.when(next.is_ascii_digit())
            }
            _ => 0.0,
        };
        statement + spacing
    }

    fn fullness(&self, line: &OpenLine) -> Fullness {
        width::fullness(line.last_row_length, self.width, self.row)
    }

    fn started(&self, from: &Hypothesis, guess: &NumberGuess) -> (Hypothesis, Role) {
        let NumberGuess { number, split, .. } = *guess;
        let after_prose = from.line.is_none() || from.in_alternatives;
        let first_number = match number {
            10 => Cost::FirstIsTen.weight(),
            0 | 1 | 5 | 100 | 1000 => Cost::FirstIsUsual.weight(),
            _ => {
                let most = if number.is_multiple_of(10) { Cost::FirstIsRound } else { Cost::FirstIsOdd };
                (-sequence::round_chance(0, number).ln()).min(most.weight())
            }
        };
        let opening =
            first_number + if after_prose { Cost::OpeningAfterProse } else { Cost::OpeningAfterCode }.weight();
        let following = from.number.map_or(f32::INFINITY, |previous| {
            let step = if number > previous {
                self.sequence.step_cost(previous, number, from.last_step)
            } else {
                Cost::OutOfOrder.weight()
            };
            step + Cost::ResumingAfterProse.when(after_prose) + Cost::FromAlternatives.when(from.in_alternatives)
        });
        let opens_listing = from.number.is_none_or(|previous| number <= previous) && opening < following;
        let number_was_lost = split == 0 && self.statement_cost <= row_features::MISREAD_KEYWORD;
        let relief = Cost::AnotherLostNumber.when(number_was_lost && from.number_was_lost && !opens_listing);
        let hypothesis = Hypothesis {
            number_was_lost,
            in_alternatives: false,
            cost: from.cost
                + from.ending_cost()
                + guess.cost
                + relief
                + if opens_listing { opening } else { following },
            history: from.history,
            number: Some(number),
            last_step: from
                .number
                .and_then(|previous| number.checked_sub(previous))
                .filter(|&step| step > 0)
                .unwrap_or(10),
            line: Some(self.open_line(split)),
        };
        (hypothesis, Role::Starts { number, split, opens_listing })
    }

    fn open_line(&self, split: usize) -> OpenLine {
        OpenLine {
            last_row_length: self.row.printed_length(Some(split)),
            text_length: self.row.chars.len() - split,
            openness: Openness::default(),
            interruption: 0,
            on_grid: self.row.on_grid,
        }
    }

    fn set_apart(&self, from: &Hypothesis, heading: &Heading) -> Option<(Hypothesis, Role)> {
        let goes_back = heading.numbers[0] <= from.number?;
        let follows_gap = from.line.is_none_or(|line| line.interruption > 0);
        let entry = match (from.in_alternatives, heading.is_marked()) {
            (true, true) => 0.0,
            (true, false) if goes_back => 0.0,
            (false, true) if goes_back => {
                Cost::ToMarkedAlternatives.weight() + Cost::ToAlternativesWithoutGap.when(!follows_gap)
            }
            (false, false) if goes_back && follows_gap => Cost::ToUnmarkedAlternatives.weight(),
            _ => return None,
        };
        let cost = from.cost + from.ending_cost() + entry + heading.cost;
        let hypothesis = Hypothesis { cost, in_alternatives: true, line: Some(self.open_line(heading.split)), ..*from };
        Some((hypothesis, Role::Alternative { split: heading.split }))
    }

    fn continued(&self, from: &Hypothesis) -> Option<(Hypothesis, Role)> {
        let row = self.row;
        let may_continue = row.kind != Kind::Furniture && !row.is_typeset;
        let line = from.line.filter(|line| line.text_length < LONGEST_LINE && may_continue)?;
        let fullness = self.fullness(&line);
        let dangles = line.openness.dangles();
        let after = match fullness {
            _ if line.text_length == 0 => Cost::AfterBareNumber,
            _ if row.chars[0] == '\\' || line.awaits_comment() => Cost::AfterBackslash,
            Fullness::Full => Cost::AfterFullRow,
            Fullness::Nearly if dangles => Cost::AfterNearlyFullUnfinished,
            _ if line.openness.in_remark && row.kind != Kind::Code && row.chars[0].is_lowercase() => {
                Cost::AfterShortRemark
            }
            Fullness::Short if dangles => Cost::AfterShortUnfinished,
            Fullness::Nearly => Cost::AfterNearlyFullRow,
            Fullness::Short => Cost::AfterShortRow,
        };
        let itself = match row.kind {
            Kind::Prose | Kind::Words if line.openness.in_string => Some(Cost::WordsInString),
            Kind::Prose | Kind::Words if line.openness.in_remark => Some(Cost::WordsInRemark),
            Kind::Prose if self.has_free_text() || row.on_grid => Some(Cost::ProseLikeCode),
            Kind::Prose => Some(Cost::Prose),
            Kind::Words if fullness == Fullness::Full => Some(Cost::WordsAfterFullRow),
            Kind::Words => Some(Cost::Words),
            _ if self.is_plainly_numbered => Some(Cost::NumberedRow),
            _ if row.on_grid && row.starts_with_number_and_word() => Some(Cost::NumberAndWord),
            _ if self.has_keyword_after_number && line.text_length > 0 => Some(Cost::NumberAndKeyword),
            _ => None,
        };
        let cost = after.weight()
            + itself.map_or(0.0, Cost::weight)
            + Cost::StatementAfterBareNumber.when(line.text_length == 0) * self.statement_cost
            + Cost::StatementWithoutColon.when(line.text_length > 0 && line.openness.bars(&row.chars))
            + Cost::LikenessToNumber.times(self.likeness_to_number);
        let line = OpenLine {
            last_row_length: row.printed_length((line.text_length == 0).then_some(0))
                + usize::from(line.text_length == 0),
            text_length: line.text_length + row.chars.len(),
            interruption: 0,
            ..line
        };
        Some((Hypothesis { cost: from.cost + cost, line: Some(line), ..*from }, Role::Continues))
    }

    fn has_free_text(&self) -> bool {
        self.row.chars.iter().any(|c| "\"“”".contains(*c)) || self.is_remark()
    }

    fn dropped(&self, from: &Hypothesis) -> (Hypothesis, Role) {
        let row = self.row;
        if row.is_side_note() {
            return (*from, Role::Dropped);
        }
        let in_listing = from.line.is_some();
        let cost = match row.kind {
            Kind::Furniture => 0.0,
            _ if row.is_typeset => 0.0,
            _ if row.on_grid && in_listing && row.kind != Kind::Code => Cost::PrintInListing.weight(),
            Kind::Prose | Kind::Words if !in_listing => Cost::WordsOutside.weight(),
            Kind::Prose | Kind::Words => Cost::WordsInListing.weight(),
            Kind::Code if self.is_plainly_numbered || self.has_keyword_after_number => {
                if in_listing || self.sequence.is_all_code { Cost::LineInListing } else { Cost::LineOutside }.weight()
            }
            Kind::Code if in_listing => Cost::CodeInListing.weight(),
            Kind::Code => Cost::CodeOutside.weight() + self.likeness_to_number,
            Kind::Scrap if !in_listing => Cost::ScrapOutside.weight() + self.likeness_to_number / 2.0,
            Kind::Scrap if row.leading_digits() == row.chars.len() => Cost::NumberInListing.weight(),
            Kind::Scrap if row.chars.len() < 4 => Cost::SpeckInListing.weight(),
            Kind::Scrap => Cost::ScrapInListing.weight(),
        };
        let is_substantial = row.kind == Kind::Code
            || row.kind != Kind::Furniture
                && !row.is_typeset
                && row.chars.len() > 6
                && (row.chars[0].is_lowercase() || !row.chars.contains(&' '));
        let cost = cost + Cost::AmidCode.when(self.sequence.is_all_code && is_substantial);
        // Type of another kind, however much, does not end a printed row that was cut short by its column or page.
        if let Some(line) = from.line.filter(|line| line.on_grid && !row.on_grid && row.kind != Kind::Code) {
            let line = Some(OpenLine { interruption: 1, ..line }).filter(|line| self.fullness(line) == Fullness::Full);
            return (Hypothesis { cost: from.cost + Cost::OtherType.weight(), line, ..*from }, Role::Dropped);
        }
        let interrupted = from.line.map(|line| OpenLine { interruption: line.interruption + 1, ..line });
        let line = interrupted.filter(|line| {
            line.interruption <= LONGEST_INTERRUPTION
                && !row.chars.starts_with(&['`'; 3])
                && (row.kind != Kind::Prose || line.interruption == 1)
        });
        // Leaving is paid for with the first row that is dropped, since that is when rivals are compared.
        let leaving = match from.line {
            Some(line) if line.interruption == 0 && row.kind != Kind::Furniture => {
                let is_expected = self.fullness(&line) == Fullness::Full && row.leading_digits() < row.chars.len()
                    || line.openness.in_string && self.has_free_text()
                    || line.awaits_comment()
                    || line.openness.is_free_text()
                        && row.kind == Kind::Words
                        && self.fullness(&line) == Fullness::Nearly;
                Cost::LeavingListing.weight()
                    + if is_expected { Cost::LeavingUnfinished.weight() + self.likeness_to_number } else { 0.0 }
            }
            Some(_) if line.is_none() => from.ending_cost(),
            _ => 0.0,
        };
        (Hypothesis { cost: from.cost + cost + leaving, line, ..*from }, Role::Dropped)
    }
}
