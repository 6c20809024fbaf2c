//! Draws a canvas: fits it to its room, and paints its backdrop, cells, marks and overlays in that order.

use super::{
    answer_blank, canvas_backdrop, canvas_cell_text, canvas_cells, canvas_input,
    canvas_legend::LegendLayout,
    canvas_marks::{self, MarkPainter},
    canvas_transform::{CanvasTransform, to_dvec2},
    canvas_zoom::{self, extent, fit_to_room, follow_auto_zoom, load_state},
    object_gizmo,
};
use crate::{
    app::{
        ui_context::Cx,
        widgets::{
            TOUCH_FIELD, animation, on_screen_keyboard, symbol_hover,
            theme::{DARK, Theme},
            touch_gesture,
        },
    },
    base::{Pixel, YAxis, text},
    exhibit::{Canvas, Legend, Mark, MarkAnimation, MarkShape, Subject, Tone},
};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Sense, Ui, UiBuilder, Vec2, WidgetInfo, pos2, vec2};
use glam::DVec2;

/// The width of the ruler that numbers the rows, and the height of the one that numbers the columns.
const RULER: Vec2 = vec2(25.0, 19.0);
/// The gap between a blank and the edges of its cell.
const BLANK_MARGIN: f32 = 2.0;
/// The colour of a pixel that has not been drawn yet. It is dark in either theme, so that bright marks show on it.
const UNDRAWN_PIXEL: Color32 = Color32::from_rgb(74, 80, 96);
const ACCENT_OVER_PICTURE: Color32 = Color32::from_rgb(255, 92, 190);

/// Whether the canvas is a grid of distinct cells, and not a smooth image or a diagram.
fn is_raster(canvas: &Canvas) -> bool {
    canvas.cells.as_ref().is_some_and(|cells| !cells.smooth)
}

/// Whether the canvas's marks lie over coloured cells, and so do not take the theme's colours.
fn has_bright_marks(canvas: &Canvas) -> bool {
    is_raster(canvas) && !canvas.is_graph_paper
}

/// Whether the canvas shows the picture's own pixels, which can be picked and sketched on.
fn is_picture(canvas: &Canvas) -> bool {
    canvas.rulers && canvas.on_click.is_some()
}

fn empty_cell_color(canvas: &Canvas, theme: &Theme) -> Color32 {
    if !is_raster(canvas) {
        Color32::TRANSPARENT
    } else if canvas.is_graph_paper {
        theme.page
    } else if is_picture(canvas) {
        UNDRAWN_PIXEL
    } else {
        theme.control
    }
}

