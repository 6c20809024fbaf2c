//! Divides the window among the header, the side panels, the transport bar and the docked panels.

use super::{header_bar, notifications, panel_dock::Dock, phone_layout};
use crate::{
    app::{
        course_editor::stop_editor_panel,
        diagnosis::report_panel,
        exercise::{code_exercise_panel, exercise_screen, replay_panel, state::ActiveExercise},
        explore::side_panel,
        lesson::{stop_controls, stop_panel, text_page},
        mystery::mystery_panel,
        playback::transport_bar,
        presenter::{ink_overlay, lecture_banner, spotlight_overlay},
        state::State,
        storage::warning_bar,
        ui_context::Cx,
        widgets::{self, CORNER_RADIUS, ScreenShape, animation, symbol_hover},
    },
    exhibit,
};
use egui::{CentralPanel, Frame, Id, Margin, Panel, Rect, Ui, UiBuilder};

const GUTTER: i8 = 8;
const BAR_MARGIN: Margin = Margin::symmetric(GUTTER + 4, 6);
/// The share of the width that the figure has on a phone that is on its side.
const FIGURE_COLUMN_SHARE: f32 = 0.48;

pub fn show(ui: &mut Ui, cx: &mut Cx, dock: &mut Dock) {
    let state = cx.state;
    warning_bar::show(ui, cx);
    animation::record_step(ui, cx);
    let is_lecture = state.is_lecture() && state.exercise_on_screen().is_none();

    cx.theme.shows_slip = state.exercise.as_ref().is_some_and(ActiveExercise::is_replaying_slip);
    let shape = state.screen.shape;
    if shape == ScreenShape::Sideways && state.exercise_on_screen().is_none() && !state.shows_summary() {
        figure_column(ui, cx);
    }
    // A slide has the screen to itself.
    let is_slide = is_lecture && text_page::slide(state).is_some();
    if !is_slide && !state.is_embedded && !state.screen.hides_bars() {
        fixed(Panel::top("header"), cx, BAR_MARGIN)
            .show(ui, |ui| if is_lecture { lecture_banner::show(ui, cx) } else { header_bar::show(ui, cx) });
    }
    let center = if let Some(exercise) = state.exercise_on_screen() {
        bottom_gutter(ui, cx);
        central_panel(ui, cx, |ui, cx| exercise_screen::show(ui, cx, exercise))
    } else {
        exercise_banner(ui, cx);
        match shape {
            ScreenShape::Desktop => {
                transport(ui, cx);
                side_panels(ui, cx);
                controls_under_figure(ui, cx);
                central_panel(ui, cx, |ui, cx| {
                    if state.document.is_page() { text_page::show(ui, cx) } else { dock.show(ui, cx) }
                })
            }
            ScreenShape::Upright if !state.shows_summary() => {
                transport(ui, cx);
                central_panel(ui, cx, |ui, cx| phone_layout::figure_above_tabs(ui, cx, phone_side_panel))
            }
            ScreenShape::Upright | ScreenShape::Sideways => {
                bottom_gutter(ui, cx);
                central_panel(ui, cx, |ui, cx| phone_layout::tabs(ui, cx, ui.max_rect(), phone_side_panel))
            }
        }
    };
    cx.theme.shows_slip = false;
    symbol_hover::end_frame(ui, &cx.theme);
    notifications::show(ui, cx, center);
    if state.preferences.presenting {
        ink_overlay::show(ui, cx);
        spotlight_overlay::show(ui, cx);
    }
}

fn page_frame(cx: &Cx, margin: Margin) -> Frame {
    Frame::new().fill(cx.theme.page).inner_margin(margin)
}

/// Gives a panel the page's background, no separator, and a size that the user cannot drag.
fn fixed(panel: Panel, cx: &Cx, margin: Margin) -> Panel {
    panel.resizable(false).show_separator_line(false).frame(page_frame(cx, margin))
}

/// Fills the rest of the window with `contents`, and returns its rectangle.
fn central_panel(ui: &mut Ui, cx: &mut Cx, contents: impl FnOnce(&mut Ui, &mut Cx)) -> Rect {
    let top = if cx.state.screen.hides_bars() { GUTTER / 2 } else { 0 };
    let panel = CentralPanel::default().frame(page_frame(cx, Margin { top, ..Margin::symmetric(GUTTER, 0) }));
    // With an id of its own, the panel's widgets keep their ids when the bars make way for a keyboard.
    let builder = UiBuilder::new().scope_id(Id::unique("central panel"));
    panel.show(ui, |ui| ui.scope_builder(builder, |ui| contents(ui, cx))).response.rect
}

/// Shows the main figure, with the transport bar below it, on the left of a phone that is on its side.
fn figure_column(ui: &mut Ui, cx: &mut Cx) {
    // In the strip above a keyboard the figure is small, and the field needs the width.
    let share = if cx.state.screen.is_short { FIGURE_COLUMN_SHARE / 2.0 } else { FIGURE_COLUMN_SHARE };
    let width = (ui.available_width() * share).round();
    fixed(Panel::left("figure"), cx, Margin::ZERO).exact_size(width).show(ui, |ui| {
        transport(ui, cx);
        let top = if cx.state.screen.hides_bars() { GUTTER / 2 } else { GUTTER };
        let room = ui.available_rect_before_wrap() - Margin { left: GUTTER, top, ..Margin::ZERO };
        phone_layout::figure(ui, cx, room);
    });
}

