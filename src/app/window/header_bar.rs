//! The bar across the top.

use crate::{
    app::{
        action::Action,
        course_editor::state::{CourseEditorAction, CourseTemplate},
        cx::Cx,
        dialog::Dialog,
        files::action::{ExportFormat, FileAction, FilePurpose},
        widgets,
        widgets::{
            Icon,
            theme::{BODY_SIZE, bold},
        },
    },
    base::{Language, id},
    exhibit::Edit,
};
use egui::{Align, FontId, Layout, Sense, Ui, WidgetInfo, text::LayoutJob, vec2};

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), widgets::target_size(ui, 30.0)),
        Layout::right_to_left(Align::Center),
        |ui| {
            if cx.state.is_phone_layout {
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
    if !state.is_phone_layout
        && widgets::primary_button(
            ui,
            cx,
            if state.preferences.presenting { id!("present.leave") } else { id!("present") },
        )
        .on_hover_text("F5")
        .clicked()
    {
        cx.change_preferences(|it| it.presenting ^= true);
    }
    if widgets::icon_button(ui, cx, Icon::Help, id!("key-help"), true).clicked() {
        cx.act(Action::Dialog(Some(Dialog::Help)));
    }
    if widgets::icon_button(ui, cx, Icon::Theme, id!("key-theme"), true).clicked() {
        cx.change_preferences(|it| it.dark ^= true);
    }
    let names = Language::ALL.map(|language| crate::base::text!("language-name").localize(language));
    if let Some(i) = widgets::segmented_control(
        ui,
        &cx.theme,
        &names,
        Language::ALL.iter().position(|&language| language == cx.language),
    ) {
        cx.change_preferences(|it| it.language = Language::ALL[i]);
    }
    let mut ways = [(Icon::Undo, id!("undo"), false), (Icon::Redo, id!("redo"), true)];
    if ui.layout().prefer_right_to_left() {
        ways.reverse();
    }
    for (icon, key, forward) in ways {
        let can_go = state
            .visible_course_editor()
            .map_or(state.document.can_go(forward), |writing| writing.next(forward).is_some());
        if widgets::icon_button(ui, cx, icon, key, can_go && state.exercise_on_screen().is_none()).clicked() {
            cx.act(Action::Travel(forward));
        }
    }
    if !state.is_phone_layout {
        ui.menu_button(cx.word(id!("file")), |ui| {
            let room = ui.ctx().content_rect().height() - 70.0;
            egui::ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| file_menu(ui, cx))
        });
    }
    if let Some((lesson, _)) = state.document.lesson.as_ref().filter(|_| state.exercise_on_screen().is_none()) {
        let modes = [id!("mode-lesson"), id!("mode-explore"), id!("mode-write")].map(|key| cx.word(key));
        let chosen = if state.visible_course_editor().is_some() { 2 } else { state.document.setup.view.explore.into() };
        match widgets::segmented_control(
            ui,
            &cx.theme,
            &modes[..2 + usize::from(lesson.is_standalone() && !state.is_phone_layout)],
            Some(chosen),
        ) {
            Some(0) => cx.actions.extend([
                Action::CourseEditor(CourseEditorAction::Show(false)),
                Action::Edit(vec![Edit::set("view.explore", false)]),
            ]),
            Some(1) => cx.edit(vec![Edit::set("view.explore", true)]),
            Some(_) => cx.act(Action::CourseEditor(CourseEditorAction::Show(true))),
            None => {}
        }
    }
}

