//! Reconsiders the spelling of each name in all its uses at once.
//!
//! OCR tends to misread a word the same way each time. No one line can then put it right, as the others outvote it.

use rustc_hash::FxHashMap;

use super::channel::{Channel, Edit};
use super::context::Line;
use super::glyph::{self, Glyph};
use super::knowledge::{Knowledge, LONGEST_LINE};
use super::lexicon::Name;
use super::situation::Situation;
use super::syntax::is_sound;
use super::token::{Class, Token};
use super::weights::Weights;
use super::{observed, split};
use crate::language::is_name_byte;

/// Misreadings of one word are not independent: their number is raised to this power.
const INDEPENDENCE: f32 = 0.55;
/// How much dearer than usual a misreading may be taken to be.
const UNNOTICED: f32 = 0.5;
const LEAST_GAIN: f32 = 1.0;
/// The most that two names gain just by becoming one.
const MOST_POOLING: f32 = 4.0;
/// What they gain if one is set and the other not, or one is read and the other not.
const COMPLETION: f32 = 4.0;
/// What they lose if both are defined.
const CLASH: f32 = 12.0;
/// What they lose if the one is both set and read, and what more if it is nowhere near the other.
const SELF_SUFFICIENCY: f32 = 1.5;
const REMOTENESS: f32 = 5.0;
const NEAR_LINES: usize = 12;
const RELUCTANCE_TO_MERGE: f32 = 3.0;

/// For each glyph of a name, how often it was read as each glyph.
type Readings = Vec<FxHashMap<Glyph, f32>>;

