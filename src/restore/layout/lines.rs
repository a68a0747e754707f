//! Builds listings from rows whose roles are known: joins the rows, and says which numbers are in doubt.

use rustc_hash::FxHashSet;

use super::alternatives::{self, Heading};
use super::classified_row::{ClassifiedRow, Kind};
use super::listing::{Join, Listing, ScannedLine};
use super::roles::Role;
use super::row_features::Openness;
use super::sequence::Sequence;
use super::width;

/// A line's first row, where its number ends, and the rows that continue it.
struct LineRows<'a> {
    number: u16,
    first: &'a ClassifiedRow,
    split: usize,
    rest: Vec<&'a ClassifiedRow>,
    row_was_dropped: bool,
    /// Some for a line that is for another machine.
    heading: Option<&'a Heading>,
}

impl LineRows<'_> {
    /// The printed length of each row that another continues.
    fn wrapped_lengths(&self) -> Vec<usize> {
        let mut lengths = vec![self.first.printed_length(Some(self.split))];
        lengths.extend(self.rest.iter().map(|row| row.printed_length(None)));
        if self.split == self.first.chars.len() && lengths.len() > 1 {
            lengths[1] += lengths[0] + 1;
        }
        lengths.pop();
        lengths
    }
}

pub fn build(
    rows: &[ClassifiedRow],
    roles: &[Role],
    headings: &[Option<Heading>],
    sequence: &Sequence,
) -> Vec<Listing> {
    let mut listings: Vec<Vec<LineRows>> = Vec::new();
    let mut follows_line = false;
    let mut words_were_dropped = false;
    for ((row, &role), heading) in rows.iter().zip(roles).zip(headings) {
        if matches!(role, Role::Starts { opens_listing: true, .. }) {
            listings.push(Vec::new());
        }
        let Some(lines) = listings.last_mut() else { continue };
        match (role, lines.last_mut()) {
            (Role::Starts { number, split, .. }, _) => {
                lines.push(LineRows {
                    number,
                    first: row,
                    split,
                    rest: Vec::new(),
                    row_was_dropped: false,
                    heading: None,
                });
            }
            (Role::Alternative { split }, _) => {
                let heading = heading.as_ref();
                lines.push(LineRows {
                    number: 0,
                    first: row,
                    split,
                    rest: Vec::new(),
                    row_was_dropped: false,
                    heading,
                });
            }
            // Among the lines for other machines there are sentences too, and no row is lost between two of one line.
            (Role::Continues, Some(line)) if line.heading.is_some() && !follows_line => continue,
            (Role::Continues, Some(line)) => {
                line.rest.push(row);
                line.row_was_dropped |= words_were_dropped;
            }
            (Role::Dropped, Some(line)) => line.row_was_dropped |= follows_line && row.kind == Kind::Code,
            _ => {}
        }
        follows_line = role != Role::Dropped;
        words_were_dropped = !follows_line
            && (words_were_dropped || row.kind != Kind::Furniture && !row.is_typeset && row.chars[0].is_lowercase());
    }
    listings.into_iter().map(|lines| listing(lines, sequence)).collect()
}

fn listing(all: Vec<LineRows>, sequence: &Sequence) -> Listing {
    let (line_rows, apart): (Vec<_>, Vec<_>) = all.into_iter().partition(|line| line.heading.is_none());
    let joiner = Joiner::learn(&line_rows);
    let mut lines: Vec<ScannedLine> = line_rows.iter().map(|line_rows| joiner.line(line_rows)).collect();
    for (index, line) in lines.iter_mut().enumerate() {
        line.number_is_doubtful = is_doubtful(&line_rows, index, sequence);
    }
    let mut listing = Listing { lines, width: joiner.width, ..Listing::default() };
    let apart = apart.iter().filter_map(|line| Some((line.heading?.clone(), joiner.line(line))));
    alternatives::attach(&mut listing, apart.collect());
    listing
}

