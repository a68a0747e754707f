//! `listo convert`: between text, tokenised files, discs and tapes.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::list::{open, pick_listing, warn_of};
use super::{Failure, files};
use crate::formats::{self, Catalogue, Entry, FormatError, Medium, Opened, OutputKind, disc, inf, tape};
use crate::language::Program;

#[derive(clap::Args)]
pub struct Args {
    /// A listing, tokenised program, disc or tape; - for standard input
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// .bas, .txt or - for text, .bbc for tokenised, .inf for a pair, .uef for a tape, .ssd or .dsd for a disc.
    /// A new disc starts with Shift+Break; a disc or tape that exists gains the file
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The file to take from a disc or tape, or the name to give the program on one
    #[arg(long)]
    name: Option<String>,
}

pub fn run(args: Args) -> Result<ExitCode, Failure> {
    let kind =
        if files::is_standard_stream(&args.output) { Some(OutputKind::Text) } else { OutputKind::of(&args.output) };
    let kind = kind.ok_or_else(|| {
        Failure::in_file(&args.output, "end the name with .bas, .txt, .bbc, .inf, .ssd, .dsd or .uef")
    })?;
    files::protect(&args.input, &args.output)?;
    write(&args, open(&args.input)?, kind)
}

/// Writes what was made from `input` as this command would.
pub(super) fn save(input: &Path, opened: Opened, output: &Path, kind: OutputKind) -> Result<(), Failure> {
    write(&Args { input: input.to_owned(), output: output.to_owned(), name: None }, opened, kind).map(drop)
}

fn write(args: &Args, opened: Opened, kind: OutputKind) -> Result<ExitCode, Failure> {
    let bytes = match kind {
        OutputKind::Text => args.program(opened)?.to_text().into_bytes(),
        OutputKind::Tokenised => args.program(opened)?.to_bytes(),
        OutputKind::InfPair => {
            let entry = match opened {
                Opened::Catalogue(catalogue) => args.picked(&catalogue)?,
                listing => args.entry(&args.program(listing)?, Medium::Tape),
            };
            files::write(&inf::content_path(&args.output), &entry.data)?;
            inf::write(&entry)
        }
        OutputKind::Image(medium) => args.image(opened, medium)?,
    };
    files::write(&args.output, &bytes).map(|()| ExitCode::SUCCESS)
}

impl Args {
    fn program(&self, opened: Opened) -> Result<Program, Failure> {
        let listing = pick_listing(&self.input, opened, self.name.as_deref())?;
        listing.program().map_err(|error| Failure::in_file(&self.input, error))
    }

    fn picked(&self, catalogue: &Catalogue) -> Result<Entry, Failure> {
        warn_of(&self.input, &catalogue.warnings);
        catalogue.pick(self.name.as_deref()).cloned().map_err(|error| Failure::in_file(&self.input, error))
    }

    /// The program as a file. An `.inf` beside the input gives its name and addresses.
    fn entry(&self, program: &Program, medium: Medium) -> Entry {
        let source = inf::content_path(&self.input);
        let described = crate::files::read(&inf::path_beside(&source), inf::MAX_SIZE).ok();
        let entry = described.and_then(|text| inf::read(&text, program.to_bytes())).unwrap_or_else(|| {
            let named_after: &Path = if files::is_standard_stream(&source) { &self.output } else { &source };
            Entry::program(&medium.name_for(named_after), program.to_bytes())
        });
        Entry { name: self.name.clone().unwrap_or(entry.name), ..entry }
    }

    fn image(&self, opened: Opened, medium: Medium) -> Result<Vec<u8>, Failure> {
        let (new, added) = match opened {
            Opened::Catalogue(mut catalogue) => {
                if self.name.is_some() {
                    catalogue = Catalogue::new(catalogue.medium, vec![self.picked(&catalogue)?]);
                }
                warn_of(&self.input, &catalogue.warnings);
                let moved = catalogue.moved_to(medium).map_err(|error| Failure::in_file(&self.input, error))?;
                let added = moved.files.clone();
                (moved, added)
            }
            listing => {
                let program = self.program(listing)?;
                let entry = self.entry(&program, medium);
                (Catalogue { medium, ..disc::bootable(&entry.name, &program) }, vec![entry])
            }
        };
        let image: Result<Vec<u8>, FormatError> = if self.output.metadata().is_ok_and(|metadata| metadata.len() > 0) {
            let existing = files::read(&self.output, formats::MAX_FILE_SIZE)?;
            match medium {
                Medium::Tape => tape::put(&existing, &added),
                _ => added.iter().try_fold(existing, |image, entry| disc::put(&image, entry)),
            }
        } else if medium == Medium::Tape {
            tape::write(&added)
        } else {
            new.to_image()
        };
        image.map_err(|error| Failure::in_file(&self.output, error))
    }
}
