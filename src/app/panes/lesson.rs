//! A lesson's stop: down the side for a student, or across the top for a lecture hall.

use super::controls;
use crate::{
    app::{
        action::Action,
        cx::Cx,
        prose,
        prose::Block,
        theme::{BODY, bold},
        widgets,
        widgets::{Icon, scrolling},
    },
    base::{Value, id, text, text::MISSING},
    exhibit::Tone,
    lesson,
    lesson::prose::fill,
};
use egui::{Align, Layout, RichText, Sense, Ui, WidgetInfo, vec2};

/// `words` with their facts put in: the held ones from before or after the reveal, or else the live ones.
fn filled(cx: &Cx, words: &str, held: Option<bool>) -> String {
    let state = cx.state;
    fill(words, |key| {
        let fact: Option<Value> = match held.map(|revealed| (revealed, state.quoted.facts(revealed))) {
            Some((_, Some(facts))) => facts.get(key).cloned().or_else(|| Some(format!("{MISSING}{key}⟧").into())),
            Some((true, None)) => None,
            Some((false, None)) | None => state.snapshot.fact(&state.document.setup, key),
        };
        fact.map_or("…".to_owned(), |fact| fact.say(cx.language))
    })
}

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let Some((lesson, stop)) = &cx.state.document.lesson else { return };
    let words = lesson.words(*stop, cx.language);
    ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 28.0), Layout::left_to_right(Align::Center), |ui| {
            pager(ui, cx)
        });
        scrolling(ui, cx, |ui, cx| {
            let size = if ui.clip_rect().height() > 680.0 { BODY + 1.0 } else { BODY };
            widgets::caption(ui, cx, cx.say(&text!("stop-of", stop = stop + 1, stops = lesson.stops().len())));
            ui.add_space(-4.0);
            ui.heading(&words.title);
            ui.add_space(2.0);
            prose::show(ui, &cx.theme, &filled(cx, &words.body, None), size);
            for (key, name) in named_controls(cx) {
                ui.add_space(size - BODY + 3.0);
                controls::show(ui, cx, key, name);
            }
            ui.add_space(2.0);
            question(ui, cx, size);
        });
    });
}

/// The stop's controls. Where two would have one name, each says whose it is.
fn named_controls<'a>(cx: &Cx<'a>) -> Vec<(&'a str, Option<String>)> {
    let keys = cx.state.document.stop().map_or(&[][..], |stop| &stop.controls);
    let named = |key: &'a String| {
        let label = controls::label(cx, key);
        let has_twin = keys.iter().any(|other| other != key && controls::label(cx, other) == label);
        let owner = key.split('.').nth(1).and_then(|index| index.parse::<usize>().ok()).filter(|_| has_twin);
        (key.as_str(), owner.map(|index| format!("{label} ({})", index + 1)))
    };
    keys.iter().map(named).collect()
}

fn question(ui: &mut Ui, cx: &mut Cx, size: f32) {
    let (state, theme) = (cx.state, cx.theme);
    let Some((lesson, stop)) =
        state.document.lesson.as_ref().filter(|(lesson, stop)| lesson.stops()[*stop].question.is_some())
    else {
        return;
    };
    let (words, revealed) = (lesson.words(*stop, cx.language), state.document.setup.view.revealed);
    let color = theme.tone(if revealed { Tone::Good } else { Tone::Accent });
    let frame = widgets::tinted(&theme, color).show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 2.0;
        let asked = filled(cx, &words.question, Some(false));
        if state.preferences.presenting {
            let answered = if revealed {
                filled(cx, &words.answer, Some(true))
            } else {
                format!("**{}**  {asked}", cx.word(id!("question")))
            };
            return prose::show(ui, &theme, &answered, size);
        }
        ui.label(RichText::new(cx.word(id!("question"))).font(bold(12.5)).color(color));
        prose::show(ui, &theme, &asked, size);
        if revealed {
            ui.label(RichText::new(cx.word(id!("question-answer"))).font(bold(12.5)).color(color));
            prose::show(ui, &theme, &filled(cx, &words.answer, Some(true)), size);
        } else if widgets::primary(ui, cx, id!("question-reveal")).on_hover_text("R").clicked() {
            cx.act(Action::Reveal);
        }
    });
    let (id, now) =
        (ui.scope_id().with("shown"), (state.document.epoch, revealed, frame.response.rect.height() as u32));
    if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), now)) != now && revealed {
        ui.scroll_to_rect_animation(frame.response.rect, None, egui::style::ScrollAnimation::none());
    }
}

