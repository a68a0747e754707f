//! The units in which lines are read and counted, and the classes that they fall into.

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use super::glyph::Glyph;
use crate::language::keywords::{self, KEYWORDS, Keyword};
use crate::language::mnemonics::MNEMONICS;

/// A keyword's class is its token. The others are numbered here, and the weights depend on the numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Class(pub u8);

const SIGNS: [&str; 32] = [
    ",", ":", ";", "'", "(", ")", "=", "<", ">", "<=", ">=", "<>", "+", "-", "*", "/", "^", "?", "!", "$", "#", "~",
    "[", "]", ".", "\\", "\"", "RND(", "TOP", "A", "X", "Y",
];
const DIRECTIVES: [&str; 5] = ["OPT", "EQUB", "EQUW", "EQUD", "EQUS"];
const FIRST_SIGN: u8 = 16;
const FIRST_MNEMONIC: u8 = FIRST_SIGN + SIGNS.len() as u8;
const MNEMONIC_COUNT: u8 = (MNEMONICS.len() + DIRECTIVES.len()) as u8;

impl Class {
    /// Either end of a line.
    pub const EDGE: Self = Self(0);
    /// A character that has no place in BASIC.
    pub const OTHER: Self = Self(1);
    /// One character of a string, a remark, DATA or a star command.
    pub const LETTER: Self = Self(2);
    pub const NUMBER: Self = Self(3);
    pub const HEX: Self = Self(4);
    pub const VARIABLE: Self = Self(5);
    pub const STRING_VARIABLE: Self = Self(6);
    /// With its opening bracket.
    pub const ARRAY: Self = Self(7);
    pub const STRING_ARRAY: Self = Self(8);
    pub const PROC_NAME: Self = Self(9);
    pub const FN_NAME: Self = Self(10);
    /// No token has it: it heads a statement that starts with what it assigns to.
    pub const ASSIGNMENT: Self = Self(11);

    pub const COMMA: Self = Self::sign(",");
    pub const COLON: Self = Self::sign(":");
    pub const SEMICOLON: Self = Self::sign(";");
    pub const APOSTROPHE: Self = Self::sign("'");
    pub const OPEN: Self = Self::sign("(");
    pub const CLOSE: Self = Self::sign(")");
    pub const EQUALS: Self = Self::sign("=");
    pub const LESS: Self = Self::sign("<");
    pub const GREATER: Self = Self::sign(">");
    pub const AT_MOST: Self = Self::sign("<=");
    pub const AT_LEAST: Self = Self::sign(">=");
    pub const UNEQUAL: Self = Self::sign("<>");
    pub const PLUS: Self = Self::sign("+");
    pub const MINUS: Self = Self::sign("-");
    pub const SLASH: Self = Self::sign("/");
    pub const POWER: Self = Self::sign("^");
    pub const STAR: Self = Self::sign("*");
    pub const QUERY: Self = Self::sign("?");
    pub const PLING: Self = Self::sign("!");
    pub const DOLLAR: Self = Self::sign("$");
    pub const HASH: Self = Self::sign("#");
    pub const ENTER_ASSEMBLER: Self = Self::sign("[");
    pub const LEAVE_ASSEMBLER: Self = Self::sign("]");
    pub const DOT: Self = Self::sign(".");
    pub const BACKSLASH: Self = Self::sign("\\");
    pub const QUOTE: Self = Self::sign("\"");
    pub const RND_OF: Self = Self::sign("RND(");
    pub const TOP: Self = Self::sign("TOP");
    const FIRST_REGISTER: Self = Self::sign("A");

    const fn sign(spelling: &str) -> Self {
        let mut place = 0;
        while !SIGNS[place].eq_ignore_ascii_case(spelling) {
            place += 1;
        }
        Self(FIRST_SIGN + place as u8)
    }

