//! A document's own misreadings, counted, and the channel that they lead one to expect.

use super::channel::{Channel, Edit, NEVER, Table};
use super::glyph::{self, GLYPHS, Glyph};

use super::cache_model::cost_of;

/// How far a misreading is taken to imply its kin.
const KINSHIP_TRUST: f32 = 0.5;
/// Among how many glyphs the next new misreading of a badly printed glyph is spread.
const POSSIBLE_WAYS: f32 = 80.0;
/// How many misreadings the usual rate of a kind is worth.
const BENEFIT_OF_DOUBT: f32 = 2.0;
/// How many cases the usual rate of one misreading is worth, and how many more for each unit of that rate.
const CONVICTION: f32 = 0.08;
const CONVICTION_BY_RATE: f32 = 50.0;
/// What is taken off each count.
const FIRST_CASE: f32 = 0.6;
/// A misreading that leaves no trace is never counted, so its absence can add only this much to its cost.
const MOST_DEARER: f32 = 1.5;
/// How far the share of faulty lines is taken to show the rate of misreading.
const NOISE_TRUST: f32 = 0.8;

/// However often a glyph is misread, it is taken to be read rightly this often.
const LEAST_RIGHT: f32 = 0.15;

#[derive(Clone)]
pub struct EditCounts {
    pub printed: Vec<f32>,
    pub swaps: Table,
    pub doubles: Table,
    pub losses: Vec<f32>,
    pub strays: Vec<f32>,
}

impl Default for EditCounts {
    fn default() -> Self {
        let zeros = || vec![0.0; GLYPHS];
        Self {
            printed: zeros(),
            swaps: Table::filled(0.0),
            doubles: Table::filled(0.0),
            losses: zeros(),
            strays: zeros(),
        }
    }
}

impl EditCounts {
    pub fn count_line(&mut self, usual: &Channel, printed: &[Glyph], read: &[Glyph], weight: f32) {
        if printed == read {
            printed.iter().for_each(|&glyph| self.count(Edit::Read { printed: glyph, read: glyph }, weight));
        } else {
            usual.align(printed, read).0.into_iter().for_each(|edit| self.count(edit, weight));
        }
    }

    pub fn count(&mut self, edit: Edit, weight: f32) {
        match edit {
            Edit::Read { printed, read } => {
                self.printed[usize::from(printed)] += weight;
                *self.swaps.get_mut(read, printed) += weight;
            }
            Edit::Doubled { printed, read, second } => {
                self.count(Edit::Read { printed, read }, weight);
                *self.doubles.get_mut(second, printed) += weight;
            }
            Edit::Merged { printed, .. } => {
                printed.iter().for_each(|&glyph| self.printed[usize::from(glyph)] += weight)
            }
            Edit::Lost(printed) => {
                self.printed[usize::from(printed)] += weight;
                self.losses[usize::from(printed)] += weight;
            }
            Edit::Stray(read) => self.strays[usize::from(read)] += weight,
        }
    }

    /// For each misreading, its share of the times that its glyph was printed. One case alone counts for nothing.
    pub fn shares(&self) -> Table {
        let share = |(at, count): (usize, &f32)| (count - 1.0).max(0.0) / (self.printed[at % GLYPHS] + 1.0);
        Table(self.swaps.0.iter().enumerate().map(share).collect())
    }

