//! A program's lines, read in the light of each other.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::as_written::AsWritten;
use super::damage;
use super::emission_costs::EmissionCosts;
use super::habits::Habits;
use super::observed::Evidence;
use super::program_model::{LONGEST_LINE, ProgramModel};
use super::reason::Reason;
use super::respell::{Respelling, respell};
use super::scorer::Scorer;
use super::search::{self, Beam};
use super::syntax::is_sound;
use super::verdict::{Case, Ranked, Readings, Verdict};
use crate::language::rows;
use crate::progress::{Cancelled, Progress};

const QUICK: Beam = Beam { width: 12.0, size: 9, reach: 0.0, margin: 9.0 };
pub const THOROUGH: Beam = Beam { width: 19.0, size: 20, reach: 9.0, margin: 9.0 };
const PASSES: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct NoisyLine {
    pub number: Option<u16>,
    /// What is to be put before each reading, such as the number.
    pub prefix: String,
    /// The number as it was scanned, if that is known. It shows how digits are misread.
    pub number_as_scanned: String,
    /// What follows the number.
    pub scanned: String,
    pub evidence: Evidence,
    /// What the scan is taken to say so far.
    pub reading: Option<String>,
    /// A person has given the reading.
    pub is_settled: bool,
}

impl NoisyLine {
    pub(super) fn text(&self) -> &str {
        self.reading.as_deref().unwrap_or(&self.scanned)
    }
}

/// Making one costs next to nothing: the work is put off until a reading is asked for.
pub struct Context {
    lines: Vec<NoisyLine>,
    program: OnceLock<ProgramModel>,
    as_written: OnceLock<AsWritten>,
    is_scan: OnceLock<bool>,
    habits: OnceLock<Arc<Habits>>,
    /// By id, how nearly each name was spelt otherwise.
    near_respellings: FxHashMap<u32, f32>,
    /// Less than 1 in the early passes, whose changes are only to show the habits of the document.
    reluctance: f32,
}

/// Whether a faulty line has a long run of signs outside its strings. They make the slowest search, and a vain one.
fn is_junk(text: &str) -> bool {
    const LONGEST_RUN: usize = 40;
    let code = text.split('"').step_by(2);
    code.flat_map(|code| code.split(char::is_alphanumeric)).any(|run| run.replace(' ', "").len() > LONGEST_RUN)
        && !is_sound(text)
}

