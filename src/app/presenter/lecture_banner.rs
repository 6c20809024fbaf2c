//! The banner across the top of the screen in a lecture. The lecturer does the explaining, so it has only the stop's
//! title, formulas, question and controls.

use super::{
    action::PresenterAction,
    ink::{InkAction, InkTool},
};
use crate::{
    app::{
        action::Action,
        lesson::{question_card, stop_body, stop_controls, stop_panel},
        sharing::{action::SharingAction, state::ShareSubject},
        ui_context::Cx,
        widgets::{
            self, Icon,
            markdown_parser::{self, Block},
            theme::{BODY_SIZE, bold},
        },
    },
    base::id,
    teaching::lesson::Lesson,
};
use egui::{Align, Layout, RichText, Ui, vec2};

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let Some((lesson, stop)) = cx.state.document.lesson() else { return };
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 28.0), Layout::right_to_left(Align::Center), |ui| {
        title_row(ui, cx, lesson, *stop);
    });
    if cx.state.document.is_page() {
        return;
    }
    stop_panel::with_steady_height(ui, cx, "banner", |ui, cx| {
        // A lecturer's own text is written for the audience, so it is shown unless it has been switched off.
        let (source_lesson, _) = lesson.origin(*stop);
        let shows_text_by_default = source_lesson.folder.is_some();
        if shows_text_by_default != cx.state.presenter.is_text_toggled {
            stop_body::show(ui, cx, BODY_SIZE);
        } else {
            formulas(ui, cx);
        }
        question_card::show_to_audience(ui, cx, BODY_SIZE + 1.0);
    });
    stop_controls::rows(ui, cx);
}

fn title_row(ui: &mut Ui, cx: &mut Cx, lesson: &Lesson, stop: usize) {
    if widgets::icon_button(ui, cx, Icon::Close, id!("present.leave"), true).clicked() {
        cx.change_preferences(|preferences| preferences.presenting = false);
    }
    ui.spacing_mut().item_spacing.x = 0.0;
    let tools = [
        (Icon::Qr, id!("key-qr"), Action::from(SharingAction::Share(ShareSubject::DocumentForAudience))),
        (Icon::Notes, id!("key-notes"), PresenterAction::OpenSpeakerNotes.into()),
        (Icon::Pen, id!("key-pen"), PresenterAction::Ink(InkAction::ToggleTool(InkTool::Pen)).into()),
    ];
    for (icon, label, action) in tools {
        if widgets::icon_button(ui, cx, icon, label, true).clicked() {
            cx.act(action);
        }
    }
    ui.add_space(8.0);
    if lesson.is_standalone() {
        widgets::hint(ui, cx, format!("{} / {}", lesson.position(stop) + 1, lesson.stops().len()));
    } else {
        stop_panel::stop_dots(ui, cx, 130.0);
    }
    ui.add_space(8.0);
    let title = &lesson.stop_prose(stop, cx.language).title;
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.add(egui::Label::new(RichText::new(title).font(bold(22.0))).truncate())
    });
}

/// Shows the displayed formulas of the stop's text side by side.
fn formulas(ui: &mut Ui, cx: &Cx) {
    let mut formulas = Vec::new();
    for paragraph in cx.state.per_document.lesson.text().shown_paragraphs() {
        for block in markdown_parser::parse(paragraph) {
            if let Block::DisplayMath(tex) = block {
                formulas.push(tex);
            }
        }
    }
    let line = formulas.join(r" \qquad ");
    if !line.is_empty() {
        cx.typeset(|typesetter| typesetter.display_formula(ui, &line, BODY_SIZE + 3.0));
    }
}
