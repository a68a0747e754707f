//! The tokens that may have been printed at one place in a line.

use super::channel;
use super::costs::Cost;
use super::emission_costs::EmissionCosts;
use super::glyph::Glyph;
use super::parse_state::{Letters, ParseState, Script};
use super::scorer::{Scorer, TokenPrior};
use super::split;
use super::token::{Class, Glyphs, Token};
use super::trie::VOCABULARY;
use crate::language::is_name_byte;

/// How much dearer than the best a partly spelt word may be.
const SPELLING_BEAM: f32 = 8.0;
/// The most that the misreadings in a new word may cost, with a little more for a long one.
const SPELLING_ALLOWANCE: f32 = 10.0;

pub struct Candidate {
    pub token: Token,
    /// The mark after its last.
    pub end: usize,
    pub misreading: f32,
    pub prior: TokenPrior,
}

/// Which kinds of token are worth looking for.
#[derive(Clone, Copy, Default)]
pub struct Wanted {
    pub routine: bool,
    pub assembler: bool,
    pub operand: bool,
    /// The most that a misreading may cost.
    pub budget: f32,
    /// How much more than usual it may cost for its length.
    pub reach: f32,
}

struct Found {
    token: Token,
    end: usize,
    misreading: f32,
    spelling: Option<f32>,
}

/// Cheapest misreading first.
pub fn at(emissions: &EmissionCosts, scorer: &Scorer, start: usize, wanted: Wanted) -> Vec<Candidate> {
    /// Room for what most places have, as this is the search's busiest allocation.
    const USUAL: usize = 64;
    let mut known: Vec<(&Token, usize, f32)> = Vec::with_capacity(USUAL);
    let is_wanted = |class: Class| match class {
        _ if class.is_routine() => wanted.routine,
        _ if class.is_mnemonic() || class.is_register() => wanted.assembler,
        _ => true,
    };
    for trie in [&*VOCABULARY, &scorer.lexicon.trie] {
        trie.search(emissions, start, wanted, |token, end, misreading| {
            if is_wanted(token.class) {
                known.push((token, end, misreading));
            }
        });
    }
    known.sort_unstable_by(|a, b| {
        (a.0.id, a.0.glyphs[0], a.1).cmp(&(b.0.id, b.0.glyphs[0], b.1)).then(a.2.total_cmp(&b.2))
    });
    known.dedup_by_key(|(token, end, _)| (token.id, token.glyphs[0], *end));
    let mut found = Vec::with_capacity(USUAL);
    found.extend(known.iter().map(|&(token, end, misreading)| Found {
        token: token.clone(),
        end,
        misreading,
        spelling: None,
    }));

    let shapes = [
        (Shape::Routine, wanted.routine),
        (Shape::Variable, wanted.operand),
        (Shape::Number, wanted.operand),
        (Shape::Hex, wanted.operand),
    ];
    let mut novel = Vec::with_capacity(USUAL);
    for (shape, _) in shapes.into_iter().filter(|(_, is_wanted)| *is_wanted) {
        spell_out(emissions, scorer, start, shape, wanted.budget, &mut novel);
    }
    let plain = split::first_token(
        &emissions.glyphs[start..split::end_of_run(&emissions.marks, start)],
        &ParseState::default(),
    );
    let misreading =
        (start..).zip(&plain.glyphs).map(|(at, &glyph)| emissions.spots[at].single[usize::from(glyph)]).sum();
    novel.push(Found { end: start + plain.glyphs.len(), token: plain.clone(), misreading, spelling: None });
    for word in novel.into_iter().filter(|word| word.misreading.is_finite()) {
        if !found.iter().any(|other| other.end == word.end && other.token == word.token) {
            found.push(word);
        }
    }
    let is_good = !plain.class.is_name() || scorer.lexicon.names.get(&plain.id).is_some_and(|name| name.is_attested());
    for word in &mut found {
        word.misreading += reluctance(word, &emissions.glyphs[start..word.end], is_good.then_some(&plain), scorer);
    }
    found.sort_by(|a, b| a.misreading.total_cmp(&b.misreading));
    let weigh = |Found { token, end, misreading, spelling }| Candidate {
        prior: scorer.prior(&token, spelling),
        token,
        end,
        misreading,
    };
    found.into_iter().map(weigh).collect()
}

/// What it costs to doubt the scan at all. The model of BASIC is too sure of what is usual, and would otherwise turn
/// good but unusual code into the commonplace. `plain` is what the marks say as they stand, if that makes sense.
fn reluctance(Found { token, misreading, .. }: &Found, marks: &[Glyph], plain: Option<&Token>, scorer: &Scorer) -> f32 {
    if token.glyphs[..] == *marks {
        return 0.0;
    }
    let is_operator = |glyph: &Glyph| b"+-*/^<>=".contains(glyph);
    let is_like_for_like = match token.class {
        Class::NUMBER | Class::HEX => {
            marks.iter().all(|glyph| b"0123456789.".contains(glyph))
                || (marks[0] == b'&' && marks[1..].iter().all(|&glyph| split::is_hex_digit(glyph)))
        }
        class if class.keyword().is_some() => {
            plain.is_some_and(|plain| plain.class.keyword().is_some() && plain.glyphs[..] == *marks)
        }
        _ => marks.iter().chain(&token.glyphs).all(is_operator),
    };
    channel::strangeness(*misreading)
        * scorer.reluctance
        * (Cost::ChangedToken.weight() + Cost::LikeForLike.when(is_like_for_like))
}

