//! One side of a DFS disc: a catalogue in its first two sectors, then whole files in runs of sectors.

use super::{LONGEST_NAME, ROOT};
use crate::formats::catalogue::widen_address;
use crate::formats::{Catalogue, Entry, FormatError};
use crate::language::notation::{bytes_to_text, text_to_bytes};

pub const SECTOR: usize = 256;
/// A sector's number has ten bits.
pub const MAX_SECTORS: usize = 1 << 10;

const CATALOGUE_SECTORS: usize = 2;
const CATALOGUE: usize = CATALOGUE_SECTORS * SECTOR;
/// Each file has this many bytes in each of the catalogue's sectors, and so has the disc itself.
const SLOT: usize = 8;
const MAX_FILES: usize = SECTOR / SLOT - 1;
const TITLE_TAIL: std::ops::Range<usize> = SECTOR..SECTOR + 4;
const LAST_SLOT: usize = SECTOR + 5;
const OPTION_AND_SIZE: usize = SECTOR + 6;
const SIZE_LOW: usize = SECTOR + 7;
const LOCKED: u8 = 0x80;
/// Watford's DFS starts a second catalogue with this, for 62 files.
const SECOND_CATALOGUE_MARK: [u8; SLOT] = [0xAA; SLOT];

/// What the catalogue says of a file.
#[derive(Clone, Copy)]
struct Slot {
    /// With the directory and the lock in the last byte.
    name: [u8; SLOT],
    load: u32,
    exec: u32,
    length: usize,
    sector: usize,
}

impl Slot {
    fn read(name: [u8; SLOT], details: [u8; SLOT]) -> Self {
        let [.., top_bits, sector] = details;
        let field = |at: usize, shift: u8| u32::from_le_bytes([details[at], details[at + 1], top_bits >> shift & 3, 0]);
        let sector = usize::from(u16::from_le_bytes([sector, top_bits & 3]));
        Self { name, load: field(0, 2), exec: field(2, 6), length: field(4, 4) as usize, sector }
    }

    fn details(&self) -> [u8; SLOT] {
        let [load, exec, length] = [self.load, self.exec, self.length as u32].map(u32::to_le_bytes);
        let top_bits = (exec[2] & 3) << 6 | (length[2] & 3) << 4 | (load[2] & 3) << 2 | (self.sector >> 8) as u8;
        [load[0], load[1], exec[0], exec[1], length[0], length[1], top_bits, self.sector as u8]
    }

    fn end_sector(&self) -> usize {
        self.sector + self.length.div_ceil(SECTOR)
    }

    fn is_locked(&self) -> bool {
        self.name[LONGEST_NAME] & LOCKED != 0
    }

    fn plain_name(&self) -> [u8; SLOT] {
        self.name.map(|byte| byte & !LOCKED)
    }

    fn path(&self, drive: &str) -> String {
        let name = self.plain_name();
        let (leaf, directory) = (trimmed_text(&name[..LONGEST_NAME]), bytes_to_text(&name[LONGEST_NAME..]));
        if drive.is_empty() && directory.starts_with(ROOT) { leaf } else { format!("{drive}{directory}.{leaf}") }
    }
}

fn trimmed_text(bytes: &[u8]) -> String {
    bytes_to_text(&bytes[..bytes.iter().rposition(|&byte| byte != 0 && byte != b' ').map_or(0, |last| last + 1)])
}

fn slots_of(catalogue: &[u8]) -> Vec<Slot> {
    let (names, details) = catalogue.split_at(SECTOR);
    let slots = names.as_chunks().0.iter().zip(details.as_chunks().0).skip(1);
    slots.take(usize::from(catalogue[LAST_SLOT]) / SLOT).map(|(&name, &details)| Slot::read(name, details)).collect()
}

fn sector_count(catalogue: &[u8]) -> usize {
    usize::from(u16::from_le_bytes([catalogue[SIZE_LOW], catalogue[OPTION_AND_SIZE] & 3]))
}

/// A catalogue has no signature, so this asks whether everything in it makes sense.
pub fn starts_with_catalogue(bytes: &[u8]) -> bool {
    const USUAL_SIZES: [usize; 2] = [400, 800];
    const UNUSED_BITS: u8 = 0xC8;
    let Some(catalogue) = bytes.get(..CATALOGUE) else { return false };
    let (slots, sectors) = (slots_of(catalogue), sector_count(catalogue));
    let is_sane = |slot: &&Slot| {
        (CATALOGUE_SECTORS..=sectors).contains(&slot.sector)
            && slot.end_sector() <= sectors
            && slot.plain_name().iter().all(|&byte| byte >= b' ' || byte == 0)
    };
    let sane = slots.iter().filter(is_sane).count();
    usize::from(catalogue[LAST_SLOT]).is_multiple_of(SLOT)
        && catalogue[OPTION_AND_SIZE] & UNUSED_BITS == 0
        && catalogue[SECTOR..].iter().any(|&byte| byte < b'\t')
        && if USUAL_SIZES.contains(&sectors) { 2 * sane >= slots.len() } else { sane > 0 && sane == slots.len() }
}

pub struct Side(Vec<u8>);

impl Side {
    pub fn new(bytes: Vec<u8>) -> Option<Self> {
        starts_with_catalogue(&bytes).then_some(Self(bytes))
    }

