//! A keyword or operator of a later BBC BASIC, or of another machine.

use std::fmt;

use super::prelude::*;
use crate::language::dialect::{Construct, ConstructKind, Dialect};
use crate::language::{LexemeKind, Span, SymbolKind, lex};

pub static RULE: Rule = Rule {
    name: "other-dialect",
    severity: Severity::Error,
    explanation: "This belongs to BASIC IV or V, BBC BASIC for Windows, or a Sinclair or Microsoft BASIC, and BASIC II \
        does not have it. Books often gave one listing for several machines, with the changes for each in the margin. \
        An equivalent is offered where there is one. It is a correction to the print, so it is never applied unasked.",
    example: "10 POKE 112,0",
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OtherDialect {
    name: &'static str,
    kind: ConstructKind,
    /// None if it may be either Sinclair's or Microsoft's.
    dialect: Option<Dialect>,
}

impl fmt::Display for OtherDialect {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        const MASTER: &str = " (--model master)";
        let Self { name, kind, dialect } = *self;
        if (kind, dialect) == (ConstructKind::Instruction, Some(Dialect::Basic4)) {
            return write!(
                formatter,
                "{name} is an instruction of the Master's 65C02 and BASIC IV, not of the 6502{MASTER}"
            );
        }
        write!(formatter, "{name} is from {}", dialect.map_or("another machine's BASIC", Dialect::name))?;
        if dialect == Some(Dialect::Basic4) {
            write!(formatter, ", which needs the Master 128{MASTER}")?;
        }
        match instead_of(name) {
            Some(Advice(advice)) => write!(formatter, "; {advice}"),
            _ => Ok(()),
        }
    }
}

