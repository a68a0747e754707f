//! A program's names: how often each is set and read, and what it takes.

use rustc_hash::FxHashMap;

use super::split::Split;
use super::token::Token;
use super::trie::Trie;

/// Longer names are not searched for.
const LONGEST: usize = 48;

#[derive(Clone, Copy, Debug, Default)]
pub struct Uses {
    pub reads: u32,
    /// Definitions included.
    pub sets: u32,
    pub definitions: u32,
}

impl Uses {
    pub fn total(self) -> u32 {
        self.reads + self.sets
    }

    pub fn less(self, other: Self) -> Self {
        Self {
            reads: self.reads.saturating_sub(other.reads),
            sets: self.sets.saturating_sub(other.sets),
            definitions: self.definitions.saturating_sub(other.definitions),
        }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            reads: self.reads + other.reads,
            sets: self.sets + other.sets,
            definitions: self.definitions + other.definitions,
        }
    }
}

/// The uses of each name in one line, by id.
pub fn uses_in(split: &Split) -> FxHashMap<u32, Uses> {
    let mut all: FxHashMap<u32, Uses> = FxHashMap::default();
    for placed in split.names() {
        let uses = all.entry(placed.token.id).or_default();
        uses.reads += u32::from(!placed.sets);
        uses.sets += u32::from(placed.sets);
        uses.definitions += u32::from(placed.defines);
    }
    all
}

#[derive(Clone)]
pub struct Name {
    pub token: Token,
    pub uses: Uses,
    /// The number of arguments or subscripts in its definition.
    pub arity: Option<u8>,
    /// The cost of its spelling, among the program's other names. None until that is worked out.
    pub spelling: Option<f32>,
}

impl Name {
    pub fn is_attested(&self) -> bool {
        self.uses.sets > 0 && self.uses.reads > 0
    }
}

#[derive(Clone, Default)]
pub struct Lexicon {
    pub names: FxHashMap<u32, Name>,
    pub trie: Trie,
    /// The uses of all names of a class, by its number.
    totals: FxHashMap<u8, u32>,
}

impl Lexicon {
    pub fn add(&mut self, split: &Split) {
        for (index, placed) in split.tokens.iter().enumerate().filter(|(_, placed)| placed.token.class.is_name()) {
            let token = &placed.token;
            let name = self.names.entry(token.id).or_insert_with(|| {
                if token.glyphs.len() <= LONGEST {
                    self.trie.insert(token.clone());
                }
                Name { token: token.clone(), uses: Uses::default(), arity: None, spelling: None }
            });
            if placed.defines && (token.class.is_array() || token.class.is_routine()) {
                name.arity = Some(split.arguments_after(index));
            }
            *self.totals.entry(token.class.0).or_default() += 1;
        }
        for (id, uses) in uses_in(split) {
            self.names.entry(id).and_modify(|name| name.uses = name.uses.plus(uses));
        }
    }

    /// The names stay known, with fewer uses.
    pub fn remove(&mut self, split: &Split) {
        for (id, uses) in uses_in(split) {
            if let Some(name) = self.names.get_mut(&id) {
                name.uses = name.uses.less(uses);
                self.totals.entry(name.token.class.0).and_modify(|total| *total = total.saturating_sub(uses.total()));
            }
        }
    }

    pub fn uses(&self, token: &Token) -> Uses {
        self.names.get(&token.id).map_or(Uses::default(), |name| name.uses)
    }

    /// Whether a name is never read or never set, and is nearly another that is both.
    pub fn has_near_twin(&self, name: &Token) -> bool {
        let is_near = |other: &Token| {
            let (own, other) = (&name.glyphs, &other.glyphs);
            let start = own.iter().zip(other).take_while(|(a, b)| a == b).count();
            let end = own[start..].iter().rev().zip(other[start..].iter().rev()).take_while(|(a, b)| a == b).count();
            let unlike = own.len().max(other.len()) - start - end;
            unlike <= 2 && start + end >= 2 * unlike
        };
        let is_twin = |other: &Name| other.token.class == name.class && other.is_attested() && is_near(&other.token);
        !self.names.get(&name.id).is_some_and(Name::is_attested) && self.names.values().any(is_twin)
    }

    pub fn arity(&self, token: &Token) -> Option<u8> {
        (token.class.is_array() || token.class.is_routine()).then(|| self.names.get(&token.id)?.arity).flatten()
    }

    /// How often names of this one's class are used.
    pub fn total_like(&self, token: &Token) -> u32 {
        self.totals.get(&token.class.0).copied().unwrap_or(0)
    }

    /// The share of the names read more than once that are never set: high in a fragment of a program.
    pub fn share_unset(&self) -> f32 {
        let read = || self.names.values().filter(|name| name.uses.reads > 1 && !name.token.is_resident());
        read().filter(|name| name.uses.sets == 0).count() as f32 / (read().count() as f32 + 5.0)
    }
}
