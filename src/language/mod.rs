//! BBC BASIC as text and as tokens.
