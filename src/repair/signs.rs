//! Measures the signs that the best reading of a line is wrong.

use super::channel::{self, Edit};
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
/// A swap must cost this much more to be a sign than to hold the search back.
const COMMON_SWAP: f32 = 2.0;

fn log_rate(rate: f32) -> f32 {
    (rate + FLOOR).ln()
}

fn log_count<T>(things: impl Iterator<Item = T>) -> f32 {
    (things.count() as f32).ln_1p()
}

fn dropped_mark(edit: &Edit) -> Option<Glyph> {
    match *edit {
        Edit::Stray(mark) | Edit::Doubled { second: mark, .. } => Some(mark),
        _ => None,
    }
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
        let rivals: Vec<&Ranked> = ranked.iter().filter(|rival| signature(&rival.split, false) != code).collect();
        let is_sound =
            |rival: &&Ranked| rival.fault.is_none() && self.program.unset_names(&rival.split).next().is_none();
        let sound: Vec<&Ranked> = rivals.iter().copied().filter(is_sound).collect();
        let pooled = |rivals: &[&Ranked], temperature: f32| {
            log_rate(rivals.iter().map(|rival| ((best.cost - rival.cost) / temperature).exp()).sum())
        };
        let (printed, read) = (observed::glyphs(&best.text), observed::glyphs(&self.line.scanned));
        let is_prose = prose(&best.split);
        let glyphs = || printed.iter().zip(&is_prose).filter(|(_, is_prose)| !**is_prose).map(|(&glyph, _)| glyph);
        let (edits, misreading) = if printed == read {
            (read.iter().map(|&read| Edit::Read { printed: read, read }).collect(), 0.0)
        } else {
            self.habits.channel.align(&printed, &read)
        };
        let dropped = |among: &str| {
            let marks: Vec<Glyph> = among.chars().map(glyph::of).collect();
            log_count(edits.iter().filter_map(dropped_mark).filter(|mark| marks.contains(mark)))
        };
        let tokens = || best.split.tokens.iter().map(|placed| &placed.token);
        let of_class = |class: Class| tokens().filter(move |token| token.class == class);
        let wholeness = (1.0 - self.program.incompleteness).powi(2);
        let uses = |placed: &Placed| self.program.lexicon.uses(&placed.token);
        let is_unread = |placed: &Placed| uses(placed).reads == 0 && !placed.token.is_resident();
        let most = |measure: &dyn Fn(&Placed) -> f32| best.split.names().map(measure).fold(0.0, f32::max);
        let swaps = &self.habits.channel.swaps;
        let rate = |printed: Glyph, read: Glyph| (-swaps.get(read, printed)).exp();
        let as_other_digit = |read: Glyph| (b'0'..=b'9').filter(|&it| it != read).map(|it| rate(it, read)).sum::<f32>();
        let strangeness = |edit: &Edit| match *edit {
            Edit::Read { printed, read } if printed != read => {
                channel::strangeness(swaps.get(read, printed) - COMMON_SWAP)
            }
            _ => 0.0,
        };
        Signs {
            on_page: !evidence.sightings.is_empty(),
            bias: 1.0,
            close_rivals: pooled(&rivals, 1.0),
            far_rivals: pooled(&rivals, 3.0),
            sound_rivals: pooled(&sound, 2.0),
            misreading: misreading.sqrt(),
            dropped_operators: dropped("+-*/=<>^—–"),
            dropped_digits: dropped("23456789"),
            strange_swaps: edits.iter().map(strangeness).sum::<f32>().ln_1p(),
            dangling: wholeness * f32::from(is_dangling),
            unread: wholeness * f32::from(best.split.names().any(is_unread)),
            near_twin: best.split.names().any(|placed| self.program.lexicon.has_near_twin(&placed.token)).into(),
            respelling: most(&|placed| self.near_respellings.get(&placed.token.id).copied().unwrap_or(0.0)),
            length: log_count(glyphs()),
            noise: (self.habits.noise + 0.02).ln(),
            expected_in_numbers: log_rate(glyphs().filter(u8::is_ascii_digit).map(as_other_digit).sum()),
            is_data: (best.split.tokens[0].token.class.0 == token::DATA).into(),
            apostrophes: log_count(of_class(Class::APOSTROPHE)),
            is_empty: printed.is_empty().into(),
            ending_is_supplied: (printed.last() == Some(&b'"')
                && !read.last().is_some_and(|&last| last == b'"' || glyph::is_stranger(last)))
            .into(),
            unsureness: log_rate(self.unsureness(&edits, &is_prose)),
        }
    }

    /// How many of the marks that a reading keeps as code the page expects to be something else.
    fn unsureness(&self, edits: &[Edit], is_prose: &[bool]) -> f32 {
        let marks = observed::marks(&self.line.scanned);
        let (mut sum, mut glyph, mut mark) = (0.0, 0, 0);
        for edit in edits {
            if matches!(edit, Edit::Read { printed, read } if printed == read) && is_prose.get(glyph) == Some(&false) {
                let sighting = self.line.evidence.sightings.get(marks[mark].column);
                sum += sighting.and_then(|it| it.confidence).map_or(0.0, |confidence| 1.0 - confidence);
            }
            let (glyphs, marks) = edit.lengths();
            (glyph, mark) = (glyph + glyphs, mark + marks);
        }
        sum
    }
}
