//! Runs the index's search, and shows the list of results.

use super::{
    courses_page, glossary_page,
    state::{Found, IndexPage, OwnCourse, SearchResults},
};
use crate::{
    app::{
        action::Action,
        exercise::action::ExerciseAction,
        lesson::action::LessonAction,
        ui_context::Cx,
        widgets::{
            self,
            theme::{LABEL_SIZE, bold},
        },
    },
    base::{Language, id},
    teaching::{
        exercise,
        lesson::{
            self, Lesson,
            search_index::{self, Excerpt, FoundStop, Query},
        },
    },
};
use egui::{
    FontId, Key, Modifiers, Response, Sense, TextFormat, Ui, WidgetInfo, style::ScrollAnimation, text::LayoutJob, vec2,
};
use std::sync::Arc;

/// Exercises and courses are listed after this many stops, where they are still in view.
const LEADING_STOPS: usize = 4;
/// The width of an average Latin letter, as a fraction of the font's size, with some to spare.
const LETTER_WIDTH: f32 = 0.58;

/// Searches everything but puts the page's own kind first, except that the glossary searches only itresults.
pub fn find(typed: &str, page: IndexPage, language: Language, own_courses: &[OwnCourse]) -> SearchResults {
    let query = Query::new(typed);
    let list: Vec<Found> = if page == IndexPage::Glossary {
        search_index::search_glossary(&query).into_iter().map(Found::Term).collect()
    } else {
        let exercises = exercise::in_course_order()
            .filter(|exercise| search_index::title_matches(&query, |language| exercise.title().localize(language)))
            .map(Found::Exercise);
        let courses = (lesson::shipped_courses().iter().chain(courses_page::readable(own_courses)))
            .filter(|course| search_index::title_matches(&query, |language| course.prose(language).title.clone()))
            .map(|course| Found::Course(Arc::clone(course)));
        let mut stops = search_index::search(typed, language).into_iter().map(Found::Stop);
        let leading = Vec::from_iter(stops.by_ref().take(LEADING_STOPS)).into_iter();
        match page {
            IndexPage::Exercises => exercises.chain(leading).chain(courses).chain(stops).collect(),
            IndexPage::Courses => courses.chain(leading).chain(exercises).chain(stops).collect(),
            _ => leading.chain(exercises).chain(courses).chain(stops).collect(),
        }
    };
    let subject = (typed.to_owned(), page, language);
    SearchResults { subject, query: Arc::new(query), list: list.into(), chosen: 0, must_scroll: true }
}

pub fn is_for(results: &SearchResults, typed: &str, page: IndexPage, language: Language) -> bool {
    results.subject.0 == typed && results.subject.1 == page && results.subject.2 == language
}

/// Takes the up and down arrows, which must be done before the search field moves its caret by them.
pub fn read_arrow_keys(results: &mut SearchResults, ui: &Ui) {
    let [up, down] = [Key::ArrowUp, Key::ArrowDown]
        .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
    if up + down > 0 {
        results.chosen = (results.chosen + down).saturating_sub(up).min(results.list.len().saturating_sub(1));
        results.must_scroll = true;
    }
}

pub fn open_chosen(results: &SearchResults, cx: &mut Cx) {
    if let Some(found) = results.list.get(results.chosen) {
        cx.act(opening_action(cx, found));
    }
}

pub fn show(results: &mut SearchResults, ui: &mut Ui, cx: &mut Cx) {
    if results.list.is_empty() {
        ui.add_space(8.0);
        widgets::hint(ui, cx, cx.message(id!("index.nothing")));
    }
    for (index, found) in results.list.iter().enumerate() {
        let response = row(results, ui, cx, found, index == results.chosen);
        if response.clicked() {
            cx.act(opening_action(cx, found));
        }
        if index == results.chosen && results.must_scroll {
            response.scroll_to_me_animation(None, ScrollAnimation::none());
        }
    }
    results.must_scroll = false;
}

