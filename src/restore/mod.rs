//! From pages and documents to listings.

pub mod conversions;
mod joining;
pub mod layout;
pub mod proofreading;
mod record;
mod restoration;
pub mod review;
pub mod schema;
#[cfg(test)]
mod tests;
mod text_kind;

pub use crate::ocr::document::Document;
pub use joining::{append, join};
pub use layout::{Alternative, LeftOut};
pub use record::{Record, mends_our_reading};
#[cfg(feature = "workshop")]
pub use restoration::to_repair;
pub use restoration::{Restoration, restore};
pub use review::{Answer, Applied, RestoredLine, RestoredListing};
pub use text_kind::TextKind;
