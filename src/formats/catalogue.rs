//! The files on a disc or tape, as plain data.

use std::collections::HashSet;
use std::path::Path;

use super::{FormatError, Listing, disc, tape, tokenised};
use crate::language::notation;

/// The addresses that BASIC II saves a program with, on a machine with a disc.
const BASIC_LOAD: u32 = 0xFFFF_1900;
const BASIC_EXEC: u32 = 0xFFFF_8023;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Disc,
    DoubleSidedDisc,
    Tape,
}

impl Medium {
    /// A name that this medium allows, made from any words, such as a host file's name.
    pub fn name_from(self, words: &str) -> String {
        let longest = if self == Self::Tape { tape::LONGEST_NAME } else { disc::LONGEST_NAME };
        let allowed = words.chars().filter(|&letter| letter.is_ascii_alphanumeric() || "!_-".contains(letter));
        let name: String = allowed.take(longest).collect();
        if name.is_empty() { "PROGRAM".to_owned() } else { name.to_ascii_uppercase() }
    }

    /// The same, from a path's last part less its extension.
    pub fn name_for(self, path: &Path) -> String {
        self.name_from(&path.file_stem().unwrap_or_default().to_string_lossy())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// As the machine would be given it: `GAME`, `D.SCORES`, or `:2.$.GAME` on a second side. It is written as a
    /// listing is, so it holds no control characters.
    pub name: String,
    pub load: u32,
    pub exec: u32,
    pub locked: bool,
    pub data: Vec<u8>,
}

impl Entry {
    /// A tokenised program, as SAVE would store it.
    pub fn program(name: &str, data: Vec<u8>) -> Self {
        Self { name: name.to_owned(), load: BASIC_LOAD, exec: BASIC_EXEC, locked: false, data }
    }

    /// The name in the machine's bytes.
    pub fn name_bytes(&self) -> Vec<u8> {
        notation::text_to_bytes(&self.name).unwrap_or_else(|_| self.name.clone().into_bytes())
    }

    /// Whether it is a whole tokenised program.
    pub fn is_program(&self) -> bool {
        tokenised::is_program(&self.data)
    }

    /// Its program, even if damaged, or its text.
    pub fn listing(&self) -> Result<Listing, FormatError> {
        super::read_listing(&self.data).map_err(|_| FormatError::NotAProgram(self.name.clone()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Catalogue {
    pub medium: Medium,
    pub title: String,
    /// What Shift+Break does with !BOOT: 0 nothing, 1 *LOAD, 2 *RUN, 3 *EXEC.
    pub boot_option: u8,
    /// In the order in which they lie on the medium.
    pub files: Vec<Entry>,
    /// Damage that was found on the way.
    pub warnings: Vec<String>,
}

impl Catalogue {
    pub fn new(medium: Medium, files: Vec<Entry>) -> Self {
        Self { medium, title: String::new(), boot_option: 0, files, warnings: Vec::new() }
    }

    /// The file with a name, in any case. The drive and directory may be left out if that leaves no doubt.
    pub fn find(&self, name: &str) -> Option<&Entry> {
        let exact = self.files.iter().find(|file| file.name == name);
        if self.medium == Medium::Tape {
            return exact.or_else(|| self.files.iter().find(|file| file.name.eq_ignore_ascii_case(name)));
        }
        let wanted = disc::Name::split(name);
        exact.or_else(|| self.files.iter().find(|file| disc::Name::split(&file.name).is_same(&wanted))).or_else(|| {
            let ends_so = |file: &&Entry| {
                let full = disc::Name::split(&file.name);
                [full.leaf.to_owned(), format!("{}.{}", full.directory, full.leaf)]
                    .iter()
                    .any(|end| end.eq_ignore_ascii_case(name))
            };
            let mut found = self.files.iter().filter(ends_so);
            found.next().filter(|_| found.next().is_none())
        })
    }

    /// The named file, or with no name the only program.
    pub fn pick(&self, name: Option<&str>) -> Result<&Entry, FormatError> {
        let names = |files: Vec<&Entry>| files.into_iter().map(|file| file.name.clone()).collect();
        match (name, self.files.iter().filter(|file| file.is_program()).collect::<Vec<_>>()) {
            (Some(name), _) => self.find(name).ok_or_else(|| FormatError::NoSuchFile {
                name: name.to_owned(),
                others: names(self.files.iter().collect()),
            }),
            (None, programs) if programs.is_empty() => Err(FormatError::NoProgram),
            (None, programs) if programs.len() == 1 => Ok(programs[0]),
            (None, programs) => Err(FormatError::WhichProgram(names(programs))),
        }
    }

    /// The same files for another medium. A name that a disc would refuse is cut down; a tape has no sides or locks.
    pub fn moved_to(mut self, medium: Medium) -> Result<Self, FormatError> {
        let mut names = HashSet::new();
        for file in &mut self.files {
            let name = disc::Name::split(&file.name);
            if medium == Medium::Tape && self.medium != Medium::Tape {
                (file.name, file.locked) = (name.on_first_side(), false);
            } else if medium == Medium::Disc && self.medium == Medium::DoubleSidedDisc {
                file.name = name.on_first_side();
            } else if medium != Medium::Tape && name.stored().is_none() {
                file.name = medium.name_from(&file.name);
            }
            if medium != Medium::Tape && !names.insert(file.name.to_ascii_uppercase()) {
                return Err(FormatError::BadName {
                    name: file.name.clone(),
                    rule: "two files on the disc would have it",
                });
            }
        }
        Ok(Self { medium, ..self })
    }

    /// A new image of its medium.
    pub fn to_image(&self) -> Result<Vec<u8>, FormatError> {
        if self.medium == Medium::Tape { tape::write(&self.files) } else { disc::write(self) }
    }
}

/// Addresses are often stored in 18 or 24 bits. If the top ones are set, they mean the machine's own memory.
pub(super) fn widen_address(address: u32) -> u32 {
    if matches!(address >> 16, 0x3 | 0xFF) { address | 0xFFFF_0000 } else { address }
}
