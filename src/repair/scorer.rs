//! How likely a token is in its place in one line, given the rest of the program.

use std::cell::RefCell;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::cache_model::{Odds, Predictor, cost_of};
use super::costs::Cost;
use super::features;
use super::glyph::Glyph;
use super::group::Group;
use super::lexicon::{Lexicon, Uses};
use super::parse_state::{Frame, Kind, Letters, ParseState, Role};
use super::token::{Class, Token};
use crate::language::keywords::{Usage, flag};
use crate::language::token;

/// Added to the uses of each class of name, for the names yet to come.
const UNSEEN_USES: f32 = 6.0;
const DEAREST_CLASS: f32 = 17.0;
/// The least chance of a class that owes nothing to its place, and of a group where the grammar always allows it.
const RAREST_CLASS: f32 = 0.005;
const RAREST_GROUP: f32 = 0.005;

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
    /// From 1 for a whole program to 0 for a fragment, in which a name that is never set means nothing.
    pub wholeness: f32,
    /// From 0 to 1: how surely DATA here has nothing but numbers.
    pub numeric_data: f32,
    pub data_has_hex: bool,
    /// The share of its reluctance to change a token that the search is to show.
    pub reluctance: f32,
    pub memo: RefCell<Memo>,
}

/// Costs that the search asks for again and again.
#[derive(Default)]
pub struct Memo {
    glyphs: FxHashMap<(Letters, u16, Option<Glyph>), f32>,
    classes: FxHashMap<(u8, Class), f32>,
    gaps: FxHashMap<(Class, Class, bool), f32>,
}

/// What can be said of a token before its place is known.
#[derive(Clone, Copy, Default)]
pub struct TokenPrior {
    /// Among tokens of its class.
    chance: f32,
    /// The same, as the number of a line.
    chance_as_line: f32,
    /// The same, if all constants of a length were equally likely.
    flat: f32,
    /// What is added to its cost where it is read, set and defined.
    read: f32,
    set: f32,
    defined: f32,
    /// Where it counts a loop, and so need not be read.
    counter: f32,
    pub arity: Option<u8>,
}

impl TokenPrior {
    /// Roughly the least that it can add to the cost of its class.
    pub fn least_cost(&self) -> f32 {
        self.read.min(self.set).min(self.counter)
    }
}

impl<'a> Scorer<'a> {
    /// `spelling` is the cost of its free glyphs, if that is to hand.
    pub fn prior(&self, token: &Token, spelling: Option<f32>) -> TokenPrior {
        let spell = || {
            let script = features::script_of(token.class);
            spelling.unwrap_or_else(|| self.predictor.cost_of_spelling(script, token.free_glyphs()))
        };
        if token.class.is_name() {
            let known = self.lexicon.names.get(&token.id).and_then(|name| name.spelling);
            return self.prior_of_name(token, known.unwrap_or_else(spell));
        }
        if token.class.is_constant() {
            let spelt = (-spell()).exp();
            let chance = self.predictor.odds(&features::constant(token.class)).chance(token.into(), spelt);
            let flat = flat_chance(token);
            return TokenPrior {
                chance,
                flat,
                chance_as_line: self.chance_as_line(token, spelt),
                ..TokenPrior::default()
            };
        }
        let cost = if token.class.is_mnemonic() {
            let is_small = token.glyphs[0].is_ascii_lowercase();
            Cost::MoreForMnemonicCase.on(self.predictor.cost_of_answer(&features::mnemonic_case(), is_small))
        } else {
            Cost::Abbreviated.when(token.class.keyword().is_some() && token.glyphs.ends_with(b"."))
        };
        TokenPrior { read: cost, set: cost, defined: cost, counter: cost, ..TokenPrior::default() }
    }

