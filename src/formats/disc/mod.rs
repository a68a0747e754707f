//! DFS disc images: `.ssd` with one side, `.dsd` with the tracks of two in turn.

mod boot;
mod side;

use super::{Catalogue, Entry, FormatError, Medium};
use crate::language::notation;
pub use boot::bootable;
use side::{SECTOR, Side};

pub const LONGEST_NAME: usize = 7;

const TRACK: usize = 10 * SECTOR;
/// A side of 80 tracks.
const FULL_SIDE: usize = 80 * TRACK;
const ROOT: char = '$';
/// The drive number of a disc's second side.
const SECOND_DRIVE: char = '2';

/// The parts of `:2.D.NAME`.
pub(super) struct Name<'a> {
    drive: char,
    pub directory: char,
    pub leaf: &'a str,
}

impl<'a> Name<'a> {
    pub fn split(name: &'a str) -> Self {
        let part = |text: &'a str| {
            let first = text.chars().next()?;
            Some((first, text[first.len_utf8()..].strip_prefix('.').filter(|rest| !rest.is_empty())?))
        };
        let (drive, rest) = name.strip_prefix(':').and_then(part).unwrap_or(('0', name));
        let (directory, leaf) = part(rest).unwrap_or((ROOT, rest));
        Self { drive, directory, leaf }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.drive == other.drive
            && self.directory.eq_ignore_ascii_case(&other.directory)
            && self.leaf.eq_ignore_ascii_case(other.leaf)
    }

    pub fn on_first_side(&self) -> String {
        if self.directory == ROOT { self.leaf.to_owned() } else { format!("{}.{}", self.directory, self.leaf) }
    }

    /// The eight bytes of a catalogue: the name, padded, and the directory.
    pub fn stored(&self) -> Option<[u8; 8]> {
        let leaf = notation::text_to_bytes(self.leaf).ok().filter(|leaf| (1..=LONGEST_NAME).contains(&leaf.len()))?;
        let directory = notation::machine_byte(self.directory)?;
        let is_allowed = |byte: &u8| byte.is_ascii_graphic() && !b".:\"#*".contains(byte);
        let mut stored = [b' '; 8];
        stored[..leaf.len()].copy_from_slice(&leaf);
        stored[LONGEST_NAME] = directory;
        (leaf.iter().all(is_allowed) && is_allowed(&directory)).then_some(stored)
    }
}

/// How an image holds its sides.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Single,
    Interleaved,
    /// All of one side, then all of the other.
    Sequential,
}

impl Layout {
    /// The content has no mark of its layout. So go by where a second catalogue is, and by which reading gives more
    /// whole programs.
    fn of(image: &[u8]) -> Self {
        let has_catalogue_at = |offset: usize| image.get(offset..).is_some_and(side::starts_with_catalogue);
        if !has_catalogue_at(TRACK) && image.len() <= FULL_SIDE {
            return Self::Single;
        }
        let straight = if has_catalogue_at(FULL_SIDE) { Self::Sequential } else { Self::Single };
        let programs = |layout: Self| {
            layout.read(image).map_or(0, |disc| disc.files.iter().filter(|file| file.is_program()).count())
        };
        let looks_interleaved = has_catalogue_at(TRACK) || (straight == Self::Single && image.len() >= 2 * FULL_SIDE);
        if (programs(Self::Interleaved), looks_interleaved) > (programs(straight), false) {
            Self::Interleaved
        } else {
            straight
        }
    }

    /// Where a side's track starts in the image.
    fn offset(self, side: usize, track: usize) -> Option<usize> {
        match self {
            Self::Single => (side == 0).then_some(track * TRACK),
            Self::Interleaved => Some((2 * track + side) * TRACK),
            Self::Sequential => (track * TRACK < FULL_SIDE).then_some(side * FULL_SIDE + track * TRACK),
        }
    }

