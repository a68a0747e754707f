//! Makes the weights file from clean programs, English prose, and pages of print with what OCR made of them. Fits the
//! costs and the confidence to scans whose true text is known.

pub mod calibration;
mod choices;
mod confusions;
mod counts;
pub mod fitting;

use std::collections::BTreeMap;
use std::io::Write;

use rayon::prelude::*;
use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::channel::Channel;
use super::context::{self, Context, NoisyLine};
pub use super::costs::TABLE as COSTS;
use super::observed;
use super::verdict::Readings;
use super::weights::{COST_STEP, SIGNATURE, VERSION, Weights};
use crate::language::notation::ESCAPE_OPEN;
use crate::progress::Progress;
pub use confusions::Page;

/// What is fitted is judged on each of so many parts of the scans, after fitting to the rest.
pub const FOLDS: usize = 3;

pub struct Scan {
    pub programs: Vec<Vec<NoisyLine>>,
    /// For each program, what was printed after each number.
    pub answers: Vec<BTreeMap<u16, String>>,
    pub fold: usize,
    pub importance: f32,
}

/// A program that has been restored with the present weights.
pub struct Studied<'a> {
    pub context: Context,
    pub readings: Vec<Readings>,
    pub lines: &'a [NoisyLine],
    answer: &'a BTreeMap<u16, String>,
    fold: usize,
    importance: f32,
}

impl Studied<'_> {
    /// The index and the true text of each line that was searched, and could be printed.
    pub fn known_lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let searched = self.lines.iter().enumerate().filter(|&(index, _)| self.readings[index].signs.is_some());
        searched
            .filter_map(|(index, line)| Some((index, self.answer.get(&line.number?)?.as_str())))
            .filter(|(_, printed)| !printed.contains(ESCAPE_OPEN))
    }
}

pub fn study(scans: &[Scan]) -> Vec<Studied<'_>> {
    let studied = scans.par_iter().flat_map_iter(|scan| {
        let found = context::study(scan.programs.clone(), true, &Progress::default()).into_iter().flatten();
        let programs = found.zip(&scan.programs).zip(&scan.answers);
        programs.map(|(((context, readings), lines), answer)| Studied {
            context,
            readings,
            lines,
            answer,
            fold: scan.fold,
            importance: scan.importance,
        })
    });
    studied.collect()
}

/// How many glyphs must be changed to make one text of the other.
pub fn distance(one: &str, other: &str) -> usize {
    let edits = capture_diff_slices(Algorithm::Myers, &observed::glyphs(one), &observed::glyphs(other));
    let changed = edits.iter().filter(|edit| !matches!(edit, DiffOp::Equal { .. }));
    changed.map(|edit| edit.old_range().len().max(edit.new_range().len())).sum()
}

/// Whether the bytes are weights, and now stand for the built-in ones.
pub fn use_weights(bytes: &[u8]) -> bool {
    Weights::from_bytes(bytes).is_some_and(Weights::install)
}

pub fn train(programs: &[String], prose: &[String], pages: &[Page]) -> std::io::Result<Vec<u8>> {
    let mut writer = Writer::default();
    write_channel(&confusions::learn(pages), &mut writer);
    let mut counts = counts::Counts::default();
    programs.iter().for_each(|program| counts.add_program(program));
    prose.iter().for_each(|text| counts.add_prose(text));
    counts.write(&mut writer);
    let mut packer = flate2::write::DeflateEncoder::new([SIGNATURE, &[VERSION]].concat(), flate2::Compression::best());
    packer.write_all(&writer.0)?;
    packer.finish()
}

fn write_channel(channel: &Channel, writer: &mut Writer) {
    let tables = [&channel.swaps.0, &channel.doubles.0, &channel.losses, &channel.strays];
    tables.into_iter().flatten().for_each(|&cost| writer.cost(cost));
    writer.number(channel.mergers.len() as u32);
    for merger in &channel.mergers {
        writer.0.extend([merger.read, merger.printed[0], merger.printed[1]]);
        writer.cost(merger.cost);
    }
    writer.number(channel.kinships.len() as u32);
    for kinship in &channel.kinships {
        writer.0.extend([kinship.printed, kinship.seen, kinship.also]);
        writer.cost(kinship.cost);
    }
}

/// The counterpart of `weights::Reader`.
#[derive(Default)]
struct Writer(Vec<u8>);

impl Writer {
    fn cost(&mut self, cost: f32) {
        self.0.push((cost / COST_STEP).round() as u8);
    }

    fn number(&mut self, mut number: u32) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }
}
