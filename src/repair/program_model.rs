//! What a program's lines, as they are now read, say about each other.

use rustc_hash::FxHashMap;

use super::cache_model::{CacheModel, Predictor};
use super::context::NoisyLine;
use super::features::Observer;
use super::lexicon::{self, Lexicon, Name};
use super::parse_state::{Carry, Script};
use super::scorer::Scorer;
use super::search::Neighbours;
use super::split::{Placed, Split};
use super::token::{Class, Token};
use super::weights::Weights;
use super::{plausibility, syntax};
use crate::language::token;

/// The most that the spelling of a name costs when it is resident, or one step from another.
const SIBLING_SPELLING: f32 = 4.0;
/// What a spelling costs that is the one missing from a numbered family, such as `x1` beside `x2`.
const MISSING_SIBLING: f32 = -1.5;
const MOST_INCOMPLETE: f32 = 0.8;

/// A line longer than this, in bytes, is far beyond the machine's limit, and is left as it is.
pub const LONGEST_LINE: usize = 1000;

pub struct AnalysedLine {
    pub split: Split,
    pub is_sound: bool,
    /// Whether it is assembler, if it is sound only as the one or the other.
    is_assembler: Option<bool>,
    /// Its tokens are in the cache.
    is_cached: bool,
}

impl AnalysedLine {
    fn new(text: &str, mut entry: Carry) -> Self {
        let text = if text.len() > LONGEST_LINE { "" } else { text };
        let [as_basic, as_assembler] = [false, true].map(|in_assembler| syntax::fault(text, in_assembler).is_none());
        let is_assembler = (as_basic != as_assembler).then_some(as_assembler);
        entry.in_assembler = is_assembler.unwrap_or(entry.in_assembler);
        let mut split = Split::new(text, entry);
        if split.tokens[0].token.class.0 == token::DEF {
            split = Split::new(text, Carry::default());
        }
        Self { split, is_sound: as_basic || as_assembler, is_assembler, is_cached: false }
    }
}

pub struct ProgramModel {
    pub views: Vec<AnalysedLine>,
    pub lexicon: Lexicon,
    cache: CacheModel,
    /// In order.
    pub line_numbers: Vec<u16>,
    /// From 0 for a whole program to 1 for a fragment, in which a name that is never set means nothing.
    pub incompleteness: f32,
    /// The lines are plainly only a part of their program.
    pub is_part: bool,
    reads_only_numbers: bool,
}

/// Whether lines start where no program would, or jump beyond their ends more often than misreading explains.
fn is_cut(views: &[AnalysedLine], line_numbers: &[u16]) -> bool {
    const HIGHEST_START: u16 = 100;
    const JUMPS_FOR_EACH_MISREAD: usize = 6;
    let (Some(&first), Some(&last)) = (line_numbers.first(), line_numbers.last()) else { return false };
    let steps = views.iter().filter(|view| view.is_sound).flat_map(|view| view.split.steps(|_| None));
    let jumps = steps.filter(|(parse_state, _)| parse_state.wants_line_number());
    let targets: Vec<u16> = jumps.filter_map(|(_, placed)| placed.token.value()).collect();
    let beyond = targets.iter().filter(|target| !(first..=last).contains(target)).count();
    (first > HIGHEST_START && !first.is_multiple_of(1000))
        || (beyond > 1 && beyond * JUMPS_FOR_EACH_MISREAD >= targets.len())
}

impl ProgramModel {
    /// The lines' tokens and names, with nothing yet in the cache.
    pub fn bare(lines: &[NoisyLine]) -> Self {
        let mut views: Vec<AnalysedLine> = Vec::with_capacity(lines.len());
        let mut lexicon = Lexicon::default();
        for line in lines {
            let view = AnalysedLine::new(line.text(), views.last().map_or(Carry::default(), |view| view.split.exit));
            lexicon.add(&view.split);
            views.push(view);
        }
        let mut line_numbers: Vec<u16> = lines.iter().filter_map(|line| line.number).collect();
        line_numbers.sort_unstable();
        let incompleteness = ((lexicon.share_unset() - 0.1) * 2.0).clamp(0.0, MOST_INCOMPLETE);
        let is_cut = is_cut(&views, &line_numbers);
        let is_part = is_cut || incompleteness > MOST_INCOMPLETE / 2.0;
        let incompleteness = if is_cut { MOST_INCOMPLETE } else { incompleteness };
        let has_read =
            |view: &&AnalysedLine| view.split.tokens.iter().any(|placed| placed.token.class.0 == token::READ);
        let targets = views.iter().filter(has_read).flat_map(|view| view.split.steps(|_| None));
        let targets = targets.filter(|(parse_state, placed)| parse_state.statement().0 == token::READ && placed.sets);
        let may_be_text = |name: &Token| name.glyphs.iter().any(|glyph| b"$S".contains(glyph));
        let reads_only_numbers = targets.map(|(_, placed)| !may_be_text(&placed.token)).min().unwrap_or(false);
        Self { views, lexicon, cache: CacheModel::default(), line_numbers, incompleteness, is_part, reads_only_numbers }
    }

