//! A canvas: fitting, zoom and pan, and what the pointer does on it.

use super::{
    canvas_backdrop, canvas_cell_text, canvas_cells, canvas_legend, canvas_marks,
    canvas_marks::MarkPainter,
    canvas_transform::{CanvasTransform, to_dvec2},
    object_gizmo,
};
use crate::{
    app::{
        action::Action,
        cx::Cx,
        state::Zoom,
        widgets,
        widgets::{
            animation,
            theme::{DARK, Theme},
        },
    },
    base::{YAxis, number, text},
    engine::setup::typed_vertices,
    exhibit::{Canvas, Edit, Mark, MarkAnimation, Subject, Tone},
};
use egui::{
    Align2, Color32, CursorIcon, FontId, Key, PointerButton, Pos2, Rect, Response, Sense, Ui, Vec2, WidgetInfo, pos2,
    vec2,
};
use glam::{DVec2, DVec3};

const RULER: Vec2 = vec2(25.0, 19.0);
const GRAB_RADIUS: f32 = 13.0;
/// A pixel that has nothing in it yet: dark in either theme, so that bright marks show on it.
const UNDRAWN_PIXEL: Color32 = Color32::from_rgb(74, 80, 96);

/// What is remembered of one canvas between frames.
#[derive(Clone, Default)]
struct CanvasState {
    zoom: Zoom,
    /// The zoom that it was given for its numbers' sake. It follows the room until the user zooms.
    auto_zoom: f64,
    focus: Option<DVec2>,
    /// What was last in view. It stays so while a handle is held, or the handle would slip from under the pointer.
    bounds: [DVec2; 2],
    /// The handle being dragged, and the orbit so far, each with the function from when the drag began.
    drag: Option<crate::exhibit::canvas::Callback<DVec2, Vec<Edit>>>,
    orbit: Option<(crate::exhibit::canvas::Callback<DVec2, Vec<Edit>>, DVec2)>,
}