#[derive(Clone, Copy)]
enum Instead {
    /// What to write. `{1}` is the first value, and `{(1)}` the same in brackets if it needs them.
    Write(&'static str),
    Advice(&'static str),
}
use Instead::*;

fn instead_of(name: &str) -> Option<Instead> {
    Some(match name {
        "WHILE" => Advice("use IF and GOTO, or REPEAT and UNTIL"),
        "ENDWHILE" | "WEND" => Advice("use GOTO, or UNTIL"),
        "CASE" => Advice("use IF, or ON and GOTO"),
        "WHEN" => Advice("use IF"),
        "OTHERWISE" => Advice("use ELSE"),
        "ENDCASE" => Advice("use IF for each case"),
        "ENDIF" => Advice("an IF ends with its line"),
        "SWAP" => Advice("use a third variable"),
        "CIRCLE" | "CIRCLE FILL" | "ELLIPSE" => Advice("use DRAW, with SIN and COS"),
        "RECTANGLE" => Advice("use DRAW, or PLOT 85 for a filled one"),
        "FILL" => Advice("PLOT 77 fills one row"),
        "SYS" => Advice("use CALL, or a star command"),
        "MOUSE" => Advice("ADVAL reads a joystick"),
        "LIBRARY" | "INSTALL" => Advice("add its routines to the program"),
        "LOCAL ERROR" => Advice("an error leaves every PROC and loop"),
        "ERROR" => Advice("use PRINT and STOP"),
        "LOCATE" | "AT" => Advice("use TAB(column,row), counting from 0"),
        "PAUSE" => Advice("INKEY waits for a key, in hundredths of a second"),
        "INK" | "PAPER" => Advice("use COLOUR, whose numbers are different"),
        "BORDER" => Advice("the border is always black"),
        "LPRINT" => Advice("PRINT between VDU 2 and VDU 3"),
        "PRINT USING" | "USING" => Advice("set @% to lay out numbers"),
        "SPACE$" => Advice("use STRING$(n,\" \")"),
        "FRE" => Advice("use HIMEM-TOP"),
        "SUM" => Advice("add the elements in a loop"),
        "<<" | ">>" => Advice("multiply or DIV by a power of 2"),
        "LINE" => Write("MOVE {1},{2}:DRAW {3},{4}"),
        "POINT" => Write("PLOT 69,{1},{2}"),
        "ORIGIN" => Write("VDU 29,{1};{2};"),
        "OFF" => Write("VDU 23,1,0;0;0;0;"),
        "WAIT" => Write("OSCLI \"FX19\""),
        "QUIT" => Write("END"),
        "COLOR" => Write("COLOUR {1}"),
        "POKE" => Write("?{(1)}={2}"),
        "RANDOMIZE" | "RANDOMISE" | "RAND" => Write("seed%=RND(-TIME)"),
        "HOME" => Write("CLS"),
        "BEEP" => Write("VDU 7"),
        "GO TO" => Write("GOTO {1}"),
        "GO SUB" => Write("GOSUB {1}"),
        "GET" => Write("{1}=INKEY$(0)"),
        "PEEK" => Write("?"),
        "CODE" => Write("ASC"),
        "=<" => Write("<="),
        "=>" => Write(">="),
        "><" => Write("<>"),
        _ => return None,
    })
}

pub fn check(context: &LintContext, report: &mut Collector) {
    let whole = context.dialect.as_ref().map(|detection| detection.dialect);
    for construct in &context.constructs {
        let Construct { row, name, kind, dialects, .. } = *construct;
        let alone = Some(dialects[0]).filter(|first| first.is_bbc() || dialects.len() == 1);
        let dialect = whole.filter(|whole| dialects.contains(whole)).or(alone);
        let draft = report.add(Place::new(row, &construct.span), OtherDialect { name, kind, dialect });
        // Another machine's program means that machine's memory and colours.
        let is_particular = matches!(name, "POKE" | "PEEK" | "COLOR") && whole.is_some_and(|whole| !whole.is_bbc());
        if let Some((span, text)) = equivalent(context, construct).filter(|_| !is_particular)
            && helps(context, row, &span, &text)
        {
            draft.offer(FixKind::Correction, format!("Write {} instead", text.trim_end()), &span, &text);
        }
    }
}

/// Whether the row is the better for having other text in a span.
fn helps(context: &LintContext, row: usize, span: &Span, text: &str) -> bool {
    let errors = &context.source.rows[row].parsed.errors;
    let was_sound = errors.iter().all(|error| error.span.start > span.end || error.span.end < span.start);
    context.errors_gained(row, span, text).is_some_and(|gained| gained < isize::from(was_sound))
}

/// BASIC II that does just the same, and the text that it replaces.
fn equivalent(context: &LintContext, construct: &Construct) -> Option<(Span, String)> {
    let Construct { span, statement, name, .. } = construct;
    let row = context.row(construct.row);
    let rest = row.get(span.end..statement.end).unwrap_or_default();
    let text = match (construct.kind, instead_of(name)) {
        (ConstructKind::Statement, Some(Write(template))) => {
            let is_taken = template.contains("seed%") && context.symbols.get(SymbolKind::Variable, "seed%").is_some();
            return Some((statement.clone(), fill(template, &values(rest)).filter(|_| !is_taken)?));
        }
        (ConstructKind::CompoundAssignment, _) => {
            let target = row[statement.start..span.start].trim().trim_start_matches("LET").trim_start();
            // The target is worked out twice, so it must give the same both times.
            let may_vary = lex(&format!("={target}")).iter().any(|it| matches!(it.kind, LexemeKind::Keyword(_)));
            let written =
                format!("{}={target}{}{}", &row[statement.start..span.start], &name[..1], bracketed(rest.trim()));
            return (!may_vary).then_some((statement.clone(), written));
        }
        (ConstructKind::VduBar, _) => format!(",0;0;0;0;0{}", if rest.trim().is_empty() { "" } else { "," }),
        (ConstructKind::BinaryNumber, _) => {
            let gap = if row[span.end..].starts_with(|next: char| next.is_ascii_hexdigit()) { " " } else { "" };
            format!("&{:X}{gap}", u32::from_str_radix(&row[span.start + 1..span.end], 2).ok()?)
        }
        (ConstructKind::BareInkey, _) => "INKEY$(0)".to_owned(),
        (_, Some(Write(text))) => text.to_owned(),
        _ => return None,
    };
    Some((span.clone(), text))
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
    for (number, value) in (1..).zip(values) {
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
        expect(&RULE, "10 ⟦WHILE⟧ GET>32").saying("BASIC V; use IF and GOTO");
        expect(&RULE, "10 ⟦ORIGIN⟧ 640,512").fixed_by("10 VDU 29,640;512;");
        expect(&RULE, "10 n=9:n⟦-=⟧2+1").fixed_by("10 n=9:n=n-(2+1)");
        expect(&RULE, "10 A=⟦%1010⟧").fixed_by("10 A=&A");
        expect(&RULE, "10 A=1⟦<<⟧4");
        expect(&RULE, "10 VDU 23,1⟦|⟧");
        expect(&RULE, "10 [OPT 2:⟦PHX⟧:]").saying("65C02");
        expect(&RULE, "10 [OPT 2:⟦phx⟧:]").saying("65C02");
    }

    #[test]
    fn an_equivalent_does_just_the_same() {
        expect(&RULE, "10 IF GET⟦=<⟧3 THEN END").fixed_by("10 IF GET<=3 THEN END");
        expect(&RULE, "10 A=⟦%1010⟧AND3").fixed_by("10 A=&A AND3");
        expect(&RULE, "10 VDU 23,1⟦|⟧7").fixed_by("10 VDU 23,1,0;0;0;0;0,7");
        for marked in
            ["10 DIM a(3):a(RND(3))⟦+=⟧1", "10 ⟦BEEP⟧ 1,0", "10 ⟦RANDOMIZE⟧ 7", "10 seed%=1:⟦RAND⟧:PRINT seed%"]
        {
            assert_eq!(expect(&RULE, marked).first().fixes, []);
        }
    }

    #[test]
    fn a_whole_program_is_named_and_gets_no_guesses() {
        let text = "10 BORDER 1\n20 POKE 23692,255\n30 PRINT AT 1,2;\"Hi\"\n40 PLOT 1,2\n50 CLEAR 30000";
        let found = crate::lint::check(text, &Default::default());
        assert!(found[1].message.contains("POKE is from Sinclair BASIC"), "{found:?}");
        assert!(found.iter().all(|found| found.fixes.is_empty()), "{found:?}");
    }

    #[test]
    fn they_are_ordinary_names_in_basic_ii() {
        expect_clean("10 INK=1:WHILE=2:DIM PEEK(3):PRINT INK,WHILE,PEEK(1)");
    }
}
