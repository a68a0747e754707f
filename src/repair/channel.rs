//! The model of misreading: what it costs, in nats, for printed glyphs to be read as others.

use super::glyph::{GLYPHS, Glyph};
use super::weights::Reader;

/// The cost of what cannot happen.
pub const NEVER: f32 = 20.0;

/// From 0 for a misreading that the scan makes all the time, to 1 for one that needs some believing.
pub fn strangeness(cost: f32) -> f32 {
    const HABITUAL: f32 = 2.0;
    const STRANGE: f32 = 5.0;
    ((cost - HABITUAL) / (STRANGE - HABITUAL)).clamp(0.0, 1.0)
}

/// A value for each pair of a glyph that was read and a glyph that was printed.
#[derive(Clone)]
pub struct Table(pub Vec<f32>);

impl Table {
    pub fn filled(value: f32) -> Self {
        Self(vec![value; GLYPHS * GLYPHS])
    }

    pub fn get(&self, read: Glyph, printed: Glyph) -> f32 {
        self.of(read)[usize::from(printed)]
    }

    pub fn get_mut(&mut self, read: Glyph, printed: Glyph) -> &mut f32 {
        &mut self.0[usize::from(read) * GLYPHS + usize::from(printed)]
    }

    /// The value for each printed glyph.
    pub fn of(&self, read: Glyph) -> &[f32] {
        &self.0[usize::from(read) * GLYPHS..][..GLYPHS]
    }
}

/// Two printed glyphs that are read as one, such as `rn` for `m`.
#[derive(Clone, Copy)]
pub struct Merger {
    pub read: Glyph,
    pub printed: [Glyph; 2],
    pub cost: f32,
}

/// In a typeface where a glyph is misread one way, the share of its misreadings that go another way.
#[derive(Clone, Copy)]
pub struct Kinship {
    pub printed: Glyph,
    pub seen: Glyph,
    pub also: Glyph,
    pub cost: f32,
}

#[derive(Clone)]
pub struct Channel {
    /// For a printed glyph to be read as one glyph, itself included.
    pub swaps: Table,
    /// For a printed glyph to give a second glyph, before or after the first.
    pub doubles: Table,
    /// By printed glyph.
    pub losses: Vec<f32>,
    /// By glyph read, where nothing was printed.
    pub strays: Vec<f32>,
    /// In order of the glyph read.
    pub mergers: Vec<Merger>,
    pub kinships: Vec<Kinship>,
    /// What is added to the cost of a misplaced space, for a scan that is better or worse than most.
    pub tidiness: f32,
}

/// One step in the likeliest way for a printed line to have become a scanned one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Read { printed: Glyph, read: Glyph },
    Doubled { printed: Glyph, read: Glyph, second: Glyph },
    Merged { printed: [Glyph; 2], read: Glyph },
    Lost(Glyph),
    Stray(Glyph),
}

impl Channel {
    pub fn read(reader: &mut Reader) -> Option<Self> {
        let (swaps, doubles) = (Table(reader.costs(GLYPHS * GLYPHS)?), Table(reader.costs(GLYPHS * GLYPHS)?));
        let (losses, strays) = (reader.costs(GLYPHS)?, reader.costs(GLYPHS)?);
        let mut triples = || -> Option<Vec<([Glyph; 3], f32)>> {
            (0..reader.number()?).map(|_| Some((reader.bytes(3)?.try_into().ok()?, reader.costs(1)?[0]))).collect()
        };
        let mergers =
            triples()?.into_iter().map(|([read, printed @ ..], cost)| Merger { read, printed, cost }).collect();
        let kinship = |([printed, seen, also], cost): ([Glyph; 3], f32)| Kinship { printed, seen, also, cost };
        let kinships = triples()?.into_iter().map(kinship).collect();
        Some(Self { swaps, doubles, losses, strays, mergers, kinships, tidiness: 0.0 })
    }

    pub fn mergers_into(&self, read: Glyph) -> &[Merger] {
        let start = self.mergers.partition_point(|merger| merger.read < read);
        let end = self.mergers.partition_point(|merger| merger.read <= read);
        &self.mergers[start..end]
    }

    /// The cheapest edits that turn `printed` into `read`, with their cost.
    pub fn align(&self, printed: &[Glyph], read: &[Glyph]) -> (Vec<Edit>, f32) {
        /// How far the two may drift apart, beyond the difference in their lengths.
        const SLACK: usize = 4;
        let reach = printed.len().abs_diff(read.len()) + SLACK;
        let width = read.len() + 1;
        let mut best: Vec<(f32, Option<Edit>)> = vec![(f32::INFINITY, None); (printed.len() + 1) * width];
        best[0].0 = 0.0;
        for row in 0..=printed.len() {
            for column in row.saturating_sub(reach)..=read.len().min(row + reach) {
                let so_far = best[row * width + column].0;
                self.each_edit(&printed[row..], &read[column..], |edit, cost| {
                    let (down, across) = edit.lengths();
                    let cell = &mut best[(row + down) * width + column + across];
                    if so_far + cost < cell.0 {
                        *cell = (so_far + cost, Some(edit));
                    }
                });
            }
        }
        let mut at = best.len() - 1;
        let cost = best[at].0;
        let mut edits = Vec::new();
        while let Some(edit) = best[at].1 {
            edits.push(edit);
            let (down, across) = edit.lengths();
            at -= down * width + across;
        }
        edits.reverse();
        (edits, cost)
    }

    fn each_edit(&self, all_printed: &[Glyph], all_read: &[Glyph], mut offer: impl FnMut(Edit, f32)) {
        if let Some(&read) = all_read.first() {
            offer(Edit::Stray(read), self.strays[usize::from(read)]);
        }
        let Some(&printed) = all_printed.first() else { return };
        offer(Edit::Lost(printed), self.losses[usize::from(printed)]);
        let Some(&first) = all_read.first() else { return };
        offer(Edit::Read { printed, read: first }, self.swaps.get(first, printed));
        if let Some(&next) = all_read.get(1) {
            for (read, second) in [(first, next), (next, first)] {
                let cost = self.swaps.get(read, printed) + self.doubles.get(second, printed);
                offer(Edit::Doubled { printed, read, second }, cost);
            }
        }
        if let Some(merger) = self.mergers_into(first).iter().find(|merger| all_printed.starts_with(&merger.printed)) {
            offer(Edit::Merged { printed: merger.printed, read: first }, merger.cost);
        }
    }
}

impl Edit {
    /// How many glyphs it takes that were printed, and how many that were read.
    pub fn lengths(self) -> (usize, usize) {
        match self {
            Self::Read { .. } => (1, 1),
            Self::Doubled { .. } => (1, 2),
            Self::Merged { .. } => (2, 1),
            Self::Lost(_) => (1, 0),
            Self::Stray(_) => (0, 1),
        }
    }
}
