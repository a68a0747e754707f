//! Programs and files in their stored forms.
//!
//! `open` tells the kind from the content. It gives a `Listing`, which remembers how to save itself, or the
//! `Catalogue` of a disc or tape.

mod catalogue;
pub mod disc;
pub mod inf;
mod other_kinds;
pub mod tape;
#[cfg(test)]
mod tests;
mod text;
mod tokenised;

use std::io::Read;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::language::{Program, TextError};
pub use catalogue::{Catalogue, Entry, Medium};
pub use text::TextStyle;

/// The most bytes of any input, also once it is unzipped.
pub const MAX_FILE_SIZE: usize = 16 << 20;
/// Each row costs memory however short it is.
const MAX_ROWS: usize = 1_000_000;

const GZIP_SIGNATURE: &[u8] = b"\x1F\x8B";

/// Each message reads well after the name of the file and a colon.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    #[error("the file is empty")]
    Empty,
    #[error("the file is too big: the limit is {} MB", MAX_FILE_SIZE >> 20)]
    TooBig,
    #[error("the tokenised program is too big: the limit is {} MB", tokenised::MAX_SIZE >> 20)]
    ProgramTooBig,
    #[error("the text has too many rows: the limit is {MAX_ROWS}")]
    TooManyRows,
    #[error("this is binary data, not a listing, a tokenised program, a disc or a tape")]
    Binary,
    /// With what it is.
    #[error("this is {0}, not a listing; `listo fix` reads the listing from a page")]
    Page(&'static str),
    #[error("this is {kind}, which Listo does not read; {advice}")]
    OtherKind { kind: &'static str, advice: &'static str },
    #[error("{0}")]
    Damaged(String),
    #[error(transparent)]
    Text(#[from] TextError),
    #[error("there is no file called {name}; it has {}", list_or_none(others))]
    NoSuchFile { name: String, others: Vec<String> },
    #[error("name one of its programs: {}", list_or_none(.0))]
    WhichProgram(Vec<String>),
    #[error("it holds no BASIC program")]
    NoProgram,
    #[error("{0} is not a BASIC program or text")]
    NotAProgram(String),
    #[error("{name} cannot be the name of a file: {rule}")]
    BadName { name: String, rule: &'static str },
    #[error("{0} is locked on the disc")]
    Locked(String),
    #[error("there is no room for {name}: {cause}")]
    NoRoom { name: String, cause: &'static str },
    #[error("this is not a plain DFS disc image, so Listo will not write into it")]
    NotWritable,
    #[error("this is not a UEF tape image, so Listo will not write into it")]
    NotATape,
    /// With the damage.
    #[error("{0}. Listo will not write into a damaged image")]
    TooDamagedToWrite(String),
    #[error("the tape has a file called {0}, which cannot be replaced without changing the rest. Use another name")]
    AlreadyOnTape(String),
}

fn list_or_none(names: &[String]) -> String {
    const SHOWN: usize = 40;
    match names.len() {
        0 => "none".to_owned(),
        1..=SHOWN => names.join(", "),
        count => format!("{} and {} more", names[..SHOWN].join(", "), count - SHOWN),
    }
}

/// How a listing is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    Text(TextStyle),
    /// Tokenised, as the BBC Micro and Electron save it.
    Acorn,
    /// Tokenised, as Richard Russell's BASICs save it.
    Russell,
}

impl Default for Format {
    fn default() -> Self {
        Self::Text(TextStyle::default())
    }
}

impl Format {
    /// The bytes to save. Text always succeeds: if its encoding cannot hold it, it becomes UTF-8.
    pub fn encode(self, text: &str) -> Result<Vec<u8>, FormatError> {
        Ok(match self {
            Self::Text(style) => style.encode(text),
            Self::Acorn => Program::from_text(text)?.to_bytes(),
            Self::Russell => tokenised::to_russell(&Program::from_text(text)?),
        })
    }

    /// A few words for a status bar.
    pub fn describe(self) -> String {
        match self {
            Self::Text(style) => format!("{}, {}", style.encoding.name(), style.line_end.name()),
            Self::Acorn => "Tokenised".to_owned(),
            Self::Russell => "Tokenised (Russell)".to_owned(),
        }
    }
}

/// What an output is to be, from its extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputKind {
    Text,
    Tokenised,
    /// A tokenised file with an `.inf` beside it.
    InfPair,
    Image(Medium),
}

impl OutputKind {
    pub fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "bas" | "txt" => Self::Text,
            "bbc" => Self::Tokenised,
            "inf" => Self::InfPair,
            "ssd" => Self::Image(Medium::Disc),
            "dsd" => Self::Image(Medium::DoubleSidedDisc),
            "uef" => Self::Image(Medium::Tape),
            _ => return None,
        })
    }
}

