//! The ways of reading a line that the search has kept, and the text that each one gives.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::emission_costs::EmissionCosts;
use super::glyph::{self, Glyph};
use super::parse_state::{Carry, ParseState};

/// A way into a node that costs this much more than the best is forgotten.
const RIVAL_MARGIN: f32 = 12.0;

/// Where a partial reading has got to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct State {
    pub parse_state: ParseState,
    /// The next mark.
    pub at: usize,
    /// The last glyph that was printed.
    pub last: Glyph,
    /// How many glyphs have been supplied since the last mark. They use up the gap before the next.
    pub supplied: u8,
    /// A gap has been passed along with a speck.
    pub owes_gap: bool,
}

/// What is written before a step's glyphs.
#[derive(Clone, Copy, PartialEq)]
pub enum Spacing {
    AsScanned,
    Nothing,
    OneSpace,
}

#[derive(Clone, Copy)]
struct Edge {
    from: usize,
    spacing: Spacing,
    /// Where its glyphs are in `Lattice::glyphs`.
    glyphs: (usize, usize),
    /// From the start of the line.
    cost: f32,
}

pub struct Node {
    pub state: State,
    pub cost: f32,
    best: Option<Edge>,
}

/// A whole reading of a line.
pub struct Path {
    pub text: String,
    pub cost: f32,
    pub entry: Carry,
}

pub struct Lattice {
    pub nodes: Vec<Node>,
    /// For each mark, the nodes that have reached it.
    pub arrivals: Vec<Vec<usize>>,
    /// For each mark, the least cost of reaching it.
    pub cheapest: Vec<f32>,
    by_state: FxHashMap<u64, usize>,
    /// Dearer ways into nodes.
    rivals: Vec<(usize, Edge)>,
    /// Ways to the end of the line.
    endings: Vec<Edge>,
    glyphs: Vec<Glyph>,
}

impl Lattice {
    pub fn new(marks: usize, starts: &[(Carry, f32)]) -> Self {
        let start = |&(carry, cost): &(Carry, f32)| {
            let state = State { parse_state: ParseState::start(carry), at: 0, last: 0, supplied: 0, owes_gap: false };
            Node { state, cost, best: None }
        };
        let mut arrivals = vec![Vec::new(); marks + 1];
        arrivals[0].extend(0..starts.len());
        let mut cheapest = vec![f32::INFINITY; marks + 1];
        cheapest[0] = 0.0;
        let nodes = starts.iter().map(start).collect();
        let (rivals, endings, glyphs) = Default::default();
        Self { nodes, arrivals, cheapest, by_state: FxHashMap::default(), rivals, endings, glyphs }
    }

    /// Adds a step from a node. `cost` is from the start of the line.
    pub fn link(&mut self, from: usize, spacing: Spacing, glyphs: &[Glyph], state: State, cost: f32) {
        let start = self.glyphs.len();
        self.glyphs.extend(glyphs);
        let edge = Edge { from, spacing, glyphs: (start, self.glyphs.len()), cost };
        self.cheapest[state.at] = self.cheapest[state.at].min(cost);
        let index = *self.by_state.entry(FxBuildHasher.hash_one(state)).or_insert(self.nodes.len());
        let Some(node) = self.nodes.get_mut(index) else {
            self.arrivals[state.at].push(index);
            return self.nodes.push(Node { state, cost, best: Some(edge) });
        };
        let loser = if cost < node.cost { node.best.replace(edge) } else { Some(edge) };
        node.cost = node.cost.min(cost);
        self.rivals.extend(loser.filter(|loser| loser.cost < node.cost + RIVAL_MARGIN).map(|loser| (index, loser)));
    }

    pub fn end(&mut self, from: usize, cost: f32) {
        self.endings.push(Edge { from, spacing: Spacing::Nothing, glyphs: (0, 0), cost });
    }

    /// The edges that lead to an edge and then the edge itself, last first.
    fn back_from(&self, edge: Edge) -> impl Iterator<Item = Edge> {
        std::iter::successors(Some(edge), |edge| self.nodes[edge.from].best)
    }

    /// The best reading, then those that part from it once, cheapest first.
    pub fn paths<'a>(&'a self, emissions: &'a EmissionCosts) -> impl Iterator<Item = Path> {
        let best = self.endings.iter().copied().min_by(|a, b| a.cost.total_cmp(&b.cost));
        let trunk: Vec<Edge> = best.into_iter().flat_map(|best| self.back_from(best)).collect();
        let shared_after: FxHashMap<usize, usize> =
            (1..).zip(&trunk).map(|(shared, edge)| (edge.from, shared)).collect();
        let mut branches: Vec<(f32, usize, Edge)> = self.endings.iter().map(|&edge| (edge.cost, 0, edge)).collect();
        branches.extend(self.rivals.iter().filter_map(|&(node, edge)| {
            Some((trunk.first()?.cost + edge.cost - self.nodes[node].cost, *shared_after.get(&node)?, edge))
        }));
        branches.sort_by(|a, b| a.0.total_cmp(&b.0));
        branches.into_iter().map(move |(cost, shared, edge)| {
            let mut edges: Vec<Edge> = trunk[..shared].iter().copied().chain(self.back_from(edge)).collect();
            edges.reverse();
            let entry = self.nodes[edges[0].from].state.parse_state.carry;
            Path { text: self.write(emissions, &edges), cost, entry }
        })
    }

    fn write(&self, emissions: &EmissionCosts, edges: &[Edge]) -> String {
        let (Some(first), Some(last)) = (emissions.marks.first(), emissions.marks.last()) else {
            return emissions.text.to_owned();
        };
        let mut text = emissions.text[..first.gap.start].to_owned();
        for (edge, next) in edges.iter().zip(&edges[1..]) {
            let marks = &emissions.marks[self.nodes[edge.from].state.at..];
            let taken = self.nodes[next.from].state.at - self.nodes[edge.from].state.at;
            match edge.spacing {
                Spacing::AsScanned => text.extend(marks.first().map(|mark| &emissions.text[mark.gap.clone()])),
                Spacing::OneSpace => text.push(' '),
                Spacing::Nothing => {}
            }
            for (index, &glyph) in self.glyphs[edge.glyphs.0..edge.glyphs.1].iter().enumerate() {
                match marks[..taken].get(index).filter(|mark| mark.glyph == glyph && !mark.is_foreign) {
                    Some(mark) => text.push_str(&emissions.text[mark.span()]),
                    None => text.push(glyph::to_char(glyph)),
                }
            }
        }
        text + &emissions.text[last.end..]
    }
}