fn is_doubtful(lines: &[LineRows], index: usize, sequence: &Sequence) -> bool {
    /// What reading two letters as the digits that they are like costs.
    const NEAR_ENOUGH: f32 = 2.5;
    let line = &lines[index];
    let before = lines.get(index.wrapping_sub(1)).map(|other| i32::from(line.number) - i32::from(other.number));
    let after = lines.get(index + 1).map(|other| i32::from(other.number) - i32::from(line.number));
    if before.is_some_and(|step| step <= 0) || after.is_some_and(|step| step <= 0) {
        return true;
    }
    let is_lost = |index: usize| lines.get(index).is_some_and(|line| line.split == 0);
    if is_lost(index) && (is_lost(index.wrapping_sub(1)) || is_lost(index + 1)) {
        return true;
    }
    let usual = Some(i32::from(sequence.usual_step()));
    let cost = sequence.misreadings.of_row(&line.first.chars).reading_costs(line.number)[line.split];
    let in_step = (before == usual || before.is_none()) && (after == usual || after.is_none());
    // At either end there is only one neighbour, and it cannot outvote plain digits.
    let is_plain = line.first.chars[..line.split].iter().all(char::is_ascii_digit) && line.split > 0;
    if is_plain && cost > 2.0 * NEAR_ENOUGH + 1.0 && (before.is_none() || after.is_none()) {
        return true;
    }
    let half_in_step = before == usual || after == usual || sequence.is_target(line.number);
    !(in_step || cost <= NEAR_ENOUGH || half_in_step && cost <= 2.0 * NEAR_ENOUGH - 0.5)
}

/// One or two wrapped rows show a printer's width only if it is one of these.
const USUAL_WIDTHS: [usize; 8] = [20, 40, 48, 50, 60, 64, 72, 80];

struct Joiner {
    width: Option<usize>,
    /// Rows break at the width, even inside a word, and not between words.
    breaks_anywhere: bool,
    hanging_indent: usize,
    /// The words and names that are seen whole.
    words: FxHashSet<String>,
}

fn is_word_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

impl Joiner {
    fn learn(lines: &[LineRows]) -> Self {
        let with_text = lines.iter().filter(|line| line.split < line.first.chars.len());
        let lengths: Vec<usize> = with_text.flat_map(LineRows::wrapped_lengths).collect();
        let width = width::commonest(&lengths);
        let at_width = lengths.iter().filter(|&&length| width.is_some_and(|width| length.abs_diff(width) <= 2)).count();
        let mut words = FxHashSet::default();
        for line in lines {
            let line_rows =
                std::iter::once(&line.first.chars[line.split..]).chain(line.rest.iter().map(|row| &row.chars[..]));
            for (index, part) in line_rows.enumerate() {
                let parts: Vec<&[char]> = part.split(|&c| !is_word_character(c)).collect();
                let whole =
                    parts.iter().take(parts.len() - usize::from(index < line.rest.len())).skip(usize::from(index > 0));
                words.extend(whole.map(|word| word.iter().collect::<String>()));
            }
        }
        let indents = lines.iter().flat_map(|line| &line.rest).map(|row| row.indent);
        let hanging_indent = width::commonest(&indents.collect::<Vec<_>>()).unwrap_or(0);

        let is_usual = width.is_some_and(|width| USUAL_WIDTHS.iter().any(|usual| usual.abs_diff(width) <= 1));
        let breaks_anywhere =
            at_width * 10 >= lengths.len() * 6 && (hanging_indent <= 1 && (is_usual || at_width > 2) || at_width > 4);
        Self { width, breaks_anywhere, hanging_indent, words }
    }

