//! Fits the costs of the rows' roles, one at a time, so that the fewest lines go astray.

use std::path::PathBuf;

use rayon::prelude::*;

use super::samples::{self, Sample};
use super::train::naming;
use crate::repair::training::FOLDS;
use crate::restore::layout::{self, COSTS};

/// What a weight is tried at, as multiples of its present value. The first shows what it is worth.
const TRIALS: [f32; 3] = [0.0, 0.6, 1.6];
/// A move must save this many lines, and lose none in any fold.
const LEAST_GAIN: f32 = 1.5;

#[derive(clap::Args)]
pub struct Args {
    /// Folders of scans and their answers, as for tools/score_repair.py
    #[arg(required = true)]
    pub folders: Vec<PathBuf>,
    /// Where to write the weights: src/restore/layout/costs.tsv
    #[arg(short, long)]
    pub output: PathBuf,
}

pub fn run(args: &Args) -> Result<(), String> {
    std::fs::write(&args.output, fit(&samples::read(&args.folders)?)).map_err(naming(&args.output))
}

fn lines_astray(sample: &Sample) -> f32 {
    let mut listings = layout::lay_out(&sample.document).listings;
    let mut astray = 0.0;
    for answer in &sample.answers {
        let listing = samples::nearest(&listings, answer).map(|index| listings.remove(index));
        astray += samples::lines_astray(&listing.unwrap_or_default(), answer);
    }
    astray + listings.iter().map(|listing| listing.lines.len() as f32).sum::<f32>()
}

fn by_fold(samples: &[Sample]) -> [f32; FOLDS] {
    let astray: Vec<f32> = samples.par_iter().map(lines_astray).collect();
    let mut folds = [0.0; FOLDS];
    samples.iter().zip(astray).for_each(|(sample, astray)| folds[sample.fold] += astray);
    folds
}

fn fit(samples: &[Sample]) -> String {
    let total = |folds: &[f32; FOLDS]| folds.iter().sum::<f32>();
    let mut present = by_fold(samples);
    println!("{:.1} lines are astray\n{:28}{:>7}{:>8}", total(&present), "cost", "weight", "worth");
    for (index, name) in COSTS.names.iter().enumerate() {
        let weight = COSTS.get(index);
        let trials = TRIALS.map(|factor| {
            COSTS.set(index, weight * factor);
            (weight * factor, by_fold(samples))
        });
        let is_better = |(_, folds): &&(f32, [f32; FOLDS])| {
            total(folds) < total(&present) - LEAST_GAIN && folds.iter().zip(present).all(|(&new, old)| new <= old)
        };
        let best = trials.iter().filter(is_better).min_by(|a, b| total(&a.1).total_cmp(&total(&b.1)));
        let (fitted, folds) = best.copied().unwrap_or((weight, present));
        COSTS.set(index, fitted);
        present = folds;
        println!("{name:28}{fitted:7.2}{:8.1}", total(&trials[0].1) - total(&present));
    }
    println!("{:.1} lines are astray", total(&present));
    COSTS.text()
}
