//! Breakpoints, stepping, inspection and history.
