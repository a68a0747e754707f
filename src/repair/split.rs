//! Splits a line into tokens, taking every character as it stands. The lexer says where each word ends.

use std::sync::LazyLock;

use super::glyph::{self, Glyph};
use super::observed::{self, Mark};
use super::parse_state::{Carry, ParseState, Role, Script};
use super::token::{Class, Token};
use crate::language::keywords::{self, flag};
use crate::language::{Lexeme, LexemeKind, is_name_byte, lex_from, token};

/// By their first glyph, the tokens that the keyword table does not have, longest first.
static SIGNS_AND_MNEMONICS: LazyLock<[Vec<(Class, &str)>; glyph::GLYPHS]> = LazyLock::new(|| {
    let mut spellings: Vec<_> = Class::spellings().filter(|(class, _)| class.keyword().is_none()).collect();
    spellings.sort_by_key(|(_, spelling)| std::cmp::Reverse(spelling.len()));
    std::array::from_fn(|first| {
        spellings.iter().copied().filter(|it| usize::from(it.1.as_bytes()[0]) == first).collect()
    })
});

/// A token in its line.
#[derive(Clone, Debug)]
pub struct Placed {
    pub token: Token,
    pub follows_gap: bool,
    /// It is a name, and is set or defined here.
    pub sets: bool,
    /// It is a name, and is given its one definition here.
    pub defines: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Split {
    pub entry: Carry,
    /// The last is the line's edge.
    pub tokens: Vec<Placed>,
    pub exit: Carry,
}

impl Split {
    pub fn new(text: &str, entry: Carry) -> Self {
        let marks = observed::marks(text);
        let glyphs: Vec<Glyph> = marks.iter().map(|mark| mark.glyph).collect();
        let lexed = Lexed::new(marks.iter().map(|mark| (mark.glyph, mark.follows_gap())), "1 ", entry.in_assembler);
        let mut parse_state = ParseState::start(entry);
        let mut tokens = Vec::with_capacity(marks.len() + 1);
        let (mut at, mut run_end) = (0, 0);
        while at < marks.len() {
            if run_end <= at {
                run_end = end_of_run(&marks, at);
            }
            let token = classify(&glyphs[at..run_end], &parse_state, lexed.word_at(at));
            let follows_gap = marks[at].follows_gap();
            at += token.glyphs.len();
            let is_assigned = parse_state.role == Role::Target
                || parse_state.statement().0 == token::INPUT
                || token.class != Class::VARIABLE
                || glyphs.get(at) == Some(&b'=');
            let sets = token.class.is_name() && parse_state.sets() && is_assigned;
            let defines = sets && parse_state.defines();
            parse_state = parse_state.then(&token, follows_gap, None);
            tokens.push(Placed { token, follows_gap, sets, defines });
        }
        let edge = Token::new(Class::EDGE, &[]);
        let exit = parse_state.then(&edge, false, None).carry;
        tokens.push(Placed { token: edge, follows_gap: false, sets: false, defines: false });
        Self { entry, tokens, exit }
    }

    pub fn names(&self) -> impl Iterator<Item = &Placed> {
        self.tokens.iter().filter(|placed| placed.token.class.is_name())
    }

    /// Each name, with the number of marks before it.
    pub fn names_with_places(&self) -> impl Iterator<Item = (usize, &Token)> {
        let places = self.tokens.iter().scan(0, |next, placed| {
            *next += placed.token.glyphs.len();
            Some((*next - placed.token.glyphs.len(), &placed.token))
        });
        places.filter(|(_, token)| token.class.is_name())
    }

    /// Each token, with the parse state before it.
    pub fn steps(&self, arity: impl Fn(&Token) -> Option<u8>) -> impl Iterator<Item = (ParseState, &Placed)> {
        self.tokens.iter().scan(ParseState::start(self.entry), move |parse_state, placed| {
            let before = *parse_state;
            *parse_state = before.then(&placed.token, placed.follows_gap, arity(&placed.token));
            Some((before, placed))
        })
    }

