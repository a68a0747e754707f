//! BBC BASIC as text and as tokens.

pub mod keywords;
mod lister;
pub mod mnemonics;
pub mod notation;
mod program;
pub mod rows;
pub mod token;
mod tokeniser;

pub use keywords::{Keyword, Type};
pub use lister::{NUMBER_WIDTH, list_body, list_line};
pub use program::{Damage, LINE_OVERHEAD, Line, MAX_BODY, Program, TextError, TextFault};
pub use tokeniser::{
    MAX_LINE_NUMBER, decode_line_number, encode_line_number, is_name_byte, tokenise, tokenise_expression,
};