fn row(results: &SearchResults, ui: &mut Ui, cx: &mut Cx, found: &Found, is_chosen: bool) -> Response {
    let language = cx.language;
    let (title, place, context) = match found {
        Found::Term(term) => return glossary_page::row(ui, cx, *term, is_chosen),
        Found::Stop(FoundStop { lesson, stop, context }) => {
            (lesson.stop_prose(*stop, language).title.clone(), lesson.prose(language).title.clone(), Some(context))
        }
        Found::Exercise(exercise) => (cx.localize(&exercise.title()), cx.message(id!("index.exercise")), None),
        Found::Course(course) => (course.prose(language).title.clone(), cx.message(id!("index.course")), None),
    };
    let theme = cx.theme;
    // A narrow list gives the lesson's title a line of its own, and the context two.
    let is_narrow = ui.available_width() < 560.0;
    let context_rows = if is_narrow { 2 } else { 1 };
    let small_rows = usize::from(is_narrow) + context.map_or(0, |_| context_rows);
    let size = vec2(ui.available_width() - 10.0, 31.0 + 19.0 * small_rows as f32);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(egui::Role::Button, true, is_chosen, format!("{title}, {place}")));
    if !ui.is_rect_visible(rect) {
        return response;
    }
    if is_chosen || response.hovered() {
        ui.painter().rect_filled(rect, 7.0, if is_chosen { theme.tint(theme.accent) } else { theme.page });
    }
    widgets::focus_ring(ui, &theme, &response);

    let inner = rect.shrink2(vec2(10.0, 6.0));
    let small = TextFormat::simple(FontId::proportional(LABEL_SIZE - 1.0), theme.muted);
    let paint = |mut job: LayoutJob, line: usize, max_rows: usize| {
        job.wrap = egui::text::TextWrapping { max_width: inner.width(), max_rows, ..Default::default() };
        ui.painter().galley(inner.min + vec2(0.0, 19.0 * line as f32), ui.painter().layout_job(job), theme.ink);
    };
    let title_format = TextFormat::simple(bold(LABEL_SIZE), theme.ink);
    let mut heading = highlighted(cx, &Excerpt::of(&title, &results.query), &title_format);
    if is_narrow {
        paint(LayoutJob::single_section(place, small.clone()), 1, 1);
    } else {
        heading.append(&place, 12.0, small.clone());
    }
    paint(heading, 0, 1);
    if let Some(context) = context {
        let columns = (inner.width() / (LETTER_WIDTH * small.font_id.size)) as usize * context_rows;
        let format = TextFormat { color: theme.ink, ..small };
        paint(highlighted(cx, &context.fitted_to(columns), &format), 1 + usize::from(is_narrow), context_rows);
    }
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}

fn opening_action(cx: &Cx, found: &Found) -> Action {
    let open = |(lesson, stop): (&Arc<Lesson>, usize)| Action::from(LessonAction::OpenStop(Arc::clone(lesson), stop));
    match found {
        Found::Stop(found) => open((found.lesson, found.stop)),
        Found::Exercise(exercise) => ExerciseAction::practise(exercise, cx.state.preferences.conventions).into(),
        Found::Course(course) => open((course, course.first_stop())),
        Found::Term(term) => term.stop().map_or(Action::Nothing, open),
    }
}

/// Sets the matching words in bold and in the accent colour.
fn highlighted(cx: &Cx, excerpt: &Excerpt, format: &TextFormat) -> LayoutJob {
    let mut job = LayoutJob::default();
    let mut done = 0;
    for highlight in &excerpt.highlights {
        job.append(&excerpt.text[done..highlight.start], 0.0, format.clone());
        job.append(
            &excerpt.text[highlight.clone()],
            0.0,
            TextFormat::simple(bold(format.font_id.size), cx.theme.accent),
        );
        done = highlight.end;
    }
    job.append(&excerpt.text[done..], 0.0, format.clone());
    job
}