    /// A name is paid for once, and its uses share the bill. So a spelling that a scan repeats a few times still
    /// gives way to a well-used twin.
    fn prior_of_name(&self, token: &Token, spelling: f32) -> TokenPrior {
        let own = self.own.get(&token.id).copied().unwrap_or_default();
        let all = self.lexicon.uses(token);
        let elsewhere = all.less(own);
        let sharers = (elsewhere.total() + own.total().max(1)) as f32;
        let share = (spelling + Cost::NewName.weight()) / sharers;
        let in_program = sharers / (self.lexicon.total_like(token) as f32 + UNSEEN_USES);
        let nearby = self.nearby.get(&token.id).copied().unwrap_or(0.0);
        let nearby_total = self.nearby_totals.get(&token.class.0).copied().unwrap_or(0.0);
        let prior = nearby_total + 2.0;
        let chance = (nearby + prior * in_program) / (nearby_total + prior);

        let is_set = elsewhere.sets > 0 || (own.sets > 0 && own.total() > 1);
        let is_read = elsewhere.reads > 0 || (own.reads > 0 && own.total() > 1);
        let unset = if token.is_resident() { Cost::UnsetResident } else { Cost::Unset }.times(self.wholeness);
        let unread = if token.is_resident() { Cost::UnreadResident } else { Cost::Unread }.weight();
        let read = match (is_set, is_read) {
            (false, _) => (unset + unset / sharers) / 2.0,
            (true, false) => -unread,
            (true, true) => 0.0,
        };
        let set = if is_read { 0.0 } else { unread / sharers };
        let again = Cost::DefinedTwice.when(elsewhere.definitions > 0);
        let is_lone_array = token.class.is_array() && elsewhere.total() == 0 && own.total() < 2;
        let share = share + Cost::LoneArray.when(is_lone_array) * self.wholeness;
        let arity = self.lexicon.arity(token);
        TokenPrior {
            chance,
            chance_as_line: 0.0,
            flat: 0.0,
            read: share + read,
            set: share + set,
            defined: share + set + again,
            counter: share,
            arity,
        }
    }

    fn chance_as_line(&self, token: &Token, spelt: f32) -> f32 {
        /// Half of all jumps stay within this many lines.
        const NEAR: usize = 12;
        let Some(place) = token.value().and_then(|value| self.line_numbers.binary_search(&value).ok()) else {
            return spelt * (-Cost::NoSuchLine.times(self.wholeness)).exp();
        };
        let near = if place.abs_diff(self.line_place) <= NEAR { 0.25 / NEAR as f32 } else { 0.0 };
        near + 0.5 / self.line_numbers.len() as f32
    }

    pub fn class_costs(&self, parse_state: &ParseState) -> ClassCosts<'_> {
        let groups = self.predictor.odds(&features::group(parse_state));
        ClassCosts { scorer: self, parse_state: *parse_state, groups, classes: Vec::new(), costs: [f32::NAN; 256] }
    }

    /// The cost of a token beyond that of its class.
    pub fn cost_of_word(&self, parse_state: &ParseState, token: &Token, prior: &TokenPrior) -> f32 {
        let idleness = Cost::IdleArithmetic.when(is_idle(parse_state, token));
        if !token.class.is_name() && !token.class.is_constant() {
            return prior.read + idleness + Cost::ComparisonAsArgument.when(compares_in_argument(parse_state, token));
        }
        let is_line = token.class == Class::NUMBER && parse_state.wants_line_number();
        let base = if is_line { prior.chance_as_line } else { prior.chance };
        let mut chance = self.predictor.odds(&features::word(parse_state, token.class)).chance(token.into(), base);
        if token.class.is_constant() && !is_line {
            let is_code = matches!(parse_state.classes[0].0, token::GCOL | token::MODE | token::PLOT | token::COLOUR);
            chance += (prior.flat - chance)
                * if is_code { Cost::ChanceOfOddCode } else { Cost::ChanceOfOddConstant }.chance();
            if token.is_large() {
                /// Where this share of constants are more than a byte, that is no oddity.
                const COMMON: f32 = 0.1;
                let least =
                    if token.glyphs.contains(&b'.') && parse_state.statement().0 != token::VDU { 1.0 } else { 0.0 };
                chance *= (self.predictor.chance_of_yes(&features::largeness(parse_state)) / COMMON).clamp(least, 1.0);
            }
        }
        if token.class == Class::VARIABLE && !parse_state.sets() && parse_state.carry.loops[0] != 0 {
            let loops = parse_state.carry.loops.iter().filter(|&&id| id != 0);
            let share = f32::from(parse_state.carry.loops.contains(&token.id)) / loops.count() as f32;
            chance += (share - chance)
                * if parse_state.frame().head.is_array() {
                    Cost::ChanceOfCounterInSubscript
                } else {
                    Cost::ChanceOfCounter
                }
                .chance();
        }
        let open_loop = parse_state.carry.loops[0];
        if parse_state.role == Role::Target && parse_state.statement().0 == token::NEXT && open_loop != 0 {
            let otherwise = Cost::ChanceOfOtherNext.chance();
            chance = chance * otherwise + if token.id == open_loop { 1.0 - otherwise } else { 0.0 };
        }
        let is_repeated =
            token.class.is_name() && parse_state.classes[0] == Class::COMMA && parse_state.ids[1] == token.id;
        let choice = cost_of(chance) * (1.0 + Cost::MoreForNames.when(token.class.is_name()));
        let usage = match parse_state.sets() {
            true if parse_state.defines() => prior.defined,
            true if parse_state.classes[0].0 == token::FOR => prior.set.min(prior.counter),
            true => prior.set,
            false => prior.read,
        };
        (choice + usage).max(0.0)
            + Cost::SameArgumentTwice.when(is_repeated && parse_state.frame().head.is_routine())
            + idleness
            + cost_as_address(parse_state, token)
            + cost_as_padding(parse_state, token)
            + Cost::CounterInUse.when(parse_state.classes[0].0 == token::FOR && open_loop == token.id)
            + Cost::FixedSubscript.when(is_fixed_subscript(parse_state, token))
            + Cost::MixedCases.when(mixes_cases(parse_state, token))
            + Cost::AllButDollar.when(is_all_but_dollar(parse_state, token))
    }

    pub fn cost_of_gap(&self, parse_state: &ParseState, next: Class, has_gap: bool) -> f32 {
        /// How often OCR adds a space between tokens, and loses one.
        const ADDED: f32 = 0.06;
        const LOST: f32 = 0.04;
        *self.memo.borrow_mut().gaps.entry((parse_state.classes[0], next, has_gap)).or_insert_with(|| {
            let printed = self.predictor.chance_of_yes(&features::gap(parse_state, next));
            let seen = printed * (1.0 - LOST) + (1.0 - printed) * ADDED;
            cost_of(if has_gap { seen } else { 1.0 - seen })
        })
    }

    /// The cost of each glyph after some letters, or with none, of their ending.
    pub fn speller(&self, letters: Letters, setting: u16) -> impl FnMut(Option<Glyph>) -> f32 {
        let mut speller = None;
        move |next| {
            *self.memo.borrow_mut().glyphs.entry((letters, setting, next)).or_insert_with(|| {
                let speller = speller.get_or_insert_with(|| self.predictor.speller(letters, setting));
                next.map_or_else(|| speller.cost_of_ending(), |glyph| speller.cost_of_glyph(glyph))
            })
        }
    }
}

