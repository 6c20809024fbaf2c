//! The small parts that panes are made of.

pub mod animation;
pub mod fonts;
pub mod markdown_parser;
pub mod math;
pub mod theme;

use super::{action::Action, cx::Cx};
use crate::{
    base::{MessageId, Problem, id},
    teaching::{lesson::Lesson, progress::AnswerOutcome},
};
use egui::{
    Button, Color32, Frame, Painter, Pos2, Response, RichText, Role, Sense, Shape, Stroke, Ui, WidgetInfo, vec2,
};
use theme::{LABEL_SIZE, Theme, bold};

pub const CORNER_RADIUS: f32 = 10.0;
/// The radius of a slider's knob.
pub const KNOB_RADIUS: f32 = 7.2;

/// The least side of what a finger is to press.
pub const TOUCH_TARGET: f32 = 36.0;

/// Whether the screen is a phone's, or a tablet's that is held upright.
pub fn is_phone_layout(context: &egui::Context) -> bool {
    let size = context.content_rect().size();
    size.x < 700.0 || size.x < 900.0 && size.y > 1.2 * size.x
}

/// The height of something to press, which is `usual` for a mouse.
pub fn target_size(ui: &Ui, usual: f32) -> f32 {
    if ui.ctx().global_style().spacing.interact_size.y >= TOUCH_TARGET { TOUCH_TARGET } else { usual }
}

/// How many of `count` things go in each column, where columns are at least this wide.
pub fn per_column(ui: &Ui, count: usize, width: f32) -> usize {
    count.div_ceil(((ui.available_width() / width) as usize).max(1)).max(1)
}

/// A picture on a button. They are drawn, so that they are sharp at any size and need no font.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    First,
    Back,
    Play,
    Pause,
    Forward,
    Last,
    Up,
    Down,
    Undo,
    Redo,
    Theme,
    Help,
    More,
    Close,
    Search,
    Move,
    Rotate,
    Scale,
    Copy,
    Trash,
    Pen,
    Notes,
    Qr,
}