    pub fn new(lines: &[NoisyLine]) -> Self {
        let mut program = Self::bare(lines);
        let mut cache = CacheModel::default();
        for (index, line) in lines.iter().enumerate() {
            let view = &program.views[index];
            let is_vouched_for = line.reading.is_some()
                || (program.unset_names(&view.split).next().is_none()
                    && view.split.tokens.iter().all(|placed| placed.token.class != Class::LETTER));
            if view.is_sound && is_vouched_for && !plausibility::has_meaningless_sign(&view.split) {
                program.observe_line(&view.split, &mut cache);
                program.views[index].is_cached = true;
            }
        }
        program.cache = cache;
        program.learn_spellings();
        program
    }

    fn observe_line(&self, split: &Split, cache: &mut CacheModel) {
        split
            .steps(|name| self.lexicon.arity(name))
            .for_each(|(parse_state, placed)| cache.observe_token(&parse_state, placed));
    }

    /// Learns the author's way with names from those that are well attested, and prices each name by the others.
    fn learn_spellings(&mut self) {
        for name in self.lexicon.names.values().filter(|name| name.is_attested()) {
            self.cache.observe_spelling(Script::Name, name.token.free_glyphs());
        }
        let price = |name: &Name| (name.token.id, self.cost_of_name(&name.token, name, &self.cache_of_spelling(name)));
        for (id, cost) in self.lexicon.names.values().map(price).collect::<Vec<_>>() {
            self.lexicon.names.entry(id).and_modify(|name| name.spelling = Some(cost));
        }
    }

    /// The part of the cache that a name's spelling put there.
    pub fn cache_of_spelling(&self, name: &Name) -> CacheModel {
        let mut cache = CacheModel::default();
        if name.is_attested() {
            cache.observe_spelling(Script::Name, name.token.free_glyphs());
        }
        cache
    }

    /// The cost of a spelling for a name, given all the others. Names come in families, such as `topx` and `topy`.
    pub fn cost_of_name(&self, spelling: &Token, name: &Name, withheld: &CacheModel) -> f32 {
        let predictor = Predictor { weights: Weights::built_in(), cache: &self.cache, withheld };
        let cost = predictor.cost_of_spelling(Script::Name, spelling.free_glyphs());
        let is_known = |(place, step): (usize, i8)| {
            let mut glyphs = spelling.glyphs.clone();
            glyphs[place] = glyphs[place].wrapping_add_signed(step);
            let sibling = Token::new(spelling.class, &glyphs);
            sibling.id != name.token.id && self.lexicon.uses(&sibling).sets > 0
        };
        let places = (0..spelling.glyphs.len()).filter(
            |&place| matches!(spelling.glyphs[place].to_ascii_lowercase(), b'0'..=b'9' | b'i' | b'j' | b'x'..=b'z'),
        );
        let has_sibling =
            spelling.free_glyphs().len() > 1 && places.flat_map(|place| [(place, -1), (place, 1)]).any(is_known);
        let fills_gap = |place: usize| matches!(spelling.glyphs[place], b'1'..=b'8') && is_known((place, 1));
        if spelling.free_glyphs().len() > 1 && (0..spelling.glyphs.len()).any(fills_gap) {
            return MISSING_SIBLING;
        }
        if has_sibling || spelling.is_resident() { cost.min(SIBLING_SPELLING) } else { cost }
    }

    /// Takes a new reading of a line into the lexicon, and passes on what it carries. The cache stays as it was.
    pub fn revise(&mut self, index: usize, text: &str) {
        let view = AnalysedLine::new(text, self.neighbours(index).entry);
        self.lexicon.remove(&self.views[index].split);
        self.lexicon.add(&view.split);
        self.views[index] = view;
    }

    /// The names that a line reads and nothing sets.
    pub fn unset_names<'a>(&'a self, split: &'a Split) -> impl Iterator<Item = &'a Token> {
        let is_set_here = |name: &Token| split.names().any(|placed| placed.sets && placed.token.id == name.id);
        let read = split.names().filter(|placed| !placed.sets).map(|placed| &placed.token);
        read.filter(move |name| self.lexicon.uses(name).sets == 0 && !is_set_here(name))
    }

