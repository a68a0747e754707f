//! Makes the weights file from clean programs, English prose, and pages of print with what OCR made of them.

pub mod calibration;
mod confusions;
mod counts;

use std::io::Write;

use super::channel::Channel;
use super::weights::{COST_STEP, SIGNATURE, VERSION};
pub use confusions::Page;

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