    /// How many arguments or subscripts follow the name at `index`.
    pub fn arguments_after(&self, index: usize) -> u8 {
        let mut rest = self.tokens[index + 1..].iter().map(|placed| &placed.token);
        if !self.tokens[index].token.class.is_array() && rest.next().is_none_or(|next| next.class != Class::OPEN) {
            return 0;
        }
        let (mut depth, mut count) = (0, 1u8);
        for token in rest.filter(|token| token.class != Class::LETTER) {
            match token.glyphs.last() {
                Some(b'(') => depth += 1,
                Some(b')') if depth == 0 => break,
                Some(b')') => depth -= 1,
                Some(b',') if depth == 0 => count = count.saturating_add(1),
                _ => {}
            }
        }
        count
    }
}

/// Where the run of marks that starts at `start` meets a gap.
pub fn end_of_run(marks: &[Mark], start: usize) -> usize {
    start + 1 + marks[start + 1..].iter().take_while(|mark| !mark.follows_gap()).count()
}

/// Glyphs as the lexer cuts them.
struct Lexed {
    lexemes: Vec<Lexeme>,
    /// Where each glyph is in the text that was cut.
    offsets: Vec<usize>,
}

impl Lexed {
    /// Each glyph comes with whether there is a gap before it.
    fn new(glyphs: impl Iterator<Item = (Glyph, bool)>, lead: &str, in_assembler: bool) -> Self {
        let count = glyphs.size_hint().0;
        let (mut text, mut offsets) = (String::with_capacity(lead.len() + 2 * count), Vec::with_capacity(count));
        text.push_str(lead);
        for (glyph, follows_gap) in glyphs {
            text.extend(follows_gap.then_some(' '));
            offsets.push(text.len());
            text.push(if glyph::PRINTED.contains(&glyph) { char::from(glyph) } else { '~' });
        }
        Self { lexemes: lex_from(&text, in_assembler).0, offsets }
    }

    /// For a run that stands inside an expression.
    fn of_run(run: &[Glyph]) -> Self {
        let word = run.iter().take_while(|&&glyph| is_name_byte(glyph) || b"@&.+-".contains(&glyph)).count();
        Self::new(run.iter().take(word + 2).map(|&glyph| (glyph, false)), "(", false)
    }

