//! A NEXT whose variable belongs to no open loop.

use super::prelude::*;
use crate::lint::loops::variable_of;

pub static RULE: Rule = Rule {
    name: "wrong-next",
    severity: Severity::Error,
    explanation: "NEXT names a variable that is not that of any open FOR loop, so the machine would stop with Can't \
        match FOR.",
    example: "10 FOR I%=1 TO 3\n20 NEXT T%",
};

pub fn check(subject: &Subject, report: &mut Report) {
    let steps = &subject.flow.steps;
    for (step, pairing) in steps.iter().zip(&subject.loops.0).filter(|(_, pairing)| !pairing.is_paired) {
        let StatementKind::Next(variables) = &step.statement.kind else { continue };
        let (Some(Some(variable)), Some(open)) = (variables.get(pairing.failed_item), pairing.open) else { continue };
        let Some(wanted) = variable_of(&steps[open]).filter(|_| !subject.flow.is_obscure(step)) else { continue };
        let start = subject.line_name(steps[open].row);
        let message = format!("The open loop is FOR {wanted}, in {start}, not {}", step.text_of(variable));
        let title = format!("Change it to {wanted}");
        report.add(Place::new(step.row, &variable.span), message).offer(
            FixKind::Misreading,
            title,
            &variable.span,
            wanted,
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_open_loop_is_offered() {
        expect(&RULE, "10 FOR I%=1 TO 3\n20 NEXT ⟦T%⟧").saying("FOR I%, in line 10").fixed_by("20 NEXT I%");
        expect(&RULE, "10 FOR X=1 TO 3:FOR Y=1 TO 3:NEXT Y,⟦Y⟧").fixed_by("10 FOR X=1 TO 3:FOR Y=1 TO 3:NEXT Y,X");
    }

    #[test]
    fn an_inner_loop_may_be_left_for_the_outer() {
        expect_clean("10 FOR X=1 TO 3:FOR Y=1 TO 3\n20 IF X=Y GOTO 40\n30 NEXT Y\n40 NEXT X");
    }
}