/// Shows the way back to an exercise that has given the screen to the debugger.
fn exercise_banner(ui: &mut Ui, cx: &mut Cx) {
    let state = cx.state;
    if let Some(exercise) = &state.exercise
        && state.code_exercise().is_none()
        && !state.screen.hides_bars()
    {
        fixed(Panel::top("exercise"), cx, Margin { top: 0, ..Margin::same(GUTTER) })
            .show(ui, |ui| replay_panel::banner(ui, cx, exercise));
    }
}

fn transport(ui: &mut Ui, cx: &mut Cx) {
    let state = cx.state;
    if state.document.is_page() || state.hides_transport() || state.screen.hides_bars() {
        bottom_gutter(ui, cx);
    } else {
        fixed(Panel::bottom("transport"), cx, BAR_MARGIN).show(ui, |ui| transport_bar::show(ui, cx));
    }
}

fn bottom_gutter(ui: &mut Ui, cx: &Cx) {
    let height = if cx.state.screen.hides_bars() { GUTTER / 2 } else { GUTTER };
    let panel = Panel::bottom(ui.scope_id().with("gutter"));
    fixed(panel, cx, Margin::ZERO).exact_size(f32::from(height)).show(ui, |_| {});
}

fn side_panels(ui: &mut Ui, cx: &mut Cx) {
    let state = cx.state;
    let window_width = ui.available_width();
    let editor = state.visible_course_editor();
    if let Some(editor) = editor {
        let width = (window_width * 0.27).clamp(290.0, 460.0);
        side_card(ui, cx, "course editor", width, |ui, cx| stop_editor_panel::show(ui, cx, editor));
    }
    if !state.is_lecture() {
        let share = if editor.is_some() { 0.22 } else { 0.29 };
        side_card(ui, cx, "side", (window_width * share).clamp(270.0, 460.0), side_panel_contents);
    }
    if editor.is_some()
        && let Some(step) = &state.snapshot.step
        && !step.at_end
    {
        let facts = step.arguments.iter().map(|(name, value)| (*name, value));
        Panel::bottom("step's facts")
            .show_separator_line(false)
            .frame(page_frame(cx, BAR_MARGIN))
            .show(ui, |ui| stop_editor_panel::fact_buttons(ui, cx, "step", facts));
    }
}

/// Shows a stop's controls on a card below its panels.
fn controls_under_figure(ui: &mut Ui, cx: &mut Cx) {
    let state = cx.state;
    let has_controls = state.document.stop().is_some_and(|stop| !stop.controls.is_empty());
    if !has_controls || state.is_lecture() || !matches!(SidePanel::of(state), SidePanel::Stop) {
        return;
    }
    let panel = Panel::bottom(Id::unique(("controls", state.document.epoch())));
    fixed(panel, cx, Margin { bottom: 0, ..Margin::same(GUTTER) }).show(ui, |ui| {
        let card = Frame::new().fill(cx.theme.card).corner_radius(CORNER_RADIUS);
        card.inner_margin(Margin::symmetric(14, 8)).show(ui, |ui| stop_controls::rows(ui, cx));
    });
}

fn side_card(ui: &mut Ui, cx: &mut Cx, id: &'static str, width: f32, contents: impl FnOnce(&mut Ui, &mut Cx)) {
    let panel = fixed(Panel::left(id), cx, Margin { left: GUTTER, ..Margin::ZERO }).exact_size(width.round());
    panel.show(ui, |ui| {
        Frame::new().fill(cx.theme.card).corner_radius(CORNER_RADIUS).inner_margin(14.0).show(ui, |ui| {
            ui.set_min_size(ui.available_size());
            contents(ui, cx);
        });
    });
}

/// A phone has room for only one side panel, so the course editor takes the place of the others.
fn phone_side_panel(ui: &mut Ui, cx: &mut Cx) {
    match cx.state.visible_course_editor() {
        Some(editor) => stop_editor_panel::show(ui, cx, editor),
        None => side_panel_contents(ui, cx),
    }
}

/// The feature that has the side panel.
enum SidePanel<'a> {
    Report(&'a exhibit::Panel),
    CodeExercise(&'a ActiveExercise),
    Replay(&'a ActiveExercise),
    Mystery,
    Stop,
    Explore,
}

impl<'a> SidePanel<'a> {
    fn of(state: &'a State) -> Self {
        if let Some(report) = state.per_document.diagnosis.report() {
            Self::Report(report)
        } else if let Some(exercise) = state.code_exercise() {
            Self::CodeExercise(exercise)
        } else if let Some(exercise) = state.exercise_in_debugger() {
            Self::Replay(exercise)
        } else if state.document.setup().view.mystery {
            Self::Mystery
        } else if state.document.is_in_lesson_mode() {
            Self::Stop
        } else {
            Self::Explore
        }
    }
}

fn side_panel_contents(ui: &mut Ui, cx: &mut Cx) {
    match SidePanel::of(cx.state) {
        SidePanel::Report(report) => report_panel::show(ui, cx, report),
        SidePanel::CodeExercise(exercise) => {
            widgets::scroll_pane(ui, cx, |ui, cx| code_exercise_panel::show(ui, cx, exercise));
        }
        SidePanel::Replay(exercise) => widgets::scroll_pane(ui, cx, |ui, cx| replay_panel::show(ui, cx, exercise)),
        SidePanel::Mystery => widgets::scroll_pane(ui, cx, mystery_panel::show),
        SidePanel::Stop => stop_panel::show(ui, cx),
        SidePanel::Explore => side_panel::show(ui, cx),
    }
}
