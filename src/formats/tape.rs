//! UEF tape images: chunks of tone and bytes, where the bytes are the blocks of Acorn's cassette filing system.

use super::{Catalogue, Entry, FormatError, GZIP_SIGNATURE, Medium, unzip, zip};
use crate::language::notation::bytes_to_text;

pub const LONGEST_NAME: usize = 10;
pub(super) const SIGNATURE: &[u8] = b"UEF File!\0";

/// Minor, then major.
const VERSION: [u8; 2] = [10, 0];
const HEADER: usize = SIGNATURE.len() + VERSION.len();
const DATA_CHUNK: u16 = 0x100;
const BITS_CHUNK: u16 = 0x102;
/// Data after three bytes that say how it is framed.
const FRAMED_DATA_CHUNK: u16 = 0x104;
const TONE_CHUNK: u16 = 0x110;
const GAP_CHUNK: u16 = 0x112;
/// In cycles of 2400 Hz.
const TONE_BEFORE_FILE: u16 = 5 * 2400;
const TONE_AFTER_BLOCK: u16 = 2400 * 6 / 10;
const GAP_AFTER_FILE: u16 = 2400;

const SYNC: u8 = b'*';
const BLOCK_SIZE: usize = 256;
/// What follows the name and its zero: load, exec, block number, length, flags and four spare bytes.
const FIELDS: usize = 17;
const LAST_BLOCK: u8 = 0x80;
const EMPTY_BLOCK: u8 = 0x40;
const LOCKED: u8 = 0x01;
const MAX_WARNINGS: usize = 20;
const ENDS_TOO_SOON: &str = "the image ends too soon";

fn crc(bytes: &[u8]) -> [u8; 2] {
    const POLYNOMIAL: u16 = 0x1021;
    let shift = |crc: u16, _| crc << 1 ^ if crc & 0x8000 == 0 { 0 } else { POLYNOMIAL };
    bytes.iter().fold(0, |crc, &byte| (0..8).fold(crc ^ u16::from(byte) << 8, shift)).to_be_bytes()
}

struct Block<'a> {
    name: &'a [u8],
    load: u32,
    exec: u32,
    number: u16,
    flags: u8,
    data: &'a [u8],
}

impl<'a> Block<'a> {
    /// The block that starts here, whether its data is sound, and what follows.
    fn read(bytes: &'a [u8]) -> Option<(Self, bool, &'a [u8])> {
        let bytes = bytes.strip_prefix(&[SYNC])?;
        let name_length = bytes.iter().take(LONGEST_NAME + 1).position(|&byte| byte == 0)?;
        let (header, rest) = bytes.split_at_checked(name_length + 1 + FIELDS)?;
        let rest = rest.strip_prefix(&crc(header))?;
        let fields = &header[name_length + 1..];
        let half = |at: usize| u16::from_le_bytes([fields[at], fields[at + 1]]);
        let word = |at: usize| u32::from(half(at)) | u32::from(half(at + 2)) << 16;
        let length = usize::from(half(10));
        let (data, rest) = rest.split_at(length.min(rest.len()));
        let is_sound = length == 0 || rest.starts_with(&crc(data));
        let block = Self {
            name: &header[..name_length],
            load: word(0),
            exec: word(4),
            number: half(8),
            flags: fields[12],
            data,
        };
        Some((block, is_sound, rest))
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut header = [self.name, &[0], &self.load.to_le_bytes(), &self.exec.to_le_bytes()].concat();
        header.extend([self.number, self.data.len() as u16].into_iter().flat_map(u16::to_le_bytes));
        header.extend([self.flags, 0, 0, 0, 0]);
        let data_crc = if self.data.is_empty() { &[][..] } else { &crc(self.data) };
        [&[SYNC], &header[..], &crc(&header), self.data, data_crc].concat()
    }
}

/// All the bytes that the tape would play, and whether the image ends where a chunk does.
fn recorded_bytes(image: &[u8]) -> (Vec<u8>, bool) {
    let (mut bytes, mut is_whole) = (Vec::new(), image.len() >= HEADER);
    let mut rest = image.get(HEADER..).unwrap_or_default();
    while let Some((&[id_low, id_high, ref length @ ..], after)) = rest.split_first_chunk::<6>() {
        let length = u32::from_le_bytes(*length) as usize;
        is_whole = length <= after.len();
        let (chunk, after) = after.split_at(length.min(after.len()));
        match u16::from_le_bytes([id_low, id_high]) {
            DATA_CHUNK => bytes.extend(chunk),
            FRAMED_DATA_CHUNK => bytes.extend(chunk.iter().skip(3)),
            BITS_CHUNK => unframe(chunk.get(1..).unwrap_or_default(), &mut bytes),
            _ => {}
        }
        rest = after;
    }
    (bytes, is_whole && rest.is_empty())
}

/// Bytes from raw bits: each is a zero and then eight bits, lowest first.
fn unframe(packed: &[u8], bytes: &mut Vec<u8>) {
    let mut bits = packed.iter().flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1));
    while bits.any(|bit| bit == 0) {
        bytes.extend((0..8).try_fold(0, |byte, place| Some(byte | bits.next()? << place)));
    }
}

