//! The channel brought to bear on one line: for each of its marks, the cost of each glyph that may have been printed.

use super::cache_model::cost_of;
use super::channel::{Channel, Merger};
use super::costs::Cost;
use super::glyph::{self, GLYPHS, Glyph};
use super::habits::Habits;
use super::observed::{self, Evidence, Mark, RowBreak, Sighting};
use super::weights::Weights;

/// Glyphs that cost more than this are not tried where any glyph would fit.
const PLAUSIBLE: f32 = 10.5;
/// No change is free, or the search would wander.
pub const LEAST_CHANGE: f32 = 0.5;

/// A glyph that may have been printed, and how many marks it became.
#[derive(Clone, Copy)]
pub struct Choice {
    pub glyph: Glyph,
    pub marks: usize,
    pub cost: f32,
}

pub struct Spot<'a> {
    /// By printed glyph, for it to be read as this mark.
    pub single: [f32; GLYPHS],
    /// By printed glyph, for it to be read as this mark and the next.
    pub double: [f32; GLYPHS],
    /// The plausible ones of both kinds, cheapest first.
    pub choices: Vec<Choice>,
    /// For the mark to be a speck.
    pub stray: f32,
    /// The least that it costs for the mark not to have been printed.
    presence: f32,
    pub row_break: Option<RowBreak>,
    gap_within: f32,
    mergers: &'a [Merger],
}

pub struct EmissionCosts<'a> {
    pub text: &'a str,
    pub marks: Vec<Mark>,
    pub glyphs: Vec<Glyph>,
    pub spots: Vec<Spot<'a>>,
    channel: &'a Channel,
    /// The line was read cell by cell.
    pub on_grid: bool,
    /// Before each mark and at the end, the least that any loss costs.
    least_losses: Vec<f32>,
}

impl<'a> EmissionCosts<'a> {
    pub fn new(text: &'a str, evidence: &Evidence, habits: &'a Habits) -> Self {
        let channel = &habits.channel;
        let marks = observed::marks(text);
        let glyphs = marks.iter().map(|mark| mark.glyph).collect();
        let mut emissions = Self {
            text,
            marks,
            glyphs,
            spots: Vec::new(),
            channel,
            on_grid: evidence.on_grid,
            least_losses: Vec::new(),
        };
        emissions.spots = (0..emissions.marks.len()).map(|at| emissions.spot(at, evidence, habits)).collect();
        for at in 0..emissions.spots.len() {
            emissions.add_doubles(at);
            emissions.spots[at].list_choices();
        }
        let least = glyph::PRINTED.map(|lost| channel.losses[usize::from(lost)]).fold(f32::INFINITY, f32::min);
        let least_loss = |at: usize| {
            let spot = at.checked_sub(1).map(|before| &emissions.spots[before]);
            let mergers = spot.into_iter().flat_map(|spot| spot.mergers.iter().map(|it| spot.cost_of_merger(it)));
            emissions.weigh_loss(at, mergers.fold(least, f32::min))
        };
        emissions.least_losses = (0..=emissions.spots.len()).map(least_loss).collect();
        emissions
    }