/// Whether a token parses in its place, but is more often a misreading.
pub fn is_odd(parse_state: &ParseState, token: &Token) -> bool {
    [is_idle, is_fixed_subscript, mixes_cases, compares_in_argument].iter().any(|test| test(parse_state, token))
}

/// Whether a token makes arithmetic that does nothing, such as `1*` or `x-x`.
fn is_idle(parse_state: &ParseState, token: &Token) -> bool {
    static ONE: LazyLock<u32> = LazyLock::new(|| Token::new(Class::NUMBER, b"1").id);
    let [last, before] = parse_state.classes;
    match token.class {
        Class::STAR => parse_state.ids[0] == *ONE && before != Class::MINUS,
        Class::NUMBER => token.id == *ONE && matches!(last, Class::SLASH | Class::POWER),
        Class::VARIABLE => {
            parse_state.ids[1] == token.id
                && matches!(last, Class::MINUS | Class::LESS | Class::GREATER | Class::UNEQUAL)
        }
        _ => false,
    }
}

fn compares_in_argument(parse_state: &ParseState, token: &Token) -> bool {
    let head = parse_state.frame().head;
    let takes_number = head.is_array() || head.keyword().is_some_and(|it| it.usage == Usage::Function);
    token.class == Class::EQUALS && parse_state.depth > 0 && (takes_number || head == Class::RND_OF)
}

/// Whether an array's first subscript starts with a digit, inside a loop whose variable is more likely.
fn is_fixed_subscript(parse_state: &ParseState, token: &Token) -> bool {
    parse_state.carry.loops[0] != 0 && parse_state.classes[0].is_array() && matches!(token.glyphs[..], [b'1'..=b'9'])
}

/// Whether a coordinate follows the one before it in the other case, as in `x,Y`. Small and capital look alike.
fn mixes_cases(parse_state: &ParseState, token: &Token) -> bool {
    let [letter @ (b'y' | b'z' | b'Y' | b'Z'), ref suffix @ ..] = token.glyphs[..] else { return false };
    let other_case =
        if letter.is_ascii_lowercase() { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() };
    parse_state.classes[0] == Class::COMMA
        && parse_state.ids[1] == Token::variable(&[&[other_case - 1], suffix].concat()).id
}

/// Whether an argument of one glyph makes INKEY look like INKEY$.
fn is_all_but_dollar(parse_state: &ParseState, token: &Token) -> bool {
    parse_state.classes[0].0 == token::INKEY && matches!(token.glyphs[..], [b'S' | b's' | b'8'])
}

