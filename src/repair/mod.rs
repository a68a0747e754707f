//! The model of misreading, and the search from a damaged line to ranked readings.
//!
//! A reading costs what it takes to misread it as the scan (`channel`) plus how unlike BASIC, and unlike the rest of
//! its program, it is (`scorer`). `search` finds the cheapest, and `verdict` says how far to trust it.

mod candidates;
mod changes;
mod channel;
mod context;
mod doubt;
mod glyph;
mod habits;
mod knowledge;
mod lattice;
mod lens;
mod lexicon;
mod memory;
mod observed;
mod questions;
mod respell;
mod scorer;
mod search;
mod situation;
mod split;
mod syntax;
#[cfg(test)]
mod tests;
mod token;
#[cfg(feature = "workshop")]
pub mod training;
mod trie;
mod verdict;
mod weights;

pub use changes::{Change, changes, word_changes};
pub use context::{Context, Line, read_together};
pub use observed::{Evidence, RowBreak, Sighting};
pub use syntax::is_sound;
pub use verdict::{Reading, Readings, Verdict};

pub fn knob(index: usize, default: f32) -> f32 {
    static KNOBS: std::sync::LazyLock<[f32; 100]> = std::sync::LazyLock::new(|| {
        let mut knobs = [f32::NAN; 100];
        for pair in std::env::var("KNOBS").unwrap_or_default().split(',').filter_map(|pair| pair.split_once('=')) {
            knobs[pair.0.parse::<usize>().unwrap()] = pair.1.parse().unwrap();
        }
        knobs
    });
    if KNOBS[index].is_nan() { default } else { KNOBS[index] }
}