/// The words that need not be known beforehand.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Variable,
    Routine,
    Number,
    Hex,
}

impl Shape {
    fn script(self) -> Script {
        match self {
            Self::Variable | Self::Routine => Script::Name,
            Self::Number => Script::Number,
            Self::Hex => Script::Hex,
        }
    }

    fn allows(self, so_far: &[Glyph], next: Glyph) -> bool {
        match (self, so_far) {
            (Self::Routine, _) => is_name_byte(next),
            (Self::Variable, []) => (is_name_byte(next) && !next.is_ascii_digit()) || next == b'@',
            (Self::Variable, [b'@']) => next == b'%',
            (Self::Variable, [.., b'(']) => false,
            (Self::Variable, [.., b'%' | b'$']) => next == b'(',
            (Self::Variable, _) => is_name_byte(next) || b"%$(".contains(&next),
            (Self::Number, _) => next.is_ascii_digit() || (next == b'.' && !so_far.contains(&b'.')),
            (Self::Hex, []) => next == b'&',
            (Self::Hex, _) => split::is_hex_digit(next),
        }
    }

    fn tokens(self, glyphs: &[Glyph]) -> [Option<Token>; 2] {
        let token = |class| Some(Token::new(class, glyphs));
        match (self, glyphs) {
            (Self::Routine, _) => [token(Class::PROC_NAME), token(Class::FN_NAME)],
            (_, [b'@' | b'.' | b'&']) => [None, None],
            (Self::Variable, _) => [(!split::starts_with_keyword(glyphs)).then(|| Token::variable(glyphs)), None],
            (Self::Number, _) => [token(Class::NUMBER), None],
            (Self::Hex, _) => [token(Class::HEX), None],
        }
    }
}

#[derive(Clone)]
struct Partial {
    glyphs: Glyphs,
    letters: Letters,
    misreading: f32,
    spelling: f32,
}

impl Partial {
    fn cost(&self) -> f32 {
        self.misreading + self.spelling
    }
}

/// A small beam search for new words of one shape.
fn spell_out(
    emissions: &EmissionCosts,
    scorer: &Scorer,
    start: usize,
    shape: Shape,
    budget: f32,
    found: &mut Vec<Found>,
) {
    const LONGEST: usize = 32;
    let (kept, tried) = if shape.script() == Script::Name { (3, 4) } else { (6, 6) };
    let empty =
        Partial { glyphs: Glyphs::new(), letters: Letters::start(shape.script()), misreading: 0.0, spelling: 0.0 };
    // Those that end at this mark, the next, and the one after.
    let mut beams = [vec![empty], Vec::new(), Vec::new()];
    for at in start..=emissions.spots.len().min(start + LONGEST) {
        let [beam, later @ ..] = &mut beams;
        beam.sort_by(|a, b| a.cost().total_cmp(&b.cost()));
        let limit = beam.first().map_or(0.0, Partial::cost) + SPELLING_BEAM;
        for partial in beam.iter().take(kept).take_while(|partial| partial.cost() <= limit) {
            let mut speller = scorer.speller(partial.letters, 0);
            let is_closed = matches!(partial.glyphs.last(), Some(b'$' | b'('));
            let ending = if is_closed { 0.0 } else { speller(None) };
            if at > start {
                let (misreading, spelling) = (partial.misreading, Some(partial.spelling + ending));
                let tokens = shape.tokens(&partial.glyphs).into_iter().flatten();
                found.extend(tokens.map(|token| Found { token, end: at, misreading, spelling }));
            }
            let Some(spot) = emissions.spots.get(at) else { continue };
            let so_far = partial.misreading + if at > start { emissions.cost_of_gap_within(at) } else { 0.0 };
            let most = budget.min(SPELLING_ALLOWANCE + partial.glyphs.len().min(4) as f32);
            let affordable = spot.choices.iter().take_while(|choice| so_far + choice.cost < most);
            for choice in affordable.filter(|choice| shape.allows(&partial.glyphs, choice.glyph)).take(tried) {
                let (letters, spelling) = match choice.glyph {
                    b'&' => (partial.letters, 0.0),
                    b'$' | b'(' => (partial.letters, ending),
                    glyph => (partial.letters.then(glyph), speller(Some(glyph))),
                };
                let mut glyphs = Glyphs::from_slice(&partial.glyphs);
                glyphs.push(choice.glyph);
                let (misreading, spelling) = (so_far + choice.cost, partial.spelling + spelling);
                later[choice.marks - 1].push(Partial { glyphs, letters, misreading, spelling });
            }
        }
        beam.clear();
        beams.rotate_left(1);
        if beams.iter().all(Vec::is_empty) {
            break;
        }
    }
}
