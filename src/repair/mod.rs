//! The model of misreading, and the search from a damaged line to ranked readings.
//!
//! A reading costs what it takes to misread it as the scan (`channel`) plus how unlike BASIC, and unlike the rest of
//! its program, it is (`scorer`). `search` finds the cheapest, and `verdict` says how far to trust it.

mod as_written;
mod cache_model;
mod candidates;
mod changes;
mod channel;
mod channel_adaptation;
mod confidence;
mod context;
mod costs;
mod damage;
mod emission_costs;
mod features;
mod glyph;
mod group;
mod habits;
mod lattice;
mod lexicon;
pub mod look_alikes;
pub mod mistyping;
mod observed;
mod parse_state;
mod plausibility;
mod program_model;
mod reason;
mod respell;
mod scorer;
mod search;
mod signs;
mod slips;
mod split;
mod syntax;
#[cfg(test)]
mod tests;
mod token;
#[cfg(feature = "workshop")]
pub mod training;
mod trie;
mod typography;
mod verdict;
mod warrant;
mod weights;

pub use as_written::dialect_of;
pub use changes::{Change, changes, word_changes};
pub use context::{Context, NoisyLine, read_together};
pub use damage::is_scan;
pub use observed::{Evidence, RowBreak, Sighting};
pub use reason::Reason;
pub use slips::one_slip_apart;
pub use syntax::is_sound;
pub use typography::{made_plain, spelt_out};
pub use verdict::{Reading, Readings, Verdict};
