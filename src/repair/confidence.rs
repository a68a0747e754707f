//! The chance that a reading is wrong, from the signs that go with wrong readings.

use std::sync::LazyLock;

/// The coefficients of two logistic regressions, for text and for pages, which `listo-workshop fit-repair` writes.
static WEIGHTS: LazyLock<[[f32; SIGNS]; 2]> = LazyLock::new(|| {
    let weight = |name: &str, column: usize| {
        let row = include_str!("confidence.tsv").lines().find_map(|row| row.strip_prefix(name)?.strip_prefix('\t'))?;
        row.split('\t').nth(column)?.parse().ok()
    };
    [0, 1].map(|column| NAMES.map(|name| weight(name, column).expect("each sign has a weight")))
});

macro_rules! signs {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        pub const SIGNS: usize = NAMES.len();
        pub const NAMES: [&str; [$(stringify!($name)),*].len()] = [$(stringify!($name)),*];

        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct Signs {
            pub on_page: bool,
            $($(#[$doc])* pub $name: f32,)*
        }

        impl Signs {
            pub fn values(&self) -> [f32; SIGNS] {
                [$(self.$name),*]
            }
        }
    };
}

signs! {
    bias,
    /// The log odds of the readings with other code, pooled at a low and at a high temperature.
    close_rivals,
    far_rivals,
    /// The same for those that parse and read no unset name.
    sound_rivals,
    /// How dear the misreadings are that the reading supposes.
    misreading,
    /// How many of these it takes for specks.
    dropped_operators,
    dropped_digits,
    /// How many of the glyphs that it swaps the document seldom does.
    strange_swaps,
    /// It reads a name that nothing sets, sets one that looks misspelt, or jumps to no line.
    dangling,
    /// It sets a name that nothing reads.
    unread,
    /// A name that is never read or never set is nearly one that is both.
    near_twin,
    /// How nearly one of its names was spelt otherwise throughout the program.
    respelling,
    length,
    /// The share of the document's lines that are not BASIC as they were scanned.
    noise,
    /// How many of its digits the document's habits lead one to expect to be other digits.
    expected_in_numbers,
    is_data,
    apostrophes,
    is_empty,
    /// It ends in a quote where the scan has none. A lost quote often takes a semicolon with it.
    ending_is_supplied,
    /// How many of the glyphs that it keeps the page expects to be wrong.
    unsureness,
}

impl Signs {
    pub fn doubt(&self) -> f32 {
        chance(&WEIGHTS[usize::from(self.on_page)], &self.values())
    }
}

pub fn chance(weights: &[f32], values: &[f32]) -> f32 {
    let log_odds: f32 = weights.iter().zip(values).map(|(weight, value)| weight * value).sum();
    1.0 / (1.0 + (-log_odds).exp())
}
