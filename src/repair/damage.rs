//! The one test of whether a text has been through OCR.
//!
//! Faults alone prove nothing: authors make mistakes, and other dialects have other rules. The sign of OCR is a fault
//! that goes when a character is changed for one that looks like it, or a string with one quote curly and one straight.

use super::glyph;
use super::look_alikes::is_usual_misreading;
use super::syntax::is_sound;
use super::typography::made_plain;
use crate::language::{LexemeKind, NUMBER_WIDTH, ParsedProgram, dialect, lex, rows};

/// It takes so many rows with signs of OCR, or one fewer in a short text.
const ENOUGH: usize = 3;
const SHORT: usize = 10;
/// A long text needs a sign for each so many lines, up to a limit.
const LINES_FOR_EACH_SIGN: usize = 50;
const PLENTY: usize = 12;
/// Among the many faults of another dialect, a few look like misreadings by chance.
const FOREIGN_ROWS_FOR_EACH_SIGN: usize = 4;
/// These bound the time that a long text in another language takes.
const MOST_ROWS_TRIED: usize = 200;
const LONGEST_ROW: usize = 300;

/// `rows` are whole rows, with their numbers. Prose among them counts for nothing.
pub fn is_scan<'a>(rows: impl IntoIterator<Item = &'a str>) -> bool {
    let filled = rows.into_iter().map(str::trim).filter(|row| !row.is_empty() && row.len() <= LONGEST_ROW);
    let (numbered, others): (Vec<&str>, Vec<&str>) = filled.partition(|row| number_length(row) > 0);
    let lines = if numbered.len() * SHORT > others.len() || numbered.len() >= SHORT { numbered } else { others };
    let wanted =
        if lines.len() <= SHORT { ENOUGH - 1 } else { (lines.len() / LINES_FOR_EACH_SIGN).clamp(ENOUGH, PLENTY) };
    let oddly_quoted = lines.iter().filter(|row| has_unlike_quotes(row)).count();
    let plain = lines.iter().map(|&row| made_plain(row).unwrap_or_else(|| row.to_owned()));
    let faulty: Vec<String> = plain.filter(|row| !is_sound(body(row))).take(MOST_ROWS_TRIED).collect();
    let has_signs = |wanted: usize| {
        // An editor that curls only what is newly typed leaves unlike quotes too, so they count half, and never alone.
        let wanted = wanted.saturating_sub(oddly_quoted.div_ceil(2)).max(1);
        faulty.iter().filter(|row| shows_ocr(row)).take(wanted).count() == wanted
    };
    has_signs(wanted)
        && (dialect::detect(&lines.join("\n")).is_none()
            || has_signs(wanted.max(faulty.len() / FOREIGN_ROWS_FOR_EACH_SIGN)))
}

fn body(row: &str) -> &str {
    &row[rows::number_span(row).map_or(0, |span| span.end)..]
}

/// The length of a line's number, in which some of the digits may have become letters.
fn number_length(row: &str) -> usize {
    let is_like_digit = |read: char| ('0'..='9').any(|digit| read == digit || is_usual_misreading(digit, read));
    let length = row.chars().take(NUMBER_WIDTH).take_while(|&read| read.is_ascii() && is_like_digit(read)).count();
    if row[..length].contains(|read: char| read.is_ascii_digit()) { length } else { 0 }
}

/// A word processor curls both of a string's quotes, and a teletext code that looks like one stands between two.
fn has_unlike_quotes(row: &str) -> bool {
    let code = ["REM", "DATA"].iter().filter_map(|keyword| row.find(keyword)).min().map_or(row, |end| &row[..end]);
    let (straight, curly) = (code.matches('"').count(), code.matches(['“', '”']).count());
    straight % 2 == 1 && curly % 2 == 1
}

/// Of a row that is not BASIC.
fn shows_ocr(row: &str) -> bool {
    let digits = row.len() - body(row).len();
    let is_misnumbered = (digits + 1..=number_length(row)).any(|end| !row[end..].is_empty() && is_sound(&row[end..]));
    let is_foreign = || !dialect::constructs(&ParsedProgram::parse(row)).is_empty();
    let is_cured = || is_one_misreading_from_sound(body(row)) || is_one_double_from_sound(body(row));
    is_misnumbered || has_ocr_character(row) || (is_cured() && !is_foreign())
}