    pub fn blank(title: &str, boot_option: u8, sectors: usize) -> Self {
        let mut bytes = vec![0; sectors * SECTOR];
        for (at, byte) in (0..SLOT).chain(TITLE_TAIL).zip(text_to_bytes(title).unwrap_or_default()) {
            bytes[at] = byte;
        }
        bytes[OPTION_AND_SIZE] = (boot_option & 3) << 4 | (sectors >> 8) as u8;
        bytes[SIZE_LOW] = sectors as u8;
        Self(bytes)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn title(&self) -> String {
        let title = [&self.0[..SLOT], &self.0[TITLE_TAIL]].concat();
        trimmed_text(title.split(|&byte| byte == 0).next().unwrap_or_default())
    }

    pub fn boot_option(&self) -> u8 {
        self.0[OPTION_AND_SIZE] >> 4 & 3
    }

    fn second_catalogue(&self) -> Option<&[u8]> {
        let is_a_file = slots_of(&self.0).iter().any(|slot| slot.sector == CATALOGUE_SECTORS);
        self.0.get(CATALOGUE..2 * CATALOGUE).filter(|bytes| bytes.starts_with(&SECOND_CATALOGUE_MARK) && !is_a_file)
    }

    /// As much of a file as the image has.
    fn data(&self, slot: &Slot) -> &[u8] {
        let rest = self.0.get(slot.sector * SECTOR..).unwrap_or_default();
        &rest[..slot.length.min(rest.len())]
    }

    pub fn read_into(&self, disc: &mut Catalogue, drive: &str) {
        let mut slots = slots_of(&self.0);
        slots.extend(self.second_catalogue().map(slots_of).unwrap_or_default());
        slots.sort_by_key(|slot| slot.sector);
        for slot in slots {
            let (name, data) = (slot.path(drive), self.data(&slot).to_vec());
            if data.len() < slot.length {
                disc.warnings.push(format!(
                    "the image ends too soon: {name} has {} of its {} bytes",
                    data.len(),
                    slot.length
                ));
            }
            let (load, exec) = (widen_address(slot.load), widen_address(slot.exec));
            disc.files.push(Entry { name, load, exec, locked: slot.is_locked(), data });
        }
    }

    pub fn put(&mut self, mut name: [u8; SLOT], entry: &Entry) -> Result<(), FormatError> {
        let no_room = |cause| FormatError::NoRoom { name: entry.name.clone(), cause };
        let (replaced, mut slots): (Vec<Slot>, Vec<Slot>) =
            slots_of(&self.0).into_iter().partition(|slot| slot.plain_name().eq_ignore_ascii_case(&name));
        if self.second_catalogue().is_some() {
            return Err(FormatError::NotWritable);
        } else if replaced.iter().any(Slot::is_locked) {
            return Err(FormatError::Locked(entry.name.clone()));
        } else if slots.len() >= MAX_FILES {
            return Err(no_room("a side of a disc holds only 31 files"));
        }
        slots.sort_by_key(|slot| slot.sector);
        let needed = entry.data.len().div_ceil(SECTOR);
        let sector = self
            .gap(&slots, needed)
            .or_else(|| self.compact(&mut slots, needed))
            .ok_or_else(|| no_room("the disc is full"))?;
        self.write_sectors(sector, &entry.data);

        name[LONGEST_NAME] |= if entry.locked { LOCKED } else { 0 };
        slots.push(Slot { name, load: entry.load, exec: entry.exec, length: entry.data.len(), sector });
        // DFS wants the last file on the disc first in the catalogue.
        slots.sort_by_key(|slot| std::cmp::Reverse((slot.sector, slot.length)));
        self.0[LAST_SLOT] = (slots.len() * SLOT) as u8;
        for (slot, at) in slots.iter().zip((SLOT..).step_by(SLOT)) {
            self.0[at..at + SLOT].copy_from_slice(&slot.name);
            self.0[SECTOR + at..SECTOR + at + SLOT].copy_from_slice(&slot.details());
        }
        Ok(())
    }

    /// The first run of free sectors that is long enough. The slots are in order.
    fn gap(&self, slots: &[Slot], needed: usize) -> Option<usize> {
        let mut free = CATALOGUE_SECTORS;
        for slot in slots {
            if free + needed <= slot.sector {
                break;
            }
            free = free.max(slot.end_sector());
        }
        (free + needed <= sector_count(&self.0)).then_some(free)
    }

    /// Closes the gaps between files, as *COMPACT does, if that would make room; and gives the first free sector.
    fn compact(&mut self, slots: &mut [Slot], needed: usize) -> Option<usize> {
        let used: usize = slots.iter().map(|slot| slot.length.div_ceil(SECTOR)).sum();
        if CATALOGUE_SECTORS + used + needed > sector_count(&self.0) {
            return None;
        }
        let files: Vec<Vec<u8>> = slots.iter().map(|slot| self.data(slot).to_vec()).collect();
        let mut free = CATALOGUE_SECTORS;
        for (slot, data) in slots.iter_mut().zip(files) {
            slot.sector = free;
            self.write_sectors(free, &data);
            free = slot.end_sector();
        }
        Some(free)
    }

    fn write_sectors(&mut self, sector: usize, data: &[u8]) {
        let start = sector * SECTOR;
        self.0.resize(self.0.len().max(start + data.len().next_multiple_of(SECTOR)), 0);
        self.0[start..start + data.len()].copy_from_slice(data);
    }
}
