//! How much longer than a Model B the Electron takes.

use super::{Hardware, Model};

/// Factors are in 256ths.
const ONE: u64 = 256;

/// Stretches Model B cycles, carrying fractions so that the total does not depend on how it is split.
#[derive(Clone, Default)]
pub(super) struct Pace {
    /// What is added for each cycle of the firmware's work; zero on a Model B.
    extra: u64,
    fraction: u64,
}

impl Pace {
    #[inline(always)]
    pub(super) fn firmware(&mut self, cycles: u64) -> u64 {
        if self.extra == 0 {
            return cycles;
        }
        let extra = cycles * self.extra + self.fraction;
        self.fraction = extra % ONE;
        cycles + extra / ONE
    }
}

impl Hardware {
    pub(super) fn update_pace(&mut self) {
        self.pace.extra = if self.model == Model::Electron { ONE / 2 } else { 0 };
    }
}
