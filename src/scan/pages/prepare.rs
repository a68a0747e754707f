//! Measures the size and lean of a page's print, and brings it to the one size at which it is read.

use super::ink::{Blot, Ink};
use super::picture::{Picture, median, quantile};

/// The height of a capital, in pixels, once a page is prepared.
pub const CAPITAL: f32 = 24.0;
const SMALLEST_LETTER: f32 = 6.0;
/// Larger pictures are measured at this size, and none is prepared at more than four times it.
const MEASURED_PIXELS: f32 = 6e6;
const STEEPEST_DEGREES: f32 = 10.0;
/// Less lean than this is left to the fitting of each row, since turning a picture blurs it.
const SLIGHTEST_DEGREES: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
pub struct Measure {
    pub capital_height: f32,
    pub skew: f32,
}

/// Nothing, if there is no print.
pub fn measure(picture: &Picture) -> Option<Measure> {
    const HALVINGS: usize = 3;
    let mut scale = (MEASURED_PIXELS / picture.pixels.len() as f32).sqrt().min(1.0);
    let mut reduced = if scale < 1.0 { picture.scaled(scale) } else { picture.clone() };
    for _ in 0..=HALVINGS {
        let reach = (reduced.width.max(reduced.height) / 100).max(20);
        let letters = letters(Ink::find(&reduced, reach).blots);
        let fill = median(letters.iter().map(|blot| blot.area as f32 / (blot.width() * blot.height())).collect());
        let aspect = median(letters.iter().map(|blot| blot.width() / blot.height()).collect());
        // The dots of a dot-matrix printer run together into letters in a smaller picture.
        let are_dots = fill > Some(0.72) && aspect > Some(0.85);
        if letters.len() >= 3 && !are_dots {
            let capital_height = quantile(&mut letters.iter().map(Blot::height).collect::<Vec<_>>(), 0.72)?;
            return Some(Measure { capital_height: capital_height / scale, skew: skew(&letters, capital_height) });
        }
        (reduced, scale) = (reduced.scaled(0.5), scale * 0.5);
    }
    None
}

/// The ink of a page, and the scale that it is at.
pub fn prepare(picture: &Picture, capital_height: f32) -> (Ink, f32) {
    let scale = (CAPITAL / capital_height).min((4.0 * MEASURED_PIXELS / picture.pixels.len() as f32).sqrt());
    if (0.85..1.2).contains(&scale) {
        (Ink::find(picture, CAPITAL as usize), 1.0)
    } else {
        (Ink::find(&picture.scaled(scale), CAPITAL as usize), scale)
    }
}

/// The blots that have another of their size standing beside them, as letters do and the specks of a drawing do not.
fn letters(mut blots: Vec<Blot>) -> Vec<Blot> {
    const FARTHEST_IN_ORDER: usize = 400;
    blots.retain(|blot| blot.height() >= SMALLEST_LETTER && blot.width() < 2.0 * blot.height());
    blots.sort_by_key(|blot| blot.bounds.left);
    let has_neighbour = |index: usize| {
        let blot = &blots[index];
        let near = blots[index + 1..].iter().take(FARTHEST_IN_ORDER);
        near.take_while(|other| (other.bounds.left as f32) < blot.bounds.right as f32 + 0.7 * blot.height()).any(
            |other| {
                let slack = 0.2 * blot.height();
                other.bounds.left + 1 >= blot.bounds.right
                    && (other.height() - blot.height()).abs() <= slack
                    && (other.centre_y() - blot.centre_y()).abs() <= slack
            },
        )
    };
    (0..blots.len()).filter(|&index| has_neighbour(index)).map(|index| blots[index]).collect()
}

/// The angle at which the feet of the letters fall most sharply into rows.
fn skew(letters: &[Blot], height: f32) -> f32 {
    const FEWEST: usize = 12;
    let far = letters.iter().map(|blot| blot.bounds.right + blot.bounds.bottom).max().unwrap_or(0) as f32;
    let bin = height / 8.0;
    let sharpness = |degrees: f32| {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let mut counts = vec![0.0f32; (2.0 * far / bin) as usize + 4];
        for blot in letters {
            let place = (far + blot.bounds.bottom as f32 * cos - blot.centre_x() * sin) / bin;
            let share = place.fract();
            for (count, weight) in counts[place as usize..].iter_mut().zip([1.0 - share, 1.0, share]) {
                *count += weight;
            }
        }
        counts.iter().map(|count| count * count).sum::<f32>()
    };
    let best = |around: f32, step: f32, steps: i32| {
        let angles = (-steps..=steps).map(|index| around + index as f32 * step);
        angles.map(|angle| (sharpness(angle), angle)).max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, angle)| angle)
    };
    let angle = best(best(0.0, 0.2, (STEEPEST_DEGREES / 0.2) as i32), 0.02, 10);
    if letters.len() < FEWEST || angle.abs() < SLIGHTEST_DEGREES { 0.0 } else { angle }
}
