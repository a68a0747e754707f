//! The first look at a picture: its strips are read, put into columns, and cut into cells where the pitch is fixed.

use super::alphabet::{self, SIZE, Scores};
use super::cells::{self, Cell};
use super::error::PageError;
use super::fragment::{Fragment, joined_into_rows};
use super::grid::{self, Grid, GridRow};
use super::ink::{Blot, Ink};
use super::listen::{self, Target};
use super::picture::Picture;
use super::strips::{self, Strip};
use super::tesseract::Tesseract;
use super::{columns, prepare};
use crate::progress::Progress;
use crate::scan::document::Rect;

pub enum SurveyedRow {
    /// In proportional type, as Tesseract read it.
    Free(Fragment),
    Fixed(FixedRow),
}

pub struct FixedRow {
    /// The box of every cell up to the last that has ink.
    pub boxes: Vec<Rect>,
    pub glyphs: Vec<Sighting>,
    /// The pitch in capital heights, which tells typefaces apart.
    pub proportion: f32,
}

pub struct Sighting {
    pub cell: Cell,
    pub size: Scores,
    /// What each reading made of it, if anything.
    pub readings: Vec<Scores>,
    pub in_number: bool,
}

impl SurveyedRow {
    fn top(&self) -> u32 {
        match self {
            Self::Free(fragment) => fragment.bounds.top,
            Self::Fixed(row) => row.boxes[0].top,
        }
    }

    pub fn map_bounds(&mut self, map: impl Fn(Rect) -> Rect) {
        match self {
            Self::Free(fragment) => fragment.map_bounds(map),
            Self::Fixed(row) => row.boxes.iter_mut().for_each(|bounds| *bounds = map(*bounds)),
        }
    }
}

pub fn survey(
    picture: &Picture,
    capital_height: f32,
    tesseract: &Tesseract,
    progress: &Progress,
) -> Result<Vec<SurveyedRow>, PageError> {
    let (ink, scale) = prepare::prepare(picture, capital_height);
    let strips = strips::find(&ink);
    let pictures: Vec<Picture> = strips.iter().map(|strip| strip.picture(&ink)).collect();
    let mut fragments = tesseract.read_rows(&pictures, progress)?;
    for (fragment, strip) in fragments.iter_mut().zip(&strips) {
        fragment.map_bounds(|bounds| bounds.moved(strip.bounds.left, strip.bounds.top));
        fragment.bounds = strip.bounds;
    }
    let mut rows = Vec::new();
    for block in columns::arrange(&fragments) {
        let grid = grid::fit(&strips, &block.members, &block.numbered);
        let on_grid: Vec<usize> = grid.iter().flat_map(|grid| &grid.rows).flat_map(|row| row.strips.clone()).collect();
        let free = block.members.iter().filter(|index| !on_grid.contains(index)).map(|&index| fragments[index].clone());
        let mut block_rows: Vec<SurveyedRow> =
            joined_into_rows(free.filter(is_legible).collect()).into_iter().map(SurveyedRow::Free).collect();
        if let Some(grid) = grid {
            let others: Vec<&Strip> =
                (0..strips.len()).filter(|index| !on_grid.contains(index)).map(|index| &strips[index]).collect();
            block_rows.extend(fixed_rows(&ink, &grid, &others, &fragments).into_iter().map(SurveyedRow::Fixed));
        }
        block_rows.sort_by_key(SurveyedRow::top);
        rows.extend(block_rows);
    }
    rows.iter_mut().for_each(|row| row.map_bounds(|bounds| bounds.scaled(1.0 / scale)));
    Ok(rows)
}

/// Bits of drawings are read as a few doubtful characters.
fn is_legible(fragment: &Fragment) -> bool {
    let sure = fragment.marks.iter().filter(|(c, glyph)| c.is_alphanumeric() && glyph.confidence > 0.8).count();
    sure >= 2 && sure * 3 > fragment.marks.len()
}

fn fixed_rows(ink: &Ink, grid: &Grid, others: &[&Strip], fragments: &[Fragment]) -> Vec<FixedRow> {
    let is_foreign =
        |blot: &Blot| others.iter().any(|strip| strip.bounds.contains(blot.centre_x() as u32, blot.centre_y() as u32));
    let cut = cells::cut(ink, grid, is_foreign);
    let mut rows: Vec<FixedRow> =
        grid.rows.iter().zip(cut).map(|(row, cells)| fixed_row(grid, row, cells, fragments)).collect();
    drop_dirt(&mut rows, &grid.rows);
    rows.retain(|row| !row.glyphs.is_empty());
    mark_numbers(&mut rows);
    let margin = rows.iter().map(|row| row.glyphs[0].cell.column).min().unwrap_or(0);
    for row in &mut rows {
        row.boxes.truncate(row.glyphs[row.glyphs.len() - 1].cell.column + 1);
        row.boxes.drain(..margin);
        row.glyphs.iter_mut().for_each(|glyph| glyph.cell.column -= margin);
    }
    rows
}