    fn line(&self, line_rows: &LineRows) -> ScannedLine {
        let LineRows { first, split, .. } = *line_rows;
        let mut chars = first.chars[split..].to_vec();
        let mut origins = first.origins[split..].to_vec();
        let mut joins = Vec::new();
        let mut rows_are_doubtful = first.pairing_is_doubtful || line_rows.row_was_dropped;
        let mut earlier = first;
        for (&row, length) in line_rows.rest.iter().zip(line_rows.wrapped_lengths()) {
            let shortfall = self.width.map_or(0, |width| width as isize - length as isize);
            let openness = Openness::default().after(&chars);
            let speck = if !openness.is_free_text() && row.chars.starts_with(&['.', ' ']) { 2 } else { 0 };
            let spaces = if self.breaks_anywhere && earlier.on_grid && row.on_grid && !chars.is_empty() {
                shortfall.max(0) as usize + row.indent.saturating_sub(self.hanging_indent)
            } else {
                usize::from(self.space_was_lost(&chars, &row.chars[speck..], shortfall, openness))
            };
            let is_expected = chars.is_empty() || openness.dangles() || openness.in_remark || row.chars[0] == '\\';
            let is_apart = earlier.blank_row_follows && length < width::NARROWEST;
            rows_are_doubtful |= (self.breaks_anywhere && shortfall > 8 || is_apart) && !is_expected;
            chars.extend(std::iter::repeat_n(' ', spaces));
            origins.extend(std::iter::repeat_n(row.origins[0], spaces));
            joins.push(Join {
                at: chars.len(),
                shortfall: if self.breaks_anywhere { shortfall - spaces as isize } else { 0 },
            });
            chars.extend(&row.chars[speck..]);
            origins.extend(&row.origins[speck..]);
            earlier = row;
        }
        if matches!(chars[..], [.., ' ', '.' | '°' | '|' | '·'])
            && !Openness::default().after(&chars).is_free_text()
            && !is_data(&chars)
        {
            chars.truncate(chars.len() - 2);
        }
        if chars.first().is_some_and(char::is_ascii_digit) {
            chars.insert(0, ' ');
            origins.insert(0, origins[0]);
            joins.iter_mut().for_each(|join| join.at += 1);
        }
        let mut line = ScannedLine {
            number: line_rows.number,
            number_as_scanned: first.chars[..split].iter().collect(),
            number_origin: (split > 0).then(|| first.origins[0]),
            rows_are_doubtful,
            ..ScannedLine::default()
        };
        line.set_text(&chars, &origins, &joins);
        line
    }

    fn space_was_lost(&self, before: &[char], after: &[char], shortfall: isize, openness: Openness) -> bool {
        let left: String =
            before[before.iter().rposition(|&c| !is_word_character(c)).map_or(0, |at| at + 1)..].iter().collect();
        let right: String = after.iter().take_while(|&&c| is_word_character(c)).collect();
        let are_words = !left.is_empty() && !right.is_empty();
        let is_number = are_words
            && left.ends_with(|c: char| c.is_ascii_digit())
            && right.starts_with(|c: char| c.is_ascii_digit());
        if before.is_empty() || after.first() == Some(&'\\') || before.last() == Some(&'\\') {
            true
        } else if is_number || are_words && self.words.contains(&format!("{left}{right}")) {
            false
        } else if !self.breaks_anywhere {
            are_words || openness.is_free_text() || before.last() == Some(&':')
        } else if openness.is_free_text() {
            let are_known = are_words && self.words.contains(&left) && self.words.contains(&right);
            shortfall >= 1 || shortfall == 0 && are_known && left.len() > 1 && right.len() > 1
        } else {
            let is_keyword =
                |word: &str| ["THEN", "ELSE", "AND", "OR", "TO", "STEP", "GOTO", "DIV", "MOD"].contains(&word);
            are_words
                && (is_keyword(&left)
                    || is_keyword(&right)
                    || shortfall >= 1 && self.words.contains(&left) && self.words.contains(&right) && right.len() > 1)
        }
    }
}

fn is_data(chars: &[char]) -> bool {
    chars.windows(4).any(|word| word == ['D', 'A', 'T', 'A'])
}
