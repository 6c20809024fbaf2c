//! The index dialog: its tabs, its search field, the search results and the glossary.

use super::{
    courses_page, exercises_page, lessons_page,
    state::{IndexDialog, IndexPage},
    welcome_page,
};
use crate::{
    app::{
        lesson::action::LessonAction,
        revision::action::RevisionAction,
        ui_context::Cx,
        widgets::{
            self,
            theme::{LABEL_SIZE, bold},
        },
    },
    base::{Language, id},
    teaching::lesson::search_index::{self, GlossaryTerm},
};
use egui::{Align, Layout, RichText, Ui, vec2};
use std::sync::Arc;

pub fn show(ui: &mut Ui, cx: &mut Cx, dialog: &mut IndexDialog, height: f32) {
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
            widgets::text_field(ui, &mut dialog.query, cx.message(id!("index.hint")))
        });
    let is_enter_pressed = search_row.inner;
    let own_courses = dialog.own_courses.get_or_insert_with(|| courses_page::find_own_courses(cx.state));
    let query = dialog.query.trim();
    let found_stops = if query.is_empty() { Vec::new() } else { search_index::search(query) };
    if is_enter_pressed && let Some(&(lesson, stop)) = found_stops.first() {
        cx.act(LessonAction::OpenStop(Arc::clone(lesson), stop));
    }

    let scroll_area = egui::ScrollArea::vertical()
        .id_salt(dialog.page)
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink(false);
    scroll_area.show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(16.0, 1.0);
        match dialog.page {
            IndexPage::Welcome if query.is_empty() => welcome_page::show(ui, cx, &mut dialog.cover_textures),
            IndexPage::Lessons if query.is_empty() => lessons_page::show(ui, cx),
            IndexPage::Exercises if query.is_empty() => exercises_page::show(ui, cx),
            IndexPage::Courses if query.is_empty() => courses_page::show(ui, cx, own_courses),
            // The glossary with no query is simply a search that finds every term.
            page => {
                courses_page::show_matching(ui, cx, own_courses, query);
                let mut result_count = 0;
                if page != IndexPage::Glossary {
                    result_count += exercises_page::show_matching(ui, cx, query) + found_stops.len();
                    for &(lesson, stop) in &found_stops {
                        lessons_page::lesson_row(ui, cx, lesson, Some(stop));
                    }
                }
                for term in search_index::glossary_terms(query) {
                    term_row(ui, cx, term);
                    result_count += 1;
                }
                if result_count == 0 {
                    widgets::hint(ui, cx, cx.message(id!("index.nothing")));
                }
            }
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

/// Shows a term in every language, a link to the stop that teaches it, and its definition.
fn term_row(ui: &mut Ui, cx: &mut Cx, term: GlossaryTerm) {
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        ui.label(RichText::new(cx.localize(&term.name())).font(bold(LABEL_SIZE)));
        for language in Language::ALL {
            if language != cx.language {
                ui.weak(term.name().localize(language));
            }
        }
        if let Some((lesson, stop)) = term.stop() {
            let title =
                format!("{}  ›  {}", lesson.prose(cx.language).title, lesson.stop_prose(stop, cx.language).title);
            if ui.link(RichText::new(title).size(cx.theme.small_size)).clicked() {
                cx.act(LessonAction::OpenStop(Arc::clone(lesson), stop));
            }
        }
    });
    ui.label(cx.localize(&term.definition()));
}
