//! The bar across the top of the window: what is open, the mode switch, the File menu and the settings.

use super::action::WindowAction;
use crate::{
    app::{
        action::Action,
        course_editor::action::{CourseEditorAction, CourseTemplate},
        dialog::Dialog,
        document::action::DocumentAction,
        files::{action::FileAction, export_format::ExportFormat, purpose::FilePurpose},
        gradebook::{action::GradebookAction, state::AssignmentDialog},
        revision::action::RevisionAction,
        scene_editor::state::VerticesDialog,
        sharing::{action::SharingAction, state::ShareSubject},
        ui_context::Cx,
        undo_history::HistoryDirection,
        widgets::{
            self, Icon,
            theme::{BODY_SIZE, bold},
        },
        your_work::action::YourWorkAction,
    },
    base::{Language, MessageId, id, text},
    exhibit::Edit,
    teaching::lesson::Lesson,
};
use egui::{
    Align, FontId, Layout, PopupCloseBehavior, Sense, Ui, WidgetInfo,
    containers::menu::{MenuButton, MenuConfig},
    text::LayoutJob,
    vec2,
};

const FILE_MENU_WIDTH: f32 = 520.0;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), widgets::target_size(ui, 30.0)),
        Layout::right_to_left(Align::Center),
        |ui| {
            if cx.state.screen.is_phone() {
                let button = widgets::icon_button(ui, cx, Icon::More, id!("explore-more"), true);
                egui::Popup::menu(&button).show(|ui| {
                    ui.set_width(270.0);
                    ui.horizontal_wrapped(|ui| tools(ui, cx));
                    ui.separator();
                    let room = ui.ctx().content_rect().height() * 0.5;
                    egui::ScrollArea::vertical()
                        .max_height(room)
                        .min_scrolled_height(room)
                        .show(ui, |ui| file_menu(ui, cx));
                });
            } else {
                tools(ui, cx);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| breadcrumb(ui, cx));
        },
    );
}

fn tools(ui: &mut Ui, cx: &mut Cx) {
    let state = cx.state;
    if !state.screen.is_phone() {
        let label = if state.preferences.presenting { id!("present.leave") } else { id!("present") };
        let button =
            if state.is_teaching() { widgets::primary_button(ui, cx, label) } else { ui.button(cx.message(label)) };
        if button.on_hover_text("F5").clicked() {
            cx.change_preferences(|preferences| preferences.presenting = !preferences.presenting);
        }
    }
    if widgets::icon_button(ui, cx, Icon::Help, id!("key-help"), true).clicked() {
        cx.act(WindowAction::OpenDialog(Dialog::Help));
    }
    if widgets::icon_button(ui, cx, Icon::Theme, id!("key-theme"), true).clicked() {
        cx.change_preferences(|preferences| preferences.dark = !preferences.dark);
    }
    let names = Language::ALL.map(|language| text!("language-name").localize(language));
    let current = Language::ALL.iter().position(|&language| language == cx.language);
    if let Some(i) = widgets::segmented_control(ui, &cx.theme, &names, current) {
        cx.change_preferences(|preferences| preferences.language = Language::ALL[i]);
    }
    undo_buttons(ui, cx);
    if !state.screen.is_phone() {
        // The menu stays open when the teaching tools are switched on, to show what they are.
        let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        MenuButton::new(cx.message(id!("file"))).config(config).ui(ui, |ui| {
            let room = ui.ctx().content_rect().height() - 70.0;
            egui::ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| file_menu(ui, cx))
        });
    }
    if state.exercise_on_screen().is_none()
        && let Some((lesson, _)) = state.document.lesson()
    {
        mode_switch(ui, cx, lesson);
    }
}

fn undo_buttons(ui: &mut Ui, cx: &mut Cx) {
    let state = cx.state;
    let mut buttons = [
        (Icon::Undo, id!("undo"), HistoryDirection::Undo, WindowAction::Undo),
        (Icon::Redo, id!("redo"), HistoryDirection::Redo, WindowAction::Redo),
    ];
    if ui.layout().prefer_right_to_left() {
        buttons.reverse();
    }
    for (icon, label, direction, action) in buttons {
        let can_step = match state.visible_course_editor() {
            Some(editor) => editor.can_step(direction),
            None => state.document.can_step(direction),
        };
        if widgets::icon_button(ui, cx, icon, label, can_step && state.exercise_on_screen().is_none()).clicked() {
            cx.act(action);
        }
    }
}

