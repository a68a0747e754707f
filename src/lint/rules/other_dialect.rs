//! A keyword or operator of a later BBC BASIC, or of another machine.

use super::prelude::*;
use crate::language::{ErrorKind, LexemeKind, lex};
use crate::lint::names::unset_uses;

pub static RULE: Rule = Rule {
    name: "other-dialect",
    severity: Severity::Error,
    explanation: "This belongs to a later BBC BASIC or to another machine, and BASIC II does not have it. Books often \
        gave one listing for several machines, with the changes for each in the margin. An equivalent is offered \
        where there is one. It is a correction to the print, so it is never applied unasked.",
    example: "10 POKE 112,0",
};

const LATER: &str = "a later BBC BASIC";
const OTHER: &str = "another machine's BASIC";

#[derive(Clone, Copy)]
enum Instead {
    /// What to write. `{1}` is the first value, and `{(1)}` the same in brackets if it needs them.
    Write(&'static str),
    Advice(&'static str),
}
use Instead::*;

/// How a statement starts, where it comes from, and what to do. The first that can be used is.
const STATEMENTS: &[(&str, &str, Instead)] = &[
    ("WHILE", LATER, Advice("use IF and GOTO, or REPEAT and UNTIL")),
    ("ENDWHILE", LATER, Advice("use GOTO, or UNTIL")),
    ("CASE", LATER, Advice("use IF, or ON and GOTO")),
    ("WHEN", LATER, Advice("use IF")),
    ("OTHERWISE", LATER, Advice("use ELSE")),
    ("ENDCASE", LATER, Advice("use IF for each case")),
    ("ENDIF", LATER, Advice("an IF ends with its line")),
    ("SWAP", LATER, Advice("use a third variable")),
    ("CIRCLE", LATER, Advice("use DRAW, with SIN and COS")),
    ("ELLIPSE", LATER, Advice("use DRAW, with SIN and COS")),
    ("RECTANGLE", LATER, Advice("use DRAW, or PLOT 85 for a filled one")),
    ("FILL", LATER, Advice("PLOT 77 fills one row")),
    ("LINE", LATER, Write("MOVE {1},{2}:DRAW {3},{4}")),
    ("POINT ", LATER, Write("PLOT 69,{1},{2}")),
    ("ORIGIN", LATER, Write("VDU 29,{1};{2};")),
    ("OFF", LATER, Write("VDU 23,1,0;0;0;0;")),
    ("WAIT", LATER, Write("OSCLI \"FX19\"")),
    ("QUIT", LATER, Write("END")),
    ("SYS", LATER, Advice("use CALL, or a star command")),
    ("MOUSE", LATER, Advice("ADVAL reads a joystick")),
    ("LIBRARY", LATER, Advice("add its routines to the program")),
    ("LOCAL ERROR", LATER, Advice("an error leaves every PROC and loop")),
    ("ERROR", LATER, Advice("use PRINT and STOP")),
    ("COLOR", OTHER, Write("COLOUR {1}")),
    ("POKE", OTHER, Write("?{(1)}={2}")),
    ("RANDOMIZE", OTHER, Write("seed%=RND(-TIME)")),
    ("RANDOMISE", OTHER, Write("seed%=RND(-TIME)")),
    ("RAND", OTHER, Write("seed%=RND(-TIME)")),
    ("HOME", OTHER, Write("CLS")),
    ("LOCATE", OTHER, Write("VDU 31,{1},{2}")),
    ("BEEP", OTHER, Write("VDU 7")),
    ("PAUSE", OTHER, Write("key%=INKEY({(1)}*2)")),
    ("INK", OTHER, Write("COLOUR {1}")),
    ("PAPER", OTHER, Write("COLOUR 128+{(1)}")),
    ("BORDER", OTHER, Advice("the border is always black")),
    ("LPRINT", OTHER, Advice("PRINT between VDU 2 and VDU 3")),
    ("WEND", OTHER, Advice("use GOTO, or UNTIL")),
    ("GO TO", OTHER, Write("GOTO {1}")),
    ("GO SUB", OTHER, Write("GOSUB {1}")),
    ("GET ", OTHER, Write("{1}=INKEY$(0)")),
    ("PRINT USING", OTHER, Advice("set @% to lay out numbers")),
];

/// Functions, which the machine takes for names that nothing sets.
const FUNCTIONS: &[(&str, &str, Instead)] = &[
    ("PEEK(", OTHER, Write("?(")),
    ("PEEK", OTHER, Write("?")),
    ("CODE(", OTHER, Write("ASC(")),
    ("SPACE$(", OTHER, Advice("use STRING$(n,\" \")")),
    ("FRE(", OTHER, Advice("use HIMEM-TOP")),
    ("AT", OTHER, Advice("use TAB(column,row)")),
    ("USING", OTHER, Advice("set @% to lay out numbers")),
    ("SUM(", LATER, Advice("add the elements in a loop")),
];

pub fn check(subject: &Subject, report: &mut Report) {
    for (row, error) in subject.errors() {
        let fault = Place::new(row, &error.span);
        let statement = subject.statement_around(&fault);
        if error.kind == ErrorKind::UnknownMnemonic {
            if let Some(name) =
                crate::language::mnemonics::OF_65C02.iter().find(|name| subject.text(&fault).starts_with(**name))
            {
                report.add(fault, format!("{name} is an instruction of the Master's 65C02, not of the 6502"));
            }
        } else if !report.is_full(row) && foreign_statement(subject, report, &statement).is_none() {
            foreign_sign(subject, report, &statement, &fault);
        }
    }
    for (_, spelling, place) in unset_uses(subject) {
        let Some(&(name, origin, instead)) = FUNCTIONS.iter().find(|(name, ..)| *name == spelling) else { continue };
        let span = place.span.start..place.span.start + name.len();
        let written = if let Write(text) = instead { Some(text.to_owned()) } else { None };
        tell(subject, report, &Finding { place, name: name.trim_end_matches('('), origin, instead }, &span, written);
    }
}

struct Finding<'a> {
    place: Place,
    name: &'a str,
    origin: &'a str,
    instead: Instead,
}

/// Reports a finding, and offers what is `written` in place of `span` if the line is the better for it.
fn tell(
    subject: &Subject,
    report: &mut Report,
    finding: &Finding,
    span: &std::ops::Range<usize>,
    written: Option<String>,
) {
    let mut message = format!("{} is from {}", finding.name, finding.origin);
    if let Advice(advice) = finding.instead {
        message = format!("{message}; {advice}");
    }
    let draft = report.add(finding.place.clone(), message);
    let row = finding.place.row;
    let was_sound = subject.source.rows[row]
        .parsed
        .errors
        .iter()
        .all(|error| error.span.start > span.end || error.span.end < span.start);
    let helps =
        |text: &String| subject.errors_gained(row, span, text).is_some_and(|gained| gained < isize::from(was_sound));
    if let Some(text) = written.filter(helps) {
        draft.offer(FixKind::Correction, format!("Write {text} instead"), span, &text);
    }
}

fn foreign_statement(subject: &Subject, report: &mut Report, statement: &Place) -> Option<()> {
    let text = subject.text(statement);
    let &(start, origin, instead) = STATEMENTS.iter().find(|(start, _, instead)| {
        // A crunched listing runs a keyword into the name that follows it.
        let may_be_crunched =
            start.ends_with(' ') || (start.len() > 3 && matches!(instead, Write(text) if text.contains('{')));
        text.strip_prefix(start).is_some_and(|rest| may_be_crunched || !rest.starts_with(char::is_alphabetic))
    })?;
    let (name, rest) = (start.trim_end(), &text[start.len()..]);
    // ERROR alone was a way to raise an error on purpose.
    if rest.trim_start().starts_with('=') || text == "ERROR" {
        return None;
    }
    let written = if let Write(template) = instead { fill(template, &values(rest)) } else { None };
    let place = Place::new(statement.row, &(statement.span.start..statement.span.start + name.len()));
    tell(subject, report, &Finding { place, name, origin, instead }, &statement.span, written);
    Some(())
}

/// An operator or mark at which the parser stopped.
fn foreign_sign(subject: &Subject, report: &mut Report, statement: &Place, fault: &Place) -> Option<()> {
    let row = subject.row(fault.row);
    let (at, after) = (fault.span.start, row[fault.span.end..].trim_start());
    let before = row[statement.span.start..at].trim_end();
    let (start, name, origin, instead, span, written) =
        if let Some(name) = ["+=", "-="].into_iter().find(|sign| after.starts_with(sign)) {
            let start = row.len() - after.len();
            let value = row.get(start + name.len()..statement.span.end).filter(|_| before.is_empty())?.trim();
            let written = format!("={}{}{}", subject.text(fault), &name[..1], bracketed(value));
            (start, name, LATER, Write(""), start..statement.span.end, Some(written))
        } else if row[at..].starts_with('|') && before.starts_with("VDU") {
            (at, "|", LATER, Write(""), at..at + 1, Some(",0;0;0;0;0".to_owned()))
        } else if let Some(name) = ["<<", ">>"].into_iter().find(|sign| row[..fault.span.end].ends_with(sign)) {
            (fault.span.end - 2, name, LATER, Advice("multiply or DIV by a power of 2"), at..at, None)
        } else if let Some(digits) = binary_digits(&row[at..]).filter(|_| before.ends_with(['=', ',', '(', '#'])) {
            let written = u32::from_str_radix(digits, 2).ok().map(|value| format!("&{value:X}"));
            (at, &row[at..=at + digits.len()], LATER, Write(""), at..at + 1 + digits.len(), written)
        } else if before.ends_with("INKEY$") {
            let start = statement.span.start + before.len() - "INKEY$".len();
            let finding = Finding {
                place: Place::new(fault.row, &(start..start + "INKEY$".len())),
                name: "INKEY$ with no time to wait",
                origin: OTHER,
                instead: Write(""),
            };
            tell(subject, report, &finding, &finding.place.span, Some("INKEY$(0)".to_owned()));
            return Some(());
        } else {
            return None;
        };
    let place = Place::new(fault.row, &(start..start + name.len()));
    tell(subject, report, &Finding { place, name, origin, instead }, &span, written);
    Some(())
}

fn binary_digits(text: &str) -> Option<&str> {
    let digits = text.strip_prefix('%')?;
    Some(&digits[..digits.bytes().take_while(|byte| b"01".contains(byte)).count()]).filter(|digits| digits.len() > 1)
}

/// The parts of some text between the commas that are outside brackets and strings.
fn values(text: &str) -> Vec<&str> {
    let (mut values, mut start, mut depth, mut in_string) = (Vec::new(), 0, 0, false);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'"' => in_string = !in_string,
            b'(' if !in_string => depth += 1,
            b')' if !in_string => depth -= 1,
            b',' if !in_string && depth == 0 => values.push(text[std::mem::replace(&mut start, at + 1)..at].trim()),
            _ => {}
        }
    }
    values.extend(Some(text[start..].trim()).filter(|last| !last.is_empty()));
    values
}