impl Icon {
    pub fn paint(self, painter: &Painter, center: Pos2, color: Color32) {
        let is_mirrored = matches!(self, Self::First | Self::Back | Self::Redo);
        let at = |&(x, y): &(f32, f32)| {
            center + vec2(if is_mirrored { -x } else { x }, if self == Self::Up { -y } else { y })
        };
        let stroke = Stroke::new(1.8, color);
        let line = |points: &[(f32, f32)]| _ = painter.add(Shape::line(points.iter().map(at).collect(), stroke));
        let fill = |points: &[(f32, f32)]| {
            _ = painter.add(Shape::convex_polygon(points.iter().map(at).collect(), color, Stroke::NONE))
        };
        let arc = |x: f32, y: f32, radius: f32, degrees: std::ops::RangeInclusive<i16>| -> Vec<(f32, f32)> {
            degrees
                .step_by(15)
                .map(|degrees| f32::from(degrees).to_radians().sin_cos())
                .map(|(sin, cos)| (x + radius * cos, y + radius * sin))
                .collect()
        };
        match self {
            Self::Back | Self::Forward => line(&[(-2.5, -5.5), (3.0, 0.0), (-2.5, 5.5)]),
            Self::First | Self::Last => {
                line(&[(-4.5, -5.5), (1.0, 0.0), (-4.5, 5.5)]);
                line(&[(4.5, -6.0), (4.5, 6.0)]);
            }
            Self::Up | Self::Down => line(&[(-4.5, -2.0), (0.0, 2.5), (4.5, -2.0)]),
            Self::Play => fill(&[(-4.0, -6.5), (7.0, 0.0), (-4.0, 6.5)]),
            Self::Pause => {
                [-5.0, 1.5].into_iter().for_each(|x| fill(&[(x, -6.0), (x + 3.5, -6.0), (x + 3.5, 6.0), (x, 6.0)]))
            }
            Self::Undo | Self::Redo => {
                line(&[vec![(-6.0, -2.5)], arc(2.0, 1.75, 4.25, -90..=90), vec![(-2.0, 6.0)]].concat());
                line(&[(-2.5, -6.0), (-6.0, -2.5), (-2.5, 1.0)]);
            }
            Self::Theme => {
                painter.circle_stroke(center, 6.5, Stroke::new(1.5, color));
                fill(&arc(0.0, 0.0, 6.5, -90..=90));
            }
            Self::Help => _ = painter.text(center, egui::Align2::CENTER_CENTER, "?", bold(17.0), color),
            Self::More => {
                [-5.0, 0.0, 5.0].into_iter().for_each(|x| _ = painter.circle_filled(at(&(x, 0.0)), 1.5, color))
            }
            Self::Close => [-4.5, 4.5].into_iter().for_each(|x| line(&[(x, -4.5), (-x, 4.5)])),
            Self::Move => {
                for (x, y) in [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)] {
                    line(&[(0.0, 0.0), (5.0 * x, 5.0 * y)]);
                    fill(&[
                        (8.5 * x, 8.5 * y),
                        (4.5 * x - 3.0 * y, 4.5 * y + 3.0 * x),
                        (4.5 * x + 3.0 * y, 4.5 * y - 3.0 * x),
                    ]);
                }
            }
            Self::Rotate => {
                line(&arc(0.0, 0.0, 5.8, 30..=315));
                fill(&[(7.2, -6.8), (7.2, -0.8), (1.2, -1.4)]);
            }
            Self::Scale => {
                line(&[(-5.0, -5.0), (5.0, 5.0)]);
                [-5.2, 5.2].into_iter().for_each(|end| line(&[(end, 0.0), (end, end), (0.0, end)]));
            }
            Self::Copy => {
                line(&[(-2.0, -2.0), (6.0, -2.0), (6.0, 6.0), (-2.0, 6.0), (-2.0, -2.8)]);
                line(&[(-5.5, 3.0), (-5.5, -5.5), (3.0, -5.5)]);
            }
            Self::Trash => {
                line(&[(-6.0, -4.0), (6.0, -4.0)]);
                line(&[(-2.2, -6.4), (2.2, -6.4)]);
                line(&[(-4.4, -4.0), (-3.6, 6.4), (3.6, 6.4), (4.4, -4.0)]);
            }
            Self::Pen => line(&[(-6.0, 6.0), (-5.0, 2.0), (3.5, -6.5), (6.5, -3.5), (-2.0, 5.0), (-6.0, 6.0)]),
            Self::Notes => {
                [(-4.5, 6.0), (0.0, 6.0), (4.5, 1.0)].into_iter().for_each(|(y, end)| line(&[(-6.0, y), (end, y)]))
            }
            Self::Qr => {
                for (x, y) in [(-6.0, -6.0), (1.5, -6.0), (-6.0, 1.5)] {
                    line(&[(x, y), (x + 4.5, y), (x + 4.5, y + 4.5), (x, y + 4.5), (x, y - 0.9)]);
                }
                fill(&[(2.0, 2.0), (6.0, 2.0), (6.0, 6.0), (2.0, 6.0)]);
            }
            Self::Search => {
                painter.circle_stroke(at(&(-1.0, -1.0)), 4.5, Stroke::new(1.6, color));
                line(&[(2.4, 2.4), (6.0, 6.0)]);
            }
        }
    }
}

/// A button with only an icon. The message `key` is its tooltip, and its name for screen readers.
pub fn icon_button(ui: &mut Ui, cx: &Cx, icon: Icon, key: MessageId, enabled: bool) -> Response {
    let (theme, name) = (cx.theme, cx.word(key));
    let (rect, response) = ui.allocate_exact_size(
        egui::Vec2::splat(target_size(ui, 28.0)),
        if enabled { Sense::click() } else { Sense::hover() },
    );
    response.widget_info(|| WidgetInfo::labeled(Role::Button, enabled, &name));
    let is_main = matches!(icon, Icon::Play | Icon::Pause);
    if is_main {
        ui.painter().circle_filled(rect.center(), if response.hovered() { 15.5 } else { 14.5 }, theme.accent);
    } else if enabled && response.hovered() {
        ui.painter().rect_filled(rect, 6.0, theme.control);
    }
    focus_ring(ui, &theme, &response);
    icon.paint(
        ui.painter(),
        rect.center(),
        if is_main {
            theme.card
        } else if enabled {
            theme.ink
        } else {
            theme.border
        },
    );
    response.on_hover_text(name)
}