    /// The channel that these habits lead one to expect. Each kind of misreading is first made as common as it is here,
    /// then the misreadings of each glyph, and then each single one.
    pub fn channel(&self, usual: &Channel) -> Channel {
        let chances = |printed: Glyph| self.printed[usize::from(printed)];
        let total: f32 = self.printed.iter().sum();
        let pairs = || glyph::PRINTED.flat_map(|printed| (0..GLYPHS as Glyph).map(move |read| (read, printed)));
        let wrong = || pairs().filter(|(read, printed)| read != printed);
        let in_digits = |&(read, printed): &(Glyph, Glyph)| read.is_ascii_digit() && printed.is_ascii_digit();
        let swap = |(read, printed)| {
            Trial::new(self.swaps.get(read, printed), chances(printed), usual.swaps.get(read, printed))
        };
        let double = |(read, printed)| {
            Trial::new(self.doubles.get(read, printed), chances(printed), usual.doubles.get(read, printed))
        };
        let loss =
            |lost: Glyph| Trial::new(self.losses[usize::from(lost)], chances(lost), usual.losses[usize::from(lost)]);
        let stray = |read: usize| Trial::new(self.strays[read], total, usual.strays[read]);

        let overall = shift(wrong().map(swap), 0.0);
        let digits = shift(wrong().filter(in_digits).map(swap), overall);
        let doubles = shift(pairs().map(double), overall);
        let losses = shift(glyph::PRINTED.map(loss), overall);
        let strays = shift((0..GLYPHS).map(stray), overall);
        let mut channel = shifted(usual, overall);
        let mut implied = Table::filled(0.0);
        for kinship in usual.kinships.iter().filter(|kinship| kinship.seen != kinship.also) {
            let rate =
                (self.swaps.get(kinship.seen, kinship.printed) - 0.5).max(0.0) / (chances(kinship.printed) + 10.0);
            *implied.get_mut(kinship.also, kinship.printed) += KINSHIP_TRUST * rate * (-kinship.cost).exp();
        }
        for printed in glyph::PRINTED {
            let reads = || (0..GLYPHS as Glyph).map(|read| (read, printed));
            let own = shift(reads().filter(|pair| pair.0 != printed).map(swap), overall).min(overall + 1.0);
            let ways =
                reads().filter(|&(read, _)| read != printed && (0.5..2.5).contains(&self.swaps.get(read, printed)));
            let novelty = (ways.count() as f32 - 2.0).max(0.0) / (chances(printed) + 10.0) / POSSIBLE_WAYS;
            for pair @ (read, _) in reads() {
                let prior = usual.swaps.get(read, printed) + if in_digits(&pair) { digits } else { own };
                let prior =
                    cost_of((-prior).exp() + implied.get(read, printed) + if in_digits(&pair) { 0.0 } else { novelty })
                        .max(1.0);
                let adapted = adapt(prior, self.swaps.get(read, printed), chances(printed));
                *channel.swaps.get_mut(read, printed) = adapted;
                let relief = if read == printed { 0.0 } else { (prior - adapted).max(0.0) / 2.0 };
                let prior = usual.doubles.get(read, printed) + (doubles + own) / 2.0 - relief;
                *channel.doubles.get_mut(read, printed) =
                    adapt(prior, self.doubles.get(read, printed), chances(printed));
            }
            let lost = usize::from(printed);
            channel.losses[lost] = adapt(usual.losses[lost] + losses, self.losses[lost], chances(printed));
        }
        channel.strays = (0..GLYPHS).map(|read| adapt(usual.strays[read] + strays, self.strays[read], total)).collect();
        balance(&mut channel);
        channel
    }
}

/// How often a misreading was found, and how often it would be in the usual scan.
struct Trial {
    found: f32,
    expected: f32,
}

impl Trial {
    fn new(found: f32, chances: f32, usual_cost: f32) -> Self {
        Self { found, expected: chances * (-usual_cost).exp() }
    }
}

/// What to add to the costs of some misreadings so that they are as common as they were found to be. With little to
/// go on, it is `otherwise`.
fn shift(trials: impl Iterator<Item = Trial>, otherwise: f32) -> f32 {
    let (found, expected) = trials.fold((0.0, 0.0), |sums, trial| (sums.0 + trial.found, sums.1 + trial.expected));
    (-((found + BENEFIT_OF_DOUBT) / (expected + BENEFIT_OF_DOUBT * otherwise.exp())).ln()).clamp(-2.5, 4.0)
}

/// The cost of a misreading that happened `count` times in so many `chances`.
///
/// A typeface has a few misreadings often and most never, so two or three cases outweigh the usual cost. The first is
/// discounted, or a line would be evidence for its own reading.
fn adapt(usual: f32, count: f32, chances: f32) -> f32 {
    let usual = usual.max(1.0);
    let rate = (-usual).exp();
    let conviction = CONVICTION + CONVICTION_BY_RATE * rate;
    let count = (count - FIRST_CASE).max(0.0);
    (-((count + conviction) / (chances + conviction / rate)).ln()).clamp(0.0, (usual + MOST_DEARER).min(NEVER))
}

/// The channel for a scan with `noise` times the usual misreadings.
pub fn scaled(usual: &Channel, noise: f32) -> Channel {
    shifted(usual, -noise.clamp(0.02, 2.0).ln() * NOISE_TRUST)
}

fn shifted(usual: &Channel, shift: f32) -> Channel {
    let mut channel = usual.clone();
    let Channel { swaps, doubles, losses, strays, mergers, tidiness, .. } = &mut channel;
    let costs = swaps.0.iter_mut().chain(&mut doubles.0).chain(losses).chain(strays).chain([tidiness]);
    costs.chain(mergers.iter_mut().map(|merger| &mut merger.cost)).for_each(|cost| *cost += shift);
    balance(&mut channel);
    channel
}

/// Gives each right reading the chance that the wrong ones leave.
pub fn balance(channel: &mut Channel) {
    for printed in glyph::PRINTED {
        let others = (0..GLYPHS as Glyph).filter(|&read| read != printed);
        let wrong: f32 = others.map(|read| (-channel.swaps.get(read, printed)).exp()).sum();
        *channel.swaps.get_mut(printed, printed) = -(1.0 - wrong).max(LEAST_RIGHT).ln();
    }
    *channel.swaps.get_mut(glyph::BYTE, glyph::BYTE) = 0.0;
}
