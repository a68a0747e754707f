//! From pages and documents to listings.
