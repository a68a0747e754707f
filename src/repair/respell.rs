//! Reconsiders the spelling of each name in all its uses at once.
//!
//! OCR tends to misread a word the same way each time. No one line can then put it right, as the others outvote it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::channel::{Channel, Edit, NEVER};
use super::context::NoisyLine;
use super::glyph::{self, Glyph};
use super::habits::Habits;
use super::lexicon::{Name, Uses};
use super::parse_state::ParseState;
use super::program_model::{LONGEST_LINE, ProgramModel};
use super::split::Split;
use super::syntax::is_sound;
use super::token::{Class, Token};
use super::weights::Weights;
use super::{observed, split};
use crate::language::is_name_byte;

/// Misreadings of one word are not independent: their number is raised to this power.
const INDEPENDENCE: f32 = 0.48;
/// A word that is read in the wrong case once is nearly always read so.
const INDEPENDENCE_OF_CASE: f32 = 0.1;
/// How much dearer than usual a misreading may be taken to be.
const UNNOTICED: f32 = 0.5;
const LEAST_GAIN: f32 = 1.0;
const ODDITY: f32 = 4.0;
/// The most that two names gain just by becoming one.
const MOST_POOLING: f32 = 4.0;
/// What they gain if only one of them is set, or read, or has a DIM.
const COMPLETION: f32 = 4.0;
/// What they lose if both are defined.
const CLASH: f32 = 12.0;
/// What they lose if the one is both set and read, and what more if it is nowhere near the other.
const SELF_SUFFICIENCY: f32 = 1.5;
const REMOTENESS: f32 = 5.0;
const NEAR_LINES: usize = 12;
/// The share of both that a long name bears, since two of those are seldom so alike by chance.
const SELF_SUFFICIENCY_IF_LONG: f32 = 0.3;
const RELUCTANCE_TO_MERGE: f32 = 3.0;
const RELUCTANCE_TO_SHORTEN: f32 = 2.0;
/// A misreading that costs less than this in a document is one of its habits.
const HABITUAL: f32 = 4.5;
const POOLING_OF_HABITS: f32 = 0.9;
/// What a misread `%` gains by each other one that is like it.
const FELLOW_SHADOW: f32 = 1.5;
const MOST_FELLOWS: usize = 4;
const DEAREST_SHADOW: f32 = 7.0;

/// For each glyph of a name, how often it was read as each glyph.
type GlyphCounts = Vec<FxHashMap<Glyph, f32>>;

pub struct Respelling {
    /// The new text of each line that has a name which would be better spelt otherwise.
    pub changes: Vec<(usize, String)>,
    /// For each name, by id, how close the choice of its spelling was, from 0 to 1.
    pub nearness: FxHashMap<u32, f32>,
}

/// How names are used, by id.
#[derive(Default)]
struct Usage {
    /// The lines that have each.
    places: FxHashMap<u32, Vec<usize>>,
    /// Pairs, the lower first, that are compared, subtracted or listed side by side, and so are not one name.
    contrasts: FxHashSet<[u32; 2]>,
    /// Names, as they were scanned, that an integer's name becomes if its `%` is misread. Each has that integer's id.
    shadows: FxHashSet<(u32, Glyph)>,
}

impl Usage {
    /// How many other misreadings of a `%` vouch for this one: of the same integer, or as the same glyph.
    fn shadows_like(&self, name: &Token, integer: &Token) -> usize {
        let Some(&last) = name.glyphs.last().filter(|&&last| self.shadows.contains(&(integer.id, last))) else {
            return 0;
        };
        if name.glyphs.split_last().map(|split| split.1) != integer.glyphs.strip_suffix(b"%") {
            return 0;
        }
        self.shadows.iter().filter(|shadow| (shadow.0 == integer.id) != (shadow.1 == last)).count()
    }

