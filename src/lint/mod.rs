//! Diagnostics and their fixes.
