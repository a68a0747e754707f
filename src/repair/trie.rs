//! Known words, arranged so that all those that some marks may be a misreading of are found in one walk.

use std::sync::LazyLock;

use smallvec::SmallVec;

use super::candidates::Wanted;
use super::emission_costs::EmissionCosts;
use super::glyph::Glyph;
use super::plausibility::USUAL_COMMANDS;
use super::token::{Class, Token};

const ALLOWANCE: f32 = 9.5;
const ALLOWANCE_PER_GLYPH: f32 = 2.2;
const MOST_ALLOWANCE: f32 = 22.0;

/// Keywords, signs and mnemonics.
pub static VOCABULARY: LazyLock<Trie> = LazyLock::new(|| {
    let mut trie = Trie::default();
    for (class, spelling) in Class::spellings() {
        trie.insert(Token::new(class, spelling.as_bytes()));
        if class.is_mnemonic() {
            trie.insert(Token::new(class, spelling.to_ascii_lowercase().as_bytes()));
        }
    }
    trie
});

/// What usually follows a star.
pub static COMMANDS: LazyLock<Trie> = LazyLock::new(|| {
    let mut trie = Trie::default();
    USUAL_COMMANDS.split_whitespace().for_each(|name| trie.insert(Token::new(Class::LETTER, name.as_bytes())));
    trie
});

/// The most that the misreadings in a word may cost, by how many of its glyphs have been matched.
fn allowance(matched: usize) -> f32 {
    (ALLOWANCE + ALLOWANCE_PER_GLYPH * matched as f32).min(MOST_ALLOWANCE)
}

#[derive(Clone, Default)]
struct Node {
    children: Vec<(Glyph, usize)>,
    words: Vec<Token>,
}

#[derive(Clone)]
pub struct Trie {
    nodes: Vec<Node>,
}

impl Default for Trie {
    fn default() -> Self {
        Self { nodes: vec![Node::default()] }
    }
}

struct Walker {
    node: usize,
    at: usize,
    matched: usize,
    last: Glyph,
    cost: f32,
}

impl Trie {
    pub fn insert(&mut self, word: Token) {
        let mut node = 0;
        for &glyph in &word.glyphs {
            let known = self.nodes[node].children.iter().find(|child| child.0 == glyph).map(|child| child.1);
            node = known.unwrap_or_else(|| {
                let child = self.nodes.len();
                self.nodes[node].children.push((glyph, child));
                self.nodes.push(Node::default());
                child
            });
        }
        self.nodes[node].words.push(word);
    }

    /// Offers each word that may have been printed from `start`, with where it ends and the cost of the misreading.
    /// A word may be offered more than once.
    pub fn search<'a>(
        &'a self,
        emissions: &EmissionCosts,
        start: usize,
        wanted: Wanted,
        mut offer: impl FnMut(&'a Token, usize, f32),
    ) {
        let mut walkers = SmallVec::<[Walker; 64]>::new();
        walkers.push(Walker { node: 0, at: start, matched: 0, last: 0, cost: 0.0 });
        while let Some(Walker { node, at, matched, last, cost }) = walkers.pop() {
            if at > start {
                self.nodes[node].words.iter().for_each(|word| offer(word, at, cost));
            }
            let most = (allowance(matched + 1) + wanted.reach).min(wanted.budget);
            let across = if at > start { cost + emissions.cost_of_gap_within(at) } else { cost };
            let may_lose = cost + emissions.least_loss(at) < most;
            for &(glyph, child) in &self.nodes[node].children {
                let mut step = |taken: usize, cost: f32| {
                    if cost < most {
                        walkers.push(Walker { node: child, at: at + taken, matched: matched + 1, last: glyph, cost });
                    }
                };
                if may_lose {
                    step(0, cost + emissions.cost_of_loss(at, last, glyph));
                }
                if let Some(spot) = emissions.spots.get(at) {
                    step(1, across + spot.single[usize::from(glyph)]);
                    step(2, across + spot.double[usize::from(glyph)]);
                }
            }
        }
    }
}
