//! What the parser makes of a reading.

use crate::language::{notation, parse_line_from};

/// Why the machine would refuse what follows a line's number, as a sentence without its full stop.
pub fn fault(body: &str, in_assembler: bool) -> Option<String> {
    if let Some((_, character)) = notation::foreign_characters(body).next() {
        return Some(format!("The machine has no {character}"));
    }
    parse_line_from(&format!("1 {body}"), in_assembler).errors.first().map(|error| error.kind.to_string())
}

/// Whether what follows a line's number is either BASIC or assembler.
pub fn is_sound(body: &str) -> bool {
    [false, true].into_iter().any(|in_assembler| fault(body, in_assembler).is_none())
}
