//! The course and the glossary, with a search over both.

use super::exercises_page;
use crate::{
    app::{
        action::Action,
        cx::Cx,
        dialog::{IndexDialog, IndexPage},
        widgets,
        widgets::theme::{LABEL_SIZE, bold},
    },
    base::{Language, id, text},
    teaching::{
        lesson::{Lesson, course, search_index, search_index::GlossaryTerm},
        progress::AnswerOutcome,
    },
};
use egui::{Align, Atom, Button, Layout, RichText, Ui, vec2};
use std::sync::Arc;

impl IndexDialog {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, height: f32) {
        let mut pages = |ui: &mut Ui| {
            let pages =
                [IndexPage::Welcome, IndexPage::Lessons, IndexPage::Exercises, IndexPage::Courses, IndexPage::Glossary];
            let names =
                [id!("door"), id!("index.lessons"), id!("assign.exercises"), id!("courses"), id!("index.glossary")]
                    .map(|key| cx.word(key));
            let clicked =
                widgets::segmented_control(ui, &cx.theme, &names, pages.iter().position(|&page| page == self.page));
            self.page = clicked.map_or(self.page, |i| pages[i]);
        };
        let is_narrow = ui.available_width() < 600.0;
        if is_narrow {
            egui::ScrollArea::horizontal().id_salt("pages").show(ui, &mut pages);
        }
        let bar =
            ui.allocate_ui_with_layout(vec2(ui.available_width(), 32.0), Layout::right_to_left(Align::Center), |ui| {
                if !is_narrow {
                    pages(ui);
                }
                widgets::text_field(ui, &mut self.query, cx.word(id!("index.hint")))
            });
        let own = self.own_courses.get_or_insert_with(|| super::courses_page::own(cx.state));
        let query = self.query.trim();
        let found = if query.is_empty() { Vec::new() } else { search_index::search(query) };
        if let Some(&(lesson, stop)) = found.first().filter(|_| bar.inner) {
            cx.act(Action::Lesson(Some(Arc::clone(lesson)), stop));
        }
        egui::ScrollArea::vertical()
            .id_salt(self.page)
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing = vec2(16.0, 1.0);
                match self.page {
                    IndexPage::Welcome if query.is_empty() => {
                        return super::welcome_page::show(ui, cx, &mut self.covers);
                    }
                    IndexPage::Lessons if query.is_empty() => return contents(ui, cx),
                    IndexPage::Exercises if query.is_empty() => return exercises_page::show(ui, cx),
                    IndexPage::Courses if query.is_empty() => return super::courses_page::show(ui, cx, own),
                    _ => {}
                }
                super::courses_page::matching(ui, cx, own, query);
                let is_glossary = self.page == IndexPage::Glossary;
                let matching = if is_glossary { 0 } else { exercises_page::matching(ui, cx, query) };
                found
                    .iter()
                    .filter(|_| !is_glossary)
                    .for_each(|&(lesson, stop)| lesson_row(ui, cx, lesson, Some(stop)));
                let terms: Vec<GlossaryTerm> = search_index::glossary_terms(query).collect();
                terms.iter().for_each(|&term| term_row(ui, cx, term));
                if terms.is_empty() && (is_glossary || found.is_empty() && matching == 0) {
                    widgets::hint(ui, cx, cx.word(id!("index.nothing")));
                }
            });
    }
}

/// How far the student has got, and the way back to each question that was missed.
fn progress_summary(ui: &mut Ui, cx: &mut Cx) {
    let progress = &cx.state.progress;
    let stops = || course().iter().flat_map(|lesson| (0..lesson.stops().len()).map(move |stop| (lesson, stop)));
    let with = |outcome| stops().filter(move |&(lesson, stop)| progress.outcome(lesson, stop) == Some(outcome));
    let words = text!(
        "index.standing",
        seen = stops().filter(|&(lesson, stop)| progress.record(lesson, stop).is_some()).count(),
        stops = stops().count(),
        right = with(AnswerOutcome::Right).count(),
        questions = stops().filter(|&(lesson, stop)| lesson.stops()[stop].question.is_some()).count(),
    );
    ui.add_space(6.0);
    widgets::hint(ui, cx, cx.say(&words));
    if with(AnswerOutcome::Missed).next().is_none() {
        return;
    }
    ui.add_space(4.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 4.0);
        ui.label(
            RichText::new(cx.word(id!("index.missed"))).font(bold(LABEL_SIZE)).color(cx.theme.answer_color(false)),
        );
        for (lesson, stop) in with(AnswerOutcome::Missed) {
            let button =
                ui.add(Button::new(&lesson.stop_prose(stop, cx.language).title).wrap_mode(egui::TextWrapMode::Extend));
            if button.on_hover_text(&lesson.prose(cx.language).title).clicked() {
                cx.actions.extend([Action::Lesson(Some(Arc::clone(lesson)), stop), Action::Reopen]);
            }
        }
    });
}