pub fn show(ui: &mut Ui, cx: &mut Cx, canvas: &Canvas, whole: Rect) {
    let extent_of = |[low, high]: [DVec2; 2]| (high - low).max(DVec2::splat(1e-12));
    let legend = canvas_legend::LegendLayout::new(ui, cx, &canvas.legend, whole.width());
    let below = legend.height();
    if canvas.is_stretchable {
        let room = to_dvec2(whole.size() - vec2(0.0, below)) / extent_of(canvas.bounds);
        return show(ui, cx, &canvas.stretched((room.y / room.x).clamp(0.5, 1.5)), whole);
    }
    let caption = canvas.caption.as_ref().map(|words| {
        ui.painter().layout(cx.say(words), FontId::proportional(cx.theme.small_size + 1.0), cx.theme.ink, whole.width())
    });
    let above = caption.as_ref().map_or(0.0, |galley| galley.size().y + 4.0);

    let mut room = Rect::from_min_max(whole.min + vec2(0.0, above), whole.max - vec2(0.0, below));
    let last: CanvasState = ui.data(|data| data.get_temp(ui.scope_id())).unwrap_or_default();
    let bounds = if last.drag.is_some() { last.bounds } else { canvas.bounds };
    let extent = extent_of(bounds);
    let mut memory = CanvasState { bounds, ..if last.zoom.extent == extent { last } else { CanvasState::default() } };
    let imposed = cx.state.export_zoom.filter(|zoom| zoom.extent == extent);
    memory.zoom = imposed.unwrap_or(Zoom { extent, factor: memory.zoom.factor.max(1.0), ..memory.zoom });
    let close_up =
        canvas_cell_text::auto_zoom(cx, canvas, (to_dvec2(room.size() - RULER) / extent).min_element()).unwrap_or(1.0);
    if imposed.is_none() && memory.zoom.factor == memory.auto_zoom.max(1.0) {
        memory.focus = memory.focus.filter(|_| memory.auto_zoom == close_up);
        (memory.zoom.factor, memory.auto_zoom) = (close_up, close_up);
    }
    let ruled = canvas.rulers && (to_dvec2(room.size() - RULER) / extent).min_element() * memory.zoom.factor >= 9.0;
    // Columns are numbered along the side where row 0 is.
    let ruler = if ruled { RULER.y } else { 0.0 };
    let [over, under] = if canvas.y_axis == YAxis::Up { [0.0, ruler] } else { [ruler, 0.0] };
    if ruled {
        room = Rect::from_min_max(room.min + vec2(RULER.x, over), room.max - vec2(0.0, under));
    } else if canvas.cells.is_none() {
        room = room.shrink(4.0);
    }
    if !room.is_positive() {
        return;
    }
    let snug = (to_dvec2(room.size()) / extent).min_element();
    let fit_of = |memory: &CanvasState| {
        let fit = CanvasTransform {
            origin: to_dvec2(room.center().to_vec2()),
            scale: snug * memory.zoom.factor,
            y_axis: canvas.y_axis,
        };
        CanvasTransform { origin: fit.origin - (bounds[0] + extent / 2.0 + memory.zoom.pan) * fit.axis_scales(), ..fit }
    };
    // An exercise on a phone is one long page, which a drag must scroll.
    let is_on_a_page = cx.state.is_phone_layout && cx.state.exercise_on_screen().is_some();
    let response = ui.interact(
        room,
        ui.scope_id().with("canvas"),
        if is_on_a_page { Sense::CLICK } else { Sense::CLICK | Sense::DRAG },
    );
    response.widget_info(|| {
        WidgetInfo::labeled(
            egui::Role::Image,
            true,
            canvas.caption.as_ref().map_or(cx.title.clone(), |words| cx.say(words)),
        )
    });
    navigate(ui, canvas, &response, fit_of(&memory), &mut memory);
    let fit = fit_of(&memory);
    let sketch = cx.state.sketch.as_ref().filter(|_| canvas.rulers && canvas.on_click.is_some());
    let grip = if sketch.is_some() || ui.input(|input| input.multi_touch().is_some()) {
        None
    } else {
        manipulate(ui, cx, canvas, &response, fit, &mut memory)
    };

    let shown = if canvas.backdrop.is_some() { room } else { fit.rect(canvas.bounds).intersect(room) };
    if let Some(galley) = caption {
        let top = shown.top() - over - above;
        ui.painter().galley(pos2(whole.center().x - galley.size().x / 2.0, top.max(whole.top())), galley, cx.theme.ink);
    }
    legend.paint(ui, pos2(whole.center().x, shown.bottom() + under));
    canvas.backdrop.iter().for_each(|paint| canvas_backdrop::show(ui, paint, fit, room));
    let is_raster = canvas.cells.as_ref().is_some_and(|cells| !cells.smooth);
    let is_picture = canvas.rulers && canvas.on_click.is_some();
    let blank = if !is_raster {
        Color32::TRANSPARENT
    } else if canvas.is_graph_paper {
        cx.theme.page
    } else if is_picture {
        UNDRAWN_PIXEL
    } else {
        cx.theme.control
    };
    let window = if is_raster { shown } else { room };
    let numbers = canvas
        .cells
        .as_ref()
        .map(|grid| canvas_cells::show(ui, &cx.theme, grid, blank, fit, window, ruled))
        .unwrap_or_default();
    let numbered = !numbers.is_empty();
    let is_over_picture = is_raster && !canvas.is_graph_paper;
    // Over a picture, whatever the theme, marks are bright with a dark rim.
    let theme = if is_over_picture {
        Theme { accent: Color32::from_rgb(255, 92, 190), ink: Color32::WHITE, min_size: cx.theme.min_size, ..DARK }
    } else {
        cx.theme
    };
    let clip = if is_raster && (canvas.rulers || canvas.on_click.is_some()) {
        shown.expand(7.0).intersect(whole.expand(4.0))
    } else if canvas.backdrop.is_some() {
        room
    } else {
        whole.expand(4.0)
    };
    let mut pen = MarkPainter::new(ui.painter().with_clip_rect(clip), theme, fit, is_over_picture, cx.language);
    // Over a scene's own colours, a line is set off by a rim in the panel's.
    pen.has_halo = (canvas.cells.is_some() || canvas.backdrop.is_some()) && !is_raster;
    let mut margin = MarkPainter::new(ui.painter().with_clip_rect(clip), cx.theme, fit, false, cx.language);
    let is_off_cells = |at| canvas.cells.as_ref().is_some_and(|grid| grid.size.pixel_at(at).is_none());
    for mark in &canvas.marks {
        let in_margin = is_raster && matches!(mark.shape, crate::exhibit::MarkShape::Label(at) if is_off_cells(at));
        let pen = if in_margin { &mut margin } else { &mut pen };
        let is_lit = mark.subject.is_some_and(|subject| cx.hovered().contains(&subject));
        match mark.animation {
            MarkAnimation::Still => pen.draw(mark, is_lit),
            _ => canvas_marks::animated(mark, animation::step_progress(ui, cx))
                .iter()
                .for_each(|mark| pen.draw(mark, is_lit)),
        }
    }
    for &subject in cx.hovered() {
        canvas.highlight.iter().flat_map(|highlight| highlight(subject)).for_each(|mark| pen.draw(&mark, false));
        let square = |at: DVec2| {
            if is_raster && canvas.rulers {
                Mark::pixel(crate::base::Pixel::new(at.x as u32, at.y as u32), Tone::Ink).weight(0.8)
            } else {
                Mark::dot(at, Tone::Accent)
            }
        };
        canvas.locate.iter().filter_map(|locate| locate(subject)).for_each(|at| pen.draw(&square(at), false));
    }

    for (i, handle) in canvas.handles.iter().enumerate() {
        pen.handle(handle, grip == Some(i));
    }
    sketch
        .into_iter()
        .flat_map(|corners| sketch_polygon(cx, corners, &response, fit))
        .for_each(|mark| pen.draw(&mark, false));
    let mut labels = Vec::new();
    margin.draw_labels(&mut labels);
    pen.draw_labels(&mut labels);
    canvas_cell_text::paint(ui, cx, canvas, numbers, &labels);
    for &(cell, number) in &canvas.blanks {
        let rect = fit.rect([cell.center() - 0.5, cell.center() + 0.5]).shrink(2.0);
        if room.expand(1.0).contains_rect(rect) {
            super::answer_blank::show(ui, cx, number, rect, (rect.width() * 0.2 + 6.0).min(18.0));
        }
    }
    cx.clicked = cx
        .clicked
        .or(response.interact_pointer_pos().filter(|_| response.clicked()).map(|pointer| fit.to_canvas(pointer)));

    if let Some(pointer) = response.hover_pos().filter(|_| memory.drag.is_none() && memory.orbit.is_none()) {
        let marked: Option<Subject> = subject_under_pointer(canvas, fit, pointer);
        cx.hover(
            marked.into_iter().chain(canvas.subjects_at.iter().flat_map(|subjects| subjects(fit.to_canvas(pointer)))),
        );
        let reading = canvas.cells.as_ref().filter(|_| !numbered).and_then(|grid| {
            let cell = grid.size.pixel_at(fit.to_canvas(pointer))?;
            Some(format!("({}, {})   {}", cell.x, cell.y, (grid.text.as_ref()?)(cell).replace('\n', "  ")))
        });
        if let Some(reading) = reading {
            badge(ui, &cx.theme, shown.left_bottom() + vec2(6.0, -6.0), Align2::LEFT_BOTTOM, reading);
        }
    }
    object_gizmo::show(ui, cx, canvas, &response, fit);
    if memory.zoom.factor > 1.0 && imposed.is_none() {
        cx.zoom = Some(memory.zoom);
        paint_scroll_indicators(ui, &cx.theme, fit.rect(canvas.bounds), shown);
        if memory.zoom.factor != memory.auto_zoom {
            let words = cx.say(&text!("canvas-zoom", zoom = format!("{:.1}", memory.zoom.factor)));
            badge(ui, &cx.theme, shown.right_top() + vec2(-6.0, 6.0), Align2::RIGHT_TOP, words);
        }
    }
    ui.data_mut(|data| data.insert_temp(ui.scope_id(), memory));
}

