//! A restored listing, and the queue of its lines that a person should compare with the page.
//!
//! Lines are named by their index in the listing, which never changes.

use super::layout::{Alternative, Citation, LeftOut, ScannedLine};
use crate::language::{NUMBER_WIDTH, rows};
use crate::repair::{self, Change, Context, Evidence, Reading, Readings, Reason, Verdict};

/// The doubt that layout's misgivings stand for.
const DOUBTFUL_NUMBER: f32 = 0.4;
const DOUBTFUL_ROWS: f32 = 0.3;
/// The most lines that are read again after an answer, so that the next question never keeps anyone waiting.
const RECONSIDERED: usize = 60;
/// A reading with this share of the belief is a real rival to the best.
const LIKELY: f32 = 0.1;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RestoredListing {
    pub name: Option<String>,
    pub lines: Vec<RestoredLine>,
    pub citations: Vec<Citation>,
    pub left_out: Vec<LeftOut>,
    pub alternatives: Vec<Alternative>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RestoredLine {
    pub scanned: ScannedLine,
    pub evidence: Evidence,
    pub readings: Readings,
    pub decision: Option<Decision>,
}

/// What a person has said that a line is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision {
    pub number: u16,
    pub text: String,
}

/// Which changes a listing's text has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Applied {
    /// None: only its layout is restored.
    Nothing,
    /// The safe ones, and the decisions.
    Safe,
    /// Those, and the best reading of every other line.
    Guesses,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Accept,
    /// An index into [`Item::others`].
    Pick(usize),
    /// The whole row. If it has no number, the line keeps its own.
    Edit(String),
    /// The line is as it was scanned.
    Keep,
}

/// One question, ready to be shown.
#[derive(Clone, Debug)]
pub struct Item<'a> {
    pub proposed: Proposal,
    pub others: Vec<Proposal>,
    pub doubt: f32,
    pub reason: String,
    pub citations: Vec<&'a Citation>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Proposal {
    /// What follows the number.
    pub text: String,
    /// From [`ScannedLine::text`] to `text`.
    pub changes: Vec<Change>,
    pub chance: f32,
}

/// A line as a row of a listing.
pub fn row(number: u16, text: &str) -> String {
    let parting = if text.starts_with(|first: char| first.is_ascii_digit()) { " " } else { "" };
    format!("{number:>NUMBER_WIDTH$}{parting}{text}")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric() && !"_%$".contains(character))
}

impl RestoredLine {
    pub fn new(scanned: ScannedLine, evidence: Evidence, readings: Readings) -> Self {
        Self { scanned, evidence, readings, decision: None }
    }

    pub fn number(&self) -> u16 {
        self.decision.as_ref().map_or(self.scanned.number, |decision| decision.number)
    }

    /// What follows the number.
    pub fn text(&self, applied: Applied) -> &str {
        let is_taken = applied == Applied::Guesses || self.readings.verdict == Verdict::Safe;
        match (applied, &self.decision, self.readings.all.first()) {
            (Applied::Nothing, ..) => &self.scanned.text,
            (_, Some(decision), _) => &decision.text,
            (_, _, Some(best)) if is_taken => &best.text,
            _ => &self.scanned.text,
        }
    }

    pub fn row(&self, applied: Applied) -> String {
        row(self.number(), self.text(applied))
    }

    /// Whether it is in the queue.
    pub fn is_open(&self) -> bool {
        self.decision.is_none() && self.is_unsure()
    }

    /// The chance that the proposed line is not what was printed.
    pub fn doubt(&self) -> f32 {
        let sureness = |is_doubtful: bool, doubt: f32| if is_doubtful { 1.0 - doubt } else { 1.0 };
        let layout = sureness(self.scanned.number_is_doubtful, DOUBTFUL_NUMBER)
            * sureness(self.scanned.rows_are_doubtful, DOUBTFUL_ROWS);
        1.0 - (1.0 - self.readings.doubt) * layout
    }

    /// Why it was changed or is doubted, in sentences.
    pub fn reason(&self) -> String {
        let number = match self.scanned.number_as_scanned.as_str() {
            _ if !self.scanned.number_is_doubtful => String::new(),
            "" => "The scan has no number for this line.".to_owned(),
            scanned => format!("The line's number, scanned as {scanned}, is uncertain."),
        };
        let rows = if self.scanned.rows_are_doubtful {
            "A row may be missing from the line, or not belong to it."
        } else {
            ""
        };
        let text = self.readings.reason.as_ref().map(Reason::to_string).unwrap_or_default();
        let sentences = [text.as_str(), &number, rows];
        sentences.into_iter().filter(|sentence| !sentence.is_empty()).collect::<Vec<_>>().join(" ")
    }

