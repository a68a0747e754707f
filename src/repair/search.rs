//! The beam search from a line's marks to the likeliest things to have been printed.

use std::sync::LazyLock;

use super::candidates::{self, Candidate, Wanted};
use super::channel;
use super::costs::Cost;
use super::emission_costs::{EmissionCosts, LEAST_CHANGE};
use super::features;
use super::glyph::{self, Glyph};
use super::lattice::{Lattice, Spacing, State};
use super::parse_state::{Carry, Letters, Role, Script};
use super::scorer::{ClassCosts, Scorer, TokenPrior};
use super::split;
use super::token::{Class, Token};
use super::trie::COMMANDS;

/// How much narrower the beam is for a glyph that is supplied.
const SUPPLY_MARGIN: f32 = 2.0;
/// About the least that a reading pays for each mark.
const LEAST_PER_MARK: f32 = 0.7;
/// A word covers several marks, so its misreadings may exceed the beam by this much.
const WORD_SLACK: f32 = 4.0;
/// How much dearer than the plainest reading of a mark in text another may be.
const LETTER_BEAM: f32 = 8.0;

/// The signs that may be supplied where the scan has no mark at all.
static LOSABLE: LazyLock<Vec<Token>> = LazyLock::new(|| {
    let signs =
        Class::spellings().filter(|(_, spelling)| spelling.len() == 1 && ",:;'()=-*.\"?!#[]\\".contains(spelling));
    signs.map(|(class, spelling)| Token::new(class, spelling.as_bytes())).collect()
});
const MOST_SUPPLIED: u8 = 2;

/// How hard to look.
#[derive(Clone, Copy)]
pub struct Beam {
    /// How much dearer than the best a partial reading may be.
    pub width: f32,
    /// How many are followed from each mark.
    pub size: usize,
    /// How much more than usual the misreadings in one word may cost.
    pub reach: f32,
    /// How much dearer than the best a whole reading may be.
    pub margin: f32,
}

/// What the lines on either side expect.
#[derive(Clone, Copy)]
pub struct Neighbours {
    pub entry: Carry,
    pub next_is_assembler: Option<bool>,
}

struct Search<'a> {
    emissions: &'a EmissionCosts<'a>,
    scorer: &'a Scorer<'a>,
    beam: Beam,
    lattice: Lattice,
}

pub fn search(emissions: &EmissionCosts, scorer: &Scorer, neighbours: Neighbours, beam: Beam) -> Lattice {
    let entry = neighbours.entry;
    let starts =
        [(entry, 0.0), (Carry { in_assembler: !entry.in_assembler, ..entry }, Cost::AssemblerMismatch.weight())];
    let mut search = Search { emissions, scorer, beam, lattice: Lattice::new(emissions.marks.len(), &starts) };
    for at in 0..=emissions.marks.len() {
        let limit = search.limit(at);
        let mut live = Vec::new();
        for supplied in 0..=MOST_SUPPLIED {
            let nodes = search.survivors(at, supplied, limit);
            for &node in nodes.iter().filter(|_| supplied < MOST_SUPPLIED) {
                search.supply(node, limit - SUPPLY_MARGIN);
            }
            live.extend(nodes);
        }
        if at < emissions.marks.len() {
            search.advance(at, &live);
        } else {
            live.iter().for_each(|&node| search.finish(node, neighbours.next_is_assembler));
        }
    }
    search.lattice
}

impl<'a> Search<'a> {
    /// The most that it is worth paying to reach a mark, given the readings that have got as far or further.
    fn limit(&self, at: usize) -> f32 {
        const LOOKAHEAD: usize = 16;
        let ahead = self.lattice.cheapest[at..].iter().take(LOOKAHEAD).enumerate();
        ahead.map(|(marks, cost)| cost - LEAST_PER_MARK * marks as f32).fold(f32::INFINITY, f32::min) + self.beam.width
    }

    fn survivors(&self, at: usize, supplied: u8, limit: f32) -> Vec<usize> {
        let nodes = &self.lattice.nodes;
        let is_live = |&node: &usize| nodes[node].state.supplied == supplied && nodes[node].cost <= limit;
        let mut live: Vec<usize> = self.lattice.arrivals[at].iter().copied().filter(is_live).collect();
        live.sort_by(|&a, &b| nodes[a].cost.total_cmp(&nodes[b].cost));
        // Variants of a text would crowd out the few readings in which the text has ended, and the other way about.
        let mut room = [if supplied == 0 { self.beam.size } else { self.beam.size / 3 }; 2];
        room[1] = room[1].div_ceil(2);
        live.retain(|&node| {
            let room = &mut room[usize::from(nodes[node].state.parse_state.text.is_some())];
            let has_room = *room > 0;
            *room -= usize::from(has_room);
            has_room
        });
        live
    }

