//! A box of text that can be selected and copied by hand, for when the Copy button does not work.

use super::state::SelectableText;
use crate::app::{ui_context::Cx, widgets};
use egui::{FontId, Frame, Id, ScrollArea, TextBuffer, TextEdit, Ui, text::LayoutJob};

const FONT_SIZE: f32 = 12.0;

/// `name` is for screen readers.
pub fn show(ui: &mut Ui, cx: &mut Cx, text: &str, name: String, height: f32) {
    let theme = cx.theme;
    let id = Id::unique("shared text");
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
        let mut job = LayoutJob::simple(text.as_str().to_owned(), FontId::monospace(FONT_SIZE), theme.ink, width);
        job.wrap.break_anywhere = true;
        ui.painter().layout_job(job)
    };
    let frame = widgets::tinted_frame(&theme, theme.muted);
    let shown = frame.show(ui, |ui| {
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(ui, |ui| {
            // A field whose text is a `&str` cannot be edited.
            let mut read_only = text;
            let field = TextEdit::multiline(&mut read_only).id(id).frame(Frame::NONE).layouter(&mut layouter);
            ui.add(field.desired_rows(1).desired_width(f32::INFINITY));
        });
    });
    ui.ctx().accesskit_node_builder(id, |node| node.set_label(name));
    let rect = shown.response.rect.intersect(ui.clip_rect());
    if rect.is_positive() {
        let text = text.to_owned();
        cx.selectable_text =
            Some(SelectableText { text, rect, font_size: FONT_SIZE, ink: theme.ink, fill: frame.fill });
    }
}