    fn side(self, image: &[u8], side: usize) -> Option<Side> {
        let tracks = (0..).map_while(|track| image.get(self.offset(side, track)?..)?.chunks(TRACK).next());
        Side::new(tracks.take(side::MAX_SECTORS.div_ceil(TRACK / SECTOR)).flatten().copied().collect())
    }

    fn store(self, image: &mut Vec<u8>, number: usize, side: &Side) {
        for (track, bytes) in side.bytes().chunks(TRACK).enumerate() {
            let Some(offset) = self.offset(number, track) else { return };
            image.resize(image.len().max(offset + bytes.len()), 0);
            image[offset..offset + bytes.len()].copy_from_slice(bytes);
        }
    }

    fn read(self, image: &[u8]) -> Option<Catalogue> {
        let first = self.side(image, 0)?;
        let medium = if self == Self::Single { Medium::Disc } else { Medium::DoubleSidedDisc };
        let mut disc =
            Catalogue { title: first.title(), boot_option: first.boot_option(), ..Catalogue::new(medium, Vec::new()) };
        first.read_into(&mut disc, "");
        if let Some(second) = self.side(image, 1) {
            second.read_into(&mut disc, &format!(":{SECOND_DRIVE}."));
        }
        Some(disc)
    }

    fn put(self, image: &mut Vec<u8>, entry: &Entry) -> Result<(), FormatError> {
        let bad_name = |rule| FormatError::BadName { name: entry.name.clone(), rule };
        let name = Name::split(&entry.name);
        let stored =
            name.stored().ok_or_else(|| bad_name("a disc allows up to 7 characters, and none of space . : \" # *"))?;
        let number = match name.drive {
            '0' => 0,
            SECOND_DRIVE if self != Self::Single => 1,
            _ => return Err(bad_name("this disc has no such side")),
        };
        let mut side = self.side(image, number).ok_or(FormatError::NotWritable)?;
        side.put(stored, entry)?;
        self.store(image, number, &side);
        Ok(())
    }
}

/// None if the bytes are not a DFS disc.
pub(super) fn read(image: &[u8]) -> Option<Catalogue> {
    side::starts_with_catalogue(image).then(|| Layout::of(image).read(image))?
}

/// Writing into an image that has lost its end would fill the gap, and make the files there look whole.
pub fn check_whole(image: &[u8]) -> Result<(), FormatError> {
    let damage = read(image).and_then(|disc| disc.warnings.into_iter().next());
    damage.map_or(Ok(()), |damage| Err(FormatError::TooDamagedToWrite(damage)))
}

/// The image with a file added or replaced. Everything else stays where it is, unless files must move to make room.
pub fn put(image: &[u8], entry: &Entry) -> Result<Vec<u8>, FormatError> {
    check_whole(image)?;
    let mut changed = image.to_vec();
    Layout::of(image).put(&mut changed, entry)?;
    Ok(changed)
}

/// The image with a tokenised program saved into it. A file that it replaces gives it its addresses.
pub fn put_program(image: &[u8], name: &str, program: Vec<u8>) -> Result<Vec<u8>, FormatError> {
    let disc = read(image).ok_or(FormatError::NotWritable)?;
    let old = disc.files.into_iter().find(|file| Name::split(&file.name).is_same(&Name::split(name)));
    put(image, &Entry { data: program, ..old.unwrap_or_else(|| Entry::program(name, Vec::new())) })
}

/// A new image of 80 tracks a side.
pub(super) fn write(disc: &Catalogue) -> Result<Vec<u8>, FormatError> {
    let layout = if disc.medium == Medium::DoubleSidedDisc { Layout::Interleaved } else { Layout::Single };
    let mut image = Vec::new();
    for number in 0..2 {
        layout.store(&mut image, number, &Side::blank(&disc.title, disc.boot_option, FULL_SIDE / SECTOR));
    }
    disc.files.iter().try_for_each(|entry| layout.put(&mut image, entry))?;
    Ok(image)
}