/// Takes clicks as the corners of a new polygon, and gives the marks that show it so far.
fn sketch_polygon(cx: &mut Cx, corners: &[DVec2], response: &Response, fit: CanvasTransform) -> Vec<Mark> {
    let scene = cx.state.snapshot.scene.clone();
    let snapped = |pointer| Some(typed_vertices::snap_to_grid(scene.as_ref()?, fit.to_canvas(pointer)));
    let pointer = response.clone().on_hover_cursor(CursorIcon::Crosshair).hover_pos();
    if let Some(pointer) = pointer.filter(|_| response.clicked()) {
        let closes = corners.len() > 2 && fit.to_screen(corners[0]).distance(pointer) < GRAB_RADIUS;
        cx.actions.extend(if closes { Some(Action::CloseSketch) } else { snapped(pointer).map(Action::Corner) });
    }
    let next = pointer.and_then(snapped);
    let outline = corners.iter().copied().chain(next).collect();
    let named = next.zip(scene).map(|(at, scene)| {
        let written = scene.conventions.user_point(at).to_array().map(number::short);
        Mark::dot(at, Tone::Accent).label(number::Tuple(written.into()))
    });
    let dots = corners.iter().map(|&corner| Mark::dot(corner, Tone::Accent));
    dots.chain(named).chain([Mark::new(crate::exhibit::MarkShape::Outline(outline), Tone::Accent).dashed()]).collect()
}

