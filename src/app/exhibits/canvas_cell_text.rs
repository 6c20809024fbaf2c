//! The numbers in a canvas's cells. They are never smaller than the screen allows: fewer are shown instead.

use super::canvas_transform::CanvasTransform;
use crate::{
    app::{
        cx::Cx,
        widgets::{
            animation,
            theme::{LABEL_SIZE, Theme, bold},
        },
    },
    base::Pixel,
    exhibit::{Canvas, Cells, canvas::Callback},
};
use egui::{Color32, FontId, Galley, Painter, Rect, Ui, text::LayoutJob, vec2};
use std::sync::Arc;

/// A character's width and a line's height, in ems; and what a cell keeps free.
const CHARACTER_EMS: egui::Vec2 = vec2(0.53, 1.35);
const MARGIN: f32 = 3.0;

/// One cell's, set and placed.
pub struct CellText {
    cell: Pixel,
    galley: Arc<Galley>,
    rect: Rect,
    background: Color32,
}

/// The room that the largest of some texts takes, in ems.
fn extent<'a>(cells: &Cells, texts: impl Iterator<Item = &'a String> + Clone) -> egui::Vec2 {
    let longest =
        texts.clone().flat_map(|text| text.lines()).map(|line| line.chars().count()).fold(cells.text_width, usize::max);
    CHARACTER_EMS * vec2(longest as f32, texts.map(|text| text.lines().count()).fold(1, usize::max) as f32)
}

pub fn ink(color: Option<Color32>, blank: Color32) -> Color32 {
    let ink = Color32::from_gray(if color.unwrap_or(blank).intensity() > 0.55 { 20 } else { 245 });
    if color.is_some() { ink } else { ink.lerp_to_gamma(blank, 0.3) }
}

/// The numbers of the cells that are in sight, each given with its colour. `None` if they do not fit.
pub fn lay_out(
    painter: &Painter,
    theme: &Theme,
    cells: &Cells,
    in_sight: &[(Pixel, Option<Color32>)],
    blank: Color32,
    fit: CanvasTransform,
) -> Option<Vec<CellText>> {
    let (text, side) = (cells.text.as_ref()?, fit.scale as f32);
    let texts = Vec::from_iter(in_sight.iter().map(|&(cell, _)| text(cell)));
    let ems = extent(cells, texts.iter());
    let font = (vec2(side - MARGIN, side) / ems).min_elem().min((side * 0.2 + 6.0).clamp(theme.min_size, 24.0)).floor();
    let set = |(&(cell, color), text): (&(Pixel, Option<Color32>), String)| {
        let job = LayoutJob::simple(text, FontId::proportional(font), ink(color, blank), f32::INFINITY);
        let galley = painter.layout_job(LayoutJob { halign: egui::Align::Center, ..job });
        let rect = Rect::from_center_size(fit.to_screen(cell.center()), galley.size() - vec2(0.0, font * 0.3));
        CellText { cell, galley, rect, background: color.unwrap_or(blank).gamma_multiply(0.75) }
    };
    let numbers = in_sight.iter().zip(texts).filter(|(_, text)| !text.is_empty()).map(set);
    (ems.x > 0.0 && font >= theme.min_size)
        .then(|| numbers.filter(|it| painter.clip_rect().contains_rect(it.rect)).collect())
}

/// How far to close in on a lesson's small grid, whose cells have this `side`, so that its numbers can be read.
pub fn auto_zoom(cx: &Cx, canvas: &Canvas, side: f64) -> Option<f64> {
    const GRID: u32 = 32;
    let cells = canvas.cells.as_ref().filter(|cells| cells.size.width.max(cells.size.height) <= GRID)?;
    let text = cells
        .text
        .as_ref()
        .filter(|_| cx.state.document.lesson.is_some() && cx.state.exercise_on_screen().is_none())?;
    let ems = extent(cells, Vec::from_iter(cells.size.pixels().map(&**text)).iter());
    let factor = f64::from((ems * cx.theme.min_size + vec2(MARGIN, 0.0)).max_elem() + 0.1) / side;
    // A student can zoom for themselves, and the back row cannot.
    (1.0..if cx.theme.min_size < LABEL_SIZE { 1.35 } else { 3.0 }).contains(&factor).then_some(factor)
}

/// What the cells said before the latest change.
#[derive(Clone)]
struct TextHistory([Callback<Pixel, String>; 2]);

/// Paints those that no label covers. One that the step has just written flies in from the step's sentence.
pub fn paint(ui: &Ui, cx: &Cx, canvas: &Canvas, numbers: Vec<CellText>, covered: &[Rect]) {
    let Some(text) = canvas.cells.as_ref().and_then(|cells| cells.text.clone()).filter(|_| !numbers.is_empty()) else {
        return;
    };
    let before = ui.data_mut(|data| {
        let TextHistory([before, latest]) =
            data.get_temp_mut_or(ui.scope_id(), TextHistory([text.clone(), text.clone()]));
        if !Arc::ptr_eq(latest, &text) {
            *before = std::mem::replace(latest, text.clone());
        }
        before.clone()
    });
    for CellText { cell, galley, rect, background } in numbers {
        let is_new = canvas.focus == Some(cell.center()) && before(cell) != text(cell);
        let from = ui.data(|data| data.get_temp::<egui::Pos2>(animation::sentence_position_id())).filter(|_| is_new);
        if let Some((from, share)) = from.and_then(|from| Some((from, animation::step_progress(ui, cx)?))) {
            let (above, at) = (ui.ctx().layer_painter(ui.layer_id()), from.lerp(rect.center(), share));
            above.rect_filled(Rect::from_center_size(at, rect.size() + vec2(14.0, 10.0)), 5.0, cx.theme.accent);
            above.text(at, egui::Align2::CENTER_CENTER, galley.text(), bold(LABEL_SIZE), cx.theme.card);
        } else if covered.iter().all(|label| !label.intersects(rect)) {
            ui.painter().rect_filled(rect, 3.0, background);
            ui.painter().galley(rect.center() - vec2(0.0, galley.size().y / 2.0), galley, cx.theme.ink);
        }
    }
}
