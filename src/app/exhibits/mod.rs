//! Draws panels, with one file for each kind of exhibit, and arranges them in the window. Nothing here knows any
//! algorithm.

mod answer_blank;
pub mod auto_layout;
mod canvas;
mod canvas_backdrop;
mod canvas_cell_text;
mod canvas_cells;
mod canvas_input;
mod canvas_legend;
mod canvas_marks;
mod canvas_transform;
mod canvas_zoom;
mod code_listing;
pub mod dock_layout;
mod glsl_editor;
mod glsl_indentation;
mod linked_lists;
mod object_gizmo;
mod plot;
mod progressive_texture;
mod table;

use super::{
    ui_context::Cx,
    widgets::{self, Screen, math, theme::LABEL_SIZE},
};
use crate::exhibit::{Canvas, Exhibit, Formula, Legend, Panel};
use auto_layout::{FigureShape, MAX_TEXT_SCALE, SizeHint};
use egui::{Align, FontId, Layout, Rect, RichText, Sense, Ui, UiBuilder, Vec2, vec2};

const GAP: f32 = 6.0;
/// The least height that a canvas or plot is squeezed to before the panel scrolls.
const MIN_FIGURE_HEIGHT: f32 = 56.0;

/// Draws a panel into all the room that `ui` has.
pub fn show(ui: &mut Ui, cx: &mut Cx, panel: &Panel) {
    cx.scene = panel.scene.clone();
    let room = ui.available_size().max(Vec2::splat(1.0));
    if let [Exhibit::Note(text)] = &panel.exhibits[..] {
        let job = egui::text::LayoutJob::simple(
            cx.localize(text),
            FontId::proportional(LABEL_SIZE),
            cx.theme.muted,
            room.x.min(420.0),
        );
        let galley = ui.painter().layout_job(egui::text::LayoutJob { halign: Align::Center, ..job });
        let (rect, response) = ui.allocate_exact_size(room, Sense::hover());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, galley.text()));
        ui.painter().galley(rect.center() - vec2(0.0, galley.size().y / 2.0), galley, cx.theme.muted);
        return;
    }
    let (heights, em) = heights(ui, cx, panel, room);
    widgets::scroll_area(ui, egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0), |ui| {
        ui.spacing_mut().item_spacing.y = GAP;
        for (i, (exhibit, height)) in panel.exhibits.iter().zip(heights).enumerate() {
            let (rect, _) = ui.allocate_exact_size(vec2(room.x, height), Sense::hover());
            let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect).id_salt(i).layout(Layout::top_down(Align::Min)));
            match exhibit {
                Exhibit::Note(text) => {
                    ui.label(RichText::new(cx.localize(text)).size(cx.theme.small_size + 0.5).color(cx.theme.muted));
                }
                Exhibit::Canvas(canvas) => canvas::show(ui, cx, canvas, rect),
                Exhibit::Gallery(canvases) => gallery(ui, cx, canvases, rect),
                Exhibit::Table(rows) => table::show(ui, cx, rows),
                Exhibit::Chains(lists) => linked_lists::show(ui, cx, lists),
                Exhibit::Plot(curves) => plot::show(ui, cx, curves),
                Exhibit::Formula(formula) => {
                    for tex in &formula.lines {
                        cx.typeset(|typesetter| typesetter.display_formula(ui, tex, em));
                    }
                }
                Exhibit::Listing(code) => code_listing::show(ui, cx, code),
                Exhibit::Editor(code) => glsl_editor::show(ui, cx, code),
            }
        }
    });
}

/// The height that shows the whole of a panel of tables, lists and notes. It is `None` if the panel has anything that
/// stretches.
pub fn natural_height(screen: Screen, panel: &Panel) -> Option<f32> {
    let height = |exhibit: &Exhibit| match exhibit {
        Exhibit::Table(rows) => Some(table::height(screen, rows) + 16.0 + GAP),
        Exhibit::Chains(lists) => {
            Some(if screen.is_phone() { 1.0 } else { 1.2 } * linked_lists::height(screen, lists) + GAP)
        }
        Exhibit::Note(_) => Some(3.0 * LABEL_SIZE + GAP),
        _ => None,
    };
    panel.exhibits.iter().map(height).sum()
}