/// The subject of the nearest mark under the pointer.
fn subject_under_pointer(canvas: &Canvas, fit: CanvasTransform, pointer: Pos2) -> Option<Subject> {
    let near = canvas.marks.iter().filter_map(|mark| Some((mark.subject?, canvas_marks::distance(mark, fit, pointer))));
    near.filter(|(_, distance)| *distance < 6.0).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(subject, _)| subject)
}

fn is_panning(ui: &Ui, canvas: &Canvas, response: &Response) -> bool {
    let plain = canvas.on_click.is_none() && canvas.on_orbit.is_none() || ui.input(|input| input.modifiers.shift);
    response.dragged_by(PointerButton::Middle) || plain && response.dragged_by(PointerButton::Primary)
}

/// Zooms with the wheel, pans, and keeps the focus in sight.
fn navigate(ui: &Ui, canvas: &Canvas, response: &Response, fit: CanvasTransform, memory: &mut CanvasState) {
    let (center, before) = (fit.to_canvas(response.rect.center()), memory.zoom.factor);
    if let Some(pointer) = response.hover_pos() {
        let factor =
            ui.input_mut(|input| (std::mem::take(&mut input.smooth_scroll_delta).y * 0.005).exp() * input.zoom_delta());
        let most = if canvas.cells.is_some() {
            (memory.zoom.factor * 160.0 / fit.scale).clamp(1.0, 2000.0)
        } else if canvas.backdrop.is_some() {
            12.0
        } else {
            40.0
        };
        let zoom = (memory.zoom.factor * f64::from(factor)).clamp(1.0, most.max(memory.zoom.factor));
        memory.zoom.pan += (fit.to_canvas(pointer) - center) * (1.0 - memory.zoom.factor / zoom);
        memory.zoom.factor = if response.double_clicked() { 1.0 } else { zoom };
    }
    if let Some(fingers) = ui.input(|input| input.multi_touch()).filter(|it| response.rect.contains(it.start_pos)) {
        memory.zoom.pan -= to_dvec2(fingers.translation_delta) / fit.axis_scales();
    } else if is_panning(ui, canvas, response) && memory.drag.is_none() {
        memory.zoom.pan -= to_dvec2(response.drag_delta()) / fit.axis_scales();
    }
    let moved = canvas.focus.filter(|&focus| memory.focus != Some(focus));
    if let Some(focus) =
        moved.filter(|&focus| !response.rect.shrink(fit.scale as f32 / 2.0).contains(fit.to_screen(focus)))
    {
        memory.zoom.pan += focus - center;
    }
    memory.focus = canvas.focus;
    let in_sight = to_dvec2(response.rect.size()) / (fit.scale * memory.zoom.factor / before);
    let slack = (memory.zoom.extent - in_sight).max(DVec2::ZERO) / 2.0;
    memory.zoom.pan = memory.zoom.pan.clamp(-slack, slack);
}

