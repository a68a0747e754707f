//! Ranks the readings that the search found, and says how far to trust the best.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashSet, FxHasher};
use serde::{Deserialize, Serialize};

use super::changes::word_changes;
use super::channel::Channel;
use super::context::Line;
use super::knowledge::Knowledge;
use super::lattice::Path;
use super::situation::{Carry, Script};
use super::split::Split;
use super::token::Class;
use super::{knob, observed, syntax};

/// How many readings are kept.
const OFFERED: usize = 6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub text: String,
    /// In nats. Only differences mean anything.
    pub cost: f32,
    /// Its share of the belief among the readings found.
    pub chance: f32,
    /// It parses, and has only the machine's characters.
    pub is_sound: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The best reading is the scan, and there is no cause to doubt it.
    AsItStands,
    /// The best reading is a change that needs no checking.
    Safe,
    /// The best reading is a change that is probably right.
    Guess,
    /// The line is doubtful, whether or not the best reading changes it.
    Question,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Readings {
    /// Best first, and never empty.
    pub all: Vec<Reading>,
    pub verdict: Verdict,
    /// The chance that the best is not what was printed.
    pub doubt: f32,
    /// Why the line was changed or is doubted, in sentences. Empty if it is neither.
    pub reason: String,
}

impl Readings {
    pub fn best(&self) -> &Reading {
        &self.all[0]
    }

    pub(super) fn too_long(text: String) -> Self {
        let all = vec![Reading { text, cost: 0.0, chance: 1.0, is_sound: false }];
        Self { all, verdict: Verdict::Question, doubt: 1.0, reason: "The line is far too long for the machine.".into() }
    }
}

pub struct Ranked {
    text: String,
    cost: f32,
    split: Split,
    pub fault: Option<String>,
}

/// One line under judgement.
pub struct Case<'a> {
    pub line: &'a Line,
    pub index: usize,
    pub knowledge: &'a Knowledge,
    pub channel: &'a Channel,
    /// The document has plainly been through OCR.
    pub is_damaged: bool,
}

/// The same for readings that differ only in spacing, or if not `with_words`, also in what their messages say.
fn signature(split: &Split, with_words: bool) -> u64 {
    /// A string this short is most likely a key or a symbol, on which the program's working depends.
    const SHORT: usize = 2;
    let mut hasher = FxHasher::default();
    let steps: Vec<_> = split.steps(|_| None).collect();
    for run in steps.chunk_by(|a, b| a.1.token.class == Class::LETTER && b.1.token.class == Class::LETTER) {
        let is_words = run[0].1.token.class == Class::LETTER
            && run[0].0.text.is_some_and(|letters| match letters.script {
                Script::Quoted => run.len() > SHORT,
                script => matches!(script, Script::Remark | Script::Comment),
            });
        if with_words || !is_words {
            run.iter().for_each(|(_, placed)| placed.token.id.hash(&mut hasher));
        }
    }
    hasher.finish()
}