pub struct Respelling {
    /// The new text of each line that has a name which would be better spelt otherwise.
    pub changes: Vec<(usize, String)>,
    /// For each name, by id, how close the choice of its spelling was, from 0 to 1.
    pub nearness: FxHashMap<u32, f32>,
}
pub fn respell(lines: &[Line], knowledge: &Knowledge, channel: &Channel) -> Respelling {
    let open = || lines.iter().enumerate().filter(|(_, line)| !line.is_settled && line.scanned.len() <= LONGEST_LINE);
    let mut places: FxHashMap<u32, Vec<usize>> = FxHashMap::default();
    let mut seen: FxHashMap<u32, Readings> = FxHashMap::default();
    for (index, line) in open() {
        let read = read_as(&observed::glyphs(line.text()), &observed::glyphs(&line.scanned), channel);
        for (start, name) in knowledge.views[index].split.names_with_places() {
            places.entry(name.id).or_default().push(index);
            let readings = seen.entry(name.id).or_insert_with(|| vec![FxHashMap::default(); name.glyphs.len()]);
            for (counts, &read) in readings.iter_mut().zip(&read[start..]) {
                read.into_iter().for_each(|read| *counts.entry(read).or_default() += 1.0);
            }
        }
    }
    let mut moves: Vec<(f32, u32, Token)> = Vec::new();
    for (id, readings) in &seen {
        let name = &knowledge.lexicon.names[id];
        moves.extend(
            best_respelling(name, readings, &places, knowledge, channel).map(|(gain, token)| (gain, *id, token)),
        );
    }
    moves.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    let mut new_names: FxHashMap<u32, Token> = FxHashMap::default();
    let mut kept = rustc_hash::FxHashSet::default();
    let mut nearness: FxHashMap<u32, f32> = FxHashMap::default();
    for (gain, id, token) in moves {
        let mends = |&index: &usize| {
            let text = rewrite(lines, knowledge, index, |other| (other == id).then_some(&token));
            i32::from(is_sound(&text)) - i32::from(knowledge.views[index].is_sound)
        };
        if token.class != knowledge.lexicon.names[&id].token.class && places[&id].iter().map(mends).sum::<i32>() < 0 {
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
    let rewritten = open().map(|(index, _)| (index, rewrite(lines, knowledge, index, |id| new_names.get(&id))));
    Respelling { changes: rewritten.filter(|(index, text)| text != lines[*index].text()).collect(), nearness }
}

/// A line with some names replaced by others of the same length.
fn rewrite<'a>(
    lines: &[Line],
    knowledge: &Knowledge,
    index: usize,
    new_name: impl Fn(u32) -> Option<&'a Token>,
) -> String {
    let mut text = lines[index].text().to_owned();
    let marks = observed::marks(&text);
    let names: Vec<_> = knowledge.views[index].split.names_with_places().collect();
    for (start, new) in names.into_iter().rev().filter_map(|(start, name)| Some((start, new_name(name.id)?))) {
        text.replace_range(marks[start].span().start..marks[start + new.glyphs.len() - 1].end, &new.text());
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
    readings: &Readings,
    places: &FxHashMap<u32, Vec<usize>>,
    knowledge: &Knowledge,
    channel: &Channel,
) -> Option<(f32, Token)> {
    /// Spellings that fit the marks this much worse are not looked into.
    const HOPELESS: f32 = 25.0;
    let uses = name.uses.total() as f32;
    let withheld = knowledge.memory_of_spelling(name);
    let cost_of = |spelling: &Token| {
        knowledge.cost_of_name(spelling, name, &withheld) + spelling.oddity() * uses.powf(INDEPENDENCE)
    };
    let own_spelling = cost_of(&name.token);
    // A misreading that is never noticed is never counted, so the document's habits can only make one cheaper.
    let usual = &Weights::built_in().channel;
    let cost_of_swap = |read: Glyph, printed: Glyph| {
        let usual = usual.swaps.get(read, printed);
        // Only the names themselves show a wrong case, so such a habit would be evidence for itself.
        if read.eq_ignore_ascii_case(&printed) {
            usual
        } else {
            channel.swaps.get(read, printed).min(usual + UNNOTICED)
        }
    };
    let remoteness = |twin: &Token| {
        let (own, twin) = (&places[&name.token.id], places.get(&twin.id).map_or(&[][..], Vec::as_slice));
        let is_remote = |&&line: &&usize| {
            twin.get(twin.partition_point(|&other| other + NEAR_LINES < line))
                .is_none_or(|&other| other > line + NEAR_LINES)
        };
        own.iter().filter(is_remote).count() as f32 / own.len() as f32
    };
    let mut best: Option<(f32, Token)> = None;
    for (place, counts) in readings.iter().enumerate().filter(|(_, counts)| !counts.is_empty()) {
        let fit = |printed: Glyph| {
            counts.iter().map(|(&read, count)| cost_of_swap(read, printed) * count.powf(INDEPENDENCE)).sum::<f32>()
        };
        let own_fit = fit(name.token.glyphs[place]);
        for glyph in glyph::PRINTED
            .filter(|&glyph| glyph != name.token.glyphs[place] && (is_name_byte(glyph) || b"%$".contains(&glyph)))
        {
            let misreading = fit(glyph) - own_fit;
            let Some(token) = (misreading < HOPELESS).then(|| with_glyph(&name.token, place, glyph)).flatten() else {
                continue;
            };
            let twin = knowledge.lexicon.uses(&token);
            let gain = if twin.total() == 0 {
                own_spelling - cost_of(&token)
            } else {
                let (others, all) = (twin.total() as f32, uses + twin.total() as f32);
                let pooling = uses * (all / uses).ln() + others * (all / others).ln();
                let completes =
                    (name.uses.sets == 0) != (twin.sets == 0) || (name.uses.reads == 0) != (twin.reads == 0);
                let clashes = name.uses.definitions > 0 && twin.definitions > 0;
                own_spelling + pooling.min(MOST_POOLING) + COMPLETION * f32::from(completes)
                    - CLASH * f32::from(clashes)
                    - RELUCTANCE_TO_MERGE
                    - if name.is_attested() { SELF_SUFFICIENCY + REMOTENESS * remoteness(&token) } else { 0.0 }
            } - misreading;
            if gain > best.as_ref().map_or(f32::MIN, |best| best.0) {
                best = Some((gain, token));
            }
        }
    }
    best
}

/// A name with one glyph changed, if that is still a name.
fn with_glyph(name: &Token, place: usize, glyph: Glyph) -> Option<Token> {
    let mut glyphs = name.glyphs.clone();
    glyphs[place] = glyph;
    if name.class.is_routine() {
        return is_name_byte(glyph).then(|| Token::new(name.class, &glyphs));
    }
    let token = split::first_token(&glyphs, &Situation::default());
    let is_alike = token.class.is_variable() && token.class.is_array() == name.class.is_array();
    // Whether a name is a string's is for the lines that use it to say, but none of them can be the first to say so.
    let loses_dollar = matches!(name.class, Class::STRING_VARIABLE | Class::STRING_ARRAY) && token.class != name.class;
    (is_alike && !loses_dollar && token.glyphs == glyphs).then_some(token)
}