/// Like [`natural_height`] but with no space to spare, for a panel that has more below it. Linked lists shrink toward
/// `room`.
pub fn compact_height(screen: Screen, panel: &Panel, room: f32) -> Option<f32> {
    let height = |exhibit: &Exhibit| match exhibit {
        Exhibit::Table(rows) => Some(table::height(screen, rows) + GAP),
        Exhibit::Chains(lists) => {
            let usual = linked_lists::height(screen, lists);
            let height = if screen.has_large_fields() { usual } else { room.clamp(0.9 * usual, 1.25 * usual) };
            Some(height + GAP)
        }
        _ => None,
    };
    panel.exhibits.iter().map(height).sum::<Option<f32>>().map(|sum| sum.max(74.0))
}

/// The size that a panel would like. One that `grows` as the algorithm goes on asks for a few more rows.
pub fn size_hint(ui: &Ui, cx: &Cx, panel: &Panel, grows: bool) -> SizeHint {
    const MAX_HEIGHT: f32 = 340.0;
    let mut text = Vec2::ZERO;
    let mut figure = None::<FigureShape>;
    let aspect = |canvas: &Canvas| {
        let size = (canvas.bounds[1] - canvas.bounds[0]).as_vec2();
        (if canvas.is_stretchable { [0.67, 2.0] } else { [1.0; 2] })
            .map(|stretch| (stretch * size.x / size.y).clamp(0.1, 20.0))
    };
    for exhibit in &panel.exhibits {
        let (size, picture) = match exhibit {
            // A lone note is a placeholder, which says nothing about the shape of the real panel.
            Exhibit::Note(_) if panel.exhibits.len() == 1 => (vec2(330.0, 200.0), None),
            Exhibit::Note(_) => (vec2(220.0, 2.0 * LABEL_SIZE), None),
            Exhibit::Canvas(canvas) => (Vec2::ZERO, Some((aspect(canvas), 1))),
            Exhibit::Gallery(all) => (Vec2::ZERO, all.first().map(|canvas| (aspect(canvas), all.len()))),
            Exhibit::Plot(_) => (Vec2::ZERO, Some(([1.2, 2.2], 1))),
            Exhibit::Table(rows) => {
                (table::size(ui, cx, rows, if grows { 3 } else { 0 }).min(vec2(f32::MAX, MAX_HEIGHT)), None)
            }
            Exhibit::Chains(lists) => (linked_lists::size(ui, cx, lists).min(vec2(560.0, MAX_HEIGHT)), None),
            Exhibit::Listing(code) => (code_listing::size(ui, cx, code), None),
            Exhibit::Editor(code) => (glsl_editor::size(code), None),
            Exhibit::Formula(formula) => (
                vec2(
                    16.0 * formula_width(ui, formula),
                    formula_height(ui, cx, formula, 16.0, f32::MAX) + if grows { 50.0 } else { 0.0 },
                ),
                None,
            ),
        };
        text = vec2(text.x.max(size.x), text.y + size.y);
        let stacked = |(aspect, count): ([f32; 2], usize)| match figure {
            Some(above) => FigureShape { aspect: [0, 1].map(|i| aspect[i].max(above.aspect[i]) / 2.0), ..above },
            None => FigureShape { aspect, count },
        };
        figure = picture.map(stacked).or(figure);
    }
    SizeHint { text, figure }
}

/// The width of a formula's widest line, in ems.
fn formula_width(ui: &Ui, formula: &Formula) -> f32 {
    formula
        .lines
        .iter()
        .filter_map(|tex| Some(math::typeset(ui, tex, math::MathMode::Display).ok()?.size().x))
        .fold(0.0, f32::max)
}

fn formula_height(ui: &Ui, cx: &Cx, formula: &Formula, em: f32, width: f32) -> f32 {
    let line = |tex: &String| {
        math::typeset_to_fit(ui, tex, [cx.theme.min_size, em], width)
            .map_or(2.0 * LABEL_SIZE, |(lines, em)| math::height(&lines) * em)
    };
    formula.lines.iter().map(|tex| line(tex) + GAP).sum()
}