    /// Whether Listo was unsure of the line as it now is, and nobody has typed another.
    pub(super) fn is_our_guess(&self) -> bool {
        self.is_unsure() && self.is_our_reading()
    }

    /// Whether its text is one that Listo gave, though a person may have accepted it.
    pub(super) fn is_our_reading(&self) -> bool {
        let is_offered = |text: &String| self.readings.all.iter().any(|reading| reading.text == *text);
        self.decision.as_ref().is_none_or(|decision| is_offered(&decision.text))
    }

    /// Whether Listo was unsure of its number, and nobody has typed another.
    pub(super) fn has_guessed_number(&self) -> bool {
        self.scanned.number_is_doubtful && self.number() == self.scanned.number
    }

    fn is_unsure(&self) -> bool {
        matches!(self.readings.verdict, Verdict::Guess | Verdict::Question)
            || self.scanned.number_is_doubtful
            || self.scanned.rows_are_doubtful
    }

    fn others(&self) -> &[Reading] {
        self.readings.all.get(1..).unwrap_or_default()
    }

    fn decide(&self, answer: &Answer) -> Option<Decision> {
        let (number, text) = match answer {
            Answer::Accept => (None, self.text(Applied::Guesses)),
            Answer::Pick(other) => (None, self.others().get(*other)?.text.as_str()),
            Answer::Keep => (None, self.scanned.text.as_str()),
            Answer::Edit(row) => match rows::number_span(row) {
                Some(span) => (Some(rows::parse_line_number(&row[span.clone()])?), &row[span.end..]),
                None => (None, row.as_str()),
            },
        };
        Some(Decision { number: number.unwrap_or(self.number()), text: text.replace(['\r', '\n'], "") })
    }

    fn word_changes(&self, text: &str) -> Vec<(String, String)> {
        repair::word_changes(&self.scanned.text, text)
    }

    /// Whether its likely readings differ from the scan only in words that an answer has ruled on.
    fn has_no_other_fault(&self, ruled: &[(String, String)]) -> bool {
        let likely =
            self.readings.all.iter().enumerate().filter(|(rank, reading)| *rank == 0 || reading.chance > LIKELY);
        let mut changes = likely.flat_map(|(_, reading)| self.word_changes(&reading.text));
        changes.all(|(word, _)| ruled.iter().any(|(ruled, _)| *ruled == word))
    }

    /// Takes readings that were found after an answer. They settle the line only if it had the fault that was answered.
    fn revise(&mut self, mut readings: Readings, ruled: &[(String, String)]) {
        let changes = self.word_changes(&readings.best().text);
        let is_same_fault = match readings.verdict {
            Verdict::Safe => changes.iter().all(|change| ruled.contains(change)),
            // The answer has given a name its value, or shown that a word is right as it stands.
            _ => ruled
                .iter()
                .flat_map(|(before, after)| [before, after])
                .flat_map(|text| words(text))
                .any(|word| words(&self.scanned.text).any(|own| own == word && word.len() > 1)),
        };
        if !(is_same_fault && self.has_no_other_fault(ruled)) {
            match readings.verdict {
                Verdict::Safe if self.readings.verdict != Verdict::Safe => readings.verdict = Verdict::Guess,
                Verdict::AsItStands => return,
                _ => {}
            }
        }
        self.readings = readings;
    }
}

impl RestoredListing {
    pub fn text(&self, applied: Applied) -> String {
        self.lines.iter().map(|line| line.row(applied) + "\n").collect()
    }

    /// The name of its dialect, unless that is BASIC II.
    pub fn dialect(&self) -> Option<String> {
        repair::dialect_of(self.lines.iter().map(|line| line.text(Applied::Safe)))
    }

    /// The open lines, most doubtful first.
    pub fn queue(&self) -> Vec<usize> {
        let mut queue: Vec<usize> = (0..self.lines.len()).filter(|&index| self.lines[index].is_open()).collect();
        queue.sort_by(|&a, &b| self.lines[b].doubt().total_cmp(&self.lines[a].doubt()));
        queue
    }