pub fn focus_ring(ui: &Ui, theme: &Theme, response: &Response) {
    if response.has_focus() {
        ui.painter().rect_stroke(response.rect, 6.0, (1.5, theme.accent), egui::StrokeKind::Outside);
    }
}

/// The one button that a pane most wants pressed.
pub fn primary_button(ui: &mut Ui, cx: &Cx, key: MessageId) -> Response {
    ui.add(
        Button::new(RichText::new(cx.word(key)).font(bold(LABEL_SIZE)).color(cx.theme.card))
            .fill(cx.theme.accent)
            .min_size(vec2(0.0, target_size(ui, 28.0))),
    )
}

/// The width that [`segments`] takes.
pub fn segmented_control_width(ui: &Ui, options: &[String]) -> f32 {
    options
        .iter()
        .map(|words| {
            ui.painter().layout_no_wrap(words.clone(), egui::FontId::proportional(LABEL_SIZE), Color32::WHITE).size().x
                + 18.0
        })
        .sum::<f32>()
        + 4.0
}

/// A row of options of which one is chosen. Gives the one that was clicked.
pub fn segmented_control(ui: &mut Ui, theme: &Theme, options: &[String], chosen: Option<usize>) -> Option<usize> {
    let (whole, outer) =
        ui.allocate_exact_size(vec2(segmented_control_width(ui, options), target_size(ui, 27.0)), Sense::hover());
    ui.painter().rect_filled(whole, 7.0, theme.control);
    let (mut left, mut clicked) = (whole.left() + 2.0, None);
    for (i, words) in options.iter().enumerate() {
        let is_chosen = chosen == Some(i);
        let galley =
            ui.painter().layout_no_wrap(words.clone(), egui::FontId::proportional(LABEL_SIZE), Color32::PLACEHOLDER);
        let rect = egui::Rect::from_min_size(
            egui::pos2(left, whole.top() + 2.0),
            vec2(galley.size().x + 18.0, whole.height() - 4.0),
        );
        let response = ui.interact(rect, outer.id.with(i), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::RadioButton, ui.is_enabled(), is_chosen, words));
        if is_chosen {
            ui.painter().rect(
                rect,
                5.5,
                if theme.dark { theme.border } else { theme.card },
                (1.0, theme.border),
                egui::StrokeKind::Inside,
            );
        }
        focus_ring(ui, theme, &response);
        let ink = if is_chosen {
            theme.accent
        } else if response.hovered() {
            theme.ink
        } else {
            theme.muted
        };
        ui.painter().galley(rect.center() - galley.size() / 2.0, galley, ink);
        (left, clicked) = (rect.right(), clicked.or(response.clicked().then_some(i)));
    }
    clicked
}

/// A small heading.
pub fn caption(ui: &mut Ui, cx: &Cx, words: impl Into<String>) -> Response {
    ui.label(RichText::new(words).font(bold(cx.theme.small_size)).color(cx.theme.muted))
}

/// A quiet line of explanation.
pub fn hint(ui: &mut Ui, cx: &Cx, words: impl Into<String>) {
    ui.label(RichText::new(words).size(cx.theme.small_size + 0.5).color(cx.theme.muted));
}

/// A box tinted with `color`.
pub fn tinted_frame(theme: &Theme, color: Color32) -> Frame {
    Frame::new().fill(theme.tint(color)).corner_radius(8.0).inner_margin(egui::Margin::symmetric(10, 8))
}

/// The range of a slider.
#[derive(Clone, Copy)]
pub struct SliderRange {
    pub min: f64,
    pub max: f64,
    pub logarithmic: bool,
    pub integer: bool,
}

