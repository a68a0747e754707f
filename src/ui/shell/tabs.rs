//! The row of open documents above the editor.

use eframe::egui::{Align2, FontId, Id, Response, Role, Sense, Ui, WidgetInfo, vec2};

use super::Shell;
use super::areas::tab_bar;
use crate::ui::commands::Command;
use crate::ui::document::{Document, DocumentId};
use crate::ui::files;
use crate::ui::look::{Icon, Palette, size, widgets};

const WIDEST_NAME: f32 = 220.0;
const PADDING: f32 = 12.0;

pub fn show_document_tabs(ui: &mut Ui, shell: &mut Shell) {
    let active = shell.documents.active_id();
    let was_active = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(Id::unique("front tab"), None), active));
    let ids: Vec<DocumentId> = shell.documents.iter().map(Document::id).collect();
    tab_bar(ui, "documents", |ui| {
        for id in ids {
            let Some(document) = shell.documents.get(id) else { continue };
            let (response, close) = tab(ui, document, active == Some(id));
            if active == Some(id) && active != was_active {
                response.scroll_to_me(None);
            }
            response.dnd_set_drag_payload(id);
            if let Some(moved) = response.dnd_release_payload::<DocumentId>() {
                shell.documents.reorder(*moved, id);
            }
            if close.clicked() || response.middle_clicked() {
                files::close(shell, id);
            } else if response.clicked() || response.drag_started() {
                shell.documents.activate(id);
                shell.focus_editor();
            }
        }
        ui.add_space(4.0);
        shell.tool_button(ui, Command::New, "");
    });
}

/// The tab, and its close button.
fn tab(ui: &mut Ui, document: &Document, is_front: bool) -> (Response, Response) {
    let palette = Palette::of(ui);
    let colour = if is_front { palette.text } else { palette.weak_text };
    let name = widgets::elided(ui, &document.name, FontId::proportional(size::TEXT), colour, WIDEST_NAME);
    let (_, rect) = ui.allocate_space(vec2(PADDING + name.size().x + size::TAB_BAR, ui.available_height()));
    let mut response = ui.interact(rect, Id::unique(document.id()), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_front, &document.name));
    if let Some(origin) = &document.origin {
        response = response.on_hover_text(origin.key().to_string_lossy());
    }
    let painter = ui.painter();
    if is_front {
        painter.rect_filled(rect, 0, palette.editor);
        painter.rect_filled(rect.with_max_y(rect.top() + 2.0), 0, palette.accent);
    }
    if !is_front || response.has_focus() {
        widgets::paint_feedback(ui, &response, rect.shrink(2.0));
    }
    painter.vline(rect.right() - 0.5, rect.y_range(), palette.hairline());
    painter.galley(rect.left_center() + vec2(PADDING, -name.size().y / 2.0), name, colour);

    let button = Align2::RIGHT_CENTER.anchor_size(rect.right_center() - vec2(6.0, 0.0), vec2(18.0, 18.0));
    let close = ui.interact(button, response.id.with("close"), Sense::CLICK);
    close.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Close {}", document.name)));
    widgets::paint_feedback(ui, &close, button);
    if document.is_modified() && !close.hovered() {
        Icon::Dot.paint(painter, button.center(), size::ICON, palette.accent);
    } else if is_front || response.contains_pointer() {
        Icon::Close.paint(painter, button.center(), size::ICON, palette.weak_text);
    }
    (response, close)
}
