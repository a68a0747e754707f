//! A program's lines, read in the light of each other.

use std::sync::{Arc, OnceLock};

use super::channel::Channel;
use super::habits::{self, Habits};
use super::knob;
use super::knowledge::{Knowledge, LONGEST_LINE};
use super::lens::Lens;
use super::observed::{self, Evidence};
use super::search::{self, Beam};
use super::syntax::is_sound;
use super::verdict::{Case, Readings};
use super::weights::Weights;
use crate::language::rows;
use crate::progress::{Cancelled, Progress};

#[derive(Clone, Debug, Default)]
pub struct Line {
    pub number: Option<u16>,
    /// What is to be put before each reading, such as the number.
    pub prefix: String,
    /// What follows the number.
    pub scanned: String,
    pub evidence: Evidence,
    /// What the scan is taken to say so far.
    pub reading: Option<String>,
    /// A person has given the reading.
    pub is_settled: bool,
}

impl Line {
    pub(super) fn text(&self) -> &str {
        self.reading.as_deref().unwrap_or(&self.scanned)
    }
}

/// Making one costs next to nothing: the work is put off until a reading is asked for.
pub struct Context {
    lines: Vec<Line>,
    knowledge: OnceLock<Knowledge>,
    damage: OnceLock<Arc<Damage>>,
}

/// How a whole document has suffered.
struct Damage {
    channel: Channel,
    /// Enough lines are faulty that the text must have come through OCR.
    is_evident: bool,
}

impl Damage {
    fn of<'a>(lines: impl Iterator<Item = &'a Line> + Clone) -> Self {
        /// The share of lines that are not BASIC in the scans that the weights were trained on.
        const USUALLY_FAULTY: f32 = 0.35;
        let usual = &Weights::built_in().channel;
        let lines = lines.filter(|line| line.scanned.len().max(line.text().len()) <= LONGEST_LINE);
        let faulty: Vec<&Line> = lines.clone().filter(|line| !is_sound(&line.scanned)).collect();
        let mended = faulty.iter().filter(|line| line.reading.as_deref().is_none_or(is_sound)).count();
        let count = lines.clone().count() as f32;
        let is_evident = mended >= 2 && mended as f32 >= count * knob(42, 0.04);
        if lines.clone().all(|line| line.reading.is_none()) {
            let noise = (faulty.len() as f32 + 0.3) / (count + 2.0) / USUALLY_FAULTY;
            return Self { channel: habits::scaled(usual, noise), is_evident };
        }
        let mut habits = Habits::default();
        for line in lines.filter(|line| line.is_settled || is_sound(line.text())) {
            let (printed, read) = (observed::glyphs(line.text()), observed::glyphs(&line.scanned));
            habits.count_line(usual, &printed, &read, if line.is_settled { 2.0 } else { 1.0 });
        }
        Self { channel: habits.channel(usual), is_evident }
    }
}

impl Context {
    /// From the rows of a listing, numbers and all. Readings are then of whole rows.
    pub fn new<'a>(rows: impl IntoIterator<Item = &'a str>) -> Self {
        let line = |row: &str| {
            let span = rows::number_span(row).unwrap_or(0..0);
            let (prefix, body) = row.split_at(span.end);
            let number = rows::parse_line_number(&row[span]);
            Line { number, prefix: prefix.to_owned(), scanned: body.to_owned(), ..Line::default() }
        };
        Self::of_lines(rows.into_iter().map(line).collect())
    }

    pub fn of_lines(lines: Vec<Line>) -> Self {
        Self { lines, knowledge: OnceLock::new(), damage: OnceLock::new() }
    }

    /// What the line at an index may have been as printed. It takes about a millisecond.
    pub fn readings(&self, index: usize) -> Readings {
        let line = &self.lines[index];
        if line.scanned.len() > LONGEST_LINE {
            return Readings::too_long(format!("{}{}", line.prefix, line.scanned));
        }
        let knowledge = self.knowledge.get_or_init(|| Knowledge::new(&self.lines));
        let damage = self.damage.get_or_init(|| Arc::new(Damage::of(self.lines.iter())));
        let withheld = knowledge.memory_of(index);
        let scorer = knowledge.scorer(index, line.number, &withheld);
        let lens = Lens::new(&line.scanned, &line.evidence, &damage.channel);
        let neighbours = knowledge.neighbours(index);
        let case = Case { line, index, knowledge, channel: &damage.channel, is_damaged: damage.is_evident };
        let rank = |beam| case.rank(search::search(&lens, &scorer, neighbours, beam).paths(&lens));
        let mut ranked = rank(Beam { width: knob(43, 12.0), size: knob(44, 10.0) as usize });
        if ranked.first().is_none_or(|best| best.fault.is_some()) {
            ranked = rank(Beam { width: knob(45, 20.0), size: knob(46, 24.0) as usize });
        }
        let mut readings = case.judge(&ranked, neighbours.entry);
        readings.all.iter_mut().for_each(|reading| reading.text.insert_str(0, &line.prefix));
        readings
    }

    fn adopt(&mut self, index: usize, readings: &Readings) {
        let line = &mut self.lines[index];
        let text = &readings.best().text[line.prefix.len()..];
        if let Some(knowledge) = self.knowledge.get_mut() {
            knowledge.revise(index, text);
        }
        line.reading = Some(text.to_owned());
    }
}

/// Reads every line of the programs in one document, again and again, learning their names and the document's habits.
pub fn read_together(programs: Vec<Vec<Line>>, progress: &Progress) -> Result<Vec<Vec<Readings>>, Cancelled> {
    /// A line that is less in doubt than this after the second pass is left alone.
    const BEYOND_DOUBT: f32 = 0.01;
    let passes = knob(47, 3.0) as usize;
    let total = passes * programs.iter().map(Vec::len).sum::<usize>();
    let mut contexts: Vec<Context> = programs.into_iter().map(Context::of_lines).collect();
    let mut found: Vec<Vec<Readings>> = vec![Vec::new(); contexts.len()];
    let mut done = 0;
    for pass in 0..passes {
        let damage = Arc::new(Damage::of(contexts.iter().flat_map(|context| &context.lines)));
        for (context, found) in contexts.iter_mut().zip(&mut found) {
            context.damage = Arc::clone(&damage).into();
            for index in 0..context.lines.len() {
                progress.report("Restoring lines", done, total)?;
                done += 1;
                let readings = match found.get(index) {
                    Some(earlier) if pass >= 2 && earlier.doubt < BEYOND_DOUBT => earlier.clone(),
                    _ => context.readings(index),
                };
                context.adopt(index, &readings);
                match found.get_mut(index) {
                    Some(earlier) => *earlier = readings,
                    None => found.push(readings),
                }
            }
            context.knowledge.take();
        }
    }
    Ok(found)
}
