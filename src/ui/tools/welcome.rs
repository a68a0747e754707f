//! What the window offers when no program is open.

use eframe::egui::Ui;

use crate::ui::look::widgets;
use crate::ui::shell::Shell;

pub fn show_welcome(ui: &mut Ui, _shell: &mut Shell) {
    widgets::empty_state(ui, "No program is open", "Open a file, or start a new program, from the File menu.");
}