impl Context {
    /// From the rows of a listing, numbers and all. Readings are then of whole rows.
    pub fn new<'a>(rows: impl IntoIterator<Item = &'a str>) -> Self {
        let line = |row: &str| {
            let span = rows::number_span(row).unwrap_or(0..0);
            let (prefix, body) = row.split_at(span.end);
            let number = rows::parse_line_number(&row[span]);
            NoisyLine { number, prefix: prefix.to_owned(), scanned: body.to_owned(), ..NoisyLine::default() }
        };
        Self::of_lines(rows.into_iter().map(line).collect())
    }

    /// The same, for rows that are known to have been through OCR.
    pub fn of_scan<'a>(rows: impl IntoIterator<Item = &'a str>) -> Self {
        Self { is_scan: true.into(), ..Self::new(rows) }
    }

    pub fn of_lines(lines: Vec<NoisyLine>) -> Self {
        Self {
            lines,
            as_written: OnceLock::new(),
            is_scan: OnceLock::new(),
            program: OnceLock::new(),
            habits: OnceLock::new(),
            near_respellings: FxHashMap::default(),
            reluctance: 1.0,
        }
    }

    /// What the line at an index may have been as printed. It takes about a millisecond.
    pub fn readings(&self, index: usize) -> Readings {
        self.read(index, true)
    }

    /// Whether the lines have been through OCR. See [`damage::is_scan`].
    pub fn is_scan(&self) -> bool {
        *self.is_scan.get_or_init(|| {
            let row = |line: &NoisyLine| format!("{}{}{}", line.prefix, line.number_as_scanned, line.scanned);
            let rows: Vec<String> = self.lines.iter().map(row).collect();
            self.lines.iter().any(|line| !line.evidence.sightings.is_empty())
                || damage::is_scan(rows.iter().map(String::as_str))
        })
    }

    fn as_written(&self) -> &AsWritten {
        self.as_written.get_or_init(|| {
            let bodies = self.lines.iter().map(|line| line.scanned.as_str());
            AsWritten::new(&bodies.map(|body| if body.len() > LONGEST_LINE { "" } else { body }).collect::<Vec<_>>())
        })
    }

    fn program(&self) -> &ProgramModel {
        self.program.get_or_init(|| ProgramModel::new(&self.lines))
    }

    /// Whether a line is not BASIC, or has a name that is never set or never used. It is far cheaper than a reading.
    pub fn is_suspect(&self, index: usize) -> bool {
        let program = self.program();
        let view = &program.views[index];
        !view.is_sound || view.split.names().any(|placed| !program.lexicon.names[&placed.token.id].is_attested())
    }

    fn read(&self, index: usize, is_thorough: bool) -> Readings {
        let line = &self.lines[index];
        let mut readings = if line.scanned.len() > LONGEST_LINE {
            Readings::hopeless(line.scanned.clone(), Reason::TooLong)
        } else if let Some(readings) = self.without_search(index) {
            readings
        } else if is_junk(&line.scanned) {
            Readings::hopeless(line.scanned.clone(), Reason::Junk)
        } else {
            self.search(index, is_thorough)
        };
        readings.all.iter_mut().for_each(|reading| reading.text.insert_str(0, &line.prefix));
        readings
    }

    /// In a text that is no scan, what was typed is the evidence, and most lines need no more.
    fn without_search(&self, index: usize) -> Option<Readings> {
        let (scanned, as_written) = (&self.lines[index].scanned, (!self.is_scan()).then(|| self.as_written())?);
        let (fixed, meanings) = (as_written.safely_fixed(index), as_written.meanings(index));
        if fixed != *scanned {
            Some(Readings::with_one_meaning(fixed))
        } else if as_written.is_foreign(index) {
            Some(Readings::as_it_stands(fixed))
        } else {
            meanings.iter().any(|text| is_sound(text)).then(|| Readings::with_several_meanings(scanned, meanings))
        }
    }

    fn search(&self, index: usize, is_thorough: bool) -> Readings {
        self.examine(index, |case, rank| {
            let mut ranked = rank(QUICK);
            if is_thorough && case.is_baffling(&ranked) {
                ranked = rank(THOROUGH);
            }
            let readings = case.judge(&ranked, case.program.neighbours(index).entry);
            let is_retyped = readings.verdict == Verdict::AsItStands && case.line.scanned != self.lines[index].scanned;
            if is_retyped { Readings::with_one_meaning(case.line.scanned.clone()) } else { readings }
        })
    }

    /// Gives `judge` a line's case, and the means to search it.
    pub(super) fn examine<T>(&self, index: usize, judge: impl FnOnce(&Case, &dyn Fn(Beam) -> Vec<Ranked>) -> T) -> T {
        let as_written = self.as_written();
        let line = &NoisyLine { scanned: as_written.line(index).to_owned(), ..self.lines[index].clone() };
        let habits = self.habits.get_or_init(|| Arc::new(Habits::of(self.lines.iter())));
        let program = self.program();
        let withheld = program.cache_of(index);
        let scorer = Scorer { reluctance: self.reluctance, ..program.scorer(index, line.number, &withheld) };
        let emissions = EmissionCosts::new(&line.scanned, &line.evidence, habits);
        let neighbours = program.neighbours(index);
        let case = Case {
            line,
            index,
            program,
            habits,
            as_written,
            is_scan: self.is_scan(),
            reluctance: self.reluctance,
            was_sound: is_sound(&line.scanned),
            near_respellings: &self.near_respellings,
        };
        judge(&case, &|beam| {
            case.rank(search::search(&emissions, &scorer, neighbours, beam).paths(&emissions), beam.margin)
        })
    }

    fn adopt(&mut self, index: usize, text: &str) {
        if let Some(program) = self.program.get_mut() {
            program.revise(index, text);
        }
        self.lines[index].reading = Some(text.to_owned());
    }

    /// One of the passes of [`read_together`]. `found` has the latest readings of each line.
    fn read_again(
        &mut self,
        pass: usize,
        habits: &Arc<Habits>,
        found: &mut [Option<Readings>],
        line_is_next: impl Fn() -> Result<(), Cancelled> + Sync,
    ) -> Result<(), Cancelled> {
        const BEYOND_DOUBT: f32 = 0.02;
        /// The last pass is the most reluctant, so it seldom changes a line that has stood so far.
        const STANDS: f32 = 0.06;
        /// One respelling can make the case for another.
        const RESPELLINGS: usize = 2;
        /// So many lines are read at once, but not at first, when each may put the next inside or outside the assembler.
        const TOGETHER: usize = 8;
        self.habits = Arc::clone(habits).into();
        self.reluctance = pass as f32 / (PASSES - 1) as f32;
        for _ in 0..if pass > 0 && self.is_scan() { RESPELLINGS } else { 0 } {
            self.respell(habits).into_iter().for_each(|index| found[index] = None);
        }
        let together = if pass == 0 { 1 } else { TOGETHER };
        for (start, found) in (0..).step_by(together).zip(found.chunks_mut(together)) {
            // Another thread would wait for whichever began to make these.
            let _ = (self.program(), self.as_written());
            let read = |(offset, found): (usize, &Option<Readings>)| {
                line_is_next()?;
                let is_due = match pass {
                    0 => false,
                    1 => true,
                    _ => found.as_ref().is_none_or(|readings| match readings.verdict {
                        Verdict::AsItStands => readings.doubt > STANDS,
                        _ => readings.doubt > BEYOND_DOUBT || habits.are_of_pages,
                    }),
                };
                Ok((is_due || self.is_suspect(start + offset)).then(|| self.read(start + offset, pass + 1 == PASSES)))
            };
            let fresh: Vec<Option<Readings>> = found.par_iter().enumerate().map(read).collect::<Result<_, _>>()?;
            for (offset, readings) in fresh.into_iter().enumerate().filter_map(|(offset, it)| Some((offset, it?))) {
                self.adopt(start + offset, &readings.best().text[self.lines[start + offset].prefix.len()..]);
                found[offset] = Some(readings);
            }
        }
        self.program.take();
        Ok(())
    }

    /// Gives the indices of the lines that it changes.
    fn respell(&mut self, habits: &Habits) -> Vec<usize> {
        let Respelling { changes, nearness } = respell(&self.lines, self.program(), habits);
        self.near_respellings = nearness;
        if !changes.is_empty() {
            self.program.take();
        }
        changes.iter().for_each(|(index, text)| self.adopt(*index, text));
        changes.into_iter().map(|(index, _)| index).collect()
    }
}

