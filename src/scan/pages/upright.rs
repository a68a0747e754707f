//! Finds which way up a page is. Magazines often print a listing sideways, and scanners take pages either way round.

use super::alphabet;
use super::cells::Cell;
use super::ink::{Blot, Ink};
use super::letters::{capital_height, letters};
use super::outline;
use super::picture::Picture;
use super::shapes::Shape;
use crate::scan::document::Rect;

/// How many letters are looked at each way up, and the fewest that can turn a page.
const SAMPLE: usize = 400;
const FEWEST: usize = 30;
/// The likeness that a turn must gain: a little because 0, 6, 8 and 9 read well either way up, and more, over the square
/// root of the sample, for chance.
const MARGIN: f32 = 0.03;
const CHANCE: f32 = 0.6;

/// How many right angles anticlockwise bring the print upright. `across` are its letters if its rows run across.
pub fn quarter_turns(ink: &Ink, across: &[Blot]) -> u8 {
    let down = letters(ink.blots.iter().map(transposed).collect());
    let tried = |quarters: u8| {
        let (letters, others) = if quarters.is_multiple_of(2) { (across, &down[..]) } else { (&down[..], across) };
        // A caption at right angles to the rest does not count.
        let is_enough = letters.len() >= FEWEST.max(others.len() / 3);
        let margin = MARGIN + CHANCE / (letters.len().min(SAMPLE) as f32).sqrt();
        is_enough.then(|| (quarters, likeness(ink, letters, quarters) - margin))
    };
    let as_it_is = (0, likeness(ink, across, 0));
    (1..4).filter_map(tried).fold(as_it_is, |best, turn| if turn.1 > best.1 { turn } else { best }).0
}

fn transposed(blot: &Blot) -> Blot {
    let Rect { left, top, right, bottom } = blot.bounds;
    Blot { bounds: Rect { left: top, top: left, right: bottom, bottom: right }, ..*blot }
}

/// How surely, on average, each is one letter or digit once it is turned. For an odd turn they come transposed.
fn likeness(ink: &Ink, letters: &[Blot], quarters: u8) -> f32 {
    let Some(capital) = capital_height(letters) else { return 0.0 };
    let sureness = |letter: &Blot| {
        let on_page = if quarters.is_multiple_of(2) { *letter } else { transposed(letter) };
        let cell = Cell::alone(&cutting(ink, on_page.bounds).turned(quarters), capital);
        let scores = outline::scores(&Shape::of(&cell));
        let plain = (0..alphabet::SIZE).filter(|&index| alphabet::byte(index).is_ascii_alphanumeric());
        plain.map(|index| scores[index].exp()).fold(0.0, f32::max)
    };
    let sample = letters.iter().step_by(letters.len().div_ceil(SAMPLE));
    sample.clone().map(sureness).sum::<f32>() / sample.len() as f32
}

/// The ink within some bounds, in a blank border of one pixel.
fn cutting(ink: &Ink, bounds: Rect) -> Picture {
    let (width, height) = (bounds.width() as usize, bounds.height() as usize);
    Picture::from_fn(width + 2, height + 2, |x, y| {
        let is_inside = (1..=width).contains(&x) && (1..=height).contains(&y);
        if is_inside { ink.strength.at(bounds.left as usize + x - 1, bounds.top as usize + y - 1) } else { 0 }
    })
}
