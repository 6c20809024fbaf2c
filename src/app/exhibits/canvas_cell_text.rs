//! The text inside a canvas's cells. Text that would be too small to read is left out.

use super::canvas_transform::CanvasTransform;
use crate::{
    app::{
        ui_context::Cx,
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

/// The width of a character and the height of a line, in ems.
const CHARACTER_EMS: egui::Vec2 = vec2(0.53, 1.35);
/// The part of a cell's width that text may not use.
const MARGIN: f32 = 3.0;

/// The text of one cell, laid out and positioned.
pub struct CellText {
    cell: Pixel,
    galley: Arc<Galley>,
    rect: Rect,
    background: Color32,
}

/// Returns the size, in ems, that holds the widest and the tallest of `texts`.
fn extent<'a>(cells: &Cells, texts: impl Iterator<Item = &'a String> + Clone) -> egui::Vec2 {
    let longest =
        texts.clone().flat_map(|text| text.lines()).map(|line| line.chars().count()).fold(cells.text_width, usize::max);
    CHARACTER_EMS * vec2(longest as f32, texts.map(|text| text.lines().count()).fold(1, usize::max) as f32)
}

/// Returns a colour that can be read on a cell. It is fainter on an empty cell.
pub fn text_color(color: Option<Color32>, empty_color: Color32) -> Color32 {
    let gray = Color32::from_gray(if color.unwrap_or(empty_color).intensity() > 0.55 { 20 } else { 245 });
    if color.is_some() { gray } else { gray.lerp_to_gamma(empty_color, 0.3) }
}

/// Lays out the text of the `visible` cells, each given with its colour. Returns `None` if the text does not fit.
pub fn lay_out(
    painter: &Painter,
    theme: &Theme,
    cells: &Cells,
    visible: &[(Pixel, Option<Color32>)],
    empty_color: Color32,
    transform: CanvasTransform,
) -> Option<Vec<CellText>> {
    let text = cells.text.as_ref()?;
    let side = transform.scale as f32;
    let texts = Vec::from_iter(visible.iter().map(|&(cell, _)| text(cell)));
    let ems = extent(cells, texts.iter());
    let font_size =
        (vec2(side - MARGIN, side) / ems).min_elem().min((side * 0.2 + 6.0).clamp(theme.min_size, 24.0)).floor();
    if ems.x <= 0.0 || font_size < theme.min_size {
        return None;
    }
    let lay_out_cell = |(&(cell, color), text): (&(Pixel, Option<Color32>), String)| {
        let job =
            LayoutJob::simple(text, FontId::proportional(font_size), text_color(color, empty_color), f32::INFINITY);
        let galley = painter.layout_job(LayoutJob { halign: egui::Align::Center, ..job });
        let rect =
            Rect::from_center_size(transform.to_screen(cell.center()), galley.size() - vec2(0.0, font_size * 0.3));
        CellText { cell, galley, rect, background: color.unwrap_or(empty_color).gamma_multiply(0.75) }
    };
    let cell_texts = visible.iter().zip(texts).filter(|(_, text)| !text.is_empty()).map(lay_out_cell);
    Some(cell_texts.filter(|text| painter.clip_rect().contains_rect(text.rect)).collect())
}

/// Returns the zoom that makes the text of a small grid readable in a lesson or in a phone's exercise, if a little zoom
/// is enough. `side` is the size of a cell without zoom.
pub fn auto_zoom(cx: &Cx, canvas: &Canvas, side: f64) -> Option<f64> {
    const MAX_GRID_SIDE: u32 = 32;
    let state = cx.state;
    let may_zoom =
        if state.exercise_on_screen().is_some() { state.screen.is_phone() } else { state.document.lesson().is_some() };
    if !may_zoom {
        return None;
    }
    let cells = canvas.cells.as_ref().filter(|cells| cells.size.width.max(cells.size.height) <= MAX_GRID_SIDE)?;
    let text = cells.text.as_ref()?;
    let ems = extent(cells, Vec::from_iter(cells.size.pixels().map(&**text)).iter());
    let factor = f64::from((ems * cx.theme.min_size + vec2(MARGIN, 0.0)).max_elem() + 0.1) / side;
    // A student can zoom in further, but an audience cannot, so more zoom is allowed while presenting.
    let max_factor = if cx.theme.min_size < LABEL_SIZE { 1.35 } else { 3.0 };
    (1.0..max_factor).contains(&factor).then_some(factor)
}

/// The cells' text as it is now and as it was before the latest change, to tell which cell a step wrote.
#[derive(Clone)]
struct TextHistory {
    before: Callback<Pixel, String>,
    latest: Callback<Pixel, String>,
}

/// Paints the texts that no label covers. A value that the step has just written flies in from the step's sentence.
pub fn paint(ui: &Ui, cx: &Cx, canvas: &Canvas, cell_texts: Vec<CellText>, covered: &[Rect]) {
    if cell_texts.is_empty() {
        return;
    }
    let Some(text) = canvas.cells.as_ref().and_then(|cells| cells.text.clone()) else { return };
    let before = ui.data_mut(|data| {
        let TextHistory { before, latest } =
            data.get_temp_mut_or(ui.scope_id(), TextHistory { before: text.clone(), latest: text.clone() });
        if !Arc::ptr_eq(latest, &text) {
            *before = std::mem::replace(latest, text.clone());
        }
        before.clone()
    });
    for CellText { cell, galley, rect, background } in cell_texts {
        let is_new = canvas.focus == Some(cell.center()) && before(cell) != text(cell);
        if is_new
            && let Some(from) = ui.data(|data| data.get_temp::<egui::Pos2>(animation::sentence_position_id()))
            && let Some(progress) = animation::step_progress(ui, cx)
        {
            let overlay = ui.ctx().layer_painter(ui.layer_id());
            let at = from.lerp(rect.center(), progress);
            overlay.rect_filled(Rect::from_center_size(at, rect.size() + vec2(14.0, 10.0)), 5.0, cx.theme.accent);
            overlay.text(at, egui::Align2::CENTER_CENTER, galley.text(), bold(LABEL_SIZE), cx.theme.card);
        } else if covered.iter().all(|label| !label.intersects(rect)) {
            ui.painter().rect_filled(rect, 3.0, background);
            ui.painter().galley(rect.center() - vec2(0.0, galley.size().y / 2.0), galley, cx.theme.ink);
        }
    }
}