    /// Any line can be shown and answered, whether or not it is open.
    pub fn item(&self, index: usize) -> Item<'_> {
        let line = &self.lines[index];
        let propose = |text: &str, chance: f32| Proposal {
            text: text.to_owned(),
            changes: repair::changes(&line.scanned.text, text),
            chance,
        };
        // The others share the doubt of the text with whatever the search did not find.
        let offered: f32 = line.others().iter().map(|reading| reading.chance).sum();
        let share = (line.doubt() / offered).min(1.0);
        Item {
            proposed: propose(line.text(Applied::Guesses), 1.0 - line.doubt()),
            others: line.others().iter().map(|reading| propose(&reading.text, reading.chance * share)).collect(),
            doubt: line.doubt(),
            reason: line.reason(),
            citations: self.citations.iter().filter(|citation| citation.number == line.number()).collect(),
        }
    }

    /// The other open lines that the same answer would settle, each with what it would become.
    pub fn like(&self, index: usize, answer: &Answer) -> Vec<(usize, String)> {
        let model = &self.lines[index];
        let Some(decision) = model.decide(answer) else { return Vec::new() };
        let (made, proposed) = (model.word_changes(&decision.text), model.word_changes(model.text(Applied::Guesses)));
        let settle = |line: &RestoredLine| {
            let changes_only = |text: &str, allowed: &[(String, String)]| {
                let changes = line.word_changes(text);
                !changes.is_empty() && changes.iter().all(|change| allowed.contains(change))
            };
            let best = line.text(Applied::Guesses);
            let is_same_question = changes_only(best, &proposed)
                || (proposed.is_empty()
                    && best == line.scanned.text
                    && line.readings.reason == model.readings.reason
                    && line.readings.reason.as_ref().is_some_and(Reason::is_specific));
            if made.is_empty() {
                return is_same_question.then(|| line.scanned.text.clone());
            }
            let mut readings = line.readings.all.iter();
            let reading = readings.find(|reading| reading.is_sound && changes_only(&reading.text, &made));
            reading.filter(|_| line.has_no_other_fault(&made)).map(|reading| reading.text.clone())
        };
        let is_plain = |line: &RestoredLine| !line.scanned.number_is_doubtful && !line.scanned.rows_are_doubtful;
        let others =
            self.lines.iter().enumerate().filter(|&(other, line)| other != index && line.is_open() && is_plain(line));
        others.filter_map(|(other, line)| Some((other, settle(line)?))).collect()
    }

    /// Settles a line and reconsiders the rest. Gives every line whose [`Applied::Safe`] row has changed.
    /// An answer that names no reading, or too high a line number, does nothing.
    pub fn answer(&mut self, index: usize, answer: &Answer) -> Vec<usize> {
        self.settle(index, answer, Vec::new())
    }

    /// As [`Self::answer`], for the lines that are [`Self::like`] it too.
    pub fn answer_all_like(&mut self, index: usize, answer: &Answer) -> Vec<usize> {
        self.settle(index, answer, self.like(index, answer))
    }

    fn settle(&mut self, index: usize, answer: &Answer, alike: Vec<(usize, String)>) -> Vec<usize> {
        let Some(decision) = self.lines[index].decide(answer) else { return Vec::new() };
        let before: Vec<String> = self.lines.iter().map(|line| line.row(Applied::Safe)).collect();
        let line = &self.lines[index];
        let mut words = line.word_changes(&decision.text);
        words.extend(repair::word_changes(line.text(Applied::Guesses), &decision.text));
        self.lines[index].decision = Some(decision);
        for (other, text) in alike {
            self.lines[other].decision = Some(Decision { number: self.lines[other].number(), text });
        }
        self.reconsider(&words);
        (0..self.lines.len()).filter(|&index| self.lines[index].row(Applied::Safe) != before[index]).collect()
    }

    /// Reads the open lines again, first those that have any of the words that an answer has ruled on.
    fn reconsider(&mut self, words: &[(String, String)]) {
        let to_repair = |line: &RestoredLine| repair::NoisyLine {
            number: Some(line.number()),
            prefix: String::new(),
            number_as_scanned: line.scanned.number_as_scanned.clone(),
            scanned: line.scanned.text.clone(),
            evidence: line.evidence.clone(),
            reading: Some(line.text(Applied::Guesses).to_owned()),
            is_settled: line.decision.is_some(),
        };
        let context = Context::of_lines(self.lines.iter().map(to_repair).collect());
        let is_touched = |line: &RestoredLine| {
            let mut words = words.iter().flat_map(|(before, after)| [before, after]).filter(|word| !word.is_empty());
            words.any(|word| line.scanned.text.contains(word) || line.text(Applied::Guesses).contains(word))
        };
        let mut queue = self.queue();
        queue.sort_by_key(|&index| !is_touched(&self.lines[index]));
        for index in queue.into_iter().take(RECONSIDERED) {
            self.lines[index].revise(context.readings(index), words);
        }
    }
}
