//! The built-in BASIC II.