/// Switches between Lesson, Explore and, for a course, Write.
fn mode_switch(ui: &mut Ui, cx: &mut Cx, lesson: &Lesson) {
    const LESSON: usize = 0;
    const EXPLORE: usize = 1;
    const WRITE: usize = 2;
    let state = cx.state;
    let mut names = vec![cx.message(id!("mode-lesson")), cx.message(id!("mode-explore"))];
    if lesson.is_standalone() && state.offers_course_editor() {
        names.push(cx.message(id!("mode-write")));
    }
    let current = if state.visible_course_editor().is_some() {
        WRITE
    } else if state.document.setup().view.explore {
        EXPLORE
    } else {
        LESSON
    };
    match widgets::segmented_control(ui, &cx.theme, &names, Some(current)) {
        Some(LESSON) => {
            cx.act(CourseEditorAction::HideEditor);
            cx.edit(vec![Edit::set("view.explore", false)]);
        }
        Some(EXPLORE) => cx.edit(vec![Edit::set("view.explore", true)]),
        Some(_) => cx.act(CourseEditorAction::ShowEditor),
        None => {}
    }
}

/// The two parts of the breadcrumb: the chapter, or the word for the index, and the title of what is open.
fn breadcrumb_parts(cx: &Cx) -> (String, String) {
    let document = &cx.state.document;
    let model = document.setup().object.iter().find_map(|object| object.model.as_ref());
    let title = if let Some(active) = cx.state.exercise_on_screen() {
        active.work().set.display_title(cx.language)
    } else if let Some(active) = cx.state.exercise_in_debugger() {
        return (active.work().set.display_title(cx.language), active.task().title(cx.language));
    } else if let Some((lesson, _)) = document.lesson() {
        let chapter = if lesson.is_standalone() { 0 } else { lesson.chapter() };
        return (cx.named_message("chapter", chapter), lesson.prose(cx.language).title.clone());
    } else if let Some(path) = document.file().map(|file| &file.path).or(model) {
        path.file_name().unwrap_or_default().display().to_string()
    } else {
        cx.message(if document.setup().view.mystery { id!("mystery") } else { id!("untitled") })
    };
    (cx.message(id!("index")), title)
}

/// A button that names what is open, and opens the index.
fn breadcrumb(ui: &mut Ui, cx: &mut Cx) {
    let theme = cx.theme;
    let (chapter, title) = breadcrumb_parts(cx);
    let mut job = LayoutJob::default();
    if ui.available_width() > 380.0 {
        job.append(
            &format!("{chapter}  ›  "),
            0.0,
            egui::TextFormat::simple(FontId::proportional(BODY_SIZE), theme.muted),
        );
    }
    job.append(&title, 0.0, egui::TextFormat::simple(bold(BODY_SIZE), theme.ink));
    job.wrap = egui::text::TextWrapping::truncate_at_width((ui.available_width() - 62.0).max(10.0));
    let galley = ui.painter().layout_job(job);
    let (rect, response) = ui.allocate_exact_size(vec2(galley.size().x + 58.0, 30.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, cx.message(id!("key-index"))));
    if response.hovered() {
        ui.painter().rect_filled(rect, 7.0, theme.control);
    }
    widgets::focus_ring(ui, &theme, &response);
    Icon::Search.paint(ui.painter(), rect.left_center() + vec2(14.0, 0.0), theme.accent);
    Icon::Down.paint(ui.painter(), rect.right_center() - vec2(14.0, 0.0), theme.muted);
    ui.painter().galley(rect.left_center() + vec2(30.0, -galley.size().y / 2.0), galley, theme.ink);
    if response.on_hover_text(cx.message(id!("key-index"))).clicked() {
        cx.act(WindowAction::OpenDialog(Dialog::index()));
    }
}