pub(super) fn read(image: &[u8]) -> Result<Catalogue, FormatError> {
    let mut tape = Catalogue::new(Medium::Tape, Vec::new());
    let (bytes, is_whole) = recorded_bytes(image);
    tape.warnings.extend((!is_whole).then(|| ENDS_TOO_SOON.to_owned()));
    let mut rest = &bytes[..];
    // The number of the block that should come next, while a file is unfinished.
    let mut expected = None;
    while !rest.is_empty() {
        match Block::read(rest) {
            Some((block, is_sound, after)) => {
                add_block(&mut tape, &block, is_sound, expected);
                expected = (block.flags & LAST_BLOCK == 0).then_some(block.number.wrapping_add(1));
                rest = after;
            }
            None => rest = &rest[1..],
        }
    }
    if expected.is_some() {
        warn(&mut tape, "has no last block");
    }
    if tape.files.is_empty() {
        return Err(FormatError::Damaged("this UEF image holds no files in Acorn's tape format".to_owned()));
    }
    Ok(tape)
}

fn add_block(tape: &mut Catalogue, block: &Block, is_sound: bool, expected: Option<u16>) {
    let name = bytes_to_text(block.name);
    let continues = block.number > 0 && expected.is_some() && tape.files.last().is_some_and(|file| file.name == name);
    if !continues {
        if expected.is_some() {
            warn(tape, "has no last block");
        }
        let locked = block.flags & LOCKED != 0;
        tape.files.push(Entry { name, load: block.load, exec: block.exec, locked, data: Vec::new() });
    }
    if block.number != expected.filter(|_| continues).unwrap_or(0) {
        warn(tape, &format!("has blocks missing or out of order, before block {}", block.number));
    }
    if !is_sound {
        warn(tape, &format!("is damaged in block {}", block.number));
    }
    if let Some(file) = tape.files.last_mut() {
        file.data.extend(block.data);
    }
}

/// Says something of the latest file.
fn warn(tape: &mut Catalogue, fault: &str) {
    if let Some(file) = tape.files.last().filter(|_| tape.warnings.len() < MAX_WARNINGS) {
        tape.warnings.push(format!("{} {fault}", file.name));
    }
}

/// A tape of the files, in order, at 1200 baud.
pub fn write(files: &[Entry]) -> Result<Vec<u8>, FormatError> {
    let mut image = [SIGNATURE, &VERSION].concat();
    let mut chunk = |id: u16, bytes: &[u8]| {
        image.extend([&id.to_le_bytes()[..], &(bytes.len() as u32).to_le_bytes(), bytes].concat());
    };
    for file in files {
        let name = file.name_bytes();
        if name.len() > LONGEST_NAME || name.contains(&0) {
            return Err(FormatError::BadName { name: file.name.clone(), rule: "a tape allows up to 10 characters" });
        }
        let blocks: Vec<&[u8]> = if file.data.is_empty() { vec![&[]] } else { file.data.chunks(BLOCK_SIZE).collect() };
        chunk(TONE_CHUNK, &TONE_BEFORE_FILE.to_le_bytes());
        for (index, data) in blocks.iter().enumerate() {
            let flags =
                [(index + 1 == blocks.len(), LAST_BLOCK), (data.is_empty(), EMPTY_BLOCK), (file.locked, LOCKED)];
            let flags = flags.into_iter().filter_map(|(is_set, flag)| is_set.then_some(flag)).sum();
            let block = Block { name: &name, load: file.load, exec: file.exec, number: index as u16, flags, data };
            chunk(DATA_CHUNK, &block.to_bytes());
            chunk(TONE_CHUNK, &TONE_AFTER_BLOCK.to_le_bytes());
        }
        chunk(GAP_CHUNK, &GAP_AFTER_FILE.to_le_bytes());
    }
    Ok(image)
}

/// The image with files recorded after all that it holds, which stays as it is, tones and loaders included. A file of
/// the same name is replaced only if writing the whole tape again would lose nothing.
pub fn put(image: &[u8], files: &[Entry]) -> Result<Vec<u8>, FormatError> {
    if !image.starts_with(GZIP_SIGNATURE) {
        return put_unzipped(image, files);
    }
    match unzip(image)? {
        (_, Some(damage)) => Err(FormatError::TooDamagedToWrite(damage)),
        (image, None) => Ok(zip(&put_unzipped(&image, files)?)),
    }
}

fn put_unzipped(image: &[u8], files: &[Entry]) -> Result<Vec<u8>, FormatError> {
    if !image.starts_with(SIGNATURE) {
        return Err(FormatError::NotATape);
    } else if !recorded_bytes(image).1 {
        return Err(FormatError::TooDamagedToWrite(ENDS_TOO_SOON.to_owned()));
    }
    let mut held = read(image).map(|tape| tape.files).unwrap_or_default();
    let is_namesake = |one: &Entry, other: &Entry| one.name.eq_ignore_ascii_case(&other.name);
    let Some(clash) = files.iter().find(|file| held.iter().any(|old| is_namesake(old, file))) else {
        return Ok([image, &write(files)?[HEADER..]].concat());
    };
    if write(&held).as_deref() != Ok(image) {
        return Err(FormatError::AlreadyOnTape(clash.name.clone()));
    }
    let mut added: Vec<&Entry> = files.iter().collect();
    for old in &mut held {
        if let Some(index) = added.iter().position(|file| is_namesake(old, file)) {
            *old = added.remove(index).clone();
        }
    }
    held.extend(added.into_iter().cloned());
    write(&held)
}