impl SliderRange {
    pub fn linear(min: f64, max: f64) -> Self {
        Self { min, max, logarithmic: false, integer: false }
    }

    /// A slider across all the room that is left. egui works it, and it is painted here.
    pub fn slider(self, ui: &mut Ui, theme: &Theme, value: &mut f64, color: Color32) -> Response {
        let fine = if self.logarithmic { self.min < 0.01 } else { self.max - self.min < 0.6 };
        let slider = egui::Slider::new(value, self.min..=self.max)
            .logarithmic(self.logarithmic)
            .clamping(egui::SliderClamping::Edits);
        let slider = if self.integer { slider.integer() } else { slider.max_decimals(if fine { 4 } else { 2 }) };
        let unseen = ui.scope(|ui| {
            (ui.spacing_mut().slider_width, ui.spacing_mut().interact_size.y) =
                (ui.available_width(), target_size(ui, 18.0).min(30.0));
            ui.set_opacity(0.0);
            // A tap that begins and ends within one slow frame is a click, and never a drag.
            ui.add(slider.show_value(false)).interact(Sense::click())
        });
        let (response, along) = (unseen.inner, |value: f64| {
            if self.logarithmic { value.max(self.min).max(f64::from(u8::from(self.integer))).ln() } else { value }
        });
        paint_slider(
            ui,
            theme,
            &response,
            (along(*value) - along(self.min)) / (along(self.max) - along(self.min)),
            1.0,
            color,
        );
        response
    }
}

/// Paints a rail with its knob at `share` of the way along; `known` is the share that the knob can reach.
pub fn paint_slider(ui: &Ui, theme: &Theme, response: &Response, share: f64, known: f64, color: Color32) {
    let knob = KNOB_RADIUS.max(target_size(ui, 18.0).min(30.0) * 0.4);
    let rail = egui::Rect::from_center_size(response.rect.center(), vec2(response.rect.width() - 2.0 * knob, 4.0));
    let x_of = |share: f64| rail.left() + rail.width() * share.clamp(0.0, 1.0) as f32;
    for (share, color) in [(1.0, theme.control), (known, theme.border), (share, color)] {
        ui.painter().rect_filled(rail.with_max_x(x_of(share)), 2.0, color);
    }
    let radius = if response.hovered() || response.dragged() { knob } else { knob - 1.0 };
    ui.painter().circle(egui::pos2(x_of(share), rail.center().y), radius, theme.card, (2.0, color));
    focus_ring(ui, theme, response);
}

/// A box that is empty when off and filled when on, so that the back of a hall can tell which.
pub fn checkbox(ui: &mut Ui, theme: &Theme, on: &mut bool, words: &str) -> Response {
    let (fill, rim) = if *on { (theme.accent, theme.accent) } else { (theme.card, theme.muted) };
    let scope = ui.scope(|ui| {
        let widgets = &mut ui.visuals_mut().widgets;
        for (look, rim) in
            [(&mut widgets.inactive, rim), (&mut widgets.hovered, theme.ink), (&mut widgets.active, theme.ink)]
        {
            (look.bg_fill, look.bg_stroke, look.fg_stroke) =
                (fill, Stroke::new(1.5, rim), Stroke::new(2.0, theme.card));
            look.corner_radius = 4.into();
        }
        ui.checkbox(on, RichText::new(words).color(theme.ink))
    });
    scope.inner
}

/// A line to type in, which has the keyboard unless something else has taken it. Says whether Enter was pressed in it.
pub fn text_field(ui: &mut Ui, typed: &mut String, hint: String) -> bool {
    let response =
        ui.add(egui::TextEdit::singleline(typed).hint_text(&hint).desired_width(f32::INFINITY).margin(vec2(8.0, 6.0)));
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(hint));
    let entered = response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    // On a phone, the keyboard would cover what is on offer.
    if !entered && !is_phone_layout(ui.ctx()) {
        offer_focus(ui, &response);
    }
    entered
}

