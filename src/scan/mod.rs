//! From pages and documents to listings.

pub mod document;
pub mod layout;
pub mod pages;
mod record;
mod restore;
pub mod review;
#[cfg(feature = "gui")]
pub mod ruling;
#[cfg(test)]
mod tests;

pub use document::Document;
pub use record::Record;
pub use restore::restore;
pub use review::{Answer, Applied, RestoredLine, RestoredListing};
