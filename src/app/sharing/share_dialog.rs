//! The dialog that shows a link, a code or a hand-in: as text that can be selected, as a QR code where that fits, and
//! with buttons that copy it and that save a file in its place.

use super::{
    action::SharingAction,
    qr_code::SizedQrCode,
    selectable_text,
    state::{CopyStatus, ShareDialog, ShareSubject},
};
use crate::{
    app::{
        action::Action,
        course_editor::action::CourseEditorAction,
        files::{
            action::FileAction,
            purpose::{FilePurpose, OutputFile},
        },
        gradebook::action::GradebookAction,
        host::Host,
        ui_context::Cx,
        widgets,
    },
    base::{MessageId, id, text},
    exhibit::Tone,
    teaching::assignment::HAND_IN_EXTENSION,
};
use egui::{Button, Id, TextEdit, Ui, vec2};

/// The least width that the text and the buttons need beside the QR code.
const MIN_DETAILS_WIDTH: f32 = 290.0;
/// The largest side of a QR code that is scanned from close by.
const MAX_QR_SIDE: f32 = 380.0;
const GAP: f32 = 16.0;

/// The form in which the dialog's code is passed on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Link,
    /// A bare code, since no web build is known that a link could lead to.
    Code,
    HandIn,
}

struct SharedText {
    text: String,
    form: Form,
}

pub fn show(ui: &mut Ui, cx: &mut Cx, dialog: &ShareDialog, host: &dyn Host, height: f32) {
    let shared = match &dialog.code {
        Ok(code) => shared_text(cx, dialog, host, code),
        Err(problem) => {
            let message = text!("share.no-link", cause = problem.localize(cx.language));
            ui.colored_label(cx.theme.tone(Tone::Bad), cx.localize(&message));
            if widgets::primary_button(ui, cx, id!("share.save")).clicked() {
                cx.act(save_action(cx, dialog));
            }
            return;
        }
    };
    let width = ui.available_width();
    let is_side_by_side = width >= 1.8 * MIN_DETAILS_WIDTH;
    let room_for_qr_code = if is_side_by_side { height.min(width - MIN_DETAILS_WIDTH - GAP) } else { width };
    let max_side = if dialog.is_for_audience() { room_for_qr_code } else { room_for_qr_code.min(MAX_QR_SIDE) };
    let qr_code = if shared.form == Form::Code { None } else { SizedQrCode::fit(ui, &shared.text, max_side) };
    let qr_note = match (&qr_code, shared.form) {
        (Some(_), _) => None,
        (None, Form::Code) => Some(id!("qr.no-site")),
        (None, Form::Link | Form::HandIn) => Some(id!("qr.too-long")),
    };

    let name = cx.message(id!("qr.name"));
    match qr_code {
        Some(qr_code) if is_side_by_side => {
            ui.horizontal_top(|ui| {
                qr_code.show(ui, &name);
                ui.add_space(GAP - ui.spacing().item_spacing.x);
                ui.vertical(|ui| details(ui, cx, dialog, host, &shared, qr_note));
            });
        }
        _ => {
            details(ui, cx, dialog, host, &shared, qr_note);
            if let Some(qr_code) = qr_code {
                ui.vertical_centered(|ui| qr_code.show(ui, &name));
            }
        }
    }
}

fn shared_text(cx: &Cx, dialog: &ShareDialog, host: &dyn Host, code: &str) -> SharedText {
    let address = host.site().unwrap_or_else(|| cx.state.preferences.site.clone());
    let site = address.split('#').next().unwrap_or_default().trim();
    match dialog.subject {
        ShareSubject::HandIn(_) => SharedText { text: code.to_owned(), form: Form::HandIn },
        _ if site.is_empty() => SharedText { text: code.to_owned(), form: Form::Code },
        // The vertices in an exercise's address have spaces between them, which would end a link.
        _ => SharedText { text: format!("{site}#{}", code.replace(' ', "%20")), form: Form::Link },
    }
}

