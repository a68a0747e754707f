//! The one table of BASIC II's keywords: spelling, token, effect on the tokeniser, and use.

use super::token;
use Type::{Any, Integer, Number, Real, String};
use Usage::*;
use flag::*;

/// What can be said of a value without running the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Integer,
    Real,
    /// An integer or a real.
    Number,
    String,
    /// Known only when it runs, as with FN and EVAL.
    Any,
}

impl Type {
    pub fn is_numeric(self) -> bool {
        matches!(self, Integer | Real | Number)
    }

    /// Whether using one where the other is wanted is sure to be a Type mismatch.
    pub fn clashes_with(self, other: Type) -> bool {
        (self == String && other.is_numeric()) || (other == String && self.is_numeric())
    }
}

/// Where a keyword may stand and what follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    /// Followed by exactly its `args`, with commas between: `MOVE x,y`, `CLS`.
    Statement,
    /// The same, with `#` before the first: `BPUT#f,b`.
    ChannelStatement,
    /// Has a grammar of its own: PRINT, IF, FN.
    Structured,
    /// Works only at the prompt: LIST.
    Command,
    /// A function of nothing: PI, GET. RND may also take a number in brackets.
    Constant,
    /// A function of one operand, which needs no brackets: `SIN x`.
    Function,
    /// A function whose opening bracket is part of the keyword: `MID$(`.
    Bracketed,
    /// A function of `#` and a channel: `EOF#f`. PTR can also be assigned.
    ChannelFunction,
    /// Can be read and assigned: TIME.
    PseudoVariable,
    /// Stands between two operands: MOD.
    Operator,
    /// Part of another statement: THEN, STEP, `TAB(`.
    Clause,
}

/// How a keyword steers the tokeniser.
pub mod flag {
    /// Not a keyword if a letter or digit follows: TIMER is a name.
    pub const WHOLE_WORD: u8 = 1;
    /// What follows is the middle of a statement.
    pub const ENTERS_STATEMENT: u8 = 2;
    /// What follows is the start of a statement.
    pub const STARTS_STATEMENT: u8 = 4;
    /// The name that follows is never tokenised.
    pub const NAME_FOLLOWS: u8 = 8;
    /// Numbers that follow are line numbers.
    pub const LINE_NUMBERS: u8 = 16;
    /// The rest of the line is stored as it stands.
    pub const REST_IS_TEXT: u8 = 32;
    /// Has a second token for the start of a statement.
    pub const PSEUDO_VARIABLE: u8 = 64;
}

/// The distance from a pseudo-variable's token to its `SET_` token.
pub const SET_OFFSET: u8 = token::SET_PTR - token::PTR;

#[derive(Debug, PartialEq, Eq)]
pub struct Keyword {
    pub name: &'static str,
    pub token: u8,
    pub flags: u8,
    pub usage: Usage,
    pub args: &'static [Type],
    /// How many of `args` must be given.
    pub required: usize,
    pub result: Option<Type>,
}

impl Keyword {
    pub fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    const fn taking(self, args: &'static [Type]) -> Self {
        Self { args, required: args.len(), ..self }
    }

    const fn last_optional(self) -> Self {
        Self { required: self.required - 1, ..self }
    }

    const fn giving(self, result: Type) -> Self {
        Self { result: Some(result), ..self }
    }
}

const fn keyword(name: &'static str, token: u8, flags: u8, usage: Usage) -> Keyword {
    Keyword { name, token, flags, usage, args: &[], required: 0, result: None }
}

const PSEUDO: u8 = PSEUDO_VARIABLE | ENTERS_STATEMENT | WHOLE_WORD;