/// A program, or any text, ready to edit.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    /// Its rows end with line feeds, whatever the file had.
    pub text: String,
    pub format: Format,
    /// What the user should know, such as where a damaged file broke.
    pub warnings: Vec<String>,
    /// The file broke off, so the text is only the start of the program.
    pub is_damaged: bool,
}

impl Listing {
    /// Fails if the text holds no lines at all.
    pub fn program(&self) -> Result<Program, FormatError> {
        let program = Program::from_text(&self.text)?;
        let is_blank = program == Program::default() && matches!(self.format, Format::Text(_));
        if is_blank { Err(FormatError::NoProgram) } else { Ok(program) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Opened {
    Listing(Listing),
    Catalogue(Catalogue),
}

impl Opened {
    /// The listing itself; or from a disc or tape the named file, or with no name its only program.
    pub fn into_listing(self, name: Option<&str>) -> Result<Listing, FormatError> {
        match self {
            Self::Listing(listing) => Ok(listing),
            Self::Catalogue(catalogue) => {
                let mut listing = catalogue.pick(name)?.listing()?;
                listing.warnings.extend(catalogue.warnings);
                Ok(listing)
            }
        }
    }
}

/// Reads a file of any kind that Listo knows.
pub fn open(bytes: &[u8]) -> Result<Opened, FormatError> {
    if bytes.is_empty() {
        return Err(FormatError::Empty);
    }
    if bytes.len() > MAX_FILE_SIZE {
        return Err(FormatError::TooBig);
    }
    if bytes.starts_with(GZIP_SIGNATURE) {
        let (image, damage) = unzip(bytes)?;
        return match (read_image(&image), damage) {
            (Ok(Some(mut catalogue)), damage) => {
                catalogue.warnings.extend(damage);
                Ok(Opened::Catalogue(catalogue))
            }
            (_, Some(damage)) => Err(FormatError::Damaged(damage)),
            (read, None) => read.and(Err(FormatError::OtherKind { kind: "a gzip archive", advice: "unpack it first" })),
        };
    }
    if let Some(listing) = tokenised::read_whole(bytes) {
        return Ok(Opened::Listing(listing));
    }
    match read_image(bytes)? {
        Some(catalogue) => Ok(Opened::Catalogue(catalogue)),
        None => read_listing(bytes).map(Opened::Listing),
    }
}

fn read_image(bytes: &[u8]) -> Result<Option<Catalogue>, FormatError> {
    if bytes.starts_with(tape::SIGNATURE) {
        return tape::read(bytes).map(Some);
    }
    other_kinds::decline(bytes)?;
    Ok(if text::is_utf16(bytes) { None } else { disc::read(bytes) })
}

fn read_listing(bytes: &[u8]) -> Result<Listing, FormatError> {
    let damaged = || if text::is_utf16(bytes) { None } else { tokenised::read_damaged(bytes) };
    let explained = |error| if tokenised::is_too_big(bytes) { FormatError::ProgramTooBig } else { error };
    tokenised::read_whole(bytes).or_else(damaged).map_or_else(|| text::read(bytes).map_err(explained), Ok)
}

/// As much as can be unzipped, and why that is not all.
fn unzip(bytes: &[u8]) -> Result<(Vec<u8>, Option<String>), FormatError> {
    let mut unzipped = Vec::new();
    let result = flate2::read::GzDecoder::new(bytes).take(MAX_FILE_SIZE as u64 + 1).read_to_end(&mut unzipped);
    let damage = result.err().map(|error| format!("the file is compressed, and damaged: {error}"));
    if unzipped.len() > MAX_FILE_SIZE { Err(FormatError::TooBig) } else { Ok((unzipped, damage)) }
}

fn zip(bytes: &[u8]) -> Vec<u8> {
    let mut zipped = Vec::new();
    let mut encoder = flate2::read::GzEncoder::new(bytes, flate2::Compression::default());
    encoder.read_to_end(&mut zipped).expect("reading memory cannot fail");
    zipped
}
