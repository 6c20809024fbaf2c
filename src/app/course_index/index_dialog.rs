//! The index dialog: its tabs, its search field, and either a page or the search results.

use super::{
    courses_page, exercises_page, glossary_page, lessons_page, search_results,
    state::{IndexDialog, IndexPage},
    welcome_page,
};
use crate::{
    app::{revision::action::RevisionAction, ui_context::Cx, widgets},
    base::id,
};
use egui::{Align, Layout, Ui, vec2};

pub fn show(ui: &mut Ui, cx: &mut Cx, dialog: &mut IndexDialog, height: f32) {
    if let Some(results) = &mut dialog.results {
        search_results::read_arrow_keys(results, ui);
    }
    let is_narrow = ui.available_width() < 600.0;
    if is_narrow {
        egui::ScrollArea::horizontal().id_salt("pages").show(ui, |ui| page_tabs(ui, cx, &mut dialog.page));
    }
    let search_row =
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 32.0), Layout::right_to_left(Align::Center), |ui| {
            // The lecturer's own progress is not shown to the audience.
            if !cx.state.preferences.presenting && widgets::primary_button(ui, cx, id!("revision")).clicked() {
                cx.act(RevisionAction::ShowOverview);
            }
            if !is_narrow {
                page_tabs(ui, cx, &mut dialog.page);
            }
            let hint = if cx.state.is_teaching() { id!("index.hint-slides") } else { id!("index.hint") };
            widgets::text_field(ui, &mut dialog.query, cx.message(hint))
        });
    let is_enter_pressed = search_row.inner;
    let own_courses = dialog.own_courses.get_or_insert_with(|| courses_page::find_own_courses(cx.state));
    let query = dialog.query.trim();
    if query.is_empty() {
        dialog.results = None;
    } else if !dialog
        .results
        .as_ref()
        .is_some_and(|results| search_results::is_for(results, query, dialog.page, cx.language))
    {
        dialog.results = Some(search_results::find(query, dialog.page, cx.language, own_courses));
    }
    if is_enter_pressed && let Some(results) = &dialog.results {
        search_results::open_chosen(results, cx);
    }

    let scroll_area = egui::ScrollArea::vertical()
        .id_salt((dialog.page, query))
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink(false);
    scroll_area.show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(16.0, 1.0);
        match (&mut dialog.results, dialog.page) {
            (Some(results), _) => search_results::show(results, ui, cx),
            (None, IndexPage::Welcome) => welcome_page::show(ui, cx, &mut dialog.cover_textures),
            (None, IndexPage::Lessons) => lessons_page::show(ui, cx),
            (None, IndexPage::Exercises) => exercises_page::show(ui, cx),
            (None, IndexPage::Courses) => courses_page::show(ui, cx, own_courses),
            (None, IndexPage::Glossary) => glossary_page::show(ui, cx),
        }
    });
}

fn page_tabs(ui: &mut Ui, cx: &Cx, page: &mut IndexPage) {
    let pages = [IndexPage::Welcome, IndexPage::Lessons, IndexPage::Exercises, IndexPage::Courses, IndexPage::Glossary];
    let names = [id!("door"), id!("index.lessons"), id!("assign.exercises"), id!("courses"), id!("index.glossary")]
        .map(|key| cx.message(key));
    let current = pages.iter().position(|other| other == page);
    if let Some(i) = widgets::segmented_control(ui, &cx.theme, &names, current) {
        *page = pages[i];
    }
}