/// OCR may give both of its guesses at a digit, as in `5S`.
fn is_one_double_from_sound(body: &str) -> bool {
    body.as_bytes().array_windows().enumerate().any(|(at, &[first, second])| {
        let (digit, letter, extra) = if first.is_ascii_digit() { (first, second, at + 1) } else { (second, first, at) };
        digit.is_ascii_digit()
            && letter.is_ascii_alphabetic()
            && is_usual_misreading(digit.into(), letter.into())
            && is_sound(&format!("{}{}", &body[..extra], &body[extra + 1..]))
    })
}

/// Such as `¥` for `*`, where a string or remark does not excuse it.
fn has_ocr_character(row: &str) -> bool {
    let row = row.replace(['“', '”'], "\"");
    let is_from_ocr = |read: char| {
        let glyph = glyph::of(read);
        glyph::is_stranger(glyph) && glyph != glyph::UNKNOWN && made_plain(&read.to_string()).is_none()
    };
    let signs = lex(&row).into_iter().filter(|lexeme| matches!(lexeme.kind, LexemeKind::Symbol(_)));
    signs
        .filter(|sign| sign.span.len() == row[sign.span.clone()].chars().next().map_or(0, char::len_utf8))
        .any(|sign| row[sign.span].chars().any(is_from_ocr))
}

/// The misreading may recur in the line.
fn is_one_misreading_from_sound(body: &str) -> bool {
    let unspaced = body.replace(" %", "%").replace(" $", "$").replace("% (", "%(").replace("$ (", "$(");
    let unbraced = body.replace('{', "(").replace('}', ")");
    let has_odd_brace = body.matches('{').count() != body.matches('}').count();
    if is_sound(&unspaced) || (has_odd_brace && is_sound(&unbraced)) {
        return true;
    }
    let body = if has_odd_brace { unbraced.as_str() } else { body };
    // A name that is a keyword is the author's mistake, and any change to it would cure it.
    let keywords: Vec<_> = lex(body).into_iter().filter(|it| matches!(it.kind, LexemeKind::Keyword(_))).collect();
    let is_in_keyword = |at: usize| keywords.iter().any(|keyword| keyword.span.contains(&at));
    body.char_indices().filter(|&(at, _)| !is_in_keyword(at)).any(|(at, read)| {
        let printable = glyph::PRINTED.map(char::from);
        let mut meant = printable.filter(|&it| is_usual_misreading(it, read) && !it.eq_ignore_ascii_case(&read));
        meant.any(|meant| {
            let changed = |last: usize| -> String {
                let is_changed =
                    |place: usize, own: char| own == read && (at..=last).contains(&place) && !is_in_keyword(place);
                body.char_indices().map(|(place, own)| if is_changed(place, own) { meant } else { own }).collect()
            };
            is_sound(&changed(at)) || (body[at..].matches(read).count() > 1 && is_sound(&changed(body.len())))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn look_alikes_in_code_make_a_scan() {
        for text in ["10 M0DE 4\n20 X=RND{4)", "1O CLS\n2O END", "10 A=B¥C+\n20 top %=1", "M0DE 4\nPRlNT 1\nEND"] {
            assert!(is_scan(text.lines()), "{text}");
        }
    }

    #[test]
    fn doubled_digits_and_unlike_quotes_make_a_scan() {
        for text in ["10 FOR I=1 TO 9 STEP 5S\n20 MOVE 0O,64", "10 PRINT “Up\"\n20 PRINT \"Down”\n30 M0DE 4"] {
            assert!(is_scan(text.lines()), "{text}");
        }
    }

    #[test]
    fn mistakes_other_dialects_and_typography_do_not() {
        for text in [
            "10 PRNT 1\n20 A=(1\n30 FOR I=1\n40 GOTO",
            "10 WHILE x<9\n20 x+=1\n30 ENDWHILE\n40 DIM s{a,b}\n50 DIM t{c,d}",
            "10 VDU 23,1,0|\n20 VDU 23,1,1|",
            "10 DIM VAL(2)\n20 VAL(1)=2\n30 VAL(2)=3",
            "10 Z(IA)=VAL(1)\n20 Z(IA)=VAL(2)",
            "10 mode 4\n20 for i=1 to 3\n30 next i",
            "10 PRINT “© 1984”\n20 PRINT “20°C”\n30 A=–1",
            "10 PRINT \"“Up\"\n20 PRINT \"”Down\"",
            "10 PRINT “Up\"\n20 PRINT \"Down”",
            "10 REM 5\" or 3” discs\n20 DATA 12\" or 14”\n30 M0DE 4",
            "10 M0DE 4\n20 END",
        ] {
            assert!(!is_scan(text.lines()), "{text}");
        }
    }
}
