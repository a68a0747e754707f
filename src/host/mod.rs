//! The machine's disc, filled from the host and written back to it.
//!
//! The machine opens no file: it changes a [`Disc`] in memory, and [`Storage::save`] makes the host agree. Whatever that
//! replaces or deletes is kept in a `.listo-old` folder.

mod attic;
mod folder;
mod inf;
mod names;
#[cfg(test)]
mod tests;

use std::path::Path;

use crate::files::FileError;
use crate::os::Disc;
use attic::Attic;
use folder::Folder;

/// Where a disc came from.
pub struct Storage {
    folder: Folder,
    attic: Attic,
}

impl Storage {
    /// Reads nothing yet, so it is quick however much the folder holds. `program` is the file that is to run, if there is
    /// one: `CHAIN ""` finds the programs that come after it by name.
    pub fn folder(path: &Path, program: Option<&Path>) -> Result<Self, FileError> {
        Ok(Self { folder: Folder::open(path, program)?, attic: Attic::of(path) })
    }

    /// The disc as it was last saved, to put in a machine.
    pub fn disc(&self) -> Disc {
        self.folder.disc()
    }

    /// Writes back a machine's `flushed_disc()`. Costs nothing if that has not changed.
    pub fn save(&mut self, disc: &Disc) -> Result<(), FileError> {
        self.folder.save(disc, &mut self.attic)
    }

    /// The files that a program has asked for since the last call, and that could not be read. It found them empty.
    pub fn take_problems(&self) -> Vec<FileError> {
        self.folder.take_problems()
    }

    /// Where the last file that was replaced or deleted has been kept.
    pub fn kept_in(&self) -> Option<&Path> {
        self.attic.shelf()
    }
}