    fn node(&self, node: usize) -> (State, f32) {
        (self.lattice.nodes[node].state, self.lattice.nodes[node].cost)
    }

    fn has_gap(&self, state: &State) -> bool {
        state.supplied == 0 && self.emissions.follows_gap(state.at)
    }

    /// Tries the glyphs that the scan may have lost after a node.
    fn supply(&mut self, node: usize, limit: f32) {
        let (state, so_far) = self.node(node);
        let emissions = self.emissions;
        let leaves_space = self.has_gap(&state) || state.at == emissions.marks.len();
        let loss = |glyph: Glyph| {
            let reluctance = match (glyph, leaves_space) {
                (b'"', true) => Cost::SuppliedQuoteInGap,
                (b',', true) if state.last.is_ascii_digit() => Cost::SuppliedCommaInGap,
                (b'"', false) => Cost::SuppliedQuote,
                (_, true) => Cost::SuppliedInGap,
                (_, false) => Cost::SuppliedSign,
            };
            (emissions.cost_of_loss(state.at, state.last, glyph) + reluctance.weight()).max(LEAST_CHANGE)
        };
        let supplied =
            |parse_state, last| State { parse_state, last, supplied: state.supplied + 1, owes_gap: false, ..state };
        match state.parse_state.text {
            None if so_far + 3.0 < limit => {
                let mut class_costs = self.scorer.class_costs(&state.parse_state);
                for sign in LOSABLE.iter() {
                    let mut cost = so_far + loss(sign.glyphs[0]);
                    if cost < limit {
                        cost += class_costs.cost(sign.class);
                    }
                    if cost < limit && !split::would_merge(&state.parse_state, sign) {
                        let next = supplied(state.parse_state.then(sign, false, None), sign.glyphs[0]);
                        self.lattice.link(node, Spacing::Nothing, &sign.glyphs, next, cost);
                    }
                }
            }
            Some(letters) if matches!(letters.script, Script::Quoted | Script::Data) => {
                let (class, glyph) =
                    if letters.script == Script::Quoted { (Class::QUOTE, b'"') } else { (Class::LETTER, b',') };
                for has_gap in
                    [false, true].into_iter().take(1 + usize::from(self.has_gap(&state) && class == Class::QUOTE))
                {
                    if so_far + loss(glyph) >= limit {
                        continue;
                    }
                    let cost = so_far
                        + loss(glyph)
                        + self.text_costs(&state, letters, has_gap)((class == Class::LETTER).then_some(glyph));
                    if cost < limit {
                        let next = supplied(state.parse_state.then(&Token::new(class, &[glyph]), has_gap, None), glyph);
                        self.lattice.link(
                            node,
                            if has_gap { Spacing::AsScanned } else { Spacing::Nothing },
                            &[glyph],
                            next,
                            cost,
                        );
                    }
                }
            }
            _ => {}
        }
    }

