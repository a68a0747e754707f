//! What the parser makes of a reading.

use crate::language::{notation, parse_line_from};

pub struct Syntax {
    /// Why the machine would refuse the line, as a sentence without its full stop.
    pub fault: Option<String>,
    /// The machine would take it, but nobody is likely to have meant it.
    pub is_odd: bool,
}

/// `body` is what follows a line's number.
pub fn check(body: &str, in_assembler: bool) -> Syntax {
    if let Some((_, character)) = notation::foreign_characters(body).next() {
        return Syntax { fault: Some(format!("The machine has no {character}")), is_odd: false };
    }
    let parsed = parse_line_from(&format!("1 {body}"), in_assembler);
    Syntax { fault: parsed.errors.first().map(|error| error.kind.to_string()), is_odd: !parsed.oddities.is_empty() }
}

/// Whether what follows a line's number is either BASIC or assembler.
pub fn is_sound(body: &str) -> bool {
    [false, true].into_iter().any(|in_assembler| check(body, in_assembler).fault.is_none())
}
