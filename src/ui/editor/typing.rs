//! What typing does beyond inserting characters.

use std::ops::Range;

use crate::ui::document::{Document, EditKind, Event, Position};
use crate::ui::settings::Settings;

const TAB: &str = "  ";

pub fn type_text(document: &mut Document, text: &str, _settings: &Settings) {
    let text: String = text.chars().filter(|character| !character.is_control()).collect();
    if text.is_empty() {
        return;
    }
    // Undo takes back a statement or a word at a time.
    if text == ":" || (text == " " && !document.row(document.cursor().row)[..document.cursor().byte].ends_with(' ')) {
        document.close_undo_step();
    }
    document.edit(EditKind::Typing, |document| document.insert(&text));
}

pub fn tab(document: &mut Document) {
    if document.selection().is_empty() {
        document.edit(EditKind::Typing, |document| document.insert(TAB));
    }
}

pub fn new_line(document: &mut Document, _settings: &Settings, _is_plain: bool) {
    document.insert("\n");
}

pub fn paste(document: &mut Document, text: &str) {
    let first = document.selection().range().start.row;
    let text = if text.contains('\n') { text.replace('\r', "") } else { text.replace('\r', "\n") };
    document.insert(&text);
    document.raise(Event::Pasted(first..document.cursor().row + usize::from(!text.ends_with('\n'))));
}

/// The selection, or the cursor's whole row.
pub fn clipboard_range(document: &Document) -> Range<Position> {
    let (selection, row) = (document.selection(), document.cursor().row);
    if selection.is_empty() {
        Position::new(row, 0)..document.clamp(Position::new(row + 1, 0))
    } else {
        selection.range()
    }
}
