//! How a whole document has been misread.

use super::channel::{Channel, Table};
use super::channel_adaptation::{self, EditCounts};
use super::context::NoisyLine;
use super::glyph::GLYPHS;
use super::observed;
use super::program_model::LONGEST_LINE;
use super::syntax::is_sound;
use super::weights::Weights;

pub struct Habits {
    pub channel: Channel,
    /// The share of lines that are not BASIC as they were scanned.
    pub noise: f32,
    /// The reader said how sure it was of each glyph.
    pub are_of_pages: bool,
    /// By glyph, from 0 to 1: how striking it is that the document has it so seldom.
    pub absences: [f32; GLYPHS],
    /// On pages, the share of the times that a glyph was printed that it was read as another.
    pub shares: Table,
    /// They are still being looked for, so a line may be read in a way that the pages seem to rule out.
    pub are_sought: bool,
}

impl Habits {
    pub fn of<'a>(lines: impl Iterator<Item = &'a NoisyLine> + Clone) -> Self {
        /// The share of lines that are not BASIC in the scans that the weights were trained on.
        const USUALLY_FAULTY: f32 = 0.35;
        let usual = &Weights::built_in().channel;
        let lines = lines.filter(|line| line.scanned.len().max(line.text().len()) <= LONGEST_LINE);
        let faulty = lines.clone().filter(|line| !is_sound(&line.scanned)).count();
        let count = lines.clone().count() as f32;

        let noise = (faulty as f32 + 0.3) / (count + 2.0);
        let mut sightings = lines.clone().flat_map(|line| &line.evidence.sightings);
        let are_of_pages = sightings.any(|it| it.confidence.is_some_and(|confidence| confidence < 1.0));
        let absences = absences(lines.clone());
        if lines.clone().all(|line| line.reading.is_none()) {
            return Self {
                channel: channel_adaptation::scaled(usual, noise / USUALLY_FAULTY),
                noise,
                are_of_pages,
                absences,
                shares: Table::filled(0.0),
                are_sought: false,
            };
        }
        let mut edit_counts = EditCounts::default();
        for line in lines.filter(|line| line.is_settled || is_sound(line.text())) {
            let (printed, read) = (observed::glyphs(line.text()), observed::glyphs(&line.scanned));
            edit_counts.count_line(usual, &printed, &read, if line.is_settled { 2.0 } else { 1.0 });
            let (printed, read) =
                (line.number.map(|number| number.to_string()), observed::glyphs(&line.number_as_scanned));
            if let Some(printed) = printed.filter(|printed| printed.len() == read.len()) {
                edit_counts.count_line(usual, printed.as_bytes(), &read, 1.0);
            }
        }
        let shares = if are_of_pages { edit_counts.shares() } else { Table::filled(0.0) };
        Self { channel: edit_counts.channel(usual), noise, are_of_pages, absences, shares, are_sought: false }
    }
}

fn absences<'a>(lines: impl Iterator<Item = &'a NoisyLine>) -> [f32; GLYPHS] {
    /// Among so many glyphs, even a rare one is as likely as not to turn up.
    const MANY: f32 = 1500.0;
    let mut counts = [0.0; GLYPHS];
    lines.flat_map(|line| observed::glyphs(&line.scanned)).for_each(|glyph| counts[usize::from(glyph)] += 1.0);
    let total: f32 = counts.iter().sum();
    counts.map(|count| total / (total + MANY) / (1.0 + count))
}
