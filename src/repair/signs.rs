//! Measures the signs that the best reading of a line is wrong.

use super::channel::Edit;
use super::confidence::Signs;
use super::glyph::{self, Glyph};
use super::observed;
use super::parse_state::Script;
use super::split::{Placed, Split};
use super::token::Class;
use super::verdict::{Case, Ranked, signature};
use crate::language::token;

/// Less than any rate that matters, to keep its logarithm finite.
const FLOOR: f32 = 2e-3;

/// One glyph of a reading, or a mark that it drops, in code.
struct Step {
    printed: Option<Glyph>,
    is_kept: bool,
    changes_length: bool,
    changes_digit: bool,
    /// The page's chance that the mark is something else.
    unsureness: f32,
}

fn log_rate(rate: f32) -> f32 {
    (rate + FLOOR).ln()
}

fn log_count<T>(things: impl Iterator<Item = T>) -> f32 {
    (things.count() as f32).ln_1p()
}

/// For each glyph, whether it is in a message or a remark.
fn prose(split: &Split) -> Vec<bool> {
    let steps = split.steps(|_| None).flat_map(|(parse_state, placed)| {
        let is_words = |script| matches!(script, Script::Quoted | Script::Remark | Script::Comment);
        let is_prose = placed.token.class == Class::LETTER && parse_state.text.is_some_and(|it| is_words(it.script));
        std::iter::repeat_n(is_prose, placed.token.glyphs.len())
    });
    steps.collect()
}

impl Case<'_> {
    /// `ranked` has the best first.
    pub fn signs(&self, ranked: &[Ranked], is_dangling: bool) -> Signs {
        let (best, evidence) = (&ranked[0], &self.line.evidence);
        let code = signature(&best.split, false);
        let rivals: Vec<f32> =
            ranked.iter().filter(|rival| signature(&rival.split, false) != code).map(|rival| rival.cost).collect();
        let pooled = |temperature: f32| rivals.iter().map(|cost| ((best.cost - cost) / temperature).exp()).sum();
        let (printed, read) = (observed::glyphs(&best.text), observed::glyphs(&self.line.scanned));
        let (steps, misreading) = self.steps_in_code(best);
        let glyphs = || steps.iter().filter_map(|step| step.printed);
        let tokens = || best.split.tokens.iter().map(|placed| &placed.token);
        let of_class = |class: Class| tokens().filter(move |token| token.class == class);
        let wholeness = (1.0 - self.program.incompleteness).powi(2);
        let uses = |placed: &Placed| self.program.lexicon.uses(&placed.token);
        let is_unread = |placed: &Placed| uses(placed).reads == 0 && !placed.token.is_resident();
        let most = |measure: &dyn Fn(&Placed) -> f32| best.split.names().map(measure).fold(0.0, f32::max);
        let swaps = &self.habits.channel.swaps;
        let rate = |printed: Glyph, read: Glyph| (-swaps.get(read, printed)).exp();
        let as_other_digit = |read: Glyph| (b'0'..=b'9').filter(|&it| it != read).map(|it| rate(it, read)).sum::<f32>();
        let is_data = f32::from(best.split.tokens[0].token.class.0 == token::DATA);
        let digits = log_count(glyphs().filter(u8::is_ascii_digit));
        let is_command = |script| script == Script::Command;
        Signs {
            on_page: !evidence.sightings.is_empty(),
            bias: 1.0,
            close_rivals: log_rate(pooled(1.0)),
            far_rivals: log_rate(pooled(3.0)),
            misreading: misreading.sqrt(),
            is_changed: steps.iter().any(|step| !step.is_kept).into(),
            added_or_dropped: log_count(steps.iter().filter(|step| step.changes_length)),
            changed_digits: log_count(steps.iter().filter(|step| step.changes_digit)),
            is_faulty: best.fault.is_some().into(),
            was_faulty: (!self.was_sound).into(),
            dangling: wholeness * f32::from(is_dangling),
            unread: wholeness * f32::from(best.split.names().any(is_unread)),
            respelling: most(&|placed| self.near_respellings.get(&placed.token.id).copied().unwrap_or(0.0)),
            dearest_step: best.dearest_step.max(0.0).sqrt(),
            length: log_count(glyphs()),
            noise: (self.habits.noise + 0.02).ln(),
            expected_in_numbers: log_rate(glyphs().filter(u8::is_ascii_digit).map(as_other_digit).sum()),
            is_data,
            digits,
            digits_in_data: is_data * digits,
            apostrophes: log_count(of_class(Class::APOSTROPHE)),
            is_assembler: best.split.exit.in_assembler.into(),
            is_command: best.split.steps(|_| None).any(|it| it.0.text.is_some_and(|it| is_command(it.script))).into(),
            crosses_brackets: (best.split.entry.in_assembler != self.program.neighbours(self.index).entry.in_assembler)
                .into(),
            is_empty: printed.is_empty().into(),
            row_breaks: log_count(evidence.breaks.iter()),
            ending_is_supplied: (printed.last() == Some(&b'"')
                && !read.last().is_some_and(|&last| last == b'"' || glyph::is_stranger(last)))
            .into(),
            unsureness: log_rate(steps.iter().filter(|step| step.is_kept).map(|step| step.unsureness).sum()),
            unsureness_of_document: log_rate(self.habits.unsureness),
        }
    }

    /// With the cost of all the misreadings that the reading supposes.
    fn steps_in_code(&self, reading: &Ranked) -> (Vec<Step>, f32) {
        let (printed, marks) = (observed::glyphs(&reading.text), observed::marks(&self.line.scanned));
        let read: Vec<Glyph> = marks.iter().map(|mark| mark.glyph).collect();
        let (edits, cost) = if printed == read {
            (read.iter().map(|&read| Edit::Read { printed: read, read }).collect(), 0.0)
        } else {
            self.habits.channel.align(&printed, &read)
        };
        let is_prose = prose(&reading.split);
        let (mut steps, mut at) = (Vec::new(), (0, 0));
        for edit in edits {
            let (down, across) = edit.lengths();
            let (printed, read) = (&printed[at.0..][..down], &read[at.1..][..across]);
            let sighting = marks.get(at.1).and_then(|mark| self.line.evidence.sightings.get(mark.column));
            if !is_prose.get(at.0).or(is_prose.last()).copied().unwrap_or(false) {
                steps.push(Step {
                    printed: printed.first().copied(),
                    is_kept: printed == read,
                    changes_length: down != across,
                    changes_digit: printed != read && printed.iter().any(|glyph| matches!(glyph, b'2'..=b'9')),
                    unsureness: sighting.and_then(|it| it.confidence).map_or(0.0, |confidence| 1.0 - confidence),
                });
            }
            at = (at.0 + down, at.1 + across);
        }
        (steps, cost)
    }
}