    fn note_shadow(&mut self, name: &Token, last_as_read: Option<Glyph>, program: &ProgramModel) {
        let (Some(last), [stem @ .., _]) = (last_as_read, &name.glyphs[..]) else { return };
        let integer = Token::variable(&[stem, b"%"].concat());
        let is_likely = last != b'%' && Weights::built_in().channel.swaps.get(last, b'%') < DEAREST_SHADOW;
        // People do write `AA`, and `HX` beside `HY`.
        let has_partner = last == b'X' && program.lexicon.uses(&Token::variable(&[stem, b"Y"].concat())).sets > 0;
        if name.class == Class::VARIABLE
            && is_likely
            && !has_partner
            && stem != [last]
            && program.lexicon.uses(&integer).total() > 1
        {
            self.shadows.insert((integer.id, last));
        }
    }

    fn note_contrasts(&mut self, split: &Split) {
        for three in split.tokens.windows(3) {
            let [one, sign, other] = [0, 1, 2].map(|place| &three[place].token);
            let contrasts =
                matches!(sign.class, Class::MINUS | Class::LESS | Class::GREATER | Class::UNEQUAL | Class::COMMA);
            if contrasts && one.class.is_name() && other.class.is_name() {
                self.contrasts.insert([one.id.min(other.id), one.id.max(other.id)]);
            }
        }
    }
}

pub fn respell(lines: &[NoisyLine], program: &ProgramModel, habits: &Habits) -> Respelling {
    let channel = &habits.channel;
    let open = || lines.iter().enumerate().filter(|(_, line)| !line.is_settled && line.scanned.len() <= LONGEST_LINE);
    let mut usage = Usage::default();
    let mut seen: FxHashMap<u32, GlyphCounts> = FxHashMap::default();
    for (index, line) in open() {
        let read = read_as(&observed::glyphs(line.text()), &observed::glyphs(&line.scanned), channel);
        usage.note_contrasts(&program.views[index].split);
        for (start, name) in program.views[index].split.names_with_places() {
            usage.note_shadow(name, read[start + name.glyphs.len() - 1], program);
            usage.places.entry(name.id).or_default().push(index);
            let readings = seen.entry(name.id).or_insert_with(|| vec![FxHashMap::default(); name.glyphs.len()]);
            for (counts, &read) in readings.iter_mut().zip(&read[start..]) {
                read.into_iter().for_each(|read| *counts.entry(read).or_default() += 1.0);
            }
        }
    }
    let mut moves: Vec<(f32, u32, Token)> = Vec::new();
    for (id, readings) in &seen {
        let name = &program.lexicon.names[id];
        moves.extend(best_respelling(name, readings, &usage, program, habits).map(|(gain, token)| (gain, *id, token)));
    }
    moves.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    let mut new_names: FxHashMap<u32, Token> = FxHashMap::default();
    let mut kept = FxHashSet::default();
    let mut nearness: FxHashMap<u32, f32> = FxHashMap::default();
    for (gain, id, token) in moves {
        let mends = |&index: &usize| {
            let text = rewrite(lines, program, index, |other| (other == id).then_some(&token));
            i32::from(is_sound(&text)) - i32::from(program.views[index].is_sound)
        };
        if token.class != program.lexicon.names[&id].token.class && usage.places[&id].iter().map(mends).sum::<i32>() < 0
        {
            continue;
        }
        let closeness = (-(gain - LEAST_GAIN).abs() / 3.0).exp();
        nearness.insert(id, closeness);
        if gain > LEAST_GAIN && !kept.contains(&id) && !new_names.contains_key(&token.id) {
            nearness.entry(token.id).or_insert(closeness);
            kept.insert(token.id);
            new_names.insert(id, token);
        }
    }
    let rewritten = open().map(|(index, _)| (index, rewrite(lines, program, index, |id| new_names.get(&id))));
    Respelling { changes: rewritten.filter(|(index, text)| text != lines[*index].text()).collect(), nearness }
}

