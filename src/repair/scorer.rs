//! How likely a token is in its place in one line, given the rest of the program.

use rustc_hash::FxHashMap;

use super::knob;
use super::lexicon::{Lexicon, Uses};
use super::memory::{Odds, Predictor, cost_of};
use super::questions;
use super::situation::{Role, Situation};
use super::token::{Class, Token};
use crate::language::token;

/// The chance of each class when nothing is known.
const ANY_CLASS: f32 = 1.0 / 230.0;

pub struct Scorer<'a> {
    pub predictor: Predictor<'a>,
    pub lexicon: &'a Lexicon,
    /// The uses in the line's present reading, which the lexicon includes.
    pub own: FxHashMap<u32, Uses>,
    /// How much each name is used in the lines round about, the nearest counting most.
    pub nearby: FxHashMap<u32, f32>,
    /// The same, summed by class.
    pub nearby_totals: FxHashMap<u8, f32>,
    /// In order.
    pub line_numbers: &'a [u16],
    /// The place of this line among them.
    pub line_place: usize,
    /// What it costs for a name never to be set.
    pub unset: f32,
}

/// What can be said of a token before its place is known.
#[derive(Clone, Copy, Default)]
pub struct Standing {
    /// Among tokens of its class.
    chance: f32,
    /// The same, as the number of a line.
    chance_as_line: f32,
    /// What is added to its cost where it is read, set and defined.
    read: f32,
    set: f32,
    defined: f32,
    pub arity: Option<u8>,
}

impl Standing {
    /// Roughly the least that it can add to the cost of its class.
    pub fn least_cost(&self) -> f32 {
        self.read.min(self.set)
    }
}

impl<'a> Scorer<'a> {
    /// `spelling` is the cost of its free glyphs, if that is to hand.
    pub fn standing(&self, token: &Token, spelling: Option<f32>) -> Standing {
        let spell = || {
            let script = questions::script_of(token.class);
            spelling.unwrap_or_else(|| self.predictor.cost_of_spelling(script, token.free_glyphs()))
        };
        if token.class.is_name() {
            let known = self.lexicon.names.get(&token.id).and_then(|name| name.spelling);
            return self.standing_of_name(token, known.unwrap_or_else(spell));
        }
        if token.class.is_constant() {
            let spelt = (-spell()).exp();
            let chance = self.predictor.odds(&questions::constant(token.class)).chance(token.into(), spelt);
            return Standing { chance, chance_as_line: self.chance_as_line(token, spelt), ..Standing::default() };
        }
        let cost = if token.class.is_mnemonic() {
            self.predictor.cost_of_answer(&questions::mnemonic_case(), token.glyphs[0].is_ascii_lowercase())
        } else {
            // LIST never abbreviates, though people do.
            let is_abbreviated = token.class.keyword().is_some() && token.glyphs.ends_with(b".");
            if is_abbreviated { 5.0 } else { 0.0 }
        };
        Standing { read: cost, set: cost, defined: cost, ..Standing::default() }
    }