/// Reads the lines of the programs in one document again and again, learning their names and the document's habits.
///
/// The first pass takes the lines that are plainly faulty, the second all, and the rest those still in doubt.
pub fn read_together(
    programs: Vec<Vec<NoisyLine>>,
    is_scan: bool,
    progress: &Progress,
) -> Result<Vec<Vec<Readings>>, Cancelled> {
    Ok(study(programs, is_scan, progress)?.into_iter().map(|(_, readings)| readings).collect())
}

/// The same, with each program as it is at last understood.
pub(super) fn study(
    programs: Vec<Vec<NoisyLine>>,
    is_scan: bool,
    progress: &Progress,
) -> Result<Vec<(Context, Vec<Readings>)>, Cancelled> {
    let total = PASSES * programs.iter().map(Vec::len).sum::<usize>();
    let mut found: Vec<Vec<Option<Readings>>> = programs.iter().map(|lines| vec![None; lines.len()]).collect();
    let mut contexts: Vec<Context> =
        programs.into_iter().map(|lines| Context { is_scan: is_scan.into(), ..Context::of_lines(lines) }).collect();
    let done = AtomicUsize::new(0);
    let line_is_next = || progress.report("Restoring lines", done.fetch_add(1, Ordering::Relaxed), total);
    for pass in 0..PASSES {
        let habits = Habits::of(contexts.iter().flat_map(|context| &context.lines));
        let habits = Arc::new(Habits { are_sought: pass + 1 < PASSES, ..habits });
        let programs = contexts.par_iter_mut().zip(&mut found);
        programs.try_for_each(|(context, found)| context.read_again(pass, &habits, found, line_is_next))?;
    }
    Ok(contexts.into_iter().zip(found.into_iter().map(|found| found.into_iter().flatten().collect())).collect())
}
