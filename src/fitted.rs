//! Named costs whose weights are fitted to data, and kept in a table beside the code that charges them.

use std::sync::atomic::{AtomicU32, Ordering};

pub struct Table {
    #[cfg(feature = "workshop")]
    pub names: &'static [&'static str],
    /// Only the workshop's fitting ever changes them.
    weights: Vec<AtomicU32>,
}

impl Table {
    /// Each row of `text` is a name, a tab and a weight.
    pub fn new(names: &'static [&'static str], text: &str) -> Self {
        let rows = || text.lines().filter_map(|row| row.split_once('\t'));
        let weight = |name: &&str| rows().find(|row| row.0 == *name)?.1.parse::<f32>().ok();
        let weights = names.iter().map(|name| weight(name).expect("each cost has a weight").to_bits().into());
        Self {
            weights: weights.collect(),
            #[cfg(feature = "workshop")]
            names,
        }
    }

    pub fn get(&self, index: usize) -> f32 {
        f32::from_bits(self.weights[index].load(Ordering::Relaxed))
    }

    #[cfg(feature = "workshop")]
    pub fn set(&self, index: usize, weight: f32) {
        self.weights[index].store(weight.to_bits(), Ordering::Relaxed);
    }

    #[cfg(feature = "workshop")]
    pub fn text(&self) -> String {
        (0..).zip(self.names).map(|(index, name)| format!("{name}\t{:.2}\n", self.get(index))).collect()
    }
}

/// Defines `Cost`, with a variant for each name, and the `TABLE` that has their weights.
macro_rules! costs {
    ($text:expr; $($(#[$doc:meta])* $name:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Cost {
            $($(#[$doc])* $name,)*
        }

        pub static TABLE: std::sync::LazyLock<$crate::fitted::Table> =
            std::sync::LazyLock::new(|| $crate::fitted::Table::new(&[$(stringify!($name)),*], $text));

        impl Cost {
            pub fn weight(self) -> f32 {
                TABLE.get(self as usize)
            }

            pub fn when(self, applies: bool) -> f32 {
                if applies { self.weight() } else { 0.0 }
            }

            pub fn times(self, amount: f32) -> f32 {
                self.weight() * amount
            }
        }
    };
}

pub(crate) use costs;