fn fixed_row(grid: &Grid, row: &GridRow, cells: Vec<Cell>, fragments: &[Fragment]) -> FixedRow {
    let mut strips: Vec<&Fragment> = row.strips.iter().map(|&index| &fragments[index]).collect();
    strips.sort_by_key(|fragment| fragment.bounds.left);
    let marks = strips.iter().flat_map(|fragment| &fragment.marks).filter(|(c, _)| *c != ' ');
    let marks: Vec<_> = marks
        .map(|(c, glyph)| (glyph.bounds.left.midpoint(glyph.bounds.right) as f32 / grid.pitch, *c, glyph))
        .collect();
    let sizes: Vec<Scores> = cells.iter().map(|cell| alphabet::size_scores(cell.extent)).collect();
    let targets: Vec<Target> = cells
        .iter()
        .zip(&sizes)
        .map(|(cell, size)| Target { place: row.places[cell.column].0 / grid.pitch, size })
        .collect();
    let readings = listen::align(&marks, &targets);
    let sighting = |((cell, size), reading): ((Cell, Scores), Option<Scores>)| Sighting {
        cell,
        size,
        readings: reading.into_iter().collect(),
        in_number: false,
    };
    FixedRow {
        boxes: row.places.iter().map(|&place| cells::cell_bounds(grid, place)).collect(),
        glyphs: cells.into_iter().zip(sizes).zip(readings).map(sighting).collect(),
        proportion: grid.pitch / grid.capital,
    }
}

fn is_small(glyph: &Sighting) -> bool {
    glyph.cell.extent.top - glyph.cell.extent.bottom < 0.5
}

/// Removes small marks that stand alone where no listing would have them.
fn drop_dirt(rows: &mut [FixedRow], grid_rows: &[GridRow]) {
    const ALONE: usize = 4;
    let letters =
        || rows.iter().flat_map(|row| &row.glyphs).filter(|glyph| !is_small(glyph)).map(|glyph| glyph.cell.column);
    let (first, last) = (letters().min().unwrap_or(0), letters().max().unwrap_or(0));
    let mut follows_full_row = true;
    for (row, grid_row) in rows.iter_mut().zip(grid_rows) {
        let is_quote = |glyph: &Sighting| glyph.cell.extent.bottom > 0.4 && glyph.cell.extent.width > 0.4;
        while let [.., before, end] = &row.glyphs[..]
            && is_small(end)
            && !is_quote(end)
            && end.cell.column >= before.cell.column + ALONE
        {
            row.glyphs.pop();
        }
        while let [start, next, ..] = &row.glyphs[..]
            && is_small(start)
            && start.cell.column < first
            && next.cell.column > start.cell.column + 1
            && !is_quote(start)
        {
            row.glyphs.remove(0);
        }
        let is_slight = grid_row.strips.is_empty() && row.glyphs.len() < 3;
        if is_slight && !follows_full_row && !row.glyphs.iter().any(is_quote) {
            row.glyphs.clear();
        }
        follows_full_row = row.glyphs.last().is_some_and(|glyph| glyph.cell.column + 2 >= last);
    }
}

/// Finds the columns in which rows start with digits, and marks the glyphs that start rows there.
fn mark_numbers(rows: &mut [FixedRow]) {
    let reads_as_digit = |glyph: &Sighting| {
        glyph.readings.first().is_some_and(|scores| {
            let best = scores[alphabet::best(scores)];
            (0..SIZE).any(|index| alphabet::byte(index).is_ascii_digit() && scores[index] > best - 1.3)
        })
    };
    let width = rows.iter().map(|row| row.boxes.len()).max().unwrap_or(0);
    let mut digits = vec![0; width];
    for row in rows.iter() {
        let start = row.glyphs[0].cell.column;
        let run = row
            .glyphs
            .iter()
            .take(5)
            .enumerate()
            .take_while(|(index, glyph)| glyph.cell.column == start + index && reads_as_digit(glyph));
        run.for_each(|(_, glyph)| digits[glyph.cell.column] += 1);
    }
    let most = digits.iter().copied().max().unwrap_or(0);
    let Some(end) = digits.iter().rposition(|&count| count * 10 > most * 7) else { return };
    let Some(start) = digits.iter().position(|&count| count * 4 > most) else { return };
    for row in rows.iter_mut().filter(|row| (start..=end).contains(&row.glyphs[0].cell.column)) {
        let has_digit = row.glyphs.iter().take_while(|glyph| glyph.cell.column <= end).any(reads_as_digit);
        row.glyphs
            .iter_mut()
            .take_while(|glyph| glyph.cell.column <= end)
            .for_each(|glyph| glyph.in_number = has_digit);
    }
}
