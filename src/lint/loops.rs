//! Pairs the starts and ends of loops by following every path, since a program may end one loop in several places.

use std::collections::VecDeque;

use super::flow::{Flow, Step};
use crate::language::syntax::StatementKind;
use crate::language::token;

/// How many different sets of open loops are followed through one statement.
const MOST_PATHS: usize = 6;
/// The machine allows fewer open loops than this.
const DEEPEST: usize = 24;

/// What is found at each step, over all the paths that reach it.
#[derive(Clone, Copy, Default)]
pub struct Pairing {
    /// It starts or ends a loop, and on some path has its partner.
    pub is_paired: bool,
    /// For a NEXT that is not paired, which of its variables finds no FOR.
    pub failed_item: usize,
    /// For a NEXT that is not paired, the innermost FOR that is open.
    pub open: Option<usize>,
}

/// One for each step of the flow.
pub struct Loops(pub Vec<Pairing>);

/// The steps that started the open loops. FOR and REPEAT have a stack each.
#[derive(Clone, Default, PartialEq)]
struct Open {
    fors: Vec<usize>,
    repeats: Vec<usize>,
}

impl Loops {
    pub fn of(flow: &Flow) -> Self {
        let mut loops = Self(vec![Pairing::default(); flow.steps.len()]);
        let mut seen: Vec<Vec<Open>> = vec![Vec::new(); flow.steps.len()];
        let mut pending: VecDeque<(usize, Open)> =
            flow.entries.iter().map(|&(step, _)| (step, Open::default())).collect();
        while let Some((index, mut open)) = pending.pop_front() {
            if seen[index].len() >= MOST_PATHS || seen[index].contains(&open) {
                continue;
            }
            seen[index].push(open.clone());
            loops.pass(flow, index, &mut open);
            pending.extend(flow.steps[index].next.iter().map(|&next| (next, open.clone())));
        }
        loops
    }

    fn pass(&mut self, flow: &Flow, index: usize, open: &mut Open) {
        let step = &flow.steps[index];
        match &step.statement.kind {
            StatementKind::For { .. } => start(&mut open.fors, index),
            StatementKind::Repeat => start(&mut open.repeats, index),
            StatementKind::Simple { token: token::UNTIL, .. } => {
                if let Some(repeat) = open.repeats.pop() {
                    self.0[repeat].is_paired = true;
                    self.0[index].is_paired = true;
                }
            }
            StatementKind::Next(variables) => {
                let mut is_paired = true;
                for (item, variable) in variables.iter().enumerate() {
                    let name = variable.as_ref().map(|variable| step.text_of(variable));
                    let fits = |&start: &usize| name.is_none() || name == variable_of(&flow.steps[start]);
                    let depth = open.fors.iter().rposition(fits);
                    if depth.is_none() && std::mem::take(&mut is_paired) {
                        let pairing = &mut self.0[index];
                        (pairing.failed_item, pairing.open) = (item, pairing.open.or(open.fors.last().copied()));
                    }
                    // A NEXT of the wrong variable was surely meant for the innermost loop.
                    if let Some(depth) = depth.or(open.fors.len().checked_sub(1)) {
                        self.0[open.fors[depth]].is_paired = true;
                        open.fors.truncate(depth);
                    }
                }
                self.0[index].is_paired |= is_paired;
            }
            _ => {}
        }
    }
}

/// A jump out of a loop and back to its start would otherwise pile up without end.
fn start(stack: &mut Vec<usize>, step: usize) {
    stack.truncate(stack.iter().position(|&open| open == step).unwrap_or(DEEPEST));
    stack.push(step);
}

/// The variable of a FOR.
pub fn variable_of<'a>(step: &Step<'a>) -> Option<&'a str> {
    if let StatementKind::For { variable, .. } = &step.statement.kind { Some(step.text_of(variable)) } else { None }
}