/// Everything but the QR code. `qr_note` tells why there is none.
fn details(
    ui: &mut Ui,
    cx: &mut Cx,
    dialog: &ShareDialog,
    host: &dyn Host,
    shared: &SharedText,
    qr_note: Option<MessageId>,
) {
    let about = cx.message(dialog.about);
    ui.label(&about);
    selectable_text::show(ui, cx, &shared.text, about, if cx.state.screen.is_phone() { 64.0 } else { 104.0 });
    ui.horizontal_wrapped(|ui| buttons(ui, cx, dialog, shared));
    match &dialog.last_copy {
        Some((text, CopyStatus::Copied)) if *text == shared.text => {
            ui.colored_label(cx.theme.tone(Tone::Good), cx.message(id!("share.copied")));
        }
        Some((text, CopyStatus::Failed)) if *text == shared.text => {
            ui.colored_label(cx.theme.tone(Tone::Bad), cx.message(id!("share.not-copied")));
        }
        // The line is kept free, so that the dialog does not move under the pointer.
        _ => drop(ui.label("")),
    }
    if shared.form != Form::HandIn && host.site().is_none() {
        site_field(ui, cx);
    }
    if let Some(note) = qr_note {
        widgets::hint(ui, cx, cx.message(note));
    }
}

fn buttons(ui: &mut Ui, cx: &mut Cx, dialog: &ShareDialog, shared: &SharedText) {
    let label = match shared.form {
        Form::Link => id!("share.copy-link"),
        Form::Code => id!("share.copy-code"),
        Form::HandIn => id!("share.copy"),
    };
    let copy = widgets::primary_button(ui, cx, label);
    // A lecturer's clicker and keys must keep working while the audience scans.
    if !dialog.is_for_audience() {
        widgets::offer_focus(ui, &copy);
    }
    if copy.clicked() {
        cx.act(SharingAction::Copy(shared.text.clone()));
    }
    let has_file = !matches!(dialog.subject, ShareSubject::Exercise(_));
    if has_file && ui.add(Button::new(cx.message(id!("share.save"))).min_size(vec2(0.0, copy.rect.height()))).clicked()
    {
        cx.act(save_action(cx, dialog));
    }
}

/// The action that saves a file to send in place of the text.
fn save_action(cx: &Cx, dialog: &ShareDialog) -> Action {
    let is_own_course = cx.state.document.lesson().is_some_and(|(lesson, _)| lesson.folder.is_some());
    match (&dialog.subject, &dialog.code) {
        (ShareSubject::Assignment(assignment), _) => GradebookAction::SaveAssignment(assignment.clone()).into(),
        (ShareSubject::HandIn(work), Ok(text)) => {
            let title = format!("{} {}", work.set.title, work.signature());
            let file = OutputFile::from_bytes(&title, HAND_IN_EXTENSION, text.clone().into_bytes());
            FileAction::AskForPath(FilePurpose::Write(file)).into()
        }
        (ShareSubject::HandIn(_), Err(problem)) => Action::ShowProblem(problem.clone()),
        (ShareSubject::Course, _) => CourseEditorAction::HandOut.into(),
        // A setup file would name the course's folder, which the reader does not have.
        _ if is_own_course => CourseEditorAction::HandOut.into(),
        _ => FileAction::AskForPath(FilePurpose::Save).into(),
    }
}

/// The field for the address of the web build that links lead to.
fn site_field(ui: &mut Ui, cx: &mut Cx) {
    let mut site = cx.state.preferences.site.clone();
    let label = widgets::caption(ui, cx, cx.message(id!("share.site"))).id;
    // The field has a fixed id, so that it keeps the focus when the QR code appears and moves it.
    let field = TextEdit::singleline(&mut site).id(Id::unique("site")).margin(vec2(8.0, 6.0));
    if ui.add(field.desired_width(f32::INFINITY)).labelled_by(label).changed() {
        cx.change_preferences(|preferences| preferences.site = site);
    }
}
