//! Text as people save it: its encoding and line ends are found on reading, and kept on saving.

use serde::{Deserialize, Serialize};

use super::{Format, FormatError, Listing, MAX_ROWS};
use crate::language::notation::{self, POUND};

const BOM: char = '\u{FEFF}';
const CTRL_Z: char = '\x1A';
const LATIN_POUND: u8 = 0xA3;
const LATIN_HARD_SPACE: u8 = 0xA0;

/// Windows-1252 from &80 to &9F. Elsewhere it is Latin-1.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8D}', 'Ž', '\u{8F}', '\u{90}', '‘', '’',
    '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9D}', 'ž', 'Ÿ',
];
const WINDOWS_1252_FROM: u8 = 0x80;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Encoding {
    #[default]
    Utf8,
    Utf16Le,
    Utf16Be,
    /// Latin-1 too.
    Windows1252,
    /// The machine's own bytes, as *SPOOL writes them: &60 is `£`, and bytes over 127 are teletext codes.
    Machine,
}

impl Encoding {
    pub fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "UTF-8",
            Self::Utf16Le | Self::Utf16Be => "UTF-16",
            Self::Windows1252 => "Windows-1252",
            Self::Machine => "BBC text",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum LineEnd {
    #[default]
    Lf,
    CrLf,
    Cr,
    LfCr,
}

impl LineEnd {
    /// Longest first.
    const ALL: [Self; 4] = [Self::CrLf, Self::LfCr, Self::Cr, Self::Lf];