    fn spot(&self, at: usize, evidence: &Evidence, habits: &Habits) -> Spot<'a> {
        let mark = &self.marks[at];
        let mut single = [f32::INFINITY; GLYPHS];
        let mut stray = f32::INFINITY;
        if mark.glyph == glyph::BYTE {
            single[usize::from(glyph::BYTE)] = 0.0;
        } else {
            single = self.swaps(at);
            stray = self.channel.strays[usize::from(mark.glyph)];
        }
        if let Some(sighting) = evidence.sightings.get(mark.column) {
            self.heed(sighting, mark.glyph, &mut single);
        }
        self.allow_for_habits(mark.glyph, habits, !evidence.sightings.is_empty(), &mut single);
        let presence = evidence.sightings.get(mark.column).filter(|_| evidence.on_grid).map_or(0.0, cost_of_absence);
        let stray = stray.max(presence);
        let row_break = evidence.breaks.iter().find(|row_break| (mark.gap.start..mark.end).contains(&row_break.at));
        let parts_letters = at > 0 && self.glyphs[at - 1].is_ascii_alphanumeric() && mark.glyph.is_ascii_alphanumeric();
        let gap_within = match mark.gap.len() {
            0 => 0.0,
            _ if row_break.is_some() => Cost::SpaceAtRowBreak.weight(),
            _ if parts_letters => self.cost_of_space(Cost::SpaceInWord),
            _ => self.cost_of_space(Cost::SpaceBySign),
        };
        let mergers = self.channel.mergers_into(mark.glyph);
        let (double, choices) = ([f32::INFINITY; GLYPHS], Vec::new());
        Spot { single, double, choices, stray, presence, row_break: row_break.copied(), gap_within, mergers }
    }

    /// By printed glyph, the cost of its being read as a mark, after the mark before.
    fn swaps(&self, at: usize) -> [f32; GLYPHS] {
        let (read, mut swaps) = (self.glyphs[at], [f32::INFINITY; GLYPHS]);
        let before = at.checked_sub(1).filter(|_| !self.follows_gap(at)).and_then(|before| kind(self.glyphs[before]));
        let like = Cost::ReadLikeMarkBefore.when(before.is_some() && before == kind(read));
        let unlike = Cost::ReadUnlikeMarkBefore.when(before.is_some());
        let costs = self.channel.swaps.of(read);
        for printed in glyph::PRINTED {
            let for_kind = match kind(printed) {
                own if own == kind(read) => 0.0,
                own if own == before => unlike,
                _ => like,
            };
            let for_case = Cost::OtherCase.when(printed != read && printed.eq_ignore_ascii_case(&read));
            swaps[usize::from(printed)] = costs[usize::from(printed)] + for_kind + for_case;
        }
        swaps
    }

    fn allow_for_habits(&self, read: Glyph, habits: &Habits, on_page: bool, costs: &mut [f32; GLYPHS]) {
        const STRIKING: f32 = 0.25;
        let never_read = if on_page { Cost::NeverReadOnPage } else { Cost::NeverRead }.weight();
        let (habit, always) = (Cost::HabitOnPage.when(on_page), Cost::AlwaysOnPage.when(on_page));
        let (here, usual) = (self.channel.swaps.of(read), Weights::built_in().channel.swaps.of(read));
        for printed in glyph::PRINTED.filter(|&printed| printed != read).map(usize::from) {
            let relief = (usual[printed] + self.channel.tidiness - here[printed]).max(0.0);
            let more =
                habit * relief + always * habits.shares.of(read)[printed] + never_read * habits.absences[printed];
            costs[printed] = (costs[printed] + more).max(LEAST_CHANGE);
            // However sure a page is of a glyph, it may be as sure each time that it meets the look-alike.
            if on_page && habits.are_sought && habits.absences[printed] > STRIKING {
                costs[printed] = costs[printed].min(usual[printed]);
            }
        }
    }

    fn add_doubles(&mut self, at: usize) {
        let [first, second, ..] = &mut self.spots[at..] else { return };
        if self.glyphs[at..at + 2].contains(&glyph::BYTE) {
            return;
        }
        let [first_extra, second_extra] = [at, at + 1].map(|at| self.channel.doubles.of(self.glyphs[at]));
        let more = Cost::MoreForDoubles.on(1.0);
        let base = second.gap_within + Cost::DoubleOnGrid.when(self.on_grid);
        for printed in glyph::PRINTED.map(usize::from) {
            let second_is_extra =
                first.single[printed] + (second_extra[printed] * more).max(second.presence).min(second.stray);
            let first_is_extra =
                second.single[printed] + (first_extra[printed] * more).max(first.presence).min(first.stray);
            first.double[printed] = second_is_extra.min(first_is_extra) + base;
        }
    }

    /// The cost of a misplaced space in a scan of this quality.
    pub fn cost_of_space(&self, usual: Cost) -> f32 {
        usual.weight() + self.channel.tidiness
    }

    pub fn follows_gap(&self, at: usize) -> bool {
        self.marks.get(at).is_some_and(Mark::follows_gap)
    }

    /// The cost for one word to span whatever gap there is before a mark.
    pub fn cost_of_gap_within(&self, at: usize) -> f32 {
        self.spots.get(at).map_or(0.0, |spot| spot.gap_within)
    }

    /// The cost for a glyph to be missing before the mark `at`, when `last` was printed before it.
    pub fn cost_of_loss(&self, at: usize, last: Glyph, lost: Glyph) -> f32 {
        let mut cost = self.channel.losses[usize::from(lost)];
        if let Some(spot) = at.checked_sub(1).map(|before| &self.spots[before])
            && let Some(merger) = spot.mergers.iter().find(|merger| merger.printed == [last, lost])
        {
            cost = cost.min(spot.cost_of_merger(merger));
        }
        self.weigh_loss(at, cost)
    }

    pub fn least_loss(&self, at: usize) -> f32 {
        self.least_losses[at]
    }

    fn weigh_loss(&self, at: usize, cost: f32) -> f32 {
        let has_no_cell =
            at > 0 && self.spots.get(at).is_some_and(|it| it.row_break.is_none() && !self.follows_gap(at));
        cost + Cost::LossWithoutCell.when(self.on_grid && has_no_cell)
    }

    /// Makes other glyphs dearer or cheaper by how sure the page is of the one that was read. On the grid the page has
    /// compared the glyph with every other, so only the document's own habits can outweigh its word.
    fn heed(&self, sighting: &Sighting, read: Glyph, costs: &mut [f32; GLYPHS]) {
        // However plainly a typeset page shows a curly quote or a dash, one of the machine's glyphs was meant.
        let Some(confidence) = sighting.confidence.filter(|_| self.on_grid || !glyph::is_stranger(read)) else {
            return;
        };
        // Only text that was never printed is certain.
        let confidence = if confidence < 1.0 || self.on_grid { confidence.clamp(0.5, 0.9999) } else { 0.999_999 };
        let log_odds = (confidence / (1.0 - confidence)).ln();
        let shift = Cost::Unlisted.weight() + Cost::Sureness.times(log_odds);
        let least = if self.on_grid { log_odds } else { 0.0 };
        let own = costs[usize::from(read)];
        for printed in glyph::PRINTED.map(usize::from) {
            costs[printed] = (costs[printed] + shift).max(least);
        }
        for &(character, chance) in &sighting.alternatives {
            let other = glyph::of(character);
            if glyph::PRINTED.contains(&other) {
                let odds = cost_of(chance / confidence).max(0.0);
                let listed = odds + Cost::Listed.weight();
                costs[usize::from(other)] = costs[usize::from(other)].min(listed);
            }
        }
        costs[usize::from(read)] = own;
    }
}

