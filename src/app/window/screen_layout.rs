//! The parts of the window, and how they share it.

use crate::app::{
    course_editor::stop_editor_panel,
    exercise::{code_exercise_panel, exercise_screen},
    explore::side_panel,
    lesson::{stop_panel, text_page},
    mystery::mystery_panel,
    playback::transport_bar,
    window::{header_bar, notifications, phone_layout},
};
pub use crate::app::{explore::side_panel::CODE, window::panel_dock::Dock};

use crate::{
    app::{
        action::Action,
        cx::Cx,
        exhibits, widgets,
        widgets::{CORNER_RADIUS, Icon, scroll_pane},
    },
    base::id,
};
use egui::{CentralPanel, Frame, Margin, Panel, Ui};

const GUTTER: i8 = 8;

pub fn show(ui: &mut Ui, cx: &mut Cx, dock: &mut Dock) {
    let state = cx.state;
    let page = |margin: Margin| Frame::new().fill(cx.theme.page).inner_margin(margin);
    let (strip, bare, left) = (
        page(Margin::symmetric(GUTTER + 4, 6)),
        page(Margin::symmetric(GUTTER, 0)),
        page(Margin { left: GUTTER, ..Margin::ZERO }),
    );
    let width = ui.available_width();
    crate::app::widgets::animation::record_step(ui, cx);

    let is_lecture = state.is_lecture() && state.exercise_on_screen().is_none();
    let top = Panel::top("header").resizable(false).show_separator_line(false).frame(strip);
    // A slide has the screen to itself.
    if (!is_lecture || text_page::slide(state).is_none()) && !state.is_embedded {
        top.show(ui, |ui| if is_lecture { stop_panel::banner(ui, cx) } else { header_bar::show(ui, cx) });
    }
    if let Some(open) = state.exercise_on_screen() {
        let stage =
            CentralPanel::default().frame(bare).show(ui, |ui| exercise_screen::show(ui, cx, open)).response.rect;
        return notifications::show(ui, cx, stage);
    }
    if state.exercise.is_some() && state.code_exercise().is_none() {
        let frame = bare.inner_margin(Margin { top: 0, ..Margin::same(GUTTER) });
        Panel::top("practice")
            .resizable(false)
            .show_separator_line(false)
            .frame(frame)
            .show(ui, |ui| exercise_screen::banner(ui, cx));
    }
    let bottom = Panel::bottom("transport").resizable(false).show_separator_line(false).frame(strip);
    let is_still = state.document.is_page() || state.hides_transport();
    if is_still {
        bottom.exact_size(f32::from(GUTTER)).frame(bare).show(ui, |_| {});
    } else {
        bottom.show(ui, |ui| transport_bar::show(ui, cx));
    }
    if state.is_phone_layout {
        let stage = CentralPanel::default().frame(bare).show(ui, |ui| phone_layout::show(ui, cx, words)).response.rect;
        return notifications::show(ui, cx, stage);
    }
    let mut side = |name: &'static str, width: f32, contents: &dyn Fn(&mut Ui, &mut Cx)| {
        Panel::left(name).exact_size(width.round()).resizable(false).show_separator_line(false).frame(left).show(
            ui,
            |ui| {
                Frame::new().fill(cx.theme.card).corner_radius(CORNER_RADIUS).inner_margin(14.0).show(ui, |ui| {
                    ui.set_min_size(ui.available_size());
                    contents(ui, cx);
                });
            },
        );
    };
    if let Some(writing) = state.visible_course_editor() {
        side("writer", (width * 0.27).clamp(290.0, 460.0), &|ui, cx| stop_editor_panel::show(ui, cx, writing));
    }
    if !is_lecture {
        let share = if state.visible_course_editor().is_some() { 0.22 } else { 0.26 };
        side("side", (width * share).clamp(270.0, 400.0), &words);
    }
    if let Some(step) =
        state.snapshot.step.as_ref().filter(|step| state.visible_course_editor().is_some() && !step.at_end)
    {
        let facts = step.arguments.iter().map(|(name, value)| (*name, value));
        Panel::bottom("step's facts")
            .show_separator_line(false)
            .frame(strip)
            .show(ui, |ui| stop_editor_panel::facts(ui, cx, "step", facts));
    }
    let stage = CentralPanel::default()
        .frame(bare)
        .show(ui, |ui| if state.document.is_page() { text_page::show(ui, cx) } else { dock.show(ui, cx) })
        .response
        .rect;
    notifications::show(ui, cx, stage);
}

/// What goes with the panels: a stop's words, or whatever stands in their place.
fn words(ui: &mut Ui, cx: &mut Cx) {
    let (state, view) = (cx.state, &cx.state.document.setup.view);
    match &state.report {
        Some(report) => verdict(ui, cx, report),
        None if let Some(open) = state.code_exercise() => {
            scroll_pane(ui, cx, |ui, cx| code_exercise_panel::show(ui, cx, open))
        }
        None if view.mystery => scroll_pane(ui, cx, mystery_panel::mystery),
        None if state.document.lesson.is_some() && !view.explore => stop_panel::show(ui, cx),
        None => side_panel::show(ui, cx),
    }
}

fn verdict(ui: &mut Ui, cx: &mut Cx, report: &crate::exhibit::Panel) {
    ui.horizontal(|ui| {
        ui.heading(cx.word(id!("check-title")));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if widgets::icon_button(ui, cx, Icon::Close, id!("close"), true).clicked() {
                cx.act(Action::Report(None));
            }
        });
    });
    cx.title = cx.word(id!("check-title"));
    exhibits::show(ui, cx, report);
}
