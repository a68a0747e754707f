//! From a path to a document.

use std::path::{Path, PathBuf};

use super::{Origin, disk};
use crate::ui::document::{Document, DocumentId};
use crate::ui::part::Parts;
use crate::ui::shell::{FileFilter, FileRequest, Shell};

/// A scanned book can be this big. Each kind of file has a lower limit of its own.
const LARGEST_FILE: usize = 512 << 20;
/// BBC files often have no extension, so the first filter is no filter.
const FILTERS: &[FileFilter] = &[
    ("All files", &["*"]),
    ("Programs", &["bas", "txt", "bbc"]),
    ("Discs and tapes", &["ssd", "dsd", "uef"]),
    ("Scans", &["png", "jpg", "jpeg", "tif", "tiff", "pdf", "hocr"]),
];

pub fn choose(shell: &mut Shell) {
    shell.choose_files(FileRequest::open("Open", FILTERS), open_all);
}

/// Opens files of any kind before the next frame, and says why if it cannot.
pub fn open_all(shell: &mut Shell, paths: Vec<PathBuf>) {
    if paths.is_empty() {
        return;
    }
    shell.defer(move |parts, shell| {
        for path in paths.iter().map(|path| disk::canonical(path)) {
            match open(&path, parts, shell) {
                Ok(()) => shell.settings.note_recent(path),
                Err(cause) => {
                    shell.settings.recent_files.retain(|recent| *recent != path);
                    shell.fail(&format!("Cannot open {}", disk::file_name(&path)), cause);
                }
            }
        }
    });
}

fn open(path: &Path, parts: &mut Parts, shell: &mut Shell) -> Result<(), String> {
    if let Some(id) = already_open(shell, path) {
        shell.documents.activate(id);
        return Ok(());
    }
    let bytes = disk::read_up_to(path, LARGEST_FILE)?;
    if !parts.iter_mut().any(|part| part.open_file(path, &bytes, shell)) {
        let (text, origin) = decode(path, None, &bytes)?;
        let document = shell.documents.add(&origin.title(), &text);
        document.origin = Some(origin);
    }
    Ok(())
}

pub(super) fn already_open(shell: &Shell, key: &Path) -> Option<DocumentId> {
    let is_it = |document: &&Document| document.origin.as_ref().is_some_and(|origin| origin.key() == key);
    shell.documents.iter().find(is_it).map(Document::id)
}

/// The bytes of a file, or of a file on a disc.
pub(super) fn read(path: &Path, _member: Option<&str>) -> Result<Vec<u8>, String> {
    disk::read_up_to(path, LARGEST_FILE)
}

fn decode(path: &Path, member: Option<&str>, bytes: &[u8]) -> Result<(String, Origin), String> {
    let text = String::from_utf8(bytes.to_vec()).map_err(|_| format!("{}: this is not UTF-8 text", path.display()))?;
    Ok((text, Origin::new(path.to_owned(), member.map(str::to_owned), bytes)))
}

pub(super) fn load(path: &Path, member: Option<&str>) -> Result<(String, Origin), String> {
    decode(path, member, &read(path, member)?)
}

/// Takes the text from the file again, as a step that can be undone.
pub(super) fn reload(shell: &mut Shell, id: DocumentId) {
    let Some(document) = shell.documents.get_mut(id) else { return };
    let Some(origin) = &document.origin else { return };
    match load(&origin.path, origin.member.as_deref()) {
        Ok((text, origin)) => {
            document.set_text(&text);
            document.origin = Some(origin);
            document.mark_saved();
        }
        Err(cause) => shell.fail("Cannot read the file again", cause),
    }
}