impl Spot<'_> {
    /// Beyond that of reading the first of its glyphs as this mark.
    fn cost_of_merger(&self, merger: &Merger) -> f32 {
        (merger.cost - self.single[usize::from(merger.printed[0])]).max(0.0)
    }

    fn list_choices(&mut self) {
        let cheapest = self.single.iter().copied().fold(f32::INFINITY, f32::min);
        for (marks, costs) in [(1, &self.single), (2, &self.double)] {
            let plausible = (0..).zip(costs).filter(|&(_, &cost)| cost < PLAUSIBLE.max(cheapest + 1.0));
            self.choices.extend(plausible.map(|(glyph, &cost)| Choice { glyph, marks, cost }));
        }
        self.choices.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    }
}

/// Whether a glyph is a digit, a capital or a small letter.
fn kind(glyph: Glyph) -> Option<usize> {
    [glyph.is_ascii_digit(), glyph.is_ascii_uppercase(), glyph.is_ascii_lowercase()].iter().position(|&is| is)
}

/// By the page's own chance that a cell is blank.
fn cost_of_absence(sighting: &Sighting) -> f32 {
    const LEAST_CHANCE: f32 = 1e-5;
    let blank = sighting.alternatives.iter().find(|(character, _)| *character == ' ');
    cost_of(blank.map_or(LEAST_CHANCE, |&(_, chance)| chance).max(LEAST_CHANCE))
        * f32::from(sighting.confidence > Some(0.8))
}
