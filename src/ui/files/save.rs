//! Saving, and the question before unsaved work is dropped.

use std::path::{Path, PathBuf};

use eframe::egui::ViewportCommand;

use super::origin::Conflict;
use super::{Origin, disk};
use crate::ui::document::{Document, DocumentId};
use crate::ui::look::Tone;
use crate::ui::shell::{FileFilter, FileRequest, Shell};

const FILTERS: &[FileFilter] = &[("Text", &["bas", "txt"]), ("Tokenised", &["bbc"])];

/// What to do next, if the save succeeds.
pub type Then = Box<dyn FnOnce(&mut Shell)>;

pub fn save(shell: &mut Shell, id: DocumentId, then: Then) {
    let Some(document) = shell.documents.get(id) else { return };
    let Some(origin) = document.origin.clone() else { return save_as(shell, id, then) };
    if origin.check() != Some(Conflict::Changed) {
        return write(shell, id, origin.path, then);
    }
    let question = format!("Something else has changed {} since it was opened here.", origin.title());
    shell.ask("Overwrite the changed file?", question, &["Save as…", "Overwrite"], move |shell, answer| match answer {
        0 => save_as(shell, id, then),
        _ => write(shell, id, origin.path, then),
    });
}

pub fn save_as(shell: &mut Shell, id: DocumentId, then: Then) {
    let Some(document) = shell.documents.get(id) else { return };
    let name = Path::new(&document.name).with_extension("bas");
    let request = FileRequest::save("Save as", &name.to_string_lossy(), FILTERS);
    shell.choose_file(request, move |shell, path| write(shell, id, path, then));
}

fn write(shell: &mut Shell, id: DocumentId, path: PathBuf, then: Then) {
    let Some(document) = shell.documents.get_mut(id) else { return };
    let text = document.text();
    if let Err(cause) = disk::write(&path, text.as_bytes()) {
        return shell
            .fail("Cannot save", format!("{cause}\n\nYour text is still here. Save as can put it somewhere else."));
    }
    let origin = Origin::new(disk::canonical(&path), None, text.as_bytes());
    shell.settings.note_recent(origin.path.clone());
    document.name = origin.title();
    document.origin = Some(origin);
    document.mark_saved();
    let message = format!("Saved {}", document.name);
    shell.say(Tone::Good, message);
    then(shell);
}

/// Closes a tab, after asking about unsaved changes.
pub fn close(shell: &mut Shell, id: DocumentId) {
    close_then(shell, id, Box::new(|_| ()));
}

fn close_then(shell: &mut Shell, id: DocumentId, then: Then) {
    // The parts hear of a save before the document goes.
    let remove = move |shell: &mut Shell| {
        shell.defer(move |_, shell| {
            shell.documents.remove(id);
            then(shell);
        });
    };
    let Some(document) = shell.documents.get(id).filter(|document| document.is_modified()) else {
        return remove(shell);
    };
    let title = format!("Save the changes to {}?", document.name);
    shell.documents.activate(id);
    shell.ask(&title, "They will be lost if you do not.", &["Save", "Don't save"], move |shell, answer| match answer {
        0 => save(shell, id, Box::new(remove)),
        _ => remove(shell),
    });
}

/// Asks about each unsaved document in turn, then closes the window.
pub fn quit(shell: &mut Shell) {
    match shell.documents.iter().find(|document| document.is_modified()).map(Document::id) {
        Some(id) => close_then(shell, id, Box::new(quit)),
        None => shell.ctx.send_viewport_cmd(ViewportCommand::Close),
    }
}