    pub fn neighbours(&self, index: usize) -> Neighbours {
        const LOOKAHEAD: usize = 4;
        let entry = index.checked_sub(1).map_or(Carry::default(), |before| self.views[before].split.exit);
        let later = self.views[index + 1..].iter().take(LOOKAHEAD).take_while(|view| view.is_sound);
        let mut later = later.take_while(|view| view.split.tokens[0].token.class != Class::ENTER_ASSEMBLER);
        Neighbours { entry, next_is_assembler: later.find_map(|view| view.is_assembler) }
    }

    /// The part of the cache that a line put there, and must not be judged by.
    pub fn cache_of(&self, index: usize) -> CacheModel {
        let mut cache = CacheModel::default();
        if self.views[index].is_cached {
            self.observe_line(&self.views[index].split, &mut cache);
        }
        cache
    }

    pub fn scorer<'a>(&'a self, index: usize, number: Option<u16>, withheld: &'a CacheModel) -> Scorer<'a> {
        const REACH: usize = 8;
        let mut nearby: FxHashMap<u32, f32> = FxHashMap::default();
        let mut nearby_totals: FxHashMap<u8, f32> = FxHashMap::default();
        for other in index.saturating_sub(REACH)..self.views.len().min(index + REACH + 1) {
            let names = || self.views[other].split.names().map(|placed| &placed.token);
            let weight = 2.0 / (1 + other.abs_diff(index)) as f32;
            for name in names() {
                // A line speaks for a name of its own only where it has that name again.
                let uses =
                    if other == index { names().filter(|same| same.id == name.id).count() as f32 } else { f32::MAX };
                let weight = weight * (1.0 - 1.0 / uses);
                *nearby.entry(name.id).or_default() += weight;
                *nearby_totals.entry(name.class.0).or_default() += weight;
            }
        }
        Scorer {
            predictor: Predictor { weights: Weights::built_in(), cache: &self.cache, withheld },
            lexicon: &self.lexicon,
            own: lexicon::uses_in(&self.views[index].split),
            nearby,
            nearby_totals,
            line_numbers: &self.line_numbers,
            line_place: self.line_numbers.partition_point(|&other| Some(other) < number),
            wholeness: 1.0 - self.incompleteness,
            reluctance: 1.0,
            memo: Default::default(),
            numeric_data: self.numeric_share(index).powi(3),
            data_has_hex: self.data_has_hex(index),
        }
    }

    /// Whether the DATA round about has hex digits among the decimal ones.
    fn data_has_hex(&self, index: usize) -> bool {
        const REACH: usize = 4;
        const ENOUGH: usize = 3;
        let around = &self.views[index.saturating_sub(REACH)..self.views.len().min(index + REACH + 1)];
        let data = around.iter().map(|view| &view.split.tokens).filter(|tokens| tokens[0].token.class.0 == token::DATA);
        let is_hex = |pair: &&[Placed]| {
            matches!((&pair[0].token.glyphs[..], &pair[1].token.glyphs[..]), ([b'0'..=b'9' | b'&'], [b'A'..=b'F']))
        };
        data.flat_map(|tokens| tokens.windows(2)).filter(is_hex).count() >= ENOUGH
    }

    /// How much of a line's DATA is numbers, or all of it if the program reads nothing else.
    fn numeric_share(&self, index: usize) -> f32 {
        if self.reads_only_numbers {
            return 1.0;
        }
        let data = self.views[index].split.tokens.iter().filter(|placed| placed.token.class == Class::LETTER);
        let is_numeric = |placed: &&Placed| matches!(placed.token.glyphs[..], [b'0'..=b'9' | b',' | b'-' | b'O']);
        data.clone().filter(is_numeric).count() as f32 / (data.count() as f32).max(1.0)
    }

    /// How many more of the lines of DATA around agree on a number of items than have as many as this one.
    pub fn oddness_of_shape(&self, index: usize, split: &Split) -> f32 {
        const REACH: usize = 2;
        let items = |split: &Split| {
            let commas = split.tokens.iter().filter(|placed| placed.token.glyphs[..] == *b",").count();
            (split.tokens[0].token.class.0 == token::DATA).then_some(commas + 1)
        };
        let Some(own) = items(split) else { return 0.0 };
        let around =
            (index.saturating_sub(REACH)..self.views.len().min(index + REACH + 1)).filter(|&other| other != index);
        let counts: Vec<usize> = around.filter_map(|other| items(&self.views[other].split)).collect();
        let agreeing = |count: usize| counts.iter().filter(|&&other| other == count).count();
        let most = counts.iter().map(|&count| agreeing(count)).max().unwrap_or(0);
        (most - agreeing(own)) as f32
    }
}
