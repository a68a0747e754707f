//! The Model B's chips.
