//! Characters that a typesetter or word processor puts for plain ones. They have one meaning, so they need no search.

use super::glyph;
use crate::language::notation;

/// What stands for several characters, or for none.
pub fn spelt_out(character: char) -> Option<&'static str> {
    Some(match character {
        'ﬀ' => "ff",
        'ﬁ' => "fi",
        'ﬂ' => "fl",
        'ﬃ' => "ffi",
        'ﬄ' => "ffl",
        '…' => "...",
        '≤' => "<=",
        '≥' => ">=",
        '≠' => "<>",
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => "",
        _ => return None,
    })
}

/// The text in the machine's characters, if it has any others and each of them has one meaning.
pub fn made_plain(text: &str) -> Option<String> {
    let quotes_are_paired = text.matches('"').count().is_multiple_of(2);
    let mut plain = String::new();
    let mut done = 0;
    for (span, character) in notation::foreign_characters(text) {
        plain.push_str(&text[done..span.start]);
        done = span.end;
        let is_quoted = quotes_are_paired && !text[..span.start].matches('"').count().is_multiple_of(2);
        match character {
            '“' | '”' | '„' | '‟' | '″' => plain.push_str(if is_quoted { "\"\"" } else { "\"" }),
            '‘' | '’' | '′' | '´' => plain.push('\''),
            '‐'..='―' | '−' => plain.push('-'),
            '×' | '∗' => plain.push('*'),
            'é' => plain.push('e'),
            _ if glyph::PRINTED.contains(&glyph::of(character)) => plain.push(glyph::to_char(glyph::of(character))),
            _ => plain.push_str(spelt_out(character)?),
        }
    }
    (done > 0).then(|| plain + &text[done..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn characters_with_one_meaning_are_made_plain() {
        for (text, plain) in [
            ("PRINT’’“ﬁre…”", "PRINT''\"fire...\""),
            ("IF X≤3×4 A=–\u{200B}2", "IF X<=3*4 A=-2"),
            ("PRINT \"Café “à la” «129»£\"", "PRINT \"Cafe \"\"a la\"\" «129»£\""),
        ] {
            assert_eq!(made_plain(text).as_deref(), Some(plain));
        }
    }

    #[test]
    fn others_are_left_to_the_user() {
        assert_eq!([made_plain("PRINT “20°C”"), made_plain("PRINT \"½\""), made_plain("END")], [None, None, None]);
    }
}
