//! From pages and documents to listings.

pub mod document;
pub mod layout;

pub use document::Document;