/// Draws a canvas, with its caption and legend, in `whole`, and handles the pointer on it.
pub fn show(ui: &mut Ui, cx: &mut Cx, canvas: &Canvas, whole: Rect) {
    // Above a keyboard the cells need all the room.
    let legend = if cx.state.screen.is_typing { &Legend::None } else { &canvas.legend };
    let accent = if has_bright_marks(canvas) { ACCENT_OVER_PICTURE } else { cx.theme.accent };
    let legend = LegendLayout::new(ui, cx, legend, accent, whole.width());
    if canvas.is_stretchable {
        let scales = to_dvec2(whole.size() - vec2(0.0, legend.height())) / extent(canvas.bounds);
        show(ui, cx, &canvas.stretched((scales.y / scales.x).clamp(0.5, 1.5)), whole);
        return;
    }
    // In the strip above a keyboard, a caption would leave no room for its figure.
    let shown_caption = if cx.state.screen.is_short { None } else { canvas.caption.as_ref() };
    let caption = shown_caption.map(|text| {
        ui.painter().layout(
            cx.localize(text),
            FontId::proportional(cx.theme.small_size + 1.0),
            cx.theme.ink,
            whole.width(),
        )
    });
    let caption_height = caption.as_ref().map_or(0.0, |galley| galley.size().y + 4.0);
    let mut room = Rect::from_min_max(whole.min + vec2(0.0, caption_height), whole.max - vec2(0.0, legend.height()));

    let mut state = load_state(ui, canvas);
    let scale_with_rulers = (to_dvec2(room.size() - RULER) / state.zoom.extent).min_element();
    let export_zoom = cx.state.export_zoom.filter(|zoom| zoom.extent == state.zoom.extent);
    match export_zoom {
        Some(zoom) => state.zoom = zoom,
        None if !canvas.blanks.is_empty() && cx.state.screen.has_large_fields() => {
            follow_auto_zoom(&mut state, (f64::from(TOUCH_FIELD + 2.0 * BLANK_MARGIN) / scale_with_rulers).max(1.0));
        }
        None => follow_auto_zoom(&mut state, canvas_cell_text::auto_zoom(cx, canvas, scale_with_rulers).unwrap_or(1.0)),
    }

    let has_rulers = canvas.rulers && scale_with_rulers * state.zoom.factor >= 9.0;
    // Columns are numbered along the side where row 0 is.
    let ruler_above = if has_rulers && canvas.y_axis == YAxis::Down { RULER.y } else { 0.0 };
    let ruler_below = if has_rulers && canvas.y_axis == YAxis::Up { RULER.y } else { 0.0 };
    if has_rulers {
        room = Rect::from_min_max(room.min + vec2(RULER.x, ruler_above), room.max - vec2(0.0, ruler_below));
    } else if canvas.cells.is_none() {
        room = room.shrink(4.0);
    }
    if !room.is_positive() {
        return;
    }

    let response = ui.interact(room, ui.scope_id().with("canvas"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| {
        let name = canvas.caption.as_ref().map_or(cx.title.clone(), |text| cx.localize(text));
        WidgetInfo::labeled(egui::Role::Image, true, name)
    });
    let focused_cell = focused_cell(cx, canvas);
    if focused_cell.is_some() && on_screen_keyboard::is_revealing(ui.ctx()) {
        state.focus = None;
    }
    let focus = focused_cell.or(canvas.focus);
    canvas_zoom::zoom_and_pan(ui, cx, canvas, &response, fit_to_room(canvas, room, &state), focus, &mut state);
    let transform = fit_to_room(canvas, room, &state);
    let sketch = if is_picture(canvas) { cx.state.per_document.scene_editor.drawn_vertices() } else { None };
    let has_two_fingers = touch_gesture::current(ui.ctx()).has_two_fingers();
    // An exercise's figures are not pictures of the open document, so they do not edit it.
    let hovered_handle = if sketch.is_some() || cx.state.exercise_on_screen().is_some() {
        None
    } else if has_two_fingers {
        canvas_input::orbit_with_two_fingers(ui, cx, canvas, &response, &mut state);
        None
    } else {
        canvas_input::edit_scene(ui, cx, canvas, &response, transform, &mut state)
    };

    let shown = if canvas.backdrop.is_some() { room } else { transform.rect(canvas.bounds).intersect(room) };
    // Each label keeps clear of the text that has been placed before it.
    let mut text_rects = legend.paint(ui, pos2(whole.center().x, shown.bottom() + ruler_below));
    if let Some(galley) = caption {
        let top = (shown.top() - ruler_above - caption_height).max(whole.top());
        let rect = Rect::from_min_size(pos2(whole.center().x - galley.size().x / 2.0, top), galley.size());
        ui.painter().galley(rect.min, galley, cx.theme.ink);
        text_rects.push(rect);
    }
    if let Some(backdrop) = &canvas.backdrop {
        canvas_backdrop::show(ui, backdrop, transform, room);
    }
    let mut cell_texts = Vec::new();
    if let Some(cells) = &canvas.cells {
        let area = if is_raster(canvas) { shown } else { room };
        let empty_color = empty_cell_color(canvas, &cx.theme);
        cell_texts = canvas_cells::show(ui, &cx.theme, cells, empty_color, transform, area, has_rulers);
    }
    let has_cell_texts = !cell_texts.is_empty();

    let clip = if is_raster(canvas) && (canvas.rulers || canvas.on_click.is_some()) {
        shown.expand(7.0).intersect(whole.expand(4.0))
    } else if canvas.backdrop.is_some() {
        room
    } else {
        whole.expand(4.0)
    };
    let sketch_marks =
        sketch.map(|vertices| canvas_input::sketch_polygon(cx, vertices, &response, transform)).unwrap_or_default();
    let painter = ui.painter().with_clip_rect(clip);
    for mark_painter in paint_marks(ui, cx, canvas, painter, transform, hovered_handle, &sketch_marks) {
        mark_painter.draw_labels(&mut text_rects);
    }
    canvas_cell_text::paint(ui, cx, canvas, cell_texts, &text_rects);
    show_blanks(ui, cx, canvas, transform, room);
    if canvas.caption.as_ref().is_some_and(|caption| cx.is_lit(ui, caption)) {
        symbol_hover::outline(ui.painter(), &cx.theme, shown.expand(3.0));
    }

    if response.clicked() && !has_two_fingers && cx.clicked.is_none() {
        cx.clicked = response.interact_pointer_pos().map(|pointer| transform.to_canvas(pointer));
    }
    let is_dragging = state.drag.is_some() || state.orbit.is_some();
    if !is_dragging && let Some(pointer) = response.hover_pos() {
        cx.hover(canvas_input::subjects_under_pointer(canvas, transform, pointer));
        if !has_cell_texts && let Some(readout) = cell_readout(canvas, transform.to_canvas(pointer)) {
            paint_badge(ui, &cx.theme, shown.left_bottom() + vec2(6.0, -6.0), Align2::LEFT_BOTTOM, readout);
        }
    }
    if !has_two_fingers {
        object_gizmo::show(ui, cx, canvas, &response, transform);
    }
    if state.zoom.factor > 1.0 && export_zoom.is_none() {
        cx.zoom = Some(state.zoom);
        paint_scroll_indicators(ui, &cx.theme, transform.rect(canvas.bounds), shown);
        if state.zoom.factor != state.auto_zoom {
            let label = cx.localize(&text!("canvas-zoom", zoom = format!("{:.1}", state.zoom.factor)));
            paint_badge(ui, &cx.theme, shown.right_top() + vec2(-6.0, 6.0), Align2::RIGHT_TOP, label);
        }
    }
    // This comes last, so that both clicks of the double click land on the same point of the canvas.
    canvas_zoom::fit_on_double_click(&response, &mut state);
    ui.data_mut(|data| data.insert_temp(ui.scope_id(), state));
}

/// The centre of the cell that holds the exercise's current blank, if it is on this canvas.
fn focused_cell(cx: &Cx, canvas: &Canvas) -> Option<DVec2> {
    let focused = cx.state.exercise_on_screen()?.focused_blank();
    canvas.blanks.iter().find(|&&(_, number)| number == focused).map(|(cell, _)| cell.center())
}

/// Shows all the blanks, clipped to `room`. One that was left out when it is panned away would lose the focus.
fn show_blanks(ui: &mut Ui, cx: &mut Cx, canvas: &Canvas, transform: CanvasTransform, room: Rect) {
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(room));
    ui.shrink_clip_rect(room);
    for &(cell, number) in &canvas.blanks {
        let rect = transform.rect([cell.center() - 0.5, cell.center() + 0.5]).shrink(BLANK_MARGIN);
        if rect.is_positive() {
            answer_blank::show(ui, cx, number, rect, (rect.width() * 0.2 + 6.0).min(18.0));
        }
    }
}