impl Case<'_> {
    fn weigh(&self, Path { text, cost, entry }: Path) -> Ranked {
        let split = Split::new(&text, entry);
        let syntax::Syntax { fault, is_odd } = syntax::check(&text, entry.in_assembler);
        let cost = cost + if is_odd { knob(54, 1.5) } else { 0.0 };
        let cost =
            cost + self.knowledge.cost_of_shape(self.index, &split) + if fault.is_some() { knob(48, 5.0) } else { 0.0 };
        Ranked { text, cost, split, fault }
    }

    /// Puts the search's readings before the parser. They come cheapest first.
    pub fn rank(&self, paths: impl Iterator<Item = Path>) -> Vec<Ranked> {
        const MOST_PATHS: usize = 40;
        const MARGIN: f32 = 9.0;
        let mut ranked: Vec<Ranked> = Vec::new();
        let mut least = f32::INFINITY;
        for path in paths.take(MOST_PATHS) {
            if path.cost > least + MARGIN {
                break;
            }
            if ranked.iter().all(|other| other.text != path.text) {
                ranked.push(self.weigh(path));
                least = ranked.iter().fold(least, |least, reading| least.min(reading.cost));
            }
        }
        ranked.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let mut seen = FxHashSet::default();
        ranked.retain(|reading| seen.insert(signature(&reading.split, true)));
        ranked
    }

    pub fn judge(&self, ranked: &[Ranked], entry: Carry) -> Readings {
        let scanned = self.weigh(Path { text: self.line.scanned.clone(), cost: 0.0, entry });
        let ranked = if ranked.is_empty() { std::slice::from_ref(&scanned) } else { ranked };
        let best = &ranked[0];
        let weights: Vec<f32> =
            ranked.iter().map(|reading| ((best.cost - reading.cost) / knob(49, 1.3)).exp()).collect();
        let total: f32 = weights.iter().sum();
        let code = signature(&best.split, false);
        let in_code = ranked.iter().zip(&weights).filter(|(reading, _)| signature(&reading.split, false) != code);
        let rivals_in_code = in_code.map(|(_, weight)| weight).sum::<f32>() / total;
        let rivals_in_words = (1.0 - 1.0 / total - rivals_in_code).max(0.0);

        let unset: Vec<String> = self.knowledge.unset_names(&best.split).map(|name| name.text()).collect();
        let lost_line = self.lost_line(&best.split);
        let (printed, read) = (observed::glyphs(&best.text), observed::glyphs(&scanned.text));
        let misreading = if printed == read { 0.0 } else { self.channel.align(&printed, &read).1 };
        let wholeness = 1.0 - self.knowledge.incompleteness;
        let suspicion = if self.is_damaged { wholeness * wholeness } else { 0.0 };
        let risks = [
            rivals_in_code,
            rivals_in_words * knob(50, 0.2),
            if best.fault.is_some() { 0.8 } else { 0.0 },
            if unset.is_empty() { 0.0 } else { 0.5 * suspicion },
            if lost_line.is_none() { 0.0 } else { 0.4 * suspicion },
            1.0 - (-(misreading / knob(51, 70.0)).powi(2)).exp(),
        ];
        let doubt = 1.0 - risks.iter().map(|risk| 1.0 - risk).product::<f32>();

        // Spacing that means nothing is not worth a change.
        let is_same = signature(&best.split, true) == signature(&scanned.split, true)
            && best.fault.is_some() == scanned.fault.is_some()
            && (!self.is_damaged || best.text == scanned.text);
        let is_sure = doubt < knob(52, 0.12);
        let is_warranted = self.is_damaged || (scanned.fault.is_some() && doubt < knob(53, 0.05));
        let verdict = match (is_same, is_sure) {
            (true, true) => Verdict::AsItStands,
            (false, true) if is_warranted => Verdict::Safe,
            (false, _) if doubt < 0.5 => Verdict::Guess,
            _ => Verdict::Question,
        };
        let offer = |(reading, weight): (&Ranked, &f32)| Reading {
            text: reading.text.clone(),
            cost: reading.cost,
            chance: weight / total,
            is_sound: reading.fault.is_none(),
        };
        let mut all: Vec<Reading> = ranked.iter().zip(&weights).take(OFFERED).map(offer).collect();
        if is_same {
            all[0].text.clone_from(&scanned.text);
        }

        let mut reasons = Vec::new();
        if !is_same {
            reasons.push(self.why_changed(&scanned, best));
        }
        if !is_sure {
            reasons.extend(best.fault.as_ref().map(|fault| format!("No reading is BASIC. {fault}.")));
            reasons.extend(unset.first().map(|name| format!("Nothing sets or defines {name}.")));
            reasons.extend(lost_line.map(|number| format!("There is no line {number}.")));
            reasons.extend(all.get(1).filter(|rival| rival.chance > 0.03).and_then(|rival| rivalry(&all[0], rival)));
            if reasons.len() == usize::from(!is_same) {
                reasons.push("Much of the line was misread.".into());
            }
        }
        Readings { all, verdict, doubt, reason: reasons.join(" ") }
    }

    /// A line that is jumped to and is not there.
    fn lost_line(&self, split: &Split) -> Option<u16> {
        let targets = split.steps(|_| None).filter(|(situation, _)| situation.wants_line_number());
        targets
            .filter_map(|(_, placed)| placed.token.value())
            .find(|number| self.knowledge.line_numbers.binary_search(number).is_err())
    }

    fn why_changed(&self, scanned: &Ranked, best: &Ranked) -> String {
        let is_dropped = |id: u32| best.split.names().all(|placed| placed.token.id != id);
        let dropped = scanned.split.names().find(|placed| is_dropped(placed.token.id));
        let uses = |placed: &super::split::Placed| self.knowledge.lexicon.uses(&placed.token);
        match (&scanned.fault, dropped) {
            (Some(fault), _) => format!("The scan is not BASIC. {fault}."),
            (None, Some(name)) if !name.sets && uses(name).sets == 0 => {
                format!("Nothing sets or defines {}.", name.token.text())
            }
            (None, Some(name)) if name.sets && uses(name).reads == 0 => format!("Nothing uses {}.", name.token.text()),
            _ => "The change is an easy misreading, and fits the program better.".into(),
        }
    }
}

fn rivalry(best: &Reading, rival: &Reading) -> Option<String> {
    let (one, other) = word_changes(&best.text, &rival.text).into_iter().next()?;
    Some(match (one.is_empty(), other.is_empty()) {
        (true, _) => format!("“{other}” may be missing."),
        (_, true) => format!("“{one}” may be a speck."),
        _ => format!("“{one}” may be “{other}”."),
    })
}