fn pager(ui: &mut Ui, cx: &mut Cx) {
    let Some((lesson, stop)) = &cx.state.document.lesson else { return };
    if widgets::icon(ui, cx, Icon::Back, id!("stop-previous"), lesson::neighbour(lesson, *stop, false).is_some())
        .clicked()
    {
        cx.act(Action::Turn(false));
    }
    dots(ui, cx);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let key = if stop + 1 < lesson.stops().len() { id!("stop-next") } else { id!("stop-next-lesson") };
        // Until the question is revealed, that is the button to press.
        let button = |ui: &mut Ui| {
            if cx.state.document.open_question().is_some() {
                ui.button(cx.word(key))
            } else {
                widgets::primary(ui, cx, key)
            }
        };
        if lesson::neighbour(lesson, *stop, true).is_some() && button(ui).on_hover_text("]").clicked() {
            cx.act(Action::Turn(true));
        }
    });
}

/// One dot for each stop, or for those nearby in a very long lesson.
fn dots(ui: &mut Ui, cx: &mut Cx) {
    let Some((lesson, stop)) = &cx.state.document.lesson else { return };
    let mut stops: Vec<usize> = (stop.saturating_sub(7)..lesson.stops().len()).take(8).collect();
    if ui.layout().prefer_right_to_left() {
        stops.reverse();
    }
    ui.spacing_mut().item_spacing.x = 0.0;
    for i in stops {
        let (rect, response) = ui.allocate_exact_size(vec2(14.0, 24.0), Sense::CLICK);
        let title = &lesson.words(i, cx.language).title;
        response.widget_info(|| WidgetInfo::selected(egui::Role::RadioButton, true, i == *stop, title));
        let (radius, color) = if i == *stop || response.hovered() {
            (4.5, cx.theme.accent)
        } else {
            (3.2, cx.theme.muted.gamma_multiply(0.45))
        };
        ui.painter().circle_filled(rect.center(), radius, color);
        if response.on_hover_text(title).clicked() {
            cx.act(Action::Lesson(Some(lesson.clone()), i));
        }
    }
}

/// The lecturer speaks, so the hall sees the title, the formulas, the question and the controls.
pub fn banner(ui: &mut Ui, cx: &mut Cx) {
    let Some((lesson, stop)) = &cx.state.document.lesson else { return };
    let words = lesson.words(*stop, cx.language);
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 28.0), Layout::right_to_left(Align::Center), |ui| {
        if widgets::icon(ui, cx, Icon::Close, id!("present.leave"), true).clicked() {
            cx.prefer(|it| it.presenting = false);
        }
        dots(ui, cx);
        ui.add_space(8.0);
        widgets::aside(ui, cx, &lesson.prose(cx.language).title);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(egui::Label::new(RichText::new(&words.title).font(bold(22.0))).truncate())
        });
    });
    let body = filled(cx, &words.body, None);
    if cx.state.wordy {
        prose::show(ui, &cx.theme, &body, BODY);
    } else {
        let formulas = prose::parse(&body)
            .into_iter()
            .filter_map(|block| if let Block::Display(tex) = block { Some(tex) } else { None });
        let line = formulas.collect::<Vec<_>>().join(r" \qquad ");
        if !line.is_empty() {
            prose::display(ui, &cx.theme, &line, BODY + 3.0);
        }
    }
    question(ui, cx, BODY + 1.0);
    let named = named_controls(cx);
    for row in named.chunks(if named.len() > 4 { 3 } else { 4 }) {
        ui.spacing_mut().item_spacing.x = 18.0;
        ui.columns(row.len().max(2), |columns| {
            for (ui, (key, name)) in columns.iter_mut().zip(row) {
                ui.spacing_mut().item_spacing.x = 6.0;
                controls::show(ui, cx, key, name.clone());
            }
        });
    }
}