fn contents(ui: &mut Ui, cx: &mut Cx) {
    if !cx.state.preferences.presenting {
        progress_summary(ui, cx);
    }
    widgets::hint(ui, cx, cx.word(id!("index.term")));
    let chapters: Vec<_> = course().chunk_by(|a, b| a.chapter() == b.chapter()).collect();
    let down = widgets::per_column(ui, chapters.len(), 250.0);
    ui.columns(chapters.len().div_ceil(down), |columns| {
        for (ui, chapters) in columns.iter_mut().zip(chapters.chunks(down)) {
            for lessons in chapters {
                ui.add_space(10.0);
                let number = lessons[0].chapter();
                ui.label(
                    RichText::new(format!("{number}  {}", cx.named("chapter", number)))
                        .font(bold(LABEL_SIZE))
                        .color(cx.theme.accent),
                );
                ui.add_space(3.0);
                lessons.iter().for_each(|lesson| lesson_row(ui, cx, lesson, None));
            }
        }
        if let Some(ui) = columns.last_mut() {
            ui.add_space(16.0);
            if ui.button(cx.word(id!("mystery.start"))).clicked() {
                cx.act(Action::Mystery);
            }
        }
    });
}

/// Without a `stop`, it leads to where the lesson was left.
fn lesson_row(ui: &mut Ui, cx: &mut Cx, lesson: &Arc<Lesson>, stop: Option<usize>) {
    let prose = lesson.prose(cx.language);
    let title = match stop {
        Some(stop @ 1..) => format!("{}  ›  {}", prose.title, prose.stops[stop].title),
        _ => prose.title.clone(),
    };
    let left_off = cx.state.progress.last_visited_stop(lesson).filter(|_| !cx.state.preferences.presenting);
    let runs = lesson
        .slides()
        .chunk_by(|a, b| a + 1 == *b)
        .map(|run| if let [first, .., last] = run { format!("{first}–{last}") } else { run[0].to_string() });
    let slides = runs.collect::<Vec<_>>().join(", ");
    let is_open = cx.state.document.lesson.as_ref().is_some_and(|(open, _)| Arc::ptr_eq(open, lesson));
    let button = Button::selectable(
        is_open,
        (title, Atom::grow(), RichText::new(&slides).size(cx.theme.min_size).color(cx.theme.muted)),
    );
    let mut response = ui.add(button.truncate().min_size(vec2(ui.available_width(), 28.0)));
    if !slides.is_empty() {
        response = response.on_hover_text(cx.say(&text!("index.slides", slides = slides)));
    }
    if response.clicked() {
        cx.act(Action::Lesson(Some(Arc::clone(lesson)), stop.or(left_off).unwrap_or(0)));
    }
    if left_off.is_some() {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 12.0), egui::Sense::hover());
        for stop in 0..lesson.stops().len() {
            widgets::stop_dot(ui, cx, rect.left_center() + vec2(14.0 + 13.0 * stop as f32, -1.0), lesson, stop, false);
        }
    }
}

fn term_row(ui: &mut Ui, cx: &mut Cx, term: GlossaryTerm) {
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        ui.label(RichText::new(cx.say(&term.name())).font(bold(LABEL_SIZE)));
        Language::ALL
            .into_iter()
            .filter(|&other| other != cx.language)
            .for_each(|other| _ = ui.weak(term.name().localize(other)));
        if let Some((lesson, stop)) = term.stop().filter(|&(lesson, stop)| {
            let (lesson, stop) = (&lesson.prose(cx.language).title, &lesson.stop_prose(stop, cx.language).title);
            ui.link(RichText::new(format!("{lesson}  ›  {stop}")).size(cx.theme.small_size)).clicked()
        }) {
            cx.act(Action::Lesson(Some(Arc::clone(lesson)), stop));
        }
    });
    ui.label(cx.say(&term.definition()));
}