/// In the order that the machine tries them, which decides what an abbreviation means.
pub static KEYWORDS: [Keyword; 121] = [
    keyword("AND", token::AND, 0, Operator),
    keyword("ABS", token::ABS, 0, Function).taking(&[Number]).giving(Number),
    keyword("ACS", token::ACS, 0, Function).taking(&[Number]).giving(Real),
    keyword("ADVAL", token::ADVAL, 0, Function).taking(&[Number]).giving(Integer),
    keyword("ASC", token::ASC, 0, Function).taking(&[String]).giving(Integer),
    keyword("ASN", token::ASN, 0, Function).taking(&[Number]).giving(Real),
    keyword("ATN", token::ATN, 0, Function).taking(&[Number]).giving(Real),
    keyword("AUTO", token::AUTO, LINE_NUMBERS, Command),
    keyword("BGET", token::BGET, WHOLE_WORD, ChannelFunction).taking(&[Number]).giving(Integer),
    keyword("BPUT", token::BPUT, WHOLE_WORD | ENTERS_STATEMENT, ChannelStatement).taking(&[Number, Number]),
    keyword("COLOUR", token::COLOUR, ENTERS_STATEMENT, Statement).taking(&[Number]),
    keyword("CALL", token::CALL, ENTERS_STATEMENT, Structured),
    keyword("CHAIN", token::CHAIN, ENTERS_STATEMENT, Statement).taking(&[String]),
    keyword("CHR$", token::CHR, 0, Function).taking(&[Number]).giving(String),
    keyword("CLEAR", token::CLEAR, WHOLE_WORD, Statement),
    keyword("CLOSE", token::CLOSE, WHOLE_WORD | ENTERS_STATEMENT, ChannelStatement).taking(&[Number]),
    keyword("CLG", token::CLG, WHOLE_WORD, Statement),
    keyword("CLS", token::CLS, WHOLE_WORD, Statement),
    keyword("COS", token::COS, 0, Function).taking(&[Number]).giving(Real),
    keyword("COUNT", token::COUNT, WHOLE_WORD, Constant).giving(Integer),
    keyword("DATA", token::DATA, REST_IS_TEXT, Structured),
    keyword("DEG", token::DEG, 0, Function).taking(&[Number]).giving(Real),
    keyword("DEF", token::DEF, 0, Structured),
    keyword("DELETE", token::DELETE, LINE_NUMBERS, Command),
    keyword("DIV", token::DIV, 0, Operator),
    keyword("DIM", token::DIM, ENTERS_STATEMENT, Structured),
    keyword("DRAW", token::DRAW, ENTERS_STATEMENT, Statement).taking(&[Number, Number]),
    keyword("ENDPROC", token::ENDPROC, WHOLE_WORD, Statement),
    keyword("END", token::END, WHOLE_WORD, Statement),
    keyword("ENVELOPE", token::ENVELOPE, ENTERS_STATEMENT, Statement).taking(&[Number; 14]),
    keyword("ELSE", token::ELSE, STARTS_STATEMENT | LINE_NUMBERS, Clause),
    keyword("EVAL", token::EVAL, 0, Function).taking(&[String]).giving(Any),
    keyword("ERL", token::ERL, WHOLE_WORD, Constant).giving(Integer),
    keyword("ERROR", token::ERROR, STARTS_STATEMENT, Clause),
    keyword("EOF", token::EOF, WHOLE_WORD, ChannelFunction).taking(&[Number]).giving(Integer),
    keyword("EOR", token::EOR, 0, Operator),
    keyword("ERR", token::ERR, WHOLE_WORD, Constant).giving(Integer),
    keyword("EXP", token::EXP, 0, Function).taking(&[Number]).giving(Real),
    keyword("EXT", token::EXT, WHOLE_WORD, ChannelFunction).taking(&[Number]).giving(Integer),
    keyword("FOR", token::FOR, ENTERS_STATEMENT, Structured),
    keyword("FALSE", token::FALSE, WHOLE_WORD, Constant).giving(Integer),
    keyword("FN", token::FN, NAME_FOLLOWS, Structured),
    keyword("GOTO", token::GOTO, ENTERS_STATEMENT | LINE_NUMBERS, Structured),
    keyword("GET$", token::GET_STR, 0, Constant).giving(String),
    keyword("GET", token::GET, 0, Constant).giving(Integer),
    keyword("GOSUB", token::GOSUB, ENTERS_STATEMENT | LINE_NUMBERS, Structured),
    keyword("GCOL", token::GCOL, ENTERS_STATEMENT, Statement).taking(&[Number, Number]),
    keyword("HIMEM", token::HIMEM, PSEUDO, PseudoVariable).giving(Integer),
    keyword("INPUT", token::INPUT, ENTERS_STATEMENT, Structured),
    keyword("IF", token::IF, ENTERS_STATEMENT, Structured),
    keyword("INKEY$", token::INKEY_STR, 0, Function).taking(&[Number]).giving(String),
    keyword("INKEY", token::INKEY, 0, Function).taking(&[Number]).giving(Integer),
    keyword("INT", token::INT, 0, Function).taking(&[Number]).giving(Integer),
    keyword("INSTR(", token::INSTR, 0, Bracketed).taking(&[String, String, Number]).last_optional().giving(Integer),
    keyword("LIST", token::LIST, LINE_NUMBERS, Command),
    keyword("LINE", token::LINE, 0, Clause),
    keyword("LOAD", token::LOAD, ENTERS_STATEMENT, Command),
    keyword("LOMEM", token::LOMEM, PSEUDO, PseudoVariable).giving(Integer),
    keyword("LOCAL", token::LOCAL, ENTERS_STATEMENT, Structured),
    keyword("LEFT$(", token::LEFT, 0, Bracketed).taking(&[String, Number]).giving(String),
    keyword("LEN", token::LEN, 0, Function).taking(&[String]).giving(Integer),
    keyword("LET", token::LET, STARTS_STATEMENT, Structured),
    keyword("LOG", token::LOG, 0, Function).taking(&[Number]).giving(Real),
    keyword("LN", token::LN, 0, Function).taking(&[Number]).giving(Real),
    keyword("MID$(", token::MID, 0, Bracketed).taking(&[String, Number, Number]).last_optional().giving(String),
    keyword("MODE", token::MODE, ENTERS_STATEMENT, Statement).taking(&[Number]),
    keyword("MOD", token::MOD, 0, Operator),
    keyword("MOVE", token::MOVE, ENTERS_STATEMENT, Statement).taking(&[Number, Number]),
    keyword("NEXT", token::NEXT, ENTERS_STATEMENT, Structured),
    keyword("NEW", token::NEW, WHOLE_WORD, Command),
    keyword("NOT", token::NOT, 0, Function).taking(&[Number]).giving(Integer),
    keyword("OLD", token::OLD, WHOLE_WORD, Command),
    keyword("ON", token::ON, ENTERS_STATEMENT, Structured),
    keyword("OFF", token::OFF, 0, Clause),
    keyword("OR", token::OR, 0, Operator),
    keyword("OPENIN", token::OPENIN, 0, Function).taking(&[String]).giving(Integer),
    keyword("OPENOUT", token::OPENOUT, 0, Function).taking(&[String]).giving(Integer),
    keyword("OPENUP", token::OPENUP, 0, Function).taking(&[String]).giving(Integer),
    keyword("OSCLI", token::OSCLI, ENTERS_STATEMENT, Statement).taking(&[String]),
    keyword("PRINT", token::PRINT, ENTERS_STATEMENT, Structured),
    keyword("PAGE", token::PAGE, PSEUDO, PseudoVariable).giving(Integer),
    keyword("PTR", token::PTR, PSEUDO, ChannelFunction).taking(&[Number]).giving(Integer),
    keyword("PI", token::PI, WHOLE_WORD, Constant).giving(Real),
    keyword("PLOT", token::PLOT, ENTERS_STATEMENT, Statement).taking(&[Number, Number, Number]),
    keyword("POINT(", token::POINT, 0, Bracketed).taking(&[Number, Number]).giving(Integer),
    keyword("PROC", token::PROC, ENTERS_STATEMENT | NAME_FOLLOWS, Structured),
    keyword("POS", token::POS, WHOLE_WORD, Constant).giving(Integer),
    keyword("RETURN", token::RETURN, WHOLE_WORD, Statement),
    keyword("REPEAT", token::REPEAT, 0, Structured),
    keyword("REPORT", token::REPORT, WHOLE_WORD, Statement),
    keyword("READ", token::READ, ENTERS_STATEMENT, Structured),
    keyword("REM", token::REM, REST_IS_TEXT, Structured),
    keyword("RUN", token::RUN, WHOLE_WORD, Statement),
    keyword("RAD", token::RAD, 0, Function).taking(&[Number]).giving(Real),
    keyword("RESTORE", token::RESTORE, ENTERS_STATEMENT | LINE_NUMBERS, Structured),
    keyword("RIGHT$(", token::RIGHT, 0, Bracketed).taking(&[String, Number]).giving(String),
    keyword("RND", token::RND, WHOLE_WORD, Constant).giving(Number),
    keyword("RENUMBER", token::RENUMBER, LINE_NUMBERS, Command),
    keyword("STEP", token::STEP, 0, Clause),
    keyword("SAVE", token::SAVE, ENTERS_STATEMENT, Command),
    keyword("SGN", token::SGN, 0, Function).taking(&[Number]).giving(Integer),
    keyword("SIN", token::SIN, 0, Function).taking(&[Number]).giving(Real),
    keyword("SQR", token::SQR, 0, Function).taking(&[Number]).giving(Real),
    keyword("SPC", token::SPC, 0, Clause).taking(&[Number]),
    keyword("STR$", token::STR, 0, Function).taking(&[Number]).giving(String),
    keyword("STRING$(", token::STRING, 0, Bracketed).taking(&[Number, String]).giving(String),
    keyword("SOUND", token::SOUND, ENTERS_STATEMENT, Statement).taking(&[Number, Number, Number, Number]),
    keyword("STOP", token::STOP, WHOLE_WORD, Statement),
    keyword("TAN", token::TAN, 0, Function).taking(&[Number]).giving(Real),
    keyword("THEN", token::THEN, STARTS_STATEMENT | LINE_NUMBERS, Clause),
    keyword("TO", token::TO, 0, Clause),
    keyword("TAB(", token::TAB, 0, Clause).taking(&[Number, Number]).last_optional(),
    keyword("TRACE", token::TRACE, ENTERS_STATEMENT | LINE_NUMBERS, Structured),
    keyword("TIME", token::TIME, PSEUDO, PseudoVariable).giving(Integer),
    keyword("TRUE", token::TRUE, WHOLE_WORD, Constant).giving(Integer),
    keyword("UNTIL", token::UNTIL, ENTERS_STATEMENT, Statement).taking(&[Number]),
    keyword("USR", token::USR, 0, Function).taking(&[Number]).giving(Integer),
    keyword("VDU", token::VDU, ENTERS_STATEMENT, Structured),
    keyword("VAL", token::VAL, 0, Function).taking(&[String]).giving(Number),
    keyword("VPOS", token::VPOS, WHOLE_WORD, Constant).giving(Integer),
    keyword("WIDTH", token::WIDTH, ENTERS_STATEMENT, Statement).taking(&[Number]),
];

