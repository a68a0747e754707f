//! A line number with a letter in it.

use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "misread-number",
    severity: Severity::Error,
    explanation: "A line's number has been misread, and the lines on either side show what it must be. The machine \
        would take 2O for line 2, followed by the name O.",
    example: "10 CLS\n2O CLG\n30 END",
};

pub fn check(subject: &Subject, report: &mut Report) {
    for line in &subject.numbering.lines {
        let place = line.place_in(subject.row(line.place.row));
        if let Some(vacancy) = line.vacancy.filter(|_| place != line.place) {
            let message = format!("{} stands where the number {vacancy} should be", subject.text(&place));
            line.offer_vacancy(report.add(place.clone(), message), &place);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_neighbours_give_the_number() {
        expect(&RULE, "130 CLS\n⟦1h0⟧ CLG\n150 END").fixed_by("140 CLG");
    }
}
