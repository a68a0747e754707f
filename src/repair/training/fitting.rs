//! Fits the weights in `costs.tsv`, so that of the readings found for a line, the nearest to the print is the cheapest.
//!
//! How a reading's cost depends on a weight is found by nudging the weight and searching again. So the search needs no
//! bookkeeping, and a weight may enter a cost in any smooth way.

use rayon::prelude::*;

use super::choices::{self, Alternative, Choice, Prior};
use super::{FOLDS, Studied, distance};
use crate::repair::changes::word_changes;
use crate::repair::context::{Context, THOROUGH};
use crate::repair::costs::{Cost, TABLE};
use crate::repair::search::Beam;
use crate::repair::verdict::{Ranked, signature};

const NUDGE: f32 = 0.01;
/// Most weights bear on few lines, so they are first nudged this many at a time.
const BATCH: usize = 6;
/// Wider than in use. Readings that the present weights rule out are what stops the fit from softening them all.
const WIDE: Beam = Beam { width: 15.0, size: 10, reach: 0.0, margin: 16.0 };
/// Of the lines whose right reading wins by more than this, one stands for several.
const EASY: f32 = 5.0;
const EASY_LINES_FOR_EACH: usize = 6;
/// How much more it counts to spoil a line that was read rightly from a page than to leave one wrong.
const HARM: f32 = 2.0;
/// These are set by scoring whole documents. A contest cannot see that one mended token teaches the other lines, or that
/// nothing would catch a wrong change to a string or a remark.
const UNFITTED: [Cost; 4] = [Cost::ChangedToken, Cost::ChangedMessage, Cost::ChangedRemark, Cost::DroppedStar];

/// A line with readings on both sides.
struct Contest<'a> {
    context: &'a Context,
    index: usize,
    beam: Beam,
    fold: usize,
    signatures: Vec<u64>,
    /// The words that its best reading and its best rival disagree on.
    issue: Vec<(String, String)>,
    choice: Choice,
}

impl<'a> Contest<'a> {
    fn new(studied: &'a Studied, index: usize, printed: &str) -> Option<Self> {
        let Studied { ref context, fold, importance, .. } = *studied;
        context.examine(index, |case, rank| {
            let nearest = |beam: Beam| {
                let ranked = rank(beam);
                let distances: Vec<usize> = ranked.iter().map(|reading| distance(&reading.text, printed)).collect();
                Some((*distances.iter().min()?, distances, ranked, beam))
            };
            let quick = nearest(WIDE)?;
            let thorough =
                case.is_baffling(&quick.2).then(|| nearest(Beam { margin: WIDE.margin, ..THOROUGH })).flatten();
            let (least, distances, ranked, beam) = thorough.filter(|thorough| thorough.0 < quick.0).unwrap_or(quick);
            let rival = ranked.iter().zip(&distances).find(|(_, distance)| **distance > least)?.0;
            let option = |(reading, &distance): (&Ranked, &usize)| Alternative {
                is_right: distance == least,
                cost: reading.cost - ranked[0].cost,
                slopes: vec![0.0; TABLE.names.len()],
            };
            let stands_for = if rival.cost > ranked[0].cost + EASY { EASY_LINES_FOR_EACH } else { 1 };
            let is_legible = case.habits.are_of_pages && distance(&case.line.scanned, printed) == 0;
            let harm = if is_legible { HARM } else { 1.0 };
            let importance = importance * harm * stands_for as f32;
            let choice = Choice { importance, options: ranked.iter().zip(&distances).map(option).collect() };
            let signatures = ranked.iter().map(|reading| signature(&reading.split, true)).collect();
            let right = &ranked[distances.iter().position(|&distance| distance == least)?];
            let issue = word_changes(&right.text, &rival.text);
            // A line that is far from every reading has lost a row, or has another's number.
            let is_telling = least <= 2 + printed.len() / 20 && index.is_multiple_of(stands_for);
            is_telling.then_some(Self { context, index, beam, fold, signatures, issue, choice })
        })
    }

    /// How much dearer each option now is, beside the first. One that the search has lost is taken to be no dearer.
    fn rises(&self) -> Vec<f32> {
        /// Less is rounding, and more is the search taking another way.
        const CREDIBLE: std::ops::Range<f32> = 0.02 * NUDGE..60.0 * NUDGE;
        let ranked = self.context.examine(self.index, |_, rank| rank(self.beam));
        let found: Vec<(u64, f32)> = ranked.iter().map(|it| (signature(&it.split, true), it.cost)).collect();
        let cost = |wanted: u64| Some(found.iter().find(|found| found.0 == wanted)?.1);
        let rise = |(&signature, option): (&u64, &Alternative)| {
            let rise = cost(signature).zip(cost(self.signatures[0])).map(|(own, first)| own - first - option.cost);
            rise.filter(|rise| CREDIBLE.contains(&rise.abs())).unwrap_or(0.0)
        };
        self.signatures.iter().zip(&self.choice.options).map(rise).collect()
    }
}

/// Where most lines are wrong, so is the context by which each is judged.
fn is_mostly_right(studied: &Studied) -> bool {
    let is_right = |&(index, printed): &(usize, &str)| distance(&studied.readings[index].best().text, printed) == 0;
    2 * studied.known_lines().filter(is_right).count() > studied.known_lines().count()
}

fn nudged<T>(weights: &[usize], work: impl FnOnce() -> T) -> T {
    let before: Vec<f32> = weights.iter().map(|&weight| TABLE.get(weight)).collect();
    // Unequal nudges do not cancel.
    for (place, &weight) in weights.iter().enumerate() {
        TABLE.set(weight, before[place] + NUDGE * (1.0 + 0.37 * place as f32));
    }
    let result = work();
    weights.iter().zip(before).for_each(|(&weight, before)| TABLE.set(weight, before));
    result
}

