//! Ranks the readings that the search found, and says how far to trust the best.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

use super::as_written::AsWritten;
use super::changes::word_changes;
use super::context::NoisyLine;
use super::costs::Cost;
use super::habits::Habits;
use super::lattice::Path;
use super::look_alikes::Likeness;
use super::parse_state::{Carry, Script};
use super::program_model::ProgramModel;
use super::reason::Reason;
use super::split::{Placed, Split};
use super::token::{Class, Token};
use super::warrant;
use super::{observed, plausibility, scorer, syntax};
use crate::language::notation;

/// How much a doubt about a message's words counts, beside one about code.
const WORDS_MATTER: f32 = 0.1;
/// The share of its doubt that a sound line keeps in a text that shows no damage.
const UNDAMAGED_DOUBT: f32 = 0.15;
/// The least doubt of a line that will stop the program, whatever the signs say.
const FAULTY_DOUBT: f32 = 0.6;
const DANGLING_DOUBT: f32 = 0.35;
/// A line with less doubt than this is not put to the user.
const SURE: f32 = 0.28;
/// To change a line's code unasked takes more than to leave it.
const SURE_OF_CHANGE: f32 = 0.21;
/// Pages have few doubtful lines, and the print beside each makes it quick to settle.
const SURE_ON_PAGE: f32 = 0.2;

/// A reader is surer than it has a right to be, so its word alone must be all but certain.
const SURE_OF_PRINT: f32 = 0.05;

/// The doubt of a line that the signs cannot weigh.
const UNSURE: f32 = 0.4;

/// How many readings are kept.
const OFFERED: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub text: String,
    /// In nats. Only differences mean anything.
    pub cost: f32,
    /// Its share of the belief among the readings found.
    pub chance: f32,
    /// It parses, and has only the machine's characters.
    pub is_sound: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

#[derive(Clone, Debug, PartialEq)]
pub struct Readings {
    /// Best first, and never empty.
    pub all: Vec<Reading>,
    pub verdict: Verdict,
    /// The chance that the best is not what was printed.
    pub doubt: f32,
    /// None if the line is neither changed nor doubted.
    pub reason: Option<Reason>,
    #[cfg(feature = "workshop")]
    pub(super) signs: Option<super::confidence::Signs>,
}

impl Readings {
    pub fn new(all: Vec<Reading>, verdict: Verdict, doubt: f32, reason: Option<Reason>) -> Self {
        Self {
            all,
            verdict,
            doubt,
            reason,
            #[cfg(feature = "workshop")]
            signs: None,
        }
    }

    pub fn best(&self) -> &Reading {
        &self.all[0]
    }

    /// For a line that is not worth a search.
    pub(super) fn hopeless(text: String, reason: Reason) -> Self {
        Self::unsearched(text, Verdict::Question, Some(reason))
    }

    pub(super) fn with_one_meaning(text: String) -> Self {
        Self::unsearched(text, Verdict::Safe, Some(Reason::OneMeaning))
    }

    pub(super) fn as_it_stands(text: String) -> Self {
        Self::unsearched(text, Verdict::AsItStands, None)
    }

    /// `texts` has the likeliest first, and is not empty.
    pub(super) fn with_several_meanings(typed: &str, texts: Vec<String>) -> Self {
        let reason = notation::foreign_characters(typed).next().map(|(_, character)| Reason::Unclear(character));
        let chance = 1.0 / texts.len() as f32;
        let all = texts.into_iter().map(|text| Reading { is_sound: syntax::is_sound(&text), text, cost: 0.0, chance });
        Self { all: all.collect(), doubt: UNSURE, ..Self::unsearched(String::new(), Verdict::Guess, reason) }
    }

    fn unsearched(text: String, verdict: Verdict, reason: Option<Reason>) -> Self {
        let is_sure = matches!(verdict, Verdict::Safe | Verdict::AsItStands);
        let is_sound = is_sure && syntax::is_sound(&text);
        Self::new(vec![Reading { text, cost: 0.0, chance: 1.0, is_sound }], verdict, f32::from(!is_sure), reason)
    }
}

pub struct Ranked {
    pub text: String,
    pub cost: f32,
    pub split: Split,
    pub fault: Option<String>,
}

