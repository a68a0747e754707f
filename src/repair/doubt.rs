//! The chance that a reading is wrong, from the signs that go with wrong readings.

use super::glyph::Glyph;

pub const SIGNS: usize = 12;

/// Fitted by `listo-workshop calibrate`, in the order of [`Signs::values`].
const WEIGHTS: [f32; SIGNS] = [0.52, 0.38, 0.18, 0.22, -0.19, 0.73, 1.45, 1.51, 0.12, 0.07, -0.05, 0.08];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Signs {
    /// How much dearer each reading with other code is, pooled at a low and a high temperature.
    pub rivalry: [f32; 2],
    /// The cost of the misreadings that the reading supposes.
    pub misreading: f32,
    pub is_faulty: bool,
    /// From 0 to 1: it reads a name that nothing sets, or jumps to no line.
    pub dangling: f32,
    /// From 0 to 1: it sets a name that nothing reads.
    pub unread: f32,
    /// How nearly one of its names was spelt otherwise throughout the program, from 0 to 1.
    pub respelling: f32,

    /// How many of its glyphs of code the channel expects to be misreadings that leave no trace.
    pub hidden: f32,
    /// Its cost beyond that of an ordinary line of its length.
    pub surprise: f32,
    /// The marks of code in it.
    pub length: usize,
    pub rows: usize,
}

impl Signs {
    pub fn values(&self) -> [f32; SIGNS] {
        let log_odds = |odds: f32| (odds + 2e-3).ln();
        [
            1.0,
            log_odds(self.rivalry[0]),
            log_odds(self.rivalry[1]),
            self.misreading.sqrt(),
            self.is_faulty.into(),
            self.dangling,
            self.unread,
            self.respelling,
            log_odds(self.hidden),
            self.surprise.max(0.0).sqrt(),
            (self.length as f32).ln_1p(),
            f32::from(self.rows > 1),
        ]
    }

    pub fn doubt(&self) -> f32 {
        chance(&WEIGHTS, &self.values())
    }
}

pub fn chance(weights: &[f32; SIGNS], values: &[f32; SIGNS]) -> f32 {
    let log_odds: f32 = weights.iter().zip(values).map(|(weight, value)| weight * value).sum();
    1.0 / (1.0 + (-log_odds).exp())
}

/// The glyphs that could stand in a glyph's place and leave the line as good as it was.
pub fn stand_ins(glyph: Glyph) -> &'static [Glyph] {
    match glyph {
        b'0'..=b'9' => b"0123456789&",
        b'+' | b'-' | b'*' | b'/' | b'=' | b'<' | b'>' => b"+-*/^=<>",
        b',' | b';' | b':' | b'.' => b",;:.",
        _ => b"",
    }
}
