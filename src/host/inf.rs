//! The `.inf` file that gives a host file its name, addresses and lock on the machine.

use crate::os::{File, FileName};

const LOCKED_ATTRIBUTE: u32 = 0x08;

/// Applies a line such as `$.GAME FF1900 FF8023 0004D2 L`. What is missing or unreadable is left as it was.
pub fn apply(line: &[u8], file: &mut File) {
    let line: String =
        line.iter().map(|&byte| char::from(byte)).take_while(|&letter| !"\r\n".contains(letter)).collect();
    let line = line.trim_start().trim_start_matches("TAPE ");
    let (name, rest) = match line.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"').map(|(name, rest)| (super::names::unescape(name), rest)),
        None => line.split_once(char::is_whitespace).map(|(name, rest)| (name.as_bytes().to_vec(), rest)),
    }
    .unwrap_or_default();
    let fields: Vec<&str> = rest.split_whitespace().collect();
    let number = |index: usize| u32::from_str_radix(fields.get(index)?, 16).ok();
    // Six digits that start with FF are DFS's way of writing an address in this machine.
    let address = |index| number(index).map(|value| if value >> 16 == 0xFF { value | 0xFF00_0000 } else { value });
    let Some(load) = address(0) else { return };
    let name = FileName::from_path(&name);
    if (1..=FileName::LONGEST_LEAF).contains(&name.leaf.len()) {
        file.name = name;
    }
    (file.load, file.exec) = (load, address(1).unwrap_or(load));
    file.locked |= fields.iter().any(|field| ["L", "Locked"].iter().any(|mark| field.eq_ignore_ascii_case(mark)))
        || number(3).is_some_and(|attributes| attributes & LOCKED_ATTRIBUTE != 0);
}

pub fn line(file: &File) -> String {
    let name = file.name.to_string();
    let is_plain = |letter: char| letter.is_ascii_graphic() && !"\"%".contains(letter);
    let name = if name.chars().all(is_plain) {
        name
    } else {
        let escape = |letter| if is_plain(letter) { letter.into() } else { format!("%{:02X}", u32::from(letter)) };
        format!("\"{}\"", name.chars().map(escape).collect::<String>())
    };
    let lock = if file.locked { " L" } else { "" };
    format!("{name} {:08X} {:08X} {:08X}{lock}\n", file.load, file.exec, file.data.len())
}