/// Shares a panel's height among its exhibits, and chooses the font size for formulas. Notes and formulas get what they
/// need, tables get what they need of the remainder, and figures get the rest.
fn heights(ui: &Ui, cx: &Cx, panel: &Panel, room: Vec2) -> (Vec<f32>, f32) {
    let fixed_height = |exhibit: &Exhibit, em| match exhibit {
        Exhibit::Note(text) => Some(
            ui.painter()
                .layout(cx.localize(text), FontId::proportional(cx.theme.small_size + 0.5), cx.theme.muted, room.x)
                .size()
                .y,
        ),
        Exhibit::Formula(formula) => Some(formula_height(ui, cx, formula, em, room.x)),
        _ => None,
    };
    let tables: Vec<f32> =
        panel
            .exhibits
            .iter()
            .filter_map(|exhibit| {
                if let Exhibit::Table(rows) = exhibit { Some(table::height(cx.state.screen, rows)) } else { None }
            })
            .collect();
    let figure_count =
        panel.exhibits.iter().filter(|exhibit| fixed_height(exhibit, 1.0).is_none()).count() - tables.len();
    let gaps = GAP * (panel.exhibits.len().max(1) - 1) as f32 + 1.0;
    let remaining =
        |em| room.y - gaps - panel.exhibits.iter().filter_map(|exhibit| fixed_height(exhibit, em)).sum::<f32>();
    let wanted = tables.iter().map(|height| height.min(130.0)).sum::<f32>() + figure_count as f32 * (room.y * 0.45);
    let formulas =
        panel.exhibits.iter().filter_map(|it| if let Exhibit::Formula(formula) = it { Some(formula) } else { None });
    let widest = formulas.map(|formula| formula_width(ui, formula)).fold(0.0, f32::max);
    let em = [26.0, 23.0, 20.0, 18.0, 16.5, 15.0, 14.0]
        .into_iter()
        .find(|&em| remaining(em) >= wanted && (em * widest <= room.x || em <= 15.0))
        .unwrap_or(cx.theme.min_size.max(13.0));
    let for_tables = remaining(em) * if figure_count > 0 { 0.5 } else { 1.0 };
    // Short tables keep their height, and long ones share what those leave.
    let mut sorted = tables.clone();
    sorted.sort_by(f32::total_cmp);
    let growth =
        if figure_count == 0 { (for_tables / sorted.iter().sum::<f32>()).clamp(1.0, MAX_TEXT_SCALE) } else { 1.0 };
    let max_table_height = (0..sorted.len())
        .map(|i| (for_tables - sorted[..i].iter().sum::<f32>()) / (sorted.len() - i) as f32)
        .fold(70.0, f32::max);
    let figure_height = ((remaining(em) - tables.iter().map(|height| height.min(max_table_height)).sum::<f32>())
        / figure_count as f32)
        .max(MIN_FIGURE_HEIGHT);
    let height = |exhibit: &Exhibit| match exhibit {
        Exhibit::Table(_)
            if figure_count == 0 && tables.len() == 1 && matches!(panel.exhibits.last(), Some(Exhibit::Table(_))) =>
        {
            max_table_height
        }
        Exhibit::Table(rows) => table::height(cx.state.screen, rows).min(max_table_height) * growth,
        other => fixed_height(other, em).unwrap_or(figure_height),
    };
    (panel.exhibits.iter().map(height).collect(), em)
}

/// Draws several canvases of one shape in the grid that makes them largest.
fn gallery(ui: &mut Ui, cx: &mut Cx, canvases: &[Canvas], rect: Rect) {
    const CAPTION_HEIGHT: f32 = 24.0;
    let Some(first) = canvases.first() else { return };
    let shape = (first.bounds[1] - first.bounds[0]).as_vec2();
    let extra = CAPTION_HEIGHT
        + if canvases.iter().any(|it| !matches!(it.legend, Legend::None)) { canvas_legend::LINE_HEIGHT } else { 0.0 };
    let grid = |columns: usize| vec2(columns as f32, canvases.len().div_ceil(columns) as f32);
    let scale = |columns: usize| {
        let cell = (rect.size() + Vec2::splat(GAP)) / grid(columns) - vec2(GAP, GAP + extra);
        (cell.x / shape.x).min(cell.y / shape.y)
    };
    // A grid with a gap in it has to be clearly larger to win.
    let score = |columns: usize| scale(columns) * if canvases.len().is_multiple_of(columns) { 1.0 } else { 0.9 };
    let columns = (1..=canvases.len()).max_by(|&a, &b| score(a).total_cmp(&score(b))).unwrap_or(1);
    // Pictures stay close together, though no closer than their captions need.
    let width = (shape.x * scale(columns) + 40.0).max(240.0).min((rect.width() + GAP) / columns as f32);
    let cell = vec2(width, shape.y * scale(columns) + GAP + extra);
    let top = rect.min + (rect.size() + Vec2::splat(GAP) - cell * grid(columns)) / 2.0;
    for (i, canvas) in canvases.iter().enumerate() {
        let cell_rect = Rect::from_min_size(
            top + cell * vec2((i % columns) as f32, (i / columns) as f32),
            (cell - Vec2::splat(GAP)).max(Vec2::splat(1.0)),
        );
        canvas::show(&mut ui.new_child(UiBuilder::new().max_rect(cell_rect).id_salt(i)), cx, canvas, cell_rect);
    }
}
