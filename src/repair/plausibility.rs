//! What makes a whole line unlikely, though it parses and each of its tokens is likely enough.

use super::glyph::Glyph;
use super::parse_state::{ParseState, Script};
use super::split::Split;
use super::token::Class;
use crate::language::{is_name_byte, mnemonics, token};

pub const USUAL_COMMANDS: &str = "ACCESS ADFS BACKUP BASIC BUILD CAT CDIR CLOSE CODE COMPACT COPY DELETE DESTROY DIR DISC DISK \
    DRIVE DUMP ENABLE EXEC FX HELP INFO KEY LIB LINE LIST LOAD MOTOR MOUNT NET OPT RENAME ROM RUN SAVE SHADOW SPOOL TAPE TITLE \
    TV TYPE WIPE";

/// What follows the star of a command, which ends its line.
fn command(split: &Split) -> Vec<Glyph> {
    let in_command =
        |parse_state: &ParseState| parse_state.text.is_some_and(|letters| letters.script == Script::Command);
    let letters = split.steps(|_| None).filter(|(parse_state, _)| in_command(parse_state));
    letters.flat_map(|(_, placed)| placed.token.glyphs.clone()).collect()
}

/// Any name after a star may be a file to run, but few are.
pub fn has_strange_command(split: &Split) -> bool {
    let command = command(split);
    let word = command.split(|glyph| !glyph.is_ascii_uppercase()).next().unwrap_or_default();
    let is_abbreviated = matches!(command.get(word.len()), Some(b'.' | b'/' | b'|'));
    let is_usual =
        |usual: &str| word.starts_with(usual.as_bytes()) || (is_abbreviated && usual.as_bytes().starts_with(word));
    !command.is_empty() && !USUAL_COMMANDS.split_whitespace().any(is_usual)
}

/// Whether the code has a character that BASIC may take for a name and people never use as one, such as a lone `@`.
pub fn has_meaningless_sign(split: &Split) -> bool {
    split.tokens.iter().any(|placed| placed.token.class == Class::OTHER)
}

/// Whether a statement of the assembler is an instruction that only later processors have.
pub fn is_for_65c02(split: &Split) -> bool {
    split.steps(|_| None).any(|(parse_state, placed)| {
        parse_state.carry.in_assembler
            && mnemonics::OF_65C02.iter().any(|name| placed.token.glyphs.eq_ignore_ascii_case(name.as_bytes()))
    })
}

/// Whether a routine's name has an `@`. The machine allows it and crunchers use it, but the search cannot spell it.
pub fn has_at_in_routine(text: &str) -> bool {
    let has_at = |name: &str| name.bytes().find(|&byte| !is_name_byte(byte)) == Some(b'@');
    ["PROC", "FN"].iter().any(|keyword| text.split(keyword).skip(1).any(has_at))
}

/// Whether a loop that is all on the line does something, but nothing with its variable.
pub fn has_idle_counter(split: &Split) -> bool {
    let tokens: Vec<_> = split.tokens.iter().map(|placed| &placed.token).collect();
    let is_idle = |start: usize| {
        let [counter, rest @ ..] = &tokens[start + 1..] else { return false };
        let end = rest.iter().position(|next| matches!(next.class.0, token::NEXT | token::FOR));
        end.filter(|&end| rest[end].class.0 == token::NEXT).is_some_and(|end| {
            let statements = rest[..end].iter().filter(|next| next.class == Class::COLON).count();
            statements > 1 && rest[..end].iter().all(|next| next.id != counter.id)
        })
    };
    (0..tokens.len()).filter(|&start| tokens[start].class.0 == token::FOR).any(is_idle)
}

/// Whether a loop goes from a constant to the same one.
pub fn has_idle_loop(split: &Split) -> bool {
    split.tokens.array_windows().any(|[equals, from, to, limit, after]| {
        (equals.token.class, to.token.class.0) == (Class::EQUALS, token::TO)
            && from.token.class.is_constant()
            && from.token.id == limit.token.id
            && matches!(after.token.class, Class::EDGE | Class::COLON | Class(token::STEP))
    })
}
