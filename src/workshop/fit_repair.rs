//! Fits the repair's costs, and the weights by which the signs of a wrong reading become a chance.

use std::path::PathBuf;

use super::samples::{self, Answer, Sample};
use super::train::naming;
use crate::repair::training::{self, Scan, calibration, fitting};
use crate::restore::{self, layout};

#[derive(clap::Args)]
pub struct Args {
    /// Folders of scans and their answers, as for tools/score_repair.py
    #[arg(required = true)]
    pub folders: Vec<PathBuf>,
    /// Weights that were not trained on those programs
    #[arg(long)]
    pub weights: PathBuf,
    /// How often to read the scans and move the costs. Each time takes minutes
    #[arg(long, default_value_t = 3)]
    pub rounds: usize,
    /// The folder for costs.tsv and confidence.tsv: src/repair
    #[arg(short, long)]
    pub output: PathBuf,
}

pub fn run(args: &Args) -> Result<(), String> {
    let samples = samples::read(&args.folders)?;
    if !training::use_weights(&std::fs::read(&args.weights).map_err(naming(&args.weights))?) {
        return Err(format!("{}: these are not weights of this version", args.weights.display()));
    }
    let write = |name: &str, text: String| std::fs::write(args.output.join(name), text).map_err(naming(&args.output));
    let scans: Vec<Scan> = samples.iter().map(scan).collect();
    for _ in 0..args.rounds {
        print!("{}", fitting::fit(&fitting::contests(&training::study(&scans))));
        write("costs.tsv", training::COSTS.text())?;
    }
    let outcomes = calibration::outcomes(&training::study(&scans));
    print!("{}", calibration::report(&outcomes));
    write("confidence.tsv", calibration::fitted_table(&outcomes))
}

fn scan(sample: &Sample) -> Scan {
    let listings = layout::lay_out(&sample.document).listings;
    let mut answers = vec![Answer::new(); listings.len()];
    for answer in &sample.answers {
        samples::nearest(&listings, answer).into_iter().for_each(|index| answers[index].clone_from(answer));
    }
    Scan {
        programs: restore::to_repair(&sample.document, &listings),
        answers,
        fold: sample.fold,
        importance: sample.importance,
    }
}
