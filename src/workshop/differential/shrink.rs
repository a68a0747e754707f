//! Cuts a program down for as long as it still shows a difference.

/// The longest run of pieces that is taken out of a line in one go.
const LONGEST_CUT: usize = 24;

/// Takes out whole lines, then their text, then runs of words and symbols, until nothing more can go.
pub fn shrink(program: &str, still_differs: impl Fn(&str) -> bool) -> String {
    let mut lines: Vec<Vec<&str>> = program.lines().map(pieces).collect();
    let text = |lines: &[Vec<&str>]| {
        lines.iter().filter(|line| !line.is_empty()).map(|line| line.concat() + "\n").collect::<String>()
    };
    loop {
        let before = text(&lines);
        for index in (0..lines.len()).rev() {
            // Gives whether the cut was kept.
            let try_cut = |lines: &mut Vec<Vec<&str>>, cut: std::ops::Range<usize>| {
                let whole = lines[index].clone();
                lines[index].drain(cut);
                let is_kept = still_differs(&text(lines));
                if !is_kept {
                    lines[index] = whole;
                }
                is_kept
            };
            let length = lines[index].len();
            if length == 0 || try_cut(&mut lines, 0..length) || length <= 2 || try_cut(&mut lines, 2..length) {
                continue;
            }
            // The line number and the space after it stay.
            let mut start = 2;
            while start < lines[index].len() {
                let length = lines[index].len();
                let mut ends = std::iter::once(length).chain((start + 1..length.min(start + LONGEST_CUT)).rev());
                if !ends.any(|end| is_balanced(&lines[index][start..end]) && try_cut(&mut lines, start..end)) {
                    start += 1;
                }
            }
        }
        if text(&lines) == before {
            return before;
        }
    }
}

/// Words, numbers and single symbols. A name keeps its `$` or `%`, lest the cut leave a poke behind.
fn pieces(line: &str) -> Vec<&str> {
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || b"$%?!.".contains(&byte) || !byte.is_ascii();
    let mut start = 0;
    let lengths = line.as_bytes().chunk_by(|&left, &right| is_word(left) && is_word(right)).map(<[u8]>::len);
    lengths
        .map(|length| {
            &line[start..{
                start += length;
                start
            }]
        })
        .collect()
}

fn is_balanced(pieces: &[&str]) -> bool {
    let count = |symbol: &str| pieces.iter().filter(|&&piece| piece == symbol).count();
    count("(") == count(")") && count("\"").is_multiple_of(2)
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_what_matters_is_left() {
        let small = super::shrink("10 A=1\n20 PRINT (2+A)*SQR(9):END\n", |program| program.contains("SQR(9)"));
        assert_eq!(small, "20 SQR(9)\n");
    }
}