/// The contested lines as choices, by fold.
pub fn contests(studied: &[Studied]) -> [Vec<Choice>; FOLDS] {
    let legible = studied.iter().filter(|it| is_mostly_right(it));
    let lines = legible.flat_map(|it| it.known_lines().map(move |(index, printed)| (it, index, printed)));
    let lines = lines.collect::<Vec<_>>().into_par_iter();
    let mut contests: Vec<Contest> =
        lines.filter_map(|(it, index, printed)| Contest::new(it, index, printed)).collect();
    // A document that raises one issue again and again is still only one witness.
    for contests in contests.chunk_by_mut(|one, next| std::ptr::eq(one.context, next.context)) {
        let times = |own: &Contest| contests.iter().filter(|other| other.issue == own.issue).count() as f32;
        let times: Vec<f32> = contests.iter().map(times).collect();
        contests.iter_mut().zip(times).for_each(|(contest, times)| contest.choice.importance /= times.sqrt());
    }
    let weights: Vec<usize> = (0..TABLE.names.len()).collect();
    for batch in weights.chunks(BATCH) {
        let is_touched = |contest: &&mut Contest| contest.rises().iter().any(|&rise| rise != 0.0);
        let mut touched: Vec<&mut Contest> = nudged(batch, || contests.par_iter_mut().filter(is_touched).collect());
        for &weight in batch {
            let measure = |contest: &mut &mut Contest| {
                let rises = contest.rises();
                contest.choice.options.iter_mut().zip(rises).for_each(|(it, rise)| it.slopes[weight] = rise / NUDGE);
            };
            nudged(&[weight], || touched.par_iter_mut().for_each(measure));
        }
    }
    let mut folds: [Vec<Choice>; FOLDS] = Default::default();
    contests.into_iter().for_each(|contest| folds[contest.fold].push(contest.choice));
    folds
}

/// Each weight is expected to stay near its present value, where the slopes were measured.
fn priors() -> Vec<Prior> {
    let is_share = |name: &str| name.starts_with("MoreFor") || name.starts_with("Habit") || name == "Sureness";
    let spread = |name: &str| match name {
        _ if UNFITTED.iter().any(|&cost| TABLE.names[cost as usize] == name) => 0.0,
        _ if is_share(name) => 0.06,
        _ if name.starts_with("ChanceOf") => 0.15,
        _ => 0.5,
    };
    TABLE.names.iter().map(|name| Prior { mean: 0.0, spread: spread(name) }).collect()
}

/// Moves the weights to those that fit best. The report says what each is worth: how much more surprising the right
/// readings are without it, in the folds that the other weights were not fitted to.
pub fn fit(folds: &[Vec<Choice>; FOLDS]) -> String {
    let (priors, unchanged) = (priors(), vec![0.0; TABLE.names.len()]);
    let at =
        |temperature: f32| folds.each_ref().map(|fold| fold.iter().map(|it| it.at(temperature)).collect::<Vec<_>>());
    let loss_at = |temperature: f32| choices::loss(&at(temperature).iter().flatten().collect::<Vec<_>>(), &unchanged);
    let losses = (10..=30).map(|tenths| tenths as f32 / 10.0).map(|temperature| (loss_at(temperature), temperature));
    let temperature = losses.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(1.0, |best| best.1);
    TABLE.set(Cost::Temperature as usize, temperature);
    let folds = at(temperature);
    let all: Vec<&Choice> = folds.iter().flatten().collect();
    let parts = (0..FOLDS).map(|fold| {
        let others = (0..FOLDS).filter(|&other| other != fold).flat_map(|other| &folds[other]);
        let (seen, unseen): (Vec<&Choice>, Vec<&Choice>) = (others.collect(), folds[fold].iter().collect());
        (choices::fit(&seen, &priors, &unchanged), seen, unseen)
    });
    let parts: Vec<_> = parts.collect();
    let held_out = |priors: &[Prior]| -> f32 {
        let refitted = |start: &[f32], seen: &[&Choice]| choices::fit(seen, priors, start);
        parts.iter().map(|(start, seen, unseen)| choices::loss(unseen, &refitted(start, seen))).sum()
    };
    let (before, after) = (choices::loss(&all, &unchanged), held_out(&priors));
    let changes = choices::fit(&all, &priors, &unchanged);
    let row = |weight: usize| {
        let mut without = priors.clone();
        without[weight] = Prior { mean: -TABLE.get(weight), spread: 0.0 };
        let (name, lines) = (TABLE.names[weight], all.iter().filter(|choice| choice.turns_on(weight)).count());
        let (fitted, worth) = (TABLE.get(weight) + changes[weight], held_out(&without) - after);
        // With no weight, a chance would be a certainty and not nothing.
        let worth = if name.starts_with("ChanceOf") { String::new() } else { format!("{worth:.1}") };
        format!("{name:28}{fitted:7.2}{worth:>8}{lines:7}\n")
    };
    let rows: String = (0..priors.len()).into_par_iter().map(row).collect();
    changes.iter().enumerate().for_each(|(weight, change)| TABLE.set(weight, TABLE.get(weight) + change));
    let heading = format!("{:28}{:>7}{:>8}{:>7}", "cost", "weight", "worth", "lines");
    format!(
        "{heading}\n{rows}{} contested lines cost {before:.0} nats, and {after:.0} held out once fitted\n",
        all.len()
    )
}
