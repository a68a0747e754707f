//! The built-in operating system.