    /// The cost of each glyph within text, or with none, of the text's end. It includes that of the space before.
    fn text_costs(&self, state: &State, letters: Letters, has_gap: bool) -> impl FnMut(Option<Glyph>) -> f32 + use<'a> {
        let scorer = self.scorer;
        let setting = features::setting(&state.parse_state);
        let (mut close, mut spaced) = (scorer.speller(letters, setting), scorer.speller(letters.then(b' '), setting));
        move |next| {
            let word = next.filter(|glyph| letters.script == Script::Data && !b"0123456789,-.&".contains(glyph));
            let is_odd = word.is_some_and(|glyph| !(scorer.data_has_hex && split::is_hex_digit(glyph)));
            let is_padded = letters.script == Script::Data
                && matches!(letters.recent.to_le_bytes(), [b'0', b',' | 0, ..])
                && next.is_some_and(|glyph| glyph.is_ascii_digit());
            let oddity = scorer.numeric_data * (Cost::WordInData.when(is_odd) + Cost::PaddedDatum.when(is_padded));
            let spelling =
                if has_gap && letters.heeds_gap_before(next) { close(Some(b' ')) + spaced(next) } else { close(next) };
            oddity + spelling
        }
    }

    fn advance(&mut self, at: usize, live: &[usize]) {
        let mut wanted = Wanted::default();
        let mut in_code = Vec::new();
        let limit = self.limit(at);
        for &node in live {
            let (state, so_far) = self.node(node);
            if let Some(letters) = state.parse_state.text {
                self.advance_in_text(node, letters);
                if letters == Letters::start(Script::Command) {
                    self.try_commands(node, letters);
                }
                continue;
            }
            let mut class_costs = self.scorer.class_costs(&state.parse_state);
            let operand = [Class::VARIABLE, Class::STRING_VARIABLE, Class::NUMBER].map(|class| class_costs.cost(class));
            wanted.operand |= operand.iter().any(|cost| so_far + cost < limit);
            wanted.routine |= state.parse_state.role == Role::Routine;
            wanted.assembler |= state.parse_state.carry.in_assembler;
            wanted.reach = self.beam.reach;
            wanted.budget = wanted.budget.max(limit - so_far + WORD_SLACK);
            in_code.push((node, class_costs));
        }
        if in_code.is_empty() {
            return;
        }
        let candidates = candidates::at(self.emissions, self.scorer, at, wanted);
        for candidate in &candidates {
            let limit = self.limit(candidate.end);
            for (node, class_costs) in &mut in_code {
                self.try_token(*node, class_costs, candidate, limit);
            }
        }
        for (node, _) in in_code {
            let (state, so_far) = self.node(node);
            let next = State { at: at + 1, supplied: 0, owes_gap: state.owes_gap || self.has_gap(&state), ..state };
            let cost = so_far + self.emissions.spots[at].stray + Cost::DroppedMark.weight();
            if cost < self.limit(at + 1) {
                self.lattice.link(node, Spacing::Nothing, &[], next, cost);
            }
        }
    }

    fn try_token(&mut self, node: usize, class_costs: &mut ClassCosts, candidate: &Candidate, limit: f32) {
        let Candidate { token, end, misreading, prior } = candidate;
        let mut cost = self.lattice.nodes[node].cost + misreading;
        if cost + TokenPrior::least_cost(prior) > limit {
            return;
        }
        cost += class_costs.cost(token.class);
        if cost + TokenPrior::least_cost(prior) > limit {
            return;
        }
        let state = &self.lattice.nodes[node].state;
        let parse_state = &state.parse_state;
        let is_out_of_place = if parse_state.role == Role::Routine {
            token.class.is_variable() || token.class.is_constant() || token.class.keyword().is_some()
        } else {
            token.class.is_routine() || (token.class.is_mnemonic() && !parse_state.carry.in_assembler)
        };
        cost += self.scorer.cost_of_word(parse_state, token, prior);
        if is_out_of_place || cost > limit {
            return;
        }
        let (spacing, spacing_cost) = self.spacing(state, token);
        cost += spacing_cost;
        if cost <= limit {
            let parse_state = parse_state.then(token, false, prior.arity);
            let last = token.glyphs.last().copied().unwrap_or(0);
            self.lattice.link(
                node,
                spacing,
                &token.glyphs,
                State { parse_state, at: *end, last, supplied: 0, owes_gap: false },
                cost,
            );
        }
    }

    fn spacing(&self, state: &State, token: &Token) -> (Spacing, f32) {
        /// A gap that costs less than this is the usual thing.
        const USUAL: f32 = 0.4;
        let has_gap = self.has_gap(state);
        if state.parse_state.classes[0] == Class::EDGE {
            return (Spacing::Nothing, 0.0);
        }
        if token.class.is_routine() {
            return (Spacing::Nothing, self.emissions.cost_of_gap_within(state.at));
        }
        let is_unseen = state.supplied > 0 || state.owes_gap || self.emissions.spots[state.at].row_break.is_some();
        if !has_gap && split::would_merge(&state.parse_state, token) {
            let lost = self.emissions.cost_of_space(Cost::LostSpace)
                + self.scorer.cost_of_gap(&state.parse_state, token.class, true);
            return (Spacing::OneSpace, if is_unseen { Cost::UnseenSpace.weight() } else { lost });
        }
        let falls_short = self.emissions.spots[state.at].row_break.is_some_and(|row_break| row_break.falls_short);
        let is_usual = || self.scorer.cost_of_gap(&state.parse_state, token.class, true) < USUAL;
        let parts_mnemonic = || {
            state.parse_state.classes[0].is_mnemonic()
                && token.class.is_register()
                && self.scorer.cost_of_gap(&state.parse_state, Class::VARIABLE, true) < USUAL / 2.0
        };
        let spacing = match has_gap {
            false if parts_mnemonic() => return (Spacing::OneSpace, Cost::SpaceAfterMnemonic.weight()),
            true => Spacing::AsScanned,
            false if (state.owes_gap || falls_short) && is_usual() => Spacing::OneSpace,
            false => Spacing::Nothing,
        };
        (
            spacing,
            if is_unseen {
                Cost::UnseenGap.weight()
            } else {
                self.scorer.cost_of_gap(&state.parse_state, token.class, has_gap)
            },
        )
    }

    /// The ways to take the gap before the next mark of a text: whether there was one, how to write it, and the cost.
    fn text_spacings(&self, state: &State, script: Script) -> [Option<(bool, Spacing, f32)>; 2] {
        let mark = &self.emissions.marks[state.at];
        if self.has_gap(state) {
            let may_be_false = mark.gap.len() == 1 && state.last.is_ascii_alphanumeric() && mark.glyph != b'"';
            let parts_words = state.last.is_ascii_alphabetic() && mark.glyph.is_ascii_alphabetic();
            let usual = match script {
                Script::Data if parts_words => Cost::FalseSpaceAmongLetters,
                Script::Data => Cost::FalseSpaceInData,
                _ => Cost::FalseSpaceInText,
            };
            let dropped = (false, Spacing::Nothing, self.emissions.cost_of_space(usual));
            return [Some((true, Spacing::AsScanned, 0.0)), may_be_false.then_some(dropped)];
        }
        let row_break = self.emissions.spots[state.at].row_break.filter(|_| state.supplied == 0);
        let added =
            row_break.map(|row_break| (true, Spacing::OneSpace, Cost::SpaceAfterFullRow.when(!row_break.falls_short)));
        [Some((false, Spacing::Nothing, 0.0)), added]
    }

    /// Tries each usual star command as one word, which may be further from the marks than its letters could get singly.
    fn try_commands(&mut self, node: usize, start: Letters) {
        let (state, so_far) = self.node(node);
        let spacing = if self.has_gap(&state) { Spacing::AsScanned } else { Spacing::Nothing };
        let wanted = Wanted { budget: self.beam.width + WORD_SLACK, reach: WORD_SLACK, ..Wanted::default() };
        COMMANDS.search(self.emissions, state.at, wanted, |command, end, misreading| {
            let (mut next, mut letters) = (State { at: end, supplied: 0, owes_gap: false, ..state }, start);
            let mut cost = so_far + misreading;
            for &glyph in &command.glyphs {
                cost += self.text_costs(&next, letters, false)(Some(glyph));
                letters = letters.then(glyph);
                (next.parse_state.text, next.last) = (Some(letters), glyph);
            }
            if cost <= self.limit(end) {
                self.lattice.link(node, spacing, &command.glyphs, next, cost);
            }
        });
    }

    fn advance_in_text(&mut self, node: usize, letters: Letters) {
        const TRIED: usize = 6;
        let (state, so_far) = self.node(node);
        let emissions = self.emissions;
        let spot = &emissions.spots[state.at];
        let closer = match letters.script {
            Script::Quoted => Some((Class::QUOTE, b'"')),
            Script::Comment => Some((Class::COLON, b':')),
            _ => None,
        };
        let caution = caution_in_text(emissions, state.at, letters.script, self.scorer.data_has_hex);
        let ordinary = spot.choices.iter().filter(|choice| closer.is_none_or(|closer| closer.1 != choice.glyph));
        let mut steps: Vec<(Class, Glyph, usize, f32)> = Vec::new();
        // A mark that looks like a capital looks like its small letter too, and a word keeps its case.
        let follows_small = caution == Cost::ChangedOddMark && state.last.is_ascii_lowercase() && !self.has_gap(&state);
        for choice in ordinary.take(TRIED) {
            let is_changed = choice.marks > 1 || choice.glyph != emissions.glyphs[state.at];
            let is_hex = self.scorer.data_has_hex && split::is_hex_digit(emissions.glyphs[state.at]);
            let doubt = if letters.script == Script::Data && !is_hex { channel::strangeness(choice.cost) } else { 1.0 };
            // Once a few marks are misread as one of these, the program's own text would vouch for it.
            if is_changed && b"~@`{}|".contains(&choice.glyph) && !glyph::is_stranger(emissions.glyphs[state.at]) {
                continue;
            }
            let glyph = if is_changed && follows_small { choice.glyph.to_ascii_lowercase() } else { choice.glyph };
            steps.push((
                Class::LETTER,
                glyph,
                choice.marks,
                choice.cost + f32::from(is_changed) * doubt * caution.weight(),
            ));
        }
        if let Some((class, glyph)) = closer {
            let costs = [spot.single, spot.double].map(|costs| costs[usize::from(glyph)]);
            let drops_star = emissions.glyphs[state.at..].starts_with(b"*\"");
            steps.extend([
                (class, glyph, 1, costs[0]),
                (class, glyph, 2, costs[1] + Cost::DroppedStar.when(drops_star)),
            ]);
        }
        steps.retain(|step| step.3.is_finite());
        let limits = [1, 2].map(|marks| self.limit((state.at + marks).min(emissions.marks.len())));
        // A rival within a text has nothing to gain later, beyond its next few glyphs.
        let letter_limit = so_far + steps.first().map_or(0.0, |step| step.3) + LETTER_BEAM;
        steps.retain(|step| {
            step.0 != Class::LETTER || caution == Cost::ChangedOddMark || so_far + step.3 <= letter_limit
        });
        for (has_gap, spacing, spacing_cost) in self.text_spacings(&state, letters.script).into_iter().flatten() {
            let mut cost_of = self.text_costs(&state, letters, has_gap);
            for &(class, glyph, marks, misreading) in &steps {
                let mut cost = so_far + spacing_cost + misreading;
                if cost <= limits[marks - 1] {
                    cost += cost_of((class == Class::LETTER).then_some(glyph));
                }
                if cost <= limits[marks - 1] {
                    let parse_state = state.parse_state.then(&Token::new(class, &[glyph]), has_gap, None);
                    let next = State { parse_state, at: state.at + marks, last: glyph, supplied: 0, owes_gap: false };
                    // Nobody repeats an empty string, but OCR often loses the space from one.
                    let has_lost_space = class == Class::QUOTE && !has_gap && state.parse_state.repeats_nothing();
                    let spacing = if has_lost_space { Spacing::OneSpace } else { spacing };
                    self.lattice.link(node, spacing, &[glyph], next, cost);
                }
            }
        }
        let is_decoration = letters.script == Script::Quoted && emissions.glyphs[state.at] == b'*';
        let cost = so_far + spot.stray + caution.weight() + Cost::DroppedStar.when(is_decoration);
        let keeps_a_gap =
            !self.has_gap(&state) || emissions.marks.get(state.at + 1).is_none_or(|next| next.follows_gap());
        if cost < limits[0] && keeps_a_gap {
            self.lattice.link(node, Spacing::Nothing, &[], State { at: state.at + 1, supplied: 0, ..state }, cost);
        }
    }

    fn finish(&mut self, node: usize, next_is_assembler: Option<bool>) {
        let (state, so_far) = self.node(node);
        let ending = match state.parse_state.text {
            Some(letters) if letters.script == Script::Quoted => Cost::UnclosedString.weight(),
            Some(letters) => self.text_costs(&state, letters, false)(None),
            None => self.scorer.class_costs(&state.parse_state).cost(Class::EDGE),
        };
        let is_at_odds = next_is_assembler.is_some_and(|next| next != state.parse_state.carry.in_assembler);
        self.lattice.end(node, so_far + ending + Cost::AssemblerMismatch.when(is_at_odds));
    }
}

/// Nothing checks a change to mere words, so it has to be the more convincing, unless the mark is plainly out of place.
fn caution_in_text(emissions: &EmissionCosts, at: usize, script: Script, has_hex: bool) -> Cost {
    let mark = emissions.glyphs[at];
    let is_beside = |other: usize, second: usize| {
        !emissions.follows_gap(second) && emissions.glyphs.get(other).is_some_and(u8::is_ascii_alphabetic)
    };
    let is_in_word = is_beside(at + 1, at + 1) || (at > 0 && is_beside(at - 1, at));
    let is_out_of_place = match script {
        Script::Data if has_hex && split::is_hex_digit(mark) => false,
        Script::Command if is_in_word && mark.is_ascii_lowercase() => false,
        Script::Data | Script::Command => !b"0123456789,.".contains(&mark),
        _ => glyph::is_stranger(mark) || (b"01".contains(&mark) && is_in_word),
    };
    match script {
        _ if is_out_of_place => Cost::ChangedOddMark,
        Script::Remark => Cost::ChangedRemark,
        Script::Data | Script::Command => Cost::ChangedDatum,
        _ if emissions.on_grid => Cost::ChangedMessageOnGrid,
        _ => Cost::ChangedMessage,
    }
}
