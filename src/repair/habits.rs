//! A document's own misreadings, counted, and the channel that they lead one to expect.

use super::channel::{Channel, Edit, NEVER, Table};
use super::glyph::{self, GLYPHS, Glyph};

/// However often a glyph is misread, it is taken to be read rightly this often.
const LEAST_RIGHT: f32 = 0.15;

#[derive(Clone)]
pub struct Habits {
    pub printed: Vec<f32>,
    pub swaps: Table,
    pub doubles: Table,
    pub losses: Vec<f32>,
    pub strays: Vec<f32>,
}

impl Default for Habits {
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

impl Habits {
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

    /// How many misreadings there were for each that `usual` expects.
    fn noise(&self, usual: &Channel) -> f32 {
        /// A few glyphs say little.
        const BENEFIT_OF_DOUBT: f32 = 1.0;
        let sum = |value: &dyn Fn(Glyph) -> f32| glyph::PRINTED.map(value).sum::<f32>() + BENEFIT_OF_DOUBT;
        let count = |glyph: Glyph| self.printed[usize::from(glyph)];
        let doubled: f32 = self.doubles.0.iter().sum();
        let found = doubled + sum(&|glyph| count(glyph) - self.swaps.get(glyph, glyph));
        found / sum(&|glyph| count(glyph) * (1.0 - (-usual.swaps.get(glyph, glyph)).exp()))
    }

    pub fn channel(&self, usual: &Channel) -> Channel {
        let mut channel = scaled(usual, self.noise(usual));
        let total: f32 = self.printed.iter().sum();
        for printed in glyph::PRINTED {
            let chances = self.printed[usize::from(printed)];
            for read in 0..GLYPHS as Glyph {
                let mut relief = 0.0;
                if read != printed {
                    let swap = channel.swaps.get_mut(read, printed);
                    let adapted = adapt(*swap, self.swaps.get(read, printed), chances);
                    relief = (*swap - adapted).max(0.0) / 2.0;
                    *swap = adapted;
                }
                let double = channel.doubles.get_mut(read, printed);
                *double = adapt(*double - relief, self.doubles.get(read, printed), chances);
            }
            let loss = &mut channel.losses[usize::from(printed)];
            *loss = adapt(*loss, self.losses[usize::from(printed)], chances);
        }
        for (stray, &count) in channel.strays.iter_mut().zip(&self.strays) {
            *stray = adapt(*stray, count, total);
        }
        balance(&mut channel);
        channel
    }
}

/// The cost of a misreading that happened `count` times in so many `chances`.
///
/// A typeface has a few misreadings often and most never, so two or three cases outweigh the usual cost. The first is
/// discounted, or a line would be evidence for its own reading.
fn adapt(usual: f32, count: f32, chances: f32) -> f32 {
    let rate = (-usual).exp();
    let conviction = super::knob(4, 0.15) + super::knob(5, 10.0) * rate;
    let count = (count - super::knob(6, 0.8)).max(0.0);
    (-((count + conviction) / (chances + conviction / rate)).ln()).clamp(0.0, NEVER)
}

/// The channel for a scan with `noise` times the usual misreadings.
pub fn scaled(usual: &Channel, noise: f32) -> Channel {
    let shift = -noise.clamp(0.02, 2.0).ln() * super::knob(7, 0.8);
    let mut channel = usual.clone();
    let Channel { swaps, doubles, losses, strays, mergers, tidiness } = &mut channel;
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