fn file_menu(ui: &mut Ui, cx: &mut Cx) {
    let document = &cx.state.document;
    let shows_document = cx.state.exercise_on_screen().is_none();
    let shows_lesson = shows_document && document.lesson().is_some();
    let shows_own_course = shows_document && document.lesson().is_some_and(|(lesson, _)| lesson.folder.is_some());
    let ask = |purpose| Action::from(FileAction::AskForPath(purpose));
    let open = |dialog| Action::from(WindowAction::OpenDialog(dialog));
    let document_groups = [
        vec![
            (true, id!("file-new"), DocumentAction::NewScene.into()),
            (true, id!("corners"), open(Dialog::Vertices(VerticesDialog::default()))),
            (true, id!("conventions"), open(Dialog::Conventions)),
        ],
        vec![
            (true, id!("file-open"), ask(FilePurpose::Open)),
            (true, id!("recents"), DocumentAction::ShowRecents.into()),
            (true, id!("revision.menu"), RevisionAction::ShowOverview.into()),
            (true, id!("your-work"), YourWorkAction::Show.into()),
            (shows_document, id!("file-save"), FileAction::Save.into()),
            (shows_document, id!("file-save-as"), ask(FilePurpose::Save)),
            (shows_document, id!("share"), SharingAction::Share(ShareSubject::Document).into()),
        ],
        vec![
            (shows_document, id!("file-add-model"), ask(FilePurpose::AddModel)),
            (shows_document, id!("file-texture"), ask(FilePurpose::TextureMap("texture"))),
            (shows_document, id!("file-check"), ask(FilePurpose::CheckHomework)),
            (shows_document, id!("file-scene"), ask(FilePurpose::Export("scene", ExportFormat::Obj))),
            (
                shows_document,
                id!("file-screen-polygons"),
                ask(FilePurpose::Export("screen-polygons", ExportFormat::Csv)),
            ),
        ],
    ];
    let teaching_groups = [
        vec![
            (shows_document, id!("file-add-stop"), CourseEditorAction::AddDocumentAsStop.into()),
            (true, id!("course-new"), ask(FilePurpose::NewCourse(CourseTemplate::TitlePage))),
            (shows_own_course, id!("outline.hand-out"), CourseEditorAction::HandOut.into()),
            (shows_lesson, id!("file-worksheet"), ask(FilePurpose::Export("worksheet", ExportFormat::Html))),
            (shows_lesson, id!("file-worksheet-key"), ask(FilePurpose::Export("worksheet-key", ExportFormat::Html))),
        ],
        vec![
            (true, id!("assign"), open(Dialog::Assignment(AssignmentDialog::default()))),
            (true, id!("file-mark"), ask(FilePurpose::MarkHandIns)),
            (true, id!("marks"), GradebookAction::ShowMarks.into()),
        ],
    ];
    let teaching_column = |ui: &mut Ui, cx: &mut Cx| {
        widgets::teaching_switch(ui, cx);
        if cx.state.is_teaching() {
            ui.separator();
            menu_column(ui, cx, teaching_groups);
        }
    };
    if cx.state.screen.is_phone() {
        menu_column(ui, cx, document_groups);
        ui.separator();
        teaching_column(ui, cx);
        return;
    }
    // One column would be taller than a laptop's screen.
    ui.set_width(FILE_MENU_WIDTH);
    ui.columns_const(|[left, right]| {
        menu_column(left, cx, document_groups);
        teaching_column(right, cx);
    });
}

/// Each item has whether it is enabled, its label and its action.
fn menu_column(ui: &mut Ui, cx: &mut Cx, groups: impl IntoIterator<Item = Vec<(bool, MessageId, Action)>>) {
    for (i, group) in groups.into_iter().enumerate() {
        if i > 0 {
            ui.separator();
        }
        for (is_enabled, label, action) in group {
            if ui.add_enabled(is_enabled, egui::Button::new(cx.message(label))).clicked() {
                cx.act(action);
                ui.close();
            }
        }
    }
}