    /// The kind and length of the keyword, name or number that starts at a glyph.
    fn word_at(&self, at: usize) -> Option<(LexemeKind, usize)> {
        use LexemeKind::*;
        let found = self.lexemes.binary_search_by_key(self.offsets.get(at)?, |lexeme| lexeme.span.start).ok()?;
        let Lexeme { kind, span } = &self.lexemes[found];
        matches!(kind, Keyword(_) | Name | Number | LineNumber(_)).then(|| (*kind, span.len()))
    }
}

/// The token that starts a run of glyphs.
pub fn first_token(run: &[Glyph], parse_state: &ParseState) -> Token {
    classify(run, parse_state, None)
}

/// `word` is what the lexer found at the start of the run, if it has seen the whole line.
fn classify(run: &[Glyph], parse_state: &ParseState, word: Option<(LexemeKind, usize)>) -> Token {
    if let Some(letters) = parse_state.text {
        let class = match (letters.script, run[0]) {
            (Script::Quoted, b'"') => Class::QUOTE,
            (Script::Comment, b':') => Class::COLON,
            _ => Class::LETTER,
        };
        return Token::new(class, &run[..1]);
    }
    if parse_state.role == Role::Routine && is_name_byte(run[0]) {
        let class = if parse_state.classes[0].0 == token::PROC { Class::PROC_NAME } else { Class::FN_NAME };
        return Token::new(class, &run[..run.iter().take_while(|&&glyph| is_name_byte(glyph)).count()]);
    }
    let is_label = parse_state.carry.in_assembler && parse_state.role == Role::Statement;
    let is_fraction = matches!(run, [b'.', b'0'..=b'9', ..]) && !is_label;
    if let Some(token) = sign_or_mnemonic(run, parse_state).filter(|_| !is_fraction) {
        return token;
    }
    match (word.filter(|word| word.1 <= run.len()).or_else(|| Lexed::of_run(run).word_at(0)), run[0]) {
        (word, b'&') => Token::new(Class::HEX, &run[..word.map_or(1, |word| word.1)]),
        (Some((LexemeKind::Keyword(token::TO), _)), _) if run.starts_with(b"TOP") => {
            Token::new(Class(token::TO), &run[..2])
        }
        (Some((LexemeKind::Keyword(byte), length)), _) => {
            Token::new(Class(keywords::by_token(byte).map_or(byte, |keyword| keyword.token)), &run[..length])
        }
        (Some((LexemeKind::Name, length)), first) if first != b'@' || run.starts_with(b"@%") => {
            Token::variable(&run[..length + usize::from(run.get(length) == Some(&b'('))])
        }
        (Some((LexemeKind::Number | LexemeKind::LineNumber(_), length)), _) => {
            Token::new(Class::NUMBER, &run[..length])
        }
        _ => Token::new(Class::OTHER, &run[..1]),
    }
}

pub fn is_hex_digit(glyph: Glyph) -> bool {
    matches!(glyph, b'0'..=b'9' | b'A'..=b'F')
}

fn sign_or_mnemonic(run: &[Glyph], parse_state: &ParseState) -> Option<Token> {
    let in_assembler = parse_state.carry.in_assembler;
    let ends_at = |length: usize| run.get(length).is_none_or(|&next| !is_name_byte(next) && !b"%$(".contains(&next));
    SIGNS_AND_MNEMONICS[usize::from(run[0].to_ascii_uppercase())].iter().find_map(|&(class, spelling)| {
        let start = run.get(..spelling.len())?;
        let fits = if class.is_mnemonic() {
            in_assembler && parse_state.role == Role::Statement && start.eq_ignore_ascii_case(spelling.as_bytes())
        } else {
            start == spelling.as_bytes()
                && (!class.is_register() || (in_assembler && ends_at(1)))
                && (class != Class::TOP || !matches!(parse_state.role, Role::After(_)))
        };
        fits.then(|| Token::new(class, start))
    })
}

/// Whether a name spelt so would be taken for a keyword.
pub fn starts_with_keyword(name: &[Glyph]) -> bool {
    let possible = name.first().map_or(&[][..], |&first| keywords::starting_with(first));
    possible.iter().any(|keyword| name.starts_with(keyword.name.as_bytes()))
        && matches!(Lexed::of_run(name).word_at(0), Some((LexemeKind::Keyword(_), _)))
}

/// Whether a token written straight after the last would run into it, and so be read as something else.
pub fn would_merge(parse_state: &ParseState, next: &Token) -> bool {
    let Some(&first) = next.glyphs.first() else { return false };
    match parse_state.classes[0] {
        Class::NUMBER => first.is_ascii_digit() || first == b'.',
        Class::HEX => is_hex_digit(first),
        Class::LESS => b"=>".contains(&first),
        Class::GREATER => first == b'=',
        Class::PROC_NAME | Class::FN_NAME => is_name_byte(first),
        class if matches!(class, Class::VARIABLE | Class::STRING_VARIABLE) || class.is_register() => {
            first == b'(' || (parse_state.ends_open && (is_name_byte(first) || first == b'$'))
        }
        Class(token::RND) if first == b'(' => true,
        Class(token::GET | token::INKEY) => first == b'$',
        Class(token::MOD) => first == b'E',
        class => is_name_byte(first) && class.keyword().is_some_and(|keyword| keyword.has(flag::WHOLE_WORD)),
    }
}