/// One line under judgement.
pub struct Case<'a> {
    pub line: &'a NoisyLine,
    pub index: usize,
    pub program: &'a ProgramModel,
    pub habits: &'a Habits,
    pub as_written: &'a AsWritten,
    pub is_scan: bool,
    /// The line is BASIC as it was scanned.
    pub was_sound: bool,
    pub reluctance: f32,
    pub near_respellings: &'a FxHashMap<u32, f32>,
}

/// The same for readings that differ only in spacing, or if not `with_words`, also in their messages and leading zeros.
pub fn signature(split: &Split, with_words: bool) -> u64 {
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
        let token = &run[0].1.token;
        if !with_words && token.class == Class::NUMBER {
            token.glyphs.iter().skip_while(|&&digit| digit == b'0').for_each(|digit| digit.hash(&mut hasher));
            token.class.hash(&mut hasher);
        } else if with_words || !is_words {
            run.iter().for_each(|(_, placed)| placed.token.id.hash(&mut hasher));
        }
    }
    hasher.finish()
}

/// Whether the best reading has what few write, and a close rival has not. A third of such readings are wrong.
fn is_needlessly_odd(ranked: &[Ranked]) -> bool {
    const CLOSE: f32 = 5.5;
    let is_odd = |it: &Ranked| it.split.steps(|_| None).any(|(state, placed)| scorer::is_odd(&state, &placed.token));
    is_odd(&ranked[0]) && ranked.iter().any(|rival| rival.cost < ranked[0].cost + CLOSE && !is_odd(rival))
}