/// Says what is open, and leads to the index.
fn breadcrumb(ui: &mut Ui, cx: &mut Cx) {
    let (document, theme) = (&cx.state.document, cx.theme);
    let model = || document.setup.object.iter().find_map(|object| object.model.as_ref());
    let (chapter, title) = match (&document.lesson, document.file.as_ref().map(|file| &file.path).or_else(model)) {
        _ if let Some(practice) = cx.state.exercise_on_screen() => {
            let set = &practice.work.set;
            (cx.word(id!("index")), if set.is_assigned() { set.title.clone() } else { cx.word(id!("practice")) })
        }
        (Some((lesson, _)), _) => (
            cx.named("chapter", if lesson.is_standalone() { 0 } else { lesson.chapter() }),
            lesson.prose(cx.language).title.clone(),
        ),
        (None, Some(file)) => (cx.word(id!("index")), file.file_name().unwrap_or_default().display().to_string()),
        (None, None) => {
            (cx.word(id!("index")), cx.word(if document.setup.view.mystery { id!("mystery") } else { id!("untitled") }))
        }
    };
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
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, cx.word(id!("key-index"))));
    if response.hovered() {
        ui.painter().rect_filled(rect, 7.0, theme.control);
    }
    widgets::focus_ring(ui, &theme, &response);
    Icon::Search.paint(ui.painter(), rect.left_center() + vec2(14.0, 0.0), theme.accent);
    Icon::Down.paint(ui.painter(), rect.right_center() - vec2(14.0, 0.0), theme.muted);
    ui.painter().galley(rect.left_center() + vec2(30.0, -galley.size().y / 2.0), galley, theme.ink);
    if response.on_hover_text(cx.word(id!("key-index"))).clicked() {
        cx.act(Action::Dialog(Some(Dialog::index())));
    }
}

fn file_menu(ui: &mut Ui, cx: &mut Cx) {
    let (ask, open) = (|purpose| Action::File(FileAction::AskForPath(purpose)), |dialog| Action::Dialog(Some(dialog)));
    let (is_shown, is_lesson) = (cx.state.exercise_on_screen().is_none(), cx.state.document.lesson.is_some());
    let is_own_lesson = cx.state.document.lesson.as_ref().is_some_and(|(lesson, _)| lesson.folder.is_some());
    let groups = [
        vec![
            (true, id!("file-new"), Action::NewScene),
            (true, id!("corners"), open(Dialog::Vertices(Default::default()))),
            (true, id!("conventions"), open(Dialog::Conventions)),
        ],
        vec![
            (true, id!("file-open"), ask(FilePurpose::Open)),
            (true, id!("recents"), Action::Recents),
            (is_shown, id!("file-save"), Action::File(FileAction::Save)),
            (is_shown, id!("file-save-as"), ask(FilePurpose::Save)),
            (is_shown, id!("share"), open(Dialog::Share)),
        ],
        vec![
            (is_shown, id!("file-add-model"), ask(FilePurpose::AddModel)),
            (is_shown, id!("file-texture"), ask(FilePurpose::TextureMap("texture"))),
            (is_shown, id!("file-check"), ask(FilePurpose::CheckHomework)),
            (is_shown, id!("file-scene"), ask(FilePurpose::Export("scene", ExportFormat::Obj))),
            (is_shown, id!("file-screen-polygons"), ask(FilePurpose::Export("screen-polygons", ExportFormat::Csv))),
        ],
        vec![
            (is_shown, id!("file-add-stop"), Action::File(FileAction::AddStop)),
            (true, id!("course-new"), ask(FilePurpose::NewCourse(CourseTemplate::TitlePage))),
            (is_shown && is_own_lesson, id!("outline.hand-out"), Action::File(FileAction::HandOut(false))),
            (is_shown && is_lesson, id!("file-worksheet"), ask(FilePurpose::Export("worksheet", ExportFormat::Html))),
            (
                is_shown && is_lesson,
                id!("file-worksheet-key"),
                ask(FilePurpose::Export("worksheet-key", ExportFormat::Html)),
            ),
            (true, id!("assign"), open(Dialog::Assignment(Default::default()))),
            (true, id!("file-mark"), ask(FilePurpose::MarkHandIns)),
        ],
    ];
    for (i, group) in groups.into_iter().enumerate() {
        if i > 0 {
            ui.separator();
        }
        for (is_offered, key, action) in group {
            if ui.add_enabled(is_offered, egui::Button::new(cx.word(key))).clicked() {
                cx.act(action);
            }
        }
    }
}