/// Paints the canvas's marks, the highlights of what is hovered, the handles and the sketch. Returns the painters,
/// which hold the labels that are still to be drawn.
fn paint_marks(
    ui: &Ui,
    cx: &Cx,
    canvas: &Canvas,
    painter: Painter,
    transform: CanvasTransform,
    hovered_handle: Option<usize>,
    sketch_marks: &[Mark],
) -> [MarkPainter; 2] {
    let is_raster = is_raster(canvas);
    // Labels outside the cells lie on the panel, so they keep the panel's theme.
    let mut in_margin = MarkPainter::new(painter.clone(), cx.theme, transform, cx.language);
    let mut on_canvas = MarkPainter::new(painter, cx.theme, transform, cx.language);
    if has_bright_marks(canvas) {
        // Over a picture, whatever the theme, marks are bright with a dark rim.
        let accent = ACCENT_OVER_PICTURE;
        on_canvas.theme =
            Theme { accent, ink: Color32::WHITE, min_size: cx.theme.min_size, shows_slip: cx.theme.shows_slip, ..DARK };
        on_canvas.is_over_picture = true;
    }
    on_canvas.has_halo = (canvas.cells.is_some() || canvas.backdrop.is_some()) && !is_raster;

    let is_outside_cells = |at| canvas.cells.as_ref().is_some_and(|cells| cells.size.pixel_at(at).is_none());
    for mark in &canvas.marks {
        let is_in_margin = is_raster && matches!(mark.shape, MarkShape::Label(at) if is_outside_cells(at));
        let painter = if is_in_margin { &mut in_margin } else { &mut on_canvas };
        let is_hovered = mark.subject.is_some_and(|subject| cx.hovered().contains(&subject))
            || mark.label.as_ref().is_some_and(|label| cx.is_lit(ui, label) && !names_polygon(mark));
        if matches!(mark.animation, MarkAnimation::Still) {
            painter.draw(mark, is_hovered);
        } else if let Some(mark) = canvas_marks::animated(mark, animation::step_progress(ui, cx)) {
            painter.draw(&mark, is_hovered);
        }
    }
    for &subject in cx.hovered() {
        for mark in canvas.highlight.iter().flat_map(|highlight| highlight(subject)) {
            on_canvas.draw(&mark, false);
        }
        if let Some(at) = canvas.locate.as_ref().and_then(|locate| locate(subject)) {
            let marker = if is_raster && canvas.rulers {
                Mark::pixel(Pixel::new(at.x as u32, at.y as u32), Tone::Ink).weight(0.8)
            } else {
                Mark::dot(at, Tone::Accent)
            };
            on_canvas.draw(&marker, false);
        }
    }
    for (i, handle) in canvas.handles.iter().enumerate() {
        on_canvas.draw_handle(handle, hovered_handle == Some(i));
    }
    for mark in sketch_marks {
        on_canvas.draw(mark, false);
    }
    [in_margin, on_canvas]
}