/// Gives a widget the keyboard, unless something else has it or a dialog covers it.
pub fn offer_focus(ui: &Ui, response: &Response) {
    if ui.memory(|memory| memory.focused().is_none() && memory.allows_interaction(ui.layer_id())) {
        response.request_focus();
    }
}

/// Copies some words when `button` is clicked, and says so until the pointer has left it.
pub fn copy_on_click(ui: &mut Ui, cx: &mut Cx, button: &Response, words: impl FnOnce() -> Result<String, Problem>) {
    let id = button.id.with("copied");
    if button.clicked() {
        match words() {
            Ok(words) => ui.ctx().copy_text(words),
            Err(problem) => return cx.act(Action::ShowProblem(problem)),
        }
    }
    let was_copied = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let is_copied = button.clicked() || was_copied && (button.hovered() || button.has_focus());
    ui.data_mut(|data| data.insert_temp(id, is_copied));
    if is_copied {
        egui::Tooltip::for_widget(button)
            .show(|ui| ui.colored_label(cx.theme.answer_color(true), cx.word(id!("share.copied"))));
    }
}

/// Scrolls a pane whose scroll bar runs in the card's margin, clear of the text.
pub fn scroll_pane(ui: &mut Ui, cx: &mut Cx, pane: impl FnOnce(&mut Ui, &mut Cx)) {
    const MARGIN: f32 = 11.0;
    let room = ui.available_rect_before_wrap();
    let mut wider = ui.new_child(
        egui::UiBuilder::new().max_rect(room.with_max_x(room.right() + MARGIN)).layout(egui::Layout::default()),
    );
    wider.spacing_mut().scroll =
        egui::style::ScrollStyle { dormant_handle_opacity: 0.35, ..egui::style::ScrollStyle::floating() };
    egui::ScrollArea::vertical().id_salt(cx.state.document.epoch).auto_shrink(false).show(&mut wider, |ui| {
        ui.set_max_width(room.width());
        pane(ui, cx);
    });
}

/// A tick, or a cross.
pub fn paint_tick_or_cross(ui: &Ui, center: Pos2, radius: f32, is_right: bool, color: Color32) {
    let strokes: &[&[[f32; 2]]] = if is_right {
        &[&[[-1.0, 0.0], [-0.3, 0.75], [1.0, -0.8]]]
    } else {
        &[&[[-0.8, -0.8], [0.8, 0.8]], &[[-0.8, 0.8], [0.8, -0.8]]]
    };
    for points in strokes {
        ui.painter().line(points.iter().map(|&[x, y]| center + vec2(x, y) * radius).collect(), (1.8, color));
    }
}

/// How far a stop has got: a ring until it is seen, then a dot, then a tick or a cross for its question.
pub fn stop_dot(ui: &Ui, cx: &Cx, center: Pos2, lesson: &Lesson, stop: usize, is_current: bool) {
    let (theme, painter) = (&cx.theme, ui.painter());
    let record = cx.state.progress.record(lesson, stop).filter(|_| !cx.state.preferences.presenting);
    match record.map(|record| record.outcome.map(|outcome| outcome == AnswerOutcome::Right)) {
        _ if is_current => _ = painter.circle_filled(center, 4.5, theme.accent),
        None => _ = painter.circle_stroke(center, 2.7, (1.0, theme.muted.gamma_multiply(0.6))),
        Some(None) => _ = painter.circle_filled(center, 3.2, theme.muted),
        Some(Some(is_right)) => paint_tick_or_cross(ui, center, 4.0, is_right, theme.answer_color(is_right)),
    }
}

/// Close rows that scroll within a fixed height.
pub fn scroll_list(ui: &mut Ui, name: impl egui::AsIdSalt, height: f32, rows: impl FnOnce(&mut Ui)) {
    egui::ScrollArea::vertical().id_salt(name).max_height(height).min_scrolled_height(height).auto_shrink(false).show(
        ui,
        |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.with_layout(egui::Layout::top_down(egui::Align::Min), rows);
        },
    );
}