fn bracketed(value: &str) -> String {
    let row = format!("={value}");
    let parts = lex(&row).into_iter().filter(|lexeme| lexeme.kind != LexemeKind::Space).count() - 1;
    if parts > 1 { format!("({value})") } else { value.to_owned() }
}

/// Gives nothing if the template wants other values than these.
fn fill(template: &str, values: &[&str]) -> Option<String> {
    let mut text = template.to_owned();
    for (number, value) in (1..).zip(values).filter(|_| template.contains('{')) {
        let filled =
            text.replace(&format!("{{{number}}}"), value).replace(&format!("{{({number})}}"), &bracketed(value));
        text = Some(filled).filter(|filled| *filled != text)?;
    }
    Some(text).filter(|text| !text.contains('{'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_equivalent_is_an_unsafe_correction() {
        let checked = expect(&RULE, "10 A=1:⟦POKE⟧ A+112,0:END").fixed_by("10 A=1:?(A+112)=0:END");
        assert_eq!(checked.first().fixes[0].kind, FixKind::Correction);
        assert!(checked.first().fixes.iter().all(|fix| !fix.safe));
    }

    #[test]
    fn statements_of_other_machines() {
        expect(&RULE, "10 ⟦COLOR⟧ 1").fixed_by("10 COLOUR 1");
        expect(&RULE, "10 ⟦GO TO⟧ 10").fixed_by("10 GOTO 10");
        expect(&RULE, "10 ⟦RANDOMIZE⟧").fixed_by("10 seed%=RND(-TIME)");
        expect(&RULE, "10 ⟦GET⟧ K$").fixed_by("10 K$=INKEY$(0)");
    }

    #[test]
    fn functions_of_other_machines() {
        expect(&RULE, "10 PRINT ⟦PEEK⟧(112)").fixed_by("10 PRINT ?(112)");
        expect(&RULE, "10 K$=⟦INKEY$⟧").fixed_by("10 K$=INKEY$(0)");
    }

    #[test]
    fn later_basics() {
        expect(&RULE, "10 ⟦WHILE⟧ GET>32").saying("a later BBC BASIC; use IF and GOTO");
        expect(&RULE, "10 ⟦ORIGIN⟧ 640,512").fixed_by("10 VDU 29,640;512;");
        expect(&RULE, "10 n=9:n⟦-=⟧2+1").fixed_by("10 n=9:n=n-(2+1)");
        expect(&RULE, "10 A=⟦%1010⟧").fixed_by("10 A=&A");
        expect(&RULE, "10 A=1⟦<<⟧4");
        expect(&RULE, "10 VDU 23,1⟦|⟧");
        expect(&RULE, "10 [OPT 2:⟦PHX⟧:]").saying("65C02");
    }

    #[test]
    fn they_are_ordinary_names_in_basic_ii() {
        expect_clean("10 INK=1:WHILE=2:DIM PEEK(3):PRINT INK,WHILE,PEEK(1)");
    }
}