/// A polygon called A or C is not the symbol A or C.
fn names_polygon(mark: &Mark) -> bool {
    matches!(mark.subject, Some(Subject::Polygon(_) | Subject::Edge(..)))
}

/// Returns the coordinates and the text of the cell at a point, on one line.
fn cell_readout(canvas: &Canvas, point: DVec2) -> Option<String> {
    let cells = canvas.cells.as_ref()?;
    let cell = cells.size.pixel_at(point)?;
    let text = cells.text.as_ref()?(cell);
    Some(format!("({}, {})   {}", cell.x, cell.y, text.replace('\n', "  ")))
}

/// Paints bars along the edges of what is `shown`, to say which part of the `whole` it is.
fn paint_scroll_indicators(ui: &Ui, theme: &Theme, whole: Rect, shown: Rect) {
    let part = egui::emath::RectTransform::from_to(whole, shown).transform_rect(shown);
    if part.width() < shown.width() - 1.0 {
        ui.painter().hline(part.x_range(), shown.bottom() - 1.5, (3.0, theme.accent));
    }
    if part.height() < shown.height() - 1.0 {
        ui.painter().vline(shown.right() - 1.5, part.y_range(), (3.0, theme.accent));
    }
}

fn paint_badge(ui: &Ui, theme: &Theme, at: Pos2, align: Align2, text: String) {
    let galley = ui.painter().layout_no_wrap(text, FontId::proportional(theme.small_size), theme.ink);
    let rect = align.anchor_size(at, galley.size() + vec2(10.0, 4.0));
    ui.painter().rect_filled(rect, 5.0, theme.card.gamma_multiply(0.92));
    ui.painter().galley(rect.min + vec2(5.0, 2.0), galley, theme.ink);
}