/// Zeros fill out a VDU 19, and a VDU 23 that defines no character.
fn cost_as_padding(parse_state: &ParseState, token: &Token) -> f32 {
    static ZERO: LazyLock<u32> = LazyLock::new(|| Token::new(Class::NUMBER, b"0").id);
    let is_padding = match *parse_state.frame() {
        Frame { command: 19, argument: 1..=3, .. } => true,
        Frame { command: 23, argument: 1..=6, .. } => {
            parse_state.classes[0] == Class::SEMICOLON && parse_state.ids[1] == *ZERO
        }
        _ => false,
    };
    match token.glyphs[..] {
        _ if !is_padding || token.id == *ZERO => 0.0,
        [b'1'..=b'9'] => Cost::OddPadding.weight() + Cost::DigitAsPadding.weight(),
        _ => Cost::OddPadding.weight(),
    }
}

/// Addresses are nearly always in hex, and `&` is often read as a digit.
fn cost_as_address(parse_state: &ParseState, token: &Token) -> f32 {
    let last = parse_state.classes[0];
    let takes_address = match last {
        Class::QUERY | Class::PLING | Class::DOLLAR | Class(token::CALL | token::USR) => true,
        _ => parse_state.carry.in_assembler && (last.is_mnemonic() || matches!(last, Class::HASH | Class::OPEN)),
    };
    let is_offset = matches!(last, Class::QUERY | Class::PLING) && parse_state.classes[1].is_variable();
    match token.glyphs[..] {
        _ if !(takes_address && token.class == Class::NUMBER && token.is_large()) => 0.0,
        [_, b'7' | b'8', _] if !is_offset => Cost::DecimalAddress.weight() + Cost::AllButZeroPage.weight(),
        _ => Cost::DecimalAddress.weight(),
    }
}

/// Any number may be the one that a program needs, however odd.
fn flat_chance(constant: &Token) -> f32 {
    let digits = constant.free_glyphs();
    let (base, leading_zero): (f32, f32) = if constant.class == Class::HEX { (16.0, 1.0) } else { (10.0, 0.02) };
    let length = if constant.class == Class::HEX && !matches!(digits.len(), 2 | 4) { 0.05 } else { 0.25 };
    let is_padded = matches!(digits, [b'0', b'0'..=b'9', ..]) || digits.ends_with(b".");
    let is_round = constant.class == Class::NUMBER && matches!(digits, [b'1'..=b'9', .., b'0']);
    let roundness = (-Cost::RoundConstant.when(is_round)).exp();
    length * base.powi(-(digits.len() as i32)) * roundness * if is_padded { leading_zero } else { 1.0 }
}

/// The cost of each class of token in one parse state.
pub struct ClassCosts<'a> {
    scorer: &'a Scorer<'a>,
    parse_state: ParseState,
    groups: Odds<'a>,
    /// For each group that has been asked about, its chance and the odds of its classes.
    classes: Vec<(Group, f32, Odds<'a>)>,
    costs: [f32; 256],
}

impl ClassCosts<'_> {
    pub fn cost(&mut self, class: Class) -> f32 {
        if self.costs[usize::from(class.0)].is_nan() {
            // Authors make mistakes and other machines have other rules, so nothing is ruled out.
            self.costs[usize::from(class.0)] = cost_of(self.chance(class)).min(DEAREST_CLASS);
        }
        self.costs[usize::from(class.0)]
    }

    /// The grammar is strict about groups. Within one, the program may do what no other has.
    fn chance(&mut self, class: Class) -> f32 {
        let group = Group::of(class, &self.parse_state);
        if !group.has_choice() {
            return self.chance_of_group(group);
        }
        let known = self.classes.iter().position(|known| known.0 == group).unwrap_or_else(|| {
            let odds = self.scorer.predictor.odds(&features::class(&self.parse_state, group));
            self.classes.push((group, self.chance_of_group(group), odds));
            self.classes.len() - 1
        });
        let (_, of_group, odds) = &self.classes[known];
        let anywhere = *self.scorer.memo.borrow_mut().classes.entry((group.0, class)).or_insert_with(|| {
            let anywhere =
                self.scorer.predictor.odds(&features::class_anywhere(group)).chance(class.0.into(), ANY_CLASS);
            anywhere + RAREST_CLASS
        });
        let here = odds.chance(class.0.into(), ANY_CLASS);
        of_group * (here + (anywhere - here) * Cost::ChanceOfOddClass.chance())
    }

    fn chance_of_group(&self, group: Group) -> f32 {
        let parse_state = &self.parse_state;
        let is_always_allowed = match parse_state.role {
            Role::After(Kind::Number) => {
                group == Group::ARITHMETIC
                    && !parse_state.awaits_value()
                    && parse_state.frame().head.keyword().is_none_or(|head| !head.has(flag::LINE_NUMBERS))
            }
            Role::Wants(Kind::Number) => group == Group::NUMERIC,
            Role::Wants(Kind::Text) => group == Group::TEXT,
            _ => false,
        };
        self.groups.chance(group.0.into(), ANY_CLASS) + if is_always_allowed { RAREST_GROUP } else { 0.0 }
    }
}