/// Drags handles, picks, orbits and walks. Gives the handle under the pointer.
fn manipulate(
    ui: &Ui,
    cx: &mut Cx,
    canvas: &Canvas,
    response: &Response,
    fit: CanvasTransform,
    memory: &mut CanvasState,
) -> Option<usize> {
    let nearest = |pointer: Pos2| {
        let distances = canvas.handles.iter().map(|handle| fit.to_screen(handle.at).distance(pointer)).enumerate();
        distances
            .filter(|&(_, distance)| distance < GRAB_RADIUS.max(widgets::target_size(ui, 0.0) * 0.6))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(i, _)| i)
    };
    if response.drag_started() {
        let primary = response.drag_started_by(PointerButton::Primary);
        let origin = ui.input(|input| input.pointer.press_origin());
        let take_hold = |origin| {
            let handle = nearest(origin).map(|i| canvas.handles[i].on_drag.clone());
            object_gizmo::begin_drag(cx.state, canvas, response, fit, origin, handle)
        };
        memory.drag = origin.filter(|_| primary).and_then(take_hold);
        let turns =
            memory.drag.is_none() && !is_panning(ui, canvas, response) && (!primary || canvas.on_click.is_none());
        memory.orbit = canvas.on_orbit.clone().filter(|_| turns).map(|orbit| (orbit, DVec2::ZERO));
    } else if !response.dragged() {
        (memory.drag, memory.orbit) = (None, None);
    }
    let moving = response.drag_delta() != Vec2::ZERO;
    let edits = match (
        response.interact_pointer_pos().map(|pointer| fit.to_canvas(pointer)),
        &memory.drag,
        &mut memory.orbit,
    ) {
        (Some(to), Some(drag), _) if moving => drag(to),
        (_, _, Some((orbit, turn))) if moving => {
            *turn += to_dvec2(response.drag_delta()) * DVec2::new(-0.4, 0.4);
            orbit(*turn)
        }
        (Some(at), None, None) if response.clicked() || moving && !is_panning(ui, canvas, response) => {
            canvas.on_click.as_ref().map(|pick| pick(at)).unwrap_or_default()
        }
        _ => Vec::new(),
    };
    cx.edit(edits);
    if let Some(walk) = canvas.on_walk.as_ref().filter(|_| response.hovered() && !ui.ctx().egui_wants_keyboard_input())
    {
        let held = |key| ui.input(|input| f64::from(u8::from(input.key_down(key) && input.modifiers.is_none())));
        let way = DVec3::new(held(Key::D) - held(Key::A), held(Key::E) - held(Key::Q), held(Key::W) - held(Key::S));
        if way != DVec3::ZERO {
            cx.act(Action::Edit(walk(way * f64::from(ui.input(|input| input.stable_dt).min(0.05)))));
            ui.ctx().request_repaint();
        }
    }
    let grip = response.hover_pos().and_then(nearest);
    if grip.is_some() || memory.drag.is_some() {
        ui.ctx().set_cursor_icon(CursorIcon::Grab);
    }
    grip
}

/// Bars along the edges of what is `shown`, which say what part of the `whole` it is.
fn paint_scroll_indicators(ui: &Ui, theme: &Theme, whole: Rect, shown: Rect) {
    let part = egui::emath::RectTransform::from_to(whole, shown).transform_rect(shown);
    if part.width() < shown.width() - 1.0 {
        ui.painter().hline(part.x_range(), shown.bottom() - 1.5, (3.0, theme.accent));
    }
    if part.height() < shown.height() - 1.0 {
        ui.painter().vline(shown.right() - 1.5, part.y_range(), (3.0, theme.accent));
    }
}

fn badge(ui: &Ui, theme: &Theme, at: Pos2, align: Align2, words: String) {
    let galley = ui.painter().layout_no_wrap(words, FontId::proportional(theme.small_size), theme.ink);
    let rect = align.anchor_size(at, galley.size() + vec2(10.0, 4.0));
    ui.painter().rect_filled(rect, 5.0, theme.card.gamma_multiply(0.92));
    ui.painter().galley(rect.min + vec2(5.0, 2.0), galley, theme.ink);
}
