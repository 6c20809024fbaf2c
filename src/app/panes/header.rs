//! The bar across the top.

use crate::{
    app::{
        action::Action,
        cx::Cx,
        dialog::Dialog,
        errand::{Errand, Format, Purpose},
        theme::{BODY, bold},
        widgets,
        widgets::Icon,
    },
    base::{Language, id},
    exhibit::Edit,
};
use egui::{Align, FontId, Layout, Sense, Ui, WidgetInfo, text::LayoutJob, vec2};

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let state = cx.state;
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 30.0), Layout::right_to_left(Align::Center), |ui| {
        if widgets::primary(ui, cx, if state.preferences.presenting { id!("present.leave") } else { id!("present") })
            .on_hover_text("F5")
            .clicked()
        {
            cx.prefer(|it| it.presenting ^= true);
        }
        if widgets::icon(ui, cx, Icon::Help, id!("key-help"), true).clicked() {
            cx.act(Action::Dialog(Some(Dialog::Help)));
        }
        if widgets::icon(ui, cx, Icon::Theme, id!("key-theme"), true).clicked() {
            cx.prefer(|it| it.dark ^= true);
        }
        let names = Language::ALL.map(|language| crate::base::text!("language-name").say(language));
        if let Some(i) =
            widgets::segments(ui, &cx.theme, &names, Language::ALL.iter().position(|&language| language == cx.language))
        {
            cx.prefer(|it| it.language = Language::ALL[i]);
        }
        for (icon, key, forward) in [(Icon::Redo, id!("redo"), true), (Icon::Undo, id!("undo"), false)] {
            if widgets::icon(ui, cx, icon, key, state.document.can_go(forward)).clicked() {
                cx.act(Action::Travel(forward));
            }
        }
        ui.menu_button(cx.word(id!("file")), |ui| file_menu(ui, cx));
        if state.document.lesson.is_some() {
            let modes = [id!("mode-lesson"), id!("mode-explore")].map(|key| cx.word(key));
            if let Some(mode) = widgets::segments(ui, &cx.theme, &modes, Some(state.document.setup.view.explore.into()))
            {
                cx.edit(vec![Edit::set("view.explore", mode == 1)]);
            }
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| whereabouts(ui, cx));
    });
}

/// Says what is open, and leads to the index.
fn whereabouts(ui: &mut Ui, cx: &mut Cx) {
    let (document, theme) = (&cx.state.document, cx.theme);
    let model = || document.setup.object.iter().find_map(|object| object.model.as_ref());
    let (chapter, title) = match (&document.lesson, document.file.as_ref().or_else(model)) {
        (Some((lesson, _)), _) => (
            cx.named("chapter", if lesson.folder.is_some() { 0 } else { lesson.chapter() }),
            lesson.prose(cx.language).title.clone(),
        ),
        (None, Some(file)) => (cx.word(id!("index")), file.file_name().unwrap_or_default().display().to_string()),
        (None, None) => {
            (cx.word(id!("index")), cx.word(if document.setup.view.mystery { id!("mystery") } else { id!("untitled") }))
        }
    };
    let mut job = LayoutJob::default();
    if ui.available_width() > 380.0 {
        job.append(&format!("{chapter}  ›  "), 0.0, egui::TextFormat::simple(FontId::proportional(BODY), theme.muted));
    }
    job.append(&title, 0.0, egui::TextFormat::simple(bold(BODY), theme.ink));
    job.wrap = egui::text::TextWrapping::truncate_at_width((ui.available_width() - 62.0).max(10.0));
    let galley = ui.painter().layout_job(job);
    let (rect, response) = ui.allocate_exact_size(vec2(galley.size().x + 58.0, 30.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, cx.word(id!("key-index"))));
    if response.hovered() {
        ui.painter().rect_filled(rect, 7.0, theme.well);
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
    let ask = |purpose| Action::File(Errand::Ask(purpose));
    let worksheet = cx
        .state
        .document
        .lesson
        .as_ref()
        .map(|_| (id!("file-worksheet"), ask(Purpose::Export("worksheet", Format::Html))));
    let groups = [
        vec![
            (id!("file-open"), ask(Purpose::Open)),
            (id!("file-save"), Action::File(Errand::Save)),
            (id!("file-save-as"), ask(Purpose::Save)),
            (id!("share"), Action::Dialog(Some(Dialog::Share))),
        ],
        vec![
            (id!("file-check"), ask(Purpose::Check)),
            (id!("file-scene"), ask(Purpose::Export("scene", Format::Obj))),
            (id!("file-screen-polygons"), ask(Purpose::Export("screen-polygons", Format::Csv))),
        ],
        [(id!("file-add-stop"), Action::File(Errand::AddStop))].into_iter().chain(worksheet).collect(),
    ];
    for (i, group) in groups.into_iter().enumerate() {
        if i > 0 {
            ui.separator();
        }
        for (key, action) in group {
            if ui.button(cx.word(key)).clicked() {
                cx.act(action);
            }
        }
    }
}
