//! Tokenised bytes to the bytes that LIST prints.

use super::tokeniser::decode_line_number;
use super::{keywords, token};

/// The columns that LIST gives to a line's number.
pub const NUMBER_WIDTH: usize = 5;

/// What LIST prints after a line's number. Like the machine, it expands tokens even after REM.
pub fn list_body(mut body: &[u8]) -> Vec<u8> {
    let mut listed = Vec::with_capacity(body.len() * 2);
    let mut quoted = false;
    while let [byte, rest @ ..] = body {
        body = rest;
        quoted ^= *byte == b'"';
        match (*byte, keywords::by_token(*byte), rest.split_first_chunk()) {
            _ if quoted => listed.push(*byte),
            (token::LINE_NUMBER, _, Some((encoded, rest))) => {
                listed.extend(decode_line_number(*encoded).to_string().bytes());
                body = rest;
            }
            (_, Some(keyword), _) => listed.extend(keyword.name.bytes()),
            _ => listed.push(*byte),
        }
    }
    listed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn expands_tokens_everywhere_but_in_strings() {
        assert_eq!(list_body(b"\xf1\"\xf1\":\xe5\x8dTJ@:\xf4\xf1"), b"PRINT\"\xf1\":GOTO10:REMPRINT");
    }
}