    /// A name is paid for once, and its uses share the bill. So a spelling that a scan repeats a few times still
    /// gives way to a well-used twin.
    fn standing_of_name(&self, token: &Token, spelling: f32) -> Standing {
        let own = self.own.get(&token.id).copied().unwrap_or_default();
        let all = self.lexicon.uses(token);
        let elsewhere = all.less(own);
        let sharers = (elsewhere.total() + own.total().max(1)) as f32;
        let share = (spelling * knob(17, 1.0) - knob(18, 2.0)) / sharers;
        let in_program = sharers / (self.lexicon.total_like(token) as f32 + knob(19, 6.0));
        let nearby = self.nearby.get(&token.id).copied().unwrap_or(0.0);
        let nearby_total = self.nearby_totals.get(&token.class.0).copied().unwrap_or(0.0);
        let prior = knob(20, 1.0) * nearby_total + 2.0;
        let chance = (nearby + prior * in_program) / (nearby_total + prior);

        let is_set = elsewhere.sets > 0 || (own.sets > 0 && own.total() > 1);
        let is_read = elsewhere.reads > 0 || (own.reads > 0 && own.total() > 1);
        let unset = if token.is_resident() { self.unset * knob(21, 0.6) } else { self.unset };
        let unread = if token.is_resident() { 0.5 } else { knob(22, 2.0) };
        let read = match (is_set, is_read) {
            (false, _) => unset * (knob(23, 0.5) + (1.0 - knob(23, 0.5)) / sharers),
            (true, false) => -unread,
            (true, true) => 0.0,
        };
        let set = match (is_set, is_read) {
            (_, false) => unread / sharers,
            (false, true) => -unset * knob(24, 0.7),
            (true, true) => 0.0,
        };
        let again = if elsewhere.definitions > 0 { knob(25, 5.0) } else { 0.0 };
        let arity = self.lexicon.arity(token);
        Standing {
            chance,
            chance_as_line: 0.0,
            read: share + read,
            set: share + set,
            defined: share + set + again,
            arity,
        }
    }

    fn chance_as_line(&self, token: &Token, spelt: f32) -> f32 {
        /// Half of all jumps stay within this many lines.
        const NEAR: usize = 12;
        let Some(place) = token.value().and_then(|value| self.line_numbers.binary_search(&value).ok()) else {
            return spelt * (-self.unset * 0.6).exp();
        };
        let near = if place.abs_diff(self.line_place) <= NEAR { 0.25 / NEAR as f32 } else { 0.0 };
        near + 0.5 / self.line_numbers.len() as f32
    }

    pub fn outlook(&self, situation: &Situation) -> Outlook<'a> {
        Outlook { odds: self.predictor.odds(&questions::class(situation)), costs: [f32::NAN; 256] }
    }

    /// The cost of a token beyond that of its class.
    pub fn cost_of_word(&self, situation: &Situation, token: &Token, standing: &Standing) -> f32 {
        if !token.class.is_name() && !token.class.is_constant() {
            return standing.read;
        }
        let is_line = token.class == Class::NUMBER && situation.wants_line_number();
        let base = if is_line { standing.chance_as_line } else { standing.chance };
        let mut chance = self.predictor.odds(&questions::word(situation, token.class)).chance(token.into(), base);
        let open_loop = situation.carry.loops[0];
        if situation.role == Role::Target && situation.statement().0 == token::NEXT && open_loop != 0 {
            const USUALLY: f32 = 0.95;
            chance = chance * (1.0 - USUALLY) + if token.id == open_loop { USUALLY } else { 0.0 };
        }
        let usage = match situation.sets() {
            true if situation.defines() => standing.defined,
            true => standing.set,
            false => standing.read,
        };
        (cost_of(chance) + usage).max(0.0)
    }

    pub fn cost_of_gap(&self, situation: &Situation, next: Class, has_gap: bool) -> f32 {
        /// How often OCR adds a space between tokens, and loses one.
        const ADDED: f32 = 0.06;
        const LOST: f32 = 0.04;
        let printed = self.predictor.chance_of_yes(&questions::gap(situation, next));
        let seen = printed * (1.0 - LOST) + (1.0 - printed) * ADDED;
        cost_of(if has_gap { seen } else { 1.0 - seen }) * knob(26, 1.0)
    }
}

/// The cost of each class of token in one situation.
pub struct Outlook<'a> {
    odds: Odds<'a>,
    costs: [f32; 256],
}

impl Outlook<'_> {
    pub fn cost(&mut self, class: Class) -> f32 {
        let cost = &mut self.costs[usize::from(class.0)];
        if cost.is_nan() {
            // Authors make mistakes and other machines have other rules, so nothing is ruled out.
            *cost = cost_of(self.odds.chance(class.0.into(), ANY_CLASS)).min(knob(27, 17.0));
        }
        *cost
    }
}
