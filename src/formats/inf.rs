//! `.inf` files, which hold the name and addresses of the file that they lie beside.

use std::path::{Path, PathBuf};

use super::Entry;
use super::catalogue::widen_address;
use crate::language::notation::bytes_to_text;

/// An `.inf` is one short line.
pub const MAX_SIZE: usize = 4096;

const LOCKED_ATTRIBUTE: u32 = 0x08;

pub fn is_inf(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("inf"))
}

/// The file to read when the user names this one: for an `.inf`, its partner.
pub fn content_path(path: &Path) -> PathBuf {
    if is_inf(path) { path.with_extension("") } else { path.to_owned() }
}

/// Where a file's `.inf` is, or would be.
pub fn path_beside(path: &Path) -> PathBuf {
    let [lower, upper] = ["inf", "INF"].map(|extension| path.with_added_extension(extension));
    if !lower.exists() && upper.exists() { upper } else { lower }
}

/// The file that an `.inf` describes, given its data. None if the `.inf` makes no sense.
pub fn read(inf: &[u8], data: Vec<u8>) -> Option<Entry> {
    let line = inf.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(inf).trim_ascii_start();
    let line = line.split(|&byte| byte == b'\r' || byte == b'\n').next()?;
    let (name, rest) = match line.strip_prefix(b"\"") {
        Some(quoted) => quoted.iter().position(|&byte| byte == b'"').map(|end| (&quoted[..end], &quoted[end + 1..]))?,
        None => line.split_at(line.iter().position(u8::is_ascii_whitespace)?),
    };
    let fields: Vec<&str> = str::from_utf8(rest).ok()?.split_whitespace().collect();
    let hex = |index: usize| u32::from_str_radix(fields.get(index)?.trim_start_matches('&'), 16).ok();
    let says_locked = fields.iter().any(|field| ["L", "Locked"].iter().any(|word| field.eq_ignore_ascii_case(word)));
    let load = widen_address(hex(0)?);
    Some(Entry {
        name: bytes_to_text(name.strip_prefix(b"$.").unwrap_or(name)),
        load,
        exec: hex(1).map_or(load, widen_address),
        locked: says_locked || hex(3).is_some_and(|attributes| attributes & LOCKED_ATTRIBUTE != 0),
        data,
    })
}

pub fn write(entry: &Entry) -> Vec<u8> {
    let name = entry.name_bytes();
    let quote: &[u8] = if name.is_empty() || name.contains(&b' ') { b"\"" } else { b"" };
    let lock = if entry.locked { " L" } else { "" };
    let fields = format!(" {:08X} {:08X} {:08X}{lock}\n", entry.load, entry.exec, entry.data.len());
    [quote, &name, quote, fields.as_bytes()].concat()
}
