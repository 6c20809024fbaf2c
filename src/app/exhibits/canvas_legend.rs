//! Lays out and paints the legend below a canvas, wrapped onto as many lines as it needs.

use crate::{
    app::{
        ui_context::Cx,
        widgets::theme::{Theme, opaque},
    },
    exhibit::{Legend, palette},
};
use egui::{Color32, FontId, Galley, Pos2, Rect, Ui, pos2, vec2};
use std::sync::Arc;

pub const LINE_HEIGHT: f32 = 22.0;
const GAP: f32 = 5.0;

/// A row of colour swatches and the label after them.
struct LegendItem {
    swatches: Vec<Color32>,
    swatch_width: f32,
    label: Arc<Galley>,
}

impl LegendItem {
    fn width(&self) -> f32 {
        self.swatches.len() as f32 * self.swatch_width + self.label.size().x + 3.0 * GAP
    }
}

/// A legend that has been laid out.
pub struct LegendLayout(Vec<Vec<LegendItem>>);

impl LegendLayout {
    /// `accent` is the colour that the accent has on the canvas.
    pub fn new(ui: &Ui, cx: &Cx, legend: &Legend, accent: Color32, width: f32) -> Self {
        const RAMP_SWATCHES: u32 = 24;
        let item = |swatches, swatch_width, text| {
            let label = ui.painter().layout_no_wrap(
                cx.localize(text),
                FontId::proportional(cx.theme.small_size),
                cx.theme.muted,
            );
            LegendItem { swatches, swatch_width, label }
        };
        let items = match legend {
            Legend::None => Vec::new(),
            Legend::Keys(items) => {
                let theme = Theme { accent, ..cx.theme };
                items.iter().map(|(tone, text)| item(vec![theme.tone(*tone)], 10.0, text)).collect()
            }
            Legend::Ramp(low, high) => {
                let ramp = (0..RAMP_SWATCHES)
                    .map(|i| opaque(palette::ramp_color(f64::from(i) / f64::from(RAMP_SWATCHES - 1))));
                let low = item(Vec::new(), 0.0, low);
                let high = item(ramp.collect(), 0.0, high);
                let swatch_width =
                    ((width - low.width() - high.width()) / RAMP_SWATCHES as f32).floor().clamp(1.0, 5.0);
                vec![low, LegendItem { swatch_width, ..high }]
            }
        };
        let mut lines: Vec<Vec<LegendItem>> = Vec::new();
        for item in items {
            match lines.last_mut() {
                Some(line) if line.iter().chain([&item]).map(LegendItem::width).sum::<f32>() <= width + 2.0 * GAP => {
                    line.push(item);
                }
                _ => lines.push(vec![item]),
            }
        }
        Self(lines)
    }

    pub fn height(&self) -> f32 {
        self.0.len() as f32 * LINE_HEIGHT
    }

    /// Paints the legend centred below the point `top`, and returns the rectangle that each of its lines covers.
    pub fn paint(self, ui: &Ui, top: Pos2) -> Vec<Rect> {
        let mut rects = Vec::new();
        for (i, line) in self.0.into_iter().enumerate() {
            let y = top.y + (i as f32 + 0.55) * LINE_HEIGHT;
            let width: f32 = line.iter().map(LegendItem::width).sum();
            rects.push(Rect::from_center_size(pos2(top.x, y), vec2(width - 2.0 * GAP, LINE_HEIGHT * 0.7)));
            let mut x = (top.x + GAP - width / 2.0).round();
            for LegendItem { swatches, swatch_width, label } in line {
                for color in swatches {
                    ui.painter().rect_filled(
                        Rect::from_x_y_ranges(x..=x + swatch_width, y - 5.0..=y + 5.0),
                        0.0,
                        color,
                    );
                    x += swatch_width;
                }
                let size = label.size();
                ui.painter().galley(pos2(x + GAP, y - size.y / 2.0), label, Color32::PLACEHOLDER);
                x += size.x + 3.0 * GAP;
            }
        }
        rects
    }
}
