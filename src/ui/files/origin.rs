//! Where a document is saved, and in what form.

use std::path::PathBuf;

use super::disk::{self, Stamp};

#[derive(Clone, Debug)]
pub struct Origin {
    pub path: PathBuf,
    /// Its name on the disc, if `path` is a disc image.
    pub member: Option<String>,
    /// Of its bytes when they were last read or written.
    pub(super) checksum: u32,
    /// Of the file when it was last looked at.
    pub(super) stamp: Stamp,
    pub(super) conflict: Option<Conflict>,
}

/// What something else has done to the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Conflict {
    Changed,
    Gone,
}

impl Origin {
    pub(super) fn new(path: PathBuf, member: Option<String>, bytes: &[u8]) -> Self {
        Self { stamp: disk::stamp(&path), path, member, checksum: crc32fast::hash(bytes), conflict: None }
    }

    /// A path that stands for this program alone, for `Store::load_for`.
    pub fn key(&self) -> PathBuf {
        self.member.as_ref().map_or_else(|| self.path.clone(), |member| self.path.join(member))
    }

    pub(super) fn title(&self) -> String {
        let file = disk::file_name(&self.path);
        self.member.as_ref().map_or(file.clone(), |member| format!("{member} ({file})"))
    }

    /// Whether the file now holds something other than what was last read or written.
    pub(super) fn check(&self) -> Option<Conflict> {
        match super::open::read(&self.path, self.member.as_deref()) {
            Ok(bytes) => (crc32fast::hash(&bytes) != self.checksum).then_some(Conflict::Changed),
            Err(_) => Some(Conflict::Gone),
        }
    }
}