/// A line with some names replaced by others.
fn rewrite<'a>(
    lines: &[NoisyLine],
    program: &ProgramModel,
    index: usize,
    new_name: impl Fn(u32) -> Option<&'a Token>,
) -> String {
    let mut text = lines[index].text().to_owned();
    let marks = observed::marks(&text);
    let names: Vec<_> = program.views[index].split.names_with_places().collect();
    for (start, old, new) in names.into_iter().rev().filter_map(|(start, old)| Some((start, old, new_name(old.id)?))) {
        text.replace_range(marks[start].span().start..marks[start + old.glyphs.len() - 1].end, &new.text());
    }
    text
}

/// The one glyph that each printed glyph was read as, if it was read as one.
fn read_as(printed: &[Glyph], read: &[Glyph], channel: &Channel) -> Vec<Option<Glyph>> {
    if printed == read {
        return read.iter().copied().map(Some).collect();
    }
    let edits = channel.align(printed, read).0.into_iter();
    edits
        .flat_map(|edit| {
            std::iter::repeat_n(if let Edit::Read { read, .. } = edit { Some(read) } else { None }, edit.lengths().0)
        })
        .collect()
}

/// The spelling, one glyph away, that best explains how a name was read, and the gain in nats.
fn best_respelling(
    name: &Name,
    readings: &GlyphCounts,
    usage: &Usage,
    program: &ProgramModel,
    habits: &Habits,
) -> Option<(f32, Token)> {
    /// Spellings that fit the marks this much worse are not looked into.
    const HOPELESS: f32 = 25.0;
    /// The most that one glyph makes a spelling the likelier.
    const MOST_BY_SPELLING: f32 = 13.0;
    let (uses, channel) = (name.uses.total() as f32, &habits.channel);
    let withheld = program.cache_of_spelling(name);
    let cost_of = |spelling: &Token| {
        program.cost_of_name(spelling, name, &withheld) + ODDITY * spelling.oddities() * uses.powf(INDEPENDENCE)
    };
    let own_spelling = cost_of(&name.token);
    // A misreading that is never noticed is never counted, so the document's habits can only make one cheaper.
    let usual = &Weights::built_in().channel;
    let cost_of_swap = |read: Glyph, printed: Glyph| {
        let usual = usual.swaps.get(read, printed);
        // Only the names themselves show a wrong case, so such a habit would be evidence for itself.
        let is_case = read.eq_ignore_ascii_case(&printed);
        let cost = if is_case { usual } else { channel.swaps.get(read, printed).min(usual + UNNOTICED) };
        let is_unseen = is_case && habits.are_of_pages;
        cost * (1.0
            - habits.shares.get(read, printed).max(f32::from(is_unseen) * habits.absences[usize::from(printed)]))
    };
    let independence = |read: Glyph, printed: Glyph| {
        if read.eq_ignore_ascii_case(&printed) { INDEPENDENCE_OF_CASE } else { INDEPENDENCE }
    };
    let remoteness = |twin: &Token| {
        let (own, twin) = (&usage.places[&name.token.id], usage.places.get(&twin.id).map_or(&[][..], Vec::as_slice));
        let is_remote = |&&line: &&usize| {
            twin.get(twin.partition_point(|&other| other + NEAR_LINES < line))
                .is_none_or(|&other| other > line + NEAR_LINES)
        };
        own.iter().filter(is_remote).count() as f32 / own.len() as f32
    };
    // `each` is what one case of the misreading costs in this document.
    let gain_of = |token: &Token, misreading: f32, each: f32| {
        let twin = program.lexicon.uses(token);
        if twin.total() == 0 {
            return own_spelling - cost_of(token) - misreading;
        }
        let (others, all) = (twin.total() as f32, uses + twin.total() as f32);
        let pooling = uses * (all / uses).ln() + others * (all / others).ln();
        // A misreading that the document is seen to make often can be charged for case by case, and paid back in full.
        let as_habit =
            if each < HABITUAL && others >= uses { pooling * POOLING_OF_HABITS - uses * each } else { f32::MIN };
        let lacks = |uses: Uses| [uses.sets == 0, uses.reads == 0, token.class.is_array() && uses.definitions == 0];
        let completes = !program.is_part && lacks(name.uses) != lacks(twin);
        let pair = [name.token.id.min(token.id), name.token.id.max(token.id)];
        let clashes = (name.uses.definitions > 0 && twin.definitions > 0) || usage.contrasts.contains(&pair);
        own_spelling + (pooling.min(MOST_POOLING) - misreading).max(as_habit) + COMPLETION * f32::from(completes)
            - CLASH * f32::from(clashes)
            - RELUCTANCE_TO_MERGE
            - if name.is_attested() {
                (SELF_SUFFICIENCY + REMOTENESS * remoteness(token))
                    * if token.free_glyphs().len() > 3 { SELF_SUFFICIENCY_IF_LONG } else { 1.0 }
            } else {
                0.0
            }
            + FELLOW_SHADOW * usage.shadows_like(&name.token, token).min(MOST_FELLOWS) as f32
    };
    let glyphs = &name.token.glyphs;
    let mut spellings: Vec<(f32, Token)> = Vec::new();
    for (place, counts) in readings.iter().enumerate().filter(|(_, counts)| !counts.is_empty()) {
        let fit = |printed: Glyph| {
            counts
                .iter()
                .map(|(&read, count)| cost_of_swap(read, printed) * count.powf(independence(read, printed)))
                .sum::<f32>()
        };
        let own_fit = fit(glyphs[place]);
        let mut offer = |glyphs: &[Glyph], misreading: f32, each: f32| {
            let token = (misreading < HOPELESS || each < HABITUAL).then(|| respelt(&name.token, glyphs)).flatten();
            let is_worth_pricing =
                |token: &Token| misreading < MOST_BY_SPELLING || program.lexicon.uses(token).total() > 0;
            spellings.extend(token.filter(is_worth_pricing).map(|token| (gain_of(&token, misreading, each), token)));
        };
        for glyph in
            glyph::PRINTED.filter(|&glyph| glyph != glyphs[place] && (is_name_byte(glyph) || b"%$".contains(&glyph)))
        {
            let each = if glyph.eq_ignore_ascii_case(&glyphs[place]) {
                NEVER
            } else {
                channel.swaps.get(glyphs[place], glyph)
            };
            offer(&[&glyphs[..place], &[glyph], &glyphs[place + 1..]].concat(), fit(glyph) - own_fit, each);
        }
        // The glyph may be a second reading of its neighbour, as in `FLS$`.
        let neighbours = [place.wrapping_sub(1), place + 1].into_iter().filter_map(|other| glyphs.get(other));
        if let Some(each) =
            neighbours.map(|&printed| channel.doubles.get(glyphs[place], printed)).min_by(f32::total_cmp)
        {
            let misreading = each * uses.powf(INDEPENDENCE) + RELUCTANCE_TO_SHORTEN;
            offer(&[&glyphs[..place], &glyphs[place + 1..]].concat(), misreading, each);
        }
    }
    spellings.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))
}

/// A name spelt otherwise, if that is still a name.
fn respelt(name: &Token, glyphs: &[Glyph]) -> Option<Token> {
    if name.class.is_routine() {
        return glyphs.iter().all(|&glyph| is_name_byte(glyph)).then(|| Token::new(name.class, glyphs));
    }
    let token = split::first_token(glyphs, &ParseState::default());
    let is_alike = token.class.is_variable() && token.class.is_array() == name.class.is_array();
    // Whether a name is a string's is for the lines that use it to say, but none of them can be the first to say so.
    let loses_dollar = matches!(name.class, Class::STRING_VARIABLE | Class::STRING_ARRAY) && token.class != name.class;
    (is_alike && !loses_dollar && token.glyphs[..] == *glyphs).then_some(token)
}