    pub fn keyword(self) -> Option<&'static Keyword> {
        keywords::by_token(self.0)
    }

    pub fn is_variable(self) -> bool {
        matches!(self, Self::VARIABLE | Self::STRING_VARIABLE | Self::ARRAY | Self::STRING_ARRAY)
    }

    pub fn is_array(self) -> bool {
        matches!(self, Self::ARRAY | Self::STRING_ARRAY)
    }

    pub fn is_routine(self) -> bool {
        matches!(self, Self::PROC_NAME | Self::FN_NAME)
    }

    pub fn is_name(self) -> bool {
        self.is_variable() || self.is_routine()
    }

    pub fn is_constant(self) -> bool {
        matches!(self, Self::NUMBER | Self::HEX)
    }

    pub fn is_register(self) -> bool {
        (Self::FIRST_REGISTER.0..FIRST_MNEMONIC).contains(&self.0)
    }

    /// OPT and the EQUs count.
    pub fn is_mnemonic(self) -> bool {
        (FIRST_MNEMONIC..FIRST_MNEMONIC + MNEMONIC_COUNT).contains(&self.0)
    }

    /// Every class that has one spelling, with that spelling.
    pub fn spellings() -> impl Iterator<Item = (Self, &'static str)> {
        let mnemonics = MNEMONICS.iter().map(|mnemonic| mnemonic.name);
        let numbered = (FIRST_SIGN..).map(Self).zip(SIGNS.into_iter().chain(mnemonics).chain(DIRECTIVES));
        numbered.chain(KEYWORDS.iter().map(|keyword| (Self(keyword.token), keyword.name)))
    }
}

/// The search makes millions of these, nearly all short.
pub type Glyphs = SmallVec<[Glyph; 16]>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub class: Class,
    pub glyphs: Glyphs,
    /// The same for tokens that mean the same.
    pub id: u32,
}

impl Token {
    pub fn new(class: Class, glyphs: &[Glyph]) -> Self {
        let is_open = class.is_name() || class.is_constant() || matches!(class, Class::LETTER | Class::OTHER);
        let mut hasher = rustc_hash::FxHasher::default();
        (class, glyphs).hash(&mut hasher);
        Self {
            class,
            glyphs: Glyphs::from_slice(glyphs),
            id: if is_open { hasher.finish() as u32 } else { class.0.into() },
        }
    }

    /// A variable or array, of the class that its last glyphs give it.
    pub fn variable(glyphs: &[Glyph]) -> Self {
        let class = match glyphs {
            [.., b'$', b'('] => Class::STRING_ARRAY,
            [.., b'('] => Class::ARRAY,
            [.., b'$'] => Class::STRING_VARIABLE,
            _ => Class::VARIABLE,
        };
        Self::new(class, glyphs)
    }

    /// The value of a whole decimal constant, if it is small.
    pub fn value(&self) -> Option<u16> {
        let digits =
            (self.class == Class::NUMBER && !matches!(self.glyphs[..], [b'0', _, ..])).then_some(&self.glyphs)?;
        str::from_utf8(digits).ok()?.parse().ok()
    }

    /// Whether a constant is more than a byte can hold, or has a fraction.
    pub fn is_large(&self) -> bool {
        let radix = if self.class == Class::HEX { 16 } else { 10 };
        str::from_utf8(self.free_glyphs()).is_ok_and(|digits| u8::from_str_radix(digits, radix).is_err())
    }

    /// The part of a name or constant that its class does not settle.
    pub fn free_glyphs(&self) -> &[Glyph] {
        let start = usize::from(self.class == Class::HEX);
        let end = self.glyphs.iter().position(|glyph| b"$(".contains(glyph)).unwrap_or(self.glyphs.len());
        &self.glyphs[start..end]
    }

    /// `@%` and `A%` to `Z%` have values without being set.
    pub fn is_resident(&self) -> bool {
        matches!(self.glyphs[..], [b'@'..=b'Z', b'%'])
    }

    /// How often a name has what OCR often puts in names and people seldom do: a pound sign, or a 0 or 1 in a word.
    pub fn oddities(&self) -> f32 {
        let pounds = self.glyphs.iter().filter(|&&glyph| glyph == crate::language::notation::POUND);
        let is_amid_word = |three: &&[Glyph]| {
            matches!(three, [b'a'..=b'z', b'0' | b'1', b'a'..=b'z'] | [b'A'..=b'Z', b'0', b'A'..=b'Z'])
        };
        (pounds.count() + self.glyphs.windows(3).filter(is_amid_word).count()) as f32
    }

    pub fn text(&self) -> String {
        self.glyphs.iter().copied().map(super::glyph::to_char).collect()
    }
}
