//! Logistic regression from the signs that a reading is wrong to whether it was.

use super::choices::{self, Alternative, Choice, Prior};
use super::{FOLDS, Studied};
use crate::repair::confidence::{self, NAMES, SIGNS, Signs};
use crate::repair::split::Split;
use crate::repair::verdict::signature;

pub struct Outcome {
    signs: Signs,
    is_wrong: bool,
    fold: usize,
    importance: f32,
}

pub fn outcomes(studied: &[Studied]) -> Vec<Outcome> {
    let lines = studied.iter().flat_map(|it| it.known_lines().map(move |(index, printed)| (it, index, printed)));
    let outcome = |(it, index, printed): (&Studied, usize, &str)| {
        let code = |text: &str| signature(&Split::new(text, Default::default()), false);
        let readings = &it.readings[index];
        let is_wrong = code(&readings.best().text) != code(printed);
        Some(Outcome { signs: readings.signs?, is_wrong, fold: it.fold, importance: it.importance })
    };
    lines.filter_map(outcome).collect()
}

impl Outcome {
    /// The first weights are for every line, and the rest are added to them on a page.
    fn values(&self) -> Vec<f32> {
        let values = self.signs.values();
        [values, values.map(|value| value * f32::from(self.signs.on_page))].concat()
    }

    fn choice(&self) -> Choice {
        let wrong = Alternative { is_right: self.is_wrong, cost: 0.0, slopes: vec![0.0; 2 * SIGNS] };
        let right = Alternative { is_right: !self.is_wrong, cost: 0.0, slopes: self.values() };
        Choice { importance: self.importance, options: vec![wrong, right] }
    }
}

fn weights<'a>(outcomes: impl Iterator<Item = &'a Outcome>) -> Vec<f32> {
    let choices: Vec<Choice> = outcomes.map(Outcome::choice).collect();
    let prior = |weight: usize| Prior { mean: 0.0, spread: if weight < SIGNS { 1.0 } else { 0.4 } };
    let priors: Vec<Prior> = (0..2 * SIGNS).map(prior).collect();
    choices::fit(&choices.iter().collect::<Vec<_>>(), &priors, &[0.0; 2 * SIGNS])
}

/// How often lines were wrong at each level of doubt, by weights that were fitted to the other folds.
pub fn report(outcomes: &[Outcome]) -> String {
    const LEVELS: [f32; 9] = [0.0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.7, 1.01];
    let by_fold: [_; FOLDS] = std::array::from_fn(|fold| weights(outcomes.iter().filter(|it| it.fold != fold)));
    let doubt = |it: &Outcome| (confidence::chance(&by_fold[it.fold], &it.values()), it.is_wrong);
    let doubts: Vec<(f32, bool)> = outcomes.iter().map(doubt).collect();
    let level = |&[from, to]: &[f32; 2]| {
        let within = || doubts.iter().filter(|(doubt, _)| (from..to).contains(doubt));
        let (count, wrong) = (within().count(), within().filter(|it| it.1).count());
        let expected: f32 = within().map(|it| it.0).sum();
        format!("doubt from {from:.2}: of {count} lines {wrong} are wrong, and {expected:.0} were expected to be\n")
    };
    LEVELS.array_windows().map(level).collect()
}

/// The weights that fit best, as `confidence.tsv` holds them.
pub fn fitted_table(outcomes: &[Outcome]) -> String {
    let weights = weights(outcomes.iter());
    let row = |(sign, name): (usize, _)| {
        format!("{name}\t{:.3}\t{:.3}\n", weights[sign], weights[sign] + weights[SIGNS + sign])
    };
    NAMES.iter().enumerate().map(row).collect()
}
