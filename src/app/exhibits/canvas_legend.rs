//! What a canvas's colours mean, on as many lines as that takes.

use crate::{
    app::{cx::Cx, widgets::theme::opaque},
    exhibit::{Legend, palette},
};
use egui::{Color32, FontId, Galley, Pos2, Rect, Ui, pos2};
use std::sync::Arc;

/// The height of one line.
pub const LINE_HEIGHT: f32 = 22.0;
const GAP: f32 = 5.0;

/// Some chips of colour, each this wide, and the words after them.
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
    pub fn new(ui: &Ui, cx: &Cx, legend: &Legend, width: f32) -> Self {
        const STEPS: u32 = 24;
        let key = |swatches, swatch_width, words| {
            let label =
                ui.painter().layout_no_wrap(cx.say(words), FontId::proportional(cx.theme.small_size), cx.theme.muted);
            LegendItem { swatches, swatch_width, label }
        };
        let keys = match legend {
            Legend::None => Vec::new(),
            Legend::Keys(keys) => {
                keys.iter().map(|(tone, words)| key(vec![cx.theme.tone(*tone)], 10.0, words)).collect()
            }
            Legend::Ramp(low, high) => {
                let ramp = (0..STEPS).map(|i| opaque(palette::ramp_color(f64::from(i) / f64::from(STEPS - 1))));
                let (low, high) = (key(Vec::new(), 0.0, low), key(ramp.collect(), 0.0, high));
                let swatch_width = ((width - low.width() - high.width()) / STEPS as f32).floor().clamp(1.0, 5.0);
                vec![low, LegendItem { swatch_width, ..high }]
            }
        };
        let mut lines: Vec<Vec<LegendItem>> = Vec::new();
        for key in keys {
            match lines.last_mut() {
                Some(line) if line.iter().chain([&key]).map(LegendItem::width).sum::<f32>() <= width + 2.0 * GAP => {
                    line.push(key)
                }
                _ => lines.push(vec![key]),
            }
        }
        Self(lines)
    }

    pub fn height(&self) -> f32 {
        self.0.len() as f32 * LINE_HEIGHT
    }

    /// Paints it centred, below a point.
    pub fn paint(self, ui: &Ui, top: Pos2) {
        for (i, line) in self.0.into_iter().enumerate() {
            let y = top.y + (i as f32 + 0.55) * LINE_HEIGHT;
            let mut x = (top.x + GAP - line.iter().map(LegendItem::width).sum::<f32>() / 2.0).round();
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
    }
}