    fn text(self) -> &'static str {
        match self {
            Self::Lf => "\n",
            Self::CrLf => "\r\n",
            Self::Cr => "\r",
            Self::LfCr => "\n\r",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Lf => "LF",
            Self::CrLf => "CR LF",
            Self::Cr => "CR",
            Self::LfCr => "LF CR",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TextStyle {
    pub encoding: Encoding,
    pub has_bom: bool,
    pub line_end: LineEnd,
}

impl TextStyle {
    /// The text in this style if it would read back the same, and otherwise in UTF-8.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let whole: String =
            self.has_bom.then_some(BOM).into_iter().chain(text.replace('\n', self.line_end.text()).chars()).collect();
        let reads_back = |bytes: &Vec<u8>| decode(bytes).is_ok_and(|(decoded, _)| decoded == text);
        let bytes = match self.encoding {
            Encoding::Utf8 => None,
            Encoding::Utf16Le => Some(whole.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            Encoding::Utf16Be => Some(whole.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            Encoding::Windows1252 => whole.chars().map(to_windows_1252).collect::<Option<_>>().filter(reads_back),
            Encoding::Machine => to_machine(text, self.line_end).filter(reads_back),
        };
        bytes.unwrap_or_else(|| whole.into_bytes())
    }
}

fn to_windows_1252(character: char) -> Option<u8> {
    let special = WINDOWS_1252.iter().position(|&known| known == character);
    special.map(|index| WINDOWS_1252_FROM + index as u8).or_else(|| u8::try_from(character).ok())
}

fn from_windows_1252(byte: u8) -> char {
    let special = byte.checked_sub(WINDOWS_1252_FROM).and_then(|index| WINDOWS_1252.get(usize::from(index)));
    special.copied().unwrap_or(char::from(byte))
}

fn to_machine(text: &str, line_end: LineEnd) -> Option<Vec<u8>> {
    let row_bytes = |row: &str| {
        let parts = row.split('\t').map(|part| notation::text_to_bytes(part).ok());
        Some(parts.collect::<Option<Vec<_>>>()?.join(&b'\t'))
    };
    Some(text.split('\n').map(row_bytes).collect::<Option<Vec<_>>>()?.join(line_end.text().as_bytes()))
}

fn from_machine(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for &byte in bytes {
        match byte {
            POUND => text.push('£'),
            b'\t' | b'\n' | b'\r' | b' '..=b'~' => text.push(char::from(byte)),
            _ => text += &notation::escape(byte),
        }
    }
    text
}

pub(super) fn read(bytes: &[u8]) -> Result<Listing, FormatError> {
    let (text, style) = decode(bytes)?;
    if text.lines().nth(MAX_ROWS).is_some() {
        return Err(FormatError::TooManyRows);
    }
    let has_codes = style.encoding == Encoding::Machine && !bytes.is_ascii();
    let warning = has_codes.then(|| "bytes over 127 were read as the machine's own codes, such as «129»".to_owned());
    Ok(Listing { text, format: Format::Text(style), warnings: warning.into_iter().collect(), is_damaged: false })
}

pub(super) fn is_utf16(bytes: &[u8]) -> bool {
    utf16_order(bytes).is_some()
}

/// By the byte order mark, or because every other byte is zero.
fn utf16_order(bytes: &[u8]) -> Option<Encoding> {
    const SAMPLE: usize = 256;
    let pairs = || bytes.as_chunks::<2>().0.iter().take(SAMPLE).filter(|pair| **pair != [0, 0]);
    let mostly_ascii = |low: usize| {
        let ascii =
            pairs().filter(|pair| pair[1 - low] == 0 && matches!(pair[low], b'\t'..=b'\r' | b' '..=b'~')).count();
        ascii > 1 && ascii * 10 >= pairs().count() * 9
    };
    match bytes {
        [0xFF, 0xFE, ..] => Some(Encoding::Utf16Le),
        [0xFE, 0xFF, ..] => Some(Encoding::Utf16Be),
        _ if mostly_ascii(0) => Some(Encoding::Utf16Le),
        _ => mostly_ascii(1).then_some(Encoding::Utf16Be),
    }
}

fn decode(bytes: &[u8]) -> Result<(String, TextStyle), FormatError> {
    let (whole, encoding) = match utf16_order(bytes) {
        Some(encoding) => (from_utf16(bytes, encoding)?, encoding),
        None => from_bytes(bytes)?,
    };
    let has_bom = whole.starts_with(BOM);
    let (text, line_end) = with_line_feeds(whole.trim_start_matches(BOM).trim_end_matches(['\0', CTRL_Z]));
    Ok((text, TextStyle { encoding, has_bom, line_end }))
}

fn from_utf16(bytes: &[u8], encoding: Encoding) -> Result<String, FormatError> {
    let unit = if encoding == Encoding::Utf16Le { u16::from_le_bytes } else { u16::from_be_bytes };
    let text: Result<String, _> = char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit)).collect();
    text.map_err(|_| FormatError::Damaged("this starts as UTF-16 text, but is damaged".to_owned()))
}

fn from_bytes(bytes: &[u8]) -> Result<(String, Encoding), FormatError> {
    let length = bytes.iter().rposition(|&byte| byte != 0 && char::from(byte) != CTRL_Z).map_or(0, |last| last + 1);
    let bytes = &bytes[..length];
    if is_binary(bytes) {
        return Err(FormatError::Binary);
    }
    let latin = || bytes.iter().copied().map(from_windows_1252).collect::<String>();
    let has_bbc_ends = || bytes.contains(&b'\r') && matches!(with_line_feeds(&latin()).1, LineEnd::Cr | LineEnd::LfCr);
    let is_machine = match str::from_utf8(bytes) {
        Ok(text) if !(text.is_ascii() && has_bbc_ends()) => return Ok((text.to_owned(), Encoding::Utf8)),
        Ok(_) => true,
        Err(error) if bytes.starts_with("\u{FEFF}".as_bytes()) => {
            let offset = error.valid_up_to();
            return Err(FormatError::Damaged(format!("this starts as UTF-8 text, but is damaged at byte {offset}")));
        }
        Err(_) if has_bbc_ends() => bytes.iter().any(|&byte| !matches!(byte, ..0x80 | LATIN_POUND | LATIN_HARD_SPACE)),
        // Of the codes that are both teletext and Windows-1252, only these are likely in English text.
        Err(_) => {
            bytes.iter().any(|&byte| (0x80..0xA0).contains(&byte) && !"€…‘’“”•–—™".contains(from_windows_1252(byte)))
        }
    };
    Ok(if is_machine { (from_machine(bytes), Encoding::Machine) } else { (latin(), Encoding::Windows1252) })
}

/// A listing may hold a few control codes in its strings and REMs, but not many.
fn is_binary(bytes: &[u8]) -> bool {
    const FEW: usize = 16;
    let controls = bytes.iter().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()).count();
    bytes.is_empty() || controls * if controls > FEW { 20 } else { 4 } > bytes.len()
}

/// The text with every kind of line end made a line feed, and the commonest kind.
fn with_line_feeds(mut rest: &str) -> (String, LineEnd) {
    let mut text = String::with_capacity(rest.len());
    let mut counts = [0usize; LineEnd::ALL.len()];
    while let Some(at) = rest.find(['\r', '\n']) {
        let kind = LineEnd::ALL.iter().position(|end| rest[at..].starts_with(end.text())).unwrap_or_default();
        counts[kind] += 1;
        text.extend([&rest[..at], "\n"]);
        rest = &rest[at + LineEnd::ALL[kind].text().len()..];
    }
    let commonest = LineEnd::ALL.into_iter().zip(counts).max_by_key(|&(_, count)| count);
    (text + rest, commonest.map(|(end, _)| end).unwrap_or_default())
}