/// For each byte, its place in `KEYWORDS`, or a place beyond the end.
static PLACE_OF_TOKEN: [u8; 256] = {
    let mut places = [u8::MAX; 256];
    let mut place = 0;
    while place < KEYWORDS.len() {
        let keyword = &KEYWORDS[place];
        places[keyword.token as usize] = place as u8;
        if keyword.flags & PSEUDO_VARIABLE != 0 {
            places[(keyword.token + SET_OFFSET) as usize] = place as u8;
        }
        place += 1;
    }
    places
};

/// For each letter, and one past Z, how many keywords start with an earlier letter.
static PLACE_OF_LETTER: [u8; 27] = {
    let mut places = [0; 27];
    let mut place = 0;
    while place < KEYWORDS.len() {
        let mut later = (KEYWORDS[place].name.as_bytes()[0] - b'A') as usize + 1;
        while later < places.len() {
            places[later] += 1;
            later += 1;
        }
        place += 1;
    }
    places
};

/// The keyword that a byte stands for. Both tokens of a pseudo-variable give the same one.
pub fn by_token(token: u8) -> Option<&'static Keyword> {
    KEYWORDS.get(usize::from(PLACE_OF_TOKEN[usize::from(token)]))
}

/// The keyword spelt exactly so, with its `$` and `(`.
pub fn by_name(name: &str) -> Option<&'static Keyword> {
    starting_with(*name.as_bytes().first()?).iter().find(|keyword| keyword.name == name)
}

/// The keywords that start with a letter, in the machine's order.
pub fn starting_with(letter: u8) -> &'static [Keyword] {
    if !letter.is_ascii_uppercase() {
        return &[];
    }
    let index = usize::from(letter - b'A');
    &KEYWORDS[usize::from(PLACE_OF_LETTER[index])..usize::from(PLACE_OF_LETTER[index + 1])]
}
