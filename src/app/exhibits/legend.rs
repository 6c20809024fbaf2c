//! What a canvas's colours mean, on as many lines as that takes.

use crate::{
    app::{cx::Cx, theme::solid},
    exhibit::{Legend, palette},
};
use egui::{Color32, FontId, Galley, Pos2, Rect, Ui, pos2};
use std::sync::Arc;

/// The height of one line.
pub const LINE: f32 = 22.0;
const GAP: f32 = 5.0;

/// Some chips of colour, each this wide, and the words after them.
struct Key {
    chips: Vec<Color32>,
    chip: f32,
    words: Arc<Galley>,
}

impl Key {
    fn width(&self) -> f32 {
        self.chips.len() as f32 * self.chip + self.words.size().x + 3.0 * GAP
    }
}

/// A legend that has been laid out.
pub struct Lines(Vec<Vec<Key>>);

impl Lines {
    pub fn new(ui: &Ui, cx: &Cx, legend: &Legend, width: f32) -> Self {
        const STEPS: u32 = 24;
        let key = |chips, chip, words| {
            let words =
                ui.painter().layout_no_wrap(cx.say(words), FontId::proportional(cx.theme.small), cx.theme.muted);
            Key { chips, chip, words }
        };
        let keys = match legend {
            Legend::None => Vec::new(),
            Legend::Keys(keys) => {
                keys.iter().map(|(tone, words)| key(vec![cx.theme.tone(*tone)], 10.0, words)).collect()
            }
            Legend::Ramp(low, high) => {
                let ramp = (0..STEPS).map(|i| solid(palette::ramp(f64::from(i) / f64::from(STEPS - 1))));
                let (low, high) = (key(Vec::new(), 0.0, low), key(ramp.collect(), 0.0, high));
                let chip = ((width - low.width() - high.width()) / STEPS as f32).floor().clamp(1.0, 5.0);
                vec![low, Key { chip, ..high }]
            }
        };
        let mut lines: Vec<Vec<Key>> = Vec::new();
        for key in keys {
            match lines.last_mut() {
                Some(line) if line.iter().chain([&key]).map(Key::width).sum::<f32>() <= width + 2.0 * GAP => {
                    line.push(key)
                }
                _ => lines.push(vec![key]),
            }
        }
        Self(lines)
    }

    pub fn height(&self) -> f32 {
        self.0.len() as f32 * LINE
    }

    /// Paints it centred, below a point.
    pub fn paint(self, ui: &Ui, top: Pos2) {
        for (i, line) in self.0.into_iter().enumerate() {
            let y = top.y + (i as f32 + 0.55) * LINE;
            let mut x = (top.x + GAP - line.iter().map(Key::width).sum::<f32>() / 2.0).round();
            for Key { chips, chip, words } in line {
                for color in chips {
                    ui.painter().rect_filled(Rect::from_x_y_ranges(x..=x + chip, y - 5.0..=y + 5.0), 0.0, color);
                    x += chip;
                }
                let size = words.size();
                ui.painter().galley(pos2(x + GAP, y - size.y / 2.0), words, Color32::PLACEHOLDER);
                x += size.x + 3.0 * GAP;
            }
        }
    }
}
