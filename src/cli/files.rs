//! The inputs and outputs that a command names, where `-` is a standard stream.

use std::io::{self, IsTerminal};
use std::path::Path;

use super::{Failure, terminal};
use crate::files;

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call an input.
pub fn name(path: &Path) -> &Path {
    if is_standard_stream(path) { Path::new("standard input") } else { path }
}

pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>, Failure> {
    if is_standard_stream(path) {
        return Ok(files::read_from(io::stdin().lock(), name(path), limit)?);
    }
    Ok(files::read(path, limit)?)
}

/// Writes the exact bytes, except to a terminal, which gets them with control bytes made visible.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    if !is_standard_stream(path) {
        Ok(files::write_atomically(path, bytes)?)
    } else if io::stdout().is_terminal() {
        terminal::print(&String::from_utf8_lossy(bytes))
    } else {
        terminal::print_bytes(bytes)
    }
}