impl Case<'_> {
    fn weigh(&self, Path { text, cost, entry }: Path) -> Ranked {
        let split = Split::new(&text, entry);
        let fault = syntax::fault(&text, entry.in_assembler);
        let is_changed = || observed::glyphs(&text) != observed::glyphs(&self.line.scanned);
        let on_page = !self.line.evidence.sightings.is_empty();
        let cost = cost
            + Cost::Faulty.when(fault.is_some())
            + Cost::MeaninglessSign.when(plausibility::has_meaningless_sign(&split))
            + Cost::StrangeCommand.when(plausibility::has_strange_command(&split))
            + Cost::IdleCounter.when(plausibility::has_idle_counter(&split))
            + Cost::IdleLoop.when(plausibility::has_idle_loop(&split))
            + Cost::OtherCountOfData.times(self.program.oddness_of_shape(self.index, &split))
            + self.reluctance * Cost::ChangedLineOnPage.when(on_page && is_changed());
        Ranked { text, cost, split, fault }
    }

    /// Puts the search's readings before the parser. They come cheapest first.
    pub fn rank(&self, paths: impl Iterator<Item = Path>, margin: f32) -> Vec<Ranked> {
        const MOST_PATHS: usize = 40;
        let mut ranked: Vec<Ranked> = Vec::new();
        let mut least = f32::INFINITY;
        let unset = self.names_set_elsewhere();
        for path in paths.take(MOST_PATHS) {
            if path.cost > least + margin {
                break;
            }
            let keeps_names =
                unset.is_empty() || warrant::likeness_in_names(&self.line.scanned, &path.text, &unset).is_some();
            if keeps_names && ranked.iter().all(|other| other.text != path.text) {
                ranked.push(self.weigh(path));
                least = ranked.iter().fold(least, |least, reading| least.min(reading.cost));
            }
        }
        ranked.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let mut seen = FxHashSet::default();
        ranked.retain(|reading| seen.insert(signature(&reading.split, true)));
        ranked
    }

    /// Whether a line is worth a second and wider search.
    pub fn is_baffling(&self, ranked: &[Ranked]) -> bool {
        const MUCH_MISREAD: f32 = 14.0;
        ranked.first().is_none_or(|best| {
            let reads_unset = || {
                self.is_scan
                    && !self.program.is_part
                    && self.program.unset_names(&best.split).any(|name| self.program.lexicon.has_near_twin(name))
            };
            best.fault.is_some() || self.misreading(best) > MUCH_MISREAD || reads_unset()
        })
    }

    /// Where a sound line reads names that are presumably set in a part of the program that is not in hand.
    fn names_set_elsewhere(&self) -> Vec<Range<usize>> {
        let text = &self.line.scanned;
        if !self.program.is_part || !self.was_sound {
            return Vec::new();
        }
        let (split, marks) = (Split::new(text, self.program.neighbours(self.index).entry), observed::marks(text));
        let unset: Vec<u32> = self.program.unset_names(&split).map(|name| name.id).collect();
        let names = split.names_with_places().filter(|(_, name)| unset.contains(&name.id));
        names.map(|(start, name)| marks[start].span().start..marks[start + name.glyphs.len() - 1].end).collect()
    }

    pub fn judge(&self, ranked: &[Ranked], entry: Carry) -> Readings {
        let mut readings = self.judge_as_basic_2(ranked, entry);
        let constructs = self.as_written.constructs(self.index);
        if !self.as_written.is_other_dialect && !constructs.iter().any(|construct| construct.is_distinctive) {
            return readings;
        }
        let kept: Vec<_> = constructs.iter().map(|construct| construct.span.clone()).collect();
        let least = if kept.is_empty() { Likeness::Sometimes } else { Likeness::Often };
        let text = warrant::only_misreadings(&self.line.scanned, &readings.best().text, least, &kept);
        if self.as_written.is_other_dialect
            && self.is_legible()
            && observed::glyphs(&text) == observed::glyphs(&self.line.scanned)
        {
            // That it makes poor BASIC II is no reason to doubt it.
            if !self.was_sound || text != readings.best().text {
                return Readings::as_it_stands(self.line.scanned.clone());
            }
        }
        if text != readings.best().text {
            let reading = Reading { is_sound: syntax::is_sound(&text), text, chance: 1.0, ..*readings.best() };
            readings = Readings {
                all: vec![reading],
                verdict: Verdict::Question,
                doubt: UNSURE,
                reason: Some(Reason::OtherDialect),
                ..readings
            };
        }
        readings
    }

    /// Whether a page was sure of the whole line.
    fn is_legible(&self) -> bool {
        let confidences = self.line.evidence.sightings.iter().filter_map(|sighting| sighting.confidence);
        self.habits.are_of_pages
            && confidences.reduce(|all, next| all * next).is_some_and(|all| 1.0 - all < SURE_OF_PRINT)
    }

    fn judge_as_basic_2(&self, ranked: &[Ranked], entry: Carry) -> Readings {
        let scanned = self.weigh(Path { text: self.line.scanned.clone(), cost: 0.0, entry });
        let ranked = if ranked.is_empty() { std::slice::from_ref(&scanned) } else { ranked };
        let best = &ranked[0];
        let weights: Vec<f32> =
            ranked.iter().map(|reading| ((best.cost - reading.cost) / Cost::Temperature.weight()).exp()).collect();
        let total: f32 = weights.iter().sum();
        let unset: Vec<String> = self.program.unset_names(&best.split).map(|name| name.text()).collect();
        let lost_line = self.lost_line(&best.split);
        let misspelt = self.misspelt_name(&best.split);
        let signs = self.signs(ranked, !unset.is_empty() || lost_line.is_some() || misspelt.is_some());
        let in_words = (1.0 - 1.0 / total) * WORDS_MATTER;
        let dangling =
            if self.is_scan { signs.dangling.max(is_needlessly_odd(ranked).into()) * DANGLING_DOUBT } else { 0.0 };
        // Anything at all parses after a star.
        let hides_code = plausibility::has_strange_command(&best.split) && !scanned.text.contains('*');
        let floor = if best.fault.is_some() || hides_code { FAULTY_DOUBT } else { in_words.max(dangling) };
        // The signs were weighed on scans. In a text that shows no other damage, only a faulty line is in doubt.
        let relevance = if scanned.fault.is_some() || self.is_scan { 1.0 } else { UNDAMAGED_DOUBT };
        let doubt = (signs.doubt() * relevance).max(floor);

        // Spacing that means nothing is not worth a change.
        let is_same = signature(&best.split, true) == signature(&scanned.split, true)
            && best.fault.is_some() == scanned.fault.is_some()
            && (best.text == scanned.text || (!self.is_scan && !self.parts_words_at_break(best)));
        let keeps_code = signs.misreading == 0.0 || signature(&best.split, false) == signature(&scanned.split, false);
        let is_sure = doubt
            < if signs.on_page {
                SURE_ON_PAGE
            } else if keeps_code {
                SURE
            } else {
                SURE_OF_CHANGE
            };
        let likeness = warrant::likeness_in_names(&scanned.text, &best.text, &self.names_set_elsewhere());
        let is_warranted = self.is_scan
            && self.as_written.constructs(self.index).is_empty()
            && !plausibility::is_for_65c02(&scanned.split)
            && !plausibility::has_at_in_routine(&scanned.text)
            && likeness.is_some_and(|likeness| likeness <= Likeness::Often);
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
        // In typed text, one fault is not worth trading for another.
        if is_same || (!self.is_scan && best.fault.is_some()) {
            all[0].text.clone_from(&scanned.text);
        }

        let why_doubted = || {
            let rival = all.get(1).filter(|rival| rival.chance > 0.03);
            let rival = rival.and_then(|rival| word_changes(&all[0].text, &rival.text).into_iter().next());
            (unset.first().cloned().map(Reason::Unset))
                .or(lost_line.map(Reason::NoLine))
                .or(misspelt.map(Reason::Unused))
                .or(rival.map(|(best, next)| Reason::Rival(best, next)))
                .unwrap_or(if is_same { Reason::NoTrace } else { Reason::MuchMisread })
        };
        let reason = match &best.fault {
            Some(fault) => Some(Reason::IsFaulty(fault.clone())),
            None if !is_sure => Some(why_doubted()),
            None => (!is_same).then(|| self.why_changed(&scanned, best)),
        };
        Readings {
            all,
            verdict,
            doubt,
            reason,
            #[cfg(feature = "workshop")]
            signs: Some(signs),
        }
    }

    /// Whether a reading of a wrapped line has more spaces in its strings than the rows had.
    fn parts_words_at_break(&self, reading: &Ranked) -> bool {
        let spaces =
            |text: &str| text.split('"').skip(1).step_by(2).map(|text| text.matches(' ').count()).sum::<usize>();
        !self.line.evidence.breaks.is_empty() && spaces(&reading.text) > spaces(&self.line.scanned)
    }

    /// The cost of the misreadings that a reading supposes.
    fn misreading(&self, reading: &Ranked) -> f32 {
        let (printed, read) = (observed::glyphs(&reading.text), observed::glyphs(&self.line.scanned));
        if printed == read { 0.0 } else { self.habits.channel.align(&printed, &read).1 }
    }

    /// A name that nothing reads, and that has no letter or is nearly one in use.
    fn misspelt_name(&self, split: &Split) -> Option<String> {
        let lexicon = &self.program.lexicon;
        let mut names = split.names().map(|placed| &placed.token);
        let is_speck = |name: &Token| !name.is_resident() && !name.glyphs.iter().any(u8::is_ascii_alphabetic);
        names
            .find(|name| lexicon.uses(name).reads == 0 && (is_speck(name) || lexicon.has_near_twin(name)))
            .map(Token::text)
    }

    /// A line that is jumped to and is not there.
    fn lost_line(&self, split: &Split) -> Option<u16> {
        let targets = split.steps(|_| None).filter(|(parse_state, _)| parse_state.wants_line_number());
        targets
            .filter_map(|(_, placed)| placed.token.value())
            .find(|number| self.program.line_numbers.binary_search(number).is_err())
    }

    fn why_changed(&self, scanned: &Ranked, best: &Ranked) -> Reason {
        let is_dropped = |id: u32| best.split.names().all(|placed| placed.token.id != id);
        let dropped = scanned.split.names().find(|placed| is_dropped(placed.token.id));
        let uses = |placed: &Placed| self.program.lexicon.uses(&placed.token);
        match (&scanned.fault, dropped) {
            (Some(fault), _) => Reason::WasFaulty(fault.clone()),
            (None, Some(name)) if !name.sets && uses(name).sets == 0 => Reason::Unset(name.token.text()),
            (None, Some(name)) if name.sets && uses(name).reads == 0 => Reason::Unused(name.token.text()),
            _ => Reason::FitsBetter,
        }
    }
}
